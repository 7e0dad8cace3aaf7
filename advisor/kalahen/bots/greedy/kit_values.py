"""What a kit of rings and a store of life are good for, at a chest or before the dragon."""

from functools import lru_cache
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.bots.greedy import turn_values
from advisor.kalahen.bots.greedy.turn_values import low_life_cost
from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.odds.searches import Arms, search_odds
from advisor.kalahen.position import Position
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE, MAX_RINGS, BonusOrder
from advisor.kalahen.rules.cards import SHIELD, SWORD
from advisor.kalahen.rules.events import WOUNDS
from advisor.kalahen.rules.places import CURSED, FOREST, Place
from advisor.kalahen.rules.rings import Rings, handfuls, kits

_CACHED = 2**15
MEAN_HEALING = float(rules.HEALING.mean(int))


class TripGoal(NamedTuple):
    """A chest and the whole turns that opening it saves, or the castle where the dragon waits."""

    place: Place
    stake: int
    arms: Arms
    order: BonusOrder


def goal_at(position: Position, place: Place, stake: float) -> TripGoal:
    sword, shield = SWORD in position.cards, SHIELD in position.cards
    order = position.rules.bonus_order
    return _armed_goal(place, round(stake), sword, shield, position.experience, order)


@lru_cache(maxsize=4096)
def _armed_goal(
    place: Place, stake: int, sword: bool, shield: bool, experience: int, order: BonusOrder
) -> TripGoal:
    """One object for each goal, which the caches then recognise at a glance."""
    return TripGoal(place, stake, Arms(sword, shield, sword + shield + experience), order)


@lru_cache(maxsize=_CACHED)
def _usable(rings: Rings) -> Rings:
    """No event takes more rings of one colour than a fight does, so kits share their odds."""
    return Rings(*(min(count, rules.MAX_FIGHT_RINGS) for count in rings))


@lru_cache(maxsize=_CACHED)
def _odds(place: Place, rings: Rings, arms: Arms, order: BonusOrder) -> tuple[float, float, float]:
    odds = search_odds(place, rings, arms, order)
    return float(odds.passes), float(odds.fail), float(odds.rings_spent)


@lru_cache(maxsize=256)
def wound_cost(place: Place, life: int) -> float:
    """The turns that failing a search costs in health."""
    wounds = WOUNDS[place]
    after = (
        sum(low_life_cost(life - wound) * n for wound, n in wounds.weights.items()) / wounds.total
    )
    return after - low_life_cost(life)


@lru_cache(maxsize=_CACHED)
def arrival_cost(goal: TripGoal, rings: Rings, life: float) -> float:
    """The turns that a try at the goal loses, less the kit left. `life` may be a mean."""
    whole = int(life // 1)
    if whole != life:
        return (arrival_cost(goal, rings, whole) + arrival_cost(goal, rings, whole + 1)) / 2
    if whole <= 0:
        return turn_values.DEATH
    if goal.place == FOREST:
        lives = [whole - face for face in rules.D6.weights]
        wasted = goal.stake + turn_values.WASTED_CROSSING
        lost = sum(
            low_life_cost(left) * (turn_values.WOUND_AT_HOME if left > 0 else 1) for left in lives
        )
        lost += wasted * sum(left < LIFE_TO_FIGHT for left in lives)
        return lost / len(lives) - turn_values.RING * (MAX_RINGS + rings.size / 4)
    if goal.place not in CURSED:
        return _dragon_cost(goal, rings.size, whole)
    kit = low_life_cost(whole) - turn_values.RING * rings.size
    if whole < LIFE_TO_FIGHT:
        return kit + goal.stake + turn_values.DEATH / 2
    _, fail, spent = _odds(goal.place, _usable(rings), goal.arms, goal.order)
    return kit + spent * turn_values.RING + fail * (goal.stake + wound_cost(goal.place, whole))


def _dragon_cost(goal: TripGoal, rings: int, life: int) -> float:
    """A second try takes one turn with two rings in hand, and otherwise a trip out and back."""
    chance = win_chance(rules.DRAGON_POWER, rules.MAX_FIGHT_RINGS, goal.arms.bonus, goal.order)
    miss, cost, reached = 1 - float(chance), 0.0, 1.0
    for _ in range(MAX_LIFE):
        if life < LIFE_TO_FIGHT:
            cost += reached * (1 + (LIFE_TO_FIGHT - life) / MEAN_HEALING)
            life = LIFE_TO_FIGHT + 1
        reached *= miss
        rings -= rules.MAX_FIGHT_RINGS
        cost += reached * (1 if rings >= 0 else 2)
        life -= rules.DRAGON_WOUND
    return cost


def _usefulness(goal: TripGoal, rings: Rings) -> float:
    """Mostly the goal's own odds, with the other places to break ties."""
    rings = _usable(rings)
    here = _odds(goal.place, rings, goal.arms, goal.order)[0] if goal.place in CURSED else 0
    return here + _versatility(rings, goal.arms, goal.order) / 4


@lru_cache(maxsize=_CACHED)
def _versatility(rings: Rings, arms: Arms, order: BonusOrder) -> float:
    return sum(_odds(place, rings, arms, order)[0] for place in CURSED) / len(CURSED)


@lru_cache(maxsize=_CACHED)
def best_to_add(goal: TripGoal, rings: Rings, count: int) -> Rings:
    """The colours to ask for."""
    return _best_to_add(goal._replace(stake=0), rings, count)


@lru_cache(maxsize=_CACHED)
def _best_to_add(goal: TripGoal, rings: Rings, count: int) -> Rings:
    if rings.size + count > MAX_RINGS:
        # What cannot be carried is wanted only as a spare, of any colour.
        room = max(0, MAX_RINGS - rings.size)
        return _best_to_add(goal, rings, room).plus(Rings(red=count - room))
    return max(kits(count), key=lambda kit: _usefulness(goal, rings.plus(kit)))


@lru_cache(maxsize=_CACHED)
def best_to_spend(goal: TripGoal, rings: Rings, count: int) -> Rings:
    """The colours that will be missed least."""
    return _best_to_spend(goal._replace(stake=0), rings, count)


@lru_cache(maxsize=_CACHED)
def _best_to_spend(goal: TripGoal, rings: Rings, count: int) -> Rings:
    return max(handfuls(rings, count), key=lambda kit: _usefulness(goal, rings.minus(kit)))


def best_of(goal: TripGoal, choices: list[Rings]) -> Rings:
    """The best kit to be left with."""
    return max(choices, key=lambda kit: _usefulness(goal, kit))


def best_load(goal: TripGoal, carried: Rings, stored: Rings) -> Rings:
    """The rings to take from home."""
    owned = Rings(*(min(MAX_RINGS, count) for count in carried.plus(stored)))
    return _best_load(goal._replace(stake=0), owned)


@lru_cache(maxsize=4096)
def _best_load(goal: TripGoal, owned: Rings) -> Rings:
    load = owned
    while load.size > MAX_RINGS:
        spares = [load.minus(ring) for ring in handfuls(load, 1)]
        load = min(spares, key=max) if load.size > MAX_RINGS + 1 else best_of(goal, spares)
    return load


@lru_cache(maxsize=_CACHED)
def baskets(gold: int, rings: int, wounds: int) -> tuple[tuple[int, int, int], ...]:
    """The rings, life and price of each purchase that could not be larger for the same gold."""

    def amounts(room: int) -> list[int]:
        return [n for n in range(room + 1) if n == room or rules.price(n + 1) > rules.price(n)]

    return tuple(
        (count, life, cost)
        for count in amounts(MAX_RINGS - rings)
        for life in amounts(wounds)
        if (cost := rules.price(count) + rules.price(life)) <= gold
    )
