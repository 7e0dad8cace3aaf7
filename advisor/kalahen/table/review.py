"""A game gone over: what each decision lost against the advice, and what each roll gave."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.actions import Action
from advisor.kalahen.advice.accuracy import TOSS_UP, TOSS_UP_TURNS
from advisor.kalahen.advice.evaluator import aim_of
from advisor.kalahen.advice.evaluators import judge_for
from advisor.kalahen.advice.knowledge import OVER
from advisor.kalahen.advice.position_encoding import situation_of
from advisor.kalahen.advice.ranking import Advice, advise
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.engine.chance import Luck, Outcome
from advisor.kalahen.engine.describing import describe
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import Record, Step, read_record, replay_step
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.places import Place
from advisor.kalahen.table.followed_game import MOVES
from advisor.kalahen.table.luck import Gain, luck_of_outcomes
from advisor.kalahen.table.player_record import PlayerRecord, is_player_record, read_player_record
from advisor.kalahen.table.table_text import actors_story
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
    """`loss` may be off by `error`. It is a `mistake` only where it can be told from none."""

    turn: int
    position: Position
    played: Choice
    best: Choice
    loss: Gain
    error: Gain
    mistake: bool


class Fortune(NamedTuple):
    """`luck` is what a roll gave, and `variance` that of the luck it might have had."""

    turn: int
    kind: Luck
    text: str
    luck: Gain
    variance: Gain


class Prospect(NamedTuple):
    """The chance of winning, and the turns to victory. After a death, those are its price."""

    win: float
    turns: float


class Review(NamedTuple):
    """`race` is whether there were rivals. `chances` has the chance of winning, turn by turn."""

    race: bool
    verdicts: list[Verdict]
    fortunes: list[Fortune]
    chances: dict[int, float]
    turns: int
    start: Prospect
    interval: tuple[float, float]
    end: Prospect

    @property
    def loss(self) -> Gain:
        return _total(verdict.loss for verdict in self.verdicts)

    @property
    def luck(self) -> Gain:
        return _total(fortune.luck for fortune in self.fortunes)

    @property
    def usual_luck(self) -> Gain:
        """The standard deviation of the luck of these same rolls."""
        return Gain(*map(sqrt, _total(fortune.variance for fortune in self.fortunes)))

    @property
    def unexplained(self) -> Prospect:
        """What the chests' contents, the markers, rivals and the estimates' own error added."""
        return Prospect(
            self.end.win - (self.start.win - self.loss.win + self.luck.win),
            self.turns + self.end.turns - (self.start.turns + self.loss.turns - self.luck.turns),
        )


def _total(gains: Iterable[Gain]) -> Gain:
    return Gain(*map(sum, zip(Gain(0, 0), *gains, strict=True)))


def read_career(path: Path, castle: Place | None = None) -> Career:
    """A warrior's part in either kind of record: by default the player's, else the first seat's."""
    if not is_player_record(path):
        return career_in_record(read_record(path), castle)
    career = career_in_diary(read_player_record(path))
    if castle not in (None, career.position.castle):
        raise BadInput(f"{path} follows castle {career.position.castle} alone; drop --castle")
    return career


def career_in_diary(diary: PlayerRecord) -> Career:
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
    """Each decision is judged on what its player knew. `progress` follows any exact solving."""
    steps = list(_with_turns(career))
    if not steps:
        raise BadInput("the record has no step of this warrior's yet; play on first")
    opening, verdicts, fortunes, chances = None, [], [], dict[int, float]()
    for turn, game, step in steps:
        if not isinstance(step, Action):
            fortunes += _fortune(turn, game, step)
            continue
        position, actions = game.view(career.seat).position(), game.actions()
        advice = advise(position, actions=actions, progress=progress)
        opening = opening or advice
        if position.pending.decision is Decision.MOVE:
            chances.setdefault(turn, advice.options[0].win)
        # A stored pass after an action is no longer among the choices, and so cannot be judged.
        if len(actions) > 1 and step in actions:
            verdicts.append(judge(advice, step, turn))
    assert opening
    best, turns = opening.options[0], sum(isinstance(step, MOVES) for _, _, step in steps)
    start, interval = Prospect(best.win, best.turns), opening.interval(best.turns)
    return Review(
        opening.aim.race,
        verdicts,
        fortunes,
        chances,
        turns,
        start,
        interval,
        _last_prospect(career),
    )


def judge(advice: Advice, played: Action, turn: int) -> Verdict:
    """One decision against the best of those that were open."""
    position, best, mine = advice.position, advice.options[0], advice.option(played)
    reasons = Reasons(position)
    chosen, advised = (
        Choice(option.action, describe(option.action, position), reasons.of(option.action))
        for option in (mine, best)
    )
    # Options are ranked by one of these two, and the other may well favour the one played.
    loss = Gain(max(0, best.win - mine.win), max(0, mine.turns - best.turns))
    loss = loss if advice.loss(mine) else Gain(0, 0)
    error = Gain(TOSS_UP, advice.toss_up if advice.exact else TOSS_UP_TURNS)
    return Verdict(
        turn, position, chosen, advised, loss, error, advice.loss(mine) >= advice.toss_up
    )


def _with_turns(career: Career) -> Iterator[tuple[int, Game, Step]]:
    """The steps to review. A castle is chosen before the rivals are seated, so it is not judged."""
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
    variance = _total(
        Gain(*(luck**2 * weight / ways.total for luck in lucks[way]))
        for way, weight in ways.weights.items()
    )
    after = game.copy()
    after.resolve(outcome)
    text = " ".join(actors_story(game, outcome, after))
    return [Fortune(turn, chance.luck, text, lucks[outcome], variance)]


def _last_prospect(career: Career) -> Prospect:
    game, position = career.end, career.position
    aim = aim_of(position)
    if game.winner == career.seat:
        return Prospect(1, 0)
    if career.seat in game.dead:
        return Prospect(0, aim.death_price)
    if game.view(career.seat).deciding:
        best = advise(position, actions=game.actions()).options[0]
        return Prospect(best.win, best.turns)
    win, turns, death = judge_for(position, aim).valuer.evaluate(situation_of(position, OVER))
    return Prospect(0 if game.ending else win, turns + aim.death_price * death)
