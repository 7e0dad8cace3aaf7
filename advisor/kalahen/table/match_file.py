"""A game against bots on disk: dealing a new one, resuming an old one, and saving each choice."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from advisor.kalahen.bots.registry import BOT_NAMES
from advisor.kalahen.engine.dealing import shuffled
from advisor.kalahen.engine.game import Game, check_table
from advisor.kalahen.engine.record import HUMAN, Record, read_record
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.deck import Deck
from advisor.kalahen.rules.places import Place
from advisor.kalahen.table.match import Match, Played
from advisor.kalahen.table.saving import RecordFile, locked
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted

USUAL_CASTLE = "B"
USUAL_RIVALS = ("greedy",) * 3


class Seating(NamedTuple):
    """How a game was asked to be. What is None was not asked for."""

    castle: Place | None = None
    bots: tuple[str, ...] | None = None
    seed: int | None = None


def deal(board: Board, deck: Deck, rules: HouseRules, seating: Seating) -> Record:
    """A game before its first step, with the player in the first seat."""
    bots: Sequence[str] = USUAL_RIVALS if seating.bots is None else seating.bots
    check_table(len(bots) + 1, board)
    random = Random(seating.seed or 0)
    mine = seating.castle or (USUAL_CASTLE if USUAL_CASTLE in board.castles else board.castles[0])
    others = shuffled((other for other in board.castles if other != mine), random)
    game = Game.new([mine, *others[: len(bots)]], random, rules, board, deck)
    return Record((HUMAN, *bots), game, ())


class MatchFile:
    def __init__(self, path: Path) -> None:
        self.path, self._file = path, RecordFile[Played](path)
        self._file.mark_read()

    @property
    def version(self) -> str:
        """Changes with every step, and with every undo."""
        return self._file.version

    @property
    def changed(self) -> bool:
        """Whether another process has played on."""
        return self._file.changed

    def resumed(self, seating: Seating) -> Record | None:
        """The game in the file, if it holds one. It must be the player's, and not be over."""
        record = self.stored(seating)
        if record and Match.of(record).game.ending:
            raise BadInput(
                tr(
                    "the game in {path} is over; name a new file, or use advisor review",
                    path=self.path,
                )
            )
        return record

    def stored(self, seating: Seating) -> Record | None:
        """The same, over or not."""
        path = self.path
        if not path.exists() or not path.stat().st_size:
            return None
        record = read_record(path)
        if record.players[0] != HUMAN or not all(it.castle for it in record.start.state.warriors):
            raise BadInput(
                tr(
                    "{path} is not a game of yours; name another file, or use advisor replay",
                    path=path,
                )
            )
        for name in record.players[1:]:
            # A record is data: only the command line may name code to run.
            if seating.bots is None and BOT_NAMES.find(name) != name:
                about = {"path": path, "bot": quoted(name)}
                raise BadInput(
                    tr("{path} is played against {bot}; repeat its --bots to go on", **about)
                )
        return record

    def save(self, match: Match) -> None:
        with locked(self.path):
            if self._file.changed:
                raise BadInput(
                    tr("{path} was changed from elsewhere; quit and play it anew", path=self.path)
                )
            self._file.save(match.table, match.played)


def seating_agrees(record: Record, seating: Seating) -> Mapping[str, bool]:
    """For each field of a seating, whether the game began so."""
    state, bots = record.start.state, record.players[1:]
    castle = state.warriors[0].castle
    dealt = deal(state.board, state.deck, state.rules, Seating(castle, bots, seating.seed))
    return {
        "castle": seating.castle == castle,
        "bots": seating.bots == bots,
        "seed": dealt.start.state.chests == state.chests,
    }
