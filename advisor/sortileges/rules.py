"""The rulebook's tables. The exact odds and the simulator both read them here."""

from typing import Literal, NamedTuple


class Dice(NamedTuple):
    """One die and what is added to it."""

    sides: int
    plus: int = 0

    def __str__(self) -> str:
        if self.sides == 1:
            return str(1 + self.plus)
        return f"d{self.sides}+{self.plus}" if self.plus else f"d{self.sides}"


D2, D3, D6 = Dice(2), Dice(3), Dice(6)


class Role(NamedTuple):
    life: tuple[Dice, ...]
    hit_on: int
    weapon: str


ROLES = {
    "warrior": Role((D6, Dice(6, 1)), 5, "sword"),
    "cleric": Role((D6, D3), 4, "mace"),
    "thief": Role((D6,), 4, "sword"),
    "wizard": Role((D3,), 3, "dagger"),
}
WEAPONS = {"sword": D6, "mace": D6, "dagger": D3, "bow": D3}

Power = Literal["needs magic", "petrifies", "lulls", "drains"]


class Monster(NamedTuple):
    name: str
    life: int
    blows: tuple[Dice, ...]
    hit_on: int
    speed: int
    counters: int
    starred: bool = False
    strikes_first: bool = False
    power: Power | None = None


MONSTERS = {
    monster.name: monster
    for monster in (
        Monster("skeleton", 4, (D3,), 2, 1, 10),
        Monster("zombie", 5, (D3,), 3, 1, 5),
        Monster("ghoul", 5, (Dice(3, 1),), 4, 2, 5),
        Monster("goblin", 2, (Dice(3, 1),), 3, 1, 10),
        Monster("orc", 3, (D6,), 3, 1, 10),
        Monster("troll", 12, (D6,), 4, 1, 5),
        Monster("giant", 12, (D6,), 4, 3, 2),
        Monster("centaur", 6, (D6, D3), 3, 2, 3),
        Monster("chimera", 6, (D3, D3), 4, 2, 1),
        Monster("sphinx", 6, (D6,), 3, 0, 1),
        Monster("werewolf", 5, (D3,), 4, 1, 3, starred=True, power="needs magic"),
        Monster("ghost", 4, (Dice(3, 1),), 5, 1, 1, starred=True, power="needs magic"),
        Monster("mummy", 6, (D3,), 5, 0, 1, starred=True, power="needs magic"),
        Monster("vampire", 6, (D6,), 5, 2, 1, starred=True, strikes_first=True),
        Monster("demon", 9, (Dice(6, 1),), 5, 1, 1, starred=True, strikes_first=True),
        Monster("balrog", 10, (D6,), 6, 4, 1, starred=True, strikes_first=True),
        Monster("succubus", 6, (Dice(1),), 4, 2, 1, True, strikes_first=True, power="drains"),
        Monster("dragon", 15, (Dice(6, 1),), 5, 3, 1, starred=True),
        Monster("sorcerer", 4, (D3,), 4, 2, 1, starred=True, power="lulls"),
        Monster("medusa", 6, (D3,), 4, 1, 1, strikes_first=True, power="petrifies"),
    )
}
TREASURES = ("weapon", "flask", "ring", "necklace", "armour", "gems")
CASTLE_TREASURES = ("weapon", "gems")
STARRED = tuple(name for name, monster in MONSTERS.items() if monster.starred)
BOWL = {name: monster.counters for name, monster in MONSTERS.items()} | dict.fromkeys(TREASURES, 2)
"""The counters, as read from a poor scan."""

# The least that a d6 must show.
SLEEP_ON = 5
BURN_ON = 6
POWER_ON = 5
HEAL_ON = 5
UNPETRIFY_ON = 6
DETECT_ON = 5
DISARM_ON = 3
OPEN_ON = 5

FLIGHT = D3
SPELL_TURNS = 5
POTION_TURNS = 5
UNPETRIFY_TURNS = 3
RING_SLEEP_TURNS = 2
FRONT_RANK = 2
OUTDOOR_PACE = 2
MOST_DRAWN = 3
WAITING_POINT = "triangle"
"""The table that is rolled on for each turn spent in one place."""


class Draw(NamedTuple):
    """Counters to take from the bowl: some of a set sort first, then some of any."""

    monsters: int = 0
    free: int = 0
    starred: int = 0
    treasures: int = 0


class Trap(NamedTuple):
    damage: Dice
    poisoned: bool = False
    hits_all: bool = False


# Each table lists the six faces of a d6. None is a face that is rolled again.
EVENTS = {
    "round": (Draw(),) * 6,
    "triangle": (Draw(),) * 4 + (Draw(monsters=1), Draw(monsters=1, free=1)),
    "square": (Draw(),) * 3 + (Draw(free=1), Draw(free=2), Draw(free=3)),
}
ENTRY = ("triangle",) * 3 + ("square",) * 2 + ("trap",)
MAGIC_ROOM = Draw(starred=1, treasures=1)
TRAPS = (Trap(D2), Trap(D3), Trap(D3, poisoned=True), Trap(D6), None, Trap(D6, hits_all=True))
ARMOURS = (1, 1, 1, 2, 2, 3)
JEWELS = (None, None, "protection", "sleep", None, "poison-proof")
MAGIC_WEAPONS = (("sword", 1), ("dagger", 1), ("dagger", 1), ("sword", 2), ("mace", 1), ("mace", 1))
NAMED_WEAPONS = {f"{weapon}+{bonus}": (weapon, bonus) for weapon, bonus in MAGIC_WEAPONS}
CURSES = (True,) + (False,) * 5
DRINKS = ("poison", "water", "flight", "strength", "healing", "healing")
GOLD_A_PIP = 10
"""A gem is worth this much for each pip; a 1 is a purse, whose worth is rolled again."""

POINTS = ("round", "triangle", "square", "room", "magic room")
ROOMS = ("room", "magic room")
