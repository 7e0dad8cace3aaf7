import csv
import re
from fractions import Fraction
from html.parser import HTMLParser

import pytest

from advisor.locale.messages import speaking
from advisor.sheets.cells import shade
from advisor.sheets.model import Chance, Dice, Mean, Paired, Sheet, Table
from advisor.sheets.page import html
from advisor.sheets.pdf import pdf
from advisor.sheets.text import markdown, spreadsheet, text
from tests.sheets.pdf_reading import page_count, words_drawn

NAME = '=1+1|<script>&amp;"*'
ROW = [
    NAME,
    Chance(Fraction(7775, 7776)),
    Mean(Fraction(-3, 2)),
    Dice([[3, -2], [1]]),
    Paired(6, Chance(0.65)),
]


def sample():
    table = Table(NAME, [NAME, "a", "b", "c", "d"], [ROW], NAME, ["", "G", "G", "", ""])
    return Sheet(NAME, [table], [NAME])


def test_text_shows_every_kind_of_cell():
    with speaking("fr"):
        lines = text(sample()).splitlines()
    cells = re.split(r"\s{2,}", lines[7])
    assert cells == [NAME, ">99,9\xa0%", "-1,50", "3 •• / 1", "6 (65,0\xa0%)"]
    assert lines[4].index("G") == lines[6].index(" -") + 1


@pytest.mark.parametrize(
    ("language", "delimiter", "mean"), [("en", ",", "-1.50"), ("fr", ";", "-1,50")]
)
def test_csv_is_rectangular_and_holds_no_formula(language, delimiter, mean):
    with speaking(language):
        rows = list(csv.reader(spreadsheet(sample()).splitlines(), delimiter=delimiter))
    assert {len(row) for row in rows} == {5}
    assert [row[0] for row in rows if row[0]] == [f"'{NAME}"] * 6
    assert rows[3][1:3] == ["G, a", "G, b"]
    assert rows[4][2] == mean


def test_markdown_keeps_a_name_in_its_cell():
    page = markdown(sample())
    assert page.count(r'=1+1\|\<script>\&amp;"\*') == 6
    assert {
        len(re.findall(r"(?<!\\)\|", line)) for line in page.splitlines() if line[:1] == "|"
    } == {6}


def test_html_keeps_a_name_as_text():
    texts = []
    parser = HTMLParser()
    parser.handle_data = texts.append
    parser.feed(html(sample()))
    assert texts.count(NAME) == 7


def test_pdf_keeps_a_name_as_text_and_repeats_its_bytes():
    assert "".join(words_drawn(pdf(sample()))).count(NAME) == 6
    assert pdf(sample()) == pdf(sample())


def test_a_long_wide_table_runs_over_pages_and_loses_no_row():
    rows = [[f"row{n}", *[Chance(0.5)] * 16] for n in range(100)]
    file = pdf(Sheet("Long", [Table("Wide", ["Name", *["A long heading"] * 16], rows)]))
    assert page_count(file) > 1
    assert [word for word in words_drawn(file) if word.startswith("row")] == [r[0] for r in rows]


def test_likelier_is_darker():
    shades = [shade(Chance(Fraction(n, 20))) for n in range(21)]
    assert shades == sorted(shades)
    assert set(shades) == set(range(6))
