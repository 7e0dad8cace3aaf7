"""Timing helpers. Each benchmark is a module here whose `main()` prints its figures."""

import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def process(*arguments, runs=5, env=None):
    """The median time, peak memory and output of a whole Python process."""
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
