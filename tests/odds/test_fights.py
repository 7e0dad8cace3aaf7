from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.kalahen.odds.dragon import dragon_odds
from advisor.kalahen.odds.fights import ranked_spends, win_chance
from advisor.kalahen.odds.spending import best_between, break_evens
from advisor.kalahen.rules import BonusOrder


@pytest.mark.parametrize("order", BonusOrder)
def test_odds_match_the_reference_and_more_help_never_hurts(advisor, reference, order):
    rows = advisor.json("odds", "--bonus-order", order)["rows"]
    wins = {(row["power"], row["rings"], row["bonus"]): Fraction(row["win"]) for row in rows}
    assert list(wins) == list(product(range(19), range(3), range(3)))
    for (power, rings, bonus), win in wins.items():
        if order == "before":
            need = -(-power // (rings + 1)) - bonus
        else:
            need = -(-(power - bonus) // (rings + 1))
        assert win == Fraction(reference["best_chance_of_score_at_least"].get(str(max(need, 0)), 0))
        assert win <= min(
            wins.get((power, rings + 1, bonus), 1), wins.get((power, rings, bonus + 1), 1)
        )


def test_a_near_certain_win_is_not_shown_as_certain(advisor):
    power_1 = next(line for line in advisor.text("odds").splitlines() if line.split()[0] == "1")
    assert power_1.split()[1:5] == [">99.9%", ">99.9%", ">99.9%", "100%"]
    assert "15547/15552" in advisor.text("odds", "--exact")


def test_satyrs_match_the_reference(advisor, reference):
    answer = advisor.json("satyrs")
    gains = reference["satyrs_best_mean_gain_by_target"]
    assert {str(row["target"]): row["gain"] for row in answer["rows"]} == gains
    assert Fraction(answer["gain"]) == sum(map(Fraction, gains.values())) / 10


@given(st.lists(st.fractions(0, 1, max_denominator=6), min_size=1, max_size=3).map(sorted))
def test_each_spend_is_best_exactly_between_its_break_evens(chances):
    evens = break_evens(chances)
    for worth in [even.worth + nudge for even in evens for nudge in (0, Fraction(1, 999))] + [0]:
        ranges = [best_between(spend, evens) for spend in range(len(chances))]
        inside = [
            n
            for n, (low, high) in enumerate(ranges)
            if low <= worth < (2 if high is None else high)
        ]
        assert inside == ranked_spends(chances, worth)[:1]


@pytest.mark.parametrize(
    ("line", "spend"),
    [
        ("12", 2),
        ("12 --ring-worth 30%", 1),
        ("12 --ring-worth 0.7", 0),
        ("12 --rings 1", 1),
        ("12 --ring-worth 87857/419904", 1),
        ("2 --sword --shield --ring-worth 0", 0),
        ("3", 0),
        ("19 --ring-worth 0.2", 2),
    ],
)
def test_the_spend_follows_a_rings_worth(advisor, line, spend):
    assert advisor.json("fight", *line.split())["options"][0]["rings"] == spend


def test_a_break_even_is_what_the_ring_adds(advisor, reference):
    chances = reference["best_chance_of_score_at_least"]
    answer = advisor.json("fight", 12)
    step = str(Fraction(chances["4"]) - Fraction(chances["6"]))
    assert {"fewer": 1, "more": 2, "worth": step} in answer["break_evens"]
    assert answer["ring_worth"] == "1/10"
    text = advisor.text("fight", 12)
    assert text.startswith("Spend 2 rings")
    assert "20.9% to 65.0%" in text
    assert "10.0% of a win, by default" in text


@pytest.mark.parametrize(("order", "bonus"), list(product(BonusOrder, [0, 1, 2, 7, 18])))
def test_the_dragon_matches_attempt_by_attempt_play(order, bonus):
    @cache
    def best(rings, life):
        if life < 5:
            return 0
        chances = [(n, win_chance(18, n, bonus, order)) for n in range(min(rings, 2) + 1)]
        return max(win + (1 - win) * best(rings - n, life - 1) for n, win in chances)

    for rings, life in product([*range(8), 20], range(3, 13)):
        odds = dragon_odds(rings, bonus, life, order)
        assert odds.win == best(rings, life)
        assert sum(attempt.rings for attempt in odds.attempts) <= rings


def test_the_dragon_under_each_bonus_order(advisor):
    line = ["dragon", "--rings", 2, "--sword", "--shield", "--life", 5]
    assert "wins 85.9%" in advisor.text(*line)
    assert "wins 65.0%" in advisor.text(*line, "--bonus-order", "after")


def test_a_certain_win_over_the_dragon_spends_no_more_than_it_must(advisor):
    answer = advisor.json("dragon", "--rings", 7, "--bonus", 9)
    assert answer == {"win": "1", "attempts": [{"rings": 1, "win": "1"}]}


def test_a_hopeless_dragon_says_what_is_lacking(advisor):
    assert advisor.text("dragon", "--life", 4).startswith("Heal first")
    assert advisor.text("dragon", "--rings", 0).startswith("Fetch rings first")
    assert advisor.json("dragon", "--life", 4)["win"] == "0"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fight 100000", "POWER: 100000 is too many"),
        ("fight 9 --rings 8", "the limit is 7"),
        ("fight 9 --ring-worth -1", "--ring-worth"),
        ("fight 9 --board b.csv", "only with --position"),
        ("fight 9 --position absent.toml", "cannot be read"),
        ("dragon --life 13", "the limit is 12"),
        ("odds --bonus-order afetr", "did you mean 'after'"),
    ],
)
def test_bad_input_gets_one_line(advisor, line, cause):
    assert cause in advisor.refusal(*line.split())
