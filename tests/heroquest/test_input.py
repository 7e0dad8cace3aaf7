import re
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from advisor.heroquest.cards import EUROPEAN
from advisor.heroquest.cards_file import read_cards
from advisor.heroquest.figures import parse_figures
from advisor.heroquest.names import FRENCH_SPELLINGS, RESERVED, spellings
from advisor.heroquest.treasure import deck_without, parse_out
from advisor.reading.errors import BadInput
from advisor.reading.names import fold


@pytest.mark.parametrize(
    "typed",
    [
        "Elfe: Hache de Bataille, CORPS = 3, 2 Orcs, guerrier du chaos",
        "elf+battle_axe+body=3 2xorc dread warrior",
        "elf:body=3,battleaxe;orc;ork;Chaos‑Warrior",
        "elf battle axe body=3\u00a02 × orques ChaosWarrior",
    ],
)
def test_figures_read_as_people_type_them(typed):
    plain = "elf:battle-axe,body=3 orc orc chaos-warrior"
    assert parse_figures(typed, EUROPEAN) == parse_figures(plain, EUROPEAN)


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("fight barbarain goblin", "did you mean 'barbarian'"),
        ("fight elf gobiln", "did you mean 'goblin'"),
        ("fight elf", "one hero and one monster"),
        ("fight elf:body=2000 orc", "elf: body: 2000 is too many; the limit is 100"),
        ("fight elf:attack=100000 orc", "the limit is 20"),
        ("fight elf:body=-3 orc", "the least is 1"),
        ("fight elf:body=3,body=4 orc", "given twice"),
        ("fight elf:body=6,body=4 orc", "given twice"),
        ("fight elf 100000 orcs", "the limit is 40"),
        ("fight elf 30 orcs 30 goblins", "the limit is 40"),
        ("fight elf 3 orcs:body=50", "the limit is 100"),
        ("fight 8 elf:body=12 20 orcs:body=5", "the limit is 320,000"),
        ("fight elf orc 2", "2 counts nothing"),
        ("fight helmet elf orc", "unknown hero or monster 'helmet'"),
        ("fight elf orc:helmet", "is for heroes"),
        ("fight dwarf:genie orc", "casts no spells"),
        ("fight elf:fire wizard:courage orc", "named twice"),
        ("fight wizard:broadsword orc", "may not use"),
        ("fight elf:battle-axe,shield orc", "cannot be used together"),
        ("attack elf", "two figures"),
        ("attack elf:strength orc", "weighed by fight"),
        ("reach 100000", "the limit is 200"),
        ("trap pit orc", "not one hero"),
        ("jump --pit 4 --distance 4", "not beyond the pit"),
        ("treasure --out trap", "shuffled back"),
        ("treasure --out 100,100", "no card '100' is left"),
        ("treasure --monster elf", "is a hero"),
        ("shop elf:pit orc --gold 100", "from a pit"),
        ("treasure elf:pit", "cannot search"),
    ],
)
def test_bad_input_is_refused_in_one_line(advisor, words, complaint):
    assert complaint in advisor.refusal("heroquest", *words.split())


WORDS = ["elf", "orc", "fire", "body", "=", ":", ",", " ", "x", "2", "0", "²", "٣", "-", "pit", "é"]


@settings(max_examples=100)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=8).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(BadInput):
        assert all(figure.body > 0 for figure in parse_figures(text, EUROPEAN))
    with suppress(BadInput):
        assert deck_without(EUROPEAN, parse_out(text, EUROPEAN)).total() <= 25


def test_a_stored_monster_keeps_any_name_that_was_free_in_format_1(tmp_path):
    later = [it for key in FRENCH_SPELLINGS if key not in RESERVED for it in spellings(key)]
    names = {re.sub(r"\W", "", fold(it)): it for it in later}.values()
    assert {"Fear", "Peur", "Éclair", "Chaos sorcerer", "talisman"} <= set(names)
    card = '[[new_monsters]]\nname = "{}"\nmove = 1\nattack = 1\ndefend = 1\nbody = {}\nmind = 0\n'
    typeable = [name for name in names if "'" not in fold(name)]
    (tmp_path / "own.toml").write_text(
        "".join(card.format(name, n) for n, name in enumerate(typeable, 1)), "utf-8"
    )
    cards = read_cards(tmp_path / "own.toml", EUROPEAN)
    elf, *monsters = parse_figures(f"elf:fire, {', 1 '.join(typeable)}, 2 fears", cards)
    assert [it.body for it in monsters[:-2]] == list(range(1, len(typeable) + 1))
    assert (len(elf.magic), monsters[-1].name, len(RESERVED)) == (3, "fear", 78)


def test_an_american_staff_beside_a_shield_is_queried_but_answered(advisor):
    answer = advisor("heroquest", "attack", "orc", "dwarf:staff,shield", "--edition", "us")
    assert (answer.status, "no shield with the staff" in answer.err) == (0, True)


def test_a_cards_file_of_format_1_overrides_every_kind_of_value(advisor, root):
    path = root / "tests/data/formats/heroquest-cards-1.toml"
    cards = read_cards(path, EUROPEAN)
    assert (cards.figures["wizard"].full_body, cards.figures["gargoyle"].body) == (5, 2)
    assert (cards.equipment["staff"].dice, cards.equipment["cloak"].price) == (1, 300)
    assert (cards.magic["genie"], cards.spell_shield) == (6, "white")
    assert (sum(cards.gold), cards.treasure["trap"]) == (210, 4)
    bear = advisor.json("heroquest", "fight", "elf", "Cave Bear", "--cards", path)
    assert (
        bear["win"] == advisor.json("heroquest", "fight", "elf orc:attack=4,defend=3,body=3")["win"]
    )


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "changes no value"),
        ("format = 2", "newer"),
        ("[monsters.orcc]\nbody = 2", "did you mean 'orc'"),
        ("[heroes.elf]\nbody = 0", "heroes.elf.body"),
        ("[[new_monsters]]\nname = 'ogre'", "is required"),
        ("[[new_monsters]]\nname = 'Casque'", "is taken"),
        ("[[new_monsters]]\nname = 'Orcs'", "is taken"),
    ],
)
def test_a_bad_cards_file_is_refused(advisor, tmp_path, text, complaint):
    path = tmp_path / "cards.toml"
    path.write_text(text)
    assert complaint in advisor.refusal("heroquest", "attack", "elf", "orc", "--cards", path)


def test_quick_questions_load_no_heavy_library():
    script = (
        "import sys; from advisor.cli.main import run\n"
        "for words in ('attack elf orc', 'treasure', 'jump', 'fight elf:fire orc'):\n"
        "    assert run(['heroquest', *words.split()]) == 0\n"
        "assert not {'numpy', 'sympy', 'ortools', 'tabulate'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
