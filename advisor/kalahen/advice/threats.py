"""How near each rival is to winning, from what the table has seen."""

from advisor.kalahen.advice.formula_turns import search_turns
from advisor.kalahen.advice.knowledge import (
    AT,
    BACK_OF_CHEST,
    BLUE,
    CASTLE,
    CHESTS,
    DECK,
    EXPERIENCE,
    FIRST_PARCHMENT,
    FOREST,
    GIVES_LIFE,
    HALF_TURNS,
    HIDDEN,
    LIFE,
    NO_ROAD,
    PARCHMENTS,
    RESERVE,
    RINGS,
    RIVAL_CARDS,
    SHIELD,
    SWORD,
    TELEPORT,
    TERRAIN,
    TOWER,
    UNKNOWN_BACK,
    Knowledge,
)
from advisor.kalahen.advice.rule_arrays import D6_FACES, fight_chance
from advisor.kalahen.rules import (
    DRAGON_POWER,
    FOREST_RINGS,
    LEVITATION_RINGS,
    LIFE_TO_FIGHT,
    MAGICIAN_RINGS,
    MAX_LIFE,
    TELEPORT_RINGS,
    TOLL,
)

_ALL_BACKS = (1 << UNKNOWN_BACK) - 1
_FIRST_CHESTS = tuple(map(BACK_OF_CHEST.index, range(UNKNOWN_BACK)))


def progress(knowledge: Knowledge, rival: int) -> tuple[int, int, int]:
    """The most parchments of one series known, the most deposited, and the backs still needed.

    The backs, a bit each, are those left if every face-down card is the one that the rival wants.
    """
    cards = knowledge.cards
    carried, stored = cards[RIVAL_CARDS + 2 * rival], cards[RIVAL_CARDS + 2 * rival + 1]
    most_known = most_stored = 0
    needed, least = _ALL_BACKS, 1 << 30
    for series in range(knowledge.series):
        first = FIRST_PARCHMENT + PARCHMENTS * series
        known = deposited = backs = cost = 0
        hidden = knowledge.rivals[rival, HIDDEN:].copy()
        for card in range(first + PARCHMENTS - 1, first - 1, -1):
            if stored[card] or carried[card]:
                known += 1
                deposited += int(stored[card] > 0)
                continue
            usual, held = card - first, UNKNOWN_BACK
            for back in range(UNKNOWN_BACK):
                if cards[DECK + back, card]:
                    usual = back
                    held = back if hidden[back] else held
            if hidden[held]:
                hidden[held] -= 1
            else:
                backs |= 1 << usual
                cost += 2 + usual
        most_known, most_stored = max(most_known, known), max(most_stored, deposited)
        if cost < least or (cost == least and backs < needed):
            needed, least = backs, cost
    return most_known, most_stored, needed


def next_start(knowledge: Knowledge, rival: int) -> int:
    """Where a rival's next turn begins. Nobody stays in the Forest."""
    at = knowledge.rivals[rival, AT]
    return int(knowledge.rivals[rival, CASTLE] if at == FOREST else at)


def turns_needed(knowledge: Knowledge, rival: int, backs: int) -> float:
    """Roughly the turns to the nearest chest of each of these backs, and then home."""
    ways, at, turns = knowledge.board[HALF_TURNS], next_start(knowledge, rival), 0.0
    for back in range(UNKNOWN_BACK):
        if backs >> back & 1:
            nearest = _FIRST_CHESTS[back]
            for chest in range(nearest, len(CHESTS) if back < BLUE else 0):
                closer = ways[at, CHESTS[chest]] < ways[at, CHESTS[nearest]]
                if closer and BACK_OF_CHEST[chest] == back:
                    nearest = chest
            turns += ways[at, CHESTS[nearest]] / 2 + search_turns(nearest)
            at = CHESTS[nearest]
    home = knowledge.rivals[rival, CASTLE]
    by_the_forest = at == TOWER and knowledge.cards[RIVAL_CARDS + 2 * rival, SHIELD] > 0
    return turns + (1.0 if at == home or by_the_forest else ways[at, home] / 2)


def next_turn_chance(knowledge: Knowledge, rival: int, toll: bool) -> float:
    """A rival's exact chance of winning next turn with a formula and the cards known.

    `toll` is whether any road home is dangerous. Traps are left out.
    """
    row, carried = knowledge.rivals[rival], knowledge.cards[RIVAL_CARDS + 2 * rival]
    at, home, rings = row[AT], row[CASTLE], int(row[RINGS] + row[RESERVE])
    potions = 0
    for card in range(len(carried)):
        potions += carried[card] * knowledge.cards[GIVES_LIFE, card]
    life = min(MAX_LIFE, row[LIFE] + potions)
    if not row[LIFE] or life < LIFE_TO_FIGHT:
        return 0.0
    arrives = 0.0
    if at in (home, FOREST):
        arrives, rings = 1.0, rings + (FOREST_RINGS if at == FOREST else 0)
    elif at == TOWER and carried[SHIELD]:
        rings += FOREST_RINGS
        for face in D6_FACES:
            if life > face and row[LIFE] + potions - face >= LIFE_TO_FIGHT:
                arrives += 1 / len(D6_FACES)
    if at != home:
        road = knowledge.board[TERRAIN, at, home] != NO_ROAD
        floats = knowledge.switches.levitation and row[RINGS] >= LEVITATION_RINGS
        walks = road and (not toll or floats or row[LIFE] + potions - TOLL >= LIFE_TO_FIGHT)
        if walks or (at != TOWER and (row[RINGS] >= TELEPORT_RINGS or carried[TELEPORT] > 0)):
            arrives = 1.0
        rings += MAGICIAN_RINGS
    bonus = int(carried[SWORD] + carried[SHIELD] + row[EXPERIENCE])
    return arrives * fight_chance(DRAGON_POWER, rings, bonus, knowledge.switches.bonus_after)
