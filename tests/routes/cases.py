"""Seeded positions for comparing plans with exhaustive search."""

from random import Random

from advisor.kalahen.itinerary.plan import Dice
from advisor.kalahen.position import Chest, Position, Trap
from advisor.kalahen.rules import BonusOrder, HouseRules
from advisor.kalahen.rules.board import Board, Road, ends, stand_in_board
from advisor.kalahen.rules.cards import parse_card
from advisor.kalahen.rules.places import CASTLES, TERRAINS
from advisor.kalahen.rules.rings import COLOURS, Rings

SMALL_ROADS = ("B-V1", "B-2", "V1-2", "2-5", "5-tower")


def cards(text):
    return tuple(sorted(map(parse_card, text.split())))


def some(random, text, share):
    return " ".join(word for word in text.split() if random.random() < share)


def rings(random, most):
    return Rings.of(random.choices(COLOURS, k=random.randint(0, most)))


def dice(random):
    return Dice(*(random.randint(1, 6) for _ in range(3))) if random.random() < 0.3 else Dice()


def journey(seed):
    """A weak or poor warrior on the stand-in board, somewhere to go, and the dice to count on."""
    random, board = Random(seed), stand_in_board()
    castle = random.choice(CASTLES)
    places = [castle, *(place for place in board.places if place not in CASTLES)]
    at, to = random.sample(places, 2)
    traps = [Trap(road.ends, True) for road in board.roads if road.bridge and random.random() < 0.3]
    position = Position(
        castle,
        at,
        life=random.choice([1, 1, 2, 2, 3, 7, 12]),
        gold=random.choice([0, 3, 4, 9, 15]),
        rings=rings(random, 3),
        cards=cards("key " + some(random, "shield potion:2 potion:6 teleport", 0.2)),
        stored_rings=rings(random, 2),
        rested=at == castle and random.random() < 0.5,
        dangerous=frozenset(some(random, " ".join(TERRAINS), 0.6).split()),
        traps=tuple(traps),
        rules=HouseRules(traps=True, levitation=random.random() < 0.3),
    )
    return (
        position,
        "forest" if cards("shield")[0] in position.cards and seed % 2 else to,
        dice(random),
    )


def small_quest(seed):
    """A search or two on a board of five places, and the dice to count on."""
    random = Random(seed)
    board = Board(Road(ends(*road.split("-")), random.choice(TERRAINS)) for road in SMALL_ROADS)
    homes = {"owl:1": "2", "owl:2": "5", "owl:3": random.choice(["tower", "forest"])}
    homes |= {"key": random.choice("25"), "shield": "5", "sword": "2"}
    lacking = random.sample(list(homes), 2)
    held = [card for card in homes if card not in lacking and (card != "sword" or seed % 2)]
    position = Position(
        "B",
        random.choice(["B", "V1", "2", "5"]),
        life=random.randint(3, 12),
        gold=random.choice([0, 4, 9, 14]),
        rings=rings(random, 3),
        cards=cards(" ".join(held) + " " + some(random, "potion:4 teleport", 0.2)),
        stored_rings=rings(random, 1),
        dangerous=frozenset(some(random, " ".join(TERRAINS), 0.5).split()),
        chests={
            place: Chest(cards(" ".join(c for c in lacking if homes[c] == place)), seen=True)
            for place in ("2", "5", "tower", "forest")
        },
        rules=HouseRules(random.choice(list(BonusOrder)), levitation=random.random() < 0.2),
        board=board,
    )
    return position, dice(random)
