"""Every way in which the real dice can take one step of a plan."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import Any, NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.itinerary import adapting
from advisor.kalahen.itinerary.plan import Move, PlannedSearch, PlanStep
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.position import Position, without_monster
from advisor.kalahen.rules.cards import SHIELD, SWORD, Card
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.events import CLEAR, EVENTS, VOYAGE, Fight, Spell, counters
from advisor.kalahen.rules.places import FOREST, VILLAGES
from advisor.kalahen.rules.rings import NO_RINGS, Rings


class StepSetting(NamedTuple):
    """What no die can change about a step. `ambushed`: the dragon waits, but the plan goes on.

    The positions are the plan's own count: before the step, about to move, arrived, and after it.
    """

    toll: int
    rests: bool
    ambushed: bool
    before: Position
    ready: Position
    arrived: Position
    after: Position


class WarriorState(NamedTuple):
    """What the dice can change. At home `rings` has the store in it."""

    life: int
    gold: int
    rings: Rings
    store: Rings
    experience: int
    monsters: tuple[Monster, ...]
    retries: int = 0
    """The turns that this step has spent on further attempts at the dragon."""

    @classmethod
    def of(cls, position: Position) -> "WarriorState":
        rings = adapting.within_reach(position)
        store = position.rings.plus(position.stored_rings).minus(rings)
        return cls(
            position.life, position.gold, rings, store, position.experience, position.monsters
        )


class Fate(Enum):
    ON_COURSE = auto()
    WON = auto()
    DEAD = auto()
    SHORT = auto()
    """The step was not begun."""
    BARRED = auto()
    """A wandering monster won, or could not be fought."""
    STALLED = auto()
    """Arrived, but too weak or too poor for the business."""
    FAILED = auto()
    """The search failed; its wound is still to be rolled."""
    VOYAGE = auto()
    REPELLED = auto()
    """The dragon stands, or the warrior is too weak to face it."""


Chances = Mapping[WarriorState, Any]
"""Fractions or floats: whichever go in come out."""
_Outcomes = Iterable[tuple[Fate, WarriorState, Fraction | int]]
ON = Fate.ON_COURSE


def step_outcomes(
    warriors: Chances, step: PlanStep, setting: StepSetting
) -> Mapping[Fate, Chances]:
    """Where a step leaves each of the warriors who may be about to take it."""
    return _Turn(warriors, step, setting).played()


def is_ready(warrior: WarriorState, step: PlanStep, setting: StepSetting) -> bool:
    return adapting.can_begin(step, warrior.life, warrior.rings.size, setting.toll)


class _Turn:
    def __init__(self, warriors: Chances, step: PlanStep, setting: StepSetting) -> None:
        self._step, self._setting = step, setting
        self._ends: dict[Fate, dict[WarriorState, Any]] = defaultdict(lambda: defaultdict(int))
        self._ends[ON].update(warriors)
        self._searches: dict[tuple[Rings, int], list[tuple[Fate, Rings, Fraction]]] = {}

    def played(self) -> Mapping[Fate, Chances]:
        step, setting = self._step, self._setting
        self._then(self._set_out)
        self._drink(step.drink_before)
        self._then(self._move)
        self._drink(step.drink_after)
        if step.to in VILLAGES and step.move is not Move.PASS:
            self._then(
                lambda w: [(ON, w._replace(gold=w.gold + d), p) for d, p in rules.D6.items()]
            )
            self._then(self._shop)
        if step.search:
            self._then(self._search)
        if step.gift.size:
            self._then(self._come_home)
        if setting.ambushed:
            self._then(lambda w: self._attempt(w, adapting.ambush(step), 0, ON))
        for number, rings in enumerate(step.dragon):
            self._then(lambda w: self._attempt(w, rings, number, Fate.REPELLED))  # noqa: B023
        if step.dragon:
            self._then(lambda w: [(Fate.REPELLED, w, 1)])
        return self._ends

    def _then(self, fates: Callable[[WarriorState], _Outcomes]) -> None:
        for warrior, chance in self._ends.pop(ON, {}).items():
            for fate, changed, odds in fates(warrior):
                if odds:
                    self._ends[fate if changed.life > 0 else Fate.DEAD][changed] += chance * odds

    def _set_out(self, warrior: WarriorState) -> _Outcomes:
        if not is_ready(warrior, self._step, self._setting):
            return [(Fate.SHORT, warrior, 1)]
        hand = adapting.load(self._step, warrior.rings)
        if hand is None:
            return [(ON, warrior, 1)]
        # A fixed plan never counts on what is left over, so that need not be followed.
        store = warrior.rings.minus(hand) if self._step.adapts else NO_RINGS
        return [(ON, warrior._replace(rings=hand, store=store), 1)]

    def _drink(self, potions: Sequence[Card]) -> None:
        if gain := sum(potion.value for potion in potions):
            self._then(lambda w: [(ON, w._replace(life=rules.healed(w.life, gain)), 1)])

    def _win(self, warrior: WarriorState, power: int, rings: int, counted: Position) -> Fraction:
        bonus = counted.bonus - counted.experience + warrior.experience
        return win_chance(power, rings, bonus, counted.rules.bonus_order)

    def _move(self, warrior: WarriorState) -> _Outcomes:
        step, life = self._step, warrior.life
        if self._setting.rests:
            healed = ((rules.healed(life, face), p) for face, p in rules.HEALING.items())
            return [(ON, warrior._replace(life=life), p) for life, p in healed]
        if step.to == FOREST:
            return [(ON, warrior._replace(life=life - face), p) for face, p in rules.D6.items()]
        if step.monster is not None and warrior.monsters:
            return self._wanderers(warrior, step.monster)
        rings = warrior.rings.minus(adapting.payment(step, step.pay, warrior.rings))
        return [(ON, warrior._replace(life=life - self._setting.toll, rings=rings), 1)]

    def _wanderers(self, warrior: WarriorState, spends: Mapping[int, Rings]) -> _Outcomes:
        if warrior.life < rules.LIFE_TO_FIGHT:
            yield Fate.BARRED, warrior, 1
            return
        monsters = warrior.monsters
        for monster in dict.fromkeys(monsters):
            spent = adapting.payment(self._step, spends.get(monster.power, NO_RINGS), warrior.rings)
            armed = warrior._replace(rings=warrior.rings.minus(spent))
            winner = armed._replace(life=warrior.life - self._setting.toll)
            if monster.experience:
                left = without_monster(monsters, monster)
                winner = winner._replace(experience=winner.experience + 1, monsters=left)
            drawn = Fraction(monsters.count(monster), len(monsters))
            win = self._win(warrior, monster.power, spent.size, self._setting.ready)
            yield ON, winner, drawn * win
            yield Fate.BARRED, armed._replace(life=warrior.life - monster.wound), drawn * (1 - win)

    def _shop(self, warrior: WarriorState) -> _Outcomes:
        rings, life = adapting.purchase(self._step, warrior.rings, warrior.life, warrior.gold)
        gold, hand = warrior.gold - rules.price(rings.size) - rules.price(life), warrior.rings
        if gold < 0 or hand.size + rings.size > rules.MAX_RINGS:
            return [(Fate.STALLED, warrior, 1)]
        return [
            (ON, warrior._replace(life=warrior.life + life, gold=gold, rings=hand.plus(rings)), 1)
        ]

    def _search(self, warrior: WarriorState) -> _Outcomes:
        if warrior.life < rules.LIFE_TO_FIGHT:
            return [(Fate.STALLED, warrior, 1)]
        if self._step.to == FOREST:
            return [(ON, warrior, 1)]
        kit = warrior.rings, warrior.experience
        if kit not in self._searches:
            assert self._step.search
            ends: dict[tuple[Fate, Rings], Fraction] = defaultdict(Fraction)
            for fate, spent, chance in self._events(warrior, self._step.search):
                ends[fate, warrior.rings.minus(spent)] += chance
            rows = len(EVENTS[self._step.to])
            self._searches[kit] = [(*end, chance / rows) for end, chance in ends.items()]
        return [(fate, warrior._replace(rings=left), p) for fate, left, p in self._searches[kit]]

    def _events(
        self, warrior: WarriorState, search: PlannedSearch
    ) -> Iterator[tuple[Fate, Rings, Fraction | int]]:
        step, counted, hand = self._step, self._setting.arrived, warrior.rings
        for row, event in enumerate(EVENTS[step.to], start=1):
            if isinstance(event, Spell):
                prices = counters(event, hand, SWORD in counted.cards, SHIELD in counted.cards)
                price = adapting.spell_payment(step, row, prices)
                yield (Fate.FAILED, NO_RINGS, 1) if price is None else (ON, price, 1)
            elif isinstance(event, Fight):
                for power, chance in event.powers.items():
                    spent = adapting.payment(step, search.fights.get(power, NO_RINGS), hand)
                    win = self._win(warrior, power, spent.size, counted)
                    yield ON, spent, chance * win
                    yield Fate.FAILED, spent, chance * (1 - win)
            else:
                yield {CLEAR: ON, VOYAGE: Fate.VOYAGE}[event], NO_RINGS, 1

    def _come_home(self, warrior: WarriorState) -> _Outcomes:
        stock = warrior.rings.plus(warrior.store).plus(self._step.gift)
        if not self._step.adapts:
            stock = NO_RINGS  # It will set out with exactly the listed rings.
        return [(ON, warrior._replace(rings=stock, store=NO_RINGS), 1)]

    def _attempt(self, warrior: WarriorState, wanted: Rings, number: int, unfit: Fate) -> _Outcomes:
        spent = adapting.payment(self._step, wanted, warrior.rings)
        if warrior.life < rules.LIFE_TO_FIGHT or (number and spent.size < wanted.size):
            return [(unfit, warrior, 1)]
        win = self._win(warrior, rules.DRAGON_POWER, spent.size, self._setting.after)
        left = warrior.rings.minus(spent) if self._step.adapts else warrior.rings
        armed = warrior._replace(rings=left, retries=number)
        beaten = armed._replace(life=warrior.life - rules.DRAGON_WOUND)
        return [(Fate.WON, armed, win), (ON, beaten, 1 - win)]
