"""HeroScribe's XML, read into plain data. No entity is expanded and no address is followed."""

import re
from math import floor, isfinite
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from advisor.heroquest.quest.board import Squares, rectangle
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, at_line, located, quoted
from advisor.reading.files import read_text
from advisor.reading.names import fold

MAX_BOARDS = 25
MAX_OBJECTS = 3_000
MAX_NOTES = 300
MAX_TAGS = 30_000
ROTATIONS = ("downward", "rightward", "upward", "leftward")
_FURTHEST = 1_000
_LONGEST_NAME = 80
_OWN_DECLARATIONS = Message(
    "this file declares entities or attributes of its own, which are never read; "
    "save it again from HeroScribe"
)


class Thing(NamedTuple):
    """An object on a board, at the nearest whole square to its top left corner."""

    name: str
    column: int
    row: int
    rotation: str

    @property
    def sideways(self) -> bool:
        return self.rotation in ("rightward", "leftward")


class Sheet(NamedTuple):
    """One board."""

    rock: Squares
    things: list[Thing]


class Document(NamedTuple):
    name: str
    region: str
    boards: list[Sheet]
    notes: list[str]
    has_parchment: bool


def read_document(path: Path) -> Document:
    root = _root(path)
    with located(path):
        if root.tag != "quest" or root.find("board") is None:
            raise BadInput(tr("this is no HeroScribe quest: it has no <quest> with a <board>"))
        for tag, limit in (("board", MAX_BOARDS), ("object", MAX_OBJECTS), ("note", MAX_NOTES)):
            if sum(1 for _ in root.iter(tag)) > limit:
                raise BadInput(tr("too many <{tag}>; the limit is {limit:,}", tag=tag, limit=limit))
        for tag in ("object", "dark"):
            if len(root.findall(f"board/{tag}")) < len(root.findall(f".//{tag}")):
                raise BadInput(
                    tr(
                        "<{tag}> stands outside <board>; save the quest again from HeroScribe",
                        tag=tag,
                    )
                )
        return Document(
            plain(root.get("name", ""))[:_LONGEST_NAME] or plain(path.stem),
            plain(root.get("region", "")),
            [_sheet(board) for board in root.findall("board")],
            ["".join(note.itertext()) for note in root.iter("note")],
            any("".join(speech.itertext()).strip() for speech in root.iter("speech")),
        )


def plain(text: str) -> str:
    """A user's text on one line, with nothing in it that could steer a terminal."""
    return "".join(c for c in " ".join(text.split()) if c.isprintable())


def _root(path: Path) -> Element:
    text = read_text(path)
    start = len(text) - len(text.lstrip())
    with located(path):
        # A long default for an attribute would be copied into every element.
        if "<!ATTLIST" in text:
            raise BadInput(_OWN_DECLARATIONS())
        if text.count("<") > MAX_TAGS:
            raise BadInput(tr("too many XML tags; the limit is {limit:,}", limit=MAX_TAGS))
    try:
        # The text is decoded already, whatever its first line claims.
        root: Element = fromstring(re.sub(r"\A<\?xml[^>\n]*\?>", "", text[start:]))
    except DefusedXmlException:
        with located(path):
            raise BadInput(_OWN_DECLARATIONS()) from None
    except ParseError as error:
        with located(at_line(path, error.position[0] + text.count("\n", 0, start))):
            raise BadInput(
                tr("not valid XML, or cut short; save the quest again from HeroScribe")
            ) from None
    return root


def _sheet(board: Element) -> Sheet:
    rock = 0
    for dark in board.findall("dark"):
        size = (_whole(dark, "width", "1"), _whole(dark, "height", "1"))
        rock |= rectangle(_whole(dark, "left"), _whole(dark, "top"), *size)
    return Sheet(rock, [_thing(element) for element in board.findall("object")])


def _thing(element: Element) -> Thing:
    name = plain(element.get("id", ""))[:_LONGEST_NAME]
    if not name:
        raise BadInput(tr("an <object> has no id; save the quest again from HeroScribe"))
    rotation = fold(element.get("rotation", "")) or ROTATIONS[0]
    if rotation not in ROTATIONS:
        raise BadInput(
            tr(
                "{thing} has the rotation {value}; use one of {names}",
                thing=name,
                value=quoted(rotation),
                names=", ".join(ROTATIONS),
            )
        )
    return Thing(name, _whole(element, "left"), _whole(element, "top"), rotation)


def _whole(element: Element, key: str, default: str = "") -> int:
    written = element.get(key, default)
    try:
        number = float(written.replace(",", "."))
    except ValueError:
        number = float("nan")
    if not isfinite(number) or abs(number) > _FURTHEST:
        raise BadInput(
            tr(
                "{thing} has {key}={value}, which is no place on a board; write a square's number",
                thing=plain(element.get("id", element.tag))[:_LONGEST_NAME],
                key=key,
                value=quoted(written),
            )
        )
    return floor(number + 0.5)
