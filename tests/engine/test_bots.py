"""The bots, and `advisor simulate`."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from advisor.kalahen import actions as act
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.bots.registry import make_bot
from advisor.kalahen.bots.tournament import Tournament, run_tournament, set_table
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.invariants import broken_invariants
from advisor.kalahen.engine.resuming import position_actions
from advisor.kalahen.engine.variant import known_quest
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.position import Chest, Decision, Foe, Pending, Position, Rival
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board, Road, ends, stand_in_board
from advisor.kalahen.rules.cards import KEY, SHIELD, Card, parchment
from advisor.kalahen.rules.deck import stand_in_deck
from advisor.kalahen.rules.places import PLACES, TERRAINS
from advisor.kalahen.rules.rings import Rings

EVERYTHING = HouseRules(discard=True, traps=True, levitation=True, collaboration=True, satyrs=True)
OWL = tuple(parchment("owl", stars) for stars in (1, 2, 3))
BEST_TURNS = 21.34
"""Perfect play of examples/quest.toml in the known-quest variant, a death counting 40."""


def table(*bots):
    return Tournament(bots, 0, HouseRules(), stand_in_board(), stand_in_deck())


def greedy_choice(**facts):
    position = replace(Position("B", "B"), **facts)
    return GreedyBot().decide(position, position_actions(position))


def test_greedy_alone_is_within_a_quarter_of_perfect_play(root):
    quest = read_position(root / "examples" / "quest.toml")
    start = Game.from_position(quest, Random(0), known_quest(gold_cap=15))
    games = [play_out(start.copy(), [GreedyBot()], Random(seed)) for seed in range(300)]
    assert sum(game.turns + 40 * len(game.dead) for game in games) / 300 < 1.25 * BEST_TURNS


def test_greedy_habits():
    assert greedy_choice(life=3) == act.Pass()
    chests = {"2": Chest((OWL[0],), seen=True)}
    assert greedy_choice(cards=OWL[1:], rings=Rings(1, 1, 1, 1), chests=chests) == act.Walk("2")
    assert (
        greedy_choice(at="tower", life=5, cards=(KEY,), pending=Pending(Decision.SEARCH))
        == act.Decline()
    )
    assert greedy_choice(stored_cards=OWL, rings=Rings(2)) == act.FaceDragon()
    leader = Rival("C", "V1", hidden=3)
    assert greedy_choice(at="V1", rings=Rings(2), rivals=(leader,)) == act.Attack("C")
    armed = leader._replace(rings=Rings(2))
    assert greedy_choice(at="V1", cards=(KEY,), rivals=(armed,)) != act.Attack("C")


def test_greedy_drops_a_plan_that_needed_the_shield_stolen_from_it():
    chests = {"tower": Chest((SHIELD,), seen=True), "forest": Chest((OWL[2],), seen=True)}
    rivals = (Rival("C", "tower", rings=Rings(2)),)
    robbed = Position("B", "tower", 6, 0, Rings(2), (KEY, *OWL[:2]), chests=chests, rivals=rivals)
    opened = replace(robbed, pending=Pending(Decision.CARD, offer=(SHIELD,)))
    duel = Pending(Decision.FIGHT, foe=Foe.ATTACKER, rival="C")
    attacked = replace(robbed, cards=(*robbed.cards, SHIELD), pending=duel)
    bot = GreedyBot()
    for position in (opened, attacked, replace(robbed, life=12, rivals=(Rival("C", "C"),))):
        actions = position_actions(position)
        assert bot.decide(position, actions) in actions


@pytest.mark.parametrize("name", ["greedy", "planner", "mcts", "advisor", "advisor-no-rivals"])
def test_a_bot_that_would_rest_moves_once_it_has_drunk(name, peer):
    if name == "mcts":
        peer("pyspiel")
    weak = Position("B", "B", life=1, gold=0, cards=(Card("potion", 2),), stored_cards=OWL)
    game = Game.from_position(weak, Random(0))
    game.apply(act.Drink(weak.cards[0]))
    assert isinstance(make_bot(name).choose(game.view(0), game.actions()), act.Walk)


def random_board(random):
    """A tree through the places that are no castles, with a few more roads."""
    castles, inland = PLACES[:8], random.sample(PLACES[8:-1], len(PLACES) - 9)
    inland.sort(key="tower".__eq__)
    pairs = [(place, random.choice(inland[:n])) for n, place in enumerate(inland) if n]
    pairs += [(castle, random.choice(inland[:-1])) for castle in castles]
    pairs += [random.sample(inland, 2) for _ in range(6)]
    roads = dict.fromkeys(ends(*pair) for pair in pairs)
    return Board(Road(road, random.choice(TERRAINS), random.random() < 0.15) for road in roads)


def test_greedy_wins_on_any_board_under_every_rule():
    def check(game, _):
        assert broken_invariants(game) == []

    winners = 0
    for seed in range(20):
        random, seats = Random(seed), 3 + seed % 4
        game = Game.new(seats, random, EVERYTHING, random_board(random) if seed % 2 else None)
        winners += (
            play_out(game, [GreedyBot() for _ in range(seats)], random, check).winner is not None
        )
    assert winners >= 19


def test_a_bot_plays_alike_whatever_it_cannot_see():
    compared = []

    def compare(game, step):
        if isinstance(step, act.Action) and len(compared) < 80:
            twin = game.redealt(game.actor, Random(len(compared)))
            choices = {GreedyBot().choose(g.view(g.actor), g.actions()) for g in (game, twin)}
            assert len(choices) == 1
            compared.append(twin.state.chests != game.state.chests)

    play_out(Game.new(4, Random(2)), [GreedyBot() for _ in range(4)], Random(2), compare)
    assert sum(compared) > 50


def test_the_planner_plans_again_until_it_wins():
    chests = {"3": Chest((OWL[0],))}
    position = Position("B", "B", rings=Rings(1), stored_cards=OWL[1:], chests=chests)
    start = Game.from_position(position, Random(0), known_quest(15)._replace(no_reserve=False))
    assert [play_out(start.copy(), [make_bot("planner")], Random(s)).winner for s in range(3)] == [
        0
    ] * 3


def test_every_bot_has_every_seat_and_castle_of_a_block():
    tables = [set_table(table("a", "b", "c"), number) for number in range(3, 6)]
    places = Counter(
        (bot, w.castle)
        for game, seated, _ in tables
        for bot, w in zip(seated, game.state.warriors, strict=True)
    )
    assert (len(places), len({castle for _, castle in places})) == (9, 3)


def test_simulate_credits_each_bot_in_the_order_given(advisor):
    answer = advisor.json(
        "simulate", "--bots", "Random, GREEDY random", "--games", 9, "--workers", 1
    )
    assert [(bot["name"], bot["wins"]) for bot in answer["bots"]] == [
        ("random", 0),
        ("greedy", 9),
        ("random", 0),
    ]
    assert (answer["games"], answer["unfinished"], answer["bots"][0]["deaths"] > 0) == (9, 0, True)
    text = advisor.text("simulate", "--bots", "random,random", "--games", 3, "--rounds", 2)
    assert "3 at the limit of 2 rounds" in text
    assert "stand-in" in text


def test_one_seed_gives_the_same_bytes_whatever_the_workers_or_hash_seed(root):
    def run(workers, hash_seed):
        bots = "greedy,examples/own_bot.py:Rambler,greedy"
        command = f"-m advisor simulate --bots {bots} --games 6 --all-rules --workers {workers}"
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run(
            [sys.executable, *command.split()],
            cwd=root,
            env=environment,
            capture_output=True,
            check=True,
        ).stdout

    assert run(1, "1") == run(2, "2")


def test_an_interrupt_keeps_the_games_finished():
    def interrupt(done, _):
        if done == 4:
            raise KeyboardInterrupt

    standings = run_tournament(table("random", "random"), 100, 1, interrupt)
    assert (standings.games, standings.interrupted) == (4, True)


@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
def test_ctrl_c_stops_the_workers_and_reports(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\n"
        "class Bot:\n"
        "    games = 0\n"
        "    def choose(self, view, actions):\n"
        "        Bot.games += actions[0].__class__.__name__ == 'TakeRings'\n"
        "        if Bot.games > 30:\n"
        "            print('stuck', flush=True)\n"
        "            time.sleep(60)\n"
        "        return actions[0]\n"
    )
    command = "-m advisor simulate --bots slow:Bot --games 999 --rounds 1 --workers 2"
    with subprocess.Popen(
        [sys.executable, *command.split()],
        cwd=tmp_path,
        text=True,
        start_new_session=True,
        # A test run started in the background inherits an ignored Ctrl-C, and would pass it on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as child:
        assert child.stdout.readline().startswith("stuck")
        os.killpg(child.pid, signal.SIGINT)
        out, err = child.communicate(timeout=30)
    assert (child.returncode, err.count("\n"), "interrupted after" in err) == (130, 1, True)
    assert "slow:Bot" in out


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("return 1 / 0", "ZeroDivisionError: division by zero (mine.py, line 4)"),
        ("return None", "'None' is not an action"),
        ("return a.Walk('tower')", "walk tower: the decision now is rings"),
        ("return a.TakeRings(3)", "the rings due are 3"),
        ("return actions[-1]", "stop repacking"),
        ("return (", "cannot be loaded: SyntaxError"),
    ],
)
def test_a_faulty_bot_is_reported_in_one_line(advisor, tmp_path, body, complaint):
    head = "from advisor.kalahen.engine import actions as a\nclass Bot:\n"
    (tmp_path / "mine.py").write_text(f"{head}    def choose(self, view, actions):\n        {body}")
    command = ("simulate", "--bots", f"{tmp_path}/mine.py:Bot", "--games", 1)
    assert complaint in advisor.refusal(*command)
    assert complaint in advisor.refusal(*command, "-o", tmp_path / "game.jsonl")


@pytest.mark.parametrize("output", [False, True])
def test_a_tournament_that_a_bot_stops_reports_the_games_finished(advisor, tmp_path, output):
    (tmp_path / "mine.py").write_text(
        "class Bot:\n"
        "    def choose(self, view, actions):\n"
        "        return None if view.position().castle == 'C' else actions[0]\n"
    )
    castles = [set_table(table("mine"), n)[0].state.warriors[0].castle for n in range(30)]
    finished, record = castles.index("C"), tmp_path / "game.jsonl"
    assert finished > 0
    options = ["--games", finished + 1, "--rounds", 1, "--workers", 1, "--json"]
    options += ["-o", record] if output else []
    status, out, err = advisor("simulate", "--bots", f"{tmp_path}/mine.py:Bot", *options)
    assert (status, json.loads(out)["games"], err.count("\n")) == (2, finished, 1)
    assert f"game {finished + 1}" in err
    assert not record.exists()


@pytest.mark.parametrize(
    ("option", "value", "complaint"),
    [
        ("--bots", "gredy", "did you mean 'greedy'"),
        ("--bots", "random," * 7, "1 to 6"),
        ("--bots", "json:Nothing", "has no class"),
        ("--games", 10**9, "the limit is"),
    ],
)
def test_bad_options_are_refused(advisor, option, value, complaint):
    assert complaint in advisor.refusal("simulate", option, value)
