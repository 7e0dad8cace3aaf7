import os

import numpy as np
import pytest

from advisor.kalahen.caching.folder import FOLDER_VARIABLE, cache_folder
from advisor.kalahen.solver import cache
from advisor.reading.errors import Caution

VALUES = np.arange(1000, dtype=np.float32).reshape(10, 100)


@pytest.fixture
def built(tmp_path, monkeypatch):
    """Asks the cache for a solution, and tells whether it had to be built."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "cache"))

    def ask(inputs):
        builds = []
        values = cache.cached(inputs, VALUES.shape, lambda: builds.append(1) or VALUES)
        assert (values == VALUES).all()
        return bool(builds)

    return ask


def test_a_solution_is_built_once_for_each_input(built):
    assert [built("a"), built("a"), built("b")] == [True, False, True]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:99] + b"!" + data[100:]]
)
def test_a_damaged_file_is_rebuilt(built, damage):
    built("a")
    (path,) = cache_folder().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [built("a"), built("a")] == [True, False]


def test_the_longest_unused_go_first_and_other_files_stay(built, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2.5 * VALUES.nbytes)
    built("a"), built("b")
    (cache_folder() / "notes.txt").write_text("mine")
    for path in cache_folder().iterdir():
        os.utime(path, (0, 0))
    assert [built("a"), built("c"), built("a"), built("b")] == [False, True, False, True]
    assert (cache_folder() / "notes.txt").exists()


def test_a_cache_that_cannot_be_written_costs_only_time(built):
    cache_folder().write_text("a file stands where the folder should be")
    with pytest.warns(Caution, match="not cached"):
        assert built("a")


def test_the_first_versions_tables_are_cleared_by_advice_that_stores_nothing(built, advisor, root):
    cache_folder().mkdir()
    table, other = cache_folder() / ("0f" * 16 + ".values"), cache_folder() / "mine.values"
    table.write_bytes(b"old"), other.write_text("mine")
    advisor.text("advise", root / "examples" / "chest.toml")
    assert list(cache_folder().iterdir()) == [other]
