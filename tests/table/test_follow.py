import pytest

from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.position import Chest, Decision, Foe
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, parchment
from advisor.kalahen.rules.rings import Rings

FIGHT = "moved to 2, event 1, power 7, threw 3 3p 1"
OPEN_CHEST = "2, 5"


def test_a_few_questions_start_a_position_that_advise_reads(typing, advisor, tmp_path):
    path = tmp_path / "new.toml"
    out = typing(
        ("follow", path), "Z", "château b", "A, C", "pièges levitation", "rouge, JAUNE, bleu"
    )
    position = read_position(path)
    assert out.count("Not taken") == 1
    assert "stand-in" in out
    assert [rival.castle for rival in position.rivals] == ["A", "C"]
    assert (position.rules.traps, position.rules.levitation, position.rules.satyrs) == (1, 1, 0)
    assert position.rings == Rings(red=1, yellow=1, blue=1)
    assert advisor.json("advise", path)["decision"] == "move"


def test_no_input_starts_nothing(typing, tmp_path):
    assert "No game was started" in typing(("follow", tmp_path / "new.toml"))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "lines",
    [
        [FIGHT],
        ["2, 1, 7, 3,3P,1"],
        ["Allé à Urgehal; événement 1; puissance 7; dés 3 ••• 1"],
        ["urgehal", "y", "1", "7", "0", "33p1"],
        ["walk 2, search, rolled 1, rolled 7, spend none, dice 1 3 ..."],
    ],
)
def test_every_way_of_saying_it_gives_the_same_throw(seat, lines):
    position = seat.taken(*lines)
    assert (position.at, position.rings.size, position.dangerous) == ("2", 3, {"steppe"})
    assert position.pending[:7] == (Decision.THROW, 1, Foe.MONSTER, 7, 0, (-3, 1, 3), 2)


def test_enter_takes_the_advice_and_next_the_runner_up(seat, advisor):
    ranked = advisor.json("advise", seat.path)["options"]
    best, second, *_ = (option for option in ranked if not option["action"].startswith("pack"))
    out = seat("", "undo", "next")
    assert out.count("→") >= 2
    assert "Next best" in out
    assert f"Undone: {best['text']}." in out
    assert second["action"] in seat.record.read_text()


def test_unsaid_rings_follow_only_advice_that_was_shown(seat):
    assert seat.taken("2, 1, 7", "3 3p 1").pending.spent == 1
    seat.start()
    assert "Spend no rings (assumed)" in seat(FIGHT)


@pytest.mark.parametrize(
    "typed", ["2p", "3 3 2p", "reroll 3p, threw 2p", "keep 3 3, 2p", "keep 3, 3, threw 3 2p 3"]
)
def test_the_new_dice_or_all_three(seat, typed):
    pending = seat.taken("2, 1, 7, 3 3 3p", typed).pending
    assert (pending.dice, pending.rerolls_left) == ((-2, 3, 3), 1)


def test_a_winning_throw_needs_no_stop_but_may_have_one(seat):
    for stop in ("", "stop, "):
        seat.start()
        assert seat.taken(f"2, 1, 7, 3 3 1, {stop}saw key, take key").cards == (KEY,)


@pytest.mark.parametrize("zero", ["0", "10"])
def test_a_d10s_zero_is_row_ten_and_no_power(seat, zero):
    assert "It flees" in seat(f"2, 1, {zero}")
    seat.start('at = "V2"')
    assert "Event 10: a spell" in seat(f"teleport 5 ryg, event {zero}")


def test_power_is_the_total_where_six_is_added(seat):
    assert "the least is 7" in seat("teleport 5, 4, power 3")
    assert seat.taken("teleport 5, 4, power 9, 1 1 1").pending.power == 9


@pytest.mark.parametrize(
    "line",
    [
        "moved to 2, event 1, power 7, threw 3 4 1",
        "life 9, gold 4, mvoe 2",
        "life 13",
        "rings rrrrrrrr",
        "cards +key +key",
        "cards -sword",
        "cards +owk:1",
        "cards potoin 3",
        "tower",
        "2, 7",
        "2, 1, 7, 3 3",
        "2, undo",
        "attacked by C",
        "set power 9",
        "x" * 5000,
    ],
)
def test_a_refused_line_changes_nothing(seat, line):
    seat("gold 20")
    before = seat.files
    assert seat(line).count("Not taken") == 1
    assert seat.files == before


def test_a_slip_is_answered_with_the_nearest_word(seat):
    assert "did you mean 'moved'?" in seat("movd to 2")
    assert "did you mean owl:1?" in seat(OPEN_CHEST, "key owk1")


def test_chests_are_remembered_whatever_the_deck_says(seat):
    out = seat(OPEN_CHEST, "clé, épée, lune 1, fix:1!, purse 7, teleport", "purse")
    position = seat.position
    assert "New series: fix and lune." in out
    assert position.gold == 22
    assert {KEY, SWORD, parchment("lune", 1)} < set(position.chest("2").cards)
    again = seat.taken("taken 2 by C", "V1, 1, no", OPEN_CHEST, "-key", "no")
    assert again.chest("2") == Chest(position.chest("2").cards[1:], seen=True)
    assert again.rival("C").hidden == 1
    assert seat.taken("V1, 1, no", OPEN_CHEST, "", "sword").cards == (SWORD,)


def test_a_chest_that_was_not_listed_stays_unseen(seat):
    assert seat.taken(OPEN_CHEST, "skip").chest("2") == Chest()


def test_any_value_can_be_corrected_even_with_a_die_in_the_air(seat):
    position = seat.taken(
        "V1",
        "life -3, rings -r +bb, cards +sword, store gg, store owl:1, markers marais, steppe",
        "gold 4",
        "buy 2 life",
        "gold +1, marsh, set rested yes, chest 3 key, rules satyrs, rival C at 5, xp 2",
    )
    assert (position.life, position.gold, position.experience) == (11, 10, 2)
    assert (position.rings, position.stored_rings) == (Rings(0, 1, 1, 2), Rings(green=2))
    assert position.owned == (SWORD, parchment("owl", 1))
    assert (position.dangerous, position.rested, position.rules.satyrs) == ({"steppe"}, True, True)
    assert (position.chest("3"), position.rival("C").at) == (Chest((KEY,), True), "5")


def test_a_correction_cannot_lead_to_an_impossible_decision(seat):
    assert "below 5 life" in seat("2, 1, 7, 0", "life 2", "1 1 1")
    assert seat.taken("life 6", "1 1 1").life == 6


def test_a_ring_staked_with_the_satyrs_is_saved(seat):
    seat.start('at = "5"\n[rules]\nsatyrs = true')
    assert seat.taken("gate 1, stake green, 0, 1 2 3").pending.staked == Rings(green=1)


def test_a_throw_can_be_corrected(seat):
    pending = seat.taken(FIGHT, "power 8", "set dice 1 1 2", "set rerolls 1").pending
    assert (pending.power, pending.dice, pending.rerolls_left) == (8, (1, 1, 2), 1)


def test_undo_takes_back_a_whole_line_even_after_a_restart(seat):
    start = seat.taken("life 9")
    seat(FIGHT)
    assert seat.taken("undo") == start
    assert seat.taken("undo").life == 12
    assert "nothing to undo" in seat("undo")


def test_being_attacked_and_robbed(seat):
    seat.start('at = "3"\ncards = ["key"]')
    position = seat.taken("attacked by C", "r", "total 20", "1 1 1", "stop", "lost key")
    assert (position.life, position.cards, position.rings.size) == (11, (), 2)
    assert position.rival("C").cards == (KEY,)
    assert position.pending.decision is Decision.MOVE


def test_attacking_and_robbing(seat):
    seat.start('at = "3"')
    position = seat.taken("attack D, 0, 2, 3 3 3, stop, 8", "sword fox2", "sword", "V2, 3, no")
    assert (position.cards, position.attacked) == ((SWORD,), "D")
    rival = position.rival("D")
    assert (rival.life, rival.cards, rival.at) == (11, (parchment("fox", 2),), "D")


def test_answering_a_call_to_the_forest(seat):
    seat.start('at = "3"\ncards = ["shield"]\n[rules]\ncollaboration = true')
    position = seat.taken("invited by E", "yes", "owl3 fox3", "fox3", "rrryyyg", "rrryyyg")
    assert (position.at, position.life, position.rings.size) == ("B", 11, 7)
    assert position.stored_cards == (parchment("fox", 3),)
    assert position.rival("E").backs == ("blue",)


def test_calling_a_rival_to_the_forest(seat):
    seat.start('at = "tower"\ncards = ["key", "shield"]\n[rules]\ncollaboration = true')
    assert "no rival is listed" in seat("walk forest, invite D")
    position = seat.taken(
        "rivals D, walk forest, invite D, yes", "owl3 fox3 purse10", "purse", "", ""
    )
    assert (position.life, position.gold, position.chest("forest").taken) == (12, 25, 1)
    assert (position.at, position.rival("D").life) == ("B", 11)
    assert (position.rival("D").cards, position.rival("D").backs) == ((SHIELD,), ("blue",))


def test_a_monster_that_the_deck_lacks(seat):
    seat.start('traps = ["B-V1"]')
    assert seat.taken("V1", "monster 7 4", "0, 1 1 1, stop").life == 8


def test_victory_and_death_end_the_game_but_can_be_undone(seat):
    seat.start('cards = ["owl:1", "owl:2", "owl:3"]')
    assert "You have won!" in seat("dragon, rr", "dragon, 2, 3 3 3")
    assert "advisor review" in seat("")
    seat.start('life = 1\ndangerous = ["steppe"]')
    assert "Your warrior is dead" in seat("2")
    assert seat.taken("undo", "pass, 4").life == 5


def test_output_keeps_within_the_width(seat):
    out = seat(
        "help", "options", "show", OPEN_CHEST, " ".join(["owl1 fox1 potion3"] * 4), "", "show"
    )
    assert max(map(len, out.splitlines()[:-1])) <= 100
