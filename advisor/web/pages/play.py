"""A game against bots, with hints and the tutor."""

from dataclasses import replace

from starlette.responses import Response

from advisor.kalahen.advice.estimate_text import loss_text
from advisor.kalahen.engine.reports import ME
from advisor.kalahen.engine.story import outcome_of
from advisor.kalahen.position import rival_text
from advisor.kalahen.table.match import Match
from advisor.kalahen.table.play import CostlyMove, Patience, Play
from advisor.kalahen.table.play_text import story_paragraphs
from advisor.locale.figures import capitalised
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.web.fields import Fields
from advisor.web.layouts import layout_of
from advisor.web.menu import Menu, tapped_action
from advisor.web.pages.game_screen import game_screen, turn_in_hand
from advisor.web.visit import Visit

_STEPS_TOLD = 200


def play(visit: Visit) -> Response:
    """In the query, `hint` shows the advice, and `tutor=off` silences the tutor.

    A bot's turn is played by a request of its own, so that a tap never waits for the bots.
    """
    game, warnings = visit.site.games.played(visit.name), list[CostlyMove]()
    tutored = visit.query.text("tutor") != "off"

    def dialogue() -> Play:
        patience = Patience() if tutored else None
        return Play(game.match, game.bots, visit.site.adviser, patience, turn_by_turn=True)

    def take(form: Fields) -> str | None:
        if form.text("tap") == "undo":
            game.keep(dialogue().undo().match)
            return tr("Undone.")
        if form.text("tap") == "go-on":
            game.keep(dialogue().start().play.match)
            return None
        action = tapped_action(form)
        if not game.match.waits_for_player:
            raise BadInput(tr("it is not your turn"))
        played = replace(dialogue(), warned=action if "insist" in form else None).take(action)
        warnings.extend(filter(None, [played.warning]))
        game.keep(played.play.match)
        return None

    visit = visit.after_tap(game.file.version, take)
    now, match = dialogue(), game.match
    question, position = now.question(), now.position
    advice = now.advice() if question and ("hint" in visit.query or warnings) else None
    menu = Menu(position, question.actions, advice) if question else None
    values = game_screen(position, layout_of(position.board, game.file.path), menu, visit.query)
    ending, kept = _ending(match), {"tutor=off": not tutored, "hint": "hint" in visit.query}
    if ending:
        values |= {"ending": ending, "won": match.game.winner == ME}
    elif not question:
        values["whole_board"] = True
    if menu and warnings:
        action, _, loss, race = warnings[0]
        values["warning"] = menu.button(action), menu.reason(action), loss_text(loss, race)
    return visit.page(
        "play.html",
        name=visit.name,
        version=game.file.version,
        turn=turn_in_hand(position, match.moves, menu is not None),
        can_undo=match.can_undo,
        tutored=tutored,
        kept_query="&".join(key for key, is_on in kept.items() if is_on),
        table=visit.query.text("table"),
        story=story_paragraphs(match.seen_since_choice(_STEPS_TOLD)),
        **values,
    )


def _ending(match: Match) -> str:
    game = match.game
    if game.winner == ME:
        return tr("You have won!")
    if ME in game.dead:
        return tr("Your warrior is dead.")
    if game.winner is not None:
        winner = rival_text(game.view(ME).position(), game.state.warriors[game.winner].castle)
        return capitalised(tr("{rival} has won.", rival=winner))
    return outcome_of(game, ()) if game.ending else ""
