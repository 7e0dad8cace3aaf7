"""Setting up a game: at a real table, or against bots."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace

from starlette.responses import Response

from advisor.kalahen.engine.game import check_table
from advisor.kalahen.files.setup import Setup
from advisor.kalahen.files.warrior_reader import parse_rival_name
from advisor.kalahen.rules import MAX_PLAYERS
from advisor.kalahen.rules.places import CASTLE_NAMES, Place
from advisor.kalahen.table.match_file import USUAL_CASTLE, USUAL_RIVALS, Seating, deal
from advisor.kalahen.table.new_games import in_order_of_play, seats_of
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput
from advisor.trials.limits import FRESH_SEEDS
from advisor.web.fields import Fields
from advisor.web.game_folder import new_name
from advisor.web.rule_switches import checkboxes, checked_rules
from advisor.web.visit import Notice, Visit, go_to, unknown_tap

STRENGTHS = {
    "random": (Message("Apprentices", "bots"), Message("They play at random.")),
    "greedy": (Message("Knights", "bots"), Message("They follow sound rules of thumb.")),
    "advisor": (Message("Wizards", "bots"), Message("They play as the advice does.")),
}
"""By the names of our bots, weakest first."""


def new_followed_game(visit: Visit) -> Response:
    """`like` names a game whose table is to play again."""

    def start(name: str, form: Fields) -> None:
        castle = CASTLE_NAMES.parse(form.text("castle"))
        visit.site.games.start_following(name, castle, _friends(castle, form), checked_rules(form))

    setup = Setup()
    castle, friends, rules = None, {}, setup.rules
    like = visit.query.text("like")
    if like and (record := visit.site.games.followed(like)[0].record):
        position = record.now.position
        castle, friends, rules = position.castle, seats_of(record), position.rules
    values = {"castle": castle, "friends": friends, "checkboxes": checkboxes(rules)}
    return _form_page(visit, "follow", start, setup, values)


def new_bot_game(visit: Visit) -> Response:
    def start(name: str, form: Fields) -> None:
        if (bot := form.text("strength")) not in STRENGTHS:
            raise unknown_tap()
        castle = setup.board.require(CASTLE_NAMES.parse(form.text("castle")))
        bots = (bot,) * form.whole("rivals", 1, MAX_PLAYERS - 1, 1)
        seating = Seating(castle, bots, form.whole("seed", 0, FRESH_SEEDS))
        rules = setup.rules._replace(**checked_rules(form))
        visit.site.games.start_playing(name, deal(setup.board, setup.deck, rules, seating))

    setup = Setup()
    castles = setup.board.castles
    values = {
        "castle": USUAL_CASTLE if USUAL_CASTLE in castles else next(iter(castles), None),
        "strengths": STRENGTHS,
        "usual": USUAL_RIVALS,
        "seed": secrets.randbelow(FRESH_SEEDS),
        "checkboxes": checkboxes(setup.rules),
    }
    return _form_page(visit, "play", start, setup, values)


def _form_page(
    visit: Visit,
    kind: str,
    start: Callable[[str, Fields], None],
    setup: Setup,
    values: Mapping[str, object],
) -> Response:
    if visit.form is not None:
        try:
            if checked_rules(visit.form)["traps"] and not setup.deck.monsters:
                raise BadInput(
                    tr("traps need the wandering monsters; add them to your box's cards")
                )
            start(visit.form.text("game"), visit.form)
            return go_to(kind, visit.form.text("game"))
        except BadInput as error:
            visit = replace(visit, notice=Notice.of(error))
    castles = setup.board.castles
    return visit.page(f"new_{kind}.html", game=new_name(), castles=castles, **values)


def _friends(mine: Place, form: Fields) -> dict[Place, str]:
    """In the order of play. A friend with no name goes by the castle's, so as to be tracked."""
    castles = {CASTLE_NAMES.parse(castle) for castle in form.all("friend")} - {mine}
    board = Setup().board
    check_table(len(castles) + 1, board)
    return {
        board.require(castle): parse_rival_name(form.text(f"name/{castle}")) or castle
        for castle in in_order_of_play(castles, mine)
    }
