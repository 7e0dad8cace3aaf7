import re
import subprocess
import sys
from importlib import import_module
from itertools import product

import pytest

from advisor.editions import Edition, is_sheet, ready_editions
from advisor.locale.messages import speaking
from advisor.sheets.page import tables_html
from advisor.sheets.text import spreadsheet, text
from tests.sheets.pdf_reading import maker, page_count, words_drawn

GAMES = ["kalahen", "heroquest", "slohar", "sortileges", "drachen"]
MEND = "tables/ is stale: run `advisor sheet --folder tables`"


def test_the_ready_sheets_are_fresh(advisor, root, tmp_path):
    advisor.text("sheet", "--folder", tmp_path)
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == sorted(path.name for path in (root / "tables").iterdir()), MEND
    assert len(names) == len(list(ready_editions()))
    for name in names:
        fresh, stored = (tmp_path / name).read_bytes(), (root / "tables" / name).read_bytes()
        if name.startswith("kalahen") and name.endswith(".pdf"):
            assert page_count(fresh) == 2, name
        if name.endswith(".pdf") and maker(fresh) != maker(stored):
            # Another reportlab may write other bytes, but must draw the same words and figures.
            fresh, stored = ("".join(words_drawn(f)).replace(" ", "") for f in (fresh, stored))
        is_fresh = fresh == stored
        assert is_fresh, f"{name}: {MEND}"


@pytest.mark.parametrize(("game", "language"), list(product(GAMES, ["en", "fr"])))
def test_every_game_fits_a_screen_and_shows_the_same_chances_in_each_format(game, language):
    with speaking(language):
        sheet = import_module(f"advisor.{game}.sheet".replace("kalahen", "kalahen.printed")).sheet()
        pages = (text(sheet), spreadsheet(sheet), tables_html(sheet))
    assert max(map(len, pages[0].splitlines())) <= 100
    chance = r"(\d+,\d)\xa0?%" if language == "fr" else r"\d+\.\d%"
    first, *others = (re.findall(chance, page) for page in pages)
    assert first
    assert others == [first, first]


def test_another_games_html_is_a_plain_page(advisor):
    page = advisor.text("sheet", "slohar", "--format", "html", "--lang", "fr")
    assert '<html lang="fr">' in page
    assert "<script" not in page


def test_the_format_is_the_option_or_else_the_files_suffix(advisor, tmp_path):
    path = tmp_path / "sheet.md"
    advisor.text("sheet", "-o", path)
    assert path.read_text("utf-8") == advisor.text("sheet", "--format", "markdown")
    advisor.text("sheet", "-o", path, "--format", "text")
    assert path.read_text("utf-8") == advisor.text("sheet")


@pytest.mark.parametrize("form", ["text", "markdown", "csv", "html"])
def test_a_french_sheet_is_known_again_as_one_that_may_be_replaced(form):
    assert is_sheet(Edition("kalahen", form, "fr").content())


def test_a_french_spreadsheet_has_no_space_in_its_figures(advisor):
    assert ";65,0%;" in advisor.text("sheet", "--format", "csv", "--lang", "fr")


def test_a_pdf_goes_down_a_pipe_but_never_to_a_terminal(advisor, monkeypatch):
    line = [sys.executable, "-m", "advisor", "sheet", "--format", "pdf"]
    assert page_count(subprocess.run(line, capture_output=True, check=True).stdout) == 2
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "add -o" in advisor.refusal("sheet", "--format", "pdf")


def test_a_closed_pipe_prints_nothing():
    line = [sys.executable, "-m", "advisor", "sheet"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert child.stderr.read() == b""


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kalahan", "did you mean 'kalahen'"),
        ("--format docx", "unknown format"),
        ("--lang de", "unknown language"),
        ("--paper letter", "is for a PDF"),
        ("slohar --bonus-order after", "a Kalahen ruling"),
        ("--folder {folder} --paper a4", "leave out --paper"),
        ("-o {folder}/absent/sheet.txt", "cannot be written"),
    ],
)
def test_bad_input_gets_one_line(advisor, tmp_path, line, cause):
    assert cause in advisor.refusal("sheet", *(w.format(folder=tmp_path) for w in line.split()))
    assert not list(tmp_path.iterdir())
