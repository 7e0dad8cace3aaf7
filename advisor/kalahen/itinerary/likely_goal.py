"""The cards worth going to look for, each in every chest that is likely to hold it."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from advisor.kalahen.itinerary import setback_costs
from advisor.kalahen.itinerary.goal import (
    BEHIND,
    Find,
    PlanGoal,
    chests_on_board,
    missing_parchments,
    open_chests,
    require_a_formula,
)
from advisor.kalahen.odds.chests import ChestOdds
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import KEY, Card, has_formula, may_take, parchment, series_of
from advisor.kalahen.rules.deck import BACK_OF, BACKS
from advisor.kalahen.rules.places import Place

_MOST_SERIES, _SERIES_MARGIN = 3, 1.5
_PROBABLY = Fraction(1, 2)

_Series = list[tuple[Find, ...]]
"""The ways to fetch what one series lacks."""


def likely_goal(position: Position) -> PlanGoal:
    """Raises `NoSolution` when no formula can be completed."""
    beliefs = ChestOdds(position)
    require_a_formula(position, beliefs)
    choices = ((),) if has_formula(position.owned) else _formulas(position, beliefs)
    return PlanGoal(position.castle, choices, _equipment(position, beliefs, choices), dragon=True)


def _find(card: Card, chances: dict[Place, Fraction], unnamed: bool = False) -> Find:
    best = max(chances.values(), default=Fraction(0))
    likely = {chest: p for chest, p in chances.items() if p and p >= _PROBABLY * best}
    return Find(card, tuple(likely), best, presences=tuple(likely.values()), unnamed=unnamed)


def _chances(card: Card, beliefs: ChestOdds, chests: Sequence[Place]) -> dict[Place, Fraction]:
    return {chest: beliefs.chance(card, chest) for chest in chests}


def _formulas(position: Position, beliefs: ChestOdds) -> tuple[tuple[Find, ...], ...]:
    chests = open_chests(position, beliefs)
    listed = [card for chest in position.chests.values() for card in chest.cards]
    met = series_of((*position.owned, *listed))
    by_lie: dict[object, _Series] = {}
    for cards in missing_parchments(position, beliefs):
        unnamed = cards[0].series not in met
        finds = [_find(card, _chances(card, beliefs, chests), unnamed) for card in cards]
        if all(find.presence for find in finds):
            finds.sort(key=_depth)
            ways = _starts(finds, position, beliefs, chests) if unnamed else [tuple(finds)]
            # Series that lie alike would only give the same routes again.
            by_lie.setdefault(tuple(find[1:] for find in finds), ways)
    series = list(by_lie.values())
    # Deep chests are dear from the castles and cheap from the Tower, so both views are kept.
    lags = [_lags(series, per_depth) for per_depth in (0, 1)]
    ranked = sorted(zip(map(min, *lags), range(len(series)), strict=True))
    near = [series[number] for lag, number in ranked if lag <= _SERIES_MARGIN]
    return tuple(way for ways in near[:_MOST_SERIES] for way in ways)


def _lags(series: list[_Series], per_depth: int) -> list[float]:
    """Roughly how many turns each series is behind the best."""
    turns = [
        sum(
            setback_costs.DETOUR + per_depth * _depth(f) + setback_costs.miss_price(f.presence)
            for f in ways[0]
        )
        for ways in series
    ]
    return [each - min(turns) for each in turns]


def _starts(
    finds: list[Find], position: Position, beliefs: ChestOdds, chests: Sequence[Place]
) -> _Series:
    """A series that nobody has seen is picked at its first chest, where any series will do."""
    unopened = [chest for chest in chests if not position.chest(chest).seen]
    starts = []
    for number, find in enumerate(finds[:-1]):
        assert find.card
        cards = [parchment(series, find.card.value) for series in beliefs.series]
        cards = [card for card in cards if may_take(card, position.owned)]
        chances = {
            chest: 1 - prod((1 - beliefs.chance(card, chest) for card in cards), start=Fraction(1))
            for chest in unopened
        }
        first = _find(find.card, chances, unnamed=True)._replace(picks=True)
        if first.presence:
            starts.append((*finds[:number], first, *finds[number + 1 :]))
    return starts or [tuple(finds)]


def _depth(find: Find) -> int:
    return min(list(BACKS).index(BACK_OF[chest]) for chest in find.chests)


def _equipment(
    position: Position, beliefs: ChestOdds, choices: tuple[tuple[Find, ...], ...]
) -> tuple[Find, ...]:
    """A weapon that is probably in a chest, and whatever the Tower or the Forest calls for."""
    equipment = []
    for card, behind in BEHIND.items():
        find = _find(card, _chances(card, beliefs, chests_on_board(position, but=behind)))
        needed = any(set(f.chests) <= set(behind) for finds in choices for f in finds)
        opens = any(set(f.chests) & set(behind) for finds in choices for f in finds)
        wanted = opens if card == KEY else needed or find.presence >= _PROBABLY
        if card not in position.cards and find.presence and wanted:
            equipment.append(find)
    return tuple(equipment)
