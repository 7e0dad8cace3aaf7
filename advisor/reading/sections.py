"""Settings files in TOML: positions, decks and parties."""

import re
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TypeVar

from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.files import read_text
from advisor.reading.names import Vocabulary, parse_flag
from advisor.reading.numbers import parse_whole

T = TypeVar("T")
Keys = Mapping[str, Sequence[str]]
"""Each key that a section may hold, with its other accepted spellings."""

MAX_TOML_BYTES = 100_000
MAX_ITEMS = 1_000
_MOST_DOTS = 200
_KEY_DOT = re.compile(r"""[\w"'-][ \t]*\.""")
_TOO_DEEP = Message("not valid TOML: a value is too long or too deeply nested")
_STRAIGHTENED = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\u00ab\u00bb", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u00a0\u202f", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060", "")
)
_ACCENTED_KEY = re.compile(
    r"^([ \t\[]*+)([A-Za-z0-9_-]*+[^\W\x00-\x7f][\w-]*+)(?=[ \t]*+[=\]])", re.MULTILINE
)
_BACKSLASHED = re.compile(r"""(=[ \t]*+)("[^"\n\\]*+\\[^"\n]*+")""")
_CAPITAL_FLAG = re.compile(r"(=\s*)(true|false)\b", re.IGNORECASE)


class Section:
    """A table whose keys are all known. Every complaint names the file and the key."""

    def __init__(self, values: object, keys: Keys, source: object, prefix: str = "") -> None:
        self._source = source
        self._prefix = prefix
        self._values: dict[str, object] = {}
        known = Vocabulary("key", {key: (key, *others) for key, others in keys.items()})
        with located(f"{source}, [{prefix[:-1]}]" if prefix else source):
            if not isinstance(values, Mapping):
                raise BadInput(
                    tr("{value} should be a table of keys and values", value=quoted(values))
                )
            for written, value in values.items():
                key = known.parse(str(written))
                if key in self._values:
                    raise BadInput(tr("{key} is given twice; keep one", key=key))
                self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def at(self, key: str) -> AbstractContextManager[None]:
        """A context in which complaints are about `key`."""
        return located(f"{self._source}, {self._prefix}{key}")

    def raw(self, key: str) -> object:
        """The value as it was stored, or None."""
        return self._values.get(key)

    def require(self, key: str, parse: Callable[[str], T]) -> T:
        """A single value that must be there."""
        with self.at(key):
            if key not in self._values:
                raise BadInput(tr("this key is required; add it"))
            return parse(_single(self._values[key]))

    def get(self, key: str, parse: Callable[[str], T], default: T) -> T:
        """A single value that may be left out."""
        return self.require(key, parse) if key in self._values else default

    def whole(self, key: str, low: int, high: int, default: int | None = None) -> int:
        """A whole number within limits, required unless it has a default."""
        if default is not None and key not in self._values:
            return default
        return self.require(key, lambda text: parse_whole(text, low, high))

    def flag(self, key: str, *, default: bool = False) -> bool:
        """A yes or a no."""
        return self.get(key, parse_flag, default)

    def items(self, key: str, parse: Callable[[str], T]) -> tuple[T, ...]:
        """A list, which may also be written as one text with commas."""
        value = self._values.get(key, [])
        with self.at(key):
            listed = value if isinstance(value, list) else re.split("[,;]", _single(value))
            return tuple(parse(text) for text in map(_single, _few(listed)) if text.strip())

    def section(self, key: str, keys: Keys) -> "Section":
        """A table inside this one, empty when it is left out."""
        return Section(self._values.get(key, {}), keys, self._source, f"{self._prefix}{key}.")

    def sections(self, key: str, keys: Keys) -> list["Section"]:
        """A list of tables; a lone table counts as a list of one."""
        value = self._values.get(key, [])
        with self.at(key):
            tables = _few(value if isinstance(value, list) else [value])
        return [
            Section(table, keys, self._source, f"{self._prefix}{key} {number}.")
            for number, table in enumerate(tables, 1)
        ]


def read_toml(path: Path, keys: Keys, newest_format: int = 1) -> Section:
    """The top table of a file, whose `format`, if given, must be one that this version knows."""
    text = read_text(path, MAX_TOML_BYTES)
    with located(path):
        values = tomllib.loads(valid_toml(text))
    return top_section(values, keys, path, newest_format)


def top_section(
    values: Mapping[str, object], keys: Keys, source: object, newest_format: int = 1
) -> Section:
    """Stored values as a section, once their `format` has been checked."""
    # The format comes first: a newer file's unknown keys are no typing mistakes.
    with located(source):
        for key, value in values.items():
            if key.lower() == "format":
                _check_format(value, newest_format)
    return Section(values, {"format": (), **keys}, source)


def _check_format(value: object, newest: int) -> None:
    """Refuse a file that a later version wrote."""
    with located("format"):
        number = parse_whole(value, 1, 10**9)
    if number > newest:
        raise BadInput(
            tr(
                "format {number} is newer than format {newest}, which this version reads; "
                "upgrade kalahen-advisor",
                number=number,
                newest=newest,
            )
        )


def valid_toml(text: str) -> str:
    """`text` itself if it is TOML, else with the slips of phones and word processors undone.

    The backslashes of a Windows path are taken as written.
    """
    # tomllib's time and memory grow with the square of a dotted key's length.
    if any(len(_KEY_DOT.findall(line)) > _MOST_DOTS for line in text.split("\n")):
        raise BadInput(_TOO_DEEP())
    mended = _ACCENTED_KEY.sub(r'\1"\2"', text.translate(_STRAIGHTENED))
    mended = _CAPITAL_FLAG.sub(lambda match: match[1] + match[2].lower(), mended)
    mended = _BACKSLASHED.sub(lambda match: match[1] + _valid_string(match[2]), mended)
    complaint = ""
    for candidate in (text, mended):
        try:
            # Whatever is read may be quoted in a complaint, so it must be possible to write it.
            str(tomllib.loads(candidate))
        except tomllib.TOMLDecodeError as error:
            complaint = _syntax_complaint(str(error))
        except (ValueError, RecursionError):
            complaint = _TOO_DEEP()
        else:
            return candidate
    raise BadInput(complaint)


def _syntax_complaint(said: str) -> str:
    """tomllib's error holds no data before Python 3.14, and its words are English only."""
    spot = re.search(r"\(at line (\d+), column (\d+)\)$", said)
    where = tr("at the end of the file")
    if spot:
        where = tr("at line {line}, column {column}", line=spot[1], column=spot[2])
    if said.startswith("Invalid value"):
        return tr(
            'not valid TOML: invalid value ({where}); words need quotes, as in at = "B"',
            where=where,
        )
    if said.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return tr("not valid TOML: a key is given twice ({where}); keep one", where=where)
    return tr(
        "not valid TOML ({where}); check the quotation marks, brackets and = signs", where=where
    )


def _valid_string(written: str) -> str:
    try:
        tomllib.loads(f"key = {written}")
    except tomllib.TOMLDecodeError:
        return re.sub(r"\\\\?", r"\\\\", written)
    return written


def _few(listed: list[T]) -> list[T]:
    if len(listed) > MAX_ITEMS:
        raise BadInput(
            tr(
                "{count:,} items are too many; the limit is {limit:,}",
                count=len(listed),
                limit=MAX_ITEMS,
            )
        )
    return listed


def _single(value: object) -> str:
    if isinstance(value, list | Mapping):
        raise BadInput(tr("{value} should be a single value", value=quoted(value)))
    return str(value)
