"""Carrying out a plan: a fixed one to the letter, and a route with its fallbacks."""

from collections.abc import Sequence
from enum import IntEnum, auto

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.itinerary import adapting
from advisor.kalahen.itinerary.plan import Move, Plan, PlanStep
from advisor.kalahen.odds.best_keep import best_keep
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.rules.rings import NO_RINGS, Rings

_DECLINE = act.Decline()


class _Phase(IntEnum):
    """How far the present step has got. It never goes back."""

    WAITING = auto()
    BEGUN = auto()
    """Life and rings were enough to set out."""
    MOVED = auto()
    SEARCHED = auto()
    OPENED = auto()
    LOST = auto()
    """A voyage led to another chest, or this one lacks the card."""


class Follower:
    """Turns a plan's steps into actions, and notices when the game has left the plan."""

    def __init__(self, plan: Plan) -> None:
        self._steps = list(plan.steps)
        self._begin_step()

    def _begin_step(self) -> None:
        self._phase = _Phase.WAITING
        if self._steps:
            step = self._steps[0]
            self._drink_before, self._drink_after = list(step.drink_before), list(step.drink_after)
            self._attempts = list(step.dragon)

    def _reach(self, phase: _Phase) -> None:
        self._phase = max(self._phase, phase)

    @property
    def _moved(self) -> bool:
        return self._phase >= _Phase.MOVED

    @property
    def finished(self) -> bool:
        """Whether every step has worked, as far as the one after which to ask again."""
        return not self._steps

    def next_action(self, position: Position, actions: Sequence[Action]) -> Action | None:
        """The plan's answer, if it has one. With none for a move, it is finished or derailed."""
        if position.pending.decision is Decision.MOVE and not self._is_on_course(position):
            return None
        if not self._steps:
            return None
        potions = self._drink_after if self._moved else self._drink_before
        if potions and position.life < rules.MAX_LIFE:
            action: Action | None = act.Drink(potions.pop(0))
        else:
            action = self._answer(self._steps[0], position, actions)
        return action if action in actions else None

    def _is_on_course(self, position: Position) -> bool:
        if self._moved and not self._may_retry(position) and not self._end_step(position):
            return False
        if not self._steps or self._phase >= _Phase.BEGUN:
            return bool(self._steps)
        step = self._steps[0]
        road = position.board.exits[position.at].get(step.to) if step.move is Move.ROAD else None
        toll = rules.TOLL if road and road.terrain in position.dangerous else 0
        if not adapting.can_begin(step, position.life, adapting.within_reach(position).size, toll):
            return False
        self._reach(_Phase.BEGUN)
        return True

    def _may_retry(self, position: Position) -> bool:
        if not self._attempts or position.at != position.castle or self._phase is _Phase.LOST:
            return False
        fit = position.life >= rules.LIFE_TO_FIGHT
        return fit and adapting.within_reach(position).size >= self._attempts[0].size

    def _end_step(self, position: Position) -> bool:
        """Go on to the next step, or to this one's fallback. Whether there is either."""
        step, opened = self._steps[0], self._phase is _Phase.OPENED
        if opened and step.ends_in_asking:
            self._steps.clear()
            return False
        landing = position.castle if step.gift.size else step.to
        if self._phase is _Phase.LOST or position.at != landing:
            return False
        lacks_card = step.search is not None and not opened
        if step.dragon or lacks_card:
            # Only a search that was made, or a dragon faced with the formula, is tried again.
            was_tried = not lacks_card if step.dragon else self._phase is _Phase.SEARCHED
            if not (step.fallback and was_tried):
                return False
            out, back = step.fallback
            self._steps[:1] = out, back._replace(fallback=step.fallback)
        else:
            del self._steps[0]
        self._begin_step()
        return True

    def _answer(
        self, step: PlanStep, position: Position, actions: Sequence[Action]
    ) -> Action | None:
        pending, search = position.pending, step.search
        match pending.decision:
            case Decision.MOVE:
                return self._retry(position) if self._moved else self._move(step, position)
            case Decision.RINGS:
                return act.TakeRings(step.gift)
            case Decision.PACK:
                return act.Pack(self._load(position))
            case Decision.SHOP:
                buy = act.Buy(
                    *adapting.purchase(step, position.rings, position.life, position.gold)
                )
                return _DECLINE if buy == act.Buy() else buy
            case Decision.SEARCH if search and act.Search() in actions:
                self._reach(_Phase.SEARCHED)
                return act.Search()
            case Decision.SPELL if pending.event:
                prices = [action.rings for action in actions if isinstance(action, act.Counter)]
                price = adapting.spell_payment(step, pending.event, prices)
                return _DECLINE if price is None else act.Counter(price)
            case Decision.FIGHT:
                wanted = self._rings_for(step, position)
                return act.Spend(adapting.payment(step, wanted, position.rings))
            case Decision.THROW:
                return best_keep(position)
            case Decision.CARD:
                return self._card(step, position, actions)
        return _DECLINE

    def _card(self, step: PlanStep, position: Position, actions: Sequence[Action]) -> Action | None:
        """None where the player is to take the best card: after a voyage, or in a new chest."""
        if position.at == step.to and not step.search:
            return None if step.adapts else _DECLINE
        if position.at == step.to and step.search:
            self._reach(_Phase.OPENED)
            take = act.Take(step.search.take) if step.search.take else _DECLINE
            if step.ends_in_asking:
                return None
            if take in actions:
                return take
        self._reach(_Phase.LOST)
        return None

    def _move(self, step: PlanStep, position: Position) -> Action | None:
        load = adapting.load(step, adapting.within_reach(position))
        if load is not None and load != position.rings:
            return act.Pack(load)
        self._reach(_Phase.MOVED)
        if step.move is Move.PASS:
            return self._retry(position) if step.dragon else act.Pass()
        if step.move is Move.ROAD:
            return act.Walk(step.to)
        fare = adapting.payment(step, step.pay, position.rings)
        return (act.Teleport if step.move is Move.TELEPORT else act.Levitate)(step.to, fare)

    def _retry(self, position: Position) -> Action:
        in_hand = position.rings.covers(self._next_attempt(position))
        return act.FaceDragon() if in_hand else act.Pack(self._load(position))

    def _next_attempt(self, position: Position) -> Rings:
        wanted = self._attempts[0] if self._attempts else NO_RINGS
        return adapting.payment(self._steps[0], wanted, adapting.within_reach(position))

    def _load(self, position: Position) -> Rings:
        """The next attempt's rings, and as many others as can be carried."""
        return adapting.full_hand(self._next_attempt(position), adapting.within_reach(position))

    def _rings_for(self, step: PlanStep, position: Position) -> Rings:
        pending = position.pending
        if pending.foe is Foe.DRAGON:
            return self._attempts.pop(0) if self._attempts else adapting.ambush(step)
        if pending.foe is Foe.WANDERER:
            by_power = step.monster
        else:
            by_power = step.search.fights if step.search else None
        return (by_power or {}).get(pending.power or 0, NO_RINGS)
