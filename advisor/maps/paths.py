"""Shortest ways across a map."""

import heapq
from collections import deque
from collections.abc import Callable, Hashable, Iterable
from itertools import count
from typing import TypeVar

Place = TypeVar("Place", bound=Hashable)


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


def cheapest_path(
    start: Place,
    is_goal: Callable[[Place], bool],
    moves: Callable[[Place], Iterable[tuple[Place, float]]],
) -> list[Place] | None:
    """The places on the cheapest way to a goal, both ends included; ties go to the first found."""
    tiebreak = count()
    waiting = [(0.0, next(tiebreak), start, start)]
    came_from: dict[Place, Place] = {}
    while waiting:
        cost, _, place, previous = heapq.heappop(waiting)
        if place in came_from:
            continue
        came_from[place] = previous
        if is_goal(place):
            path = [place]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return path[::-1]
        for neighbour, price in moves(place):
            heapq.heappush(waiting, (cost + price, next(tiebreak), neighbour, place))
    return None
