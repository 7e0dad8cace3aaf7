"""The printed board, and walking on it.

A square is a number, counted along the rows from the top left. A set of squares is an integer with
one bit for each, so that a whole front of walkers takes a step in a few operations.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

Square = int
Squares = int
Edge = tuple[Square, Square]
"""Two neighbouring squares, the upper or left one first."""

# A letter is a room and a dot is corridor; a wall stands wherever two neighbours differ.
_PLAN = """
..........................
.AAAABBBBCCC..FFFGGGGHHHH.
.AAAABBBBCCC..FFFGGGGHHHH.
.AAAABBBBCCC..FFFGGGGHHHH.
.DDDDEEEECCC..FFFGGGGHHHH.
.DDDDEEEECCC..FFFIIIIJJJJ.
.DDDDEEEE........IIIIJJJJ.
.DDDDEEEE.KKKKKK.IIIIJJJJ.
.DDDDEEEE.KKKKKK.IIIIJJJJ.
..........KKKKKK..........
.LLLLMMNN.KKKKKK.RRRRSSSS.
.LLLLMMNN.KKKKKK.RRRRSSSS.
.LLLLMMNN........RRRRSSSS.
.LLLLPPPPQQQ..TTTTRRRSSSS.
.OOOOPPPPQQQ..TTTTUUUVVVV.
.OOOOPPPPQQQ..TTTTUUUVVVV.
.OOOOPPPPQQQ..TTTTUUUVVVV.
.OOOOPPPPQQQ..TTTTUUUVVVV.
..........................
""".split()  # noqa: SIM905

WIDTH, HEIGHT = len(_PLAN[0]), len(_PLAN)
SQUARES = range(WIDTH * HEIGHT)
BOARD: Squares = (1 << len(SQUARES)) - 1
CORRIDOR = 0
_LETTERS = list(dict.fromkeys("".join(_PLAN)))
ROOM_OF = tuple(_LETTERS.index(letter) for row in _PLAN for letter in row)
"""Rooms are numbered from 1 as their corners come, since a quest's notes use the letters."""


def together(squares: Iterable[Square]) -> Squares:
    found = 0
    for square in squares:
        found |= 1 << square
    return found


ROOMS = tuple(together(s for s in SQUARES if ROOM_OF[s] == room) for room in range(len(_LETTERS)))


def each(squares: Squares) -> Iterator[Square]:
    while squares:
        square = first(squares)
        yield square
        squares ^= 1 << square


def first(squares: Squares) -> Square:
    return (squares & -squares).bit_length() - 1


def square_at(column: int, row: int) -> Square | None:
    """Columns and rows count from 1, as in a quest's file. None is off the board."""
    return (row - 1) * WIDTH + column - 1 if 1 <= column <= WIDTH and 1 <= row <= HEIGHT else None


def column_and_row(square: Square) -> tuple[int, int]:
    return square % WIDTH + 1, square // WIDTH + 1


def square_text(square: Square) -> str:
    return "{},{}".format(*column_and_row(square))


def rectangle(column: int, row: int, width: int, height: int) -> Squares:
    """The part of a rectangle that is on the board."""
    columns = range(max(column, 1), min(column + width, WIDTH + 1))
    rows = range(max(row, 1), min(row + height, HEIGHT + 1))
    line = together(across - 1 for across in columns)
    return sum(line << (down - 1) * WIDTH for down in rows)


def distance(one: Square, other: Square) -> int:
    """In steps, were there no walls."""
    return abs(one % WIDTH - other % WIDTH) + abs(one // WIDTH - other // WIDTH)


def is_diagonal(one: Square, other: Square) -> bool:
    return abs(one % WIDTH - other % WIDTH) == 1 == abs(one // WIDTH - other // WIDTH)


class Ways(NamedTuple):
    """The squares from which a step east, or south, meets no wall and no closed door."""

    east: Squares
    south: Squares

    def beside(self, squares: Squares) -> Squares:
        """The squares one step from any of these."""
        east, south = self
        return (
            (squares & east) << 1
            | (squares >> 1) & east
            | (squares & south) << WIDTH
            | (squares >> WIDTH) & south
        )

    def joins(self, one: Square, other: Square) -> bool:
        gap = abs(one - other)
        side = self.east if gap == 1 else self.south if gap == WIDTH else 0
        return bool(side >> min(one, other) & 1)

    def opened(self, edges: Iterable[Edge]) -> "Ways":
        east, south = self
        for low, high in edges:
            if high - low == 1:
                east |= 1 << low
            else:
                south |= 1 << low
        return Ways(east, south)

    def rings(self, start: Squares, floor: Squares, steps: int = len(SQUARES)) -> list[Squares]:
        """`start`, then the squares of `floor` that are one step away, two steps, and so on."""
        rings, floor = [start], floor & ~start
        while len(rings) <= steps and (ring := self.beside(rings[-1]) & floor):
            rings.append(ring)
            floor ^= ring
        return rings

    def reach(self, start: Squares, floor: Squares, steps: int = len(SQUARES)) -> Squares:
        # Rings share no square, so their sum is their union.
        return sum(self.rings(start, floor, steps))

    def path(self, rings: list[Squares], end: Square) -> tuple[Square, ...]:
        """A shortest walk from the middle of the rings to a square in one of them."""
        path: list[Square] = []
        for ring in reversed(rings[1:]):
            if path:
                path.append(first(self.beside(1 << path[-1]) & ring))
            elif ring >> end & 1:
                path.append(end)
        return tuple(reversed(path))


NO_WALLS = Ways(rectangle(1, 1, WIDTH - 1, HEIGHT), rectangle(1, 1, WIDTH, HEIGHT - 1))
WALLS = Ways(
    together(s for s in each(NO_WALLS.east) if ROOM_OF[s] == ROOM_OF[s + 1]),
    together(s for s in each(NO_WALLS.south) if ROOM_OF[s] == ROOM_OF[s + WIDTH]),
)
