"""File names as people type, paste and save them."""

import os
import re
from pathlib import Path

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted

_QUOTES = "\"'“”‘’«»"
# Windows puts direction marks around a path that is copied from a file's properties.
_PADDING = " \u00a0\u202f\u200b\u200e\u202a\u202c"
# In TOML's double quotes, the \n of boards\new.csv has been read as a line end.
_UNESCAPED = str.maketrans({"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r"})
_EDITORS_ENDINGS = (".txt", ".rtf")


def parse_path(text: str, folder: Path = Path()) -> Path:
    """The file that `text` names, seen from `folder`.

    Quotation marks are dropped, `~` is the home folder, and either slash parts folders. A file
    that has the very name written is always the one meant.
    """
    if os.path.lexists(folder / text):
        return folder / text
    if "\0" in text:
        raise BadInput(tr("no file can have the name {text}", text=quoted(text)))
    name = text.strip(_PADDING)
    if len(name) > 2 and name[0] in _QUOTES and name[-1] in _QUOTES:
        name = name[1:-1].strip(_PADDING)
    name = name.translate(_UNESCAPED).replace("\\", "/")
    if os.name != "nt" and re.match(r"[A-Za-z]:/", name):
        raise BadInput(
            tr(
                "{name} is on a Windows drive; write where it is on this computer",
                name=quoted(name),
            )
        )
    # Path.expanduser raises for a name such as ~draft.csv, which is no user's folder.
    return folder / os.path.expanduser(name)  # noqa: PTH111


def refuse_misnamed(path: Path) -> None:
    """Refuse a missing file that is there under a longer name, which an editor gave it.

    Call this before starting a new file, so that the user's own is not passed over in silence.
    """
    if os.path.lexists(path):
        return
    for ending in (*_EDITORS_ENDINGS, path.suffix):
        if os.path.lexists(f"{path}{ending}"):
            raise BadInput(
                tr(
                    "{path}: there is no such file, but there is {name}{ending}: an editor added "
                    "{ending}, which your system may hide; save it as plain text named {name}",
                    path=path,
                    name=path.name,
                    ending=ending,
                )
            )
