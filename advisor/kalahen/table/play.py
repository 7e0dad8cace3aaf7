"""The dialogue of a game against bots, with a tutor who warns before a costly move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from advisor.kalahen.actions import Action
from advisor.kalahen.advice.ranking import Advice
from advisor.kalahen.bots.bot import Bot
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.position import Position
from advisor.kalahen.table.choices import Adviser, action_of
from advisor.kalahen.table.match import Match, SeenStep
from advisor.kalahen.table.steps import Choice


class CostlyMove(NamedTuple):
    """The tutor's warning. `loss` is in the chance of winning if `race`, and else in turns."""

    action: Action
    advice: Advice
    loss: float
    race: bool


class Patience(NamedTuple):
    """The loss from which the tutor warns. With neither given, any that is more than a toss-up."""

    win: float | None = None
    turns: float | None = None

    def warning(self, advice: Advice, action: Action) -> CostlyMove | None:
        best, option = advice.options[0], advice.option(action)
        if not advice.loss(option):
            return None
        if self.turns is not None:
            loss, limit, race = option.turns - best.turns, self.turns, False
        elif self.win is not None:
            loss, limit, race = best.win - option.win, self.win, True
        else:
            loss, limit, race = advice.loss(option), advice.toss_up, advice.aim.race
        return CostlyMove(action, advice, loss, race) if loss > 0 and loss >= limit else None


class PlayQuestion(NamedTuple):
    position: Position
    turn: int
    actions: tuple[Action, ...]


class PlayedOn(NamedTuple):
    """The dialogue after a choice, with what the player saw happen, or else the tutor's warning."""

    play: "Play"
    seen: list[SeenStep]
    warning: CostlyMove | None = None


@dataclass(frozen=True)
class Play:
    """Each method leaves this dialogue as it is, and returns the next or raises BadInput.

    To keep a game, give its `match` to `MatchFile.save`.
    """

    match: Match
    bots: Sequence[Bot]
    adviser: Adviser
    patience: Patience | None = None
    """With none, the tutor never warns."""
    warned: Action | None = None
    """The action just warned of. Choosing it again insists."""
    turn_by_turn: bool = False
    """Whether each bot's turn waits for a call of `start`, so that it can be watched."""

    @property
    def position(self) -> Position:
        return self.match.game.view(ME).position()

    def start(self) -> PlayedOn:
        """Let the dice and the bots play up to the player's first choice."""
        return self._played_on(self.match)

    def warm_up(self) -> None:
        """Fill the caches of the bots and the advice: better waited for now than in mid-game."""
        if not self.match.game.ending:
            self.match.rehearse()
            self.advice()

    def question(self) -> PlayQuestion | None:
        """Nothing once the game is over, or while a bot has yet to play."""
        if not self.match.waits_for_player:
            return None
        return PlayQuestion(self.position, self.match.moves + 1, self.match.game.actions())

    def advice(self) -> Advice:
        return self.adviser(self.position)

    def take(self, choice: Choice) -> PlayedOn:
        action = action_of(choice, self.position, self.adviser)
        chosen = self.match.after(action)
        heeded = self.patience if action != self.warned else None
        if heeded and (warning := heeded.warning(self.advice(), action)):
            return PlayedOn(replace(self, warned=action), [], warning)
        return self._played_on(chosen)

    def undo(self) -> "Play":
        return replace(self, match=self.match.undone(), warned=None)

    def _played_on(self, match: Match) -> PlayedOn:
        match = match.played_on(self.bots, self.match.game.turns if self.turn_by_turn else inf)
        seen = match.seen_since(len(self.match.played))
        return PlayedOn(replace(self, match=match, warned=None), seen)
