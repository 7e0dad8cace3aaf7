"""`rate`, `prepare` and `story`."""

import re
from xml.etree import ElementTree

import pytest

from advisor.heroquest.cards import EDITIONS, EUROPEAN
from advisor.heroquest.quest.engine.state import Ending
from advisor.heroquest.quest.files.heroscribe import read_document
from advisor.heroquest.quest.files.survey import edition_of, survey
from advisor.heroquest.quest.ladder import place, rungs
from advisor.heroquest.quest.party import drafts, elements_of, parse_party
from advisor.heroquest.quest.preparing import Plan, proposals
from advisor.heroquest.quest.rating import Record, Result, Series, count_interval, records
from advisor.trials.intervals import Tally
from tests.heroquest.quest.scripted import small_quest

RATE, PREPARE, STORY = (("heroquest", "quest", name) for name in ("rate", "prepare", "story"))
ONE = ("--workers", 1)


@pytest.fixture
def lair(quest_xml):
    """One hard room behind the only door, and an empty one beyond it."""
    monsters = ("ChaosWarrior 7 2", "ChaosWarrior 8 4", "Fimir 9 2", "Gargoyle 8 3", "Mummy 7 4")
    doors = ("Door 5 3 rightward", "Door 9 3 rightward")
    return quest_xml("Stairway 2 2", *doors, *monsters, notes=["Wandering monster: none"])


def test_a_rating_adds_up_and_blames_the_right_room(advisor, lair):
    answer = advisor.json(*RATE, lair, "dwarf", "elf", "--games", 40, *ONE)
    assert answer["interval"][0] < answer["win"] < answer["interval"][1]
    assert round(answer["win"] * 40) + answer["all_dead"] == answer["games"] == 40
    for measure in ("deaths", "body_lost"):
        assert sum(room[measure] for room in answer["rooms"]) == pytest.approx(answer[measure])
    assert (answer["rooms"][0]["room"], answer["unfinished"], answer["place"]) == (2, 0, None)


def test_ratings_move_as_they_should(advisor, lair):
    def rated(*words):
        return advisor.json(*RATE, lair, *words, "--games", 60, *ONE)

    pair = rated("barbarian dwarf")
    low, high = pair["body_lost_interval"]
    armed = rated("barbarian:battle-axe,helmet,chain-mail dwarf:broadsword,helmet,plate")
    assert armed["body_lost_interval"][1] < low
    assert rated("barbarian dwarf", "--edition", "us")["body_lost_interval"][0] > high
    assert pair["careless"]["body_lost"] > high
    assert rated("dwarf")["interval"][1] < pair["interval"][0]


def test_a_story_is_one_of_the_rated_games(advisor, lair):
    rated = advisor.json(*RATE, lair, "--games", 3, "--seed", 5, *ONE)
    told = [advisor.json(*STORY, lair, "--game", n, "--seed", 5) for n in (1, 2, 3)]
    for key in ("body_lost", "turns", "gold"):
        assert sum(story[key] for story in told) / 3 == pytest.approx(rated[key])
    sentences = [sentence for turn in told[0]["story"] for sentence in turn["events"]]
    assert sum(sentence.endswith(" dies.") for sentence in sentences) == 5 + told[0]["deaths"]


def test_any_number_of_workers_gives_the_same_bytes(advisor, lair):
    one, two = (advisor.text(*RATE, lair, "elf", "--games", 30, "--workers", n) for n in (1, 2))
    assert one == two


def test_a_rating_says_what_it_left_out_and_never_claims_certainty(advisor, quest_xml):
    path = quest_xml("Stairway 2 2", "Orc 7 3", "Yeti 4 4", notes=["The floor is lava."])
    text = advisor.text(*RATE, path, "--games", 5, *ONE)
    assert text.startswith("Test: in the part that can be played, the party succeeds 5 of 5 (56.6")
    for said in ("our bots' play", "1 monster that cannot be reached", "Yeti", "1 note"):
        assert said in text


def test_a_quest_that_lost_a_monster_to_a_slip_says_so_and_is_not_placed(advisor, quest_xml):
    path = quest_xml("Stairway 2 2", "Gargoyle 2 2", "Orc 5 4")
    answer = advisor.json(*RATE, path, "--games", 2, *ONE)
    assert answer["place"] is None
    assert answer["slips"][0].startswith("A monster stands on the stairs")
    assert "slips on the map spoil" in advisor.text(*STORY, path)


def test_a_quest_that_cannot_be_won_gives_the_reason(advisor, quest_xml):
    path = quest_xml("Stairway 2 2", toml='goal = "find"\ntarget = "7,3"')
    assert "no party can succeed" in advisor.text(*RATE, path, "--games", 2, *ONE)
    assert advisor.json(*RATE, path, "--games", 2, *ONE)["place"] is None
    assert advisor(*PREPARE, path, "--gold", 100, *ONE).status == 1


def test_no_interval_holds_more_deaths_than_heroes(advisor, lair):
    answer = advisor.json(*RATE, lair, "wizard:body=1", "--games", 4, *ONE)["careless"]
    assert answer["deaths_interval"][1] == answer["deaths"] == 1


def test_successes_that_leave_monsters_behind_fallen_rock_are_counted(advisor, quest_xml):
    way = ("Door 5 3 rightward", "Door 9 3 rightward", "FallingRock 5 3", "Arrow 6 3")
    path = quest_xml("Stairway 2 2", *way, "Gargoyle 11 3")
    answer = advisor.json(*RATE, path, "--games", 10, *ONE)
    assert answer["cut_off"] < answer["careless"]["cut_off"]
    assert "had cut off monsters" in advisor.text(*RATE, path, "--games", 10, *ONE)


def test_a_count_that_never_varied_still_has_an_interval():
    assert count_interval(Tally().with_value(4).with_value(4).with_value(4)) == (3, 5)


def test_the_rated_map_shades_the_deadliest_room_most(advisor, lair, tmp_path):
    advisor.text(*RATE, lair, "--games", 10, *ONE, "--draw", tmp_path / "map.svg")
    texts = [it.text for it in ElementTree.parse(tmp_path / "map.svg").iter() if it.text]
    assert next(text for text in texts if ": Body " in text).startswith("Room 2: ")
    # The room's twelve squares, and its line in the key.
    assert (tmp_path / "map.svg").read_text("utf-8").count("fill: rgb(93%,48%,41%)") == 13


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_quest_is_placed_among_the_base_quests(edition):
    ladder = sorted(rungs(edition), key=lambda rung: rung.toll)
    record, toll = Record(), (2 * ladder[8].toll + ladder[9].toll) / 3
    for _ in range(300):
        record.add(Result(Ending.WON, 1, 0, [toll] + [0] * 22, [0] * 23))
    assert place(record, edition) == (9, 9, 9, 14, ladder[8].name)


@pytest.mark.parametrize("edition", EDITIONS)
def test_a_quest_that_kills_everyone_at_once_is_harder_than_any_that_is_mostly_won(edition):
    record = Record()
    for _ in range(2):
        record.add(Result(Ending.KILLED, 1, 0, [8 + 7 + 6 + 4] + [0] * 22, [4] + [0] * 22))
    assert place(record, edition).harder_than >= sum(it.win > 0.5 for it in rungs(edition)) > 12


def test_a_quest_whose_monsters_have_no_values_is_not_placed(advisor, quest_xml):
    answer = advisor.text(*RATE, quest_xml("Stairway 2 2", "Yeti 4 4"), "--games", 2, *ONE)
    assert "no rating of the whole quest" in answer


@pytest.mark.parametrize(
    ("words", "said"),
    [("orc", "is a monster"), ("elf:pit", "in a pit"), ("elf:battle-axe,shield", "together")],
)
def test_a_wrong_party_is_refused(advisor, lair, words, said):
    assert said in advisor.refusal(*RATE, lair, words)


def test_a_quest_with_nowhere_to_start_has_no_rating(advisor, quest_xml):
    assert "give start" in advisor.refusal(*RATE, quest_xml("Orc 7 3"), status=1)


def test_named_spells_are_kept_and_a_european_sorcerers_set_is_not_dealt():
    quest, _ = small_quest({(7, 3): "chaos-sorcerer:fire"})
    ((elf, wizard),) = drafts(quest, parse_party("elf:water wizard", EUROPEAN))
    assert (elements_of(elf), elements_of(wizard)) == (["water"], ["air", "earth"])


@pytest.mark.parametrize("gold", [0, 99, 450, 5000])
def test_every_proposal_can_be_paid_for_and_used(gold):
    quest, _ = small_quest({(4, 4): "orc", (5, 4): "mummy"}, traps={(4, 2): "pit"})
    heroes = parse_party("barbarian:shield dwarf elf:spear wizard", EUROPEAN)
    plans = [Plan(heroes, basket) for basket in proposals(quest, heroes, gold)]
    for plan in plans:
        assert plan.cost <= gold
        pieces = [piece for hero in plan.equipped for piece in hero.equipment]
        assert all(pieces.count(piece) <= piece.copies for piece in pieces)
        typed = [f"{it.name}:{','.join(p.name for p in it.equipment)}" for it in plan.equipped]
        accepted = parse_party(" ".join(typed), EUROPEAN)
        assert [it.equipment for it in accepted] == [it.equipment for it in plan.equipped]
    bought = {piece.name for plan in plans for pieces in plan.basket for piece in pieces}
    assert ({"crossbow", "tool-kit"} <= bought) == (gold >= 450)


def test_prepare_finds_what_a_purchase_is_worth(advisor, lair):
    answer = advisor.json(*PREPARE, lair, "dwarf:attack=1", "--gold", 400, "--games", 500, *ONE)
    assert answer["cost"] == sum(it["price"] for it in answer["purchases"]) <= 400
    (weapon,) = (
        it for it in answer["purchases"] if EUROPEAN.equipment[it["item"]].slot == "weapon"
    )
    assert 0 < weapon["interval"][0] < weapon["worth"]
    assert answer["interval"][0] > answer["without_purchases"]["interval"][1]


def test_prepare_weighs_every_draft(advisor, lair):
    answer = advisor.json(*PREPARE, lair, "--gold", 0, "--games", 2, *ONE)
    spells = sorted(it["heroes"][2]["spells"] for it in (answer, *answer["alternatives"]))
    assert (spells, answer["purchases"]) == ([["air"], ["earth"], ["fire"], ["water"]], [])


@pytest.mark.parametrize("line", ["rate --games 2", "prepare --gold 100 --games 2", "story --all"])
def test_french_answers_fit_the_screen_and_hold_no_english(advisor, bell, line):
    command, *options = line.split()
    workers = () if command == "story" else ONE
    text = advisor.text(
        "heroquest", "quest", command, bell, "elfe", *options, *workers, "--lang", "fr"
    )
    assert max(map(len, text.splitlines())) <= 100
    assert not re.search(r"\b(the|and|of|to|room|Body)\b|\b(de|à) le\b", text)


@pytest.mark.slow
def test_the_base_quests_are_finished_and_the_shipped_ratings_are_current(public_quests):
    shipped, gaps = {rung.name: rung.body_lost for rung in rungs("eu")}, []
    for path in sorted(public_quests.glob("*.xml")):
        document = read_document(path)
        quest = survey(document, EDITIONS[edition_of(document)]).quest
        party = drafts(quest, parse_party("", quest.cards))[0]
        both = [Series(quest, party, True, "test", 8), Series(quest, party, False, "test", 2)]
        careful, careless = records(both, 1, lambda done, total: None)
        assert not (careful.endings + careless.endings)[Ending.UNFINISHED], path.name
        if path.name.startswith("HQBase") and quest.cards is EUROPEAN and document.name in shipped:
            gaps.append(careful.totals["body_lost"].mean - shipped[document.name])
    # A game's Body lost varies by about 6, so this is three standard errors.
    assert (len(gaps), sum(gaps) / len(gaps)) == (14, pytest.approx(0, abs=1.7))
