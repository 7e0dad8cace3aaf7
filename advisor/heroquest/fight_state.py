"""A position of the exact fight solver, and the choices made in it."""

from fractions import Fraction
from typing import NamedTuple

from advisor.heroquest import defaults
from advisor.heroquest.cards import EUROPEAN, Cards

Number = Fraction | float


class Setting(NamedTuple):
    """How a fight goes. Prices are in deaths: `price` for a card, `body_price` for a wound."""

    cards: Cards = EUROPEAN
    monsters_first: bool = False
    victim: str = defaults.VICTIM
    at_once: int | None = None
    price: Fraction = Fraction(defaults.CARD_PRICE_PERCENT, 100)
    heroes_at_once: int | None = None
    body_price: Fraction = Fraction(0)


class Monster(NamedTuple):
    """A living monster: its place in `FightRules.kinds`, its Body, any spell on it, and how many
    spells it has `cast`."""

    kind: int
    body: int
    spell: str = ""
    cast: int = 0


Blow = int | str
"""A monster's attack dice, or its spell."""


class Party(NamedTuple):
    """The heroes' Body, cards and lasting effects. `allowance` more cards may be played.

    `blows` are still to come while the monsters' turn is paused for a potion, and otherwise None.
    """

    bodies: tuple[int, ...]
    hands: tuple[tuple[int, str], ...] = ()
    effects: frozenset[tuple[int, str]] = frozenset()
    allowance: int = 0
    blows: tuple[Blow, ...] | None = None


class Action(NamedTuple):
    """A card, or none for a plain attack, and the monster or the hero that it is aimed at."""

    card: str = ""
    target: Monster | int | None = None


Monsters = tuple[Monster, ...]
Position = tuple[Party, Monsters]
Outcome = tuple[Number, Position, int]
"""A chance, the next position and whose turn it then is; the monsters' turn comes last."""


def holding(party: Party, hands: tuple[tuple[int, str], ...], allowance: int) -> Party:
    """The party with these cards; those that it may no longer play are forgotten."""
    kept = hands if allowance else ()
    return Party(party.bodies, kept, party.effects, min(allowance, len(hands)), party.blows)


def spent(party: Party, hero: int, card: str) -> Party:
    index = party.hands.index((hero, card))
    return holding(party, party.hands[:index] + party.hands[index + 1 :], party.allowance - 1)


def with_body(party: Party, hero: int, body: int) -> Party:
    bodies = (*party.bodies[:hero], body, *party.bodies[hero + 1 :])
    if body:
        return Party(bodies, *party[1:])
    effects = frozenset(effect for effect in party.effects if effect[0] != hero)
    hands = tuple(card for card in party.hands if card[0] != hero)
    return holding(Party(bodies, effects=effects), hands, party.allowance)


def replaced(monsters: Monsters, old: Monster, new: Monster) -> Monsters:
    living = list(monsters)
    living.remove(old)
    return tuple(sorted([*living, new] if new.body else living))
