"""Who is let in, and how much they may send. A refused request reaches no page."""

import secrets
from collections.abc import Callable

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event

from advisor.locale.messages import Message

LOOPBACK = "127.0.0.1"
TOKEN = "token"
MAX_FORM_BYTES = 64_000
MAX_ADDRESS_BYTES = 4_000
_TOKEN_SECONDS = 7 * 24 * 3600
_FORM = "application/x-www-form-urlencoded"
_READING = ("GET", "HEAD")
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    # With no referrer at all, a browser would hide a form's Origin too.
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
_FOREIGN_HOST = Message(
    "The advisor does not answer at this address. Use the one that it printed when it started."
)
_FOREIGN_ORIGIN = Message("This request came from another site, so nothing was done.")
_NO_TOKEN = Message(
    "To come in, scan the QR code on the computer that runs the advisor. The code changes each "
    "time that it starts."
)
_TOO_LARGE = Message("This request is too large, so nothing was done.")

Refuse = Callable[[Request, int, Message], Response]


class Refused(Exception):
    def __init__(self, status: int, why: Message) -> None:
        self.status, self.why = status, why


class Guard:
    """With a `token`, every browser must have shown it. `refuse` words a refusal."""

    def __init__(self, app: ASGIApp, token: str | None, refuse: Refuse) -> None:
        self._app, self._token, self._refuse = app, token, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(event: Event) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(event)

        request = Request(scope)
        try:
            _check_source(request)
            answer = self._admit(request) or self._app
        except Refused as refusal:
            answer = self._refuse(request, refusal.status, refusal.why)
        await answer(scope, receive, send_guarded)

    def _admit(self, request: Request) -> Response | None:
        """The way in for a browser that brings the token in its address; none once it is in."""
        # A refusal is a page too, and needs its style.
        if self._token is None or request.scope["path"].startswith("/static/"):
            return None
        # Cookies are shared between ports, and so between two advisors on one computer.
        cookie = f"{TOKEN}-{request.scope['server'][1]}"
        if self._is_token(request.query_params.get(TOKEN, "")) and request.method in _READING:
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(cookie, self._token, _TOKEN_SECONDS, httponly=True, samesite="lax")
            return welcome
        if not self._is_token(request.cookies.get(cookie, "")):
            raise Refused(403, _NO_TOKEN)
        return None

    def _is_token(self, shown: str) -> bool:
        return secrets.compare_digest(shown.encode(errors="replace"), str(self._token).encode())


def _check_source(request: Request) -> None:
    scope, headers = request.scope, request.headers
    if len(scope["raw_path"]) + len(scope["query_string"]) > MAX_ADDRESS_BYTES:
        raise Refused(414, _TOO_LARGE)
    # Any other name could be one that a hostile site has pointed at this computer.
    own, port = scope["server"]
    names = (own, "localhost") if own == LOOPBACK else (own,)
    host = headers.get("host", "").lower()
    if (host if ":" in host else f"{host}:80") not in [f"{name}:{port}" for name in names]:
        raise Refused(403, _FOREIGN_HOST)
    is_link = request.method in _READING and headers.get("sec-fetch-mode") == "navigate"
    elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link
    if elsewhere or headers.get("origin", f"http://{host}") != f"http://{host}":
        raise Refused(403, _FOREIGN_ORIGIN)


async def form_body(request: Request) -> bytes:
    """What a form sent. Reading stops at the limit, whatever length was announced."""
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_FORM_BYTES:
            raise Refused(413, _TOO_LARGE)
    if body and not request.headers.get("content-type", "").startswith(_FORM):
        raise Refused(415, Message("Only this app's own forms can be sent here."))
    return body
