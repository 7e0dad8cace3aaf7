"""Jobs spread over the cores, with results that do not depend on how many there are."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from multiprocessing import active_children, get_context, parent_process
from random import Random
from typing import TypeVar

from advisor.locale.messages import Language, language, speak, tr
from advisor.reading.errors import NoSolution
from advisor.trials.limits import MAX_WORKERS, collect_seldom

Job = TypeVar("Job")
Result = TypeVar("Result")

_POLL_SECONDS = 0.2
_JOBS_AHEAD = 4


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
    others, pool = set(active_children()), _pool(workers)
    if pool is None:
        yield from map(work, jobs)
        return
    waiting: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            with _interrupts_held():
                waiting.append(pool.submit(work, job))
            if len(waiting) > _JOBS_AHEAD * workers:
                yield _result(waiting.popleft())
        while waiting:
            yield _result(waiting.popleft())
    except BrokenProcessPool:
        raise NoSolution(tr("a worker process died; try again with --workers 1")) from None
    except BaseException:
        # The pool has no public way to stop running jobs before Python 3.14.
        for process in set(active_children()) - others:
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _pool(workers: int) -> ProcessPoolExecutor | None:
    """None for one worker, or where shared memory is full or forbidden: the results are alike."""
    if workers > 1:
        with suppress(OSError, NotImplementedError):
            return worker_pool(workers)
    return None


def worker_pool(workers: int) -> ProcessPoolExecutor:
    # Spawning behaves alike on every system, and is safe in a process that has threads.
    return ProcessPoolExecutor(workers, get_context("spawn"), _serve_parent, (language(),))


def _result(future: Future[Result]) -> Result:
    """On Windows, Ctrl-C does not break into a wait, so this waits a little at a time."""
    while not future.done():
        wait([future], _POLL_SECONDS)
    return future.result()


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


def _serve_parent(spoken: Language) -> None:
    """Speak the parent's language, leave Ctrl-C to it, and never outlive it."""
    speak(spoken)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
