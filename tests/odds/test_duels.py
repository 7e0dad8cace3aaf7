from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.kalahen.odds.duels import DuelOdds, Side, duel_odds
from advisor.kalahen.odds.spending import equilibrium
from advisor.kalahen.rules import HouseRules
from tests.odds.brute_force import special_dice


def odds(advisor, line):
    answer = advisor.json("duel", *line.split())
    return DuelOdds(*(Fraction(answer[key]) for key in DuelOdds._fields))


@cache
def best_reply(results):
    return special_dice(results.__getitem__).value(2)


@pytest.mark.parametrize(
    ("line", "attack", "defence", "tie"),
    [
        ("--rings 1 --rival-bonus 1", lambda s: 2 * s, lambda s: s + 1, 0),
        ("--rings 0 --defender-wins-ties", lambda s: s, lambda s: s, 1),
        (
            "--rings 1 --sword --rival-rings 2 --bonus-order after",
            lambda s: 2 * s + 1,
            lambda s: 3 * s,
            0,
        ),
    ],
)
def test_the_attackers_edge_matches_a_brute_force(advisor, line, attack, defence, tie):
    def edge(score):
        gaps = (defence(reply) - attack(score) for reply in range(10))
        return -best_reply(tuple(tie if gap == 0 else 1 if gap > 0 else -1 for gap in gaps))

    found = odds(advisor, line)
    assert found.win - found.loss == special_dice(cache(edge)).value(2)
    assert sum(found) == 1
    assert bool(found.tie) != bool(tie)


def test_a_tie_against_a_rival_who_can_only_tie_with_a_nine(advisor, reference):
    nine = Fraction(reference["best_chance_of_score_at_least"]["9"])
    line = ["3", "3", "3", "--attack", "--rerolls-left", "0"]
    (stop,) = advisor.json("reroll", *line)["options"]
    assert [Fraction(stop[key]) for key in DuelOdds._fields] == [1 - nine, nine, 0]


@pytest.mark.parametrize("goal", ["--attack --rival-rings 1", "--rival-total 10"])
def test_each_keeps_odds_add_up_to_its_value(advisor, goal):
    for option in advisor.json("reroll", "3 1 2p", "--rings", 1, *goal.split())["options"]:
        assert Fraction(option["win"]) - Fraction(option["loss"]) == Fraction(option["value"])


def test_the_defender_sees_the_same_duel_from_the_other_side(advisor):
    attack = odds(advisor, "--rings 1 --rival-rings 2 --bonus 2")
    assert odds(advisor, "--defend --rings 2 --rival-rings 1 --rival-bonus 2") == attack.opposite


def test_more_help_never_lowers_a_sides_edge():
    edges = {}
    for sides in product(range(3), repeat=4):
        win, _, loss = duel_odds(Side(*sides[:2]), Side(*sides[2:]), HouseRules())
        edges[sides] = win - loss
    for (a, b, c, d), edge in edges.items():
        assert edge <= min(edges.get((a + 1, b, c, d), 1), edges.get((a, b + 1, c, d), 1))
        assert edge >= max(edges.get((a, b, c + 1, d), -1), edges.get((a, b, c, d + 1), -1))


def test_rock_paper_scissors():
    assert equilibrium([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) == ((Fraction(1, 3),) * 3,) * 2


def test_equal_choices_spend_least():
    assert equilibrium([[1, 1], [1, 1]]) == ((1, 0), (1, 0))


@given(st.integers(1, 3), st.integers(1, 3), st.randoms(use_true_random=False))
def test_every_small_game_has_mixes_that_neither_side_can_exploit(height, width, random):
    game = [[Fraction(random.randint(-2, 2)) for _ in range(width)] for _ in range(height)]
    rows, columns = equilibrium(game)
    assert sum(rows) == sum(columns) == 1
    assert min(rows + columns) >= 0
    floor = min(sum(rows[r] * game[r][c] for r in range(height)) for c in range(width))
    assert floor == max(sum(columns[c] * row[c] for c in range(width)) for row in game)


@pytest.mark.parametrize("worth", [Fraction(n, 20) for n in (0, 4, 9, 10, 11, 40)])
def test_each_side_mixes_only_best_replies_when_it_pays_for_its_own_rings(advisor, worth):
    answer = advisor.json("duel", "--ring-worth", worth)
    mine, theirs = ([Fraction(share) for share in answer[key]] for key in ("mix", "rival_mix"))
    edge = {}
    for a, d in product(range(3), repeat=2):
        win, _, loss = odds(advisor, f"--rings {a} --rival-rings {d}")
        edge[a, d] = win - loss
    attack = [sum(theirs[d] * edge[a, d] for d in range(3)) - a * worth for a in range(3)]
    defence = [-sum(mine[a] * edge[a, d] for a in range(3)) - d * worth for d in range(3)]
    for mix, payoffs in ((mine, attack), (theirs, defence)):
        assert sum(share * payoff for share, payoff in zip(mix, payoffs, strict=True)) == max(
            payoffs
        )


def test_the_secret_choice_opens_with_what_to_commit(advisor):
    assert advisor.text("duel").startswith("Commit 2 rings\n")
    assert advisor.text("duel", "--held", 1, "--defend").startswith("Commit 1 ring\n")
    assert advisor.text("duel", "--ring-worth", "1/2").startswith("Commit at random: no ring 14.7%")


def test_refusals(advisor):
    assert "the limit is 2" in advisor.refusal("duel", "--rival-rings", 3)
    assert "--held is for the secret choice" in advisor.refusal("duel", "--rings", 1, "--held", 2)
    assert "--ring-worth" in advisor.refusal("duel", "--rings", 1, "--ring-worth", 0)
