"""What the advice asks of whatever judges a position."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from advisor.kalahen.actions import Action
from advisor.kalahen.advice.knowledge import Floats, Knowledge, Situation
from advisor.kalahen.position import Position
from advisor.kalahen.solver.stages import DEATH_PRICE


class Values(NamedTuple):
    """The chances of winning and of dying, and the player's turns until one or the other.

    The present turn counts only while its move is still to be made. Should a rival win first, the
    count goes on as if the player then played alone.
    """

    win: float
    turns: float
    death: float

    def adding(self, other: "Values", share: float) -> "Values":
        """One more term of a mean."""
        return Values(
            self.win + share * other.win,
            self.turns + share * other.turns,
            self.death + share * other.death,
        )

    def a_turn_later(self) -> "Values":
        return Values(self.win, self.turns + 1, self.death)


NOTHING = Values(0.0, 0.0, 0.0)
WON = Values(1.0, 0.0, 0.0)
DEAD = Values(0.0, 0.0, 1.0)


class Aim(NamedTuple):
    """To win the race, or else to need the fewest turns, with a death counted as so many."""

    race: bool
    death_price: float = float(DEATH_PRICE)

    def merit(self, values: Values) -> float:
        """More is better."""
        return values.win if self.race else -values.turns - self.death_price * values.death

    def merits(self, values: Floats) -> Floats:
        """The same for many values, a row each."""
        return values[:, 0] if self.race else -values[:, 1] - self.death_price * values[:, 2]

    def better(self, one: Values, other: Values) -> Values:
        return other if self.merit(other) > self.merit(one) else one

    def worse(self, one: Values, other: Values) -> Values:
        return other if self.merit(other) < self.merit(one) else one


def aim_of(position: Position, death_price: float | None = None) -> Aim:
    """With rivals the aim is to win, unless the player puts a price on death."""
    if death_price is None:
        return Aim(bool(position.rivals))
    return Aim(False, float(death_price))


class Evaluator(Protocol):
    """The network, the exact solver and rollouts each answer this one question."""

    def values(self, position: Position, actions: Sequence[Action], aim: Aim) -> Floats:
        """A row of `Values` for each legal action, from the player's knowledge alone."""
        ...


class Valuer(Protocol):
    """What the look-ahead needs of the network or the solver, where it stops looking."""

    @property
    def knowledge(self) -> Knowledge: ...

    def evaluate(self, me: Situation) -> Values:
        """The values of a living warrior at a phase of the turn."""
        ...

    def knowing(self, knowledge: Knowledge) -> "Valuer":
        """The valuer once a card has moved or a rival has changed."""
        ...
