import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.drachen.checks import experiments
from advisor.drachen.lair import dragon_odds
from advisor.drachen.sheet import sheet
from advisor.drachen.skills import parse_roll, pass_chance
from advisor.locale.messages import speaking
from advisor.reading.errors import BadInput
from advisor.trials.checking import run_checks
from benchmarks import drachen as cases
from benchmarks.reference import as_stored, reference

REFERENCE = reference("drachen")
DUELS = st.tuples(st.integers(2, 5), st.integers(1, 11), st.integers(1, 5), st.integers(1, 5))
DRAGON = "drachen dragon --value 9 --life 4 --dragon-life 6"


@pytest.mark.parametrize("case", REFERENCE)
def test_reference_cases_agree_with_us_and_with_icepool(case):
    assert as_stored(cases.OURS[case]()) == REFERENCE[case] == as_stored(cases.PEER[case]())


def test_a_skill_test_matches_counting_every_throw():
    totals = [sum(sorted(throw)[:2]) for throw in product(range(1, 7), repeat=4)]
    for target in range(-1, 13):
        assert pass_chance(4, target) == Fraction(sum(t <= target for t in totals), len(totals))


@given(DUELS)
def test_the_dragon_agrees_with_icepool_and_help_never_hurts(figures):
    dice, value, life, dragon_life = figures
    win = dragon_odds(*figures).win
    assert win == cases.peer_duel(dice, value - 3, life, dragon_life).marginals[1].probability(0)
    for more in ((dice + 1, value, life), (dice, value + 1, life), (dice, value, life + 1)):
        assert dragon_odds(*more, dragon_life).win >= win


def test_the_fixed_calls_answer_with_fractions(advisor):
    for modifier in ("--modifier -3", "--modifier=-3", "--modifier \u22123"):
        words = f"drachen test --dice 4 --value 9 {modifier}".split()
        assert advisor.json(*words)["pass"] == "119/144"
    answer = advisor.json(*DRAGON.split(), "--dice", 4)
    assert answer["win"] == REFERENCE["dragon_train_or_not"]["as_is"]


def test_a_value_tops_out_at_eleven_and_is_never_certain(advisor):
    words = ("drachen", "test", "--dice", 5, "--value", 11, "--modifier", 1)
    assert advisor.json(*words)["pass"] == "7775/7776"
    assert ">99.9%" in advisor.text(*words)


def test_the_rulebooks_hobbit_gives_up_three_other_cubes_and_one_green(advisor):
    words = f"{DRAGON} --cubes 7 --other-cubes 3 --thresholds 1,4,7 --hoard 4".split()
    now = next(way for way in advisor.json(*words)["options"] if not way["lessons"])
    assert (now["other_cubes"], now["skill_cubes"], now["dice"]) == (3, 1, 4)


@pytest.mark.parametrize(("cubes", "wounded"), [(5, "trained_keeps_die"), (4, "trained_loses_die")])
def test_a_lesson_costs_a_life_and_may_cost_a_die(advisor, cubes, wounded):
    options = advisor.json(*DRAGON.split(), "--cubes", cubes, "--thresholds", "1 4 7")["options"]
    wins = {(way["lessons"], way["heal"]): way["win"] for way in options}
    assert wins[1, False] == REFERENCE["dragon_train_or_not"][wounded]


def test_no_lesson_takes_the_last_life(advisor):
    words = "drachen dragon --dice 3 --value 7 --life 1 --dragon-life 3 --other-cubes 2"
    assert len(advisor.json(*words.split())["options"]) == 1
    assert advisor.text(*words.split(), "--full-life", 3).startswith("Take 2 lessons and heal")


def test_the_skill_and_hiding_follow_the_odds(advisor):
    def advice(words):
        return advisor.text("drachen", "monster", *words.split()).split("  ")[0]

    assert advice("--magic 2:8:-1 --melee 4:7:-2") == "Fight with melee"
    assert advice("--magic 2:7 --hobbit") == "Fight with magic"
    assert advice("--magic 2:6 --hobbit") == "Try to hide, else use magic"
    assert advice("--magic 2:10 --hobbit --life 1") == "Try to hide, else use magic"
    assert "As good" in advisor.text("drachen", "monster", "--magic", "3:7-1", "--melee", "3d6 6")


def test_small_questions(advisor):
    def ask(words):
        return advisor.json("drachen", *words.split())

    assert ask("hidden 6") == {"first": "5/12", "second": "35/144", "neither": "49/144"}
    assert ask("teleporter --blue 1") == {"reach": "11/36", "turns": "36/11"}
    assert ask("labyrinth --to 2 --to 5 --to 2")["reach"] == "1/3"
    assert ask("attack 2:7 3:8")["items_lost"] == list(REFERENCE["dragon_attack_event"].values())
    cures = ask("heal --home 2 --healer 2 --herbalist 0 --gold 2 --paladin 3")["options"]
    assert [tuple(cure.values()) for cure in cures] == [
        ("herbalist", "1", "71/45", "4/3", "healer"),
        ("healer", "1", "11/5", "0", None),
        ("home", "1", "3", "0", None),
        ("paladin", "1", "18/5", "0", None),
        ("herbalist", "8/9", "4/3", "4/3", None),
    ]


@given(st.text("0123479:-+, d", max_size=8))
def test_any_text_is_a_sound_roll_or_a_complaint(text):
    with suppress(BadInput):
        assert 0 <= parse_roll(text).passes < 1


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("drachen test --dice 1 --value 7", "the least is 2"),
        ("drachen test --dice 100000 --value 7", "the limit is 5"),
        ("drachen test --dice 2 --value 12", "the limit is 11"),
        ("drachen dragon --dice 4 --value 9 --life 4", "--dragon-life"),
        ("drachen dragon --dice 4 --value 9 --life 2000 --dragon-life 6", "the limit is 100"),
        (DRAGON, "give --dice"),
        (f"{DRAGON} --dice 4 --hoard 1", "give --cubes"),
        (f"{DRAGON} --dice 4 --full-life 3", "less than --life"),
        (f"{DRAGON} --dice 4 --cubes 1 --thresholds 1,4,7", "1 cube earns 3 dice"),
        (f"{DRAGON} --cubes 1 --thresholds 4,1,7", "three rising"),
        ("drachen monster --melee 3:7:2", "is not DICE:VALUE:MODIFIER"),
        ("drachen monster --hobbit", "name a skill"),
        ("drachen attack 2:7:-3", "applied for you"),
        ("drachen heal --herbalist 1", "--gold"),
    ],
)
def test_bad_input_gets_one_line(advisor, words, complaint):
    assert complaint in advisor.refusal(*words.split())


def test_every_check_agrees_and_would_catch_an_error_of_a_fifth():
    for check in run_checks(experiments(), seed=1):
        assert check.ok, check
        for wrong in (check.experiment.predicted * 4 / 5, check.experiment.predicted * 6 / 5):
            assert not check.allowed.low <= wrong <= check.allowed.high, check


@pytest.mark.parametrize(
    ("script", "barred"),
    [
        ("import advisor.drachen.simulator", {"advisor.dice", "advisor.drachen.skills"}),
        ("from advisor.cli.main import run; run(['drachen', 'hidden', '6'])", {"numpy", "tomllib"}),
    ],
)
def test_the_simulator_loads_no_exact_code_and_a_quick_answer_no_library(script, barred):
    command = [sys.executable, "-c", f"{script}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not barred & set(loaded)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_sheet_shows_the_reference_odds(language):
    with speaking(language):
        tables = sheet().tables
    assert all(len(row) == len(table.header) for table in tables for row in table.rows)
    assert {str(r[0]): str(r[3].value) for r in tables[0].rows} == REFERENCE["skill_test"]["4"]
