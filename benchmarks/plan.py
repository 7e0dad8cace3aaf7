"""Each example quest proved optimal, against the time that importing CP-SAT takes."""

import json
from pathlib import Path

from benchmarks.measure import command, importing, report

EXAMPLES = Path(__file__).parent.parent / "examples"
QUESTS = ("quest", "midgame", "forest", "unknown", "traps")
MOST_IMPORTS, MOST_MEGABYTES = 6, 500


def main():
    baseline = importing("ortools.sat.python.cp_model")
    report("import CP-SAT", f"{baseline.seconds:.2f} s, {baseline.megabytes:.0f} MB")
    for name in QUESTS:
        cost = command("plan", EXAMPLES / f"{name}.toml", "--json")
        status, ratio = json.loads(cost.output)["status"], cost.seconds / baseline.seconds
        report(
            f"plan examples/{name}.toml",
            f"{cost.seconds:.2f} s, {ratio:.1f}x, {cost.megabytes:.0f} MB, {status}",
            f"optimal within {MOST_IMPORTS}x and {MOST_MEGABYTES} MB",
            status == "optimal" and ratio <= MOST_IMPORTS and cost.megabytes < MOST_MEGABYTES,
        )


if __name__ == "__main__":
    main()
