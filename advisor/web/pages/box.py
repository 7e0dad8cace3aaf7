"""The remembered box: what it holds, its house rules, and forgetting a part."""

from contextlib import suppress
from dataclasses import replace

from starlette.responses import Response

from advisor.kalahen.files import box_changes
from advisor.kalahen.files.box import EMPTY_BOX, read_box
from advisor.kalahen.files.box_contents import BoxContents
from advisor.kalahen.rules.deck_check import size_text
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.web.fields import Fields
from advisor.web.rule_switches import checkboxes, checked_rules
from advisor.web.visit import Notice, Visit, unknown_tap


def box(visit: Visit) -> Response:
    """Its forms say what is to be, so one that is sent twice does no harm."""
    if visit.form is not None:
        try:
            visit = replace(visit, notice=Notice(_change(visit.form)))
        except BadInput as error:
            visit = replace(visit, notice=Notice.of(error))
    contents, damaged = BoxContents(EMPTY_BOX, None, None), True
    with suppress(BadInput):
        contents, damaged = BoxContents.of(read_box()), False
    return visit.page(
        "box.html",
        board=contents.board,
        cards=size_text(contents.deck) if contents.deck else None,
        checkboxes=checkboxes(contents.box.rules),
        damaged=damaged,
    )


def _change(form: Fields) -> str:
    match form.text("tap"):
        case "rules":
            box_changes.remember_checked(None, None, checked_rules(form), None)
            return tr("Your new games will start with these rules.")
        case "repair":
            box_changes.remember_checked(None, None, {}, None)
            return tr("What could not be read has been forgotten.")
    raise unknown_tap()
