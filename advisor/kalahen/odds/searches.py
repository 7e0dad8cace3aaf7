"""What searching a cursed place leads to, and which rings to bring there."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from advisor.kalahen.odds.fights import ranked_spends, win_chances
from advisor.kalahen.rules import MAX_LIFE, MAX_RINGS, BonusOrder
from advisor.kalahen.rules.events import (
    CLEAR,
    EVENTS,
    VOYAGE,
    WOUNDS,
    Event,
    Fight,
    Spell,
    counters,
)
from advisor.kalahen.rules.places import Place
from advisor.kalahen.rules.rings import COLOURS, Rings, kits

_EVERY_RING = Rings(*[MAX_RINGS] * len(COLOURS))


class Arms(NamedTuple):
    """The weapons carried, and the whole fight bonus: those weapons plus any experience."""

    sword: bool = False
    shield: bool = False
    bonus: int = 0


WEAPON_SETS = (Arms(), Arms(sword=True, bonus=1), Arms(shield=True, bonus=1), Arms(True, True, 2))


class EventOdds(NamedTuple):
    """One row of the event table: the chance that it opens this chest, and its mean ring cost."""

    passes: Fraction
    rings_spent: Fraction


class SearchOdds(NamedTuple):
    """A search passes, turns into a voyage or fails. `death` is part of `fail`."""

    passes: Fraction
    voyage: Fraction
    fail: Fraction
    death: Fraction
    life_lost: Fraction
    rings_spent: Fraction


@cache
def event_odds(event: Event, rings: Rings, arms: Arms, order: BonusOrder) -> EventOdds:
    """An event, met with the fewest rings that make passing likeliest."""
    if isinstance(event, Fight):
        return _fight_odds(event, rings.size, arms.bonus, order)
    if isinstance(event, Spell) and (prices := counters(event, rings, arms.sword, arms.shield)):
        return EventOdds(Fraction(1), Fraction(min(price.size for price in prices)))
    return EventOdds(Fraction(event is CLEAR), Fraction(0))


@cache
def _fight_odds(fight: Fight, held: int, bonus: int, order: BonusOrder) -> EventOdds:
    chances = fight.powers.map(lambda power: win_chances(power, held, bonus, order))
    return EventOdds(chances.mean(max), chances.mean(lambda each: ranked_spends(each)[0]))


@cache
def search_odds(
    place: Place, rings: Rings, arms: Arms, order: BonusOrder, life: int = MAX_LIFE
) -> SearchOdds:
    """One search by a warrior fit to make it, who spends whatever makes passing likeliest."""
    events = EVENTS[place]
    rows = [event_odds(event, rings, arms, order) for event in events]
    passes, rings_spent = (Fraction(sum(column), len(rows)) for column in zip(*rows, strict=True))
    voyage = Fraction(events.count(VOYAGE), len(events))
    fail = 1 - passes - voyage
    death, life_lost = (fail * figure for figure in wounded(place, life))
    return SearchOdds(passes, voyage, fail, death, life_lost, rings_spent)


@cache
def wounded(place: Place, life: int) -> tuple[Fraction, Fraction]:
    """The chance that a failure kills, and the mean life that it takes."""
    lost = WOUNDS[place].map(lambda wound: min(wound, life))
    return lost.chance(life.__eq__), lost.mean(int)


@cache
def best_kits(place: Place, size: int, arms: Arms, order: BonusOrder) -> tuple[Rings, ...]:
    """Every kit of that size that makes passing likeliest, the least costly first."""
    odds = {kit: search_odds(place, kit, arms, order) for kit in kits(size)}
    best = max(each.passes for each in odds.values())
    equals = [kit for kit, each in odds.items() if each.passes == best]
    return tuple(sorted(equals, key=lambda kit: odds[kit].rings_spent))


def kit_ladder(place: Place, arms: Arms, order: BonusOrder) -> Iterator[tuple[Rings, ...]]:
    """The best kits of 0, 1, 2... rings, up to the size past which more rings add nothing."""
    ceiling = search_odds(place, _EVERY_RING, arms, order).passes
    for size in range(MAX_RINGS + 1):
        best = best_kits(place, size, arms, order)
        yield best
        if search_odds(place, best[0], arms, order).passes == ceiling:
            return
