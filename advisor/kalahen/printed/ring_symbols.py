"""Kits of rings as symbols. Each ring bears its colour's initial, for black and white copies."""

from collections.abc import Sequence

from advisor.kalahen.rules.kit_text import choice_text, kit_text
from advisor.kalahen.rules.rings import COLOURS, Rings, colour_text
from advisor.locale.figures import listed
from advisor.locale.messages import tr, trc
from advisor.sheets.model import Ring, Symbols


def kit_symbols(equals: Sequence[Rings]) -> Symbols:
    """`choice_text`, with each kit of set colours drawn. `2 alike` stays in words."""
    text, between = choice_text(equals), trc("between kits", " or ")
    drawn = {kit_text(kit): [_ring(c) for c in kit.colours()] for kit in equals if kit.size}
    parts: list[str | Ring] = []
    for choice in text.split(between):
        parts += [between, *drawn.get(choice, [choice])]
    return Symbols(parts[1:], text)


def ring_legend() -> str:
    """What the initials stand for."""
    colours = listed([f"{_ring(colour).letter}\u00a0{colour_text(colour)}" for colour in COLOURS])
    return tr("Rings: {colours}.", colours=colours)


def _ring(colour: str) -> Ring:
    return Ring(colour, colour_text(colour)[0].upper())
