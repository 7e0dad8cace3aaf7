from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.kalahen.odds.searches import WEAPON_SETS, best_kits, kit_ladder, search_odds
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.kit_text import choice_text
from advisor.kalahen.rules.places import CURSED
from advisor.kalahen.rules.rings import Rings, kits


def figures(advisor, *arguments):
    answer = advisor.json("place", *arguments)
    return {key: Fraction(value) for key, value in answer.items() if isinstance(value, str)}


@pytest.mark.parametrize(("kit", "rings"), [("no_rings_no_weapons", 0), ("red_green", "rg")])
def test_reference_values(advisor, reference, kit, rings):
    for place, odds in reference["places_by_kit"][kit].items():
        assert odds.items() <= advisor.json("place", place, "--rings", rings).items()


def test_arakhen_worked_by_hand(advisor, reference):
    at_least = {int(k): Fraction(v) for k, v in reference["best_chance_of_score_at_least"].items()}
    # With a sword, powers 7 to 12 need 2, 2, 2, 3, 3, 3 on two rings, and always more on one.
    fight = (at_least[2] + at_least[3]) / 2
    fail = Fraction(3, 10) * (1 - fight)
    assert figures(advisor, 5, "--rings", "rry", "--sword", "--life", 6) == {
        "pass": Fraction(9, 10) - fail,
        "voyage": Fraction(1, 10),
        "fail": fail,
        "death": fail * Fraction(2, 6),
        "life_lost": fail * Fraction(2 + 3 + 4 + 5 + 6 + 6, 6),
        "rings_spent": Fraction(2 * (4 + 3), 10),
    }


def test_a_ring_that_adds_nothing_is_not_spent(advisor):
    # Of powers 0 to 9 with both weapons: 0-2 need no ring, 3-4 one, and the rest gain from two.
    spent = figures(advisor, 1, "--rings", "rr", "--sword", "--shield")["rings_spent"]
    assert spent == Fraction(2, 6) * Fraction(1 * 2 + 2 * 5, 10)


handfuls = st.integers(0, 6).flatmap(lambda size: st.sampled_from(kits(size)))


@given(st.sampled_from(CURSED), handfuls, st.sampled_from(kits(1)), st.sampled_from(BonusOrder))
def test_more_help_never_lowers_the_odds(place, kit, ring, order):
    bare, sword, shield, both = (search_odds(place, kit, arms, order) for arms in WEAPON_SETS)
    assert bare.passes <= min(sword.passes, shield.passes) <= both.passes
    assert bare.passes <= search_odds(place, kit.plus(ring), WEAPON_SETS[0], order).passes


def test_no_kit_beats_the_top_of_the_ladder():
    for place, arms in product(CURSED, WEAPON_SETS[::3]):
        *_, lower, top = (kit[0] for kit in kit_ladder(place, arms, BonusOrder.BEFORE))
        passes = {
            kit: search_odds(place, kit, arms, BonusOrder.BEFORE).passes
            for kit in (lower, top, *kits(7))
        }
        assert passes[lower] < passes[top] == max(passes.values())


def test_the_rulebooks_kit_for_urgehal():
    assert best_kits("2", 2, WEAPON_SETS[0], BonusOrder.BEFORE) == (Rings(red=1, green=1),)


def test_equal_kits_are_all_named():
    def named(place, size):
        return choice_text(best_kits(place, size, WEAPON_SETS[0], BonusOrder.BEFORE))

    assert named("5", 1) == "any 1"
    assert named("5", 2) == "red + yellow or 2 alike"
    assert named("5", 3) == "2 red + 1 yellow or 1 red + 2 yellow"
    assert named("tower", 3) == "3 different"


def test_a_bare_count_takes_the_best_colours_and_says_so(advisor):
    assert figures(advisor, 3, "--rings", 2) == figures(
        advisor, "kheridal", "--rings", "Rouge, BLEU"
    )
    assert figures(advisor, 3, "--rings", 7) == figures(advisor, 3, "--rings", 2)
    assert "the best are assumed" in advisor.text("place", 3, "--rings", 2)


def test_a_bare_bonus_counters_no_spell_and_says_so(advisor):
    armed, experienced = figures(advisor, 5, "--sword"), figures(advisor, 5, "--bonus", 1)
    assert armed["pass"] - experienced["pass"] == Fraction(1, 10)
    assert armed == figures(advisor, 5, "--sword", "--bonus", 1)
    assert "spells heed only" in advisor.text("place", 5, "--bonus", 1)


def test_refusals(advisor):
    assert "cannot search" in advisor.refusal("place", 1, "--life", 4, status=1)
    assert "did you mean 'Arakhen'" in advisor.refusal("place", "Araken")
    assert "unknown cursed place" in advisor.refusal("place", 7)
    assert "the limit is 7" in advisor.refusal("place", 1, "--rings", "rrrrbbbb")
