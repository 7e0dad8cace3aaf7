"""Luck: how much better a roll fell than the mean of all the ways that it could have fallen.

Every outcome of a roll is valued on the same terms, fixed before it is thrown. Its luck is its own
value less the mean, so the luck of a fair roll averages exactly zero, however rough the values are.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from advisor.kalahen import actions as act
from advisor.kalahen.advice.evaluator import DEAD, aim_of
from advisor.kalahen.advice.evaluators import judge_for
from advisor.kalahen.advice.knowledge import OPENING, OVER, Floats
from advisor.kalahen.advice.position_encoding import knowledge_of
from advisor.kalahen.advice.turn_phases import PhaseWatcher
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Position
from advisor.kalahen.rules.special_dice import DICE, Roll

_ASIDES = (act.Drink, act.Discard)


class Gain(NamedTuple):
    """The chance of winning added, and the turns saved with death priced in."""

    win: float
    turns: float


def luck_of_outcomes(game: Game) -> dict[Outcome, Gain]:
    """What each outcome of the coming roll gives the warrior who rolls it."""
    pricing = _Pricing(game)
    values = pricing.outcomes(game)
    mean = pricing.mean(game, values)
    gains = {outcome: (value - mean).tolist() for outcome, value in values.items()}
    price = pricing.aim.death_price
    return {way: Gain(win, -turns - price * death) for way, (win, turns, death) in gains.items()}


class _Pricing:
    """One seat's values, from any point later in the present turn."""

    def __init__(self, game: Game) -> None:
        self._seat = game.actor
        position = game.view(self._seat).position()
        self.aim = aim_of(position)
        self._judge = judge_for(position, self.aim, game.state.variant)

    def outcomes(self, game: Game) -> dict[Outcome, Floats]:
        assert game.chance
        outcomes = game.chance.outcomes.weights
        if game.chance.luck is Luck.DICE:
            return self._of_throws(game.view(self._seat).position(), outcomes)
        return {outcome: self._after(game, outcome) for outcome in outcomes}

    def mean(self, game: Game, values: dict[Outcome, Floats]) -> Floats:
        assert game.chance
        weights = game.chance.outcomes.weights
        mean: Floats = np.average([values[way] for way in weights], 0, list(weights.values()))
        return mean

    def _of_throws(self, position: Position, throws: Iterable[Outcome]) -> dict[Outcome, Floats]:
        """Each throw at its best keep. The engine would settle a duel only after the rival's."""
        sizes = range(DICE + 1) if position.pending.rerolls_left else [DICE]
        # What a keep is worth does not depend on the dice thrown away, so each is valued once.
        worths: dict[Roll, Floats] = {}
        values: dict[Outcome, Floats] = {}
        for thrown in throws:
            assert isinstance(thrown, tuple)
            dice = tuple(sorted(position.pending.dice + thrown))
            keeps = sorted({keep for size in sizes for keep in combinations(dice, size)})
            if new := [keep for keep in keeps if keep not in worths]:
                landed = replace(position, pending=position.pending._replace(dice=dice))
                rows = self._judge.evaluator.values(landed, list(map(act.Keep, new)), self.aim)
                worths |= zip(new, rows, strict=True)
            values[thrown] = self._best(np.array([worths[keep] for keep in keeps]))
        return values

    def _after(self, before: Game, outcome: Outcome) -> Floats:
        game = before.copy()
        watcher = PhaseWatcher(game)
        game.resolve(outcome)
        if self._seat in game.dead:
            return np.array(DEAD)
        for seat, position, me in watcher.reached():
            # What an open chest holds is no part of the roll that opened it.
            if seat == self._seat and me.phase in (OPENING, OVER):
                valuer = self._judge.valuer.knowing(knowledge_of(position)[0])
                return np.array(valuer.evaluate(me))
        if game.chance:
            return self.mean(game, self.outcomes(game))
        direct = [action for action in game.actions() if not isinstance(action, _ASIDES)]
        position = game.view(self._seat).position()
        return self._best(self._judge.evaluator.values(position, direct, self.aim))

    def _best(self, values: Floats) -> Floats:
        best: Floats = values[self.aim.merits(values).argmax()]
        return best
