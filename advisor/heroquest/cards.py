"""The dice and the cards. The rulebook prints no card: the manual credits the sources."""

from collections.abc import Mapping
from typing import NamedTuple

SKULL, WHITE, BLACK = "skull", "white", "black"
COMBAT_DIE = (SKULL, SKULL, SKULL, WHITE, WHITE, BLACK)

MAX_DICE = 20
MAX_BODY = 100
MAX_GOLD = 100_000
MAX_SQUARES = 200
MAX_DRAWS = 100
LIMITS = {
    "attack": (0, MAX_DICE),
    "defend": (0, MAX_DICE),
    "body": (1, MAX_BODY),
    "mind": (0, MAX_DICE),
    "move": (0, MAX_DICE),
}


class Equipment(NamedTuple):
    """A weapon or armour sets a number of dice; anything else adds its dice to the defence."""

    name: str
    price: int
    slot: str
    dice: int
    copies: int = 1

    @property
    def adds_defence(self) -> bool:
        return self.slot not in ("weapon", "armour")

    def suits(self, hero: str) -> bool:
        """Whether this hero may use it."""
        if self.name in ("dagger", "staff", "tool-kit"):
            return True
        return (hero == "wizard") == (self.name in ("bracers", "cloak"))

    def clashes_with(self, other: "Equipment") -> bool:
        """Whether two pieces cannot be used together."""
        return self.slot == other.slot or {self.name, other.name} == {"battle-axe", "shield"}


class Figure(NamedTuple):
    """A hero or a monster. A hero's `move` counts dice, a monster's squares."""

    name: str
    move: int
    attack: int
    defend: int
    body: int
    mind: int
    is_hero: bool = False
    full_body: int = 0
    equipment: tuple[Equipment, ...] = ()
    magic: tuple[str, ...] = ()
    in_pit: bool = False
    ranged: bool = False

    @property
    def shield(self) -> str:
        return WHITE if self.is_hero else BLACK

    @property
    def attack_dice(self) -> int:
        return self._less_in_pit(self._best("weapon", self.attack))

    @property
    def defence_dice(self) -> int:
        extra = sum(piece.dice for piece in self.equipment if piece.adds_defence)
        return self._less_in_pit(self._best("armour", self.defend) + extra)

    @property
    def move_dice(self) -> int:
        slowed = any(piece.name == "plate-armour" for piece in self.equipment)
        return min(self.move, 1) if slowed else self.move

    def _less_in_pit(self, dice: int) -> int:
        return max(dice - 1, 0) if self.in_pit else dice

    def _best(self, slot: str, own: int) -> int:
        return max([own, *(piece.dice for piece in self.equipment if piece.slot == slot)])


class Cards(NamedTuple):
    """One edition's values. `magic` holds the number printed on a spell or potion."""

    edition: str
    figures: Mapping[str, Figure]
    equipment: Mapping[str, Equipment]
    gold: tuple[int, ...]
    treasure: Mapping[str, int]
    magic: Mapping[str, int]
    spell_shield: str = BLACK


UNDEAD = ("skeleton", "zombie", "mummy")
SPELL_CASTERS = ("elf", "wizard")
ELEMENTS = {
    "air": ("genie", "swift-wind", "tempest"),
    "earth": ("heal-body", "pass-through-rock", "rock-skin"),
    "fire": ("ball-of-flame", "courage", "fire-of-wrath"),
    "water": ("sleep", "veil-of-mist", "water-of-healing"),
}
SPELLS = tuple(spell for spells in ELEMENTS.values() for spell in spells)
POTIONS = ("healing", "strength", "resilience", "speed", "heroic-brew", "holy-water")
DOUBLE_MOVES = ("swift-wind", "speed")
VICTIMS = ("weakest", "first")
HAZARDS = ("trap", "wandering-monster")
TRAPS = ("pit", "spear-trap", "rockfall")
ROCKFALL_DICE = 3

_MAGIC = {
    **dict.fromkeys(("heal-body", "water-of-healing", "healing"), 4),
    **dict.fromkeys(("rock-skin", "courage", "strength", "resilience", "ball-of-flame"), 2),
    "fire-of-wrath": 1,
    "genie": 5,
}
# Move, attack, defend, Body, Mind.
_HEROES = {
    "barbarian": (2, 3, 2, 8, 2),
    "dwarf": (2, 2, 2, 7, 3),
    "elf": (2, 2, 2, 6, 4),
    "wizard": (2, 1, 2, 4, 6),
}
_EUROPEAN_MONSTERS = {
    "goblin": (10, 2, 1, 1, 1),
    "orc": (8, 3, 2, 1, 2),
    "fimir": (6, 3, 3, 1, 3),
    "skeleton": (6, 2, 2, 1, 0),
    "zombie": (4, 2, 3, 1, 0),
    "mummy": (4, 3, 4, 1, 0),
    "chaos-warrior": (6, 3, 4, 1, 3),
    "gargoyle": (6, 4, 4, 1, 4),
}
_AMERICAN_MONSTERS = _EUROPEAN_MONSTERS | {
    "fimir": (6, 3, 3, 2, 3),
    "zombie": (5, 2, 3, 1, 0),
    "mummy": (4, 3, 4, 2, 0),
    "chaos-warrior": (7, 4, 4, 3, 3),
    "gargoyle": (6, 4, 5, 3, 4),
}
_EUROPEAN_EQUIPMENT = (
    Equipment("staff", 100, "weapon", 2),
    Equipment("short-sword", 150, "weapon", 2),
    Equipment("hand-axe", 150, "weapon", 2),
    Equipment("spear", 150, "weapon", 2),
    Equipment("broadsword", 250, "weapon", 3),
    Equipment("crossbow", 350, "weapon", 3),
    Equipment("battle-axe", 400, "weapon", 4),
    Equipment("shield", 100, "shield", 1, copies=2),
    Equipment("helmet", 120, "helmet", 1, copies=2),
    Equipment("chain-mail", 450, "armour", 3),
    Equipment("plate-armour", 850, "armour", 4),
    Equipment("tool-kit", 250, "tools", 0),
    # Only the second British edition is known to have these two.
    Equipment("bracers", 200, "arms", 1, copies=0),
    Equipment("cloak", 350, "back", 1, copies=0),
)
_ONE_EACH = len(_HEROES)
_AMERICAN_EQUIPMENT = (
    Equipment("dagger", 25, "weapon", 1, _ONE_EACH),
    Equipment("staff", 100, "weapon", 1, _ONE_EACH),
    Equipment("short-sword", 150, "weapon", 2, _ONE_EACH),
    Equipment("broadsword", 250, "weapon", 3, _ONE_EACH),
    Equipment("longsword", 350, "weapon", 3, _ONE_EACH),
    Equipment("crossbow", 350, "weapon", 3, _ONE_EACH),
    Equipment("battle-axe", 450, "weapon", 4, _ONE_EACH),
    Equipment("shield", 150, "shield", 1, _ONE_EACH),
    Equipment("helmet", 125, "helmet", 1, _ONE_EACH),
    Equipment("chain-mail", 500, "armour", 3, _ONE_EACH),
    Equipment("plate-armour", 850, "armour", 4, _ONE_EACH),
    Equipment("tool-kit", 250, "tools", 0, _ONE_EACH),
)


def _figures(monsters: Mapping[str, tuple[int, int, int, int, int]]) -> dict[str, Figure]:
    return {
        name: Figure(name, move, attack, defend, body, mind, name in _HEROES, full_body=body)
        for name, (move, attack, defend, body, mind) in {**_HEROES, **monsters}.items()
    }


_EUROPEAN_TREASURE = dict.fromkeys((*POTIONS, "dice-gold", "nothing"), 1)
_EUROPEAN_TREASURE |= {"healing": 2, "trap": 3, "wandering-monster": 5}
_AMERICAN_TREASURE = _EUROPEAN_TREASURE | {"healing": 3, "trap": 4, "wandering-monster": 6}
_AMERICAN_TREASURE |= dict.fromkeys(("speed", "holy-water", "dice-gold", "nothing"), 0)

EUROPEAN = Cards(
    "eu",
    _figures(_EUROPEAN_MONSTERS),
    {piece.name: piece for piece in _EUROPEAN_EQUIPMENT},
    (10, 20, 25, 25, 50, 50, 50, 100),
    _EUROPEAN_TREASURE,
    _MAGIC,
)
AMERICAN = Cards(
    "us",
    _figures(_AMERICAN_MONSTERS),
    {piece.name: piece for piece in _AMERICAN_EQUIPMENT},
    (15, 15, 25, 25, 35, 35, 50, 50),
    _AMERICAN_TREASURE,
    _MAGIC,
)
EDITIONS = {cards.edition: cards for cards in (EUROPEAN, AMERICAN)}
