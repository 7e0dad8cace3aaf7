"""Following a real game."""

from starlette.responses import Response

from advisor.kalahen import actions as act
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.files.traps import trap_text
from advisor.kalahen.position import Decision, Position, Trap
from advisor.kalahen.rules import MAX_RINGS
from advisor.kalahen.rules.board import may_enter, road_code
from advisor.kalahen.rules.deck import BACK_OF, BACKS
from advisor.kalahen.rules.rings import kits
from advisor.kalahen.table import follow_text
from advisor.kalahen.table.follow import Decide, Follow, GameOver
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.requests import Request
from advisor.kalahen.table.rival_roads import terrains_into
from advisor.kalahen.table.steps import Due
from advisor.locale.messages import tr
from advisor.web import reports
from advisor.web.card_tiles import tiles_for
from advisor.web.fields import Fields
from advisor.web.follow_taps import open_back, take_tap
from advisor.web.game_folder import NoSuchGame
from advisor.web.layouts import layout_of
from advisor.web.menu import Menu
from advisor.web.pages.game_screen import game_screen, turn_in_hand
from advisor.web.rule_switches import checkboxes
from advisor.web.visit import Visit


def follow(visit: Visit) -> Response:
    files, notes = visit.site.games.followed(visit.name)

    def take(form: Fields) -> str | None:
        game = _dialogue(visit, files)
        if form.text("tap") == "undo":
            after, undone = game.undo()
            return " ".join([*files.save(after.record), *follow_text.undone_lines(undone)])
        draft = game.draft()
        take_tap(draft, form)
        if not draft.happenings:
            return tr("That changes nothing.")
        return " ".join(files.save(game.keep(draft).follow.record))

    visit = visit.after_tap(files.version, take).noting(notes)
    game = _dialogue(visit, files)
    question, position = game.question(), game.now.position
    menu = _menu(question) if isinstance(question, Decide) else None
    layout = layout_of(position.board, files.record_path)
    values = game_screen(position, layout, menu, visit.query)
    if isinstance(question, Request):
        values |= _request(question, game)
    if isinstance(question, GameOver):
        won = question.winner == position.castle
        values |= {"ending": follow_text.ending_text(question), "won": won}
    happenings = game.last_happenings()
    return visit.page(
        "follow.html",
        name=visit.name,
        version=files.version,
        turn=turn_in_hand(position, game.now.moves, menu is not None),
        can_undo=bool(game.record.entries),
        echo=" ".join(follow_text.happening_lines(happenings)) if happenings else "",
        friends=reports.friends(game.record) if game.now.decision is Decision.MOVE else [],
        **values,
        **_correcting(position, visit.query),
    )


def _dialogue(visit: Visit, files: GameFiles) -> Follow:
    if files.record is None:
        raise NoSuchGame(visit.name)
    return Follow(files.record, visit.site.adviser)


def _menu(question: Decide) -> Menu:
    position = question.position
    # The notes only guess at the colours of a rival's rings, so any colour may be there to steal.
    may_steal = position.pending.decision is Decision.STEAL and position.rings.size < MAX_RINGS
    thefts = [act.StealRing(ring) for ring in kits(1)] if may_steal else []
    return Menu(position, thefts, question.advice)


def _request(request: Request, game: Follow) -> dict[str, object]:
    position = request.position
    values: dict[str, object] = {
        "request": request,
        "asked": reports.question_text(request),
        "keys": reports.keypad(request, game.now),
    }
    if request.kind is Luck.DICE:
        values["dice_due"] = reports.dice_due(position)
    elif request.kind is Due.SAW:
        values["tiles"] = tiles_for(position, request.expected, open_back(position))
    elif request.kind is Due.LOST:
        values["losable"] = reports.losable_cards(position)
    return values


def _correcting(position: Position, query: Fields) -> dict[str, object]:
    """What the panels of `corrections.html` need. The query names the one that is open."""
    warriors = {it.castle: it for it in position.rivals}
    return {
        "table": query.text("table"),
        "kit": position
        if query.text("kit") == position.castle
        else warriors.get(query.text("kit")),
        "friend": warriors.get(query.text("friend")),
        "mended_chest": query.text("chest") if query.text("chest") in BACK_OF else None,
        "checkboxes": checkboxes(position.rules),
        "tiles_for": tiles_for,
        "terrains_into": terrains_into,
        "may_enter": may_enter,
        "road_code": road_code,
        "trap_text": trap_text,
        "Trap": Trap,
        "BACKS": BACKS,
        "BACK_OF": BACK_OF,
    }
