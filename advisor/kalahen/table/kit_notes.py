"""Notes on what one warrior has, as changes to that warrior's keys in the position file."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from advisor.kalahen import rules
from advisor.kalahen.engine.reports import assorted
from advisor.kalahen.files.position_reader import BACK_NAMES
from advisor.kalahen.files.position_writer import Values
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import POTION, PURSE, Card, parse_card
from advisor.kalahen.rules.deck import BACK_OF, BACKS
from advisor.kalahen.rules.rings import parse_rings
from advisor.kalahen.table.card_lists import amended, amended_cards, is_change
from advisor.kalahen.table.clauses import Clause, parse_clause, reads_as, typed_list
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import NOTHING
from advisor.reading.numbers import parse_whole
from advisor.wording import table as words

_RING_WORD = rf"\b(?:{'|'.join(words.RING)})\b"


class KitNotes:
    """Changes `values`, the keys of the player or of one rival."""

    def __init__(self, values: Values, position: Position) -> None:
        self.values, self._position = values, position

    def note(self, clause: Clause) -> None:
        """Take in a clause such as `life -2`, `rings rry` or `store +owl1`."""
        values, (key, text) = self.values, clause
        if not text:
            raise BadInput(f"{key} needs a value; see help")
        if key in ("life", "gold", "experience"):
            values[key] = _number(values.get(key, 0), text)
        elif key == "rings":
            values[key] = self._rings(values.get(key, []), text)
        elif key == "cards":
            self._cards(text)
        elif key == "store":
            self._store(text)
        else:
            raise BadInput(f"{quoted(key or text)} cannot be noted; see help")

    def give_up(self, card: str) -> None:
        """Take a card out of the hand, if the notes have it there."""
        if card in self.values.get("cards", []):
            self.values["cards"].remove(card)

    def _rings(self, held: list[str], text: str) -> list[str]:
        typed = text.replace("+ ", "+").replace("- ", "-").replace(" +", "|+").replace(" -", "|-")
        changes = [] if text in NOTHING else typed.split("|")
        return amended(held, changes, lambda colours: parse_rings(colours).colours())

    def _cards(self, text: str) -> None:
        self.values["cards"] = amended_cards(self.values.get("cards", []), text, self._position)

    def _store(self, text: str) -> None:
        if text in NOTHING:
            self.values.pop("store", None)
            return
        store, (key, rest) = self.values.setdefault("store", {}), parse_clause(text)
        if key not in ("rings", "cards"):
            rest = re.sub(_RING_WORD, "", text).strip()
            of_rings = _is_count(rest) or reads_as(parse_rings, rest.replace("-", " "))
            key, rest = ("rings", rest) if of_rings else ("cards", text)
        if not rest:
            raise BadInput(f"{key} needs a value; see help")
        held = store.get(key, [])
        if key == "rings":
            store[key] = self._rings(held, rest)
        else:
            store[key] = amended_cards(held, rest, self._position)
            for card in _gained(held, store[key]):
                self.give_up(card)


class RivalNotes(KitNotes):
    """A rival's rings may go by their number, and a card that comes to light was face down."""

    def note(self, clause: Clause) -> None:
        values, (key, text) = self.values, clause
        if key == "hidden" and text:
            change = _number(self._hidden, text) - self._hidden
            if self._hidden + change < 0:
                raise BadInput(f"rival {values['castle']} has only {self._hidden} face down")
            for _ in range(-change):
                self.lose_face_down(BACKS)
            values[key] = self._hidden + max(0, change)
        elif key == "backs" and text:
            backs = amended(self._backs, typed_list(text), lambda word: [BACK_NAMES.parse(word)])
            unknown = self._hidden - len(self._backs) if is_change(text) else 0
            values |= {"hidden": len(backs) + unknown, "backs": backs}
        elif key == "shows" and text:
            self.show(amended_cards([], text, self._position))
        elif key == "deposits" and text:
            self._store(f"cards +{text.removeprefix('+')}")
        else:
            super().note(clause)

    def show(self, cards: list[str]) -> None:
        """The rival is seen to carry these cards, which may be known already."""
        for card in _gained(self.values.get("cards", []), cards):
            self._turn_up(card)
            self.values.setdefault("cards", []).append(card)

    def give_up(self, card: str) -> None:
        self.show([card])
        super().give_up(card)

    def use(self, name: str) -> None:
        self.give_up(name)
        card = parse_card(name)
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

    def rob(self, loser: "RivalNotes", text: str) -> None:
        """Take a ring, a card that was seen, or one face down, whose back `text` may give."""
        if re.search(_RING_WORD, text):
            held, colour = loser.values["rings"], re.sub(_RING_WORD, "", text)
            ring = parse_rings(colour).colours()[:1] or held[:1]
            if not held:
                raise BadInput(f"rival {loser.values['castle']} has no ring; correct that first")
            # The colours of a rival's rings may be guesses, so only the count must add up.
            loser.values["rings"] = _gained(ring, held)[: len(held) - 1]
            self.values["rings"] = self.values["rings"] + ring
        elif text and not BACK_NAMES.find(text):
            for card in amended_cards([], text, self._position):
                loser.give_up(card)
                self.values.setdefault("cards", []).append(card)
        else:
            self.gain_face_down(loser._lose_unseen(BACK_NAMES.find(text)))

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

    def _turn_up(self, name: str) -> bool:
        """Remove the face-down card that has proved to be this one, if any can be."""
        card = parse_card(name)
        # The stand-in deck's items are invented, so their backs are no more than likely.
        invented = self._position.deck.stand_in and not card.series
        possible = _possible_backs(card, self._position)
        return self.lose_face_down(possible) or (invented and self.lose_face_down(BACKS))

    def _rings(self, held: list[str], text: str) -> list[str]:
        if not _is_count(text):
            return super()._rings(held, text)
        count = parse_whole(_number(len(held), text), 0, rules.MAX_STORED_RINGS)
        return held[:count] + assorted(count).colours()[len(held) :]

    def _cards(self, text: str) -> None:
        held = self.values.get("cards", [])
        self.values["cards"] = amended_cards(held, text, self._position, self._turn_up)
        for card in _gained(held, self.values["cards"]):
            self._turn_up(card)
        if text in NOTHING:
            self.values |= {"hidden": 0, "backs": []}


def _number(held: int, text: str) -> int:
    """`9` is nine, and `-2` two fewer."""
    number = parse_whole(text.replace(" ", ""), -rules.MAX_GOLD, rules.MAX_GOLD)
    return held + number if is_change(text) else number


def _is_count(text: str) -> bool:
    return bool(re.fullmatch(r"[+-]? ?\d+", text))


def _gained(before: Iterable[str], after: Iterable[str]) -> list[str]:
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
