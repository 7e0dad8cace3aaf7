"""The lines of a followed game, each of which may hold several steps."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace

from advisor.cli.typed.line_parts import Ambiguous, Clause, Line, is_magic
from advisor.cli.typed.note_clauses import parse_note
from advisor.cli.typed.openings import parse_rivals, parse_rules
from advisor.cli.typed.parser import read_either_way, with_castles
from advisor.cli.typed.sentences.line import Sentences
from advisor.cli.typed.sentences.meanings import Word
from advisor.cli.typed.sentences.sentence import Scene
from advisor.cli.typed.sentences.tokens import tokens_of
from advisor.cli.typed.short_form import clause_steps, next_clause
from advisor.cli.typed.unsaid_colours import require_colours
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import parse_series
from advisor.kalahen.rules.places import Place, Terrain
from advisor.kalahen.table import steps
from advisor.kalahen.table.draft import Draft, Happening
from advisor.kalahen.table.entries import POSITION, SET
from advisor.kalahen.table.follow import Follow, Opening
from advisor.kalahen.table.followed_game import GAME_OVER
from advisor.kalahen.table.requests import request_of, request_text
from advisor.kalahen.table.rival_roads import WhichRoad
from advisor.kalahen.table.steps import Due, FollowStep, ListChange
from advisor.locale.figures import in_series
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import fold

_Ways = Mapping[tuple[Place, Place], Terrain | None]
"""How each rival went to a place, as the player has answered: by a terrain, or by magic."""
_NAMING = re.compile(
    r"(?i)\s*(name|nom|rivals|rivaux|adversaires)\b|.*\b(s['’ ]?appelle|is called)\b"
)


class RoadAsked(Ambiguous):
    """The line is kept, and the next one may say which way the rival went."""

    def __init__(self, question: str) -> None:
        super().__init__(question)
        self.question = question


class FollowParser:
    """Remembers of one line only what the next may refer to."""

    def __init__(self) -> None:
        self._last_rival: Place | None = None
        self._latest: list[Happening] = []
        self._waiting: tuple[str, _Ways, steps.RivalWalks] | None = None

    def forget(self) -> None:
        """For when the game has changed by other means than a line read here."""
        self._latest, self._waiting = [], None

    def read(self, text: str, follow: Follow) -> Draft:
        """The steps of a line, played on a draft of the game."""
        text, ways = self._with_answer(text, follow.now.position)
        if follow.now.due is Due.ROLL:
            text = re.sub(r"^ *a (?=\d)", "", text)  # `a 4` is then no move of rival A's.
        draft = follow.draft()
        if follow.opening:
            _take_all(draft, _opening_steps(text, follow.opening[0], follow.now.position))
        elif not Line(text):
            draft.take(_default_step(draft))
        else:
            draft = read_either_way(
                text,
                follow.now.position,
                lambda: self._short(text, follow.draft(), ways),
                lambda: self._spoken(text, follow.draft(), ways),
            )
        self._latest = draft.happenings or self._latest
        return draft

    def _with_answer(self, text: str, position: Position) -> tuple[str, _Ways]:
        """The line that was waiting, if this one says which way its rival went."""
        waiting, self._waiting = self._waiting, None
        if waiting is None:
            return text, {}
        line, ways, walk = waiting
        aside = (
            Word.THEY,
            Word.CASTLE,
            Word.HAVE,
            Word.BE,
            Word.ROAD,
            Word.GO,
            Word.PASS,
            Word.TAKE,
        )
        tokens = [it for it in tokens_of(text, position) if it.word not in (*aside, Word.USE)]
        if len(tokens) == 1 and tokens[0].word is Word.TERRAIN:
            return line, {**ways, (walk.castle, walk.to): tokens[0].value}
        by_magic = (Word.TELEPORT, Word.LEVITATE, Word.VOYAGE, Word.MAGIC)
        if len(tokens) == 1 and (tokens[0].word in by_magic or is_magic(fold(tokens[0].typed))):
            return line, {**ways, (walk.castle, walk.to): None}
        return text, {}

    def _short(self, text: str, draft: Draft, ways: _Ways) -> Draft:
        line = Line(with_castles(text, draft.now.position), text)
        several = False
        while line:
            clause = next_clause(line, draft.now)
            several = several or bool(line)
            with located(quoted(line.last)) if several else nullcontext():
                self._take(clause_steps(clause, draft), draft, text, ways)
        return draft

    def _spoken(self, text: str, draft: Draft, ways: _Ways) -> Draft:
        if draft.now.due is Due.NOTHING:
            raise BadInput(GAME_OVER())
        if naming := _NAMING.match(text):
            rivals = parse_rivals(text)
            lists_all = fold(naming[1] or "") in ("rivals", "rivaux", "adversaires")
            if not rivals:
                raise Ambiguous(tr("who has which castle? Say it like Marie A, Paul D"))
            return _take_all(draft, [steps.SetRivals(rivals)] if lists_all else rivals)
        sentences = Sentences(text, draft.now.position)
        while sentences:
            for step in sentences.take(self._scene(draft)):
                require_colours(step, draft.now)
                self._take([step], draft, text, ways)
            self._last_rival = sentences.rival or self._last_rival
        return draft

    def _take(self, found: list[FollowStep], draft: Draft, text: str, ways: _Ways) -> None:
        for step in found:
            if isinstance(step, steps.RivalWalks | steps.RivalAt):
                self._last_rival = step.castle
            try:
                draft.take(_with_accents(_by_way(step, ways), text))
            except WhichRoad as question:
                self._waiting = text, ways, question.walk
                raise RoadAsked(str(question)) from None

    def _scene(self, draft: Draft) -> Scene:
        now = draft.now
        acted = any(it.before.step_of(it.entry) is not None for it in draft.happenings)
        played = [
            it for it in draft.happenings or self._latest if it.entry.kind not in (SET, POSITION)
        ]
        return Scene(
            position=now.position,
            due=now.kind_due,
            opponent=now.opponent,
            expected=now.expected_cards if now.due is Due.SAW else (),
            acted=acted,
            flipped=now.position.dangerous ^ draft.start.position.dangerous,
            counted=(_change(played, lambda it: it.life), _change(played, lambda it: it.gold)),
            last_rival=self._last_rival,
        )


def _change(happenings: list[Happening], of: Callable[[Position], int]) -> int:
    """The latest change that these made to a number."""
    changes = (of(it.after.position) - of(it.before.position) for it in reversed(happenings))
    return next(filter(None, changes), 0)


def _take_all(draft: Draft, found: Iterable[FollowStep]) -> Draft:
    for step in found:
        draft.take(step)
    return draft


def _opening_steps(text: str, asked: Opening, position: Position) -> list[FollowStep]:
    if not Line(text):
        return []
    try:
        return parse_note(Clause(asked, fold(re.sub("[,;]", " ", text))), position)
    except BadInput:
        if asked is Opening.RULES:
            return [parse_rules(text)]
        mine = steps.ListRival(position.castle)
        return [steps.SetRivals(tuple(rival for rival in parse_rivals(text) if rival != mine))]


def _default_step(draft: Draft) -> FollowStep:
    """What Enter says."""
    now = draft.now
    if now.due is Due.ACTION:
        return steps.Advised()
    if now.due is Due.SAW and now.is_chest_unchanged:
        return steps.CardsSeen(ListChange())
    raise BadInput(in_series([tr("there is no advice to take"), request_text(request_of(now))]))


def _by_way(step: FollowStep, ways: _Ways) -> FollowStep:
    if not isinstance(step, steps.RivalWalks) or (step.castle, step.to) not in ways:
        return step
    terrain = ways[step.castle, step.to]
    return replace(step, terrain=terrain) if terrain else steps.RivalAt(step.castle, step.to)


def _with_accents(step: FollowStep, text: str) -> FollowStep:
    """The short form is read without accents, but a new series is shown as it was typed."""
    if not isinstance(step, steps.CardsSeen) or text.isascii():
        return step
    typed = {fold(word): parse_series(word) for word in re.findall(r"[^\W\d]+", text)}
    cards = (it._replace(series=typed.get(it.series, it.series)) for it in step.change.added)
    return steps.CardsSeen(replace(step.change, added=tuple(cards)))
