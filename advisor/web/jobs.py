"""What the worker is asked to do. It loads this module, and none of the server's own."""

from pathlib import Path
from typing import NamedTuple

from advisor.kalahen.itinerary.plan import FirstMove, Ledger, Move, PlanStep
from advisor.kalahen.position import Position
from advisor.kalahen.table.review import Review, review
from advisor.kalahen.table.seat_record import read_seat_record
from advisor.locale.figures import percent
from advisor.locale.messages import tr
from advisor.web.board_view import Leg


class ToldStep(NamedTuple):
    """`works` is empty for a step that cannot fail."""

    text: str
    asides: list[str]
    after: Ledger
    works: str


class ToldRoute(NamedTuple):
    legs: list[Leg]
    opening: list[str]
    steps: list[ToldStep]
    notes: list[str]


def reviewed(path: Path) -> Review:
    return review(read_seat_record(path))


# The routes import late, since the server too loads this module and has no use for CP-SAT.


def legs_behind(position: Position, first: FirstMove | None) -> list[Leg]:
    from advisor.kalahen.itinerary.route import route_behind

    return _legs(route_behind(position, first)) if first else []


def told_route(position: Position) -> ToldRoute:
    from advisor.kalahen.itinerary.fallback_text import asking_text, fallback_text
    from advisor.kalahen.itinerary.plan_answer import plan_answer
    from advisor.kalahen.itinerary.plan_notes import route_notes
    from advisor.kalahen.itinerary.plan_summary import route_warnings, summary_text
    from advisor.kalahen.itinerary.step_text import first_step_text, step_text

    answer = plan_answer(position)
    plan, warnings = answer.plan, route_warnings(answer.route) if answer.route else ()
    steps = [
        ToldStep(
            step_text(answer, index) if index else first_step_text(answer),
            list(filter(None, [fallback_text(answer, index), asking_text(plan, index)])),
            line,
            percent(line.chance) if line.chance < 1 else "",
        )
        for index, line in enumerate(plan.ledger)
    ]
    notes = list(route_notes(plan, answer.position))
    if not plan.proved:
        notes.append(tr("The search was cut short, so there may be a better route."))
    return ToldRoute(_legs(plan.steps), [summary_text(answer), *warnings], steps, notes)


def _legs(steps: tuple[PlanStep, ...]) -> list[Leg]:
    return [Leg(step.to, step.move in (Move.TELEPORT, Move.LEVITATE)) for step in steps]
