"""The rules played die by die. Nothing here knows a probability."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import Literal, TypeVar

from advisor.sortileges import rules
from advisor.sortileges.party import Character, Order, Party, Position
from advisor.sortileges.rules import MONSTERS, Dice, Draw, Monster

T = TypeVar("T")
Tactics = Callable[[Position], Order]
Ending = Literal["won", "escaped", "stalemate", "lost"]


def roll(dice: Random, kind: Dice = rules.D6) -> int:
    """A d2 and a d3 are read off a d6, as at the table."""
    return int(dice.random() * 6) * kind.sides // 6 + 1 + kind.plus


def roll_on_table(dice: Random, table: Sequence[T | None]) -> T:
    """The row of a table that a d6 picks, rolling again where it says to."""
    while (row := table[roll(dice) - 1]) is None:
        pass
    return row


def with_rolled_life(dice: Random, character: Character) -> Character:
    """The character, with life rolled if it was not given."""
    if character.life:
        return character
    life = sum(roll(dice, kind) for kind in rules.ROLES[character.role].life)
    return character._replace(life=life, full_life=life)


def draw_counters(dice: Random, bowl: Sequence[str], draw: Draw) -> list[str]:
    """Counters drawn together; `bowl` is left as it was."""
    if not any(draw):
        return []
    sorts: list[Callable[[str], bool]] = [
        *[lambda name: name in MONSTERS] * draw.monsters,
        *[lambda name: name in MONSTERS and MONSTERS[name].starred] * draw.starred,
        *[lambda name: name not in MONSTERS] * draw.treasures,
        *[lambda name: True] * draw.free,
    ]
    left, drawn = list(bowl), []
    for fits in sorts:
        if any(map(fits, left)):
            while not fits(counter := dice.choice(left)):
                pass
            left.remove(counter)
            drawn.append(counter)
    return drawn


def arrive(dice: Random, point: str) -> tuple[Draw, bool]:
    """What a step onto a point calls for, and whether it would set off a live trap."""
    table = roll_on_table(dice, rules.ENTRY) if point in rules.ROOMS else point
    if point == "magic room":
        return rules.MAGIC_ROOM, table == "trap"
    return (Draw(), True) if table == "trap" else (roll_on_table(dice, rules.EVENTS[table]), False)


def spring_trap(dice: Random, party: Sequence[Character], leader: int) -> list[int]:
    """The wounds that a trap deals to each character."""
    trap = roll_on_table(dice, rules.TRAPS)
    return [
        roll(dice, trap.damage) + (trap.poisoned and not character.poison_proof)
        if trap.hits_all or index == leader
        else 0
        for index, character in enumerate(party)
    ]


def roll_gems(dice: Random) -> int:
    """The gold that a gems counter is worth."""
    face = roll(dice)
    return rules.GOLD_A_PIP * (roll(dice) if face == 1 else face)


class SimulatedFight:
    """A fight against each monster in turn. A flight that the rules forbid raises.

    `stone` holds the life of the petrified, and `drained` what is lost for good. `ran` says that
    the party has left the point on foot, whether or not it was caught.
    """

    def __init__(
        self, dice: Random, party: Party, monsters: Sequence[Monster], start: Position
    ) -> None:
        self._dice, self._party, self._monsters = dice, party, monsters
        self._beaten, self._monster = 0, monsters[0]
        self._monster_life, self._ambush = start.monster_life, start.ambush
        self._slumber, self._sleeper = int(start.monster_asleep), start.sleeper
        self._opening = start.opening
        self.lives = list(start.lives)
        self.wait = start.wait
        self.rounds = 0
        self.ran = False
        self.stone: dict[int, int] = {}
        self.drained = [0] * len(party)

    def play(self, tactics: Tactics) -> Ending:
        """Fight to the end, asking for an order each round."""
        while any(self.lives):
            position = Position(
                tuple(self.lives),
                self._monster_life,
                self.wait,
                self._slumber > 0,
                self._sleeper,
                self._ambush,
                self._opening,
                self._beaten,
            )
            ending = self._round(tactics(position))
            self.rounds, self._opening = self.rounds + 1, False
            self.wait, self._slumber = max(self.wait - 1, 0), max(self._slumber - 1, 0)
            if ending == "won" and self._beaten + 1 < len(self._monsters):
                self._face_next()
            elif ending:
                return ending
        return "lost"

    def _face_next(self) -> None:
        self._beaten += 1
        self._monster = self._monsters[self._beaten]
        self._monster_life, self._ambush = self._monster.life, self._monster.strikes_first
        self._slumber, self._sleeper = 0, None

    def _gets_away(self) -> bool:
        standing = [one for one, life in zip(self._party, self.lives, strict=True) if life]
        if all(character.flying for character in standing):
            return True
        self.ran = True
        if self._slumber:
            return True
        if not any(character.can_hurt(self._monster) for character in standing):
            return roll(self._dice, rules.FLIGHT) > self._monster.speed
        if not self._opening:
            raise ValueError("a fight that has begun is compulsory")
        return roll(self._dice, rules.FLIGHT) > max(one.speed for one in self._monsters)

    def _round(self, order: Order) -> Ending | None:
        dozing, self._sleeper = self._sleeper, None
        ambush, self._ambush = self._ambush, False
        if order.act == "stand":
            return "stalemate"
        if order.act == "flee":
            if self._gets_away():
                return "escaped"
            self._monster_strikes(order.front)
        elif ambush:
            self._monster_strikes(order.front)
        else:
            self._exchange(order, dozing)
        return "won" if self._monster_life <= 0 else None

    def _exchange(self, order: Order, dozing: int | None) -> None:
        if order.act in ("sleep", "burn"):
            self.wait, face = rules.SPELL_TURNS, roll(self._dice)
            if order.act == "sleep" and face >= rules.SLEEP_ON:
                self._slumber = 2
            if order.act == "burn" and face >= rules.BURN_ON:
                self._monster_life = 0
        missed = [index for index in order.front if index == dozing or not self._strikes(index)]
        if self._monster_life > 0 and not self._slumber:
            self._monster_strikes(missed or order.front)
        for index, life in enumerate(self.lives):
            if life and index not in order.front and index != dozing:
                self._strikes(index)

    def _strikes(self, index: int) -> bool:
        character = self._party[index]
        hits = roll(self._dice) + character.strong >= self._monster.hit_on
        if hits and character.can_hurt(self._monster):
            self._monster_life -= roll(self._dice, character.damage)
            return True
        return False

    def _monster_strikes(self, exposed: Collection[int]) -> None:
        index, power = self._dice.choice(tuple(exposed)), self._monster.power
        victim = self._party[index]
        for damage in self._monster.blows:
            if roll(self._dice) < victim.hit_on:
                continue
            wounds = min(max(roll(self._dice, damage) - victim.armour, 0), self.lives[index])
            self.lives[index] -= wounds
            if power == "drains":
                self.drained[index] += wounds
            elif self.lives[index] and power and roll(self._dice) >= rules.POWER_ON:
                if power == "lulls":
                    self._sleeper = index
                elif power == "petrifies":
                    self.stone[index], self.lives[index] = self.lives[index], 0
