"""Entering one's own board: places are dragged, and two are tapped to lay a road."""

from collections.abc import Mapping
from functools import partial
from itertools import product
from math import dist
from typing import Any, NamedTuple

from starlette.responses import Response

from advisor.kalahen.files import box_changes
from advisor.kalahen.files.box import read_box
from advisor.kalahen.files.box_contents import box_board
from advisor.kalahen.rules.board import Board, Ends, Road, board_file_text, ends
from advisor.kalahen.rules.board_facts import differences, game_fault
from advisor.kalahen.rules.board_layout import SIDE, Layout, Spot
from advisor.kalahen.rules.places import FOREST, PLACE_NAMES, TERRAIN_NAMES, Place
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.numbers import parse_whole
from advisor.web.board_view import bare_board
from advisor.web.box_drafts import BoxDraft
from advisor.web.fields import Fields
from advisor.web.layouts import MARGIN, USUAL_LAYOUT, layout_of
from advisor.web.visit import Visit, unknown_tap

_DRAFT, _SAVED_AS = ".box-board.json", "board.csv"
_CLOSEST = 4
"""Places nearer to each other than this could not be told apart, nor dragged apart."""


class Sketch(NamedTuple):
    """Unlike a board's own layout, this one has every place, with roads or not."""

    board: Board
    layout: Layout

    def with_road(self, between: Ends, road: Road | None) -> "Sketch":
        others = [it for it in self.board.roads if it.ends != between]
        return self._replace(board=Board([*others, *filter(None, [road])]))


def board(visit: Visit) -> Response:
    """In the query, `from` is the place tapped first, and `to` the second."""
    box = read_box()
    own = box_board(box)
    in_box = Sketch(own, _whole_layout(layout_of(own))) if own else Sketch(Board([]), USUAL_LAYOUT)
    draft = BoxDraft(visit.site.folder / _DRAFT, box.board, in_box, _written, _read)
    visit = visit.after_tap(draft.version, lambda form: _take(draft, form))
    sketch = draft.now
    first, second = (_road_end(visit.query.text(end)) for end in ("from", "to"))
    second = second if first and second != first else None
    return visit.page(
        "box_board.html",
        draft=draft,
        board=bare_board(*sketch),
        roads=sketch.board.roads,
        first=first,
        second=second,
        road=sketch.board.exits.get(first, {}).get(second) if first and second else None,
        fault=game_fault(sketch.board),
        differences=list(differences(sketch.board)),
        has_own=own is not None,
        limits=(MARGIN, SIDE - MARGIN),
    )


def _take(draft: BoxDraft[Sketch], form: Fields) -> str | None:
    sketch = draft.now
    match form.text("tap").split():
        case ["undo"]:
            draft.undo()
            return tr("Undone.")
        case ["move", place, x, y]:
            spot = parse_whole(x, 0, SIDE), parse_whole(y, 0, SIDE)
            draft.change(
                sketch._replace(layout=_moved(sketch.layout, PLACE_NAMES.parse(place), spot))
            )
        case ["road", one, other, terrain]:
            road = Road(_ends(one, other), TERRAIN_NAMES.parse(terrain), "bridge" in form)
            draft.change(sketch.with_road(road.ends, road))
        case ["lift", one, other]:
            draft.change(sketch.with_road(_ends(one, other), None))
        case ["clear"]:
            draft.change(sketch._replace(board=Board([])))
        case ["save"]:
            if fault := game_fault(sketch.board):
                raise BadInput(fault)
            text = board_file_text(Board(sketch.board.roads, sketch.layout))
            saved = box_changes.remember_checked(
                box_changes.Original(_SAVED_AS, text), None, {}, None
            )
            draft.saved_as(saved.board)
            return tr("Saved. Your new games will use this board.")
        case ["forget"]:
            draft.saved_as(box_changes.forget(["board"]).board)
            return tr(
                "Your new games will use the stand-in board. Yours stays here, to save again."
            )
        case _:
            raise unknown_tap()
    return None


def _road_end(name: str) -> Place | None:
    return name if name in USUAL_LAYOUT and name != FOREST else None


def _ends(one: str, other: str) -> Ends:
    if not _road_end(one) or not _road_end(other) or one == other:
        raise BadInput(
            tr("no road can join {start} and {end}", start=quoted(one), end=quoted(other))
        )
    return ends(one, other)


def _is_free(spot: Spot, others: Layout) -> bool:
    return all(dist(spot, other) >= _CLOSEST for other in others.values())


def _moved(layout: Layout, place: Place, spot: Spot) -> Layout:
    if not _is_free(spot, {it: at for it, at in layout.items() if it != place}):
        raise BadInput(tr("two places cannot stand on one spot"))
    return {**layout, place: spot}


def _whole_layout(layout: Layout) -> Layout:
    """With the places that a board lacks, each on a free spot near its usual one."""
    whole, line = dict(layout), range(MARGIN, SIDE - MARGIN + 1, 2)
    for place, usual in USUAL_LAYOUT.items():
        if place not in whole:
            spots = sorted(product(line, line), key=partial(dist, usual))
            whole[place] = next(spot for spot in spots if _is_free(spot, whole))
    return whole


def _written(sketch: Sketch) -> dict[str, Any]:
    roads = [[*road.ends, road.terrain, road.bridge] for road in sketch.board.roads]
    return {"roads": roads, "layout": {place: list(sketch.layout[place]) for place in USUAL_LAYOUT}}


def _read(values: Mapping[str, Any]) -> Sketch:
    roads = [
        Road(_ends(one, other), TERRAIN_NAMES.parse(terrain), bool(bridge))
        for one, other, terrain, bridge in values["roads"]
    ]
    spots = {place: values["layout"][place] for place in USUAL_LAYOUT}
    return Sketch(Board(roads), {place: (int(x), int(y)) for place, (x, y) in spots.items()})
