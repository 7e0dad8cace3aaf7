"""A prediction, and a way to put it to the test."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from advisor.locale.messages import speaking

Progress = Callable[[int, int], None]
"""Told how much of a long job is done, and how much there is in all."""


@dataclass(frozen=True)
class Experiment:
    """A predicted mean, and one trial that plays the rules die by die to observe it.

    `title` says what is checked, in the language spoken when it is called: a `Message`, or a
    `partial` of one or of a function. It must pickle, and so must `play`, which returns a number
    within `bounds`; for a chance, whether the event happened. `slack` is the prediction's own
    error bound, zero when it is exact.
    """

    title: Callable[[], str] | str
    predicted: Fraction | float
    play: Callable[[Random], float]
    trials: int
    bounds: tuple[float, float] = (0, 1)
    slack: float = 0

    def label(self) -> str:
        return self.title if isinstance(self.title, str) else self.title()

    @property
    def name(self) -> str:
        """The English title. It seeds the trials, and programs match it in JSON."""
        with speaking("en"):
            return self.label()
