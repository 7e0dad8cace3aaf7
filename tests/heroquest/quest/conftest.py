import os
from pathlib import Path

import pytest


@pytest.fixture
def quest_xml(tmp_path):
    """Writes a quest with stairs in room 1. An object is `Orc 7 3`, or `Door 5 3 rightward`."""

    def write(*objects, notes=(), toml=None, head='name="Test" region="Europe"', dark=""):
        def element(name, left, top, rotation="downward"):
            return f'<object id="{name}" left="{left}" top="{top}" rotation="{rotation}"/>'

        things = [element(*it.split()) for it in objects]
        path = tmp_path / "quest.xml"
        path.write_text(
            f"<quest {head}><board>{dark}{''.join(things)}</board>"
            f"{''.join(f'<note>{note}</note>' for note in notes)}</quest>",
            "utf-8",
        )
        if toml is not None:
            path.with_suffix(".toml").write_text(toml, "utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def bell(root):
    return root / "examples" / "heroquest" / "bell.xml"


@pytest.fixture(scope="session")
def public_quests(root):
    """HeroScribe's own quests, which are not ours to ship: `$HEROSCRIBE_QUESTS` names a folder."""
    beside = root.parent / "shared" / "heroquest" / "quests"
    folder = Path(os.environ.get("HEROSCRIBE_QUESTS", beside))
    if not folder.is_dir():
        pytest.skip("needs HeroScribe's quests")
    return folder
