"""A user's own card values, laid over an edition's."""

from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from advisor.heroquest.cards import (
    BLACK,
    LIMITS,
    MAX_DICE,
    MAX_GOLD,
    WHITE,
    Cards,
    Equipment,
    Figure,
)
from advisor.heroquest.figures import MAX_NAME_WORDS, figure_names, own_names, words_of
from advisor.heroquest.names import RESERVED, spellings, vocabulary
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary
from advisor.reading.numbers import parse_whole
from advisor.reading.sections import Keys, Section, read_toml

MAX_COPIES = 100
MAX_NEW_MONSTERS = 100
_SHIELDS = vocabulary(Message("shield", "kind of name"), (BLACK, WHITE))
_EQUIPMENT_LIMITS = {"price": (0, MAX_GOLD), "dice": (0, MAX_DICE), "copies": (0, MAX_COPIES)}


def read_cards(path: Path, base: Cards) -> Cards:
    """`base`, with each value that the file gives in place of its own."""
    tables = ("heroes", "monsters", "new_monsters", "equipment", "magic", "treasure")
    file = read_toml(path, _keys((*tables, "spell_shield")))
    if not set(file) - {"format"}:
        raise BadInput(
            tr("{path}: the file changes no value; add one, or leave out --cards", path=path)
        )
    treasure = file.section("treasure", _keys(("gold", *base.treasure)))
    gold = treasure.items("gold", partial(parse_whole, low=1, high=MAX_GOLD))
    magic = file.section("magic", _keys(base.magic))
    return base._replace(
        figures=_figures(file, base.figures),
        equipment=_equipment(file.section("equipment", _keys(base.equipment)), base.equipment),
        gold=gold if "gold" in treasure else base.gold,
        treasure={c: treasure.whole(c, 0, MAX_COPIES, n) for c, n in base.treasure.items()},
        magic={card: magic.whole(card, 0, MAX_DICE, n) for card, n in base.magic.items()},
        spell_shield=file.get("spell_shield", _SHIELDS.parse, base.spell_shield),
        healing_die=base.healing_die and "healing" not in magic,
    )


def _keys(keys: Iterable[str]) -> Keys:
    return {key: spellings(key) for key in keys}


def _figures(file: Section, base: Mapping[str, Figure]) -> dict[str, Figure]:
    figures = dict(base)
    for side, is_hero in (("heroes", True), ("monsters", False)):
        table = file.section(side, _keys(n for n in base if base[n].is_hero == is_hero))
        for name in table:
            figures[name] = _figure(name, table.section(name, _keys(LIMITS)), base[name])
    new = file.sections("new_monsters", _keys(("name", *LIMITS)))
    if len(new) > MAX_NEW_MONSTERS:
        with file.at("new_monsters"):
            raise BadInput(
                tr("too many new monsters; the limit is {limit}", limit=MAX_NEW_MONSTERS)
            )
    own: dict[str, Figure] = {}
    for card in new:
        name = card.require("name", lambda text: _new_name(text, own))
        own[name] = _figure(name, card, None)
    return figures | own


def _figure(name: str, card: Section, base: Figure | None) -> Figure:
    move, attack, defend, body, mind = (
        card.whole(key, *LIMITS[key], getattr(base, key, None))
        for key in ("move", "attack", "defend", "body", "mind")
    )
    figure = Figure(name, move, attack, defend, body, mind, full_body=body)
    return figure._replace(is_hero=base.is_hero, least_in_pit=base.least_in_pit) if base else figure


def _new_name(text: str, own: Iterable[str]) -> str:
    words = words_of(text)
    if not 0 < len(words) <= MAX_NAME_WORDS or not "".join(words).replace("-", "").isalpha():
        raise BadInput(
            tr("{name} cannot be typed as a name; use up to four plain words", name=quoted(text))
        )
    taken = {name: figure_names(name) for name in RESERVED} | own_names(own)
    if Vocabulary("name", taken).find(text):
        raise BadInput(tr("the name {name} is taken; choose another", name=quoted(text)))
    return "-".join(words)


def _equipment(table: Section, base: Mapping[str, Equipment]) -> dict[str, Equipment]:
    equipment = dict(base)
    for name in table:
        card = table.section(name, _keys(_EQUIPMENT_LIMITS))
        price, dice, copies = (
            card.whole(key, *limits, getattr(base[name], key))
            for key, limits in _EQUIPMENT_LIMITS.items()
        )
        equipment[name] = base[name]._replace(price=price, dice=dice, copies=copies)
    return equipment
