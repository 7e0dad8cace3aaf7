"""`play` at the prompt: each line is parsed, played, saved and told."""

from collections.abc import Iterable, Sequence

from advisor.cli.kalahen.prompt import DECISION_LABELS, Asked
from advisor.cli.output import typeable
from advisor.cli.typed import help_text
from advisor.cli.typed.line_parts import Line
from advisor.cli.typed.parser import parse_played
from advisor.kalahen.advice.answer import hint_lines, option_lines
from advisor.kalahen.engine.story import outcome_of
from advisor.kalahen.position import Position
from advisor.kalahen.table import play_text
from advisor.kalahen.table.match_file import MatchFile
from advisor.kalahen.table.play import Play
from advisor.kalahen.table.table_text import whole_position
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


class PlayPrompt:
    def __init__(self, play: Play, players: Sequence[str], file: MatchFile) -> None:
        self._play, self._players, self._file = play, tuple(players), file
        self._hinted = False

    @property
    def position(self) -> Position:
        return self._play.position

    def help(self) -> list[str]:
        return help_text.play_help()

    def words(self) -> Iterable[str]:
        return help_text.completions(self.position, reports=False)

    def opening(self) -> list[str]:
        started = self._play.start()
        self._keep(started.play)
        self._play.warm_up()
        return [
            play_text.seating_line(self._play.match, self._players),
            tr("Enter gives a hint, and Enter again takes it; help tells the rest."),
            *play_text.story_lines(started.seen),
        ]

    def question(self) -> Asked | None:
        question = self._play.question()
        if question is None:
            return None
        label = DECISION_LABELS[question.position.pending.decision]()
        return Asked(play_text.choice_lines(question), label)

    def answer(self, line: str, command: str | None = None) -> list[str]:
        play = self._play
        if command == "undo":
            self._keep(play.undo())
            return [tr("Undone.")]
        if command == "show":
            return whole_position(play.position)
        if command == "new":
            raise BadInput(tr("this game is not over; for another one, play a new file"))
        if command or not (Line(line) or self._hinted):
            self._hinted = True
            return (option_lines if command == "options" else hint_lines)(play.advice())
        played = play.take(parse_played(line, play.position))
        if played.warning:
            self._play, self._hinted = played.play, True
            return play_text.costly_move_lines(played.warning)
        self._keep(played.play)
        return play_text.story_lines(played.seen)

    def closing(self) -> list[str]:
        game, path = self._play.match.game, typeable(self._file.path)
        if not game.ending:
            return [tr("Saved. To go on: advisor play {path}", path=path)]
        review = tr("To see how you played: advisor review {path}", path=path)
        return ["", outcome_of(game, self._players), review]

    def _keep(self, play: Play) -> None:
        self._file.save(play.match)
        self._play, self._hinted = play, False
