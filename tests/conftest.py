import compileall
import gc
import importlib
import json
import os
import shutil
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from advisor.cli.main import run

ROOT = Path(__file__).parent.parent
_BOX_NUMBERS = count()

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


class Answer(NamedTuple):
    status: int
    out: str
    err: str


class Advisor:
    """Runs the command in this process."""

    def __init__(self, capsys):
        self._capsys = capsys

    def __call__(self, *arguments):
        status = run([str(argument) for argument in arguments])
        return Answer(status, *self._capsys.readouterr())

    def text(self, *arguments):
        answer = self(*arguments)
        assert answer.status == 0, answer.err
        return answer.out

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--json"))

    def refusal(self, *arguments, status=2):
        """The one line of complaint, after checking that there is nothing else."""
        answer = self(*arguments)
        assert (answer.status, answer.out, answer.err.count("\n")) == (status, "", 1), answer
        return answer.err


@pytest.fixture
def advisor(capsys):
    return Advisor(capsys)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The current folder, in which the commands' examples find their files, and may write."""
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(autouse=True)
def box_folder(tmp_path_factory):
    """A config folder for this test alone and the processes that it starts. It is not yet made."""
    folder = tmp_path_factory.getbasetemp() / f"config-{next(_BOX_NUMBERS)}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ADVISOR_CONFIG", str(folder))
        yield folder


def pytest_configure(config):
    # Where Python is told to write no bytecode, each process that a test starts would compile anew.
    compileall.compile_dir(ROOT / "advisor", quiet=1)
    # Solutions are slow to build, so runs share them, but never with the user's own cache.
    folder = config.rootpath / ".pytest_cache" / "solutions"
    os.environ.setdefault("ADVISOR_CACHE", str(folder))
    # A network that the user trained must not answer in place of the shipped one.
    os.environ["ADVISOR_DATA"] = str(folder.with_name("data"))
    # Nor may the user's box. Collection and shared fixtures run outside `box_folder`.
    os.environ["ADVISOR_CONFIG"] = str(folder.with_name("no-box"))
    # Answers are checked at their usual width, whatever the terminal that runs the tests.
    os.environ["COLUMNS"] = "100"


@pytest.fixture(autouse=True, scope="module")
def frozen_heap():
    """Spares the collector from walking again all that earlier modules have loaded and cached."""
    gc.freeze()


@pytest.fixture(scope="session")
def quest_file():
    return ROOT / "examples" / "quest.toml"


@pytest.fixture(scope="session")
def peer():
    """Imports an optional peer. Without it a test is skipped, except in CI, where it fails."""
    return importlib.import_module if os.environ.get("CI") else pytest.importorskip
