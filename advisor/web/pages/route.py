"""Routes from the game in hand: a whole one, and the one behind the advised move."""

from functools import partial

from starlette.responses import Response

from advisor.kalahen import actions as act
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.itinerary.advised_moves import first_move
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.table.new_games import FIRST_RINGS
from advisor.kalahen.table.steps import Due
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.web import jobs
from advisor.web.board_view import game_board, route_arrows
from advisor.web.layouts import layout_of
from advisor.web.visit import Visit

_TURNS_AHEAD = 3
"""More arrows than this would hide the board, and the dice will have changed the route by then."""


def route(visit: Visit) -> Response:
    kind, version, position = _game_in_hand(visit)
    if not position or not _is_between_turns(position):
        raise BadInput(tr("a route starts between two of your turns, in a game that is not over"))
    told = visit.site.worked_out(("route", visit.name, version), partial(jobs.told_route, position))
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
    job = partial(jobs.legs_behind, position, first_move(advised, position))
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
