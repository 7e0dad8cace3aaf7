"""Timing helpers. Each benchmark is a module here whose `main()` prints its figures."""

import compileall
import os
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).parent.parent
# The figures are for the stand-ins, whatever box this machine remembers.
os.environ["ADVISOR_CONFIG"] = str(ROOT / "benchmarks" / "no-box")


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


@cache
def _compile():
    """An installed package has its bytecode, as the baselines do; a checkout may never get any."""
    compileall.compile_dir(ROOT / "advisor", quiet=1)


def timed(job):
    """A job's result, and the seconds that it took."""
    start = time.perf_counter()
    return job(), time.perf_counter() - start


def process(*arguments, runs=5, env=None):
    """The median time, peak memory and output of a whole Python process."""
    _compile()
    times, peak, output = [], 0, ""
    for _ in range(runs):
        start = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | (env or {}),
        ) as child:
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
        times.append(time.perf_counter() - start)
        if status:
            raise RuntimeError(f"{arguments} failed")
        peak = max(peak, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
    return Cost(median(times), peak, output)


def command(*arguments, **options):
    """The cost of one `advisor` command."""
    return process("-m", "advisor", *arguments, **options)


def importing(module, **options):
    """The cost of a process that only imports a module: the usual baseline."""
    return process("-c", f"import {module}", **options)


def report(what, figure, target="", met=None):
    """One line of results."""
    verdict = {None: "", True: "met", False: "MISSED"}[met]
    print(f"{what:<58} {figure:<38} {target} {verdict}".rstrip(), flush=True)


def in_turn_with_click(*arguments, runs):
    """A command's cost and the seconds of importing click, run in turn since the machine drifts."""
    pairs = [(command(*arguments, runs=1), importing("click", runs=1)) for _ in range(runs)]
    ours, click = (median(cost.seconds for cost in side) for side in zip(*pairs, strict=True))
    peak = max(cost.megabytes for cost, _ in pairs)
    return pairs[0][0]._replace(seconds=ours, megabytes=peak), click


def beside_click(game, questions):
    """Each quick question about a game, against twice the import of click."""
    for question in questions:
        ours, click = in_turn_with_click(game, *question.split(), runs=15)
        figure = f"{ours.seconds:.3f} s; click {click:.3f} s ({ours.seconds / click:.2f}x)"
        report(f"{game} {question.split()[0]}", figure, "<= 2x", ours.seconds <= 2 * click)


def whole_process(what, arguments, limit=None):
    """The time and memory of one command, against a limit in seconds if it has one."""
    cost = command(*arguments, runs=3)
    target = (f"<= {limit} s", cost.seconds <= limit) if limit else ()
    report(what, f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB", *target)
