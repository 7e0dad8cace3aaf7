"""From a player's choice to an action. What is left unsaid is chosen as the advice would."""

from collections.abc import Callable

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.ranking import Advice, advise
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.rules.cards import POTION, Card
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.kalahen.rules.special_dice import DICE, score
from advisor.kalahen.table.steps import Advised, BestOf, Choice

Adviser = Callable[[Position], Advice]


class RememberingAdviser:
    """Keeps its last answer, since a dialogue asks about one position several times."""

    def __init__(self, adviser: Adviser = advise) -> None:
        self._adviser = adviser
        self._last: tuple[Position, Advice] | None = None

    def __call__(self, position: Position) -> Advice:
        if self._last is None or self._last[0] != position:
            self._last = position, self._adviser(position)
        return self._last[1]


def action_of(choice: Choice, position: Position, adviser: Adviser) -> Action:
    """The action meant, legal or not: the engine is the judge of that."""
    if isinstance(choice, Advised):
        options = adviser(position).distinct()
        return options[min(choice.runner_up, len(options) - 1)].action
    if isinstance(choice, BestOf):
        fitting = (it.action for it in adviser(position).options if _fits(it.action, choice))
        return next(fitting, None) or _any_such(choice, position)
    return choice


def _fits(action: Action, wanted: BestOf) -> bool:
    if not isinstance(action, wanted.kind):
        return False
    if isinstance(action, act.Drink):
        return True
    if isinstance(action, act.Teleport | act.Levitate) and action.to != wanted.to:
        return False
    if isinstance(action, act.Buy) and action.life != wanted.life:
        return False
    return wanted.rings in (None, action.rings.size)


def _any_such(wanted: BestOf, position: Position) -> Action:
    """With nothing legal that fits, this lets the engine tell the player why."""
    kind, count = wanted.kind, wanted.rings or 0
    rings = Rings.of((position.rings.colours() + ["red"] * count)[:count])
    if issubclass(kind, act.Drink):
        return act.Drink(Card(POTION, 1))
    if issubclass(kind, act.Teleport | act.Levitate):
        return kind(wanted.to or position.at, rings if count else NO_RINGS)
    return act.Buy(rings, wanted.life) if issubclass(kind, act.Buy) else kind(rings)


def obvious(position: Position, actions: tuple[Action, ...]) -> Action | None:
    """The action that is not worth a question: the only one, or stopping on a winning throw."""
    pending = position.pending
    if len(actions) == 1 and pending.decision is not Decision.MOVE:
        return actions[0]
    if len(pending.dice) < DICE or pending.power is None or pending.foe is Foe.SATYRS:
        return None
    order = position.rules.bonus_order
    total = rules.fight_total(score(pending.dice), pending.spent, position.bonus, order)
    return act.Keep(pending.dice) if total >= total_to_win(position) else None


def total_to_win(position: Position) -> int:
    """The total that beats the pending monster, or the attacker who has thrown."""
    tie_fails = position.pending.foe is Foe.ATTACKER and not position.rules.defender_wins_ties
    return (position.pending.power or 0) + tie_fails
