"""Luck: how much better a roll fell than the mean of all the ways that it could have fallen.

Every outcome of a roll is priced on the same terms, fixed before it is thrown. Its luck is the mean
price less its own, so the luck of a fair roll averages exactly zero, however rough the prices are.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from advisor.kalahen import actions as act
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.special_dice import DICE, Roll
from advisor.kalahen.strategy.appraisal import Appraisal, appraise
from advisor.kalahen.strategy.fights import Fights
from advisor.kalahen.strategy.options import Options
from advisor.kalahen.strategy.stages import RESTED

_ASIDES = (act.Drink, act.Discard)


def luck_of_outcomes(game: Game) -> dict[Outcome, float]:
    """The turns that each outcome of the coming roll saves the warrior who rolls it."""
    assert game.chance
    pricing = _Pricing(game)
    prices = pricing.prices(game)
    mean = pricing.mean(game, prices)
    return {outcome: mean - price for outcome, price in prices.items()}


class _Pricing:
    """Expected turns to victory, for one seat, from any point later in the present turn."""

    def __init__(self, game: Game) -> None:
        self._seat, self._turns, self._variant = game.actor, game.turns, game.state.variant
        self._now = appraise(game.view(self._seat).position())
        self._weighing = Options(self._now, self._variant)

    def prices(self, game: Game) -> dict[Outcome, float]:
        assert game.chance
        outcomes = game.chance.outcomes.weights
        if game.chance.luck is Luck.DICE:
            return self._of_throws(game.view(self._seat).position(), outcomes)
        return {outcome: self._after(game, outcome) for outcome in outcomes}

    def mean(self, game: Game, prices: dict[Outcome, float]) -> float:
        assert game.chance
        outcomes = game.chance.outcomes
        return (
            sum(prices[way] * weight for way, weight in outcomes.weights.items()) / outcomes.total
        )

    def _of_throws(self, position: Position, throws: Iterable[Outcome]) -> dict[Outcome, float]:
        """Each throw at its best keep. The engine would settle a duel only after the rival's."""
        sizes = range(DICE + 1) if position.pending.rerolls_left else [DICE]
        # What a keep is worth does not depend on the dice thrown away, so each is priced once.
        worths: dict[Roll, float] = {}
        prices: dict[Outcome, float] = {}
        for thrown in throws:
            assert isinstance(thrown, tuple)
            dice = tuple(sorted(position.pending.dice + thrown))
            landed = replace(position, pending=position.pending._replace(dice=dice))
            fights = Fights(self._alike(landed), self._weighing.moves, self._weighing.duels)
            keeps = {keep for size in sizes for keep in combinations(dice, size)}
            worths |= {keep: fights.keeping(keep).real for keep in keeps - worths.keys()}
            prices[thrown] = min(worths[keep] for keep in keeps)
        return prices

    def _after(self, before: Game, outcome: Outcome) -> float:
        game = before.copy()
        game.resolve(outcome)
        outlook, me = self._now.outlook, game.state.warriors[self._seat]
        if not me.life:
            return outlook.dead.real
        decision = game.state.pending.decision
        if game.turns != self._turns or game.ending:
            return outlook.value(RESTED if me.rested else me.at, me.rings, me.life, me.gold).real
        if game.chance:
            return self.mean(game, self.prices(game))
        if decision in (Decision.CARD, Decision.END):
            # What an open chest holds is no part of the roll that opened it.
            opened = decision is Decision.CARD
            return outlook.value(me.at, me.rings, me.life, me.gold, opened=opened).real
        options = Options(self._alike(game.view(self._seat).position()), self._variant)
        direct = [action for action in game.actions() if not isinstance(action, _ASIDES)]
        return min(value.real for value in options.values(direct))

    def _alike(self, position: Position) -> Appraisal:
        """No roll changes the cards held, so one outlook serves every outcome."""
        return Appraisal(position, self._now.outlook, self._now.arrivals)
