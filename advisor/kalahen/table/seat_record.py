"""One warrior's part in a game, taken from either kind of record."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import HUMAN, Record, Step, read_record, replay_step
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.position import Position
from advisor.kalahen.rules.places import Place
from advisor.kalahen.table.player_record import PlayerRecord, is_player_record, read_player_record
from advisor.locale.figures import either
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


class SeatRecord(NamedTuple):
    """Each step of one warrior's, with the game just before it."""

    seat: int
    name: str
    steps: Sequence[tuple[Game, Step]]
    end: Game
    cut_short: bool = False

    @property
    def position(self) -> Position:
        return self.end.view(self.seat).position()


def read_seat_record(path: Path, castle: Place | None = None) -> SeatRecord:
    """By default the player's, else the first seat's."""
    if not is_player_record(path):
        return seat_in_record(read_record(path), castle)
    seat = followed_seat(read_player_record(path))
    if castle not in (None, followed := seat.position.castle):
        raise BadInput(
            tr("{path} follows castle {castle} alone; drop --castle", path=path, castle=followed)
        )
    return seat


def followed_seat(record: PlayerRecord) -> SeatRecord:
    """The player's part in a game that `follow` recorded."""
    steps = [(moment.game, moment.step_of(entry)) for moment, entry in record.moments()]
    own = [(game, step) for game, step in steps if step is not None]
    return SeatRecord(ME, HUMAN, own, record.now.game, record.cut_short)


def seat_in_record(record: Record, castle: Place | None = None) -> SeatRecord:
    """One seat's part in a game that the engine refereed."""
    steps, game = [], record.start.copy()
    for step in record.steps:
        steps.append((game.copy(), step))
        replay_step(game, step)
    castles = [warrior.castle for warrior in game.state.warriors]
    if castle and castle not in castles:
        raise BadInput(
            tr(
                "nobody plays castle {castle} in this game; use {castles}",
                castle=castle,
                castles=either(castles),
            )
        )
    usual = record.players.index(HUMAN) if HUMAN in record.players else 0
    seat = castles.index(castle) if castle else usual
    own = [(before, step) for before, step in steps if before.actor == seat]
    return SeatRecord(seat, record.players[seat], own, game, record.cut_short)
