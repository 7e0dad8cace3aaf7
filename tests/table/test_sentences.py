"""Ordinary sentences mean what their short forms do, and doubtful ones are asked about."""

from functools import cache
from pathlib import Path

import pytest

from advisor.cli.typed.follow_parser import FollowParser
from advisor.cli.typed.parser import parse_command
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.table.follow import Follow
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.player_record import PlayerRecord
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


def after(*lines):
    follow, parser = start(), FollowParser()
    for line in lines:
        assert parse_command(line, follow.now.position) is None
        follow = follow.keep(parser.read(line, follow)).follow
    return follow.now.position, follow.now.kind_due, follow.now.game.winner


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
