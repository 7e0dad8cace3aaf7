"""A bot of your own. Seat it with:

advisor simulate --bots examples/own_bot.py:Rambler,random,random
"""

from advisor.kalahen.engine import Decision, actions


class Rambler:
    """Wanders on foot, searches when in good health, and carries a formula home."""

    def choose(self, view, choices):
        position = view.position()
        decision = position.pending.decision
        if decision is Decision.MOVE:
            return self.move(position, choices, view.random)
        if decision is Decision.SEARCH and position.life < 9:
            return actions.Decline()
        if decision is Decision.THROW:
            # Keep the digits or the pips, whichever add up to more.
            return max(choices, key=lambda keep: abs(sum(getattr(keep, "dice", ()))))
        if decision is Decision.FIGHT:
            return max(of_kind(actions.Spend, choices), key=lambda spend: spend.rings.size)
        if decision is Decision.CARD:
            takes = of_kind(actions.Take, choices)
            new = [take for take in takes if take.card not in position.owned]
            return max(new, key=lambda take: wish(take.card, position), default=actions.Decline())
        eager = of_kind((actions.Search, actions.Counter, actions.Buy), choices)
        return view.random.choice(eager or choices)

    def move(self, position, choices, random):
        if actions.FaceDragon() in choices and position.rings.size >= 2:
            return actions.FaceDragon()
        if position.at == position.castle and position.life < 9:
            return actions.Pass()
        walks = of_kind(actions.Walk, choices)
        homeward = [walk for walk in walks if walk.to == position.castle]
        laden = any(card.series for card in position.cards)
        if homeward and (laden or position.life < 9):
            return homeward[0]
        return random.choice(walks) if walks and position.life > 1 else actions.Pass()


def of_kind(kind, choices):
    return [choice for choice in choices if isinstance(choice, kind)]


def wish(card, position):
    """More of a series already begun, then a key, then any parchment."""
    begun = card.series and any(card.series == mine.series for mine in position.owned)
    return bool(begun), card.kind == "key", bool(card.series)
