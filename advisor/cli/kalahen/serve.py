"""`advisor serve`: the web app."""

import sys
import threading
import webbrowser
from io import StringIO
from pathlib import Path

import click

from advisor.cli.language import stated_language
from advisor.cli.options import FILE, whole
from advisor.cli.output import say, say_verbatim, warn
from advisor.locale.messages import tr

_LAST_PORT = 65_535


@click.command()
@click.option(
    "--port", type=whole(0, _LAST_PORT), help="The port to listen on.  [default: 1989, or any free]"
)
@click.option(
    "--folder", type=FILE, help="Where the games are kept.  [default: the current folder]"
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--share", is_flag=True, help="Let phones on this network in, by a QR code.")
def serve(port: int | None, folder: Path | None, no_browser: bool, share: bool) -> None:
    """Advice by tapping, in your browser or on your phone.

    Follow a real game, play bots, review, and enter your own box. The games are the files that
    follow and play keep. Ctrl-C stops it, and nothing is lost.

    \b
    Example: advisor serve --share
    """
    from advisor.web.server import listening

    with listening(folder or Path(), port, share=share, language=stated_language()) as server:
        say_verbatim(tr("The advisor is at {address}", address=server.address))
        if phone := server.site.phone_address:
            _show_qr_code(phone)
        elif share:
            warn(tr("this computer is on no network, so no phone can reach it"))
        say(tr("Leave this window open while you play. Ctrl-C stops it."))
        if not no_browser:
            # A browser that runs in the terminal would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run()


def _show_qr_code(address: str) -> None:
    import segno

    say(tr("On a phone on the same network, scan the QR code, or open:"))
    say_verbatim(address)
    code = StringIO()
    segno.make_qr(address).terminal(code, compact=True, border=2)
    # A console that lacks the blocks cannot draw it, but the app's first page has it too.
    if code.getvalue().encode(sys.stdout.encoding or "ascii", "ignore") == code.getvalue().encode():
        say_verbatim(code.getvalue().rstrip("\n"))
