from collections import Counter
from itertools import product

import pytest

from advisor.kalahen.odds.dragon import dragon_odds
from advisor.kalahen.odds.fights import target_solver
from advisor.kalahen.printed.rule_tables import event_table, village_table
from advisor.kalahen.printed.sheet import dragon_table, keep_table, place_table
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.special_dice import FACES
from advisor.locale.figures import percent
from advisor.locale.messages import speaking
from advisor.sheets.cells import cell_text
from advisor.sheets.model import Ring
from tests.sheets.pdf_reading import page_count, words_drawn


def as_a_player(line, need, roll):
    """The keep that the printed line and its note ask for, in each way that they can be read."""
    if abs(sum(roll)) >= need:
        return [roll]
    for group in line.split(" / "):
        readings = [[kind * int(digit) for digit in group.split()] for kind in (1, -1)]
        if held := [keep for keep in readings if not Counter(keep) - Counter(roll)]:
            return held
    return [[]]


def test_the_keep_guide_is_optimal_for_every_roll_target_and_throw():
    rows = keep_table().rows
    assert [row[0] for row in rows] == list(range(1, 10))
    for (need, _, *lines), roll in product(rows, product(FACES, repeat=3)):
        for left, line in zip((2, 1), lines, strict=True):
            worths = dict(target_solver(need).options(roll, left))
            for keep in as_a_player(cell_text(line), need, roll):
                assert worths[tuple(sorted(keep))] == max(worths.values()), (need, roll, left)


def test_the_keep_guide_is_short():
    assert max(len(cell.handfuls) for row in keep_table().rows for cell in row[2:]) <= 6


@pytest.mark.parametrize("order", BonusOrder)
def test_the_dragon_table_read_as_its_note_says_gives_every_answer(order):
    rows = dragon_table(order).rows
    for rings, life, bonus in product(range(1, 8), range(5, 13), range(3)):
        row = [row for row in rows if row[0] <= rings and row[1] <= life][-1]
        odds = dragon_odds(rings, bonus, life, order)
        assert row[2 + bonus].value == odds.win
        assert {attempt.rings for attempt in odds.attempts[:-1]} <= {2}


def test_the_towers_kits_are_the_best_with_any_weapons(advisor):
    rows = place_table(BonusOrder.BEFORE).rows[-5:]
    weapons = [[], ["--sword"], ["--shield"], ["--sword", "--shield"]]
    for (size, row), (column, flags) in product(enumerate(rows), enumerate(weapons, 2)):
        assert (
            str(row[column].value)
            == advisor.json("place", "tower", "--rings", size, *flags)["pass"]
        )


def test_the_event_table_reads_as_the_games_own():
    _, *columns = zip(
        *([cell_text(cell) for cell in row] for row in event_table().rows), strict=True
    )
    assert [", ".join(filter(None, column)) for column in columns] == [
        "voyage, fight d10, green, fight d10, yellow, all clear, special die",
        "fight d10, voyage, fight d10, green, all clear, red, special die",
        "red, fight d10, voyage, all clear, blue, fight d10, special die",
        "fight d10, blue, all clear, yellow, voyage, fight d10, special die",
        "red + yellow, all clear, 2 alike, fight 6+d6, 2 alike, fight 6+d6, voyage, sword, "
        "fight 6+d6, red + yellow, d6+1",
        "all clear, green + blue, fight 6+d6, 2 alike, fight 6+d6, shield, green + blue, voyage, "
        "2 alike, fight 6+d6, d6+1",
        "3 different, fight 6+d10, sword + 2 alike, voyage, 3 different, fight 6+d10, "
        "fight 6+d10, shield + 2 alike, fight 6+d10, sword + shield, d6+3",
    ]


def test_the_village_sells_three_lots():
    assert village_table().rows == [(1, 5), (3, 10), (5, 15)]


@pytest.mark.parametrize(("language", "letters"), [("en", "RYGB"), ("fr", "RJVB")])
def test_a_drawn_ring_is_told_apart_without_its_colour(language, letters):
    with speaking(language):
        kits = [row[1] for row in place_table(BonusOrder.BEFORE).rows]
    rings = {part for kit in kits for part in kit.parts if isinstance(part, Ring)}
    assert rings == set(zip(("red", "yellow", "green", "blue"), letters, strict=True))


@pytest.mark.parametrize(("paper", "size"), [("A4", b"595.2756 841.8898"), ("letter", b"612 792")])
def test_the_aid_follows_paper_language_and_bonus_order(advisor, tmp_path, paper, size):
    path = tmp_path / "aid.PDF"
    advisor.text("sheet", "--paper", paper, "--lang", "fr", "--bonus-order", "after", "-o", path)
    file = path.read_bytes()
    assert page_count(file) == 2
    assert size in file
    words = "".join(words_drawn(file))
    assert "Khéridal" in words
    assert "Total = score ×" in words
    assert all(text in words for text in ("combat 6+d10", "Prix au village", "RRJ ou RJJ"))
    with speaking("fr"):
        chance = percent(dragon_odds(3, 2, 6, BonusOrder.AFTER).win, 0)
    # A PDF draws a no-break space as a plain one.
    assert chance.replace("\xa0", " ") in words
