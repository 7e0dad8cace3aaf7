"""The one-player quest in which the chests hold just what the position lists, solved exactly."""

from collections.abc import Hashable, Iterator
from math import prod
from typing import NamedTuple

from advisor.kalahen.position import Position
from advisor.kalahen.rules import STARS, cards
from advisor.kalahen.rules.cards import KEY, POTION, PURSE, SHIELD, SWORD, TELEPORT, Card
from advisor.kalahen.rules.places import CHESTS, FOREST, TOWER, Place
from advisor.kalahen.solver.grid import Grid
from advisor.kalahen.solver.solution import Solution
from advisor.kalahen.solver.stages import DEATH_PRICE, Prize, Setting, Stage
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, NoSolution
from advisor.trials.experiment import Progress

GOLD_CAP = 15
MAX_GOLD_CAP = 200
MAX_STATES = 250_000_000
_TOLERANCE = 1e-4
_ROUNDING = 1e-6
"""A turn's sums, in 32-bit floats, are off by less than this share of the largest value."""


class Holding(NamedTuple):
    """The cards that tell one stage from another."""

    owned: tuple[Card, ...]
    chests: tuple[tuple[Place, Card], ...]

    @classmethod
    def of(cls, position: Position) -> "Holding":
        listed = [(place, card) for place in CHESTS for card in position.chest(place).cards]
        return cls(position.owned, tuple(listed)).essentials()

    def essentials(self) -> "Holding":
        """Without the cards that can no longer matter, so that equal stages are solved once."""
        usable = [(p, card) for p, card in self.chests if cards.may_take(card, self.owned)]
        pool = [*self.owned, *(card for _, card in usable)]
        done = cards.has_formula(self.owned)
        wanted = {
            series
            for series in cards.series_of(pool)
            if not done and all(cards.parchment(series, stars) in pool for stars in STARS)
        }
        kept = [
            (place, card)
            for place, card in usable
            if not card.series or (card.series in wanted and card not in self.owned)
        ]
        items = [card for card in self.owned if not card.series and card.kind != POTION]
        parchments = _ANY_FORMULA if done else {card for card in self.owned if card.series}
        return Holding(tuple(sorted([*items, *parchments])), tuple(sorted(kept)))

    def taking(self, chest: Place, card: Card) -> "Holding":
        left = list(self.chests)
        left.remove((chest, card))
        gained = () if card.kind == PURSE else (card,)
        return Holding(self.owned + gained, tuple(left)).essentials()

    def prizes(self) -> Iterator[Prize]:
        barred = {TOWER: KEY not in self.owned, FOREST: SHIELD not in self.owned}
        for chest, card in dict.fromkeys(self.chests):
            if not barred.get(chest):
                life, gold = (card.value if card.kind == kind else 0 for kind in (POTION, PURSE))
                yield Prize(chest, self.taking(chest, card), life, gold)

    def stage(self) -> Stage:
        teleported = None
        if TELEPORT in self.owned:
            left = list(self.owned)
            left.remove(TELEPORT)
            teleported = self._replace(owned=tuple(left))
        key, sword, shield = (card in self.owned for card in (KEY, SWORD, SHIELD))
        formula = cards.has_formula(self.owned)
        return Stage(key, shield, sword, shield, formula, tuple(self.prizes()), teleported)


_ANY_FORMULA = {cards.parchment("formula", stars) for stars in STARS}


def solve_quest(
    position: Position,
    grid: Grid = Grid(GOLD_CAP),  # noqa: B008  # A grid is immutable.
    death_price: float = DEATH_PRICE,
    progress: Progress | None = None,
    most_states: int = MAX_STATES,
) -> Solution:
    """Every state that the position can lead to, with its least expected cost."""
    position.board.require_whole_game()
    if KEY not in position.cards:
        position.board.require_village(position.castle)
    setting = Setting(
        position.board,
        position.castle,
        position.rules.bonus_order,
        position.experience,
        grid,
        float(death_price),
        _TOLERANCE * max(1, death_price / DEATH_PRICE),
    )
    stages = _stages(Holding.of(position), most_states // (prod(setting.shape(1)) // 2))
    if not any(stage.formula for stage in stages.values()):
        raise NoSolution(_why_not(Holding.of(position)))
    return Solution(setting, stages, progress)


def error_bound(setting: Setting, cost: float) -> float:
    """How far a cost can be from the true optimum.

    No state's equation is off by more than a residual r. Each turn costs one, so a policy of cost
    c meets at most c of them on average, and the optimum lies within c x r / (1 - r).
    """
    residual = setting.tolerance + _ROUNDING * (setting.death_price + cost)
    return cost * residual / (1 - residual)


def _stages(first: Holding, most: int) -> dict[Hashable, Stage]:
    stages: dict[Hashable, Stage] = {}
    waiting: list[Hashable] = [first]
    while waiting:
        holding = waiting.pop()
        if isinstance(holding, Holding) and holding not in stages:
            if len(stages) == most:
                raise BadInput(
                    tr(
                        "the chests list too many useful cards; the limit is {states:,} states. "
                        "List fewer, lower --gold-cap, or use advise",
                        states=MAX_STATES,
                    )
                )
            stages[holding] = holding.stage()
            waiting += stages[holding].sequels
    return stages


def _why_not(holding: Holding) -> str:
    pool = [*holding.owned, *(card for _, card in holding.chests)]
    if not cards.has_formula(pool):
        return tr("the listed chests complete no formula; list its parchments, or use advise")
    within_reach = [*holding.owned, *(c for p, c in holding.chests if p not in (TOWER, FOREST))]
    if KEY not in within_reach:
        return tr("the Tower needs a key, and none is in hand or in a listed chest")
    return tr("the Forest needs a shield, and none is in hand or in a listed chest")
