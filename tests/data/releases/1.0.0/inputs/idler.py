"""A bot that passes after attacking or drinking, as release 1.0.0 allowed."""

from advisor.kalahen.bots.greedy.player import GreedyBot
from advisor.kalahen.engine import Decision, actions


class Idler(GreedyBot):
    acted = False

    def choose(self, view, choices):
        if view.position().pending.decision is not Decision.MOVE:
            return super().choose(view, [c for c in choices if not isinstance(c, actions.Drink)])
        if self.acted:
            self.acted = False
            return actions.Pass()
        for choice in choices:
            if isinstance(choice, actions.Attack | actions.Drink):
                self.acted = True
                return choice
        return super().choose(view, choices)
