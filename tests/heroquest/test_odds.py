from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.heroquest.cards import AMERICAN, BLACK, EUROPEAN, HAZARDS, WHITE
from advisor.heroquest.combat import wounds
from advisor.heroquest.jump import jump_odds
from advisor.heroquest.moves import turns_to_cover
from advisor.heroquest.treasure import GoldValues, deck_without, hazards_in, next_draw
from benchmarks import heroquest as cases
from benchmarks.reference import as_stored, chances, d, reference

REFERENCE = reference("heroquest")
ELF, ORC = EUROPEAN.figures["elf"], EUROPEAN.figures["orc"]


@pytest.mark.parametrize("case", REFERENCE)
def test_reference_cases(case):
    ours = cases.OURS[case]()
    assert as_stored(ours) == REFERENCE[case]
    assert ours == cases.PEER[case]()


@given(st.integers(0, 8), st.integers(0, 8), st.sampled_from([(WHITE, 2), (BLACK, 1)]))
def test_wounds_agree_with_icepool(attack, defence, shield):
    ours = dict(wounds(attack, defence, shield[0]).items())
    assert ours == chances(cases.peer_wounds(attack, defence, shield[1]))


def test_an_attack_uses_equipment_the_pit_and_the_edition(advisor):
    def kill(*words):
        return advisor.json("heroquest", "attack", *words)["kill"]

    table = REFERENCE["kill_monster"]
    assert kill("elf", "fimir") == table["2"]["3"]
    assert kill("elf:battle-axe", "fimir") == table["4"]["3"]
    assert kill("elf:pit", "fimir") == table["1"]["3"]
    assert kill("wizard:pit", "fimir") == "0"
    assert kill("wizard", "fimir", "--edition", "us") == "0"
    armoured = advisor.json("heroquest", "attack", "orc", "elf:chain-mail,helmet")
    assert armoured["mean_wounds"] == REFERENCE["hero_mean_wounds"]["3"]["4"]


@pytest.mark.parametrize(
    ("words", "chance"),
    [
        ("9", "5/18"),
        ("5 dwarf:plate", "1/3"),
        ("24 elf:swift-wind", "1/1296"),
        ("12 dwarf:plate,speed", "1/36"),
        ("10 goblin", "1"),
        ("11 goblin", "0"),
    ],
)
def test_reaching_a_square(advisor, words, chance):
    assert advisor.json("heroquest", "reach", *words.split())["reach"] == chance


@given(st.integers(1, 40))
def test_turns_to_a_square_agree_with_icepool(squares):
    assert turns_to_cover(ELF, squares).mean(int) == (2 @ d(6)).mean_time_to_sum(squares)


def test_a_figure_that_cannot_move_is_reported(advisor):
    assert "never" in advisor.refusal("heroquest", "reach", 3, "elf:move=0", status=1)


@pytest.mark.parametrize(
    ("trap", "lost", "death"),
    [("pit", "1", "0"), ("spear", "1/2", "0"), ("éboulis", "11/8", "1/2")],
)
def test_traps(advisor, trap, lost, death):
    answer = advisor.json("heroquest", "trap", trap, "wizard:body=2")
    assert (answer["body_lost"], answer["death"]) == (lost, death)


def test_a_fall_into_the_next_square_costs_one_more_turn():
    assert jump_odds(ELF, pit=1, goal=2) == (Fraction(3, 2), Fraction(1, 2), 0)


def test_a_move_that_would_end_in_the_pit_stops_short():
    # With one die, a 1 cannot clear a pit on the next square: 6/5 turns to try, 1/2 to climb out.
    assert jump_odds(ELF._replace(move=1), pit=1, goal=2).turns == Fraction(6, 5) + Fraction(1, 2)


@pytest.mark.parametrize(
    ("words", "action"),
    [("--detour 30", "jump"), ("--detour 6", "detour"), ("elf:body=1 --detour 200", "detour")],
)
def test_jump_or_go_round(advisor, words, action):
    assert advisor.json("heroquest", "jump", *words.split())["action"] == action


def test_the_decks_have_their_printed_sizes():
    assert [deck_without(cards).total() for cards in (EUROPEAN, AMERICAN)] == [25, 24]


def test_cards_already_out_raise_the_risk_and_end_the_search(advisor):
    fresh = advisor.json("heroquest", "treasure")
    assert (fresh["action"], fresh["hazard"], fresh["gold"]) == ("draw", "8/25", "73/5")
    out = ["--out", "100, 50 50", "--out", "Potion de guérison,healing,50,force"]
    late = advisor.json("heroquest", "treasure", *out)
    assert (late["action"], late["hazard"], late["potion"]) == ("stop", "4/9", "2/9")


def test_once_the_good_cards_are_gone_every_draw_is_a_hazard():
    deck = deck_without(EUROPEAN._replace(gold=(10,), treasure={"trap": 1}))
    assert dict(hazards_in(deck, 3).items()) == {2: Fraction(7, 8), 3: Fraction(1, 8)}


@pytest.mark.parametrize("body_gold", [10, 25, 40, 60])
def test_looking_one_card_ahead_is_as_good_as_looking_to_the_end(body_gold):
    values = GoldValues(Fraction(body_gold), Fraction(0), Fraction(100))
    hazards = dict.fromkeys(HAZARDS, 1)

    @cache
    def draw_on(gold, body):
        """The worth of one draw and best play after it, by trying everything."""

        def hurt(left):
            if not left:
                return -values.death - values.body * (ELF.body - body) - values.body * body
            return max(draw_on(gold, left), 0) - values.body * (body - left)

        ends = chances(cases.peer_duel(ELF.attack, body, ORC.defend, monsters_first=True))
        total = hurt(body - 1) + sum(p * hurt(left) for left, p in ends.items() if left < body)
        for i, amount in enumerate(gold):
            total += amount + max(draw_on(gold[:i] + gold[i + 1 :], body), 0)
        return total / (len(gold) + 2 - ends[body])

    for gold in [(), (5,), (5, 60), (5, 60, 150), (5, 5, 150)]:
        deck = deck_without(EUROPEAN._replace(gold=gold, treasure=hazards))
        for body in range(1, 5):
            gain = next_draw(deck, ELF._replace(body=body), ORC, values).gain
            assert (gain > 0) == (draw_on(gold, body) > 0)
