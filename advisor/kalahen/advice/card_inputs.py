"""The network's inputs about cards and rivals. None names a road, a castle or a series."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.kalahen.advice.card_places import CardPlaces, card_places
from advisor.kalahen.advice.formula_turns import (
    SERIES_WEIGHED,
    FormulaTurns,
    formula_turns,
    series_begun,
)
from advisor.kalahen.advice.knowledge import (
    BACK_OF_CHEST,
    BLUE,
    CARRIED,
    CASTLE,
    CHESTS,
    EXPERIENCE,
    FIRST_PARCHMENT,
    GIVES_GOLD,
    GIVES_LIFE,
    GOLD,
    GREEN,
    HIDDEN,
    KEY,
    LIFE,
    MAX_RIVALS,
    NOBODY,
    PARCHMENTS,
    RED,
    RESERVE,
    RINGS,
    RIVAL_CARDS,
    SEEN,
    SHIELD,
    STEPS,
    SWORD,
    TAKEN,
    TELEPORT,
    TOWER,
    UNKNOWN_BACK,
    Floats,
    Ints,
    Knowledge,
)
from advisor.kalahen.advice.threats import next_start, next_turn_chance, progress, turns_needed
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE, MAX_RINGS, TELEPORT_RINGS

Inputs = NDArray[np.float32]

LEADERS = 3
"""The rivals who are described one by one, the most advanced first."""
_OWN, _CARD, _RIVAL, _OTHERS = 48, 7, 42, 4
CARD_INPUTS = (
    _OWN + SERIES_WEIGHED * (PARCHMENTS * _CARD + 3) + 3 * _CARD + LEADERS * _RIVAL + _OTHERS
)

# The columns of `CardFacts.chests`, after one for each quest's missing parchments.
COMPLETES, HAS_KEY, HAS_SWORD, HAS_SHIELD, HAS_TELEPORT, HAS_LIFE, HAS_GOLD, UNSEEN = range(3, 11)
# The columns of `CardFacts.rivals`.
TO_GO, KNOWN, NEEDS, SAFE_WIN, TOLL_WIN, LOOT, GEAR, BONUS, CARRIES, DEEP = range(10)


class CardFacts(NamedTuple):
    """What is worked out once for some knowledge, and read for each situation."""

    formulas: FormulaTurns
    chests: Floats
    rivals: Floats
    leaders: Ints
    formula: bool
    carried: tuple[float, float, float, float]


def card_facts(knowledge: Knowledge) -> tuple[CardFacts, Inputs]:
    """The facts, and the inputs that no situation changes."""
    where = card_places(knowledge)
    best = formula_turns(knowledge, where.in_chest)
    rivals = np.zeros((MAX_RIVALS, DEEP + 1))
    for rival in range(len(knowledge.rivals)):
        if knowledge.rivals[rival, LIFE]:
            _size_up(knowledge, where, best.firsts, rival, rivals[rival])
    chests = _chest_contents(knowledge, where.in_chest, best.firsts)
    leaders, formula = _leaders(knowledge, rivals), knowledge.has_formula()
    facts = CardFacts(best, chests, rivals, leaders, formula, _carried(knowledge, best.firsts[0]))
    return facts, _inputs(knowledge, where.in_chest, facts)


def _carried(knowledge: Knowledge, first: int) -> tuple[float, float, float, float]:
    """Which of the best series' parchments a thief could take, and how many others."""
    hand = knowledge.cards[CARRIED]
    count = hand[FIRST_PARCHMENT : FIRST_PARCHMENT + PARCHMENTS * knowledge.series].sum()
    if first < 0:
        return 0.0, 0.0, 0.0, 0.0
    one, two, three = min(1.0, hand[first]), min(1.0, hand[first + 1]), min(1.0, hand[first + 2])
    return one, two, three, min(3.0, count - one - two - three) / 2


def _chest_contents(knowledge: Knowledge, in_chest: Floats, firsts: Ints) -> Floats:
    contents = np.zeros((len(CHESTS), UNSEEN + 1))
    for quest in range(SERIES_WEIGHED):
        first, missing = firsts[quest], 0
        for card in range(first, first + PARCHMENTS):
            if first >= 0 and not knowledge.owns(card):
                missing += 1
                _add_chances(contents[:, quest], in_chest[card])
        if missing == 1:
            _add_chances(contents[:, COMPLETES], contents[:, quest])
    for card in (KEY, SWORD, SHIELD, TELEPORT):
        if not knowledge.owns(card):
            _add_chances(contents[:, HAS_KEY + card], in_chest[card])
    cards = knowledge.cards
    for chest in range(len(CHESTS)):
        life = gold = 0.0
        for card in range(FIRST_PARCHMENT + PARCHMENTS * knowledge.series, len(in_chest)):
            life = max(life, in_chest[card, chest] * min(6, cards[GIVES_LIFE, card]) / 6)
            gold = max(gold, in_chest[card, chest] * min(20, cards[GIVES_GOLD, card]) / 15)
        contents[chest, HAS_LIFE], contents[chest, HAS_GOLD] = life, gold
        contents[chest, UNSEEN] = 1 - knowledge.chests[chest, SEEN]
    return contents


def _add_chances(either: Floats, chances: Floats) -> None:
    for chest in range(len(CHESTS)):
        either[chest] += (1 - either[chest]) * chances[chest]


def _holds(knowledge: Knowledge, where: CardPlaces, rival: int, card: int) -> float:
    """Roughly the chance that a rival carries a card."""
    if knowledge.cards[RIVAL_CARDS + 2 * rival, card]:
        return 1.0
    hidden, copies = knowledge.rivals[:, HIDDEN:], 0.0
    for back in range(UNKNOWN_BACK):
        own = hidden[rival, back] + hidden[rival, UNKNOWN_BACK] / UNKNOWN_BACK
        if own and where.face_down[card, back]:
            everyone = hidden[:, back].sum() + hidden[:, UNKNOWN_BACK].sum() / UNKNOWN_BACK
            copies += where.face_down[card, back] * own / everyone
    return min(0.9, copies)


def _size_up(
    knowledge: Knowledge, where: CardPlaces, firsts: Ints, rival: int, row: Floats
) -> None:
    known, stored, backs = progress(knowledge, rival)
    carried, hidden = knowledge.cards[RIVAL_CARDS + 2 * rival], knowledge.rivals[rival, HIDDEN:]
    row[TO_GO], row[KNOWN], row[NEEDS] = turns_needed(knowledge, rival, backs), known, backs
    if not backs:
        row[SAFE_WIN] = next_turn_chance(knowledge, rival, False)
        row[TOLL_WIN] = next_turn_chance(knowledge, rival, True)
    for quest in range(SERIES_WEIGHED):
        for star in range(PARCHMENTS if firsts[quest] >= 0 else 0):
            if not knowledge.owns(firsts[quest] + star):
                chance = _holds(knowledge, where, rival, firsts[quest] + star)
                row[LOOT] = max(row[LOOT], chance * (1 + star) / (PARCHMENTS + 2 * quest))
    for card in (KEY, SWORD, SHIELD):
        if not knowledge.owns(card):
            row[GEAR] = max(row[GEAR], _holds(knowledge, where, rival, card))
    row[BONUS] = carried[SWORD] + carried[SHIELD] + min(3, knowledge.rivals[rival, EXPERIENCE])
    row[CARRIES] = known - stored
    row[DEEP] = min(2, hidden[RED]) / 2 + min(2, hidden[BLUE])


def _leaders(knowledge: Knowledge, rivals: Floats) -> Ints:
    """The living rivals, nearest to victory first, and then `NOBODY`."""
    order, turns = np.full(MAX_RIVALS, NOBODY), np.full(MAX_RIVALS, np.inf)
    for rival in range(len(knowledge.rivals)):
        to_go, placed = rivals[rival, TO_GO] - rivals[rival, BONUS] / 2, rival
        for rank in range(MAX_RIVALS if knowledge.rivals[rival, LIFE] else 0):
            if to_go < turns[rank]:
                to_go, turns[rank] = turns[rank], to_go
                placed, order[rank] = order[rank], placed
    return order


def _inputs(knowledge: Knowledge, in_chest: Floats, facts: CardFacts) -> Inputs:
    inputs = np.zeros(CARD_INPUTS, np.float32)
    at = _write(inputs, 0, _own(knowledge, facts))
    for quest in range(SERIES_WEIGHED):
        first, held = facts.formulas.firsts[quest], 0
        for card in range(first, first + PARCHMENTS):
            if first >= 0:
                held += knowledge.owns(card)
                _write(inputs, at, _card(knowledge, in_chest, card))
            at += _CARD
        at = _write(inputs, at, np.array((first < 0, held >= 1, held >= 2), np.float32))
    for card in (KEY, SWORD, SHIELD):
        at = _write(inputs, at, _card(knowledge, in_chest, card))
    for rank in range(MAX_RIVALS):
        rival = facts.leaders[rank]
        if rival != NOBODY and rank < LEADERS:
            _write(inputs, at + rank * _RIVAL, _rival(knowledge, facts.rivals[rival], rival))
        elif rival != NOBODY:
            to_go = facts.rivals[rival, TO_GO]
            others = np.array((min(to_go, 15) / 10, to_go <= 5), np.float32)
            _write(inputs, at + LEADERS * _RIVAL + 2 * (rank - LEADERS), others)
    return inputs


def _write(inputs: Inputs, at: int, values: Inputs) -> int:
    for offset in range(len(values)):
        inputs[at + offset] = values[offset]
    return at + len(values)


def _own(knowledge: Knowledge, facts: CardFacts) -> Inputs:
    begun, house, chests = series_begun(knowledge), knowledge.switches, knowledge.chests
    rivals = 0
    for rival in facts.leaders:
        rivals += rival != NOBODY
    seen, taken = chests[:, SEEN], chests[:, TAKEN]
    steps = knowledge.board[STEPS, knowledge.castle]
    armed = knowledge.owns(SWORD) and knowledge.owns(SHIELD)
    # fmt: off
    return np.array((
        facts.formula, begun >= 1, begun >= 2, begun >= 3,
        armed,
        rivals == 0, rivals >= 2, rivals >= 3, rivals >= 4, rivals >= 5,
        house.bonus_after, house.discard, house.defender_wins_ties,
        house.traps, house.levitation, house.collaboration, house.satyrs,
        seen[:4].sum() / 4, seen[4] + seen[5] >= 1, seen[4] + seen[5] == 2, seen[6], seen[7],
        min(12, taken[:4].sum()) / 8, min(8, taken[4] + taken[5]) / 4,
        min(4, taken[6]) / 2, min(4, taken[7]) / 2,
        steps[TOWER] / 4, min(steps[CHESTS[4]], steps[CHESTS[5]]) / 3,
        facts.chests[:4, 0].max(), facts.chests[:4, 0].sum() / 2,
        facts.chests[4, 0], facts.chests[5, 0], facts.chests[6, 0], facts.chests[7, 0],
        facts.chests[:4, COMPLETES].max(), facts.chests[4, COMPLETES], facts.chests[5, COMPLETES],
        facts.chests[6, COMPLETES], facts.chests[7, COMPLETES],
        facts.chests[:4, HAS_GOLD].max(), facts.chests[:4, HAS_LIFE].max(),
        facts.chests[:6, HAS_TELEPORT].max(),
        facts.chests[4, HAS_KEY], facts.chests[5, HAS_KEY],
        facts.chests[4, HAS_SWORD], facts.chests[5, HAS_SWORD],
        facts.chests[4, HAS_SHIELD], facts.chests[5, HAS_SHIELD],
    ), np.float32)
    # fmt: on


def _card(knowledge: Knowledge, in_chest: Floats, card: int) -> Inputs:
    """Whether it is owned, or else its best chance in each part of the board, or in a hand."""
    inputs = np.zeros(_CARD, np.float32)
    if knowledge.owns(card):
        inputs[0] = 1
        return inputs
    nowhere = 1.0
    for chest in range(len(CHESTS)):
        part = 1 + BACK_OF_CHEST[chest] + (chest == len(CHESTS) - 1)
        inputs[part] = max(inputs[part], in_chest[card, chest])
        nowhere *= 1 - in_chest[card, chest]
    inputs[5], inputs[6] = nowhere, knowledge.cards[RIVAL_CARDS::2, card].sum() > 0
    return inputs


def _rival(knowledge: Knowledge, sized: Floats, rival: int) -> Inputs:
    row, carried = knowledge.rivals[rival], knowledge.cards[RIVAL_CARDS + 2 * rival]
    at = next_start(knowledge, rival)
    steps, needs, to_go = knowledge.board[STEPS, at], int(sized[NEEDS]), sized[TO_GO]
    life, rings, hidden = row[LIFE], row[RINGS], row[HIDDEN:]
    sure = sized[KNOWN] == PARCHMENTS
    # fmt: off
    return np.array((
        rival / 3, min(to_go, 15) / 10, to_go <= 1, to_go <= 3, to_go <= 5, to_go <= 8,
        needs >> GREEN & 1, needs >> RED & 1, needs >> BLUE & 1, needs == 0,
        sized[KNOWN] >= 1, sized[KNOWN] >= 2, sure, sized[CARRIES] / 2,
        sized[SAFE_WIN] * sure, sized[SAFE_WIN] * (1 - sure), sized[LOOT],
        min(4, hidden[GREEN]) / 2, hidden[RED] >= 1, min(4, hidden[RED]) / 2,
        hidden[BLUE] >= 1, hidden[BLUE] >= 2, min(8, hidden[UNKNOWN_BACK]) / 3,
        carried[KEY], carried[SWORD], carried[SHIELD], min(3, row[EXPERIENCE]) / 2,
        life / MAX_LIFE, life < LIFE_TO_FIGHT, life <= 7, min(row[GOLD], 20) / 15,
        rings / MAX_RINGS, rings >= 2, rings >= TELEPORT_RINGS, min(row[RESERVE], 4) / 4,
        at == row[CASTLE], steps[row[CASTLE]] == 1, min(steps[row[CASTLE]], 6) / 4,
        at == TOWER, steps[TOWER] == 1, min(steps[TOWER], 6) / 4,
        at in CHESTS[4:6],
    ), np.float32)
    # fmt: on
