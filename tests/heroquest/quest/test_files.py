"""Reading HeroScribe's XML and the TOML file beside it."""

import shutil
from xml.etree import ElementTree

import pytest

from advisor.heroquest.cards import EUROPEAN
from advisor.heroquest.quest.board import ROOMS, rectangle
from advisor.heroquest.quest.files.heroscribe import read_document
from advisor.heroquest.quest.files.survey import notes_beside, survey
from advisor.heroquest.quest.quest import Hoard, Trap
from tests.heroquest.quest.scripted import at, edge

SHOW = ("heroquest", "quest", "show")
TWO_ROOMS = ("Stairway 2 2", "Door 5 3 rightward")
ONLY_THOSE = (
    '<dark left="10" top="1" width="17" height="19"/><dark left="1" top="5" width="9" height="15"/>'
)


def read(path):
    return survey(read_document(path), EUROPEAN, notes_beside(path))


def test_the_example(advisor, bell):
    answer = advisor.json(*SHOW, bell)
    drawn = [it.get("id") for it in ElementTree.parse(bell).iter("object")]
    assert answer["monsters"]["chaos-warrior"] == drawn.count("ChaosWarrior")
    assert (answer["doors"], answer["secret_doors"]) == (drawn.count("Door"), 1)
    assert (answer["unreachable"], answer["slips"], answer["goal"]) == (0, [], "kill")
    assert [it[:7] for it in answer["unmodelled"]] == ["Note 4:"]
    assert advisor.json(*SHOW, bell, "--lang", "fr") == answer


def test_a_notes_file_of_format_1(bell, root):
    notes = root / "tests" / "data" / "formats" / "heroquest-notes-1.toml"
    found = survey(read_document(bell), EUROPEAN, notes)
    quest, figures = found.quest, EUROPEAN.figures
    boss, sorcerer = quest.monsters[-2:]
    assert (boss.title, boss.figure.body, boss.wanted, quest.goal) == ("Ringer", 3, True, "kill")
    assert (sorcerer.square, sorcerer.refuge) == (at(12, 8), at(12, 3))
    assert sorcerer.figure.magic == ("firestorm", "escape")
    assert quest.hoards == (Hoard(at(12, 3), 80, ("healing", "spirit-blade"), 2),)
    assert (quest.wandering, quest.start) == ((figures["goblin"],) * 2, 1 << at(7, 12))
    assert (found.remarks.notes, found.monsters["chaos-sorcerer"]) == ([], 1)


@pytest.mark.parametrize(
    ("door", "joins"),
    [
        ("Door 3 4 downward", ((3, 4), (3, 5))),
        ("Door 3 4 upward", ((3, 4), (3, 5))),
        ("Door 5 3 leftward", ((5, 3), (6, 3))),
        ("SecretDoor 3 5 downward", ((3, 4), (3, 5))),
        ("SecretDoor 3 4 upward", ((3, 4), (3, 5))),
        ("SecretDoor 6 3 rightward", ((5, 3), (6, 3))),
        ("SecretDoor 5 3 leftward", ((5, 3), (6, 3))),
    ],
)
def test_which_squares_a_door_joins(quest_xml, door, joins):
    quest = read(quest_xml("Stairway 2 2", door)).quest
    assert (*quest.doors, *quest.secret_doors) == (edge(*joins),)


def test_sizes_rotations_arrows_and_furniture_that_would_bar_a_door(quest_xml):
    objects = ("DoubleBlockedSquare 1 5 rightward", "Throne 6 3", "Bookcase 6.87 2", "Arrow 8 1")
    quest = read(quest_xml(*TWO_ROOMS, *objects, "FallingRock 9 1")).quest
    assert (quest.solid, quest.furniture) == (rectangle(1, 5, 1, 2), rectangle(7, 2, 3, 1))
    assert quest.traps == {at(9, 1): Trap("rockfall", at(8, 1))}


@pytest.mark.parametrize(
    ("objects", "slips", "unreachable"),
    [
        ([*TWO_ROOMS, "Orc 7 3"], [], 0),
        (["Stairway 2 2", "Orc 7 3"], ["Room 2, at 6,2, cannot", "Nobody can reach the orc"], 1),
        ([*TWO_ROOMS, "Orc 20 3"], ["Nobody can reach the orc at 20,3"], 1),
        ([*TWO_ROOMS, "Door 7 2"], ["The door at 7,2 is on no wall"], 0),
        ([*TWO_ROOMS, "Door 7 4"], ["The door at 7,4 leads into solid rock"], 0),
        ([*TWO_ROOMS, "SecretDoor 5 3 leftward"], ["There are two doors at 5,3"], 0),
        ([*TWO_ROOMS, "Orc 40 3"], ["Orc at 40,3 is off the board"], 0),
        ([*TWO_ROOMS, "Orc 7 3", "Goblin 7 3"], ["Two figures stand at 7,3"], 0),
        ([*TWO_ROOMS, "Orc 2 2"], ["A monster stands on the stairs"], 0),
        ([*TWO_ROOMS, "DoorOut 0 1 rightward"], ["The way out cannot be reached"], 0),
        ([*TWO_ROOMS, "Elf 4 2", "Elf 4 3"], ["A hero is drawn a second time at 4,3"], 0),
        ([*TWO_ROOMS, "PitTrap 7 3", "SpearTrap 7 3"], ["There are two traps at 7,3"], 0),
        ([*TWO_ROOMS, "PitTrap 20 3"], ["The trap at 20,3 is in solid rock"], 0),
        (["Orc 7 3"], ["There is no stairway"], 1),
    ],
)
def test_a_designers_slips(advisor, quest_xml, objects, slips, unreachable):
    answer = advisor.json(*SHOW, quest_xml(*objects, dark=ONLY_THOSE))
    assert [it[: len(start)] for it, start in zip(answer["slips"], slips, strict=True)] == slips
    assert answer["unreachable"] == unreachable


def test_what_is_not_modelled_is_listed_until_its_values_are_given(advisor, quest_xml, tmp_path):
    objects = ("Yeti 7 3", "LavaPool 8 3", "Number7 8 4", "Portcullis 3 4", "Arrow 9 1")
    path = quest_xml(*TWO_ROOMS, *objects, notes=["A: It bites.", "Wandering monster: Yeti"])
    listed = " ".join(advisor.json(*SHOW, path)["unmodelled"])
    for word in (
        "Yeti: an",
        "LavaPool",
        "teleport",
        "Portcullis",
        "arrow",
        "It bites",
        "stands in",
    ):
        assert word in listed
    cards = tmp_path / "cards.toml"
    cards.write_text('[[new_monsters]]\nname="yeti"\nmove=8\nattack=3\ndefend=3\nbody=5\nmind=2')
    answer = advisor.json(*SHOW, path, "--cards", cards)
    assert (answer["monsters"], answer["wandering_monsters"]) == ({"yeti": 1}, ["yeti"])


@pytest.mark.parametrize(
    ("note", "monsters"),
    [
        ("Wandering monster: Chaos Warrior.", ["chaos-warrior"]),
        ("Wandering Monsters in this Quest: 2 Skeletons", ["skeleton"] * 2),
        ("Monstre errant\u00a0: une momie", ["mummy"]),
        ("Wandering monster: none", []),
    ],
)
def test_a_plain_wandering_monster_is_read_from_the_notes(advisor, quest_xml, note, monsters):
    answer = advisor.json(*SHOW, quest_xml(*TWO_ROOMS, notes=[note]))
    assert (answer["wandering_monsters"], answer["unmodelled"]) == (monsters, [])


@pytest.mark.parametrize("toml", [None, 'wandering_monster = "fimir"'])
def test_a_rule_that_follows_the_wandering_monster_is_still_listed(quest_xml, toml):
    notes = ["Wandering monster: Mummy. It steals a potion.", "Wandering monster: an invisible orc"]
    found = read(quest_xml(*TWO_ROOMS, notes=notes, toml=toml))
    assert found.remarks.notes == [(1, "It steals a potion."), (2, notes[1])]
    assert found.quest.wandering[0].name == ("fimir" if toml else "mummy")


def test_a_second_wandering_monster_is_listed(quest_xml):
    notes = ["Wandering monster: Orc", "Wandering monster after the alarm: Gargoyle"]
    assert read(quest_xml(*TWO_ROOMS, notes=notes)).remarks.notes == [(2, notes[1])]


@pytest.mark.parametrize(
    "rule",
    [
        "A: Here the wandering monster is: 3 gargoyles",
        "A: A dark room. Wandering monster: 3 gargoyles",
        "In the last room,\nthe wandering monster is: 3 gargoyles",
        "Wandering monster at night: Mummy",
    ],
)
def test_a_wandering_monster_with_a_condition_is_not_the_quests(quest_xml, rule):
    found = read(quest_xml(*TWO_ROOMS, notes=[rule, "Good luck. The wandering monster is: goblin"]))
    assert [it.name for it in found.quest.wandering] == ["goblin"]
    assert found.remarks.notes == [(1, " ".join(rule.split())), (2, "Good luck.")]


@pytest.mark.parametrize(
    "note",
    [
        "Bonne chance ! Monstre errant de cette aventure : Fimir",
        "The key is in room B. Wandering monster: Fimir",
        "- Wandering Monster(s): Fimir",
        "Note: Wandering monster: Fimir",
        "A: A dark room\nWandering monster: Fimir",
    ],
)
def test_the_wandering_monster_is_found_after_other_words(quest_xml, note):
    assert read(quest_xml(*TWO_ROOMS, notes=[note])).quest.wandering[0].name == "fimir"


def test_a_letter_that_two_notes_may_bear_settles_neither(quest_xml):
    notes = ["A Chaos warrior enters every 5 turns.", "A The chest holds 50 gold."]
    path = quest_xml(*TWO_ROOMS, "LetterA 7 3", notes=notes, toml='[[treasure]]\nat = "A"')
    assert len(read(path).remarks.notes) == 2


def test_a_letter_settles_its_own_note_and_no_other(quest_xml):
    notes = ["A Chaos warrior enters every 5 turns.", "A: 50 gold,\nin a chest.\nB: It is immune."]
    toml = '[[treasure]]\nat = "A"\ngold = 50'
    found = read(quest_xml(*TWO_ROOMS, "LetterA 7 3", notes=notes, toml=toml))
    assert found.remarks.notes == [(1, notes[0]), (2, "B: It is immune.")]


@pytest.mark.parametrize(
    ("door", "field", "square"),
    [
        ("DoorIn 3 1 downward", "start", (3, 2)),
        ("DoorIn 3 1 upward", "start", (3, 1)),
        ("DoorOut 1 3 leftward", "exits", (2, 3)),
        ("DoorOut 1 3 rightward", "exits", (1, 3)),
    ],
)
def test_a_way_in_or_out_points_the_way_that_the_heroes_go(quest_xml, door, field, square):
    assert getattr(read(quest_xml(door)).quest, field) == 1 << at(*square)


def test_a_treasure_or_a_refuge_out_of_reach_is_a_slip(advisor, quest_xml):
    toml = '[[treasure]]\nat = "7,3"\n[[monsters]]\nat = "5,4"\nfigure = "orc"\nrefuge = "8,3"'
    path = quest_xml("Stairway 2 2", "Orc 5 4", toml=toml, dark=ONLY_THOSE)
    assert advisor.json(*SHOW, path)["slips"][1:] == [
        "The treasure at 7,3 cannot be reached.",
        "The refuge at 8,3 cannot be reached.",
    ]


def test_a_parchment_is_said_to_be_unread_until_a_goal_is_given(advisor, bell, tmp_path):
    assert "parchment" not in advisor.text(*SHOW, bell)
    assert "parchment" in advisor.text(*SHOW, shutil.copy(bell, tmp_path))


def test_each_boss_takes_a_figure_of_his_own_and_is_the_one_to_kill(quest_xml):
    bosses = (f'[[monsters]]\nat = "A"\nfigure = "orc"\nname = "{it}"\n' for it in ("Ug", "Og"))
    toml = f'goal = "kill"\ntarget = "A"\n{"".join(bosses)}'
    room = ("LetterA 6 2", "Goblin 7 2", "Orc 8 2", "Orc 9 4")
    monsters = read(quest_xml(*TWO_ROOMS, *room, toml=toml)).quest.monsters
    assert [(it.title, it.wanted) for it in monsters] == [("", False), ("Ug", True), ("Og", False)]


def test_a_treasure_takes_over_only_the_trapped_chest_in_sight_and_only_once(quest_xml):
    toml = '[[treasure]]\nat = "3,1"\ngold = 5\n' * 2
    chests = ("TreasureChestTrap 2 1", "TreasureChestTrap 20 19")
    hoards = read(quest_xml(*TWO_ROOMS, *chests, toml=toml)).quest.hoards
    assert hoards == (Hoard(at(20, 19), trap=1), Hoard(at(3, 1), 5, trap=1), Hoard(at(3, 1), 5))


def test_furniture_never_bars_a_refuge(quest_xml):
    toml = '[[monsters]]\nat = "7,3"\nfigure = "orc:escape"\nrefuge = "9,2"'
    assert not read(quest_xml(*TWO_ROOMS, "Orc 7 3", "Throne 9 2", toml=toml)).quest.furniture


def test_only_the_starting_one_of_several_boards_is_played(advisor, quest_xml):
    first_board = '<object id="Orc" left="7" top="3"/></board><board>'
    answer = advisor.json(*SHOW, quest_xml(*TWO_ROOMS, "Orc 7 3", "Door 7 19", dark=first_board))
    assert (answer["monsters"], answer["slips"], answer["unreachable"]) == ({"orc": 2}, [], 0)
    assert answer["unmodelled"][0].startswith("2 boards: only board 2")


def test_a_slip_that_no_other_board_explains_is_still_found(advisor, quest_xml):
    path = quest_xml(*TWO_ROOMS, "Door 7 2", "Orc 20 3", dark="</board><board>")
    assert advisor.json(*SHOW, path)["slips"] == ["The door at 7,2 is on no wall."]


def test_the_edition_follows_the_region_unless_it_is_given(advisor, quest_xml):
    path = quest_xml(*TWO_ROOMS, head='region="USA"')
    assert [advisor.json(*SHOW, path, *it)["edition"] for it in ((), ("--edition", "eu"))] == [
        "us",
        "eu",
    ]


def test_a_notes_file_that_is_empty_or_misnamed_is_never_passed_over(advisor, quest_xml):
    path = quest_xml(*TWO_ROOMS, toml="")
    assert "quest.toml is empty" in advisor(*SHOW, path).err
    path.with_suffix(".toml").rename(path.with_suffix(".toml.txt"))
    assert "an editor added .txt" in advisor.refusal(*SHOW, path)


def test_a_notes_file_in_french(quest_xml):
    toml = 'but = "atteindre"\ncible = "a"\n[[trésor]]\ncase = "7, 2"\nor = 5\nobjets = "casque"'
    quest = read(quest_xml(*TWO_ROOMS, "LetterA 8 3", toml=toml)).quest
    assert (quest.destination, quest.hoards) == (ROOMS[2], (Hoard(at(7, 2), 5, ("helmet",)),))


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ('goal = "kil"', "did you mean 'kill'"),
        ('goal = "kill"', "target: this key is required"),
        ('goal = "kill"\ntarget = "3,4"', "holds no monster to kill"),
        ('target = "7,3"', "take a target"),
        ('start = "Q"', "start: 'Q' is no letter on the map"),
        ('start = "27,1"', "and no square"),
        ('wandering_monster = "elf"', "should name up to 6 monsters"),
        ('[[monsters]]\nat = "7,3"\nfigure = "mummy"', "add new = true"),
        ('[[monsters]]\nat = "7,3"\nfigure = "mummy"\nnew = true', "choose a free square"),
        ('[[monsters]]\nat = "7,3"\nfigure = "orc:escape"', "refuge: this key is required"),
        ('[[treasure]]\nat = "7,3"\nitems = ["helmit"]', "did you mean 'helmet'"),
        ('start = "20,3"', "20,3 is solid rock"),
        ('goal = "reach"\ntarget = "A"', "stands in several places"),
        ("format = 2", "newer than format 1"),
    ],
)
def test_a_slip_in_the_notes_file_is_named(advisor, quest_xml, toml, said):
    objects = (*TWO_ROOMS, "Orc 7 3", "LetterA 4 4", "LetterA 8 4")
    refusal = advisor.refusal(*SHOW, quest_xml(*objects, toml=toml, dark=ONLY_THOSE))
    assert "quest.toml" in refusal
    assert said in refusal


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "line 1: not valid XML"),
        ("\n\n<quest><board>\n<object", "line 4: not valid XML"),
        ('<quest><board/><object id="Orc" left="1" top="1"/></quest>', "outside <board>"),
        ("<html/>", "no HeroScribe quest"),
        ('<quest><board><object id="Orc" left="nan" top="1"/></board></quest>', "left='nan'"),
        ('<quest><board><object id="Orc" top="1"/></board></quest>', "left=''"),
        ('<quest><board><object left="1" top="1"/></board></quest>', "has no id"),
        ('<quest><board><object id="A" left="1" top="1" rotation="up"/></board></quest>', "'up'"),
        ('<!DOCTYPE quest [<!ENTITY a "b">]><quest name="&a;"><board/></quest>', "entities"),
        ('<!DOCTYPE quest [<!ENTITY a SYSTEM "own.txt">]><quest>&a;<board/></quest>', "entities"),
        ('<!DOCTYPE quest [<!ATTLIST dark a CDATA "b">]><quest><board/></quest>', "attributes"),
        ("<quest>" + "<board/>" * 26 + "</quest>", "the limit is 25"),
        ("<a>" * 40_000, "the limit is 30,000"),
        (" " * 1_000_001, "the limit is 1,000,000 bytes"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_or_oversized_xml_gets_one_line(advisor, tmp_path, text, said):
    (tmp_path / "bad.xml").write_text(text)
    assert said in advisor.refusal(*SHOW, tmp_path / "bad.xml")


def test_a_dtd_is_never_read(advisor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.dtd").write_text('<!ATTLIST quest name CDATA "From the DTD">')
    (tmp_path / "mine.xml").write_text('<!DOCTYPE quest SYSTEM "own.dtd"><quest><board/></quest>')
    assert advisor.json(*SHOW, "mine.xml")["name"] == "mine"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_quest_reads_alike_however_it_was_saved(advisor, bell, tmp_path, encoding):
    text = bell.read_text("utf-8").replace("The Drowned Bell", "La cloche noyée")
    (tmp_path / "bell.xml").write_bytes(f"\n{text}".replace("\n", "\r\n").encode(encoding))
    shutil.copy(bell.with_suffix(".toml"), tmp_path)
    clean = advisor.json(*SHOW, bell) | {"name": "La cloche noyée"}
    assert advisor.json(*SHOW, tmp_path / "bell.xml") == clean


def test_a_map_says_that_it_is_not_the_whole_quest(advisor, quest_xml, tmp_path):
    advisor.text(*SHOW, quest_xml(*TWO_ROOMS, dark="</board><board>"), "--draw", tmp_path / "a.svg")
    assert "not modelled" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_users_text_stays_text_on_the_map(advisor, quest_xml, tmp_path):
    toml = '[[monsters]]\nat = "7,3"\nfigure = "orc"\nname = "</text><b>&"'
    path = quest_xml(*TWO_ROOMS, "Orc 7 3", head='name="&lt;script>a&amp;b"', toml=toml)
    advisor.text(*SHOW, path, "--draw", tmp_path / "map.svg")
    texts = {element.text for element in ElementTree.parse(tmp_path / "map.svg").iter()}
    assert {"<script>a&b", "</text><b>&"} <= texts


def test_every_public_quest_opens(advisor, public_quests):
    answers = {it.stem: advisor.json(*SHOW, it) for it in public_quests.glob("*.xml")}
    for name, counts in {
        "HQBase-00-TheMaze_EU": (6, 16, 4),
        "HQBase-01-TheTrial_EU": (26, 12, 0),
        "HQBase-03-LairoftheOrcWarlord_EU": (12, 9, 0),
        "HQBase-05-MelarsMaze_US": (17, 13, 2),
    }.items():
        answer = answers[name]
        assert (sum(answer["monsters"].values()), answer["doors"], answer["secret_doors"]) == counts
    for name, answer in answers.items():
        if name.startswith("HQBase"):
            lost = sum(answer["monsters"].values()) if "Castle" in name else 0
            assert answer["unreachable"] == lost, name
    assert any(it.startswith("4 boards") for it in answers["TheDarkCompany_EU"]["unmodelled"])
