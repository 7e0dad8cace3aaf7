"""`advisor plan`: a route, turn by turn."""

from collections.abc import Mapping
from fractions import Fraction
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
from advisor.kalahen.rules.places import PLACE_NAMES
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

_MAX_SECONDS = 3600
_WORST = plans.Dice()
_CONFLICTS = {
    "to": ("visit", "turns", "risk_price", "adaptive"),
    "turns": ("risk_price",),
}


def _die_option(name: str, die: str, default: int) -> Decorator:
    return click.option(
        name, type=whole(1, 6), help=f"A fixed plan that counts {die} as N.  [default: {default}]"
    )


@click.command()
@click.argument("file", metavar="POSITION", type=FILE)
@click.option("--to", type=one_of(PLACE_NAMES), help="Only travel there, in the fewest turns.")
@click.option(
    "--visit", type=Parsed("chests", plans.parse_visits), help="Search just these chests."
)
@click.option("--turns", type=whole(1, plans.MAX_TURNS), help="The likeliest plan within N turns.")
@click.option(
    "--risk-price",
    type=number(0, plans.MAX_RISK_PRICE),
    help=f"A fixed plan with the least turns - NUMBER x ln(chance).  "
    f"[default: {plans.DEFAULT_RISK_PRICE}]",
)
@_die_option("--gold-die", "a village's gold die", _WORST.gold)
@_die_option("--healing-die", "the magician's healing die", _WORST.healing)
@_die_option("--forest-die", "the Forest's die", _WORST.forest)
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
def plan(
    table: Table,
    file: Path,
    time_limit: Fraction | None,
    adaptive: bool,
    draw: Path | None,
    show_all: bool,
    exact: bool,
    as_json: bool,
    **fixing: Any,
) -> None:
    """A route to the dragon, turn by turn, with what to buy and what to do if a search fails.

    It aims at the fewest turns on average. The options from --to to --forest-die ask instead for a
    fixed plan, which any failure ends.

    \b
    Example:
      advisor plan examples/quest.toml
    """
    _refuse_conflicts(fixing | {"adaptive": adaptive or None})
    position, request = table.position(file), plans.fixed_request(**fixing)
    # Loading CP-SAT takes a second, which bad input and --help need not wait for.
    from advisor.kalahen.itinerary.plan_answer import plan_answer
    from advisor.kalahen.itinerary.plan_json import plan_json
    from advisor.kalahen.itinerary.plan_text import plan_lines

    seconds = None if time_limit is None else float(time_limit)
    with progress_bar(tr("Solving the quest")) as progress:
        answer = plan_answer(
            position, request, seconds=seconds, adaptive=adaptive, progress=progress
        )
    if draw:
        from advisor.kalahen.printed.route_picture import route_picture
        from advisor.maps.drawing import save

        save(route_picture(answer), draw)
    if as_json:
        say_json(plan_json(answer))
    else:
        say(*plan_lines(answer, exact=exact, show_all=show_all))


def _refuse_conflicts(given: Mapping[str, object]) -> None:
    for one, others in _CONFLICTS.items():
        for other in others:
            if given[one] is not None and given[other] is not None:
                names = {"one": f"--{one}", "other": f"--{other.replace('_', '-')}"}
                raise BadInput(tr("{one} and {other} conflict; give only one", **names))
