"""The web app: how soon its page is ready, how long a tap takes, and the server's memory.

A tap is timed from its request to the last byte of the next page, on this computer. The games are
refereed ones, with every optional rule, tapped in as the tests do. Memory is read from Linux.
"""

import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from threading import Thread

from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.player_record import MAX_ENTRIES
from benchmarks.measure import importing, report, timed
from tests.web.shadow import Shadow, begin
from tests.web.tab import Tab

START, TAP, MEGABYTES = 2, 0.2, 300
SEEDS = range(20_270_214, 20_270_219)
STARTS = 5


class TimedTab(Tab):
    """Like a browser, it also asks for the route behind each advised move, and does not wait."""

    def __init__(self, address):
        super().__init__(address, "fr")
        self.times, self.bots = [], []

    def request(self, path, body=None, **options):
        reply, seconds = timed(lambda: Tab.request(self, path, body, **options))
        (self.bots if body and "go-on" in body else self.times).append(seconds)
        if ahead := re.search(rb'data-fetch="(.*?)"', reply.body):
            Thread(target=self._fetch, args=[ahead[1].decode()], daemon=True).start()
        return reply

    def _fetch(self, path):
        with suppress(OSError):
            Tab.request(self, path)


@contextmanager
def serving(folder):
    command = [sys.executable, "-m", "advisor", "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen([*command, "--folder", folder], stdout=subprocess.PIPE) as server:
        try:
            yield server, re.search(rb"http\S+", server.stdout.readline())[0].decode()
        finally:
            server.terminate()


def first_page(folder):
    with serving(folder) as (_, address):
        tab = Tab(address).go("/")
        for file in re.findall(r'"(/static/.*?)"', tab.html):
            tab.request(file)
        return time.perf_counter()


def peaks(pid):
    """The most memory that a process and each of its children has held, in megabytes."""
    children = (it.read_text() for it in Path(f"/proc/{pid}/task").glob("*/children"))
    statuses = (Path(f"/proc/{it}/status").read_text() for it in [pid, *"".join(children).split()])
    return [int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024 for status in statuses]


def against_bots(tab, seed, strength):
    tab.go("/play").check("strength", strength)
    tab.fill("seed", seed % 1_000_000)
    tab.press("#new-play .main")
    while not tab.has(".ending"):
        tab.press("[data-auto]") if tab.has("[data-auto]") else tab.press("#hint").press(".take")


def long_game(tab, folder):
    path = folder / "long.toml"
    path.write_text('castle = "B"\nrings = "rgb"\n[[rivals]]\ncastle = "A"\n')
    files = GameFiles(path, {})
    files.open()
    with files.record_path.open("a") as record:
        record.write('{"action": "pass"}\n' * (MAX_ENTRIES - 1))
    tab.go("/follow/long")
    report(f"opening a game of {MAX_ENTRIES:,} steps", f"{tab.times.pop():.1f} s")
    for _ in range(20):
        tab.tap("flip marsh").tap("undo")


def report_taps(what, times, target=TAP):
    high = quantiles(times, n=20)[-1]
    figure = f"median {median(times):.3f} s, 95% {high:.3f} s, worst {max(times):.2f} s"
    report(f"{what}, {len(times)}", figure, *((f"95% <= {TAP} s", high <= TAP) if target else ()))


def report_memory(what, server):
    own, *others = peaks(server.pid)
    total = own + sum(others)
    figure = f"{total:.0f} MB, the pages' process {own:.0f}"
    report(what, figure, f"< {MEGABYTES} MB", total < MEGABYTES)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        baseline = importing("numpy, jinja2, starlette.applications, uvicorn").seconds
        ready = median(-time.perf_counter() + first_page(folder) for _ in range(STARTS))
        figure = f"{ready:.2f} s; the libraries' import {baseline:.2f} s"
        report("from the command to the first page", figure, f"<= {START} s", ready <= START)
        with serving(folder) as (server, address):
            tab = TimedTab(address)
            for seed in SEEDS:
                Shadow(tab, folder).play(seed)
            report_taps("taps in followed games", tab.times)
            tab.go(tab.url.replace("/follow/", "/review/"))
            report("review of a whole game", f"{tab.times.pop():.1f} s")
            for strength in ("greedy", "advisor"):
                tab = TimedTab(address)
                for seed in SEEDS[:2]:
                    against_bots(tab, seed, strength)
                report_taps(f"taps against {strength}", tab.times)
                report_taps(f"turns of {strength}, which no tap waits for", tab.bots, None)
            begin(tab).press("#table").press("[href^='/route/']")
            tab.request("/sheets/kalahen-fr-a4.pdf")
            report_memory("memory after all that, a whole route and a sheet", server)
            long_game(tab := TimedTab(address), folder)
            report_taps("taps at the end of that game", tab.times)
            report_memory("memory with that game open too", server)


if __name__ == "__main__":
    main()
