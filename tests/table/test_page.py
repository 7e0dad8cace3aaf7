import re

import pytest

from advisor.cli.kalahen.prompt import MAX_LINE
from advisor.kalahen.table.player_record import MAX_ENTRIES
from advisor.kalahen.table.quiz import MAX_QUESTIONS
from tests.table.transcripts import PAGES, ROOT, TRANSCRIPT, rerun

GUIDE = PAGES[0].read_text(encoding="utf-8")
TEXT = (ROOT / "docs" / "reference" / "prompt.md").read_text(encoding="utf-8")
PROSE = " ".join((GUIDE + TEXT).split())


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_the_transcripts_are_what_the_product_prints(path, tmp_path):
    page = path.read_text(encoding="utf-8")
    assert TRANSCRIPT.search(page)
    assert not re.search("Not taken|Non retenu", page)
    assert rerun(page, tmp_path) == page, (
        "if the change is meant: python -m tests.table.transcripts"
    )


def test_the_transcripts_show_what_the_page_says_of_them():
    commands = [command.split()[0] for command, _ in TRANSCRIPT.findall(GUIDE)]
    assert commands == ["follow", "play", "review", "quiz"]
    assert "Tutor:" in GUIDE


def test_every_sentence_shown_is_a_tested_one():
    tested = (ROOT / "tests" / "table" / "sentences.txt").read_text(encoding="utf-8")
    rows = re.findall(
        r"^\| \w.*? \| (.*) \| (.*) \|$", TEXT.split("## Sentences")[1].split("##")[0], re.M
    )
    assert tested.count(" => ") > 500
    for sentence in (cell for row in rows[1:] for cell in row):
        assert f"\n{sentence} => " in tested


def test_the_figures_are_the_products(advisor):
    options = " ".join(advisor.text("play", "--help").split())
    default = re.search(r"--warn-points.*?default: ([\d.]+)", options)[1]
    assert f"loses {default} points of your chance of winning" in PROSE
    assert (
        f"{MAX_LINE:,} characters in a typed line, {MAX_ENTRIES:,} steps in a record "
        f"and {MAX_QUESTIONS:,} questions"
    ) in PROSE


def test_every_note_on_a_rival_is_taken(seat):
    section = TEXT.split("### Notes on rivals")[1].split("##")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.M)
    notes = [note for cell in cells for note in re.findall("`(.*?)`", cell)]
    assert len(notes) > 20
    for note in notes:
        seat.start('[[rivals]]\ncastle = "C"\nrings = "rrg"\nhidden = 1')
        assert "changes nothing" not in seat("rival C at 3, C store gg", note), note
        assert seat.record.read_text().count("\n") > 3, note
