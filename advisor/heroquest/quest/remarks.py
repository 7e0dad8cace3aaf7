"""What is said about a quest's file: its slips, and whatever is left out of the games."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from advisor.locale.messages import Message, speaking

Remark = Callable[[], str]
"""A sentence, in the language spoken when it is called."""


@dataclass
class Remarks:
    """`notes` are the quest's own, which may hold rules that no program can read."""

    slips: list[Remark] = field(default_factory=list)
    left_out: list[Remark] = field(default_factory=list)
    notes: list[tuple[int, str]] = field(default_factory=list)

    def slip(self, message: Message, **fields: object) -> None:
        self.slips.append(partial(_said, message, fields))

    def leave_out(self, message: Message, **fields: object) -> None:
        self.left_out.append(partial(_said, message, fields))


def in_english(remarks: list[Remark]) -> list[str]:
    """For JSON, whose values never change with the language."""
    with speaking("en"):
        return [remark() for remark in remarks]


def _said(message: Message, fields: dict[str, object]) -> str:
    return message(**{key: it() if callable(it) else it for key, it in fields.items()})
