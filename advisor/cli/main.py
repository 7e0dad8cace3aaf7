"""The `advisor` command: its list of commands, and how a failure reaches the user."""

import errno
import os
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from itertools import zip_longest

import click
from click.shell_completion import CompletionItem

from advisor.cli.help_pages import TranslatedCommand, paragraphs, write_section
from advisor.cli.language import LANGUAGE_OPTION, chosen_language
from advisor.cli.memory import is_out_of_memory, memory_advice
from advisor.cli.output import INTERRUPTED, cautions_told, complain, say, tolerate_legacy_console
from advisor.cli.pasting import as_typed
from advisor.locale.figures import labelled
from advisor.locale.messages import Message, speaking, tr, translated
from advisor.reading.errors import BadInput, NoSolution
from advisor.reading.names import Vocabulary
from advisor.sheets.screen import columns, width
from advisor.trials.limits import collect_seldom

# Each command is the function of its own name in the module given. The summaries stand here so
# that --help and shell completion need not load a solver; short ones keep --help to one screen.
COMMANDS: dict[Message, dict[str, tuple[str, Message]]] = {
    Message("The dice"): {
        "reroll": ("kalahen.reroll", Message("Which dice to keep")),
        "fight": ("kalahen.fight", Message("How many rings to spend")),
        "duel": ("kalahen.duel", Message("Odds against a rival")),
        "dragon": ("kalahen.dragon", Message("Odds against the dragon")),
        "place": ("kalahen.place", Message("A cursed place's best kit")),
        "odds": ("kalahen.odds", Message("Hit chances for each power")),
        "satyrs": ("kalahen.satyrs", Message("What the Satyrs' game pays")),
    },
    Message("Your quest and your box"): {
        "advise": ("kalahen.advise", Message("The best action now")),
        "plan": ("kalahen.plan", Message("A route, turn by turn")),
        "solve": ("kalahen.solve", Message("Perfect play, chests known")),
        "follow": ("kalahen.follow", Message("Your game, at the table")),
        "box": ("kalahen.box", Message("Remember your own box")),
        "board": ("kalahen.board", Message("Check or draw a board")),
        "deck": ("kalahen.deck", Message("Check your cards")),
    },
    Message("Play and practice"): {
        "serve": ("kalahen.serve", Message("Tap instead of typing")),
        "play": ("kalahen.play", Message("Play bots, with a tutor")),
        "quiz": ("kalahen.quiz", Message("Reroll drills")),
        "review": ("kalahen.review", Message("Your mistakes and luck")),
        "replay": ("kalahen.replay", Message("Tell a recorded game")),
        "simulate": ("kalahen.simulate", Message("Bots against bots")),
        "train": ("kalahen.train", Message("Learn your own box")),
    },
    Message("Other games, sheets and proof"): {
        "heroquest": ("heroquest.commands", Message("HeroQuest")),
        "slohar": ("slohar.commands", Message("Les portes de Slohar")),
        "sortileges": ("sortileges.commands", Message("Le Château des Sortilèges")),
        "drachen": ("drachen.commands", Message("Im Schatten des Drachen")),
        "sheet": ("sheet", Message("Odds sheets to print")),
        "validate": ("validate", Message("Put the odds to the test")),
    },
}
_LISTED = {name: entry for group in COMMANDS.values() for name, entry in group.items()}
_MAX_WORDS = 1_000
_TWO_BLOCKS_WIDTH = 80


class _Group(click.Group, TranslatedCommand):
    """Commands that are found however their names are typed, and that take each option once."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = Vocabulary("command", {name: (name,) for name in self.list_commands(ctx)})
        name = names.find(cmd_name) if ctx.resilient_parsing else names.parse(cmd_name)
        if name is None:
            return None
        # A command is declared as a plain one, and gets its manners and its --lang here.
        plain = self._load(name)
        kept = {key: getattr(plain, key) for key in ("callback", "help", "epilog")}
        kept["params"] = [*plain.params, LANGUAGE_OPTION]
        if isinstance(plain, click.Group):
            return _Group(name, plain.commands, **kept)
        return TranslatedCommand(name, context_settings=plain.context_settings, **kept)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        _, command, rest = super().resolve_command(ctx, args)
        if command is not None and not ctx.resilient_parsing:
            _refuse_repeats(command, ctx, rest)
        return command.name if command else None, command, rest

    def invoke(self, ctx: click.Context) -> object:
        if not ctx.args and not ctx._protected_args:
            raise click.exceptions.NoArgsIsHelpError(ctx)
        return super().invoke(ctx)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        TranslatedCommand.format_options(self, ctx, formatter)
        self.format_commands(ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (name, translated(paragraphs(self._load(name).help)[0]))
            for name in self.list_commands(ctx)
        ]
        write_section(formatter, tr("Commands:"), rows)

    def _load(self, name: str) -> click.Command:
        return self.commands[name]


class _Advisor(_Group):
    """The top group, which loads only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_LISTED)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, as_typed(args))

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        # On one line, so that the commands fit a screen.
        formatter.write_paragraph()
        formatter.write_text(f"{tr('Options:')} --lang en|fr, --version, -h, --help")
        self.format_commands(ctx, formatter)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        blocks = [
            [
                labelled(heading(), "").rstrip(),
                *(f"  {line}" for line in columns((n, said()) for n, (_, said) in its.items())),
            ]
            for heading, its in COMMANDS.items()
        ]
        if width() < _TWO_BLOCKS_WIDTH:
            formatter.write("\n".join(line for block in blocks for line in ("", *block)))
            return
        rows = [
            row
            for pair in zip(blocks[::2], blocks[1::2], strict=True)
            for row in (("", ""), *zip_longest(*pair, fillvalue=""))
        ]
        formatter.write("\n".join(columns(rows)))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        names = [name for name in _LISTED if name.startswith(incomplete)]
        options = click.Command.shell_complete(self, ctx, incomplete)
        return [*(CompletionItem(name, help=_LISTED[name][1]()) for name in names), *options]

    def _load(self, name: str) -> click.Command:
        command: click.Command = getattr(import_module(f"advisor.cli.{_LISTED[name][0]}"), name)
        return command


def _refuse_repeats(command: click.Command, parent: click.Context, arguments: list[str]) -> None:
    """click would keep the last value in silence, and `--rings r --rings y` lose a ring."""
    trial = click.Context(command, parent, resilient_parsing=True)
    *_, given = command.make_parser(trial).parse_args(list(arguments))
    for option, times in Counter(given).items():
        if not isinstance(option, click.Option) or option.multiple:
            continue
        if times > 1 and (option.secondary_opts or not option.is_flag):
            name = "/".join([option.opts[-1], *option.secondary_opts])
            raise BadInput(tr("{name} is given twice; keep one", name=name))


@click.group(
    cls=_Advisor, params=[LANGUAGE_OPTION], context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="kalahen-advisor")
def advisor() -> None:
    """Advice for Kalahen. Example: advisor reroll 3 2 1p --power 12"""


def run(arguments: Sequence[str] | None = None) -> int:
    """Answer one command line, and return its exit status."""
    words = sys.argv[1:] if arguments is None else arguments
    with speaking(chosen_language(as_typed(words[:_MAX_WORDS]))):
        return _status(arguments)


def _status(arguments: Sequence[str] | None) -> int:
    try:
        return _answer(arguments)
    except click.ClickException as error:
        return complain(error.format_message(), 2)
    except BadInput as error:
        return complain(str(error), 2)
    except NoSolution as error:
        return complain(str(error), 1)
    except (click.Abort, KeyboardInterrupt):
        return complain(tr("interrupted"), INTERRUPTED)
    except Exception as error:
        if is_out_of_memory(error):
            return complain(memory_advice(sys.argv[1:] if arguments is None else arguments), 1)
        if isinstance(error, OSError):
            return _unwritten(error)
        raise


def _answer(arguments: Sequence[str] | None) -> int:
    if len(sys.argv[1:] if arguments is None else arguments) > _MAX_WORDS:
        raise BadInput(
            tr("the command has too many words; the limit is {limit:,}", limit=_MAX_WORDS)
        )
    try:
        with cautions_told():
            status = advisor.main(arguments, prog_name="advisor", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        say(error.format_message())
        return 0
    return status if isinstance(status, int) else 0


def _unwritten(error: OSError) -> int:
    from advisor.reading.files import reason

    if error.filename is not None:
        return complain(labelled(error.filename, reason(error)), 2)
    # What is still buffered could not be written either, and would fail again at exit.
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # Windows reports a closed pipe as an invalid argument, which click does not know.
    if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32"):
        return 1
    return complain(tr("the answer cannot be written: {reason}", reason=reason(error)), 2)


def main() -> None:
    """The console script."""
    tolerate_legacy_console()
    collect_seldom()
    # Exact answers can run to more digits than Python converts by default.
    sys.set_int_max_str_digits(100_000)
    sys.exit(run())
