"""What a plan adds to the picture of a board."""

from collections import defaultdict
from collections.abc import Iterator

from advisor.kalahen.itinerary.fallback_text import asking_text, fallback_text
from advisor.kalahen.itinerary.plan import Ledger, Move, Plan, PlanStep
from advisor.kalahen.itinerary.plan_answer import PlanAnswer
from advisor.kalahen.itinerary.plan_notes import plan_notes
from advisor.kalahen.itinerary.plan_summary import summary_text
from advisor.kalahen.itinerary.plan_text import rings_column
from advisor.kalahen.itinerary.step_text import first_step_text, ring_count, step_text
from advisor.kalahen.position import Position
from advisor.kalahen.printed.board_picture import board_picture
from advisor.kalahen.rules.cards import card_label
from advisor.kalahen.rules.places import FOREST, Place
from advisor.locale.figures import labelled
from advisor.locale.messages import tr, trc
from advisor.maps.drawing import Arrow, Picture


def route_picture(answer: PlanAnswer) -> Picture:
    """The board with a plan's moves, purchases, finds and fallbacks."""
    position, plan = answer.position, answer.plan
    side_trips = dict.fromkeys(
        Arrow((back.to, out.to)) for out, back in (s.fallback for s in plan.steps if s.fallback)
    )
    keys = [tr("Arrows bear the turn's number; dashed ones are magic.")]
    if side_trips:
        keys.append(tr("Pale arrows are the way out and back after a failure."))
    picture = board_picture(position.board, [*keys, *plan_notes(answer)], position.traps)
    tags = _tags(plan)
    return picture._replace(
        title=tr("Kalahen: your route"),
        subtitle=summary_text(answer),
        spots=[spot._replace(tags=tuple(tags[spot.name])) for spot in picture.spots],
        arrows=[*_arrows(plan, position), *side_trips],
        steps=[_instructions(answer, index) for index in range(plan.turns)],
    )


def _arrows(plan: Plan, position: Position) -> Iterator[Arrow]:
    at = position.at
    for turn, step in enumerate(plan.steps, start=1):
        if step.move is not Move.PASS:
            yield Arrow((at, step.to), str(turn), dashed=step.move is not Move.ROAD)
        at = step.to
        if at == FOREST:
            at = position.castle
            yield Arrow((FOREST, at), str(turn), dashed=True)


def _tags(plan: Plan) -> dict[Place, list[str]]:
    tags: dict[Place, list[str]] = defaultdict(list)
    for turn, (step, line) in enumerate(zip(plan.steps, plan.ledger, strict=True), start=1):
        tags[step.to] += [labelled(turn, f"+{gain}") for gain in _gains(step, line)]
    return tags


def _gains(step: PlanStep, line: Ledger) -> Iterator[str]:
    """What a turn buys and finds, in a word or two each."""
    if line.bought.size:
        yield ring_count(line.bought.size)
    if step.buy_life:
        yield trc("on a picture", "{count} life", count=step.buy_life)
    if step.ends_in_asking:
        yield trc("on a picture", "card")
    elif step.search and step.search.take:
        yield card_label(step.search.take)


def _instructions(answer: PlanAnswer, index: int) -> str:
    """A route asks to be checked against its figures, so those of the table are given too."""
    plan, line = answer.plan, answer.plan.ledger[index]
    texts = [step_text(answer, index) if index else first_step_text(answer)]
    texts += [fallback_text(answer, index), asking_text(plan, index)]
    if answer.route:
        texts.append(
            tr(
                "(Life {life}, gold {gold}, rings {rings}.)",
                life=line.life,
                gold=line.gold,
                rings=rings_column(line),
            )
        )
    return " ".join(filter(None, texts))
