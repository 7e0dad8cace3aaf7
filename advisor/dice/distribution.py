"""Finite probability distributions with whole-number weights."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import gcd, lcm
from operator import index as as_int
from typing import Generic, TypeVar

from advisor.dice.exact import native

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
V = TypeVar("V", bound=Hashable)


class Distribution(Generic[T]):
    """Outcomes and their exact chances, from equally likely faces or from weights."""

    __slots__ = ("total", "weights")

    def __init__(self, outcomes: Iterable[T] | Mapping[T, int]) -> None:
        counts: Mapping[T, int] = outcomes if isinstance(outcomes, Mapping) else Counter(outcomes)
        if not any(counts.values()) or min(counts.values()) < 0:
            raise ValueError("a distribution needs an outcome, and no negative weight")
        common = gcd(*counts.values())
        self.weights: Mapping[T, int] = {
            native(outcome): as_int(weight) // common
            for outcome, weight in counts.items()
            if weight
        }
        self.total: int = sum(self.weights.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Distribution) and self.weights == other.weights

    def __hash__(self) -> int:
        return hash(frozenset(self.weights.items()))

    def __repr__(self) -> str:
        return f"Distribution({self.weights})"

    def items(self) -> Iterator[tuple[T, Fraction]]:
        """Each possible outcome with its chance."""
        return ((outcome, Fraction(w, self.total)) for outcome, w in self.weights.items())

    def chance(self, happens: Callable[[T], object]) -> Fraction:
        """The chance of an outcome for which `happens` is true."""
        return Fraction(sum(w for o, w in self.weights.items() if happens(o)), self.total)

    def mean(self, worth: Callable[[T], int | Fraction]) -> Fraction:
        """The mean of `worth`; `mean(int)` is the mean of a numeric die."""
        return Fraction(sum(w * native(worth(o)) for o, w in self.weights.items()), self.total)

    def map(self, change: Callable[[T], U]) -> "Distribution[U]":
        """The distribution of `change(outcome)`."""
        weights: dict[U, int] = defaultdict(int)
        for outcome, weight in self.weights.items():
            weights[change(outcome)] += weight
        return Distribution(weights)

    def combine(self, other: "Distribution[U]", join: Callable[[T, U], V]) -> "Distribution[V]":
        """The distribution of `join` over this outcome and an independent one."""
        weights: dict[V, int] = defaultdict(int)
        for mine, weight in self.weights.items():
            for theirs, other_weight in other.weights.items():
                weights[join(mine, theirs)] += weight * other_weight
        return Distribution(weights)

    def then(self, follow: Callable[[T], "Distribution[U]"]) -> "Distribution[U]":
        """The result of a second roll that depends on this one."""
        sequels = [(weight, follow(outcome)) for outcome, weight in self.weights.items()]
        scale = lcm(*(sequel.total for _, sequel in sequels))
        weights: dict[U, int] = defaultdict(int)
        for weight, sequel in sequels:
            share = weight * scale // sequel.total
            for outcome, sequel_weight in sequel.weights.items():
                weights[outcome] += share * sequel_weight
        return Distribution(weights)

    def summed(self: "Distribution[int]", dice: int) -> "Distribution[int]":
        """The total of so many independent rolls; of none, zero."""
        total = self if dice > 0 else Distribution({0: 1})
        for _ in range(dice - 1):
            total = total.combine(self, int.__add__)
        return total


def die(sides: int) -> Distribution[int]:
    """A fair die numbered from 1."""
    return Distribution(dict.fromkeys(range(1, sides + 1), 1))
