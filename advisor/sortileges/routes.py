"""The safest ways across a map: those with the fewest monsters and traps on average."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import NamedTuple

from advisor.locale.figures import agreeing_count, chance_text, mean_text, ranked
from advisor.locale.messages import tr, trn
from advisor.maps.paths import cheapest_path, cheapest_steps
from advisor.reading.errors import BadInput, NoSolution, quoted
from advisor.sheets.screen import wrapped
from advisor.sortileges.board import Board
from advisor.sortileges.bowl import Bowl, Counts
from advisor.sortileges.expedition import Itinerary
from advisor.sortileges.points import risk
from advisor.sortileges.rules import POINTS, ROOMS


class Route(NamedTuple):
    """`dangers` is the mean of monsters met plus traps fired, and `quiet` the chance of none."""

    places: list[str]
    dangers: Fraction
    quiet: Fraction


class RouteAdvice(NamedTuple):
    """The safest way by each first step, safest first."""

    options: list[Route]
    board: Board
    bowl: Bowl

    def lines(self, show_all: bool = False, exact: bool = False) -> list[str]:
        lines = []
        for rank, route in enumerate(self.options if show_all else self.options[:2]):
            steps = ", ".join(route.places[1:])
            way = tr("go by {places}", places=steps) if steps else tr("you are there.")
            lines += wrapped(ranked(way, rank, route.dangers == self.options[0].dangers), "    ")
            odds = trn(
                "{mean} monsters and traps on average; none at all {chance}",
                "{mean} monsters and traps on average; none at all {chance}",
                agreeing_count(route.dangers, 2),
                mean=mean_text(route.dangers, exact),
                chance=chance_text(route.quiet, exact),
            )
            lines.append(f"  {odds}")
        return [*lines, *self.board.notes(), *self.bowl.notes()]

    def as_json(self) -> dict[str, object]:
        options = [route._asdict() for route in self.options]
        return {"options": options, "invented": self.board.invented}


def advise_route(
    board: Board, bowl: Bowl, start: str | None = None, goal: str | None = None
) -> RouteAdvice:
    """By default a party sets out from the village for the castle, and from elsewhere for home."""
    start = start or board.village
    goals = board.indoors if goal is None and start == board.village else {goal or board.village}
    if not goals:
        raise BadInput(tr("no point is in the castle; mark some, or give --to"))
    return RouteAdvice(Router(board, bowl.counts).routes(start, goals), board, bowl)


class Router:
    """Routes for one map and bowl. None passes through the magic room's secret door."""

    def __init__(self, board: Board, bowl: Counts) -> None:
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
            raise NoSolution(
                tr(
                    "no way leads there from {place} but through the magic room",
                    place=quoted(start),
                )
            )
        return sorted(routes, key=lambda route: (route.dangers, len(route.places)))

    def itinerary(self, start: str, visited: Collection[str], thief: bool) -> Itinerary:
        """A walk that always makes for the nearest room not yet seen, and the ways home."""
        points = self._board.points
        homeward = dict(cheapest_steps(self._board.village, self._steps))
        if start not in homeward:
            raise NoSolution(
                tr("no way leads home from {place} but through the magic room", place=quoted(start))
            )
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
