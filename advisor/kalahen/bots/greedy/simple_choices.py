"""The choices that need no estimate of the quest."""

from collections.abc import Sequence

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.position import Position, Trap
from advisor.kalahen.rules import MAX_LIFE
from advisor.kalahen.rules.cards import POTION
from advisor.kalahen.rules.places import CURSED, VILLAGES


def potion_to_drink(position: Position, actions: Sequence[Action]) -> Action | None:
    """Drink as soon as nothing would be spilt, since a potion can be stolen."""
    for card in position.cards:
        if card.kind == POTION and (position.life + card.value <= MAX_LIFE or position.life <= 7):
            drink = act.Drink(card)
            return drink if drink in reversed(actions) else None
    return None


def if_legal(action: Action, actions: Sequence[Action]) -> Action | None:
    """The engine's own object for an action, which it recognises at a glance, if it is legal."""
    try:
        return actions[actions.index(action)]
    except ValueError:
        return None


def safest_move(position: Position, actions: Sequence[Action]) -> Action:
    """Pass if that is allowed, or else take the road that costs least."""
    exits = position.board.exits[position.at]
    roads = {a: exits[a.to] for a in actions if isinstance(a, act.Walk) and a.to in exits}
    if act.Pass() in actions or not roads:
        return if_legal(act.Pass(), actions) or actions[0]
    perils = {
        walk: (Trap(road.ends) in position.traps, road.terrain in position.dangerous)
        for walk, road in roads.items()
    }
    return min(perils, key=perils.__getitem__)


def walk_for_toll(position: Position, actions: Sequence[Action]) -> Action:
    """With every way barred, a toll earns the right to move a trap."""
    exits = position.board.exits[position.at]
    walks = [a for a in actions if isinstance(a, act.Walk) and a.to in exits]
    if position.life <= rules.TOLL or not walks:
        return act.Pass()
    return max(walks, key=lambda walk: exits[walk.to].terrain in position.dangerous)


def best_castle(position: Position, actions: Sequence[Action]) -> Action:
    exits = position.board.exits
    castles = [action for action in actions if isinstance(action, act.ChooseCastle)]
    return max(castles, key=lambda c: sum(p in VILLAGES or p in CURSED for p in exits[c.castle]))


def reply_to_call(actions: Sequence[Action]) -> Action:
    """Seven rings, a ride home and perhaps a card are worth one life."""
    return act.Join() if act.Join() in actions else act.Decline()
