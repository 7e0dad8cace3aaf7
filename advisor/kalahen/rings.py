"""Handfuls of coloured rings."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary, split_words
from advisor.wording import kalahen as words
from advisor.wording.figures import listed
from advisor.wording.phrase import Language

COLOURS = tuple(words.COLOURS)
COLOUR_NAMES = Vocabulary(
    "ring colour", {c: (*words.COLOURS[c], *words.OTHER_NAMES[c]) for c in COLOURS}
)


class Rings(NamedTuple):
    """How many rings there are of each colour."""

    red: int = 0
    yellow: int = 0
    green: int = 0
    blue: int = 0

    @classmethod
    def of(cls, colours: Iterable[str]) -> "Rings":
        """The rings named, one colour for each ring."""
        named = list(colours)
        return cls(*map(named.count, COLOURS))

    @property
    def size(self) -> int:
        return sum(self)

    def plus(self, other: "Rings") -> "Rings":
        return Rings(self[0] + other[0], self[1] + other[1], self[2] + other[2], self[3] + other[3])

    def minus(self, other: "Rings") -> "Rings":
        return Rings(self[0] - other[0], self[1] - other[1], self[2] - other[2], self[3] - other[3])

    def covers(self, other: "Rings") -> bool:
        """Whether `other` could be paid out of these."""
        return min(self.minus(other)) >= 0

    def colours(self) -> list[str]:
        """One colour for each ring, as files and JSON write them."""
        return [colour for colour, count in zip(COLOURS, self, strict=True) for _ in range(count)]

    def text(self, language: Language = "en") -> str:
        """`2 red and yellow`; empty for no rings."""
        parts = [
            (f"{count} " if max(self) > 1 else "") + words.COLOURS[colour](language)
            for colour, count in zip(COLOURS, self, strict=True)
            if count
        ]
        return listed(parts, language)


NO_RINGS = Rings()


@cache
def kits(size: int) -> tuple[Rings, ...]:
    """Every choice of colours for so many rings."""
    return tuple(Rings.of(choice) for choice in combinations_with_replacement(COLOURS, size))


@cache
def handfuls(rings: Rings, size: int) -> tuple[Rings, ...]:
    """Every way to pick so many out of `rings`."""
    return tuple(kit for kit in kits(size) if rings.covers(kit))


def parse_rings(text: str) -> Rings:
    """Colours as words or initials, English or French: `rry`, `rouge, jaune`, `2 red 1 blue`."""
    colours: list[str] = []
    count = ""
    for word in split_words(re.sub(r"(\d+)\s*[x×]?|\+", r" \1 ", text)):
        if word in ("and", "et") or word in words.NOTHING:
            continue
        if word.isascii() and word.isdigit() and len(word) <= 2 and not count:
            count = word
            continue
        first, *rest = _colours(word)
        colours += [first] * int(count or 1) + rest
        count = ""
    if count:
        raise BadInput(f"{quoted(text)} lacks a colour; write the colours, like rry or red,blue")
    return Rings.of(colours)


def _colours(word: str) -> list[str]:
    if set(word) <= set(words.COLOUR_LETTERS):
        return [words.COLOUR_LETTERS[letter] for letter in word]
    return [COLOUR_NAMES.parse(word)]
