"""Runs the examples of the README and the manual, and follows their links."""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


def page_name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    return re.findall(r"^```console\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=page_name)
def test_each_command_prints_what_the_page_shows(page, advisor, tmp_path, monkeypatch):
    for folder in ("examples", "tests/data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    for block in blocks(page):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            program, *arguments = shlex.split(command)
            assert program == "advisor"
            answer = advisor(*arguments)
            pattern = "".join(
                "(?:.*\n)*" if line == "..." else re.escape(line) + " *\n"
                for line in shown.splitlines()
            )
            assert re.fullmatch(pattern, answer.out + answer.err), (
                f"$ {command}\n{answer.out}{answer.err}"
            )


def test_the_library_example():
    result = doctest.testfile(
        str(ROOT / "docs" / "reference" / "library.md"), module_relative=False, encoding="utf-8"
    )
    assert (result.failed, result.attempted) == (0, 4)


def test_the_yahtzee_script_runs():
    script = subprocess.run(
        [sys.executable, ROOT / "examples" / "yahtzee.py"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert "4.6" in script.stdout


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
