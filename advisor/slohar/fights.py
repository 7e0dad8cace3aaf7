"""Fights against the board."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from advisor.dice.chains import Chain
from advisor.dice.distribution import Distribution
from advisor.slohar.rules import Gear


class AfterFight(NamedTuple):
    """A player after a fight. One who falls to no life has won nothing."""

    won: bool
    life: int


class FightOdds(NamedTuple):
    """`fights` is their mean number, or None if they may never end."""

    win: Fraction
    life_lost: Fraction
    death: Fraction
    stalemate: Fraction
    fights: Fraction | None
    endings: dict[AfterFight, Fraction]


def win_chance(gear: Gear, level: int) -> Fraction:
    """The chance that the weapon's wounds reach the enemy's level."""
    return Distribution(gear.weapon).chance(lambda wounds: wounds >= level)


def losses(gear: Gear, level: int) -> Distribution[int]:
    """The life that one fight costs, won or lost."""
    return Distribution(max(level - block, 0) for block in gear.shield)


@lru_cache(maxsize=4096)
def fight_odds(gear: Gear, level: int, life: int, *, barrier: bool = False) -> FightOdds:
    """One fight on a red square, or at a barrier as many as it takes to win or die."""
    wins, hurts = Distribution(wounds >= level for wounds in gear.weapon), losses(gear, level)

    def fight(now: AfterFight | None) -> Distribution[AfterFight | None] | None:
        if now and (now.won or not now.life or not barrier):
            return None
        left = now.life if now else life
        return wins.combine(
            hurts, lambda won, loss: AfterFight(won and loss < left, max(left - loss, 0))
        )

    chain: Chain[AfterFight | None] = Chain(None, fight)
    endings = {end: chance for end, chance in chain.endings.items() if end}
    return FightOdds(
        win=chain.chance(lambda end: end and end.won),
        life_lost=chain.mean(lambda end: life - end.life if end else 0),
        death=chain.chance(lambda end: end and not end.life),
        stalemate=chain.stalemate,
        fights=chain.mean_steps,
        endings=endings,
    )
