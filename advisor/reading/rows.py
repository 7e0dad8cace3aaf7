"""Tables saved from a spreadsheet: boards and maps."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from advisor.locale.figures import labelled
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, at_line, located, quoted
from advisor.reading.files import read_text
from advisor.reading.names import Vocabulary, fold

T = TypeVar("T")

MAX_ROWS = 5_000
DELIMITERS = ",;\t|"
_LINES_ABOVE_HEADER = 50
_NEAR_MISS = 0.8
_END = "\uffff"


@dataclass(frozen=True)
class Row:
    """One line of a table: its cells by column name, blank where a column is absent."""

    where: str
    line: int
    cells: Mapping[str, str]

    def read(self, column: str, parse: Callable[[str], T]) -> T:
        """A cell's value; a complaint names the file, the line and the column."""
        with located(tr("{line}, column {column}", line=self.where, column=column)):
            return parse(self.cells[column])


def read_rows(
    path: Path, columns: Mapping[str, Sequence[str]], required: Collection[str]
) -> list[Row]:
    """The rows of a file. `columns` gives each column's other accepted headings."""
    return rows_in(read_text(path), path, columns, required)


def rows_in(
    text: str, path: Path, columns: Mapping[str, Sequence[str]], required: Collection[str]
) -> list[Row]:
    """The rows under the header, in the text of the file `path`.

    Titles above the header, empty rows, `#` comments and columns of notes are passed over.
    """
    headings = Vocabulary("column", {name: (name, *others) for name, others in columns.items()})
    delimiter, header_line, header = _find_header(path, text, headings, required)
    with located(at_line(path, header_line)):
        indices = _column_indices(header, headings, columns)
    # A spreadsheet pads the header with blanks, under which may stand a column that is missing.
    width = len(header) if len(indices) == len(columns) else _headed(header)
    rows: list[Row] = []
    for line, cells in _records(path, text, delimiter):
        if line <= header_line or cells == header or _is_comment(cells):
            continue
        where = at_line(path, line)
        if len(rows) == MAX_ROWS:
            raise BadInput(
                tr("{where}: too many rows; the limit is {limit:,}", where=where, limit=MAX_ROWS)
            )
        if extra := [cell for cell in cells[width:] if cell]:
            raise BadInput(
                tr(
                    "{where}: {cell} stands under no heading; add one for it",
                    where=where,
                    cell=quoted(extra[0]),
                )
            )
        named = {name: cells[i] for name, i in indices.items() if i < len(cells)}
        if any(named.values()):
            rows.append(Row(where, line, dict.fromkeys(columns, "") | named))
    if not rows:
        raise BadInput(tr("{path}: there is no row under the header", path=path))
    return rows


def _headed(header: Sequence[str]) -> int:
    return max(count for count, heading in enumerate(header, 1) if heading)


def _records(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # An unclosed quotation mark would swallow every later row, and this last line with them.
    lines = io.StringIO(f"{text}\n{_END}")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            if record == [_END]:
                return
            if record and record[-1].endswith(_END):
                raise BadInput(
                    labelled(at_line(path, line), tr("a quotation mark is never closed"))
                )
            cells = [_cell_text(cell) for cell in record]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        too_long = tr("a cell is too long, or a quotation mark is never closed")
        raise BadInput(labelled(at_line(path, line), too_long)) from None


def _is_comment(cells: Sequence[str]) -> bool:
    return bool(re.match(r"#(\s|$)", cells[0]))


def _cell_text(cell: str) -> str:
    # Spreadsheets guard text from conversion as ="1" or '1.
    guarded = re.fullmatch(r'="(.*)"|\'([^\']*)', cell.strip())
    text = (guarded[1] or guarded[2] or "") if guarded else cell
    return " ".join(text.split()) if fold(text) else ""


def _find_header(
    path: Path, text: str, headings: Vocabulary[str], required: Collection[str]
) -> tuple[str, int, list[str]]:
    best: tuple[set[str], int] = (set(), 0)
    # What looks like a comment is the header only if no other row is: its first column is "#".
    for delimiter, line, cells in sorted(_top_rows(path, text), key=lambda r: _is_comment(r[2])):
        found = {name for name in map(headings.find, cells) if name and name in required}
        if len(found) == len(required):
            return delimiter, line, cells
        if len(found) > len(best[0]):
            best = (found, line)
    wanted = ", ".join(required)
    if best[0]:
        missing = ", ".join(name for name in required if name not in best[0])
        where = at_line(path, best[1])
        raise BadInput(
            tr(
                "{where}: the header lacks {missing}; it needs {wanted}",
                where=where,
                missing=missing,
                wanted=wanted,
            )
        )
    raise BadInput(
        tr(
            "{path}: no header found; the first row should name the columns {wanted}",
            path=path,
            wanted=wanted,
        )
    )


def _top_rows(path: Path, text: str) -> Iterator[tuple[str, int, list[str]]]:
    """Each line that could be the header, as each delimiter would part it."""
    for line, raw in enumerate(text.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER], 1):
        # A title may hold a lone quotation mark; it is no header, and no fault here.
        balanced = raw.replace('"', "") if raw.count('"') % 2 else raw
        for delimiter in DELIMITERS:
            # A line that is sound under its own delimiter may not be under another.
            with suppress(BadInput):
                for _, cells in _records(path, balanced, delimiter):
                    yield delimiter, line, cells


def _column_indices(
    header: Sequence[str], headings: Vocabulary[str], columns: Mapping[str, Sequence[str]]
) -> dict[str, int]:
    from difflib import get_close_matches

    indices: dict[str, int] = {}
    for index, heading in enumerate(header):
        if (name := headings.find(heading)) is not None:
            if name in indices:
                raise BadInput(tr("two columns mean {name}; remove or rename one", name=name))
            indices[name] = index
    # A misspelt optional column would otherwise pass for a column of notes.
    absent = [fold(h) for name in columns if name not in indices for h in (name, *columns[name])]
    for heading in header:
        if headings.find(heading) is None:
            for nearest in get_close_matches(fold(heading), absent, n=1, cutoff=_NEAR_MISS):
                raise BadInput(
                    tr(
                        "unknown column {heading}; did you mean {nearest}?",
                        heading=quoted(heading),
                        nearest=quoted(nearest),
                    )
                )
    return indices
