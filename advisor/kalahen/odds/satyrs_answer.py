"""What the Satyrs' game pays."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from advisor.kalahen.odds.fights import satyrs_solver
from advisor.kalahen.rules import D10
from advisor.locale.figures import mean_text
from advisor.locale.messages import tr, trc
from advisor.sheets.screen import columns


class SatyrsAnswer(NamedTuple):
    """The mean gain in stakes for each target, and before the target is rolled."""

    gains: Mapping[int, Fraction]
    mean: Fraction

    def as_json(self) -> dict[str, object]:
        rows = [{"target": target, "gain": gain} for target, gain in self.gains.items()]
        return {"rows": rows, "gain": self.mean}

    def lines(self, exact: bool = False) -> list[str]:
        mean = mean_text(self.mean, exact)
        header = (trc("dice table", "Target"), trc("dice table", "Mean gain"))
        rows = [(target, mean_text(gain, exact)) for target, gain in self.gains.items()]
        return [
            tr("Play: on average you gain {mean} times your stake, and keep the stake.", mean=mean),
            "",
            *columns([header, *rows], right=(0, 1)),
            "",
            tr(
                "Assumes best play (advisor reroll DICE --satyrs TARGET), "
                "and room for what you win."
            ),
        ]


def satyrs_answer() -> SatyrsAnswer:
    """The gains under best play. The payouts are fixed, and favour the player."""
    gains = {target: satyrs_solver(target).value for target in D10.weights}
    return SatyrsAnswer(gains, D10.mean(gains.__getitem__))
