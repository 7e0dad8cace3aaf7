"""Positions in which counting turns gave wrong advice, and others of their kinds."""

import re
from dataclasses import replace
from random import Random

import pytest

from advisor.kalahen import actions as act
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Chest, Decision, Pending, Position, Rival
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, Card, parchment
from advisor.kalahen.rules.deck import stand_in_deck
from advisor.kalahen.rules.places import GATES, TERRAINS
from advisor.kalahen.rules.rings import Rings
from tests.advice.sample_games import warnings

OWL, FOX = ([parchment(series, stars) for stars in (1, 2, 3)] for series in ("owl", "fox"))
LEADER = Rival(
    "C", "2", rings=Rings(2, blue=2), cards=(FOX[2], KEY, SHIELD, SWORD), stored_cards=(*FOX[:2],)
)
BEHIND = Position(
    "B", "2", gold=5, rings=Rings(1, green=1), cards=(SHIELD, KEY, OWL[0]), rivals=(LEADER,)
)
FRESH = Position("B", "B", rings=Rings(1, 0, 1, 1))
SEARCHING, ENDING = Pending(Decision.SEARCH), Pending(Decision.END)


def best(position):
    return advise(position).options[0]


def reversed_deck():
    deck = stand_in_deck()
    piles = [
        tuple(sorted(card._replace(value=4 - card.value) if card.series else card for card in pile))
        for pile in deck[:3]
    ]
    return type(deck)(*piles, deck.monsters)


@pytest.mark.parametrize("pending", [Pending(), ENDING])
def test_a_leader_one_road_from_home_is_attacked_and_warned_of(pending):
    advice = advise(replace(BEHIND, pending=pending))
    assert advice.options[0].action == act.Attack("C")
    assert advice.options[0].win < 0.1
    (warning,) = warnings(advice)
    assert "castle C is about to win" in warning
    assert "86%" in warning


def test_rings_are_spent_on_a_teleport_to_reach_that_leader():
    far = replace(BEHIND, at="V4", rings=Rings(2, 1, 1, 1))
    chase = best(far)
    assert chase.action.to == "2"
    there = replace(BEHIND, rings=far.rings.minus(chase.action.rings), pending=ENDING)
    assert chase.win == best(there).win


def test_the_card_stolen_from_that_leader_breaks_the_formula():
    theft = Pending(Decision.STEAL, rival="C", offer=LEADER.cards)
    assert best(replace(BEHIND, pending=theft)).action == act.Take(FOX[2])


def test_a_player_who_can_win_first_ignores_that_leader():
    ready = replace(BEHIND, cards=(SHIELD, SWORD, *OWL))
    assert best(ready).action == act.Walk("B")
    assert 0.859 <= best(ready).win < 0.9


def test_a_rivals_progress_follows_from_what_they_hold_and_where():
    def against(**rival):
        return best(replace(FRESH, at="1", rivals=(Rival("D", rings=Rings(2), **rival),))).win

    junk = (OWL[0], FOX[0], parchment("hare", 1))
    assert against(at="V2", cards=(*OWL,)) < 0.1 < 0.3 < against(at="V2", cards=junk)
    # A blue card was fetched with a key, so a formula takes four cards.
    ripe = against(at="3", hidden=4, backs=("blue", "green", "green", "red"))
    assert ripe < against(at="3", hidden=4, backs=("green",) * 4) / 2


def test_no_warning_is_given_of_a_rival_who_cannot_have_a_formula():
    rival = LEADER._replace(cards=(), hidden=3, backs=("green",) * 3)
    assert not list(warnings(advise(replace(BEHIND, rivals=(rival,)))))
    rival = rival._replace(backs=("blue", "green", "green"))
    (warning,) = warnings(advise(replace(BEHIND, rivals=(rival,))))
    assert "may complete a formula" in warning


@pytest.mark.parametrize(
    "position",
    [
        replace(FRESH, at="2", pending=ENDING, rivals=(Rival("D", "2", 3, cards=(*OWL, KEY)),)),
        replace(
            FRESH,
            at="V1",
            cards=(KEY, SWORD, *OWL[:2]),
            gone=(OWL[2],),
            rivals=(Rival("D", "V1", 5, cards=(OWL[2],)),),
        ),
    ],
    ids=["helpless", "holding the last card"],
)
def test_harm_to_a_rival_is_not_taken_off_the_players_turns(position):
    option = best(position)
    assert option.action == act.Attack("D")
    assert option.turns > (1 if position.cards else 4)


@pytest.mark.parametrize("gold", [100, 200, 9_999])
def test_no_amount_of_gold_promises_the_impossible(gold):
    assert 6 < best(replace(FRESH, gold=gold)).turns < best(replace(FRESH, gold=0)).turns


@pytest.mark.parametrize("rivals", [(), (Rival("D", "D"),)])
def test_the_winning_card_is_sought_under_whatever_back_it_lies(rivals):
    chests = {"2": Chest((OWL[2],), seen=True)}
    beside = Position("B", "2", rings=Rings(2, 1, 1), cards=(*OWL[:2],), chests=chests)
    option = best(replace(beside, pending=SEARCHING, rivals=rivals))
    assert option.action == act.Search()
    assert option.turns < 4


def test_a_deck_with_its_stars_reversed_is_the_same_game():
    usual, other = best(FRESH), best(replace(FRESH, deck=reversed_deck()))
    assert other == usual
    near = replace(FRESH, at="5", cards=(KEY, SHIELD, OWL[2], OWL[1]), deck=reversed_deck())
    advice = advise(near)
    assert advice.options[0].action.to in GATES
    assert advice.loss(advice.option(act.Walk("gate1"))) < advice.toss_up


@pytest.mark.parametrize("at", ["B", "2"])
def test_no_reason_gives_odds_on_a_fight_that_is_forbidden(at):
    weak = Position("B", at, 4, rings=Rings(2), cards=(*OWL,), stored_rings=Rings(green=1))
    advice = advise(weak)
    reasons = Reasons(advice.position)
    assert not any(re.search(r"wins|opens it", reasons.of(o.action)) for o in advice.options)


def test_a_potion_in_hand_does_not_stop_the_choice_of_a_castle():
    start = Position("B", "B", 8, cards=(Card("potion", 3),), pending=Pending(Decision.CASTLE))
    assert len(advise(start).options) == 9


def test_a_leader_does_not_wait_for_markers_that_no_rival_can_afford_to_flip():
    stranded = (Rival("D", "5", 2), Rival("G", "tower", 1), Rival("A", "1", 5))
    held = (KEY, SWORD, SHIELD, *OWL[:2])
    leader = Position("C", "gate2", 10, cards=held, dangerous=frozenset(TERRAINS), rivals=stranded)
    advice = advise(leader)
    assert advice.option(act.Pass()).win < advice.options[0].win
    assert best(replace(leader, life=1)).action == act.Pass()


@pytest.mark.parametrize(("at", "onward"), [("B", "2"), ("V1", "2"), ("2", "5")])
def test_far_ahead_of_rivals_whose_turns_are_left_out_it_goes_for_the_last_card(at, onward):
    position = Position(
        "B",
        at,
        life=10,
        gold=10,
        rings=Rings(2, 2, 1, 2),
        cards=(KEY, SHIELD, SWORD),
        stored_rings=Rings(28, green=1),
        stored_cards=(FOX[0], OWL[0], FOX[2]),
        dangerous=frozenset(TERRAINS) - {"forest"},
        chests={"2": Chest((SWORD,), seen=True), "5": Chest((FOX[1], FOX[1]), seen=True)},
        rivals=tuple(Rival(castle, castle, rings=Rings(1, 1, 1)) for castle in "ADF"),
    )
    advice = advise(position)
    move = next(o for o in advice.options if not isinstance(o.action, act.Pack))
    assert move.win > 0.85
    assert getattr(move.action, "to", None) in (onward, "5")


def test_the_bot_does_not_wait_again_after_a_round_in_which_everyone_passed():
    stranded = Position(
        "B",
        "tower",
        life=5,
        gold=1,
        rings=Rings(1),
        cards=(KEY,),
        dangerous=frozenset(TERRAINS),
        rivals=tuple(Rival(castle, "gate1", life=10) for castle in "AD"),
    )
    game, bot = Game.from_position(stranded, Random(1)), AdvisorBot()
    first, second = (bot.choose(game.view(0), game.actions()) for _ in range(2))
    assert (first, type(second)) == (act.Pass(), act.Walk)
