"""How well the advisor plays, and how far its estimates can be trusted."""

import json
import sys
from functools import partial
from random import Random
from statistics import quantiles

from advisor.kalahen.bots.advised import PARTS, AdvisorBot
from advisor.kalahen.bots.bot import play_out
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine.game import Game
from advisor.kalahen.position import Decision
from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.strategy.judgement import GAP_ERROR
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.trials.intervals import Tally, mean_interval, share_interval
from advisor.trials.parallel import cores, in_order
from benchmarks.measure import command, report
from benchmarks.quest import EXAMPLES, MATCHING, played, start_of, with_interval

FRESH_SEED = 20_261_225
"""No judged figure was ever tuned on this seed."""
KNOWN_QUESTS = [EXAMPLES / f"{name}.toml" for name in ("quest", "midgame", "forest")]
RIVALS = "greedy,greedy,greedy"


def tournament(bots, games, *options):
    """Each bot's wins as text, the first bot's share with its interval, and the time taken."""
    arguments = ("simulate", "--bots", bots, "--seed", FRESH_SEED, "--json", *options)
    command(*arguments, "--games", 1, runs=1)
    cost = command(*arguments, "--games", games, runs=1)
    wins = [bot["wins"] for bot in json.loads(cost.output)["bots"]]
    spans = [share_interval(won, games) for won in wins]
    texts = [
        f"{won / games:.1%} ({s.low:.1%} to {s.high:.1%})"
        for won, s in zip(wins, spans, strict=True)
    ]
    return texts, spans, cost.seconds


def against_greedy():
    texts, spans, seconds = tournament(f"advisor,{RIVALS}", 2_000)
    report("Advisor against three greedy, 2,000 games", texts[0], "40%", spans[0].low >= 0.4)
    report("  time for each 1,000 games", f"{seconds / 2:.0f} s", "180 s", seconds / 2 <= 180)
    report(
        "  with every optional rule, 500 games",
        tournament(f"advisor,{RIVALS}", 500, "--all-rules")[0][0],
    )


def ablations():
    for part in PARTS:
        report(
            f"With greedy's {part}, 300 games",
            tournament(f"advisor-no-{part},{RIVALS}", 300)[0][0],
        )


def other_boards():
    for board in sorted((EXAMPLES / "boards").glob("*.csv")):
        report(
            f"On {board.name}, 300 games",
            tournament(f"advisor,{RIVALS}", 300, "--board", board)[0][0],
        )


def slow_bots():
    for bot, games in (("planner", 60), ("mcts", 24)):
        texts, spans, _ = tournament(f"advisor,{bot},greedy", games)
        report(
            f"Advisor, {bot} and greedy, {games} games: advisor",
            texts[0],
            f"beats {bot}",
            spans[0].low > spans[1].high,
        )
        report(f"  {bot}", texts[1])


def regret(path, seed):
    """What the errands' tables lose to the exact solution over one game, and each gap's error.

    The losses of a game's decisions add up, on average, to exactly the policy's extra cost.
    """
    lost, errors = [], []

    class Audited:
        def choose(self, view, actions):
            ask = partial(advise, view.position(), variant=MATCHING, actions=actions)
            exact = {option.action: option.turns for option in ask().options}
            best, *others = ask(exactly=False).distinct()
            lost.append(exact[best.action] - min(exact.values()))
            for second in others[:1]:
                errors.append(
                    abs(second.turns - best.turns - exact[second.action] + exact[best.action])
                )
            return best.action

    play_out(start_of(path, MATCHING).copy(), [Audited()], Random(seed))
    return sum(lost), errors


def known_quests():
    errors = []
    for path in KNOWN_QUESTS:
        best = (
            advise(start_of(path, MATCHING).view(0).position(), variant=MATCHING).options[0].turns
        )
        report(f"{path.name}: the optimum", f"{best:.2f} turns")
        for name, bot, margin in (("advisor", AdvisorBot, 0.02), ("greedy", GreedyBot, 0.25)):
            tally = played(bot, path, MATCHING, 8_000)
            report(
                f"  {name}: {tally.mean / best - 1:+.1%}",
                with_interval(tally),
                f"{margin:.0%}",
                tally.mean <= best * (1 + margin),
            )
        tally = Tally()
        for lost, gaps in in_order(partial(regret, path), range(100), cores()):
            tally, errors = tally.with_value(best + lost), errors + gaps
        report(f"  the errands' tables alone: {tally.mean / best - 1:+.1%}", with_interval(tally))
    worst = quantiles(errors, n=20)[-1]
    report(
        "Error of the gap to the runner-up, 95th percentile",
        f"{worst:.2f} turns",
        f"{GAP_ERROR}",
        worst <= GAP_ERROR,
    )


def estimate_and_play(seed, games=60):
    """A position from a game alone, the interval advised there, and its mean cost when played."""
    random, positions = Random(FRESH_SEED + seed), []

    def note(game, _):
        if not game.chance and game.state.pending.decision is Decision.MOVE:
            positions.append(game.view(0).position())

    play_out(Game.new("B", random), [AdvisorBot()], random, note)
    position, tally = random.choice(positions), Tally()
    for _ in range(games):
        game = play_out(Game.from_position(position, random), [AdvisorBot()], random)
        tally = tally.with_value(game.turns + DEATH_PRICE * len(game.dead))
    advice = advise(position)
    return advice.options[0].turns, advice.interval(advice.options[0].turns), tally.mean


def calibration(positions=40):
    bias, inside = Tally(), 0
    for turns, (low, high), observed in in_order(estimate_and_play, range(positions), cores()):
        bias, inside = bias.with_value(turns - observed), inside + (low <= observed <= high)
    report(
        "Advised intervals that hold the simulated mean",
        f"{inside} of {positions}",
        "90%",
        inside >= 0.9 * positions,
    )
    low, high = mean_interval(bias)
    report("  estimate less simulated mean", f"{bias.mean:+.2f} turns ({low:+.2f} to {high:+.2f})")


SECTIONS = (against_greedy, ablations, slow_bots, known_quests, calibration, other_boards)


def main(chosen=()):
    for section in SECTIONS:
        if not chosen or section.__name__ in chosen:
            section()


if __name__ == "__main__":
    main(sys.argv[1:])
