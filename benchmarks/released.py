"""Version 1.0's advisor as a bot for today's engine, taken from the repository's history.

It builds 375 MB of tables for each castle of each board, which are kept in a folder of their own.
"""

import io
import subprocess
import tarfile
import tempfile
from functools import cache
from importlib import import_module
from pathlib import Path

import advisor.kalahen
from advisor.kalahen.actions import Pass
from advisor.kalahen.position import Decision

RELEASE = "de3fa97"
FOLDER = Path(tempfile.gettempdir(), f"kalahen-advisor-{RELEASE}")


@cache
def released(module):
    """A module of the release's `strategy` package, which runs on today's engine."""
    package = FOLDER / "advisor" / "kalahen"
    if not package.exists():
        command = ["git", "archive", RELEASE, "advisor/kalahen"]
        archive = subprocess.check_output(command, cwd=Path(__file__).parent.parent)
        tarfile.open(fileobj=io.BytesIO(archive)).extractall(FOLDER, filter="data")  # noqa: SIM115
    if str(package) not in advisor.kalahen.__path__:
        advisor.kalahen.__path__.append(str(package))
    import_module("advisor.kalahen.strategy.cache").folder = lambda: FOLDER / "tables"
    return import_module(f"advisor.kalahen.strategy.{module}")


def build_tables(board, order):
    for castle in board.castles:
        released("errands").errand_tables(board, castle, order, None)


class ReleasedBot:
    def choose(self, view, actions):
        # It takes for granted that a pass is always legal, as one then was.
        position, offered = view.position(), list(actions)
        if position.pending.decision is Decision.MOVE and Pass() not in offered:
            offered.append(Pass())
        advice = released("advice").advise(position, actions=offered, exactly=False)
        return next(option.action for option in advice.options if option.action in actions)
