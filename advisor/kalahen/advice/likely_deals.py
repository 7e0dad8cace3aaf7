"""A position's hidden side as good players would have left it: their hands and their memories."""

from collections import Counter
from collections.abc import Mapping
from math import prod
from random import Random

from advisor.kalahen.engine import cardplay
from advisor.kalahen.engine.game import Game, dealt_state
from advisor.kalahen.engine.state import Cards, State, Warrior
from advisor.kalahen.position import Chest, Position
from advisor.kalahen.rules.cards import ONE_EACH, Card, series_of
from advisor.kalahen.rules.deck import BACKS
from advisor.kalahen.rules.places import CHESTS, Place

Odds = Mapping[str, float]
ODDS: Odds = {
    "first of a series": 1.0,
    "second of a series": 8.8,
    "third of a series": 13.0,
    "another series": 0.012,
    "double": 0.0098,
    "key": 12.0,
    "shield": 15.0,
    "sword": 1.1,
    "teleport": 0.26,
    "potion": 0.015,
    "0 of a formula": 0.98,
    "1 of a formula": 0.36,
    "2 of a formula": 0.93,
    "3 of a formula": 3.0,
}
"""How readily each sort of card, and of whole hand, is dealt. `benchmarks.hands` fits these."""
_DEALS = 12


def sort_of(card: Card, owned: Cards) -> str:
    """What a card is to the warrior who owns these."""
    if not card.series:
        return card.kind
    if card in owned:
        return "double"
    held = len({other for other in owned if other.series == card.series})
    if held:
        return "second of a series" if held == 1 else "third of a series"
    return "another series" if series_of(owned) else "first of a series"


def sort_of_hand(owned: Cards) -> str:
    series = Counter(card.series for card in set(owned) if card.series)
    return f"{max(series.values(), default=0)} of a formula"


def likely_game(position: Position, random: Random, odds: Odds = ODDS) -> Game:
    """A game in which seat 0 has this position."""
    deals = [
        dealt_state(position, random, liking=lambda card, owned: odds[sort_of(card, owned)])
        for _ in range(_DEALS if any(rival.hidden for rival in position.rivals) else 1)
    ]
    # Players plan beyond the next card, so whole hands fit together better than card by card.
    fits = [
        prod(odds[sort_of_hand(rival.cards + rival.stored_cards)] for rival in deal.warriors[1:])
        for deal in deals
    ]
    [state] = random.choices(deals, fits)
    me, *rivals = state.warriors
    for rival in rivals:
        _recall_chests(state, rival, random)
        for other in rivals:
            if other is not rival:
                # Gear is shown to all when used; a parchment is seen only by its thief or victim.
                shown = tuple(card for card in me.knows[other.castle] if card in ONE_EACH)
                cardplay.remember(rival, other, shown)
    return Game(state)


def _recall_chests(state: State, rival: Warrior, random: Random) -> None:
    """A rival has seen a chest for each card held, and has watched the others being emptied."""
    deck = state.deck
    rival.chests = {
        place: Chest(taken=max(0, deck.dealt(place) - len(state.chests[place]))) for place in CHESTS
    }
    deposited = [back for card in rival.stored_cards for back in BACKS if card in deck.pile(back)]
    for back in (*(card.back for card in rival.backs), *deposited):
        emptied: list[Place] = [place for place in BACKS[back] if rival.chests[place].taken]
        if emptied:
            place = rival.at if rival.at in emptied else random.choice(emptied)
            rival.chests = {**rival.chests, place: Chest(state.chests[place], seen=True)}
