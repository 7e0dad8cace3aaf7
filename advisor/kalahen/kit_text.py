"""Kits of rings in few words."""

from collections.abc import Sequence

from advisor.kalahen.rings import COLOURS, Rings, kits
from advisor.wording import kalahen_sheet as words
from advisor.wording.kalahen import COLOURS as COLOUR_WORDS
from advisor.wording.phrase import Language


def kit_text(kit: Rings, language: Language = "en") -> str:
    """`red + blue`, `2 red + 1 yellow`, `no rings`."""
    one = "1 " if max(kit) > 1 else ""
    parts = [
        words.SEVERAL(language, count=count, colour=name) if count > 1 else f"{one}{name}"
        for name, count in zip((COLOUR_WORDS[c](language) for c in COLOURS), kit, strict=True)
        if count
    ]
    return " + ".join(parts) or words.NO_RINGS(language)


def choice_text(equals: Sequence[Rings], language: Language = "en") -> str:
    """Kits of one size that are as good as each other: `red + yellow or 2 alike`."""
    size = equals[0].size
    if size and len(equals) == len(kits(size)):
        return words.ANY_COLOUR(language, count=size)
    whole = [
        shape
        for shape in words.SHAPES
        if sum(shape) == size and all(kit in equals for kit in kits(size) if _shape(kit) == shape)
    ]
    others = [kit_text(kit, language) for kit in equals if _shape(kit) not in whole]
    return words.OR(language).join(others + [words.SHAPES[shape](language) for shape in whole])


def _shape(kit: Rings) -> tuple[int, ...]:
    return tuple(sorted(filter(None, kit), reverse=True))
