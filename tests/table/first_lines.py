"""Scores the prompt on the lines of tests/data/first-lines: `python -m tests.table.first_lines`.

A case's `setup` is lines of the short form, parted by ` / `. They start from castle B with a red,
a yellow and a green ring, against Marie A, Paul D and Luc F; or, after `new`, from no game.
`expected` lists what would be right, parted by ` | `: a line of the short form, which must give
the same position and the same actions and rolls; `-`, a line taken that changes nothing; `?`, a
question that changes nothing; or `!` and a command.
"""

from collections import Counter
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import NamedTuple

from advisor.cli.kalahen.follow_prompt import FollowPrompt
from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.parser import parse_command
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.table.choices import RememberingAdviser
from advisor.kalahen.table.entries import MOVED, SET
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.player_record import PlayerRecord
from advisor.reading.errors import BadInput

DATA = Path(__file__).parents[1] / "data" / "first-lines"
KIT = Rings(red=1, yellow=1, green=1)
FRIENDS = {"A": "Marie", "D": "Paul", "F": "Luc"}


class Outcome(StrEnum):
    UNDERSTOOD = "understood"
    REFUSED = "refused"
    """Nothing changed, and the answer was not the one wanted."""
    MISREAD = "misread"
    """The game changed, or ended, in a way that was not meant."""


class Case(NamedTuple):
    situation: str
    line: str
    meaning: str
    setup: str
    expected: str


def cases(name):
    lines = (DATA / f"{name}.tsv").read_text("utf-8").splitlines()
    return [Case(*line.split("\t")) for line in lines if not line.startswith("#")][1:]


class Unsaved:
    """Stands for a game's files."""

    def __init__(self, record):
        self.record = record

    def catch_up(self):
        return []

    def save(self, record, new_game=False):
        self.record = record
        return []


@cache
def first_turn():
    rivals = tuple(Rival(castle, castle, rings=KIT, name=name) for castle, name in FRIENDS.items())
    return PlayerRecord.of(FollowedGame.at(Position("B", "B", rings=KIT, rivals=rivals)))


class Table:
    def __init__(self, setup):
        lines = [line for line in setup.split(" / ") if line]
        is_new = lines[:1] == ["new"]
        self._files = Unsaved(None if is_new else first_turn())
        self._prompt = FollowPrompt(self._files, Position("A", "A"), RememberingAdviser())
        for line in lines[is_new:]:
            self.play(line)

    def play(self, line):
        self._prompt.answer(line)
        assert not self._asks_the_road(), line
        return self

    def reply(self, line):
        """The kind of answer, as `expected` spells it, and its text."""
        if command := parse_command(line, self._prompt.position):
            return f"!{command}", ""
        try:
            text = " ".join(self._prompt.answer(line))
        except BadInput as error:
            return "?" if isinstance(error, Ambiguous) else "", str(error)
        return ("?", self._prompt._road) if self._asks_the_road() else ("-", text)

    def _asks_the_road(self):
        return self._prompt._road is not None

    @property
    def game(self):
        record = self._files.record
        if record is None:
            return None
        entries = [it.entry for it in record.entries if it.entry.kind not in (SET, MOVED)]
        now = record.now
        return now.position, now.kind_due, now.game.winner, entries, self._prompt._opening


def judged(case):
    """The outcome, and what the prompt answered."""
    table = Table(case.setup)
    before, right = table.game, case.expected.split(" | ")
    games = [Table(case.setup).play(it).game for it in right if it[0] not in "-?!"]
    assert before not in games
    kind, text = table.reply(case.line)
    if table.game != before:
        outcome = Outcome.UNDERSTOOD if table.game in games else Outcome.MISREAD
    elif kind in right:
        outcome = Outcome.UNDERSTOOD
    else:
        outcome = Outcome.MISREAD if kind in ("!undo", "!quit", "!new") else Outcome.REFUSED
    return outcome, f"{kind} {text}".strip()


if __name__ == "__main__":
    for path in sorted(DATA.glob("*.tsv")):
        results = [(case, *judged(case)) for case in cases(path.stem)]
        for case, outcome, answer in results:
            if outcome is not Outcome.UNDERSTOOD or answer.startswith("?"):
                print(f"{outcome}: {case.line}  =>  {answer}")
        counts = Counter(outcome for _, outcome, _ in results)
        print(f"Set {path.stem}:", ", ".join(f"{counts[it]} {it}" for it in Outcome))
