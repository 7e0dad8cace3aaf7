"""Whether the chances of winning come true, in games of the network against itself."""

from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from advisor.kalahen.actions import Action
from advisor.kalahen.advice.evaluator import Aim
from advisor.kalahen.advice.evaluators import compiled_evaluator
from advisor.kalahen.advice.network import Network
from advisor.kalahen.advice.weights import shipped_network
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.engine.chance import Outcome
from advisor.kalahen.engine.dealing import shuffled
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.board import stand_in_board
from advisor.locale.messages import tr
from advisor.trials.experiment import Experiment

ALLOWED_ERROR = 0.03
_SEATS = 4
_BANDS = ((0.05, 0.15), (0.2, 0.3), (0.45, 0.55))
_TRIALS = 120


class Forecast(NamedTuple):
    win: float
    won: bool


def forecasts(network: Network, random: Random) -> list[Forecast]:
    """Every seat's chance at each move of one game, on the stand-in board."""
    evaluator, said = compiled_evaluator(network), []

    def note(game: Game, step: Action | Outcome) -> None:
        if not game.chance and game.state.pending.decision is Decision.MOVE:
            position = game.view(game.actor).position()
            values = evaluator.values(position, game.actions(), Aim(True))
            said.append((game.actor, float(np.max(values[:, 0]))))

    game = Game.new(shuffled(stand_in_board().castles, random)[:_SEATS], random)
    play_out(game, [AdvisorBot(compiled=True, network=network)] * _SEATS, random, note)
    return [Forecast(win, seat == game.winner) for seat, win in said]


def experiments() -> list[Experiment]:
    """A trial is the first forecast to fall in a band, in the next game that has one."""
    return [
        Experiment(
            partial(_title, low, high),
            (low + high) / 2,
            partial(_came_true, low, high),
            _TRIALS,
            slack=(high - low) / 2 + ALLOWED_ERROR,
        )
        for low, high in _BANDS
    ]


def _title(low: float, high: float) -> str:
    return tr(
        "Kalahen: games won from a chance of {low:.0f} to {high:.0f}%",
        low=100 * low,
        high=100 * high,
    )


def _came_true(low: float, high: float, random: Random) -> float:
    while True:
        for win, won in forecasts(shipped_network(), random):
            if low <= win <= high:
                return won
