"""Why a goal is out of reach, in a player's words."""

from collections.abc import Iterator
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.itinerary.candidates import Candidates, PlanStage
from advisor.kalahen.itinerary.goal import PlanGoal
from advisor.kalahen.rules.board import may_enter
from advisor.kalahen.rules.cards import KEY, SHIELD
from advisor.kalahen.rules.places import FOREST, TOWER, VILLAGES, Place, Terrain, place_text
from advisor.locale.messages import tr, trn
from advisor.maps.paths import cheapest_path


def out_of_reach(goal: PlanGoal, turns: int | None) -> str:
    """The reason given once the search has proved that there is no plan."""
    aim = tr("the dragon") if goal.dragon else tr("those chests")
    if goal.journey:
        aim = place_text(goal.end)
    if turns:
        return trn(
            "no plan reaches {aim} within {count} turn; allow more",
            "no plan reaches {aim} within {count} turns; allow more",
            turns,
            aim=aim,
        )
    return tr("no plan reaches {aim} alive: life, rings or open roads are lacking", aim=aim)


def plain_obstacle(candidates: Candidates) -> str | None:
    """A reason that shows without any planning."""
    position, goal = candidates.position, candidates.goal
    within_reach = {*position.cards, *(find.card for find in candidates.finds)}

    def barrier(place: Place) -> str | None:
        if (TOWER if place == FOREST else place) not in position.board.places:
            return tr("no road on this board leads to {place}", place=place_text(place))
        if place in (TOWER, FOREST) and KEY not in within_reach and position.at != TOWER:
            if place == FOREST:
                return tr("the Tower needs a key, and the Forest lies beyond it")
            return tr("the Tower needs a key")
        if place == FOREST and SHIELD not in within_reach:
            return tr("the Forest needs a shield")
        if not may_enter(place, position.castle, has_key=True):
            return tr(
                "nobody enters another's castle, and yours is {castle}", castle=position.castle
            )
        return None

    listed = (find.chests[0] for find in goal.choices[0] if len(find.chests) == 1)
    if reason := next(filter(None, map(barrier, (goal.end, *listed))), None):
        return reason
    if _is_stranded(candidates):
        return trn(
            "with {count} life, every way from {place} is fatal or barred",
            "with {count} life, every way from {place} is fatal or barred",
            position.life,
            place=place_text(position.at),
        )
    return None


class _Traveller(NamedTuple):
    place: Place
    life: int
    rings: int
    gold: int
    dangerous: frozenset[Terrain]


def _is_stranded(candidates: Candidates) -> bool:
    """Whether the markers doom a weak warrior, which the bounds are too hopeful to see."""
    position = candidates.position

    def is_saved(now: _Traveller) -> bool:
        can_teleport = candidates.start.teleports and now.place != TOWER
        strong = now.life >= rules.LIFE_TO_FIGHT or can_teleport
        return bool(strong) or now.place in (candidates.home, candidates.goal.end)

    def moves(now: _Traveller) -> Iterator[tuple[_Traveller, float]]:
        for travel in candidates.travels(PlanStage(0, 0), now.place):
            wound = (
                candidates.dice.forest if travel.to == FOREST else travel.terrain in now.dangerous
            )
            flipped = now.dangerous ^ {travel.terrain} if travel.terrain else now.dangerous
            place = candidates.home if travel.to == FOREST else travel.to
            then = _Traveller(place, now.life - wound, now.rings - travel.rings, now.gold, flipped)
            if then.life > 0 and then.rings >= 0 and not travel.monster:
                yield from ((after, 1) for after in _after_shopping(then, candidates.dice.gold))

    life = position.life + sum(potion.value for potion in candidates.potions)
    start = _Traveller(position.at, life, position.rings.size, position.gold, position.dangerous)
    return cheapest_path(start, is_saved, moves) is None


def _after_shopping(now: _Traveller, gold_die: int) -> Iterator[_Traveller]:
    if now.place not in VILLAGES:
        yield now
        return
    for life in range(rules.LIFE_TO_FIGHT + 1):
        for rings in range(rules.MAX_RINGS - now.rings + 1):
            gold = now.gold + gold_die - rules.price(life) - rules.price(rings)
            if gold >= 0:
                yield now._replace(life=now.life + life, rings=now.rings + rings, gold=gold)
