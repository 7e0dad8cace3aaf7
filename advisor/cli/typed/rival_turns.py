"""A rival's ordinary turn, however it was typed."""

from advisor.cli.typed.line_parts import Ambiguous, RivalTurn
from advisor.kalahen.position import Position, rival_text
from advisor.kalahen.rules.places import CHESTS, Place
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import FollowStep
from advisor.locale.messages import tr


def is_named(castle: Place | None, position: Position) -> bool:
    return any(rival.name for rival in position.rivals if rival.castle == castle)


def place_of(castle: Place, position: Position) -> Place:
    return next((rival.at for rival in position.rivals if rival.castle == castle), castle)


def rival_turn_steps(castle: Place, turn: RivalTurn, position: Position) -> list[FollowStep]:
    """A rival with no name flips a marker only if its terrain is given.

    For them `C 5` says no more than where C stands, and players follow it with `marsh`.
    """
    moved: list[FollowStep] = []
    if turn.to and (turn.terrain or (is_named(castle, position) and not turn.by_magic)):
        moved.append(steps.RivalWalks(castle, turn.to, turn.terrain))
    elif turn.to:
        moved.append(steps.RivalAt(castle, turn.to))
    if turn.took_card:
        moved.append(steps.CardsTaken(turn.to or chest_of(castle, position), by=(castle,)))
    return moved


def chest_of(castle: Place, position: Position) -> Place:
    """The chest at which a rival stands."""
    place = place_of(castle, position)
    if place not in CHESTS:
        raise Ambiguous(
            tr(
                "from which chest? By the notes {rival} is at none; "
                "say it like taken 3 by {castle}",
                rival=rival_text(position, castle),
                castle=castle,
            )
        )
    return place
