"""`follow` at the prompt: each line is parsed, played, saved and echoed."""

from collections.abc import Iterable
from dataclasses import replace

from advisor.cli.kalahen.prompt import DECISION_LABELS, Asked
from advisor.cli.typed import help_text
from advisor.cli.typed.follow_parser import FollowParser, RoadAsked
from advisor.cli.typed.openings import parse_castle
from advisor.kalahen.advice.answer import hint_lines, option_lines
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.table import follow_text
from advisor.kalahen.table.choices import Adviser
from advisor.kalahen.table.follow import Decide, Follow, FollowQuestion, Opening
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.requests import Request, request_of, request_text
from advisor.kalahen.table.steps import Due
from advisor.kalahen.table.table_text import whole_position
from advisor.locale.figures import capitalised, in_series
from advisor.locale.messages import Message, tr, trc
from advisor.reading.errors import BadInput

_DECISIONS = DECISION_LABELS | {
    # The roll that follows these may be typed straight away.
    Decision.SEARCH: Message("search or event", "prompt"),
    Decision.FIGHT: Message("rings or dice", "prompt"),
    Decision.THROW: Message("keep or new dice", "prompt"),
}
_OPENINGS = {
    Opening.CASTLE: Message("castle", "prompt"),
    Opening.RIVALS: Message("rivals", "prompt"),
    Opening.RULES: Message("rules", "prompt"),
}
_REQUESTS: dict[Due | Luck, Message] = {
    Due.SAW: Message("cards", "prompt"),
    Due.SPENT: Message("rings", "prompt"),
    Due.TOTAL: Message("total", "prompt"),
    Due.LOST: Message("lost", "prompt"),
    Due.JOINED: Message("comes", "prompt"),
    Luck.GOLD: Message("gold", "prompt"),
    Luck.HEALING: Message("healing", "prompt"),
    Luck.EVENT: Message("event", "prompt"),
    Luck.VOYAGE: Message("voyage", "prompt"),
    Luck.POWER: Message("power", "prompt"),
    Luck.WOUND: Message("wound", "prompt"),
    Luck.FOREST: Message("forest", "prompt"),
    Luck.TARGET: Message("target", "prompt"),
    Luck.MONSTER: Message("monster", "prompt"),
    Luck.DICE: Message("dice", "prompt"),
}


class FollowPrompt:
    """`blank` is a position with the board, deck and rules that a new game would have."""

    def __init__(self, files: GameFiles, blank: Position, adviser: Adviser) -> None:
        self._files, self._blank, self._adviser = files, blank, adviser
        self._parser = FollowParser()
        self._opening: tuple[Opening, ...] = ()
        self._road: str | None = None
        self._left = False

    @property
    def position(self) -> Position:
        record = self._files.record
        return record.now.position if record else self._blank

    def help(self) -> list[str]:
        return help_text.follow_help()

    def words(self) -> Iterable[str]:
        return help_text.completions(self.position, reports=True)

    def opening(self) -> list[str]:
        record, path, position = self._files.record, self._files.path, self.position
        if record is None:
            state = tr("A new game, in {path}.", path=path)
        else:
            resumed = tr("Resuming {path}.", path=path)
            state = resumed if record.entries else tr("Following {path}.", path=path)
        how = tr("Every step is saved. Enter takes the advice; help tells the rest.")
        lines = [
            f"{state} {how}",
            *stand_in_notes(position.board, position.deck),
            tr("Dice odds are exact; the rest are estimates, and options gives their range."),
        ]
        if record and record.now.decision is not Decision.MOVE:
            lines += ["", *whole_position(position)[:2]]
        return lines

    def question(self) -> Asked | None:
        if self._left:
            return None
        if self._road:
            return Asked([self._road], trc("prompt", "road"))
        follow = self._follow()
        question = follow.question() if follow else Opening.CASTLE
        return Asked(follow_text.question_lines(question), _label(question))

    def answer(self, line: str, command: str | None = None) -> list[str]:
        asked, self._road = self._files.record, None
        notes, record = self._files.catch_up(), self._files.record
        if asked is not record and (asked and asked.text()) != (record and record.text()):
            self._opening = ()
            self._parser.forget()
            return [*notes, tr("The game was changed from elsewhere, so that line was not taken.")]
        follow = self._follow()
        if follow is None:
            castle = parse_castle(line, self._blank)
            return self._keep(Follow.new(castle, self._blank, self._adviser))
        if command:
            self._parser.forget()
            return notes + self._obey(command, follow)
        if follow.now.due is Due.NOTHING and not line.strip():
            self._left = True
            return []
        try:
            after, happenings = follow.keep(self._parser.read(line, follow))
        except RoadAsked as asking:
            self._road = capitalised(asking.question)
            return notes
        if follow.opening:
            seated = follow.opening[0] is Opening.RIVALS
            return (
                notes
                + self._keep(after)
                + (follow_text.table_lines(self.position) if seated else [])
            )
        echo = follow_text.happening_lines(happenings)
        if not happenings and after.now.due is not Due.ACTION:
            echo += follow_text.question_lines(after.question())
        return notes + echo + self._keep(after)

    def closing(self) -> list[str]:
        files = self._files
        if files.record is None:
            return [tr("No game was started.")]
        if files.record.now.due is Due.NOTHING:
            return [tr("To see how you played: advisor review {path}", path=files.record_path)]
        return [tr("Saved. To go on: advisor follow {path}", path=files.path)]

    def _follow(self) -> Follow | None:
        record = self._files.record
        return Follow(record, self._adviser, self._opening) if record else None

    def _keep(self, follow: Follow, *, new_game: bool = False) -> list[str]:
        notes = self._files.save(follow.record, new_game=new_game)
        self._opening = follow.opening
        return notes

    def _obey(self, command: str, follow: Follow) -> list[str]:
        now = follow.now
        if command == "undo":
            earlier, undone = follow.undo()
            return [*follow_text.undone_lines(undone), *self._keep(earlier)]
        if command == "new":
            notes = self._keep(follow.rematch(), new_game=True)
            return notes + follow_text.table_lines(self.position)
        if command == "show":
            return whole_position(now.position)
        question = replace(follow, opening=()).question()
        if not isinstance(question, Decide):
            request = request_text(request_of(now))
            raise BadInput(in_series([tr("there is nothing to decide"), request]))
        return (hint_lines if command == "hint" else option_lines)(question.advice)


def _label(question: FollowQuestion) -> str:
    if isinstance(question, Opening):
        return _OPENINGS[question]()
    if isinstance(question, Decide):
        return _DECISIONS[question.position.pending.decision]()
    return _REQUESTS[question.kind]() if isinstance(question, Request) else trc("prompt", "over")
