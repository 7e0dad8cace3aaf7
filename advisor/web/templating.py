"""Filling the templates. Every value is escaped, so a player's text stays text."""

from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from advisor.kalahen import rules
from advisor.kalahen.engine.reports import MAX_TOTAL
from advisor.kalahen.position import Position, known_series
from advisor.kalahen.rules import cards, kit_text, places, rings, special_dice
from advisor.locale import figures
from advisor.locale.messages import language, tr, trc, trn
from advisor.web.card_tiles import MOST_ALIKE

STATIC = Path(__file__).parent / "static"
_LETTERS_ON_A_TILE = 12


def rendered(template: str, values: Mapping[str, object]) -> str:
    return environment().get_template(template).render(values)


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals |= {
        "tr": tr,
        "trc": trc,
        "trn": trn,
        "language": language,
        "static": _static,
        "percent": figures.percent,
        "rules": rules,
        "COLOURS": rings.COLOURS,
        "FACES": special_dice.FACES_ON_KEYS,
        "MAX_TOTAL": MAX_TOTAL,
        "MOST_ALIKE": MOST_ALIKE,
        "TERRAINS": places.TERRAINS,
    }
    jinja.filters |= {
        "capitalised": figures.capitalised,
        "labelled": figures.labelled,
        "listed": figures.listed,
        "place_code": places.place_code,
        "place_label": places.place_label,
        "place_text": places.place_text,
        "terrain_text": places.terrain_text,
        "colour_text": rings.colour_text,
        "rings_text": kit_text.rings_text,
        "written_card": cards.written_card,
        "card_name": card_name,
        "starred": starred,
        "face_code": lambda face: special_dice.face_names([face])[0],
        "face_name": _face_name,
        "reading_order": special_dice.in_reading_order,
        "segment": lambda name: quote(name, safe=""),
    }
    return jinja


def card_name(card: cards.Card) -> str:
    """`owl`, `potion`: what a card is, without its stars or its value."""
    if card.series:
        return cards.series_text(card.series)
    name = cards.item_text(card.kind)
    # Not every browser can hyphenate, and `télétransportation` is wider than a tile.
    half = len(name) // 2
    return f"{name[:half]}\u00ad{name[half:]}" if len(name) > _LETTERS_ON_A_TILE else name


def starred(text: str, position: Position) -> str:
    """A sentence with `owl ★★` for `owl:2`, which is how a parchment is typed."""
    if ":" in text:
        for series in map(cards.series_text, known_series(position)):
            for stars in rules.STARS:
                text = text.replace(f"{series}:{stars}", f"{series}\u00a0{'★' * stars}")
    return text


def _face_name(face: special_dice.Face) -> str:
    if face > 0:
        return tr("the digit {digit}", digit=face)
    return trn("{count} pip", "{count} pips", -face)


@cache
def _static(name: str) -> str:
    """An address that changes with the file, so that a browser may keep what it has fetched."""
    return f"/static/{name}?{sha256((STATIC / name).read_bytes()).hexdigest()[:8]}"
