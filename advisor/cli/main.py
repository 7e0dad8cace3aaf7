"""The `advisor` command: its list of commands, and how a failure reaches the user."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from advisor.cli.output import complain, tolerate_legacy_console
from advisor.reading.errors import BadInput, NoSolution
from advisor.reading.names import Vocabulary

# Each command is the function of its own name in the module given. The summaries stand here so
# that --help and shell completion need not load a solver.
COMMANDS: dict[str, dict[str, tuple[str, str]]] = {
    "The dice": {
        "reroll": ("reroll", "Which dice to keep"),
        "fight": ("fights", "How many rings to spend on a monster"),
        "duel": ("duel", "Odds and secret rings against a rival"),
        "dragon": ("fights", "Your chance against the dragon"),
        "place": ("place", "A cursed place's odds, and what to bring"),
        "odds": ("fights", "Hit chances by power, rings and bonus"),
        "satyrs": ("fights", "What the Satyrs' game pays"),
    },
    "The quest": {
        "advise": ("advise", "The best action now"),
        "plan": ("plan", "A route, turn by turn, with what to buy"),
        "solve": ("solve", "Perfect play when the chests are known"),
        "follow": ("follow", "Follow your game at the table"),
        "board": ("board", "Check or draw a board"),
        "sheet": ("sheet", "Odds sheets to print"),
    },
    "Practice and proof": {
        "play": ("play", "Play against bots, with a tutor"),
        "quiz": ("quiz", "Reroll drills"),
        "review": ("review", "A game's mistakes and luck"),
        "replay": ("replay", "Tell a recorded game"),
        "simulate": ("simulate", "A tournament between bots"),
        "validate": ("validate", "Check the odds in simulated play"),
    },
    "Other games": {
        "heroquest": ("heroquest", "HeroQuest"),
        "slohar": ("slohar", "Les portes de Slohar"),
        "sortileges": ("sortileges", "Le Château des Sortilèges"),
        "drachen": ("drachen", "Im Schatten des Drachen"),
    },
}
_MODULES = {name: module for group in COMMANDS.values() for name, (module, _) in group.items()}
_INTERRUPTED = 130


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        names = Vocabulary("command", {name: (name,) for name in _MODULES})
        name = names.find(cmd_name) if ctx.resilient_parsing else names.parse(cmd_name)
        if name is None:
            return None
        command: click.Command = getattr(import_module(f"advisor.cli.{_MODULES[name]}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, group in COMMANDS.items():
            with formatter.section(heading):
                formatter.write_dl([(name, summary) for name, (_, summary) in group.items()])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kalahen-advisor")
def advisor() -> None:
    """Odds, routes and advice for Kalahen. Try: advisor reroll 3 2 1p --power 12"""


def run(arguments: Sequence[str] | None = None) -> int:
    """Answer one command line, and return its exit status."""
    try:
        status = advisor.main(arguments, prog_name="advisor", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        return complain(error.format_message(), 2)
    except BadInput as error:
        return complain(str(error), 2)
    except NoSolution as error:
        return complain(str(error), 1)
    except (click.Abort, KeyboardInterrupt):
        return complain("interrupted", _INTERRUPTED)
    except OSError as error:
        # What is still buffered could not be written either, and would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return complain(str(error), 2)
    return status if isinstance(status, int) else 0


def main() -> None:
    """The console script."""
    tolerate_legacy_console()
    # Exact answers can run to more digits than Python converts by default.
    sys.set_int_max_str_digits(100_000)
    sys.exit(run())
