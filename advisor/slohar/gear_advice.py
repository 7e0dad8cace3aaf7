"""The answer about which weapon and shield to wear or buy, in words and in JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from advisor.locale.figures import chance_text, listed, mean_text, ranked
from advisor.locale.messages import tr, trc
from advisor.sheets.screen import columns
from advisor.slohar.gear import Enemy, GearOption, ranked_gear
from advisor.slohar.gold_values import GoldValues
from advisor.slohar.rules import HAND_LIMIT, Gear, Item
from advisor.slohar.text import NOT_MODELLED


class GearAdvice(NamedTuple):
    """`options` are every pair that the gold can buy, best first."""

    worn: tuple[Item, Item]
    values: GoldValues
    options: list[GearOption]

    def lines(self, show_all: bool = False, exact: bool = False) -> list[str]:
        shown = self.options if show_all else self.options[:2]
        rows = [self._row(option, rank, exact) for rank, option in enumerate(shown)]
        hand = tr("Every card won is counted, though a hand holds only {limit}.", limit=HAND_LIMIT)
        return [*columns(rows), "", self.values.text(), hand, NOT_MODELLED()]

    def as_json(self) -> dict[str, object]:
        return {"options": [_option_json(option) for option in self.options]}

    def _row(self, option: GearOption, rank: int, exact: bool) -> tuple[str, ...]:
        new = [item for item in (option.weapon, option.shield) if item not in self.worn]
        action = listed([*map(_change_text, new)]) or tr("keep your gear")
        behind = self.options[0].gain - option.gain
        return (
            ranked(action, rank, not behind),
            tr("gets through {chance}", chance=chance_text(option.survival, exact)),
            tr("costs {life} life", life=mean_text(option.life_lost, exact)),
            tr("{gold} gold worse", gold=mean_text(behind, exact, 1)) if behind else "",
        )


def advise_gear(
    gear: Gear,
    new_weapons: Sequence[Item],
    new_shields: Sequence[Item],
    enemies: Sequence[Enemy],
    life: int,
    gold: int | None,
    values: GoldValues,
) -> GearAdvice:
    """With no `gold` given, there is enough for anything."""
    # Programs match these two names in JSON, and no text shows them.
    weapon, shield = Item("your weapon", gear.weapon), Item("your shield", gear.shield)
    if gold is None:
        gold = sum(item.price for item in (*new_weapons, *new_shields))
    weapons, shields = [weapon, *new_weapons], [shield, *new_shields]
    options = ranked_gear(weapons, shields, enemies, life, gold, values)
    return GearAdvice((weapon, shield), values, options)


def _change_text(item: Item) -> str:
    if item.price:
        return trc("Slohar", "buy {item} for {price}", item=item.name, price=item.price)
    return trc("Slohar", "wear {item}", item=item.name)


def _option_json(option: GearOption) -> dict[str, object]:
    names = {"weapon": option.weapon.name, "shield": option.shield.name, "cost": option.cost}
    return option._asdict() | names
