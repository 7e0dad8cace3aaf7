"""One request as a page sees it, and the ways in which a page answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote

from starlette.responses import HTMLResponse, RedirectResponse, Response

from advisor.locale.figures import capitalised
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.web.fields import Fields
from advisor.web.site import Site
from advisor.web.templating import rendered

THEMES = ("auto", "light", "dark")


class Notice(NamedTuple):
    """A line above a page. With a `status` other than 200, it says why nothing was done."""

    text: str = ""
    status: int = 200
    matters: bool = True

    @property
    def is_refusal(self) -> bool:
        return self.status != 200 and self.matters

    @classmethod
    def of(cls, error: Exception, status: int = 400) -> "Notice":
        return cls(capitalised(str(error)).rstrip(".") + ".", status)


_NO_NOTICE = Notice()


@dataclass(frozen=True)
class Visit:
    """`name` is the part of the path that names a game or a sheet. Only a POST has a `form`."""

    site: Site
    path: str
    name: str
    query: Fields
    form: Fields | None
    cookies: Mapping[str, str]
    notice: Notice = _NO_NOTICE

    def page(self, template: str, /, **values: object) -> Response:
        theme = self.cookies.get("theme")
        shared = {"here": quote(self.path), "theme": theme if theme in THEMES else THEMES[0]}
        html = rendered(template, shared | {"notice": self.notice, **values})
        return HTMLResponse(html, self.notice.status)

    def after_tap(self, version: str, take: Callable[[Fields], str | None]) -> "Visit":
        """The visit once its form, if any, has been taken. `take` may return a line to show.

        A form says which `version` its page showed, so that none is ever taken twice. A refused
        form keeps its query, and so its panel stays open.
        """
        if self.form is None:
            return self
        done = replace(self, query=Fields(b""))
        if self.form.text("seen") != version:
            # A form whose answer was lost comes again. Its player must not be told to tap anew.
            if self.site.last_taken.get(self.path) == self.form:
                return replace(done, notice=Notice(tr("That was noted already."), 409, False))
            stale = tr(
                "Things had moved on since that page. Here is the latest: tap only what is missing."
            )
            return replace(done, notice=Notice(stale, 409))
        try:
            notice = Notice(take(self.form) or "")
        except BadInput as error:
            return replace(self, notice=Notice.of(error))
        self.site.last_taken[self.path] = self.form
        return replace(done, notice=notice)

    def noting(self, notes: list[str]) -> "Visit":
        text = " ".join(filter(None, [*notes, self.notice.text]))
        return replace(self, notice=self.notice._replace(text=text))


def go_to(*parts: str) -> Response:
    return RedirectResponse("/" + "/".join(quote(part, safe="") for part in parts), 303)


def unknown_tap() -> BadInput:
    return BadInput(tr("this page has no such button"))
