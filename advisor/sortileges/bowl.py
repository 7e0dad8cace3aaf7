"""The counters in the bowl: the rulebook's, or an owner's own, less those that are out."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput
from advisor.reading.numbers import parse_whole
from advisor.sortileges.names import label
from advisor.sortileges.rules import BOWL, MONSTERS
from advisor.sortileges.typed import COUNTER_NAMES

MAX_COUNTERS = 1_000

Counts = Mapping[str, int]


class Bowl(NamedTuple):
    """`scanned` counts are the uncertain ones that were read from the rulebook."""

    counts: Counts = BOWL
    scanned: bool = True

    def without(self, taken: Iterable[str]) -> "Bowl":
        """What is left once some counters are out. It must hold a monster, as the tables assume."""
        left = dict(self.counts)
        for counter in taken:
            if not left[counter]:
                raise BadInput(_too_many(counter, self.counts[counter]))
            left[counter] -= 1
        if not any(left[name] for name in MONSTERS):
            raise BadInput(tr("the bowl holds no monster; leave at least one in it"))
        return self._replace(counts=left)

    def notes(self) -> list[str]:
        """A warning, if an answer rests on the uncertain counts."""
        if not self.scanned:
            return []
        return [
            tr(
                "The bowl's counts are read from a poor scan of the counters, "
                "and may be wrong: see --bowl."
            )
        ]


def _too_many(counter: str, held: int) -> str:
    if not held:
        return tr("--out: the bowl holds no {counter}; do not list it", counter=label(counter))
    return trn(
        "--out: the bowl holds only {count} of {counter}; list fewer",
        "--out: the bowl holds only {count} of {counter}; list fewer",
        held,
        counter=label(counter),
    )


def parse_counters(text: str) -> list[str]:
    """Counters listed with commas or spaces."""
    return [COUNTER_NAMES.parse(word) for word in re.split(r"[\s,;]+", text) if word]


def read_bowl(path: Path) -> Bowl:
    """The bowl in a CSV file of `counter,count`; a counter not listed is not in the bowl."""
    # Imported here so that a question without a file stays quick.
    from advisor.reading.rows import read_rows

    columns = {"counter": ("pion", "name", "nom"), "count": ("nombre", "number", "quantité")}
    counts: dict[str, int] = {}
    for row in read_rows(path, columns, required=columns):
        counter = row.read("counter", COUNTER_NAMES.parse)
        if counter in counts:
            raise BadInput(
                tr(
                    "{where}: {counter} is listed twice; keep one",
                    where=row.where,
                    counter=label(counter),
                )
            )
        counts[counter] = row.read("count", partial(parse_whole, low=0, high=MAX_COUNTERS))
    return Bowl(dict.fromkeys(BOWL, 0) | counts, scanned=False)
