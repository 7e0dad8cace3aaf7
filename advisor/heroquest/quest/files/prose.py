"""A quest's own notes: the wandering monster that they name, and those that are left unread."""

import re
from collections import defaultdict
from contextlib import suppress
from functools import partial

from advisor.heroquest import defaults
from advisor.heroquest.cards import Cards, Figure
from advisor.heroquest.names import name_text
from advisor.heroquest.quest.files.heroscribe import plain
from advisor.heroquest.quest.files.notes_file import Annotated, parse_monsters
from advisor.heroquest.quest.quest import Quest
from advisor.heroquest.quest.remarks import Remarks
from advisor.locale.messages import Message
from advisor.reading.errors import BadInput

_WANDERING = re.compile(
    r"(?:^(?:note\s?:)?|(?<=[.!?]))[\s\"»)*•-]{0,6}(?:the |les? )?"
    r"(?:wandering monster|monstres? errant|streunende[sr]? monster)(?:s|\(s\))?"
    r"(?: \w{2,4} (?:this|the|cette|la|diese[rm]) (?:quest|quête|ad?venture|herausforderung))?"
    r"(?: is| are| est| sont)?\s?:[ \t]*+([^.!\n]{1,80})[.!]?",
    re.IGNORECASE,
)
"""A sentence of its own with no condition in it, so that a rule for one room is not taken."""
_ARTICLE = re.compile(r"^(?:an?|the|une?|le|la) ", re.IGNORECASE)
_LETTERED = re.compile(r"([A-Z])(?:([.:)]| [-:])| [A-Z]|$)")
_NEXT_PART = re.compile(
    r"\n(?=[ \t*•-]*+(?:[A-Z](?:[.:)]| [-:A-Z])"
    r"|(?=[A-Z])(?i:(?:the |les? )?(?:wandering|monstres? errant|streunende))))"
)
"""One note may hold several, each on a new line."""
_NO_WANDERING = Message(
    "The wandering monster: the notes name none plainly, so {monster} stands in."
)


def with_notes(annotated: Annotated, notes: list[str], remarks: Remarks) -> Quest:
    """The quest with its wandering monster. Every other note that is not settled is listed."""
    quest, given = annotated.quest, annotated.names_wandering
    wandering, unread = quest.wandering if given else None, []
    for number, note in enumerate(notes, start=1):
        for part in _NEXT_PART.split(note):
            monsters, rest = _wandering_in(part.strip(), quest.cards)
            if wandering is None:
                wandering = monsters
            # A second note that names another monster is a rule of its own.
            text = plain(rest if given or monsters == wandering else part)
            if text and str(number) not in annotated.settled:
                unread.append((number, text))
    remarks.notes += _unsettled(unread, annotated.settled)
    if wandering is None:
        stand_in = quest.cards.figures[defaults.WANDERING_MONSTER]
        wandering = (stand_in,)
        remarks.leave_out(_NO_WANDERING, monster=partial(name_text, stand_in.name))
    return quest._replace(wandering=wandering)


def _unsettled(notes: list[tuple[int, str]], letters: set[str]) -> list[tuple[int, str]]:
    """A letter settles one note, if it is plain which: "A:" is surer than "A Chaos warrior"."""
    claims = defaultdict(list)
    for index, (_, text) in enumerate(notes):
        if found := _LETTERED.match(text):
            claims[found[1], bool(found[2])].append(index)
    surest = [claims[letter, True] or claims[letter, False] for letter in letters]
    return [note for index, note in enumerate(notes) if [index] not in surest]


def _wandering_in(note: str, cards: Cards) -> tuple[tuple[Figure, ...] | None, str]:
    """The wandering monsters that a note names plainly, if it does, and the rest of the note."""
    found = None if _LETTERED.match(note) else _WANDERING.search(note)
    if found and (words := _ARTICLE.sub("", found[1].strip())):
        with suppress(BadInput):
            return parse_monsters(words, cards), note[: found.start()] + note[found.end() :]
    return None, note
