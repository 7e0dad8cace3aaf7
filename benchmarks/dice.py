"""The dice commands as whole processes, and the reroll solver beside icepool."""

from fractions import Fraction
from itertools import combinations

import icepool

from advisor.dice import RerollSolver
from benchmarks.measure import command, importing, in_turn_with_click, report, timed

MOST_TIMES_CLICK = 2
MOST_MEGABYTES = 500
REROLLS = {
    "a fight": "reroll 3 2 1p --power 12 --rings 1",
    "a duel": "reroll 3 2 1p --attack --rings 1 --rival-rings 2",
    "a fight, in French": "reroll 3 2 1p --power 12 --rings 1 --lang fr",
    "a duel, in French": "reroll 3 2 1p --attack --rings 1 --rival-rings 2 --lang fr",
}
OTHERS = {
    "dragon --rings 7 --sword": "click",
    "place tower --sword --shield": "click",
    "satyrs": "click",
    "duel": "click",
    "odds": "tabulate",
    "sheet": "tabulate",
    "sheet --format html": "tabulate",
    "fight 12": "sympy",
    "duel --ring-worth 0.5": "sympy",
}


def five_alike(roll):
    return len(set(roll)) == 1


def icepool_five_alike():
    """The same turn by backward induction, with icepool rolling the dice."""
    throws = [icepool.d6.pool(n).expand() for n in range(6)]
    worth = {roll: Fraction(five_alike(roll)) for roll in throws[5]}
    for _ in range(3):
        keeps = {keep for roll in worth for n in range(6) for keep in combinations(roll, n)}
        means = {
            keep: Fraction(
                sum(n * worth[tuple(sorted((*keep, *rest)))] for rest, n in rests.items()),
                rests.denominator(),
            )
            for keep in keeps
            for rests in [throws[5 - len(keep)]]
        }
        worth = {r: max(means[k] for n in range(6) for k in combinations(r, n)) for r in worth}
    return means[()]


def main():
    for goal, line in REROLLS.items():
        cost, click = in_turn_with_click(*line.split(), runs=31)
        report(
            f"reroll for {goal}, beside importing click",
            f"{cost.seconds:.3f} s / {click:.3f} s = {cost.seconds / click:.2f}x, "
            f"{cost.megabytes:.0f} MB",
            f"{MOST_TIMES_CLICK}x, {MOST_MEGABYTES} MB",
            cost.seconds <= MOST_TIMES_CLICK * click and cost.megabytes < MOST_MEGABYTES,
        )
    imports = {module: importing(module).seconds for module in set(OTHERS.values())}
    for line, module in OTHERS.items():
        cost = command(*line.split(), runs=3)
        figure = f"{cost.seconds:.2f} s / {imports[module]:.2f} s, {cost.megabytes:.0f} MB"
        report(f"{line}, beside importing {module}", figure)

    ours, seconds = timed(lambda: RerollSolver(range(1, 7), 5, 2, five_alike).value)
    theirs, peer_seconds = timed(icepool_five_alike)
    figure = f"{seconds * 1000:.1f} ms / {peer_seconds * 1000:.1f} ms"
    report("A Yahtzee turn, beside icepool", figure, "the same value", ours == theirs)
    _, seconds = timed(lambda: RerollSolver(range(1, 7), 20, 2, five_alike))
    report("The same turn with 20 dice", f"{seconds:.2f} s")


if __name__ == "__main__":
    main()
