"""Kalahen's phone page. Every answer is worked out and worded in Python; its script looks up."""

import json
from html import escape
from importlib.resources import files

from advisor.kalahen.odds.searches import WEAPON_SETS
from advisor.kalahen.printed.phone_places import place_answers
from advisor.kalahen.printed.phone_tables import tables_html
from advisor.kalahen.printed.phone_throws import throw_answers
from advisor.kalahen.printed.phone_words import words
from advisor.kalahen.printed.sheet import sheet_title
from advisor.kalahen.rules import BonusOrder
from advisor.locale.messages import tr
from advisor.sheets.page import document

_SCRIPTS = ("phone.parts.js", "phone.memory.js", "phone.throws.js", "phone.places.js", "phone.js")


def phone_page(order: BonusOrder) -> str:
    """The whole page. It opens on that bonus order until the player picks another."""
    tables = "".join(
        f'<section id="tables_{each}"{"" if each is order else " hidden"}>\n'
        f"{tables_html(each)}\n</section>\n"
        for each in BonusOrder
    )
    answers = {
        "words": words(),
        "order": order,
        "weapons": [arms._asdict() for arms in WEAPON_SETS],
        **throw_answers(),
        **place_answers(),
    }
    data = json.dumps(answers, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    no_script = tr(
        "This viewer runs no scripts, so only the tables are shown. "
        "Open the file in a browser to tap."
    )
    body = (
        f'{_file("phone.svg")}<header><h1>Kalahen</h1><div id="tools"></div></header>\n'
        '<div id="sections"></div>\n<main>\n'
        f'<noscript><p class="note">{escape(no_script)}</p></noscript>\n'
        f'<div id="advisor"></div>\n{tables}</main>\n'
        f'<script type="application/json" id="answers">{data}</script>\n'
        f'<script>\n"use strict";\n{"".join(map(_file, _SCRIPTS))}</script>'
    )
    return document(sheet_title(), body, _file("phone.css"))


def _file(name: str) -> str:
    return files("advisor.kalahen").joinpath("data", name).read_text(encoding="utf-8")
