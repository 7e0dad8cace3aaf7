"""A line as the meanings of its words. Small words are dropped, or tied to the word after them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache

from advisor.cli.typed.sentences.lexicon import Meaning, lexicon
from advisor.cli.typed.sentences.meanings import VERBS, Link, Token, Word
from advisor.cli.typed.sentences.senses import in_context, is_colours
from advisor.kalahen.position import Position, known_series
from advisor.kalahen.rules.cards import ITEM_NAMES, series_text
from advisor.kalahen.rules.places import CASTLES, PLACES, TERRAIN_NAMES, spellings
from advisor.kalahen.rules.rings import COLOUR_NAMES
from advisor.reading.names import fold

_LONGEST_PHRASE = 6
_ALIKE = 0.74
_ELISIONS = {letter: letter + "e" for letter in ("j", "m", "l", "d", "c", "n", "s", "t", "qu")}
_AFTER_C_OR_D = ("est", "etait", "or", "accord", "abord", "anneau", "anneaux", "achat")
_MULTIPLES = {"2": " doubling ", "3": " tripling "}
_PLURALS = {"1": "ones", "2": "twos", "3": "threes"}
_REWRITTEN = (
    (r"(?i)\bp\.? ?([vo])\b\.?", r"p\1"),
    (r"(?i)\bn[°º]|#", " "),
    (r"(?i)\bcan't\b", "cannot"),
    (r"(?i)\bwon't\b", "will not"),
    (r"(?i)n't\b", " not"),
    (r"(?i)(?<=\bi)'m\b", " am"),
    (r"(?i)(?<=\w)'ve\b", " have"),
    (r"(?i)\b(red|yellow|green|blue) ones?\b", r"\1"),
    (r"(?i)\b(dotted|spotted|numbered) ones?\b(?=$| *[,.!])", r"\1"),
    (r"(?i)\b(that|there|it|what|who|where|everything)'s\b", r"\1 is"),
    (r"(?i)(?<=\w)'s(?= (?:at|on|in|down|out|dead|now|back)\b)", " is"),
    (r"(?i)(?<=\w)'(?:s|ll|d|re)\b(?!')", ""),
    (r"(?i)\b(j|m|l|d|c|n|s|t|qu)' ?", lambda found: _ELISIONS[found[1].lower()] + " "),
    (r"-+>|=>|→", " to "),
    (r"(?i)\b1?d(6|10)\b", "dice"),
    (r"(?i)\bwritten (?=\d)", "digit "),
    (r"(?i)\b(rouge|jaune|vert|bleu|red|yellow|green|blue)s? ?[x×] ?(\d)\b", r"\2 \1"),
    (r"(?i)\b(\d) ?[x×](?= ?[a-z]{3})", r"\1 "),
    (r"(?i)(?:\b(?:x|fois|times)|×) ?([23])\b", lambda found: _MULTIPLES[found[1]]),
    (r"\b([123])c\b|\bc([123])\b", r"\1\2 chiffre ,"),
    (r"\bp([123])\b", r"\1p"),
    (r"\b([123])'?s\b", lambda found: _PLURALS[found[1]]),
    (r"(?<=\d)\*(?![*\d])", " star"),
    (r"(?<=[^\d*]) ?(\*{1,3})(?![*\d])", lambda found: " " + "★" * len(found[1])),
    (r"(?<=\d) ?\+ ?(?=\d)", " plus "),
    (r"(?<![\w+-])([+-])(?=\d)", lambda found: " plus " if found[1] == "+" else " minus "),
    (r"=", " , "),
    (r"(?i)^\W*(?:wait|attends|hold on)[,!. ]+(?=go back|reviens|retour)", "undo "),
    (r"(?i)\b(?:un|a|one) (?:dé|de|die) (?:à|a|avec|with|showing) (?=\d)", " "),
    (r"(?i)\b(?:deux|trois|two|three|[23]) (?:dés|des|dice) (?=(?:en|à|in|with) [pcdn])", " "),
    (r"(?i)^(?:trois|three) (chiffres|digits|numbers) ?:", r"\1 :"),
    (r"(?<=\w)[-/](?=\w)", " "),
)
_PIECE = re.compile(r"[123]p\b|[+-]\w+|\d+|[^\W\d_]+|•+|★+|(?<!\S)\.{1,3}(?!\S)|[,;:.?+*=<>%-]")
_PUNCTUATION = {"?": Word.QUESTION, "+": Word.PLUS} | dict.fromkeys(",;:.-", Word.COMMA)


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
    is_word = meaning is not None and meaning.word not in (Word.FILLER, Word.TONE)
    return len(key) > 1 and key[0].isalpha() and not is_word and not is_colours(key)


def nearest_word(typed: str, position: Position) -> str | None:
    words = known_words(position).items()
    known = {key: it.spelling for key, it in words if len(key) > 2 and it.word is not Word.FILLER}
    close = get_close_matches(fold(typed)[:40], known, 1, _ALIKE)
    return known[close[0]] if close else None


def tokens_of(text: str, position: Position) -> list[Token]:
    typed = _words(text.lower() if text.isupper() and len(text) > 8 else text)
    known = known_words(position)
    found = list(_phrases(_unglued(typed, known), known))
    tokens: list[Token] = []
    links: set[Link] = set()
    tones = frozenset(token.value for token in found if token.word is Word.TONE)
    found = [it._replace(word=Word.FILLER) if it.word is Word.TONE else it for it in found]
    for index, token in enumerate(found):
        for read in in_context(token, found[:index], found[index + 1 :], position):
            if read.word is Word.LINK:
                links.add(read.value)
            elif read.word is not Word.FILLER:
                tokens.append(read._replace(links=frozenset(links), tones=tones))
                links = set()
    return tokens


def has_small_words(text: str) -> bool:
    """Whether a line has the articles and pronouns of a sentence."""
    meanings = (lexicon().get(fold(word)) for word in _words(text))
    small = (Word.FILLER, Word.TONE, Word.TRY, Word.WE, Word.ME, Word.THEY)
    return any(it and it.word in small for it in meanings)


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
    is_spoken = word in ("ai", "vais", "prends", "fais", "passe", "garde", "reste", "suis", "mets")
    return is_spoken or (word in known and word[0] in "aeiou" and len(word) > 3)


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
            yield _inflected(phrase, known) or _unlisted(phrase)
        start = end


def _inflected(word: str, known: Mapping[str, Meaning]) -> Token | None:
    """`finie` and `perdus` mean what `fini` and `perdu` do."""
    key = fold(word)
    for stem in (key.removesuffix("s"), key.removesuffix("e"), key.removesuffix("es")):
        meaning = known.get(stem) if len(stem) > 3 and stem[-1] in "eiu" else None
        if meaning and meaning.word in (*VERBS, Word.FILLER):
            return Token(meaning.word, meaning.value, word)
    # A verb's silent last letter is often left out: `je vai`, `il pri`.
    meaning = known.get(key + "s") if key.endswith(("ai", "ri", "oi")) else None
    return Token(meaning.word, meaning.value, word) if meaning and meaning.word in VERBS else None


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
