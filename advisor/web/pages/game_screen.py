"""What the screens of a followed game, a game against bots and a retried mistake all show."""

from advisor.kalahen import actions as act
from advisor.kalahen.position import DUELLISTS, Decision, Foe, Position, rival_text
from advisor.kalahen.rules.board_layout import Layout
from advisor.kalahen.rules.places import CHESTS
from advisor.kalahen.table.new_games import FIRST_RINGS
from advisor.kalahen.table.table_text import aim_text
from advisor.locale.figures import capitalised
from advisor.locale.messages import Message, tr
from advisor.web.board_view import game_board
from advisor.web.fields import Fields
from advisor.web.menu import Menu

_ASKED = {
    Decision.CASTLE: Message("Which castle is yours?"),
    Decision.RINGS: Message("Which rings do you take?"),
    Decision.PACK: Message("Which rings do you carry? The rest stay in store."),
    Decision.MOVE: Message("Where do you go?"),
    Decision.SEARCH: Message("Do you search the chest?"),
    Decision.SPELL: Message("A spell! Do you counter it?"),
    Decision.CARD: Message("Which card do you take?"),
    Decision.SHOP: Message("What do you buy?"),
    Decision.STAKE: Message("Do you play the Satyrs' game?"),
    Decision.TRAP: Message("Do you set a trap?"),
    Decision.INVITE: Message("Do you call a rival to the Crystal Bridge?"),
    Decision.JOIN: Message("Do you answer the call to the Crystal Bridge?"),
    Decision.STEAL: Message("What do you steal?"),
    Decision.END: Message("Anything more this turn?"),
}


def game_screen(
    position: Position, layout: Layout, menu: Menu | None, query: Fields
) -> dict[str, object]:
    """The values that `game.html` needs. There is a `menu` only when the player must decide."""
    hint = menu.hint() if menu else None
    place = query.text("place") if query.text("place") in position.board.drawn_places else None
    is_moving = menu is not None and position.pending.decision is Decision.MOVE
    return {
        "position": position,
        "board": game_board(position, layout, hint.action if hint else None),
        "menu": menu,
        "hint": hint,
        "asked": _question(position) if menu else "",
        "whole_board": is_moving,
        "has_route": bool(hint and isinstance(hint.action, act.Walk | act.Teleport | act.Levitate)),
        "more": menu.panel(query.text("more")) if menu else None,
        "place": place,
        "ways": menu.ways_to(place) if menu and place else [],
        "chest": position.chest(place) if place and place in CHESTS else None,
    }


def turn_in_hand(position: Position, moves: int, is_deciding: bool) -> int:
    """After so many moves of the player's. It is 0 while the first rings are being chosen."""
    if position.pending == FIRST_RINGS and not moves:
        return 0
    return max(1, moves + (is_deciding and position.pending.decision is Decision.MOVE))


def _question(position: Position) -> str:
    pending = position.pending
    if pending.decision is Decision.THROW:
        return f"{capitalised(aim_text(position))}. {tr('Which dice do you keep?')}"
    if pending.decision is not Decision.FIGHT:
        return _ASKED[pending.decision]()
    if pending.foe in DUELLISTS:
        foe = tr("A duel with {rival}.", rival=rival_text(position, pending.rival))
    elif pending.foe is Foe.DRAGON:
        foe = tr("The dragon, of power {power}!", power=pending.power)
    else:
        foe = tr("A monster of power {power}!", power=pending.power)
    return f"{foe} {tr('Which rings do you spend?')}"
