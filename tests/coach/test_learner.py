from random import Random

import numpy as np
import pytest

from advisor.kalahen.advice import network as net
from advisor.kalahen.advice.network import INPUTS, OUTPUTS, Network
from advisor.kalahen.advice.warrior_inputs import SPARED, SURE, TO_GO, WARRIOR_INPUTS
from advisor.kalahen.bots.bot import RandomBot, play_out
from advisor.kalahen.coach import learner
from advisor.kalahen.coach.boxes import random_board, random_deck, random_rules
from advisor.kalahen.coach.head_starts import give_head_starts
from advisor.kalahen.coach.self_play import Examples
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.invariants import broken_invariants
from advisor.kalahen.rules.cards import has_formula


def examples(count):
    random = np.random.default_rng(1)
    inputs = random.random((count, INPUTS))
    inputs[:, SURE] = 0
    targets = random.random((count, OUTPUTS))
    targets[:, net.TURNS] = 10 * inputs[:, TO_GO] + inputs[:, 9]
    targets[:, net.WIN] = inputs[:, 10]
    targets[0, -1] = np.nan
    return inputs, targets


def loss(network, inputs, targets):
    """Written from the definitions, one example at a time."""

    def entropy(chance, target):
        return -target * np.log(chance) - (1 - target) * np.log(1 - chance)

    total = 0
    for row, target in zip(inputs, targets, strict=True):
        first = net.add_rows(network.first_bias, row[WARRIOR_INPUTS:], network.cards)
        first = net.add_rows(first, row[:WARRIOR_INPUTS], network.warrior)
        second = net.next_layer(first, network.second, network.second_bias)
        win, turns, death, *rivals = net.next_layer(second, network.last, network.last_bias)
        late = net.turns_left(turns, row[TO_GO]) - target[net.TURNS]
        total += entropy(net.winning(win, 0, row[SPARED], row[TO_GO]), target[net.WIN])
        total += learner._TURNS_WEIGHT * late**2 / 2 / net.TURNS_SCALE
        total += learner._DEATH_WEIGHT * entropy(net.dying(death), target[net.DEATH])
        theirs = entropy(net.logistic(np.array(rivals)), target[net.RIVALS_WIN :])
        total += learner._RIVALS_WEIGHT * np.nansum(theirs)
    return total / len(inputs)


@pytest.mark.parametrize("part", range(len(Network._fields)))
def test_the_gradient_is_the_slope_of_the_loss(part):
    network, data = Network(*(p.astype(float) for p in learner.untrained(3))), examples(8)
    direction = np.random.default_rng(part).normal(size=network[part].shape)

    def moved(step):
        return network._replace(**{Network._fields[part]: network[part] + step * direction})

    slope = (loss(moved(1e-7), *data) - loss(moved(-1e-7), *data)) / 2e-7
    assert (learner.gradient(network, *data)[part] * direction).sum() == pytest.approx(slope, 1e-3)


def test_learning_lowers_the_loss():
    start, (inputs, targets) = learner.untrained(3), examples(4_000)
    student = learner.Learner(start, [3])
    student.learn(Examples(inputs, targets, 1), rate=0.01)
    assert loss(student.network(), inputs[:99], targets[:99]) < 0.8 * loss(
        start, inputs[:99], targets[:99]
    )


@pytest.mark.parametrize("seed", range(40))
def test_random_boxes_and_head_starts_make_sound_games(seed):
    random = Random(seed)
    board, deck = random_board(random), random_deck(random)
    assert has_formula(deck.cards)
    for castle in board.castles:
        board.require_village(castle)
    game = Game.new("ACFH", random, random_rules(random)._replace(rounds=2), board, deck)
    while not game.turns:
        game.resolve(game.chance.draw(random)) if game.chance else game.apply(game.actions()[0])
    give_head_starts(game.state, random)
    faults = []
    play_out(
        game, [RandomBot()] * 4, random, lambda game, _: faults.extend(broken_invariants(game))
    )
    assert not faults
