"""The referee: the whole game, rule by rule. These names are all that a user's own bot needs."""

from advisor.kalahen import actions
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.view import View
from advisor.kalahen.position import Decision, Position

__all__ = ["Action", "Decision", "Position", "View", "actions"]
