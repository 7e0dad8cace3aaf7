"""What a process that is killed in mid-save leaves behind."""

import os
import subprocess
import sys

import numpy as np
import pytest

from advisor.kalahen.caching.folder import FOLDER_VARIABLE
from advisor.kalahen.solver import cache
from advisor.reading.files import write_atomically

VALUES = np.arange(1000, dtype=np.float32)
KILLED = """
import os, pathlib, sys
from advisor.reading.files import replacing
with replacing(pathlib.Path(sys.argv[1])) as file:
    file.write(bytes(4000))
    file.flush()
    os._exit(9)
"""


def left_by_a_kill(folder):
    before = set(folder.iterdir())
    subprocess.run([sys.executable, "-c", KILLED, folder / "game.toml"], check=False)
    (draft,) = set(folder.iterdir()) - before
    return draft


@pytest.fixture
def solve(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return lambda inputs: cache.cached(inputs, VALUES.shape, lambda: VALUES)


def test_a_save_removes_old_drafts_but_no_recent_one_and_no_file_of_the_users(tmp_path):
    old, recent, mine = left_by_a_kill(tmp_path), left_by_a_kill(tmp_path), tmp_path / ".draft-2"
    mine.write_text("my second draft")
    for path in (old, mine):
        os.utime(path, (0, 0))
    write_atomically(tmp_path / "game.toml", "saved")
    assert set(tmp_path.iterdir()) == {recent, mine, tmp_path / "game.toml"}


def test_an_old_draft_leaves_the_cache_even_when_nothing_new_is_saved(solve, tmp_path):
    solve("a")
    draft = left_by_a_kill(tmp_path)
    os.utime(draft, (0, 0))
    solve("a")
    assert not draft.exists()


def test_a_recent_draft_counts_towards_the_caches_cap(solve, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2.5 * VALUES.nbytes)
    solve("a")
    left_by_a_kill(tmp_path)
    solve("b")
    assert sum(path.stat().st_size for path in tmp_path.iterdir()) <= cache.MAX_BYTES
