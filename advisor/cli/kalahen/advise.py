"""`advisor advise`: the best action now."""

from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from advisor.cli.kalahen.box_options import Table, table_options
from advisor.cli.kalahen.quest_options import death_price_option, solving
from advisor.cli.options import (
    FILE,
    MAX_SEED,
    all_option,
    json_option,
    refuse_unused,
    whole,
    workers_option,
)
from advisor.cli.output import progress_bar, say, say_json
from advisor.kalahen.advice import ranking
from advisor.kalahen.advice.answer import advice_json, advice_lines, caveats, require_winnable
from advisor.kalahen.advice.ranking import Advice
from advisor.kalahen.rules.stand_ins import stand_in_notes

_MAX_ROLLOUT = 100_000


@click.command()
@click.argument("position_file", metavar="POSITION", type=FILE)
@click.option(
    "--rollout",
    type=whole(2, _MAX_ROLLOUT),
    metavar="N",
    help="Check the best three options by playing each out N times.",
)
@click.option("--seed", type=whole(0, MAX_SEED), help="Seed for the rollout.  [default: 0]")
@workers_option
@death_price_option
@all_option
@json_option
@table_options
def advise(
    position_file: Path,
    table: Table,
    rollout: int | None,
    seed: int | None,
    workers: int | None,
    death_price: Fraction | None,
    show_all: bool,
    as_json: bool,
) -> None:
    """Rank the options at any decision of a Kalahen game.

    With rivals listed, by your chance of winning; alone, by the turns to victory.

    Example: advisor advise examples/chest.toml
    """
    if rollout is None:
        refuse_unused("counts only with --rollout; add that", seed=seed, workers=workers)
    position = table.position(position_file)
    price = None if death_price is None else float(death_price)
    with solving() as progress:
        advice = ranking.advise(position, death_price=price, progress=progress)
    require_winnable(advice)
    deck = None if advice.exact else position.deck
    notes = caveats(advice) + stand_in_notes(position.board, deck)
    lines, figures = _rolled_out(advice, rollout, seed or 0, workers) if rollout else ([], {})
    if not as_json:
        say(*advice_lines(advice, show_all), *lines, "", *notes)
        return
    answer: dict[str, Any] = advice_json(advice)
    for option, entry in zip(advice.options, answer["options"], strict=True):
        if option.action in figures:
            entry["rollout"] = figures[option.action]
    say_json({"decision": advice.position.pending.decision, **answer, "notes": notes})


def _rolled_out(
    advice: Advice, games: int, seed: int, workers: int | None
) -> tuple[list[str], dict[object, object]]:
    from advisor.kalahen.advice.rollout_answer import play_out_best, rollout_json, rollout_lines
    from advisor.kalahen.advice.rollouts import Rollouts
    from advisor.trials.parallel import cores

    with progress_bar("Playing out") as progress:
        played = play_out_best(advice, Rollouts(games, seed, workers or cores(), progress))
    figures: dict[object, object] = {it.option.action: rollout_json(advice, it) for it in played}
    return ["", *rollout_lines(advice, played)], figures
