"""`quiz` at the prompt."""

from collections.abc import Iterable

from advisor.cli.kalahen.prompt import Asked
from advisor.cli.typed import help_text
from advisor.cli.typed.line_parts import NAME_THE_DICE
from advisor.cli.typed.parser import parse_kept, throwing
from advisor.kalahen.position import Position
from advisor.kalahen.table.quiz import Quiz
from advisor.locale.messages import trc
from advisor.reading.errors import BadInput


class QuizPrompt:
    def __init__(self, quiz: Quiz) -> None:
        self._quiz = quiz

    @property
    def position(self) -> Position:
        question = self._quiz.question()
        return throwing(question.drill.throw.dice if question else ())

    def help(self) -> list[str]:
        return help_text.quiz_help()

    def words(self) -> Iterable[str]:
        return help_text.QUIZ_WORDS

    def opening(self) -> list[str]:
        return self.help()

    def question(self) -> Asked | None:
        question = self._quiz.question()
        return Asked(question.lines(), trc("prompt", "keep")) if question else None

    def answer(self, line: str, command: str | None = None) -> list[str]:
        if command:
            raise BadInput(NAME_THE_DICE())
        self._quiz = self._quiz.take(parse_kept(line, self.position))
        return self._quiz.marks[-1].lines()

    def closing(self) -> list[str]:
        return self._quiz.score().lines()
