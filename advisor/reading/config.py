"""Where the user's settings are kept."""

import os
import sys
from pathlib import Path

FOLDER_VARIABLE = "ADVISOR_CONFIG"
_NAME = "kalahen-advisor"


def config_folder() -> Path:
    """The folder that platformdirs would name. Every command asks, so it is not imported."""
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return _expanded(chosen)
    if sys.platform == "win32":
        return _expanded(os.environ.get("LOCALAPPDATA") or "~/AppData/Local") / _NAME
    usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.config"
    return _expanded(os.environ.get("XDG_CONFIG_HOME", "").strip() or usual) / _NAME


def box_file() -> Path:
    """The file that lists what `advisor box set` was told."""
    return config_folder() / "box.json"


def has_box() -> bool:
    """Whether anything is remembered. A folder that cannot be searched counts as an empty one."""
    return os.path.lexists(box_file())


def _expanded(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111  # Path's own may raise.
