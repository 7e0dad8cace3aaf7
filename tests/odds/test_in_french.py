"""The dice commands in French."""

import pytest

from advisor.dice import RerollSolver
from advisor.kalahen.odds.reroll_answer import reroll_answer, score_goal
from advisor.locale.messages import speaking
from advisor.reading.errors import BadInput

LINES = [
    "reroll 3 2 1p --attack --rings 1 --sword",
    "fight 9",
    "fight 9 --rings 1 --sword",
    "odds",
    "dragon --rings 5",
    "satyrs",
    "place tour --rings 4 --sword --shield",
    "duel --ring-worth 0.5",
    "duel --rings 1 --defend",
]


def french(advisor, line):
    return advisor.text(*line.split(), "--lang", "fr").replace("\xa0", " ")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("reroll 3 2 1p --at-least 6", "(20,8 points de moins)"),
        ("reroll 1 1p 2 --at-least 6", "(0,7 point de moins)"),
        ("fight 0", "Ne dépensez aucun anneau"),
        ("fight 5", "Dépensez 1 anneau "),
        ("dragon --rings 5", "Dépensez 2 anneaux, puis 2, 1"),
        ("duel --ring-worth 3", "N’engagez aucun anneau"),
        ("duel --rival-rings 2", "Vous avez engagé 0 anneau,"),
        ("place 1", "Sans anneau ni arme : réussite 40,4 %"),
        ("place tour --rings rrj", "à la Tour"),
    ],
)
def test_words_agree_with_their_numbers(advisor, line, words):
    assert words in french(advisor, line)


@pytest.mark.parametrize("line", LINES)
def test_an_answer_fits_the_screen_and_its_json_is_unchanged(advisor, line):
    assert max(map(len, french(advisor, line).splitlines())) <= 100
    assert advisor.json(*line.split(), "--lang", "fr") == advisor.json(*line.split())


def test_an_answer_holds_no_text_until_it_is_told():
    answer = reroll_answer((-1, 2, 3), 2, score_goal(6))
    with speaking("fr"):
        assert answer.lines()[0].startswith("Gardez 3 2, relancez •")
    assert answer.lines()[0].startswith("Keep 3 2, reroll •")


def test_the_library_complains_in_the_language_spoken():
    with speaking("fr"), pytest.raises(BadInput, match="au moins une face"):
        RerollSolver([], 3, 2, sum)
