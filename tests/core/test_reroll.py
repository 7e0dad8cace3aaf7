import runpy
from fractions import Fraction
from itertools import combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.dice import RerollSolver
from advisor.reading.errors import BadInput
from tests.odds.brute_force import OrderedDice


def five_alike(roll):
    return len(set(roll)) == 1


@st.composite
def turns(draw):
    faces = draw(st.lists(st.integers(0, 3), min_size=1, max_size=4))
    dice, rerolls = draw(st.integers(1, 3)), draw(st.integers(0, 3))
    rolls = combinations_with_replacement(sorted(set(faces)), dice)
    payoffs = {roll: draw(st.fractions(-5, 5, max_denominator=4)) for roll in rolls}
    return faces, dice, rerolls, payoffs


@given(turns())
def test_every_option_matches_a_brute_force_over_ordered_throws(turn):
    faces, dice, rerolls, payoffs = turn
    solver = RerollSolver(faces, dice, rerolls, payoffs.get)
    twin = OrderedDice(faces, dice, payoffs.get)
    assert solver.value == twin.value(rerolls)
    for roll in payoffs:
        for left in range(rerolls + 1):
            options = solver.options(roll[::-1], left)
            assert sorted(options) == sorted(twin.options(roll, left).items())
            assert [o.value for o in options] == sorted((o.value for o in options), reverse=True)


@given(turns())
def test_best_play_ends_on_rolls_whose_mean_payoff_is_the_value(turn):
    faces, dice, rerolls, payoffs = turn
    solver = RerollSolver(faces, dice, rerolls, payoffs.get)
    assert solver.final_rolls().mean(payoffs.get) == solver.value


@given(turns())
def test_another_reroll_never_hurts(turn):
    faces, dice, rerolls, payoffs = turn
    fewer, more = (RerollSolver(faces, dice, rerolls + n, payoffs.get).value for n in (0, 1))
    assert fewer <= more


def test_the_published_chance_of_a_yahtzee():
    assert RerollSolver(range(1, 7), 5, 2, five_alike).value == Fraction(347897, 7558272)


def test_yahtzees_chance_box_is_five_single_dice():
    # One die: keep 4 or more before the last throw (17/4), 5 or more before that (14/3).
    assert RerollSolver(range(1, 7), 5, 2, sum).value == 5 * Fraction(14, 3)


def test_equal_keeps_stop_soonest():
    options = RerollSolver("ab", 2, 1, lambda roll: 1).options("ab", 1)
    assert [option.keep for option in options] == [("a", "b"), ("b",), ("a",), ()]


@pytest.mark.parametrize(
    ("faces", "dice", "rerolls"), [(6, 100_000, 2), (6, 0, 2), (6, 3, -1), (100, 50, 2), (0, 3, 2)]
)
def test_a_turn_past_the_limits_is_refused_before_any_work(faces, dice, rerolls):
    with pytest.raises(BadInput, match=r"limit|at least one"):
        RerollSolver(range(faces), dice, rerolls, pytest.fail)


@pytest.mark.parametrize(("roll", "left"), [((1,), 1), ((1, 7), 1), ((1, 2), 2)])
def test_an_impossible_question_is_refused(roll, left):
    with pytest.raises(BadInput):
        RerollSolver(range(1, 7), 2, 1, sum).options(roll, left)


def test_the_example_script(root, capsys):
    runpy.run_path(str(root / "examples" / "yahtzee.py"))
    assert capsys.readouterr().out.startswith("Five alike: 347897/7558272 (4.60%)\n")
