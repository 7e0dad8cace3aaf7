"""What a duel is worth: the card that may be won, the harm to a rival, and the card at risk."""

from functools import cache, cached_property
from typing import NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.cards import (
    KEY,
    SHIELD,
    SWORD,
    TELEPORT,
    Card,
    fight_bonus,
    may_take,
    series_of,
)
from advisor.kalahen.odds.duels import Side, duel_odds
from advisor.kalahen.places import Place
from advisor.kalahen.position import Rival
from advisor.kalahen.rings import Rings, handfuls
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_FIGHT_RINGS, HouseRules
from advisor.kalahen.strategy import race
from advisor.kalahen.strategy.appraisal import Appraisal
from advisor.kalahen.strategy.judgement import JUDGEMENT as J

_FACE_DOWN = dict(zip((KEY, SWORD, SHIELD), J.face_down, strict=True))


class Outcomes(NamedTuple):
    """The values of a duel's three ends."""

    win: complex
    tie: complex
    loss: complex

    def mean(self, chances: tuple[float, ...]) -> complex:
        return sum(chance * value for chance, value in zip(chances, self, strict=True))


def rival_side(rival: Rival, spent: int) -> Side:
    """A rival's rings, and the bonus to expect of known and face-down cards together."""
    unseen = sum(_holds(rival, weapon) for weapon in (SWORD, SHIELD) if weapon not in rival.cards)
    return Side(spent, fight_bonus(rival.cards, rival.experience) + round(unseen))


def _holds(rival: Rival, card: Card) -> float:
    return 1 - (1 - _FACE_DOWN[card]) ** rival.hidden


@cache
def _chances(mine: Side, theirs: Side, attacking: bool, house: HouseRules) -> tuple[float, ...]:
    odds = duel_odds(mine, theirs, house) if attacking else duel_odds(theirs, mine, house).opposite
    return tuple(map(float, odds))


class Duels:
    """Duels as seen from one position. A rival is taken to spend all the rings allowed."""

    def __init__(self, now: Appraisal) -> None:
        self._now, self._position = now, now.position
        self._gains: dict[Card, float] = {}
        self._spoils: dict[Place, float] = {}
        self._openings: dict[tuple[Place, int, int], float] = {}

    def outcomes(
        self, rival: Rival, place: Place, rings: Rings, life: int, attacking: bool
    ) -> Outcomes:
        """The value of each end, with the rings that are left."""
        value, gold = self._now.outlook.value, self._position.gold
        wound = rules.BEATEN_ATTACKER_WOUND if attacking else rules.BEATEN_DEFENDER_WOUND
        tie = value(place, rings, life, gold)
        robbed = self._worst_theft * (life > wound)
        return Outcomes(
            tie - self.spoils(rival), tie, value(place, rings, life - wound, gold) + robbed
        )

    def fight(
        self, rival: Rival, place: Place, rings: Rings, spent: Rings, life: int, attacking: bool
    ) -> complex:
        """The value of a duel in which the player commits `spent` out of `rings`."""
        position = self._position
        theirs = rival_side(rival, min(MAX_FIGHT_RINGS, rival.rings.size))
        chances = _chances(Side(spent.size, position.bonus), theirs, attacking, position.rules)
        drained = race.threat(position, rival.castle) * J.small_theft * theirs.rings * attacking
        ends = self.outcomes(rival, place, rings.minus(spent), life, attacking)
        return ends.mean(chances) - drained

    def attack(self, rival: Rival, place: Place, rings: Rings, life: int) -> complex:
        """What attacking adds to the cost of the quest; a good attack is negative."""
        if rival.life < LIFE_TO_FIGHT:
            return complex(-self.spoils(rival))
        spends = [spent for size in range(MAX_FIGHT_RINGS + 1) for spent in handfuls(rings, size)]
        fights = [self.fight(rival, place, rings, spent, life, attacking=True) for spent in spends]
        peace = self._now.outlook.value(place, rings, life, self._position.gold)
        return min(fights, key=lambda value: value.real) - peace

    def opening(self, place: Place, rings: Rings, life: int) -> float:
        """The turns to gain by attacking someone at a place, on reaching it."""
        position = self._position
        met = [r for r in position.rivals if r.at == place and r.castle != position.attacked]
        if not met or life < LIFE_TO_FIGHT:
            return 0
        # The colours left after a teleport hardly matter here, so one kit stands for its size.
        key = (place, rings.size, life)
        if key not in self._openings:
            best = min(self.attack(rival, place, rings, life).real for rival in met)
            self._openings[key] = max(0, -best) * J.pursuit
        return self._openings[key]

    def spoils(self, rival: Rival) -> float:
        """The turns that the best theft from a rival is likely to be worth."""
        if rival.castle not in self._spoils:
            self._spoils[rival.castle] = self._expected_spoils(rival)
        return self._spoils[rival.castle]

    def harm(self, rival: Rival, card: Card) -> float:
        """What losing a card costs a rival, in the player's own turns."""
        carried = rival.cards + rival.stored_cards
        if card.series:
            kin = {other for other in carried if other.series == card.series}
            loss = (J.parchment_thefts[card.value - 1] + len(kin) - 1) * (carried.count(card) == 1)
        else:
            losses = {KEY: J.key_theft, SHIELD: J.shield_theft, SWORD: J.weapon_theft}
            if race.past_tower(carried):
                losses |= {KEY: 0, SHIELD: J.weapon_theft}
            loss = losses.get(card, J.small_theft)
        return loss * race.threat(self._position, rival.castle)

    def _expected_spoils(self, rival: Rival) -> float:
        position = self._position
        sure = [J.small_theft * (rival.rings.size > MAX_FIGHT_RINGS)] + [
            self._gain(card) + self.harm(rival, card)
            for card in rival.cards
            if card != TELEPORT and may_take(card, position.owned)
        ]
        maybe = [
            (self._gain(card) + self.harm(rival, card), _holds(rival, card))
            for card in _FACE_DOWN
            if rival.hidden and card not in rival.cards and card not in position.cards
        ]
        if len(series_of(position.owned)) < rules.MAX_SERIES:
            loss = J.theft[min(rival.hidden, len(J.theft) - 1)] * race.threat(
                position, rival.castle
            )
            maybe.append((loss - J.spare_series, 1 - sum(_FACE_DOWN.values()) ** rival.hidden))
        expected = max(sure)
        for worth, chance in sorted(maybe):
            expected += chance * max(0, worth - expected)
        return expected

    def _gain(self, card: Card) -> float:
        if card not in self._gains:
            self._gains[card] = (self._now.rest - self._now.holding(card).rest).real
        return self._gains[card]

    @cached_property
    def _worst_theft(self) -> float:
        """What the player loses to a winner who picks the card that hurts most."""
        exposed = [card for card in dict.fromkeys(self._position.cards) if card != TELEPORT]
        losses = [(self._now.lacking(card).rest - self._now.rest).real for card in exposed]
        return max([J.small_theft, *losses])
