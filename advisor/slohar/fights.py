"""Fights against the board, and the escape from the cell."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from advisor.dice.chains import Chain
from advisor.dice.distribution import Distribution
from advisor.reading.errors import NoSolution
from advisor.slohar.rules import ESCAPE_TRIES, Gear


class Standing(NamedTuple):
    """A player after a fight. One who falls to no life has won nothing."""

    won: bool
    life: int


class Encounter(NamedTuple):
    """`fights` is their mean number, or None if they may never end."""

    win: Fraction
    life_lost: Fraction
    death: Fraction
    stalemate: Fraction
    fights: Fraction | None
    endings: dict[Standing, Fraction]


def win_chance(gear: Gear, level: int) -> Fraction:
    """The chance that the weapon's wounds reach the enemy's level."""
    return Distribution(gear.weapon).chance(lambda wounds: wounds >= level)


def losses(gear: Gear, level: int) -> Distribution[int]:
    """The life that one fight costs, won or lost."""
    return Distribution(max(level - block, 0) for block in gear.shield)


@lru_cache(maxsize=4096)
def encounter(gear: Gear, level: int, life: int, *, barrier: bool = False) -> Encounter:
    """One fight on a red square, or at a barrier as many as it takes to win or die."""
    wins, hurts = Distribution(wounds >= level for wounds in gear.weapon), losses(gear, level)

    def fight(now: Standing | None) -> Distribution[Standing | None] | None:
        if now and (now.won or not now.life or not barrier):
            return None
        left = now.life if now else life
        return wins.combine(
            hurts, lambda won, loss: Standing(won and loss < left, max(left - loss, 0))
        )

    chain: Chain[Standing | None] = Chain(None, fight)
    endings = {end: chance for end, chance in chain.endings.items() if end}
    return Encounter(
        win=chain.chance(lambda end: end and end.won),
        life_lost=chain.mean(lambda end: life - end.life if end else 0),
        death=chain.chance(lambda end: end and not end.life),
        stalemate=chain.stalemate,
        fights=chain.mean_steps,
        endings=endings,
    )


def escape_chance(one_try: Fraction) -> Fraction:
    """The chance of leaving the cell in one turn."""
    if not one_try:
        raise NoSolution("stalemate: no try can succeed, so you never leave the cell")
    return 1 - (1 - one_try) ** ESCAPE_TRIES
