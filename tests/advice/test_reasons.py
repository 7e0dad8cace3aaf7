"""Reasons and warnings state facts, so each is held to the rules, whatever the network thinks."""

from dataclasses import replace
from io import BytesIO, TextIOWrapper
from random import Random

import pytest

from advisor.kalahen import actions as act
from advisor.kalahen.advice.estimate_text import about
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Chest, Decision, Foe, Goods, Pending, Position, Rival, Trap
from advisor.kalahen.rules import STARS, HouseRules
from advisor.kalahen.rules.board import Board, stand_in_board
from advisor.kalahen.rules.cards import KEY, POTION, SHIELD, SWORD, Card, parchment
from advisor.kalahen.rules.rings import Rings
from tests.advice.sample_games import warnings

OWL, FOX = (tuple(parchment(series, stars) for stars in STARS) for series in ("owl", "fox"))
TONIC = Card(POTION, 3)
GEAR = (KEY, SWORD, SHIELD)
ONE_SHORT = Rival("C", "2", stored_cards=FOX[:2])
LEADER = ONE_SHORT._replace(cards=(FOX[2],))
HOME_ROAD = stand_in_board().exits["2"]["C"]


def reason(action, at, **facts):
    return Reasons(Position("B", at, **facts)).of(action)


def warning(rival, at="V1", **facts):
    return " ".join(warnings(advise(Position("B", at, rivals=(rival,), **facts))))


def test_a_potion_makes_up_for_the_toll_before_the_dragon():
    start = Position("B", "2", 5, cards=(*OWL, TONIC), dangerous=frozenset({"steppe"}))
    game = Game.from_position(start, Random(0))
    for action in (act.Walk("B"), act.Drink(TONIC), act.TakeRings(Rings(2))):
        game.apply(action)
    assert game.state.pending.foe is Foe.DRAGON
    assert Reasons(start).of(act.Walk("B")).endswith("wins 65.0%, once you have drunk")
    assert "you need 5 life" in Reasons(replace(start, cards=OWL)).of(act.Walk("B"))


def test_with_a_formula_a_step_is_told_by_whether_it_leads_home():
    assert reason(act.Walk("2"), "5", cards=OWL) == "on the way home"
    assert reason(act.Walk("V1"), "1", cards=OWL).startswith("on the way home; a d6")
    assert reason(act.Walk("gate2"), "6", cards=OWL) == "brings you no nearer home"
    assert reason(act.Walk("gate2"), "6", cards=(*OWL, KEY, SHIELD)) == "on the way home"


def test_no_way_leads_through_a_locked_tower_or_over_a_blocked_bridge():
    last = {"cards": OWL[:2], "chests": {"6": Chest((OWL[2],))}}
    assert "on the way" not in reason(act.Walk("gate1"), "5", **last)
    blocked = (Trap(stand_in_board().exits["5"]["2"].ends, blocks_bridge=True),)
    assert reason(act.Walk("1"), "5", cards=(*OWL, *GEAR)) == "brings you no nearer home"
    assert reason(act.Walk("1"), "5", cards=OWL, traps=blocked) == "on the way home"


def test_a_step_out_to_search_again_is_called_that():
    again = {"cards": (OWL[0], OWL[2], *GEAR), "chests": {"5": Chest((OWL[1],))}}
    assert reason(act.Walk("2"), "5", **again).startswith("a step out, since a search of Arakhen")


@pytest.mark.parametrize(
    ("life", "potions", "words"),
    [
        (12, (), "owl:3, 7 rings and the way home, for a d6 of life"),
        (7, (), "owl:3 if 5 life is left, 7 rings and the way home, for a d6 of life"),
        (4, (), "7 rings and the way home, for a d6 of life (50% fatal)"),
        (
            4,
            (TONIC,),
            "owl:3 if 5 life is left, 7 rings and the way home, for a d6 of life (50% fatal)",
        ),
    ],
)
def test_the_forests_chest_is_promised_only_to_a_warrior_who_can_search_it(life, potions, words):
    cards, chests = (*OWL[:2], *GEAR, *potions), {"forest": Chest((OWL[2],))}
    assert reason(act.Walk("forest"), "tower", life=life, cards=cards, chests=chests) == words


def test_a_helper_is_told_of_the_wound_and_of_the_chest():
    facts = {"cards": (*OWL[:2], *GEAR), "chests": {"forest": Chest((OWL[2],))}, "life": 5}
    gains = "7 rings and the way home, out of turn"
    assert reason(act.Join(), "tower", **facts) == f"owl:3, {gains}"
    assert reason(act.Join(), "5", **facts) == f"{gains}, for 1 life"


def test_a_wound_that_may_kill_says_so():
    spell = Pending(Decision.SPELL, event=1)
    assert "4 to 9 life (83% fatal)" in reason(act.Decline(), "tower", life=5, pending=spell)
    assert "fatal" not in reason(act.Decline(), "tower", life=10, pending=spell)


def test_the_satyrs_pay_only_what_there_is_room_for():
    assert reason(act.Stake(Goods.LIFE), "gate1").startswith("can only lose")
    assert reason(act.Stake(Goods.LIFE), "gate1", life=11).startswith("gains 0.")
    assert reason(act.Stake(Goods.GOLD), "gate1") == "gains 1.50 gold on average"


@pytest.mark.parametrize(("target", "words"), [(6, "wins 3 stakes"), (9, "loses the stake")])
def test_a_keep_against_the_satyrs_gives_its_odds(target, words):
    throw = Pending(Decision.THROW, foe=Foe.SATYRS, power=target, dice=(1, 2, 3))
    assert reason(act.Keep((1, 2, 3)), "gate1", pending=throw) == f"{words} 100%"


def test_a_purchase_of_life_and_rings_tells_of_both():
    words = reason(act.Buy(Rings(1), 3), "V1", life=3, cards=OWL)
    assert words.startswith("brings you to 6 life; an attempt on the dragon")
    assert words.endswith("with 1 to spare")


def test_small_choices_say_what_they_change():
    assert "heal you again" in reason(act.Pass(), "B", life=4, rested=True)
    assert reason(act.Discard("owl"), "2", cards=OWL[:2]).startswith("gives up owl:1 and owl:2")
    end = {"life": 6, "cards": (TONIC,), "pending": Pending(Decision.END)}
    assert "potion" in reason(act.Decline(), "2", **end)
    assert "risks no card" in reason(act.Decline(), "2", rivals=(LEADER,), **end)


@pytest.mark.parametrize(
    ("rival", "words"),
    [
        (Rival("C", "2", cards=FOX, stored_cards=OWL[:1]), "carries a formula"),
        (LEADER, "carries part of a whole formula"),
        (Rival("C", "2", cards=OWL[2:]), "carries your last parchment"),
        (Rival("C", "2", life=1), "carries no card, and with 1 life dies"),
    ],
)
def test_an_attack_names_what_is_at_stake(rival, words):
    assert words in reason(act.Attack("C"), "2", cards=OWL[:2], rivals=(rival,))


def test_a_monster_on_the_road_home_qualifies_the_warning_unless_it_can_be_flown_over():
    facts = {"traps": (Trap(HOME_ROAD.ends),), "rules": HouseRules(traps=True)}
    assert warning(LEADER, **facts).endswith(
        "65% of the time. That supposes a way past the monster on the road."
    )
    assert warning(LEADER._replace(rings=Rings(3)), **facts).endswith("65% of the time.")


def test_a_blocked_bridge_on_the_road_home_stops_a_win_next_turn():
    board = Board(r._replace(bridge=r.bridge or r == HOME_ROAD) for r in stand_in_board().roads)
    traps = (Trap(HOME_ROAD.ends, blocks_bridge=True),)
    assert "cannot win" in warning(LEADER, board=board, traps=traps, rules=HouseRules(traps=True))


def test_face_down_cards_are_not_taken_to_be_useless():
    assert "at least 65%" in warning(LEADER._replace(hidden=1))
    assert "known to carry" in warning(LEADER._replace(at="5", hidden=1))


def test_a_rival_who_can_steal_the_last_parchment_is_warned_of():
    assert "can rob you here of fox:3" in warning(ONE_SHORT, "2", cards=FOX[2:])
    assert not warning(ONE_SHORT, "V1", cards=FOX[2:])


def test_a_rival_who_can_win_through_the_forest_is_warned_of():
    rival = ONE_SHORT._replace(at="tower", cards=(KEY, SHIELD))
    assert "may complete a formula in the Forest" in warning(rival)
    assert not warning(rival, chests={"forest": Chest((OWL[2],), seen=True)})


@pytest.mark.parametrize(
    ("shown", "backs", "warned"),
    [
        ((SHIELD,), ("green", "red"), True),
        ((SHIELD,), ("green", "green"), False),
        ((), ("green", "green", "red"), True),
        ((), ("green", "red"), False),
    ],
)
def test_the_way_through_the_forest_may_rest_on_face_down_cards(shown, backs, warned):
    rival = Rival("C", "tower", cards=(KEY, *shown), hidden=len(backs), backs=backs)
    assert ("in the Forest" in warning(rival)) == warned


def test_one_face_down_card_is_warned_of_while_it_can_be_the_last_parchment():
    rival = ONE_SHORT._replace(hidden=1, backs=("blue",))
    assert "may complete a formula" in warning(rival, cards=(*OWL, *GEAR))
    copies = Position("B", "B").deck.cards.count(FOX[2])
    assert not warning(rival, gone=(FOX[2],) * copies)


def test_a_bound_is_not_called_approximate():
    assert [about(chance) for chance in (0, 0.31, 1)] == ["<1%", "about 31%", ">99%"]


def test_a_game_that_ran_out_of_rounds_is_reviewed_as_over(advisor, tmp_path, monkeypatch):
    record = tmp_path / "game.jsonl"
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(b"\n" * 60)))
    advisor.text("play", record, "--seed", 3, "--bots", "greedy", "--rounds", 1)
    text = advisor.text("review", record)
    assert "nobody had won by the last round" in text
    assert "End draw" in text


def test_a_duel_owns_up_to_the_rival_that_it_supposes(advisor, root):
    note, examples = "No rival is listed", root / "examples"
    assert note in advisor.text("duel", "--position", examples / "midgame.toml")
    assert note not in advisor.text("duel", "--position", examples / "chest.toml")


def test_a_formula_that_is_home_already_is_not_brought_there():
    assert reason(act.Walk("B"), "2", cards=OWL).startswith("brings the formula home: ")
    assert reason(act.Walk("B"), "2", stored_cards=OWL).startswith("brings you home: ")
    assert reason(act.Walk("B"), "2", stored_cards=OWL, life=4).startswith("brings you home, ")
    crossing = reason(act.Walk("forest"), "tower", cards=GEAR, stored_cards=OWL)
    assert crossing.startswith("brings you home with 7 rings")


def test_rings_are_not_credited_with_a_spell_that_arms_counter():
    def taking_red(*gear):
        facts = {"cards": (OWL[0], OWL[2], *gear), "chests": {"5": Chest((OWL[1],))}}
        return reason(act.TakeRings(Rings(red=1)), "B", **facts)

    assert taking_red() == "red covers 0 of 5 spells at Arakhen"
    assert taking_red(SWORD) == "red covers 1 of 5 spells at Arakhen, with your arms"


def test_a_rival_who_has_a_name_is_called_by_it():
    marie = LEADER._replace(name="Marie")
    assert warning(marie).startswith("Warning: Marie is about to win.")
    assert reason(act.Walk("2"), "V1", rivals=(marie,)).startswith("reaches Marie, ")
    theft = {"rivals": (marie,), "pending": Pending(Decision.STEAL, rival="C")}
    assert reason(act.Take(FOX[2]), "2", **theft) == "breaks Marie's formula"
