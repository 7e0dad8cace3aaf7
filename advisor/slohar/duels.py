"""Fights between players, and the bribe that would spare one."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.slohar import defaults
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.rules import SPOILS, STARTING_LIFE, Gear

_MEAN_MOVE = 7


class Player(NamedTuple):
    gear: Gear
    life: int = STARTING_LIFE
    gold: int = defaults.GOLD
    hand: int = defaults.HAND


class DuelOdds(NamedTuple):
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


def duel_odds(me: Player, rival: Player, values: GoldValues, steps_lost: int = 0) -> DuelOdds:
    """One duel. An attacker gives up the `steps_lost` that were left in his move."""
    blows = _wounds(me, rival).combine(_wounds(rival, me), lambda dealt, taken: (dealt, taken))
    life_lost = blows.mean(lambda blow: min(blow[1], me.life))
    death = blows.chance(lambda blow: blow[1] >= me.life)
    # Only a winner who still stands takes spoils, and only a loser who does will miss them.
    robs = blows.chance(lambda blow: blow[1] < min(blow[0], me.life))
    robbed = blows.chance(lambda blow: blow[0] < min(blow[1], rival.life) and blow[1] < me.life)
    spoils = robs * (values.card + _spoils(rival, values)) - robbed * _spoils(me, values)
    costs = life_lost * values.life + death * values.death + values.turn * steps_lost / _MEAN_MOVE
    return DuelOdds(
        win=blows.chance(lambda blow: blow[0] > blow[1]),
        tie=blows.chance(lambda blow: blow[0] == blow[1]),
        loss=blows.chance(lambda blow: blow[0] < blow[1]),
        life_lost=life_lost,
        death=death,
        gain=spoils - costs,
    )


def fair_bribe(target: Player, attacker: Player, values: GoldValues, steps_lost: int = 0) -> Bribe:
    """Splits evenly what the two save by not fighting. An empty threat is paid nothing."""
    least = duel_odds(attacker, target, values, steps_lost).gain
    most = -duel_odds(target, attacker, values).gain
    if least <= 0:
        return Bribe(least, most, 0)
    sums = [gold for gold in range(min(target.gold, int(most)) + 1) if gold >= least]
    return Bribe(least, most, min(sums, key=lambda n: abs(2 * n - least - most), default=None))


def _wounds(striker: Player, struck: Player) -> Distribution[int]:
    weapon, shield = Distribution(striker.gear.weapon), Distribution(struck.gear.shield)
    return weapon.combine(shield, lambda wounds, block: max(wounds - block, 0))


def _spoils(loser: Player, values: GoldValues) -> Fraction:
    return min(SPOILS, loser.gold) + (values.card if loser.hand else Fraction(0))
