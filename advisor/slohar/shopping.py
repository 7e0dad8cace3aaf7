"""The gear and gold that a pawn can come to have, on a map whose shops' stock is known."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.slohar.castle import Castle
from advisor.slohar.rules import SPOILS, Faces, Gear, Item

MAX_KITS = 500


class Kit(NamedTuple):
    """Gold beyond the price of all that is still worth buying is left out."""

    gear: Gear
    gold: int


class Purchase(NamedTuple):
    weapon: Item | None
    shield: Item | None
    kit: Kit

    @property
    def items(self) -> list[Item]:
        return [item for item in (self.weapon, self.shield) if item]


def kit_of(castle: Castle, gear: Gear, gold: int) -> Kit:
    wanted = (
        item
        for stock in castle.stocks.values()
        for items, worn in zip(stock, gear, strict=True)
        for item in _better(items, worn)
    )
    return Kit(gear, max(min(gold, sum(item.price for item in wanted)), 0))


def purchases(castle: Castle, square: str, kit: Kit) -> list[Purchase]:
    """What the gold can buy on a square, the cheapest first, starting with nothing."""
    if square not in castle.stocks:
        return [Purchase(None, None, kit)]
    weapons, shields = map(_better, castle.stocks[square], kit.gear)
    priced = []
    for weapon, shield in product([None, *weapons], [None, *shields]):
        if (cost := sum(item.price for item in (weapon, shield) if item)) <= kit.gold:
            gear = kit.gear.with_items(weapon, shield)
            priced.append((cost, Purchase(weapon, shield, kit_of(castle, gear, kit.gold - cost))))
    return [purchase for _, purchase in sorted(priced, key=lambda pair: pair[0])]


def after_win(castle: Castle, kit: Kit) -> Kit:
    return kit_of(castle, kit.gear, kit.gold + SPOILS)


def every_kit(castle: Castle, starts: Iterable[Kit]) -> list[Kit]:
    """Those that winning fights and shopping can lead to, after the starting ones."""

    def following(kit: Kit) -> Iterator[Kit]:
        yield after_win(castle, kit)
        for shop in castle.stocks:
            yield from (purchase.kit for purchase in purchases(castle, shop, kit))

    kits = list(dict.fromkeys(starts))
    known = set(kits)
    # The list grows as it is walked.
    for kit in kits:
        for other in following(kit):
            if other not in known:
                known.add(other)
                kits.append(other)
        if len(kits) > MAX_KITS:
            raise BadInput(
                tr(
                    "the shops allow too many mixes of gear and gold; the limit is {limit}",
                    limit=MAX_KITS,
                )
            )
    return kits


def _better(items: Iterable[Item], worn: Faces) -> list[Item]:
    # Only ever trading up keeps a card from being bought twice.
    return [item for item in items if sum(item.faces) > sum(worn)]
