"""Plans against exhaustive search, and the choice of chests."""

from dataclasses import replace
from math import log

import pytest

from advisor.kalahen.itinerary import planning
from advisor.kalahen.itinerary.plan import Dice, Move, PlanRequest
from advisor.kalahen.itinerary.planning import NoneFound, find_plan
from advisor.kalahen.position import Chest, Pending, Position, Trap
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import ends
from advisor.kalahen.rules.places import TERRAINS
from advisor.kalahen.rules.rings import parse_rings as rings
from advisor.reading.errors import NoSolution
from tests.routes.cases import cards, journey, small_quest
from tests.routes.exhaustive import Exhaustive

TRAPS = HouseRules(traps=True)


def route(plan):
    return [(step.move, step.to) for step in plan.steps]


def test_a_plan_passes_only_on_a_turn_without_an_action():
    weak = Position("B", "B", 2, 0, rings("rr"), cards("potion:2"))
    weak = replace(weak, stored_cards=cards("owl:1 owl:2 owl:3"))
    rest = find_plan(weak).steps[0]
    assert (rest.move, rest.dragon, rest.drink_before, rest.drink_after) == (Move.PASS, (), (), ())
    assert find_plan(replace(weak, pending=Pending(acted=True))).steps[0].move is Move.ROAD


# Seeds are left out, here and below, only where the exhaustive search takes too long.
@pytest.mark.parametrize("seed", [*range(29), *range(30, 50)])
def test_a_journey_has_the_fewest_turns_then_the_most_life(seed):
    position, to, dice = journey(seed)
    try:
        plan = find_plan(position, PlanRequest(to=to, dice=dice))
    except NoSolution as reason:
        assert not isinstance(reason, NoneFound)
        assert Exhaustive(position, dice).journey(to, most_turns=20) is None
    else:
        assert plan.proved
        best = Exhaustive(position, dice).journey(to, plan.turns)
        assert (plan.turns, plan.ledger[-1].life) == best


@pytest.mark.parametrize("seed", [1, 4, 7, 11, 15, 16, 23, 29, 35, 37, 38, 48])
def test_a_quest_has_the_least_cost(seed):
    position, _ = small_quest(seed)
    plan = find_plan(position)
    cost = plan.turns - 5 * log(plan.chance)
    assert plan.proved
    assert cost == pytest.approx(Exhaustive(position, Dice()).quest(5, int(cost)), abs=1e-8)


@pytest.mark.parametrize("seed", [4, 11, 15, 37])
def test_a_quest_within_so_many_turns_is_the_likeliest(seed):
    position, _ = small_quest(seed)
    plan = find_plan(position, PlanRequest(turns=4))
    assert plan.proved
    assert -log(plan.chance) == pytest.approx(Exhaustive(position, Dice()).quest(None, 4), abs=1e-8)


@pytest.mark.parametrize("seed", [0, 5, 6, 12, 14, 19])
def test_following_the_markers_proves_the_same_cost(seed, monkeypatch):
    def cost():
        plan = find_plan(small_quest(seed)[0])
        assert plan.proved
        return plan.turns - 5 * log(plan.chance)

    usual = cost()
    monkeypatch.setattr(planning, "_FIRST_WIDTH", 1)
    assert cost() == pytest.approx(usual, abs=1e-8)


def test_a_dearer_risk_buys_chance_with_turns():
    position, _ = small_quest(3)
    plans = [find_plan(position, PlanRequest(risk_price=price)) for price in (0, 5, 30)]
    assert plans[0].turns <= plans[1].turns < plans[2].turns
    assert plans[0].chance <= plans[1].chance < plans[2].chance


def test_a_search_cut_short_gives_a_plan_that_is_not_called_optimal():
    plan = find_plan(small_quest(12)[0], work=1e-6)
    assert plan.steps[-1].dragon
    assert not plan.proved


def test_a_journey_goes_round_a_monster_or_levitates_over_it():
    position = Position("B", "2", gold=0, traps=(Trap(ends("2", "5")),), rules=TRAPS)
    plan = find_plan(position, PlanRequest(to="5"))
    assert (plan.turns, plan.chance) == (3, 1)
    flying = replace(position, rings=rings("rb"), rules=TRAPS._replace(levitation=True))
    assert route(find_plan(flying, PlanRequest(to="5"))) == [(Move.LEVITATE, "5")]


def test_a_journey_fights_when_there_is_no_way_round():
    traps = (Trap(ends("5", "gate1")),)
    position = Position("B", "gate1", rings=rings("r"), traps=traps, rules=TRAPS)
    plan = find_plan(position, PlanRequest(to="5"))
    assert plan.steps[0].monster[12] == rings("r")
    assert 0 < plan.chance < 1
    with pytest.raises(NoSolution, match="fatal or barred"):
        find_plan(replace(position, life=4), PlanRequest(to="5"))


def test_markers_can_strand_a_weak_warrior():
    position = Position("B", "gate1", life=1, dangerous=frozenset(TERRAINS[:1]))
    with pytest.raises(NoSolution, match="with 1 life"):
        find_plan(position, PlanRequest(to="B"))


def test_an_unknown_card_is_sought_where_it_is_likeliest():
    seen = {place: Chest(cards("sword"), seen=True) for place in "124"}
    position = Position("B", "2", cards=cards("sword owl:2 owl:3"), chests=seen)
    (search,) = [step for step in find_plan(position).steps if step.search]
    assert (search.to, str(search.search.take)) == ("3", "owl:1")
    assert 0 < search.search.presence < 1


def test_a_tower_parchment_is_out_of_reach_when_no_key_is_left():
    seen = {place: Chest(seen=True) for place in "123456"}
    with pytest.raises(NoSolution, match="the Tower needs a key"):
        find_plan(Position("B", "B", cards=cards("owl:1 owl:2"), chests=seen))


def test_a_weapon_out_of_reach_does_not_stop_a_quest():
    chests = {"2": Chest(cards("owl:1")), "tower": Chest(cards("sword"))}
    assert find_plan(Position("B", "V1", cards=cards("owl:2 owl:3"), chests=chests)).proved
