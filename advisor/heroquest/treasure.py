"""One more treasure card, or not.

Good cards leave the deck and hazards return, so what is left to gain only falls, while a hazard
only costs more as Body falls. Once a draw is a bad bet it stays one, and looking one card ahead
is best play.
"""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.heroquest.cards import GOLD_A_PIP, HAZARDS, POTIONS, Cards, Figure
from advisor.heroquest.fight_state import Setting
from advisor.heroquest.fights import Fight
from advisor.heroquest.figures import Sides, parse_one, phrases, words_of
from advisor.heroquest.names import name_label, name_text, name_to_type, vocabulary
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, NoSolution, quoted

Card = int | str
"""So much gold, or another card's name."""
Deck = Counter[Card]


class GoldValues(NamedTuple):
    """In gold. A death costs `death` on top of all the hero's Body."""

    body: Fraction
    potion: Fraction
    death: Fraction


class Draw(NamedTuple):
    """The means and chances of one draw. `gain` is in gold, net of Body lost and of death."""

    hazard: Fraction
    gold: Fraction
    potion: Fraction
    body_lost: Fraction
    death: Fraction
    gain: Fraction


def parse_out(text: str, cards: Cards) -> list[Card]:
    """The cards that have left the deck: gold by its amount, the others by name."""
    names = vocabulary(Message("treasure card", "kind of name"), cards.treasure)
    words = phrases(words_of(text), names)
    return [int(w) if w.isdecimal() and len(w) < 10 else names.parse(w) for w in words]


def parse_wandering_monster(text: str, cards: Cards) -> Figure:
    monster = parse_one(text, cards)
    if monster.is_hero:
        raise BadInput(
            tr("{figure} is a hero; name a monster, such as orc", figure=name_text(monster.name))
        )
    return monster


def deck_without(cards: Cards, out: Iterable[Card] = ()) -> Deck:
    """What is left to draw."""
    deck: Deck = Counter(cards.gold)
    deck.update(cards.treasure)
    for card in out:
        if card in HAZARDS:
            raise BadInput(
                tr(
                    "a {hazard} is shuffled back, so it is never out; omit it",
                    hazard=name_label(str(card)),
                )
            )
        if not deck[card]:
            raise _not_in_deck(card, deck)
        deck[card] -= 1
    return +deck


def next_draw(deck: Deck, hero: Figure, monster: Figure, values: GoldValues) -> Draw:
    """One card. A wandering monster strikes first and is fought alone to the end, without magic."""
    if not deck:
        raise NoSolution(tr("the treasure deck is empty"))
    fight = Fight(Sides((hero._replace(magic=()),), (monster,)), Setting(monsters_first=True))
    if not fight.exact:
        raise BadInput(tr("the fight with the wandering monster is too large; give them less Body"))
    duel, cards = fight.odds(), Distribution(deck)
    trap, wandering = (Fraction(deck[hazard], deck.total()) for hazard in HAZARDS)
    body_lost = trap + wandering * Fraction(duel.body_lost)
    death = (trap if hero.body == 1 else 0) + wandering * Fraction(duel.deaths)
    gold, potion = cards.mean(_gold), cards.chance(POTIONS.__contains__)
    # A death also forfeits the Body already lost: otherwise the dying would have least to fear.
    forfeit = values.death + values.body * (hero.full_body - hero.body)
    gain = gold + potion * values.potion - body_lost * values.body - death * forfeit
    return Draw(trap + wandering, gold, potion, body_lost, death, gain)


def hazards_in(deck: Deck, draws: int) -> Distribution[int]:
    """How many of the next draws are traps or monsters."""
    hazards = sum(deck[hazard] for hazard in HAZARDS)
    good = deck.total() - hazards

    def after(drawn: int, met: int) -> Distribution[int]:
        return Distribution({met: good - (drawn - met), met + 1: hazards})

    met = Distribution({0: 1})
    for drawn in range(draws if hazards else 0):
        met = met.then(partial(after, drawn))
    return met


def _not_in_deck(card: Card, deck: Deck) -> BadInput:
    name = quoted(name_to_type(str(card)))
    if good := ", ".join(name_to_type(str(left)) for left in +deck if left not in HAZARDS):
        return BadInput(
            tr("no card {card} is left in the deck; the good ones are {good}", card=name, good=good)
        )
    return BadInput(tr("no card {card} is left in the deck, nor any other good one", card=name))


def _gold(card: Card) -> int | Fraction:
    if card == "dice-gold":
        return GOLD_A_PIP * die(6).mean(int)
    return card if isinstance(card, int) else 0
