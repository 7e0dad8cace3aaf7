"""The dialogue that follows one player's real game."""

from collections.abc import Callable, Iterable

from advisor.kalahen import rules
from advisor.kalahen.advice.answer import hint_lines, option_lines
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.position import Decision, Pending, Position
from advisor.kalahen.rules.places import CASTLE_NAMES
from advisor.kalahen.table import table_text
from advisor.kalahen.table.choosing import Adviser
from advisor.kalahen.table.clauses import VERBS, parse_clause
from advisor.kalahen.table.dialogue import Question, paragraph
from advisor.kalahen.table.followed_game import POSITION, SET, Due, Entry, FollowedGame
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.hearing import Hearing
from advisor.kalahen.table.player_record import PlayerRecord
from advisor.reading.errors import BadInput
from advisor.wording import table as words
from advisor.wording.figures import listed

_FIRST_QUESTION = Question(["Which castle is yours?"], "castle")
_FURTHER_QUESTIONS = (
    Question(
        ["Which castles do your rivals have? (like A C F; Enter to leave them out)"], "rivals"
    ),
    Question(
        ["Any optional rules? (traps, levitation, collaboration, satyrs or all; Enter for none)"],
        "rules",
    ),
)
"""Each is answered by the note that its prompt names."""
_PROMPTS = {
    Decision.SEARCH: "search or event",
    Decision.FIGHT: "rings or dice",
    Decision.THROW: "keep or new dice",
}
"""Where the roll that follows a decision may be typed straight away."""


class Companion:
    """`blank` is a position with the board, deck and rules that a new game would have."""

    help = words.FOLLOW_HELP

    def __init__(
        self,
        notebook: GameFiles,
        blank: Position,
        counsel: Adviser,
        warnings: Callable[[Position], list[str]],
    ) -> None:
        self._notebook, self._blank = notebook, blank
        self._counsel, self._warnings = counsel, warnings
        self._questions: list[Question] = []
        self._left = False

    def opening(self) -> list[str]:
        diary, path = self._notebook.diary, self._notebook.path
        state = "A new game, in" if diary is None else "Resuming" if diary.entries else "Following"
        lines = [
            f"{state} {path}. Every step is saved. Enter takes the advice; help tells the rest.",
            *self._warnings(diary.now.position if diary else self._blank),
            "Dice odds are exact; the rest are estimates, and options gives their range.",
        ]
        if diary and diary.now.decision is not Decision.MOVE:
            lines += ["", *table_text.whole_position(diary.now.position)[:2]]
        return lines

    def question(self) -> Question | None:
        diary = self._notebook.diary
        if self._left:
            return None
        if diary is None:
            return _FIRST_QUESTION
        if self._questions:
            return self._questions[0]
        now = diary.now
        if now.decision is None:
            return _report_question(now)
        lines = hint_lines(self._counsel(now.position))
        if now.decision is Decision.MOVE:
            lines[:0] = table_text.turn_lines(now.position, now.moves + 1)
        elif now.decision is Decision.THROW:
            lines.insert(0, table_text.fight_line(now.position))
        return Question(lines, _PROMPTS.get(now.decision, now.decision))

    def answer(self, line: str) -> list[str]:
        asked = self._notebook.diary
        notes, diary = self._notebook.catch_up(), self._notebook.diary
        if asked is not diary and (asked and asked.text()) != (diary and diary.text()):
            self._questions = []
            return [*notes, "The game was changed from elsewhere, so that line was not taken."]
        if diary is None:
            return self._begin(line)
        command = parse_clause(line)
        if command.verb in words.COMMANDS and not command.rest:
            return notes + self._obey(command.verb, diary)
        if self._questions:
            typed = line.replace(",", " ").strip()
            if typed:
                notes += self._hear(f"{self._questions[0].prompt} {typed}", diary)[1]
            self._questions.pop(0)
            return notes
        if diary.now.due is Due.NOTHING and not line.strip():
            self._left = True
            return []
        echo, trouble = self._hear(line, diary)
        return notes + echo + trouble

    def words(self) -> Iterable[str]:
        diary = self._notebook.diary
        position = diary.now.position if diary else self._blank
        return [*table_text.names_in_play(position), *VERBS.spellings()]

    def closing(self) -> list[str]:
        notebook = self._notebook
        if notebook.diary is None:
            return ["No game was started."]
        if notebook.diary.now.due is Due.NOTHING:
            return [f"To see how you played: advisor review {notebook.record_path}"]
        return [f"Saved. To go on: advisor follow {notebook.path}"]

    def _begin(self, line: str) -> list[str]:
        blank, castle = self._blank, CASTLE_NAMES.parse(line)
        if castle not in blank.board.castles:
            raise BadInput(
                f"this board has no castle {castle}; use {', '.join(blank.board.castles)}"
            )
        first_rings = Pending(Decision.RINGS, due=rules.START_RINGS)
        start = Position(
            castle,
            castle,
            pending=first_rings,
            rules=blank.rules,
            board=blank.board,
            deck=blank.deck,
        )
        notes = self._notebook.save(PlayerRecord.of(FollowedGame.at(start)))
        self._questions = list(_FURTHER_QUESTIONS[: 2 if blank.rules == rules.HouseRules() else 1])
        return notes

    def _hear(self, line: str, diary: PlayerRecord) -> tuple[list[str], list[str]]:
        """The echo of a line, and any trouble in saving it."""
        hearing = Hearing(diary.now, self._counsel)
        hearing.hear(line)
        if not hearing.entries:
            return ["That changes nothing."], []
        return paragraph(hearing.told), self._notebook.save(diary.with_line(hearing.entries))

    def _obey(self, command: str, diary: PlayerRecord) -> list[str]:
        now = diary.now
        if command == "undo":
            earlier = diary.undone()
            steps = [_entry_text(page.entry) for page in diary.entries.since(len(earlier.entries))]
            return [f"Undone: {', '.join(steps)}.", *self._notebook.save(earlier)]
        if command == "show":
            return table_text.whole_position(now.position)
        if now.decision is None:
            raise BadInput(f"there is nothing to decide; {table_text.request(now)}")
        advice = self._counsel(now.position)
        return (hint_lines if command == "hint" else option_lines)(advice)


def _entry_text(entry: Entry) -> str:
    if entry.kind == POSITION:
        return "the edit of the file"
    if entry.kind == SET:
        return f"the change of {listed(list(entry.value))}"
    return str(entry.value) if entry.kind == Due.ACTION else f"{entry.kind} {entry.value}"


def _ending(now: FollowedGame) -> str:
    winner = now.game.winner
    if winner is None:
        return "Your warrior is dead."
    if winner == ME:
        return "You have won!"
    return f"Castle {now.game.state.warriors[winner].castle} has won."


def _report_question(now: FollowedGame) -> Question:
    request = table_text.request(now)
    if now.due is Due.NOTHING:
        return Question([f"{_ending(now)} That was turn {now.moves}; {request}."], "over")
    prompt = {Due.SAW: "cards", Due.SPENT: "rings", Due.TOTAL: "total", Due.JOINED: "comes"}
    return Question([f"{request[0].upper()}{request[1:]}."], prompt.get(now.due, now.kind_due))
