"""The start of a followed game: a first one, or the next at the same table."""

from collections.abc import Iterable, Mapping

from advisor.kalahen import rules
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.position import Decision, Pending, Position
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.deck import Deck
from advisor.kalahen.rules.places import Place
from advisor.kalahen.table.corrections import Corrections
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.player_record import PlayerRecord
from advisor.kalahen.table.steps import ListRival, SetRivals
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

FIRST_RINGS = Pending(Decision.RINGS, due=rules.START_RINGS)


def blank_position(board: Board, deck: Deck, house: rules.HouseRules) -> Position:
    """What is known before a game begins: the box, and a castle that stands for any."""
    board.require_whole_game()
    if not board.castles:
        raise BadInput(tr("the board has no castle; add a road from one"))
    return Position(board.castles[0], board.castles[0], rules=house, board=board, deck=deck)


def first_game(castle: Place, box: Position) -> FollowedGame:
    """A game before its first rings, with the board, deck and rules of `box`."""
    if castle not in box.board.castles:
        about = {"castle": castle, "castles": ", ".join(box.board.castles)}
        raise BadInput(tr("this board has no castle {castle}; use {castles}", **about))
    return FollowedGame.at(
        Position(
            castle, castle, pending=FIRST_RINGS, rules=box.rules, board=box.board, deck=box.deck
        )
    )


def next_game(record: PlayerRecord, box: Position) -> FollowedGame:
    """A game between those who played a recorded one, with the board, deck and rules of `box`."""
    return seated_game(record.now.position.castle, seats_of(record), box)


def seated_game(castle: Place, rivals: Mapping[Place, str], box: Position) -> FollowedGame:
    """A first game with these rivals, whose names are given by castle."""
    alone = first_game(castle, box)
    seating = Corrections(alone)
    seating.correct(SetRivals(tuple(ListRival(*seat) for seat in rivals.items())))
    entry = seating.entry()
    return alone.after(entry) if entry else alone


def in_order_of_play(castles: Iterable[Place], mine: Place) -> list[Place]:
    """Rivals' castles, which stand round the board in the order of their names."""
    return sorted(castles, key=lambda castle: (castle < mine, castle))


def seats_of(record: PlayerRecord) -> dict[Place, str]:
    """The rivals' names by castle. One who died has left the position, but not the table.

    A record shows only that a rival left. That was a slip being mended, and no death, if it came
    before the first rings or if somebody else came in.
    """
    seats: dict[Place, str] = {}
    playing: dict[Place, str] = {}
    for game in (record.start, *(played.after for played in record.entries)):
        before, playing = playing, {it.castle: it.name for it in game.game.state.warriors[ME + 1 :]}
        if game.game.state.newcomers or playing.keys() - before.keys():
            seats = {it: name for it, name in seats.items() if it in playing or it not in before}
        seats |= playing
    for castle, name in list(seats.items()):
        has_moved = name and name in playing.values()
        if castle not in playing and (has_moved or len(seats) >= rules.MAX_PLAYERS):
            del seats[castle]
    return seats
