"""The moves, searches and endings open to a plan, whatever the warrior's means."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import log, log1p
from statistics import fmean
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.itinerary.exits import exits_from
from advisor.kalahen.itinerary.goal import Find, PlanGoal
from advisor.kalahen.itinerary.plan import Dice, Move
from advisor.kalahen.itinerary.setback_costs import Frailty
from advisor.kalahen.odds.fights import win_chances
from advisor.kalahen.odds.searches import Arms, event_odds
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.board import may_enter, may_teleport
from advisor.kalahen.rules.cards import (
    KEY,
    POTION,
    SHIELD,
    SWORD,
    TELEPORT,
    Card,
    fight_bonus,
    has_formula,
)
from advisor.kalahen.rules.events import EVENTS
from advisor.kalahen.rules.places import FOREST, TOWER, Place, Terrain
from advisor.kalahen.rules.rings import NO_RINGS, Rings, kits

MOST_POTIONS = 6
MOST_TELEPORT_CARDS = 3
MOST_STORED = 4
"""Rings that a plan may count on leaving at home, unless more are there already."""
_SAVED_ON_A_QUEST, _SAVED_ON_A_JOURNEY = 5, 20
"""Gold dice that a plan may save up, beyond a fresh purse or what the warrior has now."""
DRAGON_RINGS = rules.MAX_FIGHT_RINGS * (rules.MAX_LIFE - rules.LIFE_TO_FIGHT + 1)
"""All that a warrior in full health can spend on the dragon."""
_SURELY_LESS = 1 - 1e-12
_LARGEST_KIT = 4  # Three colours with one of them doubled meet every spell of any one place.


class PlanStage(NamedTuple):
    """The finds made, as a bit for each, and the teleport cards left."""

    found: int
    teleports: int


class Travel(NamedTuple):
    """A move, with the rings that it pays or sets aside for a wandering monster."""

    move: Move
    to: Place
    rings: int = 0
    terrain: Terrain | None = None
    monster: bool = False
    risk: float = 0
    frailty: Frailty = ()

    @property
    def plays_card(self) -> bool:
        return self.move is Move.TELEPORT and not self.rings


class Try(NamedTuple):
    """A search for one of the goal's finds, with any of some equally good kits of one size.

    Of its `rings`, so many are counted as `spent`.
    """

    find: int
    rings: int
    kits: tuple[Rings, ...]
    risk: float
    spent: int
    frailty: Frailty = ()


class FinalStock(NamedTuple):
    """The rings and life to bring to the dragon."""

    rings: int = 0
    life: int = 0
    risk: float = 0


def risk_of(chance: Fraction | float) -> float:
    """Risks add up where chances multiply."""
    return -log(chance)


class Candidates:
    """A goal seen as stages, with what can be done at each. A failure ends the plan."""

    priced = False

    def __init__(
        self, position: Position, goal: PlanGoal, dice: Dice, *, fights: bool = True
    ) -> None:
        self.position, self.goal, self.dice = position, goal, dice
        self.rings_due = position.pending.due if position.pending.decision is Decision.RINGS else 0
        self.home = position.castle
        self.places = [p for p in position.board.places if may_enter(p, self.home, has_key=True)]
        self.finds = [*goal.extras, *dict.fromkeys(f for finds in goal.choices for f in finds)]
        self.potions = sorted(c for c in position.cards if c.kind == POTION)[-MOST_POTIONS:]
        self.most_stored = min(max(MOST_STORED, position.stored_rings.size), DRAGON_RINGS)
        saved_dice = _SAVED_ON_A_JOURNEY if goal.journey else _SAVED_ON_A_QUEST
        self.most_gold = max(position.gold, rules.START_GOLD) + saved_dice * dice.gold
        self.start = PlanStage(0, min(position.cards.count(TELEPORT), MOST_TELEPORT_CARDS))
        self.start_spot = (self.start, position.at, position.rested and position.at == self.home)
        self.monsters, self.crossing = position.monsters, Travel(Move.ROAD, FOREST)
        self._fights = fights
        self._extras = self._bits(goal.extras)
        self._pickers = self._bits(tuple(find for find in self.finds if find.picks))
        self._choices = [self._bits(finds) for finds in goal.choices]
        self.cards = cache(self._cards)
        self.travels = cache(self._travels)
        self.tries = cache(self._tries)
        self._tries_for = cache(self._each_try)
        self.holds_formula = cache(lambda stage: has_formula(self.cards(stage)))

    def is_complete(self, stage: PlanStage) -> bool:
        return stage.found & ~self._extras in self._choices

    def arms(self, stage: PlanStage) -> Arms:
        cards = self.cards(stage)
        return Arms(SWORD in cards, SHIELD in cards, fight_bonus(cards, self.position.experience))

    def after(self, stage: PlanStage, search: Try) -> PlanStage:
        return stage._replace(found=stage.found | 1 << search.find)

    def future(self, stage: PlanStage) -> object:
        """What is left to do. It is equal for stages that differ only in the series' names."""
        futures = [
            tuple(find[1:] for find in self._listed(choice & ~stage.found))
            for choice in self._open_choices(stage)
        ]
        has_key = KEY in self.cards(stage)
        return (*futures, stage.found & self._extras, stage.teleports, self.arms(stage), has_key)

    def endings(self, stage: PlanStage) -> tuple[FinalStock, ...]:
        if not self.goal.dragon:
            return (FinalStock(),)
        return _dragon_endings(self.arms(stage).bonus, self.position.rules.bonus_order)

    def _bits(self, finds: tuple[Find, ...]) -> int:
        return sum(1 << self.finds.index(find) for find in finds)

    def _listed(self, bits: int) -> list[Find]:
        return [find for index, find in enumerate(self.finds) if bits >> index & 1]

    def _open_choices(self, stage: PlanStage) -> list[int]:
        return [choice for choice in self._choices if not stage.found & ~self._extras & ~choice]

    def _cards(self, stage: PlanStage) -> tuple[Card, ...]:
        return (*self.position.owned, *(f.card for f in self._listed(stage.found) if f.card))

    def _travels(self, stage: PlanStage, origin: Place) -> tuple[Travel, ...]:
        travels = list(self._overland(stage, origin))
        if origin == TOWER and SHIELD in self.cards(stage):
            travels.append(self.crossing)
        for to in self.places:
            if may_teleport(origin, to, self.home):
                travels.append(Travel(Move.TELEPORT, to, rules.TELEPORT_RINGS))
                if stage.teleports:
                    travels.append(Travel(Move.TELEPORT, to))
        return tuple(travels)

    def _risk(self, wins: Fraction) -> float:
        return risk_of(wins)

    def _try(
        self, find: int, place: Place, arms: Arms, chance: float, kits: tuple[Rings, ...]
    ) -> Try:
        size = kits[0].size
        return Try(find, size, kits, risk_of(chance * self.finds[find].presence), size)

    def _overland(self, stage: PlanStage, origin: Place) -> Iterator[Travel]:
        for way in exits_from(origin, self.position, has_key=KEY in self.cards(stage)):
            if self.position.rules.levitation:
                yield Travel(Move.LEVITATE, way.to, rules.LEVITATION_RINGS)
            if way.blocked:
                continue
            if not (way.trapped and self.monsters):
                yield Travel(Move.ROAD, way.to, terrain=way.terrain)
            elif self._fights:
                for rings, chance in self._wanderer_odds(stage):
                    yield Travel(Move.ROAD, way.to, rings, way.terrain, True, self._risk(chance))

    def _wanderer_odds(self, stage: PlanStage) -> Iterator[tuple[int, Fraction]]:
        monsters, order = self.monsters, self.position.rules.bonus_order
        bonus, best = self.arms(stage).bonus, Fraction(0)
        for rings in range(rules.MAX_FIGHT_RINGS + 1):
            wins = sum(max(win_chances(m.power, rings, bonus, order)) for m in monsters)
            if wins > best:
                best = Fraction(wins)
                yield rings, best / len(monsters)

    def _tries(self, stage: PlanStage, place: Place) -> tuple[Try, ...]:
        if place in (TOWER, FOREST) and KEY not in self.cards(stage) and self.position.at != TOWER:
            return ()
        wanted = self._extras
        for choice in self._open_choices(stage):
            wanted |= choice & self._pickers & ~stage.found or choice
        return tuple(
            search
            for index, find in enumerate(self.finds)
            if (wanted & ~stage.found) >> index & 1 and place in find.chests
            for search in self._tries_for(index, place, self.arms(stage))
        )

    def _each_try(self, find: int, place: Place, arms: Arms) -> list[Try]:
        kits = _useful_kits(place, arms, self.position.rules.bonus_order)
        return [self._try(find, place, arms, chance, alike) for chance, alike in kits]


@cache
def _useful_kits(
    place: Place, arms: Arms, order: BonusOrder
) -> list[tuple[float, tuple[Rings, ...]]]:
    """The kits in which every ring raises the chance, grouped by size and chance."""
    if place == FOREST:
        return [(1, (NO_RINGS,))]
    chances: dict[Rings, float] = {}
    groups = defaultdict(list)
    for size in range(_LARGEST_KIT + 1):
        for kit in kits(size):
            chance = fmean(event_odds(event, kit, arms, order).passes for event in EVENTS[place])
            chances[kit] = chance
            parts = (kit.minus(ring) for ring in kits(1))
            if chance > max(chances.get(part, 0) for part in parts):
                groups[size, chance].append(kit)
    return [(chance, tuple(alike)) for (_, chance), alike in groups.items()]


@cache
def _dragon_endings(bonus: int, order: BonusOrder) -> tuple[FinalStock, ...]:
    """The stocks in which every ring and every life raises the chance.

    Floats find these a hundred times faster than the exact odds, which the checker uses.
    """
    wins = win_chances(rules.DRAGON_POWER, rules.MAX_FIGHT_RINGS, bonus, order)
    misses = [float(1 - win) for win in wins]
    endings, weaker = [], [1.0] * (DRAGON_RINGS + 1)
    for life in range(rules.LIFE_TO_FIGHT, rules.MAX_LIFE + 1):
        loses = [
            min(miss * weaker[rings - spent] for spent, miss in enumerate(misses[: rings + 1]))
            for rings in range(DRAGON_RINGS + 1)
        ]
        for rings, loss in enumerate(loses):
            if loss < min(weaker[rings], loses[rings - 1] if rings else 1) * _SURELY_LESS:
                endings.append(FinalStock(rings, life, -log1p(-loss)))
        weaker = loses
    return tuple(endings)
