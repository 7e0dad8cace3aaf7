"""A typed line taken apart: its clauses, their verbs, and the places and cards that they name."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from itertools import combinations
from typing import NamedTuple

from advisor.kalahen.cards import ITEM_NAMES, POTION, PURSE, Card, parse_card, series_of
from advisor.kalahen.places import PLACE_NAMES, TERRAIN_NAMES, Place
from advisor.kalahen.position import Position
from advisor.kalahen.rings import parse_rings
from advisor.kalahen.special_dice import DICE, Roll, dice_text, parse_faces, without
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import Vocabulary, fold
from advisor.wording import table as words
from advisor.wording.kalahen import NOTHING

VERBS = Vocabulary(
    "word", {**words.COMMANDS, **words.ANSWERS, **words.ACTIONS, **words.REPORTS, **words.NOTES}
)
_SPELT = {fold(name): VERBS.parse(name) for name in VERBS.spellings()}
"""A vocabulary ignores spaces, and would read `invite D` as `invited`."""
_LONGEST_VERB = 3
_CARD_LISTS = ("saw", "cards", "chest", "store", "rival", "gone")
_ALIKE = 0.65
"""Two names this similar are taken for one and a slip of the finger."""


class Clause(NamedTuple):
    """`verb` is empty for a bare answer."""

    verb: str
    rest: str

    def require_bare(self) -> None:
        """Refuse words after a verb that takes none."""
        if self.rest:
            raise BadInput(f"{quoted(self.rest)} does not belong after {self.verb}")


def parse_clause(text: str) -> Clause:
    """`moved to 3` is walk and `to 3`."""
    typed = re.sub(r"^([a-z]+)([+-])(?=\w)", r"\1 \2", fold(text)).split()
    for length in range(min(_LONGEST_VERB, len(typed)), 0, -1):
        if verb := _SPELT.get(" ".join(typed[:length])):
            return Clause(verb, " ".join(typed[length:]))
    return Clause("", fold(text))


class Line:
    """The clauses of a line. Commas part them, but also the items of a list."""

    def __init__(self, text: str) -> None:
        self._parts = [part for part in re.split("[,;]", fold(text)) if part.strip()]
        self.last = ""

    def __bool__(self) -> bool:
        return bool(self._parts)

    def take(self, *, cards_due: bool = False, dice_due: bool = False) -> Clause:
        """The next clause. What is due tells how to read one that has no verb."""
        self.last = self._parts.pop(0).strip()
        verb, rest = parse_clause(self.last)
        if cards_due and _is_cards(self.last):
            verb, rest = "", self.last
        of_cards = verb in _CARD_LISTS or (cards_due and not verb)
        of_dice = verb in ("threw", "rolled") or (dice_due and not verb)
        # In `keep 3 3, 2` the comma parts the dice kept from the one thrown.
        of_dice |= verb in ("keep", "reroll") and " " not in rest
        while self._parts and _continues(rest, self._parts[0].strip(), of_cards, of_dice):
            rest = f"{rest} {self._parts.pop(0).strip()}"
        return Clause(verb, rest)


def reads_as(parse: Callable[[str], object], text: str) -> bool:
    """Whether a parser finds anything in a text."""
    try:
        return bool(parse(text))
    except BadInput:
        return False


def _continues(listed: str, part: str, of_cards: bool, of_dice: bool) -> bool:
    if of_cards and _is_cards(part):
        return True
    if not listed or parse_clause(part).verb:
        return False
    if of_dice and reads_as(lambda text: len(parse_faces(text)) == 1, part):
        return reads_as(lambda text: len(parse_faces(text)) <= DICE, f"{listed} {part}")
    ends = (listed.split()[-1], part)
    return any(all(reads_as(kind, end) for end in ends) for kind in (_colours, TERRAIN_NAMES.find))


def _colours(text: str) -> int:
    return parse_rings(text).size


def _is_cards(text: str) -> bool:
    # `life 3` would pass for a parchment, and the teleport card shares its name with a move.
    return parse_clause(text).verb in ("", "teleport") and reads_as(
        lambda cards: [parse_card(word.strip("+-!")) for word in card_words(cards)], text
    )


def unlinked(text: str) -> str:
    """`to 3` is `3`; but a lone `a` is castle A."""
    first, _, rest = text.partition(" ")
    return rest if rest and first in words.LINKS else text


def is_one_of(text: str, names: Iterable[str]) -> bool:
    return text in map(fold, names)


def parse_place(text: str, position: Position) -> Place:
    """A place, or `home`."""
    text = unlinked(text)
    return position.castle if is_one_of(text, words.HOME) else PLACE_NAMES.parse(text)


def place_and_rest(text: str, position: Position) -> tuple[Place, str]:
    """A place, whose name may be several words, and what follows it."""
    typed = unlinked(text).split()
    for length in range(len(typed), 1, -1):
        if place := PLACE_NAMES.find(" ".join(typed[:length])):
            return place, unlinked(" ".join(typed[length:]))
    return parse_place("".join(typed[:1]), position), unlinked(" ".join(typed[1:]))


def parse_keep(clause: Clause, dice: Roll) -> Roll:
    """The dice kept, by `keep 3 3`, `reroll 1p`, `stop` or `none`."""
    verb, rest = clause
    if verb in ("stop", "no"):
        clause.require_bare()
        return dice if verb == "stop" else ()
    if verb not in ("", "keep", "reroll"):
        raise BadInput(f"{verb} is no answer here; name the dice to keep, or none, or stop")
    if not rest:
        raise BadInput(f"name the dice to {verb or 'keep'}, or all, or none")
    whole = {"stop": dice, "no": ()}.get(VERBS.find(rest) or "")
    named = parse_faces(rest) if whole is None else whole
    if named not in combinations(dice, len(named)):
        raise BadInput(f"{dice_text(named)} is not among the dice, which show {dice_text(dice)}")
    return without(dice, named) if verb == "reroll" else named


def card_words(text: str) -> list[str]:
    """`owl 1 key potion: 3` is three cards."""
    joined = re.sub(r"(?<=[^\d\s])[\s:]+(?=\d)", ":", text.replace(",", " "))
    joined = re.sub(r"(?<!\S)([+-]) ", r"\1", joined)
    return [word for word in joined.split() if word not in (*NOTHING, "and", "et", "the")]


def known_series(position: Position) -> set[str]:
    """The series that the deck or the player has named."""
    piles = [position.deck.cards, position.owned, position.gone]
    piles += [chest.cards for chest in position.chests.values()]
    piles += [rival.cards + rival.stored_cards for rival in position.rivals]
    return series_of(card for pile in piles for card in pile)


def spotted_card(word: str, position: Position) -> Card:
    """A card, of any series. A new name that is close to a known one must end in `!`."""
    card = parse_card(word.removesuffix("!"))
    if card.series and not word.endswith("!") and card.series not in known_series(position):
        valued = [n for n in ITEM_NAMES.spellings() if ITEM_NAMES.find(n) in (POTION, PURSE)]
        names = sorted(n for n in (*known_series(position), *valued) if n[0] == card.series[0])
        for nearest in get_close_matches(card.series, names, 1, _ALIKE):
            raise BadInput(
                f"{quoted(card.series)} is not a series yet; did you mean {nearest}:{card.value}? "
                f"For a new series write {card}!"
            )
    return card


def amended(
    held: Iterable[str], typed: list[str], parse: Callable[[str], Iterable[str]]
) -> list[str]:
    """A list given whole, or as changes to the one held: `+key -sword`."""
    changes = bool(typed) and typed[0][0] in "+-"
    items, sign = list(held) if changes else [], "+"
    for word in typed:
        if word[0] in "+-" and not changes:
            raise BadInput(f"{quoted(word)} is a change in a whole list; give one or the other")
        sign = word[0] if word[0] in "+-" else sign
        for item in parse(word.lstrip("+-")):
            if sign == "+":
                items.append(item)
            elif item in items:
                items.remove(item)
            else:
                raise BadInput(
                    f"no {item} is there to remove, only {', '.join(items) or 'nothing'}"
                )
    return items


def amended_cards(held: Iterable[object], text: str, position: Position) -> list[str]:
    """The cards that a text lists, or leaves of those held."""
    return amended(map(str, held), card_words(text), lambda w: [str(spotted_card(w, position))])
