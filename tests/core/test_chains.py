from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.dice import Distribution, chains, die
from advisor.dice.chains import Chain
from advisor.reading.errors import BadInput


def test_a_fair_gambler_is_ruined_as_the_textbooks_say():
    chain = Chain(3, lambda gold: Distribution([gold - 1, gold + 1]) if 0 < gold < 10 else None)
    assert chain.endings == {0: Fraction(7, 10), 10: Fraction(3, 10)}
    assert chain.mean_steps == 3 * 7
    assert chain.mean(lambda gold: Fraction(gold, 7)) == Fraction(3, 7)


def test_waiting_for_a_six_takes_six_throws():
    chain = Chain(False, lambda done: None if done else die(6).map(lambda face: face == 6))
    assert (chain.chance(bool), chain.mean_steps) == (1, 6)


def test_a_chain_that_starts_at_its_end_takes_no_step():
    chain = Chain("end", lambda _: None)
    assert (chain.endings, chain.mean_steps, chain.chance(str.isupper)) == ({"end": 1}, 0, 0)


def test_a_loop_with_no_way_out_is_a_stalemate():
    moves = {"a": Distribution("bcz"), "b": Distribution("c"), "c": Distribution("bc")}
    chain = Chain("a", moves.get)
    assert (chain.stalemate, chain.mean_steps) == (Fraction(2, 3), None)
    assert chain.endings == {"z": Fraction(1, 3)}


@given(st.lists(st.lists(st.integers(0, 6), max_size=4), min_size=5, max_size=5))
def test_tangled_chains_end_where_icepool_says(arrows):
    # An arrow to the next state keeps an end within reach of each.
    faces = {state: [*targets, state + 1] for state, targets in enumerate(arrows)}
    chain = Chain(0, lambda state: Distribution(faces[state]) if state in faces else None)
    ends = icepool.Die([0]).map(lambda state: icepool.Die(faces.get(state, [state])), repeat="inf")
    assert chain.endings == {end: ends.probability(end) for end in ends if ends.quantity(end)}


def test_a_long_chain_needs_no_deep_stack():
    assert Chain(0, lambda n: Distribution([n + 1]) if n < 5000 else None).mean_steps == 5000


def test_an_endless_chain_is_refused(monkeypatch):
    monkeypatch.setattr(chains, "MAX_STATES", 100)
    with pytest.raises(BadInput, match="limit is 100"):
        Chain(0, lambda n: Distribution([n + 1]))
