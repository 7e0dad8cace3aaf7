"""The dragon's Attack event, which takes an item from each hero until one passes a test."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.skills import Roll
from advisor.locale.figures import chance_text
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns

_LOSSES = (
    Message("Nobody loses an item"),
    Message("Only the first hero loses one"),
    Message("Both lose one"),
)


class AttackOdds(NamedTuple):
    """The chance of each number of items lost."""

    items_lost: Mapping[int, Fraction]

    def lines(self, exact: bool = False) -> list[str]:
        return columns((_LOSSES[n](), chance_text(p, exact)) for n, p in self.items_lost.items())

    def as_json(self) -> dict[str, object]:
        return {"items_lost": list(self.items_lost.values())}


def attack_odds(rolls: Sequence[Roll]) -> AttackOdds:
    """The heroes' rolls are given in turn, without the dragon's modifier."""
    if len(rolls) > rules.PLAYERS or any(roll.modifier for roll in rolls):
        raise BadInput(
            tr("list one or two heroes as DICE:VALUE; the dragon's -3 is applied for you")
        )
    return AttackOdds(items_lost([roll._replace(modifier=rules.DRAGON_MODIFIER) for roll in rolls]))


def items_lost(rolls: Sequence[Roll]) -> dict[int, Fraction]:
    """The chance of each number of failures before the first pass."""
    chances, all_failed = {}, Fraction(1)
    for failures, roll in enumerate(rolls):
        chances[failures] = all_failed * roll.passes
        all_failed *= 1 - roll.passes
    return chances | {len(rolls): all_failed}
