"""The route with the fewest expected turns, against exhaustive search and the engine."""

from dataclasses import replace
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev

import pytest

from advisor.kalahen import actions as act
from advisor.kalahen.advice.evaluator import Values
from advisor.kalahen.advice.knowledge import DONE, OPENING, OVER
from advisor.kalahen.advice.position_encoding import situation_of
from advisor.kalahen.bots.follower import Follower
from advisor.kalahen.engine.game import Game
from advisor.kalahen.itinerary.adapting import can_begin
from advisor.kalahen.itinerary.costs import Costs
from advisor.kalahen.itinerary.cp_sat import Budget
from advisor.kalahen.itinerary.fallbacks import least_to_begin
from advisor.kalahen.itinerary.likely_goal import likely_goal
from advisor.kalahen.itinerary.plan import FirstMove, Move, PlanRequest
from advisor.kalahen.itinerary.planning import cheapest, cheapest_from
from advisor.kalahen.itinerary.priced_candidates import PricedCandidates
from advisor.kalahen.itinerary.route import find_route
from advisor.kalahen.itinerary.route_average import route_average
from advisor.kalahen.position import Chest, Decision, Pending, Position, Rival, Trap
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import ends
from advisor.kalahen.rules.places import CHESTS
from advisor.kalahen.rules.rings import parse_rings as rings
from tests.routes.cases import cards, small_quest
from tests.routes.exhaustive_priced import PricedExhaustive

GAMES = 1_500
FRESH = Position("B", "B", rings=rings("rgb"))


def chests(**listed):
    return {name.removeprefix("at"): Chest(cards(text)) for name, text in listed.items()}


def priced(position):
    candidates, budget = PricedCandidates(position, likely_goal(position)), Budget(None, inf)
    return candidates, Costs(candidates, PlanRequest(), budget.check), budget


def all_seen(position):
    return replace(position, chests=dict.fromkeys(CHESTS, Chest(seen=True)) | position.chests)


# Seeds are left out only where the exhaustive search takes too long.
@pytest.mark.parametrize("seed", [0, 1, 7, 11, 15, 16, 21, 23, 29, 31, 32, 35, 37])
def test_the_shortlisted_route_has_the_least_price(seed):
    position = all_seen(small_quest(seed)[0])
    candidates, costs, budget = priced(position)
    found, proved = cheapest(candidates, PlanRequest(), costs, budget)
    assert proved
    assert found.cost == pytest.approx(PricedExhaustive(position).cheapest(found.cost + 0.01))


@pytest.mark.parametrize("seed", [4, 11, 15])
def test_the_cheapest_route_is_the_cheapest_of_some_first_move(seed):
    position = all_seen(small_quest(seed)[0])
    candidates, costs, budget = priced(position)
    best = cheapest(candidates, PlanRequest(), costs, budget)[0].cost
    travels = candidates.travels(candidates.start, position.at)
    moves = {FirstMove(travel.move, travel.to, travel.plays_card) for travel in travels}
    moves |= {FirstMove(Move.PASS, position.at, dragon) for dragon in (False, True)}
    results = [cheapest_from(move, best + 2, candidates, costs, budget) for move in sorted(moves)]
    assert all(proved for _, proved in results)
    prices = [found.cost for found, _ in results if found]
    assert min(prices) == pytest.approx(best)
    assert max(prices) > best or len(prices) < len(moves)


class MadeUpOutlook:
    """Turns that hang on all that the dice can change, so that a slip in any of it shows."""

    def evaluate(self, me):
        kit = me.rings.plus(me.reserve)
        means = 2 * me.life + me.gold / 2 + 2 * kit.size + kit.green + 3 * me.experience
        return Values(0, 60 - means + me.at / 2 + 5 * (me.phase == OPENING), 0)


def followed(start, plan, random):
    """One game's turns: those played by the plan, and then the made-up outlook's."""
    game, follower, turns = start.copy(), Follower(plan), set()
    view = game.view(0)
    while not game.ending:
        if game.chance:
            game.resolve(game.chance.draw(random))
            continue
        now = view.position()
        decision = now.pending.decision
        action = follower.next_action(now, game.actions())
        if now.at == "forest" and not any(s.search and s.to == "forest" for s in plan.steps):
            action = action or act.Decline()
        elif decision is Decision.RINGS and now.at == "forest" and now.life < 5:
            action = None
        if action is None:
            phase = {Decision.MOVE: OVER, Decision.CARD: OPENING, Decision.RINGS: DONE}[decision]
            return len(turns) + MadeUpOutlook().evaluate(situation_of(now, phase)).turns
        turns.add(game.turns)
        game.apply(action)
    return len(turns) + 40 * bool(game.dead)


QUESTS = {
    "unopened": FRESH,
    "last card": Position(
        "B", "V1", 9, 7, rings("g"), cards("sword owl:2 owl:3"), chests=chests(at2="owl:1")
    ),
    "two cards": Position(
        "E",
        "V4",
        7,
        11,
        rings("br"),
        cards("key sword potion:3 fox:1"),
        stored_rings=rings("gg"),
        chests=chests(at4="shield", at6="fox:2", tower="fox:3"),
    ),
    "by the Forest": Position(
        "B", "5", 9, 0, rings("r"), cards("key shield owl:1 owl:2"), chests=chests(forest="owl:3")
    ),
    "unarmed dragon": Position("B", "B", 3, 0, rings("r"), stored_cards=cards("owl:1 owl:2 owl:3")),
    "past a monster": Position(
        "B",
        "gate1",
        rings=rings("ry"),
        cards=cards("key shield owl:1 owl:2 owl:3"),
        traps=(Trap(ends("gate1", "tower")), Trap(ends("5", "gate1"))),
        rules=HouseRules(traps=True),
    ),
}


@pytest.mark.parametrize("name", QUESTS)
def test_the_engine_bears_out_the_expected_turns_of_a_route_and_its_fallbacks(name):
    position, random = QUESTS[name], Random(name)
    plan = find_route(position).plan
    said = route_average(position, plan.steps, lambda _: MadeUpOutlook()).turns
    start = Game.from_position(position, random)
    seen = [followed(start, plan, random) for _ in range(GAMES)]
    assert fmean(seen) == pytest.approx(said, abs=4 * stdev(seen) / sqrt(len(seen)))


def test_a_fresh_warrior_goes_to_look_and_names_no_series():
    steps = find_route(FRESH).plan.steps
    searches = [step for step in steps if step.search]
    assert all(step.ends_in_asking for step in searches)
    assert all(step.search.unnamed for step in searches if step.search.take.series)
    assert any(step.search.take in cards("sword shield") for step in searches)


@pytest.mark.parametrize("name", QUESTS)
def test_the_least_that_a_step_is_said_to_need_is_just_enough(name):
    plan = find_route(QUESTS[name]).plan
    for step, line in zip(plan.steps, plan.ledger, strict=True):
        life, count = least_to_begin(step, line.toll)
        assert can_begin(step, life, count, line.toll)
        assert life == 1 or not can_begin(step, life - 1, 99, line.toll)
        assert not can_begin(step, 12, count - 1, line.toll)


def test_a_healing_die_counts_for_more_than_its_worst():
    hurt = replace(
        QUESTS["unarmed dragon"], life=2, rings=rings("rrrr"), cards=cards("sword shield")
    )
    rest, dragon = find_route(hurt).plan.steps
    assert (rest.move, bool(dragon.dragon)) == (Move.PASS, True)


def test_no_search_is_planned_at_a_life_that_its_wound_would_often_end():
    weak = Position("B", "gate1", 5, 15, rings("rrygb"), cards("key owl:1 owl:2"))
    plan = find_route(replace(weak, chests=chests(tower="owl:3"))).plan
    (life,) = [line.life for step, line in zip(*plan[:2], strict=True) if step.to == "tower"]
    assert life >= 8


def test_rings_left_over_from_one_search_are_counted_on():
    plan = find_route(QUESTS["two cards"]).plan
    searched = [(step.search, line) for step, line in zip(*plan[:2], strict=True) if step.search]
    assert any(search.kept.size for search, _ in searched)
    assert all(line.rings.covers(search.kept) for search, line in searched)


def test_an_attack_that_the_advice_prefers_is_reported_with_its_gain():
    leader = Rival("C", "2", rings=rings("rrbb"), cards=cards("fox:1 fox:2 fox:3 sword shield"))
    route = find_route(Position("B", "2", rings=rings("rg"), cards=cards("key"), rivals=(leader,)))
    assert route.advised_instead.action == act.Attack("C")
    assert route.loss > 0


def test_the_starting_rings_suit_the_first_search():
    route = find_route(Position("B", "B", pending=Pending(Decision.RINGS, due=3)))
    assert route.starting_rings.size == 3
    assert route.plan.steps[0].carry == route.starting_rings


def test_a_formula_is_not_taken_home_for_rings_in_a_fallback():
    position = Position("B", "5", 12, 0, rings("rgb"), cards("owl:1 owl:2 owl:3"))
    for step in find_route(replace(position, chests=chests(at2="sword"))).plan.steps:
        assert not (step.search and step.fallback and step.fallback[0].to == "B")


def test_the_series_whose_last_card_is_at_hand_is_finished_however_deep_it_lies():
    held = cards("key shield sword owl:1 owl:2 fox:2 fox:3")
    position = Position("B", "gate1", cards=held, chests=chests(forest="owl:3", at4="fox:1"))
    assert [step.to for step in find_route(position).plan.steps] == ["tower", "forest"]


def test_the_advice_is_compared_after_its_own_repacking():
    position = Position(
        "B", "B", gold=0, cards=cards("key owl:1 owl:3"), stored_rings=rings("rrygbbb")
    )
    route = find_route(replace(position, chests=chests(at6="owl:2")))
    assert route.plan.steps[0].as_first_move in route.advised.moves
    assert any(move.move is Move.TELEPORT for move in route.advised.moves)
    assert route.loss >= 0


def test_at_the_end_of_a_turn_no_forbidden_attack_is_suggested():
    leader = Rival("C", "2", cards=cards("fox:1 fox:2 fox:3"))
    position = Position("B", "2", rings=rings("rg"), attacked="C", rivals=(leader,))
    assert find_route(replace(position, pending=Pending(Decision.END))).advised_instead is None


@pytest.mark.parametrize(
    ("life", "attempts", "returns"), [(5, 1, False), (8, 3, False), (12, 3, True)]
)
def test_the_dragon_is_tried_while_rings_and_life_last(life, attempts, returns):
    ready = Position("B", "B", life, 0, rings("rrggbb"), cards("sword shield owl:1 owl:2 owl:3"))
    step = find_route(ready).plan.steps[-1]
    assert (len(step.dragon), bool(step.fallback)) == (attempts, returns)
