"""Corrections of what one warrior has, as changes to that warrior's keys in the position file."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from advisor.kalahen import rules
from advisor.kalahen.engine.observed import assorted
from advisor.kalahen.files.position_writer import Values
from advisor.kalahen.position import Position, rival_text
from advisor.kalahen.rules.cards import POTION, PURSE, Card, card_label, parse_card, written_card
from advisor.kalahen.rules.deck import BACK_OF, BACKS
from advisor.kalahen.rules.rings import Rings, colour_text
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Amount, KitCorrection, ListChange
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, located
from advisor.reading.numbers import parse_whole

T = TypeVar("T")
_LIMITS = {
    "life": (Message("life", "what is corrected"), 1, rules.MAX_LIFE),
    "gold": (Message("gold", "what is corrected"), 0, rules.MAX_GOLD),
}
"""The commonest slips are refused in a player's words, before the file's reader names a key."""


class Kit:
    """Changes `values`, the keys of the player or of one rival."""

    def __init__(self, values: Values, position: Position) -> None:
        self.values, self._position = values, position

    def correct(self, step: KitCorrection) -> None:
        values = self.values
        match step:
            case steps.SetNumber(key, amount):
                values[key] = amount.applied(values.get(key, 0))
                if key in _LIMITS:
                    name, least, most = _LIMITS[key]
                    with located(name()):
                        parse_whole(values[key], least, most)
            case steps.SetRings(change, stored):
                holder = values.setdefault("store", {}) if stored else values
                holder["rings"] = self._rings(holder.get("rings", []), change)
            case steps.SetCards(change, stored=False):
                self._carry(change)
            case steps.SetCards(change):
                for card in change_cards(values.setdefault("store", {}), "cards", change):
                    self.give_up(card)
            case steps.EmptyStore():
                values.pop("store", None)

    def give_up(self, card: Card) -> None:
        """Take a card out of the hand, if the notes have it there."""
        change_cards(self.values, "cards", ListChange(removed=(card,)), lambda _: True)

    def _rings(self, held: list[str], change: ListChange[str] | Amount) -> list[str]:
        if isinstance(change, Amount):
            raise BadInput(tr("give your rings by their colours, like rings rry"))
        return change.applied(held, colour_text)

    def _carry(self, change: ListChange[Card]) -> None:
        change_cards(self.values, "cards", change)


class RivalKit(Kit):
    """A rival's rings may go by their number, and a card that comes to light was face down."""

    def correct(self, step: KitCorrection) -> None:
        if not isinstance(step, steps.SetNumber) or step.key != "hidden":
            return super().correct(step)
        count = step.amount.applied(self._hidden)
        if count < 0:
            raise BadInput(
                tr("{rival} has only {count} face down", rival=self.text, count=self._hidden)
            )
        for _ in range(self._hidden - count):
            self.lose_face_down(BACKS)
        self.values["hidden"] = count
        return None

    @property
    def text(self) -> str:
        return rival_text(self._position, self.values["castle"])

    def set_backs(self, change: ListChange[str]) -> None:
        backs = change.applied(self._backs, colour_text)
        unknown = 0 if change.whole else self._hidden - len(self._backs)
        self.values |= {"hidden": len(backs) + unknown, "backs": backs}

    def show(self, cards: Iterable[Card]) -> None:
        """The rival is seen to carry these cards, which may be known already."""
        self._carry(ListChange(tuple(_gained(_cards(self.values, "cards"), cards))))

    def give_up(self, card: Card) -> None:
        self.show([card])
        super().give_up(card)

    def use(self, card: Card) -> None:
        self.give_up(card)
        if card.kind == POTION:
            self.values["life"] = rules.healed(self.values["life"], card.value)
        elif card.kind == PURSE:
            self.values["gold"] += card.value

    def gain_face_down(self, back: str | None) -> None:
        self.values["hidden"] = self._hidden + 1
        if back:
            self.values["backs"] = [*self._backs, back]

    def lose_face_down(self, possible: Collection[str]) -> bool:
        """Remove a card with one of these backs, if there can be one.

        Where it may have had any of several, none of those is sure to be left.
        """
        held = set(self._backs).intersection(possible)
        if not held and self._hidden == len(self._backs):
            return False
        self.values |= {"hidden": self._hidden - 1, "backs": _gained(held, self._backs)}
        return True

    def rob(self, loser: "RivalKit", loot: Rings | list[Card] | str | None) -> None:
        if isinstance(loot, Rings):
            held = loser.values["rings"]
            if not held:
                raise BadInput(tr("{rival} has no ring; correct that first", rival=loser.text))
            ring = loot.colours()[:1] or held[:1]
            # The colours of a rival's rings may be guesses, so only the count must add up.
            loser.values["rings"] = _gained(ring, held)[: len(held) - 1]
            self.values["rings"] = self.values["rings"] + ring
        elif isinstance(loot, list):
            for card in loot:
                loser.give_up(card)
                change_cards(self.values, "cards", ListChange((card,)))
        else:
            self.gain_face_down(loser._lose_unseen(loot))

    @property
    def _hidden(self) -> int:
        return int(self.values.get("hidden", 0))

    @property
    def _backs(self) -> list[str]:
        return list(self.values.get("backs", []))

    def _lose_unseen(self, back: str | None) -> str | None:
        """Any card may be the one that went, so none is known any more. Tells its back, if sure."""
        for card in self.values.pop("cards", []):
            backs = _possible_backs(parse_card(card), self._position)
            self.gain_face_down(backs.pop() if len(backs) == 1 else None)
        if len(self._backs) == self._hidden and len(set(self._backs)) == 1:
            back = back or self._backs[0]
        self.lose_face_down([back] if back else BACKS)
        return back

    def _turn_up(self, card: Card) -> bool:
        """Remove the face-down card that has proved to be this one, if any can be."""
        # The stand-in deck's items are invented, so their backs are no more than likely.
        invented = self._position.deck.stand_in and not card.series
        possible = _possible_backs(card, self._position)
        return self.lose_face_down(possible) or (invented and self.lose_face_down(BACKS))

    def _rings(self, held: list[str], change: ListChange[str] | Amount) -> list[str]:
        if not isinstance(change, Amount):
            return super()._rings(held, change)
        count = parse_whole(change.applied(len(held)), 0, rules.MAX_STORED_RINGS)
        return held[:count] + assorted(count).colours()[len(held) :]

    def _carry(self, change: ListChange[Card]) -> None:
        for card in change_cards(self.values, "cards", change, self._turn_up):
            self._turn_up(card)
        if change.whole and not change.added:
            self.values |= {"hidden": 0, "backs": []}


def change_cards(
    values: Values,
    key: str,
    change: ListChange[Card],
    remove_unlisted: Callable[[Card], bool] = lambda _: False,
) -> list[Card]:
    """Change a list of cards among a position's keys, and tell which cards it gained."""
    held = _cards(values, key)
    cards = change.applied(held, card_label, remove_unlisted)
    values[key] = list(map(written_card, cards))
    return _gained(held, cards)


def _cards(values: Values, key: str) -> list[Card]:
    return list(map(parse_card, values.get(key, [])))


def _gained(before: Iterable[T], after: Iterable[T]) -> list[T]:
    return list((Counter(after) - Counter(before)).elements())


def _possible_backs(card: Card, position: Position) -> set[str]:
    """The backs of such cards in the deck, and of the chests that one may have been taken from."""
    deck = position.deck
    # A series that the player has named stands for one of the deck's.
    renamed = card.series and card not in deck.cards
    alike = [c for c in deck.cards if c.series and c.value == card.value] if renamed else [card]
    backs = {back for back in BACKS if set(alike).intersection(deck.pile(back))}
    for place, chest in position.chests.items():
        if chest.taken and card in chest.cards:
            backs.add(BACK_OF[place])
    return backs or set(BACKS)
