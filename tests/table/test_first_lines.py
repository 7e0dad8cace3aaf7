"""Lines written from the rulebook alone are understood, and none is misread."""

from collections import Counter

import pytest

from tests.table.first_lines import Outcome, Table, cases, judged


@pytest.mark.parametrize("name", ["a", "b"])
def test_nine_lines_in_ten_are_understood_and_none_is_misread(name):
    outcomes = [(case.line, judged(case)[0]) for case in cases(name)]
    assert len(outcomes) >= 100
    assert [line for line, outcome in outcomes if outcome is Outcome.MISREAD] == []
    assert Counter(it for _, it in outcomes)[Outcome.UNDERSTOOD] >= 0.9 * len(outcomes)


@pytest.mark.parametrize("setup", ["V1 / 4", "2, 1", "2, 3, 4", "2, 5, none"])
@pytest.mark.parametrize(
    "line",
    [
        "non c'était un 5",
        "no it was a 5",
        "pardon, un 3",
        "en fait c'était un 2",
        "non, j'ai fait 5",
        "sorry, I rolled 3",
    ],
)
def test_a_die_that_is_corrected_is_not_played_on_top(setup, line):
    table = Table(setup)
    before = table.game
    assert table.reply(line)[0] in ("?", "")
    assert table.game == before


@pytest.mark.parametrize("line", ["a shield and a scroll", "il y a owl 1 et deux parchemins"])
def test_a_parchment_with_no_name_is_not_left_out_of_a_chest(line):
    table = Table("2, 5")
    before = table.game
    table.reply(line)
    assert table.game == before


def test_friends_named_at_the_first_question_are_asked_for_later():
    assert "only your own castle" in Table("new").reply("B, Marie A, Paul D")[1]
