"""Where the cards probably are: `ChestOdds` again, in floats, for all cards at once."""

from typing import NamedTuple

import numpy as np

from advisor.kalahen.advice.knowledge import (
    BACK_OF_CHEST,
    CARRIED,
    CHESTS,
    DEALT,
    DECK,
    IN_CHEST,
    SEEN,
    TAKEN,
    UNKNOWN_BACK,
    Floats,
    Ints,
    Knowledge,
)


class CardPlaces(NamedTuple):
    """By card: the chance that a chest holds one, and the copies taken face down, by back."""

    in_chest: Floats
    face_down: Floats


def card_places(knowledge: Knowledge) -> CardPlaces:
    listed, taken, unplaced = _accounted(knowledge)
    columns = listed.shape[1]
    in_chest, face_down = np.zeros((columns, len(CHESTS))), np.zeros((columns, UNKNOWN_BACK))
    left_in_chests = np.zeros(UNKNOWN_BACK)
    for chest in range(len(CHESTS)):
        back = BACK_OF_CHEST[chest]
        pool, known, unseen = int(unplaced[back].sum()), int(listed[chest].sum()), 0
        if not knowledge.chests[chest, SEEN]:
            unseen = max(0, min(int(knowledge.chests[chest, DEALT]) - known, pool))
        size = known + unseen
        lost = min(int(taken[chest]), size)
        slots = unseen * (1 - lost / max(1, size))
        left_in_chests[back] += slots / max(1, pool)
        for card in range(columns):
            absent = 1.0
            for copy in range(listed[chest, card]):
                absent *= max(0, lost - copy) / (size - copy)
                face_down[card, back] += lost / size
            for copy in range(unplaced[back, card] if unseen else 0):
                absent *= max(0.0, 1 - slots / (pool - copy))
            in_chest[card, chest] = 1 - absent
    for back in range(UNKNOWN_BACK):
        missing = max(0.0, 1 - left_in_chests[back])
        for card in range(columns if missing else 0):
            face_down[card, back] += unplaced[back, card] * missing
    return CardPlaces(in_chest, face_down)


def _accounted(knowledge: Knowledge) -> tuple[Ints, Ints, Ints]:
    """The cards listed in chests, how many were taken unseen, and the deck's cards unplaced."""
    cards = knowledge.cards
    listed, taken = cards[IN_CHEST:CARRIED].copy(), knowledge.chests[:, TAKEN].copy()
    unplaced = cards[DECK:IN_CHEST].copy()
    for card in range(cards.shape[1]):
        for chest in range(len(CHESTS)):
            if listed[chest, card]:
                back = BACK_OF_CHEST[chest]
                unplaced[back, card] = max(0, unplaced[back, card] - listed[chest, card])
        placed = cards[CARRIED:, card].sum()
        for back in range(UNKNOWN_BACK if placed else 0):
            found = min(placed, unplaced[back, card])
            unplaced[back, card] -= found
            placed -= found
        # Every other copy is listed in a chest, so these are among the cards taken from there.
        for chest in range(len(CHESTS) if placed else 0):
            found = min(placed, listed[chest, card], taken[chest])
            listed[chest, card] -= found
            taken[chest] -= found
            placed -= found
    return listed, taken, unplaced
