"""Which cards a plan must or may fetch, and from which chests."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import combinations, permutations
from math import prod
from typing import NamedTuple

from advisor.kalahen.itinerary.plan import PlanRequest
from advisor.kalahen.odds.chests import ChestOdds
from advisor.kalahen.position import Position
from advisor.kalahen.rules import MAX_SERIES, STARS
from advisor.kalahen.rules.cards import KEY, SHIELD, SWORD, Card, has_formula, may_take, parchment
from advisor.kalahen.rules.places import CHESTS, FOREST, TOWER, Place
from advisor.locale.messages import tr
from advisor.reading.errors import NoSolution

BEHIND = {KEY: (TOWER, FOREST), SHIELD: (FOREST,), SWORD: ()}
"""The chests that are closed to a warrior without each piece of equipment."""


class Find(NamedTuple):
    """One search, at any one of `chests`, where `card` lies with the chance `presence`.

    `number` tells apart the searches in a player's own list. Where the chests differ, `presences`
    has a chance for each. An `unnamed` card stands for whichever series the chests will offer,
    and the find that `picks` the series comes before its others.
    """

    card: Card | None
    chests: tuple[Place, ...]
    presence: Fraction = Fraction(1)
    number: int = 0
    presences: tuple[Fraction, ...] = ()
    unnamed: bool = False
    picks: bool = False

    def presence_at(self, chest: Place) -> Fraction:
        return self.presences[self.chests.index(chest)] if self.presences else self.presence


class PlanGoal(NamedTuple):
    """Make all the finds of one of the `choices`, and any `extras` that help; then reach `end`."""

    end: Place
    choices: tuple[tuple[Find, ...], ...] = ((),)
    extras: tuple[Find, ...] = ()
    dragon: bool = False

    @property
    def journey(self) -> bool:
        """Whether there is nothing to do but travel."""
        return not self.dragon and self.choices == ((),)


def goal_for(position: Position, request: PlanRequest) -> PlanGoal:
    """What the request comes to in this position."""
    if request.to:
        return PlanGoal(request.to)
    beliefs = ChestOdds(position)
    if request.visit:
        finds = _own_list(position, beliefs, request.visit)
        cards = [*position.owned, *(find.card for find in finds if find.card)]
        return PlanGoal(position.castle, (finds,), dragon=has_formula(cards))
    require_a_formula(position, beliefs)
    choices = _formulas(position, beliefs, open_chests(position, beliefs))
    return PlanGoal(position.castle, choices, _equipment(position, beliefs, choices), dragon=True)


def require_a_formula(position: Position, beliefs: ChestOdds) -> None:
    """Raises `NoSolution`, with the reason, if the chests within reach can complete no formula."""

    def completes_one(chests: Sequence[Place]) -> bool:
        return any(
            all(_likeliest(card, beliefs, chests).presence for card in cards)
            for cards in missing_parchments(position, beliefs)
        )

    if has_formula(position.owned) or completes_one(open_chests(position, beliefs)):
        return
    if not completes_one(chests_on_board(position)):
        raise NoSolution(
            tr(
                "no formula can be completed: each series open to you (at most {most}) "
                "lacks a parchment that is in no chest on this board",
                most=MAX_SERIES,
            )
        )
    if _unobtainable_pass(position, beliefs) == KEY:
        raise NoSolution(tr("the Tower needs a key, and no chest within reach can hold one"))
    raise NoSolution(tr("the Forest needs a shield, and no chest within reach can hold one"))


def chests_on_board(position: Position, but: Sequence[Place] = ()) -> list[Place]:
    places = position.board.places
    return [c for c in CHESTS if (TOWER if c == FOREST else c) in places and c not in but]


def open_chests(position: Position, beliefs: ChestOdds) -> list[Place]:
    """The chests that the warrior can hope to reach."""
    lacking = _unobtainable_pass(position, beliefs)
    return chests_on_board(position, but=BEHIND[lacking] if lacking else ())


def _unobtainable_pass(position: Position, beliefs: ChestOdds) -> Card | None:
    """The key, or else the shield, if it is neither in hand nor in a chest that is open without."""
    for card in (KEY, SHIELD):
        chests = chests_on_board(position, but=BEHIND[card])
        if card not in position.cards and not _likeliest(card, beliefs, chests).presence:
            return card
    return None


def missing_parchments(position: Position, beliefs: ChestOdds) -> Iterator[list[Card]]:
    """The parchments lacking from each series that the holding limit leaves open."""
    for series in beliefs.series:
        cards = [parchment(series, stars) for stars in STARS]
        if may_take(cards[0], position.owned):
            yield [card for card in cards if card not in position.owned]


def _likeliest(card: Card, beliefs: ChestOdds, chests: Sequence[Place]) -> Find:
    chances = {chest: beliefs.chance(card, chest) for chest in chests}
    best = max(chances.values(), default=Fraction(0))
    return Find(card, tuple(chest for chest in chances if chances[chest] == best), best)


def _formulas(
    position: Position, beliefs: ChestOdds, chests: Sequence[Place]
) -> tuple[tuple[Find, ...], ...]:
    if has_formula(position.owned):
        return ((),)
    choices: list[tuple[Find, ...]] = []
    for cards in missing_parchments(position, beliefs):
        finds = tuple(_likeliest(card, beliefs, chests) for card in cards)
        if _presence(finds) and not any(_outdoes(other, finds) for other in choices):
            choices = [other for other in choices if not _outdoes(finds, other)] + [finds]
    return tuple(choices)


def _presence(finds: Iterable[Find]) -> Fraction:
    return Fraction(prod(find.presence for find in finds))


def _outdoes(one: tuple[Find, ...], other: tuple[Find, ...]) -> bool:
    """Whether a series is likelier in no more searches, or as likely and in all the same chests."""
    if len(one) > len(other) or _presence(one) != _presence(other):
        return len(one) <= len(other) and _presence(one) > _presence(other)
    return any(
        all(set(mine.chests) >= set(theirs.chests) for mine, theirs in zip(one, some, strict=True))
        for some in combinations(other, len(one))
    )


def _equipment(
    position: Position, beliefs: ChestOdds, choices: tuple[tuple[Find, ...], ...]
) -> tuple[Find, ...]:
    """Whatever is sure to be found, and whatever the Tower or the Forest may call for."""
    chests = {chest for finds in choices for find in finds for chest in find.chests}
    equipment = []
    for card, behind in BEHIND.items():
        find = _likeliest(card, beliefs, chests_on_board(position, but=behind))
        needed = find.presence and chests.intersection(behind)
        if card not in position.cards and (find.presence == 1 or needed):
            equipment.append(find)
    return tuple(equipment)


def _own_list(position: Position, beliefs: ChestOdds, visit: Sequence[Place]) -> tuple[Find, ...]:
    """A card for each listed chest: what lets the warrior in, then a formula, then weapons."""
    passes = [
        card
        for card, behind in BEHIND.items()
        if card not in position.cards and not set(behind).isdisjoint(visit)
    ]
    formulas = [] if has_formula(position.owned) else list(missing_parchments(position, beliefs))
    for lists in ([passes + cards for cards in formulas], [passes]):
        if ways := [way for cards in lists for way in _share_out(cards, visit, beliefs)]:
            finds = max(ways, key=lambda way: _presence(way.values()))
            break
    else:
        raise NoSolution(
            tr("the Tower needs a key: add to the list a chest that may hold one")
            if KEY in passes
            else tr("the Forest needs a shield: add to the list a chest that may hold one")
        )
    wanted = [card for card in (KEY, SHIELD, SWORD) if card not in position.cards]
    wanted += [card for cards in sorted(formulas, key=len) for card in cards]
    for number, chest in enumerate(visit):
        held = [*position.owned, *(find.card for find in finds.values() if find.card)]
        sure = (c for c in wanted if c not in held and may_take(c, held))
        card = next((c for c in sure if beliefs.chance(c, chest) == 1), None)
        finds.setdefault(number, Find(card, (chest,), number=number))
    return tuple(finds[number] for number in range(len(visit)))


def _share_out(
    cards: Sequence[Card], visit: Sequence[Place], beliefs: ChestOdds
) -> Iterator[dict[int, Find]]:
    for numbers in permutations(range(len(visit)), len(cards)):
        finds = {
            number: Find(card, (visit[number],), beliefs.chance(card, visit[number]), number)
            for card, number in zip(cards, numbers, strict=True)
        }
        if all(find.presence for find in finds.values()):
            yield finds
