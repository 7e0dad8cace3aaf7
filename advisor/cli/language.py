"""Which language a command speaks. It is settled first, so that every complaint is in it."""

import os
import sys
from collections.abc import Sequence
from itertools import pairwise, takewhile

import click

from advisor.cli.options import one_of
from advisor.locale.messages import LANGUAGES, Language
from advisor.reading.config import has_box
from advisor.reading.errors import BadInput
from advisor.reading.names import LANGUAGE_NAMES

_STATED = "advisor.lang"


def _note_stated(ctx: click.Context, _: click.Parameter, value: Language | None) -> None:
    if value:
        ctx.meta[_STATED] = value


LANGUAGE_OPTION = click.Option(
    ["--lang"],
    type=one_of(LANGUAGE_NAMES),
    expose_value=False,
    callback=_note_stated,
    help="Language: en or fr.",
)
_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def chosen_language(words: Sequence[str]) -> Language:
    """`--lang`, else the box's, else the system's at a terminal. JSON is English unless asked."""
    words = list(takewhile(lambda word: word != "--", words))
    if asked := asked_language(words):
        return asked
    if "--json" in words:
        return "en"
    if remembered := _remembered_language():
        return remembered
    return system_language() if sys.stdout is not None and sys.stdout.isatty() else "en"


def asked_language(words: Sequence[str]) -> Language | None:
    """The last `--lang`. An unknown one is passed over here, and refused with the options."""
    parts = [p for word in words for p in (word.split("=", 1) if word[:2] == "--" else [word])]
    named = [LANGUAGE_NAMES.find(value) for name, value in pairwise(parts) if name == "--lang"]
    return named[-1] if named else None


def stated_language() -> Language | None:
    """The running command's `--lang`, wherever on the line it stands."""
    stated: Language | None = click.get_current_context().meta.get(_STATED)
    return stated


def _remembered_language() -> Language | None:
    if not has_box():
        return None
    from advisor.kalahen.files.box import read_box

    try:
        return read_box().language
    except BadInput:
        # A command that needs the box will complain. Help and the box's own commands must run.
        return None


def system_language() -> Language:
    """The first of the system's languages that we speak, else English."""
    setting = next(filter(None, map(os.environ.get, _VARIABLES)), None) or _windows_language()
    wanted = [name[:2].lower() for name in setting.split(":")]
    return next((code for name in wanted for code in LANGUAGES if code == name), "en")


def _windows_language() -> str:
    if sys.platform == "win32":
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""
