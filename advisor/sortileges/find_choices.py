"""Who should drink, wear or wield a find, and whether anyone should.

The game has no score, so the yardstick is deaths: those that the find itself causes, and those
in the fights in which it serves.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.sortileges.bowl import Counts
from advisor.sortileges.finds import ARMOUR_EFFECTS, DRINKABLE, effects
from advisor.sortileges.party import Character, Party, first_position
from advisor.sortileges.rounds import Fight, blow
from advisor.sortileges.rules import MONSTERS, NAMED_WEAPONS, Monster
from advisor.sortileges.solo_solver import SoloSolver
from advisor.sortileges.typed import USUAL_FIGHTS

_TIE_DIGITS = 6


class Choice(NamedTuple):
    """The chance of a death from the find, of one in each fight, and their sum over all."""

    take: bool
    at_once: Fraction
    per_fight: Fraction
    deaths: Fraction


def usual_fights(find: str) -> int:
    return 1 if find in DRINKABLE else USUAL_FIGHTS


def is_shared(find: str, outdoors: bool) -> bool:
    """Whether everyone may drink of it, once one has tasted."""
    return find in DRINKABLE and not outdoors


def serves_all(find: str, outdoors: bool) -> bool:
    """Armour comes in everyone's size."""
    return find == "armour" or is_shared(find, outdoors)


def best_taker(
    find: str, party: Party, danger: Callable[[Party], float], fights: int, outdoors: bool
) -> int:
    """The character in whose hands the find costs the party the fewest deaths."""

    def deaths(taker: int) -> float:
        later = sum(
            float(chance) * danger((*party[:taker], fate, *party[taker + 1 :]))
            for fate, chance in _fates(find, party[taker], outdoors).items()
        )
        return round(float(kills(find, party, taker, outdoors)) + fights * later, _TIE_DIGITS)

    everyone = range(len(party))
    if is_shared(find, outdoors):
        # Only poison tells tasters apart.
        return max(everyone, key=lambda index: (party[index].poison_proof, party[index].life))
    return 0 if serves_all(find, outdoors) else min(everyone, key=deaths)


def kills(find: str, party: Party, taker: int, outdoors: bool) -> Fraction:
    """The chance that poison kills the taker, or that a cursed weapon kills a companion."""
    fates = _fates(find, party[taker], outdoors)
    if find not in NAMED_WEAPONS:
        return fates.chance(lambda character: not character.life)
    (holder,), companions = fates.weights, party[:taker] + party[taker + 1 :]
    if not companions:
        return Fraction(0)
    return effects(find).chance(lambda effect: effect == "curse") * Distribution(companions).mean(
        lambda victim: blow(victim.hit_on - holder.strong, holder.damage, victim.armour).chance(
            lambda wounds: wounds >= victim.life
        )
    )


def choices(
    find: str,
    party: Party,
    taker: int,
    peril: Callable[[Character], Fraction],
    fights: int,
    outdoors: bool,
) -> list[Choice]:
    """Taking the find against leaving it, best first.

    A fight falls on one of those whom the find serves, and `peril` is his chance of dying in it.
    """

    def choice(take: bool, at_once: Fraction, per_fight: Fraction) -> Choice:
        return Choice(take, at_once, per_fight, at_once + fights * per_fight)

    served = range(len(party)) if serves_all(find, outdoors) else [taker]
    before = after = Fraction(0)
    for index in served:
        fates = _fates(find, party[index], outdoors, tastes=index == taker)
        before += peril(party[index])
        after += fates.mean(lambda character: peril(character) if character.life else 0)
    taken = choice(True, kills(find, party, taker, outdoors), after / len(served))
    return sorted(
        [choice(False, Fraction(0), before / len(served)), taken], key=lambda one: one.deaths
    )


def lone_peril(bowl: Counts, character: Character) -> Fraction:
    """The chance of dying alone against a monster from the bowl, playing perfectly."""
    if character.flying:
        return Fraction(0)
    monsters = Distribution({name: bowl[name] for name in MONSTERS})
    return monsters.mean(lambda name: 1 - _survival(character, MONSTERS[name]))


@lru_cache(maxsize=10_000)
def _fates(
    find: str, character: Character, outdoors: bool, tastes: bool = True
) -> Distribution[Character]:
    """A character when the next monster comes. Only the one who `tastes` drinks poison."""
    if find in NAMED_WEAPONS:
        weapon, bonus = NAMED_WEAPONS[find]
        return Distribution([character._replace(weapon=weapon, bonus=bonus)])
    results = effects(find, outdoors).map(lambda one: one if tastes or one != "poison" else "water")
    return results.then(lambda effect: _changed(character, effect, outdoors))


def _changed(taker: Character, effect: str, outdoors: bool) -> Distribution[Character]:
    if effect == "healing":
        return die(6).map(lambda n: taker._replace(life=min(taker.life + n, taker.full_life)))
    if effect == "poison" and not taker.poison_proof:
        return die(6).map(lambda n: taker._replace(life=max(taker.life - n, 0)))
    if effect in ARMOUR_EFFECTS:
        taker = taker._replace(armour=max(taker.armour, ARMOUR_EFFECTS[effect]))
    elif effect == "protection":
        taker = taker._replace(armour=taker.armour + 1)
    # An outdoor dose wears off within the turn.
    elif effect == "strength" and not outdoors:
        taker = taker._replace(strong=True)
    elif effect == "flight" and not outdoors:
        taker = taker._replace(flying=True)
    return Distribution([taker])


def _survival(character: Character, monster: Monster) -> Fraction:
    solver = _solver(character._replace(life=character.full_life), monster)
    (_, odds), *_ = solver.options(first_position((character,), monster))
    return Fraction(odds.survivors)


@cache
def _solver(character: Character, monster: Monster) -> SoloSolver:
    return SoloSolver(Fight((character,), monster))
