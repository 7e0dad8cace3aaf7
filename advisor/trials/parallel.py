"""Jobs spread over the cores, with results that do not depend on how many there are."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from random import Random
from typing import TypeVar

from advisor.reading.errors import NoSolution

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 61
"""The most that a process pool takes on Windows."""
_JOBS_AHEAD = 4
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def seeded(*names: object) -> Random:
    """A stream of its own for each seed and purpose. Text seeds go through SHA-512, not `hash`."""
    return Random(" ".join(map(str, names)))


def cores() -> int:
    """The cores that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)
    return min(MAX_WORKERS, len(allowed(0)) if allowed else os.cpu_count() or 1)


def in_order(
    work: Callable[[Job], Result], jobs: Iterable[Job], workers: int
) -> Generator[Result, None, None]:
    """Each job's result, in the order of the jobs. Both must pickle, unless there is one worker.

    Only a few jobs wait at a time, so memory does not grow with their number. Closing the
    generator, as Ctrl-C does, stops the workers at once.
    """
    if workers == 1:
        yield from map(work, jobs)
        return
    # Spawning behaves alike on every system, and is safe in a process that has threads.
    pool = ProcessPoolExecutor(workers, get_context("spawn"), initializer=_serve_parent)
    waiting: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            with _interrupts_held():
                waiting.append(pool.submit(work, job))
            if len(waiting) > _JOBS_AHEAD * workers:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise NoSolution("a worker process died; try again with --workers 1") from None
    except BaseException:
        # The pool has no public way to stop running jobs before Python 3.14.
        for process in list(pool._processes.values()):
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker started in here inherits the hold, so Ctrl-C cannot break into its imports."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Jobs make many short-lived tuples and few cycles, so frequent collections only cost time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
