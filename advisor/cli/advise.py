"""`advisor advise`: the best action now."""

from fractions import Fraction
from pathlib import Path

import click

from advisor.cli.kalahen_options import Table, stand_in_notes, table_options
from advisor.cli.options import FILE, all_option, json_option
from advisor.cli.output import say, say_json
from advisor.cli.quest_options import death_price_option, solving
from advisor.kalahen.engine.describing import describe
from advisor.kalahen.engine.notation import action_text
from advisor.kalahen.strategy.advice import Advice, Option
from advisor.kalahen.strategy.advice import advise as rank_options
from advisor.kalahen.strategy.caveats import caveats, require_winnable
from advisor.kalahen.strategy.reasons import Reasons
from advisor.wording.figures import decimal, percent

_SHOWN = 3


@click.command()
@click.argument("position_file", metavar="POSITION", type=FILE)
@death_price_option
@all_option
@json_option
@table_options
def advise(
    position_file: Path, table: Table, death_price: Fraction | None, show_all: bool, as_json: bool
) -> None:
    """Rank the options at any decision of a Kalahen game.

    The first answer for a board and castle builds its tables, in about half a minute.

    Example: advisor advise examples/quest.toml
    """
    position = table.position(position_file)
    price = None if death_price is None else float(death_price)
    with solving() as progress:
        advice = rank_options(position, death_price=price, progress=progress)
    require_winnable(advice)
    notes = caveats(advice) + stand_in_notes(
        position.board, None if advice.exact else position.deck
    )
    if as_json:
        say_json(
            {"decision": advice.position.pending.decision, **options_json(advice), "notes": notes}
        )
    else:
        say(*option_lines(advice, show_all), "", *notes)


def options_json(advice: Advice) -> dict[str, object]:
    """The ranked options, for programs."""
    reasons = Reasons(advice)
    options = [
        {
            "action": action_text(option.action),
            "text": describe(option.action, advice.position),
            "turns": option.turns,
            "interval": [round(end, 4) for end in advice.interval(option.turns)],
            "death": round(option.death, 5),
            "reason": reasons.of(option.action),
        }
        for option in advice.options
    ]
    return {"exact": advice.exact, "death_price": round(advice.death_price, 2), "options": options}


def option_lines(advice: Advice, show_all: bool) -> list[str]:
    """The best option in full, then what each of the others would cost."""
    reasons, (best, *others) = Reasons(advice), advice.options if show_all else advice.distinct()
    low, high = advice.interval(best.turns)
    turns = (
        f"{decimal(best.turns)} turns to victory (within {decimal(high - best.turns + 0.0005, 3)})"
    )
    if not advice.exact:
        span = f"{decimal(low, 1)} to {decimal(high, 1)}"
        turns = f"about {decimal(best.turns, 1)} turns to victory ({span})"
    lines = [
        describe(best.action, advice.position),
        f"  {reasons.of(best.action)}",
        f"  {turns}, risk of death {_risk(best)}",
    ]
    for rank, option in enumerate(others if show_all else others[: _SHOWN - 1]):
        gap = option.turns - best.turns
        cost = f"{'+' + decimal(gap) if gap >= 0.005 else '<0.01 more'} turns" if gap else "equal"
        lines += [
            f"{'Then' if rank else 'Next best'}: {describe(option.action, advice.position)}"
            f"   {cost}, death {_risk(option)}",
            f"  {reasons.of(option.action)}",
        ]
    return lines


def _risk(option: Option) -> str:
    # A solved chance that rounds to nothing is not known to be nothing.
    return percent(max(option.death, 1e-9))
