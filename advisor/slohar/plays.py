"""The best way to an exit, against a rival who is only a number or against rivals on the map.

A pawn is worth its chance of getting out alive before the others. That prices turns and gold
against life, and never makes dying look attractive.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.slohar.course import Cells, Course, Grid
from advisor.slohar.rules import MAX_TURNS

ERROR = 1e-6
MAX_REMEMBERED = 30_000_000
HOPELESS = 1e-200
"""What getting out after a rival is worth, so that a beaten pawn still makes for the exit."""
_CONVERGED = 1e-13
_HASTE = 1 - 1e-12
"""Makes the quicker of two equally sure ways the better."""


class Outlook(NamedTuple):
    """The chances of getting out first and at all, and the turns times the latter.

    `may_trail` and `may_fail` are 1 wherever those chances fall short of 1, however little.
    """

    first: Grid
    survival: Grid
    turns: Grid
    may_trail: Grid
    may_fail: Grid


class Turn(NamedTuple):
    """The outlook before the roll, and on landing with any shopping done."""

    free: Outlook
    landed: Outlook


class SteadyPlay:
    """By value iteration, when a rival gets out after any turn with a chance of one in so many.

    `out_by` holds the start's chance of being out after no turn, one turn, and so on, by column.
    """

    def __init__(self, course: Course, rival_turns: int) -> None:
        self._course = course
        free, landed = self._best_chances(1 - 1 / rival_turns)
        self._ends = course.best_ends(landed)
        self.out_by = [course.zeros()[0]]
        survival, turns = self._follow(free, landed)
        failing = self._failures(free, landed)
        sides = zip((free, landed), survival, turns, failing, failing, strict=True)
        self.turn = Turn(*map(Outlook._make, sides))

    def _rolled(self, landed: Grid) -> tuple[Grid, Grid]:
        return self._course.rolled(self._ends, landed), landed

    def _best_chances(self, still_on: float) -> tuple[Grid, Grid]:
        course = self._course
        free, landed = course.zeros(), course.zeros()
        for _ in range(MAX_TURNS):
            # A pawn held at a barrier starts its turn as if it had just landed there.
            previous, landed = landed, course.landed(still_on * free, still_on * landed, 1)
            free = course.best(landed)
            if (landed - previous <= _CONVERGED * landed).all():
                return free, landed
        raise _too_long()

    def _follow(self, free: Grid, landed: Grid) -> tuple[tuple[Grid, Grid], tuple[Grid, Grid]]:
        """Survival, and turns times survival, under best play."""
        course = self._course
        survival = turns = (course.zeros(), course.zeros())
        # Those who can still get out and have not yet done so bound the error.
        running = (np.sign(free), np.sign(landed))
        for _ in range(MAX_TURNS):
            survival = self._rolled(course.landed(*survival, 1))
            turns = self._rolled(course.landed(*turns, 0) + survival[1])
            running = self._rolled(course.landed(*running, 0))
            self.out_by.append(survival[0][0].copy())
            if (running[1] <= ERROR / 10_000 * survival[1]).all():
                return survival, turns
        raise _too_long()

    def _failures(self, free: Grid, landed: Grid) -> tuple[Grid, Grid]:
        failing = (1 - np.sign(free), 1 - np.sign(landed))
        while True:
            free, landed = self._rolled(np.maximum(_doubtful(self._course, *failing), failing[1]))
            failing, before = (np.sign(free), landed), failing
            if np.array_equal(failing, before):
                return failing


class TimedPlay:
    """By backward induction, given the chance that no rival is out before each of the turns.

    Once the rivals' races are over, the pawn goes on as in `steady` play.
    """

    def __init__(self, course: Course, steady: SteadyPlay, still_on: Sequence[float]) -> None:
        self._course, self._steady, self._still_on = course, steady, still_on
        self.next_turn, self.turn = deque(self._backwards(), maxlen=2)
        self._worths = [self.turn.landed.first]

    def worths(self, turn: int) -> Grid:
        """What each end of the move is worth on a turn, counted from 1."""
        if turn > len(self._still_on):
            return self._steady.turn.landed.first
        # Only a simulated race needs the later turns, which take much memory.
        if turn > len(self._worths):
            if (size := len(self._still_on) * self.turn.free.first.size) > MAX_REMEMBERED:
                raise BadInput(
                    tr(
                        "this race has {size:,} positions and turns; the limit is {limit:,}",
                        size=size,
                        limit=MAX_REMEMBERED,
                    )
                )
            self._worths = [one.landed.first for one in self._backwards()][::-1]
        return self._worths[turn - 1]

    def _backwards(self) -> Iterator[Turn]:
        last = self._still_on[-1]
        sides = (
            side._replace(first=last * side.survival, may_trail=np.maximum(side.may_fail, last < 1))
            for side in self._steady.turn
        )
        turn = Turn(*sides)
        for prize in reversed(self._still_on):
            yield (turn := self._before(turn, prize))

    def _before(self, later: Turn, prize: float) -> Turn:
        course, (free, held) = self._course, later
        survival = course.landed(free.survival, held.survival, 1)
        landed = Outlook(
            course.landed(_HASTE * free.first, _HASTE * held.first, prize),
            survival,
            course.landed(free.turns, held.turns, 0) + survival,
            _doubtful(course, free.may_trail, held.may_trail, prize == 1),
            _doubtful(course, free.may_fail, held.may_fail),
        )
        return Turn(_rolled(course, course.best_ends(landed.first), landed), landed)


def still_on(out_by: Sequence[Sequence[float]]) -> list[float]:
    """The chance that no rival is out before each turn, from each one's of being out by then."""
    turns = max(map(len, out_by))
    chances = np.prod([1 - np.pad(one, (0, turns - len(one)), "edge") for one in out_by], axis=0)
    chances = np.where(chances < _CONVERGED, HOPELESS, chances)
    settled = int(np.argmax(chances - chances[-1] < ERROR / 10))
    # The last figure stands for all later turns, so it must not be 1 unless they all are.
    return [*chances[: settled + 1].tolist(), float(chances[-1])]


def _rolled(course: Course, ends: list[Cells], landed: Outlook) -> Outlook:
    first, survival, turns, may_trail, may_fail = (course.rolled(ends, grid) for grid in landed)
    return Outlook(first, survival, turns, np.sign(may_trail), np.sign(may_fail))


def _doubtful(course: Course, free: Grid, held: Grid, exits: bool = True) -> Grid:
    # `landed` counts those who survive a fight, so what it leaves out of all has died.
    return (1 - course.landed(1 - free, 1 - held, exits) > _CONVERGED).astype(float)


def _too_long() -> BadInput:
    return BadInput(
        tr("a race on this map can last too long; the limit is {limit:,} turns", limit=MAX_TURNS)
    )
