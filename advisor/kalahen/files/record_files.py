"""What both kinds of record share: their lines, and how they are told from a position."""

import json
import re
from contextlib import suppress
from pathlib import Path

from advisor.locale.messages import Message, tr
from advisor.reading.contents import opening_text
from advisor.reading.errors import BadInput, quoted
from advisor.reading.files import read_text

PLAYER_KIND = "player"
"""The `kind` of the record that `follow` keeps."""
CUT_SHORT = Message("{path}: the last line is cut short; read up to the last whole step.")
_MAX_BYTES = 50_000_000
_OPENS_AN_OBJECT = re.compile(r'{\s*"')
"""Rich text opens with a brace too."""
_OF_A_PLAYER = re.compile(rf'"kind"\s*:\s*"{PLAYER_KIND}"', re.IGNORECASE)


def has_text(path: Path) -> bool:
    """Whether this is an ordinary file that is not blank."""
    return bool(_first_line(path))


def record_beside(position: Path) -> Path:
    """Where `follow` keeps a position's record."""
    return position.with_suffix(".jsonl")


def is_followed(position: Path) -> bool:
    """Whether `follow` keeps this position, which its record beside it shows."""
    if not has_text(position) or _is_record(position):
        return False
    return bool(_OF_A_PLAYER.search(_first_line(record_beside(position))))


def refuse_record(path: Path) -> None:
    """Refuse a record given for a position. A followed game has one of each, under one name."""
    if not _is_record(path):
        return
    if is_followed(position := path.with_suffix(".toml")):
        about = {"path": path, "position": position}
        raise BadInput(
            tr("{path} is a game's record, not a position; name the position, {position}", **about)
        )
    raise BadInput(tr("{path} is a game's record, not a position; use advisor review", path=path))


def numbered_lines(path: Path) -> list[tuple[int, str]]:
    """A record's lines that are not blank, of which there is at least one."""
    if is_followed(path):
        raise BadInput(
            tr(
                "{path} is a followed game's position, not a record; "
                "use advisor follow or advisor review",
                path=path,
            )
        )
    text = read_text(path, _MAX_BYTES)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise BadInput(
            tr("{path}: the record is empty; follow, play and simulate -o write records", path=path)
        )
    return lines


def line_of(path: Path, number: int) -> str:
    """Where a complaint about one line points."""
    return tr("{path}, line {number}", path=path, number=number)


def json_object(line: str) -> dict[str, object]:
    """One line of a record."""

    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(values := dict(pairs)) < len(pairs):
            raise BadInput(tr("a key is given twice; keep one"))
        return values

    try:
        values = json.loads(line.strip(), object_pairs_hook=unique)
    except BadInput:
        raise
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise BadInput(
            tr("{text} is not a JSON object; a record has one to a line", text=quoted(line.strip()))
        )
    return values


def _is_record(path: Path) -> bool:
    return bool(_OPENS_AN_OBJECT.match(_first_line(path)))


def _first_line(path: Path) -> str:
    with suppress(OSError, ValueError):
        # A pipe can be read only once.
        return opening_text(path).lstrip().partition("\n")[0] if path.is_file() else ""
    return ""
