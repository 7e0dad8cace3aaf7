"""Absorbing Markov chains, solved exactly: fights to the end, races, retries."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from typing import Generic, TypeVar

from advisor.dice.distribution import Distribution
from advisor.reading.errors import BadInput

State = TypeVar("State", bound=Hashable)

MAX_STATES = 200_000


class Chain(Generic[State]):
    """Where a process ends, and how long it takes. `step` gives None for a final state.

    `endings` maps each final state to its chance, and `stalemate` is the chance of never ending.
    """

    def __init__(self, start: State, step: Callable[[State], Distribution[State] | None]) -> None:
        moves = _explore(start, step)
        arrivals: dict[State, Fraction] = defaultdict(Fraction, {start: Fraction(1)})
        self.endings: dict[State, Fraction] = {}
        self.stalemate = Fraction(0)
        self._steps = Fraction(0)
        for cycle in reversed(list(_cycles(start, moves))):
            inside = set(cycle)
            if not moves[cycle[0]]:
                self.endings[cycle[0]] = arrivals[cycle[0]]
            elif all(inside.issuperset(moves[state]) for state in cycle):
                self.stalemate += sum(arrivals[state] for state in cycle)
            else:
                for state, visits in _visits(cycle, moves, arrivals).items():
                    self._steps += visits
                    for following, chance in moves[state].items():
                        if following not in inside:
                            arrivals[following] += visits * chance

    @property
    def mean_steps(self) -> Fraction | None:
        """The mean number of steps to the end, or None if it may never come."""
        return None if self.stalemate else self._steps

    def chance(self, happens: Callable[[State], object]) -> Fraction:
        """The chance of ending in a state for which `happens` is true."""
        return self.mean(lambda state: int(bool(happens(state))))

    def mean(self, worth: Callable[[State], int | Fraction]) -> Fraction:
        """The mean worth of the final state, a stalemate counting as zero."""
        return sum((p * worth(state) for state, p in self.endings.items()), Fraction(0))


def _explore(
    start: State, step: Callable[[State], Distribution[State] | None]
) -> dict[State, dict[State, Fraction]]:
    moves: dict[State, dict[State, Fraction]] = {}
    waiting = [start]
    while waiting:
        state = waiting.pop()
        if state not in moves:
            if len(moves) == MAX_STATES:
                raise BadInput(f"this has too many positions to solve; the limit is {MAX_STATES:,}")
            following = step(state)
            moves[state] = {} if following is None else dict(following.items())
            waiting.extend(moves[state])
    return moves


def _cycles(start: State, moves: Mapping[State, Mapping[State, Fraction]]) -> Iterator[list[State]]:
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
    cycle: list[State],
    moves: Mapping[State, Mapping[State, Fraction]],
    arrivals: Mapping[State, Fraction],
) -> dict[State, Fraction]:
    """Mean visits to each state of a cycle: visits = arrivals from outside + visits x moves."""
    if len(cycle) == 1:
        (state,) = cycle
        return {state: arrivals[state] / (1 - moves[state].get(state, 0))}
    # Imported here because most chains only loop on the spot, and sympy takes long to load.
    from sympy import QQ
    from sympy.polys.matrices import DomainMatrix

    def column(values: list[Fraction]) -> list[object]:
        return [QQ(value.numerator, value.denominator) for value in values]

    size = len(cycle)
    rows = [
        column([(a == b) - moves[a].get(b, Fraction(0)) for a in cycle] + [arrivals[b]])
        for b in cycle
    ]
    solved = DomainMatrix(rows, (size, size + 1), QQ).to_sparse().rref()[0].to_list()
    return {
        state: Fraction(int(row[-1].numerator), int(row[-1].denominator))
        for state, row in zip(cycle, solved, strict=True)
    }
