"""The first screen, and the list of saved games."""

from io import BytesIO

from starlette.responses import Response

from advisor.kalahen.files.setup import Setup
from advisor.locale.messages import LANGUAGES, tr
from advisor.reading.errors import BadInput
from advisor.web.game_folder import MOST_LISTED
from advisor.web.visit import THEMES, Visit, go_to

_RECENT = 3
_SETTINGS = {"language": LANGUAGES, "theme": THEMES}
_SETTING_SECONDS = 365 * 24 * 3600


def home(visit: Visit) -> Response:
    """Its form sets this browser's language or theme."""
    if visit.form is not None:
        answer = go_to()
        for name, values in _SETTINGS.items():
            if (value := visit.form.text(name)) in values:
                answer.set_cookie(name, value, _SETTING_SECONDS, httponly=True, samesite="lax")
        return answer
    saved = visit.site.games.listed()
    return visit.page(
        "home.html",
        games=saved[:_RECENT],
        more=len(saved) > _RECENT,
        own_box=_has_own_box(),
        phone_address=visit.site.phone_address,
    )


def games(visit: Visit) -> Response:
    folder = visit.site.folder.resolve().name
    return visit.page(
        "games.html", games=visit.site.games.listed(), folder=folder, most=MOST_LISTED
    )


def qr_code(visit: Visit) -> Response:
    import segno

    if not visit.site.phone_address:
        raise BadInput(tr("the advisor is not shared; start it with advisor serve --share"))
    picture = BytesIO()
    segno.make_qr(visit.site.phone_address).save(picture, "svg", light="#fff", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


def _has_own_box() -> bool:
    try:
        setup = Setup()
        return not (setup.board.stand_in or setup.deck.stand_in)
    except BadInput:
        return False  # The box's own page says what is wrong, and can mend it.
