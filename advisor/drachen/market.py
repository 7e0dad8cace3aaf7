"""The market of the magicians' city: which of its four tiles to buy, for the dragon's sake."""

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from advisor.drachen import rules
from advisor.drachen.armed_hero import ArmedHero
from advisor.drachen.lair import Aids, Challenger, Lair, lair_odds
from advisor.drachen.names import label, spellings
from advisor.drachen.typed import MAX_ARMOUR, MAX_GOLD
from advisor.locale.figures import chance_text, listed, ranked
from advisor.locale.messages import Message, tr, trc, trn
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import Vocabulary
from advisor.reading.numbers import parse_whole
from advisor.sheets.screen import columns, wrapped

WARE_NAMES = Vocabulary(Message("ware", "kind of name"), spellings(rules.WARES), label)


class Ware(NamedTuple):
    """`life` is what armour or a shield gives."""

    name: str
    price: int
    life: int = 0

    def text(self) -> str:
        return f"{label(self.name)}+{self.life}" if self.life else label(self.name)


class Purchase(NamedTuple):
    wares: tuple[Ware, ...]
    win: Fraction

    @property
    def cost(self) -> int:
        return sum(ware.price for ware in self.wares)


class MarketAdvice(NamedTuple):
    """Every purchase that gold and room allow, best first."""

    options: list[Purchase]

    def lines(self, show_all: bool = False, exact: bool = False) -> list[str]:
        shown = [
            one for rank, one in enumerate(self.options) if show_all or rank < 2 or not one.wares
        ]
        note = tr(
            "The chance of beating the dragon, at your present life and with no more lessons. "
            "What the wares do on the way there is not counted."
        )
        return [
            *columns(self._row(rank, one, exact) for rank, one in enumerate(shown)),
            *wrapped(note),
        ]

    def as_json(self) -> dict[str, object]:
        options = [
            {"buy": [ware.name for ware in one.wares], "cost": one.cost, "win": one.win}
            for one in self.options
        ]
        return {"options": options}

    def _row(self, rank: int, one: Purchase, exact: bool) -> list[str]:
        wares = listed([ware.text() for ware in one.wares])
        deed = (
            trc("Drachen", "buy {wares}", wares=wares) if wares else trc("Drachen", "buy nothing")
        )
        return [
            ranked(deed, rank, one.win == self.options[0].win),
            trc("a fight", "wins {chance}", chance=chance_text(one.win, exact)),
            trn("{count} gold", "{count} gold", one.cost) if wares else "",
        ]


def parse_ware(text: str) -> Ware:
    """A tile and its price, as in `potion@2` or `armour+2@3`."""
    match = re.fullmatch(r"([^+@]+)(?:\+([^@]*))?@(.*)", text.strip())
    if match is None:
        raise BadInput(tr("{text} is not a tile and its price; write potion@2", text=quoted(text)))
    name = WARE_NAMES.parse(match[1])
    if (name in rules.ARMOURS) != (match[2] is not None):
        raise BadInput(
            tr(
                "{text}: only armour and shields give life, and must say so, as in armour+2@3",
                text=quoted(text),
            )
        )
    with located(label(name)):
        life = parse_whole(match[2], 1, MAX_ARMOUR) if name in rules.ARMOURS else 0
        return Ware(name, parse_whole(match[3], 0, MAX_GOLD), life)


def advise_market(
    offer: Sequence[Ware], gold: int, carried: int, hero: ArmedHero, lair: Lair
) -> MarketAdvice:
    """Of equal purchases, the cheaper comes first."""
    if len(offer) > rules.MARKET_TILES:
        raise BadInput(
            tr(
                "{count} tiles are too many; a market offers {most}",
                count=len(offer),
                most=rules.MARKET_TILES,
            )
        )
    hero.check(lair)
    baskets = dict.fromkeys(
        basket for count in range(len(offer) + 1) for basket in combinations(sorted(offer), count)
    )
    options = [
        Purchase(basket, lair_odds(*equipped(hero, lair, basket)).win)
        for basket in baskets
        if sum(ware.price for ware in basket) <= gold
        and carried + sum(ware.name != "strengthening" for ware in basket) <= rules.MOST_ITEMS
    ]
    return MarketAdvice(sorted(options, key=lambda one: (-one.win, one.cost)))


def equipped(hero: ArmedHero, lair: Lair, wares: Sequence[Ware]) -> tuple[Challenger, Lair]:
    """The hero with these wares, and the lair as he then finds it."""
    names = [ware.name for ware in wares]
    spells = tuple(rules.SPELL_DICE[name] for name in names if name in rules.SPELL_DICE)
    aids = Aids(sum(ware.life for ware in wares), names.count("potion"), spells)
    more, dice = names.count("strengthening"), hero.dice_after(lair.hoard)
    challenger = Challenger(dice, hero.value, hero.life + more, hero.full_life + more, aids)
    return challenger, lair._replace(guard=None) if "rope" in names else lair
