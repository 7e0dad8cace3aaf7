"""Rings drawn in a PDF, in a line with words."""

from reportlab.lib.colors import HexColor, black, white
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from advisor.sheets.model import Ring, Symbols

_INKS = {"red": "#c62828", "yellow": "#e0a800", "green": "#2e7d32", "blue": "#1565c0"}
_FONT = "Helvetica"
# In sizes of the type.
_LINE = 1.2
_BASELINE = 0.24
_RING_STEP = 1.45
_RING_RADIUS = 0.55
_RING_BAND = 0.19
_LETTER = 0.72


class DrawnSymbols(Flowable):
    """Words and rings, no taller than a line of type of `size`."""

    def __init__(self, symbols: Symbols, size: float) -> None:
        super().__init__()
        self._size = size
        self._placed: list[tuple[float, str | Ring]] = []
        self.width, self.height = 0.0, size * _LINE
        for part in symbols.parts:
            self._placed.append((self.width, part))
            is_words = isinstance(part, str)
            self.width += stringWidth(str(part), _FONT, size) if is_words else size * _RING_STEP

    def wrap(self, *_: float) -> tuple[float, float]:
        return self.width, self.height

    def draw(self) -> None:
        for left, part in self._placed:
            if isinstance(part, Ring):
                self._draw_ring(left + self._size * _RING_STEP / 2, part)
            else:
                self.canv.setFillColor(black)
                self.canv.setFont(_FONT, self._size)
                self.canv.drawString(left, self._size * _BASELINE, part)

    def _draw_ring(self, middle: float, ring: Ring) -> None:
        canvas, size = self.canv, self._size
        canvas.setStrokeColor(HexColor(_INKS[ring.colour]))
        canvas.setLineWidth(size * _RING_BAND)
        canvas.setFillColor(white)
        canvas.circle(middle, self.height / 2, size * _RING_RADIUS, fill=1)
        canvas.setFillColor(black)
        canvas.setFont(f"{_FONT}-Bold", size * _LETTER)
        canvas.drawCentredString(middle, self.height / 2 - size * _LETTER * 0.36, ring.letter)
