"""The exact quest solver: its speed, its growth, and what each simplification costs."""

import json
import shutil
import tempfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

from advisor.kalahen.advice.ranking import solve
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.caching.folder import cache_folder
from advisor.kalahen.engine.game import Game
from advisor.kalahen.engine.variant import known_quest
from advisor.kalahen.files.position_reader import read_position
from advisor.kalahen.position import Chest
from advisor.kalahen.rules.cards import Card
from advisor.kalahen.solver.grid import KITS, Grid
from advisor.kalahen.solver.quest import GOLD_CAP, solve_quest
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.trials.intervals import Tally, mean_interval
from advisor.trials.parallel import cores, in_order
from benchmarks.measure import command, report

EXAMPLES = Path(__file__).parent.parent / "examples"
QUEST = EXAMPLES / "quest.toml"
MATCHING = known_quest(GOLD_CAP)
PLAIN_NUMPY = "43 s in plain numpy"
_BATCH = 250


def fresh(*arguments, compiling=False):
    """A command's cost with no solution cached, and perhaps no compiled kernel either."""
    with tempfile.TemporaryDirectory() as folder:
        if not compiling:
            shutil.copytree(cache_folder() / "compiled", Path(folder, "compiled"))
        return command(*arguments, "--json", runs=1, env={"ADVISOR_CACHE": folder})


def speed():
    command("solve", QUEST, runs=1)
    for what, cost, limit in (
        ("solve examples/quest.toml", fresh("solve", QUEST), 10),
        (
            "  the first time ever, compiling the kernel",
            fresh("solve", QUEST, compiling=True),
            None,
        ),
        ("  at ten times the states", fresh("solve", QUEST, "--gold-cap", 159), None),
    ):
        states = json.loads(cost.output)["states"]
        figure = f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB, {states / 1e6:.0f}M states"
        target = (
            (f"10 s, 1 GB ({PLAIN_NUMPY})", cost.seconds <= limit and cost.megabytes <= 1000)
            if limit
            else ()
        )
        report(what, figure, *target)


@cache
def start_of(path, variant):
    return Game.from_position(read_position(path), Random(0), variant)


def costs(bot, path, variant, seeds):
    games = (play_out(start_of(path, variant).copy(), [bot()], Random(seed)) for seed in seeds)
    return [game.turns + DEATH_PRICE * len(game.dead) for game in games]


def played(bot, path, variant, games):
    """The tally of a bot's cost alone on a quest, with death priced in."""
    batches = [range(first, first + _BATCH) for first in range(0, games, _BATCH)]
    tally = Tally()
    for batch in in_order(partial(costs, bot, path, variant), batches, cores()):
        for cost in batch:
            tally = tally.with_value(cost)
    return tally


def with_interval(tally):
    low, high = mean_interval(tally)
    return f"{tally.mean:.2f} turns ({low:.2f} to {high:.2f})"


def simplifications(games=4_000):
    position = read_position(QUEST)
    for cap in (GOLD_CAP, 20, 30):
        report(
            f"Optimum with gold capped at {cap}",
            f"{solve(position, cap, DEATH_PRICE).options[0].turns:.2f} turns",
        )
    for what, variant in (
        ("real markers, which only the player flips", MATCHING._replace(coin_markers=False)),
        ("a castle reserve", MATCHING._replace(no_reserve=False)),
    ):
        report(
            f"That policy, played with {what}",
            with_interval(played(AdvisorBot, QUEST, variant, games)),
        )
    # Room for the potion's life at any time is worth at least as much as saving the potion.
    potion = replace(position, chests={**position.chests, "2": Chest((Card("potion", 3),))})
    for what, grid in (
        ("drunk at once", Grid(GOLD_CAP)),
        ("at best, with room for 15 life", Grid(GOLD_CAP, life_cap=15)),
    ):
        solution = solve_quest(potion, grid)
        value = solution.values[0, 0, potion.gold, 0, KITS.index(potion.rings), potion.life - 1]
        report(f"With a potion of 3 at Urgehal, {what}", f"{value:.2f} turns before the toss")


def main():
    speed()
    simplifications()


if __name__ == "__main__":
    main()
