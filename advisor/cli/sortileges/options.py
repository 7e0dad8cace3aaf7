"""The options that the commands of Le Château des Sortilèges share."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from advisor.cli.options import FILE, Command, Decorator
from advisor.reading.errors import located
from advisor.sortileges.bowl import Bowl, parse_counters, read_bowl
from advisor.sortileges.party import Party
from advisor.sortileges.typed import parse_rolled_party


def one_thread() -> None:
    """On matrices this small, numpy's threads only get in each other's way."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def party_option(about: str) -> Decorator:
    """`--party`, which may be repeated."""
    shape = "Each is ROLE:LIFE and any gear, as in warrior:8/11:sword+1:armour2,wizard:3."
    return click.option("--party", "listed", metavar="WHO", multiple=True, help=f"{about} {shape}")


def party_from(listed: Sequence[str]) -> Party:
    """The characters of every `--party`, each with a life."""
    with located("--party"):
        return parse_rolled_party(",".join(listed))


def bowl_options(command: Command) -> Command:
    """`--bowl` and `--out`."""
    out = click.option("--out", metavar="COUNTERS", multiple=True, help="Counters out of the bowl.")
    bowl = click.option("--bowl", "bowl_file", type=FILE, help="Your counters: CSV, counter,count.")
    return bowl(out(command))


def bowl_from(bowl_file: Path | None, out: Sequence[str]) -> Bowl:
    with located("--out"):
        taken = parse_counters(",".join(out))
    return (read_bowl(bowl_file) if bowl_file else Bowl()).without(taken)
