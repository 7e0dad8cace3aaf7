"""Which series to chase, and what opening each chest would do for the quest."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from advisor.kalahen.beliefs import Beliefs
from advisor.kalahen.bots.greedy import prices
from advisor.kalahen.bots.greedy.ways import tours
from advisor.kalahen.cards import KEY, ONE_EACH, SHIELD, Card, has_formula, parchment, series_of
from advisor.kalahen.deck import BACK_OF, BACKS, Deck
from advisor.kalahen.places import CHESTS, FOREST, NUMBERED, TOWER, Place
from advisor.kalahen.position import Position
from advisor.kalahen.rules import MAX_SERIES, STARS

_INNER = (TOWER, FOREST)
_SERIES_IN_MIND = 2


class Errand(NamedTuple):
    """A card to fetch, the likeliest chest, and the turns that its not being there may cost."""

    card: Card
    chest: Place
    doubt: float


class Quest(NamedTuple):
    """One series' errands: `passes` are for the key and shield, `chests` for the parchments."""

    errands: tuple[Errand, ...]
    passes: tuple[Place, ...]
    chests: tuple[Place, ...]
    doubt: float


def _quest(errands: list[Errand]) -> Quest:
    passes: list[Place] = []
    chests: list[Place] = []
    doubt = 0.0
    for card, chest, risk in errands:  # The parchments come first.
        if card.series:
            chests.append(chest)
        elif FOREST in chests or (card == KEY and TOWER in chests):
            passes.append(chest)
        else:
            continue
        doubt += risk
    return Quest(tuple(errands), tuple(passes), tuple(chests), doubt)


@lru_cache(maxsize=256)
def _printed(deck: Deck, series: tuple[str, ...]) -> dict[str, list[Card]]:
    """The cards worth a journey that each back can hide."""
    stars = {back: sorted({c.value for c in deck.pile(back) if c.series}) for back in BACKS}
    return {
        back: [card for card in ONE_EACH if card in deck.pile(back)]
        + [parchment(name, star) for name in series for star in stars[back]]
        for back in BACKS
    }


class Prospects:
    """Estimates of the turns left. `quests` is empty when no series can be had from the chests."""

    def __init__(self, position: Position) -> None:
        self._position, self._owned = position, position.owned
        self.tours = tours(position.board, position.castle)
        self._held = series_of(self._owned)
        self._finds: dict[Place, dict[Card, float]] = {}
        self._sources: dict[Card, dict[Place, float]] = {}
        self._effort = {c: prices.SEARCH[c] + self.tours.leg(position.at, c) / 2 for c in CHESTS}
        series = [] if has_formula(self._owned) else self._survey()
        self._passes = {card: self._errand(card) for card in (KEY, SHIELD)}
        self._by_series = {name: quest for name in series if (quest := self._plan(name))}
        ranked = sorted(self._by_series.values(), key=lambda q: self._cost(position.at, q))
        self.quests = ranked[:_SERIES_IN_MIND]
        self._sequels: dict[Card, list[Quest]] = {}
        self._remaining: dict[Place, float] = {}
        self._gains: dict[Place, float] = {}

    def remaining(self, start: Place) -> float:
        """The turns left on leaving a place empty-handed."""
        if start not in self._remaining:
            costs = [self._cost(start, quest) for quest in self.quests]
            self._remaining[start] = min(costs, default=0.0)
        return self._remaining[start]

    def gain(self, chest: Place) -> float:
        """The mean worth of a chest's best card, as if the cards were there independently."""
        if chest not in self._gains:
            finds = [(self.worth(c, chest), p) for c, p in self._finds.get(chest, {}).items()]
            gain, none_better = 0.0, 1.0
            for worth, chance in sorted(finds, reverse=True):
                if worth > 0:
                    gain += none_better * chance * worth
                    none_better *= 1 - chance
            self._gains[chest] = gain
        return self._gains[chest]

    @cached_property
    def after_voyage(self) -> float:
        return sum(self.remaining(chest) - self.gain(chest) for chest in NUMBERED) / len(NUMBERED)

    def worth(self, card: Card, at: Place) -> float:
        """The turns saved by gaining a card at a place."""
        if card not in self._sequels:
            self._sequels[card] = self._quests_after(card)
        saved = -prices.NEVER
        for quest in self._sequels[card]:
            saved = max(saved, self.remaining(at) - self._cost(at, quest))
        if not self.quests and (self._sequels[card] or card == KEY):
            saved = prices.LOST_CARD
        if not card.series:
            return prices.item_worth(card) + max(saved, 0)
        if card in self._owned:
            return 0.0
        if card.series in self._held:
            return max(saved, prices.SPARE_PARCHMENT)
        return saved - prices.NEW_SERIES[min(len(self._held), MAX_SERIES - 1)]

    def _quests_after(self, card: Card) -> list[Quest]:
        if not card.series:
            helped = self.quests if card in self._passes else []
        elif quest := self._by_series.get(card.series) or self._plan(card.series, card):
            helped = [quest]
        else:
            helped = []
        return [_quest([e for e in quest.errands if e.card != card]) for quest in helped]

    def _cost(self, start: Place, quest: Quest) -> float:
        return self.tours.cost(start, quest.passes, quest.chests) + quest.doubt

    def _survey(self) -> tuple[str, ...]:
        """Note the chance of each card worth having in each chest; return the series allowed."""
        position, owned = self._position, self._owned
        beliefs = Beliefs(position)
        series = tuple(sorted(self._held if len(self._held) == MAX_SERIES else beliefs.series))
        printed = _printed(position.deck, series)
        alike: dict[object, dict[Card, float]] = {}
        for place in CHESTS:
            cards, seen, taken = chest = position.chest(place)
            kind = (chest, BACK_OF[place], place == FOREST)
            if kind not in alike:
                alike[kind] = {
                    card: chance
                    for card in dict.fromkeys(cards if seen else (*cards, *printed[kind[1]]))
                    if card not in owned and (not card.series or card.series in series)
                    if (chance := 1.0 if seen and not taken else float(beliefs.chance(card, place)))
                }
            self._finds[place] = alike[kind]
            for card, chance in alike[kind].items():
                self._sources.setdefault(card, {})[place] = chance
        return series

    def _plan(self, series: str, given: Card | None = None) -> Quest | None:
        errands: list[Errand] = []
        for card in _formula(series):
            if card not in self._owned and card != given:
                if (errand := self._errand(card)) is None:
                    return None
                errands.append(errand)
        chests = [errand.chest for errand in errands]
        for card in [KEY] * (TOWER in chests or FOREST in chests) + [SHIELD] * (FOREST in chests):
            if card not in self._owned:
                if (errand := self._passes[card]) is None:
                    return None
                errands.append(errand)
        return _quest(errands)

    def _errand(self, card: Card) -> Errand | None:
        best, least, nowhere = None, prices.NEVER, 1.0
        for chest, chance in self._sources.get(card, {}).items():
            doubt = (1 - chance) * prices.WRONG_CHEST
            cost = doubt + self._effort[chest]
            if chest in _INNER and not card.series:
                continue
            if chest == FOREST and SHIELD not in self._owned:
                if self._passes[SHIELD] is None:
                    continue
                cost += prices.WRONG_CHEST
            nowhere *= 1 - chance
            if cost < least:
                best, least = (chest, doubt), cost
        return best and Errand(card, best[0], best[1] + nowhere * prices.LOST_CARD)


@lru_cache(maxsize=64)
def _formula(series: str) -> tuple[Card, ...]:
    return tuple(parchment(series, stars) for stars in STARS)
