"""Handfuls of coloured rings."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from advisor.locale.figures import listed
from advisor.locale.messages import Language, speaking, tr, trn
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import NOTHING, Vocabulary, split_words

_SPELLINGS = {
    "red": ("red", "rouge", "reds", "rouges"),
    "yellow": ("yellow", "jaune", "yellows", "jaunes"),
    "green": ("green", "vert", "greens", "verts", "verte", "vertes"),
    "blue": ("blue", "bleu", "blues", "bleus", "bleue", "bleues"),
}
COLOUR_LETTERS = {"r": "red", "y": "yellow", "j": "yellow", "g": "green", "v": "green", "b": "blue"}
COLOURS = tuple(_SPELLINGS)


def colour_text(colour: str, count: int = 1) -> str:
    """A colour, agreeing with so many rings."""
    match colour:
        case "red":
            return trn("red", "red", count)
        case "yellow":
            return trn("yellow", "yellow", count)
        case "green":
            return trn("green", "green", count)
        case _:
            return trn("blue", "blue", count)


COLOUR_NAMES = Vocabulary("ring colour", _SPELLINGS, colour_text)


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
        """`2 red and 1 yellow`; empty for no rings."""
        with speaking(language):
            return colours_text(self)


def colours_text(rings: Rings) -> str:
    """`2 red and 1 yellow`, `red and blue`; empty for no rings."""
    return listed(colour_counts(rings))


def colour_counts(rings: Rings) -> list[str]:
    """Each colour held, with its count unless there is one of each."""
    return [
        (f"{count} " if max(rings) > 1 else "") + colour_text(colour, count)
        for colour, count in zip(COLOURS, rings, strict=True)
        if count
    ]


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
        if word in ("and", "et") or word in NOTHING:
            continue
        if word.isascii() and word.isdigit() and len(word) <= 2 and not count:
            count = word
            continue
        first, *rest = _colours(word)
        colours += [first] * int(count or 1) + rest
        count = ""
    if count:
        raise BadInput(
            tr("{text} lacks a colour; write the colours, like rry or red,blue", text=quoted(text))
        )
    return Rings.of(colours)


def _colours(word: str) -> list[str]:
    if set(word) <= set(COLOUR_LETTERS):
        return [COLOUR_LETTERS[letter] for letter in word]
    return [COLOUR_NAMES.parse(word)]
