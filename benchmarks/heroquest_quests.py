"""HeroQuest's quests: speed, and the base quests' ratings.

`python -m benchmarks.heroquest_quests [FOLDER]` times the commands on the slowest base quest in a
folder of HeroScribe's `HQBase-*.xml`, or else on the example. With `--ladder` it rates the base
quests, writes `ladder.json` and prints the manual's table; with `--trends` it checks that ratings
move as they should.
"""

import argparse
import json
import tempfile
from pathlib import Path

from advisor.heroquest.cards import EDITIONS
from advisor.heroquest.quest.engine.state import Ending
from advisor.heroquest.quest.files.heroscribe import read_document
from advisor.heroquest.quest.files.survey import survey
from advisor.heroquest.quest.ladder import LADDER_FILE
from advisor.heroquest.quest.party import drafts, parse_party
from advisor.heroquest.quest.rating import Record, Series, records, results
from advisor.heroquest.quest.rating_answer import mean_text, win_text
from advisor.trials.parallel import cores
from benchmarks.measure import ROOT, command, importing, report

EXAMPLE = ROOT / "examples" / "heroquest" / "bell.xml"
SLOWEST = "HQBase-05-MelarsMaze_US.xml"
SEED = "2026"
PARTIES = {
    "two heroes": "barbarian elf",
    "three heroes": "barbarian dwarf elf",
    "the usual four": "",
    "four with better gear": "barbarian:helmet,shield dwarf:broadsword,helmet "
    "elf:broadsword,shield wizard:staff",
}


def quietly(done, total):
    pass


def base_quests(folder, edition):
    """The European maps that can be played, under either edition's rules."""
    paths = sorted(folder.glob("HQBase-*_EU.xml"))
    surveys = [survey(read_document(path), EDITIONS[edition]) for path in paths]
    return [it for it in surveys if it.is_whole]


def series(quest, games, party="", careful=True):
    return Series(quest, drafts(quest, parse_party(party, quest.cards))[0], careful, SEED, games)


def speed(quest):
    base = ("heroquest", "quest")
    with tempfile.TemporaryDirectory() as folder:
        for what, more, baseline in (
            ("show", (), "defusedxml.ElementTree, click"),
            ("show --draw", ("--draw", Path(folder, "map.pdf")), "reportlab.graphics.renderPDF"),
        ):
            ours, peer = command(*base, "show", quest, *more), importing(baseline)
            figure = f"{ours.seconds:.2f} s; its libraries {peer.seconds:.2f} s"
            report(f"quest {what}, {quest.name}", figure, "<= 1 s", ours.seconds <= 1)
    two, one = (command(*base, "rate", quest, "--json", "--workers", n, runs=1) for n in (2, 1))
    figure = f"{two.seconds:.0f} s; one worker {one.seconds:.0f} s"
    report("quest rate, 1,000 games and 250 careless", figure, "<= 60 s", two.seconds <= 60)
    # The peak is that of the largest process: the parent, or either of two workers.
    most = 3 * two.megabytes
    report("  memory of the three processes", f"at most {most:.0f} MB", "< 300 MB", most < 300)
    report("  one worker beside two", "", "the same bytes", one.output == two.output)
    cost = command(*base, "prepare", quest, "--gold", 1000, "--workers", 2, runs=1)
    report("quest prepare --gold 1000", f"{cost.seconds:.0f} s", "<= 120 s", cost.seconds <= 120)


def ladder(folder, games, workers):
    surveys = {edition: base_quests(folder, edition) for edition in EDITIONS}
    rated = {
        edition: records([series(it.quest, games) for it in its], workers, quietly)
        for edition, its in surveys.items()
    }
    rungs = {
        edition: [
            {
                "name": it.name,
                "win": record.win,
                "body_lost": record.totals["body_lost"].mean,
                "toll": record.toll.mean,
            }
            for it, record in zip(surveys[edition], rated[edition], strict=True)
        ]
        for edition in EDITIONS
    }
    stored = {"format": 1, "games": games, "seed": int(SEED), "editions": rungs}
    LADDER_FILE.write_text(json.dumps(stored, indent=1) + "\n", "utf-8")
    rows = zip(surveys["eu"], rated["eu"], rated["us"], strict=True)
    for it, *both in sorted(rows, key=lambda row: row[1].toll.mean):
        cells = [c for r in both for c in (win_text(r), mean_text(r.totals["body_lost"], 1))]
        print(f"| {' | '.join([it.name, *cells])} |")
    every = [record for its in rated.values() for record in its]
    for ending in (Ending.UNFINISHED, Ending.FAILED):
        worst = max(record.endings[ending] for record in every)
        verdict = ("< 1%", worst < games / 100) if ending == Ending.UNFINISHED else ()
        report(f"most games {ending} on one quest", f"{worst} of {games}", *verdict)


def trends(folder, games, workers):
    cases = [(name, "eu", party, True) for name, party in PARTIES.items()]
    cases += [("the usual four, careless", "eu", "", False), ("American rules", "us", "", True)]
    for name, edition, party, careful in cases:
        played = [series(it.quest, games, party, careful) for it in base_quests(folder, edition)]
        pooled = Record()
        for _, result in results(played, workers, quietly):
            pooled.add(result)
        deaths, body = pooled.totals["deaths"], pooled.totals["body_lost"]
        cells = (name, win_text(pooled), mean_text(deaths, 2), mean_text(body, 1))
        print(f"| {' | '.join(cells)} | {pooled.endings[Ending.UNFINISHED]} unfinished", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path)
    parser.add_argument("--ladder", action="store_true")
    parser.add_argument("--trends", action="store_true")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--workers", type=int, default=cores())
    given = parser.parse_args()
    if (given.ladder or given.trends) and not given.folder:
        parser.error("name the folder of base quests")
    if given.ladder:
        ladder(given.folder, given.games, given.workers)
    elif given.trends:
        trends(given.folder, given.games, given.workers)
    else:
        speed(given.folder / SLOWEST if given.folder else EXAMPLE)


if __name__ == "__main__":
    main()
