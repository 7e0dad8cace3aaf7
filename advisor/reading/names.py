"""Names and lists of words, however they were typed or pasted."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from advisor.locale.messages import Language, Message, tr, translated
from advisor.reading.errors import UnknownName, quoted

T = TypeVar("T")

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d\u00ab\u00bb", '"')
    | {"\u0153": "oe"}
)
_MOST_LISTED = 12
KIND_OF_NAME = "kind of name"
NOTHING = ("none", "aucun", "aucune", "rien", "-", "0")
"""Ways to write an empty list."""


def fold(text: str) -> str:
    """`text` without case, accents, invisible characters or stray spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES)
        text = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join(text.lower().split())


def split_words(text: str) -> list[str]:
    """The folded items of a list written with spaces, commas, semicolons or slashes."""
    return [word for word in re.split(r"""[\s,;/"\[\]()]+""", fold(text)) if word.strip("'")]


def whole_number(folded: str) -> int | None:
    """The whole number that some folded text spells, as a person or a spreadsheet writes one."""
    # At most two zeros, because 1.000 and 1,000 are a thousand to half of the world.
    if match := re.fullmatch(r"([+-]?\d{1,30})(?:[.,]0{1,2})?", folded, re.ASCII):
        return int(match[1])
    if match := re.fullmatch(r"([+-]?\d)(?:[.,](\d{1,30}))?e\+?(\d\d?)", folded, re.ASCII):
        decimals = match[2] or ""
        number, rest = divmod(int(match[1] + decimals) * 10 ** int(match[3]), 10 ** len(decimals))
        return None if rest else int(number)
    return None


@lru_cache(maxsize=4096)  # Each table that is read spells out the same keys again.
def _squeezed(text: str) -> str:
    folded = fold(text)
    # A spreadsheet takes a name such as 3 for a number, and may save it as 3.0 or 3E+00.
    if re.search(r"^-\d|[.,+]", folded) and (number := whole_number(folded)) is not None:
        return str(number)
    return re.sub(r"[\s_'\"-]+", "", folded)


class Vocabulary(Generic[T]):
    """The names of a set of things.

    `what` is a message in the context `kind of name`. A complaint lists each thing as `shown`
    writes it, or else by its first name.
    """

    def __init__(
        self,
        what: str | Message,
        names: Mapping[T, Iterable[str]],
        shown: Callable[[T], str] | None = None,
    ) -> None:
        self.what = what if isinstance(what, str) else what.text
        self._shown = shown
        self._names = {thing: tuple(spellings) for thing, spellings in names.items()}
        self._things: dict[str, tuple[T, str]] = {}
        for thing, spellings in self._names.items():
            # Of one thing's spellings that read alike, such as 1 and 1.0, the first is shown.
            alike = {_squeezed(name): name for name in reversed(spellings)}
            self._things |= {key: (thing, alike[key]) for key in map(_squeezed, spellings)}

    def find(self, text: str) -> T | None:
        """The thing that `text` names, if any."""
        found = self._things.get(_squeezed(text))
        return found[0] if found else None

    def parse(self, text: str) -> T:
        """The thing that `text` names; an unknown name is refused with the nearest known one."""
        found = self._things.get(_squeezed(text))
        if found is None:
            raise self._unknown(text.strip())
        return found[0]

    def spellings(self) -> list[str]:
        """Every accepted name, for completion."""
        return [name for _, name in self._things.values()]

    def _unknown(self, word: str) -> UnknownName:
        from difflib import get_close_matches

        about = {"what": translated(self.what, KIND_OF_NAME), "word": quoted(word)}
        for close in get_close_matches(_squeezed(word)[:100], self._things, n=1, cutoff=0.6):
            name = self._things[close][1]
            hint = tr("unknown {what} {word}; did you mean {name}?", name=quoted(name), **about)
            return UnknownName(hint, word, name)
        known = [self._shown(it) if self._shown else names[0] for it, names in self._names.items()]
        few = ", ".join([*known[:_MOST_LISTED], "..."] if len(known) > 2 * _MOST_LISTED else known)
        return UnknownName(
            tr("unknown {what} {word}; use one of {names}", names=few, **about), word
        )


LANGUAGE_NAMES: Vocabulary[Language] = Vocabulary(
    "language", {"en": ("en", "english", "anglais"), "fr": ("fr", "french", "français")}
)
_YES_OR_NO = Vocabulary(
    "answer",
    {
        True: ("yes", "y", "true", "oui", "o", "vrai", "x", "1", "on"),
        False: ("no", "n", "false", "non", "faux", "0", "off", ""),
    },
    lambda yes: tr("yes") if yes else tr("no"),
)


def parse_flag(value: object) -> bool:
    """A yes or a no, in English or French. A blank is a no."""
    return _YES_OR_NO.parse(str(value))
