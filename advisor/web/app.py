"""The addresses of the app, and what every request goes through on its way to a page."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from advisor.kalahen.files.box import read_box
from advisor.locale.messages import LANGUAGES, Language, Message, speaking, tr
from advisor.reading.errors import BadInput, NoSolution
from advisor.web.fields import Fields
from advisor.web.game_folder import NoSuchGame
from advisor.web.guard import Guard, Refused, form_body
from advisor.web.pages import (
    box,
    box_board,
    box_cards,
    follow,
    home,
    new_game,
    play,
    quiz,
    reroll,
    review,
    route,
    sheets,
)
from advisor.web.site import Site
from advisor.web.templating import STATIC
from advisor.web.visit import Notice, Visit

Page = Callable[[Visit], Response]

_WITH_FORMS: dict[str, Page] = {
    "/": home.home,
    "/follow": new_game.new_followed_game,
    "/follow/{name}": follow.follow,
    "/play": new_game.new_bot_game,
    "/play/{name}": play.play,
    "/box": box.box,
    "/box/board": box_board.board,
    "/box/cards": box_cards.cards,
}
_READ_ONLY: dict[str, Page] = {
    "/games": home.games,
    "/share.svg": home.qr_code,
    "/review/{name}": review.review,
    "/retry/{name}": review.retry,
    "/route/{name}": route.route,
    "/ahead/{name}": route.ahead,
    "/quiz": quiz.quiz,
    "/reroll": reroll.reroll,
    "/sheets": sheets.sheets,
    "/sheets/{name}": sheets.sheet,
}
# Windows takes these from its registry, where a script may be listed as plain text.
_STATIC_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def application(site: Site, token: str | None) -> ASGIApp:
    def refuse(request: Request, status: int, why: Message) -> Response:
        with speaking(_language(request, site)):
            return _error_page(request, site, Notice(why(), status))

    def no_page(request: Request, error: Exception) -> Response:
        status = error.status_code if isinstance(error, HTTPException) else 404
        return refuse(request, status, Message("There is no such page."))

    def endpoint(page: Page) -> Callable[[Request], Awaitable[Response]]:
        async def answer(request: Request) -> Response:
            try:
                body = await form_body(request) if request.method == "POST" else None
            except Refused as refusal:
                return refuse(request, refusal.status, refusal.why)
            except ClientDisconnect:
                return Response(status_code=400)
            return await run_in_threadpool(_answer, page, request, body, site)

        return answer

    routes = [
        *(Route(path, endpoint(it), methods=["GET", "POST"]) for path, it in _WITH_FORMS.items()),
        *(Route(path, endpoint(page)) for path, page in _READ_ONLY.items()),
        Route("/static/{name}", _static_file),
    ]
    app = Starlette(routes=routes, exception_handlers={HTTPException: no_page})
    return Guard(app, token, refuse)


def _answer(page: Page, request: Request, body: bytes | None, site: Site) -> Response:
    with site.lock, speaking(_language(request, site)):
        try:
            query = Fields(request.scope["query_string"])
            form = None if body is None else Fields(body)
            name = request.path_params.get("name", "")
            return page(Visit(site, request.scope["path"], name, query, form, request.cookies))
        except NoSuchGame as error:
            notice = Notice.of(error, 404)
        except (BadInput, NoSolution) as error:
            notice = Notice.of(error)
        except Exception as error:
            # The server must outlive a fault in one page: other games may be under way.
            logging.getLogger(__name__).error("%s: %r", page.__name__, error)
            fault = tr(
                "The advisor failed here ({fault}). Your games are saved.", fault=repr(error)
            )
            notice = Notice(fault, 500)
        return _error_page(request, site, notice)


def _error_page(request: Request, site: Site, notice: Notice) -> Response:
    return Visit(site, "/", "", Fields(b""), None, request.cookies, notice).page("error.html")


def _language(request: Request, site: Site) -> Language:
    """The reader's choice, else `--lang`, else the box's, else the browser's."""
    wanted = [request.cookies.get("language"), site.language]
    with suppress(BadInput):
        wanted.append(read_box().language)
    wanted += [it.strip()[:2] for it in request.headers.get("accept-language", "").split(",")]
    return next((code for name in wanted for code in LANGUAGES if code == name), LANGUAGES[0])


async def _static_file(request: Request) -> Response:
    for path in STATIC.iterdir():
        if path.name == request.path_params["name"] and path.suffix in _STATIC_TYPES:
            headers = {"cache-control": "max-age=31536000, immutable"}
            return FileResponse(path, headers=headers, media_type=_STATIC_TYPES[path.suffix])
    raise HTTPException(404)
