"""A line as the meanings of its words. Small words are dropped, or tied to the word after them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from advisor.cli.typed.sentences.lexicon import Meaning, lexicon
from advisor.cli.typed.sentences.meanings import VERBS, Link, Word
from advisor.kalahen.position import Decision, Position, known_series
from advisor.kalahen.rules.cards import ITEM_NAMES, series_text
from advisor.kalahen.rules.places import CASTLES, PLACES, TERRAIN_NAMES, spellings
from advisor.kalahen.rules.rings import COLOUR_LETTERS, COLOUR_NAMES
from advisor.reading.names import fold

_LONGEST_PHRASE = 6
_ELISIONS = {letter: letter + "e" for letter in ("j", "m", "l", "d", "c", "n", "s", "t", "qu")}
_AFTER_C_OR_D = ("est", "etait", "or", "accord", "abord", "anneau", "anneaux", "achat")
_REWRITTEN = (
    (r"(?i)\bp\.? ?([vo])\b\.?", r"p\1"),
    (r"(?i)\bn[°º]|#", " "),
    (r"(?i)\bcan't\b", "cannot"),
    (r"(?i)\bwon't\b", "will not"),
    (r"(?i)n't\b", " not"),
    (r"(?i)(?<=\bi)'m\b", " am"),
    (r"(?i)\b(that|there|it)'s\b", r"\1 is"),
    (r"(?i)(?<=\w)'(?:s|ve|ll|d|re)\b(?!')", ""),
    (r"(?i)\b(j|m|l|d|c|n|s|t|qu)' ?", lambda found: _ELISIONS[found[1].lower()] + " "),
    (r"\b1?d(6|10)\b", "dice"),
    (r"(?<=\w)[-/](?=\w)", " "),
)
_PIECE = re.compile(r"[123]p\b|[+-]\w+|\d+|[^\W\d_]+|•+|★+|(?<!\S)\.{1,3}(?!\S)|[,;:.?+*=<>%-]")
_COUNTED = (Word.RING, Word.COLOUR, Word.LIFE, Word.GOLD, Word.PIPS, Word.DIGITS, Word.STAR)
_PLACES = (Word.PLACE, Word.HOME, Word.SOMEWHERE, Word.CASTLE, Word.NUMBER)
_DOUBTS = ("nullement", "aucunement", "eventuellement", "probablement", "possibly", "probably")
"""Any other adverb changes nothing."""
_OF_RINGS = (Decision.RINGS, Decision.FIGHT, Decision.SPELL, Decision.SHOP, Decision.PACK)
_PUNCTUATION = {"?": Word.QUESTION, "+": Word.PLUS} | dict.fromkeys(",;:.-", Word.COMMA)


class Token(NamedTuple):
    """`links` are the small words just before it, and `typed` is as the player wrote it."""

    word: Word
    value: Any
    typed: str
    links: frozenset[Link] = frozenset()


@cache
def _game_words() -> dict[str, Meaning]:
    found = dict(lexicon())
    for place in PLACES:
        kind = Word.CASTLE if place in CASTLES else Word.PLACE
        for name in spellings(place):
            words = _words(name)
            # A lone letter or number may mean other things, and an article is a word of its own.
            if len(name) > 1 and "0" not in words and words[0] not in ("la", "the"):
                found[fold(" ".join(words))] = Meaning(kind, place, name)
    for kind, names in (
        (Word.TERRAIN, TERRAIN_NAMES),
        (Word.COLOUR, COLOUR_NAMES),
        (Word.ITEM, ITEM_NAMES),
    ):
        for name in names.spellings():
            meaning = Meaning(kind, names.find(name), name)
            found.setdefault(fold(name) + "s", meaning)
            found[fold(name)] = meaning
    return found


def known_words(position: Position) -> Mapping[str, Meaning]:
    """The lexicon, with this game's series and friends."""
    found = dict(_game_words())
    for series in known_series(position):
        name, meaning = " ".join(_words(series)), Meaning(Word.SERIES, series, series_text(series))
        found[name] = meaning
        for plural in (name + "s", name + "x"):
            found.setdefault(plural, meaning)
    for rival in position.rivals:
        name = fold(" ".join(_words(rival.name)))
        if name and is_free_name(rival.name) and name not in known_series(position):
            found[name] = Meaning(Word.CASTLE, rival.castle, rival.name)
    return found


def is_free_name(name: str) -> bool:
    """Whether a friend's name can be typed without being taken for a word of the game."""
    key = fold(" ".join(_words(name)))
    meaning = _game_words().get(key)
    is_word = meaning is not None and meaning.word is not Word.FILLER
    return len(key) > 1 and key[0].isalpha() and not is_word and not _is_colours(key)


def nearest_word(typed: str, position: Position) -> str | None:
    known = {key: it.spelling for key, it in known_words(position).items() if len(key) > 2}
    close = get_close_matches(fold(typed)[:40], known, 1, 0.65)
    return known[close[0]] if close else None


def tokens_of(text: str, position: Position) -> list[Token]:
    typed = _words(text.lower() if text.isupper() and len(text) > 8 else text)
    known = known_words(position)
    found = list(_phrases(_unglued(typed, known), known))
    tokens: list[Token] = []
    links: set[Link] = set()
    for index, token in enumerate(found):
        for read in _in_context(token, found[:index], found[index + 1 :], position):
            if read.word is Word.LINK:
                links.add(read.value)
            elif read.word is not Word.FILLER:
                tokens.append(read._replace(links=frozenset(links)))
                links = set()
    return tokens


def has_small_words(text: str) -> bool:
    """Whether a line has the articles and pronouns of a sentence."""
    meanings = (lexicon().get(fold(word)) for word in _words(text))
    return any(it and it.word in (Word.FILLER, Word.WE, Word.ME, Word.THEY) for it in meanings)


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text.replace("’", "'").replace("…", "..."))
    for pattern, replacement in _REWRITTEN:
        text = re.sub(pattern, replacement, text)
    return _PIECE.findall(re.sub(r"(?<=\S)\.+", ";", text))


def _unglued(typed: list[str], known: Mapping[str, Meaning]) -> list[str]:
    """Elisions typed with a space or with nothing for their apostrophe: `j ai`, `jachète`."""
    words = []
    for word, following in zip(typed, [*map(fold, typed[1:]), ""], strict=False):
        key = fold(word)
        before_vowel = following[:1] in tuple("aeiouyh") and len(following) > 1
        if word in _ELISIONS and before_vowel and (word not in "cd" or following in _AFTER_C_OR_D):
            words.append(_ELISIONS[word])
        elif key not in known and key[:1] in _ELISIONS and _may_be_elided(key[1:], known):
            words += [_ELISIONS[key[0]], word[1:]]
        else:
            words.append(word)
    return words


def _may_be_elided(word: str, known: Mapping[str, Meaning]) -> bool:
    return word in known and word[0] in "aeiou" and (len(word) > 3 or word == "ai")


def _phrases(typed: list[str], known: Mapping[str, Meaning]) -> Iterator[Token]:
    """The longest known phrase at each point."""
    start = 0
    while start < len(typed):
        for end in range(min(len(typed), start + _LONGEST_PHRASE), start, -1):
            phrase = " ".join(typed[start:end])
            if (meaning := known.get(fold(phrase))) and not _is_false_friend(typed[start:end]):
                yield Token(meaning.word, meaning.value, phrase)
                break
        else:
            yield _unlisted(phrase)
        start = end


def _is_false_friend(words: list[str]) -> bool:
    """In `au château à pied` and `château d'Anne` no castle is named by its letter."""
    return len(words) == 2 and words[1] == "à"


def _unlisted(word: str) -> Token:
    if re.fullmatch(r"\d{1,9}", word, re.ASCII):
        return Token(Word.NUMBER, int(word), word)
    if re.fullmatch(r"[123]p", word):
        return Token(Word.FACE, -int(word[0]), word)
    if re.fullmatch(r"•{1,3}|\.{1,3}", word):
        return Token(Word.FACE, -len(word), word)
    if re.fullmatch(r"★{1,3}", word):
        return Token(Word.NUMBER, len(word), word)
    return Token(_PUNCTUATION.get(word, Word.UNKNOWN), None, word)


def _is_colours(word: str) -> bool:
    return set(word) <= set(COLOUR_LETTERS)


def _in_context(
    token: Token, before: list[Token], after: list[Token], position: Position
) -> list[Token]:
    """Settle the words that have several meanings."""
    key, typed = fold(token.typed), token.typed
    following = next((it for it in after if it.word is not Word.FILLER), None)
    if key in ("de", "des") and _is_die(token, before, following):
        return [Token(Word.DICE, None, typed)]
    if key in ("un", "une") and _is_article(after, following):
        return []
    if key == "a":
        return [_lone_a(token, before, following)]
    if key == "ou":
        return [Token(Word.QUESTION if typed.lower() == "où" else Word.UNKNOWN, None, typed)]
    if key == "on" and following and following.word in (*VERBS, Word.ME, Word.NOT):
        return [Token(Word.WE, None, typed)]
    if key == "place" and following and following.word in (Word.TRAP, Word.NUMBER, Word.MONSTER):
        is_verb = any(it.word in (Word.TRAP, Word.MONSTER) for it in after)
        return [Token(Word.PUT, None, typed)] if is_verb else []
    if key == "plus" and any(fold(it.typed) in ("ne", "il ne y a") for it in before):
        return [Token(Word.NOT, None, typed)]
    if key in ("sur", "sure") and ("û" in typed or (not following and _has(before, Word.TERRAIN))):
        return [Token(Word.SAFE, None, typed)]
    if key == "entre" and _has(before, Word.TRAP, Word.BRIDGE, Word.MONSTER, Word.ROAD, Word.PUT):
        return [Token(Word.LINK, Link.TO, typed)]
    if token.value == "quit" and following and following.word in _PLACES:
        return [Token(Word.LINK, Link.FROM, typed)]
    if token.word is Word.MULTIPLE:
        return _multiple(token, before + after, following, position)
    if token.word is Word.UNKNOWN and key.endswith(("ement", "ly")) and len(key) > 6:
        return [] if key not in _DOUBTS else [token]
    if token.word is not Word.UNKNOWN:
        return [token]
    is_colour = typed.islower() and (key not in "bg" or position.pending.decision in _OF_RINGS)
    if key.upper() in CASTLES and not (is_colour and _is_colours(key)):
        return [Token(Word.CASTLE, key.upper(), typed)]
    if _is_colours(key):
        return [Token(Word.COLOUR, COLOUR_LETTERS[letter], typed) for letter in key]
    return [token]


def _has(tokens: list[Token], *words: Word) -> bool:
    return any(token.word in words for token in tokens)


def _multiple(
    token: Token, others: list[Token], following: Token | None, position: Position
) -> list[Token]:
    """`double 3` is two dice, and `je double` spends the one ring that doubles a score."""
    if _has(others, Word.RING, Word.COLOUR):
        return [token._replace(word=Word.USE)] if not _has(others, Word.USE) else []
    if following and following.word in (Word.NUMBER, Word.FACE):
        return [token._replace(word=Word.NUMBER)]
    if position.pending.decision is not Decision.FIGHT:
        return [token._replace(word=Word.UNKNOWN)]
    return [token._replace(word=Word.USE), Token(Word.NUMBER, token.value - 1, token.typed)]


def _is_die(token: Token, before: list[Token], following: Token | None) -> bool:
    if "é" in token.typed.lower():
        return True
    article = before and fold(before[-1].typed) in (
        "le",
        "les",
        "au",
        "aux",
        "un",
        "mes",
        "mon",
        "du",
    )
    return bool(article) or following is None or following.word in (Word.COMMA, Word.AND)


def _is_article(after: list[Token], following: Token | None) -> bool:
    """`un 4` and `un monstre` count nothing, unlike `un rouge` and `un deux trois`."""
    if following is None or following.word in (*_COUNTED, Word.COMMA, Word.AND, Word.LINK):
        return False
    spelt = [it.word is Word.NUMBER and fold(it.typed).isalpha() for it in after[:2]]
    return spelt != [True, True] or fold(after[1].typed) in ("un", "une")


def _lone_a(token: Token, before: list[Token], following: Token | None) -> Token:
    """Castle A, the French for `has` or for `to`, or the English article."""
    typed = token.typed
    castle, link = Token(Word.CASTLE, "A", typed), Token(Word.LINK, Link.TO, typed)
    previous = before[-1] if before else None
    if typed.lower() == "à":
        return link
    if following is None or following.word in (Word.COMMA, Word.AND, Word.PLUS):
        return castle
    if previous is None or previous.word in (Word.COMMA, Word.AND):
        says = following.word in (*VERBS, Word.ME, Word.NOT) or fold(following.typed) == "a"
        is_subject = typed == "A" or previous is None
        if is_subject and says and following.word is not Word.FIGHT:
            return castle
        names_place = following.word in (Word.NUMBER, Word.PLACE, Word.LINK, Word.FIGHT)
        return castle if typed == "A" and names_place else Token(Word.FILLER, None, typed)
    if typed == "A" and previous.word not in (Word.GO, Word.RETURN, Word.TELEPORT, Word.LEVITATE):
        return castle
    has_subject = previous.word in (Word.CASTLE, Word.THEY, Word.ME, Word.MONSTER)
    return Token(Word.HAVE, None, typed) if has_subject or previous.typed in "Aa" else link
