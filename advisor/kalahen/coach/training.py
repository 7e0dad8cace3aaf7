"""A course of self-play on all cores, which can be stopped and taken up again."""

import time
from collections.abc import Iterator
from contextlib import closing
from itertools import count

from threadpoolctl import threadpool_limits

from advisor.kalahen.coach.course import Course, Trained, save_course, so_far
from advisor.kalahen.coach.learner import Learner
from advisor.kalahen.coach.self_play import Lesson, play_lesson
from advisor.trials.experiment import Progress
from advisor.trials.parallel import in_order

_GAMES_A_LESSON = 20
_SECONDS_BETWEEN_SAVES = 60
_FIRST_RATE, _FURTHER_RATE, _LAST_SHARE = 1e-3, 3e-4, 0.02
"""The learning rate starts at one of the first two, and falls evenly to that share of it."""
_FIRST_DECAY, _LAST_DECAY, _FURTHER_DECAY = 0.9, 0.75, 0.6
"""TD's lambda. The better the network, the sooner its own estimate can stand for the outcome."""
_STEPS = 1_000


def train(course: Course, workers: int, progress: Progress) -> Trained:
    """On Ctrl-C the work is saved, and the same course then goes on from there."""
    trained = so_far(course)
    save_course(course, trained)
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
                    save_course(course, trained)
                    saved = trained.seconds
    finally:
        save_course(course, trained)
    return trained
