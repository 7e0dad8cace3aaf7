"""Cards changing hands, and what each player learns from it."""

from advisor.kalahen.engine.state import (
    Backed,
    Cards,
    State,
    Warrior,
    split_off,
    with_card,
    without_card,
)
from advisor.kalahen.position import Chest
from advisor.kalahen.rules import healed
from advisor.kalahen.rules.cards import POTION, PURSE, Card
from advisor.kalahen.rules.deck import BACK_OF

_UNKNOWN = Chest()


def gain_gold(state: State, warrior: Warrior, gold: int) -> None:
    cap = state.variant.gold_cap
    warrior.gold = warrior.gold + gold if cap is None else min(cap, warrior.gold + gold)


def look_in_chest(state: State, warrior: Warrior) -> Cards:
    cards = state.chests[warrior.at]
    warrior.chests = {**warrior.chests, warrior.at: Chest(cards, seen=True)}
    return cards


def take_from_chest(state: State, warrior: Warrior, card: Card) -> None:
    """The others see only that a card was taken, unless it is cashed before their eyes."""
    place = warrior.at
    state.chests = {**state.chests, place: without_card(state.chests[place], card)}
    look_in_chest(state, warrior)
    for other in state.warriors:
        if other is not warrior:
            cards, seen, taken = other.chests.get(place, _UNKNOWN)
            if _is_used_at_once(state, card) and card in cards:
                other.chests = {
                    **other.chests,
                    place: Chest(without_card(cards, card), seen, taken),
                }
            else:
                other.chests = {**other.chests, place: Chest(cards, seen, taken + 1)}
    _receive(state, warrior, card, Backed(card, BACK_OF[place]))


def _receive(state: State, warrior: Warrior, card: Card, backed: Backed | None) -> None:
    if not _is_used_at_once(state, card):
        warrior.cards = with_card(warrior.cards, card)
        if backed:
            warrior.backs += (backed,)
        return
    state.gone = with_card(state.gone, card)
    if card.kind == PURSE:
        gain_gold(state, warrior, card.value)
    else:
        warrior.life = healed(warrior.life, card.value)


def _is_used_at_once(state: State, card: Card) -> bool:
    return card.kind == PURSE or (card.kind == POTION and state.variant.instant_potions)


def show(state: State, warrior: Warrior, *cards: Card) -> None:
    """Let the table see those of `cards` that the warrior carries."""
    for card in cards:
        if card in warrior.cards:
            for other in state.warriors:
                if other is not warrior and card not in (known := _known(other, warrior)):
                    remember(other, warrior, with_card(known, card))


def use_up(state: State, warrior: Warrior, card: Card) -> None:
    """Play a carried card, which leaves the game."""
    _give_up_openly(state, warrior, card)
    state.gone = with_card(state.gone, card)


def drink(state: State, warrior: Warrior, potion: Card) -> None:
    use_up(state, warrior, potion)
    warrior.life = healed(warrior.life, potion.value)


def deposit(state: State, warrior: Warrior) -> None:
    for card in warrior.cards:
        if card.series:
            _give_up_openly(state, warrior, card)
            warrior.stored_cards = with_card(warrior.stored_cards, card)


def discard(state: State, warrior: Warrior, series: str) -> None:
    deposited = [card for card in warrior.stored_cards if card.series == series]
    warrior.stored_cards = tuple(card for card in warrior.stored_cards if card.series != series)
    state.gone = tuple(sorted((*state.gone, *deposited)))
    for card in warrior.cards:
        if card.series == series:
            use_up(state, warrior, card)


def steal(state: State, winner: Warrior, loser: Warrior, card: Card) -> None:
    """The card passes face down, so onlookers can no longer be sure of any that the loser held."""
    backed = _give_up(loser, card)
    for other in state.warriors:
        if other is not loser:
            remember(other, loser, loser.cards if other is winner else ())
    _receive(state, winner, card, backed and backed._replace(stolen_from=loser.castle))
    if card in winner.cards:
        remember(loser, winner, with_card(_known(loser, winner), card))


def remember(observer: Warrior, owner: Warrior, cards: Cards) -> None:
    observer.knows = {**observer.knows, owner.castle: cards}


def _known(observer: Warrior, owner: Warrior) -> Cards:
    return observer.knows.get(owner.castle, ())


def _give_up(warrior: Warrior, card: Card) -> Backed | None:
    warrior.cards = without_card(warrior.cards, card)
    backed, warrior.backs = split_off(warrior.backs, card)
    return backed


def _give_up_openly(state: State, warrior: Warrior, card: Card) -> None:
    _give_up(warrior, card)
    for other in state.warriors:
        if card in (known := _known(other, warrior)):
            remember(other, warrior, without_card(known, card))
