from dataclasses import replace
from random import Random

import pytest

from advisor.kalahen import actions as act
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.bots.advised import PARTS, AdvisorBot
from advisor.kalahen.bots.bot import RandomBot, play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Chest, Decision, Foe, Pending, Position, Rival, Trap
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, Card, parchment
from advisor.kalahen.rules.rings import Rings

OWL1, OWL2, OWL3 = (parchment("owl", stars) for stars in (1, 2, 3))
FOX = tuple(parchment("fox", stars) for stars in (1, 2, 3))
ALL_RULES = HouseRules(discard=True, traps=True, levitation=True, collaboration=True, satyrs=True)


def best(at, pending=None, **kit):
    return advise(Position("B", at, pending=pending or Pending(), **kit)).options[0].action


def test_takes_the_parchment_that_completes_the_formula():
    offer = (KEY, parchment("fox", 1), OWL1, SWORD)
    assert best("2", Pending(Decision.CARD, offer=offer), cards=(OWL2, OWL3)) == act.Take(OWL1)


def test_prefers_the_series_whose_other_parchments_it_has_seen():
    chests = {"5": Chest((OWL2, SWORD), seen=True), "forest": Chest((OWL3,), seen=True)}
    pending = Pending(Decision.CARD, offer=(parchment("fox", 1), OWL1))
    assert best("2", pending, cards=(KEY, SHIELD), chests=chests) == act.Take(OWL1)


def test_does_not_search_a_chest_known_to_hold_nothing_needed():
    chests = {"5": Chest((parchment("fox", 2),), seen=True), "6": Chest((OWL2,), seen=True)}
    kit = {"cards": (OWL1, OWL3), "chests": chests, "life": 6}
    assert best("5", Pending(Decision.SEARCH), **kit) == act.Decline()
    assert best("6", Pending(Decision.SEARCH), rings=Rings(0, 0, 2, 1), **kit) == act.Search()


def test_spends_no_ring_on_a_monster_that_is_already_beaten():
    pending = Pending(Decision.FIGHT, event=1, foe=Foe.MONSTER, power=2)
    assert best("2", pending, cards=(SWORD, SHIELD), rings=Rings(1, 1, 1)) == act.Spend(Rings())


def test_heals_at_home_when_too_weak_to_search():
    assert best("B", life=2, gold=0) == act.Pass()


def test_drinks_before_a_wound_that_could_kill():
    potion = Card("potion", 6)
    kit = {"cards": (KEY, OWL1, OWL2, potion), "life": 6, "rings": Rings(2)}
    assert best("tower", Pending(Decision.SPELL, event=1), **kit) == act.Drink(potion)
    monster = Pending(Decision.FIGHT, event=2, foe=Foe.MONSTER, power=15)
    assert best("tower", monster, **kit) == act.Drink(potion)


def test_robs_a_helpless_rival_and_leaves_a_strong_one_alone():
    rival, kit = Rival("D", "2", life=3, hidden=3), {"cards": (OWL1, OWL3)}
    assert best("2", Pending(Decision.END), rivals=(rival,), **kit) == act.Attack("D")
    strong = rival._replace(life=12, rings=Rings(3))
    assert best("2", Pending(Decision.END), rivals=(strong,), **kit) == act.Decline()


def test_never_waits_at_a_blocked_bridge():
    traps = (Trap(("1", "5"), True), Trap(("2", "5"), True))
    kit = {"cards": (KEY, SHIELD, SWORD, OWL1), "traps": traps, "rules": HouseRules(traps=True)}
    assert isinstance(best("2", rivals=(Rival("D", "D"),), **kit), act.Walk)


def test_takes_more_risk_when_behind():
    kit = {"life": 6, "cards": (KEY, OWL1, OWL2), "rings": Rings(1, 1, 1)}
    me = Position("B", "tower", pending=Pending(Decision.SEARCH), **kit)
    leader = Rival("D", "gate2", rings=Rings(3, 2), cards=(KEY, SHIELD, SWORD, *FOX[:2]))

    def appetite(rival):
        wins = {type(o.action): o.win for o in advise(replace(me, rivals=(rival,))).options}
        return wins[act.Search] / wins[act.Decline]

    assert appetite(leader) > max(1, appetite(Rival("D", "D")))


def test_the_same_view_gets_the_same_move_whatever_is_hidden():
    position = Position(
        "B",
        "2",
        rings=Rings(1, 1),
        rivals=(Rival("D", "2", rings=Rings(2), hidden=2, backs=("green", "red")),),
    )
    games = [Game.from_position(position, Random(seed)) for seed in range(5)]
    assert len({game.key() for game in games}) == len(games)
    assert len({AdvisorBot().choose(game.view(0), game.actions()) for game in games}) == 1


@pytest.mark.slow
def test_every_option_of_every_decision_has_a_value_and_a_reason():
    met = set()

    def check(game, step):
        if game.actor == 0 and not game.chance:
            advice = advise(game.view(0).position())
            met.add(advice.position.pending.decision)
            assert {option.action for option in advice.options} == set(game.actions())
            assert all(0 <= o.turns < 100 and 0 <= o.death <= 1 for o in advice.options)
            assert all(0 <= o.win <= 1 for o in advice.options)
            reasons = Reasons(advice.position)
            kinds = {type(option.action): option.action for option in advice.options}
            assert all(0 < len(reasons.of(action)) < 99 for action in kinds.values())

    for seed in range(16):
        me = RandomBot() if seed % 4 == 0 else GreedyBot()
        game = Game.new("BACH", Random(seed), ALL_RULES._replace(rounds=20))
        play_out(game, [me, GreedyBot(), GreedyBot(), GreedyBot()], Random(seed), check)
    assert met >= set(Decision) - {Decision.CASTLE, Decision.JOIN}


@pytest.mark.parametrize("without", [None, *PARTS])
def test_the_bot_finishes_its_games(without):
    game = Game.new("BDF", Random(3), ALL_RULES)
    play_out(game, [AdvisorBot(without), GreedyBot(), GreedyBot()], Random(3))
    assert game.winner is not None


def test_the_command_ranks_options_and_labels_its_estimates(advisor, quest_file):
    answer = advisor.json("advise", quest_file)
    turns = [option["turns"] for option in answer["options"]]
    assert turns == sorted(turns)
    assert not answer["exact"]
    assert all(o["interval"][0] < o["turns"] < o["interval"][1] for o in answer["options"])
    text = advisor.text("advise", quest_file)
    assert text.startswith(answer["options"][0]["text"])
    assert "estimates" in text
    assert text.count("stand-in") == 2


def test_a_formula_that_cannot_be_completed_exits_1(advisor, tmp_path):
    path = tmp_path / "lost.toml"
    path.write_text(
        'castle = "B"\ncards = ["a:1", "b:1", "c:1"]\ngone = "a:2, a:2, b:2, b:2, c:2, c:2"'
    )
    assert "no longer" in advisor.refusal("advise", path, status=1)
