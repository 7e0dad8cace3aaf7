import numba
import pytest
from numba.core import caching

from advisor.kalahen.strategy.compiling import entry_point


def double(number):
    return 2 * number


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def hits():
    """Whether a fresh compilation found its machine code in the cache."""
    function = entry_point(double)
    assert function(2) == 4
    return bool(function.stats.cache_hits)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_damaged_machine_code_is_compiled_again(folder, suffix):
    assert [hits(), hits()] == [False, True]
    (path,) = folder.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:10])
    assert [hits(), hits()] == [False, True]


def test_a_read_only_installation_compiles_each_time(folder, monkeypatch):
    def refuse(_):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert [hits(), hits()] == [False, False]
