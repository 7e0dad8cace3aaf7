"""Carrying out a plan to the letter."""

from collections.abc import Sequence

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.itinerary.plan import Move, Plan, Step
from advisor.kalahen.odds.best_keep import best_keep
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.rings import NO_RINGS, Rings

_DECLINE = act.Decline()


class Follower:
    """Turns a plan's steps into actions, and notices when the game has left the plan."""

    def __init__(self, plan: Plan) -> None:
        self._steps = list(plan.steps)
        self._begin_step()

    def _begin_step(self) -> None:
        self._moved = self._opened = False
        if self._steps:
            step = self._steps[0]
            self._potions = [list(step.drink_before), list(step.drink_after)]
            self._attempts = list(step.dragon)

    @property
    def finished(self) -> bool:
        """Whether every step has worked."""
        return not self._steps

    def next_action(self, position: Position, actions: Sequence[Action]) -> Action | None:
        """The plan's answer; None once the plan is finished, or can no longer be followed."""
        if position.pending.decision is Decision.MOVE and self._moved and not self._attempts:
            step = self._steps[0]
            if position.at != step.to or step.dragon or (step.search and not self._opened):
                return None
            del self._steps[0]
            self._begin_step()
        if not self._steps:
            return None
        potions = self._potions[self._moved]
        if potions and position.life < rules.MAX_LIFE:
            action: Action | None = act.Drink(potions.pop(0))
        else:
            action = self._answer(self._steps[0], position)
        return action if action in actions else None

    def _answer(self, step: Step, position: Position) -> Action | None:
        pending, search = position.pending, step.search
        match pending.decision:
            case Decision.MOVE:
                return self._retry(step, position) if self._moved else self._move(step, position)
            case Decision.RINGS:
                return act.TakeRings(step.gift)
            case Decision.PACK:
                return act.Pack(self._load(position))
            case Decision.SHOP:
                lacking = Rings(*map(max, step.top_up or NO_RINGS, position.rings))
                life = min(step.buy_life, rules.MAX_LIFE - position.life)
                purchase = act.Buy(lacking.minus(position.rings), life)
                return _DECLINE if purchase == act.Buy() else purchase
            case Decision.SEARCH if search:
                return act.Search()
            case Decision.SPELL if search and pending.event and pending.event in search.spells:
                return act.Counter(search.spells[pending.event])
            case Decision.FIGHT:
                return act.Spend(self._rings_for(step, position))
            case Decision.THROW:
                return best_keep(position)
            case Decision.CARD if position.at != step.to:
                return None
            case Decision.CARD if search:
                self._opened = True
                return act.Take(search.take) if search.take else _DECLINE
        return _DECLINE

    def _move(self, step: Step, position: Position) -> Action | None:
        if step.carry is not None and step.carry != position.rings:
            return act.Pack(step.carry)
        self._moved = True
        if step.move is Move.PASS and step.dragon:
            return self._retry(step, position)
        if step.move is Move.ROAD:
            return act.Walk(step.to)
        if step.move is Move.PASS:
            return act.Pass()
        return (act.Teleport if step.move is Move.TELEPORT else act.Levitate)(step.to, step.pay)

    def _retry(self, step: Step, position: Position) -> Action | None:
        if position.at != step.to:
            return None
        in_hand = position.rings.covers(self._attempts[0])
        return act.FaceDragon() if in_hand else act.Pack(self._load(position))

    def _load(self, position: Position) -> Rings:
        """The next attempt's rings, and as many others as can be carried."""
        needed = self._attempts[0] if self._attempts else NO_RINGS
        spare = position.rings.plus(position.stored_rings).minus(needed).colours()
        return needed.plus(Rings.of(spare[: rules.MAX_RINGS - needed.size]))

    def _rings_for(self, step: Step, position: Position) -> Rings:
        pending = position.pending
        if pending.foe is Foe.DRAGON:
            return self._attempts.pop(0) if self._attempts else NO_RINGS
        if pending.foe is Foe.WANDERER:
            by_power = step.monster
        else:
            by_power = step.search.fights if step.search else None
        return (by_power or {}).get(pending.power or 0, NO_RINGS)
