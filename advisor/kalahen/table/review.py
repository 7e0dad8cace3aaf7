"""A game gone over: what each decision lost against the advice, and what each roll gave."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from math import sqrt
from typing import NamedTuple

from advisor.kalahen.actions import Action
from advisor.kalahen.advice.accuracy import GAP_ERROR, TOSS_UP_TURNS
from advisor.kalahen.advice.evaluator import aim_of
from advisor.kalahen.advice.evaluators import judge_for
from advisor.kalahen.advice.knowledge import OVER
from advisor.kalahen.advice.position_encoding import situation_of
from advisor.kalahen.advice.ranking import Advice, advise
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import Step
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.table.followed_game import MOVES
from advisor.kalahen.table.luck import Gain, luck_of_outcomes
from advisor.kalahen.table.seat_record import SeatRecord
from advisor.kalahen.table.table_text import actors_story
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.trials.experiment import Progress


class Result(StrEnum):
    """How the game stands for the warrior. It is `DRAWN` when the rounds ran out."""

    WON = "won"
    LOST = "lost"
    DIED = "died"
    DRAWN = "drawn"
    UNFINISHED = "unfinished"


class ReviewedDecision(NamedTuple):
    """`loss` may be off by `error`. It is a `mistake` only where it is more than a toss-up."""

    turn: int
    position: Position
    actions: Sequence[Action]
    played: Action
    best: Action
    loss: Gain
    error: Gain
    mistake: bool

    @property
    def size(self) -> float:
        """The loss that counts: in the chance of winning among rivals, and else in turns."""
        return self.loss.win if self.position.rivals else self.loss.turns


class ReviewedRoll(NamedTuple):
    """`luck` is what a roll gave, and `variance` that of the luck it might have had."""

    turn: int
    kind: Luck
    text: str
    luck: Gain
    variance: Gain


class Estimate(NamedTuple):
    """The chance of winning, and the turns to victory. After a death, those are its price."""

    win: float
    turns: float


class Review(NamedTuple):
    """`race` is whether there were rivals. `chances` has the chance of winning, turn by turn.

    `position` is the last one, and `cut_short` whether the record's last line was broken.
    """

    name: str
    position: Position
    result: Result
    cut_short: bool
    race: bool
    decisions: list[ReviewedDecision]
    rolls: list[ReviewedRoll]
    chances: dict[int, float]
    turns: int
    start: Estimate
    interval: tuple[float, float]
    end: Estimate

    @property
    def mistakes(self) -> list[ReviewedDecision]:
        return [decision for decision in self.decisions if decision.mistake]

    @property
    def mistakes_by_size(self) -> list[ReviewedDecision]:
        return sorted(self.mistakes, key=lambda it: -it.loss.win if self.race else -it.loss.turns)

    @property
    def loss(self) -> Gain:
        return _total(decision.loss for decision in self.decisions)

    @property
    def luck(self) -> Gain:
        return _total(roll.luck for roll in self.rolls)

    @property
    def usual_luck(self) -> Gain:
        """The standard deviation of the luck of these same rolls."""
        return Gain(*map(sqrt, _total(roll.variance for roll in self.rolls)))

    @property
    def unexplained(self) -> Estimate:
        """What the chests' contents, the markers, rivals and the estimates' own error added."""
        return Estimate(
            self.end.win - (self.start.win - self.loss.win + self.luck.win),
            self.turns + self.end.turns - (self.start.turns + self.loss.turns - self.luck.turns),
        )


def _total(gains: Iterable[Gain]) -> Gain:
    return Gain(*map(sum, zip(Gain(0, 0), *gains, strict=True)))


def review(record: SeatRecord, progress: Progress | None = None) -> Review:
    """Each decision is judged on what its player knew. `progress` follows any exact solving."""
    steps = list(_with_turns(record))
    if not steps:
        raise BadInput(tr("the record has no step of this warrior's yet; play on first"))
    opening, decisions, rolls, chances = None, [], [], dict[int, float]()
    for turn, game, step in steps:
        if not isinstance(step, Action):
            rolls += _reviewed_roll(turn, game, step)
            continue
        position, actions = game.view(record.seat).position(), game.actions()
        advice = advise(position, actions=actions, progress=progress)
        opening = opening or advice
        if position.pending.decision is Decision.MOVE:
            chances.setdefault(turn, advice.options[0].win)
        # A stored pass after an action is no longer among the choices, and so cannot be judged.
        if len(actions) > 1 and step in actions:
            decisions.append(_reviewed_decision(advice, actions, step, turn))
    assert opening
    best, turns = opening.options[0], sum(isinstance(step, MOVES) for _, _, step in steps)
    start, interval = Estimate(best.win, best.turns), opening.interval(best.turns)
    return Review(
        name=record.name,
        position=record.position,
        result=_result(record),
        cut_short=record.cut_short,
        race=opening.aim.race,
        decisions=decisions,
        rolls=rolls,
        chances=chances,
        turns=turns,
        start=start,
        interval=interval,
        end=_last_estimate(record),
    )


def _reviewed_decision(
    advice: Advice, actions: Sequence[Action], played: Action, turn: int
) -> ReviewedDecision:
    """One decision against the best of those that were open."""
    best, mine = advice.options[0], advice.option(played)
    # Options are ranked by one of these two, and the other may well favour the one played.
    loss = Gain(max(0, best.win - mine.win), max(0, mine.turns - best.turns))
    loss = loss if advice.loss(mine) else Gain(0, 0)
    error = Gain(GAP_ERROR, advice.toss_up if advice.exact else TOSS_UP_TURNS)
    mistake = advice.loss(mine) >= advice.toss_up
    return ReviewedDecision(
        turn, advice.position, actions, played, best.action, loss, error, mistake
    )


def _result(record: SeatRecord) -> Result:
    game = record.end
    if record.seat in game.dead:
        return Result.DIED
    if game.winner is None:
        return Result.DRAWN if game.ending else Result.UNFINISHED
    return Result.WON if game.winner == record.seat else Result.LOST


def _with_turns(record: SeatRecord) -> Iterator[tuple[int, Game, Step]]:
    """The steps to review. A castle is chosen before the rivals are seated, so it is not judged."""
    moves = 0
    for game, step in record.steps:
        decision = game.state.pending.decision
        if decision is not Decision.CASTLE and not (game.chance and game.chance.luck is Luck.FIRST):
            yield moves + (decision is Decision.MOVE or game.state.before_move), game, step
        moves += isinstance(step, MOVES)


def _reviewed_roll(turn: int, game: Game, outcome: Outcome) -> list[ReviewedRoll]:
    chance = game.chance
    assert chance
    # A real table can draw a monster that the deck lacks, and so has no odds.
    if outcome not in chance.outcomes.weights:
        return []
    lucks, ways = luck_of_outcomes(game), chance.outcomes
    variance = _total(
        Gain(*(luck**2 * weight / ways.total for luck in lucks[way]))
        for way, weight in ways.weights.items()
    )
    after = game.copy()
    after.resolve(outcome)
    text = " ".join(actors_story(game, outcome, after))
    return [ReviewedRoll(turn, chance.luck, text, lucks[outcome], variance)]


def _last_estimate(record: SeatRecord) -> Estimate:
    game, position = record.end, record.position
    aim = aim_of(position)
    if game.winner == record.seat:
        return Estimate(1, 0)
    if record.seat in game.dead:
        return Estimate(0, aim.death_price)
    if game.view(record.seat).deciding:
        best = advise(position, actions=game.actions()).options[0]
        return Estimate(best.win, best.turns)
    win, turns, death = judge_for(position, aim).valuer.evaluate(situation_of(position, OVER))
    return Estimate(0 if game.ending else win, turns + aim.death_price * death)
