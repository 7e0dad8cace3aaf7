"""A prediction, and a way to put it to the test."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random

Progress = Callable[[int, int], None]
"""Told how much of a long job is done, and how much there is in all."""


@dataclass(frozen=True)
class Experiment:
    """A predicted mean, and one trial that plays the rules die by die to observe it.

    `play` must pickle (a module's function, or a `partial` of one), and must return a number
    within `bounds`; for a chance, whether the event happened. `slack` is the prediction's own
    error bound, zero when it is exact.
    """

    name: str
    predicted: Fraction | float
    play: Callable[[Random], float]
    trials: int
    bounds: tuple[float, float] = (0, 1)
    slack: float = 0
