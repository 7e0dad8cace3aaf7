"""Released commands, options, JSON keys and library names keep working."""

from dataclasses import replace
from importlib.util import find_spec

import pytest

from advisor.cli import main, validate
from tests.promises import surface
from tests.promises.release import RELEASE, promised

COMMANDS, ANSWERS, LIBRARY = map(promised, ("commands", "answers", "library"))


@pytest.fixture(scope="module")
def tree():
    return surface.command_tree(main.advisor)


@pytest.mark.parametrize("path", COMMANDS)
def test_a_released_command_takes_all_that_it_took(tree, path):
    losses = list(surface.command_losses(COMMANDS[path], tree[path]))
    if find_spec("pyspiel") is None and "--bots" in COMMANDS[path]:
        losses.remove("--bots refuses mcts")
    assert losses == []


def test_every_released_command_with_json_is_asked_something():
    for path, parameters in COMMANDS.items():
        if "--json" in parameters:
            assert any(f"{question} ".startswith(f"{path} ") for question in ANSWERS), path


@pytest.mark.parametrize("question", ANSWERS)
def test_a_released_answer_keeps_its_keys_and_their_types(advisor, monkeypatch, question):
    monkeypatch.chdir(RELEASE / "inputs")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    if question.startswith("validate"):
        # Two short checks have the same keys as all of them, which take minutes.
        few = [replace(each, trials=200) for each in validate.SUITES[-1]()[:2]]
        monkeypatch.setattr(validate, "SUITES", [lambda: few])
    assert list(surface.json_losses(ANSWERS[question], advisor.json(*question.split()))) == []


@pytest.mark.parametrize("path", LIBRARY)
def test_a_released_name_is_imported_and_called_as_it_was(path, peer):
    if "openspiel" in path:
        peer("pyspiel")
    assert list(surface.library_losses(LIBRARY[path], surface.imported(path))) == []
