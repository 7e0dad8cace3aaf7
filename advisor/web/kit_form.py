"""The panel that corrects one warrior: each value that was changed becomes a correction."""

from collections import Counter
from collections.abc import Iterable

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
    # A card put in store leaves the hand by itself, so the hand is set after the store.
    if (stored := counted_cards(form, "stored")) != tuple(sorted(was.stored_cards)):
        draft.take(steps.SetCards(_change(was.stored_cards, stored), True, rival))
    if (carried := counted_cards(form, "cards")) != tuple(sorted(was.cards)):
        held = warrior_of(draft.now.position, castle).cards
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
    for name, held in (("rings", was.rings), ("reserve", was.stored_rings)):
        if (count := form.whole(name, 0, rules.MAX_STORED_RINGS)) != held.size:
            draft.take(steps.SetRings(Amount(count), name == "reserve", castle))
    backs = [back for back in BACKS for _ in range(form.whole(f"backs/{back}", 0, MOST_ALIKE, 0))]
    hidden = len(backs) + form.whole("backs/unknown", 0, MOST_ALIKE, 0)
    if (tuple(sorted(backs)), hidden) != (was.backs, was.hidden):
        draft.take(steps.RivalBacks(castle, ListChange(tuple(backs), whole=True)))
        draft.take(steps.SetNumber("hidden", Amount(hidden), castle))
    if (name := parse_rival_name(form.text("name"))) not in ("", was.name):
        draft.take(steps.ListRival(castle, name))


def _change(held: Iterable[Card], wanted: Iterable[Card]) -> ListChange[Card]:
    """Card by card, since a whole new list would say that a rival has nothing face down."""
    old, new = Counter(held), Counter(wanted)
    return ListChange(tuple((new - old).elements()), tuple((old - new).elements()))
