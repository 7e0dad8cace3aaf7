"""Who a line is about, and whether the notes on rivals add up."""

import pytest

from advisor.kalahen.position import Decision
from advisor.kalahen.rules.cards import KEY, SWORD, parchment, parse_card
from advisor.kalahen.rules.rings import Rings

BESIDE_A_VILLAGE = 'at = "2"\nrivals = [{ castle = "A" }, { castle = "C" }]'
AT_THE_TOWER = 'at = "tower"\ncards = ["key", "shield"]'
FOX = parchment("fox", 1)


@pytest.mark.parametrize(
    "line", ["A V1", "A to V1", "A at V1", "A went to V1", "castle A V1", "rival château A V1"]
)
def test_a_line_that_begins_with_a_rival_moves_that_rival(seat, line):
    seat.start(BESIDE_A_VILLAGE)
    position = seat.taken(line)
    assert (position.at, position.rival("A").at) == ("2", "V1")
    assert "action" not in seat.record.read_text()


@pytest.mark.parametrize("line", ["à V1", "À V1", "va a V1", "allé à V1"])
def test_the_french_link_is_no_castle(seat, line):
    seat.start(BESIDE_A_VILLAGE)
    position = seat.taken(f"{line}, 1")
    assert (position.at, position.rival("A").at) == ("V1", "A")


def test_several_rivals_move_on_one_line(seat):
    seat.start(BESIDE_A_VILLAGE)
    position = seat.taken("A 3, C V2, A cards +key, C 4, A life 7")
    assert [(r.at, r.life) for r in position.rivals] == [("3", 7), ("4", 12)]


@pytest.mark.parametrize(
    ("start", "line", "question"),
    [
        (BESIDE_A_VILLAGE, "a v1", "rival A v1, or walk v1"),
        (BESIDE_A_VILLAGE, "move A V1", "rival A v1, or walk v1"),
        (BESIDE_A_VILLAGE, "teleport A 5", "rival A 5, or teleport 5"),
        ('at = "2"', "A V1", "no rival has castle A"),
        (AT_THE_TOWER, "forêt", "walk forest, or flip forest"),
        (AT_THE_TOWER, "forest", "walk forest, or flip forest"),
    ],
)
def test_a_line_with_two_meanings_is_asked_about(seat, start, line, question):
    seat.start(start)
    seat()
    before = seat.files
    assert question in seat(line)
    assert seat.files == before


def test_the_forest_has_one_meaning_once_it_is_said_or_out_of_reach(seat):
    seat.start(AT_THE_TOWER)
    assert seat.taken("flip forêt").dangerous == {"forest"}
    assert "Crystal Bridge" in seat("la forêt").split("la forêt")[1]
    seat.start('at = "tower"\ncards = ["key"]')
    assert seat.taken("forêt").dangerous == {"forest"}


def test_a_rivals_home_is_not_mine(seat):
    assert seat.taken("rival C at 5", "rival C home").rival("C").at == "C"


def test_a_rivals_move_is_not_played_for_me_against_bots(typing, tmp_path):
    out = typing(("play", tmp_path / "game.jsonl", "--seed", 3), "rgb", "A V1")
    assert "Not taken" in out.split("A V1")[1]


@pytest.mark.parametrize(
    ("line", "taken", "backs"),
    [
        ("taken 3 by C 2", {"3": 2}, {"C": "green green"}),
        ("taken 3 2 by C", {"3": 2}, {"C": "green green"}),
        ("taken 5 by A 2", {"5": 2}, {"A": "red red"}),
        ("taken tower by castle A and C", {"tower": 2}, {"A": "blue", "C": "blue"}),
        ("taken 3 by C, taken 5 by C, taken 3 by C -1", {"5": 1}, {"C": "red"}),
    ],
)
def test_a_card_that_leaves_a_chest_is_in_a_hand_with_that_chests_back(seat, line, taken, backs):
    position = seat.taken(line)
    assert {place: chest.taken for place, chest in position.chests.items()} == taken
    assert {rival.castle: " ".join(rival.backs) for rival in position.rivals} == backs
    assert sum(rival.hidden for rival in position.rivals) == sum(taken.values())


@pytest.mark.parametrize(
    "line",
    [
        "chest 3 key, taken 3 by C 2",
        "taken 3, taken 3 by C -1",
        "taken 3 1 by C 2",
        "rival C hidden -1",
        "rival C robs C",
        "rival C rings 0, rival D robs C ring",
        "rival B won",
    ],
)
def test_a_note_that_cannot_add_up_is_refused(seat, line):
    seat()
    before = seat.files
    assert "Not taken" in seat(line)
    assert seat.files == before


@pytest.mark.parametrize(
    ("line", "cards", "hidden", "backs"),
    [
        ("C shows fox1", "fox:1", 1, "blue"),
        ("C shows fox1, C shows fox1", "fox:1", 1, "blue"),
        ("C cards +fox3", "fox:3", 1, "green"),
        ("C cards +moon3", "moon:3", 1, "green"),
        ("C cards +fox2", "fox:2", 2, "blue green"),
        ("C shows key", "key", 1, "blue"),
        ("C shows teleport", "teleport", 1, ""),
        ("C store fox3", "", 1, "green"),
        ("C deposits fox1, fox3", "", 0, ""),
        ("C uses potion6", "", 1, "green"),
        ("C cards -potion2", "", 1, "blue"),
        ("C hidden -1", "", 1, ""),
        ("C hidden 3", "", 3, "blue green"),
        ("C backs red", "", 1, "red"),
        ("C cards none", "", 0, ""),
        ("rival D robs C blue", "", 1, "green"),
        ("rival D robs C fox1", "", 1, "blue"),
        ("C shows fox1, rival D robs C", "", 1, ""),
    ],
)
def test_backs_stay_true_as_cards_come_to_light_or_leave(seat, line, cards, hidden, backs):
    rival = seat.taken("taken 3 by C, taken tower by C", line).rival("C")
    assert " ".join(map(str, rival.cards)) == cards
    assert (rival.hidden, " ".join(rival.backs)) == (hidden, backs)


def test_what_one_rival_loses_the_other_gains(seat):
    position = seat.taken("taken 5 by C", "rival D robs C", "D robs C ring")
    assert [(r.backs, r.rings.size) for r in position.rivals] == [((), 2), (("red",), 4)]


def test_cards_that_are_used_or_whose_owner_dies_leave_the_game(seat):
    position = seat.taken("rival C life 5", "C uses potion3 purse5")
    assert (position.rival("C").life, position.rival("C").gold) == (8, 20)
    gone = seat.taken("C shows key, C store fox1, C dead").gone
    assert set(gone) == {KEY, FOX, parse_card("potion:3"), parse_card("purse:5")}


def test_a_deposited_card_is_no_longer_carried(seat):
    position = seat.taken("rival D cards fox1 key", "rival D store fox1")
    assert (position.rival("D").cards, position.rival("D").stored_cards) == ((KEY,), (FOX,))
    assert seat.taken("at 3, cards fox1", "store fox1").owned == (FOX,)


def test_a_rivals_reserve_is_noted_shown_and_emptied(seat):
    assert "at home 3 rings fox:1" in seat("rival D store rrb, D store +fox1")
    assert seat.position.rival("D").stored_rings == Rings(red=2, blue=1)
    assert seat.taken("D store rings -1").rival("D").stored_rings.size == 2
    rival = seat.taken("rival D store none").rival("D")
    assert (rival.stored_rings.size, rival.stored_cards) == (0, ())


@pytest.mark.parametrize(
    ("told", "left"), [("2, 9", 1), ("spent 1, total 9", 2), ("total 9", 3), ("9", 3)]
)
def test_an_attackers_rings_are_asked_for_and_deducted(seat, told, left):
    seat.start('at = "3"')
    assert "number of rings that castle C spent" in seat("attacked by C", "0")
    position = seat.taken(told, "1 1 1")
    assert (position.rival("C").rings.size, position.pending.power) == (left, 9)
    assert position.pending.rival_spent == 3 - left


def test_a_defenders_rings_are_deducted(seat):
    seat.start('at = "3"')
    assert seat.taken("attack C, 0, 2, 1 1 1").rival("C").rings.size == 1


def test_a_beaten_rival_has_nothing_face_down(seat):
    seat.start('at = "3"')
    rival = seat.taken(
        "taken 3 by D 2", "attack D, 0, 0, 3 3 3, stop, 8", "sword key", "key"
    ).rival("D")
    assert (rival.cards, rival.hidden, rival.backs) == ((SWORD,), 0, ())


def test_a_pass_after_an_attack_needs_the_turn_to_have_ended(seat):
    seat.start('at = "3"')
    assert "say skip first" in seat("attack D, 0, 0, 3 3 3, stop, 8", "none", "no", "pass")
    assert seat.taken("skip, pass").pending.decision is Decision.MOVE


@pytest.mark.parametrize("line", ["rival C won", "C wins", "won by C", "V1, C has won"])
def test_a_rivals_win_ends_the_game(seat, advisor, line):
    seat("pass")
    assert "Castle C has won" in seat(line)
    assert "Castle C has won" in seat()
    assert advisor.json("review", seat.record)["result"] == "lost"
    undone, going_on = seat("undo").split("Undone")[1].split("\nTurn ")
    assert "has won" in undone
    assert "has won" not in going_on
