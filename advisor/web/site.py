"""What the pages of one running server share."""

from collections.abc import Callable, Hashable
from pathlib import Path
from threading import Lock
from typing import TypeVar

from advisor.kalahen.advice.ranking import Advice, advise
from advisor.kalahen.position import Position
from advisor.kalahen.table.choices import RememberingAdviser
from advisor.locale.messages import Language
from advisor.web.fields import Fields
from advisor.web.game_folder import GameFolder
from advisor.web.worker import Worker

T = TypeVar("T")


class Site:
    """`language` is the one asked for at the start, and `phone_address` what the QR code holds.

    A page is made under `lock`, since neither the games nor the advice's caches may be shared.
    """

    def __init__(self, folder: Path, language: Language | None, phone_address: str | None) -> None:
        self.folder, self.language, self.phone_address = folder, language, phone_address
        self.games = GameFolder(folder)
        self.adviser = RememberingAdviser(_advise_at_once)
        self.last_taken: dict[str, Fields] = {}
        """By the path of its page."""
        self.lock = Lock()
        self._worker = Worker()

    def worked_out(self, key: Hashable, job: Callable[[], T], *, in_passing: bool = False) -> T:
        """A long job's result, with other pages answered meanwhile. See `Worker.start`."""
        future = self._worker.start(key, job, in_passing=in_passing)
        self.lock.release()
        try:
            return self._worker.result(future)
        finally:
            self.lock.acquire()

    def close(self) -> None:
        self._worker.close()


def _advise_at_once(position: Position) -> Advice:
    return advise(position, may_solve=False)
