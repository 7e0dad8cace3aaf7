"""What a bot is, the simplest one, and how bots play a game out."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol

from advisor.kalahen.actions import Action
from advisor.kalahen.engine.chance import Outcome
from advisor.kalahen.engine.game import Game, IllegalMove
from advisor.kalahen.engine.view import View
from advisor.locale.messages import tr

MAX_STEPS_A_TURN = 1_000
"""Repacking costs nothing, so a faulty bot could do it for ever."""

Watcher = Callable[[Game, Action | Outcome], None]
"""Shown each legal action and each chance outcome just before it is played."""


class Bot(Protocol):
    """A player. A new one is built for each game, so it may keep notes."""

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        """One of `actions`."""
        ...


class RandomBot:
    """Any legal action is as likely as any other."""

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        return actions[int(view.random.random() * len(actions))]


def play_out(game: Game, bots: Sequence[Bot], random: Random, watch: Watcher | None = None) -> Game:
    """Play to the end, a bot to a seat. A bot is not asked when it has only one action."""
    # Each seat has its own stream, so that one bot's whims do not shift the dice.
    views = [game.view(seat, Random(random.random())) for seat in range(len(bots))]
    state, turns, steps = game.state, game.turns, 0
    while not state.ending:
        if state.chance:
            outcome = state.chance.draw(random)
            if watch:
                watch(game, outcome)
            game.resolve(outcome)
            continue
        actions, seat = game.actions(), state.actor
        action = bots[seat].choose(views[seat], actions) if len(actions) > 1 else actions[0]
        if watch and isinstance(action, Action) and action in actions:
            watch(game, action)
        game.apply(action)
        turns, steps = state.turns, steps + 1 if state.turns == turns else 0
        if steps > MAX_STEPS_A_TURN:
            raise IllegalMove(
                tr("{most:,} actions in one turn; stop repacking and move", most=MAX_STEPS_A_TURN)
            )
    return game
