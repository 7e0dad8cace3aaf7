"""All that needs the compiled look-ahead: agreement with plain Python, rollouts and training."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from advisor.kalahen import actions as act
from advisor.kalahen.advice import weights
from advisor.kalahen.advice.evaluator import aim_of
from advisor.kalahen.advice.evaluators import compiled_evaluator, looking_ahead, network_valuer
from advisor.kalahen.advice.network import OUTPUTS, WIN
from advisor.kalahen.advice.rollouts import Rollouts
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.coach import adoption, calibration, training
from advisor.kalahen.coach.boxes import Box, random_board, random_deck
from advisor.kalahen.coach.course import Course, Trained
from advisor.kalahen.coach.learner import untrained
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Decision, Position, Rival
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import stand_in_board
from advisor.kalahen.rules.cards import SHIELD, SWORD, parchment
from advisor.kalahen.rules.deck import stand_in_deck
from advisor.kalahen.rules.rings import Rings
from advisor.trials.checking import judged, play_trials
from advisor.trials.intervals import share_interval

pytestmark = [pytest.mark.xdist_group("compiled"), pytest.mark.slow]

ALL_RULES = HouseRules(discard=True, traps=True, levitation=True, collaboration=True, satyrs=True)
BOX = Box(stand_in_board(), stand_in_deck())


def quiet(done, total):
    pass


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv(weights.FOLDER_VARIABLE, str(tmp_path / "data"))
    weights.network_for.cache_clear()
    yield tmp_path / "data"
    weights.network_for.cache_clear()


def test_compiled_code_gives_the_values_of_plain_python():
    fast, met = compiled_evaluator(weights.shipped_network()), {}

    def compare(game, _):
        decision = game.state.pending.decision
        if not game.chance and met.setdefault(decision, 0) < 12 * (seed + 1) / 8:
            met[decision] += 1
            position, actions = game.view(game.actor).position(), game.actions()
            asked = (position, actions, aim_of(position))
            slow = looking_ahead(network_valuer(position)).values(*asked)
            assert fast.values(*asked) == pytest.approx(slow, abs=1e-3)

    for seed in range(16):
        random = Random(seed)
        box = (random_board(random), random_deck(random)) if seed % 2 else BOX
        game = Game.new(1 + seed % 6, random, ALL_RULES, *box)
        play_out(game, [AdvisorBot(compiled=True)] * (1 + seed % 6), random, compare)
    assert set(met) >= set(Decision) - {Decision.JOIN}


def test_compiled_code_frees_every_array_that_it_makes():
    code = """
from numba.core.runtime import rtsys
from advisor.kalahen.advice.weights import shipped_network
from advisor.kalahen.coach.self_play import Lesson, play_lesson
play_lesson(Lesson(shipped_network(), 1, range(30), None, 0.8))
stats = rtsys.get_allocation_stats()
print(stats.alloc, stats.alloc - stats.free)
"""
    env = os.environ | {"NUMBA_NRT_STATS": "1"}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, check=True)
    made, kept = map(int, done.stdout.split())
    assert (made > 100_000, kept) == (True, 0)


def test_the_advisor_beats_three_greedy_bots(advisor):
    bots = "advisor,greedy,greedy,greedy"
    answer = advisor.json("simulate", "--bots", bots, "--games", 120, "--workers", 1, "--seed", 8)
    assert answer["bots"][0]["interval"][0] > 0.35
    assert answer["unfinished"] == 0


def test_the_chances_come_true_and_a_false_one_would_be_noticed():
    band = replace(calibration.experiments()[1], trials=100)
    played = play_trials(band, seed=1)
    checks = judged([played, played._replace(experiment=replace(band, predicted=0.65))])
    assert [check.ok for check in checks] == [True, False]


def test_a_rollout_finds_the_dragons_exact_odds():
    # The rival cannot lose its own attempt, so only this turn's counts.
    owl, fox = ([parchment(series, stars) for stars in (1, 2, 3)] for series in ("owl", "fox"))
    rival = Rival("D", "D", stored_cards=(*fox,), experience=20)
    position = Position("B", "2", cards=(SWORD, SHIELD, *owl), rings=Rings(1), rivals=(rival,))
    home, away, again = (
        Rollouts(300)
        .outcomes(position, [act.Walk("B"), act.Walk("V1"), act.Walk("B")])
        .swapaxes(0, 1)
    )
    low, high = share_interval(int(home[:, 0].sum()), 300)
    assert low < 0.859 < high
    assert not away[:, 0].any()
    assert (home == again).all()
    mean = Rollouts(20).values(position, [act.Walk("B")], aim_of(position))
    assert mean.tolist() == [pytest.approx(home[:20].mean(axis=0))]


def test_the_command_plays_out_its_best_options_alike_on_any_cores(advisor, root):
    line = ("advise", root / "examples/chest.toml", "--rollout", 30)
    options = advisor.json(*line, "--workers", 1)["options"]
    assert ["rollout" in option for option in options[:4]] == [True, True, True, False]
    for rollout in (option["rollout"] for option in options[:3]):
        assert rollout["games"] == 30
        assert rollout["interval"][0] <= rollout["win"] <= rollout["interval"][1]
    assert advisor.json(*line, "--workers", 2)["options"] == options
    assert "30 times each" in advisor.text(*line, "--workers", 1)


def test_self_play_lessens_a_networks_false_hope():
    start = Position("B", "B", rings=Rings(1, 1, 1), rivals=tuple(Rival(c, c) for c in "DFH"))

    def chance(network):
        return compiled_evaluator(network).values(start, [act.Pass()], aim_of(start))[0, 0]

    shipped = weights.shipped_network()
    hopeful = shipped._replace(last_bias=shipped.last_bias + np.eye(OUTPUTS, dtype="f")[WIN] * 2)
    trained = training.train(Course(hopeful, BOX, 1, 140, 0), 1, quiet).network
    assert chance(shipped) < chance(trained) < chance(hopeful) - 0.02


def test_a_stopped_course_goes_on_where_it_was(advisor, data, tmp_path, monkeypatch):
    line, learn = (
        ("train", "--games", 60, "--workers", 1, "-o", tmp_path / "n.npz"),
        training.Learner.learn,
    )
    lessons = []

    def stopping(self, examples, rate):
        lessons.append(examples.games)
        if len(lessons) == 3:
            raise KeyboardInterrupt
        learn(self, examples, rate)

    monkeypatch.setattr(training.Learner, "learn", stopping)
    stopped = advisor(*line)
    assert (stopped.status, "stopped after 40 games" in stopped.err) == (130, True)
    resumed = advisor(*line, "--json")
    assert ("going on after 40" in resumed.err, json.loads(resumed.out)["games"]) == (True, 60)
    assert (lessons, list(data.iterdir())) == ([20] * 4, [])
    before, after = weights.shipped_network(), weights.read_network(tmp_path / "n.npz")[0]
    assert not np.array_equal(before.last, after.last)


def test_a_network_that_is_not_shown_better_is_dropped(advisor, data):
    answer = advisor.json("train", "--untrained", "--games", 2, "--workers", 1)
    assert (answer["kept"], list(data.iterdir())) == (False, [])
    assert answer["test"]["interval"][1] < 0.5


def test_a_better_network_is_kept_for_its_box(data, monkeypatch):
    good, poor = weights.shipped_network(), untrained(1)
    for module in (weights, adoption):
        monkeypatch.setattr(module, "shipped_network", lambda: poor)
    data.mkdir()
    assert adoption.adopt_if_better(Trained(good, 1, 1), BOX, 1, 1, quiet).proved_better
    assert np.array_equal(weights.network_for(*BOX).last, good.last)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--games 5 --minutes 1", "contradict"),
        ("--any-box", "needs -o"),
        ("--alone", "needs -o"),
        ("--any-box --board examples/boards/valley.csv -o n.npz", "contradict"),
    ],
)
def test_a_course_that_makes_no_sense_is_refused(advisor, desk, line, cause):
    assert cause in advisor.refusal("train", *line.split())
