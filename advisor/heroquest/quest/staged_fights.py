"""Fights staged on the grid, in which the engine and Morcar's bot must agree with the exact solver.

The first monster stands between the heroes, and any others round the first hero.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from advisor.heroquest.cards import POTIONS, Cards, Figure
from advisor.heroquest.fight_state import Action as Choice
from advisor.heroquest.fight_state import Monster, Party, Position, holding
from advisor.heroquest.figures import Sides
from advisor.heroquest.quest.board import BOARD, WIDTH, first, rectangle
from advisor.heroquest.quest.engine.actions import Action, Attack, Cast, Drink
from advisor.heroquest.quest.engine.game import Game
from advisor.heroquest.quest.engine.state import Dice
from advisor.heroquest.quest.engine.table import Piece, Table, Turn
from advisor.heroquest.quest.playing import play_turn
from advisor.heroquest.quest.quest import Lurker, Quest

_ROOM = rectangle(11, 8, 6, 5)
_MIDDLE = first(rectangle(13, 10, 1, 1))
_HEROES_AT = (_MIDDLE, _MIDDLE + 2)
_MONSTERS_AT = (_MIDDLE + 1, _MIDDLE - 1, _MIDDLE - WIDTH, _MIDDLE + WIDTH)


class Stage(NamedTuple):
    """A fight and the solver's whole plan for it, which may play spells and strength."""

    sides: Sides
    cards: Cards
    plans: Mapping[Position, Sequence[Choice]]
    kinds: Sequence[Figure]


def fight_on_the_grid(stage: Stage, random: Random) -> list[int]:
    """The Body that each hero has left when one side is dead."""
    heroes, monsters = stage.sides
    quest = Quest(
        stage.cards,
        start=_ROOM,
        exits=0,
        solid=BOARD & ~_ROOM,
        monsters=tuple(map(Lurker, monsters, _MONSTERS_AT)),
        own_starts={hero.name: square for hero, square in zip(heroes, _HEROES_AT, strict=False)},
    )
    game = Game(quest, heroes, Dice(random))
    party = _StandingFast(game.table, stage)
    while game.table.monsters and not game.state.ending:
        play_turn(game, party)
    return [hero.body for hero in party.heroes]


class _StandingFast:
    """Heroes who never move, and look up each action in the solver's plan."""

    def __init__(self, table: Table, stage: Stage) -> None:
        self._table, self._stage = table, stage
        self.heroes = list(table.heroes)

    def guard(self, action: Action) -> Iterable[Drink]:
        return ()

    def turn(self, turn: Turn) -> Iterator[Action]:
        hero, monsters = turn.piece, self._table.monsters
        states = [
            Monster(self._stage.kinds.index(it.figure), it.body, "".join(it.under))
            for it in monsters
        ]
        position = self._party(), tuple(sorted(states))
        card, aim = self._stage.plans[position][self.heroes.index(hero)]
        target = monsters[states.index(aim)] if isinstance(aim, Monster) else self.heroes[aim or 0]
        if card in POTIONS:
            yield Drink(hero, card)
        yield Cast(card, target) if card and card not in POTIONS else Attack(target, _weapon(hero))

    def _party(self) -> Party:
        standing = [(index, hero) for index, hero in enumerate(self.heroes) if hero.body]
        hands = tuple((index, card) for index, hero in standing for card in hero.hand)
        effects = frozenset((index, card) for index, hero in standing for card in hero.under)
        bodies = tuple(hero.body for hero in self.heroes)
        return holding(Party(bodies, effects=effects), hands, len(hands))


def _weapon(hero: Piece) -> str:
    return max(hero.weapons.values(), key=lambda weapon: weapon.dice).name
