"""Sentences set as a paragraph."""

from collections.abc import Iterable

from advisor.sheets.screen import WIDTH


def paragraph(sentences: Iterable[str], label: str = "") -> list[str]:
    """Lines that break only between sentences, so that a throw is never split."""
    lines: list[str] = []
    for sentence in sentences:
        if lines and len(lines[-1]) + len(sentence) < WIDTH:
            lines[-1] += f" {sentence}"
        else:
            lines.append((" " * len(label) if lines else label) + sentence)
    return lines
