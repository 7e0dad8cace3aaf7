"""`advisor sheet`: each game's cheat-sheet, in each format."""

import sys
from pathlib import Path

import click
from click.core import ParameterSource

from advisor.cli.kalahen.dice_options import bonus_order_option, table_order
from advisor.cli.options import FILE, one_of, refuse_unused
from advisor.cli.output import say, say_verbatim, warn_closing_notes
from advisor.cli.output_files import output_option, refuse_to_destroy
from advisor.editions import FORMATS, GAMES, KALAHEN, PAPERS, Edition, is_sheet, ready_editions
from advisor.kalahen.rules import BonusOrder
from advisor.locale.messages import Message, language, tr, trn
from advisor.reading.errors import BadInput
from advisor.reading.files import reason
from advisor.sheets.screen import width


@click.command()
@click.argument("game", type=one_of(GAMES), default=KALAHEN, metavar="[GAME]")
@click.option(
    "--format",
    "form",
    type=one_of(FORMATS),
    help="text, markdown, csv, html or pdf.  [default: the file's suffix, or text]",
)
@click.option("--paper", type=one_of(PAPERS), help="a4 (default) or letter, for a PDF.")
@bonus_order_option
@output_option("-o", "--output", is_earlier=is_sheet, help="Write to this file.")
@click.option("--folder", type=FILE, help="Write the ready sheets of every game into this folder.")
def sheet(
    game: str,
    form: str | None,
    paper: str | None,
    bonus_order: BonusOrder | None,
    output: Path | None,
    folder: Path | None,
) -> None:
    """Odds and best play, to print or to open on a phone.

    GAME is kalahen (the default), heroquest, slohar, sortileges or drachen. Kalahen's PDF is one
    double-sided player aid, and its HTML a page that advises offline.

    \b
    Example: advisor sheet --format pdf --lang fr -o kalahen.pdf
    """
    if folder:
        _write_folder(folder)
        return
    form = form or (output and FORMATS.find(output.suffix[1:])) or "text"
    if form != "pdf":
        refuse_unused(
            Message("{option} is for a PDF; add --format pdf, or leave it out"), paper=paper
        )
    if game != KALAHEN:
        refuse_unused(
            Message("{option} is a Kalahen ruling; leave it out"), bonus_order=bonus_order
        )
    else:
        bonus_order = table_order(bonus_order)
    if form == "pdf" and not output and sys.stdout.isatty():
        raise BadInput(tr("a PDF cannot be shown here; add -o {game}.pdf", game=game))
    edition = Edition(game, form, language())
    edition = edition._replace(order=bonus_order or edition.order, paper=paper or edition.paper)
    if output:
        edition.write(output)
        say(tr("Wrote {path}", path=output))
        return
    warn_closing_notes()
    content = edition.content(width())
    if isinstance(content, bytes):
        click.echo(content, nl=False)
    elif form == "html":
        # The page declares itself UTF-8, whatever the console's encoding.
        click.echo(content.encode(), nl=False)
    else:
        say_verbatim(content.removesuffix("\n"))


def _write_folder(folder: Path) -> None:
    context = click.get_current_context()
    for parameter in context.command.params:
        source = context.get_parameter_source(str(parameter.name))
        if (
            parameter.name not in ("folder", "force", "lang")
            and source is ParameterSource.COMMANDLINE
        ):
            raise BadInput(
                tr(
                    "--folder writes every ready sheet; leave out {option}",
                    option=parameter.opts[-1],
                )
            )
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(
            tr("{path}: cannot be made a folder: {reason}", path=folder, reason=reason(error))
        ) from None
    editions = list(ready_editions())
    for edition in editions:
        refuse_to_destroy(folder / edition.file_name, is_sheet)
    for edition in editions:
        edition.write(folder / edition.file_name)
    say(
        trn(
            "Wrote {count} sheet into {path}",
            "Wrote {count} sheets into {path}",
            len(editions),
            path=folder,
        )
    )
