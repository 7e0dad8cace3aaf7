"""Options that name a file to write, and the check that keeps them off a user's own files."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import click

from advisor.cli.options import FILE, Command, Decorator, Parsed
from advisor.locale.messages import tr
from advisor.reading.contents import opening_text, users_work
from advisor.reading.errors import BadInput, quoted
from advisor.reading.files import reason, refuse_unwritable
from advisor.reading.paths import parse_path

IsEarlierOutput = Callable[[str], bool]
"""Tells from a file's opening text whether it is of the kind that is about to be written."""


def output_option(
    *flags: str, is_earlier: IsEarlierOutput, help: str, type: Any = FILE
) -> Decorator:
    """An option that names a file to write, with --force. The file is checked before any work."""
    name = flags[-1].removeprefix("--").replace("-", "_")

    def decorate(command: Command) -> Command:
        @click.option(*flags, type=type, help=help)
        @click.option("--force", is_flag=True, help="Replace the file, whatever it holds.")
        @wraps(command)
        def checked(force: bool, **given: Any) -> Any:
            if given[name]:
                refuse_to_destroy(given[name], is_earlier)
                refuse_unwritable(given[name])
            return command(**given)

        return checked

    return decorate


def picture_option(*flags: str, help: str) -> Decorator:
    """An option that names an SVG or PDF file to draw in."""
    picture = Parsed("file", _picture_path)
    return output_option(*flags, is_earlier=_is_picture, help=help, type=picture)


def refuse_to_destroy(path: Path, is_earlier: IsEarlierOutput) -> None:
    """Without --force, refuse to replace one of the command's inputs, or a user's own work."""
    given = click.get_current_context().params
    if given["force"] or not os.path.isfile(path):  # noqa: PTH113  # Path's own may raise.
        return
    for other in given.values():
        if isinstance(other, Path) and other is not path and _is_same_file(path, other):
            raise BadInput(
                tr(
                    "{path} is also read by this command; name another file, or add --force to "
                    "replace it",
                    path=path,
                )
            )
    try:
        opening = opening_text(path)
    except OSError as error:
        raise BadInput(
            tr(
                "{path} exists and cannot be read: {reason}; name another file, or add "
                "--force to replace it",
                path=path,
                reason=reason(error),
            )
        ) from None
    if not is_earlier(opening) and (work := users_work(path, opening)):
        raise BadInput(
            tr(
                "{path} seems to hold {work}; name another file, or add --force to replace it",
                path=path,
                work=work(),
            )
        )


def _is_same_file(one: Path, other: Path) -> bool:
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


def _picture_path(text: str) -> Path:
    path = parse_path(text)
    if path.suffix.lower() not in (".svg", ".pdf"):
        raise BadInput(
            tr("{text} names no kind of picture; end it with .svg or .pdf", text=quoted(text))
        )
    return path


def _is_picture(opening: str) -> bool:
    return opening.startswith("%PDF") or "<svg" in opening
