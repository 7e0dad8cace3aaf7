"""The network's inputs about the player's warrior, and where it stands among chests and rivals.

Each group is a tuple, which costs nothing once compiled and little before.
"""

import numpy as np

from advisor.kalahen.advice import card_inputs as of
from advisor.kalahen.advice.card_inputs import CardFacts, Inputs
from advisor.kalahen.advice.formula_turns import LONGEST, search_turns
from advisor.kalahen.advice.knowledge import (
    ARRIVED,
    AT,
    BACK_OF_CHEST,
    CARRIED,
    CASTLE,
    CHEST_AT,
    CHESTS,
    DONE,
    DRAGON,
    FOREST,
    GATES,
    GREEN,
    HALF_TURNS,
    KEY,
    MAX_RIVALS,
    NO_ROAD,
    NO_TRAP,
    NOBODY,
    OPENING,
    PLACES,
    RED,
    ROBBED,
    ROBBING,
    SHIELD,
    START,
    STEPS,
    SWORD,
    TERRAIN,
    TOWER,
    VILLAGES,
    Knowledge,
    Situation,
    bonus_of,
    is_dangerous,
    trap_code,
    trap_ends,
)
from advisor.kalahen.advice.rival_inputs import Group, opponent_inputs, rivals_near
from advisor.kalahen.advice.rule_arrays import (
    fight_chance,
    fighting_chance,
    kit_number,
    peaceful_chance,
)
from advisor.kalahen.rules import (
    DRAGON_POWER,
    FOREST_RINGS,
    LIFE_TO_FIGHT,
    MAGICIAN_RINGS,
    MAX_LIFE,
    MAX_RINGS,
)

WARRIOR_INPUTS = 168
SURE, SPARED, TO_GO = range(3)
"""The first inputs, on which the outputs are built.

They are the exact chance of winning in this very turn, the logarithm of the chance that no rival
with a known formula wins before the next, and a tenth of the rough count of turns.
"""
_FIRST_STOP = VILLAGES[0]


def warrior_inputs(knowledge: Knowledge, facts: CardFacts, me: Situation) -> Inputs:
    opens = _opening_chances(knowledge, me)
    to_go, goal, route = _route(knowledge, facts, me, opens)
    spared, rivals = rivals_near(knowledge, facts, me)
    return np.array(
        (_sure(knowledge, facts, me), spared, to_go / 10)  # noqa: RUF005  # numba cannot unpack.
        + _phase(knowledge, facts, me)
        + _kit(knowledge, me)
        + opens
        + route
        + _exits(knowledge, facts, me, goal)
        + _chest_here(facts, me)
        + _traps(knowledge, facts, me, goal)
        + rivals
        + opponent_inputs(knowledge, facts, me),
        np.float32,
    )


def _sure(knowledge: Knowledge, facts: CardFacts, me: Situation) -> float:
    if not facts.formula or me.life < LIFE_TO_FIGHT or me.guest:
        return 0.0
    rings, home = me.rings.size, me.at == knowledge.castle
    if me.at == FOREST:
        rings += FOREST_RINGS
    elif home and me.phase == ARRIVED:
        rings += MAGICIAN_RINGS
    elif not home or me.phase not in (START, DRAGON):
        return 0.0
    return fight_chance(
        DRAGON_POWER, rings, bonus_of(knowledge, me), knowledge.switches.bonus_after
    )


def _phase(knowledge: Knowledge, facts: CardFacts, me: Situation) -> Group:
    phase, at, chest = me.phase, me.at, CHEST_AT[me.at]
    back = BACK_OF_CHEST[chest] if chest >= 0 else -1
    home, arrived = at == knowledge.castle, phase == ARRIVED
    one, two, three, others = (0.0, 0.0, 0.0, 0.0) if home else facts.carried
    # fmt: off
    return (
        phase == START, arrived, phase == OPENING, phase == DRAGON, phase == DONE,
        phase == ROBBING, phase == ROBBED, me.before_move, me.guest, me.rested,
        home, at in VILLAGES, at in GATES, back == GREEN, back == RED, at == TOWER, at == FOREST,
        arrived and home, arrived and at in VILLAGES, arrived and chest >= 0,
        one, two, three, others,
    )
    # fmt: on


def _kit(knowledge: Knowledge, me: Situation) -> Group:
    life, gold, size, reserve = me.life, me.gold, me.rings.size, me.reserve.size
    red, yellow, green, blue = me.rings
    colours = (red > 0) + (yellow > 0) + (green > 0) + (blue > 0)
    pairs = red // 2 + yellow // 2 + green // 2 + blue // 2
    bonus, after = bonus_of(knowledge, me), knowledge.switches.bonus_after
    # fmt: off
    return (
        life / MAX_LIFE, life < 2, life < 3, life < 4, life < 5, life < 6, life < 7, life < 8,
        life < 10, min(MAX_LIFE + 4, life + me.potions) / MAX_LIFE, me.potions > 0,
        life + me.potions < LIFE_TO_FIGHT,
        min(gold, 40) / 15, gold >= 4, gold >= 9, gold >= 14, gold >= 24,
        size / MAX_RINGS, size < 1, size < 2, size < 3, size < 4, size < 5, size < 6,
        red > 0, yellow > 0, green > 0, blue > 0, red > 1, yellow > 1, green > 1, blue > 1,
        colours >= 3, pairs >= 1, pairs >= 2, min(reserve, MAX_RINGS) / MAX_RINGS,
        me.teleports > 0, me.teleports > 1, min(me.experience, 4) / 2,
        fight_chance(DRAGON_POWER, size + reserve, bonus, after),
        fight_chance(DRAGON_POWER, MAGICIAN_RINGS, bonus, after),
    )
    # fmt: on


def _opening_chances(knowledge: Knowledge, me: Situation) -> Group:
    """The exact chance that a search with this kit opens a chest, at each cursed place."""
    hand, held, size = knowledge.cards[CARRIED], kit_number(me.rings), me.rings.size
    sword, shield = int(hand[SWORD]), int(hand[SHIELD])
    bonus, after = sword + shield + me.experience, knowledge.switches.bonus_after

    def chance(chest: int) -> float:
        fighting = fighting_chance(chest, size, bonus, after)
        return fighting + peaceful_chance(chest, held, sword, shield)

    return chance(0), chance(1), chance(2), chance(3), chance(4), chance(5), chance(6)


def _route(
    knowledge: Knowledge, facts: CardFacts, me: Situation, opens: Group
) -> tuple[float, int, Group]:
    """The rough count of turns, the place to go to next, and the inputs about both."""
    at, here, formulas = me.at, CHEST_AT[me.at], facts.formulas
    ways, steps, home = (
        knowledge.board[HALF_TURNS, at],
        knowledge.board[STEPS, at],
        knowledge.castle,
    )
    first, second, third = (
        formulas.from_place[0, at],
        formulas.from_place[1, at],
        formulas.from_place[2, at],
    )
    to_go, opens_here = min(first, second, third), 0.0
    goal, goal_opens, least, next_least = home, 1.0, LONGEST, LONGEST
    has_key = knowledge.cards[CARRIED, KEY] > 0
    for chest in range(0 if facts.formula else len(CHESTS)):
        after = min(
            formulas.from_chest[0, chest],
            formulas.from_chest[1, chest],
            formulas.from_chest[2, chest],
        )
        chance = opens[chest] if chest < len(opens) else 1.0
        if chest == here and me.phase == OPENING:
            to_go = min(to_go, after)
        elif chest == here and me.phase == ARRIVED:
            to_go, opens_here = min(to_go, after + search_turns(chest)), chance
        if after < LONGEST and (has_key or CHESTS[chest] not in (TOWER, FOREST)):
            turns = ways[CHESTS[chest]] / 2 + after + 3 * (1 - chance)
            if turns < least:
                goal, goal_opens, least, next_least = CHESTS[chest], chance, turns, least
            else:
                next_least = min(next_least, turns)
    if facts.formula:
        least = to_go = 0.0 if at == home and me.phase in (ARRIVED, DRAGON) else to_go
    detour = max(-2.0, min(6.0, least - to_go))
    village = min(steps[VILLAGES[0]], steps[VILLAGES[1]], steps[VILLAGES[2]], steps[VILLAGES[3]])
    goal_back = BACK_OF_CHEST[CHEST_AT[goal]] if goal != home else -1
    # fmt: off
    return float(to_go), goal, (
        to_go < 1.5, to_go < 3.5, to_go < 6, to_go < 9, to_go < 13,
        min(8, first - to_go) / 4, min(8, second - to_go) / 4, min(8, third - to_go) / 4,
        detour / 2, min(4, next_least - least) / 2, opens_here, goal_opens,
        goal_back == GREEN, goal_back == RED, goal == TOWER, goal == FOREST, goal == at,
        steps[goal] == 1, min(steps[goal], 6) / 4,
        steps[home] == 1, min(steps[home], 6) / 4, steps[TOWER] == 1, min(steps[TOWER], 6) / 4,
        village == 1, min(village, 6) / 4, steps[CHESTS[4]] == 1, steps[CHESTS[5]] == 1,
    )
    # fmt: on


def _exits(knowledge: Knowledge, facts: CardFacts, me: Situation, goal: int) -> Group:
    """The open roads from here: which are safe, which lead on, and what lies at their ends."""
    home = knowledge.castle
    at = home if me.at == FOREST else me.at
    terrains, steps = knowledge.board[TERRAIN, at], knowledge.board[STEPS, goal]
    if goal == FOREST:
        steps = knowledge.board[STEPS, TOWER]
    safe = unsafe = 0
    safe_on = unsafe_on = safe_home = safe_village = False
    parchment = key = sword = shield = unseen = 0.0
    for to in range(PLACES - 1):
        if terrains[to] == NO_ROAD or (to < _FIRST_STOP and to != home):
            continue
        if me.traps[-1] != NO_TRAP and (
            trap_code(at, to, False) in me.traps or trap_code(at, to, True) in me.traps
        ):
            continue
        onward = to == goal or steps[to] < steps[at]
        if is_dangerous(terrains[to], me.dangerous):
            unsafe, unsafe_on = unsafe + 1, unsafe_on or onward
        else:
            safe, safe_on = safe + 1, safe_on or onward
            safe_home, safe_village = safe_home or to == home, safe_village or to in VILLAGES
        if CHEST_AT[to] >= 0:
            there = facts.chests[CHEST_AT[to]]
            parchment, key = max(parchment, there[0]), max(key, there[of.HAS_KEY])
            sword, shield = max(sword, there[of.HAS_SWORD]), max(shield, there[of.HAS_SHIELD])
            unseen = max(unseen, there[of.UNSEEN])
    markers = me.dangerous
    # fmt: off
    return (
        safe == 0, safe / 4, unsafe / 4, safe_on, unsafe_on and not safe_on, safe_home,
        safe_village, parchment, key, sword, shield, unseen,
        ((markers & 1) + (markers >> 1 & 1) + (markers >> 2 & 1) + (markers >> 3)) / 4,
    )
    # fmt: on


def _chest_here(facts: CardFacts, me: Situation) -> Group:
    chest = CHEST_AT[me.at]
    if chest < 0 or me.phase not in (ARRIVED, OPENING):
        return 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    it = facts.chests[chest]
    return it[0], it[1], it[2], it[3], it[4], it[5], it[6], it[7], it[8], it[9], it[10]


def _traps(knowledge: Knowledge, facts: CardFacts, me: Situation, goal: int) -> Group:
    """Monsters and blocked bridges: all of them, on the player's way, and on the leaders'."""
    if me.traps[-1] == NO_TRAP:
        return 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0
    it = np.zeros(12)
    for trap in me.traps:
        if trap == NO_TRAP:
            continue
        blocks = trap % 2
        it[blocks] += 0.5
        it[2 + blocks] += lies_between(knowledge, trap, me.at, goal)
        it[4 + blocks] += lies_between(knowledge, trap, me.at, TOWER)
        it[6 + blocks] += lies_between(knowledge, trap, TOWER, knowledge.castle)
        for rank in range(MAX_RIVALS):
            rival = facts.leaders[rank]
            if rival != NOBODY:
                at, home = knowledge.rivals[rival, AT], knowledge.rivals[rival, CASTLE]
                bound_for = TOWER if facts.rivals[rival, of.NEEDS] else home
                if lies_between(knowledge, trap, at, bound_for):
                    it[(10 if rank else 8) + blocks] += 0.25 if rank else 1
    return it[0], it[1], it[2], it[3], it[4], it[5], it[6], it[7], it[8], it[9], it[10], it[11]


def lies_between(knowledge: Knowledge, trap: int, start: int, end: int) -> bool:
    """Whether a shortest way between two places takes the trap's road."""
    steps, (one, other) = knowledge.board[STEPS], trap_ends(trap)
    if start == end:
        return False
    for near, far in ((one, other), (other, one)):
        if (near < _FIRST_STOP and near != start) or (far < _FIRST_STOP and far != end):
            continue
        before, after = steps[start, near] * (start != near), steps[far, end] * (far != end)
        if before + 1 + after == steps[start, end]:
            return True
    return False
