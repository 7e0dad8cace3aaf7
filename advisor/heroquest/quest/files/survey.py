"""A quest's files, read whole: the quest to play, and all that there is to say about it."""

import os
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

from advisor.heroquest.cards import Cards
from advisor.heroquest.names import name_text
from advisor.heroquest.quest.board import CORRIDOR, ROOMS, Squares, first, square_text
from advisor.heroquest.quest.files import things
from advisor.heroquest.quest.files.heroscribe import Document
from advisor.heroquest.quest.files.layout import Scenery, furnished, lay_out
from advisor.heroquest.quest.files.notes_file import Annotated, annotate
from advisor.heroquest.quest.files.prose import with_notes
from advisor.heroquest.quest.quest import Quest
from advisor.heroquest.quest.remarks import Remarks
from advisor.heroquest.quest.sight import view_from
from advisor.locale.messages import Message
from advisor.reading.names import fold
from advisor.reading.paths import refuse_misnamed

_AMERICAN_REGIONS = ("usa", "us")
_BOARDS = Message(
    "{count} boards: only board {played}, where the heroes start, is drawn and played; "
    "nothing is said of what cannot be reached."
)
_BOARD_UNKNOWN = Message("{count} × {thing}, on the other boards.")
_NO_START = Message("There is no stairway and no way in; give start in the TOML file.")
_START_AT_THE_EXIT = Message(
    "Where the heroes start: the map does not say, so they use the way out."
)
_LOST_ROOM = Message("Room {room}, at {square}, cannot be reached.")
_LOST_MONSTER = Message("Nobody can reach {monster} at {square}.")
_LOST_TREASURE = Message("The treasure at {square} cannot be reached.")
_LOST_REFUGE = Message("The refuge at {square} cannot be reached.")
_LOST_EXIT = Message("The way out cannot be reached.")
_LOST_GOAL = Message("The goal cannot be reached.")


class Survey(NamedTuple):
    """`monsters` and the doors are counted on every board, as the file has them.

    `strangers` counts an expansion's monsters that have no values. With `unread_goal`, a parchment
    sets the heroes a task and no notes file says which.
    """

    name: str
    quest: Quest
    scenery: Scenery
    remarks: Remarks
    notes_file: Path | None
    monsters: Counter[str]
    doors: int
    secret_doors: int
    unreachable: int
    boards: int
    strangers: int
    unread_goal: bool

    @property
    def is_whole(self) -> bool:
        """Whether the games can meet every monster on the map."""
        all_placed = self.monsters.total() == len(self.quest.monsters)
        return self.boards == 1 and all_placed and not self.unreachable and not self.strangers

    @property
    def can_be_won(self) -> bool:
        """As far as can be told: on several boards, the way may lie through another."""
        quest, reach = self.quest, self.quest.reachable
        return self.boards > 1 or (bool(reach & quest.exits) and _reaches_the_goal(quest, reach))


def edition_of(document: Document) -> str:
    return "us" if fold(document.region) in _AMERICAN_REGIONS else "eu"


def notes_beside(path: Path) -> Path | None:
    beside = path.with_suffix(".toml")
    refuse_misnamed(beside)
    return beside if beside != path and os.path.exists(beside) else None  # noqa: PTH110  # Path's own may raise.


def survey(document: Document, cards: Cards, notes_file: Path | None = None) -> Survey:
    remarks, played = Remarks(), _starting_board(document)
    alone = len(document.boards) == 1
    drawn, scenery = lay_out(document.boards[played], cards, remarks, alone)
    _remark_on_other_boards(document, played, cards, remarks)
    annotated = Annotated(drawn, set(), names_wandering=False, names_goal=False)
    if notes_file:
        annotated = annotate(notes_file, drawn, scenery.marks)
    quest = with_notes(annotated, document.notes, remarks)
    if not quest.start and quest.exits:
        quest = quest._replace(start=quest.exits)
        remarks.leave_out(_START_AT_THE_EXIT)
    quest = furnished(quest, scenery.furniture)
    # What seems cut off may be reached from the next board.
    unreachable = _check_reach(quest, remarks if alone or not quest.start else Remarks())
    names = Counter(thing.name for board in document.boards for thing in board.things)
    figures, monsters = things.figures_among(names, cards), Counter[str]()
    for name, count in names.items():
        if (figure := figures.get(name)) and not figure.is_hero:
            monsters[figure.name] += count
    monsters.update(added.figure.name for added in quest.monsters[len(drawn.monsters) :])
    monsters = Counter({name: monsters[name] for name in cards.figures if monsters[name]})
    secret = sum(names[name] for name in things.SECRET_DOORS)
    return Survey(
        document.name,
        quest,
        scenery,
        remarks,
        notes_file,
        monsters,
        names["Door"],
        secret,
        unreachable,
        len(document.boards),
        sum(names[name] for name in things.OTHER_MONSTERS if name not in figures),
        document.has_parchment and not annotated.names_goal,
    )


def _starting_board(document: Document) -> int:
    for start in ("DoorIn", "Stairway"):
        for index, board in enumerate(document.boards):
            if any(thing.name == start for thing in board.things):
                return index
    return 0


def _remark_on_other_boards(
    document: Document, played: int, cards: Cards, remarks: Remarks
) -> None:
    if len(document.boards) == 1:
        return
    remarks.leave_out(_BOARDS, count=len(document.boards), played=played + 1)
    others = [board for index, board in enumerate(document.boards) if index != played]
    figures = things.figures_among(things.OTHER_MONSTERS, cards)
    for name, count in Counter(it.name for board in others for it in board.things).items():
        if name in things.OTHER_MONSTERS and name not in figures:
            remarks.leave_out(_BOARD_UNKNOWN, count=count, thing=name)


def _check_reach(quest: Quest, remarks: Remarks) -> int:
    """Remark on what cannot be reached, and count the monsters."""
    if not quest.start:
        remarks.slip(_NO_START)
        return len(quest.monsters)
    reach = quest.reachable
    for room, squares in enumerate(ROOMS):
        if room != CORRIDOR and squares & ~quest.solid and not squares & reach:
            remarks.slip(_LOST_ROOM, room=room, square=square_text(first(squares)))
    lost = [monster for monster in quest.monsters if not reach >> monster.square & 1]
    for monster in lost:
        name = partial(name_text, monster.figure.name)
        remarks.slip(_LOST_MONSTER, monster=name, square=square_text(monster.square))
    for square in dict.fromkeys(it.square for it in quest.hoards if not it.wanted):
        if not view_from(square, quest.solid) & reach:
            remarks.slip(_LOST_TREASURE, square=square_text(square))
    for refuge in dict.fromkeys(it.refuge for it in quest.monsters):
        if refuge is not None and not reach >> refuge & 1:
            remarks.slip(_LOST_REFUGE, square=square_text(refuge))
    if not reach & quest.exits:
        remarks.slip(_LOST_EXIT)
    if not _reaches_the_goal(quest, reach):
        remarks.slip(_LOST_GOAL)
    return len(lost)


def _reaches_the_goal(quest: Quest, reach: Squares) -> bool:
    goals = [1 << it.square for it in quest.monsters if it.wanted]
    goals += [view_from(it.square, quest.solid) for it in quest.hoards if it.wanted]
    return all(goal & reach for goal in (*goals, quest.destination) if goal)
