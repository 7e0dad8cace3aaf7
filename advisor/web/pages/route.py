"""Routes from the game in hand: a whole one, and the one behind the advised move."""

from functools import partial
from typing import NamedTuple

from starlette.responses import Response

from advisor.kalahen import actions as act
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.itinerary.advised_moves import first_move
from advisor.kalahen.itinerary.plan import FirstMove, Ledger, Move, PlanStep
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.table.new_games import FIRST_RINGS
from advisor.kalahen.table.steps import Due
from advisor.locale.figures import percent
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.web.board_view import Leg, game_board, route_arrows
from advisor.web.layouts import layout_of
from advisor.web.visit import Visit

_TURNS_AHEAD = 3
"""More arrows than this would hide the board, and the dice will have changed the route by then."""


class ToldStep(NamedTuple):
    """`works` is empty for a step that cannot fail."""

    text: str
    asides: list[str]
    after: Ledger
    works: str


class ToldRoute(NamedTuple):
    legs: list[Leg]
    opening: list[str]
    steps: list[ToldStep]
    notes: list[str]


def route(visit: Visit) -> Response:
    kind, version, position = _game_in_hand(visit)
    if not position or not _is_between_turns(position):
        raise BadInput(tr("a route starts between two of your turns, in a game that is not over"))
    told = visit.site.worked_out(("route", visit.name, version), partial(_told_route, position))
    layout = layout_of(position.board, visit.site.games.record_path(visit.name))
    board = game_board(position, layout)._replace(arrows=route_arrows(position, told.legs, layout))
    values = {"name": visit.name, "kind": kind, "position": position, "board": board}
    return visit.page("route.html", route=told, **values)


def ahead(visit: Visit) -> Response:
    """A piece of the game's page, which fetches it while the player reads the advice."""
    _, version, position = _game_in_hand(visit)
    if not position or version != visit.query.text("seen"):
        return Response(status_code=204)
    advised = visit.site.adviser(position).options[0].action
    if not isinstance(advised, act.Walk | act.Teleport | act.Levitate):
        return Response(status_code=204)
    job = partial(_legs_behind, position, first_move(advised, position))
    legs = visit.site.worked_out(("ahead", visit.name, version), job, in_passing=True)
    legs = legs[: 1 + _TURNS_AHEAD]
    layout = layout_of(position.board, visit.site.games.record_path(visit.name))
    arrows = [arrow for arrow in route_arrows(position, legs, layout) if arrow.turn > 1]
    return visit.page("ahead.html", arrows=arrows, places=[leg.to for leg in legs[1:]])


def _is_between_turns(position: Position) -> bool:
    pending = position.pending
    return pending == FIRST_RINGS or pending.decision in (Decision.MOVE, Decision.END)


def _game_in_hand(visit: Visit) -> tuple[str, str, Position | None]:
    """The game's kind and version, and the position if the player has a decision to make."""
    games = visit.site.games
    if games.kind(visit.name) == "play":
        game = games.played(visit.name)
        position = game.match.game.view(ME).position() if game.match.waits_for_player else None
        return "play", game.file.version, position
    files = games.followed(visit.name)[0]
    now = files.record.now if files.record else None
    return "follow", files.version, now.position if now and now.due is Due.ACTION else None


# These two run in the worker, which alone loads CP-SAT.


def _legs_behind(position: Position, first: FirstMove | None) -> list[Leg]:
    from advisor.kalahen.itinerary.route import route_behind

    return _legs(route_behind(position, first)) if first else []


def _told_route(position: Position) -> ToldRoute:
    from advisor.kalahen.itinerary.fallback_text import asking_text, fallback_text
    from advisor.kalahen.itinerary.plan_answer import plan_answer
    from advisor.kalahen.itinerary.plan_notes import route_notes
    from advisor.kalahen.itinerary.plan_summary import route_warnings, summary_text
    from advisor.kalahen.itinerary.step_text import first_step_text, step_text

    answer = plan_answer(position)
    plan, warnings = answer.plan, route_warnings(answer.route) if answer.route else ()
    steps = [
        ToldStep(
            step_text(answer, index) if index else first_step_text(answer),
            list(filter(None, [fallback_text(answer, index), asking_text(plan, index)])),
            line,
            percent(line.chance) if line.chance < 1 else "",
        )
        for index, line in enumerate(plan.ledger)
    ]
    notes = list(route_notes(plan, answer.position))
    if not plan.proved:
        notes.append(tr("The search was cut short, so there may be a better route."))
    return ToldRoute(_legs(plan.steps), [summary_text(answer), *warnings], steps, notes)


def _legs(steps: tuple[PlanStep, ...]) -> list[Leg]:
    return [Leg(step.to, step.move in (Move.TELEPORT, Move.LEVITATE)) for step in steps]
