"""Each way of breaking a promise is noticed, and additions are not."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

import click
import pytest

from tests.promises import surface


def command(*parameters):
    return click.Command("fight", params=list(parameters))


POWER = click.Argument(["power"], required=False)
ORDER = click.Option(["-o", "--order"], type=click.Choice(["before", "after"]))


@pytest.mark.parametrize(
    ("now", "losses"),
    [
        ([POWER, ORDER, click.Option(["--new"])], []),
        ([ORDER], ["argument 1 is gone"]),
        ([click.Argument(["power"]), ORDER], ["argument 1 is no longer optional"]),
        ([POWER, click.Option(["--order"])], ["-o is gone"]),
        ([POWER, ORDER, click.Option(["--new"], required=True)], ["--new is required"]),
        (
            [POWER, click.Option(["-o", "--order"], type=click.Choice(["before"]))],
            ["--order refuses after"],
        ),
    ],
)
def test_a_changed_command(now, losses):
    was = surface.parameters(command(POWER, ORDER))
    released = {name: {"usage": surface.usage(each)} for name, each in was.items()}
    released["--order"]["words"] = ["before", "after"]
    assert list(surface.command_losses(released, command(*now))) == losses


@pytest.mark.parametrize(
    ("options", "losses"),
    [
        ([{"win": "1", "rings": 0, "turns": 7, "new": None}], []),
        ([{"chance": "1/3", "rings": 0, "turns": 7.5}], [".options[].win is gone"]),
        ([{"win": 0.5, "rings": 0, "turns": 7.5}], [".options[].win is now number"]),
        ([{"win": "50%", "rings": 0, "turns": 7.5}], [".options[].win is now text"]),
        ([{"win": "1/2", "rings": 1.0, "turns": 7.5}], [".options[].rings is now number"]),
        ([{"win": "1/2", "rings": 0, "turns": None}], [".options[].turns is now null"]),
    ],
)
def test_a_changed_answer(options, losses):
    was = {"options": [{"win": "1/2", "rings": 2, "turns": 3.5}], "notes": ["a stand-in"]}
    released = {path: sorted(kinds) for path, kinds in surface.json_shape(was).items()}
    assert list(surface.json_losses(released, {"options": options, "notes": []})) == losses
    assert ".options[].win is gone" in surface.json_losses(released, {"options": [], "notes": []})


@pytest.mark.parametrize(
    ("now", "kept"),
    [
        (lambda roll, left=2, exact=True, *, top=1: None, True),
        (lambda dice, left=2: None, False),
        (lambda roll, left: None, False),
        (lambda roll, *, left=2: None, False),
        (lambda roll, left=2, *, top: None, False),
    ],
)
def test_a_changed_function(now, kept):
    released = surface.interface(lambda roll, left=2: None)
    assert (list(surface.library_losses(released, now)) == []) == kept


def test_a_changed_class():
    class Was(NamedTuple):
        life: int
        gold: int = 0

        def bonus(self, order): ...

    class Longer(NamedTuple):
        life: int
        gold: int = 0
        backs: tuple = ()

        def bonus(self, order): ...

    @dataclass
    class Swapped:
        gold: int
        life: int

    released = surface.interface(Was)
    assert list(surface.library_losses(released, Longer)) == []
    losses = " | ".join(surface.library_losses(released, Swapped))
    assert all(part in losses for part in ("bonus is gone", "no longer begin", "call took"))
    moves = surface.interface(Enum("Decision", {"MOVE": "move"}))
    assert list(surface.library_losses(moves, Enum("Decision", {"MOVE": "go"}))) == [
        "MOVE=move is gone"
    ]
