"""`plan`: its speed, how often it agrees with the advice, and how its follower fares."""

import json
import sys
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from advisor.kalahen.advice.evaluators import compile_now
from advisor.kalahen.bots.advised import AdvisorBot
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.bots.planner import PlannerBot
from advisor.kalahen.engine.game import Game
from advisor.kalahen.files.position_writer import rewritten
from advisor.kalahen.itinerary.route import find_route
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.board import stand_in_board
from advisor.reading.errors import NoSolution
from advisor.trials.parallel import cores, in_order, seeded
from benchmarks.accuracy import mean_and_reach
from benchmarks.measure import command, importing, report
from benchmarks.strength import FRESH_SEED, share_of

EXAMPLES = Path(__file__).parent.parent / "examples"
QUESTS = ("quest", "midgame", "forest", "unknown", "traps")
MOST_IMPORTS, MOST_MEGABYTES = 6, 500
SEATS = 4


def a_real_move(number):
    """A move drawn from a game between four advisors."""
    random, met = seeded(FRESH_SEED, "move", number), []

    def note(game, _):
        if not game.chance and not game.ending and game.state.pending.decision is Decision.MOVE:
            met.append(game.view(game.actor).position())

    game = Game.new(random.sample(stand_in_board().castles, SEATS), random)
    play_out(game, [AdvisorBot(compiled=True)] * SEATS, random, note)
    return random.choice(met)


def timings(what, files, *options):
    baseline = importing("ortools.sat.python.cp_model").seconds
    costs = [command("plan", file, "--json", *options, runs=1) for file in files]
    ratios = [cost.seconds / baseline for cost in costs]
    memory = max(cost.megabytes for cost in costs)
    proved = sum(json.loads(cost.output)["status"] == "optimal" for cost in costs)
    report(
        f"{what}; CP-SAT's import {baseline:.2f} s",
        f"median {median(ratios):.1f}x, worst {max(ratios):.1f}x, {memory:.0f} MB, {proved} proved",
        f"{MOST_IMPORTS}x and {MOST_MEGABYTES} MB",
        max(ratios) <= MOST_IMPORTS and memory < MOST_MEGABYTES,
    )


def speed(positions=50):
    examples = [EXAMPLES / f"{name}.toml" for name in QUESTS]
    timings("5 examples, as fixed plans", examples, "--risk-price", 5)
    timings("5 examples", examples)
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.toml") for number in range(positions)]
        for number, file in enumerate(files):
            file.write_text(rewritten("", a_real_move(number)), encoding="utf-8")
        timings(f"{positions} real positions", files)


def first_move_loss(number):
    """None where the route begins with the advice's move; NaN where there is no route."""
    try:
        route = find_route(a_real_move(number))
    except NoSolution:
        return float("nan")
    return route.loss if route.advised_instead else None


def agreement(positions=200):
    losses = list(in_order(first_move_loss, range(positions), cores()))
    differing = [loss for loss in losses if loss is not None and loss >= 0]
    report(f"First move is the advice's, of {positions}", share_of(losses.count(None), positions))
    mean, reach = mean_and_reach(differing)
    report(
        f"  mean loss in the {len(differing)} others",
        f"{100 * mean:.1f} points (+/-{100 * reach:.1f})",
    )
    report("  with no route", positions - losses.count(None) - len(differing))


def one_game(rivals, number):
    random, planner = seeded(FRESH_SEED, "planner", rivals, number), PlannerBot()
    game, seat = (
        Game.new(random.sample(stand_in_board().castles, rivals + 1), random),
        number % (rivals + 1),
    )
    bots = [planner if n == seat else GreedyBot() for n in range(rivals + 1)]
    play_out(game, bots, random)
    return planner.tally + Counter(
        wins=int(game.winner == seat), deaths=int(seat in game.dead), rounds=game.round
    )


def in_play(games=600):
    total = sum(in_order(partial(one_game, SEATS - 1), range(games), cores()), Counter())
    wins, deaths = total["wins"], total["deaths"]
    report(
        f"planner against three greedy, {games} games",
        share_of(wins, games),
        "22%",
        wins >= 0.22 * games,
    )
    report("  deaths", share_of(deaths, games), "10%", deaths <= 0.1 * games)
    report("  rounds a game", f"{total['rounds'] / games:.1f}")
    for cause in ("as told", "derailed"):
        report(f"  plans again, {cause}, a game", f"{total[cause] / games:.2f}")
    report("  moves with no plan, a game", f"{total['no plan'] / games:.2f}")


def main(chosen=()):
    compile_now()
    for section in (speed, agreement, in_play):
        if not chosen or section.__name__ in chosen:
            section()


if __name__ == "__main__":
    main(sys.argv[1:])
