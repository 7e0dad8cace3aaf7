"""Games that the release wrote replay, review and resume, whatever the advice and bots now do.

Each has every optional rule on, and holds passes that the rules now refuse.
"""

import json
import re
import tomllib

import pytest

from tests.promises.release import RELEASE, promised

GAMES = promised("games")
REFUSAL = "a pass allows no action"


def steps(record):
    return [json.loads(line) for line in record.read_text(encoding="utf-8").splitlines()[1:]]


def actions(record):
    """The verbs of the warrior of castle B, who has the first seat in every game."""
    mine = (step for step in steps(record) if "action" in step and step.get("seat", 1) == 1)
    return " ".join(step["action"].split()[0] for step in mine)


def picked(answer, keys):
    return {key: answer[key] for key in keys}


@pytest.mark.parametrize("name", ["simulate.jsonl", "play.jsonl", "follow.jsonl"])
def test_the_samples_hold_a_pass_after_a_duel_and_one_after_a_potion(name):
    verbs = actions(RELEASE / "games" / name)
    assert "drink pass" in verbs
    assert re.search(r"attack( spend| keep| take| steal| decline)* pass", verbs)


@pytest.mark.parametrize("name", [name for name in GAMES if "replay" in GAMES[name]])
def test_a_whole_game_replays_to_the_same_end(advisor, games, name):
    facts = GAMES[name]["replay"]
    answer = advisor.json("replay", name)
    answer["players"] = [picked(player, ("name", "castle")) for player in answer["players"]]
    assert picked(answer, facts) == facts


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_reviewed_from_end_to_end(advisor, games, name):
    facts = GAMES[name]["review"]
    assert picked(advisor.json("review", name, "--castle", "B"), facts) == facts


@pytest.mark.parametrize(
    "command", ["play play.jsonl --no-tutor", "follow follow.toml"], ids=["play", "follow"]
)
def test_a_game_resumes_after_its_last_step(advisor, typing, games, command):
    record = games / f"{command.split()[0]}.jsonl"
    before, turns = steps(record), GAMES[record.name]["review"]["turns"]
    out = typing(command.split(), "pass")
    assert "Resuming" in out
    after = steps(record)
    assert after[: len(before)] == before
    assert after[len(before)]["action"] == "pass"
    assert advisor.json("review", record)["turns"] == turns + 1


@pytest.mark.parametrize(
    "command",
    ["play play-after-a-potion.jsonl --no-tutor", "follow follow-after-a-potion.toml"],
    ids=["play", "follow"],
)
def test_a_game_resumed_after_a_potion_goes_on_by_todays_rule(typing, games, command):
    record = (games / command.split()[1]).with_suffix(".jsonl")
    before = steps(record)
    assert REFUSAL in " ".join(typing(command.split(), "pass").split())
    assert steps(record) == before


def test_a_followed_record_leads_to_the_position_saved_beside_it(typing, games):
    position = games / "follow.toml"
    saved, before = tomllib.loads(position.read_text("utf-8")), steps(games / "follow.jsonl")
    typing(("follow", position), "show")
    assert steps(games / "follow.jsonl") == before
    assert picked(tomllib.loads(position.read_text("utf-8")), saved) == saved
    typing(("follow", position), "undo", "undo")
    assert tomllib.loads(position.read_text("utf-8"))["life"] == saved["life"] - 3
