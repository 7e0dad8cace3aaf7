"""Many games between the same bots, with seats and castles shared out evenly."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import NamedTuple

from advisor.kalahen.bots.bot import Watcher, play_out
from advisor.kalahen.bots.registry import make_bot, prepare_bots
from advisor.kalahen.engine.dealing import shuffled
from advisor.kalahen.engine.game import Game, IllegalMove, check_table
from advisor.kalahen.engine.record import step_line, table_line
from advisor.kalahen.engine.state import Ending
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.deck import Deck
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, located
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Tally
from advisor.trials.parallel import in_order, seeded

USUAL_BOTS = "greedy,greedy,greedy,greedy"
USUAL_GAMES = 100
_LARGEST_BATCH = 10
_QUICK_BOTS = {"random", "greedy", "advisor"}


class Tournament(NamedTuple):
    """A seed and a game's number settle everything in that game."""

    bots: tuple[str, ...]
    seed: int
    rules: HouseRules
    board: Board
    deck: Deck


class GameResult(NamedTuple):
    """One game. Bots are numbered in the order of `Tournament.bots`."""

    ending: Ending
    rounds: int
    winner: int | None
    dead: tuple[int, ...]


@dataclass
class Standings:
    """`rounds` covers the games that somebody won. `fault` says how a bot stopped play."""

    wins: Counter[int] = field(default_factory=Counter)
    deaths: Counter[int] = field(default_factory=Counter)
    endings: Counter[Ending] = field(default_factory=Counter)
    rounds: Tally = field(default_factory=Tally)
    interrupted: bool = False
    fault: str | None = None

    @property
    def games(self) -> int:
        return self.endings.total()

    @property
    def unfinished(self) -> int:
        """Games that nobody won."""
        return self.games - self.endings[Ending.VICTORY]

    def with_game(self, result: GameResult) -> "Standings":
        won = result.winner is not None
        return Standings(
            wins=self.wins + Counter([] if result.winner is None else [result.winner]),
            deaths=self.deaths + Counter(result.dead),
            endings=self.endings + Counter([result.ending]),
            rounds=self.rounds.with_value(result.rounds) if won else self.rounds,
        )


def set_table(tournament: Tournament, number: int) -> tuple[Game, list[int], Random]:
    """A game before its set-up, the bot in each seat, and its dice.

    The games come in blocks, one game for each bot. A block draws its castles and the
    bots' order round the table, and each game moves every bot on by one seat and castle.
    """
    players = len(tournament.bots)
    block, shift = divmod(number, players)
    draw = seeded(tournament.seed, "block", block)
    castles = shuffled(tournament.board.castles, draw)[:players]
    order = shuffled(range(players), draw)
    random = seeded(tournament.seed, "game", number)
    game = Game.new(castles, random, tournament.rules, tournament.board, tournament.deck)
    return game, order[shift:] + order[:shift], random


def play_game(tournament: Tournament, number: int, watch: Watcher | None = None) -> GameResult:
    """Play one game of a tournament, counted from 0."""
    game, seated, random = set_table(tournament, number)
    with located(tr("game {number}", number=number + 1)):
        try:
            bots = [make_bot(tournament.bots[bot], compiled=True) for bot in seated]
            play_out(game, bots, random, watch)
        except IllegalMove as error:
            name = tournament.bots[seated[game.actor]]
            raise BadInput(tr("bot {name}: {error}", name=name, error=error)) from None
    assert game.ending
    winner = None if game.winner is None else seated[game.winner]
    return GameResult(game.ending, game.round, winner, tuple(seated[seat] for seat in game.dead))


def record_game(tournament: Tournament, number: int) -> str:
    """The record of one game of a tournament."""
    game, seated, _ = set_table(tournament, number)
    lines = [table_line(game, [tournament.bots[bot] for bot in seated])]
    play_game(tournament, number, lambda game, step: lines.append(step_line(game, step)))
    return "".join(lines)


def _play_games(
    tournament: Tournament, numbers: Sequence[int]
) -> tuple[list[GameResult], str | None]:
    """The games finished, and what a bot did wrong in the next, if one did."""
    results: list[GameResult] = []
    try:
        for number in numbers:
            results.append(play_game(tournament, number))
    except BadInput as error:
        return results, str(error)
    return results, None


def prepare(tournament: Tournament, progress: Progress) -> None:
    """Refuse a table at which no game can be played, and let the bots get ready."""
    check_table(len(tournament.bots), tournament.board)
    prepare_bots(tournament.bots, progress)


def run_tournament(
    tournament: Tournament, games: int, workers: int, progress: Progress
) -> Standings:
    """The standings after so many games or, on Ctrl-C or a bot's fault, those before it."""
    size = _LARGEST_BATCH if workers > 1 and set(tournament.bots) <= _QUICK_BOTS else 1
    batches = (range(first, min(games, first + size)) for first in range(0, games, size))
    workers = min(workers, -(-games // size))
    standings = Standings()
    try:
        with closing(in_order(partial(_play_games, tournament), batches, workers)) as results:
            for batch, fault in results:
                for result in batch:
                    # One assignment, so that Ctrl-C cannot leave a game half counted.
                    standings = standings.with_game(result)
                progress(standings.games, games)
                if fault:
                    standings.fault = fault
                    break
    except KeyboardInterrupt:
        standings.interrupted = True
    return standings
