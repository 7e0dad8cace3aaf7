import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from advisor.locale.messages import speaking
from advisor.reading.errors import BadInput
from advisor.sortileges.bowl import read_bowl
from advisor.sortileges.checks import experiments
from advisor.sortileges.points import met, risk
from advisor.sortileges.rules import BOWL
from advisor.sortileges.sheet import sheet
from advisor.sortileges.typed import parse_party
from advisor.trials.checking import run_checks
from benchmarks.reference import reference


def test_a_small_bowl_matches_drawing_in_every_order():
    bowl = {"orc": 2, "dragon": 1, "ring": 1, "gems": 1}
    orders = list(permutations(["orc", "orc", "dragon", "ring", "gems"]))
    square = sum("dragon" in order[:n] for order in orders for n in (1, 2, 3))
    assert risk("square", bowl).starred == Fraction(square, 6 * len(orders))
    # Only a 6 finds treasure, as the second of two counters; gems cannot be kept outdoors.
    assert risk("triangle", bowl, indoors=False).treasure == Fraction(1, 6) * Fraction(1, 4)
    assert met("square", {"orc": 1}).chance(bool) == Fraction(1, 2)


def test_counters_that_are_out_change_the_odds(advisor, root, tmp_path):
    mine = tmp_path / "bol.csv"
    mine.write_text("Pion;Nombre\nOrque;3\nGemmes;1\n")
    rows = advisor.json("sortileges", "points", "--bowl", mine, "--out", "gems")["rows"]
    assert {row["treasure"] for row in rows} == {"0"}
    assert "scan" not in advisor.text("sortileges", "points", "--bowl", mine)
    assert "poor scan" in advisor.text("sortileges", "points")
    assert read_bowl(root / "examples/sortileges/bowl.csv").counts == BOWL


@pytest.mark.parametrize(("entries", "approach"), [(1, "walk in"), (2, "walk in"), (3, "disarm")])
def test_disarming_pays_only_in_a_room_entered_often(advisor, entries, approach):
    answer = advisor.json("sortileges", "trap", "--entries", entries)
    assert answer["options"][0]["approach"] == approach


def test_a_frail_thief_keeps_his_hands_off(advisor):
    words = ("sortileges", "trap", "--entries", 3, "--party")
    assert advisor.text(*words, "warrior:13,thief:1").startswith("Walk in")
    assert len(advisor.json(*words, "warrior:13")["options"]) == 1


def test_poison_decides_whether_to_drink(advisor):
    def drinking(*words):
        options = advisor.json("sortileges", "find", "fiole", "--party", *words)["options"]
        return options[0]["take"], next(one["at_once"] for one in options if one["take"])

    assert drinking("thief:1") == (False, "1/6")
    assert drinking("thief:1:poison-proof") == (True, "0")
    assert drinking("thief:1/3", "--outdoors") == (True, "0")


def test_a_cursed_weapon_is_weighed_against_the_fights_to_come(advisor):
    words = (
        "sortileges",
        "find",
        "sword+2",
        "--party",
        "warrior:5,wizard:2",
        "--taker",
        "warrior",
        "--fights",
    )
    leave, wield = advisor.json(*words, 1)["options"]
    assert (leave["take"], wield["at_once"]) == (False, str(Fraction(1, 6) * Fraction(4, 6)))
    assert advisor.text(*words, 20).startswith("The warrior wields it")


@pytest.mark.parametrize(
    "text",
    [
        "Guerrier 8/11 Épée +2 armure 1; MAGICIEN 3",
        "warrior: 8 / 11, armor=1, sword+2,\u00a0wizard:3,",
        "\u201cwarrior:8/11:armour+1:sword+2 wizard=3\u201d",
    ],
)
def test_a_party_may_be_typed_in_many_ways(text):
    assert parse_party(text) == parse_party("warrior:8/11:sword+2:armour1,wizard:3")


@given(
    st.lists(st.sampled_from([*"0129:,/+-. é", "warrior", "thief", "armour", "bow"]), max_size=9)
)
def test_any_text_is_a_sound_party_or_a_complaint(pieces):
    with suppress(BadInput):
        assert all(0 <= one.life <= one.full_life <= 30 for one in parse_party("".join(pieces)))


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("fight orx --party thief:3", "did you mean 'orc'"),
        ("fight orc", "--party: nobody is listed"),
        ("fight orc --party warior:3", "did you mean 'warrior'"),
        ("fight orc --party warrior", "needs a life"),
        ("fight orc --party warrior:2000", "the limit is 30"),
        ("fight orc --party warrior:0", "the least is 1"),
        ("fight orc --party warrior:9/8", "the limit is 8"),
        ("fight orc --party warrior:3:4", "life is given twice"),
        ("fight orc --party warrior:3:armour", "armour needs its number"),
        ("fight orc --party thief:3 --party thief:2", "listed twice"),
        ("fight orc --party warrior:30,cleric:30,thief:30", "the limit is 20,000"),
        ("fight orc --party thief:3 --asleep", "need a wizard"),
        ("fight orc --party wizard:3 --asleep --spell-in 1", "leave --spell-in out"),
        ("fight orc --party thief:3 --monster-life 4", "the orc has 3"),
        ("fight orc orc orc gems --party thief:3", "a point draws 3 at most"),
        ("fight troll troll --party warrior:25,cleric:25,thief:25", "the limit is 300,000"),
        ("fight gems --party thief:3", "no monster is named"),
        ("find ring --party thief:3 --taker cleric", "the cleric is not in --party"),
        ("points --out dragon,dragon", "only 1 of dragon"),
        ("trap --party warrior:3 --found", "only a thief"),
        ("find fountain --outdoors", "only in the castle"),
        ("find weapon --party thief:3", "as in sword+1"),
        ("find ring --fights 3", "add --party"),
    ],
)
def test_bad_input_gets_one_line(advisor, words, complaint):
    assert complaint in advisor.refusal("sortileges", *words.split())


def test_every_check_agrees_and_would_catch_an_error_of_a_fifth():
    for check in run_checks(experiments(), seed=1):
        assert check.ok, check
        for wrong in (check.experiment.predicted * 4 / 5, check.experiment.predicted * 6 / 5):
            assert not check.allowed.low <= wrong <= check.allowed.high, check


@pytest.mark.parametrize(
    ("script", "barred"),
    [
        ("import advisor.sortileges.expedition", {"advisor.dice", "advisor.sortileges.rounds"}),
        ("from advisor.cli.main import run; run(['sortileges', 'points'])", {"numpy", "tabulate"}),
    ],
)
def test_the_simulator_loads_no_exact_code_and_a_quick_answer_no_library(script, barred):
    command = [sys.executable, "-c", f"{script}; import sys; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not barred & set(loaded)


@pytest.mark.parametrize(("language", "orc"), [("en", "Orc"), ("fr", "Orque")])
def test_the_sheet_shows_the_reference_odds(language, orc):
    with speaking(language):
        tables = sheet().tables
    assert all(len(row) == len(table.header) for table in tables for row in table.rows)
    warrior = next(row[1] for row in tables[1].rows if row[0] == orc)
    assert str(warrior.value) == reference("sortileges")["new_warrior_vs_orc"]
