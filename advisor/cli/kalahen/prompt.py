"""The prompt that `follow`, `play` and `quiz` share, at a terminal or on piped lines."""

import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from typing import NamedTuple, Protocol

from advisor.cli.output import say, say_closing_notes
from advisor.cli.typed.help_text import prompt_help
from advisor.cli.typed.parser import parse_command
from advisor.kalahen.position import Decision, Position
from advisor.locale.messages import Message, speaking, tr
from advisor.reading.errors import BadInput
from advisor.reading.files import decode
from advisor.reading.names import fold
from advisor.sheets.screen import wrapped

MAX_LINE = 1_000
DECISION_LABELS = {
    Decision.RINGS: Message("rings", "prompt"),
    Decision.PACK: Message("pack", "prompt"),
    Decision.MOVE: Message("move", "prompt"),
    Decision.SEARCH: Message("search", "prompt"),
    Decision.SPELL: Message("spell", "prompt"),
    Decision.FIGHT: Message("fight", "prompt"),
    Decision.THROW: Message("throw", "prompt"),
    Decision.CARD: Message("card", "prompt"),
    Decision.SHOP: Message("shop", "prompt"),
    Decision.STAKE: Message("stake", "prompt"),
    Decision.TRAP: Message("trap", "prompt"),
    Decision.INVITE: Message("invite", "prompt"),
    Decision.JOIN: Message("join", "prompt"),
    Decision.STEAL: Message("steal", "prompt"),
    Decision.END: Message("end", "prompt"),
}

Reader = Callable[[str], str]
"""Shows a prompt and returns the line typed; raises EOFError when there are no more."""


class Asked(NamedTuple):
    """`lines` are shown when they are new, and `label` each time."""

    lines: list[str]
    label: str


class Prompted(Protocol):
    """A dialogue, a typed line at a time."""

    @property
    def position(self) -> Position:
        """What tells which names a line may hold."""

    def help(self) -> list[str]:
        """The words that it takes."""

    def words(self) -> Iterable[str]:
        """What completion should offer now."""

    def opening(self) -> list[str]:
        """What to say before the first question."""

    def question(self) -> Asked | None:
        """What is asked now; nothing once it is all over."""

    def answer(self, line: str, command: str | None = None) -> list[str]:
        """Act on a line, or on the command that it is, or raise BadInput and change nothing."""

    def closing(self) -> list[str]:
        """What to say on leaving."""


def converse(dialogue: Prompted) -> None:
    """Ask and answer until the dialogue, the input or the player's patience ends."""
    at_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    read = _terminal_reader(dialogue) if at_terminal else _read_piped
    say_closing_notes()
    show(dialogue.opening())
    shown = None
    try:
        while question := dialogue.question():
            if question != shown:
                show(question.lines)
            shown = question
            try:
                if (reply := reply_to(dialogue, read(f"{question.label}> "))) is None:
                    break
                show(reply)
            except BadInput as error:
                refusal = tr("Not taken: {reason}", reason=error)
                show([refusal if refusal.endswith((".", "?", "!")) else f"{refusal}."])
    except EOFError:
        pass
    except KeyboardInterrupt:
        say(*dialogue.closing())
        raise
    say(*dialogue.closing())


def reply_to(dialogue: Prompted, line: str) -> list[str] | None:
    """What a line brings about; nothing if it says to leave."""
    if len(line) > MAX_LINE:
        raise BadInput(tr("the line is too long; the limit is {most:,} characters", most=MAX_LINE))
    command = parse_command(line, dialogue.position)
    if command != "help":
        return None if command == "quit" else dialogue.answer(line, command)
    # Whoever asks in French is answered in French.
    with speaking("fr") if "aide" in fold(line) else nullcontext():
        return [*dialogue.help(), prompt_help()]


def show(lines: Iterable[str]) -> None:
    """Print lines, folding any that is too wide."""
    for line in lines:
        say(*wrapped(line, "    "))


def _read_piped(prompt: str) -> str:
    """The line is shown after its prompt, so that the output reads as a dialogue."""
    stream = sys.stdin and sys.stdin.buffer
    data = rest = stream.readline(4 * MAX_LINE + 8) if stream else b""
    if not data:
        raise EOFError
    while rest and not rest.endswith(b"\n"):
        rest = stream.readline(4 * MAX_LINE)
    if b"\0" in data:
        raise BadInput(tr("this line is not plain text; send UTF-8"))
    line = decode(data).rstrip("\n")
    say(prompt + "".join(c if c.isprintable() else " " for c in line[:MAX_LINE]))
    return line


def _terminal_reader(dialogue: Prompted) -> Reader:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.shortcuts import CompleteStyle

    words = WordCompleter(lambda: list(dict.fromkeys(dialogue.words())), ignore_case=True)
    session: PromptSession[str] = PromptSession(
        completer=words, complete_style=CompleteStyle.READLINE_LIKE
    )

    def read(prompt: str) -> str:
        while True:
            try:
                return session.prompt([("bold", prompt)])
            except KeyboardInterrupt:
                # As in a shell, Ctrl-C drops a line half typed; on an empty one it leaves.
                if not session.default_buffer.text:
                    raise

    return read
