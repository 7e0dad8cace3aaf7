"""A piece of text in both languages."""

from typing import Literal, NamedTuple

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = ("en", "fr")


class Phrase(NamedTuple):
    """Call it with a language, and with values for any `{fields}`."""

    en: str
    fr: str

    def __call__(self, language: Language = "en", /, **values: object) -> str:
        return (self.fr if language == "fr" else self.en).format(**values)
