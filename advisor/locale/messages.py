"""Text in the user's language. The source holds the English, and a gettext catalogue the rest.

A message is a whole sentence with `{fields}`, written as a literal so that it can be extracted.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Literal, NamedTuple

from advisor.locale import french

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = ("en", "fr")

_language: ContextVar[Language] = ContextVar("language", default="en")


def language() -> Language:
    """The language being spoken."""
    return _language.get()


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    """Make all text in this language, in this thread or task only."""
    before = _language.set(chosen)
    try:
        yield
    finally:
        _language.reset(before)


def speak(chosen: Language) -> None:
    """Set the language for good, as a worker process does."""
    _language.set(chosen)


def catalogue_file(code: str) -> Path:
    """A language's compiled catalogue. Its source stands beside it, as `advisor.po`."""
    return Path(__file__).parent / code / "LC_MESSAGES" / "advisor.mo"


@cache
def catalogue(code: Language) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    with catalogue_file(code).open("rb") as file:
        return GNUTranslations(file)


def translated(text: str, context: str = "") -> str:
    """A text that has no fields and was marked elsewhere, such as a command's help."""
    found = catalogue(language())
    return found.pgettext(context, text) if context else found.gettext(text)


def tr(text: str, /, **values: object) -> str:
    """A message, with its fields filled."""
    return _filled(translated(text), values)


def trc(context: str, text: str, /, **values: object) -> str:
    """A message whose English has several senses; `context` tells a translator which."""
    return _filled(translated(text, context), values)


def trn(one: str, many: str, count: int, /, **values: object) -> str:
    """The form of a message that agrees with `count`, which is also its `{count}` field."""
    return _filled(catalogue(language()).ngettext(one, many, count), {"count": count, **values})


class Message(NamedTuple):
    """A message kept in a constant. It is translated when called, and never before."""

    text: str
    context: str = ""

    def __call__(self, /, **values: object) -> str:
        return _filled(translated(self.text, self.context), values)


def _filled(template: str, values: Mapping[str, object]) -> str:
    return french.filled(template, values) if language() == "fr" else template.format_map(values)
