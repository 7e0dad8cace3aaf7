"""A plan on the screen: the first move, the odds, a row for each turn, and the assumptions."""

import textwrap
from collections.abc import Iterable, Iterator

from advisor.kalahen.itinerary.fallback_text import asking_text, fallback_text
from advisor.kalahen.itinerary.plan import Ledger
from advisor.kalahen.itinerary.plan_answer import PlanAnswer
from advisor.kalahen.itinerary.plan_notes import plan_notes
from advisor.kalahen.itinerary.plan_summary import riskiest_text, route_warnings, summary_text
from advisor.kalahen.itinerary.step_text import first_step_text, spending_lines, step_text
from advisor.locale.figures import chance_text, decimal, percent
from advisor.locale.messages import tr, trc
from advisor.sheets.screen import columns, spare_width, wrapped

_STEP_WIDTH = 58
_ASIDE_INDENT = " " * 9


def plan_lines(answer: PlanAnswer, *, exact: bool = False, show_all: bool = False) -> list[str]:
    """`show_all` adds the rings for every event and power."""
    opening = _paragraphs(_opening(answer, exact))
    if not answer.plan.steps:
        return opening
    return [*opening, "", *_table(answer, show_all), "", *_paragraphs(_closing(answer, exact))]


def _opening(answer: PlanAnswer, exact: bool) -> Iterator[str]:
    if answer.plan.steps:
        yield first_step_text(answer)
    yield summary_text(answer, exact)
    if answer.route:
        yield from route_warnings(answer.route)


def _closing(answer: PlanAnswer, exact: bool) -> Iterator[str]:
    if not answer.route:
        yield riskiest_text(answer.plan)
    elif exact:
        yield tr(
            "Every step works at the first try {chance} of the time, if the cards are there.",
            chance=chance_text(answer.plan.chance, exact),
        )
    if adaptive := answer.adaptive:
        yield tr(
            "Adapting as you go wins in an estimated {turns} turns ({low} to {high}), dying "
            "{death} of the time.",
            turns=decimal(adaptive.turns, 1),
            low=decimal(adaptive.low, 1),
            high=decimal(adaptive.high, 1),
            death=percent(adaptive.death),
        )
    yield from plan_notes(answer)


def _paragraphs(texts: Iterable[str]) -> list[str]:
    return [line for text in texts for line in wrapped(text)]


def _table(answer: PlanAnswer, show_all: bool) -> list[str]:
    plan = answer.plan
    turn, what, *figures = _headings()
    room = min(_STEP_WIDTH, spare_width([[turn, *figures]]))
    rows = [[turn, what, *figures]]
    asides: dict[int, list[str]] = {}
    for index, (step, line) in enumerate(zip(plan.steps, plan.ledger, strict=True)):
        first, *rest = _fitted(step_text(answer, index), room)
        for spend in spending_lines(step) if show_all else ():
            rest += _fitted(spend, room, "  ", "    ")
        rows.append([str(index + 1), first, *_figures(line)])
        rows += [["", text, "", "", "", ""] for text in rest]
        asides[len(rows)] = [fallback_text(answer, index), asking_text(plan, index)]
    lines = columns(rows, right=(0, 2, 3, 4, 5))
    # Asides run under the figures too, so that most keep to one line.
    width = max(map(len, lines))
    for row in reversed(asides):
        parts = (_fitted(aside, width, _ASIDE_INDENT, _ASIDE_INDENT) for aside in asides[row])
        lines[row:row] = [line for part in parts for line in part]
    return lines


def _headings() -> list[str]:
    return [
        trc("a plan's column", "Turn"),
        trc("a plan's column", "What to do"),
        trc("a plan's column", "Life"),
        trc("a plan's column", "Gold"),
        trc("a plan's column", "Rings"),
        trc("a plan's column", "Works"),
    ]


def rings_column(line: Ledger) -> str:
    """`3`, or `3+2` with two more in store."""
    return f"{line.rings.size}+{line.store.size}" if line.store.size else str(line.rings.size)


def _figures(line: Ledger) -> list[str]:
    works = percent(line.chance) if line.chance < 1 else ""
    return [str(line.life), str(line.gold), rings_column(line), works]


def _fitted(text: str, room: int, first_indent: str = "", indent: str = "") -> list[str]:
    return textwrap.wrap(
        text, room, initial_indent=first_indent, subsequent_indent=indent, break_on_hyphens=False
    )
