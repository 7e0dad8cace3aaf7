"""Routes, reviews and sheets take a second or more, so another process makes them."""

import gc
import os
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import active_children
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from advisor.locale.messages import Language, language, speaking, tr
from advisor.reading.errors import NoSolution
from advisor.trials.parallel import worker_pool

T = TypeVar("T")
_RESULTS_KEPT = 8
_NICENESS = 5


class Worker:
    """It starts with its first job."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()
        self._results: dict[Hashable, Future[Any]] = {}
        self._in_passing: Future[Any] | None = None

    def start(self, key: Hashable, job: Callable[[], T], *, in_passing: bool = False) -> Future[T]:
        """A job must pickle. One with the `key` of a recent job is not done again.

        A job asked for `in_passing` is dropped if another comes before it has begun.
        """
        key = key, language()
        future = self._results.pop(key, None)
        if future is None or future.cancelled() or (future.done() and future.exception()):
            if self._in_passing:
                self._in_passing.cancel()
            future = self._submit(job)
            self._in_passing = future if in_passing else None
        self._results[key] = future
        if len(self._results) > _RESULTS_KEPT:
            del self._results[next(iter(self._results))]
        return future

    def result(self, future: Future[T]) -> T:
        try:
            return future.result()
        except (BrokenProcessPool, CancelledError):
            raise NoSolution(tr("the work was interrupted; try again")) from None

    def close(self) -> None:
        for process in self._processes:
            process.terminate()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
        self._pool, self._processes = None, set()

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        if not all(process.is_alive() for process in self._processes):
            self.close()
        if self._pool is None:
            others, self._pool = set(active_children()), worker_pool(1)
            self._pool.submit(_give_way_to_taps)
            self._processes = set(active_children()) - others
        return self._pool.submit(_done, language(), job)


def _give_way_to_taps() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)


def _done(spoken: Language, job: Callable[[], T]) -> T:
    try:
        with speaking(spoken):
            return job()
    finally:
        # A route leaves tens of megabytes in cycles, which an evening of routes would pile up.
        gc.collect()
