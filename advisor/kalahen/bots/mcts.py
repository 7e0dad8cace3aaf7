"""A seat for OpenSpiel's information-set Monte Carlo tree search."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.bots.openspiel import SpielGame, SpielState
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.state import Warrior
from advisor.kalahen.engine.view import View
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.cards import KEY
from advisor.kalahen.rules.deck import Deck

_SIMULATIONS = 60
_WORLDS = 6
_EXPLORATION = 0.2


class MctsBot:
    """Knows the rules and nothing of good play, so it is weak."""

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        position, random = view.position(), view.random
        game = _spiel_game(1 + len(position.rivals), position.board, position.deck)
        stream = np.random.RandomState(random.getrandbits(32))
        search = ISMCTSBot(
            game,
            _Progress(),
            _EXPLORATION,
            _SIMULATIONS,
            max_world_samples=_WORLDS,
            random_state=stream,
            use_observation_string=True,
            allow_inconsistent_action_sets=True,
        )
        search.set_resampler(lambda state, seat: state.resample_from_infostate(seat, random.random))
        root = SpielState(game, Game.from_position(position, random, view.variant))
        return game.actions[search.step(root)]  # type: ignore[no-any-return]


@lru_cache(maxsize=rules.MAX_PLAYERS)
def _spiel_game(players: int, board: Board, deck: Deck) -> SpielGame:
    return SpielGame({"players": players}, board, deck)


class _Progress(RandomRolloutEvaluator):  # type: ignore[misc]
    """Random play almost never wins, so a rollout would tell nothing: count what is held."""

    def evaluate(self, state: SpielState) -> NDArray[np.float64]:
        assert state.referee
        return np.array([_standing(warrior) for warrior in state.referee.state.warriors])


def _standing(warrior: Warrior) -> float:
    owned = set(warrior.cards + warrior.stored_cards)
    parchments = max(Counter(card.series for card in owned if card.series).values(), default=0)
    supplies = warrior.life / rules.MAX_LIFE + warrior.rings.size / rules.MAX_RINGS
    return (2 * parchments + (KEY in owned) + supplies) / 10 if warrior.life else 0
