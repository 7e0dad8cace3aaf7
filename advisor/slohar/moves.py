"""Where a roll can take a pawn."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.slohar.rules import MOVE_DICE, SIDES

if TYPE_CHECKING:
    from advisor.slohar.castle import Castle

ROLLS = die(SIDES).summed(MOVE_DICE)
LONGEST_ROLL = SIDES * MOVE_DICE


class Pawn(NamedTuple):
    """A square, and the one just left, to which the pawn may not turn back."""

    square: str
    behind: str | None = None


Route = tuple[str, ...]


def onward(castle: "Castle", pawn: Pawn) -> list[Pawn]:
    """Each next step. A pawn turns round only where there is no other way."""
    ways = castle.ways[pawn.square]
    ahead = [way for way in ways if way != pawn.behind]
    return [Pawn(way, pawn.square) for way in ahead or ways]


def halts(castle: "Castle", pawn: Pawn) -> bool:
    """Whether arriving here ends a move: at a barrier, an exit or a dead end."""
    square = pawn.square
    return castle.kinds[square] in ("barrier", "exit") or castle.ways[square] == (pawn.behind,)


def landings(castle: "Castle", pawn: Pawn) -> dict[int, dict[Pawn, Route]]:
    """For each roll, every place where the move may end, with the first route to it."""
    by_roll: dict[int, dict[Pawn, Route]] = {}
    walking: Mapping[Pawn, Route] = {pawn: ()}
    halted: dict[Pawn, Route] = {}
    for steps in range(1, LONGEST_ROLL + 1):
        ahead: dict[Pawn, Route] = {}
        for walker, route in walking.items():
            for step in onward(castle, walker):
                (halted if halts(castle, step) else ahead).setdefault(step, (*route, step.square))
        walking = ahead
        by_roll[steps] = halted | ahead
    return by_roll


class NextMove(NamedTuple):
    """The chance that every branch ends in a fight, and the cards drawn by going for blue."""

    forced_fight: Fraction
    cards: Distribution[int]


def next_move(castle: "Castle", pawn: Pawn) -> NextMove:
    ends = landings(castle, pawn)
    forced = ROLLS.chance(lambda roll: all(end.square in castle.levels for end in ends[roll]))
    blue = {roll: any(castle.kinds[end.square] == "blue" for end in ends[roll]) for roll in ends}
    cards = die(SIDES).combine(die(SIDES), lambda one, other: (one == other) + blue[one + other])
    return NextMove(forced, cards)


def ever_landing(distance: int) -> Fraction:
    """The chance that some move along an open corridor ends exactly so far away."""
    return Fraction(_visits(distance)[distance], ROLLS.total**distance)


def turns_to_cover(distance: int) -> Fraction:
    """The mean turns to get so far along an open corridor: one from each square landed on."""
    visits = enumerate(_visits(distance)[:distance])
    return Fraction(
        sum(n * ROLLS.total ** (distance - at) for at, n in visits), ROLLS.total**distance
    )


def _visits(distance: int) -> list[int]:
    """The chance of landing on each square, times 36 to the power of its distance."""
    shares = [(roll, weight * ROLLS.total ** (roll - 1)) for roll, weight in ROLLS.weights.items()]
    visits = [1]
    for square in range(1, distance + 1):
        visits.append(
            sum(share * visits[square - roll] for roll, share in shares if roll <= square)
        )
    return visits
