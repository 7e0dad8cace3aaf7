"""Writing a position back to its TOML file, with the user's comments and spellings kept."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from advisor.kalahen.files.pending_reader import PENDING_KEYS
from advisor.kalahen.files.position_reader import POSITION_KEYS, position_from
from advisor.kalahen.files.spelling import with_accents
from advisor.kalahen.files.traps import trap_text
from advisor.kalahen.files.warrior_reader import RIVAL_KEYS
from advisor.kalahen.position import Chest, Pending, Position, Rival
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.cards import Card, written_card
from advisor.kalahen.rules.deck import Deck
from advisor.kalahen.rules.places import CHESTS, TERRAINS, spellings
from advisor.kalahen.rules.special_dice import face_names
from advisor.kalahen.rules.switches import RULE_KEYS, changed_rules
from advisor.reading.errors import BadInput
from advisor.reading.names import Vocabulary
from advisor.reading.sections import Keys, top_section, valid_toml

Values = dict[str, Any]
"""A position's keys and values, as TOML or JSON hold them."""
CardWriter = Callable[[Card], str]

_KEYS: Mapping[str, Keys] = {
    "pending": PENDING_KEYS,
    "rules": RULE_KEYS,
    "chests": {chest: spellings(chest) for chest in CHESTS},
}
_INNER_KEYS = POSITION_KEYS | RIVAL_KEYS | {"seen": ("vu",), "taken": ("prises",)}
_STRING_OR_COMMENT = re.compile(
    r'"""[\s\S]*?"""|' r"'''[\s\S]*?'''|" r'"(?:\\.|[^"\\])*"|' r"'[^']*'|(#.*)"
)


def position_values(position: Position, write: CardWriter = str) -> Values:
    """All of a position but its board and deck. The rarer keys appear only when they are needed.

    Equal positions give equal values, unless `write` is one that keeps a series' accents.
    """
    chests = {place: _chest(position.chest(place), write) for place in CHESTS}
    return {
        **_kit(position, write),
        "dangerous": [terrain for terrain in TERRAINS if terrain in position.dangerous],
        **_said(
            experience=position.experience,
            rested=position.rested,
            attacked=position.attacked,
            traps=list(map(trap_text, position.traps)),
            gone=list(map(write, position.gone)),
            store=_store(position, write),
            rules=changed_rules(position.rules),
            chests=_said(**chests),
            rivals=[_rival(rival, write) for rival in position.rivals],
            pending=_pending(position.pending, write),
        ),
    }


def changed_values(old: Values, new: Values) -> Values:
    """The keys that differ, with None for one that has gone."""
    return {key: new.get(key) for key in {**new, **old} if old.get(key) != new.get(key)}


def from_values(values: Mapping[str, Any], board: Board, deck: Deck, source: object) -> Position:
    """The position that these keys describe, checked as a file would be."""
    return position_from(top_section(values, POSITION_KEYS, source), board, deck)


def rewritten(text: str, position: Position, files: Mapping[str, str] | None = None) -> str:
    """A position file's text, changed only where it differs from `position`.

    `files` names a board or a deck for the file to refer to. An empty text starts a new file.
    """

    def read(toml: str) -> Position:
        return from_values(tomllib.loads(toml), position.board, position.deck, "")

    def says(toml: str) -> Values:
        return position_values(with_accents(read(toml), position), written_card)

    text = valid_toml(text)
    with suppress(BadInput):
        position = with_accents(position, read(text))
    wanted = position_values(with_accents(position), written_card)
    old = tomllib.loads(text)
    named = {key: old[written] for key in ("board", "deck") if (written := _written(old, key))}
    new = {"format": 1, **named, **(files or {}), **wanted}
    # tomlkit cannot edit every layout that TOML allows, so its result is read back to be sure.
    with suppress(TOMLKitError, BadInput, ValueError):
        document = tomlkit.parse(text)
        _merge(document, {**named, **says(text)} | _format(old), new, POSITION_KEYS)
        if says(edited := tomlkit.dumps(document)) == wanted:
            return _with_comments(_tidy(edited), text)
    document = tomlkit.document()
    _merge(document, {}, new, POSITION_KEYS)
    says(fresh := tomlkit.dumps(document))  # What could not be read again is refused.
    return _with_comments(_tidy(fresh), text)


def _format(values: Values) -> Values:
    return {"format": 1} if _written(values, "format") else {}


def _said(**values: Any) -> Values:
    return {key: value for key, value in values.items() if value}


def _changes(values: Values, usual: Values) -> Values:
    return {
        key: str(value) if isinstance(value, str) else value
        for key, value in values.items()
        if value != usual[key]
    }


def _kit(warrior: Position | Rival, write: CardWriter) -> Values:
    return {
        "castle": warrior.castle,
        "at": warrior.at,
        "life": warrior.life,
        "gold": warrior.gold,
        "rings": warrior.rings.colours(),
        "cards": list(map(write, warrior.cards)),
    }


def _store(warrior: Position | Rival, write: CardWriter) -> Values:
    return _said(rings=warrior.stored_rings.colours(), cards=list(map(write, warrior.stored_cards)))


def _rival(rival: Rival, write: CardWriter) -> Values:
    return _kit(rival, write) | _said(
        name=rival.name,
        hidden=rival.hidden,
        backs=list(rival.backs),
        experience=rival.experience,
        store=_store(rival, write),
    )


def _chest(chest: Chest, write: CardWriter) -> Values | list[str]:
    if chest.seen or chest.taken:
        return _said(cards=list(map(write, chest.cards)), seen=chest.seen, taken=chest.taken)
    return list(map(write, chest.cards))


def _pending(pending: Pending, write: CardWriter) -> Values:
    values = _changes(pending._asdict(), Pending()._asdict())
    if monster := values.pop("monster", None):
        values |= {"wound": monster.wound, "experience": monster.experience}
    return values | _said(
        dice=face_names(pending.dice),
        offer=list(map(write, pending.offer)),
        staked=" ".join(pending.staked.colours()),
    )


def _written(table: Mapping[str, Any], key: str, keys: Keys = POSITION_KEYS) -> str | None:
    """The user's spelling of a key, if the table has it."""
    names = Vocabulary("key", {key: (key, *keys.get(key, ()))})
    return next((written for written in table if names.find(written)), None)


def _merge(table: Any, old: Values, new: Values, keys: Keys) -> None:
    for key in {**new, **old}:
        if key in old and old[key] == new.get(key):
            continue
        written = _written(table, key, keys) or key
        there, was, now = table.get(written), old.get(key), new.get(key)
        if now is None:
            table.pop(written, None)
        elif isinstance(now, dict) and isinstance(there, dict):
            _merge(there, was if isinstance(was, dict) else {}, now, _KEYS.get(key, _INNER_KEYS))
        elif key == "rivals" and isinstance(there, list) and len(there) == len(now):
            for rival, before, after in zip(there, was or [], now, strict=True):
                _merge(rival, before, after, _INNER_KEYS)
        else:
            table[written] = _inline(now) if isinstance(table, InlineTable) else now


def _inline(value: object) -> object:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _tidy(text: str) -> str:
    """Tables that come and go would leave blank lines behind."""
    return text.rstrip("\n") + "\n"


def _with_comments(text: str, old: str) -> str:
    """`text`, followed by each comment of `old` that went with a removed key or table."""

    def comments(toml: str) -> Counter[str]:
        return Counter(found.rstrip() for found in _STRING_OR_COMMENT.findall(toml) if found)

    lost = list((comments(old) - comments(text)).elements())
    return text + "".join(f"{comment}\n" for comment in lost)
