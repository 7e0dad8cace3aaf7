"""One board's objects, turned into a quest. What cannot be is remarked on, never dropped."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from advisor.heroquest.cards import Cards, Figure
from advisor.heroquest.quest.board import (
    CORRIDOR,
    ROOM_OF,
    ROOMS,
    Edge,
    Square,
    Squares,
    distance,
    each,
    square_at,
    together,
)
from advisor.heroquest.quest.files import things
from advisor.heroquest.quest.files.heroscribe import Sheet, Thing
from advisor.heroquest.quest.quest import Hoard, Lurker, Quest, Trap
from advisor.heroquest.quest.remarks import Remarks
from advisor.locale.messages import Message

_CHEST_TRAP_WOUNDS = 1
_OFF_THE_BOARD = Message("{thing} at {square} is off the board.")
_NO_WALL = Message("The door at {square} is on no wall.")
_INTO_ROCK = Message("The door at {square} leads into solid rock.")
_DOUBLED = Message("There are two doors at {square}.")
_CROWDED = Message("Two figures stand at {square}; only the first is played.")
_SECOND_START = Message("A hero is drawn a second time at {square}; only the first is played.")
_TWO_TRAPS = Message("There are two traps at {square}; only the first is played.")
_TRAP_IN_ROCK = Message("The trap at {square} is in solid rock.")
_ON_THE_STAIRS = Message("A monster stands on the stairs at {square}; it is not played.")
_OTHER_MONSTER = Message("{count} × {thing}: an expansion's monster; give its values with --cards.")
_SPECIAL_DOOR = Message("{count} × {thing}: played as an ordinary door.")
_UNKNOWN = Message(
    "{count} × {thing}: not in the base game, so played as plain floor. "
    "If it is a monster, give its values with --cards."
)
_NUMBERS = Message("Numbered squares, as for teleporting doors: every door is played as ordinary.")
_ARROW = Message("An arrow that marks no rockfall, at {square}.")


class Scenery(NamedTuple):
    """What the map shows and the games do not need. `strange` is whatever is not modelled."""

    rock: Squares
    furniture: list[Squares]
    chests: Squares
    marks: dict[str, list[Square]]
    strange: list[Square]
    gates: list[Square]


def lay_out(sheet: Sheet, cards: Cards, remarks: Remarks, alone: bool) -> tuple[Quest, Scenery]:
    """The quest of a board, before its notes are applied and its furniture stands in the way.

    Unless the board is `alone`, a door off its edge may lead to the next.
    """
    placed = list(_on_the_board(sheet.things, remarks))

    def area(*names: str) -> Squares:
        return together(s for it, _ in placed if it.name in names for s in each(things.covered(it)))

    solid, stairs = sheet.rock | area(*things.BLOCKS), area("Stairway")
    doors, gates = _doors(sheet.things, solid, remarks, alone)
    figures = things.figures_among((it.name for it, _ in placed), cards)
    monsters, own_starts = _figures(placed, figures, stairs, remarks)
    marks: dict[str, list[Square]] = defaultdict(list)
    for thing, square in placed:
        if (mark := things.mark_of(thing)) and square not in marks[mark]:
            marks[mark].append(square)
    if any(not mark.isalpha() for mark in marks):
        remarks.leave_out(_NUMBERS)
    way_in, way_out = together(gates["DoorIn"]), together(gates["DoorOut"])
    start = way_in or stairs or together(own_starts.values())
    quest = Quest(
        cards,
        start,
        exits=way_out or stairs or start,
        stairs=stairs,
        solid=solid,
        doors=tuple(edge for edge, name in doors.items() if name == "Door"),
        open_doors=tuple(edge for edge, name in doors.items() if name == "OpenDoor"),
        secret_doors=tuple(edge for edge, name in doors.items() if name == "SecretDoor"),
        monsters=tuple(monsters),
        traps=_traps(placed, solid, remarks),
        hoards=tuple(Hoard(s, trap=_CHEST_TRAP_WOUNDS) for s in each(area("TreasureChestTrap"))),
        own_starts=own_starts,
    )
    furniture = [things.covered(it) for it, _ in placed if it.name in things.FURNITURE]
    strange = _unmodelled(placed, figures, remarks)
    scenery = Scenery(
        sheet.rock, furniture, area(*things.CHESTS), dict(marks), strange, [*each(way_in | way_out)]
    )
    return quest, scenery


def furnished(quest: Quest, furniture: list[Squares]) -> Quest:
    """Furniture stands in the way, except a piece that would shut anything off or hide a figure."""
    doors = together(
        s for it in (quest.doors, quest.open_doors, quest.secret_doors) for e in it for s in e
    )
    figures = together((*(it.square for it in quest.monsters), *quest.own_starts.values()))
    refuges = together(it.refuge for it in quest.monsters if it.refuge is not None)
    needed = doors | figures | refuges | together(quest.traps) | quest.start | quest.exits
    needed |= quest.destination & ROOMS[CORRIDOR]
    reach = quest.reachable
    for piece in dict.fromkeys(furniture):
        tried = quest._replace(furniture=quest.furniture | piece)
        if not piece & needed and tried.reachable == reach & ~piece:
            quest, reach = tried, reach & ~piece
    return quest


def _where(thing: Thing) -> str:
    return f"{thing.column},{thing.row}"


def _on_the_board(all_things: list[Thing], remarks: Remarks) -> Iterator[tuple[Thing, Square]]:
    """Everything but the doors, which may stand outside the board's edge."""
    for thing in all_things:
        if thing.name in things.DOORS or thing.name in things.SECRET_DOORS:
            continue
        square = square_at(thing.column, thing.row)
        if square is None:
            remarks.slip(_OFF_THE_BOARD, thing=thing.name, square=_where(thing))
        else:
            yield thing, square


def _doors(
    all_things: list[Thing], solid: Squares, remarks: Remarks, alone: bool
) -> tuple[dict[Edge, str], dict[str, list[Square]]]:
    """Each door's kind, and the squares inside the ways in and out."""
    doors: dict[Edge, str] = {}
    gates: dict[str, list[Square]] = {"DoorIn": [], "DoorOut": []}
    for thing in all_things:
        if thing.name not in things.DOORS and thing.name not in things.SECRET_DOORS:
            continue
        sides, where = things.sides(thing), _where(thing)
        inside = [side for side in sides if not solid >> side & 1]
        if thing.name in gates and inside:
            # Either door points the way that the heroes walk through it.
            onward = thing.rotation in ("downward", "rightward")
            gates[thing.name].append(inside[-1 if onward == (thing.name == "DoorIn") else 0])
        elif len(sides) < 2:
            if alone or not sides:
                remarks.slip(_OFF_THE_BOARD, thing=thing.name, square=where)
        elif ROOM_OF[sides[0]] == ROOM_OF[sides[1]]:
            remarks.slip(_NO_WALL, square=where)
        elif (sides[0], sides[1]) in doors:
            remarks.slip(_DOUBLED, square=where)
        else:
            if len(inside) < 2:
                remarks.slip(_INTO_ROCK, square=where)
            kind = "OpenDoor" if thing.name == "OpenDoor" else "Door"
            doors[sides[0], sides[1]] = "SecretDoor" if thing.name in things.SECRET_DOORS else kind
    for name, count in Counter(it.name for it in all_things).items():
        if name in things.SPECIAL_DOORS:
            remarks.leave_out(_SPECIAL_DOOR, count=count, thing=name)
    return doors, gates


def _figures(
    placed: list[tuple[Thing, Square]],
    figures: dict[str, Figure],
    stairs: Squares,
    remarks: Remarks,
) -> tuple[list[Lurker], dict[str, Square]]:
    taken, monsters = 0, []
    own_starts: dict[str, Square] = {}
    for thing, square in placed:
        if not (figure := figures.get(thing.name)):
            continue
        if taken >> square & 1:
            remarks.slip(_CROWDED, square=_where(thing))
        elif figure.name in own_starts:
            remarks.slip(_SECOND_START, square=_where(thing))
        elif figure.is_hero:
            own_starts[figure.name] = square
        elif stairs >> square & 1:
            remarks.slip(_ON_THE_STAIRS, square=_where(thing))
        else:
            monsters.append(Lurker(figure, square))
        taken |= 1 << square
    return monsters, own_starts


def _traps(
    placed: list[tuple[Thing, Square]], solid: Squares, remarks: Remarks
) -> dict[Square, Trap]:
    traps: dict[Square, Trap] = {}
    for thing, square in placed:
        if thing.name not in things.TRAPS:
            continue
        if solid >> square & 1:
            remarks.slip(_TRAP_IN_ROCK, square=_where(thing))
        elif square in traps:
            remarks.slip(_TWO_TRAPS, square=_where(thing))
        else:
            traps[square] = Trap(things.TRAPS[thing.name], square)
    for thing, arrow in placed:
        if thing.name != "Arrow":
            continue
        unmarked = (s for s, trap in traps.items() if trap == Trap("rockfall", s))
        rockfall = next((s for s in unmarked if distance(s, arrow) == 1), None)
        if rockfall is None:
            remarks.leave_out(_ARROW, square=_where(thing))
        else:
            traps[rockfall] = Trap("rockfall", arrow)
    return traps


def _unmodelled(
    placed: list[tuple[Thing, Square]], figures: dict[str, Figure], remarks: Remarks
) -> list[Square]:
    known = {*things.FURNITURE, *things.BLOCKS, *things.TRAPS, *figures, "Stairway", "Arrow"}
    strange = [
        (thing.name, square)
        for thing, square in placed
        if thing.name not in known and not things.mark_of(thing)
    ]
    for name, count in Counter(name for name, _ in strange).items():
        message = _OTHER_MONSTER if name in things.OTHER_MONSTERS else _UNKNOWN
        remarks.leave_out(message, count=count, thing=name)
    return [square for _, square in strange]
