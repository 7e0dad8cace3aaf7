"""A course of self-play on all cores, which can be stopped and taken up again."""

import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from threadpoolctl import threadpool_limits

from advisor.kalahen.advice.network import Network
from advisor.kalahen.advice.weights import (
    data_folder,
    digest,
    network_digest,
    read_network,
    write_network,
)
from advisor.kalahen.coach.boxes import Box
from advisor.kalahen.coach.learner import Learner, untrained
from advisor.kalahen.coach.self_play import Lesson, play_lesson
from advisor.reading.errors import BadInput, caution
from advisor.reading.files import reason
from advisor.trials.experiment import Progress
from advisor.trials.parallel import in_order

_GAMES_A_LESSON = 20
_SECONDS_BETWEEN_SAVES = 60
_FIRST_RATE, _FURTHER_RATE, _LAST_SHARE = 1e-3, 3e-4, 0.02
"""The learning rate starts at one of the first two, and falls evenly to that share of it."""
_FIRST_DECAY, _LAST_DECAY, _FURTHER_DECAY = 0.9, 0.75, 0.6
"""TD's lambda. The better the network, the sooner its own estimate can stand for the outcome."""
_STEPS = 1_000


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


def train(course: Course, workers: int, progress: Progress) -> Trained:
    """On Ctrl-C the work is saved, and the same course then goes on from there."""
    trained = so_far(course)
    _save(course, trained)
    progress(int(_STEPS * trained.share_of(course)), _STEPS)
    # One game here compiles what the workers then only have to load.
    play_lesson(Lesson(trained.network, course.seed, range(1), course.box, _LAST_DECAY))
    learner = Learner(trained.network, [course.seed, trained.games])

    def lessons(first: int) -> Iterator[Lesson]:
        for start in count(first, _GAMES_A_LESSON):
            end = min(start + _GAMES_A_LESSON, course.games or start + _GAMES_A_LESSON)
            if start >= end or trained.share_of(course) >= 1:
                return
            falling = _FIRST_DECAY + trained.share_of(course) * (_LAST_DECAY - _FIRST_DECAY)
            decay = _FURTHER_DECAY if course.start else falling
            yield Lesson(
                learner.network(), course.seed, range(start, end), course.box, decay, course.alone
            )

    rate, saved, last = _FURTHER_RATE if course.start else _FIRST_RATE, 0.0, time.monotonic()
    try:
        # The cores are all busy playing, where a second thread for the learner would only wait.
        with (
            threadpool_limits(1),
            closing(in_order(play_lesson, lessons(trained.games), workers)) as played,
        ):
            for examples in played:
                learner.learn(examples, rate * max(_LAST_SHARE, 1 - trained.share_of(course)))
                now = time.monotonic()
                trained = Trained(
                    learner.network(), trained.games + examples.games, trained.seconds + now - last
                )
                last = now
                progress(int(_STEPS * trained.share_of(course)), _STEPS)
                if trained.seconds > saved + _SECONDS_BETWEEN_SAVES:
                    _save(course, trained)
                    saved = trained.seconds
    finally:
        _save(course, trained)
    return trained


def so_far(course: Course) -> Trained:
    """What an earlier run of the same course left, or else its start."""
    if course.file.is_file():
        try:
            network, figures = read_network(course.file)
            return Trained(network, int(figures.get("games", 0)), figures.get("seconds", 0))
        except BadInput as error:
            caution(f"{error}; starting again")
    return Trained(course.start or untrained(course.seed), 0, 0)


def _save(course: Course, trained: Trained) -> None:
    try:
        course.file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{course.file.parent}: cannot be written: {reason(error)}") from None
    write_network(course.file, trained.network, games=trained.games, seconds=trained.seconds)
