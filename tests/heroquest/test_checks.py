import subprocess
import sys
from dataclasses import replace

import pytest

from advisor.heroquest.cards import AMERICAN, EUROPEAN
from advisor.heroquest.checks import experiments, fight_check
from advisor.heroquest.sheet import sheet
from advisor.locale.messages import speaking
from advisor.sheets.model import Chance
from advisor.trials.checking import run_checks
from benchmarks.reference import reference


def test_every_check_agrees_and_would_catch_an_error_of_a_third():
    for check in run_checks(experiments(), seed=1):
        assert check.ok, check
        for wrong in (check.experiment.predicted * 2 / 3, check.experiment.predicted * 4 / 3):
            assert not check.allowed.low <= wrong <= check.allowed.high, check


def test_a_check_fails_when_the_simulator_plays_other_cards():
    european, american = (fight_check("elf gargoyle", c, "win", 400) for c in (EUROPEAN, AMERICAN))
    (check,) = run_checks([replace(european, play=american.play)], seed=1)
    assert not check.ok


@pytest.mark.parametrize(
    "party",
    [
        "elf:body=3,strength,resilience",
        "elf:body=3,holy-water,heroic-brew",
        "dwarf:body=2 wizard:body=3,tempest,genie",
        "dwarf:body=2 wizard:body=3,sleep,fire-of-wrath",
        "dwarf:body=2 wizard:body=3,rock-skin,water-of-healing",
        "dwarf:body=5 wizard:courage,heal-body,ball-of-flame",
    ],
)
def test_every_card_works_in_the_simulator_as_the_solver_expects(party):
    experiment = fight_check(f"{party} mummy gargoyle", AMERICAN, "win", 1500)
    assert run_checks([experiment], seed=1)[0].ok


def test_the_simulator_loads_none_of_the_exact_code():
    script = "import sys, advisor.heroquest.simulator; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    ours = {name for name in loaded.split() if name.startswith("advisor.")}
    assert ours == {f"advisor.heroquest{end}" for end in ("", ".cards", ".simulator")}


@pytest.mark.parametrize(("language", "name"), [("en", "Goblin"), ("fr", "Lutin")])
def test_the_sheet_shows_the_reference_odds(language, name):
    with speaking(language):
        tables = sheet().tables
    assert all(len(row) == len(table.header) for table in tables for row in table.rows)
    label, *kills = tables[0].rows[0]
    assert label == name
    assert all(isinstance(cell, Chance) for cell in kills)
    stored = reference("heroquest")["kill_monster"]
    assert [str(cell.value) for cell in kills[:4]] == [row["1"] for row in stored.values()]
