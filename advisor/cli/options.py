"""Options and value types that mean the same in every command."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

import click
from click.shell_completion import CompletionItem

from advisor.locale.messages import Message, translated
from advisor.reading.errors import BadInput, located
from advisor.reading.names import Vocabulary, fold
from advisor.reading.numbers import parse_fraction, parse_whole
from advisor.reading.paths import parse_path
from advisor.trials.limits import MAX_WORKERS

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]

MAX_SEED = 2**63 - 1
MAX_GAMES = 1_000_000
METAVAR = "stands for a value in a usage line"
METAVAR_WORD = re.compile(r"(?<![\w-])[A-Z][A-Z_]*\b")


def with_metavars(text: str) -> str:
    """Part of a usage line, with the words in capitals translated."""
    return METAVAR_WORD.sub(lambda word: translated(word[0], METAVAR), text)


class Parsed(click.ParamType):  # type: ignore[type-arg]  # Generic only in the newest click.
    """A value that one of the reading layer's parsers reads; a complaint names the option."""

    def __init__(
        self, name: str, parse: Callable[[str], object], words: tuple[str, ...] = ()
    ) -> None:
        self.name = name
        self._parse = parse
        self._words = words

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not isinstance(value, str):
            return value
        where = with_metavars(param.human_readable_name) if param else ""
        if isinstance(param, click.Option):
            where = max(param.opts, key=len)
        try:
            with located(where):
                return self._parse(value)
        except BadInput as error:
            raise click.UsageError(str(error)) from None

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        # A shell would split a name that has a space, and each such thing has a name without one.
        words = (word for word in self._words if " " not in word)
        return [CompletionItem(word) for word in words if fold(word).startswith(fold(incomplete))]


def whole(low: int, high: int) -> Parsed:
    """A whole number within limits."""
    return Parsed("n", partial(parse_whole, low=low, high=high))


def number(low: int | Fraction, high: int | Fraction) -> Parsed:
    """An exact number within limits, as a Fraction."""
    return Parsed("number", partial(parse_fraction, low=low, high=high))


def one_of(vocabulary: Vocabulary[Any]) -> Parsed:
    """One of a vocabulary's things, under any of its names."""
    return Parsed(
        vocabulary.what.replace(" ", "_"), vocabulary.parse, tuple(vocabulary.spellings())
    )


def stacked(*decorators: Decorator) -> Decorator:
    """Several options as one, in the order that help lists them."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def refuse_unused(complaint: Message, **options: object) -> None:
    """Refuse the first of these options that was given, since it would be ignored."""
    for name, value in options.items():
        if value is not None:
            raise BadInput(complaint(option=f"--{name.replace('_', '-')}"))


class _File(click.Path):
    """The reading layer checks the file, so that every complaint about one sounds the same."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return Parsed(self.name, parse_path).convert(value, param, ctx)


FILE = _File()

map_argument = click.argument("map_file", metavar="MAP", type=FILE)
json_option = click.option("--json", "as_json", is_flag=True, help="Answer in JSON, for programs.")
exact_option = click.option("--exact", is_flag=True, help="Show exact fractions too.")
all_option = click.option("--all", "show_all", is_flag=True, help="List every option.")
seed_option = click.option(
    "--seed", type=whole(0, MAX_SEED), default=0, show_default=True, help="Seed for the dice."
)
workers_option = click.option(
    "--workers", type=whole(1, MAX_WORKERS), help="Processes to use.  [default: one a core]"
)
