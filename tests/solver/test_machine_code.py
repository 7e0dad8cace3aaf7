"""Compiled code is kept between runs, and never outlives a change to any source in it."""

import os
import shutil
import sys
from importlib import import_module, invalidate_caches

import pytest
from numba.core import event

from advisor.kalahen.caching import machine_code
from advisor.kalahen.caching.folder import FOLDER_VARIABLE
from advisor.kalahen.caching.source_digest import source_digest

MAIN = "from toy.factor import FACTOR\n\ndef scaled(number):\n    return FACTOR * number\n"


@pytest.fixture
def toy(tmp_path, monkeypatch):
    """A package whose compiled function depends on a second file."""
    package = tmp_path / "toy"
    package.mkdir()
    (package / "main.py").write_text(MAIN)
    (package / "factor.py").write_text("FACTOR = 2\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "cache"))
    digest = source_digest.__wrapped__
    monkeypatch.setattr(machine_code, "source_digest", lambda file: digest(file, package))
    yield package
    forget()


def forget():
    for name in ("toy", "toy.main", "toy.factor"):
        sys.modules.pop(name, None)
    invalidate_caches()


def run():
    """As a new process would: the function's result for 10, and whether it had to be compiled."""
    forget()
    scaled = machine_code.entry_point(import_module("toy.main").scaled, one_signature=True)
    with event.install_recorder("numba:compile") as recorder:
        first = scaled(10)
    assert scaled(10) == first
    return first, bool(recorder.buffer)


def test_an_edit_to_an_imported_file_is_compiled_in(toy):
    assert [run(), run()] == [(20, True), (20, False)]
    (toy / "factor.py").write_text("FACTOR = 3\n")
    assert [run(), run()] == [(30, True), (30, False)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_damaged_machine_code_is_compiled_again(toy, suffix):
    run()
    (path,) = toy.parent.rglob(f"*.{suffix}")
    path.write_bytes(path.read_bytes()[:10])
    assert [run(), run(), run()] == [(20, True), (20, True), (20, False)]


def test_a_cache_that_cannot_be_written_compiles_each_time(toy):
    (toy.parent / "cache").write_text("a file stands where the folder should be")
    assert [run(), run()] == [(20, True), (20, True)]


def test_another_versions_code_goes_once_it_has_lain_unused(toy):
    old, recent = (toy.parent / "cache" / "compiled" / "main" / (digit * 32) for digit in "ab")
    mine = old.with_name("mine")
    for folder in (old, recent, mine):
        folder.mkdir(parents=True)
    os.utime(old, (0, 0)), os.utime(mine, (0, 0))
    run()
    assert (old.exists(), recent.exists(), mine.exists()) == (False, True, True)


@pytest.mark.parametrize(
    ("entry", "source"),
    [
        ("solver/kernel.py", "solver/vectors.py"),
        ("solver/sweeps.py", "rules/events.py"),
        ("advice/compiled.py", "advice/formula_turns.py"),
        ("advice/compiled.py", "rules/__init__.py"),
    ],
)
def test_the_real_digests_cover_the_sources_behind_them(root, tmp_path, entry, source):
    package = shutil.copytree(root / "advisor", tmp_path / "advisor")
    before = source_digest.__wrapped__(package / "kalahen" / entry, package)
    edited = package / "kalahen" / source
    edited.write_bytes(edited.read_bytes() + b"# An edit.\n")
    assert source_digest.__wrapped__(package / "kalahen" / entry, package) != before
