"""A command's help page and click's own complaints, in the user's language.

click translates itself only for a whole process, and knows nothing of our texts.
"""

import inspect
from collections.abc import Iterator

import click

from advisor.cli.options import METAVAR, METAVAR_WORD, with_metavars
from advisor.cli.output import legible
from advisor.locale.figures import either, in_series
from advisor.locale.messages import tr, translated, trn
from advisor.reading.errors import quoted

_VERBATIM = "\b\n"
_EXAMPLE = "Example:"


class TranslatedCommand(click.Command):
    """A command whose English texts are looked up in the catalogue as they are shown."""

    def get_help(self, ctx: click.Context) -> str:
        # Left to itself, click sends UTF-8 to a console that says it is ASCII.
        return legible(super().get_help(ctx))

    def format_usage(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        pieces = with_metavars(" ".join(self.collect_usage_pieces(ctx)))
        formatter.write_usage(ctx.command_path, pieces, prefix=tr("Usage: "))

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_paragraphs(formatter, self.help)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_paragraphs(formatter, self.epilog)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [
            (with_metavars(flags), _option_help(option, ctx))
            for option, flags in _listed_options(self, ctx)
        ]
        write_section(formatter, tr("Options:"), rows)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        wanted, ctx.allow_extra_args = ctx.allow_extra_args, True
        try:
            extra = super().parse_args(ctx, args)
        except click.UsageError as error:
            raise self._reworded(error, ctx) from None
        if extra and not wanted and not ctx.resilient_parsing:
            one_or_more = trn(
                "Got unexpected extra argument ({words})",
                "Got unexpected extra arguments ({words})",
                len(extra),
                words=" ".join(extra),
            )
            raise click.UsageError(one_or_more)
        return extra

    def _reworded(self, error: click.UsageError, ctx: click.Context) -> click.UsageError:
        if isinstance(error, click.NoSuchOption):
            return click.UsageError(_no_such_option(error))
        if isinstance(error, click.MissingParameter) and error.param:
            return click.UsageError(_missing(error.param, ctx))
        if isinstance(error, click.BadOptionUsage):
            name = error.option_name
            flags = [p for p in self.get_params(ctx) if isinstance(p, click.Option) and p.is_flag]
            if any(name in (*flag.opts, *flag.secondary_opts) for flag in flags):
                return click.UsageError(
                    tr("Option {name} does not take a value.", name=quoted(name))
                )
            return click.UsageError(tr("Option {name} requires an argument.", name=quoted(name)))
        return error


def write_section(
    formatter: click.HelpFormatter, heading: str, rows: list[tuple[str, str]]
) -> None:
    """A list of options or commands. click's own headings end in an English colon."""
    formatter.write_paragraph()
    formatter.write_text(heading)
    with formatter.indentation():
        formatter.write_dl(rows)


def help_messages(command: click.Command, ctx: click.Context) -> Iterator[tuple[str, str]]:
    """Each text of a command's help page, with its context, for the catalogue."""
    for paragraph in (*paragraphs(command.help), *paragraphs(command.epilog)):
        yield _heading(paragraph), ""
    shown = command.collect_usage_pieces(ctx)
    for option, flags in _listed_options(command, ctx):
        shown.append(flags)
        if option.help:
            yield option.help, ""
    yield from ((word, METAVAR) for word in METAVAR_WORD.findall(" ".join(shown)))


def paragraphs(text: str | None) -> list[str]:
    """A docstring's paragraphs, each on one line unless it is marked to stay as it is."""
    parts = filter(None, inspect.cleandoc(text or "").split("\n\n"))
    return [part if part.startswith(_VERBATIM) else " ".join(part.split()) for part in parts]


def _heading(paragraph: str) -> str:
    """What is translated of a paragraph: under its heading, an example is the same for all."""
    is_example = paragraph.removeprefix(_VERBATIM).startswith(_EXAMPLE)
    return _EXAMPLE if is_example else paragraph.removeprefix(_VERBATIM)


def _write_paragraphs(formatter: click.HelpFormatter, text: str | None) -> None:
    parts = [p.replace(_heading(p), translated(_heading(p))) for p in paragraphs(text)]
    if parts:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text("\n\n".join(parts))


def _listed_options(
    command: click.Command, ctx: click.Context
) -> Iterator[tuple[click.Option, str]]:
    for option in command.get_params(ctx):
        if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
            yield option, record[0]


def _option_help(option: click.Option, ctx: click.Context) -> str:
    extra, notes = option.get_help_extra(ctx), []
    if "default" in extra:
        notes.append(tr("default: {value}", value=extra["default"]))
    if "required" in extra:
        notes.append(tr("required"))
    text = translated(option.help) if option.help else ""
    return f"{text}  [{in_series(notes)}]".lstrip() if notes else text


def _no_such_option(error: click.NoSuchOption) -> str:
    if error.option_name[1:].isdigit():
        return tr("a negative number cannot stand here; leave out the minus sign")
    name = quoted(error.option_name)
    if not error.possibilities:
        return tr("No such option {name}.", name=name)
    near = either([quoted(other) for other in sorted(error.possibilities)])
    return tr("No such option {name}. Did you mean {near}?", name=name, near=near)


def _missing(parameter: click.Parameter, ctx: click.Context) -> str:
    if isinstance(parameter, click.Option):
        return tr("Missing option {name}.", name=quoted(max(parameter.opts, key=len)))
    return tr("Missing argument {name}.", name=quoted(with_metavars(parameter.make_metavar(ctx))))
