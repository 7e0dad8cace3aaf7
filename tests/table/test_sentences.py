"""Ordinary sentences mean what their short forms do, and doubtful ones are asked about."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from random import Random

import pytest

from advisor.cli.typed.follow_parser import FollowParser
from advisor.cli.typed.parser import parse_command, parse_played
from advisor.cli.typed.sentences.lexicon import lexicon
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.table.follow import Follow
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.player_record import PlayerRecord
from advisor.locale.messages import speaking
from advisor.reading.errors import BadInput

KIT = Rings(red=1, yellow=1, green=1)
FRIENDS = {"A": "Marie", "D": "Paul", "F": "Luc"}


def cases():
    for line in Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            scene = tuple(filter(None, line[1:-1].split(" / ")))
        elif line and not line.startswith("#"):
            yield pytest.param(scene, *line.split(" => "), id=line)


@cache
def start():
    rivals = tuple(Rival(castle, castle, rings=KIT, name=name) for castle, name in FRIENDS.items())
    return Follow(
        PlayerRecord.of(FollowedGame.at(Position("B", "B", rings=KIT, rivals=rivals))), advise
    )


def played(*lines):
    follow, parser = start(), FollowParser()
    for line in lines:
        assert parse_command(line, follow.now.position) is None
        follow = follow.keep(parser.read(line, follow)).follow
    return follow


def after(*lines):
    now = played(*lines).now
    return now.position, now.kind_due, now.game.winner


@pytest.mark.parametrize(("scene", "sentence", "meaning"), list(cases()))
def test_a_sentence_means_what_it_says(scene, sentence, meaning):
    if meaning.startswith("!"):
        assert parse_command(sentence, after(*scene)[0]) == meaning[1:]
    elif meaning == "?":
        after(*scene)
        with pytest.raises(BadInput):
            after(*scene, sentence)
    else:
        assert after(*scene, sentence) == (
            after(*scene) if meaning == "-" else after(*scene, meaning)
        )


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("montagne roge", "'roge'; did you mean 'rouge'"),
        ("je vais à Urghal", "'Urghal'; did you mean 'Urgehal'"),
        ("Mari va en 1", "'Mari'; did you mean 'Marie'"),
        ("je fouile", "'fouile'; did you mean 'fouille'"),
        ("Marie va en 1 avec la clef", "'clef' is not understood"),
    ],
)
def test_a_hint_points_at_the_word_that_failed(line, hint):
    with pytest.raises(BadInput, match=hint):
        after(line)


def test_any_jumble_of_known_words_is_read_or_refused(count=1000):
    random, meanings = Random(0), {}
    for meaning in lexicon().values():
        meanings.setdefault(meaning.word, []).append(meaning.spelling)
    names = "Marie, Paul, B, a, A, 0, 1, 2, 3, 5, 99, 2p, rouge, vert, owl, clef, fiole, bourse, V1"
    values = [
        [name] for name in f"{names}, forêt, tour, téléportation, +, dé, zorg, je".split(", ")
    ]
    choices = [*meanings.values(), *values, *values, [","]]
    scenes = [played(*scene) for scene in dict.fromkeys(case.values[0] for case in cases())]
    for _ in range(count):
        follow = random.choice(scenes)
        line = " ".join(map(random.choice, random.choices(choices, k=random.randint(1, 6))))
        with speaking(random.choice(["en", "fr"])):
            parse_command(line, follow.now.position)
            with suppress(BadInput):
                FollowParser().read(line, follow)
            with suppress(BadInput):
                parse_played(line, follow.now.position)
