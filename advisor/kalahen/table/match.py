"""A game between the player, in the first seat, and bots; and what the player sees of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.bots.bot import MAX_STEPS_A_TURN, Bot, play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.chance import Luck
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
from advisor.kalahen.table.choosing import obvious
from advisor.kalahen.table.dialogue import paragraph
from advisor.kalahen.table.followed_game import MOVES
from advisor.kalahen.table.history import History
from advisor.kalahen.table.table_text import actors_story
from advisor.reading.errors import BadInput, located
from advisor.trials.parallel import seeded

_REHEARSED_ROUNDS = 15


class Played(NamedTuple):
    before: Game
    step: Step
    line: str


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

    def played_on(self, bots: Sequence[Bot]) -> "Match":
        """The match at the player's next real choice, or at its end."""
        match, this_turn = self, 0
        while not match.game.ending and not _asks(match.game):
            game = match.game
            with located(f"castle {game.state.warriors[game.actor].castle}"):
                match = match.after(match._next_step(bots))
                this_turn = this_turn + 1 if match.game.turns == game.turns else 0
                if this_turn > MAX_STEPS_A_TURN:
                    raise BadInput(f"the bot took {MAX_STEPS_A_TURN:,} actions in one turn")
        return match

    def rehearse(self) -> None:
        """Let greedy bots play a copy for a while, so that their odds are cached when asked for."""
        game = self.game.copy()
        game.state.rules = game.state.rules._replace(rounds=game.round + _REHEARSED_ROUNDS)
        play_out(game, [GreedyBot() for _ in game.state.warriors], seeded("rehearsal"))

    def undone(self) -> "Match":
        """The match before the player's last real choice."""
        undone: list[Played] = []
        for played in reversed(self.played):
            undone.append(played)
            if _asks(played.before):
                kept = self.played.cut(len(self.played) - len(undone))
                return Match(self.table, played.before, kept, self.moves - _moves(undone))
        raise BadInput("there is nothing to undo")

    def story_since(self, steps: int) -> list[str]:
        """What the player has seen since so many steps were played, a warrior to a paragraph."""
        recent = self.played.since(steps)
        afters = [*(played.before for played in recent[1:]), self.game]
        moments = list(zip(recent, afters, strict=False))
        if moments and self.game.actor == ME and self.game.state.pending.dice:
            moments.pop()  # The next question shows these dice.
        alive = [(played, after) for played, after in moments if ME not in played.before.dead]
        lines = []
        for (_, label), alike in groupby(alive, key=lambda moment: _heading(moment[0].before)):
            sentences = [
                told for (before, step, _), after in alike for told in _seen(before, step, after)
            ]
            lines += paragraph(sentences, label)
        return lines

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


def _heading(game: Game) -> tuple[int, str]:
    if game.actor == ME or (game.chance and game.chance.luck is Luck.FIRST):
        return game.turns, ""
    return game.turns, f"  {game.state.warriors[game.actor].castle}  "


def _seen(before: Game, step: Step, after: Game) -> list[str]:
    """A step's story, without a rival's secrets or the rerolls of a rival's fights."""
    state, told = before.state, actors_story(before, step, after)
    pending = state.pending
    if state.actor == ME:
        return told
    stolen_from_me = (
        pending.decision is Decision.STEAL and pending.rival == state.warriors[ME].castle
    )
    if isinstance(step, act.Take) and step.card.kind != PURSE and not stolen_from_me:
        return ["Take a card face down.", *told[1:]]
    if isinstance(step, act.Spend) and pending.foe is Foe.DEFENDER:
        return ["Choose rings in secret."]
    if pending.decision is Decision.SEARCH and step == act.Decline():
        # Under 5 life, only a warrior with a potion is asked at all.
        return told if state.warriors[state.actor].life >= LIFE_TO_FIGHT else []
    return told[1:] if _is_of_the_dice(before, step) else told


def _is_of_the_dice(before: Game, step: Step) -> bool:
    if isinstance(step, Action):
        return isinstance(step, act.Keep)
    return bool(before.chance and before.chance.luck is Luck.DICE)
