"""What the figures of a piece of advice rest on, for the lines under its options."""

from advisor.kalahen.advice.ranking import Advice
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import POTION
from advisor.kalahen.rules.switches import OPTIONAL_RULES, switch_text
from advisor.locale.figures import agreeing_count, listed
from advisor.locale.messages import tr, trn

_CHEAP_DEATH = 0.8
"""From this share of a death's price, the turns to victory hardly tell winning from dying."""


def assumption_lines(advice: Advice, asked: Position | None = None) -> list[str]:
    """`asked` is the position before any simplifying."""
    if advice.solved:
        return _of_a_solution(advice, asked or advice.position, advice.solved.gold_cap)
    if advice.aim.race:
        return [
            tr(
                "Dice odds are exact. Chances are estimates; gaps under {points:g} points are "
                "toss-ups.",
                points=100 * advice.toss_up,
            )
        ]
    return [
        tr(
            "Dice odds are exact. Turns and risks are estimates; gaps under {turns} are toss-ups.",
            turns=advice.toss_up,
        ),
        _price_of_death(advice),
    ]


def _price_of_death(advice: Advice) -> str:
    price = round(advice.aim.death_price, 1)
    if price == 1:
        return tr("A death counts as 1 turn.")
    return trn(
        "A death counts as {turns:g} turns.",
        "A death counts as {turns:g} turns.",
        agreeing_count(price, 1),
        turns=price,
    )


def _of_a_solution(advice: Advice, asked: Position, gold_cap: int) -> list[str]:
    terms = tr(
        "Exact, within the bound shown, if the chests hold only what is listed, markers are coins, "
        "gold stops at {gold}, no ring is stored and potions are drunk at once.",
        gold=gold_cap,
    )
    lines = [f"{_price_of_death(advice)} {terms}"]
    if left_out := _left_out(asked, gold_cap):
        lines.append(tr("The solution leaves out {things}.", things=listed(left_out)))
    if advice.options[0].turns > _CHEAP_DEATH * advice.aim.death_price:
        lines.append(tr("At this price dying is nearly as cheap as winning; raise --death-price."))
    return lines


def _left_out(asked: Position, gold_cap: int) -> list[str]:
    things = [switch_text(rule) for rule in OPTIONAL_RULES if getattr(asked.rules, rule)]
    if asked.rivals:
        things.append(tr("the rivals"))
    if asked.stored_rings.size:
        things.append(tr("your stored rings"))
    if asked.gold > gold_cap:
        things.append(tr("your gold above {gold}", gold=gold_cap))
    if any(card.kind == POTION for card in asked.cards):
        things.append(tr("saving your potions"))
    return things
