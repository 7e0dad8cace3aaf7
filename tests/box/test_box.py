"""Setting, showing and forgetting the box, and the answers that use it."""

import shutil
import subprocess
import sys

import pytest
from platformdirs import user_config_path

from advisor.kalahen.files.setup import Setup
from advisor.kalahen.rules import BonusOrder, HouseRules
from advisor.kalahen.rules.board import STAND_IN_FILE
from advisor.reading.config import config_folder
from tests.box.conftest import BOARD, DECK

USED = "From your box: board, cards, traps, bonus after the rings."
REROLL = ("reroll", 3, 2, "1p", "--power", 12, "--bonus", 2, "--rings", 1)
START = 'castle = "B"\nrings = "rrr"\n'


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_with_no_box_nothing_is_made_or_said(advisor, box_folder):
    assert "Nothing is remembered" in advisor.text("box", "show")
    assert "Nothing is remembered" in advisor.text("box", "forget")
    assert "Nothing is remembered" in advisor.text("box", "forget", "board")
    assert "name something" in advisor.refusal("box", "set")
    assert "box" not in advisor.text(*REROLL)
    assert not box_folder.exists()


def test_the_box_outlives_its_originals(owner, desk):
    drawn = owner.text("board", "show", BOARD)
    shutil.rmtree(desk / "examples")
    assert owner.text("board", "show") == f"{drawn}From your box: board.\n"
    assert "etoile" in owner.json("deck", "check")["series"]


def test_a_later_set_changes_only_what_it_names(owner, box_folder):
    before = owner.json("box", "show")
    after = owner.json("box", "set", "--no-traps", "--satyrs", "--board", STAND_IN_FILE)
    assert after["rules"] == before["rules"] | {"traps": False, "satyrs": True}
    assert (after["deck"], after["board"]["name"]) == (before["deck"], "board.csv")
    assert len(files(box_folder)) == 3


def test_a_refused_set_changes_nothing(owner, desk, box_folder):
    before = files(box_folder)
    (desk / "bad.toml").write_text("green = ['kye']")
    assert "bad.toml" in owner.refusal("box", "set", "--board", STAND_IN_FILE, "--deck", "bad.toml")
    assert files(box_folder) == before


def test_forgetting_a_part_or_all_leaves_other_files_alone(owner, box_folder):
    (box_folder / "box-board-mine.csv").write_text("mine")
    left = owner.json("box", "forget", "plateau", "règles")
    assert (left["board"], left["rules"]["traps"], left["deck"]["cards"]) == (None, False, 78)
    owner.text("box", "forget")
    assert list(files(box_folder)) == ["box-board-mine.csv"]


@pytest.mark.parametrize(
    "question",
    [REROLL, ("odds",), ("fight", 9, "--sword"), ("place", 5, "--sword"), ("dragon", "--sword")],
    ids=lambda question: question[0],
)
def test_the_dice_commands_take_the_bonus_order_and_say_so(owner, question):
    stated, remembered = owner.json(*question, "--bonus-order", "after"), owner.json(*question)
    notes = [*stated.get("notes", []), "From your box: bonus after the rings."]
    assert remembered == stated | {"notes": notes}
    assert "your box" not in owner.text(*question, "--bonus-order", "before")


def test_only_a_duel_takes_the_ruling_on_ties(advisor):
    stated = advisor.text("duel", "--defender-wins-ties")
    advisor.text("box", "set", "--defender-wins-ties")
    assert advisor.text("duel") == f"{stated}From your box: defender wins ties.\n"
    assert "your box" not in advisor.text("fight", 9)
    assert "your box" not in advisor.text(*REROLL)
    assert "defender wins ties." in advisor.text(*REROLL[:4], "--rival-total", 6)


@pytest.mark.parametrize("goal", [(), ("--at-least", 5), ("--satyrs", 4)])
def test_a_throw_that_is_no_fight_owes_nothing_to_the_box(owner, goal):
    assert "your box" not in owner.text(*REROLL[:4], *goal)


def test_a_sheet_takes_the_bonus_order_and_stays_a_clean_document(owner):
    answer = owner("sheet", "--format", "csv")
    assert answer.out == owner.text("sheet", "--format", "csv", "--bonus-order", "after")
    assert "From your box" in answer.err
    assert owner("sheet", "slohar").err == ""


def test_a_tournament_is_the_one_that_the_options_would_give(owner):
    question = ("simulate", "--games", 1, "--workers", 1, "--bots", "greedy", "--rounds", 5)
    options = ("--board", BOARD, "--deck", DECK, "--traps", "--bonus-order", "after")
    assert owner.text(*question) == f"{owner.text(*question, *options)}{USED}\n"


def test_an_option_comes_before_the_file_and_the_file_before_the_box(owner, desk):
    path = desk / "position.toml"
    path.write_text(START)
    setup = Setup()
    position = setup.position(path)
    assert (position.board.stand_in, position.deck.stand_in) == (False, False)
    assert setup.notes() == [USED]

    path.write_text(f'{START}board = "{STAND_IN_FILE.as_posix()}"\nrules.traps = false\n')
    setup = Setup()
    position = setup.position(path)
    assert (position.board.stand_in, position.rules) == (True, HouseRules(BonusOrder.AFTER))
    assert setup.notes() == ["From your box: cards, bonus after the rings."]

    setup = Setup(desk / BOARD, None, {"traps": True, "bonus_order": BonusOrder.BEFORE})
    position = setup.position(path)
    assert (position.board.stand_in, position.rules) == (False, HouseRules(traps=True))
    assert setup.notes() == ["From your box: cards."]


@pytest.mark.parametrize("line", ["box set --lang fr", "--lang français box set"])
def test_the_language_is_remembered_for_text_but_not_for_json(advisor, line):
    french, english = advisor.text(*REROLL, "--lang", "fr"), advisor.text(*REROLL)
    checked = advisor.json("deck", "check")
    assert "français" in advisor.text(*line.split())
    assert (advisor.text(*REROLL), advisor.text(*REROLL, "--lang", "en")) == (french, english)
    assert advisor.json("deck", "check") == checked
    assert advisor.json("box", "set", "--traps")["language"] == "fr"


@pytest.mark.parametrize(
    "damage",
    [
        b"",
        b"[]",
        b"\0\xff\1",
        b"[" * 50_000,
        b'{"format": 1}',
        b'{"format": 2, "new": 1}',
        b'{"format": 1, "rules": {"rounds": []}, "language": null}',
        b'{"format": 1, "rules": {}, "language": "de"}',
        b'{"format": 1, "rules": {}, "language": null, "deck": {"file": "../a", "original": ""}}',
    ],
    ids=lambda damage: repr(damage[:70]),
)
def test_a_damaged_box_gets_one_line_and_can_be_mended(owner, box_folder, damage):
    for remedy in (("box", "set", "--satyrs"), ("box", "forget")):
        (box_folder / "box.json").write_bytes(damage)
        for question in (REROLL, ("box", "show"), ("board", "show")):
            assert "or advisor box forget" in owner.refusal(*question)
        for unaffected in (("--help",), ("box", "--help"), ("satyrs",), remedy, REROLL):
            owner.text(*unaffected)
    assert files(box_folder) == {}


def test_a_lost_copy_stops_only_what_needs_it(owner, box_folder):
    next(box_folder.glob("*.csv")).unlink()
    assert "advisor box set --board" in owner.refusal("board", "show")
    owner.text("deck", "check")
    assert "valley.csv was damaged" in owner("box", "set", "--satyrs").err
    assert owner.json("box", "show")["deck"]["name"] == "cartes.toml"


def test_a_lost_copy_is_forgotten_alone_and_stops_no_forgetting(owner, box_folder):
    next(box_folder.glob("*.csv")).unlink()
    assert owner.refusal("box", "show").endswith("or advisor box forget board\n")
    answer = owner("box", "forget", "rules")
    assert (answer.status, "valley.csv was damaged" in answer.err) == (0, True)
    assert owner.json("box", "show")["deck"]["name"] == "cartes.toml"


def test_a_config_folder_that_cannot_be_made_gets_one_line(advisor, box_folder):
    box_folder.write_text("a file")
    advisor.text(*REROLL)
    advisor.text("box", "forget")
    assert str(box_folder) in advisor.refusal("box", "set", "--traps")


def test_the_usual_folder_is_the_systems(monkeypatch):
    monkeypatch.delenv("ADVISOR_CONFIG")
    assert config_folder() == user_config_path("kalahen-advisor", appauthor=False)


def test_reroll_loads_nothing_heavy_for_the_box(owner):
    script = "import sys; from advisor.cli.main import run; run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, *map(str, REROLL)]
    out = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "From your box" in out
    assert {"platformdirs", "tomllib", "csv", "hashlib", "shutil"}.isdisjoint(out.split())


def test_a_box_of_format_1(advisor, root, monkeypatch):
    monkeypatch.setenv("ADVISOR_CONFIG", str(root / "tests" / "data" / "formats" / "box-1"))
    shown = advisor.json("box", "show")
    assert (shown["board"]["roads"], shown["deck"]["cards"], shown["language"]) == (27, 78, "fr")
    assert HouseRules(**shown["rules"]) == ("after", True, True, 50, True, True, True, True)
