"""The decision in hand, in numbers, with the exact odds of any duel or stake that it may bring."""

from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from advisor.dice import Distribution
from advisor.kalahen import rules
from advisor.kalahen.advice.evaluator import Aim
from advisor.kalahen.advice.knowledge import MAX_RIVALS, NUMBER_OF, Floats
from advisor.kalahen.odds.duels import Side, duel_odds
from advisor.kalahen.odds.fights import SPENDS, satyrs_solver
from advisor.kalahen.position import Decision, Foe, Position, Rival
from advisor.kalahen.rules import MAX_FIGHT_RINGS, HouseRules
from advisor.kalahen.rules.cards import SHIELD, SWORD, Card, fight_bonus
from advisor.kalahen.rules.deck import Deck
from advisor.kalahen.rules.places import FOREST
from advisor.kalahen.rules.special_dice import score

MONSTER, WANDERER, DRAGON, SATYRS, DEFENDER, ATTACKER = range(len(Foe))
GAINS = (-1, 0, 2, 3)
"""Every result of the Satyrs' game, in stakes."""
HAS_SHIELD = len(SPENDS)
"""The row of `EncodedDecision.duels` after those for the rings spent."""

_FOES: dict[Foe | None, int] = {foe: number for number, foe in enumerate(Foe)} | {None: MONSTER}
_NO_DUELS, _NO_MONSTERS, _NO_STAKES = np.zeros((0, 0, 0)), np.zeros((0, 0)), np.zeros(0)
_MAY_ATTACK = (Decision.MOVE, Decision.END)


class EncodedDecision(NamedTuple):
    """`duels` has the chances of a win, a tie and a loss, by rival and by the rings spent.

    `monsters` has each wandering monster's power, wound, experience and share of the pile: that
    of the card drawn, if one has been. `stakes` has the chance of each of `GAINS`.
    """

    aim: Aim
    moving: bool
    setting_up: bool
    foe: int
    power: int
    toward: int
    duels: Floats
    monsters: Floats
    stakes: Floats


def encoded_decision(position: Position, aim: Aim) -> EncodedDecision:
    pending = position.pending
    decision = pending.decision
    return EncodedDecision(
        aim,
        decision is Decision.MOVE,
        pending.due == rules.START_RINGS and position.at == position.castle,
        _FOES[pending.foe],
        pending.power or 0,
        NUMBER_OF[pending.toward or FOREST],
        _duels(position),
        _monsters(position),
        _stakes() if decision is Decision.STAKE else _NO_STAKES,
    )


def _monsters(position: Position) -> Floats:
    if position.pending.monster:
        return np.array([(*position.pending.monster, 1)], np.float64)
    if position.pending.decision is not Decision.MOVE or not position.traps:
        return _NO_MONSTERS
    if not any(position.at in trap.road for trap in position.traps) or not position.monsters:
        return _NO_MONSTERS
    pile = position.monsters
    return np.array([(*card, count / len(pile)) for card, count in Counter(pile).items()])


@cache
def satyrs_gains() -> Distribution[int]:
    """Stakes won from the Satyrs, over every target, with the dice played for the best mean."""

    def against(target: int) -> Distribution[int]:
        finals = satyrs_solver(target).final_rolls()
        return finals.map(lambda roll: rules.satyrs_gain(score(roll), target))

    return rules.D10.then(against)


@cache
def _stakes() -> Floats:
    return np.array([float(satyrs_gains().chance(gain.__eq__)) for gain in GAINS])


def _duels(position: Position) -> Floats:
    pending, duels = position.pending, _NO_DUELS
    for number, rival in enumerate(position.rivals):
        if pending.decision is Decision.INVITE:
            duels = duels if number else np.zeros((MAX_RIVALS, HAS_SHIELD + 1, 3))
            duels[number, HAS_SHIELD] = carries(rival, SHIELD, position.deck)
        elif rival.at == position.at and (
            pending.decision in _MAY_ATTACK
            or (pending.decision is Decision.FIGHT and pending.rival == rival.castle)
        ):
            duels = duels if len(duels) else np.zeros((MAX_RIVALS, HAS_SHIELD + 1, 3))
            duels[number, :HAS_SHIELD] = duel_chances(position, rival)
    return duels


def duel_chances(position: Position, rival: Rival) -> Floats:
    """A win, a tie and a loss, by the rings spent, against a rival who spends all that is allowed.

    The rival's face-down cards may be weapons. Rows for rings that the player lacks are empty.
    """
    sword, shield = (carries(rival, card, position.deck) for card in (SWORD, SHIELD))
    # One face-down card cannot be both.
    both = sword * shield if rival.hidden > 1 or 1 in (sword, shield) else 0
    weapons = (1 - sword - shield + both, sword + shield - 2 * both, both)
    house = HouseRules(
        position.rules.bonus_order, defender_wins_ties=position.rules.defender_wins_ties
    )
    attacking = position.pending.foe is not Foe.ATTACKER
    mine = Side(min(position.rings.size, MAX_FIGHT_RINGS), position.bonus)
    theirs = Side(min(rival.rings.size, MAX_FIGHT_RINGS), rival.experience)
    return _duel_chances(mine, theirs, weapons, house, attacking)


@lru_cache(maxsize=4096)
def _duel_chances(
    most: Side, unarmed: Side, weapons: tuple[float, ...], house: HouseRules, attacking: bool
) -> Floats:
    chances = np.zeros((len(SPENDS), 3))
    for rings in SPENDS[: most.rings + 1]:
        for count, share in enumerate(weapons):
            if share > 1e-12:
                theirs = Side(unarmed.rings, unarmed.bonus + count)
                chances[rings] += share * _odds(Side(rings, most.bonus), theirs, house, attacking)
    chances.flags.writeable = False
    return chances


def rival_side(rival: Rival, rings: int) -> Side:
    """A rival in a duel, once both have shown their weapons."""
    return Side(rings, fight_bonus(rival.cards, rival.experience))


@cache
def _odds(mine: Side, theirs: Side, house: HouseRules, attacking: bool) -> Floats:
    odds = duel_odds(mine, theirs, house) if attacking else duel_odds(theirs, mine, house).opposite
    return np.array(odds, np.float64)


def carries(rival: Rival, card: Card, deck: Deck) -> float:
    """The chance that a rival has a card, if each face-down one is any of those with its back."""
    if card in rival.cards:
        return 1.0
    absent = 1.0
    for back in (*rival.backs, *[""] * (rival.hidden - len(rival.backs))):
        absent *= 1 - _share(deck.pile(back) if back else deck.cards, card)
    return 1 - absent


@lru_cache(maxsize=64)
def _share(pile: tuple[Card, ...], card: Card) -> float:
    return pile.count(card) / max(1, len(pile))
