"""Which cards a plan must or may fetch, and from which chests."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations
from math import prod
from typing import NamedTuple

from advisor.kalahen.beliefs import Beliefs
from advisor.kalahen.cards import KEY, SHIELD, SWORD, Card, has_formula, may_take, parchment
from advisor.kalahen.itinerary.plan import Request
from advisor.kalahen.places import CHESTS, FOREST, TOWER, Place
from advisor.kalahen.position import Position
from advisor.kalahen.rules import MAX_SERIES, STARS
from advisor.reading.errors import NoSolution


class Find(NamedTuple):
    """One search, at any one of `chests`, where `card` lies with the chance `presence`.

    `number` tells apart the searches in a player's own list.
    """

    card: Card | None
    chests: tuple[Place, ...]
    presence: Fraction = Fraction(1)
    number: int = 0


class Goal(NamedTuple):
    """Make all the finds of one of the `choices`, and any `extras` that help; then reach `end`."""

    end: Place
    choices: tuple[tuple[Find, ...], ...] = ((),)
    extras: tuple[Find, ...] = ()
    dragon: bool = False

    @property
    def journey(self) -> bool:
        """Whether there is nothing to do but travel."""
        return not self.dragon and self.choices == ((),)


def goal_for(position: Position, request: Request) -> Goal:
    """What the request comes to in this position."""
    if request.to:
        return Goal(request.to)
    beliefs = Beliefs(position)
    if request.visit:
        finds = _own_list(position, beliefs, request.visit)
        cards = [*position.owned, *(find.card for find in finds if find.card)]
        return Goal(position.castle, (finds,), dragon=has_formula(cards))
    choices = _formulas(position, beliefs)
    return Goal(position.castle, choices, _equipment(position, beliefs, choices), dragon=True)


def _missing(position: Position, beliefs: Beliefs) -> Iterator[list[Card]]:
    """The parchments lacking from each series that the holding limit leaves open."""
    for series in beliefs.series:
        cards = [parchment(series, stars) for stars in STARS]
        if may_take(cards[0], position.owned):
            yield [card for card in cards if card not in position.owned]


def _likeliest(card: Card, position: Position, beliefs: Beliefs, chests: Sequence[Place]) -> Find:
    places = position.board.places
    chances = {
        c: beliefs.chance(card, c) for c in chests if (TOWER if c == FOREST else c) in places
    }
    best = max(chances.values(), default=Fraction(0))
    return Find(card, tuple(chest for chest in chances if chances[chest] == best), best)


def _formulas(position: Position, beliefs: Beliefs) -> tuple[tuple[Find, ...], ...]:
    if has_formula(position.owned):
        return ((),)
    # Series that call for the same searches with the same odds are one choice.
    choices: dict[object, tuple[Find, ...]] = {}
    for cards in _missing(position, beliefs):
        finds = tuple(_likeliest(card, position, beliefs, CHESTS) for card in cards)
        if all(find.presence for find in finds):
            choices.setdefault(tuple(find[1:] for find in finds), finds)
    if not choices:
        raise NoSolution(
            "no formula can be completed: each series open to you "
            f"(you may hold {MAX_SERIES}) lacks a parchment that is in no chest on this board"
        )
    return tuple(choices.values())


def _equipment(
    position: Position, beliefs: Beliefs, choices: tuple[tuple[Find, ...], ...]
) -> tuple[Find, ...]:
    """Whatever is sure to be found, and whatever the Tower or the Forest may call for."""
    chests = {chest for finds in choices for find in finds for chest in find.chests}
    needed = {KEY: bool(chests & {TOWER, FOREST}), SHIELD: FOREST in chests, SWORD: False}
    behind = {KEY: (TOWER, FOREST), SHIELD: (FOREST,), SWORD: ()}
    finds = {
        card: _likeliest(card, position, beliefs, [c for c in CHESTS if c not in behind[card]])
        for card in needed
        if card not in position.cards
    }
    return tuple(f for card, f in finds.items() if f.presence == 1 or (needed[card] and f.presence))


def _own_list(position: Position, beliefs: Beliefs, visit: Sequence[Place]) -> tuple[Find, ...]:
    """A card for each listed chest: what lets the warrior in, then a formula, then weapons."""
    passes = [KEY] * bool({TOWER, FOREST} & set(visit)) + [SHIELD] * (FOREST in visit)
    passes = [card for card in passes if card not in position.cards]
    formulas = [] if has_formula(position.owned) else list(_missing(position, beliefs))
    for lists in ([passes + cards for cards in formulas], [passes]):
        if ways := [way for cards in lists for way in _share_out(cards, visit, beliefs)]:
            finds = max(ways, key=lambda way: prod(find.presence for find in way.values()))
            break
    else:
        where = (
            "the Tower needs a key" if passes == [KEY] else "the Forest needs a key and a shield"
        )
        raise NoSolution(f"{where}: add to the list a chest that may hold what you lack")
    wanted = [card for card in (KEY, SHIELD, SWORD) if card not in position.cards]
    wanted += [card for cards in sorted(formulas, key=len) for card in cards]
    for number, chest in enumerate(visit):
        held = [*position.owned, *(find.card for find in finds.values() if find.card)]
        sure = (c for c in wanted if c not in held and may_take(c, held))
        card = next((c for c in sure if beliefs.chance(c, chest) == 1), None)
        finds.setdefault(number, Find(card, (chest,), number=number))
    return tuple(finds[number] for number in range(len(visit)))


def _share_out(
    cards: Sequence[Card], visit: Sequence[Place], beliefs: Beliefs
) -> Iterator[dict[int, Find]]:
    for numbers in permutations(range(len(visit)), len(cards)):
        finds = {
            number: Find(card, (visit[number],), beliefs.chance(card, visit[number]), number)
            for card, number in zip(cards, numbers, strict=True)
        }
        if all(find.presence for find in finds.values()):
            yield finds
