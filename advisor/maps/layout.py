"""Placing a map's places on a page, knowing only which are linked."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

_Points = NDArray[np.complex128]
"""A point for each place, along the last axis. A link should be about 1 long."""
_Links = NDArray[np.int_]

_ASPECT = 1.35
_STARTS, _FINALISTS = 80, 3
_SWEEPS, _TRIES = 28, 10
_USUAL_LINKS = 40


def layout(links: Sequence[tuple[str, str]]) -> dict[str, complex]:
    """A point in the unit square for each place of a connected map, the same on every run.

    Each start pins a circuit round the edge and hangs the other places inside it, which crosses no
    links if the circuit is well chosen (Tutte). The tidiest are then improved a place at a time.
    """
    places = list(dict.fromkeys(place for link in links for place in link))
    ends = np.array([[places.index(place) for place in link] for link in links])
    height = (len(places) / _ASPECT) ** 0.5
    frame, random = complex(_ASPECT * height, height), Random(0)
    starts = [_hung(_circuit(ends, random), ends, frame, random) for _ in range(_STARTS)]
    starts.sort(key=lambda points: float(10 * _crossings(points, ends) + _clutter(points, ends)))
    finalists = [_tidied(points, ends, frame, random) for points in starts[:_FINALISTS]]
    best = min(finalists, key=lambda points: float(_clutter(points, ends)))
    return {
        place: complex(round(point.real / frame.real, 3), round(point.imag / frame.imag, 3))
        for place, point in zip(places, best.tolist(), strict=True)
    }


def _circuit(ends: _Links, random: Random) -> list[int]:
    """The longest loop closed by a random walk that repeats no place, or else the walk."""
    links = ends.tolist()
    walk = [random.choice(links)[0]]
    loops: list[list[int]] = []
    while True:
        near = [a + b - walk[-1] for a, b in links if walk[-1] in (a, b)]
        loops += [walk[walk.index(place) :] for place in near if place in walk[:-2]]
        if not (onward := [place for place in near if place not in walk]):
            return max(loops, key=len, default=walk)
        walk.append(random.choice(onward))


def _hung(circuit: list[int], ends: _Links, frame: complex, random: Random) -> _Points:
    """Every place off the circuit lies at the mean of its neighbours."""
    count = ends.max() + 1
    system, pins = np.zeros((count, count)), np.zeros(count, complex)
    system[ends[:, 0], ends[:, 1]] = system[ends[:, 1], ends[:, 0]] = -1
    system -= np.diag(system.sum(1))
    system[circuit] = np.eye(count)[circuit]
    pins[circuit] = 0.9 * np.exp(2j * np.pi * np.arange(len(circuit)) / len(circuit))
    points = np.linalg.solve(system, pins) + 0.01 * _jolts(count, random)
    return np.array(
        (frame + frame.real * points.real + 1j * frame.imag * points.imag) / 2, np.complex128
    )


def _jolts(count: int, random: Random) -> _Points:
    return np.array([complex(random.uniform(-1, 1), random.uniform(-1, 1)) for _ in range(count)])


def _tidied(points: _Points, ends: _Links, frame: complex, random: Random) -> _Points:
    # A tangle of links costs more to judge and can gain less, so it gets fewer sweeps.
    sweeps = max(4, int(_SWEEPS * min(1, _USUAL_LINKS / len(ends)) ** 2))
    for reach in np.geomspace(1.5, 0.06, sweeps):
        for place in range(len(points)):
            moved = points[place] + reach * _jolts(_TRIES, random)
            tries = np.tile(points, (_TRIES + 1, 1))
            tries[1:, place] = moved.real.clip(0, frame.real) + 1j * moved.imag.clip(0, frame.imag)
            points = tries[_clutter(tries, ends).round(6).argmin()]
    return points


def _seen_from_links(points: _Points, ends: _Links) -> _Points:
    """Each place in each link's own coordinates, in which the link runs from 0 to 1."""
    start, end = points[..., ends[:, 0], None], points[..., ends[:, 1], None]
    seen: _Points = (points[..., None, :] - start) / (end - start + 1e-12)
    return seen


def _crossings(points: _Points, ends: _Links) -> NDArray[np.float64]:
    sides = _seen_from_links(points, ends).imag
    straddles = sides[..., ends[:, 0]] * sides[..., ends[:, 1]] < -1e-9
    count: NDArray[np.float64] = (straddles & straddles.swapaxes(-1, -2)).sum((-1, -2)) / 2
    return count


def _clutter(points: _Points, ends: _Links) -> NDArray[np.float64]:
    """Crossings, and marks too near: places to places, places to links, and labels to labels."""

    def crowding(gaps: NDArray[np.float64], room: float) -> NDArray[np.float64]:
        total: NDArray[np.float64] = (np.maximum(room - gaps, 0) ** 2).sum((-1, -2))
        return total

    def gaps(marks: _Points) -> NDArray[np.float64]:
        return np.abs(marks[..., None] - marks[..., None, :])

    start, end = points[..., ends[:, 0]], points[..., ends[:, 1]]
    seen, lengths = _seen_from_links(points, ends), np.abs(end - start)
    clearance = np.abs(seen - seen.real.clip(0, 1)) * lengths[..., None]
    clutter: NDArray[np.float64] = (
        5 * _crossings(points, ends)
        + 2 * crowding(gaps(points), 1.15)
        + 6 * crowding(clearance, 0.65)
        + 3 * crowding(gaps((start + end) / 2), 0.6)
        + 0.4 * ((lengths - 1.15) ** 2).sum(-1)
    )
    return clutter
