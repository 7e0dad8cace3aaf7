"""The other games' reference cases, solved by the product and by icepool in the same run."""

import json
from fractions import Fraction

import icepool

from benchmarks.measure import ROOT, report, timed

_RUNS = 15


def d(sides):
    """A new die each time, since icepool keeps results on its dice."""
    return icepool.Die(range(1, sides + 1))


def chances(die):
    return {outcome: die.probability(outcome) for outcome in die if die.quantity(outcome)}


def reference(game):
    """The stored value of each case."""
    games = json.loads((ROOT / "tests/data/other-games.json").read_text(encoding="utf-8"))
    return {case["id"]: case["value"] for case in games[game]["cases"]}


def as_stored(value):
    if isinstance(value, dict):
        return {str(key): as_stored(inner) for key, inner in value.items()}
    return str(Fraction(value))


def beside_icepool(game, ours, peer, modules):
    """Each reference case, best of several runs, with the caches of these modules cold."""
    caches = [c for module in modules for c in vars(module).values() if hasattr(c, "cache_clear")]
    rows = {
        case: [_best_time(case, solve[case], stored, caches) for solve in (ours, peer)]
        for case, stored in reference(game).items()
    }
    rows["all reference cases"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    for case, (mine, its) in rows.items():
        figure = f"{mine * 1e3:.3f} ms; icepool {its * 1e3:.3f} ms"
        report(f"{game}: {case}", figure, "<= icepool", mine <= its)


def _best_time(case, solve, stored, caches):
    times = []
    for _ in range(_RUNS):
        for cached in caches:
            cached.cache_clear()
        value, seconds = timed(solve)
        if as_stored(value) != stored:
            raise RuntimeError(f"{case} gave {value}")
        times.append(seconds)
    return min(times)
