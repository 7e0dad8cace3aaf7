"""Slohar's predictions, each beside the simulator's way of observing it. All gear is invented."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

from advisor.locale.messages import Message
from advisor.slohar import simulator
from advisor.slohar.castle import Castle, Stock
from advisor.slohar.cell import escape_chance
from advisor.slohar.duels import Player, duel_odds
from advisor.slohar.fights import fight_odds, losses, win_chance
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.moves import Pawn
from advisor.slohar.plays import ERROR
from advisor.slohar.race import Race, RaceSetting, Rival
from advisor.slohar.rules import SIDES, SPOILS, Gear, Item
from advisor.slohar.simulated_races import beats_rivals, exit_turn
from advisor.trials.experiment import Experiment

_GEAR = Gear((0, 1, 1, 2, 2, 3), (0, 0, 1, 1, 2, 2))
_RIVAL = Gear((1, 1, 2, 2, 3, 4), (0, 0, 0, 1, 1, 1))
_TRIALS = 20_000
_SLOWEST = 35
"""Longer races on the invented map are too rare to move the mean by `ERROR`."""


def experiments() -> list[Experiment]:
    duel = duel_odds(Player(_GEAR), Player(_RIVAL, life=1), GoldValues())
    barrier = fight_odds(_GEAR, 2, 4, barrier=True).win
    chances: list[tuple[Message, Fraction, Callable[[Random], float]]] = [
        (Message("Slohar: beating level 2"), win_chance(_GEAR, 2), _beats),
        (
            Message("Slohar: past a barrier with 4 life"),
            barrier,
            partial(simulator.pass_barrier, _GEAR, 2, 4),
        ),
        (Message("Slohar: winning a duel"), duel.win, _wins_duel),
        (Message("Slohar: eliminating a rival on his last life"), duel.knockout, _knocks_out),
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
        *_rival_checks(trials=3_000),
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


def _rival_checks(trials: int) -> list[Experiment]:
    stock = Stock((Item("axe", (2, 2, 3, 3, 4, 4), 10),), (Item("pavise", (2,) * SIDES, 5),))
    castle = _invented_castle()
    shops = castle._replace(kinds={**castle.kinds, "32": "shop"}, stocks={"32": stock})
    shopping = Race(shops, Pawn("0"), RaceSetting(_GEAR, life=4, rival_turns=10, gold=10))
    rival = Rival(Pawn("4", "3"), _RIVAL, life=4)
    chase = Race(castle, Pawn("0"), RaceSetting(_GEAR, life=8, rivals=(rival,)))
    (attack,) = (branch.odds for branch in chase.branches(4) if branch.duel is not None)
    checks = [
        (Message("Slohar: out first, with shopping"), shopping.odds, partial(_is_first, shopping)),
        (Message("Slohar: out before a rival on the map"), chase.odds, partial(_is_first, chase)),
        (Message("Slohar: out first after a duel"), attack, partial(_is_first_after_duel, chase)),
    ]
    return [
        Experiment(title, odds.first, play, trials, slack=ERROR) for title, odds, play in checks
    ]


def _is_first_after_duel(race: Race, random: Random) -> bool:
    ((pawn, gear, life),) = race.setting.rivals
    dealt, taken = simulator.duel(_GEAR, gear, random)
    left, spoils = max(life - dealt, 0), SPOILS * (dealt > taken)
    me = simulator.Start(pawn, _GEAR, race.setting.life - taken, spoils, turn=2)
    mine = simulator.run(race.castle, me, False, race.runner_against((left,)), random)
    him = simulator.Start(pawn, gear, left)
    his = simulator.run(race.castle, him, False, race.rival_runners[0], random)
    return mine > 0 and not 0 < his < mine


def _wins_duel(random: Random) -> bool:
    dealt, taken = simulator.duel(_GEAR, _RIVAL, random)
    return dealt > taken


def _knocks_out(random: Random) -> bool:
    return simulator.duel(_GEAR, _RIVAL, random)[0] >= 1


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
