"""The options at a decision, best first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.cards import POTION
from advisor.kalahen.engine.resuming import position_actions, settled
from advisor.kalahen.engine.variant import REAL_GAME, Variant, known_quest
from advisor.kalahen.position import Decision, Foe, Pending, Position
from advisor.kalahen.rings import NO_RINGS, kits
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.strategy.appraisal import Appraisal, appraise, appraise_exactly
from advisor.kalahen.strategy.grid import Grid
from advisor.kalahen.strategy.options import Options
from advisor.reading.errors import BadInput
from advisor.trials.experiment import Progress

_SAME = 4
"""Costs that agree to so many decimals are equal."""
_NOT_ALONE = (Decision.CASTLE, Decision.STAKE, Decision.TRAP, Decision.INVITE)


class Option(NamedTuple):
    """`turns` is the expected turns to victory with death priced in, and `death` its chance."""

    action: Action
    turns: float
    death: float


class Advice(NamedTuple):
    """`position` has all that its pending decision implies filled in."""

    position: Position
    options: list[Option]
    weighing: Options

    @property
    def exact(self) -> bool:
        """Whether the figures come from the solved quest, rather than from the errands' tables."""
        return self.weighing.now.exact

    def distinct(self) -> list[Option]:
        """The options worth reading: the best of those that differ only in colours or markers."""
        best, *others = self.options
        if self.position.pending.decision is Decision.MOVE:
            others = [option for option in others if not isinstance(option.action, act.Pack)]
        firsts: dict[object, Option] = {}
        for option in (best, *others):
            firsts.setdefault(_gist(option.action), option)
        return list(firsts.values()) if len(firsts) > 1 else self.options

    def interval(self, turns: float) -> tuple[float, float]:
        """Where an option's true expected turns lie."""
        return self.weighing.now.outlook.interval(turns)

    @property
    def death_price(self) -> float:
        return self.weighing.now.outlook.stance.death_price


def advise(
    position: Position,
    *,
    variant: Variant = REAL_GAME,
    actions: Sequence[Action] | None = None,
    death_price: float | None = None,
    exactly: bool = True,
    progress: Progress | None = None,
) -> Advice:
    """Rank the legal actions. Equal ones are ordered by spending less and stopping sooner.

    A caller that has the engine's own view and `actions` saves working them out again.
    """
    if actions is None:
        position = settled(position, variant)
        actions = position_actions(position, variant)

    now = appraise(
        position,
        death_price=death_price,
        gold_cap=variant.gold_cap,
        exactly=exactly,
        progress=progress,
    )
    weighing = Options(now, variant)
    if position.pending.decision is not Decision.CASTLE:
        return _ranked(weighing, actions, weighing.values(actions))
    castles = [action.castle for action in actions if isinstance(action, act.ChooseCastle)]
    values = []
    for number, castle in enumerate(castles):
        start = replace(position, castle=castle, at=castle, pending=Pending())
        share = part_of(progress, number, len(castles))
        values.append(
            _opening(appraise(start, death_price=now.outlook.stance.death_price, progress=share))
        )
    return _ranked(weighing, actions, values)


def solve(
    position: Position, gold_cap: int, death_price: float, progress: Progress | None = None
) -> Advice:
    """Rank the actions in the simplified one-player quest that is solved exactly."""
    pending = position.pending
    if pending.rival or pending.foe in (Foe.WANDERER, Foe.SATYRS) or pending.decision in _NOT_ALONE:
        raise BadInput(
            f"solve knows no {pending.foe or pending.decision}; use advise for this decision"
        )
    variant, potions = (
        known_quest(gold_cap),
        [card for card in position.cards if card.kind == POTION],
    )
    alone = replace(
        position,
        life=rules.healed(position.life, sum(potion.value for potion in potions)),
        gold=min(position.gold, gold_cap),
        cards=tuple(card for card in position.cards if card not in potions),
        stored_rings=position.stored_rings if pending.decision is Decision.PACK else NO_RINGS,
        attacked=None,
        rivals=(),
        traps=(),
        rules=HouseRules(position.rules.bonus_order),
    )
    alone = settled(alone, variant)
    actions = position_actions(alone, variant)
    weighing = Options(appraise_exactly(alone, Grid(gold_cap), death_price, progress), variant)
    return _ranked(weighing, actions, weighing.values(actions))


def _ranked(weighing: Options, actions: Sequence[Action], values: list[complex]) -> Advice:
    # Harm to rivals ranks the options, but the best one's figure should be the player's own turns.
    best = min(range(len(values)), key=lambda number: values[number].real)
    lift = max(weighing.credit(actions[best]), -values[best].real)
    options = [
        Option(action, round(value.real + lift, _SAME), min(1, max(0, value.imag)))
        for action, value in zip(actions, values, strict=True)
    ]
    options.sort(key=lambda option: (option.turns, _outlay(option.action)))
    return Advice(weighing.now.position, options, weighing)


def part_of(progress: Progress | None, number: int, parts: int) -> Progress | None:
    """Progress through one of several equal jobs, reported as progress through them all."""
    return progress and (lambda done, total: progress(number * total + done, parts * total))


def _opening(start: Appraisal) -> complex:
    position = start.position
    choices = kits(rules.START_RINGS) if position.rings == NO_RINGS else [position.rings]
    values = [
        start.outlook.value(position.at, kit, position.life, position.gold) for kit in choices
    ]
    return min(values, key=lambda value: value.real)


def _outlay(action: Action) -> int:
    match action:
        case act.Decline():
            return -1
        case act.Teleport(_, rings) | act.Levitate(_, rings):
            return rings.size or 1
        case act.Spend(rings) | act.Counter(rings):
            return rings.size
        case act.Buy(rings, life):
            return rules.price(rings.size) + rules.price(life)
        case act.Keep(dice):
            return -len(dice)
    return 0


def _gist(action: Action) -> object:
    match action:
        case act.Teleport(to, rings) | act.Levitate(to, rings):
            return type(action), to, rings.size
        case act.Spend(rings):
            return rings.size
        case act.Buy(rings, life):
            return rings.size, life
        case act.SetTrap(trap):
            return trap
    return action
