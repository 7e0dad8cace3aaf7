"""A followed game's two files given one for the other, and names that a shell would split."""

import shlex

import pytest


@pytest.fixture
def played(seat):
    seat.taken("pass")
    return seat


def test_review_takes_a_followed_game_by_either_of_its_files(played, advisor):
    assert advisor.json("review", played.path) == advisor.json("review", played.record)


@pytest.mark.parametrize("command", ["follow", "advise", "plan", "solve"])
def test_a_record_given_for_a_position_points_to_the_position(played, advisor, command):
    before = played.files
    assert f"name the position, {played.path}" in advisor.refusal(command, played.record)
    assert played.files == before
    played.path.unlink()
    assert "not a position; use advisor review" in advisor.refusal(command, played.record)


@pytest.mark.parametrize("command", ["play", "replay"])
def test_a_followed_position_given_for_a_record_points_to_follow(played, advisor, command):
    before = played.files
    assert "use advisor follow" in advisor.refusal(command, played.path)
    assert played.files == before


@pytest.mark.parametrize("name", ["été.jsonl", "ma partie.jsonl", "l'été (2).jsonl", "5$ !.jsonl"])
def test_the_command_that_resumes_a_game_can_be_typed_as_shown(typing, desk, name):
    out = typing(("play", name, "--bots", "random", "--seed", 1))
    assert shlex.split(out.rpartition("To go on: ")[2]) == ["advisor", "play", name]
