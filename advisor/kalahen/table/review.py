"""A game gone over: what each decision lost against the advice, and what each roll gave."""

from collections.abc import Iterator, Sequence
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.actions import Action
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.describing import describe
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import Record, Step, read_record, replay_step
from advisor.kalahen.places import Place
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.strategy.advice import advise
from advisor.kalahen.strategy.appraisal import appraise
from advisor.kalahen.strategy.reasons import Reasons
from advisor.kalahen.table.diary import Diary, is_diary, read_diary
from advisor.kalahen.table.encounters import ME
from advisor.kalahen.table.luck import luck_of_outcomes
from advisor.kalahen.table.moment import MOVES
from advisor.kalahen.table.telling import actors_story
from advisor.reading.errors import BadInput
from advisor.trials.experiment import Progress

HUMAN = "you"
"""The name of the player's seat in a record that `play` wrote."""


class Career(NamedTuple):
    """One warrior's part in a game: each step of theirs, with the game just before it."""

    seat: int
    name: str
    steps: Sequence[tuple[Game, Step]]
    end: Game
    cut_short: bool = False

    @property
    def position(self) -> Position:
        return self.end.view(self.seat).position()


class Choice(NamedTuple):
    """An action, in a player's words too, and the reason for or against it."""

    action: Action
    text: str
    reason: str


class Verdict(NamedTuple):
    """`loss` is in turns, and may be off by `error`."""

    turn: int
    position: Position
    played: Choice
    best: Choice
    loss: float
    error: float


class Fortune(NamedTuple):
    """`luck` is the turns that a roll saved, and `variance` that of the luck it might have had."""

    turn: int
    kind: Luck
    text: str
    luck: float
    variance: float


class Review(NamedTuple):
    """`expected` is the first estimate of the turns to victory, and `to_go` the last.

    After a death, `to_go` is the price that the advice put on it.
    """

    verdicts: list[Verdict]
    fortunes: list[Fortune]
    turns: int
    expected: float
    interval: tuple[float, float]
    to_go: float

    @property
    def loss(self) -> float:
        return sum(verdict.loss for verdict in self.verdicts)

    @property
    def luck(self) -> float:
        return sum(fortune.luck for fortune in self.fortunes)

    @property
    def usual_luck(self) -> float:
        """The standard deviation of the luck of these same rolls."""
        return sqrt(sum(fortune.variance for fortune in self.fortunes))

    @property
    def unexplained(self) -> float:
        """Turns added by the chests' contents, the markers, rivals and the estimates' own error."""
        return self.turns + self.to_go - (self.expected + self.loss - self.luck)


def read_career(path: Path, castle: Place | None = None) -> Career:
    """A warrior's part in either kind of record: by default the player's, else the first seat's."""
    if not is_diary(path):
        return career_in_record(read_record(path), castle)
    career = career_in_diary(read_diary(path))
    if castle not in (None, career.position.castle):
        raise BadInput(f"{path} follows castle {career.position.castle} alone; drop --castle")
    return career


def career_in_diary(diary: Diary) -> Career:
    steps = [(moment.game, moment.step_of(entry)) for moment, entry in diary.moments()]
    own = [(game, step) for game, step in steps if step is not None]
    return Career(ME, HUMAN, own, diary.now.game, diary.cut_short)


def career_in_record(record: Record, castle: Place | None = None) -> Career:
    steps, game = [], record.start.copy()
    for step in record.steps:
        steps.append((game.copy(), step))
        replay_step(game, step)
    castles = [warrior.castle for warrior in game.state.warriors]
    if castle and castle not in castles:
        raise BadInput(f"nobody plays castle {castle} in this game; use {', '.join(castles)}")
    usual = record.players.index(HUMAN) if HUMAN in record.players else 0
    seat = castles.index(castle) if castle else usual
    own = [(before, step) for before, step in steps if before.actor == seat]
    return Career(seat, record.players[seat], own, game, record.cut_short)


def review(career: Career, progress: Progress | None = None) -> Review:
    """Each decision is judged on what its player knew. `progress` follows the tables' building."""
    steps = list(_with_turns(career))
    positions = [game.view(career.seat).position() for _, game, _ in steps]
    if not positions:
        raise BadInput("the record has no step of this warrior's yet; play on first")
    opening = advise(positions[0], actions=steps[0][1].actions(), progress=progress)
    verdicts, fortunes = [], []
    for (turn, game, step), position in zip(steps, positions, strict=True):
        if not isinstance(step, Action):
            fortunes += _fortune(turn, game, step)
        # A stored pass after an action is no longer among the choices, and so cannot be judged.
        elif len(game.actions()) > 1 and step in game.actions():
            verdicts.append(judge(position, game.actions(), step, turn))
    expected = opening.options[0].turns
    turns = sum(isinstance(step, MOVES) for _, _, step in steps)
    return Review(
        verdicts,
        fortunes,
        turns,
        expected,
        opening.interval(expected),
        _to_go(career, positions[-1]),
    )


def judge(position: Position, actions: Sequence[Action], played: Action, turn: int) -> Verdict:
    """One decision against the best of those that were open."""
    advice = advise(position, actions=actions)
    reasons, best = Reasons(advice), advice.options[0]
    mine = next(option for option in advice.options if option.action == played)
    chosen, advised = (
        Choice(option.action, describe(option.action, position), reasons.of(option.action))
        for option in (mine, best)
    )
    error = advice.weighing.now.outlook.gap_error
    return Verdict(turn, position, chosen, advised, mine.turns - best.turns, error)


def _with_turns(career: Career) -> Iterator[tuple[int, Game, Step]]:
    """The steps to review. Judging the choice of a castle would take the tables of all eight."""
    moves = 0
    for game, step in career.steps:
        decision = game.state.pending.decision
        if decision is not Decision.CASTLE and not (game.chance and game.chance.luck is Luck.FIRST):
            yield moves + (decision is Decision.MOVE or game.state.before_move), game, step
        moves += isinstance(step, MOVES)


def _fortune(turn: int, game: Game, outcome: Outcome) -> list[Fortune]:
    chance = game.chance
    assert chance
    # A real table can draw a monster that the deck lacks, and so has no odds.
    if outcome not in chance.outcomes.weights:
        return []
    lucks, ways = luck_of_outcomes(game), chance.outcomes
    variance = sum(lucks[way] ** 2 * weight for way, weight in ways.weights.items()) / ways.total
    after = game.copy()
    after.resolve(outcome)
    text = " ".join(actors_story(game, outcome, after))
    return [Fortune(turn, chance.luck, text, lucks[outcome], variance)]


def _to_go(career: Career, last_alive: Position) -> float:
    if career.end.winner == career.seat:
        return 0
    if career.seat in career.end.dead:
        return appraise(last_alive).outlook.dead.real
    if career.end.view(career.seat).deciding:
        return advise(career.position, actions=career.end.actions()).options[0].turns
    return appraise(career.position).rest.real
