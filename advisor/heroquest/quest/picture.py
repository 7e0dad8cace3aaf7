"""Morcar's map of a quest, on an A4 page, with the deadliest rooms if it has been rated."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from reportlab.graphics import shapes
from reportlab.lib.colors import Color, HexColor, black, linearlyInterpolatedColor, white
from reportlab.lib.pagesizes import A4, landscape
from reportlab.pdfbase.pdfmetrics import stringWidth

from advisor.heroquest.names import name_label
from advisor.heroquest.quest.board import (
    CORRIDOR,
    HEIGHT,
    NO_WALLS,
    ROOM_OF,
    ROOMS,
    SQUARES,
    WALLS,
    WIDTH,
    Edge,
    Square,
    Squares,
    column_and_row,
    each,
    first,
    together,
)
from advisor.heroquest.quest.files.survey import Survey
from advisor.heroquest.quest.rating import Record
from advisor.heroquest.quest.rating_answer import WORST_SHOWN, Rating, room_figures
from advisor.heroquest.quest.survey_text import goal_text, left_out_lines
from advisor.locale.figures import capitalised, labelled
from advisor.locale.messages import Message, tr
from advisor.maps.drawing import save_drawing

_PAGE_WIDTH, _PAGE_HEIGHT = map(round, landscape(A4))
_CELL, _LEFT, _TOP, _MARGIN = 24, 38, _PAGE_HEIGHT - 82, 22
_KEY_LEFT = _LEFT + _CELL * WIDTH + 22
_PLAIN, _BOLD = "Helvetica", "Helvetica-Bold"
_ROOM, _PASSAGE, _ROCK = HexColor("#fbf7ec"), HexColor("#dedede"), HexColor("#9a9a9a")
_WOOD, _GOLD, _HEAT = HexColor("#c9a87c"), HexColor("#f2c94c"), HexColor("#ef7b6b")
_RED, _BLUE, _GREEN = HexColor("#b3261e"), HexColor("#1d4f91"), HexColor("#2f6b3a")
_TRAP, _GRID = HexColor("#f6b26b"), HexColor("#c4c4c4")
_KEY_ROWS = 12
_STAIRS = Message("Stairs, way in or way out")
_KEYS = {
    "door": Message("Door", "HeroQuest"),
    "secret": Message("Secret door"),
    "furniture": Message("Furniture"),
    "chest": Message("Chest", "HeroQuest"),
    "block": Message("Blocked square"),
}


class Toll(NamedTuple):
    """What a room costs: its `share` of the worst room's Body, and its lines in the key."""

    room: int
    share: float
    lines: tuple[str, ...]


def save_map(survey: Survey, path: Path) -> None:
    save_drawing(_Map(survey, _goal_line(survey), (), _caveat(survey)).drawing, survey.name, path)


def save_rated_map(rating: Rating, path: Path) -> None:
    record, survey = rating.careful, rating.survey
    rooms = [room for room in record.worst_rooms() if room != CORRIDOR]
    worst = max((record.wounds[room].mean for room in rooms), default=0)
    tolls = [
        Toll(
            room,
            record.wounds[room].mean / worst,
            _toll_text(record, room) if rank < WORST_SHOWN else (),
        )
        for rank, room in enumerate(rooms)
    ]
    note = tr(
        "The redder a room, the more Body it costs. Estimates for our careful bots, "
        "from {games} games.",
        games=record.games,
    )
    note = f"{note} {_caveat(survey)}"
    subtitle = f"{capitalised(rating.verdict())}. {_goal_line(survey)}"
    save_drawing(_Map(survey, subtitle, tolls, note).drawing, survey.name, path)


def _caveat(survey: Survey) -> str:
    if left_out_lines(survey):
        return tr("Parts of the quest are not modelled; show lists them.")
    return ""


def _goal_line(survey: Survey) -> str:
    return f"{labelled(tr('Goal'), goal_text(survey.quest))}."


def _toll_text(record: Record, room: int) -> tuple[str, str]:
    deaths, wounds = room_figures(record, room)
    body = tr("Body {mean}", mean=wounds)
    return labelled(tr("Room {number}", number=room), body), tr("Deaths {mean}", mean=deaths)


def _centre(square: Square) -> complex:
    column, row = column_and_row(square)
    return complex(_LEFT + (column - 0.5) * _CELL, _TOP - (row - 0.5) * _CELL)


def _initials(names: Sequence[str]) -> dict[str, str]:
    """Two letters for each name, told apart by a later letter where the first two are shared."""
    found: dict[str, str] = {}
    for name in names:
        letters = [letter for letter in name if letter.isalnum()] or ["?"]
        options = (letters[0].upper() + other.lower() for other in [*letters[1:], *"23456789"])
        found[name] = next((it for it in options if it not in found.values()), letters[0])
    return found


class _Map:
    """Points are complex numbers."""

    def __init__(self, survey: Survey, subtitle: str, tolls: Sequence[Toll], note: str) -> None:
        self._quest, self._scenery = survey.quest, survey.scenery
        self._key_at = complex(_KEY_LEFT, _TOP - 8)
        self.drawing = shapes.Drawing(_PAGE_WIDTH, _PAGE_HEIGHT)
        self._box(complex(_PAGE_WIDTH, _PAGE_HEIGHT) / 2, _PAGE_WIDTH, _PAGE_HEIGHT, white, white)
        self._text(complex(_MARGIN, _PAGE_HEIGHT - 34), survey.name, 16, _BOLD, "start")
        self._text(complex(_MARGIN, _PAGE_HEIGHT - 52), subtitle, 10, anchor="start")
        self._text(complex(_MARGIN, _MARGIN + 8), note, 8, anchor="start")
        self._floor({toll.room: toll.share for toll in tolls})
        self._furnish()
        self._walls()
        self._traps()
        self._figures()
        self._labels()
        self._key_at -= 6j
        for toll in [toll for toll in tolls if toll.lines]:
            at, *_ = map(self._key, toll.lines)
            self._box(at, 12, 12, self._heat(toll.room, toll.share), black)

    def _heat(self, room: int, share: float) -> Color:
        return linearlyInterpolatedColor(
            _PASSAGE if room == CORRIDOR else _ROOM, _HEAT, 0, 1, share
        )

    def _floor(self, shares: dict[int, float]) -> None:
        for square in SQUARES:
            room = ROOM_OF[square]
            if self._scenery.rock >> square & 1:
                self._box(_centre(square), _CELL, _CELL, _ROCK, _ROCK)
            else:
                # The corridors are one place, too long for a shade to say where the harm is.
                fill = self._heat(room, shares.get(room, 0) if room != CORRIDOR else 0)
                self._box(_centre(square), _CELL, _CELL, fill, _GRID)
        for column in range(WIDTH):
            self._text(_centre(column) + (_CELL / 2 + 7) * 1j, str(column + 1), 7)
        for row in range(HEIGHT):
            self._text(_centre(row * WIDTH) - _CELL / 2 - 9, str(row + 1), 7)

    def _furnish(self) -> None:
        quest, scenery = self._quest, self._scenery
        for piece in scenery.furniture:
            self._cover(piece, _GOLD if piece & scenery.chests else _WOOD)
        for square in each(quest.solid & ~scenery.rock):
            self._block(_centre(square), _CELL - 2)
        for ways in (quest.stairs, *(1 << square for square in scenery.gates)):
            self._cover(ways, _BLUE)
        self._box(self._key(_STAIRS()), 12, 12, _BLUE, black)
        self._door(self._key(_KEYS["door"]()), upright=False, secret=False)
        self._door(self._key(_KEYS["secret"]()), upright=False, secret=True)
        self._box(self._key(_KEYS["furniture"]()), 12, 12, _WOOD, black)
        self._box(self._key(_KEYS["chest"]()), 12, 12, _GOLD, black)
        self._block(self._key(_KEYS["block"]()), 12)

    def _walls(self) -> None:
        rock = self._scenery.rock
        for step, half, walled in (
            (1, _CELL / 2 * 1j, NO_WALLS.east & ~WALLS.east),
            (WIDTH, _CELL / 2, NO_WALLS.south & ~WALLS.south),
        ):
            for square in each(walled & ~(rock & rock >> step)):
                middle = (_centre(square) + _centre(square + step)) / 2
                self._line(middle - half, middle + half, black, 2)
        self._box(
            (_centre(0) + _centre(SQUARES[-1])) / 2, _CELL * WIDTH, _CELL * HEIGHT, None, black
        )
        for (one, other), secret in self._doors():
            self._door((_centre(one) + _centre(other)) / 2, other - one == 1, secret)

    def _doors(self) -> Iterator[tuple[Edge, bool]]:
        quest = self._quest
        yield from ((door, False) for door in (*quest.doors, *quest.open_doors))
        yield from ((door, True) for door in quest.secret_doors)

    def _traps(self) -> None:
        traps = {
            square: capitalised(name_label(it.kind)) for square, it in self._quest.traps.items()
        }
        letters = _initials(sorted(set(traps.values())))
        places = [(_centre(square), name, 18) for square, name in traps.items()]
        for at, name, size in [*places, *((self._key(name), name, 13) for name in letters)]:
            self._box(at, size, size, _TRAP, black)
            self._text(at, letters[name], size / 2, _BOLD)

    def _figures(self) -> None:
        quest, reach = self._quest, self._quest.reachable
        figures = {
            it.square: (
                it.title or capitalised(name_label(it.figure.name)),
                _RED if it.wanted else _GREEN,
            )
            for it in quest.monsters
        }
        figures |= {
            s: (capitalised(name_label(name)), _BLUE) for name, s in quest.own_starts.items()
        }
        colours = dict(figures.values())
        letters = _initials(list(colours))
        for square, (name, colour) in figures.items():
            self._disc(_centre(square), 9.5, colour, letters[name])
        for name in list(colours)[:_KEY_ROWS]:
            self._disc(self._key(name), 7, colours[name], letters[name])
        lost = together(it.square for it in quest.monsters) & ~reach
        for at in [
            *map(_centre, each(lost)),
            *([self._key(tr("Cannot be reached"))] if lost else []),
        ]:
            self._line(at - 7 - 7j, at + 7 + 7j, _RED, 2)
        strange = [*map(_centre, dict.fromkeys(self._scenery.strange))]
        for at in [*strange, *([self._key(tr("Not modelled"))] if strange else [])]:
            self._disc(at, 7, black, "?")

    def _labels(self) -> None:
        for room, squares in enumerate(ROOMS):
            if room != CORRIDOR and squares & ~self._scenery.rock:
                at = _centre(first(squares)) - 6 + 7j
                self._box(at, 9, 7, white, white)
                self._text(at, str(room), 7, _BOLD, colour=_BLUE)
        self._text(self._key(tr("Room number")), "1", 7, _BOLD, colour=_BLUE)
        marks = [
            (mark, _centre(s) + 6 - 6j) for mark, its in self._scenery.marks.items() for s in its
        ]
        for mark, at in [*marks, *([("A", self._key(tr("A note's letter")))] if marks else [])]:
            self._box(at, stringWidth(mark, _BOLD, 9) + 3, 10, white, _RED)
            self._text(at, mark, 9, _BOLD, colour=_RED)

    def _key(self, text: str) -> complex:
        """Add a line to the key, and give the place for its symbol."""
        at = self._key_at
        self._key_at -= 15.5j
        self._text(at + 13, text, 8, anchor="start")
        return at

    def _cover(self, squares: Squares, colour: Color) -> None:
        if squares:
            low, high = _centre(first(squares)), _centre(squares.bit_length() - 1)
            width, height = high.real - low.real, low.imag - high.imag
            self._box((low + high) / 2, width + _CELL - 6, height + _CELL - 6, colour, black)

    def _block(self, at: complex, size: float) -> None:
        self._box(at, size, size, _ROCK, black)
        for corner in (size / 2 * (1 + 1j), size / 2 * (1 - 1j)):
            self._line(at - corner, at + corner, white, 0.8)

    def _door(self, at: complex, upright: bool, secret: bool) -> None:
        self._box(at, *((7, 16) if upright else (16, 7)), _RED if secret else white, black)

    def _disc(self, at: complex, radius: float, colour: Color, letters: str) -> None:
        self.drawing.add(
            shapes.Circle(at.real, at.imag, radius, fillColor=colour, strokeColor=None)
        )
        self._text(at, letters, radius, _BOLD, colour=white)

    def _box(
        self, at: complex, width: float, height: float, fill: Color | None, edge: Color
    ) -> None:
        box = shapes.Rect(at.real - width / 2, at.imag - height / 2, width, height)
        box.fillColor, box.strokeColor, box.strokeWidth = fill, edge, 0.6
        self.drawing.add(box)

    def _line(self, start: complex, end: complex, colour: Color, width: float) -> None:
        ends = (start.real, start.imag, end.real, end.imag)
        self.drawing.add(shapes.Line(*ends, strokeColor=colour, strokeWidth=width, strokeLineCap=2))

    def _text(
        self,
        at: complex,
        text: str,
        size: float,
        font: str = _PLAIN,
        anchor: Literal["start", "middle"] = "middle",
        colour: Color = black,
    ) -> None:
        """Centred on `at` from top to bottom, and made smaller if it would run off the page."""
        room, length = _PAGE_WIDTH - _MARGIN / 2 - at.real, stringWidth(text, font, size)
        size = round(size * min(1, room / length), 2) if length else size
        base = round(at.imag - size * 0.35, 2)
        self.drawing.add(
            shapes.String(
                at.real,
                base,
                text,
                fontName=font,
                fontSize=size,
                textAnchor=anchor,
                fillColor=colour,
            )
        )
