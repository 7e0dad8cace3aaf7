"""`fight` and `duel` with --position."""

from fractions import Fraction

import pytest

POSITION = """
castle = "B"
at = "3"
life = {life}
rings = ["red"]
cards = ["sword"]
experience = 1

[rules]
bonus_order = "after"
defender_wins_ties = true

[[rivals]]
castle = "C"
at = "3"
life = {rival_life}
rings = ["red", "blue", "blue"]
cards = ["shield"]
"""


@pytest.fixture
def position(tmp_path):
    def written(life=9, rival_life=9, more=""):
        path = tmp_path / "position.toml"
        path.write_text(POSITION.format(life=life, rival_life=rival_life) + more)
        return ["--position", path, "--ring-worth", "0.1"]

    return written


def test_a_fight_takes_its_kit_and_rules_from_the_file(advisor, position):
    typed = "--rings 1 --bonus 2 --bonus-order after --ring-worth 0.1"
    assert advisor.json("fight", 13, *position()) == advisor.json("fight", 13, *typed.split())


def test_the_command_line_has_the_last_word(advisor, position):
    line = ["fight", 13, "--rings", 2, "--shield", "--bonus-order", "before"]
    assert advisor.json(*line, *position()) == advisor.json(
        *line, "--bonus", 3, "--ring-worth", 0.1
    )


def test_a_duel_takes_the_rival_and_the_side_from_the_file(advisor, position):
    typed = ["duel", "--held", 1, "--bonus", 2, "--rival-bonus", 1, "--ring-worth", 0.1]
    typed += ["--bonus-order", "after", "--defender-wins-ties"]
    assert advisor.json("duel", *position()) == advisor.json(*typed)
    attacked = position(more='[pending]\nfoe = "attacker"\nrival = "C"\n')
    assert advisor.json("duel", *attacked) == advisor.json(*typed, "--defend")


def test_below_five_life_no_dice_are_thrown(advisor, position):
    assert "cannot fight" in advisor.refusal("fight", 5, *position(life=4), status=1)
    assert "cannot attack" in advisor.refusal("duel", *position(life=4), status=1)
    assert "without a throw" in advisor.refusal("duel", *position(rival_life=4), status=1)


@pytest.mark.parametrize("line", [["fight", 7], ["duel"]])
def test_a_positions_ring_worth_is_a_labelled_estimate(advisor, quest_file, line):
    answer = advisor.json(*line, "--position", quest_file)
    low, high = answer.pop("ring_worth_interval")
    assert 0 <= low <= answer["ring_worth"] <= high
    stated = advisor.json(*line, "--position", quest_file, "--ring-worth", answer["ring_worth"])
    assert stated == answer | {"ring_worth": str(Fraction(str(answer["ring_worth"])))}
    text = advisor.text(*line, "--position", quest_file)
    assert "an estimate, between" in text
    assert "stand-in" in text
