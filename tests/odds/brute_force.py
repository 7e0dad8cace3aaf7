"""A twin of the reroll solver that shares nothing with it: ordered throws, dice held by place."""

from fractions import Fraction
from functools import cache
from itertools import product


class OrderedDice:
    def __init__(self, faces, dice, payoff):
        self._faces, self._dice, self._payoff = list(faces), dice, payoff
        self.best, self.throwing = cache(self._best), cache(self._throwing)

    def value(self, rerolls):
        return self.throwing((None,) * self._dice, rerolls)

    def options(self, roll, rerolls_left):
        """The worth of each keep, as sorted faces."""
        worths = {tuple(sorted(roll)): Fraction(self._payoff(tuple(sorted(roll))))}
        for held in product(*((face, None) for face in roll)) if rerolls_left else ():
            if None in held:
                keep = tuple(sorted(face for face in held if face is not None))
                worths[keep] = self.throwing(held, rerolls_left - 1)
        return worths

    def _best(self, roll, rerolls_left):
        return max(self.options(roll, rerolls_left).values())

    def _throwing(self, held, rerolls_left):
        rolls = list(product(*(self._faces if face is None else [face] for face in held)))
        return sum(self.best(roll, rerolls_left) for roll in rolls) / len(rolls)


def special_dice(worth):
    """Three special dice, written apart from the product: a face is its value and its kind."""

    def payoff(roll):
        digits = sum(int(face) for face in roll if "p" not in face)
        pips = sum(int(face[0]) for face in roll if "p" in face)
        return worth(max(digits, pips) - min(digits, pips))

    return OrderedDice(["1", "2", "3", "1p", "2p", "3p"], 3, payoff)
