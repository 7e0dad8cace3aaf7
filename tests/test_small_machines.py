"""Every command on a narrow terminal, and with too little memory."""

import errno
import os
from collections import Counter

import pytest

from tests.command_tree import LEAVES, SLOW, TREE, declared, example

LINES = [example(name) for name in LEAVES if name not in SLOW]
LINES += [["sheet", game] for game in ("kalahen", "heroquest", "slohar", "sortileges", "drachen")]
LINES += [["--help"], ["plan", "examples/quest.toml", "--all"], ["board", "show"]]
LINES += [["simulate", "--games", "2", "--workers", "1"]]


def wrapped_by_a_library():
    error = OSError("could not load a shared object")
    error.__context__ = OSError("libx.so: failed to map segment from shared object")
    return error


@pytest.mark.parametrize("line", LINES, ids=" ".join)
def test_an_answer_fits_sixty_columns_and_loses_no_word(advisor, desk, monkeypatch, line):
    wide = advisor.text(*line)
    monkeypatch.setenv("COLUMNS", "60")
    narrow = advisor.text(*line)
    assert [row for row in narrow.splitlines() if len(row) > 60] == []
    lost = Counter(wide.replace("-", " ").split()) - Counter(narrow.replace("-", " ").split())
    assert not lost


@pytest.mark.parametrize(
    "line", ["sheet slohar --format csv", "sheet slohar --format markdown", "board check --json"]
)
def test_data_is_never_folded(advisor, monkeypatch, line):
    wide = advisor.text(*line.split())
    monkeypatch.setenv("COLUMNS", "30")
    assert advisor.text(*line.split()) == wide


def _in_english(words):
    return ["en" if word == "fr" else word for word in words]


def test_the_terminal_is_asked_when_columns_is_not_set(advisor, monkeypatch):
    monkeypatch.delenv("COLUMNS")
    monkeypatch.setattr("sys.stdout.fileno", lambda: 1)
    monkeypatch.setattr(os, "get_terminal_size", lambda _: os.terminal_size((40, 24)))
    assert max(map(len, advisor.text("board", "check").splitlines())) <= 40


@pytest.mark.parametrize("name", LEAVES)
@pytest.mark.parametrize(
    "error",
    [MemoryError(), OSError(errno.ENOMEM, "Out of memory"), wrapped_by_a_library()],
    ids=["python", "system", "library"],
)
def test_a_lack_of_memory_gets_one_line(advisor, desk, monkeypatch, name, error):
    def fail(**_):
        raise error

    command = TREE[name]
    monkeypatch.setattr(declared(name), "callback", fail)
    refusal = advisor.refusal(*_in_english(example(name)), status=1)
    assert refusal.startswith("advisor: not enough memory; ")
    # What it says to reduce must be there to reduce.
    flags = {flag for param in command.params for flag in param.opts}
    assert {word.rstrip(",") for word in refusal.split() if word.startswith("--")} <= flags
