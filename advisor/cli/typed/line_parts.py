"""A typed line taken apart: its clauses, their verbs, and whom and which places they name."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from advisor.cli.typed import words
from advisor.cli.typed.card_lists import split_cards
from advisor.kalahen.position import Position, known_series
from advisor.kalahen.rules.cards import parse_card
from advisor.kalahen.rules.places import CASTLE_NAMES, PLACE_NAMES, TERRAIN_NAMES, Place, Terrain
from advisor.kalahen.rules.rings import parse_rings
from advisor.kalahen.rules.special_dice import DICE, Roll, dice_text, parse_faces, without
from advisor.locale.messages import Message, tr, trc
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import NOTHING, Vocabulary, fold, split_words

VERBS = Vocabulary(
    "word", {**words.COMMANDS, **words.ANSWERS, **words.ACTIONS, **words.REPORTS, **words.NOTES}
)
_SPELT = {fold(name): VERBS.parse(name) for name in VERBS.spellings()}
"""A vocabulary ignores spaces, and would read `invite D` as `invited`."""
_NEWS = {fold(name): verb for verb, names in words.RIVAL_NEWS.items() for name in names}
NAME_THE_DICE = Message("name the dice to keep, or none, or stop")
_LONGEST_VERB = 3
_CARD_LISTS = ("saw", "cards", "chest", "store", "gone", "shows", "uses", "deposits")
_MOVING = ("walk", "teleport", "levitate", "at")
_FLYING = ("teleport", "levitate", "voyage")
_OF_A_KIT = ("life", "gold", "experience", "rings", "cards", "store")


class Ambiguous(BadInput):
    """A line with two meanings. The message asks which."""


class Clause(NamedTuple):
    """`verb` is empty for a bare answer."""

    verb: str
    rest: str

    def require_bare(self) -> None:
        """Refuse words after a verb that takes none."""
        if self.rest:
            raise BadInput(tr("{text} does not belong here", text=quoted(self.rest)))


def parse_clause(text: str, verbs: Mapping[str, str] = _SPELT) -> Clause:
    """`moved to 3` is walk and `to 3`."""
    typed = re.sub(r"^([a-z]+)([+-])(?=\w)", r"\1 \2", fold(text)).split()
    for length in range(min(_LONGEST_VERB, len(typed)), 0, -1):
        if verb := verbs.get(" ".join(typed[:length])):
            return Clause(verb, " ".join(typed[length:]))
    return Clause("", fold(text))


def parse_news(text: str) -> Clause:
    """What is said of a rival. A bare place is a `walk`, and any move by magic is `at`."""
    verb, rest = parse_clause(text, _SPELT | _NEWS)
    return Clause("at" if verb in _FLYING else verb or "walk", rest)


class RivalTurn(NamedTuple):
    """`5`, `5 marsh`, `5 teleport`, `5 +` or `+`."""

    to: Place | None
    terrain: Terrain | None
    by_magic: bool
    took_card: bool


def parse_rival_turn(text: str, castle: Place) -> RivalTurn:
    way, took_card = unlinked(text.removesuffix("+").strip()), text.endswith("+")
    if not way and took_card:
        return RivalTurn(None, None, False, took_card)
    start, _, last = way.rpartition(" ")
    terrain, by_magic = TERRAIN_NAMES.find(last), is_magic(last)
    if not start or PLACE_NAMES.find(way) or not (terrain or by_magic):
        start, terrain, by_magic = way, None, False
    to = castle if is_one_of(start, words.HOME) else PLACE_NAMES.parse(start)
    return RivalTurn(to, terrain, by_magic, took_card)


def is_magic(word: str) -> bool:
    return word in words.MAGIC or VERBS.find(word) in _FLYING


class Line:
    """The clauses of a line. Commas part them, but also the items of a list."""

    def __init__(self, text: str, typed: str = "") -> None:
        """`typed` is the line as the player wrote it, if names in `text` have been replaced."""
        self._parts, self._typed = _parts(text), _parts(typed or text)
        self.last = ""
        """The clause last taken, for a complaint to quote."""

    def __bool__(self) -> bool:
        return bool(self._parts)

    def take(
        self,
        position: Position | None = None,
        *,
        cards_due: bool = False,
        card_due: bool = False,
        dice_due: bool = False,
    ) -> Clause:
        """The next clause. What is due tells how to read one that has no verb."""
        self.last = fold(self._typed[-len(self._parts)])
        typed = self._parts.pop(0)
        text = fold(typed)
        series = known_series(position) if position else set()
        verb, rest = clause = parse_clause(text)
        if (cards_due or card_due) and (text in series or _is_cards(text, series)):
            verb, rest = "", text
        elif position:
            verb, rest = _with_subject(clause, typed, position)
        topic = parse_news(castle_and_rest(rest)[1]).verb if verb == "rival" else verb
        of_cards = topic in _CARD_LISTS or (cards_due and not verb)
        of_dice = verb in ("threw", "rolled") or (dice_due and not verb)
        # In `keep 3 3, 2` the comma parts the dice kept from the one thrown.
        of_dice |= verb in ("keep", "reroll") and " " not in rest
        while self._parts:
            part = fold(self._parts[0])
            if not ((of_cards and _is_cards(part, series)) or _continues(rest, part, of_dice)):
                break
            rest = f"{rest} {fold(self._parts.pop(0))}"
        return Clause(verb, rest)


def _parts(text: str) -> list[str]:
    return [part for part in re.split("[,;]", unicodedata.normalize("NFKC", text)) if fold(part)]


def _with_subject(clause: Clause, typed: str, position: Position) -> Clause:
    """`C V1` and `C life 4` are notes on rival C."""
    castle, news = castle_and_rest(clause.rest)
    if not castle or not news or castle == position.castle:
        return clause
    listed = castle in [rival.castle for rival in position.rivals]
    if _is_link(clause, typed, position, rival_a=listed) or clause.verb:
        return clause
    topic, place = parse_news(news)
    moves = topic in _MOVING and reads_as(lambda text: parse_rival_turn(text, castle), place)
    if moves and not listed:
        raise Ambiguous(
            tr(
                "no rival has castle {castle}; say rival {castle} {news}, or walk {place}",
                castle=castle,
                news=news,
                place=place,
            )
        )
    is_note = moves or topic in (*_OF_A_KIT, *words.RIVAL_NEWS)
    return Clause("rival", clause.rest) if is_note else clause


def _is_link(clause: Clause, typed: str, position: Position, *, rival_a: bool) -> bool:
    """Whether `a V1` stands for `à V1`. Where it could as well be about rival A, it is refused."""
    first, _, way = clause.rest.partition(" ")
    if first != "a" or not reads_as(lambda text: place_and_rest(text, position), way):
        return False
    if "à" in typed.lower().split():
        return True
    capital = "A" in typed.split()
    # `A V1` is the rival's move and `va a V1` the player's; `a V1` and `move A V1` may be either.
    in_doubt = clause.verb in _MOVING if capital else not clause.verb
    if rival_a and in_doubt:
        mine = trc("to type", "walk") if clause.verb in ("", "walk") else fold(typed).split()[0]
        raise Ambiguous(tr("who moves? Say rival A {way}, or {verb} {way}", way=way, verb=mine))
    return not capital


def reads_as(parse: Callable[[str], object], text: str) -> bool:
    """Whether a parser finds anything in a text."""
    try:
        return bool(parse(text))
    except BadInput:
        return False


def _continues(listed: str, part: str, of_dice: bool) -> bool:
    if not listed or parse_clause(part).verb:
        return False
    if of_dice and reads_as(lambda text: len(parse_faces(text)) == 1, part):
        return reads_as(lambda text: len(parse_faces(text)) <= DICE, f"{listed} {part}")
    ends = (listed.split()[-1], part)
    return any(all(reads_as(kind, end) for end in ends) for kind in (_colours, TERRAIN_NAMES.find))


def _colours(text: str) -> int:
    return parse_rings(text).size


def _is_cards(text: str, series: Collection[str]) -> bool:
    try:
        cards = [parse_card(word.strip("+-!")) for word in split_cards(text, series)]
    except BadInput:
        return False
    if not cards or cards[0].series in series:
        return bool(cards)
    # `life 3` and `A V1` would pass for parchments, and the teleport card is named like a move.
    last = text.split()[-1]
    is_move = len(cards) == 1 and not last.isdigit() and PLACE_NAMES.find(last)
    return not is_move and parse_clause(text).verb in ("", "teleport")


def typed_list(text: str) -> list[str]:
    """The words of a list, without those that join them or say that it is empty."""
    return [word for word in split_words(text) if word not in (*NOTHING, "and", "et")]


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
            return place, " ".join(typed[length:])
    return parse_place("".join(typed[:1]), position), " ".join(typed[1:])


def castle_and_rest(text: str) -> tuple[Place | None, str]:
    """The castle that a text begins with, if any, and what follows it."""
    typed = text.split()
    for length in (2, 1):
        if castle := CASTLE_NAMES.find(" ".join(typed[:length])):
            return castle, " ".join(typed[length:])
    return None, text


def parse_keep(clause: Clause, dice: Roll) -> Roll:
    """The dice kept, by `keep 3 3`, `reroll 1p`, `stop` or `none`."""
    verb, rest = clause
    if verb in ("stop", "no"):
        clause.require_bare()
        return dice if verb == "stop" else ()
    if verb not in ("", "keep", "reroll"):
        raise BadInput(NAME_THE_DICE())
    if not rest:
        raise BadInput(
            NAME_THE_DICE() if verb != "reroll" else tr("name the dice to reroll, or all, or none")
        )
    whole = {"stop": dice, "no": ()}.get(VERBS.find(rest) or "")
    named = parse_faces(rest) if whole is None else whole
    named = among(named, dice)
    return without(dice, named) if verb == "reroll" else named


def among(named: Roll, dice: Roll) -> Roll:
    """Dice that must be on the table."""
    if named not in combinations(dice, len(named)):
        about = {"named": dice_text(named), "dice": dice_text(dice)}
        raise BadInput(tr("{named} is not among the dice, which show {dice}", **about))
    return named
