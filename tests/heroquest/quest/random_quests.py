"""Quests and parties made at random, crowded with everything that the engine knows."""

from advisor.heroquest.cards import AMERICAN, EUROPEAN, MONSTER_SPELLS, POTIONS, TRAPS
from advisor.heroquest.quest.board import (
    BOARD,
    NO_WALLS,
    ROOM_OF,
    ROOMS,
    WALLS,
    WIDTH,
    each,
    rectangle,
    together,
)
from advisor.heroquest.quest.party import drafts, parse_party
from advisor.heroquest.quest.quest import GOALS, Hoard, Lurker, Quest, Trap

EDGES = [(s, s + 1) for s in each(NO_WALLS.east & ~WALLS.east)]
EDGES += [(s, s + WIDTH) for s in each(NO_WALLS.south & ~WALLS.south)]
PARTIES = [
    "",
    "barbarian:battle-axe,tool-kit elf:crossbow,orcs-bane wizard:staff,wand-of-recall",
    f"wizard:{','.join(POTIONS)} dwarf:plate-armour,helmet,broadsword,healing",
    "elf:spirit-blade,talisman-of-lore,dague",
]


def random_quest(random, width=10, height=10):
    """In the board's top left corner, so that a game is short."""
    cards = random.choice([EUROPEAN, AMERICAN])
    stairs, area = rectangle(2, 2, 2, 2), rectangle(1, 1, width, height)
    squares = list(each(area & ~ROOMS[ROOM_OF[WIDTH + 1]]))
    random.shuffle(squares)
    edges = [edge for edge in EDGES if all(area >> side & 1 for side in edge)]
    doors = random.sample(edges, len(edges) // 6)
    kinds = [figure for figure in cards.figures.values() if not figure.is_hero]
    monsters = [Lurker(random.choice(kinds), squares.pop()) for _ in range(random.randint(1, 9))]
    sorcerer = kinds[-1]._replace(magic=tuple(random.sample(MONSTER_SPELLS, random.randint(0, 5))))
    goal = random.choice(GOALS)
    monsters.append(Lurker(sorcerer, squares.pop(), "", goal == "kill", squares.pop()))
    traps = {at: Trap(random.choice(TRAPS), at) for at in squares[: random.randint(0, 8)]}
    if not ROOM_OF[squares[8]] and WALLS.joins(squares[8], squares[8] + 1):
        traps[squares[8]] = Trap("rockfall", squares[8] + 1)
    hiding_place = next(it for it in squares[13:] if ROOM_OF[it] or not cards.american)
    quest = Quest(
        cards,
        start=stairs,
        exits=stairs,
        stairs=stairs,
        solid=BOARD & ~area | together(squares[9:11]),
        doors=tuple(doors[5:]),
        open_doors=tuple(doors[:3]),
        secret_doors=tuple(doors[3:5]),
        monsters=tuple(monsters),
        traps=traps,
        hoards=(Hoard(hiding_place, 50, ("healing", "borins-armour"), 2, goal == "find"),),
        wandering=tuple(random.choices(kinds, k=random.randint(0, 2))),
        goal=goal,
        destination=1 << squares[12] if goal == "reach" else 0,
    )
    return quest, random.choice(drafts(quest, parse_party(random.choice(PARTIES), cards)))
