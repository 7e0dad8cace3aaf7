import re
from fractions import Fraction
from itertools import combinations, product
from random import Random
from statistics import fmean, stdev

import pytest

from advisor.kalahen import actions as act
from advisor.kalahen.advice.accuracy import TOSS_UP
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import Record, play_step, read_record, step_line, table_line
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.rules import BonusOrder, HouseRules, fight_total
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.rules.special_dice import FACES, face_names, score
from advisor.kalahen.table.luck import luck_of_outcomes
from advisor.kalahen.table.match import Match
from advisor.kalahen.table.play_text import story_lines
from advisor.kalahen.table.quiz import Quiz, draw_drills
from advisor.kalahen.table.review import review
from advisor.kalahen.table.seat_record import seat_in_record

ALL_RULES = HouseRules(traps=True, levitation=True, collaboration=True, satyrs=True)
HINTED = [""] * 400


def recorded(bot, seed, rules=ALL_RULES):
    random, steps = Random(seed), []
    start = Game.new(["B", "A", "E"], random, rules)
    play_out(start.copy(), [bot, GreedyBot(), GreedyBot()], random, lambda _, s: steps.append(s))
    return Record(("advisor", "greedy", "greedy"), start, tuple(steps))


def turns_saved(game):
    return {way: luck.turns for way, luck in luck_of_outcomes(game).items()}


@pytest.fixture(scope="module")
def advised_games():
    return [review(seat_in_record(recorded(AdvisorBot(), seed))) for seed in range(7)]


@pytest.mark.slow
@pytest.mark.xdist_group("advised games")
def test_the_advisor_bot_reviews_clean_and_the_greedy_one_does_not(advised_games):
    assert all(found.decisions and found.loss == (0, 0) for found in advised_games)
    assert (greedy := review(seat_in_record(recorded(GreedyBot(), 0))).loss).turns > 0.5
    assert greedy.win > 0.05


@pytest.mark.slow
@pytest.mark.xdist_group("advised games")
@pytest.mark.parametrize(("unit", "least"), [("turns", 0.3), ("win", 0.02)])
def test_luck_averages_zero_in_played_games(advised_games, unit, least):
    lucks = [getattr(roll.luck, unit) for found in advised_games for roll in found.rolls]
    assert len(lucks) > 100
    assert stdev(lucks) > least
    assert abs(fmean(lucks)) < 3 * stdev(lucks) / len(lucks) ** 0.5


def test_at_every_kind_of_roll_the_better_face_is_the_luckier():
    better_and_worse = {
        Luck.GOLD: (6, 1),
        Luck.HEALING: (6, 1),
        Luck.POWER: (1, 6),
        Luck.WOUND: (1, 3),
        Luck.FOREST: (1, 6),
        Luck.MONSTER: (Monster(3, 1), Monster(8, 2)),
        Luck.DICE: ((3, 3, 3), (-1, 1, 1)),
    }
    met, wanted = set(), set(Luck) - {Luck.FIRST, Luck.MARKERS, Luck.TARGET}
    for seed in range(300):
        if {luck for luck, _ in met} >= wanted:
            break
        for game, _ in recorded(GreedyBot(), seed).moments():
            kind = game.chance and (game.chance.luck, game.state.pending.foe)
            if kind and game.actor == 0 and game.turns and kind not in met:
                lucks = {way: luck.win for way, luck in luck_of_outcomes(game).items()}
                assert lucks.keys() == game.chance.outcomes.weights.keys()
                if max(lucks.values()) < 1e-3:
                    continue  # Nothing hung on this roll; another of its kind must show the order.
                met.add(kind)
                if kind[0] in better_and_worse and kind[1] is not Foe.SATYRS:
                    better, worse = better_and_worse[kind[0]]
                    assert lucks[better] > lucks[worse], kind
    assert {luck for luck, _ in met} >= wanted


def test_the_luck_of_a_die_is_what_it_changes_in_the_advice():
    def turns_after(face):
        after = game.copy()
        after.resolve(face)
        return advise(after.view(0).position()).options[0].turns

    game = Game.from_position(Position("B", "B", life=6, rings=Rings(red=1)), Random(0))
    for step in (act.Walk("2"), act.Search(), 1):
        play_step(game, step)
    turns = {power: turns_after(power) for power in range(1, 10)}
    lucks = turns_saved(game)
    assert turns[9] - turns[1] > 0.1
    for power in turns:
        assert lucks[1] - lucks[power] == pytest.approx(turns[power] - turns[1], abs=0.01)


def test_good_rolls_are_lucky():
    def lucks(*steps):
        game = Game.from_position(Position("B", "B", life=6, rings=Rings(red=1)), Random(0))
        for step in steps:
            (game.resolve if isinstance(step, int) else game.apply)(step)
        return turns_saved(game)

    healing, events = lucks(act.Pass()), lucks(act.Walk("2"), act.Search())
    assert healing[6] > 0 > healing[1]
    assert events[5] > 0 > events[4], "all clear, against a spell that wants green"
    throws = lucks(act.Walk("2"), act.Search(), 1, 8, act.Spend(Rings()))
    assert throws[3, 3, 3] == throws[-3, -3, -2] > throws[1, 3, 3] > 0 > throws[-1, 1, 1]


def test_review_names_the_mistake_and_accounts_for_every_turn(seat, advisor):
    at_first = advisor.json("advise", seat.path)["options"][0]["turns"]
    seat("", "y, 1, 7", "0, 3 3 1p")
    options = advisor.json("advise", seat.path)["options"]
    turns = {option["action"]: option["turns"] for option in options}
    seat("keep 1p, 1 1", "stop, 2")
    at_last = advisor.json("advise", seat.path)["options"][0]["turns"]
    found = advisor.json("review", seat.record)
    worst = max(found["decisions"], key=lambda decision: decision["loss"])
    assert (worst["action"], worst["best"]) == ("keep 1p", "keep 3 3")
    assert worst["interval"][0] < worst["loss"] < worst["interval"][1]
    assert (found["result"], found["turns"], len(found["rolls"])) == ("unfinished", 1, 5)
    assert worst["loss"] == pytest.approx(turns["keep 1p"] - turns["keep 3 3"], abs=0.01)
    assert (found["expected"], found["to_go"]) == pytest.approx((at_first, at_last), abs=0.01)
    # With no chest opened and no rival, mistakes and dice must explain nearly all of the change.
    assert abs(found["unexplained"]) < (found["loss"] - found["luck"]) / 4
    text = advisor.text("review", seat.record)
    assert re.search(r"Played  Keep •, .*wins \d.*\n +Best    Keep 3 3, .*wins 75.0%", text)
    assert "follows castle B alone" in advisor.refusal("review", seat.record, "--castle", "A")


def test_review_draws_the_chance_of_winning_and_lists_only_real_mistakes(advisor, tmp_path):
    record, path = recorded(GreedyBot(), 0), tmp_path / "game.jsonl"
    lines = [step_line(game, step) for game, step in record.moments()]
    path.write_text(table_line(record.start, record.players) + "".join(lines))
    found, text = advisor.json("review", path), advisor.text("review", path)
    first = next(g for g, _ in record.moments() if g.turns and not g.actor and not g.chance)
    assert found["chances"][0]["win"] == advise(first.view(0).position()).options[0].win
    bars = re.findall(r"^ +(\d+) +[<>]?\d+% (█*)·*", text, re.M)
    drawn = [(int(turn), len(bar)) for turn, bar in bars]
    assert drawn == [(it["turn"], round(30 * it["win"])) for it in found["chances"]]
    losses = {True: [], False: []}
    for decision in found["decisions"]:
        losses[decision["mistake"]].append(decision["win_loss"])
    assert 0 < max(losses[False]) <= TOSS_UP <= min(losses[True])
    listed = [float(points) for points in re.findall(r"([\d.]+) points lost", text)]
    worst = [100 * loss for loss in sorted(losses[True], reverse=True)[:3]]
    assert listed == pytest.approx(worst, abs=0.06)


def test_review_reads_a_whole_game_cut_short(advisor, tmp_path):
    record, path = recorded(GreedyBot(), 1), tmp_path / "game.jsonl"
    lines = [step_line(game, step) for game, step in record.moments()][:40]
    path.write_text(table_line(record.start, record.players) + "".join(lines)[:-8])
    answer = advisor("review", path, "--castle", "b")
    assert (answer.status, "cut short" in answer.err) == (0, True)
    assert "nobody plays castle H" in advisor.refusal("review", path, "--castle", "H")


def test_a_whole_game_on_hints_reviews_clean_and_resumes_to_the_same_end(typing, advisor, tmp_path):
    whole, parted = tmp_path / "whole.jsonl", tmp_path / "parted.jsonl"
    out = typing(("play", whole, "--seed", 3, "--all-rules"), *HINTED)
    assert "wins in round" in out
    assert "Not taken" not in out
    assert max(map(len, out.splitlines())) <= 100 + len(str(whole))
    assert advisor.json("review", whole)["loss"] == 0
    assert "To go on" in typing(("play", parted, "--seed", 3, "--all-rules"), *HINTED[:20], "undo")
    parted.write_text(parted.read_text()[:-7])
    assert "cut short" in typing(("play", parted, "--seed", 3), *HINTED)
    assert parted.read_text() == whole.read_text()
    assert "is over" in advisor.refusal("play", whole)


def test_the_tutor_warns_once_before_a_costly_move(typing, tmp_path):
    def steps(*lines, options=()):
        path = tmp_path / "game.jsonl"
        path.unlink(missing_ok=True)
        out = typing(("play", path, "--seed", 3, *options), "rgb", *lines)
        own = [step for game, step in read_record(path).moments() if not game.actor]
        return out.count("Tutor:"), [step for step in own if isinstance(step, act.Action)][1:]

    assert steps("pass") == (1, [])
    assert steps("pass", "pass") == (1, [act.Pass()])
    assert steps("pass", "") == (1, [act.Walk("2")])
    assert steps("2") == (0, [act.Walk("2")])
    assert steps("pass", options=["--no-tutor"]) == (0, [act.Pass()])
    assert steps("pass", options=["--warn-at", 9]) == (0, [act.Pass()])
    assert steps("pass", options=["--warn-at", 0.3]) == (1, [])
    assert steps("pass", options=["--warn-points", 30]) == (0, [act.Pass()])


@pytest.mark.parametrize(
    "option", ["--castle=A", "--seed=4", "--bots=random", "--traps", "--all-rules"]
)
def test_options_cannot_change_a_game_that_has_begun(typing, advisor, tmp_path, option):
    typing(("play", tmp_path / "game.jsonl", "--seed", 3))
    assert option.split("=")[0] in advisor.refusal("play", tmp_path / "game.jsonl", option)


def test_a_record_cannot_name_code_to_run(typing, advisor, tmp_path):
    path = tmp_path / "game.jsonl"
    typing(("play", path, "--seed", 3))
    path.write_text(path.read_text().replace("greedy", "mine.py:Bot"))
    assert "repeat its --bots" in advisor.refusal("play", path)


def test_the_story_keeps_the_rivals_secrets():
    secrets = 0
    for seed in range(10):
        whole = Match.of(recorded(GreedyBot(), seed))
        for number, (before, step, _) in enumerate(whole.played):
            pending = before.state.pending
            face_down = isinstance(step, act.Take) and pending.decision is Decision.CARD
            hidden = face_down and step.card.kind != "purse"
            hidden |= isinstance(step, act.Spend) and pending.foe == "defender"
            if hidden and before.actor and 0 not in before.dead:
                secrets += 1
                told = story_lines(Match("", before).after(step).seen_since(0))
                assert re.fullmatch(
                    r".{,8}(Take a card face down|Choose rings in secret)\.", *told
                ), number
    assert secrets > 30


def brute_chance(need, keep, rerolls):
    def best(roll):
        keeps = (k for size in range(4) for k in combinations(roll, size))
        return max(brute_chance(need, k, rerolls - 1) for k in keeps)

    if len(keep) == 3:
        return Fraction(score(keep) >= need)
    rolls = [(*keep, *new) for new in product(FACES, repeat=3 - len(keep))]
    return Fraction(sum(best(r) if rerolls > 1 else score(r) >= need for r in rolls), len(rolls))


@pytest.mark.parametrize("order", BonusOrder)
def test_drills_are_true_fights_and_mostly_traps(order):
    drills = draw_drills(400, order, Random(0))
    for power, rings, bonus, throw in drills:
        totals = [fight_total(throw.need - less, rings, bonus, order) for less in (0, 1)]
        assert totals[0] >= power > totals[1]
    traps = [throw for *_, throw in drills if throw.loss(throw.natural_keep())]
    assert 0.68 < len(traps) / len(drills) < 0.82
    for throw in [trap for trap in traps if trap.rerolls_left == 1][:20]:
        assert throw.chances() == {k: brute_chance(throw.need, k, 1) for k in throw.chances()}


def test_the_quiz_reports_the_mean_loss(typing):
    throws = [drill.throw for drill in draw_drills(3, BonusOrder.BEFORE, Random(5))]
    right = ", ".join(face_names(next(iter(throws[0].chances())))) or "none"
    out = typing(("quiz", "--seed", 5, "--questions", 3), "4 2", "", right, "stop", "tout")
    mean = sum(max(throw.chances().values()) for throw in throws[1:]) / 3
    assert out.count("Not taken") == 2
    assert f"1 of 3 right. Mean loss: {float(100 * mean):.1f} points" in out
    assert Quiz([]).score().lines() == ["No question was answered."]
