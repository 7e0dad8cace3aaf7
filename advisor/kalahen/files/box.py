"""The remembered box: an owner's board, cards, house rules and language.

The dice commands read it, so this module loads no board, no deck and no TOML.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.switches import RULE_NAMES, changed_rules, parse_rule, rule_labels
from advisor.locale.messages import Language, tr, trc
from advisor.reading.config import box_file, config_folder, has_box
from advisor.reading.errors import BadInput, located
from advisor.reading.names import LANGUAGE_NAMES

FORMAT = 1
COPY_NAME = re.compile(r"box-(board-[0-9a-f]{12}\.csv|deck-[0-9a-f]{12}\.toml)")
"""A copy is named after its content, so a new one is whole before the box points to it."""
_MAX_BYTES = 100_000


class Copy(NamedTuple):
    """The box's own copy of a file, and what the original was called."""

    file: str
    original: str

    @property
    def path(self) -> Path:
        return config_folder() / self.file


class RememberedBox(NamedTuple):
    board: Copy | None = None
    deck: Copy | None = None
    rules: HouseRules = HouseRules()
    language: Language | None = None

    def stored(self) -> dict[str, object]:
        """What the box's file holds."""
        return {
            "format": FORMAT,
            "board": self.board._asdict() if self.board else None,
            "deck": self.deck._asdict() if self.deck else None,
            "rules": changed_rules(self.rules),
            "language": self.language,
        }

    def rules_beside(self, stated: Mapping[str, Any]) -> dict[str, Any]:
        """The owner's house rules on which `stated` is silent."""
        own = changed_rules(self.rules)
        return {key: getattr(self.rules, key) for key in own if key not in stated}


EMPTY_BOX = RememberedBox()


def read_box() -> RememberedBox:
    """The box, which is empty until something has been set."""
    if not has_box():
        return EMPTY_BOX
    with mended_by():
        return read_box_file(box_file())


@contextmanager
def mended_by(part: str = "") -> Iterator[None]:
    """Add the remedy to a complaint about the box's file, or its copy of the `board` or `deck`."""
    try:
        yield
    except BadInput as error:
        raise BadInput(
            tr(
                "your box cannot be used ({fault}); run {command} again, or {forgetting}",
                fault=error,
                command=f"advisor box set --{part}" if part else "advisor box set",
                forgetting=f"advisor box forget {part}".rstrip(),
            )
        ) from None


def read_box_file(path: Path) -> RememberedBox:
    """The box that a file describes."""
    import json

    with located(path):
        try:
            with path.open("rb") as file:
                values = json.loads(file.read(_MAX_BYTES))
        except OSError as error:
            # Imported late: it loads shutil, which would slow every quick answer.
            from advisor.reading.files import reason

            raise BadInput(reason(error)) from None
        except (ValueError, RecursionError):
            values = None
        match values:
            case {"format": int(number)} if number > FORMAT:
                raise BadInput(tr("a later version of kalahen-advisor wrote it"))
            case {"format": 1, "rules": dict(rules), "language": str() | None as language}:
                return RememberedBox(
                    _copy(values.get("board")),
                    _copy(values.get("deck")),
                    _rules(rules),
                    LANGUAGE_NAMES.parse(language) if language else None,
                )
        raise BadInput(tr("the file is damaged"))


def _copy(value: object) -> Copy | None:
    match value:
        case None:
            return None
        case {"file": str(file), "original": str(original)} if (
            COPY_NAME.fullmatch(file) and original.isprintable()
        ):
            return Copy(file, original)
    raise BadInput(tr("the file is damaged"))


def _rules(values: Mapping[str, object]) -> HouseRules:
    named = {RULE_NAMES.parse(key): str(value) for key, value in values.items()}
    rules: dict[str, Any] = {key: parse_rule(key, text) for key, text in named.items()}
    return HouseRules(**rules)


def box_notes(rules: Mapping[str, Any], files: Sequence[str] = ()) -> list[str]:
    """The line owed by an answer that took these rules, and its `board` or `deck`, from the box."""
    words = {"board": trc("part of the box", "board"), "deck": trc("part of the box", "cards")}
    parts = [*(words[key] for key in words if key in files), *rule_labels(HouseRules(**rules))]
    return [tr("From your box: {parts}.", parts=", ".join(parts))] if parts else []
