"""What the prompt asks of `follow`, `play` and `quiz` alike."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

_WIDTH = 100


def paragraph(sentences: Iterable[str], label: str = "") -> list[str]:
    """Lines that break only between sentences, so that a throw is never split."""
    lines: list[str] = []
    for sentence in sentences:
        if lines and len(lines[-1]) + len(sentence) < _WIDTH:
            lines[-1] += f" {sentence}"
        else:
            lines.append((" " * len(label) if lines else label) + sentence)
    return lines


class Question(NamedTuple):
    """`lines` are shown when they are new, and `prompt` each time."""

    lines: list[str]
    prompt: str


class Dialogue(Protocol):
    """A conversation, a typed line at a time."""

    help: str

    def opening(self) -> list[str]:
        """What to say before the first question."""

    def question(self) -> Question | None:
        """What is asked now; nothing once it is all over."""

    def answer(self, line: str) -> list[str]:
        """Act on a line and tell what came of it, or raise BadInput and change nothing."""

    def words(self) -> Iterable[str]:
        """What completion should offer now."""

    def closing(self) -> list[str]:
        """What to say on leaving."""
