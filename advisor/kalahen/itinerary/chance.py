"""The exact chance that following a plan works, from every way in which the real dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.cards import Card
from advisor.kalahen.deck import Monster
from advisor.kalahen.events import CLEAR, EVENTS, Fight
from advisor.kalahen.itinerary.plan import Move, Search, Step
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.places import FOREST, VILLAGES, Place
from advisor.kalahen.position import Position, without_monster
from advisor.kalahen.rings import NO_RINGS, Rings


class Setting(NamedTuple):
    """What no die can change about a step. `ambushed`: the dragon waits, but the plan goes on."""

    toll: int
    rests: bool
    weapons: int
    weapons_after: int
    ambushed: bool


class _Warrior(NamedTuple):
    life: int
    gold: int
    rings: Rings
    experience: int
    monsters: tuple[Monster, ...]


_Outcomes = Iterable[tuple[_Warrior, Fraction | int]]


class Chance:
    """Follows every warrior whom the steps so far may have left on course."""

    def __init__(self, position: Position, steps: Sequence[Step]) -> None:
        self._position = position
        self._still_to_pay = sum(map(_dearest, steps))
        start = _Warrior(
            position.life,
            position.gold,
            position.rings,
            position.experience,
            position.monsters,
        )
        self._warriors = {start: Fraction(1)}
        self._won = Fraction(0)

    def of(self, step: Step, setting: Setting) -> Fraction:
        """The chance that the next step works, if all before it did."""
        before = self._on_course()
        if (carry := step.carry) is not None:
            self._then(lambda w: [(w._replace(rings=carry), 1)])
        self._drink(step.drink_before)
        self._then(lambda w: self._move(w, step, setting))
        self._drink(step.drink_after)
        if step.to in VILLAGES and step.move is not Move.PASS:
            self._then(lambda w: [(w._replace(gold=w.gold + d), p) for d, p in rules.D6.items()])
            self._still_to_pay -= _dearest(step)
            self._then(lambda w: self._shop(w, step))
        if search := step.search:
            self._then(lambda w: self._search(w, step.to, search, setting.weapons))
        if step.dragon or setting.ambushed:
            for spent in step.dragon or (NO_RINGS,):
                self._attempt(spent.size, setting.weapons_after)
        if step.dragon:
            self._warriors = {}
        return self._on_course() / before if before else Fraction(0)

    def _on_course(self) -> Fraction:
        return sum(self._warriors.values(), self._won)

    def _then(self, outcomes: Callable[[_Warrior], _Outcomes]) -> None:
        after: dict[_Warrior, Fraction] = defaultdict(Fraction)
        for warrior, chance in self._warriors.items():
            for changed, odds in outcomes(warrior):
                if odds and changed.life > 0:
                    after[changed] += chance * odds
        self._warriors = after

    def _drink(self, potions: Sequence[Card]) -> None:
        if gain := sum(potion.value for potion in potions):
            self._then(lambda w: [(w._replace(life=rules.healed(w.life, gain)), 1)])

    def _win(self, warrior: _Warrior, power: int, rings: int, weapons: int) -> Fraction:
        if warrior.life < rules.LIFE_TO_FIGHT:
            return Fraction(0)
        order = self._position.rules.bonus_order
        return win_chance(power, rings, weapons + warrior.experience, order)

    def _move(self, warrior: _Warrior, step: Step, setting: Setting) -> _Outcomes:
        life = warrior.life
        if setting.rests:
            return [(warrior._replace(life=rules.healed(life, d)), p) for d, p in rules.D6.items()]
        if step.to == FOREST:
            return [(warrior._replace(life=life - d), p) for d, p in rules.D6.items()]
        moved = warrior._replace(life=life - setting.toll, rings=warrior.rings.minus(step.pay))
        if step.monster is None or not warrior.monsters:
            return [(moved, 1)]
        monsters, outcomes = warrior.monsters, []
        for monster in dict.fromkeys(monsters):
            spent = step.monster.get(monster.power, NO_RINGS)
            winner = moved._replace(rings=moved.rings.minus(spent))
            if monster.experience:
                left = without_monster(monsters, monster)
                winner = winner._replace(experience=winner.experience + 1, monsters=left)
            drawn = Fraction(monsters.count(monster), len(monsters))
            win = self._win(warrior, monster.power, spent.size, setting.weapons)
            outcomes.append((winner, drawn * win))
        return outcomes

    def _shop(self, warrior: _Warrior, step: Step) -> _Outcomes:
        rings = Rings(*map(max, warrior.rings, step.top_up or NO_RINGS))
        life = rules.healed(warrior.life, step.buy_life)
        cost = rules.price(rings.size - warrior.rings.size) + rules.price(life - warrior.life)
        if cost > warrior.gold or rings.size > rules.MAX_RINGS:
            return []
        # Gold beyond all that is still to be bought makes no difference.
        gold = min(warrior.gold - cost, self._still_to_pay)
        return [(warrior._replace(life=life, gold=gold, rings=rings), 1)]

    def _search(self, warrior: _Warrior, place: Place, search: Search, weapons: int) -> _Outcomes:
        if warrior.life < rules.LIFE_TO_FIGHT:
            return []
        if place == FOREST:
            return [(warrior, 1)]
        by_cost: dict[Rings, Fraction] = defaultdict(Fraction)
        for spent, chance in self._passes(warrior, place, search, weapons):
            by_cost[spent] += chance / len(EVENTS[place])
        return [(warrior._replace(rings=warrior.rings.minus(s)), p) for s, p in by_cost.items()]

    def _passes(
        self, warrior: _Warrior, place: Place, search: Search, weapons: int
    ) -> Iterator[tuple[Rings, Fraction]]:
        """Each way to open this very chest. A voyage ends the plan, even one that comes back."""
        for row, event in enumerate(EVENTS[place], start=1):
            if event is CLEAR:
                yield NO_RINGS, Fraction(1)
            elif row in search.spells:
                yield search.spells[row], Fraction(1)
            elif isinstance(event, Fight):
                for power, chance in event.powers.items():
                    spent = search.fights.get(power, NO_RINGS)
                    yield spent, chance * self._win(warrior, power, spent.size, weapons)

    def _attempt(self, rings: int, weapons: int) -> None:
        def after(warrior: _Warrior) -> _Outcomes:
            if warrior.life < rules.LIFE_TO_FIGHT:
                return [(warrior, 1)]
            win = self._win(warrior, rules.DRAGON_POWER, rings, weapons)
            self._won += self._warriors[warrior] * win
            return [(warrior._replace(life=warrior.life - rules.DRAGON_WOUND), 1 - win)]

        self._then(after)


def _dearest(step: Step) -> int:
    return rules.price((step.top_up or NO_RINGS).size) + rules.price(step.buy_life)
