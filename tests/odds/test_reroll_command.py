import os
import subprocess
import sys
from fractions import Fraction

import pytest

from advisor.kalahen.odds.fights import score_solver, target_solver
from advisor.kalahen.odds.keep_guide import ROLLS
from advisor.kalahen.rules.special_dice import face_names
from tests.odds.brute_force import special_dice


def options(advisor, line):
    answer = advisor.json("reroll", *line.split())["options"]
    return {" ".join(option["keep"]): Fraction(option["value"]) for option in answer}


def final(advisor, dice, goal=""):
    (value,) = options(advisor, f"{dice} --rerolls-left 0 {goal}").values()
    return value


# Every throw in the rulebook's annex whose dice can be read, or follow from its sums.
ANNEX = {
    "3p 1p 2": 2,
    "3 1 1": 5,
    "3 2p 1p": 0,
    "1 1 3p": 1,
    "3 3p 1": 1,
    "3 3p 2": 2,
    "3 2 1p": 4,
    "1 1 1p": 1,
    "3p 1 2p": 4,
    "3p 2p 1p": 6,
}


@pytest.mark.parametrize(("dice", "score"), ANNEX.items())
def test_the_annex_scores(advisor, dice, score):
    assert final(advisor, dice) == score


@pytest.mark.parametrize(
    ("dice", "weapons", "total"),
    [("3 2 1p", "--shield", 5), ("3p 2p 1p", "--shield --sword", 8), ("3 2 1p", "", 4)],
)
def test_the_annex_totals_with_weapons(advisor, dice, weapons, total):
    assert final(advisor, dice, f"{weapons} --power {total}") == 1
    assert final(advisor, dice, f"{weapons} --power {total + 1}") == 0


def test_the_rulebooks_satyrs_pay_twice_the_stake_for_a_4_against_a_3(advisor):
    assert final(advisor, "3 2 1p", "--satyrs 3") == 2


def test_reference_values(reference):
    for target, chance in reference["best_chance_of_score_at_least"].items():
        assert target_solver(int(target)).value == Fraction(chance)
    assert score_solver(int).value == Fraction(reference["best_mean_score"])


@pytest.mark.parametrize(
    ("goal", "worth"),
    [
        ("", lambda score: score),
        ("--at-least 7", lambda score: score >= 7),
        ("--power 11 --rings 1 --bonus 1", lambda score: (score + 1) * 2 >= 11),
        ("--power 14 --rings rb --sword --bonus-order after", lambda score: score * 3 + 1 >= 14),
        ("--satyrs 4", lambda score: [3, 2, 0, -1, -1, -1][abs(score - 4)]),
        ("--rival-total 10 --rings 1", lambda score: (score > 5) - (score < 5)),
        ("--rival-total 10 --rings 1 --defender-wins-ties", lambda score: 1 - 2 * (score < 5)),
    ],
)
def test_every_goal_matches_a_brute_force(advisor, goal, worth):
    twin = special_dice(worth)
    for left, roll in enumerate(ROLLS):
        dice = face_names(roll)
        given = options(advisor, f"{' '.join(dice)} {goal} --rerolls-left {left % 3}")
        keeps = {tuple(sorted(keep.split())): value for keep, value in given.items()}
        assert keeps == twin.options(tuple(dice), left % 3)


def test_the_answer_opens_with_what_to_do(advisor):
    assert advisor.text("reroll", 3, 2, "1p", "--power", 12, "--rings", 1).splitlines() == [
        "Keep 3 2, reroll •              wins 75.0%   (you need 6 on the dice)",
        "Next best: keep 3, reroll 2 •   wins 54.2%   (20.8 points worse)",
    ]


def test_all_lists_every_keep_and_exact_shows_fractions(advisor):
    lines = advisor.text("reroll", "3 2 1p", "--at-least", 6, "--all", "--exact").splitlines()
    assert len(lines) == 8
    assert "75.0% (3/4)" in lines[0]


@pytest.mark.parametrize("dice", ["3P 2p 1", "3p,2p,1", "1 .. ...", "•• 1 •••", "2p3p1"])
def test_any_notation_and_order_gives_one_answer(advisor, dice):
    assert advisor.text("reroll", dice, "--all") == advisor.text("reroll", 1, "2p", "3p", "--all")


def test_a_won_fight_stops_and_shows_its_equal(advisor):
    first, second, *_ = advisor.text("reroll", "1 2 3p", "--power", 2, "--bonus", 2).splitlines()
    assert first.startswith("Stop at 0")
    assert second.startswith("As good")


def test_throwing_away_a_won_duel_can_cost_over_a_hundred_points(advisor):
    last = advisor.text(
        "reroll", "3 2 1p", "--rival-total", 4, "--defender-wins-ties", "--rerolls-left", 1, "--all"
    ).splitlines()[-1]
    assert "(166.7 points worse)" in last


def test_a_d10s_ten_is_the_satyrs_zero_but_power_ten_is_ten(advisor):
    assert options(advisor, "3 2 1p --satyrs 10") == options(advisor, "3 2 1p --satyrs 0")
    assert final(advisor, "3 3p 1", "--satyrs 10") == 2
    assert final(advisor, "3 3 3", "--power 10") == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("4 2 1", "'4' is not on a special die"),
        ("3 2", "3 dice, not 2"),
        ("3 2 1 1", "3 dice, not 4"),
        ("", "3 dice, not 0"),
        ("3 2 1 --power 9 --rings 3", "--rings: 3 is too many"),
        ("3 2 1 --power 9 --rings rry", "--rings: 3 is too many"),
        ("3 2 1 --power 9 --rings -1", "--rings: -1 is too few"),
        ("3 2 1 --power 9 --rings purple", "--rings: unknown ring colour"),
        ("3 2 1 --power 9 --satyrs 2", "two goals"),
        ("3 2 1 --satyrs 2 --sword", "only in a fight"),
        ("3 2 1 --rings 1", "only in a fight"),
        ("3 2 1 --power 9 --rival-rings 1", "only with --attack"),
        ("3 2 1 --power 9 --bonus 1 --sword --shield", "at least 2"),
        ("3 2 1 --rerolls-left 3", "the limit is 2"),
    ],
)
def test_bad_input_gets_one_line(advisor, line, cause):
    assert cause in advisor.refusal("reroll", *line.split())


@pytest.mark.parametrize("language", ["en", "fr"])
def test_reroll_loads_only_click_and_the_standard_library(language):
    script = (
        "import sys; before = set(sys.modules); from advisor.cli.main import run;"
        f"run('reroll 3 2 1p --attack --rings rr --lang {language}'.split());"
        "print(*set(sys.modules) - before, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    loaded = done.stderr.decode().split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"advisor", "click"}
    assert "advisor.kalahen.position" not in loaded


@pytest.mark.parametrize("line", ["reroll 3 2 1p --power 12 --rings 1", "sheet --lang fr"])
def test_a_legacy_console_gets_plain_text(line):
    done = subprocess.run(
        [sys.executable, "-m", "advisor", *line.split()],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert done.stdout.isascii()
    assert b"75.0%" in done.stdout or b"Kheridal" in done.stdout
    assert b"?" not in done.stdout
