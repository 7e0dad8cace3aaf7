"""`deck check`, and an owner's own names for the series."""

import pickle

import pytest

from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.files.position_writer import position_values, rewritten
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.cards import card_label, parse_card
from advisor.kalahen.rules.deck import read_deck
from advisor.kalahen.rules.switches import RULE_KEYS, RULE_NAMES, rule_label
from advisor.locale.messages import LANGUAGES, speaking
from tests.box.conftest import DECK

SHORT = 'vertes = ["étoile:1", "lune:1"]\nrouges = ["Etoile 2"]\nbleues = ["etoile:3", "clef"]\n'


def test_the_stand_ins_and_the_example_keep_every_fact(advisor, desk):
    for answer in (advisor.json("deck", "check"), advisor.json("deck", "check", DECK)):
        assert (answer["cards"], answer["monsters"], answer["differences"]) == (78, 21, [])
    assert "stand-ins" in advisor.text("deck", "check")


def test_a_short_deck_is_told_each_difference(advisor, desk):
    (desk / "short.toml").write_text(SHORT, encoding="utf-8")
    answer = advisor.json("deck", "check", "short.toml")
    assert (answer["series"], len(answer["differences"])) == (["etoile", "lune"], 9)
    french = advisor("deck", "check", "short.toml", "--lang", "fr")
    assert french.err == ""
    for words in ("2 vertes, 1 rouge, 2 bleues", "étoile, lune", "les parchemins lune:2, lune:3"):
        assert words in french.out


@pytest.mark.parametrize("typed", ["Étoile:2", "étoile 2", "e\u0301toile2", " ÉTOILE : 2 "])
def test_a_series_keeps_its_accents_only_for_show(typed):
    card = pickle.loads(pickle.dumps(parse_card(typed)))
    assert (card, repr(card)) == (parse_card("etoile:2"), repr(parse_card("etoile:2")))
    assert (card_label(card), str(card)) == ("étoile:2", "etoile:2")


def test_a_position_takes_its_decks_accents(desk):
    path = desk / "position.toml"
    path.write_text('castle = "B"\ncards = ["etoile:1"]\nchests.5 = ["FLECHE 2"]\n')
    position = read_position(path, deck=read_deck(desk / DECK))
    shown = [card_label(card) for card in position.cards + position.chest("5").cards]
    assert (shown, position_values(position)["cards"]) == (["étoile:1", "flèche:2"], ["etoile:1"])


def test_a_file_written_back_keeps_the_users_accents(desk):
    path = desk / "position.toml"
    path.write_text('castle = "B"\ncards = ["etoile:1", "etoile:2"]\ngone = ["eclair:1"]\n')
    old = 'castle = "B"\ncards = ["étoile:1"]\ngone = ["Éclair 1"]\n'
    new = rewritten(old, read_position(path))
    assert 'cards = ["étoile:1", "étoile:2"]\ngone = ["Éclair 1"]\n' in new


@pytest.mark.parametrize("deck", [(), ("--deck", DECK)], ids=["in the position", "in the deck"])
def test_a_followed_game_keeps_the_accents_however_they_are_typed(typing, desk, deck):
    path = desk / "friday.toml"
    first = "etoile" if deck else "étoile"
    path.write_text(f'castle = "B"\nrings = "rrr"\ncards = ["{first}:1"]\n', encoding="utf-8")
    typing(("follow", path, *deck), "cards +etoile 2", "chest 5 etoile 3")
    for text in (typing(("follow", path), "show"), path.read_text(encoding="utf-8")):
        assert all(f"étoile:{stars}" in text for stars in (1, 2, 3)), text
        assert "differs" not in text


def test_a_record_without_accents_still_matches_its_position(typing, desk):
    path, record = desk / "friday.toml", desk / "friday.jsonl"
    path.write_text('castle = "B"\nrings = "rrr"\ncards = ["étoile:1"]\n', encoding="utf-8")
    typing(("follow", path), "life 9")
    record.write_text(record.read_text().replace("\\u00e9", "e"))
    assert "differs" not in typing(("follow", path), "life 8")
    assert "étoile:1" in path.read_text(encoding="utf-8")


def test_a_replay_shows_the_accents_of_the_deck_that_was_played(advisor, desk):
    (desk / "deck.toml").write_text('series = "étoile"\ncopies = 8\nred = "key, key"', "utf-8")
    advisor.text("simulate", "--games=1", "--bots=greedy", "--deck=deck.toml", "-o", "game.jsonl")
    story = advisor.text("replay", "game.jsonl")
    assert ("étoile:1" in story, "etoile" in story) == (True, False)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_house_rule_has_a_name_that_can_be_typed_back(language):
    assert set(RULE_KEYS) == set(HouseRules._fields)
    with speaking(language):
        assert [RULE_NAMES.parse(rule_label(key)) for key in RULE_KEYS] == list(RULE_KEYS)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('cartes = ["épée", "épée"]', "un guerrier ne possède qu’une carte épée, pas 2"),
        ('cartes = ["fiole"]', "écrivez par exemple fiole:5"),
        ('"pièges" = ["A-tour"]', "aucune route ne relie A et tour"),
    ],
)
def test_a_positions_faults_are_told_in_french(advisor, desk, text, complaint):
    (desk / "position.toml").write_text(f'castle = "B"\n{text}\n', encoding="utf-8")
    assert complaint in advisor.refusal("fight", 9, "--position", "position.toml", "--lang", "fr")
