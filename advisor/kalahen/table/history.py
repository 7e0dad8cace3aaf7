"""The steps of a game so far, to which one is added or taken back at a cost that never grows."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    """An immutable list. A longer one shares all its earlier steps with the one that it extends."""

    __slots__ = ("_end", "_length")

    def __init__(self) -> None:
        self._end: tuple[History[T], T] | None = None
        self._length = 0

    def __len__(self) -> int:
        return self._length

    def __reversed__(self) -> Iterator[T]:
        history = self
        while history._end:
            history, step = history._end
            yield step

    def __iter__(self) -> Iterator[T]:
        return iter(self.since(0))

    @property
    def last(self) -> T:
        return next(reversed(self))

    def since(self, count: int) -> list[T]:
        """The steps after the first `count`."""
        return list(islice(reversed(self), len(self) - count))[::-1]

    def extended(self, steps: Iterable[T]) -> "History[T]":
        history = self
        for step in steps:
            longer: History[T] = History()
            longer._end, longer._length = (history, step), len(history) + 1
            history = longer
        return history

    def cut(self, count: int) -> "History[T]":
        """The first `count` steps."""
        history = self
        while history._end and len(history) > count:
            history = history._end[0]
        return history

    def shared_with(self, other: "History[T]") -> int:
        """How many steps there were when the two histories parted."""
        mine, theirs = self.cut(len(other)), other.cut(len(self))
        while mine is not theirs and mine._end and theirs._end:
            mine, theirs = mine._end[0], theirs._end[0]
        return len(mine)
