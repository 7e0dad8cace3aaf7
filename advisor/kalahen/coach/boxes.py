"""Boards, decks, rules and tables drawn at random, so that one network serves any owner's box."""

from random import Random
from typing import Any, NamedTuple

from advisor.kalahen.engine.dealing import shuffled
from advisor.kalahen.rules import STARS, BonusOrder, HouseRules
from advisor.kalahen.rules.board import Board, Ends, Road, ends, stand_in_board
from advisor.kalahen.rules.cards import KEY, POTION, PURSE, SHIELD, SWORD, TELEPORT, Card, parchment
from advisor.kalahen.rules.deck import BACKS, Deck, Monster, stand_in_deck
from advisor.kalahen.rules.places import CASTLES, GATES, NUMBERED, TERRAINS, TOWER, VILLAGES, Place
from advisor.kalahen.rules.switches import OPTIONAL_RULES

_SEATS = {1: 15, 2: 7, 3: 12, 4: 50, 5: 6, 6: 10}
"""How many games in a hundred have each number of players."""
_OUTER, _INNER = NUMBERED[:4], NUMBERED[4:]


class Box(NamedTuple):
    board: Board
    deck: Deck


def random_box(random: Random) -> Box:
    """The stand-ins come up most often, since they are what most people will first try."""
    board = stand_in_board() if random.random() < 0.5 else random_board(random)
    return Box(board, stand_in_deck() if random.random() < 0.65 else random_deck(random))


def random_seats(random: Random, board: Board) -> int:
    return min(len(board.castles), random.choices(list(_SEATS), list(_SEATS.values()))[0])


def random_rules(random: Random) -> HouseRules:
    share = random.choices((0, 0.5, 1), (68, 16, 16))[0]
    optional: dict[str, Any] = {rule: random.random() < share for rule in OPTIONAL_RULES}
    return HouseRules(
        bonus_order=BonusOrder.AFTER if random.random() < 0.12 else BonusOrder.BEFORE,
        discard=random.random() < 0.04,
        defender_wins_ties=random.random() < 0.1,
        **optional,
    )


def random_board(random: Random) -> Board:
    """Castles round a ring of villages and outer chests, with bridges and gates to the middle."""
    villages, outer = shuffled(VILLAGES, random), shuffled(_OUTER, random)
    ring = [place for pair in zip(villages, outer, strict=True) for place in pair]
    if random.random() < 0.4:
        ring = shuffled(ring, random)
    # Every place on the ring stays joined to the rest if one of its roads is left out.
    ways = [(ring[n - 1], ring[n]) for n in range(random.random() < 0.3, len(ring))]
    ways += [(*random.sample(ring, 2),) for _ in range(random.choice((0, 0, 1, 2, 3)))]  # type: ignore[misc]
    for castle in CASTLES:
        village = random.choice(VILLAGES)
        near = [ring[(ring.index(village) + step) % len(ring)] for step in (-2, -1, -1, 1, 1, 2)]
        others = random.sample(near, random.choice((0, 1, 1, 1, 1, 1, 2)))
        ways += [(castle, place) for place in (village, *others)]
    banks = outer if random.random() < 0.6 else random.sample(ring, len(outer))
    bridges = [(bank, _INNER[n * len(_INNER) // len(banks)]) for n, bank in enumerate(banks)]
    ways += [*zip(_INNER, GATES, strict=True), *((gate, TOWER) for gate in GATES)]
    crossings: list[tuple[Place, Place]] = [("5", "6"), ("5", GATES[1]), ("6", GATES[0])]
    ways += [way for way in crossings if random.random() < 0.2]
    roads: dict[Ends, Road] = {}
    for way in (*ways, *bridges):
        roads[ends(*way)] = Road(ends(*way), random.choice(TERRAINS), way in bridges)
    return Board(roads.values())


def random_deck(random: Random) -> Deck:
    """Other numbers of series and items, and now and then parchments under any back."""
    series = [f"s{n}" for n in range(random.choice((5, 6, 8, 8, 8, 8, 10, 12)))]
    copies = random.choice((2, 2, 2, 2, 3, 1 if len(series) >= 8 else 2))
    mixing = random.choice((0, 0, 0, 0.2, 1))
    usual = STARS if random.random() < 0.7 else shuffled(STARS, random)
    piles: list[list[Card]] = [[] for _ in BACKS]
    for name in series * copies:
        for back, stars in enumerate(usual):
            under = random.randrange(len(BACKS)) if random.random() < mixing else back
            piles[under].append(parchment(name, stars))
    for pile, most in zip(piles, (6, 3, random.choice((0, 0, 2))), strict=True):
        for gear in (KEY, SWORD, SHIELD):
            pile += [gear] * random.randint(most // 3, most)
        pile += [TELEPORT] * random.randint(0, 2)
        pile += [Card(POTION, random.randint(1, 8)) for _ in range(random.randint(0, 4))]
        pile += [Card(PURSE, 5 * random.randint(1, 5)) for _ in range(random.randint(0, 4))]
    piles[0] += [KEY] * max(0, 5 - sum(pile.count(KEY) for pile in piles[:2]))
    powers = [random.randint(2, 14) for _ in range(7)]
    monsters = [Monster(power, 1 + power // 5, power >= 10) for power in powers] * 3
    green, red, blue = (tuple(sorted(pile)) for pile in piles)
    return Deck(green, red, blue, tuple(sorted(monsters)))
