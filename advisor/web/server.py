"""Listening for browsers: on this computer alone, or for phones that have the token."""

import errno
import secrets
import signal
import socket
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import uvicorn

from advisor.locale.messages import Language, tr
from advisor.reading.errors import BadInput, Caution
from advisor.reading.files import reason
from advisor.web.app import application
from advisor.web.guard import LOOPBACK, TOKEN
from advisor.web.site import Site

USUAL_PORT = 1989
_TOKEN_BYTES = 16
_NOWHERE = ("192.0.2.1", 9)
"""Reserved for examples. Aiming a socket at it picks the usual network, and sends nothing."""


class Server(NamedTuple):
    """`address` is for this computer's browser, which may be sent there before `run` is called."""

    site: Site
    address: str
    listener: socket.socket
    uvicorn: uvicorn.Server

    def run(self) -> None:
        """Answer until Ctrl-C, or until told to end."""
        # uvicorn raises the signal again once it has stopped, and the worker must still be closed.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with warnings.catch_warnings(), suppress(KeyboardInterrupt):
            # The box's pages show these doubts in place.
            warnings.simplefilter("ignore", Caution)
            self.uvicorn.run([self.listener])


@contextmanager
def listening(
    folder: Path, port: int | None, *, share: bool = False, language: Language | None = None
) -> Iterator[Server]:
    """With no `port`, the usual one if it is free, and else any."""
    _require_folder(folder)
    token = secrets.token_urlsafe(_TOKEN_BYTES) if share else None
    with _listener("" if share else LOOPBACK, port) as listener:
        port = listener.getsockname()[1]

        def address(host: str) -> str:
            return f"http://{host}:{port}/" + (f"?{TOKEN}={token}" if token else "")

        host = network_host() if share else None
        with closing(Site(folder, language, address(host) if host else None)) as site:
            config = uvicorn.Config(
                application(site, token),
                http="h11",
                ws="none",
                loop="asyncio",
                lifespan="off",
                log_config=None,
                log_level="critical",
                server_header=False,
                proxy_headers=False,
                timeout_graceful_shutdown=1,
            )
            yield Server(site, address(LOOPBACK), listener, uvicorn.Server(config))


def network_host() -> str | None:
    """This computer's address on the local network, if it has one."""
    found: list[str] = []
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(_NOWHERE)
        found = [probe.getsockname()[0]]
    with suppress(OSError):
        # A network with no way out to the internet has no route for the probe.
        found = found or socket.gethostbyname_ex(socket.gethostname())[2]
    return next((host for host in found if not host.startswith(("127.", "0."))), None)


def _require_folder(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except (OSError, ValueError) as error:
        why = reason(error) if isinstance(error, OSError) else error
        raise BadInput(
            tr("{path} cannot hold your games: {reason}; name a folder", path=folder, reason=why)
        ) from None


def _listener(host: str, port: int | None) -> socket.socket:
    try:
        listener = socket.create_server((host, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listener(host, 0)
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                tr("port {port} is taken, perhaps by another advisor; leave out --port", port=port)
            ) from None
        raise BadInput(
            tr("port {port} cannot be used: {reason}", port=port, reason=reason(error))
        ) from None
    # Otherwise each answer's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
