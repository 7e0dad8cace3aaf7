"""Two networks at the same tables, to tell whether training has made one better."""

from contextlib import closing
from functools import partial
from typing import NamedTuple

from advisor.kalahen.advice.network import Network
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.coach.boxes import Box
from advisor.kalahen.engine.dealing import shuffled
from advisor.kalahen.engine.game import Game
from advisor.kalahen.rules import HouseRules
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Interval, share_interval
from advisor.trials.parallel import in_order, seeded

_SEATS = 4
_GAMES_A_JOB = 20
_RULES = HouseRules(rounds=60)


class HeadToHead(NamedTuple):
    """`wins` is the challenger's share of the games that somebody won."""

    games: int
    wins: int
    losses: int

    @property
    def share(self) -> float:
        return self.wins / max(1, self.wins + self.losses)

    @property
    def interval(self) -> Interval:
        return share_interval(self.wins, max(1, self.wins + self.losses))

    @property
    def proved_better(self) -> bool:
        return self.interval.low > 0.5


def play_head_to_head(
    networks: tuple[Network, Network],
    box: Box,
    games: int,
    seed: int,
    workers: int,
    progress: Progress,
) -> HeadToHead:
    """The challenger comes first. They take alternate seats, and swap on each deal."""
    jobs = [range(n, min(n + _GAMES_A_JOB, games)) for n in range(0, games, _GAMES_A_JOB)]
    winners: list[int | None] = []
    with closing(in_order(partial(_winners, networks, box, seed), jobs, workers)) as batches:
        for batch in batches:
            winners += batch
            progress(len(winners), games)
    return HeadToHead(games, winners.count(0), winners.count(1))


def _winners(
    networks: tuple[Network, Network], box: Box, seed: int, numbers: range
) -> list[int | None]:
    seats = min(_SEATS, len(box.board.castles) // 2 * 2)
    winners: list[int | None] = []
    for number in numbers:
        random = seeded(seed, "duel", number // 2)
        game = Game.new(shuffled(box.board.castles, random)[:seats], random, _RULES, *box)
        sides = [(number + seat) % 2 for seat in range(seats)]
        play_out(game, [AdvisorBot(compiled=True, network=networks[n]) for n in sides], random)
        winners.append(None if game.winner is None else sides[game.winner])
    return winners
