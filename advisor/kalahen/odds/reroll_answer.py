"""Which dice to keep, for each goal. It must load nothing beyond the standard library."""

from collections.abc import Callable
from enum import Enum, auto
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from advisor.dice import RerollSolver
from advisor.kalahen.odds import duels
from advisor.kalahen.odds.duels import DuelOdds, Side
from advisor.kalahen.odds.fight_text import bonus_order_note, need_text, win_text
from advisor.kalahen.odds.fights import satyrs_solver, score_needed, score_solver, target_solver
from advisor.kalahen.rules import BonusOrder, HouseRules
from advisor.kalahen.rules.special_dice import Face, Roll, dice_text, face_names, score, without
from advisor.locale.figures import (
    agreeing_count,
    chance_text,
    decimal,
    mean_text,
    percentage,
    ranked,
)
from advisor.locale.messages import tr, trc, trn
from advisor.sheets.screen import columns


class ThrowKind(Enum):
    """What the dice are thrown for."""

    MEAN = auto()
    SCORE = auto()
    SATYRS = auto()
    MONSTER = auto()
    ATTACK = auto()
    DEFENCE = auto()


class ThrowGoal(NamedTuple):
    """A goal and its best play. `number` is the score needed, or the Satyrs' target."""

    kind: ThrowKind
    solver: RerollSolver[Face]
    number: int = 0
    order: BonusOrder | None = None
    """The ruling on the bonus, where rings and a bonus are both in play."""
    duel_odds: Callable[[Roll, int], DuelOdds] | None = None


class RatedKeep(NamedTuple):
    """`value` is a chance, a mean, or in a duel the chance of winning less that of losing."""

    keep: Roll
    value: Fraction
    duel: DuelOdds | None


def mean_goal() -> ThrowGoal:
    """The highest mean score."""
    return ThrowGoal(ThrowKind.MEAN, score_solver(int))


def score_goal(least: int) -> ThrowGoal:
    """A score of at least so much."""
    return ThrowGoal(ThrowKind.SCORE, target_solver(least), least)


def satyrs_goal(target: int) -> ThrowGoal:
    """The highest mean gain against the Satyrs."""
    return ThrowGoal(ThrowKind.SATYRS, satyrs_solver(target), target)


def monster_goal(power: int, me: Side, rules: HouseRules) -> ThrowGoal:
    """To beat a monster."""
    need = score_needed(power, me.rings, me.bonus, rules.bonus_order)
    return ThrowGoal(ThrowKind.MONSTER, target_solver(need), need, _order_in_play(rules, me))


def attack_goal(me: Side, rival: Side, rules: HouseRules) -> ThrowGoal:
    """To win a duel, throwing first."""
    return ThrowGoal(
        ThrowKind.ATTACK,
        duels.attacker_solver(me, rival, rules),
        order=_order_in_play(rules, me, rival),
        duel_odds=partial(duels.duel_odds, me, rival, rules),
    )


def defence_goal(rival_total: int, me: Side, rules: HouseRules) -> ThrowGoal:
    """To beat the total that an attacker made."""
    return ThrowGoal(
        ThrowKind.DEFENCE,
        duels.defender_solver(rival_total, me, rules),
        duels.score_to_win(rival_total, me, rules),
        _order_in_play(rules, me),
        partial(duels.defence_odds, rival_total, me, rules),
    )


def _order_in_play(rules: HouseRules, *sides: Side) -> BonusOrder | None:
    in_play = any(side.rings for side in sides) and any(side.bonus for side in sides)
    return rules.bonus_order if in_play else None


class RerollAnswer(NamedTuple):
    """Every distinct keep of a roll, best first."""

    roll: Roll
    goal: ThrowGoal
    keeps: tuple[RatedKeep, ...]

    def as_json(self) -> dict[str, object]:
        options = [
            {"keep": face_names(keep), "value": value, **(duel._asdict() if duel else {})}
            for keep, value, duel in self.keeps
        ]
        return {"options": options}

    def lines(self, exact: bool = False, show_all: bool = False) -> list[str]:
        rows = self.rows(exact)
        notes = [bonus_order_note(self.goal.order)] if self.goal.order else []
        return [*columns(rows if show_all else rows[:2]), *notes]

    def rows(self, exact: bool = False) -> list[tuple[str, str, str]]:
        """For each keep: what to do, its odds, and the goal or what it costs."""
        rows = []
        for rank, rated in enumerate(self.keeps):
            gap = self.keeps[0].value - rated.value
            remark = self._gap_text(gap) if rank else f"({self._goal_text()})"
            deed = ranked(keep_text(rated.keep, self.roll), rank, not gap)
            rows.append((deed, self._value_text(rated, exact), remark))
        return rows

    def _goal_text(self) -> str:
        match self.goal.kind:
            case ThrowKind.MEAN:
                return tr("for the highest mean")
            case ThrowKind.SATYRS:
                return tr("the target is {target}", target=self.goal.number)
            case ThrowKind.ATTACK:
                return tr("you throw first")
        return need_text(self.goal.number)

    def _value_text(self, rated: RatedKeep, exact: bool) -> str:
        if rated.duel:
            win, loss = chance_text(rated.duel.win, exact), chance_text(rated.duel.loss, exact)
            return tr("wins {win}, loses {loss}", win=win, loss=loss)
        match self.goal.kind:
            case ThrowKind.MEAN:
                return tr("mean score {mean}", mean=mean_text(rated.value, exact))
            case ThrowKind.SATYRS:
                return tr("mean gain {mean}", mean=mean_text(rated.value, exact))
            case ThrowKind.SCORE:
                return tr("succeeds {chance}", chance=chance_text(rated.value, exact))
        return win_text(rated.value, exact)

    def _gap_text(self, gap: Fraction) -> str:
        if not gap:
            return ""
        if self.goal.kind in (ThrowKind.MEAN, ThrowKind.SATYRS):
            return trc("of a mean", "({gap} worse)", gap=mean_text(gap))
        # A duel's values run from -1 to 1, so a gap may pass the 100 points at which a chance ends.
        points = percentage(gap) if gap <= 1 else decimal(100 * gap, 1)
        count = agreeing_count(100 * gap, 1)
        return trn("({gap} points worse)", "({gap} points worse)", count, gap=points)


def reroll_answer(roll: Roll, rerolls_left: int, goal: ThrowGoal) -> RerollAnswer:
    """The keeps of a roll, ranked for a goal."""

    def duel(keep: Roll) -> DuelOdds | None:
        if goal.duel_odds is None:
            return None
        return goal.duel_odds(keep, 0 if keep == roll else rerolls_left - 1)

    options = goal.solver.options(roll, rerolls_left)
    keeps = tuple(RatedKeep(keep, value, duel(keep)) for keep, value in options)
    return RerollAnswer(roll, goal, keeps)


def keep_text(keep: Roll, roll: Roll) -> str:
    """`keep 3 2, reroll •`, `stop at 6`, `reroll all three`."""
    if keep == roll:
        return trc("advice on a throw", "stop at {score}", score=score(roll))
    if not keep:
        return trc("advice on a throw", "reroll all three")
    kept, thrown = dice_text(keep), dice_text(without(roll, keep))
    return trc("advice on a throw", "keep {kept}, reroll {thrown}", kept=kept, thrown=thrown)
