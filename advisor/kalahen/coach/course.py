"""A course of training: its terms, and how far it has come, which is kept on disk."""

from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.advice.network import Network
from advisor.kalahen.advice.weights import (
    data_folder,
    digest,
    network_digest,
    network_for,
    read_network,
    write_network,
)
from advisor.kalahen.coach.boxes import Box
from advisor.kalahen.coach.learner import untrained
from advisor.kalahen.engine.game import check_table
from advisor.locale.figures import in_series
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, caution
from advisor.reading.files import reason

USUAL_MINUTES = 20


class Course(NamedTuple):
    """It lasts so many games, or else so many seconds. With no box, boxes are drawn at random.

    A course of games gives the same network again, for the same seed and number of workers.
    """

    start: Network | None
    box: Box | None
    seed: int
    games: int | None
    seconds: float
    alone: bool = False

    @property
    def file(self) -> Path:
        """Where it is kept while it lasts."""
        box = self.box and (self.box.board.roads, self.box.deck)
        start = self.start and network_digest(self.start)
        return data_folder() / f"course-{digest(start, box, *self[2:])}.npz"


class Trained(NamedTuple):
    network: Network
    games: int
    seconds: float

    def share_of(self, course: Course) -> float:
        return min(1, self.games / course.games if course.games else self.seconds / course.seconds)


def course_for(
    box: Box,
    seed: int,
    *,
    games: int | None = None,
    minutes: float | None = None,
    any_box: bool = False,
    alone: bool = False,
    from_nothing: bool = False,
) -> Course:
    """A course that starts from this box's network, unless it starts from nothing."""
    _check_box(box)
    start = None if from_nothing else network_for(*box)
    seconds = 60.0 * (minutes or USUAL_MINUTES)
    return Course(start, None if any_box else box, seed, games, seconds, alone)


def _check_box(box: Box) -> None:
    """Refuse a board on which two networks could not meet."""
    check_table(2, box.board)
    for castle in box.board.castles:
        box.board.require_village(castle)


def so_far(course: Course) -> Trained:
    """What an earlier run of the same course left, or else its start."""
    if course.file.is_file():
        try:
            network, figures = read_network(course.file)
            return Trained(network, int(figures.get("games", 0)), figures.get("seconds", 0))
        except BadInput as error:
            caution(in_series([str(error), tr("starting again")]))
    return Trained(course.start or untrained(course.seed), 0, 0)


def save_course(course: Course, trained: Trained) -> None:
    try:
        course.file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            tr("{path}: cannot be written: {reason}", path=course.file.parent, reason=reason(error))
        ) from None
    write_network(course.file, trained.network, games=trained.games, seconds=trained.seconds)
