"""Simplified games, in which an exact one-player solver can be checked."""

from typing import NamedTuple


class Variant(NamedTuple):
    """Departures from the real game; the default makes none."""

    coin_markers: bool = False
    """The four markers are tossed as each turn starts, and moving flips none."""
    gold_cap: int | None = None
    """Gold above this is lost as it is gained."""
    listed_chests: bool = False
    """The chests hold only the cards that the starting position lists."""
    no_reserve: bool = False
    """Rings that are not carried away from the magician are lost."""
    instant_potions: bool = False
    """A potion is drunk as soon as it is held."""


REAL_GAME = Variant()


def known_quest(gold_cap: int) -> Variant:
    """Every simplification at once: the game that the one-player solver solves."""
    return Variant(
        coin_markers=True,
        gold_cap=gold_cap,
        listed_chests=True,
        no_reserve=True,
        instant_potions=True,
    )
