"""Lines of sight, from the centre of one square to the centre of another."""

from functools import cache, lru_cache

from advisor.heroquest.quest.board import (
    CORRIDOR,
    ROOM_OF,
    ROOMS,
    WALLS,
    WIDTH,
    Square,
    Squares,
    Ways,
    each,
    together,
)


def in_sight(eye: Square, target: Square, ways: Ways, solid: Squares, figures: Squares = 0) -> bool:
    """Whether no wall, solid square or figure is on the line. A corner may be grazed."""
    at = eye
    for across, down in _steps(target % WIDTH - eye % WIDTH, target // WIDTH - eye // WIDTH):
        following = at + across + down
        if across and down:
            if not any(
                ways.joins(at, side) and ways.joins(side, following) and not solid >> side & 1
                for side in (at + across, at + down)
            ):
                return False
        elif not ways.joins(at, following):
            return False
        at = following
        if at != target and (solid | figures) >> at & 1:
            return False
    return True


@lru_cache(maxsize=4096)
def view_from(square: Square, solid: Squares) -> Squares:
    """A square's whole room, or what is in sight of its corridor."""
    if ROOM_OF[square] != CORRIDOR:
        return ROOMS[ROOM_OF[square]]
    # Rock can only hide what the bare board shows.
    view = view_from(square, 0) if solid else ROOMS[CORRIDOR]
    return together(s for s in each(view) if in_sight(square, s, WALLS, solid))


@cache
def _steps(columns: int, rows: int) -> tuple[tuple[int, int], ...]:
    """What each border that the line crosses adds to a square's number; both, at a corner."""
    across, down = (1 if columns > 0 else -1), (WIDTH if rows > 0 else -WIDTH)
    columns, rows, column, row = abs(columns), abs(rows), 0, 0
    steps = []
    while column < columns or row < rows:
        # The next upright border is (column + 1/2) / columns of the way along; likewise for rows.
        lead = (2 * column + 1) * rows - (2 * row + 1) * columns
        steps.append((across if lead <= 0 else 0, down if lead >= 0 else 0))
        column += lead <= 0
        row += lead >= 0
    return tuple(steps)
