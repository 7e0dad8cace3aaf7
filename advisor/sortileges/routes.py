"""The safest ways across a map: those with the fewest monsters and traps on average."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import NamedTuple

from advisor.maps.paths import cheapest_path, cheapest_steps
from advisor.reading.errors import NoSolution, quoted
from advisor.sortileges.board import Board
from advisor.sortileges.expedition import Itinerary
from advisor.sortileges.points import Bowl, risk
from advisor.sortileges.rules import POINTS, ROOMS


class Route(NamedTuple):
    """`dangers` is the mean of monsters met plus traps fired, and `quiet` the chance of none."""

    places: list[str]
    dangers: Fraction
    quiet: Fraction


class Router:
    """Routes for one map and bowl. None passes through the magic room's secret door."""

    def __init__(self, board: Board, bowl: Bowl) -> None:
        self._board = board
        self._risks = {point: risk(point, bowl) for point in POINTS}
        self._dangers = {point: one.monsters + one.trap for point, one in self._risks.items()}
        # Whole prices add quickly, and the 1 makes the shorter of two equal ways cheaper.
        scale = lcm(*(mean.denominator for mean in self._dangers.values())) * len(board.points)
        self._prices = {point: int(mean * scale) + 1 for point, mean in self._dangers.items()}

    def routes(self, start: str, goals: Collection[str]) -> list[Route]:
        """The safest way to the nearest goal by each first step, safest first."""
        if start in goals:
            return [self._route([start])]
        ways = (self._way(first, goals, avoid=start) for first in self._board.exits[start])
        routes = [self._route([start, *way]) for way in ways if way]
        if not routes:
            raise NoSolution(f"no way leads there from {quoted(start)} but through the magic room")
        return sorted(routes, key=lambda route: (route.dangers, len(route.places)))

    def itinerary(self, start: str, visited: Collection[str], thief: bool) -> Itinerary:
        """A walk that always makes for the nearest room not yet seen, and the ways home."""
        points = self._board.points
        homeward = dict(cheapest_steps(self._board.village, self._steps))
        if start not in homeward:
            raise NoSolution(f"no way leads home from {quoted(start)} but through the magic room")
        rooms = {p for p in homeward if points[p] in (ROOMS if thief else ("room",))}
        rooms -= {start, *visited}
        walk = [start, homeward[start]] if points[start] == "magic room" else [start]
        unseen = rooms - set(walk)
        while way := unseen and self._way(walk[-1], unseen):
            unseen -= set(way)
            walk += way[1:]
            if points[way[-1]] == "magic room":
                walk.append(way[-2])
        return Itinerary(tuple(walk), homeward, frozenset(rooms))

    def _way(self, start: str, goals: Collection[str], avoid: str = "") -> list[str] | None:
        def steps(place: str) -> Iterator[tuple[str, int]]:
            return ((to, price) for to, price in self._steps(place) if to != avoid)

        return cheapest_path(start, goals.__contains__, steps)

    def _steps(self, place: str) -> Iterator[tuple[str, int]]:
        if self._board.points[place] != "magic room":
            for to in self._board.exits[place]:
                yield to, self._prices[self._board.points[to]]

    def _route(self, places: Sequence[str]) -> Route:
        points = [self._board.points[place] for place in places[1:]]
        dangers = sum((self._dangers[point] for point in points), Fraction(0))
        quiet = prod((self._risks[point].quiet for point in points), start=Fraction(1))
        return Route(list(places), dangers, quiet)
