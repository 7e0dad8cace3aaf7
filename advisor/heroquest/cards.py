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
    diagonal: bool = False
    thrown: bool = False
    two_handed: bool = False

    @property
    def adds_defence(self) -> bool:
        return self.slot not in ("weapon", "armour", "talisman")

    @property
    def for_sale(self) -> bool:
        return self.name not in (*QUEST_TREASURES, "wizards-staff", "wizards-cloak")

    def dice_against(self, foe: "Figure") -> int:
        return self.dice + (self.name == "spirit-blade" and foe.name in UNDEAD)

    def strikes_twice(self, foe: "Figure") -> bool:
        return self.name == "orcs-bane" and foe.name == "orc"

    def suits(self, hero: str) -> bool:
        """Whether this hero may use it."""
        if self.name in ("dagger", "staff", "tool-kit", "talisman-of-lore"):
            return True
        if self.name == "wand-of-recall":
            return hero in SPELL_CASTERS
        return (hero == "wizard") == (self.name in _WIZARD_ONLY)

    def clashes_with(self, other: "Equipment") -> bool:
        """Whether two pieces cannot be used together."""
        no_free_hand = "shield" in (self.slot, other.slot) and (self.two_handed or other.two_handed)
        return self.slot == other.slot or no_free_hand

    def displaces(self, other: "Equipment") -> bool:
        """Whether he must put the other down for good. A second weapon is carried as a spare."""
        return self.clashes_with(other) and not self.slot == other.slot == "weapon"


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
    least_in_pit: int = 0

    @property
    def shield(self) -> str:
        return WHITE if self.is_hero else BLACK

    @property
    def attack_dice(self) -> int:
        """With his best weapon, a crossbow included."""
        return self.less_in_pit(self._best("weapon", self.attack))

    @property
    def defence_dice(self) -> int:
        extra = sum(piece.dice for piece in self.equipment if piece.adds_defence)
        return self.less_in_pit(self._best("armour", self.defend) + extra)

    @property
    def move_dice(self) -> int:
        return min(self.move, 1) if self.has("plate-armour") else self.move

    @property
    def mind_points(self) -> int:
        return self.mind + sum(piece.dice for piece in self.equipment if piece.slot == "talisman")

    def has(self, name: str) -> bool:
        return any(piece.name == name for piece in self.equipment)

    def dice_against(self, foe: "Figure", *, adjacent: bool) -> int:
        """His attack dice. A crossbow cannot shoot a neighbour."""
        usable = [
            piece.dice_against(foe)
            for piece in self.equipment
            if piece.slot == "weapon" and not (adjacent and piece.name == "crossbow")
        ]
        return self.less_in_pit(max([self.attack, *usable]))

    def less_in_pit(self, dice: int) -> int:
        return max(dice - 1, min(dice, self.least_in_pit)) if self.in_pit else dice

    def _best(self, slot: str, own: int) -> int:
        return max([own, *(piece.dice for piece in self.equipment if piece.slot == slot)])


class Cards(NamedTuple):
    """One edition's values. `magic` holds the number printed on a spell or potion.

    With `healing_die`, a healing potion restores a die's roll instead of its number.
    """

    edition: str
    figures: Mapping[str, Figure]
    equipment: Mapping[str, Equipment]
    gold: tuple[int, ...]
    treasure: Mapping[str, int]
    magic: Mapping[str, int]
    spell_shield: str = BLACK
    healing_die: bool = False

    @property
    def american(self) -> bool:
        return self.edition == "us"

    def flame_shield(self, victim: Figure) -> str:
        """The face that takes a wound off a flame."""
        return WHITE if victim.is_hero else self.spell_shield

    @property
    def sleep_shield(self) -> str:
        """The face that resists Sleep. The American card asks for a 6, which is as likely."""
        return BLACK if self.american else self.spell_shield

    def waking_dice(self, sleeper: Figure) -> int:
        """The dice thrown at the start of a sleeper's turn, of which any 6 wakes him."""
        return sleeper.mind_points if self.american else 1

    def can_sleep(self, monster: Figure) -> bool:
        return not (self.american and monster.name in UNDEAD)

    def disarming_slips(self, hero: Figure) -> tuple[str, ...] | None:
        """The faces of a combat die on which he fails to disarm a trap; None if he may not try."""
        if hero.name == "dwarf":
            return (BLACK,) if self.american else ()
        return (SKULL,) if hero.has("tool-kit") else None


class Blast(NamedTuple):
    """A spell that wounds: each of the victim's `dice` may take one of the `wounds` off."""

    wounds: int
    dice: int


UNDEAD = ("skeleton", "zombie", "mummy")
SETS_OF_SPELLS = {"elf": 1, "wizard": 3}
SPELL_CASTERS = tuple(SETS_OF_SPELLS)
ELEMENTS = {
    "air": ("genie", "swift-wind", "tempest"),
    "earth": ("heal-body", "pass-through-rock", "rock-skin"),
    "fire": ("ball-of-flame", "courage", "fire-of-wrath"),
    "water": ("sleep", "veil-of-mist", "water-of-healing"),
}
SPELLS = tuple(spell for spells in ELEMENTS.values() for spell in spells)
FLAMES = ("ball-of-flame", "fire-of-wrath")
HEALS = ("heal-body", "water-of-healing", "healing")
CHAOS_SPELLS = (
    *("ball-of-flame", "cloud-of-chaos", "command", "escape", "fear", "firestorm"),
    *("lightning-bolt", "rust", "sleep", "summon-orcs", "summon-undead", "tempest"),
)
MONSTER_SPELLS = (*CHAOS_SPELLS, "courage", "fire-of-wrath")
"""A European quest gives its sorcerer the heroes' fire spells."""
BLASTS = ("firestorm", "ball-of-flame", "lightning-bolt", "fire-of-wrath")
"""The spells that wound, strongest first."""
QUEST_TREASURES = (
    *("borins-armour", "orcs-bane", "spirit-blade", "talisman-of-lore", "wand-of-recall"),
)
POTIONS = ("healing", "strength", "resilience", "speed", "heroic-brew", "holy-water")
DOUBLE_MOVES = ("swift-wind", "speed")
VICTIMS = ("weakest", "first")
HAZARDS = ("trap", "wandering-monster")
TRAPS = ("pit", "spear-trap", "rockfall")
ROCKFALL_DICE = 3
GOLD_A_PIP = 10
"""What each pip of the die is worth on the `dice-gold` card."""

_WIZARD_ONLY = ("bracers", "cloak", "wizards-cloak", "wizards-staff")
_CHAOS_BLASTS = {"firestorm": Blast(3, 2), "lightning-bolt": Blast(2, 0)}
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
    # He has no card, since each quest gives his values. These are the Fire Mage's.
    "chaos-sorcerer": (8, 2, 5, 1, 7),
}
_AMERICAN_MONSTERS = _EUROPEAN_MONSTERS | {
    "fimir": (6, 3, 3, 2, 3),
    "zombie": (5, 2, 3, 1, 0),
    "mummy": (4, 3, 4, 2, 0),
    "chaos-warrior": (7, 4, 4, 3, 3),
    "gargoyle": (6, 4, 5, 3, 4),
}
_SHARED_TREASURES = (
    Equipment("borins-armour", 0, "armour", 4),
    Equipment("orcs-bane", 0, "weapon", 2),
    Equipment("spirit-blade", 0, "weapon", 3),
    Equipment("wand-of-recall", 0, "wand", 0),
)
_EUROPEAN_EQUIPMENT = (
    Equipment("staff", 100, "weapon", 2, diagonal=True),
    Equipment("short-sword", 150, "weapon", 2, diagonal=True),
    Equipment("hand-axe", 150, "weapon", 2, thrown=True),
    Equipment("spear", 150, "weapon", 2, diagonal=True, thrown=True),
    Equipment("broadsword", 250, "weapon", 3),
    Equipment("crossbow", 350, "weapon", 3),
    Equipment("battle-axe", 400, "weapon", 4, two_handed=True),
    Equipment("shield", 100, "shield", 1, copies=2),
    Equipment("helmet", 120, "helmet", 1, copies=2),
    Equipment("chain-mail", 450, "armour", 3),
    Equipment("plate-armour", 850, "armour", 4),
    Equipment("tool-kit", 250, "tools", 0),
    # Only the second British edition is known to have these two.
    Equipment("bracers", 200, "arms", 1, copies=0),
    Equipment("cloak", 350, "back", 1, copies=0),
    *_SHARED_TREASURES,
    Equipment("talisman-of-lore", 0, "talisman", 2),
)
_ONE_EACH = len(_HEROES)
_AMERICAN_EQUIPMENT = (
    Equipment("dagger", 25, "weapon", 1, _ONE_EACH, thrown=True),
    Equipment("staff", 100, "weapon", 1, _ONE_EACH, diagonal=True, two_handed=True),
    Equipment("short-sword", 150, "weapon", 2, _ONE_EACH),
    Equipment("broadsword", 250, "weapon", 3, _ONE_EACH),
    Equipment("longsword", 350, "weapon", 3, _ONE_EACH, diagonal=True),
    Equipment("crossbow", 350, "weapon", 3, _ONE_EACH),
    Equipment("battle-axe", 450, "weapon", 4, _ONE_EACH, two_handed=True),
    Equipment("shield", 150, "shield", 1, _ONE_EACH),
    Equipment("helmet", 125, "helmet", 1, _ONE_EACH),
    Equipment("chain-mail", 500, "armour", 3, _ONE_EACH),
    Equipment("plate-armour", 850, "armour", 4, _ONE_EACH),
    Equipment("tool-kit", 250, "tools", 0, _ONE_EACH),
    *_SHARED_TREASURES,
    Equipment("talisman-of-lore", 0, "talisman", 1),
    Equipment("wizards-cloak", 0, "back", 1),
    Equipment("wizards-staff", 0, "weapon", 2, diagonal=True),
)


def blast(spell: str, cards: Cards) -> Blast:
    return _CHAOS_BLASTS.get(spell) or Blast(cards.magic[spell], cards.magic[spell])


def _figures(
    monsters: Mapping[str, tuple[int, int, int, int, int]], heroes_least_in_pit: int = 0
) -> dict[str, Figure]:
    return {
        name: Figure(name, *values, name in _HEROES, full_body=values[3])._replace(
            least_in_pit=heroes_least_in_pit if name in _HEROES else 0
        )
        for name, values in {**_HEROES, **monsters}.items()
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
    _figures(_AMERICAN_MONSTERS, heroes_least_in_pit=1),
    {piece.name: piece for piece in _AMERICAN_EQUIPMENT},
    (15, 15, 25, 25, 35, 35, 50, 50),
    _AMERICAN_TREASURE,
    _MAGIC | {"rock-skin": 1},
    # The cards ask for a 5 or a 6, which is as likely as a white shield.
    spell_shield=WHITE,
    healing_die=True,
)
EDITIONS = {cards.edition: cards for cards in (EUROPEAN, AMERICAN)}
