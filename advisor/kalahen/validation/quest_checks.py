"""The solved quest's turns and risk of death, put to the test in the engine."""

from collections.abc import Hashable
from functools import cache
from random import Random

from advisor.kalahen.actions import Action
from advisor.kalahen.advice.action_values import choose
from advisor.kalahen.advice.evaluator import Aim
from advisor.kalahen.advice.evaluators import judge_for
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.variant import known_quest
from advisor.kalahen.position import Chest, Position
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.cards import parchment
from advisor.kalahen.rules.rings import Rings
from advisor.locale.messages import Message
from advisor.trials.experiment import Experiment

_VARIANT = known_quest(gold_cap=10)
_DEATH_PRICE = 15
"""Low enough for the policy to take risks that a few thousand games can measure."""
_AIM = Aim(False, _DEATH_PRICE)
_LAST_TURN = 40
_SLACK = 0.01
"""Covers the solver's error bound, and the few games in a million that outlast `_LAST_TURN`."""
_TRIALS = 6_000
_START = Position(
    castle="B",
    at="2",
    life=7,
    gold=4,
    rings=Rings(red=2, yellow=1),
    stored_cards=(parchment("owl", 1), parchment("owl", 3)),
    chests={"5": Chest((parchment("owl", 2),))},
    rules=HouseRules(rounds=_LAST_TURN),
)
_choices: dict[Hashable, Action] = {}


def experiments() -> list[Experiment]:
    """One small quest: the last parchment lies at Arakhen."""
    best = advise(_START, variant=_VARIANT, death_price=_DEATH_PRICE).options[0]
    turns = best.turns - _DEATH_PRICE * best.death
    return [
        Experiment(
            Message("Kalahen: a solved quest's turns"),
            turns,
            _turns,
            _TRIALS,
            (1, _LAST_TURN + 1),
            _SLACK,
        ),
        Experiment(
            Message("Kalahen: a solved quest's deaths"),
            best.death,
            _dies,
            _TRIALS,
            slack=_SLACK / 10,
        ),
    ]


@cache
def _start() -> Game:
    return Game.from_position(_START, Random(0), _VARIANT)


def _played(random: Random) -> Game:
    game = _start().copy()
    while not game.ending:
        if game.chance:
            game.resolve(game.chance.draw(random))
            continue
        key = game.key()
        if key not in _choices:
            position, actions = game.view(0, random).position(), game.actions()
            evaluator = judge_for(position, _AIM, _VARIANT).evaluator
            _choices[key] = choose(evaluator, position, actions, _AIM)
        game.apply(_choices[key])
    return game


def _turns(random: Random) -> float:
    return _played(random).turns


def _dies(random: Random) -> float:
    return len(_played(random).dead)
