"""Input that is valid but probably a slip gets a warning, and still its answer."""

from pathlib import Path

import pytest

from advisor.kalahen.rules.deck import STAND_IN_FILE, read_deck
from advisor.reading.errors import Caution

SHORT_DECK = 'series = ["sun", "moon"]\ngreen = ["key"]\n'
BEHIND_THE_TOWER = """from,to,terrain
B,1,mountain
1,2,steppe
2,3,forest
3,4,marsh
4,5,mountain
5,6,steppe
6,tower,forest
tower,V1,marsh
"""
NO_VILLAGE = "no village can be reached from castle B without a key"
ONE_GAME = ["simulate", "--games", 1, "--bots", "greedy", "--rounds", 3, "--workers", 1]


def test_a_short_deck_is_counted_wherever_it_is_named(advisor, desk):
    Path("deck.toml").write_text(SHORT_DECK)
    Path("mine.toml").write_text('castle = "B"\nrings = []\ndeck = "deck.toml"')
    told = "advisor: deck.toml has 13 chest cards (5 green, 4 red, 4 blue); the box has 78\n"
    for line in (["plan", "mine.toml", "--to", 1, "--json"], [*ONE_GAME, "--deck", "deck.toml"]):
        answer = advisor(*line)
        assert (answer.status, answer.err) == (0, told)
    assert advisor(*ONE_GAME, "--deck", STAND_IN_FILE).err == ""
    with pytest.warns(Caution, match="13 chest cards"):
        read_deck(Path("deck.toml"))


@pytest.mark.parametrize(
    ("more", "warned"),
    [
        ("", True),
        ("life = 12", True),
        ("rings = []", False),
        ('at = "V1"', False),
        ("gold = 3", False),
        ("pending.due = 3", False),
    ],
)
def test_only_a_new_warrior_who_lists_no_rings_is_warned(advisor, desk, more, warned):
    Path("mine.toml").write_text(f'castle = "B"\n{more}')
    assert ("starts with 3" in advisor("plan", "mine.toml", "--to", 1).err) == warned


def test_a_refusal_stays_one_line(advisor, desk):
    Path("mine.toml").write_text('castle = "B"')
    assert "no rings" not in advisor.refusal("plan", "mine.toml", "--turns", 1, status=1)


def test_a_board_whose_villages_need_a_key_fails_its_check(advisor, desk):
    Path("board.csv").write_text(BEHIND_THE_TOWER)
    assert NO_VILLAGE in advisor.text("board", "check", "board.csv").splitlines()[0]
    assert not advisor.json("board", "check", "board.csv")["whole_game"]
    Path("board.csv").write_text(BEHIND_THE_TOWER + "6,V1,marsh")
    assert advisor.json("board", "check", "board.csv")["whole_game"]


def test_the_commands_that_play_on_it_say_so(advisor, desk):
    Path("board.csv").write_text(BEHIND_THE_TOWER)
    for command in ("advise", "solve"):
        assert NO_VILLAGE in advisor.refusal(command, "examples/quest.toml", "--board", "board.csv")
    answer = advisor(*ONE_GAME, "--board", "board.csv")
    assert answer.status == 0
    assert NO_VILLAGE in answer.err
