"""`advisor reroll`: which dice to keep. It loads only click and the standard library."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

import click

from advisor.cli.kalahen.dice_options import (
    Scoring,
    need_text,
    ring_count,
    rival_bonus_option,
    rival_rings_option,
    scoring_options,
    ties_option,
)
from advisor.cli.options import Parsed, all_option, exact_option, json_option, refuse_unused, whole
from advisor.cli.output import say, say_json
from advisor.dice import Option, RerollSolver
from advisor.kalahen.odds import duels
from advisor.kalahen.odds.fights import satyrs_solver, score_needed, score_solver, target_solver
from advisor.kalahen.rules import MAX_BONUS, MAX_FIGHT_RINGS, MAX_POWER, parse_d10
from advisor.kalahen.rules.special_dice import (
    MAX_SCORE,
    REROLLS,
    Face,
    Roll,
    dice_text,
    face_names,
    parse_roll,
    score,
    without,
)
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.reading.errors import BadInput
from advisor.sheets.screen import columns
from advisor.wording.figures import percent

_MAX_TOTAL = (MAX_SCORE + MAX_BONUS) * (1 + MAX_FIGHT_RINGS)


class _Goal(NamedTuple):
    """What the dice are thrown for, and how the worth of a keep is told."""

    solver: RerollSolver[Face]
    aim: str
    worth: str = "wins {}"
    is_chance: bool = True
    duel_odds: Callable[[Roll, int], duels.DuelOdds] | None = None


@click.command()
@click.argument("dice", nargs=-1)
@click.option("--power", type=whole(0, MAX_POWER), help="Goal: beat a monster of this power.")
@click.option("--at-least", type=whole(0, MAX_POWER), help="Goal: this score or more.")
@click.option("--satyrs", type=Parsed("n", parse_d10), help="Goal: the Satyrs' target, a d10.")
@click.option("--attack", is_flag=True, default=None, help="Goal: win a duel, throwing first.")
@click.option(
    "--rival-total", type=whole(0, _MAX_TOTAL), help="Goal: beat the total that your attacker made."
)
@click.option(
    "--rerolls-left",
    type=whole(0, REROLLS),
    default=REROLLS,
    show_default=True,
    help="2 after the first throw, 1 after the second.",
)
@click.option("--rings", type=ring_count(MAX_FIGHT_RINGS), help="Rings that you have committed.")
@scoring_options
@rival_rings_option
@rival_bonus_option
@ties_option
@all_option
@exact_option
@json_option
def reroll(
    dice: tuple[str, ...],
    rerolls_left: int,
    rings: int | None,
    scoring: Scoring,
    rival_rings: int | None,
    rival_bonus: int | None,
    show_all: bool,
    exact: bool,
    as_json: bool,
    **goals: int | None,
) -> None:
    """Which of the three special dice to keep.

    Write digits as 1 2 3 and pips as 1p 2p 3p. With no goal, play for the highest mean score.

    \b
    Example: advisor reroll 3 2 1p --power 12 --rings 1
    """
    roll = parse_roll(" ".join(dice))
    name, number = _one_goal(goals)
    if name != "attack":
        refuse_unused(
            "counts only with --attack; add that, or leave it out",
            rival_rings=rival_rings,
            rival_bonus=rival_bonus,
        )
    me, rival = (
        duels.Side(rings or 0, scoring.bonus),
        duels.Side(rival_rings or 0, rival_bonus or 0),
    )
    if name in ("power", "attack", "rival_total"):
        goal = _fight_goal(name, number, me, rival, scoring)
    elif any(me):
        raise BadInput("rings and weapons count only in a fight; give --power, or leave them out")
    else:
        goal = _bare_goal(name, number)
    options = goal.solver.options(roll, rerolls_left)
    if as_json:
        say_json({"options": [_as_json(option, goal, roll, rerolls_left) for option in options]})
    else:
        shown = options if show_all else options[:2]
        rows = [_row(shown, n, goal, roll, rerolls_left, exact) for n in range(len(shown))]
        say(*columns(rows), *(scoring.order_notes(rival.bonus) if me.rings or rival.rings else ()))


def _one_goal(goals: dict[str, int | None]) -> tuple[str, int]:
    given = [(name, int(number)) for name, number in goals.items() if number is not None]
    if len(given) > 1:
        first, second = (f"--{name.replace('_', '-')}" for name, _ in given[:2])
        raise BadInput(f"{first} and {second} are two goals; give one")
    return given[0] if given else ("mean", 0)


def _bare_goal(name: str, number: int) -> _Goal:
    if name == "at_least":
        return _Goal(target_solver(number), need_text(number), "succeeds {}")
    if name == "satyrs":
        return _Goal(satyrs_solver(number), f"the target is {number}", "mean gain {}", False)
    return _Goal(score_solver(int), "for the highest mean", "mean score {}", False)


def _fight_goal(
    name: str, number: int, me: duels.Side, rival: duels.Side, scoring: Scoring
) -> _Goal:
    rules = scoring.rules
    if name == "attack":
        odds = partial(duels.duel_odds, me, rival, rules)
        return _Goal(duels.attacker_solver(me, rival, rules), "you throw first", duel_odds=odds)
    if name == "rival_total":
        need = duels.score_to_win(number, me, rules)
        odds = partial(duels.defence_odds, number, me, rules)
        return _Goal(duels.defender_solver(number, me, rules), need_text(need), duel_odds=odds)
    need = score_needed(number, *me, scoring.order)
    return _Goal(target_solver(need), need_text(need))


def _duel_odds(keep: Roll, goal: _Goal, roll: Roll, rerolls_left: int) -> dict[str, Fraction]:
    if goal.duel_odds is None:
        return {}
    return goal.duel_odds(keep, 0 if keep == roll else rerolls_left - 1)._asdict()


def _as_json(option: Option[Face], goal: _Goal, roll: Roll, rerolls_left: int) -> object:
    odds = _duel_odds(option.keep, goal, roll, rerolls_left)
    return {"keep": face_names(option.keep), "value": option.value, **odds}


def _row(
    options: list[Option[Face]], rank: int, goal: _Goal, roll: Roll, left: int, exact: bool
) -> list[str]:
    option = options[rank]
    if odds := _duel_odds(option.keep, goal, roll, left):
        win, loss = (chance_text(odds[result], exact) for result in ("win", "loss"))
        worth = f"wins {win}, loses {loss}"
    else:
        worth = goal.worth.format(
            (chance_text if goal.is_chance else mean_text)(option.value, exact)
        )
    gap = options[0].value - option.value
    deed = ranked(_action(option.keep, roll), rank, not gap)
    if not rank:
        return [deed, worth, f"({goal.aim})"]
    cost = f"{percent(gap).removesuffix('%')} points" if goal.is_chance else mean_text(gap)
    return [deed, worth, f"({cost} worse)" if gap else ""]


def _action(keep: Roll, roll: Roll) -> str:
    if keep == roll:
        return f"stop at {score(roll)}"
    if not keep:
        return "reroll all three"
    return f"keep {dice_text(keep)}, reroll {dice_text(without(roll, keep))}"
