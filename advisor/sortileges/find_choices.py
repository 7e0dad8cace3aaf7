"""Whether to drink, wear or wield a find.

The game has no score, so the yardstick is deaths: those that the find itself causes, and the
taker's in meeting monsters from the bowl alone, each at the present life and playing perfectly.
"""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.sortileges.bowl import Counts
from advisor.sortileges.finds import ARMOUR_EFFECTS, effects
from advisor.sortileges.party import Character, Party, first_position
from advisor.sortileges.rounds import Fight, blow
from advisor.sortileges.rules import MONSTERS, NAMED_WEAPONS, Monster
from advisor.sortileges.solo_solver import SoloSolver


class Choice(NamedTuple):
    """The chance of a death from the find, of the taker's in one fight, and their sum over all."""

    take: bool
    at_once: Fraction
    per_fight: Fraction
    deaths: Fraction


def choices(
    find: str, party: Party, bowl: Counts, fights: int, outdoors: bool = False
) -> list[Choice]:
    """Taking the find against leaving it, best first. The party's first character is the taker."""
    taker, *companions = party
    monsters = Distribution({name: bowl[name] for name in MONSTERS})

    def death_chance(character: Character | None) -> Fraction:
        if character is None or not character.life:
            return Fraction(0)
        return monsters.mean(lambda name: 1 - _survival(character, MONSTERS[name]))

    def choice(take: bool, at_once: Fraction, per_fight: Fraction) -> Choice:
        return Choice(take, at_once, per_fight, at_once + fights * per_fight)

    results = effects(find, outdoors)
    if find in NAMED_WEAPONS:
        weapon, bonus = NAMED_WEAPONS[find]
        armed = taker._replace(weapon=weapon, bonus=bonus)
        curse = results.chance(lambda result: result == "curse")
        taken = choice(True, curse * _curse_death_chance(armed, companions), death_chance(armed))
    else:
        fates = results.then(lambda effect: _changed(taker, effect, outdoors))
        poisoned = fates.chance(lambda character: character is not None and not character.life)
        taken = choice(True, poisoned, fates.mean(death_chance))
    return sorted(
        [choice(False, Fraction(0), death_chance(taker)), taken], key=lambda one: one.deaths
    )


def _changed(taker: Character, effect: str, outdoors: bool) -> Distribution[Character | None]:
    """The taker when the next monster comes; None is one who can fly from it."""
    if effect == "healing":
        return die(6).map(lambda n: taker._replace(life=min(taker.life + n, taker.full_life)))
    if effect == "poison" and not taker.poison_proof:
        return die(6).map(lambda n: taker._replace(life=max(taker.life - n, 0)))
    changes = {
        name: taker._replace(armour=max(taker.armour, n)) for name, n in ARMOUR_EFFECTS.items()
    }
    changes["protection"] = taker._replace(armour=taker.armour + 1)
    # An outdoor dose wears off within the turn.
    potions = {} if outdoors else {"strength": taker._replace(strong=True), "flight": None}
    return Distribution([{**changes, **potions}.get(effect, taker)])


def _curse_death_chance(holder: Character, companions: list[Character]) -> Fraction:
    """The chance that a cursed weapon's one blow kills a companion picked at random."""
    if not companions:
        return Fraction(0)
    return Distribution(companions).mean(
        lambda victim: blow(victim.hit_on - holder.strong, holder.damage, victim.armour).chance(
            lambda wounds: wounds >= victim.life
        )
    )


def _survival(character: Character, monster: Monster) -> Fraction:
    solver = _solver(character._replace(life=character.full_life), monster)
    (_, odds), *_ = solver.options(first_position((character,), monster))
    return Fraction(odds.survivors)


@cache
def _solver(character: Character, monster: Monster) -> SoloSolver:
    return SoloSolver(Fight((character,), monster))
