"""A picture of a map and of a route across it, as SVG or PDF."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from math import cos, inf, pi, sin
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from reportlab.graphics import renderPDF, renderSVG, shapes
from reportlab.lib.colors import Color, HexColor, black, white
from reportlab.lib.pagesizes import A4, landscape
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from advisor.locale.messages import tr
from advisor.maps.layout import layout
from advisor.reading.errors import caution
from advisor.reading.files import write_atomically

_PLAIN, _BOLD = "Helvetica", "Helvetica-Bold"
_WIDTH, _HEIGHT = map(round, landscape(A4))
_MARGIN, _PANEL, _RADIUS = 28, 215, 15
_TEXT, _LEADING = 8.5, 10.5
_ROUTE = HexColor("#b3261e")
_SIDE_TRIP = HexColor("#e3a39e")
_FAINT = HexColor("#444444")


class Spot(NamedTuple):
    """A place: a circle, or a polygon of so many `sides`. `tags` say what a route does there."""

    name: str
    label: str
    colour: str
    sides: int = 0
    caption: str = ""
    tags: tuple[str, ...] = ()


class Link(NamedTuple):
    """A way between two places. Its label says all that its colour and weight do."""

    ends: tuple[str, str]
    label: str
    colour: str
    heavy: bool = False


class Arrow(NamedTuple):
    """One move of a route. With no label it is a pale side trip, out and back."""

    ends: tuple[str, str]
    label: str = ""
    dashed: bool = False


class Picture(NamedTuple):
    """`steps` are numbered beside the map, and `notes` go under it.

    `points` puts each spot in the unit square. Without it the links decide.
    """

    title: str
    spots: Sequence[Spot]
    links: Sequence[Link]
    notes: Sequence[str] = ()
    subtitle: str = ""
    arrows: Sequence[Arrow] = ()
    steps: Sequence[str] = ()
    points: Mapping[str, complex] | None = None


def save(picture: Picture, path: Path) -> None:
    save_drawing(_Page(picture).drawing, picture.title, path)


def save_drawing(drawing: shapes.Drawing, title: str, path: Path) -> None:
    """Write a PDF if the name ends so, and otherwise an SVG. One picture gives the same bytes."""
    if path.suffix.lower() != ".pdf":
        # reportlab writes PostScript font names, for which a browser falls back on a serif.
        svg = renderSVG.drawToString(drawing).replace(f"{_BOLD};", f"{_PLAIN}; font-weight: bold;")
        write_atomically(path, svg.replace(f"{_PLAIN};", f"{_PLAIN}, Arial, sans-serif;"))
        return
    _spell_plainly(drawing, path)
    content = BytesIO()
    canvas = Canvas(content, pagesize=(drawing.width, drawing.height), invariant=True)
    canvas.setTitle(title)
    renderPDF.draw(drawing, canvas, 0, 0)
    canvas.save()
    write_atomically(path, content.getvalue())


def _spell_plainly(drawing: shapes.Drawing, path: Path) -> None:
    """A PDF's built-in fonts have Western letters only, and draw black squares for the rest."""
    strings = [shape for shape in drawing.contents if isinstance(shape, shapes.String)]
    letters = {letter for string in strings for letter in string.text}
    lacking = sorted(letter for letter in letters if not letter.encode("cp1252", "ignore"))
    for string in strings:
        string.text = string.text.translate({ord(c): _stand_in(c) for c in lacking})
    if lacking:
        caution(
            tr(
                "{path}: the PDF's font lacks {letters}; an .svg keeps every letter",
                path=path,
                letters=" ".join(lacking),
            )
        )


def _stand_in(letter: str) -> str:
    return normalize("NFKD", letter).encode("cp1252", "ignore").decode("cp1252") or "?"


class _Page:
    """Points are complex numbers, which turn and scale in one operation."""

    def __init__(self, picture: Picture) -> None:
        steps = [_lines(step, _PANEL - 18) for step in picture.steps]
        notes = _lines(" ".join(picture.notes), _WIDTH - 2 * _MARGIN)
        bottom = _MARGIN + _LEADING * len(notes)
        # A long route makes the page taller rather than its text smaller.
        height = max(_HEIGHT, round(bottom + 80 + sum(_LEADING * len(s) + 4 for s in steps)))
        self.drawing = shapes.Drawing(_WIDTH, height)
        self._paint(shapes.Rect(0, 0, _WIDTH, height), white)
        self._text(complex(_MARGIN, height - _MARGIN - 8), picture.title, 16, _BOLD, "start")
        self._text(complex(_MARGIN, height - _MARGIN - 24), picture.subtitle, 10, anchor="start")
        for row, note in enumerate(notes, start=1):
            self._text(complex(_MARGIN, bottom - _LEADING * row), note, anchor="start")
        panel = _PANEL + 8 if steps else 0
        right, top = _WIDTH - _MARGIN - panel, height - _MARGIN - 34
        self._list(steps, complex(_WIDTH - _MARGIN - _PANEL, top - 12))
        self._map(picture, complex(_MARGIN, max(bottom, height - _HEIGHT)), complex(right, top))

    def _list(self, steps: list[list[str]], at: complex) -> None:
        for number, lines in enumerate(steps, start=1):
            self._badge(at + complex(6, 3), str(number))
            for line in lines:
                self._text(at + 18, line, anchor="start")
                at -= _LEADING * 1j
            at -= 4j

    def _map(self, picture: Picture, low: complex, high: complex) -> None:
        inset = complex(36, 32)
        points = picture.points or layout([link.ends for link in picture.links])
        self._at = _scaled(points, low + inset, high - inset)
        self._right = high.real + _MARGIN / 2
        self._taken = list(self._at.values())
        for link in picture.links:
            one, other = (self._at[end] for end in link.ends)
            self._stroke([one, other], HexColor(link.colour), 5 if link.heavy else 2.2)
            self._taken += [one + (other - one) * tenth / 10 for tenth in range(10)]
        middles = [sum(self._at[end] for end in link.ends) / 2 for link in picture.links]
        badges = list(self._arrows(picture.arrows, [*self._at.values(), *middles]))
        for link, middle in zip(picture.links, middles, strict=True):
            self._boxed(middle, link.label.split("\n"))
        for spot in picture.spots:
            self._spot(spot)
        for at, label in badges:
            self._badge(at, label)

    def _arrows(
        self, arrows: Sequence[Arrow], marks: list[complex]
    ) -> Iterator[tuple[complex, str]]:
        """Each bows to its own left, and further for each earlier arrow on the same way.

        Returns where to put each one's label, clear of the `marks` if it can be.
        """
        earlier: Counter[tuple[str, str]] = Counter()
        for arrow in arrows:
            start, end = (self._at[name] for name in arrow.ends)
            curve = self._bowed(start, end, 17 + 15 * earlier[arrow.ends])
            earlier[arrow.ends] += 1
            middle = max(curve[30:18:-2] + curve[32:42:2], key=lambda at: _gap(at, marks, 24))
            curve = [p for p in curve if min(abs(p - start), abs(p - end)) > _RADIUS + 3]
            if len(curve) > 1:
                self._arrow(curve, arrow)
            self._taken += curve[::4]
            if arrow.label:
                marks.append(middle)
                yield middle, arrow.label

    def _bowed(self, start: complex, end: complex, bow: float) -> list[complex]:
        """A parabola, bowed more if it would seem to call at a place on the way."""
        left = 1j * (end - start) / abs(end - start)
        others = [at for at in self._at.values() if at not in (start, end)]
        shares = [step / 60 for step in range(61)]
        curves = [
            [start + (end - start) * t + 4 * t * (1 - t) * (bow + extra) * left for t in shares]
            for extra in (0, 20, 40, 60)
        ]
        return max(curves, key=lambda c: min(_gap(at, others, _RADIUS + 8) for at in c))

    def _arrow(self, curve: list[complex], arrow: Arrow) -> None:
        if arrow.label:
            self._stroke(curve[:-1], _ROUTE, 1.6).strokeDashArray = [4, 3] if arrow.dashed else []
            self._head(curve, _ROUTE)
        else:
            self._stroke(curve[1:-1], _SIDE_TRIP, 1)
            self._head(curve, _SIDE_TRIP)
            self._head(curve[::-1], _SIDE_TRIP)

    def _head(self, curve: list[complex], colour: Color) -> None:
        tip, heading = curve[-1], (curve[-1] - curve[-2]) / abs(curve[-1] - curve[-2])
        head = _flat(tip + heading, tip + heading * (-7 + 3.5j), tip + heading * (-7 - 3.5j))
        self._paint(shapes.Polygon(head), colour)

    def _spot(self, spot: Spot) -> None:
        at = self._at[spot.name]
        corners = _flat(*(at + 1.15 * _RADIUS * way for way in _compass(spot.sides)))
        outline = shapes.Polygon(corners) if corners else shapes.Circle(at.real, at.imag, _RADIUS)
        self._paint(outline, HexColor(spot.colour), black)
        size = 12 if len(spot.label) <= 2 else 8
        self._text(at - size * 0.35j, spot.label, size, _BOLD)
        if lines := [*filter(None, [spot.caption]), *spot.tags]:
            self._caption(at, lines, plain=bool(spot.caption))

    def _caption(self, at: complex, lines: list[str], plain: bool) -> None:
        """Beside the place, on whichever side has the most room."""
        half = complex(max(stringWidth(t, _BOLD, 8) for t in lines) / 2, 4.5 * len(lines))

        def room(centre: complex) -> float:
            if not _MARGIN / 2 < centre.real - half.real < self._right - 2 * half.real:
                return -inf
            gaps = (point - centre for point in self._taken)
            return min(max(abs(g.real) - half.real, abs(g.imag) - half.imag) for g in gaps)

        def beside(way: complex) -> complex:
            edge = way / max(abs(way.real), abs(way.imag))
            return at + (_RADIUS + 4) * way + complex(half.real * edge.real, half.imag * edge.imag)

        centre = max(map(beside, _compass(20)), key=room)
        self._taken += [
            centre + complex(half.real * x, half.imag * y) for x in (-1, 0, 1) for y in (-1, 1)
        ]
        for row, line in enumerate(lines):
            text = self._text(centre + (half.imag - 7 - 9 * row) * 1j, line, 8)
            if row or not plain:
                text.fontName, text.fillColor = _BOLD, _ROUTE

    def _boxed(self, centre: complex, lines: list[str]) -> None:
        width, height = max(stringWidth(line, _PLAIN, 7) for line in lines) + 3, 7.5 * len(lines)
        x, y = centre.real - width / 2, centre.imag - height / 2
        self._paint(shapes.Rect(x, y, width, height), white)
        self._taken += [complex(x + width * a, y + height * b) for a in (0, 1) for b in (0, 1)]
        for row, line in enumerate(lines):
            self._text(centre + (height / 2 - 6 - 7.5 * row) * 1j, line, 7).fillColor = _FAINT

    def _badge(self, at: complex, label: str) -> None:
        self._paint(shapes.Circle(at.real, at.imag, 6.5), _ROUTE, white)
        self._text(at - 2.7j, label, 7.5, _BOLD).fillColor = white

    def _paint(self, shape: shapes.SolidShape, fill: Color, edge: Color | None = None) -> None:
        shape.fillColor, shape.strokeColor = fill, edge
        self.drawing.add(shape)

    def _stroke(self, points: Sequence[complex], colour: Color, width: float) -> shapes.PolyLine:
        line = shapes.PolyLine(_flat(*points), strokeColor=colour, strokeWidth=width)
        self.drawing.add(line)
        return line

    def _text(
        self,
        at: complex,
        text: str,
        size: float = _TEXT,
        font: str = _PLAIN,
        anchor: Literal["start", "middle"] = "middle",
    ) -> shapes.String:
        string = shapes.String(
            at.real, at.imag, text, fontName=font, fontSize=size, textAnchor=anchor
        )
        self.drawing.add(string)
        return string


def _gap(at: complex, marks: Sequence[complex], enough: float) -> float:
    return min([enough, *(abs(at - mark) for mark in marks)])


def _lines(text: str, width: float) -> list[str]:
    """reportlab's own wrapping would break at the no-break spaces of French."""
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and stringWidth(f"{lines[-1]} {word}", _PLAIN, _TEXT) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _flat(*points: complex) -> list[float]:
    return [round(part, 2) for point in points for part in (point.real, point.imag)]


def _compass(count: int) -> list[complex]:
    """Evenly spread directions, set so that a polygon through them has a level base."""
    angles = (pi * ((2 * step + 1) / count - 1 / 2) for step in range(count))
    return [complex(cos(angle), sin(angle)) for angle in angles]


def _scaled(points: Mapping[str, complex], low: complex, high: complex) -> dict[str, complex]:
    size = high - low
    return {
        name: low + complex(point.real * size.real, point.imag * size.imag)
        for name, point in points.items()
    }
