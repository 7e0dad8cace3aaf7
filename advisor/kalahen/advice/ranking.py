"""The options at a decision, best first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice import accuracy
from advisor.kalahen.advice.evaluator import Aim, aim_of
from advisor.kalahen.advice.evaluators import Judge, judge_for, network_judge, solved_judge
from advisor.kalahen.advice.solved import solution_for
from advisor.kalahen.advice.throws import keep_chances
from advisor.kalahen.caching.folder import remove_old_tables
from advisor.kalahen.engine.pending_checks import settled
from advisor.kalahen.engine.resuming import position_actions
from advisor.kalahen.engine.variant import REAL_GAME, Variant, known_quest
from advisor.kalahen.position import Decision, Foe, Position
from advisor.kalahen.rules import HouseRules
from advisor.kalahen.rules.cards import POTION
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.solver.quest import error_bound
from advisor.kalahen.solver.stages import Setting
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.trials.experiment import Progress
from advisor.trials.intervals import Interval

_NOT_ALONE = (Decision.CASTLE, Decision.STAKE, Decision.TRAP, Decision.INVITE)


class Option(NamedTuple):
    """`turns` has death priced in. Figures are rounded, so that equal options come out equal."""

    action: Action
    win: float
    turns: float
    death: float


class SolvedQuest(NamedTuple):
    """The terms on which a quest was solved exactly, and its size."""

    setting: Setting
    states: int

    @property
    def gold_cap(self) -> int:
        return self.setting.grid.gold_cap


class Advice(NamedTuple):
    """`position` has all that its pending decision implies filled in.

    `toss_up` is the smallest loss that can be told from none.
    """

    position: Position
    aim: Aim
    options: list[Option]
    toss_up: float
    solved: SolvedQuest | None

    @property
    def exact(self) -> bool:
        """Whether the figures come from the solved quest, rather than from the network."""
        return self.solved is not None

    def loss(self, option: Option) -> float:
        """What an option costs beside the best: in the chance of winning, or else in turns."""
        best = self.options[0]
        return best.win - option.win if self.aim.race else option.turns - best.turns

    def option(self, action: Action) -> Option:
        return next(option for option in self.options if option.action == action)

    def distinct(self) -> list[Option]:
        """The options worth reading: the best of those that differ only in colours or markers."""
        best, *others = self.options
        if self.position.pending.decision is Decision.MOVE:
            others = [option for option in others if not isinstance(option.action, act.Pack)]
        firsts: dict[object, Option] = {}
        for option in (best, *others):
            firsts.setdefault(_gist(option.action), option)
        return list(firsts.values()) if len(firsts) > 1 else self.options

    def interval(self, turns: float) -> Interval:
        """Where an option's true expected turns lie."""
        if not self.solved:
            low, high = accuracy.turns_interval(turns)
            moving = self.position.pending.decision is Decision.MOVE
            return Interval(max(low, min(turns, 1)) if moving else low, high)
        error = error_bound(self.solved.setting, turns)
        return Interval(max(0, turns - error), turns + error)


def toss_up(aim: Aim, judge: Judge) -> float:
    if judge.solution:
        return 2 * error_bound(judge.solution.setting, aim.death_price)
    return accuracy.TOSS_UP if aim.race else accuracy.TOSS_UP_TURNS


def advise(
    position: Position,
    *,
    variant: Variant = REAL_GAME,
    actions: Sequence[Action] | None = None,
    death_price: float | None = None,
    progress: Progress | None = None,
    may_solve: bool = True,
) -> Advice:
    """Rank the legal actions. Equal ones are ordered by spending less and stopping sooner.

    A caller that has the engine's own view and `actions` saves working them out again. One that
    cannot wait for a known quest to be solved gets the network's estimate without `may_solve`.
    """
    if actions is None:
        position.board.require_whole_game()
        position.board.require_village(position.castle)
        position = settled(position, variant)
        actions = position_actions(position, variant)
        remove_old_tables()
    aim = aim_of(position, death_price)
    if may_solve:
        return ranked(position, actions, aim, judge_for(position, aim, variant, progress))
    return ranked(position, actions, aim, network_judge(position, aim, variant))


def solve(
    position: Position, gold_cap: int, death_price: float, progress: Progress | None = None
) -> Advice:
    """Rank the actions in the simplified one-player quest that is solved exactly."""
    pending = position.pending
    if pending.rival or pending.foe in (Foe.WANDERER, Foe.SATYRS) or pending.decision in _NOT_ALONE:
        raise BadInput(
            tr(
                "solve knows no rivals, optional rules or choice of castle; use advise for this "
                "decision"
            )
        )
    variant = known_quest(gold_cap)
    potions = [card for card in position.cards if card.kind == POTION]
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
    judge = solved_judge(solution_for(alone, gold_cap, death_price, progress), alone, variant)
    return ranked(alone, position_actions(alone, variant), aim_of(alone, death_price), judge)


def ranked(position: Position, actions: Sequence[Action], aim: Aim, judge: Judge) -> Advice:
    options, least = [], int(position.pending.decision is Decision.MOVE)
    for action, row in zip(actions, judge.evaluator.values(position, actions, aim), strict=True):
        win, turns, death = min(1, max(0, float(row[0]))), float(row[1]), max(0, float(row[2]))
        cost = round(max(least, turns) + aim.death_price * death, 4)
        options.append(Option(action, round(win, 5), cost, min(1, death)))

    def order(option: Option) -> tuple[float, float, int]:
        action = option.action
        # Keeps may tie in the rounding, and their exact chance then still tells them apart.
        hits = keep_chances(position, action.dice)[0] if isinstance(action, act.Keep) else 0
        return -option.win if aim.race else option.turns, -hits, _outlay(action)

    solved = SolvedQuest(judge.solution.setting, judge.solution.states) if judge.solution else None
    return Advice(position, aim, sorted(options, key=order), toss_up(aim, judge), solved)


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
        case act.Drink() | act.Discard():
            return rules.MAX_RINGS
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
