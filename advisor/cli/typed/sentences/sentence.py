"""One sentence, from which a reading takes the values that it needs."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from advisor.cli.typed.card_lists import spotted_card
from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.meanings import DEEDS, VALUES, Link, Token, Tone, Word
from advisor.cli.typed.sentences.tokens import nearest_word
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.cards import POTION, PURSE, Card, card_label, parse_card, series_text
from advisor.kalahen.rules.places import FOREST, NUMBERED, Place, Terrain, place_label
from advisor.kalahen.rules.rings import Rings
from advisor.kalahen.table.steps import Due
from advisor.locale.figures import either
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted

_MOST_COPIES = 20
_UNITS = (Word.STAR, Word.GOLD, Word.LIFE)
_COUNTED = (Word.ITEM, Word.SERIES, Word.PARCHMENT, Word.GOLD)
_NAMES = (Word.UNKNOWN, Word.DRAGON)


class Scene(NamedTuple):
    """What a reading needs to know of the game."""

    position: Position
    due: Due | Luck = Due.ACTION
    opponent: Place | None = None
    expected: tuple[Card, ...] = ()
    """The cards last known to be in the open chest, or in the beaten rival's hand."""
    acted: bool = False
    """Whether this line has already played an action or a roll of the player's."""
    flipped: frozenset[Terrain] = frozenset()
    """The markers that this line has already flipped."""
    counted: tuple[int, int] = (0, 0)
    """The life and gold that the latest actions and rolls have brought or cost."""
    last_rival: Place | None = None
    is_followed: bool = True
    """Whether the dice and the rings are real ones, which the program cannot see."""

    @property
    def decision(self) -> Decision | None:
        return self.position.pending.decision if self.due is Due.ACTION else None


class Unreadable(BadInput):
    """A sentence with no reading. The message points at a word, if one is to blame."""


class RingsNamed(NamedTuple):
    """`colours` is empty if only a number was given."""

    number: int
    colours: Rings


class Sentence:
    """Each method that finds a value removes it, so that `require_used` sees what is left."""

    def __init__(self, tokens: Iterable[Token], scene: Scene) -> None:
        self.tokens, self.scene, self.position = list(tokens), scene, scene.position
        self._all = list(self.tokens)

    def has(self, *words: Word) -> bool:
        """Whether the sentence had any of these, used or not."""
        return any(token.word in words for token in self._all)

    def count(self, word: Word) -> int:
        return sum(token.word is word for token in self._all)

    def has_only(self, *words: Word) -> bool:
        return all(token.word in (*words, Word.COMMA, Word.AND) for token in self._all)

    def has_tone(self, tone: Tone) -> bool:
        return any(tone in token.tones for token in self._all)

    def implies(self, word: Word) -> bool:
        """Whether some word carries this further meaning, as `rentrer` does HOME."""
        return any(token.value is word for token in self._all)

    def left(self, *words: Word) -> list[Token]:
        return [token for token in self.tokens if token.word in words]

    def pop(self, *words: Word) -> list[Token]:
        found = self.left(*words)
        self.tokens = [token for token in self.tokens if token.word not in words]
        return found

    def drop(self, tokens: Collection[Token]) -> None:
        self.tokens = [token for token in self.tokens if not any(token is it for it in tokens)]

    def comes_first(self, one: Word, other: Word) -> bool:
        return next((it.word for it in self._all if it.word in (one, other)), None) is one

    def deed(self) -> Word | None:
        """The verb that says what was done. In `je vais fouiller` that is the second."""
        deeds = [token for token in self._all if token.word in DEEDS]
        if not deeds:
            return None
        first, *others = deeds
        for other in others:
            leads_on = first.word in (Word.USE, Word.PUT, Word.TAKE, Word.DISCARD) or (
                first.word is Word.GO and not self._has_place_before(other)
            )
            is_purpose = Link.FOR in other.links and other.word in (
                Word.PASS,
                Word.SEARCH,
                Word.WIN,
                Word.BEAT,
            )
            if (leads_on and not (is_purpose and first.word is not Word.GO)) or (
                first.word,
                other.word,
            ) == (Word.FIGHT, Word.WIN):
                first = other
        return first.word

    def require_used(self) -> None:
        for token in self.left(*VALUES):
            raise self.unreadable(token)

    def unreadable(self, token: Token | None = None) -> Unreadable:
        unknown = next(iter(self.left(Word.UNKNOWN)), None)
        if unknown and (nearest := nearest_word(unknown.typed, self.position)):
            about = {"word": quoted(unknown.typed), "name": quoted(nearest)}
            return Unreadable(tr("unknown word {word}; did you mean {name}?", **about))
        if unknown:
            return Unreadable(tr("unknown word {word}; see help", word=quoted(unknown.typed)))
        blamed = token or next(
            iter(self.left(*DEEDS) or self.left(*VALUES) or self._all[::-1]), None
        )
        word = quoted(blamed.typed if blamed else "")
        return Unreadable(tr("{word} is not understood here; see help", word=word))

    def number(self) -> int | None:
        """The one number, which is not that of the dice thrown: `1 dé`."""
        self.amount(Word.DICE, before_only=True, at_most=1)
        found = self.left(Word.NUMBER)
        if len(found) != 1:
            return None
        self.drop(found)
        return int(found[0].value)

    def amount(self, unit: Word, *, before_only: bool = False, at_most: int = 9999) -> int | None:
        """The number beside a unit: `3 PV`, or else `vie 3`."""
        for offset in (-1,) if before_only else (-1, 1):
            for index, token in enumerate(self.tokens):
                beside = self._at(index + offset, skipping=offset)
                is_tied = token.word is unit and not (unit is Word.DICE and token.links)
                if is_tied and beside and beside.word is Word.NUMBER and beside.value <= at_most:
                    self.drop([token, beside])
                    return int(beside.value)
        return None

    def heading(self, *units: Word) -> int | None:
        """The count that opens a list: `3 cartes : …`."""
        for number, unit, mark in zip(self.tokens, self.tokens[1:], self.tokens[2:], strict=False):
            if number.word is Word.NUMBER and unit.word in units and mark.word is Word.COMMA:
                self.drop([number])
                return int(number.value)
        return None

    def castle(self) -> Place | None:
        found = self.left(Word.CASTLE)[:1]
        self.drop(found)
        return found[0].value if found else None

    def terrains(self) -> list[Terrain]:
        return [token.value for token in self.pop(Word.TERRAIN)]

    def places(self, home: Place) -> list[tuple[Place, Token]]:
        found = []
        for index, token in enumerate(self.tokens):
            unit = self._at(index + 1)
            counts = (
                unit
                and not unit.links
                and unit.word in (Word.LIFE, Word.GOLD, Word.RING, Word.CARD)
            )
            if token.word in (Word.PLACE, Word.CASTLE) or (
                token.word is Word.NUMBER and str(token.value) in NUMBERED and not counts
            ):
                found.append((str(token.value), token))
            elif token.word is Word.HOME:
                found.append((home, token))
        self.drop([token for _, token in found])
        return found

    def destination(self, home: Place, origin: Place) -> Place | None:
        """Where a move leads. `the village` will do if only one is a road away."""
        found = self.places(home)
        if len(found) > 1 or (found and found[0][0] == origin and self.has(Word.SOMEWHERE)):
            found = [
                it for it in found if not (it[0] == origin or Link.FROM in it[1].links)
            ] or found
        if len({place for place, _ in found}) > 1:
            raise self.unreadable(found[-1][1])
        if found and not (found[0][0] == origin and Link.FROM in found[0][1].links):
            return found[0][0]
        exits = self.position.board.exits.get(origin, {})
        for token in self.left(Word.SOMEWHERE)[-1:]:
            near = [place for place in token.value if place in exits] or list(token.value)
            ways = {it.value for it in self.left(Word.TERRAIN)}
            near = [to for to in near if to in exits and exits[to].terrain in ways] or near
            if len(near) > 1:
                raise Ambiguous(
                    tr("which one: {places}?", places=either([*map(place_label, near)]))
                )
            return str(near[0])
        for token in self.left(Word.TERRAIN)[:1]:
            if token.value == FOREST and Link.BY not in token.links and not self.has(Word.ROAD):
                self.drop([token])
                return FOREST
            near = [to for to, road in exits.items() if road.terrain == token.value]
            return near[0] if len(near) == 1 else None
        return None

    def rings(self) -> RingsNamed | None:
        """`2 rouges et 1 vert`, `3 anneaux : rouge vert bleu`, `2 anneaux`."""
        colours: list[str] = []
        total, used, tokens = None, [], self.tokens
        for index, token in enumerate(tokens):
            if token.word is Word.COLOUR:
                colours.append(token.value)
                used.append(token)
            following = self._at(index + 1)
            if (
                token.word is Word.NUMBER
                and following
                and following.word in (Word.RING, Word.COLOUR)
                and Link.WITH not in following.links
            ):
                run = self._bare_colours(index + (2 if following.word is Word.RING else 1))
                if following.word is Word.RING and len(run) != 1 and token.value != 1:
                    total = (total or 0) + token.value
                elif run:
                    colours += [run[0]] * (min(token.value, _MOST_COPIES) - 1)
                else:
                    total = (total or 0) + token.value
                if not token.value and run:
                    raise self.unreadable(token)
                used += [token, following] if following.word is Word.RING else [token]
        if not used:
            return RingsNamed(1, Rings()) if any(it.value for it in self.left(Word.RING)) else None
        if colours and total not in (None, len(colours)):
            raise Ambiguous(tr("how many of each colour? Say it like 2 red 1 green"))
        self.drop(used)
        return RingsNamed(len(colours) or total or 0, Rings.of(colours))

    def cards(self, among: Collection[Card] = (), *, new_series: bool = False) -> list[Card]:
        """Cards named in full, or in part if only one of `among` fits."""
        if new_series:
            self._put_values_last()
            self._name_series()
        cards: list[Card] = []
        while named := self.left(Word.ITEM, Word.SERIES):
            cards += self._cards_of(named[0], among)
        while new_series and (gold := self.amount(Word.GOLD, before_only=True)):
            cards.append(parse_card(f"{PURSE}:{gold}"))
        if not cards and among and self.has(Word.GOLD) and not new_series:
            gold = self.number()
            purses = [it for it in among if it.kind == PURSE and gold in (None, it.value)]
            return [_only(purses, among)]
        if not cards and among and self.has(Word.PARCHMENT, Word.STAR):
            stars = self.number()
            return [_only([it for it in among if it.series and stars in (None, it.value)], among)]
        return cards

    def _at(self, index: int, skipping: int = 0) -> Token | None:
        """`skipping` passes over a verb that only introduces a value: `ma vie est à 9`."""
        token = self.tokens[index] if 0 <= index < len(self.tokens) else None
        if token and skipping > 0 and token.word in (Word.BE, Word.HAVE):
            return self._at(index + 1)
        return token

    def _has_place_before(self, verb: Token) -> bool:
        before = self._all[: self._all.index(verb)]
        return any(it.word in (Word.PLACE, Word.NUMBER, Word.HOME, Word.SOMEWHERE) for it in before)

    def _bare_colours(self, start: int) -> list[str]:
        """The colours from here on that have no number of their own."""
        run = []
        for token in self.tokens[start:]:
            if token.word is Word.COLOUR:
                run.append(token.value)
            elif token.word not in (Word.COMMA, Word.AND):
                break
        return run

    def _put_values_last(self) -> None:
        """`a 10 gold purse`, `a 2-star wolf` and `le 2 du loup`, in the usual order."""
        tokens, names = self.tokens, (Word.ITEM, Word.SERIES, Word.UNKNOWN)
        for index, token in enumerate(tokens):
            before, unit, name = (self._at(index + offset) for offset in (-1, 1, 2))
            if token.word is not Word.NUMBER or not unit or (before and before.word in names):
                continue
            if unit.word in (Word.GOLD, Word.LIFE, Word.STAR) and name and name.word in names:
                tokens[index : index + 3] = name, token, unit
            elif unit.word in (Word.SERIES, Word.UNKNOWN) and Link.FROM in unit.links:
                tokens[index : index + 2] = unit, token

    def _name_series(self) -> None:
        for index, token in enumerate(self.tokens):
            stars = self._at(index + 1)
            before = self._at(index - 1)
            # `étoile` may be a series' name as well as what its parchments are counted in.
            is_star = token.word is Word.STAR and not (before and before.word in VALUES)
            is_name = (is_star or token.word in _NAMES) and token.typed.isalpha()
            if is_name and stars and stars.word is Word.NUMBER:
                card = spotted_card(f"{token.typed}:{stars.value}", self.position)
                self.tokens[index] = token._replace(word=Word.SERIES, value=card.series)

    def _cards_of(self, token: Token, among: Collection[Card]) -> list[Card]:
        index = next(i for i, it in enumerate(self.tokens) if it is token)
        used, values, copies = [token], [], 1
        before, second = self._at(index - 1), self._at(index - 2)
        if before and before.word is Word.NUMBER and Link.FROM in token.links:
            used, values = [token, before], [before.value]
        elif before and before.word is Word.NUMBER:
            used, copies = [token, before], min(before.value, _MOST_COPIES)
        elif before and second and second.word is Word.NUMBER and before.word in _UNITS:
            used, values = [token, second], [second.value]
        has_value = token.word is Word.SERIES or token.value in (POTION, PURSE)
        for place in range(index + 1, len(self.tokens)) if has_value and not values else ():
            it, following = self.tokens[place], self._at(place + 1)
            of_next = following and following.word in _COUNTED
            if it.word is Word.NUMBER and not (values and (of_next or token.word is Word.ITEM)):
                used, values = [*used, it], [*values, it.value]
            elif it.word not in (Word.COMMA, Word.AND, Word.STAR, Word.PARCHMENT, Word.CARD) or (
                it.word in (Word.COMMA, Word.AND) and not values
            ):
                break
        self.drop(used)
        name = series_text(token.value) if token.word is Word.SERIES else token.value
        if values or not has_value or not among:
            texts = [f"{name}:{value}" for value in values] or [name]
            return [parse_card(text) for text in texts] * (copies if len(texts) == 1 else 1)
        return [_only([it for it in among if token.value in (it.series, it.kind)], among)]


def _only(fitting: list[Card], among: Collection[Card]) -> Card:
    if len(set(fitting)) != 1:
        cards = either([*map(card_label, dict.fromkeys(fitting or among))])
        raise Ambiguous(tr("which card: {cards}?", cards=cards))
    return fitting[0]
