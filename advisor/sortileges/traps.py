"""A room's trap, and whether the thief should touch it."""

from fractions import Fraction
from typing import Literal, NamedTuple

from advisor.dice.distribution import Distribution
from advisor.sortileges import rules
from advisor.sortileges.party import Character, Party
from advisor.sortileges.rounds import NOTHING, at_least, rolled
from advisor.sortileges.rules import Trap

Approach = Literal["walk in", "disarm"]

ON_ENTRY = Distribution(rules.ENTRY).chance(lambda result: result == "trap")
_TRAPS = Distribution(trap for trap in rules.TRAPS if trap)


class Attempt(NamedTuple):
    """The chance that the trap fires, and the mean life and characters that this costs."""

    approach: Approach
    fires: Fraction
    life_lost: Fraction
    deaths: Fraction


def wounds(poison_proof: bool = False, leading: bool = True) -> Distribution[int]:
    """What a trap that fires takes from one character. Armour is no help."""

    def sprung(trap: Trap) -> Distribution[int]:
        poison = trap.poisoned and not poison_proof
        return rolled(trap.damage._replace(plus=poison)) if leading or trap.hits_all else NOTHING

    return _TRAPS.then(sprung)


def attempts(party: Party = (), entries: int = 1, found: bool = False) -> list[Attempt]:
    """Walking in against searching and disarming, best first.

    The party's first character leads, and enters `entries` times. A `found` trap needs no search.
    """
    untouched = 1 - (1 - ON_ENTRY) ** entries
    detected = Fraction(1) if found else at_least(rules.DETECT_ON)
    fumbled = detected * (1 - at_least(rules.DISARM_ON))
    thief = next((index for index, one in enumerate(party) if one.role == "thief"), 0)

    def attempt(approach: Approach, on_leader: Fraction, on_thief: Fraction) -> Attempt:
        (life, deaths), (his_life, his_deaths) = _losses(party, 0), _losses(party, thief)
        return Attempt(
            approach,
            on_leader + on_thief,
            on_leader * life + on_thief * his_life,
            on_leader * deaths + on_thief * his_deaths,
        )

    both = [
        attempt("walk in", untouched, Fraction(0)),
        attempt("disarm", (1 - detected) * untouched, fumbled),
    ]
    return sorted(both, key=lambda one: (one.deaths, one.life_lost, one.fires))


def _losses(party: Party, leader: int) -> tuple[Fraction, Fraction]:
    def losses(character: Character, leading: bool) -> tuple[Fraction, Fraction]:
        lost = wounds(character.poison_proof, leading).map(lambda n: min(n, character.life))
        return lost.mean(int), lost.chance(lambda n: n == character.life)

    life, deaths = Fraction(0), Fraction(0)
    for index, character in enumerate(party):
        lost, death = losses(character, index == leader)
        life, deaths = life + lost, deaths + death
    return life, deaths
