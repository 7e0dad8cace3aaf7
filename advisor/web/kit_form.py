"""The panel that corrects one warrior: each value that was changed becomes a correction."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from advisor.kalahen import rules
from advisor.kalahen.files.warrior_reader import parse_rival_name
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.deck import BACKS
from advisor.kalahen.rules.places import Place
from advisor.kalahen.table import steps
from advisor.kalahen.table.draft import Draft
from advisor.kalahen.table.steps import Amount, ListChange
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.web.card_tiles import MOST_ALIKE, counted_cards
from advisor.web.fields import Fields
from advisor.web.menu import counted_rings

T = TypeVar("T", Card, str)
_UNKNOWN = "unknown"


def warrior_of(position: Position, castle: Place) -> Position | Rival:
    warriors: list[Position | Rival] = [position, *position.rivals]
    for warrior in warriors:
        if warrior.castle == castle:
            return warrior
    raise BadInput(tr("no rival has castle {castle}", castle=castle))


def correct_kit(draft: Draft, castle: Place, form: Fields) -> None:
    was = warrior_of(draft.now.position, castle)
    rival = castle if isinstance(was, Rival) else None
    for key in ("life", "gold", "experience"):
        if (value := form.whole(key, 0, rules.MAX_GOLD)) != getattr(was, key):
            draft.take(steps.SetNumber(key, Amount(value), rival))
    if (stored := counted_cards(form, "stored")) != tuple(sorted(was.stored_cards)):
        draft.take(steps.SetCards(_change(was.stored_cards, stored), True, rival))
    held = warrior_of(draft.now.position, castle).cards
    if (carried := _merged(was.cards, counted_cards(form, "cards"), held)) != sorted(held):
        draft.take(steps.SetCards(_change(held, carried), False, rival))
    if isinstance(was, Rival):
        _correct_rival(draft, was, form)
    else:
        _correct_own(draft, was, form)


def _correct_own(draft: Draft, was: Position, form: Fields) -> None:
    for name, held in (("rings", was.rings), ("reserve", was.stored_rings)):
        if (rings := counted_rings(form, name)) != held:
            change = ListChange(tuple(rings.colours()), whole=True)
            draft.take(steps.SetRings(change, stored=name == "reserve"))
    if ("rested" in form) != was.rested:
        draft.take(steps.SetValue("rested", None if was.rested else "yes"))
    if (attacked := form.text("attacked") or None) != was.attacked:
        draft.take(steps.SetValue("attacked", attacked))


def _correct_rival(draft: Draft, was: Rival, form: Fields) -> None:
    castle = was.castle
    for name, rings in (("rings", was.rings), ("reserve", was.stored_rings)):
        if (count := form.whole(name, 0, rules.MAX_STORED_RINGS)) != rings.size:
            draft.take(steps.SetRings(Amount(count), name == "reserve", castle))
    counts = {back: form.whole(f"backs/{back}", 0, MOST_ALIKE, 0) for back in (*BACKS, _UNKNOWN)}
    shown, held = _backs(was), _backs(draft.now.position.rival(castle))
    backs = sorted(Counter(counts).elements())
    # A player who lowers a back has seen which card came to light, where the notes only guess.
    if not Counter(shown) - Counter(backs):
        backs = _merged(shown, backs, held)
    if backs != sorted(held):
        known = tuple(back for back in backs if back != _UNKNOWN)
        draft.take(steps.RivalBacks(castle, ListChange(known, whole=True)))
        draft.take(steps.SetNumber("hidden", Amount(len(backs)), castle))
    if (name := parse_rival_name(form.text("name"))) not in ("", was.name):
        draft.take(steps.ListRival(castle, name))


def _backs(rival: Rival) -> list[str]:
    return [*rival.backs, *[_UNKNOWN] * (rival.hidden - len(rival.backs))]


def _merged(shown: Iterable[T], entered: Iterable[T], held: Iterable[T]) -> list[T]:
    """The player's changes to what was `shown`, on top of what is `held` now.

    A card put in store leaves the hand by itself, and a card turned up takes its back with it. The
    player may have removed one of those too, and must not lose it twice.
    """
    was, wanted, now = Counter(shown), Counter(entered), Counter(held)
    return sorted((now + (wanted - was) - ((was - wanted) - (was - now))).elements())


def _change(held: Iterable[Card], wanted: Iterable[Card]) -> ListChange[Card]:
    """Card by card, since a whole new list would say that a rival has nothing face down."""
    old, new = Counter(held), Counter(wanted)
    return ListChange(tuple((new - old).elements()), tuple((old - new).elements()))
