import subprocess
import sys
from random import Random

import pytest

from advisor.locale.messages import speaking
from advisor.slohar import simulated_races, simulator
from advisor.slohar.checks import experiments
from advisor.slohar.sheet import sheet
from advisor.trials.checking import run_checks
from benchmarks.reference import reference
from benchmarks.slohar import GEAR, MINE, corridor


def test_every_check_agrees_and_would_catch_an_error_of_a_fifth():
    for check in run_checks(experiments(), seed=1):
        assert check.ok, check
        for wrong in (check.experiment.predicted * 4 / 5, check.experiment.predicted * 6 / 5):
            assert not check.allowed.low <= wrong <= check.allowed.high, check


def test_simulated_races_bear_out_the_route_with_any_number_of_workers(advisor, root, monkeypatch):
    monkeypatch.setattr(simulated_races, "_BATCH", 1500)
    castle = root / "tests/data/releases/1.0.0/inputs/slohar/castle.csv"
    words = ["slohar", "race", castle, *GEAR.split(), "--life", 5]
    answer = advisor.json(*words, "--games", 4000, "--workers", 1)
    assert answer == advisor.json(*words, "--games", 4000, "--workers", 2)
    for name in ("first", "survival", "turns"):
        low, high = answer[name]["interval"]
        assert abs(answer[name]["predicted"] - answer[name]["observed"]) < high - low
    assert advisor.json(*words, "--games", 1)["turns"]["interval"] is None


def test_the_simulator_refuses_advice_that_turns_back():
    class TurningBack:
        def route(self, turn, at, roll, gear, gold, life):
            return [at[1]]

    start = simulator.Start(("5", "4"), MINE, 15)
    with pytest.raises(RuntimeError, match="against the rules"):
        simulator.run(corridor(0, 9, {}), start, False, TurningBack(), Random(0))


def test_the_simulator_loads_none_of_the_exact_code():
    script = "import sys, advisor.slohar.simulator; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    ours = {name for name in loaded.split() if name.startswith(("advisor.slohar.", "advisor.dice"))}
    assert ours == {f"advisor.slohar.{name}" for name in ("castle", "rules", "simulator")}


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_sheet_shows_the_reference_odds(language):
    with speaking(language):
        tables, stored = sheet().tables, reference("slohar")
    assert all(len(row) == len(table.header) for table in tables for row in table.rows)
    assert {str(row[0]): str(row[1].value) for row in tables[0].rows} == stored["land_exactly"]
    assert str(dict(tables[1].rows)[30].value) == stored["turns_for_30_squares"]
