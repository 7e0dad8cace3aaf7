"""The options that the dice commands share. `reroll` loads this, so it must stay light."""

from collections.abc import Mapping
from functools import partial, wraps
from typing import Any, NamedTuple

import click

from advisor.cli.options import Command, Parsed, one_of, whole
from advisor.cli.output import close_with
from advisor.kalahen.rules import (
    BONUS_ORDERS,
    MAX_BONUS,
    MAX_FIGHT_RINGS,
    MAX_LIFE,
    BonusOrder,
    HouseRules,
)
from advisor.kalahen.rules.rings import Rings, parse_rings
from advisor.locale.messages import tr
from advisor.reading.config import has_box
from advisor.reading.errors import BadInput
from advisor.reading.numbers import parse_whole


def _parse_kit(text: str, most: int) -> int | Rings:
    """Rings as a bare count, or as colours."""
    if not any(map(str.isalpha, text)):
        return parse_whole(text, 0, most)
    rings = parse_rings(text)
    parse_whole(rings.size, 0, most)
    return rings


def ring_count(most: int) -> Parsed:
    """How many rings there are, whether they were counted or named."""

    def parse(text: str) -> int:
        kit = _parse_kit(text, most)
        return kit.size if isinstance(kit, Rings) else kit

    return Parsed("rings", parse)


def ring_kit(most: int) -> Parsed:
    """Rings whose colours matter, if they are given."""
    return Parsed("rings", partial(_parse_kit, most=most))


bonus_order_option = click.option(
    "--bonus-order",
    type=one_of(BONUS_ORDERS),
    help="Add the bonus before (default) or after rings multiply.",
)
life_option = click.option(
    "--life", type=whole(1, MAX_LIFE), default=MAX_LIFE, show_default=True, help="Your life."
)
rival_rings_option = click.option(
    "--rival-rings", type=ring_count(MAX_FIGHT_RINGS), help="Rings that the rival has committed."
)
rival_bonus_option = click.option(
    "--rival-bonus", type=whole(0, MAX_BONUS), help="The rival's bonus."
)
ties_option = click.option(
    "--defender-wins-ties/--no-defender-wins-ties",
    default=None,
    help="Play with ties going to the defender.",
)


def table_rulings(asked: Mapping[str, Any]) -> HouseRules:
    """The rulings asked for, with the box's for those that are None."""
    stated = {key: value for key, value in asked.items() if value is not None}
    if len(stated) == len(asked) or not has_box():
        return HouseRules(**stated)
    from advisor.kalahen.files.box import box_notes, read_box

    own = {key: value for key, value in read_box().rules_beside(stated).items() if key in asked}
    close_with(partial(box_notes, own))
    return HouseRules(**own, **stated)


def table_order(asked: BonusOrder | None) -> BonusOrder:
    """The bonus order asked for, else the box's, else the usual one."""
    return table_rulings({"bonus_order": asked}).bonus_order


class Scoring(NamedTuple):
    """What the command line said about weapons and rulings; None where it said nothing.

    The box is asked only for the rulings that a command reads, since the answer names them.
    """

    stated_bonus: int | None
    sword: bool
    shield: bool
    rulings: dict[str, Any]

    @property
    def bonus(self) -> int:
        weapons = self.sword + self.shield
        if self.stated_bonus is not None and self.stated_bonus < weapons:
            raise BadInput(
                tr(
                    "--bonus: {bonus} is less than the weapons named; "
                    "it includes them, so use at least {weapons} or leave it out",
                    bonus=self.stated_bonus,
                    weapons=weapons,
                )
            )
        return self.stated_bonus or weapons

    @property
    def rules(self) -> HouseRules:
        return table_rulings(self.rulings)

    @property
    def order(self) -> BonusOrder:
        return table_order(self.rulings["bonus_order"])


def scoring_options(command: Command) -> Command:
    """Give a command --bonus, --sword, --shield and --bonus-order, as one `scoring` argument.

    The ruling on ties joins them in a command that has `ties_option`.
    """

    @click.option(
        "--bonus", type=whole(0, MAX_BONUS), help="Sword, shield and experience, all told."
    )
    @click.option("--sword", is_flag=True, help="You carry a sword.")
    @click.option("--shield", is_flag=True, help="You carry a shield.")
    @bonus_order_option
    @wraps(command)
    def with_scoring(bonus: int | None, sword: bool, shield: bool, **given: Any) -> Any:
        asked: dict[str, Any] = {
            key: given.pop(key) for key in ("bonus_order", "defender_wins_ties") if key in given
        }
        return command(scoring=Scoring(bonus, sword, shield, asked), **given)

    return with_scoring
