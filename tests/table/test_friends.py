"""Friends' names, a rival's turn in a few keys, a new game, and the prompts in French."""

import re

import pytest

from advisor.cli.typed.help_text import follow_help
from advisor.cli.typed.openings import parse_rivals, parse_rules
from advisor.kalahen import actions as act
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.engine.reports import RivalWins
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.rules.switches import OPTIONAL_RULES, rule_label
from advisor.kalahen.table import steps
from advisor.kalahen.table.follow import Follow, GameOver, Opening
from advisor.kalahen.table.follow_text import question_lines
from advisor.kalahen.table.rival_roads import WhichRoad
from advisor.locale.messages import LANGUAGES, speaking
from advisor.reading.errors import BadInput

FRIENDS = 'rivals = [{ castle = "A", name = "Marie" }, { castle = "D", name = "Jean-Noël" }]'


@pytest.mark.parametrize(
    "line",
    [
        "Marie A, Paul D et Luc F",
        "marie a, paul d, luc f",
        "Marie A Paul D Luc F",
        "A Marie, D Paul and F Luc",
        "A=Marie; D=Paul; F=Luc",
        "Je joue contre Marie (A), Paul (D) et Luc (F)",
        "Marie a le château A, Paul a le D et Luc est en F",
        "Marie, Paul et Luc en A, D et F",
        "Marie has castle A, Paul is at D and Luc plays F",
    ],
)
def test_friends_are_seated_however_it_is_said(line):
    seats = [(rival.castle, rival.name) for rival in parse_rivals(line)]
    assert seats == [("A", "Marie"), ("D", "Paul"), ("F", "Luc")]


@pytest.mark.parametrize(
    "line", ["Marie, Paul et Luc", "Marie Z", "Marie A, marie D", "Rouge A", f"{'x' * 40} A"]
)
def test_a_seating_that_would_confuse_is_refused(line):
    with pytest.raises(BadInput):
        parse_rivals(line)


@pytest.mark.parametrize(
    ("line", "chosen"),
    [
        ("les pièges et la lévitation", "traps levitation"),
        ("on joue avec toutes les règles sauf les satyres", "traps levitation collaboration"),
        ("non merci", ""),
        ("règles de base", ""),
        ("only the Satyrs' game", "satyrs"),
    ],
)
def test_rules_are_chosen_in_a_sentence(line, chosen):
    assert list(parse_rules(line).rules) == chosen.split()


def test_a_name_is_kept_and_shown_as_text(seat, advisor):
    seat.start('[[rivals]]\ncastle = "A"\nname = "Zoé {0} \\"Z\\""')
    assert 'Zoé {0} "Z" (A) at Bardhural (1)' in seat("A 1", "show", "pass")
    assert seat.taken("name A Léa").rival("A").name == "Léa"
    assert "Léa" in advisor.text("advise", seat.path)
    assert advisor.json("review", seat.record)["result"] == "unfinished"
    seat.start('[[rivals]]\ncastle = "A"\nname = "\\u001b[2J"')
    assert "plain text" in advisor.refusal("follow", seat.path)


def test_a_friend_is_followed_from_turn_to_turn_and_from_run_to_run(seat):
    seat.start(FRIENDS)
    position = seat.taken("Marie 1 +, jean-noel 3", "pass")
    assert (position.dangerous, position.chest("1").taken) == ({"mountain", "forest"}, 1)
    position = seat.taken("Marie 5")
    assert (position.rival("A").at, "marsh" in position.dangerous) == ("5", True)
    assert seat.taken("undo").dangerous == {"mountain", "forest"}


@pytest.mark.parametrize(("answer", "flipped"), [("marais", {"marsh"}), ("magic", set())])
def test_the_road_is_asked_for_when_none_fits(seat, answer, flipped):
    seat.start(FRIENDS)
    out = seat("life 9, Marie 5 +", answer)
    assert "\nWhich way did Marie go to Arakhen (5): mountain, forest, marsh or magic?" in out
    assert "Not taken" not in out
    assert (seat.position.dangerous, seat.position.rival("A").backs) == (flipped, ("red",))


def test_a_question_left_unanswered_changes_nothing(seat):
    seat.start(FRIENDS)
    position = seat.taken("Marie 5", "life 9")
    assert (position.rival("A").at, position.dangerous, position.life) == ("A", set(), 9)


def test_a_friend_long_unreported_is_not_taken_to_be_at_home(seat):
    seat.start(FRIENDS)
    assert "Which way" in seat("Marie V1", *["pass"] * 4, "Marie 1")
    assert seat.position.rival("A").at == "A"


def test_a_rival_with_no_name_flips_only_the_marker_that_is_given(seat):
    position = seat.taken("rivals A D", "A 1, mountain", "D 3 forest +")
    assert (position.dangerous, position.chest("3").taken) == ({"mountain", "forest"}, 1)


def test_a_finished_game_offers_another_at_the_same_table(seat):
    seat.start(FRIENDS + "\nrules.satyrs = true")
    assert "not over" in seat("new")
    assert "say new" in seat("D dead", "Marie a gagné")
    old = seat.record.read_text()
    assert "game-1.jsonl" in seat("nouvelle partie")
    position = seat.position
    assert [rival.name for rival in position.rivals] == ["Marie", "Jean-Noël"]
    assert (position.pending.decision, position.rules.satyrs) == (Decision.RINGS, True)
    assert seat.record.with_name("game-1.jsonl").read_text() == old


@pytest.mark.parametrize(
    ("lines", "seats"),
    [
        (["pass", "D dead"], "A Marie, D Jean-Noël"),
        (["rivals A F", "name F Jean-Noël"], "A Marie, F Jean-Noël"),
        (["pass", "rivals A F G"], "A Marie, F , G "),
        (["pass", "rivals A", "rivals A F", "name F Jean-Noël"], "A Marie, F Jean-Noël"),
        (["pass", "D dead", "rivals A C E F G"], "A Marie, C , E , F , G "),
    ],
)
def test_the_next_game_seats_the_dead_but_nobody_listed_by_a_slip(seat, lines, seats):
    seat.start(FRIENDS)
    rivals = seat.taken(*lines, "Marie won", "new").rivals
    assert ", ".join(f"{rival.castle} {rival.name}" for rival in rivals) == seats


def test_nor_one_who_was_struck_off_before_the_game_began(seat):
    seat.path.unlink()
    rivals = seat.taken("B", "A D", "", "rivals A", "rrr", "A won", "new").rivals
    assert [rival.castle for rival in rivals] == ["A"]


@pytest.mark.parametrize("option", ["--satyrs", "--no-traps", "--board", "--deck"])
def test_an_option_begins_the_next_game_and_never_revives_the_last(seat, typing, root, option):
    files = {"--board": "examples/boards/crossroads.csv", "--deck": "examples/cartes.toml"}
    seat.start(f'traps = ["A-V1"]\n{FRIENDS}')
    seat.taken("life 9", "Marie won")
    finished = seat.record.read_bytes()
    assert "Marie has won" in typing(("follow", seat.path, "--traps"))
    command = ("follow", seat.path, option, *([root / files[option]] if option in files else []))
    assert "begin the next one" in typing(command)
    assert seat.record.with_name("game-1.jsonl").read_bytes() == finished
    now = seat.position
    assert (now.life, now.pending.decision, now.rivals[0].name) == (12, Decision.RINGS, "Marie")
    changed = now.rules.satyrs, not now.rules.traps, not now.board.stand_in, not now.deck.stand_in
    assert sum(changed) == 1
    assert "begin the next one" not in typing(command)


def test_an_opening_question_is_asked_again_when_its_answer_is_undone(seat):
    seat.path.unlink()
    assert "for another castle" in seat("B", "undo")
    seat.path.unlink()
    lines = ["B", "", "undo", "Marie C", "undo", "Marie A", "traps", "undo", "satyrs", "rrr"]
    now = seat.taken(*lines, "undo", "ryg")
    assert [(rival.castle, rival.name) for rival in now.rivals] == [("A", "Marie")]
    assert (now.rules.traps, now.rules.satyrs, now.rings.size) == (False, True, 3)


@pytest.mark.parametrize(
    ("line", "told"),
    [("Marie won", "Marie has won."), ("flip marsh", "Dangerous: marsh."), ("life 7", "7 life")],
)
def test_an_undo_tells_what_it_takes_back(seat, line, told):
    seat.start(FRIENDS)
    assert f"Undone: {told}" in seat(line, "undo")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_opening_question_offers_every_optional_rule(language):
    with speaking(language):
        (question,) = question_lines(Opening.RULES)
        assert all(rule_label(rule).lower() in question.lower() for rule in OPTIONAL_RULES)


def test_a_card_may_be_taken_from_a_chest_that_was_not_listed(seat):
    position = seat.taken("2, 5", "je prends la clef")
    assert (list(map(str, position.cards)), position.chest("2").seen) == (["key"], False)


def test_a_game_is_followed_with_steps_alone():
    follow = Follow.new("B", Position("A", "A"), advise)
    assert follow.question() is Opening.RIVALS
    follow = follow.take(steps.SetRivals((steps.ListRival("A", "Marie"),))).follow.take().follow
    before = follow.take(act.TakeRings(Rings(red=3))).follow
    follow, happenings = before.take(act.Walk("2"), steps.MonsterMet(7), steps.BestOf(act.Spend, 1))
    assert (follow.question().kind, len(happenings)) == (Luck.DICE, 5)
    assert follow.undo().follow.now is before.now
    with pytest.raises(WhichRoad) as asked:
        follow.take(steps.RivalWalks("A", "5"))
    assert asked.value.terrains == ["mountain", "forest", "marsh"]
    over = follow.take(RivalWins("A")).follow.question()
    assert over == GameOver(over.position, 1, "A")


def test_french_agrees_keeps_its_accents_and_leaves_the_files_alone(typing, tmp_path):
    lines = ("B", "Zoé A", "", "rrr", "2, 5", "clef étoile2", "clef", "Zoé 1 +", "montre", "aide")
    out = typing(("follow", tmp_path / "fr.toml", "--lang", "fr"), *lines)
    for text in ("3 anneaux rouges", "2 cartes vues", "Zoé est à Bardhural", "1 carte prise"):
        assert text in out
    assert "étoile:2." in out.split("montre")[1]
    assert max(len(line) for line in out.splitlines() if str(tmp_path) not in line) <= 100
    typing(("follow", tmp_path / "en.toml"), *lines)
    for suffix in (".toml", ".jsonl"):
        french, english = ((tmp_path / name).with_suffix(suffix) for name in ("fr", "en"))
        assert french.read_bytes() == english.read_bytes()
    assert read_position(tmp_path / "fr.toml").rival("A").name == "Zoé"


def test_help_is_in_the_language_in_which_it_is_asked(seat):
    assert "Adversaires" in seat("aide")
    assert "Adversaires" not in seat("help")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_note_that_help_shows_is_taken(seat, language):
    with speaking(language):
        rows = follow_help()[7:13]
    for note in (
        re.sub(r" \(.*", "", cell).strip() for row in rows for cell in row[12:].split("|")
    ):
        in_fight = note.startswith(("set", "corrige"))
        seat.start(f'at = "3"\ncards = ["shield"]\nrules.collaboration = true\n{FRIENDS}')
        ready = "rivals A D C, C at 3, chest 3 key owl1, taken 5 by D, cards shield"
        seat.taken(ready, *(["V2, 1, no, 3, 2, 7, 0, 1 1 1"] if in_fight else []), note)


def test_play_and_quiz_take_sentences(typing, tmp_path):
    lines = ("je prends un rouge, un vert et un bleu", "je vais à Urgehal", "oui, je fouille")
    out = typing(("play", tmp_path / "game.jsonl", "--seed", 3, "--lang", "fr"), *lines)
    assert "Non retenu" not in out
    assert "Fouille du coffre" in out
    out = typing(("quiz", "--seed", 5, "--questions", 1, "--lang", "fr"), "je garde le 3 points")
    assert "1 bonne réponse sur 1" in out
