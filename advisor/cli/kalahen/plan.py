"""`advisor plan`: a route, turn by turn."""

import textwrap
from collections.abc import Mapping
from fractions import Fraction
from math import inf
from pathlib import Path
from typing import Any

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.options import (
    FILE,
    Decorator,
    Parsed,
    exact_option,
    json_option,
    number,
    one_of,
    whole,
)
from advisor.cli.output import progress_bar, say, say_json
from advisor.cli.output_files import picture_option
from advisor.kalahen.itinerary import plan as plans
from advisor.kalahen.itinerary.plan import Dice, Request
from advisor.kalahen.itinerary.plan_text import Telling
from advisor.kalahen.position import Position
from advisor.kalahen.rules.places import CHESTS, PLACE_NAMES, Place, spellings
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.locale.messages import language as spoken
from advisor.reading.errors import BadInput
from advisor.reading.names import Vocabulary, split_words
from advisor.sheets.screen import columns, spare_width, wrapped
from advisor.wording import routes as words
from advisor.wording.figures import decimal, percent
from advisor.wording.phrase import Language

_STEP_WIDTH = 58
_MAX_SECONDS = 3600
_CHEST_NAMES = Vocabulary("chest", {chest: spellings(chest) for chest in CHESTS})
_USUAL = Dice()
_FIXING = ("to", "visit", "turns", "risk_price", "gold_die", "healing_die", "forest_die")
_CONFLICTS = {
    "to": ("visit", "turns", "risk_price", "adaptive"),
    "turns": ("risk_price",),
}


def _parse_chests(text: str) -> tuple[Place, ...]:
    names = [name for part in text.replace(";", ",").split(",") for name in _names_in(part)]
    if not 0 < len(names) <= plans.MAX_VISITS:
        raise BadInput(f"list 1 to {plans.MAX_VISITS} chests, like 1,3,tower; not {len(names)}")
    return tuple(map(_CHEST_NAMES.parse, names))


def _names_in(text: str) -> list[str]:
    return [text] if _CHEST_NAMES.find(text) else split_words(text)


def _die_option(name: str, die: str, usual: int) -> Decorator:
    return click.option(
        name, type=whole(1, 6), help=f"A fixed plan that counts {die} as N.  [default: {usual}]"
    )


@click.command()
@click.argument("file", metavar="POSITION", type=FILE)
@click.option("--to", type=one_of(PLACE_NAMES), help="Only travel there, in the fewest turns.")
@click.option("--visit", type=Parsed("chests", _parse_chests), help="Search just these chests.")
@click.option("--turns", type=whole(1, plans.MAX_TURNS), help="The likeliest plan within N turns.")
@click.option(
    "--risk-price",
    type=number(0, plans.MAX_RISK_PRICE),
    help=f"A fixed plan with the least turns - NUMBER x ln(chance).  "
    f"[default: {plans.DEFAULT_RISK_PRICE}]",
)
@_die_option("--gold-die", "a village's gold die", _USUAL.gold)
@_die_option("--healing-die", "the magician's healing die", _USUAL.healing)
@_die_option("--forest-die", "the Forest's die", _USUAL.forest)
@click.option(
    "--time-limit",
    type=number(0, _MAX_SECONDS),
    help="Seconds to search.  [default: a fixed amount of work]",
)
@click.option("--adaptive", is_flag=True, help="Compare with play that adapts to the dice.")
@picture_option("--draw", help="Draw the route in this SVG or PDF file.")
@click.option("--all", "show_all", is_flag=True, help="List the rings for every event and power.")
@exact_option
@json_option
@table_options
def plan(table: Table, file: Path, **given: Any) -> None:
    """A route to the dragon, turn by turn, with what to buy and what to do if a search fails.

    It aims at the fewest turns on average. The options from --to to --forest-die ask instead for a
    fixed plan, which any failure ends.

    \b
    Example:
      advisor plan examples/quest.toml
    """
    request, position = _request(given), table.position(file)
    language = spoken()
    telling = _find(position, request, given["time_limit"], language)
    found = telling.plan
    notes = [*telling.assumptions(), *_stand_ins(telling)]
    if request is None and type(telling) is Telling:
        notes.insert(0, words.NEEDS_WHOLE_BOARD(language))
    adaptive = _adaptive(position) if given["adaptive"] else None
    if given["draw"]:
        from advisor.kalahen.printed.board_picture import route_picture
        from advisor.maps.drawing import save

        save(route_picture(telling, notes), given["draw"])
    if given["as_json"]:
        from advisor.kalahen.itinerary.answer_json import answer_json

        extras = {"adaptive": adaptive} if adaptive else {}
        say_json(answer_json(telling) | {"notes": notes} | extras)
        return
    chance = percent(found.chance, language=language) + f" ({found.chance})" * given["exact"]
    opening = [*telling.first_line(), telling.summary(chance), *telling.warnings()]
    closing = [telling.riskiest(), adaptive and _adaptive_text(adaptive, language), *notes]
    if given["exact"] and type(telling) is not Telling:
        closing.insert(0, words.WITH_NO_FALLBACK(language, chance=chance))
    say(*_wrapped(opening))
    if found.steps:
        say("", *_table(telling, given["show_all"]), "", *_wrapped([c for c in closing if c]))


def _request(given: Mapping[str, Any]) -> Request | None:
    """None unless a fixed plan is asked for."""
    used = {name for name, value in given.items() if value is not None and value is not False}
    for one, others in _CONFLICTS.items():
        for other in others:
            if {one, other} <= used:
                raise BadInput(f"--{one} and --{other.replace('_', '-')} conflict; give only one")
    if used.isdisjoint(_FIXING):
        return None
    price = plans.DEFAULT_RISK_PRICE if given["risk_price"] is None else given["risk_price"]
    dice = Dice(*(given[f"{die}_die"] or usual for die, usual in _USUAL._asdict().items()))
    return Request(given["to"], given["visit"] or (), given["turns"], float(price), dice)


def _find(
    position: Position, request: Request | None, seconds: Fraction | None, language: Language
) -> Telling:
    # Loading CP-SAT takes a second, which bad input and --help need not wait for.
    from advisor.kalahen.itinerary.planning import find_plan
    from advisor.kalahen.itinerary.route import can_estimate, find_route
    from advisor.kalahen.itinerary.route_text import RouteTelling

    limits = {} if seconds is None else {"seconds": float(seconds), "work": inf}
    if request is None and can_estimate(position):
        return RouteTelling(find_route(position, **limits), language)
    request = request or Request()
    return Telling(position, request, find_plan(position, request, **limits), language)


def _stand_ins(telling: Telling) -> list[str]:
    position = telling.position
    rests_on_deck = any(
        step.least or step.monster is not None or (step.search and step.search.presence < 1)
        for step in telling.plan.steps
    )
    deck = position.deck if rests_on_deck else None
    return stand_in_notes(position.board, deck)


def _adaptive(position: Position) -> dict[str, float]:
    from advisor.kalahen.advice.worth import expectation

    with progress_bar("Solving the quest") as progress:
        worth = expectation(position, progress)
    return {"turns": worth.turns, "low": worth.low, "high": worth.high, "death": worth.death}


def _adaptive_text(adaptive: Mapping[str, float], language: Language) -> str:
    turns = {key: decimal(adaptive[key], 1, language) for key in ("turns", "low", "high")}
    return words.ADAPTIVE(language, death=percent(adaptive["death"], language=language), **turns)


def _wrapped(lines: list[str]) -> list[str]:
    return [part for line in lines for part in wrapped(line)]


def _table(telling: Telling, show_all: bool) -> list[str]:
    language = telling.language
    headings = [heading(language) for heading in words.HEADINGS]
    room = min(_STEP_WIDTH, spare_width([[headings[0], *headings[2:]]]))
    rows: list[list[object]] = [[*headings]]
    asides: dict[int, list[str | None]] = {}
    for index, line in enumerate(telling.plan.ledger):
        first, *rest = textwrap.wrap(telling.step(index), room)
        for spend in telling.spending(index) if show_all else ():
            rest += textwrap.wrap(spend, room, initial_indent="  ", subsequent_indent="    ")
        works = percent(line.chance, language=language) if line.chance < 1 else ""
        rings = f"{line.rings.size}" + f"+{line.store.size}" * bool(line.store.size)
        rows.append([index + 1, first, line.life, line.gold, rings, works])
        rows += [["", text, "", "", "", ""] for text in rest]
        asides[len(rows)] = [telling.fallback(index), telling.asking(index)]
    lines = columns(rows, right=(0, 2, 3, 4, 5))
    # Asides run under the figures too, so that each keeps to one line.
    indent, width = " " * (lines[0].index(headings[1]) + 2), max(map(len, lines))
    for row in reversed(asides):
        lines[row:row] = [
            part
            for aside in asides[row]
            for part in textwrap.wrap(
                aside or "", width, initial_indent=indent, subsequent_indent=indent
            )
        ]
    return lines
