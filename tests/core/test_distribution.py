from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.dice import Distribution, die
from advisor.dice.chains import Chain

FACES = st.lists(st.integers(-3, 6), min_size=1, max_size=6)


def test_faces_and_weights_in_the_same_proportion_are_one_distribution():
    assert Distribution("aab") == Distribution({"a": 4, "b": 2, "c": 0})
    assert len({Distribution("aab"), Distribution("baa"), Distribution("ab")}) == 2


@pytest.mark.parametrize("outcomes", [[], {1: 0}, {1: 2, 2: -1}])
def test_a_distribution_needs_a_possible_outcome(outcomes):
    with pytest.raises(ValueError, match="needs an outcome"):
        Distribution(outcomes)


@given(FACES, st.integers(0, 4))
def test_a_sum_counts_every_throw(faces, dice):
    throws = Counter(map(sum, product(faces, repeat=dice)))
    assert Distribution(faces).summed(dice) == Distribution(throws)


@given(FACES, FACES)
def test_combining_and_mapping_agree_with_icepool(first, second):
    ours = Distribution(first).combine(Distribution(second), int.__sub__).map(abs)
    theirs = abs(icepool.Die(first) - icepool.Die(second))
    assert ours == Distribution(dict(theirs.items()))
    assert ours.mean(int) == theirs.mean()
    assert ours.chance(lambda gap: gap > 1) == theirs.probability(">", 1)


def test_a_second_roll_may_have_any_number_of_sides():
    assert dict(die(3).then(die).items()) == {
        1: Fraction(11, 18),
        2: Fraction(5, 18),
        3: Fraction(1, 9),
    }


def test_a_mean_of_fractions_made_of_numpy_integers_does_not_overflow():
    def worth(face):
        return Fraction(np.int64(4 * face), np.int64(3))

    heavy = Distribution({1: 2**62 + 1, 2: 2**62})
    mean = heavy.mean(lambda face: Fraction(4 * face, 3))
    assert heavy.mean(worth) == mean
    assert Chain(0, lambda state: None if state else heavy).mean(worth) == mean
