"""A box entered by tapping is the box that the commands read."""

from collections import Counter

import pytest

from advisor.kalahen.files.box import read_box
from advisor.kalahen.files.box_contents import box_board, box_deck
from advisor.kalahen.printed.board_picture import board_picture
from advisor.kalahen.rules.board import Board, board_file_text, read_board, stand_in_board
from advisor.kalahen.rules.cards import written_card
from advisor.kalahen.rules.deck import BACKS, read_cards, read_deck
from advisor.kalahen.rules.deck_counts import DeckCounts
from advisor.web.layouts import USUAL_LAYOUT
from tests.web.shadow import begin
from tests.web.tab import Tab


def lay(tab, one, other, terrain, bridge=False):
    tab.press(f"#place-{one}").press(f"#place-{other}").check("bridge", on=bridge)
    return tab.tap(f"road {one} {other} {terrain}")


def move(tab, place, x, y):
    return tab.go("/box/board", {"seen": tab.version, "tap": f"move {place} {x} {y}"})


def test_a_board_is_laid_checked_saved_and_drawn_as_laid(tab, advisor, root, tmp_path):
    valley = read_board(root / "examples" / "boards" / "valley.csv")
    tab.go("/").press("[href='/box']").press("[href='/box/board']")
    for number, road in enumerate(valley.roads):
        if number == 3:
            assert "A game needs roads" in tab.text() and not tab.has("[value=save]")
            assert tab.go(tab.url, {"seen": tab.version, "tap": "save"}).status == 400
        lay(tab, *road.ends, road.terrain, road.bridge)
    assert "keeps every fact" in move(tab, "tower", 40, 60).tap("save").text()
    saved = box_board(read_box())
    assert saved == valley and saved.layout["tower"] == (40, 60)
    assert "27 roads" in advisor.text("box", "show")
    assert board_picture(saved, []).points["tower"] == 0.4 + 0.4j
    advisor.text("board", "show", "-o", tmp_path / "laid.svg")
    advisor.text("board", "show", root / "examples/boards/valley.csv", "-o", tmp_path / "tidy.svg")
    assert (tmp_path / "laid.svg").read_text() != (tmp_path / "tidy.svg").read_text()
    game = begin(tab).url
    tab.go("/box/board").tap("forget")
    assert read_box().board is None and tab.has("[value=save]")
    assert tab.go(game).has("[data-place=tower][transform='translate(40.0 60.0)']")


def test_a_draft_outlasts_the_server_and_each_change_can_be_undone(tab, serve, folder):
    lay(lay(tab.go("/box/board"), "A", "V1", "marsh"), "V1", "A", "steppe", bridge=True)
    assert move(tab, "A", *USUAL_LAYOUT["B"]).status == 400
    tab = Tab(serve().address).go("/box/board").tap("clear").tap("undo")
    assert tab.text("details .walk") == "A–V1 steppe, bridge"
    assert tab.tap("undo").text("details .walk") == "A–V1 marsh"
    assert not tab.press("details .walk").tap("lift A V1").has("details")
    (folder / ".box-board.json").write_text('{"states": [{"roads": 3}], "changes": 1}')
    assert "0 roads" in tab.go("/box/board").text()


def test_a_box_set_by_the_command_can_be_changed_on_the_page(tab, advisor, root, tmp_path):
    lay(tab.go("/box/board"), "A", "V1", "marsh")
    board = tmp_path / "mine.csv"
    board.write_text(board_file_text(Board(stand_in_board().roads, USUAL_LAYOUT)))
    advisor.text("box", "set", "--board", board, "--deck", root / "examples" / "cartes.toml")
    assert "32 roads" in tab.go("/box/board").text() and "what your box holds" in tab.text()
    assert "1 road" in tab.tap("undo").text()
    assert "what your box holds" in tab.go("/box/cards").text()
    tab.count("red/key")
    tab.tap("save")
    assert "79 chest cards" in advisor.text("box", "show")
    tab.go("/box").check("rule", "satyrs")
    tab.tap("rules")
    assert read_box().rules.satyrs and tab.go("/play").has("[value=satyrs][checked]")


def test_cards_are_named_counted_checked_and_saved(tab, root):
    real = read_deck(root / "examples" / "cartes.toml")
    counts = DeckCounts.of(real)
    tab.go("/box/cards")
    assert "Name the series" in tab.tap("save", 400).text(".refusal")
    for names, fault in (
        (["clef"], "'clef' already"),
        (["a", "A"], "'A' already"),
        (counts.series, "78"),
    ):
        for field, name in zip(tab.page.select("[name=series]"), names, strict=False):
            field["value"] = name
        assert fault in tab.press("#more-monsters").text("#checks")
    for back in BACKS:
        for card in counts.others[back]:
            tab.count(f"{back}/{written_card(card)}")
    for row, (monster, count) in enumerate(Counter(real.monsters).items(), 1):
        if not tab.has(f"[name='power/{row}']"):
            tab.press("#more-monsters")
        for name, value in (("power", monster.power), ("wound", monster.wound), ("count", count)):
            tab.fill(f"{name}/{row}", value)
        tab.check(f"experience/{row}", on=monster.experience)
    assert "keep every fact" in tab.tap("save").text("#checks")
    assert box_deck(read_box()) == real and "étoile" in tab.html


def test_traps_are_not_played_without_wandering_monsters(tab, folder):
    tab.go("/box/cards").fill("series", "moon")
    tab.tap("save").go("/follow").check("rule", "traps")
    assert "wandering monsters" in tab.press("#new-follow .main", 400).text(".refusal")
    begin(tab).press("#table").press("[href='?table=rules']").check("rule", "traps")
    assert "no wandering monster" in tab.press("dialog .main").text("footer")


def test_a_deck_with_parchments_under_any_back_is_counted_whole(root, tmp_path):
    odd = read_cards(root / "tests" / "data" / "formats" / "deck-1.toml")
    counts = DeckCounts.from_values(DeckCounts.of(odd).values())
    (tmp_path / "deck.toml").write_text(counts.file_text())
    assert read_cards(tmp_path / "deck.toml") == odd


def test_a_damaged_box_can_be_mended_on_the_page(tab, advisor, root):
    advisor.text("box", "set", "--deck", root / "examples" / "cartes.toml", "--traps")
    read_box().deck.path.write_text("?")
    with pytest.warns(match="damaged"):
        tab.go("/").press("[href='/box']").tap("repair")
    assert (read_box().deck, read_box().rules.traps) == (None, True)


def test_a_stored_layout_is_read_however_a_spreadsheet_saved_it(root, tmp_path):
    sample = root / "tests" / "data" / "formats" / "board-with-layout-1.csv"
    board, lines = read_board(sample), sample.read_text().splitlines()
    assert (len(board.layout), board.layout["forest"]) == (22, (65, 35))
    rows = [f'"{line}";;;' if "#" in line else line.replace(",", ";") for line in lines]
    (tmp_path / "saved.csv").write_bytes("\r\n".join(rows).encode("utf-16"))
    assert read_board(tmp_path / "saved.csv").layout == board.layout
    for spoilt in (lines[:-1], [*lines, "# at A 10 10"], [*lines[:-1], "# at forest 10 200"]):
        (tmp_path / "saved.csv").write_text("\n".join(spoilt))
        assert read_board(tmp_path / "saved.csv").layout is None
