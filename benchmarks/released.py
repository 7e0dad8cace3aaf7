"""Version 1.0's advisor as a bot for today's engine, taken from the repository's history.

The whole release is loaded under another name, and is handed copies of today's positions.
It builds 375 MB of tables for each castle of each board, which are kept in a folder of their own.
"""

import io
import re
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from importlib import import_module
from pathlib import Path

from advisor.kalahen.actions import Pass
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.board import Board

RELEASE = "de3fa97"
PACKAGE = "advisor_1_0"
FOLDER = Path(tempfile.gettempdir(), f"kalahen-{PACKAGE}")
TYPES_IN = ("position", "actions", "rings", "cards", "board", "deck", "rules")


def unpack():
    command = ["git", "archive", RELEASE, "advisor"]
    archive = subprocess.check_output(command, cwd=Path(__file__).parent.parent)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(FOLDER, filter="data")
    for file in (FOLDER / "advisor").rglob("*.py"):
        file.write_bytes(re.sub(rb"(?<=from )advisor\b", PACKAGE.encode(), file.read_bytes()))
    (FOLDER / "advisor").rename(FOLDER / PACKAGE)


@cache
def released(module):
    """A module of the release's `kalahen` package."""
    if not (FOLDER / PACKAGE).exists():
        unpack()
    if str(FOLDER) not in sys.path:
        sys.path.append(str(FOLDER))
    import_module(f"{PACKAGE}.kalahen.strategy.cache").folder = lambda: FOLDER / "tables"
    return import_module(f"{PACKAGE}.kalahen.{module}")


@cache
def released_type(name):
    return next(getattr(m, name) for m in map(released, TYPES_IN) if hasattr(m, name))


@cache
def released_board(board):
    return released_type("Board")(map(as_released, board.roads))


def as_released(value):
    """The same value in the release's own types, less any field that they lacked."""
    if isinstance(value, Board):
        return released_board(value)
    if isinstance(value, Enum):
        return released_type(type(value).__name__)(value.value)
    if is_dataclass(value) or hasattr(value, "_fields"):
        kind = released_type(type(value).__name__)
        names = [field.name for field in fields(kind)] if is_dataclass(kind) else kind._fields
        return kind(**{name: as_released(getattr(value, name)) for name in names})
    if isinstance(value, Mapping):
        return {key: as_released(item) for key, item in value.items()}
    if isinstance(value, tuple | frozenset):
        return type(value)(map(as_released, value))
    return str(value) if isinstance(value, str) else value


def build_tables(board, order):
    board, order = as_released((board, order))
    for castle in board.castles:
        released("strategy.errands").errand_tables(board, castle, order, None)


class ReleasedBot:
    def choose(self, view, actions):
        # It takes for granted that a pass is always legal, as one then was.
        position, offered = view.position(), list(actions)
        if position.pending.decision is Decision.MOVE and Pass() not in offered:
            offered.append(Pass())
        legal = {as_released(action): action for action in actions}
        advice = released("strategy.advice").advise(
            as_released(position), actions=list(map(as_released, offered)), exactly=False
        )
        return next(legal[option.action] for option in advice.options if option.action in legal)
