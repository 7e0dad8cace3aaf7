"""Dice drawn in a PDF, as digits or as pips."""

from reportlab.lib.colors import black, white
from reportlab.platypus import Flowable

from advisor.sheets.model import Dice

# In sides of a die.
_WITHIN_HANDFUL = 0.08
_BETWEEN_HANDFULS = 0.8
_PIP_STEP = 0.22
_PIP_RADIUS = 0.095


class DrawnDice(Flowable):
    """A row of handfuls, sized to stand beside type of `size`."""

    def __init__(self, dice: Dice, size: float) -> None:
        super().__init__()
        self.height = side = size * 1.45
        self._placed: list[tuple[float, int]] = []
        self._slashes: list[float] = []
        left = 0.0
        for handful in dice.handfuls:
            if left:
                self._slashes.append(left - side * (_WITHIN_HANDFUL + _BETWEEN_HANDFULS) / 2)
            for face in handful:
                self._placed.append((left, face))
                left += side * (1 + _WITHIN_HANDFUL)
            left += side * _BETWEEN_HANDFULS
        self.width = self._placed[-1][0] + side if self._placed else 0

    def wrap(self, *_: float) -> tuple[float, float]:
        return self.width, self.height

    def draw(self) -> None:
        canvas, side = self.canv, self.height
        canvas.setLineWidth(0.7)
        canvas.setFont("Helvetica-Bold", side * 0.72)
        for middle in self._slashes:
            canvas.line(middle - side * 0.1, side * 0.2, middle + side * 0.1, side * 0.8)
        for left, face in self._placed:
            canvas.setFillColor(white)
            canvas.roundRect(left, 0, side, side, side * 0.18, fill=1)
            canvas.setFillColor(black)
            if face > 0:
                canvas.drawCentredString(left + side / 2, side * 0.245, str(face))
            for pip in range(-face):
                offset = side * (0.5 + _PIP_STEP * (2 * pip + face + 1) / max(1, -face - 1))
                canvas.circle(left + offset, offset, side * _PIP_RADIUS, stroke=0, fill=1)
