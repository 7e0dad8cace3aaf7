"""Bots by name. A name is all that travels to another process."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from traceback import extract_tb
from types import ModuleType

from advisor.kalahen.actions import Action
from advisor.kalahen.bots.bot import Bot
from advisor.kalahen.engine.view import View
from advisor.kalahen.rules import MAX_PLAYERS
from advisor.locale.figures import labelled
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary
from advisor.reading.paths import parse_path, refuse_misnamed
from advisor.trials.experiment import Progress

_ADVISED = "advisor.kalahen.bots.advised"
_CLASSES = {
    "random": ("advisor.kalahen.bots.bot", "RandomBot"),
    "greedy": ("advisor.kalahen.bots.greedy.player", "GreedyBot"),
    "planner": ("advisor.kalahen.bots.planner", "PlannerBot"),
    "mcts": ("advisor.kalahen.bots.mcts", "MctsBot"),
}
_ADVISORS: dict[str, str | None] = {"advisor": None} | {
    f"advisor-no-{part}": part for part in ("rings", "route", "cards", "rivals")
}
BOT_NAMES = Vocabulary("bot", {name: (name,) for name in (*_CLASSES, *_ADVISORS)})


def parse_bots(text: str) -> tuple[str, ...]:
    """The bots of a list, one for each seat."""
    parts = [part for part in text.replace(";", ",").split(",") if part.strip()]
    # A path to a user's own bot may hold spaces; the built-in names never do.
    names = [name for part in parts for name in ([part] if ":" in part else part.split())]
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise BadInput(
            tr(
                "{bots} bots cannot play; name 1 to {most}, with commas",
                bots=len(names),
                most=MAX_PLAYERS,
            )
        )
    return tuple(map(parse_bot, names))


def parse_bot(text: str) -> str:
    """A bot's proper name. A user's `module:Class` or `file.py:Class` is loaded to check it."""
    name = text.strip() if ":" in text else BOT_NAMES.parse(text)
    if name == "mcts" and find_spec("pyspiel") is None:
        raise BadInput(tr("mcts needs OpenSpiel; pip install 'kalahen-advisor[openspiel]'"))
    if ":" in name:
        make_bot(name)
    return name


def make_bot(name: str, compiled: bool = False) -> Bot:
    """A bot for one game. Where many are played, the advisor's is worth compiling."""
    if name in _ADVISORS:
        bot: Bot = import_module(_ADVISED).AdvisorBot(_ADVISORS[name], compiled=compiled)
        return bot
    return _maker(name)()


def prepare_bots(names: Iterable[str], progress: Progress) -> None:
    """Do once, before any worker starts, what compiled bots would each do at their first move."""
    if any(name in _ADVISORS for name in names):
        progress(0, 1)
        import_module("advisor.kalahen.advice.evaluators").compile_now()
        progress(1, 1)


@cache
def _maker(name: str) -> Callable[[], Bot]:
    if name in _CLASSES:
        module, kind = _CLASSES[name]
        maker: Callable[[], Bot] = getattr(import_module(module), kind)
        return maker
    source, _, kind = name.rpartition(":")
    try:
        found = getattr(_load(source), kind, None)
    except (Exception, SystemExit) as error:
        raise BadInput(
            tr("{source} cannot be loaded: {error}", source=quoted(source), error=_one_line(error))
        ) from None
    if not isinstance(found, type) or not callable(getattr(found, "choose", None)):
        raise BadInput(
            tr(
                "{source} has no class {name} with choose(view, actions)",
                source=quoted(source),
                name=quoted(kind),
            )
        )
    return partial(_OwnBot, name, found)


@cache
def _load(source: str) -> ModuleType:
    if not source.endswith(".py"):
        # A console script, unlike `python -m`, does not look in the current folder.
        if (folder := str(Path.cwd())) not in sys.path:
            sys.path.append(folder)
        return import_module(source)
    path = parse_path(source)
    refuse_misnamed(path)
    spec = spec_from_file_location(f"own_bot_{len(sys.modules)}", path)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class _OwnBot:
    """A user's bot, whose faults are reported in one line that says where they are."""

    def __init__(self, name: str, kind: Callable[[], Bot]) -> None:
        self._name = name
        try:
            self._bot = kind()
        except (Exception, SystemExit) as error:
            raise BadInput(
                tr("bot {name} cannot be built: {error}", name=name, error=_one_line(error))
            ) from None

    def choose(self, view: View, actions: Sequence[Action]) -> Action:
        try:
            return self._bot.choose(view, actions)
        except (Exception, SystemExit) as error:
            raise BadInput(
                tr("bot {name} failed: {error}", name=self._name, error=_one_line(error))
            ) from None


def _one_line(error: BaseException) -> str:
    frames = extract_tb(error.__traceback__)
    theirs = [f for f in frames if f.filename != __file__ and "importlib" not in f.filename]
    text = labelled(type(error).__name__, error)
    if not theirs:
        return text
    where = tr("{path}, line {number}", path=Path(theirs[0].filename).name, number=theirs[0].lineno)
    return f"{text} ({where})"
