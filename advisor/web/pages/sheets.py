"""The sheets to print, and the page for a phone with no laptop."""

from starlette.responses import Response

from advisor.editions import KALAHEN, Edition, ready_editions
from advisor.kalahen.files.box import read_box
from advisor.locale.messages import Message, language, tr
from advisor.reading.errors import BadInput, quoted
from advisor.web.visit import Visit

_TITLES = {
    "heroquest": Message("HeroQuest"),
    "slohar": Message("Les portes de Slohar"),
    "sortileges": Message("Le Château des Sortilèges"),
    "drachen": Message("Im Schatten des Drachen"),
}
_TYPES = {"pdf": "application/pdf", "html": "text/html"}


def sheets(visit: Visit) -> Response:
    return visit.page("sheets.html", editions=_offered(), KALAHEN=KALAHEN, titles=_TITLES)


def sheet(visit: Visit) -> Response:
    edition = next((it for it in _offered() if it.file_name == visit.name), None)
    if edition is None:
        raise BadInput(tr("there is no sheet called {name}", name=quoted(visit.name)))
    # The phone page is for keeping: it must open where no server runs.
    manner = "attachment" if edition.form == "html" else "inline"
    headers = {"content-disposition": f'{manner}; filename="{edition.file_name}"'}
    content = visit.site.worked_out(edition, edition.content)
    return Response(content, headers=headers, media_type=_TYPES[edition.form])


def _offered() -> list[Edition]:
    """Those in the reader's language, and for Kalahen by the table's ruling on the bonus."""
    order = read_box().rules.bonus_order
    ready = (it for it in ready_editions() if it.language == language() and it.form in _TYPES)
    ruled = (it._replace(order=order) if it.game == KALAHEN else it for it in ready)
    return list(dict.fromkeys(ruled))
