"""Shortest ways across a map."""

import heapq
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import count
from typing import TypeVar

Place = TypeVar("Place", bound=Hashable)
Moves = Callable[[Place], Iterable[tuple[Place, float | Fraction]]]


def distances(start: Place, neighbours: Callable[[Place], Iterable[Place]]) -> dict[Place, int]:
    """The fewest steps from `start` to every place that can be reached, nearest first."""
    steps = {start: 0}
    waiting = deque([start])
    while waiting:
        place = waiting.popleft()
        for neighbour in neighbours(place):
            if neighbour not in steps:
                steps[neighbour] = steps[place] + 1
                waiting.append(neighbour)
    return steps


def cheapest_steps(start: Place, moves: Moves[Place]) -> Iterator[tuple[Place, Place]]:
    """Each place in reach, cheapest first, with the place before it on its cheapest way.

    Ties go to the first found. Whole or fractional prices are added exactly.
    """
    tiebreak = count()
    waiting: list[tuple[float | Fraction, int, Place, Place]] = [(0, next(tiebreak), start, start)]
    settled: set[Place] = set()
    while waiting:
        cost, _, place, previous = heapq.heappop(waiting)
        if place not in settled:
            settled.add(place)
            yield place, previous
            for neighbour, price in moves(place):
                heapq.heappush(waiting, (cost + price, next(tiebreak), neighbour, place))


def cheapest_path(
    start: Place, is_goal: Callable[[Place], bool], moves: Moves[Place]
) -> list[Place] | None:
    """The places on the cheapest way to a goal, both ends included."""
    came_from: dict[Place, Place] = {}
    for place, previous in cheapest_steps(start, moves):
        came_from[place] = previous
        if is_goal(place):
            path = [place]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
    return None
