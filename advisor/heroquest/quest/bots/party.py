"""The heroes' player: careful or careless, fighting or exploring."""

from collections.abc import Iterator

from advisor.heroquest.cards import BLASTS, blast
from advisor.heroquest.quest.bots.battle import before_the_blow, fight
from advisor.heroquest.quest.bots.exploring import Explorer, fitness
from advisor.heroquest.quest.bots.routes import Moves, rank, route_to
from advisor.heroquest.quest.engine.actions import Action, Attack, Cast, Drink, Leave
from advisor.heroquest.quest.engine.table import HELPLESS, Piece, Table, Turn

_STANDOFF = 3
"""The rounds without a blow after which the fittest hero closes in, and so on down the party."""
_MOST_DECISIONS = 12


class Party:
    """It is given the table alone, so it knows only what the heroes have seen."""

    def __init__(self, table: Table, careful: bool = True) -> None:
        self._table, self._careful = table, careful
        self._explorer = Explorer(table, careful)
        self._last_blow = 0

    def turn(self, turn: Turn) -> Iterator[Action]:
        """Each action is played before the next is asked for."""
        table, hero = self._table, turn.piece
        if hero.hand:
            yield from self._potions(hero)
        for _ in range(_MOST_DECISIONS):
            if self._is_threatened(hero):
                yield from self._fight(turn)
                return
            if not table.monsters:
                self._last_blow = table.round
            idle = True
            for action in self._explorer.turn(turn):
                idle = False
                yield action
            if idle:
                return

    def guard(self, action: Action) -> Iterator[Drink]:
        """The potions drunk when Morcar declares an action."""
        table = self._table
        if isinstance(action, Attack) and table.turn:
            attacker, hero = table.turn.piece, action.target
            dice = table.attack_dice(attacker, hero, attacker.weapons[action.weapon])
            yield from before_the_blow(table, hero, dice, self._careful)
        elif isinstance(action, Cast) and action.spell in BLASTS and not table.cards.american:
            wounds = blast(action.spell, table.cards).wounds
            for hero in table.heroes:
                aimed_at = action.spell == "firestorm" or hero is action.target
                if aimed_at and hero.body <= wounds and self._can_heal(hero):
                    yield Drink(hero, "healing")

    def _can_heal(self, hero: Piece) -> bool:
        hurt = hero.body < hero.figure.full_body
        return hurt and "healing" in hero.hand and not hero.under & HELPLESS

    def _potions(self, hero: Piece) -> Iterator[Drink]:
        table = self._table
        if hero.body == 1 and self._can_heal(hero) and not table.cards.american:
            yield Drink(hero, "healing")
        if "speed" in hero.hand and table.goal_met and table.exits:
            yield Drink(hero, "speed")

    def _is_threatened(self, hero: Piece) -> bool:
        table = self._table
        if not table.monsters:
            return False
        return rank(route_to(table, table.monster_squares), hero.square) is not None

    def _fight(self, turn: Turn) -> Iterator[Action]:
        table = self._table
        if table.goal_met and table.exits:
            moves = Moves(table, turn)
            if (stairs := moves.nearest(table.exits & moves.ends)) is not None:
                yield from moves.walk(stairs)
                if table.exits >> turn.piece.square & 1:
                    yield Leave()
                return
        fitter = sum(fitness(hero) > fitness(turn.piece) for hero in table.heroes)
        bold = not self._careful or table.round - self._last_blow > _STANDOFF * (1 + fitter)
        for action in fight(table, turn, self._careful, bold):
            if isinstance(action, Attack):
                self._last_blow = table.round
            yield action
