"""Which lists of errands suit a position, and what to charge for cards that may not be there."""

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.kalahen import cards
from advisor.kalahen.beliefs import Beliefs
from advisor.kalahen.cards import KEY, SHIELD, SWORD, Card
from advisor.kalahen.deck import BACK_OF, BACKS, Deck
from advisor.kalahen.places import CASTLES, CHESTS, FOREST, NUMBERED, TOWER, Place
from advisor.kalahen.position import Chest, Position
from advisor.kalahen.rules import MAX_SERIES, STARS
from advisor.kalahen.strategy.errands import LISTS, PARCHMENT_SOURCES, Errands
from advisor.kalahen.strategy.grid import NEVER
from advisor.kalahen.strategy.judgement import JUDGEMENT as J

GEAR = (KEY, SWORD, SHIELD)
HOPELESS = 30.0
"""The charge for a card that is surely not there."""
_GEAR_SOURCES = (None, *NUMBERED)
_NO_LIST = -1
_BACK = [list(BACKS).index(BACK_OF[chest]) for chest in CHESTS]
_CHOICES = np.array(
    [
        [CHESTS.index(chest) if chest else len(CHESTS) + back for back, chest in enumerate(choice)]
        for choice in PARCHMENT_SOURCES
    ]
)

Charges = NDArray[np.float64]


class Schemes(NamedTuple):
    """Every way to go on with some gear in hand: its list, and where each card is sought."""

    lists: NDArray[np.intp]
    parchments: NDArray[np.intp]
    """An index into PARCHMENT_SOURCES."""
    gear: NDArray[np.intp]
    """For the key, the sword and the shield, an index into the gear's sources."""


class Knowledge(NamedTuple):
    """All of a position that bears on its prospects."""

    cards: tuple[Card, ...]
    stored_cards: tuple[Card, ...]
    elsewhere: tuple[Card, ...]
    chests: tuple[Chest, ...]
    experienced: bool
    discard: bool
    deck: Deck


def prospects_of(position: Position) -> "Prospects":
    """Most decisions follow one that knew the same, so prospects are remembered."""
    shown = [card for rival in position.rivals for card in rival.cards + rival.stored_cards]
    return _remembered(
        Knowledge(
            position.cards,
            position.stored_cards,
            (*position.gone, *shown),
            tuple(map(position.chest, CHESTS)),
            position.experience > 0,
            position.rules.discard,
            position.deck,
        )
    )


@lru_cache(maxsize=128)
def _remembered(known: Knowledge) -> "Prospects":
    return Prospects(known)


class Prospects:
    """The schemes that are open to a player, each with its list and its charge in turns."""

    def __init__(self, known: Knowledge) -> None:
        chests, self._owned = (
            dict(zip(CHESTS, known.chests, strict=True)),
            known.cards + known.stored_cards,
        )
        self.beliefs = Beliefs(
            Position(
                CASTLES[0],
                CASTLES[0],
                cards=self._owned,
                chests=chests,
                gone=known.elsewhere,
                deck=known.deck,
            )
        )
        self._begun = cards.series_of(self._owned)
        free = len(self._begun) < MAX_SERIES or known.discard
        self._series = [name for name in self.beliefs.series if free or name in self._begun]
        self._parchments = self._parchment_charges([not chest.seen for chest in known.chests])
        # Experience does a sword's work in every fight.
        armed = [card in known.cards or (card == SWORD and known.experienced) for card in GEAR]
        schemes = _schemes(*armed)
        charges = self._parchments.min(axis=0)[schemes.parchments]
        possible = np.flatnonzero(charges < NEVER / 2)
        self._schemes = Schemes(*(column[..., possible] for column in schemes))
        self.lists, self.charges = self._schemes.lists, charges[possible]
        for card, has, sources in zip(GEAR, armed, self._schemes.gear, strict=True):
            if not has:
                self.charges += self._gear_charges(card)[sources]

    @property
    def winnable(self) -> bool:
        """Whether the chests may still hold a formula's missing parchments, and a key if needed."""
        keyless = [three is None for _, _, three in PARCHMENT_SOURCES]
        has_key = KEY in self._owned or any(self.beliefs.chance(KEY, chest) for chest in NUMBERED)
        return bool((self._parchments[:, np.logical_or(keyless, has_key)] < HOPELESS).any())

    def sought(self, scheme: int) -> list[tuple[Card, Place]]:
        """The cards that a scheme is after, and where."""
        index = self._schemes.parchments[scheme]
        series = self._series[self._parchments[:, index].argmin()]
        chests = PARCHMENT_SOURCES[index]
        wanted = [
            *zip(GEAR, (_GEAR_SOURCES[n] for n in self._schemes.gear[:, scheme]), strict=True),
            *zip(_formula(series), chests, strict=True),
        ]
        return [(card, chest) for card, chest in wanted if chest]

    def _parchment_charges(self, unseen: list[bool]) -> Charges:
        """By series, the charge for each choice of three chests."""
        formulas = [_formula(series) for series in self._series]
        chance = self.beliefs.rough_chance
        chances = np.array(
            [[chance(f[n], c) for n, c in zip(_BACK, CHESTS, strict=True)] for f in formulas]
        )
        held = np.array([[card in self._owned for card in formula] for formula in formulas])
        detours = np.tile(np.array(J.parchment_detours)[_BACK], (len(formulas), 1))
        if SHIELD in self._owned:
            detours[chances[:, CHESTS.index(FOREST)] > 0, CHESTS.index(TOWER)] = J.forest_instead
        misses = np.where(held[:, _BACK], NEVER, _misses(chances, detours))
        # Columns: the eight chests, then having each of the three parchments in hand.
        charges = np.hstack([misses, np.where(held, 0, NEVER)])[:, _CHOICES]
        # Until a series is begun, the first chest opened may choose it; the Forest comes last.
        unseen[CHESTS.index(FOREST)] = False
        blind = np.array(unseen + [False] * len(STARS))[_CHOICES] & (charges < HOPELESS)
        spared = J.free_choice * (charges * blind).max(axis=2) * ~held.any(axis=1, keepdims=True)
        others = len(self._begun) - held.any(axis=1, keepdims=True)
        idle = J.spare_series * others * ~held.all(axis=1, keepdims=True)
        total: Charges = charges.sum(axis=2) - spared + idle
        return total

    def _gear_charges(self, card: Card) -> Charges:
        chances = np.array([self.beliefs.rough_chance(card, chest) for chest in NUMBERED])
        early = 0 if card == KEY else J.weapon_counted_early
        return np.append(0, _misses(chances, J.gear_detours[GEAR.index(card)]) + early)


def _misses(chances: Charges, detours: Charges | float) -> Charges:
    """The detours expected. The root fits the further chests tried as the unseen ones run out."""
    return np.minimum(HOPELESS, detours * (1 - chances) / np.sqrt(chances + 1e-9))


@lru_cache(maxsize=256)
def _formula(series: str) -> tuple[Card, ...]:
    return tuple(cards.parchment(series, stars) for stars in STARS)


@cache
def _schemes(key: bool, sword: bool, shield: bool) -> Schemes:
    anywhere = range(len(_GEAR_SOURCES))
    rows = []
    for index, (one, two, three) in enumerate(PARCHMENT_SOURCES):
        keys = anywhere[1:] if three and not key else [0]
        swords, shields = (anywhere if three and not has else [0] for has in (sword, shield))
        for sources in product(keys, swords, shields):
            gear = tuple(sorted(NUMBERED[n - 1] for n in sources if n))
            arms = (sword or sources[1] > 0, shield or sources[2] > 0)
            number = LISTS.get(Errands(one, two, three, gear, *arms).merged())
            if number is not None:
                rows.append((number, index, *sources))
    table = np.array(rows).T
    return Schemes(table[0], table[1], table[2:])


@cache
def sequels() -> dict[Place, NDArray[np.intp]]:
    """By chest and list, the two lists at most that opening it can lead to; -1 for none."""
    numbers: dict[object, int] = dict(LISTS.items())
    table = {chest: np.full((len(LISTS), 2), _NO_LIST) for chest in CHESTS}
    for errands, number in LISTS.items():
        for prize in errands.prizes():
            row = table[prize.chest][number]
            row[int(row[0] != _NO_LIST)] = numbers[prize.stage]
    return table
