import runpy
from fractions import Fraction
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.dice import Distribution, RerollSolver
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


@pytest.mark.parametrize("whole", [np.int64, np.int32, np.uint8])
def test_numpy_counts_faces_and_payoffs_act_like_pythons(whole):
    # One die with two rerolls is worth 14/3, and the dice of a sum are played one by one.
    assert RerollSolver(range(1, 7), whole(8), whole(2), sum).value == 8 * Fraction(14, 3)
    large = RerollSolver(np.arange(1, 7, dtype=whole) * 40, 8, 2, sum)
    assert large.value == 320 * Fraction(14, 3)
    solver = RerollSolver(range(1, 7), 8, 3, lambda roll: whole(sum(roll)))
    best = solver.options(np.array([6] * 7 + [1], whole), whole(3))[0]
    assert best == ((6,) * 7, 42 + Fraction(14, 3))
    assert solver.final_rolls([6] * 7, whole(2)).mean(sum) == best.value


def test_numpy_truths_and_fractions_of_numpy_integers_are_payoffs():
    yahtzee = Fraction(347897, 7558272)
    assert RerollSolver(range(1, 7), 5, 2, lambda r: np.bool_(five_alike(r))).value == yahtzee
    thirds = RerollSolver(range(1, 7), 8, 2, lambda roll: Fraction(np.int64(sum(roll)), 3))
    assert thirds.value == Fraction(112, 9)


def test_numpy_weights_and_worths_do_not_overflow():
    coin = Distribution({0: np.int64(2**40), 1: np.int64(1)})
    assert coin.summed(3).chance(lambda heads: heads == 3) == Fraction(1, (2**40 + 1) ** 3)
    assert Distribution(np.array([200, 250], np.uint8)).summed(2).mean(int) == 450
    assert Distribution({0: 3, 1: 4}).mean(lambda _: np.int64(2**62)) == 2**62


@pytest.mark.parametrize("kind", [float, np.float64, np.float32])
@pytest.mark.parametrize("scale", [0.1, 0.3, 1 / 3, np.pi, 1e-9, 1e9 / 7])
@pytest.mark.parametrize("shift", [0, -6, 1])
def test_float_payoffs_rank_the_keeps_as_the_exact_ones_do(kind, scale, shift):
    exact = RerollSolver(range(1, 6), 2, 2, sum)
    rounded = RerollSolver(range(1, 6), 2, 2, lambda r: kind(sum(scale * x for x in (*r, shift))))
    for roll, left in product(combinations_with_replacement(range(1, 6), 2), (1, 2)):
        keeps = [[option.keep for option in s.options(roll, left)] for s in (rounded, exact)]
        assert keeps[0] == keeps[1]


def test_a_huge_float_penalty_does_not_blur_the_other_payoffs():
    payoffs = {(1, 1): -1e30, (2, 2): 0.5, (2, 3): 0.25, (3, 3): 0.75, (1, 2): 0.1, (1, 3): 0.1}
    solver = RerollSolver((1, 2, 3), 2, 1, payoffs.get)
    assert solver.options((2, 3), 1)[0].keep == (3,)


@pytest.mark.parametrize("payoff", [float("nan"), float("inf")])
def test_a_payoff_that_is_no_number_is_refused(payoff):
    with pytest.raises(BadInput, match="finite"):
        RerollSolver((1, 2), 1, 1, lambda _: payoff)
