"""What the monsters could do to the party on their next turn, by where one hero stands."""

from advisor.heroquest.cards import WHITE
from advisor.heroquest.quest.board import Square, Squares
from advisor.heroquest.quest.bots.odds import blow
from advisor.heroquest.quest.engine.table import HELPLESS, Piece, Table

_IDLE = HELPLESS | {"tempest"}
_DEATH = 6.0
"""What a death is worth in Body, on top of the Body lost."""
_FRAIL_BODY, _FRAIL_WEIGHT = 4, 1.25
"""A hero as frail as the wizard is shielded further. Any more, and the party misses his blows."""


def harm(table: Table, dice: int, hero: Piece) -> float:
    """The cost of an attack on a hero, in Body. Wounds weigh more as he nears death."""
    # Rock Skin and a potion may not outlast the first blow, so they are not relied on.
    hit = blow(dice, min(table.defence_dice(hero), hero.armour), WHITE, hero.body)
    cost = hit.wounds * (1 + _DEATH / hero.body) / 2 + hit.kills * _DEATH / 2
    return cost * _FRAIL_WEIGHT if hero.figure.full_body <= _FRAIL_BODY else cost


class Danger:
    """A square beside a hero lets one monster strike, and two if the first is there already."""

    def __init__(self, table: Table, hero: Piece) -> None:
        self._table, self._hero = table, hero
        self._others = table.hero_squares & ~(1 << hero.square)
        self._floor = table.floor & ~self._others & ~table.stairs
        if not table.cards.american:
            self._floor &= ~table.hazards
        able = [monster for monster in table.monsters if not monster.under & _IDLE]
        reaches = [table.ways.reach(1 << it.square, self._floor, it.figure.move) for it in able]
        self._reach = 0
        for reach in reaches:
            self._reach |= reach
        self.zone: Squares = self._reach | table.ways.beside(self._reach)
        """Where a hero could be struck."""
        self._monsters = sorted(
            zip(able, reaches, strict=True), key=lambda it: -it[0].figure.attack
        )
        self._starts = sum(1 << monster.square for monster in able)
        self._longest = max((monster.figure.move for monster in able), default=0)
        self._by_frailty = sorted(table.heroes, key=lambda it: -harm(table, 3, it))

    def at(self, square: Square) -> float:
        table, ways, reach = self._table, self._table.ways, self._reach
        if reach >> square & 1:
            reach &= ways.reach(self._starts, self._floor & ~(1 << square), self._longest)
        total, left = 0.0, self._monsters
        for hero in self._by_frailty:
            sides = ways.beside(1 << (square if hero is self._hero else hero.square)) & reach
            if not sides:
                continue
            room = sides.bit_count() + (sides & self._starts).bit_count()
            strikers = [pair for pair in left if pair[1] & sides][:room]
            total += sum(harm(table, monster.figure.attack, hero) for monster, _ in strikers)
            left = [pair for pair in left if pair not in strikers]
        return total
