"""The TOML file beside a quest, which gives what its notes say in prose."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from advisor.heroquest.cards import MAX_BODY, MAX_GOLD, POTIONS, Cards, Figure
from advisor.heroquest.figures import parse_figures
from advisor.heroquest.names import name_label, spellings, vocabulary
from advisor.heroquest.quest.board import (
    CORRIDOR,
    HEIGHT,
    ROOM_OF,
    WIDTH,
    Square,
    distance,
    square_at,
    square_text,
    together,
)
from advisor.heroquest.quest.files.heroscribe import plain
from advisor.heroquest.quest.quest import GOALS, Hoard, Lurker, Quest
from advisor.heroquest.quest.sight import view_from
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, caution, quoted
from advisor.reading.names import NOTHING, fold
from advisor.reading.sections import Section, read_toml

MAX_WANDERING = 6
MAX_PLACES = 500
_LONGEST_TITLE = 30
_KEYS = {
    "goal": ("but", "objectif"),
    "target": ("cible",),
    "start": ("départ",),
    "wandering_monster": ("monstre errant",),
    "monsters": ("monster", "monstres", "monstre"),
    "treasure": ("treasures", "trésor", "trésors"),
    "plain_notes": ("notes simples",),
}
_MONSTER_KEYS = {
    "at": ("case", "lieu"),
    "figure": ("figurine",),
    "name": ("nom",),
    "new": ("nouveau",),
    "refuge": (),
}
_TREASURE_KEYS = {
    "at": _MONSTER_KEYS["at"],
    "gold": spellings("gold"),
    "items": ("objets",),
    "trap": spellings("trap"),
}


class Annotated(NamedTuple):
    """`settled` are the letters and numbers of the notes that the file stands for."""

    quest: Quest
    settled: set[str]
    names_wandering: bool
    names_goal: bool


def parse_monsters(text: str, cards: Cards) -> tuple[Figure, ...]:
    """A few monsters, as `fight` reads them, or none."""
    monsters = () if fold(text) in NOTHING else tuple(parse_figures(text, cards))
    if any(figure.is_hero or figure.in_pit for figure in monsters) or len(monsters) > MAX_WANDERING:
        raise BadInput(
            tr(
                "{text} should name up to {limit} monsters, as in orc:attack=4",
                text=quoted(text),
                limit=MAX_WANDERING,
            )
        )
    return monsters


def annotate(path: Path, quest: Quest, marks: dict[str, list[Square]]) -> Annotated:
    file = read_toml(path, _KEYS)
    if not set(file) - {"format"}:
        caution(tr("{path} is empty, so the quest is played without its notes", path=path))
    return _Reader(quest, marks).read(file)


class _Reader:
    def __init__(self, quest: Quest, marks: dict[str, list[Square]]) -> None:
        self._quest, self._marks = quest, marks
        self._monsters, self._hoards = list(quest.monsters), list(quest.hoards)
        self._undescribed_chests = set(quest.hoards)
        self._settled: set[str] = set()
        self._places_named = 0
        # For each monster that the file describes, by its index, the place that was given.
        self._described: dict[int, Square] = {}

    def read(self, file: Section) -> Annotated:
        quest = self._quest
        for entry in file.sections("monsters", _MONSTER_KEYS):
            self._monster(entry)
        for entry in file.sections("treasure", _TREASURE_KEYS):
            self._treasure(entry)
        if "start" in file:
            start = together(file.require("start", self._places))
            quest = quest._replace(start=start, own_starts={}, exits=quest.exits or start)
        goal = file.get("goal", vocabulary(Message("goal", "kind of name"), GOALS).parse, GOALS[0])
        destination = self._aim(file, goal)
        self._settled |= {*file.items("plain_notes", lambda text: text.strip().upper())}
        quest = quest._replace(
            monsters=tuple(self._monsters),
            hoards=tuple(self._hoards),
            wandering=file.get("wandering_monster", lambda t: parse_monsters(t, quest.cards), ()),
            goal=goal,
            destination=destination,
        )
        return Annotated(quest, self._settled, "wandering_monster" in file, "goal" in file)

    def _places(self, text: str) -> list[Square]:
        squares = self._squares(text)
        for square in squares:
            if self._quest.solid >> square & 1:
                raise BadInput(
                    tr(
                        "{square} is solid rock or blocked; choose a square of floor",
                        square=square_text(square),
                    )
                )
        return squares

    def _one_place(self, text: str) -> Square:
        square, *others = self._places(text)
        if others:
            raise BadInput(
                tr(
                    '{text} stands in several places; give one square, as in "{square}"',
                    text=quoted(text),
                    square=square_text(square),
                )
            )
        return square

    def _squares(self, text: str) -> list[Square]:
        """Every square that bears a letter, or one square by its column and row."""
        letter = fold(text).upper()
        self._places_named += len(self._marks.get(letter, ())) or 1
        if self._places_named > MAX_PLACES:
            raise BadInput(tr("too many places are named; the limit is {limit}", limit=MAX_PLACES))
        if letter in self._marks:
            self._settled.add(letter)
            return self._marks[letter]
        numbers = re.fullmatch(r"(\d{1,3}) ?[,; ] ?(\d{1,3})", letter, re.ASCII)
        square = square_at(int(numbers[1]), int(numbers[2])) if numbers else None
        if square is None:
            raise BadInput(
                tr(
                    '{text} is no letter on the map and no square; write "1,1" to "{last}"',
                    text=quoted(text),
                    last=f"{WIDTH},{HEIGHT}",
                )
            )
        return [square]

    def _hiding_places(self, text: str) -> list[Square]:
        squares = self._places(text)
        if self._quest.cards.american and any(ROOM_OF[square] == CORRIDOR for square in squares):
            raise BadInput(
                tr(
                    "{text} is in a corridor, where American heroes cannot search; choose a room",
                    text=quoted(text),
                )
            )
        return squares

    def _nearest(self, square: Square, among: Iterable[int]) -> int | None:
        """Of these monsters, the nearest to a square in its room or its stretch of corridor."""
        view = view_from(square, self._quest.solid)
        near = [index for index in among if view >> self._monsters[index].square & 1]
        return min(near, key=lambda it: distance(square, self._monsters[it].square), default=None)

    def _undescribed(self, kind: str) -> list[int]:
        alike = (index for index, it in enumerate(self._monsters) if it.figure.name == kind)
        return [index for index in alike if index not in self._described]

    def _quarry(self, square: Square) -> int | None:
        """The monster that the file describes at this place, or else the nearest."""
        described = [index for index, place in self._described.items() if place == square]
        return described[0] if described else self._nearest(square, range(len(self._monsters)))

    def _monster(self, entry: Section) -> None:
        figure = entry.require("figure", self._one_monster)
        title = plain(entry.get("name", str, ""))[:_LONGEST_TITLE]
        refuge = entry.require("refuge", self._one_place) if "refuge" in entry else None
        with entry.at("refuge"):
            if refuge is None and "escape" in figure.magic:
                raise BadInput(tr("this key is required; add it"))
            if refuge is not None:
                self._refuse_barred(refuge)
        new = entry.flag("new")
        for square in entry.require("at", self._places):
            with entry.at("at"):
                if new:
                    self._refuse_barred(square, *(it.square for it in self._monsters))
                    self._described[len(self._monsters)] = square
                    self._monsters.append(Lurker(figure, square, title, refuge=refuge))
                    continue
                index = self._nearest(square, self._undescribed(figure.name))
                if index is None:
                    raise BadInput(
                        tr(
                            "the room at {square} has no {monster} left to describe; "
                            "add new = true to place one",
                            square=square_text(square),
                            monster=name_label(figure.name),
                        )
                    )
            self._described[index] = square
            self._monsters[index] = Lurker(
                figure, self._monsters[index].square, title, refuge=refuge
            )

    def _refuse_barred(self, square: Square, *taken: Square) -> None:
        if square in taken or self._quest.stairs >> square & 1:
            raise BadInput(
                tr(
                    "no monster can be placed at {square}; choose a free square",
                    square=square_text(square),
                )
            )

    def _one_monster(self, text: str) -> Figure:
        monsters = parse_monsters(text, self._quest.cards)
        if len(monsters) != 1:
            raise BadInput(
                tr("{text} is not one monster; write it as in orc:attack=4", text=quoted(text))
            )
        return monsters[0]

    def _treasure(self, entry: Section) -> None:
        names = vocabulary(
            Message("item", "kind of name"), (*POTIONS, *self._quest.cards.equipment)
        )
        gold, items = entry.whole("gold", 0, MAX_GOLD, 0), entry.items("items", names.parse)
        for square in entry.require("at", self._hiding_places):
            # A trapped chest on the map is this very treasure.
            view = view_from(square, self._quest.solid)
            drawn = [it for it in self._undescribed_chests if view >> it.square & 1]
            self._undescribed_chests -= set(drawn)
            self._hoards = [it for it in self._hoards if it not in drawn]
            trap = entry.whole("trap", 0, MAX_BODY, sum(it.trap for it in drawn))
            self._hoards.append(Hoard(square, gold, items, trap))

    def _aim(self, file: Section, goal: str) -> int:
        """Mark what is wanted, and return the squares to reach if that is the goal."""
        if goal in ("explore", "escape"):
            with file.at("target"):
                if "target" in file:
                    raise BadInput(
                        tr("only the goals kill, find and reach take a target; remove it")
                    )
            return 0
        if goal == "reach":
            square = file.require("target", self._one_place)
            return view_from(square, self._quest.solid) if ROOM_OF[square] else 1 << square
        squares = file.require("target", self._hiding_places if goal == "find" else self._places)
        for square in squares:
            if goal == "find":
                self._hoards.append(Hoard(square, wanted=True))
            elif (index := self._quarry(square)) is not None:
                self._monsters[index] = self._monsters[index]._replace(wanted=True)
            else:
                with file.at("target"):
                    raise BadInput(
                        tr(
                            "the room at {square} holds no monster to kill",
                            square=square_text(square),
                        )
                    )
        return 0
