"""The outlook for a position, and for the positions that a card more or less would make of it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, lru_cache

from advisor.kalahen.cards import PURSE, Card
from advisor.kalahen.deck import BACKS
from advisor.kalahen.places import CHESTS
from advisor.kalahen.position import Position
from advisor.kalahen.strategy import race
from advisor.kalahen.strategy.arrivals import Arrivals
from advisor.kalahen.strategy.errands import errand_tables
from advisor.kalahen.strategy.grid import Grid
from advisor.kalahen.strategy.judgement import JUDGEMENT as J
from advisor.kalahen.strategy.outlook import ErrandOutlook, KnownOutlook, Outlook, Stance
from advisor.kalahen.strategy.quest import GOLD_CAP, MAX_STATES, Holding, solve_quest
from advisor.kalahen.strategy.solution import Solution
from advisor.kalahen.strategy.stages import DEATH_PRICE
from advisor.reading.errors import BadInput, NoSolution
from advisor.trials.experiment import Progress

_THRIFT_FADES = (2, 10)
"""Spare things lose their worth as the turns to go fall from the second figure to the first."""
_WINDFALL_FADES = (6, 14)
_MOST_EXACT_STATES = 100_000_000


class Appraisal:
    """A position with its outlook. `rest` is its value if the turn ended as things stand."""

    def __init__(
        self, position: Position, outlook: Outlook, arrivals: Arrivals | None = None
    ) -> None:
        self.position, self.outlook = position, outlook
        self.arrivals = arrivals or Arrivals(outlook)

    @property
    def exact(self) -> bool:
        return isinstance(self.outlook, KnownOutlook)

    @cached_property
    def rest(self) -> complex:
        position = self.position
        return self.outlook.value(position.at, position.rings, position.life, position.gold)

    def of(self, position: Position) -> "Appraisal":
        """Another position, priced on the same terms."""
        solution, stance = self.outlook.solution, self.outlook.stance
        if self.exact:
            return _known(position, solution, stance)
        return Appraisal(position, ErrandOutlook(position, solution, stance))

    def holding(self, card: Card, rest: Position | None = None) -> "Appraisal":
        """The position with one more card; `rest` is it once the card has left its place."""
        position = rest or self.position
        if card.kind == PURSE:
            return self.of(replace(position, gold=position.gold + card.value))
        return self.of(replace(position, cards=(*position.cards, card)))

    def lacking(self, card: Card) -> "Appraisal":
        """The position once a carried card has left the game."""
        position = self.position
        return self.of(
            replace(position, cards=without(position.cards, card), gone=(*position.gone, card))
        )


def without(cards: Sequence[Card], card: Card) -> tuple[Card, ...]:
    """The cards, less one copy."""
    first = cards.index(card)
    return (*cards[:first], *cards[first + 1 :])


def appraise(
    position: Position,
    *,
    death_price: float | None = None,
    gold_cap: int | None = None,
    exactly: bool = True,
    progress: Progress | None = None,
) -> Appraisal:
    """Price a position: exactly where its chests are known and `exactly` allows, else by errands.

    With no `death_price`, a death costs DEATH_PRICE turns alone, and what the race says otherwise.
    """
    if exactly and _is_known_quest(position):
        price = DEATH_PRICE if death_price is None else death_price
        # Too large a quest, or one that the listed cards cannot finish, is left to the errands.
        with suppress(BadInput, NoSolution):
            grid = Grid(GOLD_CAP if gold_cap is None else gold_cap)
            return appraise_exactly(position, grid, price, progress, _MOST_EXACT_STATES)
    tables = errand_tables(position.board, position.castle, position.rules.bonus_order, progress)
    outlook = ErrandOutlook(position, tables, Stance(DEATH_PRICE, 0))
    turns = outlook.turns_alive()
    if death_price is None:
        death_price = race.death_price(position, turns) if position.rivals else DEATH_PRICE
    unseen = sum(not position.chest(chest).seen for chest in BACKS["green"])
    windfall = J.windfall * unseen * _faded(turns, *_WINDFALL_FADES)
    outlook.take_stance(Stance(death_price, _faded(turns, *_THRIFT_FADES), windfall))
    return Appraisal(position, outlook)


def _faded(turns: float, gone_at: float, whole_at: float) -> float:
    return max(0, min(1, (turns - gone_at) / (whole_at - gone_at)))


def _is_known_quest(position: Position) -> bool:
    """Whether the exact solver fits: nothing is unknown, or the errands could not express it."""
    if position.rivals:
        return False
    if all(position.chest(place).seen for place in CHESTS):
        return True
    return any(
        card.series and card.value != stars
        for stars, chests in enumerate(BACKS.values(), 1)
        for chest in chests
        for card in position.chest(chest).cards
    )


_last_solved: list[Solution] = []


def appraise_exactly(
    position: Position,
    grid: Grid,
    death_price: float,
    progress: Progress | None = None,
    most_states: int = MAX_STATES,
) -> Appraisal:
    """Price a position whose chests hold just the cards listed."""
    terms = (position.board, position.castle, position.rules.bonus_order, position.experience)
    holding = Holding.of(position)
    # A later position of the same quest is a stage of the solution that is already there.
    if not any(
        solved.setting[:-1] == (*terms, grid, death_price) and holding in solved.numbers
        for solved in _last_solved
    ):
        _last_solved[:] = [solve_quest(position, grid, death_price, progress, most_states)]
    return _known(position, _last_solved[0], Stance(death_price, 0))


def _known(position: Position, solution: Solution, stance: Stance) -> Appraisal:
    # Only the cards and the rules shape a known outlook, so many positions can share one.
    kept = (position.cards, position.stored_cards, position.stored_rings, position.rules)
    key = (Holding.of(position), *kept, stance)
    shared = _shared_arrivals(solution)
    if key not in shared:
        if len(shared) > 64:
            shared.clear()
        shared[key] = Arrivals(KnownOutlook(position, solution, stance))
    return Appraisal(position, shared[key].outlook, shared[key])


@lru_cache(maxsize=1)
def _shared_arrivals(solution: Solution) -> dict[object, Arrivals]:
    return {}
