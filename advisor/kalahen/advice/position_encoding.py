"""From a position to the numbers that the look-ahead and the network read.

Self-play does this at every step, so each pile of cards is counted once and kept as bytes.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from advisor.kalahen.advice.knowledge import (
    FOREST,
    HIDDEN,
    NO_ROAD,
    NO_TRAPS,
    NOBODY,
    NUMBER_OF,
    PLACES,
    TAKEN,
    TOWER,
    UNKNOWN_BACK,
    Ints,
    Knowledge,
    Situation,
    Switches,
    trap_code,
)
from advisor.kalahen.odds.chests import named_piles
from advisor.kalahen.position import DUELLISTS, Chest, Foe, Position, Rival, Trap
from advisor.kalahen.rules import STARS, BonusOrder, HouseRules, places
from advisor.kalahen.rules import cards as printed
from advisor.kalahen.rules.board import Board, may_teleport
from advisor.kalahen.rules.cards import POTION, PURSE, TELEPORT, Card, parchment
from advisor.kalahen.rules.deck import BACKS, Deck

FAR = 9
"""The steps to a place that no road leads to."""
_TELEPORT_HALF_TURNS = 5
"""A teleport takes a turn, and about a turn and a half to earn its rings."""
_GEAR = (printed.KEY, printed.SWORD, printed.SHIELD, TELEPORT)
_MOST_REMEMBERED = 20_000
_UNKNOWN = Chest()


class Catalogue:
    """A column for each kind of card in a deck, and for any other that a position names."""

    def __init__(self, deck: Deck, named: tuple[Card, ...] = ()) -> None:
        made_up = tuple(dict.fromkeys(card.series for card in named if card.series))
        series, piles = named_piles(deck, made_up)

        def depth(card: Card) -> float:
            backs = [n for n, pile in enumerate(piles.values()) for _ in range(pile.get(card, 0))]
            return sum(backs) / len(backs) if backs else card.value - 1

        parchments = [
            card
            for name in sorted(series)
            for card in sorted((parchment(name, stars) for stars in STARS), key=depth)
        ]
        others = sorted({card for card in (*deck.cards, *named) if card.kind in (POTION, PURSE)})
        self.cards = (*_GEAR, *parchments, *others)
        self.column = {card: column for column, card in enumerate(self.cards)}
        self.series = len(series)
        self.dealt = [deck.dealt(chest) for chest in places.CHESTS]
        rows = [[c.value if c.kind == kind else 0 for c in self.cards] for kind in (POTION, PURSE)]
        rows += [[pile.get(card, 0) for card in self.cards] for pile in piles.values()]
        self.first_rows = b"".join(map(_packed, rows))
        self.rows: dict[tuple[Card, ...], bytes] = {}

    def counted(self, pile: tuple[Card, ...]) -> bytes:
        """A row of `Knowledge.cards`, kept in `rows`. A card with no column raises `KeyError`."""
        counts = [0] * len(self.cards)
        for card in pile:
            counts[self.column[card]] += 1
        if len(self.rows) > _MOST_REMEMBERED:
            self.rows.clear()
        row = self.rows[pile] = _packed(counts)
        return row


_catalogue = lru_cache(maxsize=8)(Catalogue)
_last_deck: list[tuple[Deck, Catalogue]] = []


def knowledge_of(position: Position) -> tuple[Knowledge, Catalogue]:
    """What the player knows of cards and rivals, and which card each column counts."""
    # Hashing a deck takes longer than all the rest, and it seldom changes between calls.
    deck, catalogue = _last_deck[0] if _last_deck else (None, None)
    if deck is not position.deck or not catalogue:
        catalogue = _catalogue(position.deck)
        _last_deck[:] = [(position.deck, catalogue)]
    try:
        return _knowledge(position, catalogue), catalogue
    except KeyError:
        piles = _piles(position) + [chest.cards for chest in position.chests.values()]
        named = {card for pile in piles for card in pile}
        catalogue = _catalogue(position.deck, tuple(sorted(named)))
        return _knowledge(position, catalogue), catalogue


def _piles(position: Position) -> list[tuple[Card, ...]]:
    """Those outside the chests, in the order of their rows."""
    carried, spare, _, _ = _sorted_out(position.cards)
    piles = [carried, position.stored_cards, position.gone + spare]
    for rival in position.rivals:
        piles += rival.cards, rival.stored_cards
    return piles


def _knowledge(position: Position, catalogue: Catalogue) -> Knowledge:
    chests = [position.chests.get(chest, _UNKNOWN) for chest in places.CHESTS]
    piles = [chest[0] for chest in chests] + _piles(position)
    known, counted = catalogue.rows.get, catalogue.counted
    cards = [catalogue.first_rows, *[known(pile) or counted(pile) for pile in piles]]
    counts = [_chest_row(n, *chest[1:]) for n, chest in zip(catalogue.dealt, chests, strict=True)]
    return Knowledge(
        NUMBER_OF[position.castle],
        catalogue.series,
        _switches(position.rules),
        _board(position.board),
        _table(cards, len(catalogue.cards)),
        _table(counts, TAKEN + 1),
        _table(map(_rival_row, position.rivals), HIDDEN + UNKNOWN_BACK + 1),
    )


def situation_of(position: Position, phase: int) -> Situation:
    """The player's warrior, at a phase of the turn that the position describes."""
    pending = position.pending
    duelled = pending.rival if pending.foe in DUELLISTS else pending.duelled
    _, _, potions, teleports = _sorted_out(position.cards)
    return Situation(
        phase,
        NUMBER_OF[position.at],
        position.life,
        position.gold,
        position.rings,
        position.stored_rings,
        position.experience,
        potions,
        teleports,
        _markers(position.dangerous),
        tuple(sorted([*map(trap_number, position.traps), *NO_TRAPS[len(position.traps) :]]))
        if position.traps
        else NO_TRAPS,
        position.rested,
        rival_number(position, duelled or position.attacked),
        duelled is not None,
        pending.before_move and pending.foe is Foe.DEFENDER,
        pending.guest,
    )


def rival_number(position: Position, castle: places.Place | None) -> int:
    for number, rival in enumerate(position.rivals):
        if rival.castle == castle:
            return number
    return NOBODY


def trap_number(trap: Trap) -> int:
    return trap_code(NUMBER_OF[trap.road[0]], NUMBER_OF[trap.road[1]], trap.blocks_bridge)


def _packed(numbers: Iterable[int]) -> bytes:
    return array("q", numbers).tobytes()


def _table(rows: Iterable[bytes], columns: int) -> Ints:
    # numba would compile everything a second time for an array that cannot be written.
    memory = bytearray().join(rows)
    return np.ndarray((len(memory) // (8 * columns), columns), np.int64, memory)


@lru_cache(maxsize=4096)
def _sorted_out(cards: tuple[Card, ...]) -> tuple[tuple[Card, ...], tuple[Card, ...], int, int]:
    """The cards that last, those that get used up, the potions' life and the teleport cards."""
    spare = tuple(card for card in cards if card.kind == POTION or card == TELEPORT)
    lasting = tuple(card for card in cards if card not in spare)
    return lasting, spare, sum(card.value for card in spare), spare.count(TELEPORT)


@lru_cache(maxsize=16)
def _markers(dangerous: frozenset[places.Terrain]) -> int:
    return sum(1 << places.TERRAINS.index(terrain) for terrain in dangerous)


@lru_cache(maxsize=256)
def _chest_row(dealt: int, seen: bool, taken: int) -> bytes:
    return _packed((dealt, seen, taken))


@lru_cache(maxsize=256)
def _rival_row(rival: Rival) -> bytes:
    kit = (rival.life, rival.gold, rival.rings.size, rival.stored_rings.size, rival.experience)
    hidden = (*map(rival.backs.count, BACKS), rival.hidden - len(rival.backs))
    return _packed((NUMBER_OF[rival.castle], NUMBER_OF[rival.at], *kit, *hidden))


@lru_cache(maxsize=64)
def _switches(rules: HouseRules) -> Switches:
    others = (getattr(rules, name) for name in Switches._fields[1:])
    return Switches(list(BonusOrder).index(rules.bonus_order), *others)


@lru_cache(maxsize=8)
def _board(board: Board) -> Ints:
    terrain = np.full((PLACES, PLACES), NO_ROAD)
    for road in board.roads:
        one, other = (NUMBER_OF[end] for end in road.ends)
        terrain[one, other] = terrain[other, one] = places.TERRAINS.index(road.terrain)
    steps = np.where(terrain == NO_ROAD, FAR, 1)
    steps[TOWER, FOREST] = 1
    leaps = [
        [_TELEPORT_HALF_TURNS if may_teleport(at, to, to) else 2 * FAR for to in places.PLACES]
        for at in places.PLACES
    ]
    half_turns = np.minimum(2 * steps, leaps)
    return np.array([_shortest(steps), _shortest(half_turns), terrain], np.int64)


def _shortest(lengths: Ints) -> Ints:
    """Floyd-Warshall. From a place to itself is the way out and back, as a new search needs."""
    for via, place in enumerate(places.PLACES):
        if place not in places.CASTLES and place != places.FOREST:
            lengths = np.minimum(lengths, lengths[:, via, None] + lengths[via])
    return lengths
