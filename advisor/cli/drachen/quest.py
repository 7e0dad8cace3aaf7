"""`advisor drachen quest`: winning a weapon."""

from fractions import Fraction
from pathlib import Path

import click

from advisor.cli.options import FILE, json_option, map_argument, number, refuse_unused, whole
from advisor.cli.output import progress_bar, say, say_json
from advisor.drachen.typed import (
    MAX_BAG,
    MAX_RACE_TURNS,
    USUAL_DEATH_TURNS,
    USUAL_DRAWS,
    USUAL_LESSON_TURNS,
)
from advisor.locale.messages import Message, trc
from advisor.reading.errors import located


@click.command()
@map_argument
@click.argument("hero_file", metavar="HERO", type=FILE)
@click.option("--bag", type=whole(1, MAX_BAG), help="Tiles in the bag, if the map lacks some.")
@click.option(
    "--draw-rate",
    type=number(Fraction(1, 10), 2),
    help=f"Tiles that both players draw in a round while you explore.  [default: {USUAL_DRAWS}]",
)
@click.option(
    "--death-turns",
    type=number(0, 1000),
    default=str(USUAL_DEATH_TURNS),
    show_default=True,
    help="What a death costs beyond the walk from home, in turns.",
)
@click.option(
    "--lesson-turns",
    type=whole(0, MAX_RACE_TURNS),
    default=USUAL_LESSON_TURNS,
    show_default=True,
    help="What a lesson costs, in turns. With 0 the quickest weapon comes first, however weak.",
)
@json_option
def quest(
    map_file: Path,
    hero_file: Path,
    bag: int | None,
    draw_rate: Fraction | None,
    death_turns: Fraction,
    lesson_turns: int,
    as_json: bool,
) -> None:
    """Which weapon to pursue, on a MAP (CSV) with a HERO (TOML).

    \b
    Example: advisor drachen quest examples/drachen/small-map.csv examples/drachen/hobbit.toml
    """
    from advisor.drachen.bag import Bag
    from advisor.drachen.board import read_board
    from advisor.drachen.hero import read_hero
    from advisor.drachen.quest_advice import advise_quest

    if not bag:
        refuse_unused(Message("{option} is for tiles in the bag; add --bag"), draw_rate=draw_rate)
    unseen = Bag(bag, float(draw_rate or USUAL_DRAWS)) if bag else None
    board, hero = read_board(map_file), read_hero(hero_file)
    with located(f"{hero_file}, at"):
        hero = hero.placed(board.names)
    with progress_bar(trc("progress", "Solving")) as progress:
        answer = advise_quest(board, hero, float(death_turns), progress, unseen, lesson_turns)
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines())
