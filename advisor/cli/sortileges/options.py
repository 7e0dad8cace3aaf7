"""The options that the commands of Le Château des Sortilèges share."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from advisor.cli.options import FILE, Command, Decorator
from advisor.reading.errors import BadInput, located
from advisor.sortileges.party import UNROLLED, Party
from advisor.sortileges.rules import BOWL
from advisor.sortileges.typed import bowl_without, parse_counters, parse_party, read_bowl
from advisor.wording.sortileges import SCANNED_BOWL


def party_option(about: str) -> Decorator:
    """`--party`, which may be repeated."""
    shape = "Each is ROLE:LIFE and any gear, as in warrior:8/11:sword+1:armour2,wizard:3."
    return click.option("--party", "listed", metavar="WHO", multiple=True, help=f"{about} {shape}")


def party_from(listed: Sequence[str], *, rolled: bool = True) -> Party:
    """The characters of every `--party`. Unless `rolled` is false, each must have a life."""
    with located("--party"):
        party = parse_party(",".join(listed))
        for character in party:
            if rolled and character.life == UNROLLED:
                raise BadInput(f"the {character.role} needs a life, as in {character.role}:3")
    return party


def bowl_options(command: Command) -> Command:
    """`--bowl` and `--out`."""
    out = click.option("--out", metavar="COUNTERS", multiple=True, help="Counters out of the bowl.")
    bowl = click.option("--bowl", "bowl_file", type=FILE, help="Your counters: CSV, counter,count.")
    return bowl(out(command))


def bowl_from(bowl_file: Path | None, out: Sequence[str]) -> Mapping[str, int]:
    with located("--out"):
        taken = parse_counters(",".join(out))
    return bowl_without(read_bowl(bowl_file) if bowl_file else BOWL, taken)


def bowl_notes(bowl_file: Path | None) -> list[str]:
    """A warning that an answer rests on the uncertain count."""
    return [] if bowl_file else [f"{SCANNED_BOWL()[:-1]}: see --bowl."]
