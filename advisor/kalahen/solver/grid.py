"""The kits, lives and purses over which a quest is solved, and how rings move between kits."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.kalahen.odds.fights import win_chance
from advisor.kalahen.rules import MAGICIAN_RINGS, MAX_FIGHT_RINGS, MAX_LIFE, MAX_RINGS, BonusOrder
from advisor.kalahen.rules.events import CLEAR, EVENTS, VOYAGE, Fight, Spell, counters
from advisor.kalahen.rules.places import Place
from advisor.kalahen.rules.rings import Rings, handfuls, kits

Indices = NDArray[np.int32]
NO_KIT = -1
NEVER = 1e6
"""The cost of what cannot be done. It is finite so that a chance of zero cancels it."""
KITS = tuple(kit for size in range(MAX_RINGS + 1) for kit in kits(size))


class Grid(NamedTuple):
    """Gold runs from 0 to `gold_cap`, and life from 1 to `life_cap`."""

    gold_cap: int
    life_cap: int = MAX_LIFE

    @property
    def purses(self) -> int:
        return self.gold_cap + 1


Exchange = Callable[[Rings], Iterable[Rings]]
"""The kits that a choice can leave a warrior with."""
Answers = tuple[tuple[Exchange, float], ...]


@cache
def outcomes(exchange: Exchange) -> Indices:
    """For each kit, the numbers of the kits that an exchange can leave, padded with NO_KIT."""
    number = {kit: index for index, kit in enumerate(KITS)}
    rows = [sorted({number[k] for k in exchange(kit) if k in number}) for kit in number]
    table = np.full((len(rows), max(1, *map(len, rows))), NO_KIT, dtype=np.int32)
    for index, row in enumerate(rows):
        table[index, : len(row)] = row
    return table


@cache
def spending(count: int) -> Exchange:
    """Paying so many rings, of any colours."""
    return lambda kit: map(kit.minus, handfuls(kit, count))


@cache
def countering(spell: Spell) -> Exchange:
    """Paying a spell's rings."""
    return lambda kit: map(kit.minus, counters(spell, kit, sword=True, shield=True))


def buying_one(kit: Rings) -> Iterable[Rings]:
    """Adding a ring of any colour."""
    return map(kit.plus, kits(1))


def receiving_gift(kit: Rings) -> Iterable[Rings]:
    """Adding the magician's rings, and giving up any beyond the limit."""
    surplus = max(0, kit.size + MAGICIAN_RINGS - MAX_RINGS)
    return [k for gift in kits(MAGICIAN_RINGS) for k in spending(surplus)(kit.plus(gift))]


class Trial(NamedTuple):
    """One thing that a search may meet, how often, and each answer with its chance of working."""

    share: float
    answers: Answers


def fight_answers(power: int, bonus: int, order: BonusOrder) -> Answers:
    """Each number of rings that can go into a fight, with its chance of winning."""
    return tuple(
        (spending(rings), float(win_chance(power, rings, bonus, order)))
        for rings in range(MAX_FIGHT_RINGS + 1)
    )


@cache
def trials(
    place: Place, sword: bool, shield: bool, bonus: int, order: BonusOrder
) -> tuple[Trial, ...]:
    """All that a search may meet but the voyage, with equal cases merged."""
    shares: dict[Answers, float] = defaultdict(float)
    row = 1 / len(EVENTS[place])
    for event in EVENTS[place]:
        if isinstance(event, Fight):
            for power, chance in event.powers.items():
                shares[fight_answers(power, bonus, order)] += row * chance
        elif isinstance(event, Spell):
            armed = counters(event, event.prices[0], sword, shield)
            paying = [(countering(event), 1.0)] if armed else []
            shares[((spending(0), 0.0), *paying)] += row
        elif event is CLEAR:
            shares[((spending(0), 1.0),)] += row
    return tuple(Trial(share, answers) for answers, share in shares.items())


@cache
def answer_table(met: tuple[Trial, ...]) -> tuple[Indices, NDArray[np.float32]]:
    """By kit, trial and answer: the kit that it leaves (or NO_KIT), and its chance of working."""
    rows = [[(outcomes(pay), wins) for pay, wins in trial.answers] for trial in met]
    widest = max(sum(table.shape[1] for table, _ in row) for row in rows)
    left = np.full((len(KITS), len(met), widest), NO_KIT, np.int32)
    chances = np.zeros(left.shape, np.float32)
    for trial, row in enumerate(rows):
        start = 0
        for table, wins in row:
            answers = slice(start, start := start + table.shape[1])
            left[:, trial, answers], chances[:, trial, answers] = table, wins
    return left, chances


def voyage_share(place: Place) -> float:
    """How often a search turns into a voyage."""
    return EVENTS[place].count(VOYAGE) / len(EVENTS[place])
