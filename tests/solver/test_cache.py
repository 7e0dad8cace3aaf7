import os

import numpy as np
import pytest

from advisor.kalahen.solver import cache

VALUES = np.arange(1000, dtype=np.float32).reshape(10, 100)


@pytest.fixture
def built(tmp_path, monkeypatch):
    """Asks the cache for a solution, and tells whether it had to be built."""
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path / "cache"))

    def ask(inputs):
        builds = []
        values = cache.cached(
            inputs, VALUES.shape, VALUES.dtype, lambda: builds.append(1) or VALUES
        )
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
    (path,) = cache.folder().iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [built("a"), built("a")] == [True, False]


def test_the_longest_unused_go_first_and_other_files_stay(built, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 2.5 * VALUES.nbytes)
    built("a"), built("b")
    (cache.folder() / "notes.txt").write_text("mine")
    for path in cache.folder().iterdir():
        os.utime(path, (0, 0))
    assert [built("a"), built("c"), built("a"), built("b")] == [False, True, False, True]
    assert (cache.folder() / "notes.txt").exists()


def test_a_cache_that_cannot_be_written_costs_only_time(built):
    cache.folder().write_text("a file stands where the folder should be")
    with pytest.warns(cache.CacheWarning, match="not cached"):
        assert built("a")
