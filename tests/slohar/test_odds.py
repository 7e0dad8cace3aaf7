import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.reading.errors import BadInput
from advisor.slohar.duels import Player, duel_odds, fair_bribe
from advisor.slohar.fights import fight_odds
from advisor.slohar.gear import parse_enemies
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.rules import Gear, parse_item
from benchmarks import slohar as cases
from benchmarks.reference import as_stored, reference

REFERENCE = reference("slohar")
GEAR, RIVAL = cases.GEAR.split(), cases.RIVAL.split()
FACES = st.tuples(*[st.integers(0, 4)] * 6)
GEARS = st.builds(Gear, FACES, FACES)
PLAYERS = st.builds(Player, GEARS, st.integers(1, 6), st.integers(0, 30), st.integers(0, 2))


@pytest.mark.parametrize("case", REFERENCE)
def test_reference_cases(case):
    ours = cases.OURS[case]()
    assert as_stored(ours) == REFERENCE[case]
    assert ours == cases.PEER[case]()


@pytest.mark.parametrize(("level", "stored"), REFERENCE["board_fight"].items())
def test_a_board_fight(advisor, level, stored):
    answer = advisor.json("slohar", "fight", "--level", level, *GEAR)
    assert (answer["win"], answer["life_lost"]) == (stored["win"], stored["mean_loss"])


def test_falling_in_a_won_fight_is_no_win(advisor):
    answer = advisor.json("slohar", "fight", "--level", 2, "--life", 1, *GEAR)
    assert (answer["win"], answer["death"], answer["life_lost"]) == ("1/6", "2/3", "2/3")


@given(GEARS, st.integers(1, 4), st.integers(1, 5))
def test_barriers_agree_with_icepool(gear, level, life):
    def fight(state, wounds, block):
        left, won = state
        return state if won or not left else (max(left - max(level - block, 0), 0), wounds >= level)

    end = icepool.Die([(life, False)]).map(fight, *map(icepool.Die, gear), repeat="inf", star=False)
    ours = fight_odds(gear, level, life, barrier=True)
    assert ours.win == end.map(lambda left, won: won and left > 0, star=True).probability(True)
    assert ours.life_lost == life - end.marginals[0].mean()


def test_a_barrier_that_neither_side_can_win_is_a_stalemate(advisor):
    gear = ["--weapon", "0 0 0 0 0 0", "--shield", "1 1 1 1 1 1"]
    words = ["slohar", "fight", "--level", 1, "--barrier", *gear]
    assert advisor.text(*words).startswith("Stalemate")
    assert advisor.json(*words)["stalemate"] == "1"


@given(PLAYERS, PLAYERS)
def test_a_duels_worth_is_the_mean_over_every_throw(me, rival):
    total = 0
    for weapon, shield, his_weapon, his_shield in product(*me.gear, *rival.gear):
        dealt, taken = max(weapon - his_shield, 0), max(his_weapon - shield, 0)
        total -= 2 * min(taken, me.life)
        if taken >= me.life:
            total -= 100
        elif dealt > taken:
            total += 5 + min(rival.gold, 5) + 5 * bool(rival.hand)
        elif dealt < taken and dealt < rival.life:
            total -= min(me.gold, 5) + 5 * bool(me.hand)
        total += 50 * (dealt >= rival.life and taken < me.life)
    assert duel_odds(me, rival, GoldValues(), steps_lost=7).gain == Fraction(total, 6**4) - 5


def test_the_weaker_player_walks_on(advisor):
    answer = advisor.json("slohar", "duel", *GEAR, *RIVAL)
    assert answer["action"] == "pass"
    assert {key: answer[key] for key in ("win", "tie", "loss")} == REFERENCE["player_duel"]


@given(PLAYERS, PLAYERS)
def test_a_bribe_leaves_neither_player_worse_off_than_the_duel(target, attacker):
    least, most, fair = fair_bribe(target, attacker, GoldValues())
    if least <= 0:
        assert fair == 0
    elif fair is None:
        assert not any(least <= gold <= most for gold in range(target.gold + 1))
    else:
        assert least <= fair <= min(most, target.gold)


def test_a_bribe_splits_the_difference(advisor):
    # He takes 1 life, a card and 5 gold and draws a card: 15 to him; to you, 10 and the life.
    gear = ["--weapon", "0,0,0,0,0,0", "--shield", "0,0,0,0,0,0"]
    rival = ["--rival-weapon", "1,1,1,1,1,1", "--rival-shield", "0,0,0,0,0,0"]
    words = ["slohar", "bribe", *gear, *rival]
    assert advisor.json(*words, "--life-gold", 9) == {"least": "15", "most": "19", "fair": 17}
    assert advisor.text(*words).startswith("Fight")


def test_gear_is_bought_only_if_it_pays_and_the_purse_allows(advisor):
    def best(*words):
        option = advisor.json("slohar", "gear", *GEAR, "--levels", *words)["options"][0]
        return option["weapon"], option["shield"]

    axe = ["--new-weapon", "axe=2,2,3,3,3,4@20"]
    assert best("1", *axe) == ("your weapon", "your shield")
    assert best("2,b3", *axe) == ("axe", "your shield")
    assert best("2,b3", *axe, "--gold", 19, "--new-shield", "2,2,2,2,2,2")[1] == "2,2,2,2,2,2"
    assert best("2,b3", *axe, "--gold", 19)[0] == "your weapon"


def test_gear_is_priced_through_the_whole_run_of_fights(advisor):
    def worn(*words):
        return advisor.json("slohar", "gear", *GEAR, "--levels", *words)["options"][0]

    assert worn("b2", "--life", 4)["survival"] == REFERENCE["barrier_until_won"]
    # Wins of 5/6 and 1/2 at 10 gold each, less 1/3 and 1 life at 2.
    assert worn("1 2")["gain"] == "32/3"


@pytest.mark.parametrize(
    "test", ["--at-least 6", "--chance 1/6", "--at-least 10 --dice 2"], ids=str
)
def test_three_tries_a_turn_open_the_cell(advisor, test):
    answer = advisor.json("slohar", "cell", *test.split())
    assert answer == {"escape": "91/216", "mean_turns": "216/91"}


def test_a_cell_that_never_opens_is_reported(advisor):
    assert "never" in advisor.refusal("slohar", "cell", "--at-least", 7, status=1)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("fight --level 2 --weapon 1,2 --shield 0,0,0,0,0,0", "--weapon: '1,2' has 2 values"),
        ("fight --level 2 --weapon 0,1,1,2,2,-3 --shield 0,0,0,0,0,0", "the least is 0"),
        (f"fight --level 2 {cases.GEAR} --life 2000", "the limit is 200"),
        (f"gear {cases.GEAR} --levels 2,x", "--levels: 'x'"),
        (f"gear {cases.GEAR} --levels 2 --new-weapon 1,1,1,1,1,1@", "price"),
        (f"gear {cases.GEAR} --levels b1,b2,b3 --life 200", "the limit is 40,000"),
        ("cell --at-least 6 --chance 1/2", "either"),
        ("cell --dice 100000 --at-least 3", "the limit is 20"),
        ("cell", "either"),
    ],
)
def test_bad_input_is_refused_in_one_line(advisor, words, complaint):
    assert complaint in advisor.refusal("slohar", *words.split())


@given(st.text("0123b,=@ -²é\n", max_size=20) | st.text(max_size=5))
def test_any_text_is_read_or_refused(text):
    with suppress(BadInput):
        assert len(parse_item(f"{text},1,1,1").faces) == 6
    with suppress(BadInput):
        assert all(enemy.level > 0 for enemy in parse_enemies(text))


def test_quick_questions_load_no_heavy_library():
    script = (
        "import sys; from advisor.cli.main import run\n"
        f"for words in {cases.SINGLE_ROLLS}:\n"
        "    assert run(['slohar', *words.split()]) == 0\n"
        "assert not {'numpy', 'sympy', 'ortools', 'tabulate'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
