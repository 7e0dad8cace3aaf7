"""The characters, where a fight stands, and what the party can be told to do."""

from typing import Literal, NamedTuple

from advisor.sortileges.rules import ROLES, WEAPONS, Dice, Monster


class Character(NamedTuple):
    """`bonus` is a magic weapon's; `armour` counts rings too; `strong` and `flying` are potions."""

    role: str
    life: int
    full_life: int
    weapon: str
    bonus: int = 0
    armour: int = 0
    strong: bool = False
    poison_proof: bool = False
    asleep: bool = False
    flying: bool = False

    @property
    def hit_on(self) -> int:
        return ROLES[self.role].hit_on

    @property
    def damage(self) -> Dice:
        return Dice(WEAPONS[self.weapon].sides, self.bonus + self.strong)

    @property
    def toughness(self) -> float:
        """Roughly the blows that it takes to kill this character."""
        return (self.life + 2 * self.armour) / (7 - self.hit_on)

    def can_hurt(self, monster: Monster) -> bool:
        return monster.power != "needs magic" or self.bonus > 0


Party = tuple[Character, ...]

UNROLLED = 0
"""The life of a character who is yet to be rolled."""


def has_role(party: Party, role: str) -> bool:
    return any(character.role == role for character in party)


def toughest_first(party: Party) -> list[int]:
    """The characters who stand, by their place in the party."""
    standing = (index for index, character in enumerate(party) if character.life)
    return sorted(standing, key=lambda index: -party[index].toughness)


def recruit(role: str, life: int = UNROLLED) -> Character:
    """A character at full life, with the usual weapon."""
    return Character(role, life, life, ROLES[role].weapon)


class Position(NamedTuple):
    """A fight at the start of a round. Characters are numbered by their place in the party.

    `wait` is the rounds until the wizard may cast, and `ambush` a first blow still to come.
    `opening` is the first round of all, and `beaten` counts the monsters already dead.
    """

    lives: tuple[int, ...]
    monster_life: int
    wait: int = 0
    monster_asleep: bool = False
    sleeper: int | None = None
    ambush: bool = False
    opening: bool = False
    beaten: int = 0


Act = Literal["stand", "fight", "sleep", "burn", "flee"]
"""To stand is to hold a stalemate. `sleep` and `burn` are spells, cast on top of the blows."""


class Order(NamedTuple):
    act: Act
    front: tuple[int, ...]


def first_position(party: Party, monster: Monster) -> Position:
    """Where a fight stands when the monster appears."""
    sleeper = next((index for index, character in enumerate(party) if character.asleep), None)
    lives = tuple(character.life for character in party)
    return Position(
        lives, monster.life, sleeper=sleeper, ambush=monster.strikes_first, opening=True
    )
