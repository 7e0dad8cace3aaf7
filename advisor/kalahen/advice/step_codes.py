"""Actions as rows of numbers for the look-ahead: a step, its two arguments and its rings."""

from array import array
from collections.abc import Sequence

import numpy as np

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.knowledge import NO_TRAP, NUMBER_OF, Ints
from advisor.kalahen.advice.position_encoding import Catalogue, trap_number
from advisor.kalahen.advice.rule_arrays import kit_number
from advisor.kalahen.position import Decision, Goods
from advisor.kalahen.rules.rings import NO_RINGS, Rings

(
    ASIDE, WALK, TELEPORT, LEVITATE, PASS, FACE_DRAGON, REPACK, ATTACK, ARRIVE, SET_TRAP,
    SEARCH, COUNTER, FAIL, SPEND, TAKE, BUY, STAKE, RECEIVE, PACK, INVITE, CROSS, JOIN,
    STEAL_CARD, STEAL_RING, STEAL_NOTHING, FINISH, END_TURN, FIGHT_ENDS, STAKE_ENDS,
) = range(29)  # fmt: skip
"""`ASIDE` is weighed apart from the look-ahead. The last two ask for the ends of a throw."""
STAKES_LIFE, STAKES_GOLD, STAKES_RING = range(len(Goods))

_DECLINED = {
    Decision.SPELL: FAIL,
    Decision.TRAP: ARRIVE,
    Decision.INVITE: CROSS,
    Decision.STEAL: STEAL_NOTHING,
    Decision.JOIN: END_TURN,
    Decision.END: END_TURN,
}
_COLUMNS = 4
_MOST_REMEMBERED = 20_000
_rows: dict[Decision, dict[int, bytes]] = {decision: {} for decision in Decision}
_remembered: list[Action] = []
"""Keeps alive the actions whose identities key `_rows`; hashing one costs ten times as much."""


def steps_for(actions: Sequence[Action], decision: Decision, catalogue: Catalogue) -> Ints:
    if len(_remembered) > _MOST_REMEMBERED:
        for rows in _rows.values():
            rows.clear()
        _remembered.clear()
    known = _rows[decision].get
    return table_of([known(id(a)) or _new_row(a, decision, catalogue) for a in actions])


def table_of(rows: Sequence[bytes]) -> Ints:
    return np.ndarray((len(rows), _COLUMNS), np.int64, bytearray().join(rows))


def row(step: int, first: int = 0, second: int = 0, rings: Rings = NO_RINGS) -> bytes:
    return array("q", (step, first, second, kit_number(rings))).tobytes()


def goods_number(goods: Goods) -> int:
    return list(Goods).index(goods)


def _new_row(action: Action, decision: Decision, catalogue: Catalogue) -> bytes:
    if isinstance(action, act.Take):
        # A card's column depends on the deck, so this row is not kept.
        step = STEAL_CARD if decision is Decision.STEAL else TAKE
        return array("q", (step, catalogue.column[action.card], 0, 0)).tobytes()
    _remembered.append(action)
    found = _rows[decision][id(action)] = _row_of(action, decision)
    return found


def _row_of(action: Action, decision: Decision) -> bytes:
    match action:
        case act.Walk(to):
            return row(WALK, NUMBER_OF[to])
        case act.Teleport(to, rings):
            return row(TELEPORT, NUMBER_OF[to], rings=rings)
        case act.Levitate(to, rings):
            return row(LEVITATE, NUMBER_OF[to], rings=rings)
        case act.Pass():
            return row(PASS)
        case act.FaceDragon():
            return row(FACE_DRAGON)
        case act.Pack(rings):
            return row(PACK if decision is Decision.PACK else REPACK, rings=rings)
        case act.Attack(castle):
            return row(ATTACK, NUMBER_OF[castle])
        case act.SetTrap(trap, lifted):
            return row(SET_TRAP, trap_number(trap), trap_number(lifted) if lifted else NO_TRAP)
        case act.Search():
            return row(SEARCH)
        case act.Counter(rings):
            return row(COUNTER, rings=rings)
        case act.Spend(rings):
            return row(SPEND, rings=rings)
        case act.Buy(rings, life):
            return row(BUY, life, rings=rings)
        case act.Stake(goods, ring):
            return row(STAKE, goods_number(goods), rings=ring)
        case act.TakeRings(rings):
            return row(RECEIVE, rings=rings)
        case act.Invite(castle):
            return row(INVITE, NUMBER_OF[castle])
        case act.Join():
            return row(JOIN)
        case act.StealRing(ring):
            return row(STEAL_RING, rings=ring)
        case act.Decline():
            return row(_DECLINED.get(decision, FINISH))
    return row(ASIDE)
