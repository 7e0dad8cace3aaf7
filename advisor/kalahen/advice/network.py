"""The learned evaluator: two small layers between the inputs and the values."""

from typing import Any, NamedTuple

import numpy as np

from advisor.kalahen.advice.card_inputs import CARD_INPUTS, LEADERS, CardFacts, Inputs, card_facts
from advisor.kalahen.advice.evaluator import Values
from advisor.kalahen.advice.knowledge import Knowledge, Situation
from advisor.kalahen.advice.warrior_inputs import (
    SPARED,
    SURE,
    TO_GO,
    WARRIOR_INPUTS,
    warrior_inputs,
)

INPUTS = WARRIOR_INPUTS + CARD_INPUTS
WIN, TURNS, DEATH, RIVALS_WIN = range(4)
OUTPUTS = RIVALS_WIN + LEADERS
"""The three values, and each leading rival's chance of winning."""
TURNS_SCALE = 4


class Network(NamedTuple):
    """The first layer has a row for each input, the others a row for each of their units."""

    cards: Inputs
    warrior: Inputs
    first_bias: Inputs
    second: Inputs
    second_bias: Inputs
    last: Inputs
    last_bias: Inputs


class NetworkValuer(NamedTuple):
    """`base` is the part of the first layer that every situation shares."""

    knowledge: Knowledge
    network: Network
    facts: CardFacts
    base: Inputs

    def evaluate(self, me: Situation) -> Values:
        return evaluate(self, me)

    def knowing(self, knowledge: Knowledge) -> "NetworkValuer":
        return valuer_of(self.network, knowledge)[0]


def valuer_of(network: Network, knowledge: Knowledge) -> tuple[NetworkValuer, Inputs]:
    """The valuer, and the inputs that went into it."""
    facts, inputs = card_facts(knowledge)
    base = add_rows(network.first_bias, inputs, network.cards)
    return NetworkValuer(knowledge, network, facts, base), inputs


def evaluate(valuer: NetworkValuer, me: Situation) -> Values:
    return values_from(valuer, warrior_inputs(valuer.knowledge, valuer.facts, me))


def outputs_from(valuer: NetworkValuer, inputs: Inputs) -> Inputs:
    network = valuer.network
    first = add_rows(valuer.base, inputs, network.warrior)
    second = next_layer(first, network.second, network.second_bias)
    return next_layer(second, network.last, network.last_bias)


def values_from(valuer: NetworkValuer, inputs: Inputs) -> Values:
    outputs = outputs_from(valuer, inputs)
    sure, spared, to_go = float(inputs[SURE]), float(inputs[SPARED]), float(inputs[TO_GO])
    return Values(
        winning(float(outputs[WIN]), sure, spared, to_go),
        max(0.0, turns_left(float(outputs[TURNS]), to_go)),
        (1 - sure) * dying(float(outputs[DEATH])),
    )


# These take one number or a whole batch. An untrained network's outputs are near zero, so it plays
# by the rough count of turns, which is what lets its first games end.


def logistic(odds: Any) -> Any:
    return 1 / (1 + np.exp(-np.maximum(odds, -30.0)))


def winning(output: Any, sure: Any, spared: Any, to_go: Any) -> Any:
    return sure + (1 - sure) * logistic(output + spared + 1 - 2 * to_go)


def turns_left(output: Any, to_go: Any) -> Any:
    return 10 * to_go + TURNS_SCALE * output


def dying(output: Any) -> Any:
    return logistic(output - 4)


# numba needs scipy for a matrix product, so `compiled.py` has loops for these two.


def add_rows(start: Inputs, inputs: Inputs, rows: Inputs) -> Inputs:
    return start + inputs @ rows


def next_layer(units: Inputs, rows: Inputs, bias: Inputs) -> Inputs:
    """The next layer's sums, from this one's before they are rectified."""
    sums: Inputs = rows @ np.maximum(units, 0) + bias
    return sums
