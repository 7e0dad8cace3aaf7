"""A game between the player, in the first seat, and bots; and what the player sees of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import islice
from math import inf
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen.bots.bot import MAX_STEPS_A_TURN, Bot, play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.record import (
    Record,
    Step,
    play_step,
    replay_step,
    step_line,
    table_line,
)
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.position import Decision, Foe
from advisor.kalahen.rules import LIFE_TO_FIGHT
from advisor.kalahen.rules.cards import PURSE
from advisor.kalahen.rules.places import place_name
from advisor.kalahen.table.choices import obvious
from advisor.kalahen.table.followed_game import MOVES
from advisor.kalahen.table.history import History
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, located
from advisor.trials.parallel import seeded

_REHEARSED_ROUNDS = 15


class Played(NamedTuple):
    before: Game
    step: Step
    line: str


class Secret(Enum):
    """What the player must not learn of a rival's step."""

    CARD = auto()
    RINGS = auto()
    WHOLE = auto()


class SeenStep(NamedTuple):
    """A step played while the player was alive to watch. Show nothing of its `secret`."""

    before: Game
    step: Step
    after: Game
    secret: Secret | None


@dataclass(frozen=True)
class Match:
    """`table` is the record's first line. It seeds the dice, so a resumed game runs on as it would
    have, and an undo throws nothing anew."""

    table: str
    game: Game
    played: History[Played] = field(default_factory=History)
    moves: int = 0
    """The turns that the player has used."""

    @classmethod
    def of(cls, record: Record) -> "Match":
        game, played = record.start.copy(), []
        for step in record.steps:
            played.append(Played(game.copy(), step, step_line(game, step)))
            replay_step(game, step)
        table, moves = table_line(record.start, record.players), _moves(played)
        return cls(table, game, History[Played]().extended(played), moves)

    def after(self, step: Step) -> "Match":
        game = self.game.copy()
        play_step(game, step)
        played = [Played(self.game, step, step_line(self.game, step))]
        return Match(self.table, game, self.played.extended(played), self.moves + _moves(played))

    @property
    def waits_for_player(self) -> bool:
        return not self.game.ending and _asks(self.game)

    @property
    def can_undo(self) -> bool:
        return any(_asks(played.before) for played in reversed(self.played))

    def played_on(self, bots: Sequence[Bot], last_turn: float = inf) -> "Match":
        """The match at the player's next real choice, or at its end.

        It also stops where a bot would begin a turn later than the game's `last_turn`.
        """
        match, this_turn = self, 0
        while not match.game.ending and not _asks(match.game):
            game = match.game
            if game.turns > last_turn and game.actor != ME:
                break
            with located(place_name(game.state.warriors[game.actor].castle)):
                match = match.after(match._next_step(bots))
                this_turn = this_turn + 1 if match.game.turns == game.turns else 0
                if this_turn > MAX_STEPS_A_TURN:
                    raise BadInput(
                        tr("the bot took {count:,} actions in one turn", count=MAX_STEPS_A_TURN)
                    )
        return match

    def rehearse(self) -> None:
        """Let greedy bots play a copy for a while, so that their odds are cached when asked for."""
        game = self.game.limited_to(_REHEARSED_ROUNDS)
        play_out(game, [GreedyBot() for _ in game.state.warriors], seeded("rehearsal"))

    def undone(self) -> "Match":
        """The match before the player's last real choice."""
        undone: list[Played] = []
        for played in reversed(self.played):
            undone.append(played)
            if _asks(played.before):
                kept = self.played.cut(len(self.played) - len(undone))
                return Match(self.table, played.before, kept, self.moves - _moves(undone))
        raise BadInput(tr("there is nothing to undo"))

    def seen_since(self, steps: int) -> list[SeenStep]:
        """What the player has seen since so many steps were played."""
        recent = self.played.since(steps)
        afters = [*(played.before for played in recent[1:]), self.game]
        return [
            SeenStep(before, step, after, _secret_of(before, step))
            for (before, step, _), after in zip(recent, afters, strict=False)
            if ME not in before.dead
        ]

    def seen_since_choice(self, most: int) -> list[SeenStep]:
        """The same since the player's last real choice, within the last so many steps."""
        count = 0
        for played in islice(reversed(self.played), most):
            count += 1
            if _asks(played.before):
                break
        return self.seen_since(len(self.played) - count)

    def _next_step(self, bots: Sequence[Bot]) -> Step:
        game, random = self.game, seeded(len(self.played), self.table)
        if game.chance:
            return game.chance.draw(random)
        actions, view = game.actions(), game.view(game.actor, random)
        if game.actor == ME:
            return obvious(view.position(), actions) or actions[0]
        return bots[game.actor - 1].choose(view, actions) if len(actions) > 1 else actions[0]


def _moves(steps: list[Played]) -> int:
    return sum(played.before.actor == ME and isinstance(played.step, MOVES) for played in steps)


def _asks(game: Game) -> bool:
    view = game.view(ME)
    return view.deciding and not obvious(view.position(), game.actions())


def _secret_of(before: Game, step: Step) -> Secret | None:
    state, pending = before.state, before.state.pending
    if state.actor == ME:
        return None
    from_me = pending.decision is Decision.STEAL and pending.rival == state.warriors[ME].castle
    if isinstance(step, act.Take) and step.card.kind != PURSE and not from_me:
        return Secret.CARD
    if isinstance(step, act.Spend) and pending.foe is Foe.DEFENDER:
        return Secret.RINGS
    # Under 5 life, only a warrior with a potion is asked about a search at all.
    halts = pending.decision is Decision.SEARCH and step == act.Decline()
    return Secret.WHOLE if halts and state.warriors[state.actor].life < LIFE_TO_FIGHT else None
