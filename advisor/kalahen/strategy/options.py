"""The value of every action at any decision."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.cards import Card
from advisor.kalahen.engine.resuming import position_actions
from advisor.kalahen.engine.variant import Variant
from advisor.kalahen.places import FOREST, TOWER
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rings import Rings
from advisor.kalahen.strategy import race
from advisor.kalahen.strategy.appraisal import Appraisal, without
from advisor.kalahen.strategy.arrivals import packings
from advisor.kalahen.strategy.duels import Duels
from advisor.kalahen.strategy.fights import Fights
from advisor.kalahen.strategy.judgement import JUDGEMENT as J
from advisor.kalahen.strategy.moves import Moves
from advisor.kalahen.strategy.outlook import KIT_NUMBERS, Costs
from advisor.kalahen.strategy.quest import Holding
from advisor.kalahen.strategy.traps import trap_cost

_FRICTION = 0.005
"""Settles what would be a tie: against an action that leads back to the same decision."""
_RECKLESS = 0.5


class Options:
    """Values count the turns from now on: the present one only if its move is still to be made."""

    def __init__(self, now: Appraisal, variant: Variant) -> None:
        self.now, self._position, self._variant = now, now.position, variant
        self.duels = Duels(now)
        self.moves = Moves(now, self.duels)
        self.fights = Fights(now, self.moves, self.duels)

    def values(self, actions: Sequence[Action]) -> list[complex]:
        """One value for each action."""
        if self._position.pending.decision is Decision.MOVE:
            values = self._whole_turns(actions)
        else:
            values = [self._step(action) for action in actions]
        best = min((value for value in values if value is not None), key=lambda value: value.real)
        return [
            self._aside(action, best) if value is None else value
            for action, value in zip(actions, values, strict=True)
        ]

    def credit(self, action: Action) -> float:
        """The part of an action's value that is sure harm to a rival."""
        position = self._position
        match action:
            case act.SetTrap(trap, lifted):
                return (trap_cost(position, lifted) if lifted else 0) - trap_cost(position, trap)
            case act.Take(card) if position.pending.decision is Decision.STEAL:
                return self.duels.harm(position.rival(position.pending.rival), card)
        return 0

    def _whole_turns(self, actions: Sequence[Action]) -> list[complex | None]:
        position = self._position
        values = [self.moves.value(action) for action in actions]
        barred = any(position.at in trap.road for trap in position.traps)
        frozen = not position.rivals and not self._variant.coin_markers
        if (barred or frozen) and not self.moves.heals and act.Pass() in actions:
            # The tables expect new markers next turn and know no traps; here waiting mends nothing.
            wait = actions.index(act.Pass())
            others = [v for n, v in enumerate(values) if v is not None and n != wait]
            best = min(others, key=lambda value: value.real, default=1j)
            if best.imag < _RECKLESS:
                values[wait] = 1 + best
        return values

    def _aside(self, action: Action, best: complex) -> complex:
        """An action after which the same decision is still to be made."""
        position, now = self._position, self.now
        match action:
            case act.Drink(potion):
                return self._drinking(potion, best)
            case act.Discard(series):
                cards, stored = (
                    tuple(card for card in pile if card.series != series)
                    for pile in (position.cards, position.stored_cards)
                )
                lost = [card for card in position.owned if card.series == series]
                after = replace(
                    position, cards=cards, stored_cards=stored, gone=(*position.gone, *lost)
                )
                return best + 1 if now.exact else self._afresh(after) + _FRICTION
            case act.Pack(rings):
                packed = now.outlook.value(position.at, rings, position.life, position.gold)
                return (
                    best
                    + packed
                    - now.rest
                    + self._unstored(rings.size - position.rings.size)
                    + _FRICTION
                )
            case act.Attack(castle):
                rival = position.rival(castle)
                return best + self.duels.attack(rival, position.at, position.rings, position.life)
        raise AssertionError(f"{action} has no value at a {position.pending.decision} decision")

    def _drinking(self, potion: Card, best: complex) -> complex:
        position = self._position
        life = rules.healed(position.life, potion.value)
        after = replace(
            position,
            life=life,
            cards=without(position.cards, potion),
            gone=(*position.gone, potion),
        )
        # A potion drunk without waste can no longer be stolen.
        return self._afresh(after) + (
            _FRICTION if life < position.life + potion.value else -_FRICTION
        )

    def _afresh(self, position: Position) -> complex:
        actions = position_actions(position, self._variant)
        direct = [action for action in actions if not isinstance(action, act.Drink | act.Discard)]
        values = Options(self.now.of(position), self._variant).values(direct)
        return min(values, key=lambda value: value.real)

    def _step(self, action: Action) -> complex | None:
        position, now = self._position, self.now
        at, rings, life, gold = position.at, position.rings, position.life, position.gold
        match action:
            case act.Buy(bought, cure):
                paid = rules.price(bought.size) + rules.price(cure)
                return now.outlook.value(at, rings.plus(bought), life + cure, gold - paid)
            case act.TakeRings(received):
                return self._receiving(received)
            case act.Pack(carried):
                unstored = self._unstored(carried.size - rings.size)
                return complex(self._at_home[KIT_NUMBERS[carried]]) + unstored
            case act.Spend(spent):
                return self.fights.spending(spent)
            case act.Keep(dice):
                return self.fights.keeping(dice)
            case act.Counter(paid_rings):
                return now.outlook.value(at, rings.minus(paid_rings), life, gold, opened=True)
            case act.Search() if at == FOREST:
                return now.outlook.value(at, rings, life, gold, opened=True)
            case act.Search():
                return self._mine(now.arrivals.search(at, life, gold))
            case act.Take(card):
                return (
                    self._stealing(card) - self.credit(action)
                    if position.pending.decision is Decision.STEAL
                    else self._taking(card)
                )
            case act.StealRing(ring):
                return now.outlook.value(at, rings.plus(ring), life, gold)
            case act.Stake(goods, ring):
                return self.fights.staking(goods, ring)
            case act.SetTrap():
                return self._declining() - self.credit(action) + _FRICTION
            case act.Invite(castle):
                helped = J.forest_for_rival * race.threat(position, castle)
                together = self._mine(now.arrivals.in_forest(life, gold)) + helped
                return (
                    J.helper_has_shield * together + (1 - J.helper_has_shield) * self._declining()
                )
            case act.Join():
                wound = rules.HELPER_WOUND * (at != TOWER)
                spared = race.threat(position, position.pending.rival)
                return self._mine(now.arrivals.in_forest(life - wound, gold)) + spared
            case act.Decline():
                return self._declining()
        return None

    def _mine(self, by_kit: Costs) -> complex:
        return complex(self.now.outlook.every_kit(by_kit)[KIT_NUMBERS[self._position.rings]])

    def _declining(self) -> complex:
        position, arrivals = self._position, self.now.arrivals
        if position.pending.decision is Decision.SPELL:
            return self._mine(arrivals.wounded(position.at, position.life, position.gold))
        if position.pending.decision in (Decision.TRAP, Decision.INVITE):
            return arrivals.value(position.at, position.rings, position.life, position.gold)
        return self.now.rest

    @cached_property
    def _at_home(self) -> Costs:
        return self.now.arrivals.at_home(self._position.life, self._position.gold)

    def _unstored(self, rings: int) -> float:
        return J.stored_ring * self.now.outlook.stance.thrift * rings

    def _receiving(self, received: Rings) -> complex:
        position = self._position
        owned = position.rings.plus(received)
        if position.at not in (position.castle, FOREST):
            return self.now.outlook.value(position.at, owned, position.life, position.gold)
        return complex(self._at_home[packings(owned.plus(position.stored_rings))].min())

    def _taking(self, card: Card) -> complex:
        position, now = self._position, self.now
        chest = position.chest(position.at)
        if now.exact and (position.at, card) not in Holding.of(position).chests:
            return now.rest + _FRICTION
        left = chest._replace(cards=without(chest.cards, card))
        return now.holding(
            card, replace(position, chests={**position.chests, position.at: left})
        ).rest

    def _stealing(self, card: Card) -> complex:
        position = self._position
        rival = position.rival(position.pending.rival)
        robbed = rival._replace(cards=without(rival.cards, card))
        rivals = tuple(robbed if other is rival else other for other in position.rivals)
        return self.now.holding(card, replace(position, rivals=rivals)).rest
