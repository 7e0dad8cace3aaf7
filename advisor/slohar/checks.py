"""Slohar's predictions, each beside the simulator's way of observing it. All gear is invented."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

from advisor.locale.messages import Message
from advisor.slohar import simulator
from advisor.slohar.castle import Castle
from advisor.slohar.cell import escape_chance
from advisor.slohar.duels import Player, duel_odds
from advisor.slohar.fights import fight_odds, losses, win_chance
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.moves import Pawn
from advisor.slohar.race import ERROR, Race, RaceSetting
from advisor.slohar.rules import Gear
from advisor.slohar.simulated_races import beats_rivals, exit_turn
from advisor.trials.experiment import Experiment

_GEAR = Gear((0, 1, 1, 2, 2, 3), (0, 0, 1, 1, 2, 2))
_RIVAL = Gear((1, 1, 2, 2, 3, 4), (0, 0, 0, 1, 1, 1))
_TRIALS = 20_000
_SLOWEST = 35
"""Longer races on the invented map are too rare to move the mean by `ERROR`."""


def experiments() -> list[Experiment]:
    duel = duel_odds(Player(_GEAR), Player(_RIVAL), GoldValues()).win
    barrier = fight_odds(_GEAR, 2, 4, barrier=True).win
    chances: list[tuple[Message, Fraction, Callable[[Random], float]]] = [
        (Message("Slohar: beating level 2"), win_chance(_GEAR, 2), _beats),
        (
            Message("Slohar: past a barrier with 4 life"),
            barrier,
            partial(simulator.pass_barrier, _GEAR, 2, 4),
        ),
        (Message("Slohar: winning a duel"), duel, partial(simulator.duel, _GEAR, _RIVAL)),
        (
            Message("Slohar: leaving the cell on a 6"),
            escape_chance(Fraction(1, 6)),
            partial(simulator.escape, 6),
        ),
    ]
    life_lost = losses(_GEAR, 2).mean(int)
    return [
        *(Experiment(title, chance, play, _TRIALS) for title, chance, play in chances),
        Experiment(Message("Slohar: life lost to level 2"), life_lost, _hurt, _TRIALS, (0, 2)),
        *_race_checks(trials=5_000),
    ]


def _race_checks(trials: int) -> list[Experiment]:
    race = Race(_invented_castle(), Pawn("0"), RaceSetting(_GEAR, life=6, rival_turns=10))
    first, survival, turns = race.odds
    return [
        Experiment(
            Message("Slohar: out alive"), survival, partial(_survives, race), trials, slack=ERROR
        ),
        Experiment(
            Message("Slohar: out first"), first, partial(_is_first, race), trials, slack=ERROR
        ),
        Experiment(
            Message("Slohar: turns to get out, a failure counting 0"),
            survival * (turns or 0),
            partial(_turns, race),
            trials,
            (0, _SLOWEST),
            ERROR,
        ),
    ]


def _is_first(race: Race, random: Random) -> bool:
    return beats_rivals(race, exit_turn(race, random), random)


def _survives(race: Race, random: Random) -> bool:
    return exit_turn(race, random) > 0


def _turns(race: Race, random: Random) -> int:
    return min(exit_turn(race, random), _SLOWEST)


def _beats(random: Random) -> bool:
    return simulator.fight(_GEAR, 2, random)[0]


def _hurt(random: Random) -> int:
    return simulator.fight(_GEAR, 2, random)[1]


def _invented_castle() -> Castle:
    """A corridor with a dead end, a long way round its first barrier, and a secret passage."""
    ways: dict[str, tuple[str, ...]] = {}
    for corridor in (range(31), (3, 31, 32), (6, *range(33, 48), 14)):
        for one, other in pairwise(map(str, corridor)):
            ways[one] = (*ways.get(one, ()), other)
            ways[other] = (*ways.get(other, ()), one)
    ways["38"] += ("48",)
    ways["48"] = ("18",)
    levels = {"5": 2, "8": 3, "17": 2, "20": 3, "27": 1, "36": 3, "37": 2, "10": 2, "24": 2}
    kinds = dict.fromkeys(ways, "plain") | dict.fromkeys(levels, "red")
    kinds |= {"0": "start", "10": "barrier", "24": "barrier", "48": "passage", "30": "exit"}
    return Castle(kinds, ways, levels, invented=True)
