"""A fight to the end, solved: whom to hit, what it costs, and which cards pay."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from math import comb, inf, prod
from typing import NamedTuple

from advisor.heroquest.best_play import BestPlay, CardPlay, TooLarge
from advisor.heroquest.cards import BLASTS, Figure
from advisor.heroquest.fight_state import (
    Action,
    Monster,
    Number,
    Position,
    Setting,
    holding,
)
from advisor.heroquest.figures import Sides
from advisor.heroquest.rounds import FIGHTING_CARDS, FightRules
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

# Work is counted in outcomes weighed, not in seconds, so that every machine gives the same answer.
MAX_WORK = 320_000
_MAX_CARD_WORK = 140_000
_MAX_EXACT_WORK = 6_000
_MAX_EXACT_DICE = 800
MAX_SIDE_BODY = 100
FLOAT_ERROR = 1e-9


class Odds(NamedTuple):
    """`bodies` gives the chance of each final state of the heroes' Body."""

    win: Number
    stalemate: Number
    deaths: Number
    body_lost: Number
    bodies: dict[tuple[int, ...], Number]
    plays: dict[CardPlay, Number]


class CardAlone(NamedTuple):
    """The fight as it goes when this is the only card that may be played."""

    hero: int
    card: str
    odds: Odds


class Fight:
    """A fight solved as far as the work limit allows.

    First comes the fight without cards, then each card alone, then the best play of any one card,
    any two, and so on: `allowance` is how far that got. Small fights are solved in fractions.
    """

    def __init__(self, sides: Sides, setting: Setting) -> None:
        self.hands = tuple(
            (index, card)
            for index, hero in enumerate(sides.heroes)
            for card in hero.magic
            if card in FIGHTING_CARDS
        )
        free, fixed = _work(sides)
        self.exact = free * 5 ** len(self.hands) <= _MAX_EXACT_WORK and _has_short_fractions(sides)
        fixed_order = fixed < free and free * (1 + 2 * len(self.hands)) > MAX_WORK
        self.rules = FightRules(sides, setting, Fraction if self.exact else float, fixed_order)
        self.turn = len(sides.heroes) if setting.monsters_first else 0
        self.allowance = 0
        self._best_play = BestPlay(self.rules, inf)
        self._alone: list[tuple[int, str]] = []
        self._bare = self.start = self._opening((), 0)
        self._best_play.work_left = _MAX_CARD_WORK - (fixed if fixed_order else free)
        with suppress(TooLarge):
            self._add_cards()
        self._best_play.work_left = inf

    def options(self) -> list[tuple[Number, Action]]:
        """The first hero's actions and their risks, best first; none if the monsters begin."""
        return [] if self.turn else self._best_play.ranked(self.start, 0)

    def first_action(self) -> Action:
        """What best play opens with. If the monsters begin, that is a potion or nothing."""
        return self.plans()[self.start][self.turn]

    def odds(self, first: Action | None = None) -> Odds:
        """The result of best play, after a given first action if there is one."""
        return self._odds(self.start, first)

    def odds_without_cards(self) -> Odds:
        return self._odds(self._bare)

    def cards_alone(self) -> list[CardAlone]:
        """Each card on its own."""
        return [CardAlone(*card, self._odds(self._opening((card,), 1))) for card in self._alone]

    def order(self) -> list[Figure]:
        """The first hero's targets one after another, while nobody is hurt and no card played."""
        party, monsters = self._bare
        left, order = list(monsters), []
        while left:
            target = self._best_play.ranked((party, tuple(left)), 0)[0][1].target
            assert isinstance(target, Monster)
            order.append(self.rules.kinds[target.kind])
            left.remove(target)
        return order

    def plans(self) -> dict[Position, list[Action]]:
        """The action for each turn of every position that best play can reach."""
        return self._best_play.plans

    def _add_cards(self) -> None:
        for card in dict.fromkeys(self.hands):
            self._opening((card,), 1)
            self._alone.append(card)
        for allowance in range(1, len(self.hands) + 1):
            before = self._best_play.work_left
            self.start, self.allowance = self._opening(self.hands, allowance), allowance
            # Work grows with the ways to choose the cards; a step that cannot finish is not begun.
            growth = (len(self.hands) - allowance) / (allowance + 1)
            if (before - self._best_play.work_left) * growth > self._best_play.work_left:
                return

    def _opening(self, hands: tuple[tuple[int, str], ...], allowance: int) -> Position:
        position = holding(self.rules.party, hands, allowance), self.rules.monsters
        self._best_play.risks(position)
        return position

    def _odds(self, start: Position, first: Action | None = None) -> Odds:
        endings, plays = self._best_play.results(
            start, self.turn, first or self.plans()[start][self.turn]
        )
        zero = self.rules.number(0)
        bodies: dict[tuple[int, ...], Number] = defaultdict(int)
        win = stalemate = defeat = zero
        for (party, monsters), chance in endings.items():
            bodies[party.bodies] += chance
            if not monsters:
                win += chance
            elif any(party.bodies):
                stalemate += chance
            else:
                defeat += chance
        if not self.exact:
            # Rounding must turn neither the certain into the doubtful, nor the reverse.
            win = min(win, 1 - 1e-16) if stalemate or defeat else 1.0
        deaths = sum((p * left.count(0) for left, p in bodies.items()), zero)
        lost = sum((p * (sum(start[0].bodies) - sum(left)) for left, p in bodies.items()), zero)
        return Odds(win, stalemate, deaths, lost, bodies, plays)


def _has_short_fractions(sides: Sides) -> bool:
    """Each wound multiplies the denominator by six for every die thrown."""
    figures = [*sides.heroes, *sides.monsters]
    dice = max(figure.attack_dice + figure.defence_dice for figure in figures)
    return dice * sum(figure.body for figure in figures) <= _MAX_EXACT_DICE


def _work(sides: Sides) -> tuple[int, int]:
    """About how much work the fight takes without cards: with free targets, and in fixed order."""
    heroes, monsters = sides
    body, monster_body = (sum(figure.body for figure in side) for side in sides)
    if max(body, monster_body) > MAX_SIDE_BODY:
        raise BadInput(
            tr(
                "{body} Body on one side is too many; the limit is {limit}",
                body=max(body, monster_body),
                limit=MAX_SIDE_BODY,
            )
        )
    kinds = Counter(monsters)
    # A caster may be met at each Body with any number of his spells gone.
    states = {kind: kind.body * (1 + len(set(kind.magic) & set(BLASTS))) for kind in kinds}
    line_ups = prod(comb(states[kind] + count, count) for kind, count in kinds.items()) - 1
    targets = min(len(monsters), sum(kind.body for kind in kinds))
    deepest = max(kind.body for kind in kinds)
    strikes = sum(1 + min(hero.attack_dice, deepest) for hero in heroes)
    losses = 1 + min(body, sum(monster.attack_dice for monster in monsters)) // 2
    # Other blows fall on one hero at a time, but each firestorm leaves every hero in three ways.
    storms = sum("firestorm" in monster.magic for monster in monsters)
    body *= (2 * storms + 1) ** (len(heroes) - 1)
    fixed = body * monster_body * (strikes + losses)
    if fixed > MAX_WORK:
        raise BadInput(
            tr(
                "this fight has about {outcomes:,} outcomes to weigh; the limit is {limit:,}: "
                "name fewer figures or less Body",
                outcomes=fixed,
                limit=MAX_WORK,
            )
        )
    if targets == 1:
        return fixed, fixed
    return body * line_ups * (strikes * (targets + 1) // 2 + losses), fixed
