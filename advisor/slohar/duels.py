"""Fights between players, and the bribe that would spare one."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.slohar.rules import SPOILS, STARTING_LIFE, Gear

_MEAN_MOVE = 7


class Worths(NamedTuple):
    """What things are worth in gold. The rules do not say: these defaults are a rule of thumb."""

    life: Fraction = Fraction(2)
    card: Fraction = Fraction(5)
    turn: Fraction = Fraction(5)
    death: Fraction = Fraction(100)


class Player(NamedTuple):
    gear: Gear
    life: int = STARTING_LIFE
    gold: int = SPOILS
    hand: int = 1


class Prospect(NamedTuple):
    """A duel as one player sees it. `gain` is its mean worth to him, in gold."""

    win: Fraction
    tie: Fraction
    loss: Fraction
    life_lost: Fraction
    death: Fraction
    gain: Fraction


class Bribe(NamedTuple):
    """The `least` that the attacker should take, and the `most` that the target should pay.

    `fair` is the whole sum nearest their middle, or None if no sum in the purse suits both.
    """

    least: Fraction
    most: Fraction
    fair: int | None


def prospect(me: Player, rival: Player, worths: Worths, steps_lost: int = 0) -> Prospect:
    """One duel. An attacker gives up the `steps_lost` that were left in his move."""
    blows = _wounds(me, rival).combine(_wounds(rival, me), lambda dealt, taken: (dealt, taken))
    life_lost = blows.mean(lambda blow: min(blow[1], me.life))
    death = blows.chance(lambda blow: blow[1] >= me.life)
    # Only a winner who still stands takes spoils, and only a loser who does will miss them.
    robs = blows.chance(lambda blow: blow[1] < min(blow[0], me.life))
    robbed = blows.chance(lambda blow: blow[0] < min(blow[1], rival.life) and blow[1] < me.life)
    spoils = robs * (worths.card + _plunder(rival, worths)) - robbed * _plunder(me, worths)
    costs = life_lost * worths.life + death * worths.death + worths.turn * steps_lost / _MEAN_MOVE
    return Prospect(
        win=blows.chance(lambda blow: blow[0] > blow[1]),
        tie=blows.chance(lambda blow: blow[0] == blow[1]),
        loss=blows.chance(lambda blow: blow[0] < blow[1]),
        life_lost=life_lost,
        death=death,
        gain=spoils - costs,
    )


def fair_bribe(target: Player, attacker: Player, worths: Worths, steps_lost: int = 0) -> Bribe:
    """Splits evenly what the two save by not fighting. An empty threat is paid nothing."""
    least = prospect(attacker, target, worths, steps_lost).gain
    most = -prospect(target, attacker, worths).gain
    if least <= 0:
        return Bribe(least, most, 0)
    sums = [gold for gold in range(min(target.gold, int(most)) + 1) if gold >= least]
    return Bribe(least, most, min(sums, key=lambda n: abs(2 * n - least - most), default=None))


def _wounds(striker: Player, struck: Player) -> Distribution[int]:
    weapon, shield = Distribution(striker.gear.weapon), Distribution(struck.gear.shield)
    return weapon.combine(shield, lambda wounds, block: max(wounds - block, 0))


def _plunder(loser: Player, worths: Worths) -> Fraction:
    return min(SPOILS, loser.gold) + (worths.card if loser.hand else Fraction(0))
