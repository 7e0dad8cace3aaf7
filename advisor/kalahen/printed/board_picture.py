"""What goes into the picture of a board, with or without a plan's route."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from advisor.kalahen.itinerary.plan import Move
from advisor.kalahen.itinerary.plan_text import Telling
from advisor.kalahen.position import Trap
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.places import (
    CASTLES,
    CURSED,
    FOREST,
    GATES,
    NUMBERED,
    TOWER,
    VILLAGES,
    Place,
)
from advisor.maps.drawing import Arrow, Link, Picture, Spot
from advisor.wording import routes as words
from advisor.wording.figures import percent
from advisor.wording.kalahen import PLACES, TERRAINS
from advisor.wording.phrase import Language

# The colours of the printed board's circles, with a shape each for black and white.
_LOOKS = {
    **dict.fromkeys(CASTLES, ("#bfe3b4", 4)),
    **dict.fromkeys(VILLAGES, ("#dddddd", 0)),
    **dict.fromkeys(CURSED, ("#ffe98a", 6)),
    **dict.fromkeys(GATES, ("#e0c3a0", 8)),
    FOREST: ("#cfe6ff", 6),
}
_INKS = {"mountain": "#777777", "steppe": "#d9a520", "forest": "#3c8d40", "marsh": "#3b8bc2"}
_CRYSTAL = "#b9a7e0"


def board_picture(
    board: Board, language: Language, notes: Sequence[str], traps: Sequence[Trap] = ()
) -> Picture:
    """Every place and road."""
    places = [*board.places, *[FOREST] * (TOWER in board.places)]
    return Picture(
        words.BOARD_TITLE(language),
        [_spot(place, language) for place in places],
        list(_links(board, language, traps)),
        [words.KEY_TO_PLACES(language), *notes],
    )


def route_picture(telling: Telling, notes: Sequence[str]) -> Picture:
    """The board with a plan's moves, purchases, finds and fallbacks."""
    position, plan, language = telling.position, telling.plan, telling.language
    side_trips = dict.fromkeys(
        Arrow((back.to, out.to)) for out, back in (s.fallback for s in plan.steps if s.fallback)
    )
    keys = (words.KEY_TO_ROUTE, words.KEY_TO_FALLBACKS) if side_trips else (words.KEY_TO_ROUTE,)
    notes = [*(key(language) for key in keys), *notes]
    picture = board_picture(position.board, language, notes, position.traps)
    tags: dict[Place, list[str]] = defaultdict(list)
    arrows, at = [], position.at
    for index, step in enumerate(plan.steps):
        tags[step.to] += [f"{index + 1}: +{gain}" for gain in telling.gains(index)]
        if step.move is not Move.PASS:
            arrows.append(Arrow((at, step.to), str(index + 1), dashed=step.move is not Move.ROAD))
        at = step.to
        if at == FOREST:
            at = position.castle
            arrows.append(Arrow((FOREST, at), str(index + 1), dashed=True))
    return picture._replace(
        title=words.PLAN_TITLE(language),
        subtitle=telling.summary(percent(plan.chance, language=language)),
        spots=[spot._replace(tags=tuple(tags[spot.name])) for spot in picture.spots],
        arrows=[*arrows, *side_trips],
        steps=[
            " ".join(filter(None, (telling.step(n), telling.fallback(n), telling.asking(n))))
            for n in range(plan.turns)
        ],
    )


def _spot(place: Place, language: Language) -> Spot:
    label = words.SHORT_NAMES[place](language) if place in words.SHORT_NAMES else place
    return Spot(place, label, *_LOOKS[place], caption=PLACES[place](language) * (place in NUMBERED))


def _links(board: Board, language: Language, traps: Sequence[Trap]) -> Iterator[Link]:
    for road in board.roads:
        label = [TERRAINS[road.terrain](language), *[words.BRIDGE(language)] * road.bridge]
        for trap in traps:
            if trap.road == road.ends:
                label.append(
                    (words.BLOCKED if trap.blocks_bridge else words.WANDERER)(language).upper()
                )
        yield Link(road.ends, "\n".join(label), _INKS[road.terrain], heavy=road.bridge)
    if TOWER in board.places:
        yield Link(
            (TOWER, FOREST), "\n".join(words.CRYSTAL_BRIDGE(language).rsplit(" ", 1)), _CRYSTAL
        )
