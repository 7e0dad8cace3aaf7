"""A rough count of the turns that each formula needs, which the network starts from.

It knows the roads and the cards, and nothing of rings, life or rivals. Its costs need only be
roughly right, since the network learns what to make of them; changing one means training again.
"""

from typing import NamedTuple

import numpy as np

from advisor.kalahen.advice.knowledge import (
    BACK_OF_CHEST,
    CHESTS,
    DECK,
    FIRST_PARCHMENT,
    FOREST,
    HALF_TURNS,
    KEY,
    PARCHMENTS,
    PLACES,
    SHIELD,
    TOWER,
    Floats,
    Ints,
    Knowledge,
)
from advisor.kalahen.rules import MAX_SERIES

SERIES_WEIGHED = 3
"""How many series are weighed."""
LONGEST = 30.0
_SEARCH_TURNS = (0.6, 1.2, 1.6)
_MISS_TURNS, _ROBBERY_TURNS, _SHIELD_TURNS = 3.5, 9.0, 2.0
_NO_KEY = 1 << PARCHMENTS


class FormulaTurns(NamedTuple):
    """The most promising series, each as the column of its first parchment, or -1.

    For each, `from_place` is the turns to go, and `from_chest` those once that chest is open.
    """

    firsts: Ints
    from_place: Floats
    from_chest: Floats


def formula_turns(knowledge: Knowledge, in_chest: Floats) -> FormulaTurns:
    firsts = _most_promising(knowledge, in_chest)
    from_place = np.full((SERIES_WEIGHED, PLACES), LONGEST)
    from_chest = np.full((SERIES_WEIGHED, len(CHESTS)), LONGEST)
    for quest in range(SERIES_WEIGHED):
        if firsts[quest] >= 0:
            _count(knowledge, in_chest, firsts[quest], from_place[quest], from_chest[quest])
    return FormulaTurns(firsts, from_place, from_chest)


def search_turns(chest: int) -> float:
    """What failed searches and their rings usually add."""
    return 0.0 if CHESTS[chest] == FOREST else _SEARCH_TURNS[BACK_OF_CHEST[chest]]


def series_begun(knowledge: Knowledge) -> int:
    begun = 0
    for series in range(knowledge.series):
        begun += _missing(knowledge, FIRST_PARCHMENT + PARCHMENTS * series) < _NO_KEY - 1
    return begun


def _missing(knowledge: Knowledge, first: int) -> int:
    """A bit for each parchment of a series that the player lacks."""
    missing = 0
    for star in range(PARCHMENTS):
        if not knowledge.owns(first + star):
            missing |= 1 << star
    return missing


def _most_promising(knowledge: Knowledge, in_chest: Floats) -> Ints:
    firsts, costs = np.full(SERIES_WEIGHED, -1), np.full(SERIES_WEIGHED, np.inf)
    may_begin = series_begun(knowledge) < MAX_SERIES or knowledge.switches.discard
    for series in range(knowledge.series):
        first = FIRST_PARCHMENT + PARCHMENTS * series
        missing, cost = _missing(knowledge, first), 0.0
        if missing == _NO_KEY - 1 and not may_begin:
            continue
        for star in range(PARCHMENTS):
            if missing >> star & 1:
                cost += _fetching(knowledge, in_chest[first + star])
        cost += _tie_break(knowledge, first)
        for rank in range(SERIES_WEIGHED):
            if cost < costs[rank]:
                cost, costs[rank] = costs[rank], cost
                first, firsts[rank] = firsts[rank], first
    return firsts


def _fetching(knowledge: Knowledge, chances: Floats) -> float:
    least, anywhere = _ROBBERY_TURNS + PARCHMENTS, 0.0
    for chest in range(len(CHESTS)):
        if chances[chest]:
            from_home = knowledge.board[HALF_TURNS, knowledge.castle, CHESTS[chest]]
            walk = 1 + BACK_OF_CHEST[chest] + from_home / 10
            least = min(least, walk + _MISS_TURNS * (1 - chances[chest]))
            anywhere += chances[chest]
    return least - anywhere / 50


def _tie_break(knowledge: Knowledge, first: int) -> float:
    """Next to nothing, but alike only for series that lie alike, so that names never count."""
    mark = 0
    for pile in range(DECK, len(knowledge.cards)):
        for star in range(PARCHMENTS):
            mark = (31 * mark + int(knowledge.cards[pile, first + star])) % 999_983
    return mark * 1e-11


def _count(
    knowledge: Knowledge, in_chest: Floats, first: int, from_place: Floats, from_chest: Floats
) -> None:
    """Dynamic programming over the cards still wanted: the parchments, and the key."""
    ways, home = knowledge.board[HALF_TURNS], knowledge.castle
    wanted = _missing(knowledge, first) | (0 if knowledge.owns(KEY) else _NO_KEY)
    bridge = 0.0 if knowledge.owns(SHIELD) else _SHIELD_TURNS
    turns = np.full((2 * _NO_KEY, PLACES), LONGEST)
    for lacking in range(wanted + 1):
        if lacking & ~wanted:
            continue
        row = turns[lacking]
        if not lacking & ~_NO_KEY:
            for place in range(PLACES):
                row[place] = ways[place, home] / 2
            row[home], row[FOREST] = 1.0, 0.0
            if not bridge:
                row[TOWER] = 1.0
            continue
        for star in range(PARCHMENTS + 1):
            for place in range(PLACES if lacking >> star & 1 else 0):
                row[place] = min(row[place], _ROBBERY_TURNS + turns[lacking ^ 1 << star, place])
        for chest in range(len(CHESTS)):
            there, opened = CHESTS[chest], LONGEST
            if lacking & _NO_KEY and there in (TOWER, FOREST) and lacking != wanted:
                continue
            for star in range(PARCHMENTS + 1):
                chance = in_chest[first + star if star < PARCHMENTS else KEY, chest]
                if chance and lacking >> star & 1:
                    rest = turns[lacking ^ 1 << star, there]
                    opened = min(opened, rest + _MISS_TURNS * (1 - chance))
            if lacking == wanted:
                from_chest[chest] = opened
            if opened < LONGEST and not (lacking & _NO_KEY and there in (TOWER, FOREST)):
                opened += bridge if there == FOREST else search_turns(chest)
                for place in range(PLACES):
                    row[place] = min(row[place], ways[place, there] / 2 + opened)
        row[FOREST] = row[home]
    for place in range(PLACES):
        from_place[place] = turns[wanted, place]
