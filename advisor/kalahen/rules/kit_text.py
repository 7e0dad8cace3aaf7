"""Kits of rings in few words."""

from collections.abc import Sequence

from advisor.kalahen.rules.rings import (
    COLOURS,
    Rings,
    colour_counts,
    colour_text,
    colours_text,
    kits,
)
from advisor.locale.messages import Message, tr, trc, trn

_SHAPES: dict[tuple[int, ...], Message] = {
    (2,): Message("2 alike"),
    (1, 1, 1): Message("3 different"),
    (2, 1, 1): Message("2 alike + 2 other colours"),
}
"""Kits named by how many rings share a colour."""


def rings_text(rings: Rings) -> str:
    """`no rings`, `a red ring`, `2 red rings`, `2 red and 1 blue rings`."""
    if not rings.size:
        return tr("no rings")
    if rings.size in rings:
        colour = colour_text(COLOURS[rings.index(rings.size)], rings.size)
        return trn("a {colour} ring", "{count} {colour} rings", rings.size, colour=colour)
    return trn("a {colours} ring", "{colours} rings", rings.size, colours=colours_text(rings))


def kit_text(kit: Rings) -> str:
    """`red + blue`, `2 red + 1 yellow`, `no rings`."""
    return " + ".join(colour_counts(kit)) or tr("no rings")


def choice_text(equals: Sequence[Rings]) -> str:
    """Kits of one size that are as good as each other: `red + yellow or 2 alike`."""
    size = equals[0].size
    if size and len(equals) == len(kits(size)):
        return trc("rings", "any {count}", count=size)
    whole = [
        shape
        for shape in _SHAPES
        if sum(shape) == size and all(kit in equals for kit in kits(size) if _shape(kit) == shape)
    ]
    others = [kit_text(kit) for kit in equals if _shape(kit) not in whole]
    return trc("between kits", " or ").join(others + [_SHAPES[shape]() for shape in whole])


def _shape(kit: Rings) -> tuple[int, ...]:
    return tuple(sorted(filter(None, kit), reverse=True))
