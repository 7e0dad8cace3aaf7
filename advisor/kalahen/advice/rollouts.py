"""Options valued by playing them out in the engine, with the network in every seat."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from advisor.kalahen.actions import Action
from advisor.kalahen.advice.action_values import choose
from advisor.kalahen.advice.evaluator import Aim, Evaluator, Values
from advisor.kalahen.advice.evaluators import compiled_evaluator
from advisor.kalahen.advice.knowledge import Floats
from advisor.kalahen.advice.likely_deals import likely_game
from advisor.kalahen.advice.network import Network
from advisor.kalahen.advice.weights import network_for
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Decision, Position
from advisor.trials.experiment import Progress
from advisor.trials.parallel import in_order, seeded

_GAMES_A_JOB = 25
_MOST_ROUNDS = 60


class Rollouts(NamedTuple):
    """Game by game, every option meets the same hidden cards and, turn by turn, the same dice.

    Turns are counted until the game ends, whoever wins it.
    """

    games: int
    seed: int = 0
    workers: int = 1
    progress: Progress | None = None

    def values(self, position: Position, actions: Sequence[Action], aim: Aim) -> Floats:
        mean: Floats = self.outcomes(position, actions).mean(axis=0)
        return mean

    def outcomes(self, position: Position, actions: Sequence[Action]) -> Floats:
        """The `Values` that each game gave each action."""
        rounds = min(position.rules.rounds, _MOST_ROUNDS)
        position = replace(position, rules=position.rules._replace(rounds=rounds))
        play = partial(
            _games, network_for(position.board, position.deck), position, actions, self.seed
        )
        jobs = [
            range(n, min(n + _GAMES_A_JOB, self.games)) for n in range(1, self.games, _GAMES_A_JOB)
        ]
        # The first game is played here, so that only one process has to compile.
        report = self.progress or (lambda done, total: None)
        report(0, self.games)
        played = play(range(1))
        with closing(in_order(play, jobs, min(self.workers, len(jobs)))) as batches:
            for batch in batches:
                played += batch
                report(len(played), self.games)
        return np.array(played)


def _games(
    network: Network, position: Position, actions: Sequence[Action], seed: int, numbers: range
) -> list[list[Values]]:
    evaluator, games = compiled_evaluator(network), []
    for number in numbers:
        dealt = likely_game(position, seeded(seed, "deal", number))
        games.append([_played(dealt.copy(), a, evaluator, (seed, number)) for a in actions])
    return games


def _played(game: Game, first: Action, evaluator: Evaluator, seed: tuple[int, int]) -> Values:
    state, own_turns, turns = game.state, set(), -1
    views = [game.view(seat) for seat in range(len(state.warriors))]
    action: Action | None = first
    while not state.ending and state.warriors[0].life:
        if state.turns != turns:
            turns, dice = state.turns, seeded(*seed, "dice", state.round, state.turn)
        if state.chance:
            game.resolve(state.chance.draw(dice))
            continue
        if state.turn == 0 and state.pending.decision is Decision.MOVE:
            own_turns.add(turns)
        legal = game.actions()
        if action is None:
            action = (
                legal[0]
                if len(legal) == 1
                else choose(evaluator, views[state.actor].position(), legal)
            )
        game.apply(action)
        action = None
    return Values(float(game.winner == 0), len(own_turns), float(0 in game.dead))
