"""Following a real game."""

from starlette.responses import Response

from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.files.traps import trap_text
from advisor.kalahen.position import Decision, Position, Trap
from advisor.kalahen.rules.board import may_enter, road_code
from advisor.kalahen.rules.cards import POTION, PURSE, TELEPORT
from advisor.kalahen.rules.deck import BACK_OF, BACKS
from advisor.kalahen.table import follow_text
from advisor.kalahen.table import likely_reports as likely
from advisor.kalahen.table.draft import OPTIONAL_DECISIONS
from advisor.kalahen.table.follow import Decide, Follow, GameOver
from advisor.kalahen.table.game_files import GameFiles
from advisor.kalahen.table.new_games import FIRST_RINGS
from advisor.kalahen.table.requests import Request
from advisor.kalahen.table.rival_roads import terrains_into
from advisor.kalahen.table.steps import Due
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.web import keypads
from advisor.web.card_tiles import Tiles, hand_tiles, hidden_backs, store_tiles, tiles_for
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
        try:
            take_tap(draft, form)
        except BadInput as error:
            # The position's reader names a file's keys, of which the page shows none.
            raise BadInput(error.cause) from None
        if not draft.happenings:
            return tr("That changes nothing.")
        return " ".join(files.save(game.keep(draft).follow.record))

    visit = visit.after_tap(files.version, take).noting(notes)
    game = _dialogue(visit, files)
    question, position = game.question(), game.now.position
    menu = None
    if isinstance(question, Decide):
        menu = Menu(position, likely.possible_ring_thefts(position), question.advice)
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
        friends=likely.rivals_turns(game.record) if game.now.decision is Decision.MOVE else [],
        friends_first=game.now.decision is Decision.MOVE and likely.awaits_rivals(game.now),
        between_turns=game.now.decision in (Decision.MOVE, *OPTIONAL_DECISIONS),
        has_begun=position.pending != FIRST_RINGS or bool(game.now.moves),
        **values,
        **_correcting(position, visit.query),
    )


def _dialogue(visit: Visit, files: GameFiles) -> Follow:
    if files.record is None:
        raise NoSuchGame(visit.name)
    return Follow(files.record, visit.site.adviser)


def _request(request: Request, game: Follow) -> dict[str, object]:
    position = request.position
    values: dict[str, object] = {
        "request": request,
        "asked": keypads.question_text(request),
        "keys": keypads.keypad(request, game.now),
    }
    if request.kind is Luck.DICE:
        values["dice_due"] = keypads.dice_due(position)
    elif request.kind is Due.SAW:
        values["tiles"] = _tiles(request)
        values["help"] = keypads.cards_help(request)
    elif request.kind is Due.LOST:
        values["losable"] = likely.losable_cards(position)
    return values


def _tiles(request: Request) -> Tiles:
    position = request.position
    if back := open_back(position):
        return tiles_for(position, request.expected, [back])
    return hand_tiles(position, request.expected, hidden_backs(position.rival(request.rival)))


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
        "depositor": warriors.get(query.text("deposit")),
        "user": warriors.get(query.text("uses")),
        "is_used_up": lambda card: card == TELEPORT or card.kind in (POTION, PURSE),
        "tiles_for": tiles_for,
        "hand_tiles": hand_tiles,
        "store_tiles": store_tiles,
        "hidden_backs": hidden_backs,
        "has_cards_left": likely.has_cards_left,
        "terrains_into": terrains_into,
        "may_enter": may_enter,
        "road_code": road_code,
        "trap_text": trap_text,
        "Trap": Trap,
        "BACKS": BACKS,
        "BACK_OF": BACK_OF,
    }
