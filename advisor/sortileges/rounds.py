"""One round of a fight, in exact odds: what the party may do, and what can come of it."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations
from math import prod
from operator import not_
from typing import Literal, NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.sortileges import rules
from advisor.sortileges.party import Act, Character, Order, Party, Position
from advisor.sortileges.rules import Dice, Monster

Goal = Literal["survivors", "win"]
Course = Literal["exchange", "unopposed", "caught", "won", "left"]
"""How a round goes: both sides strike, only the party, only the monster, or the fight ends."""

NOTHING = Distribution([0])
ASLEEP = rules.SPELL_TURNS
"""The spell's clock counts the rounds to wait; this value is a monster's second round asleep."""


class Phase(NamedTuple):
    """What a position holds besides life."""

    clock: int = 0
    sleeper: int | None = None
    ambush: bool = False
    opening: bool = False

    @classmethod
    def of(cls, position: Position) -> "Phase":
        clock = ASLEEP if position.monster_asleep else position.wait
        return cls(clock, position.sleeper, position.ambush, position.opening)

    def against(self, monster: Monster) -> "Phase":
        """How the next monster's fight opens: the spell's wait runs on, and a sleeper wakes."""
        return Phase(min(self.clock, rules.SPELL_TURNS - 1), ambush=monster.strikes_first)


class Branch(NamedTuple):
    chance: Fraction
    course: Course
    clock: int = 0


class Harm(NamedTuple):
    """What a monster's round does to its victim; `spellbound` is petrified or lulled."""

    wounds: int
    spellbound: bool = False


class FightOdds(NamedTuple):
    """How a fight ends. `left` is an escape or, where flight is barred, a stalemate."""

    win: Fraction | float
    left: Fraction | float
    survivors: Fraction | float
    no_loss: Fraction | float


class Stakes(NamedTuple):
    """In characters: what the treasure is worth, and what the event roll after a flight costs."""

    treasure: Fraction | float = 0
    landing: Fraction | float = 0


@cache
def at_least(face: int) -> Fraction:
    """The chance that a d6 shows `face` or more."""
    return die(6).chance(lambda shown: shown >= face)


def rolled(dice: Dice) -> Distribution[int]:
    return die(dice.sides).map(lambda face: face + dice.plus)


def rolled_life(role: str) -> Distribution[int]:
    """A new character's life."""
    return added(*map(rolled, rules.ROLES[role].life))


def added(*rolls: Distribution[int]) -> Distribution[int]:
    return reduce(lambda total, roll: total.combine(roll, int.__add__), rolls, NOTHING)


@cache
def flight_chance(speed: int) -> Fraction:
    """One try at outrunning a monster. A tie is a capture."""
    return rolled(rules.FLIGHT).chance(lambda points: points > speed)


def blow(hit_on: int, damage: Dice, armour: int = 0) -> Distribution[int]:
    """The wounds from one roll to hit and, if it lands, one for damage."""
    wounds = rolled(damage).map(lambda points: max(points - armour, 0))
    return die(6).then(lambda face: wounds if face >= hit_on else NOTHING)


@cache
def dealt(character: Character, monster: Monster) -> Distribution[int]:
    """The wounds that a character deals in a round."""
    if not character.can_hurt(monster):
        return NOTHING
    return blow(monster.hit_on - character.strong, character.damage)


@cache
def suffered(victim: Character, monster: Monster) -> Distribution[Harm]:
    """The harm that a monster does to its victim in a round."""
    if monster.power not in ("petrifies", "lulls"):
        blows = (blow(victim.hit_on, damage, victim.armour) for damage in monster.blows)
        return added(*blows).map(Harm)
    (damage,) = monster.blows
    landed = blow(1, damage, victim.armour).combine(
        die(6), lambda wounds, face: Harm(wounds, face >= rules.POWER_ON)
    )
    return die(6).then(lambda face: landed if face >= victim.hit_on else Distribution([Harm(0)]))


def is_proof(character: Character, monster: Monster) -> bool:
    """Whether the monster can do nothing to this character."""
    return set(suffered(character, monster).weights) == {Harm(0)}


@cache
def _together(rank: Party, monster: Monster) -> Distribution[int]:
    return added(*(dealt(character, monster) for character in rank))


class Fight(NamedTuple):
    """A party against a monster, then those `waiting` their turn, and the terms of the fight."""

    party: Party
    monster: Monster
    may_flee: bool = True
    may_burn: bool = False
    goal: Goal = "survivors"
    waiting: tuple[Monster, ...] = ()
    stakes: Stakes = Stakes()

    @property
    def monsters(self) -> tuple[Monster, ...]:
        return (self.monster, *self.waiting)

    def sequel(self) -> "Fight":
        """The fight against the next monster."""
        return self._replace(monster=self.waiting[0], waiting=self.waiting[1:])

    def prices(self, bolts: bool = False) -> FightOdds:
        """What each figure is worth.

        A party that `bolts` before the fight has left the treasure and landed elsewhere, even if
        it is then caught and wins.
        """
        if self.goal == "win":
            return FightOdds(1, 0, 0, 0)
        # The landing is priced for the whole party, and must not make a last survivor prefer death.
        landing = min(self.stakes.landing, 1)
        return FightOdds(-landing if bolts else self.stakes.treasure, -landing, 1, 0)

    def worth(self, odds: FightOdds, bolts: bool = False) -> Fraction | float:
        return sum(price * figure for price, figure in zip(self.prices(bolts), odds, strict=True))

    def getaway(self, standing: tuple[int, ...], phase: Phase) -> Fraction:
        """The chance that fleeing works now; nothing where the fight is compulsory."""
        if not self.may_flee or phase.sleeper is not None:
            return Fraction(0)
        if phase.clock == ASLEEP or all(self.party[index].flying for index in standing):
            return Fraction(1)
        if not self.armed(standing):
            return flight_chance(self.monster.speed)
        if phase.opening:
            return flight_chance(max(monster.speed for monster in self.monsters))
        return Fraction(0)

    def armed(self, standing: tuple[int, ...]) -> bool:
        return any(self.party[index].can_hurt(self.monster) for index in standing)

    def wizard_among(self, standing: tuple[int, ...]) -> int | None:
        return next((index for index in standing if self.party[index].role == "wizard"), None)

    def phases(self, standing: tuple[int, ...]) -> list[Phase]:
        """The phases that can recur while these characters stand."""
        sleepers = (None, *standing) if self.monster.power == "lulls" else (None,)
        if self.wizard_among(standing) is None:
            return [Phase(0, sleeper) for sleeper in sleepers]
        waiting = [Phase(clock, sleeper) for clock in range(ASLEEP) for sleeper in sleepers]
        return [*waiting, Phase(ASLEEP)]

    def orders(self, standing: tuple[int, ...], phase: Phase) -> list[Order]:
        """Every order worth giving, in the order that settles ties: spend less, stop sooner."""
        fronts = list(combinations(standing, min(len(standing), rules.FRONT_RANK)))
        acts = list(self._acts(standing, phase))
        if not (self.armed(standing) or self.may_flee or self._burner(standing)):
            for front in fronts:
                if all(is_proof(self.party[index], self.monster) for index in front):
                    return [Order("stand", front)]
        # Who is in front of a sleeping monster makes no difference.
        ranks = fronts[:1] if phase.clock == ASLEEP else fronts
        return [Order(act, front) for act in acts or ["fight"] for front in ranks]

    def branches(self, act: Act, standing: tuple[int, ...], phase: Phase) -> list[Branch]:
        """How a round may go, and the spell's clock after it."""
        asleep = phase.clock == ASLEEP
        recharging = rules.SPELL_TURNS - 1
        clock = recharging - 1 if asleep else max(phase.clock - 1, 0)
        if act == "stand":
            return [Branch(Fraction(1), "left")]
        if act == "flee":
            away = self.getaway(standing, phase)
            return [Branch(away, "left"), Branch(1 - away, "caught", clock)]
        if act == "fight":
            course: Course = "unopposed" if asleep else "caught" if phase.ambush else "exchange"
            return [Branch(Fraction(1), course, clock)]
        if act == "sleep":
            spell = Branch(at_least(rules.SLEEP_ON), "unopposed", ASLEEP)
        else:
            spell = Branch(at_least(rules.BURN_ON), "won", recharging)
        return [spell, Branch(1 - spell.chance, "exchange", recharging)]

    def unhurt(
        self,
        branches: list[Branch],
        front: tuple[int, ...],
        standing: tuple[int, ...],
        phase: Phase,
    ) -> dict[Phase, Fraction]:
        """The chance of each next phase after a round in which nobody loses life."""
        missed = prod(self.blows((index,), phase.sleeper).chance(not_) for index in standing)
        phases: dict[Phase, Fraction] = defaultdict(Fraction)
        for chance, course, clock in branches:
            if course == "unopposed":
                phases[Phase(clock)] += chance * missed
            elif course in ("exchange", "caught") and chance:
                # The whole front has missed or not struck, so the victim is any of it.
                share = chance * (missed if course == "exchange" else 1) / len(front)
                for victim in front:
                    harm = suffered(self.party[victim], self.monster)
                    phases[Phase(clock)] += share * harm.chance(Harm(0).__eq__)
                    if self.monster.power == "lulls":
                        phases[Phase(clock, victim)] += share * harm.chance(Harm(0, True).__eq__)
        return phases

    def blows(self, rank: tuple[int, ...], sleeper: int | None) -> Distribution[int]:
        """The wounds that some characters deal together."""
        return _together(tuple(self.party[i] for i in rank if i != sleeper), self.monster)

    def _acts(self, standing: tuple[int, ...], phase: Phase) -> Iterator[Act]:
        # An order that could be given for ever to no effect is left out, so every fight ends.
        armed, wizard = self.armed(standing), self.wizard_among(standing)
        ready = wizard not in (None, phase.sleeper) and phase.clock == 0 and not phase.ambush
        burner = self._burner(standing)
        if armed or not (self.may_flee or (burner and ready)):
            yield "fight"
        if ready and (armed or self.may_flee):
            yield "sleep"
        if ready and burner:
            yield "burn"
        if self.getaway(standing, phase):
            yield "flee"

    def _burner(self, standing: tuple[int, ...]) -> bool:
        return self.may_burn and self.wizard_among(standing) is not None
