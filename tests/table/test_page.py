import re

from advisor.cli.kalahen.prompt import MAX_LINE
from advisor.kalahen.table.player_record import MAX_ENTRIES
from advisor.kalahen.table.quiz import MAX_QUESTIONS
from tests.table.transcripts import PAGE, TRANSCRIPT, rerun

TEXT = PAGE.read_text(encoding="utf-8")
PROSE = " ".join(TEXT.split())


def test_the_transcripts_are_what_the_product_prints(tmp_path):
    commands = [command.split()[0] for command, _ in TRANSCRIPT.findall(TEXT)]
    assert commands == ["follow", "play", "review", "quiz"]
    assert rerun(TEXT, tmp_path) == TEXT, (
        "if the change is meant: python -m tests.table.transcripts"
    )


def test_the_transcripts_show_what_the_page_says_of_them():
    assert "Not taken" not in TEXT
    assert "Tutor:" in TEXT


def test_the_figures_are_the_products(advisor):
    options = " ".join(advisor.text("play", "--help").split())
    default = re.search(r"--warn-points.*?default: ([\d.]+)", options)[1]
    assert f"loses {default} points of your chance of winning" in PROSE
    assert (
        f"{MAX_LINE:,} characters in a typed line, {MAX_ENTRIES:,} steps in a record "
        f"and {MAX_QUESTIONS:,} questions"
    ) in PROSE


def test_every_note_on_a_rival_is_taken(seat):
    section = TEXT.split("### Notes on rivals")[1].split("###")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.M)
    notes = [note for cell in cells for note in re.findall("`(.*?)`", cell)]
    assert len(notes) > 20
    for note in notes:
        seat.start('[[rivals]]\ncastle = "C"\nrings = "rrg"\nhidden = 1')
        assert "changes nothing" not in seat("rival C at 3, C store gg", note), note
        assert seat.record.read_text().count("\n") > 3, note
