"""Exact dice arithmetic that knows no game."""

from advisor.dice.distribution import Distribution, die
from advisor.dice.reroll import Option, RerollSolver

__all__ = ["Distribution", "Option", "RerollSolver", "die"]
