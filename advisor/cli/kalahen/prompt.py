"""The prompt that `follow`, `play` and `quiz` share, at a terminal or on piped lines."""

import sys
from collections.abc import Callable, Iterable

from advisor.cli.output import say, say_closing_notes
from advisor.kalahen.table.clauses import parse_clause
from advisor.kalahen.table.dialogue import Dialogue
from advisor.reading.errors import BadInput
from advisor.reading.files import decode
from advisor.sheets.screen import wrapped
from advisor.wording.table import PROMPT_HELP

MAX_LINE = 1_000

Reader = Callable[[str], str]
"""Shows a prompt and returns the line typed; raises EOFError when there are no more."""


def converse(dialogue: Dialogue) -> None:
    """Ask and answer until the dialogue, the input or the player's patience ends."""
    say_closing_notes()
    at_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    read = _terminal_reader(dialogue) if at_terminal else _read_piped
    show(dialogue.opening())
    shown = None
    try:
        while question := dialogue.question():
            if question != shown:
                show(question.lines)
            shown = question
            try:
                line = read(f"{question.prompt}> ")
                if len(line) > MAX_LINE:
                    raise BadInput(f"the line is too long; the limit is {MAX_LINE:,} characters")
                if parse_clause(line) == ("quit", ""):
                    break
                if parse_clause(line).verb == "help":
                    say(dialogue.help, PROMPT_HELP)
                else:
                    show(dialogue.answer(line))
            except BadInput as error:
                show([f"Not taken: {error}".removesuffix(".") + "." * (str(error)[-1] not in "?!")])
    except EOFError:
        pass
    except KeyboardInterrupt:
        say(*dialogue.closing())
        raise
    say(*dialogue.closing())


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
        raise BadInput("this line is not plain text; send UTF-8")
    line = decode(data).rstrip("\n")
    say(prompt + "".join(c if c.isprintable() else " " for c in line[:MAX_LINE]))
    return line


def _terminal_reader(dialogue: Dialogue) -> Reader:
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
