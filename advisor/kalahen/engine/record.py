"""A whole game's record, in JSON Lines: the table, then one line for each step."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.actions import Action, Pass
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.notation import action_text, outcome_text, parse_action, parse_outcome
from advisor.kalahen.engine.state import NO_CASTLE, Cards
from advisor.kalahen.files.position_reader import rules_from
from advisor.kalahen.files.record_files import PLAYER_KIND, json_object, line_of, numbered_lines
from advisor.kalahen.rules import MAX_PLAYERS
from advisor.kalahen.rules.board import Board, Road, ends
from advisor.kalahen.rules.cards import parse_card, written_card
from advisor.kalahen.rules.deck import BACKS, DECK_KEYS, Deck, deck_from
from advisor.kalahen.rules.places import (
    CASTLE_NAMES,
    CHESTS,
    FOREST,
    PLACE_NAMES,
    TERRAIN_NAMES,
    Place,
    spellings,
)
from advisor.kalahen.rules.switches import RULE_KEYS
from advisor.locale.figures import labelled
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import Vocabulary, fold
from advisor.reading.numbers import parse_whole
from advisor.reading.sections import Section, top_section

FORMAT = 1
KIND = "game"
HUMAN = "you"
"""The name under which a person plays, where every other player is a bot."""
_MAX_NAME = 200
_TABLE_KEYS = dict.fromkeys(("kind", "players", "rules", "board", "deck", "chests"), ())
_PLAYER_KEYS = dict.fromkeys(("name", "castle"), ())
_STEP_KEYS = Vocabulary("key", {key: (key,) for key in ("seat", "action", *Luck)})

Step = Action | Outcome


class Record(NamedTuple):
    """`cut_short` tells that a broken last line was left out."""

    players: tuple[str, ...]
    start: Game
    steps: tuple[Step, ...]
    cut_short: bool = False

    def moments(self) -> Iterator[tuple[Game, Step]]:
        """Each step, with the game just before it. The one game moves on: copy it to keep it."""
        game = self.start.copy()
        for step in self.steps:
            yield game, step
            replay_step(game, step)


def play_step(game: Game, step: Step) -> None:
    if isinstance(step, Action):
        game.apply(step)
    else:
        game.resolve(step)


def replay_step(game: Game, step: Step) -> None:
    """Play a stored step. Records of format 1 may hold a pass after an action, which stands."""
    if isinstance(step, Pass):
        game.forget_actions()
    play_step(game, step)


def table_line(game: Game, players: Sequence[str]) -> str:
    """A record's first line, for a game before its set-up.

    The board and deck are written out, so that the record needs no other file.
    """
    state = game.state
    monsters = [(card, len(list(alike))) for card, alike in groupby(state.deck.monsters)]
    table = {
        "format": FORMAT,
        "kind": KIND,
        "players": [
            {"name": name} | ({"castle": warrior.castle} if warrior.castle else {})
            for name, warrior in zip(players, state.warriors, strict=True)
        ],
        "rules": state.rules._asdict(),
        "board": list(map(_road_text, state.board.roads)),
        "deck": {back: list(map(written_card, state.deck.pile(back))) for back in BACKS}
        | {"monsters": [card._asdict() | {"count": count} for card, count in monsters]},
        "chests": {place: list(map(written_card, cards)) for place, cards in state.chests.items()},
    }
    return json.dumps(table) + "\n"


def _road_text(road: Road) -> str:
    return " ".join([*road.ends, road.terrain]) + (" bridge" if road.bridge else "")


def is_game_of_bots(opening: str) -> bool:
    """Whether a file opens as a tournament's record, and not one that `play` or `follow` keeps."""
    # The first line may be longer than the opening, but its kind and players come first.
    start = re.match(r'{"format": \d+, "kind": "game", "players": \[(.*?)}\]', opening)
    return start is not None and f'"name": "{HUMAN}"' not in start[1]


def step_line(game: Game, step: Step) -> str:
    """The line for a step that is about to be played. Seats count from 1."""
    if isinstance(step, Action):
        return json.dumps({"seat": game.actor + 1, "action": action_text(step)}) + "\n"
    assert game.chance
    return json.dumps({game.chance.luck: outcome_text(step)}) + "\n"


def read_record(path: Path) -> Record:
    """A record, every step of which has been checked by playing it."""
    lines = numbered_lines(path)
    where = line_of(path, lines[0][0])
    with located(where):
        table = json_object(lines[0][1])
    players, start = _table(table, where)
    game = start.copy()
    steps: list[Step] = []
    for number, line in lines[1:]:
        with located(line_of(path, number)):
            try:
                values = json_object(line)
            except BadInput:
                if number == lines[-1][0] and not line.rstrip().endswith("}"):
                    return Record(players, start, tuple(steps), cut_short=True)
                raise
            steps.append(parse_step(values, game))
            replay_step(game, steps[-1])
    return Record(players, start, tuple(steps))


def parse_step(values: Mapping[str, object], game: Game) -> Step:
    """The step that a line describes, which must be the kind that the game awaits."""
    step = {_STEP_KEYS.parse(key): str(value) for key, value in values.items()}
    if game.ending:
        raise BadInput(tr("the game is over before this line; remove it"))
    if game.chance:
        if list(step) != [game.chance.luck] or len(values) > 1:
            raise BadInput(
                tr('the roll for "{key}" is due here; a line may be missing', key=game.chance.luck)
            )
        return parse_outcome(step[game.chance.luck], game.chance)
    seat = game.actor + 1
    if sorted(step) != ["action", "seat"] or parse_whole(step["seat"], 1, MAX_PLAYERS) != seat:
        raise BadInput(tr("an action of seat {seat} is due here; a line may be missing", seat=seat))
    action = parse_action(step["action"])
    # A step is stored without its series' accents, which the equal legal action has.
    return next((legal for legal in game.actions() if legal == action), action)


def _table(values: Mapping[str, object], where: str) -> tuple[tuple[str, ...], Game]:
    if values.get("kind") == PLAYER_KIND:
        raise BadInput(
            labelled(where, tr("this is one player's record, not a game's; use advisor review"))
        )
    table = top_section(values, _TABLE_KEYS, where, FORMAT)
    with table.at("kind"):
        if fold(str(table.raw("kind"))) != KIND:
            raise BadInput(tr("this is not the first line of a whole game's record"))
    seats = table.sections("players", _PLAYER_KEYS)
    players = tuple(seat.require("name", _name) for seat in seats)
    castles = [seat.get("castle", CASTLE_NAMES.parse, NO_CASTLE) for seat in seats]
    deck = deck_from(table.section("deck", DECK_KEYS), where)
    chests, rules = _chests(table, deck), rules_from(table.section("rules", RULE_KEYS))
    board = board_from(table)
    with located(where):
        return players, Game.new(castles, chests, rules, board, deck)


def _name(text: str) -> str:
    return "".join(c if c.isprintable() else "?" for c in text[:_MAX_NAME])


def board_from(table: Section) -> Board:
    """The roads that a record's first line lists."""
    roads = table.items("board", _road)
    with table.at("board"):
        if len({road.ends for road in roads}) < len(roads):
            raise BadInput(tr("a road is listed twice; keep one"))
    return Board(roads)


def _road(text: str) -> Road:
    words = fold(text).split()
    if len(words) < 3 or words[3:] not in ([], ["bridge"]):
        raise BadInput(
            tr("{text} is not a road; write it like 1 5 marsh bridge", text=quoted(text))
        )
    one, other = map(PLACE_NAMES.parse, words[:2])
    if one == other or FOREST in (one, other):
        raise BadInput(tr("no road can join {start} and {end}; remove it", start=one, end=other))
    return Road(ends(one, other), TERRAIN_NAMES.parse(words[2]), bool(words[3:]))


def _chests(table: Section, deck: Deck) -> dict[Place, Cards]:
    listed = table.section("chests", {chest: spellings(chest) for chest in CHESTS})
    chests = {chest: tuple(sorted(listed.items(chest, parse_card))) for chest in CHESTS}
    for back, places in BACKS.items():
        with table.at("chests"):
            if sorted(card for place in places for card in chests[place]) != list(deck.pile(back)):
                raise BadInput(
                    tr(
                        "chests {chests} must share out the deck's {back} cards",
                        chests=", ".join(places),
                        back=back,
                    )
                )
    return chests
