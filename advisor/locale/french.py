"""What French does where a value meets its sentence: `à le` is `au`, and 1.5 is 1,5."""

import re
from collections.abc import Mapping

_NUMBER_MARKS = str.maketrans({",": "\u00a0", ".": ",", "%": "\u00a0%"})
_CONTRACTED = {("à", "le"): "au", ("à", "les"): "aux", ("de", "le"): "du", ("de", "les"): "des"}
_ELIDED = ("de", "que")
_VOWELS = "aâàeéèêiîoôuû"


def filled(template: str, values: Mapping[str, object]) -> str:
    """The template with its fields filled."""
    from string import Formatter

    text = ""
    for literal, name, spec, _ in Formatter().parse(template):
        text += literal
        if name is not None:
            text = _joined(text, _written(values[name], spec or ""))
    return text


def _written(value: object, spec: str) -> str:
    text = format(value, spec)
    return text.translate(_NUMBER_MARKS) if isinstance(value, int | float) else text


def _joined(before: str, value: str) -> str:
    last = re.search(r"\b(à|de|que) $", before, re.IGNORECASE)
    if last is None:
        return before + value
    start, word = before[: last.start()], last[1]
    first, _, rest = value.partition(" ")
    # Only a small `le` is an article: a capital one belongs to somebody's name.
    if contracted := _CONTRACTED.get((word.lower(), first)):
        return f"{start}{contracted.capitalize() if word.istitle() else contracted} {rest}"
    # A lone letter is a castle's name, before which nothing is elided.
    if word.lower() in _ELIDED and first[1:2].isalpha() and first[0].lower() in _VOWELS:
        return f"{start}{word[:-1]}’{value}"
    return before + value
