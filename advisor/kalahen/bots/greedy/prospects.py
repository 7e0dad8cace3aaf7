"""Which series to chase, and what opening each chest would do for the quest."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from advisor.kalahen.bots.greedy import turn_values
from advisor.kalahen.bots.greedy.likely_chests import Whereabouts
from advisor.kalahen.bots.greedy.ways import tours
from advisor.kalahen.position import Position
from advisor.kalahen.rules import MAX_SERIES, STARS
from advisor.kalahen.rules.board import Board
from advisor.kalahen.rules.cards import (
    KEY,
    ONE_EACH,
    SHIELD,
    SWORD,
    Card,
    has_formula,
    parchment,
    series_of,
)
from advisor.kalahen.rules.deck import Deck
from advisor.kalahen.rules.places import CHESTS, FOREST, NUMBERED, TOWER, Place

_PASSES_FOR = {TOWER: 1, FOREST: 2}
"""The Tower takes the key, and the Forest the shield too."""
_SERIES_IN_MIND = 2
_STRANGERS = 2
"""Series never seen are much alike, so a few stand for them all."""


Errand = tuple[Card, Place, float]
"""A card to fetch, the likeliest chest, and the turns that its not being there may cost."""


class Quest(NamedTuple):
    """One series' errands: `passes` are for the key and shield, `chests` for the parchments."""

    errands: Sequence[Errand]
    passes: tuple[Place, ...]
    chests: tuple[Place, ...]
    doubt: float


def _quest(errands: Iterable[Errand], but: Card | None = None) -> Quest:
    kept: list[Errand] = []
    passes: tuple[Place, ...] = ()
    chests: tuple[Place, ...] = ()
    doubt = 0.0
    for errand in errands:  # The parchments come first.
        card, chest, risk = errand
        if card == but:
            continue
        kept.append(errand)
        if card.series:
            chests += (chest,)
        elif FOREST in chests or (card == KEY and TOWER in chests):
            passes += (chest,)
        else:
            continue
        doubt += risk
    return Quest(kept, passes, chests, doubt)


class Prospects:
    """Estimates of the turns left. `quests` is empty when no series can be had from the chests."""

    def __init__(self, position: Position, whereabouts: Whereabouts | None = None) -> None:
        self._owned = position.owned
        self.tours = tours(position.board, position.castle)
        self._held = series_of(self._owned)
        done = has_formula(self._owned)
        self.whereabouts = whereabouts or (None if done else Whereabouts(position))
        self._listed: dict[Card, tuple[Place, ...]] = {}
        for place, chest in position.chests.items():
            for card in chest.cards:
                self._listed[card] = (*self._listed.get(card, ()), place)
        self._effort = self.tours.efforts(position.at)
        self._errands: dict[Card, Errand | None] = {}
        self._sequels: dict[Card, list[Quest]] = {}
        self._remaining: dict[Place, float] = {}
        self._gains: dict[Place, float] = {}
        self._passes = {card: self._errand(card) for card in (KEY, SHIELD)}
        self._by_series = (
            {} if done or not self.whereabouts else self._plans(self.whereabouts.series)
        )
        ranked = sorted(self._by_series, key=lambda s: self._cost(position.at, self._by_series[s]))
        self.quests = [self._by_series[series] for series in ranked[:_SERIES_IN_MIND]]
        # Before the first parchment any series will do, and that choice is worth much.
        self._wanted = ranked[: _SERIES_IN_MIND + 1] if self._held else ranked

    def remaining(self, start: Place) -> float:
        """The turns left on leaving a place empty-handed."""
        if start not in self._remaining:
            costs = [self._cost(start, quest) for quest in self.quests]
            self._remaining[start] = min(costs, default=0.0)
        return self._remaining[start]

    def gain(self, chest: Place) -> float:
        """The mean worth of a chest's best card, as if the cards were there independently."""
        if chest not in self._gains:
            finds = [(w, p) for c, p in self._finds[chest] if (w := self.worth(c, chest)) > 0]
            gain, none_better = 0.0, 1.0
            for worth, chance in sorted(finds, reverse=True):
                gain += none_better * chance * worth
                none_better *= 1 - chance
            self._gains[chest] = gain
        return self._gains[chest]

    @cached_property
    def after_voyage(self) -> float:
        return sum(self.remaining(chest) - self.gain(chest) for chest in NUMBERED) / len(NUMBERED)

    def worth(self, card: Card, at: Place) -> float:
        """The turns saved by gaining a card at a place."""
        sequels = self._sequels.get(card)
        if sequels is None:
            sequels = self._sequels[card] = self._quests_after(card)
        saved = -turn_values.NEVER
        if not self.quests and (sequels or card == KEY):
            saved = turn_values.LOST_CARD
        elif sequels:
            before, cost = self.remaining(at), self.tours.cost
            for _, passes, chests, doubt in sequels:
                if (saving := before - (cost(at, passes, chests) + doubt)) > saved:
                    saved = saving
        if not card.series:
            for_tower = card in (SWORD, SHIELD) and any(TOWER in q.chests for q in self.quests[:1])
            return (
                turn_values.item_worth(card) + turn_values.TOWER_WEAPON * for_tower + max(saved, 0)
            )
        if card in self._owned:
            return 0.0
        if card.series in self._held:
            return max(saved, turn_values.SPARE_PARCHMENT)
        return saved - turn_values.NEW_SERIES[min(len(self._held), MAX_SERIES - 1)]

    def _quests_after(self, card: Card) -> list[Quest]:
        if not card.series:
            return [_quest(q.errands, card) for q in self.quests] if card in self._passes else []
        if quest := self._by_series.get(card.series):
            return [_quest(quest.errands, card)]
        return [quest] if (quest := self._plan(card.series, card)) else []

    def _cost(self, start: Place, quest: Quest) -> float:
        return self.tours.cost(start, quest.passes, quest.chests) + quest.doubt

    @cached_property
    def _finds(self) -> dict[Place, list[tuple[Card, float]]]:
        """The cards worth a journey that each chest may hold, with their chances."""
        items = [*ONE_EACH, *(card for card in self._listed if not card.series)]
        parchments = [card for series in self._wanted for card in _formula(series)]
        finds: dict[Place, list[tuple[Card, float]]] = {chest: [] for chest in CHESTS}
        for card in dict.fromkeys(items + parchments):
            for chest, chance in self._chances(card):
                finds[chest].append((card, chance))
        return finds

    def _chances(self, card: Card) -> Sequence[tuple[Place, float]]:
        if self.whereabouts is None or card in self._owned:
            return ()
        return self.whereabouts.chances(card, self._listed.get(card, ()))

    def _plans(self, in_play: tuple[str, ...]) -> dict[str, Quest]:
        """A warrior who has begun looks at series never seen only when the others have failed."""
        held = sorted(self._held)
        allowed = held if len(held) == MAX_SERIES else sorted(in_play)
        met = self._held | series_of(self._listed)
        strangers = [series for series in allowed if series not in met]
        likely = [series for series in allowed if series in met]
        for choice in (
            likely if held else likely + strangers[: _STRANGERS if met else None],
            allowed,
        ):
            if plans := {series: quest for series in choice if (quest := self._plan(series))}:
                return plans
        return {}

    def _plan(self, series: str, given: Card | None = None) -> Quest | None:
        errands: list[Errand] = []
        known, passes = self._errands, 0
        for card in _formula(series):
            if card not in self._owned and card != given:
                if card not in known:
                    known[card] = self._errand(card)
                if (errand := known[card]) is None:
                    return None
                errands.append(errand)
                passes = max(passes, _PASSES_FOR.get(errand[1], 0))
        for card in (KEY, SHIELD)[:passes]:
            if card not in self._owned:
                if (errand := self._passes[card]) is None:
                    return None
                errands.append(errand)
        return _quest(errands)

    def _errand(self, card: Card) -> Errand | None:
        best, least, best_doubt, nowhere = None, turn_values.NEVER, 0.0, 1.0
        for chest, chance in self._chances(card):
            doubt = (1 - chance) * turn_values.WRONG_CHEST
            cost = doubt + self._effort[chest]
            if chest in _PASSES_FOR:
                if not card.series:
                    continue
                if chest == FOREST and SHIELD not in self._owned:
                    if self._passes[SHIELD] is None:
                        continue
                    cost += turn_values.WRONG_CHEST
            nowhere *= 1 - chance
            if cost < least:
                best, least, best_doubt = chest, cost, doubt
        return None if best is None else (card, best, best_doubt + nowhere * turn_values.LOST_CARD)


def prospects_of(position: Position, whereabouts: Whereabouts | None) -> Prospects:
    """Every game opens alike, so the dearest reckoning is made once for each castle."""
    if position.owned or position.gone or any(position.chests.values()):
        return Prospects(position, whereabouts)
    return _opening(position.board, position.deck, position.castle)


@lru_cache(maxsize=16)
def _opening(board: Board, deck: Deck, castle: Place) -> Prospects:
    return Prospects(Position(castle, castle, board=board, deck=deck))


@lru_cache(maxsize=64)
def _formula(series: str) -> tuple[Card, ...]:
    return tuple(parchment(series, stars) for stars in STARS)
