"""The base quests' ratings, among which another quest is placed.

`python -m benchmarks.heroquest_quests --ladder FOLDER` plays them and writes `ladder.json`.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from advisor.heroquest.quest.rating import Record, count_interval

LADDER_FILE = Path(__file__).with_name("ladder.json")


class Rung(NamedTuple):
    """A base quest, as the usual four play it with care and no TOML file."""

    name: str
    win: float
    body_lost: float
    toll: float


class Place(NamedTuple):
    """`least` and `most` are what `harder_than` would be at the ends of the quest's interval."""

    harder_than: int
    least: int
    most: int
    among: int
    nearest: str


@cache
def rungs(edition: str) -> list[Rung]:
    rows = json.loads(LADDER_FILE.read_text("utf-8"))["editions"][edition]
    return [Rung(*(row[key] for key in Rung._fields)) for row in rows]


def place(record: Record, edition: str) -> Place:
    """By toll: most base quests are seldom lost, and a party that dies soon loses little Body."""
    ladder, toll = rungs(edition), record.toll

    def easier(than: float) -> int:
        return sum(rung.toll < than for rung in ladder)

    nearest = min(ladder, key=lambda rung: abs(rung.toll - toll.mean))
    least, most = map(easier, count_interval(toll))
    return Place(easier(toll.mean), least, most, len(ladder), nearest.name)
