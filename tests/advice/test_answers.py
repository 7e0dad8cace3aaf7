"""What `advise` prints, with rivals and without."""

import re
import subprocess
import sys

import pytest

from advisor.kalahen.advice.accuracy import TOSS_UP


@pytest.fixture
def race(root):
    return root / "examples" / "chest.toml"


def test_with_rivals_options_are_ranked_by_the_chance_of_winning(advisor, race):
    answer = advisor.json("advise", race)
    options = answer["options"]
    wins = [option["win"] for option in options]
    assert wins == sorted(wins, reverse=True)
    for option in options:
        assert option["win_interval"][0] < option["win"] < option["win_interval"][1]
        assert option["loss"] == pytest.approx(wins[0] - option["win"], abs=1e-5)
        assert option["toss_up"] == (option["loss"] < TOSS_UP)
    assert wins[0] + sum(rival["win"] for rival in answer["rivals"]) == pytest.approx(1, abs=1e-4)
    first, second, *rest = advisor.text("advise", race).splitlines()
    assert first == options[0]["text"]
    said = re.match(r"  you win about (\d+)% of games from here, against equally good", second)
    assert int(said[1]) == round(100 * wins[0])
    assert any(re.match(r"You lead|Castle \w leads", line) for line in rest)


def test_a_price_on_death_ranks_by_turns_again(advisor, race):
    answer = advisor.json("advise", race, "--death-price", 100)
    turns = [option["turns"] for option in answer["options"]]
    assert (turns, answer["death_price"]) == (sorted(turns), 100)
    assert "turns to victory" in advisor.text("advise", race, "--death-price", 100)


def test_alone_there_is_no_chance_of_winning_to_give(advisor, quest_file):
    answer = advisor.json("advise", quest_file)
    assert "rivals" not in answer
    assert not any("win" in option for option in answer["options"])


@pytest.mark.parametrize("option", ["--seed", "--workers"])
def test_a_rollouts_option_is_not_silently_ignored(advisor, race, option):
    assert "--rollout" in advisor.refusal("advise", race, option, 1)


def test_one_answer_never_loads_numba(race):
    code = (
        "import sys; from advisor.cli.main import run; "
        f"sys.exit(run(['advise', {str(race)!r}]) or 'numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
