"""A prediction, and a way to put it to the test."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random

from advisor.locale.messages import Message, speaking

Progress = Callable[[int, int], None]
"""Told how much of a long job is done, and how much there is in all."""
Title = Message | Callable[[], str]
"""Says what is checked, in the language spoken when it is called."""


def titled(message: Message, **fields: object) -> Title:
    """A message with its fields, to be translated later."""
    return partial(message.__call__, **fields)


@dataclass(frozen=True)
class Experiment:
    """A predicted mean, and one trial that plays the rules die by die to observe it.

    `title` and `play` must pickle (a module's function, or a `partial` of one). `play` returns a
    number within `bounds`; for a chance, whether the event happened. `slack` is the prediction's
    own error bound, zero when it is exact.
    """

    title: Title
    predicted: Fraction | float
    play: Callable[[Random], float]
    trials: int
    bounds: tuple[float, float] = (0, 1)
    slack: float = 0

    @property
    def name(self) -> str:
        """The English title. It seeds the trials, and programs match it in JSON."""
        with speaking("en"):
            return self.title()
