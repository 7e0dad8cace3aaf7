"""The headless Chromium in which pages are tapped."""

import os
import shutil
from contextlib import contextmanager
from importlib.util import find_spec

import pytest

_PROGRAM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_FLAGS += ["--disable-gpu", "--disable-quic", "--no-first-run"]

needs_chromium = pytest.mark.skipif(
    not (os.environ.get("CI") or (_PROGRAM and find_spec("playwright"))),
    reason="needs playwright and chromium",
)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=_PROGRAM, args=_FLAGS)
