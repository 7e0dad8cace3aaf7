"""The assumptions that bear on a plan."""

from collections.abc import Iterator

from advisor.kalahen.itinerary.fallbacks import SHORT_BY
from advisor.kalahen.itinerary.plan import USUAL_DICE, Plan, PlanStep
from advisor.kalahen.itinerary.plan_answer import PlanAnswer
from advisor.kalahen.itinerary.plan_summary import turn_count
from advisor.kalahen.position import Position
from advisor.kalahen.rules.places import FOREST, VILLAGES
from advisor.kalahen.rules.stand_ins import stand_in_notes
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.locale.figures import listed
from advisor.locale.messages import tr


def plan_notes(answer: PlanAnswer) -> list[str]:
    position, plan, notes = answer.position, answer.plan, []
    if answer.board_too_small:
        notes.append(
            tr("Part of a board allows only a fixed plan, with no average and no fallbacks.")
        )
    if answer.route:
        notes += route_notes(plan, position)
        if not plan.proved:
            notes.append(tr("The search was cut short; --time-limit may find a better route."))
    elif plan.steps:
        notes += _fixed_plan_notes(answer)
    deck = position.deck if any(map(_rests_on_the_deck, plan.steps)) else None
    return [*notes, *stand_in_notes(position.board, deck)]


def _rests_on_the_deck(step: PlanStep) -> bool:
    return step.adapts or step.monster is not None or _guesses_a_card(step)


def _guesses_a_card(step: PlanStep) -> bool:
    return step.search is not None and step.search.presence < 1


def _fixed_plan_notes(answer: PlanAnswer) -> Iterator[str]:
    request, steps, rules = answer.request, answer.plan.steps, answer.position.rules
    if request.turns:
        yield tr("Best means likeliest within {turns}.", turns=turn_count(request.turns))
    elif not request.to:
        yield tr(
            "Best means least turns - {price:g} ln(chance); change that with --risk-price or "
            "--turns.",
            price=request.risk_price,
        )
    if request.visit and not steps[-1].dragon:
        yield tr(
            "These chests cannot complete a formula, so the plan ends at home without the dragon."
        )
    if any(map(_guesses_a_card, steps)):
        yield tr(
            "Cards not known to be in a chest are sought in the likeliest; the chance assumes they "
            "are there."
        )
    if any(step.search or step.monster is not None for step in steps):
        yield tr(
            "A voyage or a defeat ends the plan: plan again from there. Unspent rings are not "
            "counted on."
        )
    if len(steps[-1].dragon) > 1:
        yield tr("Retries against the dragon count in the chance, not in the turns.")
    yield tr(
        "Counts each gold die as {gold}, each healing die as {healing} and the Forest's die as "
        "{forest}.",
        gold=request.dice.gold,
        healing=request.dice.healing,
        forest=request.dice.forest,
    )
    yield tr("Assumes that no rival flips a marker or takes a card.")
    if rules.traps:
        yield tr("Assumes that the traps stay put.")
    if rules.satyrs or rules.collaboration or rules.discard:
        yield tr("Never plays the Satyrs, calls for help or discards.")


def route_notes(plan: Plan, position: Position) -> Iterator[str]:
    if plan.turns > 1:
        yield _when_to_ask(race=bool(position.rivals))
    yield " ".join([_about_the_average(race=bool(position.rivals)), *_counted_dice(plan)])
    if position.rules.traps:
        yield tr("Plan again if a trap moves.")


def _when_to_ask(race: bool) -> str:
    if race:
        return tr(
            "Lacking a colour or gold, make do. Plan again after a voyage or a duel, or with "
            "{short} life or {short} rings fewer than shown.",
            short=SHORT_BY,
        )
    return tr(
        "Lacking a colour or gold, make do. Plan again after a voyage, or with {short} life or "
        "{short} rings fewer than shown.",
        short=SHORT_BY,
    )


def _about_the_average(race: bool) -> str:
    if race:
        return tr(
            "The average is an estimate that leaves the rivals out, with a death as {price} turns.",
            price=DEATH_PRICE,
        )
    return tr(
        "The average is an estimate, with real dice and a death as {price} turns.",
        price=DEATH_PRICE,
    )


def _counted_dice(plan: Plan) -> Iterator[str]:
    dice = []
    if any(step.to in VILLAGES for step in plan.steps):
        dice.append(tr("{face} for a gold die", face=USUAL_DICE.gold))
    if any(line.healed for line in plan.ledger):
        dice.append(tr("{face} for a healing die", face=USUAL_DICE.healing))
    if any(step.to == FOREST for step in plan.steps):
        dice.append(tr("{face} for the Forest's die", face=USUAL_DICE.forest))
    if dice:
        yield tr("The figures count {dice}.", dice=listed(dice))
