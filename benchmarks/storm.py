"""The quest solver beside the Storm model checker, on a state graph enumerated from the engine.

A real box is far too large to enumerate step by step in Python, so the box is shrunk: fewer rings
and less life, for the engine and the solver alike. That must happen before either is imported,
which is why each size runs in a process of its own:

    python -m benchmarks.storm QUEST RINGS LIFE GOLD_CAP DEATH_PRICE [solver]
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.measure import process, report

BOARD = """from,to,terrain
A,V1,steppe
A,5,marsh
V1,5,forest
V1,1,steppe
1,2,mountain
2,3,marsh
3,4,forest
4,6,steppe
5,gate1,mountain
gate1,tower,steppe
"""
QUESTS = {
    "tower": """cards = ["key", "shield", "owl:1", "owl:2"]
        chests = { tower = ["owl:3"], forest = ["owl:3"] }""",
    "dragon": 'store = { cards = ["owl:1", "owl:2", "owl:3"] }',
}
SIZES = [("tower", 3, 8, 5)]
"""Quest, rings, life and gold cap. One ring more doubles the graph, past Storm's 5 minutes."""


def shrunken_quest(quest, rings, life, gold, folder):
    from advisor.kalahen import rules

    rules.MAX_RINGS = rules.FOREST_RINGS = rings
    rules.MAX_LIFE = life
    from advisor.kalahen.files.position_reader import read_position

    (folder / "board.csv").write_text(BOARD)
    (folder / "quest.toml").write_text(
        f'castle = "A"\ngold = {gold}\nboard = "board.csv"\n{QUESTS[quest]}'
    )
    return read_position(folder / "quest.toml")


def by_solver(position, gold_cap, death_price):
    from advisor.kalahen.advice.ranking import solve

    advice = solve(position, gold_cap, death_price)
    turns = advice.options[0].turns
    return {"turns": turns, "bound": advice.interval(turns)[1] - turns}


def by_storm(position, gold_cap, death_price, folder):
    import stormpy

    from benchmarks.state_graph import StateGraph

    start = time.perf_counter()
    graph = StateGraph(position, gold_cap, death_price)
    graph.write(folder / "quest.drn")
    nodes, written = len(graph.nodes), time.perf_counter()
    del graph
    model = stormpy.build_model_from_drn(str(folder / "quest.drn"))
    (least_cost,) = stormpy.parse_properties('Rmin=? [F "end"]')
    result = stormpy.model_checking(model, least_cost)
    return {
        "turns": 1 + result.get_value(model.initial_states[0]),
        "nodes": nodes,
        "enumerating": written - start,
        "checking": time.perf_counter() - written,
    }


def one_size(quest, rings, life, gold_cap, death_price, solver=False):
    with tempfile.TemporaryDirectory() as name:
        position = shrunken_quest(quest, rings, life, gold_cap, Path(name))
        if solver:
            return by_solver(position, gold_cap, death_price)
        return by_storm(position, gold_cap, death_price, Path(name))


def run_both(size, death_price):
    """Each side's cost and answer, with the solver starting from an empty cache."""
    arguments = ("-m", "benchmarks.storm", *size, death_price)
    with tempfile.TemporaryDirectory() as cache:
        ours = process(*arguments, "solver", runs=1, env={"ADVISOR_CACHE": cache})
    theirs = process(*arguments, runs=1)
    return [(cost, json.loads(cost.output.splitlines()[-1])) for cost in (ours, theirs)]


def main():
    for size in SIZES:
        (ours, solved), (theirs, storm) = run_both(size, 40)
        what = "{}, {} rings, {} life, gold cap {}".format(*size)
        agree = abs(solved["turns"] - storm["turns"]) <= solved["bound"]
        report(
            f"{what}: turns, ours and Storm's",
            f"{solved['turns']} and {storm['turns']:.4f}",
            "equal",
            agree,
        )
        report(
            f"  ours; Storm on {storm['nodes']:,} states",
            f"{ours.seconds:.1f} s; {theirs.seconds:.0f} s",
        )
        for label, seconds in (
            ("end to end", theirs.seconds),
            ("without enumerating", storm["checking"]),
        ):
            ratio = seconds / ours.seconds
            target = ("20x", ratio >= 20) if size == SIZES[-1] else ()
            report(f"  speed-up, {label}", f"{ratio:.0f}x", *target)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(one_size(sys.argv[1], *map(int, sys.argv[2:6]), solver=len(sys.argv) > 6)))
    else:
        main()
