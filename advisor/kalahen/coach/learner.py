"""Gradient descent on the network's weights: Adam, over batches drawn from recent positions."""

import numpy as np

from advisor.kalahen.advice import network as net
from advisor.kalahen.advice.card_inputs import CARD_INPUTS, Inputs
from advisor.kalahen.advice.network import INPUTS, OUTPUTS, Network
from advisor.kalahen.advice.warrior_inputs import SPARED, SURE, TO_GO, WARRIOR_INPUTS
from advisor.kalahen.coach.self_play import ROUNDS, Examples

FIRST_UNITS, SECOND_UNITS = 192, 32
_BATCH = 512
_REMEMBERED = 600_000
_USES = 6
"""How often a position is drawn, on average."""
_MOMENTUM, _SQUARES_MOMENTUM, _WEIGHT_DECAY = 0.9, 0.995, 0.02
_AVERAGING = 0.002
_TURNS_WEIGHT, _DEATH_WEIGHT, _RIVALS_WEIGHT = 0.04, 0.7, 0.1
"""What each other output's error counts for beside that of the chance of winning."""
_GROSS_TURNS = 4
"""A larger error counts no more than this, or quests that cannot be won would drown the rest."""


def untrained(seed: int) -> Network:
    random = np.random.default_rng(seed)

    def layer(rows: int, columns: int, spread: float) -> Inputs:
        return random.normal(0, spread, (rows, columns)).astype(np.float32)

    return Network(
        layer(CARD_INPUTS, FIRST_UNITS, 0.05),
        layer(WARRIOR_INPUTS, FIRST_UNITS, 0.05),
        np.zeros(FIRST_UNITS, np.float32),
        layer(SECOND_UNITS, FIRST_UNITS, 0.08),
        np.full(SECOND_UNITS, 0.1, np.float32),
        layer(OUTPUTS, SECOND_UNITS, 0.005),
        np.zeros(OUTPUTS, np.float32),
    )


def gradient(network: Network, inputs: Inputs, targets: Inputs) -> Network:
    """Of the mean loss: cross-entropy for the chances, and Huber's for the turns."""
    warrior, cards = inputs[:, :WARRIOR_INPUTS], inputs[:, WARRIOR_INPUTS:]
    first = np.maximum(warrior @ network.warrior + cards @ network.cards + network.first_bias, 0)
    second = np.maximum(first @ network.second.T + network.second_bias, 0)
    outputs = second @ network.last.T + network.last_bias
    sure, spared, to_go = inputs[:, SURE], inputs[:, SPARED], inputs[:, TO_GO]
    win, turns, death = targets[:, : net.RIVALS_WIN].T
    late = net.turns_left(outputs[:, net.TURNS], to_go) - np.minimum(turns, ROUNDS)
    rivals = net.logistic(outputs[:, net.RIVALS_WIN :]) - targets[:, net.RIVALS_WIN :]
    errors = np.column_stack(
        [
            net.winning(outputs[:, net.WIN], sure, spared, to_go) - win,
            _TURNS_WEIGHT * late.clip(-_GROSS_TURNS, _GROSS_TURNS),
            _DEATH_WEIGHT * ((1 - sure) * net.dying(outputs[:, net.DEATH]) - death),
            _RIVALS_WEIGHT * np.nan_to_num(rivals),
        ]
    ) / np.float32(len(inputs))
    at_second = errors @ network.last * (second > 0)
    at_first = at_second @ network.second * (first > 0)
    return Network(
        cards.T @ at_first,
        warrior.T @ at_first,
        at_first.sum(axis=0),
        at_second.T @ first,
        at_second.sum(axis=0),
        errors.T @ second,
        errors.sum(axis=0),
    )


class Learner:
    def __init__(self, network: Network, seed: list[int]) -> None:
        self._weights = Network(*map(np.copy, network))
        self._averaged = Network(*map(np.copy, network))
        self._means = Network(*map(np.zeros_like, network))
        self._squares = Network(*map(np.zeros_like, network))
        self._inputs = np.zeros((_REMEMBERED, INPUTS), np.float16)
        self._targets = np.zeros((_REMEMBERED, OUTPUTS), np.float32)
        self._random = np.random.default_rng(seed)
        self._stored = self._steps = 0

    def network(self) -> Network:
        """The mean of the recent weights, which plays better than any one step's."""
        return Network(*map(np.copy, self._averaged))

    def learn(self, examples: Examples, rate: float) -> None:
        rows = (self._stored + np.arange(len(examples.inputs))) % _REMEMBERED
        self._inputs[rows], self._targets[rows] = examples.inputs, examples.targets
        self._stored += len(rows)
        # The first few thousand positions would be learnt by heart, so the rate starts low.
        rate *= min(1, self._stored / (_REMEMBERED / 10))
        while self._steps * _BATCH < self._stored * _USES:
            batch = self._random.integers(min(self._stored, _REMEMBERED), size=_BATCH)
            inputs = self._inputs[batch].astype(np.float32)
            self._step(gradient(self._weights, inputs, self._targets[batch]), rate)

    def _step(self, slopes: Network, rate: float) -> None:
        self._steps += 1
        unbiased = (1 - _SQUARES_MOMENTUM**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        parts = (self._weights, self._averaged, self._means, self._squares, slopes)
        for weights, averaged, mean, square, slope in zip(*parts, strict=True):
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += (1 - _SQUARES_MOMENTUM) * (slope * slope - square)
            weights *= 1 - rate * _WEIGHT_DECAY
            weights -= rate * unbiased * mean / (np.sqrt(square) + 1e-8)
            averaged += max(_AVERAGING, 10 / (self._steps + 10)) * (weights - averaged)
