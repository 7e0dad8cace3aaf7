"""How well the advisor plays. Name sections to run only those."""

import json
import sys

from advisor.kalahen.advice.ranking import advise
from advisor.kalahen.bots.advised import PARTS, AdvisorBot
from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.rules import BonusOrder
from advisor.kalahen.rules.board import stand_in_board
from advisor.trials.intervals import share_interval
from benchmarks.measure import command, report
from benchmarks.quest import EXAMPLES, MATCHING, played, start_of, with_interval
from benchmarks.released import build_tables

FRESH_SEED = 20_270_214
"""Nothing was trained, tuned or chosen on this seed."""
KNOWN_QUESTS = [EXAMPLES / f"{name}.toml" for name in ("quest", "midgame", "forest")]
RELEASED = "benchmarks.released:ReleasedBot"
RELEASE_ALONE = 11.1


def tournament(bots, games, *options):
    """What `simulate` answers, and the seconds that it took."""
    arguments = ("simulate", "--bots", ",".join(bots), "--seed", FRESH_SEED, "--json", *options)
    command(*arguments, "--games", 1, runs=1)
    cost = command(*arguments, "--games", games, runs=1)
    return json.loads(cost.output), cost.seconds


def share(answer, bot=0):
    figures = answer["bots"][bot]
    return "{:.1%} ({:.1%} to {:.1%})".format(figures["share"], *figures["interval"])


def share_of(count, games):
    return "{:.1%} ({:.1%} to {:.1%})".format(count / games, *share_interval(count, games))


def among_greedy(what, games, *options, bot="advisor", rivals=3, least=None):
    answer, seconds = tournament([bot, *["greedy"] * rivals], games, *options)
    target = (f"{least:.1%}", answer["bots"][0]["share"] >= least) if least else ()
    report(f"{what}, {games:,} games", share(answer), *target)
    return answer, seconds


def against_greedy():
    answer, seconds = among_greedy("Against three greedy", 4_000, least=0.52)
    report("  deaths", f"{answer['bots'][0]['deaths'] / 4_000:.1%}")
    report("  unfinished", answer["unfinished"], "1 in 1,000", answer["unfinished"] <= 4)
    report("  time for each 1,000 games", f"{seconds / 4:.0f} s", "60 s", seconds / 4 <= 60)


def against_the_release():
    build_tables(stand_in_board(), BonusOrder.BEFORE)
    answer, _ = tournament(["advisor", *[RELEASED] * 3], 1_000)
    met = answer["bots"][0]["share"] >= 0.37
    report("Against three of version 1.0, 1,000 games", share(answer), "37%", met)


def other_tables():
    """Each target is version 1.0's own result."""
    among_greedy("Every optional rule", 1_000, "--all-rules", least=0.49)
    for board, least in (("valley", 0.553), ("crossroads", 0.503)):
        path = EXAMPLES / "boards" / f"{board}.csv"
        among_greedy(f"On {path.name}", 1_000, "--board", path, least=least)
    answer, _ = tournament(["advisor"], 4_000)
    figure = "{:.2f} turns ({:.2f} to {:.2f})".format(answer["rounds"], *answer["rounds_interval"])
    limit = 1.02 * RELEASE_ALONE
    report("Alone, 4,000 games", figure, f"{limit:.2f}", answer["rounds"] <= limit)
    report("  died or unfinished", answer["unfinished"])


def beside_the_release():
    """Tables for which version 1.0 has no recorded result, so it plays the same games."""
    build_tables(stand_in_board(), BonusOrder.BEFORE)
    tables = [(f"{seats} seats", seats - 1, ()) for seats in (3, 6)]
    tables += [(p.name, 3, ("--deck", p)) for p in sorted((EXAMPLES / "decks").glob("*.toml"))]
    for what, rivals, options in tables:
        old, _ = among_greedy(f"{what}: version 1.0", 300, *options, bot=RELEASED, rivals=rivals)
        among_greedy("  today", 1_000, *options, rivals=rivals, least=old["bots"][0]["share"])


def ablations():
    for part in PARTS:
        among_greedy(f"With greedy's {part}", 500, bot=f"advisor-no-{part}")


def slow_bots():
    for bot, games in (("planner", 60), ("mcts", 24)):
        answer, _ = tournament(["advisor", bot, "greedy"], games)
        ours, theirs = (figures["interval"] for figures in answer["bots"][:2])
        what = f"Advisor, {bot} and greedy, {games} games: advisor"
        report(what, share(answer), f"beats {bot}", ours[0] > theirs[1])
        report(f"  {bot}", share(answer, 1))


def known_quests():
    for path in KNOWN_QUESTS:
        position = start_of(path, MATCHING).view(0).position()
        best = advise(position, variant=MATCHING).options[0].turns
        report(f"{path.name}: the optimum", f"{best:.2f} turns")
        for name, bot, margin in (("advisor", AdvisorBot, 0.02), ("greedy", GreedyBot, 0.25)):
            tally = played(bot, path, MATCHING, 8_000)
            met = tally.mean <= best * (1 + margin)
            report(
                f"  {name}: {tally.mean / best - 1:+.1%}",
                with_interval(tally),
                f"{margin:.0%}",
                met,
            )


SECTIONS = (
    *(against_greedy, other_tables, against_the_release, beside_the_release),
    *(ablations, slow_bots, known_quests),
)


def main(chosen=()):
    for section in SECTIONS:
        if not chosen or section.__name__ in chosen:
            section()


if __name__ == "__main__":
    main(sys.argv[1:])
