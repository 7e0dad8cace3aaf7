"""A board or cards while they are being entered: kept on disk at each change, and undoable."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Generic, TypeVar

from advisor.kalahen.files.box import Copy
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.files import read_text, write_atomically

T = TypeVar("T")
FORMAT = 1
_MOST_UNDONE = 60
_MAX_BYTES = 5_000_000


class BoxDraft(Generic[T]):
    """`in_box` is what the box holds as `copy`; the draft starts from it whenever that is new.

    `write` turns a state into JSON's values, and `read` turns them back.
    """

    def __init__(
        self,
        path: Path,
        copy: Copy | None,
        in_box: T,
        write: Callable[[T], Any],
        read: Callable[[Any], T],
    ) -> None:
        if path.is_symlink():
            raise BadInput(tr("{path} is a link to another file; remove it", path=path))
        self._path, self._write, self._read = path, write, read
        self._copy = copy.file if copy else None
        self._states: list[Any] = []
        self._changes, self.now = 0, in_box
        # A damaged draft is no loss to the box, and is simply begun again.
        with suppress(ValueError, TypeError, KeyError, IndexError, AttributeError, RecursionError):
            stored = json.loads(read_text(path, _MAX_BYTES))
            states, changes, now = (
                [*stored["states"]],
                int(stored["changes"]),
                read(stored["states"][-1]),
            )
            self._states, self._changes = states, changes
            self.now = now if stored["copy"] == self._copy else in_box
        if self._states[-1:] != [write(self.now)]:
            self._states.append(write(self.now))
        self._in_box = write(in_box)

    @property
    def version(self) -> str:
        return sha256(json.dumps([self._changes, self._states[-1]]).encode()).hexdigest()[:16]

    @property
    def can_undo(self) -> bool:
        return len(self._states) > 1

    @property
    def is_in_box(self) -> bool:
        return self._copy is not None and self._states[-1] == self._in_box

    def change(self, state: T) -> None:
        if self._write(state) != self._states[-1]:
            self._keep([*self._states[-_MOST_UNDONE:], self._write(state)])

    def undo(self) -> None:
        if not self.can_undo:
            raise BadInput(tr("there is nothing to undo"))
        self._keep(self._states[:-1])

    def saved_as(self, copy: Copy | None) -> None:
        self._copy, self._in_box = copy.file if copy else None, self._states[-1]
        self._keep(self._states)

    def _keep(self, states: list[Any]) -> None:
        now, changes = self._read(states[-1]), self._changes + 1
        stored = {"format": FORMAT, "copy": self._copy, "changes": changes, "states": states}
        write_atomically(self._path, json.dumps(stored))
        self._states, self._changes, self.now = states, changes, now
