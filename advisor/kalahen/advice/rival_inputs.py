"""The network's inputs about the rivals, as seen from where the player's warrior stands."""

import math
from typing import Any

from advisor.kalahen.advice import card_inputs as of
from advisor.kalahen.advice.card_inputs import CardFacts
from advisor.kalahen.advice.knowledge import (
    AT,
    CASTLE,
    FOREST,
    HIDDEN,
    LIFE,
    NO_ROAD,
    NOBODY,
    OVER,
    PARCHMENTS,
    RINGS,
    ROBBED,
    ROBBING,
    START,
    STEPS,
    TERRAIN,
    TOWER,
    Knowledge,
    Situation,
    is_dangerous,
    may_attack,
)
from advisor.kalahen.rules import (
    LIFE_TO_FIGHT,
)

Group = tuple[Any, ...]


def rivals_near(knowledge: Knowledge, facts: CardFacts, me: Situation) -> tuple[float, Group]:
    """The logarithm of the chance that no known formula wins first, and who stands near."""
    at = knowledge.castle if me.at == FOREST else me.at
    spared = unknown = 1.0
    here = near = able = 0
    for rival in range(len(knowledge.rivals)):
        row, sized = knowledge.rivals[rival], facts.rivals[rival]
        if not row[LIFE]:
            continue
        if sized[of.SAFE_WIN]:
            road = knowledge.board[TERRAIN, row[AT], row[CASTLE]]
            toll = road != NO_ROAD and is_dangerous(road, me.dangerous)
            fails = 1 - 0.99 * sized[of.TOLL_WIN if toll else of.SAFE_WIN]
            in_reach = me.phase == START or me.before_move or (me.phase != OVER and row[AT] == at)
            if sized[of.KNOWN] == PARCHMENTS and not in_reach:
                spared *= fails
            else:
                unknown *= fails
        if at != knowledge.castle and row[LIFE] >= LIFE_TO_FIGHT:
            here += row[AT] == at
            near += row[AT] != at and knowledge.board[STEPS, row[AT], at] == 1
            able += row[RINGS] >= 3 and row[AT] != TOWER and at != TOWER

    def leader(rank: int) -> Group:
        rival = facts.leaders[rank]
        if rival == NOBODY:
            return False, False, False
        there = knowledge.rivals[rival, AT]
        next_door = there != at and knowledge.board[STEPS, at, there] == 1
        return there == at, next_door, rival == _opponent_of(knowledge, facts, me)

    counts = (1 - unknown, here / 2, near / 2, able / 3)
    return math.log(spared), counts + leader(0) + leader(1) + leader(2)


def _opponent_of(knowledge: Knowledge, facts: CardFacts, me: Situation) -> int:
    """The other side of the duel, or the most advanced rival who might be attacked here."""
    if me.phase in (ROBBING, ROBBED):
        return me.spared
    for rival in facts.leaders:
        if rival == NOBODY or may_attack(knowledge, me, rival):
            return int(rival)
    return NOBODY


def opponent_inputs(knowledge: Knowledge, facts: CardFacts, me: Situation) -> Group:
    rival = _opponent_of(knowledge, facts, me)
    if rival == NOBODY:
        return 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    row, sized = knowledge.rivals[rival], facts.rivals[rival]
    # fmt: off
    return (
        1.0, row[LIFE] < LIFE_TO_FIGHT, row[LIFE] == LIFE_TO_FIGHT,
        row[RINGS] >= 1, row[RINGS] >= 2, row[RINGS] >= 3,
        sized[of.BONUS] / 2, min(sized[of.TO_GO], 15.0) / 10, sized[of.TO_GO] <= 4,
        sized[of.SAFE_WIN], sized[of.KNOWN] == PARCHMENTS, sized[of.LOOT], sized[of.GEAR],
        sized[of.CARRIES] / 2, sized[of.DEEP], min(5, row[HIDDEN:].sum()) / 3,
        sized[of.NEEDS] == 0,
    )
    # fmt: on
