"""One game, played to its end by the bots."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Protocol

from advisor.heroquest.cards import Figure
from advisor.heroquest.quest.bots.morcar import monster_turn, next_monster
from advisor.heroquest.quest.bots.party import Party
from advisor.heroquest.quest.engine.actions import Action, Activate, Drink, EndTurn
from advisor.heroquest.quest.engine.game import Game
from advisor.heroquest.quest.engine.state import Dice, State
from advisor.heroquest.quest.engine.table import Turn
from advisor.heroquest.quest.quest import Quest


class Heroes(Protocol):
    def turn(self, turn: Turn) -> Iterator[Action]: ...

    def guard(self, action: Action) -> Iterable[Drink]: ...


def play(
    quest: Quest, heroes: Sequence[Figure], random: Random, *, careful: bool, told: bool = False
) -> State:
    game = Game(quest, heroes, Dice(random), told=told)
    party = Party(game.table, careful)
    while not game.state.ending:
        play_turn(game, party)
    return game.state


def play_turn(game: Game, party: Heroes) -> None:
    """The turn of one hero or one monster, or the end of Morcar's."""
    table = game.table
    if not table.turn and table.waiting:
        game.apply(Activate(next_monster(table)))
    if (turn := table.turn) and not turn.over:
        for action in monster_turn(table, turn) if table.morcars_turn else party.turn(turn):
            if table.morcars_turn:
                for drink in party.guard(action):
                    game.apply(drink)
            game.apply(action)
            if turn.over or game.state.ending:
                break
    if not game.state.ending:
        game.apply(EndTurn())
