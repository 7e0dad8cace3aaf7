"""A command line that came through a word processor, a phone or a web page."""

import os
import re
from collections.abc import Iterator, Sequence

from advisor.reading.names import fold

_HARD_SPACE = re.compile("[\u00a0\u202f]")
_CLOSING_QUOTES = {"“": "”", "‘": "’", "«": "»", "„": "“"}


def as_typed(words: Sequence[str]) -> list[str]:
    """The words with plain dashes, spaces and quotation marks. A file's own name is left alone."""
    return [part for word in _requoted(words) for part in _mended(word)]


def _requoted(words: Sequence[str]) -> Iterator[str]:
    """A shell does not know curly quotation marks, and parts the words between them."""
    start = 0
    while start < len(words):
        word = words[start]
        name, equals, value = word.partition("=")
        option = name + equals if value and _option(name) else ""
        opening = word.removeprefix(option)
        closing = None if os.path.lexists(opening) else _CLOSING_QUOTES.get(opening[:1])
        ends = (n for n in range(start, len(words)) if closing and words[n].endswith(closing))
        end = next(ends, None)
        if end is None:
            yield word
            start += 1
        else:
            yield option + " ".join([opening, *words[start + 1 : end + 1]])[1:-1].strip()
            start = end + 1


def _mended(word: str) -> list[str]:
    if word.isascii() or os.path.lexists(word):
        return [word]
    parts = [part for part in _HARD_SPACE.split(word) if part]
    # A hard space may belong in a value, but never beside an option's name.
    if any(map(_option, parts)):
        return [_option(part) or part for part in parts]
    return [word]


def _option(word: str) -> str | None:
    """The option that a word spells. Autocorrection makes one long dash of two hyphens."""
    name, equals, value = word.partition("=")
    spelt = re.fullmatch(r"-+([a-z][a-z-]*)", fold(name))
    if spelt is None:
        return None
    dashes = "-" if len(spelt[1]) == 1 else "--"
    return f"{dashes}{spelt[1]}{equals}{value}"
