"""A room's trap, and whether the thief should touch it."""

from fractions import Fraction
from typing import Literal, NamedTuple

from advisor.dice.distribution import Distribution
from advisor.locale.figures import agreeing_count, capitalised, chance_text, mean_text, ranked
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns
from advisor.sortileges import rules
from advisor.sortileges.names import with_article
from advisor.sortileges.party import Character, Party, has_role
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


class TrapAdvice(NamedTuple):
    """The ways into a room, best first. Without a party, only the chance that it fires is told."""

    options: list[Attempt]
    party: Party
    found: bool

    def lines(self, exact: bool = False) -> list[str]:
        table = columns(self._row(rank, way, exact) for rank, way in enumerate(self.options))
        if not self.party:
            return table
        leader = capitalised(with_article(self.party[0].role))
        return [
            *table,
            tr("{leader} leads. Means, at your present life; fewest deaths first.", leader=leader),
        ]

    def as_json(self) -> dict[str, object]:
        keys = Attempt._fields if self.party else ("approach", "fires")
        return {"options": [{key: getattr(way, key) for key in keys} for way in self.options]}

    def _row(self, rank: int, way: Attempt, exact: bool) -> list[str]:
        if way.approach == "walk in":
            deed = tr("walk in and leave the trap alone")
        else:
            deed = tr("disarm it") if self.found else tr("search, and disarm what is found")
        row = [
            ranked(deed, rank, way[1:] == self.options[0][1:]),
            tr("fires {chance}", chance=chance_text(way.fires, exact)),
        ]
        if self.party:
            life = tr("costs {mean} life", mean=mean_text(way.life_lost, exact))
            row += [life, deaths_text(way.deaths, exact)]
        return row


def deaths_text(deaths: Fraction, exact: bool) -> str:
    count = agreeing_count(deaths, 3)
    return trn("{mean} deaths", "{mean} deaths", count, mean=mean_text(deaths, exact, 3))


def advise_trap(party: Party = (), entries: int = 1, found: bool = False) -> TrapAdvice:
    """The ways that are open to this party: only a thief may search."""
    ways = attempts(party, entries, found)
    if party and not has_role(party, "thief"):
        if found:
            raise BadInput(tr("--found: only a thief finds traps; add one to --party"))
        ways = [way for way in ways if way.approach == "walk in"]
    return TrapAdvice(ways, party, found)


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
