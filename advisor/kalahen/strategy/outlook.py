"""What a warrior can expect from the end of this turn on, with given cards and knowledge.

A value is a complex number: the cost in turns, with death priced in, plus i times the chance of
death. numpy orders complex numbers by their real part, so means and minima carry both along.
"""

from abc import ABC, abstractmethod
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.kalahen.cards import POTION, TELEPORT, Card
from advisor.kalahen.places import Place
from advisor.kalahen.position import Position
from advisor.kalahen.rings import Rings
from advisor.kalahen.rules import MAX_GOLD
from advisor.kalahen.strategy import judgement, prospects
from advisor.kalahen.strategy.grid import Grid
from advisor.kalahen.strategy.judgement import JUDGEMENT as J
from advisor.kalahen.strategy.quest import Holding, error_bound
from advisor.kalahen.strategy.solution import Solution

Costs = NDArray[np.complex64]
Numbers = NDArray[np.intp]

ALL_KITS = Grid(0).kits
KIT_NUMBERS = {kit: number for number, kit in enumerate(ALL_KITS)}
_SCHEMES_WEIGHED = 64
_LISTS_READ = 4
_ODD_KIT = 0.01


class Stance(NamedTuple):
    """What is settled once for a decision, so that all its options are priced alike."""

    death_price: float
    thrift: float
    """How much of their usual worth spare things keep: none when the quest is all but over."""
    windfall: float = 0
    """Luck that the tables leave out. It moves every option alike."""


class Way(NamedTuple):
    """Stages to go on in, each with a charge, after gaining any life or gold."""

    stages: Numbers
    charges: NDArray[np.float32]
    life: int = 0
    gold: int = 0


class Outlook(ABC):
    """Reads a solution for one position. `dead` and `won` are the values of the quest's ends."""

    def __init__(self, position: Position, solution: Solution, stance: Stance) -> None:
        self.position, self.solution = position, solution
        self.grid = solution.setting.grid
        self.gold_limit = MAX_GOLD
        self._potions = sum(card.value for card in position.cards if card.kind == POTION)
        lives = np.arange(self.grid.life_cap) + self._potions
        # A potion can be drunk at any moment, so it counts as life up to the cap.
        self._lives = np.minimum(lives, self.grid.life_cap - 1)
        self._overflow = (lives - self._lives).astype(np.float32)
        self.charge = 0.0
        self.gap_error = judgement.GAP_ERROR
        self.take_stance(stance)

    def take_stance(self, stance: Stance) -> None:
        """Price everything from now on by these terms."""
        self.stance = stance
        spares = J.teleport_card * self.position.cards.count(TELEPORT)
        spares += J.stored_ring * self.position.stored_rings.size
        self.won = complex(-stance.thrift * spares - stance.windfall)
        self._slabs: dict[tuple[Place, bool, int, int], Costs] = {}
        self._tables: dict[tuple[Place, bool, int], Costs] = {}
        self._ways: dict[tuple[Place, bool], list[Way]] = {}
        self._rows: dict[tuple[Place, bool, int, int], list[complex]] = {}

    @property
    def dead(self) -> complex:
        """The stored values' deaths bear the scheme's charge, so this turn's must too."""
        return complex(self.stance.death_price + self.charge, 1) + self.won

    @abstractmethod
    def ways(self, spot: Place, opened: bool) -> list[Way]:
        """How the quest goes on from a spot: as it stands, or with a card from its chest."""

    @abstractmethod
    def sought(self, spot: Place) -> list[tuple[Card, Place]]:
        """The cards that a warrior at a spot is after, and where."""

    @abstractmethod
    def chance(self, card: Card, chest: Place) -> float:
        """How likely a chest is to hold a card."""

    @abstractmethod
    def interval(self, turns: float) -> tuple[float, float]:
        """Where the true expectation lies, given the figure worked out here."""

    def table(self, spot: Place, gold: int, *, opened: bool = False) -> Costs:
        """Values by the grid's kit and by life less one. An opened chest may be left alone."""
        key = (spot, opened, gold)
        if key not in self._tables:
            best = self.table(spot, gold) if opened else self._mixed(spot, False, 0, gold)
            for number in range(len(self._ways_from(spot, True)) if opened else 0):
                best = np.minimum(best, self._mixed(spot, True, number, gold))
            self._tables[key] = best
        return self._tables[key]

    def by_kit(self, spot: Place, life: int, gold: int, *, opened: bool = False) -> Costs:
        """Values by the grid's kit, for any life."""
        if life <= 0:
            return np.full(len(self.grid.kits), self.dead, np.complex64)
        return self.table(spot, gold, opened=opened)[:, min(life, self.grid.life_cap) - 1]

    def value(
        self, spot: Place, rings: Rings, life: int, gold: int, *, opened: bool = False
    ) -> complex:
        """One state's value."""
        key = (spot, opened, life, gold)
        if key not in self._rows:
            self._rows[key] = self.every_kit(self.by_kit(spot, life, gold, opened=opened)).tolist()
        return self._rows[key][KIT_NUMBERS[rings]]

    def every_kit(self, values: Costs) -> Costs:
        """Values by the grid's kit, spread over ALL_KITS."""
        stand_ins, odd = _stand_ins(self.grid.most_alike)
        spread: Costs = values[stand_ins].max(axis=0) + odd
        return spread

    def _ways_from(self, spot: Place, opened: bool) -> list[Way]:
        if (spot, opened) not in self._ways:
            self._ways[spot, opened] = self.ways(spot, opened)
        return self._ways[spot, opened]

    def _mixed(self, spot: Place, opened: bool, number: int, gold: int) -> Costs:
        gold += self._ways_from(spot, opened)[number].gold
        (purse, share), *other = self.grid.between(gold)
        table = self._slab(spot, opened, number, purse)
        for purse, rest in other:
            table = table * share + self._slab(spot, opened, number, purse) * rest
        beyond = max(0, gold - self.grid.gold_cap)
        return table - self.stance.thrift * J.spare_gold * beyond if beyond else table

    def _slab(self, spot: Place, opened: bool, number: int, purse: int) -> Costs:
        key = (spot, opened, number, purse)
        if key not in self._slabs:
            way, solution = self._ways_from(spot, opened)[number], self.solution
            stored = solution.values[way.stages, solution.spots[spot], purse] * solution.units
            costs, deaths = stored[:, 0], stored[:, 1]
            dearer = self.stance.death_price - solution.setting.death_price
            costs = costs + np.float32(dearer) * deaths + way.charges[:, None, None]
            # Complex minima are slow, and this is the advice's innermost loop.
            least = costs.min(axis=0)
            slab = np.empty(least.shape, np.complex64)
            slab.real, slab.imag = least, (deaths * (costs == least)).max(axis=0)
            if self._potions or way.life:
                lives = np.minimum(self._lives + way.life, self.grid.life_cap - 1)
                slab = slab[:, lives] - self.stance.thrift * J.spare_life * self._overflow
            self._slabs[key] = slab
        return self._slabs[key]


class KnownOutlook(Outlook):
    """The exact solution of a quest whose chests are known."""

    def __init__(self, position: Position, solution: Solution, stance: Stance) -> None:
        super().__init__(position, solution, stance)
        self.gold_limit = self.grid.gold_cap
        self.gap_error = 2 * error_bound(solution, stance.death_price)
        self.holding = Holding.of(position)

    def ways(self, spot: Place, opened: bool) -> list[Way]:
        numbers, free = self.solution.numbers, np.zeros(1, np.float32)
        if not opened:
            return [Way(np.array([numbers[self.holding]]), free)]
        prizes = [prize for prize in self.holding.prizes() if prize.chest == spot]
        return [Way(np.array([numbers[p.stage]]), free, p.life, p.gold) for p in prizes]

    def sought(self, spot: Place) -> list[tuple[Card, Place]]:
        return [(card, chest) for chest, card in dict.fromkeys(self.holding.chests)]

    def chance(self, card: Card, chest: Place) -> float:
        return float((chest, card) in self.holding.chests)

    def interval(self, turns: float) -> tuple[float, float]:
        error = error_bound(self.solution, turns)
        return max(0, turns - error), turns + error


class ErrandOutlook(Outlook):
    """The best few lists of errands for a position whose chests are partly unknown."""

    def __init__(self, position: Position, solution: Solution, stance: Stance) -> None:
        super().__init__(position, solution, stance)
        self.prospects = found = prospects.prospects_of(position)
        costs = self._stored(found.lists, position.at) + found.charges
        ranked = np.argsort(costs, kind="stable")
        # Schemes that share a list differ only in their charge, so the first of each will do.
        firsts = np.sort(np.unique(found.lists[ranked], return_index=True)[1])
        self.schemes = ranked[firsts]
        self.charge = float(found.charges[self.schemes[0]])

    def turns_alive(self) -> float:
        """Roughly the turns to go, with no price on death."""
        cost, death = (
            self._stored(self.prospects.lists[self.schemes[:1]], self.position.at, row)[0]
            for row in (0, 1)
        )
        return float(self.charge + cost - self.solution.setting.death_price * death)

    def chance(self, card: Card, chest: Place) -> float:
        return self.prospects.beliefs.rough_chance(card, chest)

    def interval(self, turns: float) -> tuple[float, float]:
        return judgement.interval(turns)

    def sought(self, spot: Place) -> list[tuple[Card, Place]]:
        schemes = self.schemes[:_SCHEMES_WEIGHED]
        found = self.prospects
        costs = self._stored(found.lists[schemes], spot) + found.charges[schemes]
        return found.sought(int(schemes[costs.argmin()]))

    def ways(self, spot: Place, opened: bool) -> list[Way]:
        lists, charges = self.prospects.lists[self.schemes], self.prospects.charges[self.schemes]
        if opened:
            sequels = prospects.sequels()[spot][lists]
            rows, columns = np.nonzero(sequels >= 0)
            lists, charges = sequels[rows, columns], charges[rows]
            if not self.position.chest(spot).seen:
                charges = charges - J.first_look * self.stance.thrift
        lists, charges = lists[:_SCHEMES_WEIGHED], charges[:_SCHEMES_WEIGHED]
        best = np.argsort(self._stored(lists, spot) + charges, kind="stable")[:_LISTS_READ]
        return [Way(lists[best], (charges[best] + self.won.real).astype("f"))] if len(best) else []

    def _stored(self, lists: Numbers, spot: Place, row: int = 0) -> NDArray[np.float32]:
        position, solution = self.position, self.solution
        kit = _stand_ins(self.grid.most_alike)[0][0, KIT_NUMBERS[position.rings]]
        purse, life = self.grid.between(position.gold)[0][0], self._lives[position.life - 1]
        stored = solution.values[lists, solution.spots[spot], purse, row, kit, life]
        costs: NDArray[np.float32] = stored * solution.units[row, 0, 0]
        return costs


@cache
def _stand_ins(most_alike: int) -> tuple[Numbers, NDArray[np.float32]]:
    """For each of ALL_KITS, the grid's kits that it is no better than, and a little extra cost.

    A ring beyond the grid's limit for its colour counts as the least useful of the other colours.
    """
    kits, grid_kits = np.array(ALL_KITS), np.array(Grid(0, most_alike=most_alike).kits)
    same_size = kits.sum(axis=1)[:, None] == grid_kits.sum(axis=1)
    alike = same_size & (grid_kits >= kits.clip(max=most_alike)[:, None]).all(axis=2)
    rows = [np.flatnonzero(row) for row in alike]
    width = max(map(len, rows))
    odd = _ODD_KIT * (kits - most_alike).clip(min=0).sum(axis=1)
    return np.array([np.resize(row, width) for row in rows]).T.copy(), odd.astype(np.float32)
