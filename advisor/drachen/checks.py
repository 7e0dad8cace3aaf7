"""The exact odds, each beside a way to play it out die by die."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from random import Random

from advisor.drachen import rules
from advisor.drachen.attack import items_lost
from advisor.drachen.board import Board
from advisor.drachen.dragon import dragon_odds
from advisor.drachen.healing import cures
from advisor.drachen.hero import Hero, Skill
from advisor.drachen.monsters import encounters
from advisor.drachen.position import Quest
from advisor.drachen.simulator import SimulatedQuest, face_dragon, passes, shows
from advisor.drachen.skills import Roll
from advisor.drachen.solver import ERROR, Solution, solve
from advisor.drachen.travel import search, teleport_chance
from advisor.drachen.typed import USUAL_DEATH_TURNS
from advisor.locale.messages import Message
from advisor.trials.experiment import Experiment, Title, titled

_TRIALS = 10_000
_QUESTS = 10_000
_LONGEST_QUEST = 80
"""A bound for the statistics: a quest on the little map is as good as never this long."""

_ROAD = ("home", "cliff", "dune", "cave", "forge")
_AXE = Quest(
    Board(
        "home",
        {p: _ROAD[max(n - 1, 0) : n] + _ROAD[n + 1 : n + 2] for n, p in enumerate(_ROAD)},
        {"cliff": "scorpion", "cave": "ghost", "forge": "hildebrandt"},
        hidden={"cave": 7},
        desert=frozenset({"dune"}),
    ),
    Hero("paladin", 3, 3, 2, 0, dict.fromkeys(rules.SKILLS, Skill(6, 1, (1, 4, 7)))),
    "axe",
)


def experiments() -> list[Experiment]:
    """Skill tests, hiding, searching, teleporting, healing, the dragon and a whole quest."""
    hiding = next(way for way in encounters({"": Roll(3, 5)}, True, Fraction(1)) if way.hide)
    (herbalist,) = cures({"herbalist": 0}, wounds=2, gold=2)
    chances: list[tuple[Title, Fraction, Callable[[Random], float]]] = [
        *(
            (
                titled(Message("Drachen: {dice} dice against 5"), dice=dice),
                Roll(dice, 5).passes,
                partial(passes, count=dice, target=5),
            )
            for dice in range(rules.FEWEST_DICE, rules.MOST_DICE + 1)
        ),
        (Message("Drachen: a hiding hobbit is wounded"), hiding.wound, _hobbit_is_wounded),
        (
            Message("Drachen: a hidden place is found at the second try"),
            search(6).second,
            _found_second,
        ),
        (
            Message("Drachen: the teleporter"),
            teleport_chance(2),
            partial(shows, faces=(rules.CITY,), count=3),
        ),
        (
            Message("Drachen: the herbalist"),
            herbalist.healed,
            partial(shows, faces=rules.CURES["herbalist"], count=2),
        ),
        (
            Message("Drachen: the Attack event takes one item"),
            items_lost([Roll(2, 4), Roll(3, 5)])[1],
            _one_lost,
        ),
        (
            Message("Drachen: the dragon"),
            dragon_odds(3, 9, 3, 5).win,
            partial(face_dragon, count=3, value=9, life=3, dragon_life=5),
        ),
    ]
    axe, turns = Message("Drachen: turns to the axe"), _solution().cost.turns
    return [
        *(Experiment(title, chance, play, _TRIALS) for title, chance, play in chances),
        Experiment(axe, turns, _turns, _QUESTS, (0, _LONGEST_QUEST), ERROR),
    ]


def _hobbit_is_wounded(dice: Random) -> bool:
    return not shows(dice, rules.HIDES) and not passes(dice, 3, 5)


def _found_second(dice: Random) -> bool:
    return not passes(dice, 2, 6) and passes(dice, 2, 6)


def _one_lost(dice: Random) -> bool:
    return not passes(dice, 2, 4) and passes(dice, 3, 5)


@cache
def _solution() -> Solution:
    return solve(_AXE, USUAL_DEATH_TURNS)


def _turns(dice: Random) -> int:
    return min(SimulatedQuest(dice, _AXE, _solution().policy.__getitem__).turns, _LONGEST_QUEST)
