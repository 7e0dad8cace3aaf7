"""Fights between players, and the bribe that would spare one."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution
from advisor.slohar import defaults
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.rules import HAND_LIMIT, SPOILS, STARTING_LIFE, Gear

_MEAN_MOVE = 7


class Player(NamedTuple):
    gear: Gear
    life: int = STARTING_LIFE
    gold: int = defaults.GOLD
    hand: int = defaults.HAND


class DuelOdds(NamedTuple):
    """A duel as one player sees it. `gain` is its mean worth to him, in gold.

    `knockout` is the chance that his rival is eliminated.
    """

    win: Fraction
    tie: Fraction
    loss: Fraction
    life_lost: Fraction
    death: Fraction
    gain: Fraction
    knockout: Fraction


class Bribe(NamedTuple):
    """The `least` that the attacker should take, and the `most` that the target should pay.

    `fair` is the whole sum nearest their middle, or None if no sum in the purse suits both.
    """

    least: Fraction
    most: Fraction
    fair: int | None


def duel_odds(me: Player, rival: Player, values: GoldValues, steps_lost: int = 0) -> DuelOdds:
    """One duel. An attacker gives up the `steps_lost` that were left in his move."""
    both = blows(me.gear, rival.gear)
    life_lost = both.mean(lambda blow: min(blow[1], me.life))
    death = both.chance(lambda blow: blow[1] >= me.life)
    # Only a winner who still stands takes spoils, and only a loser who does will miss them.
    robs = both.chance(lambda blow: blow[1] < min(blow[0], me.life))
    robbed = both.chance(lambda blow: blow[0] < min(blow[1], rival.life) and blow[1] < me.life)
    outlives = both.chance(lambda blow: blow[0] >= rival.life and blow[1] < me.life)
    won = min(SPOILS, rival.gold) + values.card * _cards_kept(me, 1 + bool(rival.hand))
    lost = min(SPOILS, me.gold) - values.card * _cards_kept(me, -bool(me.hand))
    costs = life_lost * values.life + death * values.death + values.turn * steps_lost / _MEAN_MOVE
    return DuelOdds(
        win=both.chance(lambda blow: blow[0] > blow[1]),
        tie=both.chance(lambda blow: blow[0] == blow[1]),
        loss=both.chance(lambda blow: blow[0] < blow[1]),
        life_lost=life_lost,
        death=death,
        gain=robs * won - robbed * lost + outlives * values.knockout - costs,
        knockout=both.chance(lambda blow: blow[0] >= rival.life),
    )


def fair_bribe(target: Player, attacker: Player, values: GoldValues, steps_lost: int = 0) -> Bribe:
    """Splits evenly what the two save by not fighting. An empty threat is paid nothing."""
    least = duel_odds(attacker, target, values, steps_lost).gain
    most = -duel_odds(target, attacker, values).gain
    if least <= 0:
        return Bribe(least, most, 0)
    sums = [gold for gold in range(min(target.gold, int(most)) + 1) if gold >= least]
    return Bribe(least, most, min(sums, key=lambda n: abs(2 * n - least - most), default=None))


def blows(mine: Gear, his: Gear) -> Distribution[tuple[int, int]]:
    """The wounds that I deal, and those that I take."""
    return _wounds(mine, his).combine(_wounds(his, mine), lambda dealt, taken: (dealt, taken))


def _wounds(striker: Gear, struck: Gear) -> Distribution[int]:
    weapon, shield = Distribution(striker.weapon), Distribution(struck.shield)
    return weapon.combine(shield, lambda wounds, block: max(wounds - block, 0))


def _cards_kept(player: Player, change: int) -> int:
    """What a change of cards comes to, once those beyond the limit are discarded."""
    return min(player.hand + change, HAND_LIMIT) - min(player.hand, HAND_LIMIT)
