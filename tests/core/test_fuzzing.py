"""Every parser, given damaged samples, either reads them or refuses in one short line."""

import os
import re
from functools import partial
from random import Random

import pytest

from advisor.drachen import board as drachen_board
from advisor.drachen.hero import read_hero
from advisor.drachen.skills import parse_roll as parse_test
from advisor.drachen.typed import parse_thresholds
from advisor.heroquest.cards import EUROPEAN
from advisor.heroquest.cards_file import read_cards
from advisor.heroquest.figures import parse_sides
from advisor.heroquest.treasure import parse_out
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.rules.board import read_board
from advisor.kalahen.rules.cards import parse_card
from advisor.kalahen.rules.deck import read_deck
from advisor.kalahen.rules.places import PLACE_NAMES
from advisor.kalahen.rules.rings import parse_rings
from advisor.kalahen.rules.special_dice import parse_roll
from advisor.reading.errors import BadInput
from advisor.reading.numbers import parse_fraction, parse_whole
from advisor.slohar.castle import read_castle
from advisor.slohar.gear import parse_enemies
from advisor.slohar.rules import parse_item
from advisor.sortileges import board as sortileges_board
from advisor.sortileges.bowl import parse_counters, read_bowl
from advisor.sortileges.typed import parse_party

# Raise it for a longer hunt: FUZZ_ROUNDS=5000 pytest tests/core/test_fuzzing.py
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "100"))
SCRAPS = [*"\"'[]{}=,;:/@+-.#%x0 \t\n\0\x1b²٣½ßİ\ufeff\uffff\u2028", "", "[]", "{}", "[[1]]", "-1"]
SCRAPS += ["true", "nan", "1e99", "1.5", "1/0", "1979-05-27", '""', '"\\u0000"', "9" * 5000]
SCRAPS += ["0x" + "f" * 5000, "a" * 5000]
TYPED = {
    "3 2p •": parse_roll,
    "2 red, jaune + gb": parse_rings,
    "potion:3": parse_card,
    "owl 2": parse_card,
    "gate 1": PLACE_NAMES.parse,
    "1,2E+01": partial(parse_whole, low=0, high=99),
    "1/4 %": partial(parse_fraction, low=0, high=1),
    "2.5e-1": partial(parse_fraction, low=0, high=1),
    "elf:helmet,fire,body=3 2x orcs": partial(parse_sides, cards=EUROPEAN),
    "50,100,holy water": partial(parse_out, cards=EUROPEAN),
    "axe=1,1,2,3,3,4@15": parse_item,
    "2,b3,2": parse_enemies,
    "warrior:8/11:sword+2:armour2,wizard:3": parse_party,
    "gems,ring": parse_counters,
    "3:7:-2": parse_test,
    "1,4,7": parse_thresholds,
}
FILES = {
    "advisor/kalahen/data/board.csv": read_board,
    "advisor/kalahen/data/deck.toml": read_deck,
    "examples/quest.toml": read_position,
    "examples/midgame.toml": read_position,
    "examples/traps.toml": read_position,
    "examples/heroquest/cards.toml": partial(read_cards, base=EUROPEAN),
    "examples/slohar/castle.csv": read_castle,
    "examples/sortileges/bowl.csv": read_bowl,
    "examples/sortileges/invented-map.csv": sortileges_board.read_board,
    "examples/drachen/invented-map.csv": drachen_board.read_board,
    "examples/drachen/hobbit.toml": read_hero,
}


def damaged(sample, random):
    """The sample with a few of its words and marks replaced, or joined by others."""
    parts = re.findall(r'"[^"\n]*"|\w+|\W', re.sub(r"(?m)^#.*\n", "", sample))
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(parts))
        parts[at : at + random.randint(0, 1)] = [random.choice(random.choice([SCRAPS, parts]))]
    return "".join(parts)


def hunt(sample, read, named=""):
    read(sample)
    random, refusals = Random(0), 0
    for _ in range(ROUNDS):
        try:
            read(damaged(sample, random))
        except BadInput as error:
            refusals += 1
            assert named in str(error)
            assert len(str(error).replace(named, "")) < 400
    assert refusals


@pytest.mark.parametrize("sample", TYPED)
def test_typed_input(sample):
    hunt(sample, TYPED[sample])


@pytest.mark.parametrize("sample", FILES)
def test_a_file_is_read_or_named_in_the_refusal(root, tmp_path, sample):
    path = tmp_path / "file"

    def read(text):
        path.write_text(text, encoding="utf-8")
        return FILES[sample](path)

    hunt((root / sample).read_text(encoding="utf-8"), read, str(path))
