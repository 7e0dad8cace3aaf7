"""Kalahen's phone page. Every answer is worked out and worded here; its script only looks up."""

import json
from html import escape
from importlib.resources import files
from itertools import product

from advisor.kalahen.odds import fights
from advisor.kalahen.odds.keep_guide import ROLLS
from advisor.kalahen.odds.searches import WEAPON_SETS, Arms, kit_ladder, search_odds, wounded
from advisor.kalahen.printed.sheet import sheet
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE, MAX_RINGS, BonusOrder
from advisor.kalahen.rules.kit_text import choice_text
from advisor.kalahen.rules.places import CURSED, Place, place_name
from advisor.kalahen.rules.rings import COLOURS, Rings, colour_text
from advisor.kalahen.rules.special_dice import FACES, REROLLS, Roll, in_reading_order, score
from advisor.locale.figures import percent
from advisor.locale.messages import Message, tr, translated
from advisor.sheets.page import document, tables_html

_ALIKE = 2
"""No spell asks for more rings of one colour, and no fight for more in all."""
_KITS = [Rings(*counts) for counts in product(range(_ALIKE + 1), repeat=len(COLOURS))]
_LIVES = range(LIFE_TO_FIGHT, MAX_LIFE + 1)
_NEEDS = range(fights.OUT_OF_REACH + 1)
_LABELS = {
    "fight": Message("Fight", "phone"),
    "places": Message("Places", "phone"),
    "tables": Message("Tables", "phone"),
    "power": Message("Monster’s power (the dragon is 18)", "phone"),
    "spend": Message("Rings spent", "phone"),
    "sword": Message("Sword", "phone"),
    "shield": Message("Shield", "phone"),
    "throw": Message("Throw", "phone"),
    "throw0": Message("1st", "phone"),
    "throw1": Message("2nd", "phone"),
    "throw2": Message("3rd", "phone"),
    "die": Message("Die {n}", "phone"),
    "pips": Message("{n} in pips", "phone"),
    "need": Message("You need {need} on the dice", "phone"),
    "anything": Message("Any score is enough", "phone"),
    "hopeless": Message("No score is enough", "phone"),
    "tap": Message("Tap your three dice", "phone"),
    "keep": Message("keep {kept}", "phone"),
    "keepAndReroll": Message("keep {kept}, reroll {thrown}", "phone"),
    "all": Message("reroll all three", "phone"),
    "stop": Message("stop at {score}", "phone"),
    "wins": Message("Wins {chance}", "phone"),
    "next": Message("Next best: {deed} ({chance})", "phone"),
    "equal": Message("As good: {deed} ({chance})", "phone"),
    "again": Message("Next throw", "phone"),
    "reset": Message("New fight", "phone"),
    "place": Message("Place", "phone"),
    "carried": Message("Rings carried", "phone"),
    "life": Message("Life (5 to search)", "phone"),
    "pass": Message("Pass", "phone"),
    "voyage": Message("Voyage", "phone"),
    "fail": Message("Fail", "phone"),
    "death": Message("Death", "phone"),
    "best": Message("Best kit: {kit} ({chance})", "phone"),
    "order": Message("House rule: weapons count", "phone"),
    "before": Message("before rings", "phone"),
    "after": Message("after rings", "phone"),
}
"""The script fills in each `{field}`."""


def phone_page(order: BonusOrder) -> str:
    """The whole page, opening on that bonus order."""
    tables = "".join(
        f'<section id="tables_{each}"{"" if each is order else " hidden"}>\n'
        f"{tables_html(sheet(each))}\n</section>\n"
        for each in BonusOrder
    )
    style, script = (
        files("advisor.kalahen").joinpath("data", name).read_text(encoding="utf-8")
        for name in ("phone.css", "phone.js")
    )
    data = json.dumps(_answers(order), ensure_ascii=False, separators=(",", ":"))
    data = data.replace("<", "\\u003c")
    no_script = tr(
        "This viewer runs no scripts, so only the tables are shown. "
        "Open the file in a browser to tap."
    )
    body = (
        f'<noscript><p class="note">{escape(no_script)}</p></noscript>\n'
        f'<main id="advisor"></main>\n{tables}'
        f'<script type="application/json" id="answers">{data}</script>\n'
        f"<script>\n{script}</script>"
    )
    return document(sheet(order), body, style)


def _answers(order: BonusOrder) -> dict[str, object]:
    return {
        "words": {key: translated(*label) for key, label in _LABELS.items()},
        "order": order,
        "faces": sorted(FACES, key=lambda face: (face < 0, abs(face))),
        "colours": {colour: colour_text(colour) for colour in COLOURS},
        "alike": _ALIKE,
        "mostRings": MAX_RINGS,
        "lives": list(_LIVES),
        "placeNames": [[place, place_name(place)] for place in CURSED],
        "chances": [percent(fights.target_solver(need).value) for need in _NEEDS],
        "rolls": {",".join(map(str, roll)): index for index, roll in enumerate(ROLLS)},
        "scores": [score(roll) for roll in ROLLS],
        # By score needed, throw and roll.
        "keeps": [
            [[_keeps(roll, need, left) for roll in ROLLS] for left in range(REROLLS, -1, -1)]
            for need in _NEEDS
        ],
        # By bonus order, then by weapons: none, sword, shield, both.
        "needs": {each: [_needs(arms, each) for arms in WEAPON_SETS] for each in BonusOrder},
        "places": {
            each: [{p: _place(p, arms, each) for p in CURSED} for arms in WEAPON_SETS]
            for each in BonusOrder
        },
    }


def _keeps(roll: Roll, need: int, rerolls_left: int) -> list[object]:
    """The best keep and the runner-up, each with its chance and whether it is as good as any."""
    options = fights.target_solver(need).options(roll, rerolls_left)
    return [
        [in_reading_order(keep), percent(value), int(value == options[0].value)]
        for keep, value in options[:2]
    ]


def _needs(arms: Arms, order: BonusOrder) -> list[list[int]]:
    return [
        [fights.score_needed(power, rings, arms.bonus, order) for rings in fights.SPENDS]
        for power in fights.POWERS
    ]


def _place(place: Place, arms: Arms, order: BonusOrder) -> object:
    """The distinct odds there, which of them each kit has, and the best kit."""
    by_kit = [search_odds(place, kit, arms, order)[:3] for kit in _KITS]
    distinct = list(dict.fromkeys(by_kit))
    deaths = [[fail * wounded(place, life)[0] for life in _LIVES] for *_, fail in distinct]
    *_, best = kit_ladder(place, arms, order)
    top = search_odds(place, best[0], arms, order).passes
    return {
        "odds": [[percent(chance) for chance in odds] for odds in distinct],
        "deaths": [[percent(chance) for chance in row] for row in deaths],
        "kits": [distinct.index(odds) for odds in by_kit],
        "best": {"kit": choice_text(best), "chance": percent(top)},
    }
