"""Which series to chase, and what opening each chest would do for the quest."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from advisor.kalahen.bots.greedy import turn_values
from advisor.kalahen.bots.greedy.distances import tours
from advisor.kalahen.bots.greedy.likely_chests import CardChances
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
_UNSEEN_SERIES = 2
"""Series never seen are much alike, so a few stand for them all."""


CardToFetch = tuple[Card, Place, float]
"""A card to fetch, the likeliest chest, and the turns that its not being there may cost."""


class SeriesQuest(NamedTuple):
    """One series' cards to fetch: a key or shield at `passes`, and parchments at `chests`."""

    fetches: Sequence[CardToFetch]
    passes: tuple[Place, ...]
    chests: tuple[Place, ...]
    doubt: float


def _quest(fetches: Iterable[CardToFetch], but: Card | None = None) -> SeriesQuest:
    kept: list[CardToFetch] = []
    passes: tuple[Place, ...] = ()
    chests: tuple[Place, ...] = ()
    doubt = 0.0
    for fetch in fetches:  # The parchments come first.
        card, chest, risk = fetch
        if card == but:
            continue
        kept.append(fetch)
        if card.series:
            chests += (chest,)
        elif FOREST in chests or (card == KEY and TOWER in chests):
            passes += (chest,)
        else:
            continue
        doubt += risk
    return SeriesQuest(kept, passes, chests, doubt)


class QuestCosts:
    """Estimates of the turns left. `quests` is empty when no series can be had from the chests."""

    def __init__(self, position: Position, card_chances: CardChances | None = None) -> None:
        self._owned = position.owned
        self.tours = tours(position.board, position.castle)
        self._held = series_of(self._owned)
        done = has_formula(self._owned)
        self.card_chances = card_chances or (None if done else CardChances(position))
        self._listed: dict[Card, tuple[Place, ...]] = {}
        for place, chest in position.chests.items():
            for card in chest.cards:
                self._listed[card] = (*self._listed.get(card, ()), place)
        self._effort = self.tours.efforts(position.at)
        self._fetches: dict[Card, CardToFetch | None] = {}
        self._quests_left: dict[Card, list[SeriesQuest]] = {}
        self._remaining: dict[Place, float] = {}
        self._gains: dict[Place, float] = {}
        self._passes = {card: self._fetch(card) for card in (KEY, SHIELD)}
        self._by_series = (
            {} if done or not self.card_chances else self._plans(self.card_chances.series)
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
        quests_left = self._quests_left.get(card)
        if quests_left is None:
            quests_left = self._quests_left[card] = self._quests_after(card)
        saved = -turn_values.NEVER
        if not self.quests and (quests_left or card == KEY):
            saved = turn_values.LOST_CARD
        elif quests_left:
            before, cost = self.remaining(at), self.tours.cost
            for _, passes, chests, doubt in quests_left:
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

    def _quests_after(self, card: Card) -> list[SeriesQuest]:
        if not card.series:
            return [_quest(q.fetches, card) for q in self.quests] if card in self._passes else []
        if quest := self._by_series.get(card.series):
            return [_quest(quest.fetches, card)]
        return [quest] if (quest := self._plan(card.series, card)) else []

    def _cost(self, start: Place, quest: SeriesQuest) -> float:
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
        if self.card_chances is None or card in self._owned:
            return ()
        return self.card_chances.chances(card, self._listed.get(card, ()))

    def _plans(self, in_play: tuple[str, ...]) -> dict[str, SeriesQuest]:
        """A warrior who has begun looks at series never seen only when the others have failed."""
        held = sorted(self._held)
        allowed = held if len(held) == MAX_SERIES else sorted(in_play)
        met = self._held | series_of(self._listed)
        unseen = [series for series in allowed if series not in met]
        likely = [series for series in allowed if series in met]
        for choice in (
            likely if held else likely + unseen[: _UNSEEN_SERIES if met else None],
            allowed,
        ):
            if plans := {series: quest for series in choice if (quest := self._plan(series))}:
                return plans
        return {}

    def _plan(self, series: str, given: Card | None = None) -> SeriesQuest | None:
        fetches: list[CardToFetch] = []
        known, passes = self._fetches, 0
        for card in _formula(series):
            if card not in self._owned and card != given:
                if card not in known:
                    known[card] = self._fetch(card)
                if (fetch := known[card]) is None:
                    return None
                fetches.append(fetch)
                passes = max(passes, _PASSES_FOR.get(fetch[1], 0))
        for card in (KEY, SHIELD)[:passes]:
            if card not in self._owned:
                if (fetch := self._passes[card]) is None:
                    return None
                fetches.append(fetch)
        return _quest(fetches)

    def _fetch(self, card: Card) -> CardToFetch | None:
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


def quest_costs_of(position: Position, card_chances: CardChances | None) -> QuestCosts:
    """Every game opens alike, so the dearest reckoning is made once for each castle."""
    if position.owned or position.gone or any(position.chests.values()):
        return QuestCosts(position, card_chances)
    return _opening(position.board, position.deck, position.castle)


@lru_cache(maxsize=16)
def _opening(board: Board, deck: Deck, castle: Place) -> QuestCosts:
    return QuestCosts(Position(castle, castle, board=board, deck=deck))


@lru_cache(maxsize=64)
def _formula(series: str) -> tuple[Card, ...]:
    return tuple(parchment(series, stars) for stars in STARS)
