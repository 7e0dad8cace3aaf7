import shutil

import pytest

from tests.promises.release import RELEASE
from tests.table.conftest import typing  # noqa: F401


@pytest.fixture
def games(tmp_path, monkeypatch):
    """A copy of the games that the release wrote, as the current folder."""
    folder = shutil.copytree(RELEASE / "games", tmp_path / "games")
    monkeypatch.chdir(folder)
    return folder
