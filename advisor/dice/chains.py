"""Absorbing Markov chains, solved exactly: fights to the end, races, retries."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

from advisor.dice.distribution import Distribution
from advisor.dice.exact import native
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

State = TypeVar("State", bound=Hashable)
# Numerators and denominators still to be added up: reducing each one would take most of the time.
_Terms = list[tuple[int, int]]

MAX_STATES = 200_000


class Chain(Generic[State]):
    """Where a process ends, and how long it takes. `step` gives None for a final state.

    `endings` maps each final state to its chance, and `stalemate` is the chance of never ending.
    """

    def __init__(self, start: State, step: Callable[[State], Distribution[State] | None]) -> None:
        moves = _explore(start, step)
        arrivals: dict[State, _Terms] = defaultdict(list, {start: [(1, 1)]})
        self.endings: dict[State, Fraction] = {}
        self.stalemate = Fraction(0)
        self._steps: _Terms = []
        for cycle in reversed(list(_cycles(start, moves))):
            arrived = {state: _total(arrivals.pop(state, [])) for state in cycle}
            if not moves[cycle[0]]:
                self.endings.update(arrived)
            elif all(moves[state].keys() <= arrived.keys() for state in cycle):
                self.stalemate += sum(arrived.values())
            else:
                for state, (visits, among) in _visits(arrived, moves).items():
                    self._steps.append((visits, among))
                    among *= sum(moves[state].values())
                    for following, weight in moves[state].items():
                        if following not in arrived:
                            arrivals[following].append((visits * weight, among))

    @property
    def mean_steps(self) -> Fraction | None:
        """The mean number of steps to the end, or None if it may never come."""
        return None if self.stalemate else _total(self._steps)

    def chance(self, happens: Callable[[State], object]) -> Fraction:
        """The chance of ending in a state for which `happens` is true."""
        return self.mean(lambda state: int(bool(happens(state))))

    def mean(self, worth: Callable[[State], int | Fraction]) -> Fraction:
        """The mean worth of the final state, a stalemate counting as zero."""
        worths = ((chance, native(worth(state))) for state, chance in self.endings.items())
        return _total(
            [(p.numerator * w.numerator, p.denominator * w.denominator) for p, w in worths if w]
        )


def _total(terms: _Terms) -> Fraction:
    common = lcm(*{denominator for _, denominator in terms})
    return Fraction(sum(top * (common // bottom) for top, bottom in terms), common)


def _explore(
    start: State, step: Callable[[State], Distribution[State] | None]
) -> dict[State, Mapping[State, int]]:
    moves: dict[State, Mapping[State, int]] = {}
    waiting = [start]
    while waiting:
        state = waiting.pop()
        if state not in moves:
            if len(moves) == MAX_STATES:
                raise BadInput(
                    tr(
                        "this has too many positions to solve; the limit is {most:,}",
                        most=MAX_STATES,
                    )
                )
            following = step(state)
            moves[state] = {} if following is None else following.weights
            waiting.extend(moves[state])
    return moves


def _cycles(start: State, moves: Mapping[State, Mapping[State, int]]) -> Iterator[list[State]]:
    """Strongly connected groups, last first: Tarjan's algorithm with its own stack."""
    order, lowest = {start: 0}, {start: 0}
    open_states = [start]
    path = [(start, iter(moves[start]), 0)]
    while path:
        state, untried, depth = path[-1]
        for following in untried:
            if following not in order:
                order[following] = lowest[following] = len(order)
                path.append((following, iter(moves[following]), len(open_states)))
                open_states.append(following)
                break
            if following in lowest:
                lowest[state] = min(lowest[state], order[following])
        else:
            path.pop()
            if lowest[state] == order[state]:
                cycle = open_states[depth:]
                del open_states[depth:]
                for member in cycle:
                    del lowest[member]
                yield cycle
            else:
                parent = path[-1][0]
                lowest[parent] = min(lowest[parent], lowest[state])


def _visits(
    arrived: Mapping[State, Fraction], moves: Mapping[State, Mapping[State, int]]
) -> dict[State, tuple[int, int]]:
    """Mean visits to each state of a cycle: visits = arrivals from outside + visits x moves."""
    if len(arrived) == 1:
        ((state, chance),) = arrived.items()
        total = sum(moves[state].values())
        leaving = total - moves[state].get(state, 0)
        return {state: (chance.numerator * total, chance.denominator * leaving)}
    # Imported here because most chains only loop on the spot, and sympy takes long to load.
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    size = len(arrived)
    number = {state: index for index, state in enumerate(arrived)}
    rows = {index: {index: QQ(1)} for index in range(size)}
    for state, column in number.items():
        total = sum(moves[state].values())
        for following, weight in moves[state].items():
            if following in number:
                row = rows[number[following]]
                row[column] = row.get(column, 0) - QQ(weight, total)
        if chance := arrived[state]:
            rows[column][size] = QQ(chance.numerator, chance.denominator)
    solved = DomainMatrix(rows, (size, size + 1), QQ).rref()[0][:, size].to_list()
    return {
        state: (int(visits.numerator), int(visits.denominator))
        for state, (visits,) in zip(arrived, solved, strict=True)
    }
