"""A hero's turn while no monster is about.

A careful party follows its fittest hero, who alone opens doors and treads unsearched floor. In a
careless one each hero goes his own way, and nobody looks for traps until all else is explored.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from advisor.heroquest.quest.board import (
    BOARD,
    CORRIDOR,
    ROOM_OF,
    ROOMS,
    SQUARES,
    Square,
    Squares,
    each,
    first,
    together,
)
from advisor.heroquest.quest.bots.deeds import healing
from advisor.heroquest.quest.bots.obstacles import disarm, has_a_way_out, through_the_rock
from advisor.heroquest.quest.bots.routes import Moves, Rings, next_traps, rank, route_to
from advisor.heroquest.quest.engine.actions import (
    Action,
    Cast,
    GiveUp,
    Leave,
    Open,
    Search,
)
from advisor.heroquest.quest.engine.legal import against_search, against_spell, can_disarm
from advisor.heroquest.quest.engine.table import Piece, Table, Turn

_GATHERED = 4
"""The steps within which the others must be before a door is opened."""
_PATIENCE = 4
"""The rounds for which a hero waits for the others."""
_HOPELESS = 40
"""The rounds without an advance after which a lead is dropped."""
_FIT_TO_SEARCH = 5
"""The Body with which a careful hero risks a treasure card."""
_STEPS_TO_ENTER = 4
_FAR = 12


@dataclass
class _Errand:
    """Where a scout is going, and the round in which he last got any nearer."""

    square: Square
    since: int
    nearest: int = len(SQUARES)


def fitness(hero: Piece) -> int:
    return hero.body * (hero.armour + 2) * (hero.figure.attack + 2)


def _can_reach(table: Table, hero: Piece, errand: _Errand) -> bool:
    return rank(route_to(table, 1 << errand.square), hero.square) is not None


class Explorer:
    """Remembers only where the party is bound."""

    def __init__(self, table: Table, careful: bool) -> None:
        self._table, self._careful = table, careful
        self._errands: dict[Piece, _Errand] = {}
        self._dropped: Squares = 0
        self._thorough = careful
        self._lootable = ~ROOMS[CORRIDOR]

    def turn(self, turn: Turn) -> Iterator[Action]:
        """Stops as soon as it has done something, so that the party may look round."""
        hero = turn.piece
        if not turn.acted and (not turn.moved or not turn.steps) and (chore := self._chore(hero)):
            yield chore
            return
        scout, errand = self._scout(hero)
        if errand is None:
            steps = self._go_home(turn)
        elif scout is hero:
            steps = self._lead(turn, errand)
        else:
            steps = self._follow(turn, errand, scout)
        if steps:
            yield from steps
        elif not turn.acted and (chore := self._chore(hero) or self._spare_spell(hero, errand)):
            yield chore

    def _chore(self, hero: Piece) -> Action | None:
        table = self._table
        if hero.hand:
            cures = healing(table, hero, hero.square, below=4 if self._careful else 2)
            if cure := max(cures, key=lambda deed: deed.worth, default=None):
                return cure.action
        view = table.views[hero.square] & table.floor
        kinds = ["traps", "secret-doors"] if self._thorough else []
        if self._done():
            kinds = ["traps"] if self._careful else []
        for kind in kinds:
            if view & ~table.searched[kind] and not against_search(table, hero, kind):
                return Search(kind)
        if view & self._lootable & ~table.searched["treasure"] and self._loots(hero):
            return None if against_search(table, hero, "treasure") else Search("treasure")
        return None

    def _done(self) -> bool:
        """Whether nothing is left but to walk to stairs that they know."""
        table = self._table
        return table.goal_met and bool(sum(route_to(table, table.exits)) & table.hero_squares)

    def _loots(self, hero: Piece) -> bool:
        table = self._table
        if self._done():
            return False
        if not self._careful or hero.body >= _FIT_TO_SEARCH:
            return True
        return (
            table.goal == "find" and not table.goal_met and hero is max(table.heroes, key=fitness)
        )

    def _spare_spell(self, caster: Piece, errand: _Errand | None) -> Action | None:
        """Rock Skin on whoever goes in front, and Swift Wind for a long walk."""
        table = self._table
        if not self._careful or not caster.hand:
            return None
        scout = max(table.heroes, key=fitness)
        for spell in ("rock-skin", "swift-wind") if errand else ("swift-wind",):
            if spell in caster.hand and not against_spell(
                table, caster, caster.square, spell, scout
            ):
                route = route_to(table, 1 << errand.square if errand else table.exits)
                if spell == "rock-skin" or (rank(route, scout.square) or 0) > _FAR:
                    return Cast(spell, scout)
        return None

    def _leads(self, scout: Piece) -> Squares:
        """The squares from which there is something to see, open or search."""
        table, unsearched = self._table, 0
        if self._thorough:
            unsearched = ~(table.searched["traps"] & table.searched["secret-doors"])
        if self._loots(scout):
            unsearched |= ~table.searched["treasure"] & self._lootable
        leads = table.ways.beside(BOARD & ~table.seen) | self._doorsteps()
        if not table.goal_met:
            leads |= table.destination
        return (leads | unsearched & ~table.hazards) & table.floor & ~self._dropped

    def _doorsteps(self) -> Squares:
        return together(side for door in self._table.closed_doors for side in door)

    def _scout(self, hero: Piece) -> tuple[Piece, _Errand | None]:
        """Whom this hero follows, himself included, and where to."""
        table = self._table
        if self._done():
            return hero, None
        for scout in sorted(table.heroes, key=fitness, reverse=True) if self._careful else [hero]:
            errand = self._errand(scout)
            if errand and (scout is hero or _can_reach(table, hero, errand)):
                return scout, errand
        if not any(map(self._errand, table.heroes)) and self._try_harder():
            return self._scout(hero)
        return hero, None

    def _try_harder(self) -> bool:
        """With no lead left, look for secret doors, and then for a treasure in the corridors."""
        table = self._table
        if not self._thorough:
            self._thorough = True
            return True
        missing = table.goal == "find" and not table.goal_met and not table.cards.american
        if missing and self._lootable != BOARD:
            self._lootable = BOARD
            return True
        return False

    def _errand(self, scout: Piece) -> _Errand | None:
        table, errand = self._table, self._errands.get(scout)
        if errand and table.round - errand.since > _HOPELESS:
            self._dropped |= 1 << errand.square
        leads = self._leads(scout)
        still_wanted = errand and leads >> errand.square & 1
        if errand and still_wanted and _can_reach(table, scout, errand):
            return errand
        self._errands.pop(scout, None)
        if not leads:
            return None
        # A room is finished before its doors are opened.
        near = leads & ROOMS[ROOM_OF[scout.square]] & ~ROOMS[CORRIDOR] & ~self._doorsteps()
        rings = route_to(table, 1 << scout.square)
        for wanted in (near, leads):
            if found := next((ring & wanted for ring in rings if ring & wanted), 0):
                self._errands[scout] = _Errand(first(found), table.round)
                return self._errands[scout]
        return None

    def _lead(self, turn: Turn, errand: _Errand) -> list[Action]:
        table, hero = self._table, turn.piece
        route = route_to(table, 1 << errand.square)
        if (away := rank(route, hero.square) or 0) < errand.nearest:
            errand.nearest, errand.since = away, table.round
        waited = table.round - errand.since >= _PATIENCE
        if hero.square == errand.square:
            ready = not self._careful or self._is_ready(turn, route, waited)
            return self._open_door(hero) if ready else []
        return self._advance(turn, route, waited, leading=True)

    def _open_door(self, hero: Piece) -> list[Action]:
        doors = [door for door in self._table.closed_doors if hero.square in door]
        return [Open(doors[0])] if doors else []

    def _is_ready(self, turn: Turn, route: Rings, waited: bool) -> bool:
        """Whether he could deal with what is behind the door, and has the others at his back."""
        table = self._table
        if turn.acted or (turn.moved and turn.steps < _STEPS_TO_ENTER) or self._chore(turn.piece):
            return False
        rings = route[: _GATHERED + len(table.heroes) // 2]
        near = sum(takewhile(lambda ring: not ring & table.hazards, rings))
        return waited or not table.hero_squares & ~near & sum(route)

    def _follow(self, turn: Turn, errand: _Errand, scout: Piece) -> list[Action]:
        table, hero = self._table, turn.piece
        in_the_way = hero.square == errand.square and table.round - errand.since >= _PATIENCE
        # In a dead end he may have nowhere to step aside to, so he opens the door himself.
        if in_the_way and (opening := self._open_door(hero)):
            return opening
        route = route_to(table, 1 << errand.square)
        traps = next_traps(table, route, hero.square)
        if steps := disarm(table, turn, traps | route[0] & table.hazards):
            return steps
        if turn.moved or not turn.steps:
            return []
        # A jump is risked only to stand behind the scout at a door; a search he can make alone.
        if traps and (
            hero.body == 1
            or not route[0] & self._doorsteps()
            or traps & next_traps(table, route, scout.square)
        ):
            traps = 0
        # The frail keep further back, and nobody stands where a jump must land.
        clear = route[0] | table.hazards | table.ways.beside(table.hazards)
        if fitness(hero) * 2 < fitness(scout):
            clear |= sum(route[:3])
        # Nobody can search from a pit, so he climbs out onto whatever is there.
        climbing = table.hazards >> hero.square & 1
        moves = Moves(table, turn, traps, -1 if climbing else table.searched["traps"])
        end = moves.towards(route, ~clear)
        return [
            *moves.walk(moves.towards(route, ~route[0] & ~table.hazards) if end is None else end)
        ]

    def _advance(self, turn: Turn, route: Rings, waited: bool, leading: bool) -> list[Action]:
        """Towards the middle of the route, over searched floor if he is careful."""
        table, hero = self._table, turn.piece
        traps = next_traps(table, route, hero.square) | route[0] & table.hazards
        if self._careful and (steps := disarm(table, turn, traps)):
            return steps
        if not turn.steps:
            return []
        among = -1
        helped = any(can_disarm(table, it, s) for it in table.heroes for s in each(traps))
        if self._careful and helped and not waited:
            traps, among = 0, ~table.ways.beside(traps)
        within = table.searched["traps"] if self._careful and leading else -1
        moves = Moves(table, turn, traps, within)
        # A trap on the very square that he wants is entered only after a look from beside it.
        end = moves.nearest(
            route[0] & traps & moves.with_traps & table.ways.beside(1 << hero.square)
        )
        if walk := moves.walk(moves.towards(route, among) if end is None else end):
            return [*walk]
        if within == -1 or self._chore(hero) == Search("traps"):
            return []
        # No search from here can tell him more, so he takes the first step on trust.
        moves = Moves(table, turn, traps)
        edge = table.ways.beside(within | table.hazards | 1 << hero.square)
        return [*moves.walk(moves.towards(route, among & edge))]

    def _go_home(self, turn: Turn) -> list[Action]:
        table, hero = self._table, turn.piece
        route = route_to(table, table.exits & table.floor)
        # Friends from whom he is cut off may still have a fight to finish.
        fighting = table.hero_squares & sum(route_to(table, table.monster_squares))
        finished = self._done() or not (fighting or any(map(self._errand, table.heroes)))
        if table.exits >> hero.square & 1:
            return [Leave()] if finished else []
        if rank(route, hero.square) is None:
            if finished and not any(has_a_way_out(it, route) for it in table.heroes):
                return [GiveUp()]
            return through_the_rock(table, turn, route) if finished else []
        if self._careful and next_traps(table, route, hero.square):
            # One hero on the stairs is enough, so only the best placed risks the traps.
            able = [it for it in table.heroes if rank(route, it.square) is not None]
            runner = max(able, key=lambda it: (not next_traps(table, route, it.square), it.body))
            if runner is not hero:
                moves = Moves(table, turn)
                return [*moves.walk(moves.nearest(moves.ends & ~table.ways.beside(table.hazards)))]
        return self._advance(turn, route, waited=True, leading=False)
