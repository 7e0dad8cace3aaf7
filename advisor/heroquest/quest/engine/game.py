"""A game from its setting up to its end: whose turn it is, and each action passed to its rule."""

from collections.abc import Sequence

from advisor.heroquest.cards import DOUBLE_MOVES, Figure
from advisor.heroquest.quest.board import CORRIDOR, ROOM_OF, ROOMS, WALLS, Square, first, together
from advisor.heroquest.quest.engine import casting, fighting, searching, walking
from advisor.heroquest.quest.engine.actions import (
    SEARCHES,
    Action,
    Activate,
    Attack,
    Cast,
    Disarm,
    Drink,
    EndTurn,
    GiveUp,
    Leave,
    Open,
    Search,
    Walk,
)
from advisor.heroquest.quest.engine.legal import refusal
from advisor.heroquest.quest.engine.revealing import look, open_door, put
from advisor.heroquest.quest.engine.state import Dice, Ending, State
from advisor.heroquest.quest.engine.table import HELPLESS, Piece, Table, Turn
from advisor.heroquest.quest.quest import Quest

MAX_ROUNDS = 600
_LOSE_A_TURN = frozenset(("tempest", searching.LOST_TURN))


class IllegalAction(Exception):
    """A bot asked for what the rules forbid."""


class Game:
    """The heroes play in the order given, and then Morcar."""

    def __init__(
        self, quest: Quest, heroes: Sequence[Figure], dice: Dice, *, told: bool = False
    ) -> None:
        cards = quest.cards
        self.table = Table(cards, quest.goal, searched=dict.fromkeys(SEARCHES, 0))
        self.table.goal_met = quest.goal == "escape"
        pieces = {
            it: Piece(it.figure, it.square, it.title, ROOM_OF[it.square]) for it in quest.monsters
        }
        self.state = State(
            quest,
            self.table,
            dice,
            events=[] if told else None,
            hidden=[piece for piece in pieces.values() if quest.floor >> piece.square & 1],
            wanted=[piece for it, piece in pieces.items() if it.wanted],
            refuges={piece: it.refuge for it, piece in pieces.items() if it.refuge is not None},
            unseen_doors=[*quest.doors, *quest.open_doors],
            secret_doors=list(quest.secret_doors),
            traps=dict(quest.traps),
            hoards=list(quest.hoards),
            deck=[*cards.gold, *(card for card, n in cards.treasure.items() for _ in range(n))],
        )
        for figure, square in zip(heroes, starting_squares(quest, heroes), strict=True):
            put(self.table, Piece(figure, square, home=ROOM_OF[square]))
            look(self.state, square)
        self._to_play: list[Piece] = []
        self._start_round()

    def apply(self, action: Action) -> None:
        state, turn = self.state, self.table.turn
        if reason := "the game is over" if state.ending else refusal(self.table, action):
            raise IllegalAction(f"{action}: {reason}")
        if isinstance(action, EndTurn):
            self._end_turn()
        elif isinstance(action, Drink):
            fighting.drink(state, action.hero, action.potion)
        elif isinstance(action, Activate):
            self.table.waiting.remove(action.piece)
            self._start_turn(action.piece)
        elif turn:
            self._play(turn, action)

    def _play(self, turn: Turn, action: Action) -> None:
        state = self.state
        match action:
            case Walk(path):
                # A second blow or spell must follow the first at once.
                turn.again = ""
                walking.walk(state, turn, path)
                return
            case Open(door):
                open_door(state, door, turn.piece)
                return
            case Leave():
                state.tell("leaves", turn.piece)
                state.ending = Ending.WON if self._goal_is_met() else Ending.FAILED
            case GiveUp():
                state.ending = Ending.FAILED
            case Attack(target, weapon):
                fighting.attack(state, turn, target, weapon)
            case Cast(spell, aim):
                casting.cast(state, turn, spell, aim)
            case Search(kind):
                searching.search(state, turn, kind)
            case Disarm(square):
                walking.disarm(state, turn, square)
        turn.acted = True
        if turn.moved:
            turn.steps = 0

    def _start_round(self) -> None:
        table = self.table
        if table.round == MAX_ROUNDS:
            self.state.ending = Ending.UNFINISHED
        else:
            table.round += 1
            table.morcars_turn, table.waiting, self._to_play = False, [], list(table.heroes)
            self._start_turn(self._to_play.pop(0))

    def _start_turn(self, piece: Piece) -> None:
        table, figure = self.table, piece.figure
        turn = table.turn = Turn(piece, figure.move, 1 << piece.square)
        if piece.under and (figure.is_hero != table.morcars_turn):
            turn.over = self._is_held(piece)
        if figure.is_hero and not turn.over:
            doubled = not piece.under.isdisjoint(DOUBLE_MOVES)
            turn.steps = sum(self.state.dice.red(figure.move_dice * (1 + doubled)))

    def _is_held(self, piece: Piece) -> bool:
        """Whether a spell takes this turn from him, once he has tried to throw it off."""
        for spell in casting.MIND_SPELLS:
            if spell in piece.under and casting.throws_off(self.state, piece, spell):
                piece.under.remove(spell)
                self.state.tell("recovers-from", piece, None, spell)
        self._check_courage(piece)
        held = bool(piece.under & (_LOSE_A_TURN | HELPLESS)) or "command" in piece.under
        piece.under -= _LOSE_A_TURN
        if held:
            self.state.tell("misses", piece)
        return held

    def _check_courage(self, piece: Piece) -> None:
        table = self.table
        foes = table.monsters if piece.figure.is_hero else table.heroes
        if "courage" in piece.under and not any(table.sees(piece, foe) for foe in foes):
            piece.under.remove("courage")

    def _end_turn(self) -> None:
        table, turn = self.table, self.table.turn
        table.turn = None
        if not turn:
            self._claim_remains()
            self._start_round()
            return
        if turn.piece.under:
            self._check_courage(turn.piece)
            turn.piece.under -= turn.spent
        if table.morcars_turn:
            return
        self._to_play = [hero for hero in self._to_play if hero.body]
        if self._to_play:
            self._start_turn(self._to_play.pop(0))
        else:
            commanded = [hero for hero in table.heroes if "command" in hero.under]
            table.morcars_turn, table.waiting = True, [*table.monsters, *commanded]

    def _claim_remains(self) -> None:
        state, table = self.state, self.table
        state.remains = [
            dead
            for dead in state.remains
            if dead.claimable != table.round or not dead.place & table.monster_squares
        ]

    def _goal_is_met(self) -> bool:
        """To explore is to see every room and kill every monster that rock has not cut off."""
        table = self.table
        if table.goal != "explore":
            return table.goal_met
        quest = self.state.quest
        reach = quest.all_open.reach(table.hero_squares, quest.floor & ~self.state.fallen)
        monsters = (*table.monsters, *self.state.hidden)
        unseen_rooms = reach & ~table.seen & ~ROOMS[CORRIDOR]
        return not unseen_rooms and not any(reach >> it.square & 1 for it in monsters)


def starting_squares(quest: Quest, heroes: Sequence[Figure]) -> list[Square]:
    """Each hero's own mark, or else a free square beside the start. Too few if there is no room."""
    taken = together((*(it.square for it in quest.monsters), *quest.traps))
    rings = WALLS.rings(quest.start, quest.floor)
    if quest.start == quest.stairs:
        rings[:2] = reversed(rings[:2])
    squares, own = [], dict(quest.own_starts)
    for hero in heroes:
        marked = [1 << own.pop(hero.name)] if hero.name in own else []
        reserved = together(own.values())
        free = (ring & quest.floor & ~taken & ~reserved for ring in (*marked, *rings))
        if ring := next(filter(None, free), 0):
            squares.append(first(ring))
            taken |= 1 << squares[-1]
    return squares
