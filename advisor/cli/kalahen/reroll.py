"""`advisor reroll`: which dice to keep. It loads only click and the standard library."""

import click

from advisor.cli.kalahen.dice_options import (
    Scoring,
    ring_count,
    rival_bonus_option,
    rival_rings_option,
    scoring_options,
    ties_option,
)
from advisor.cli.options import Parsed, all_option, exact_option, json_option, refuse_unused, whole
from advisor.cli.output import say, say_json
from advisor.kalahen.odds import reroll_answer as answers
from advisor.kalahen.odds.duels import Side
from advisor.kalahen.rules import MAX_BONUS, MAX_FIGHT_RINGS, MAX_POWER, HouseRules, parse_d10
from advisor.kalahen.rules.special_dice import (
    MAX_SCORE,
    REROLLS,
    parse_roll,
)
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput

_MAX_TOTAL = (MAX_SCORE + MAX_BONUS) * (1 + MAX_FIGHT_RINGS)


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
            Message("{option} counts only with --attack; add that, or leave it out"),
            rival_rings=rival_rings,
            rival_bonus=rival_bonus,
        )
    me, rival = Side(rings or 0, scoring.bonus), Side(rival_rings or 0, rival_bonus or 0)
    answer = answers.reroll_answer(roll, rerolls_left, _goal(name, number, me, rival, scoring))
    if as_json:
        say_json(answer.as_json())
    else:
        say(*answer.lines(exact, show_all))


def _one_goal(goals: dict[str, int | None]) -> tuple[str, int]:
    given = [(name, int(number)) for name, number in goals.items() if number is not None]
    if len(given) > 1:
        first, second = (f"--{name.replace('_', '-')}" for name, _ in given[:2])
        raise BadInput(
            tr("{first} and {second} are two goals; give one", first=first, second=second)
        )
    return given[0] if given else ("mean", 0)


def _goal(name: str, number: int, me: Side, rival: Side, scoring: Scoring) -> answers.ThrowGoal:
    match name:
        case "power":
            return answers.monster_goal(number, me, HouseRules(bonus_order=scoring.order))
        case "attack":
            return answers.attack_goal(me, rival, scoring.rules)
        case "rival_total":
            return answers.defence_goal(number, me, scoring.rules)
    if me.rings or me.bonus:
        raise BadInput(
            tr("rings and weapons count only in a fight; give --power, or leave them out")
        )
    match name:
        case "at_least":
            return answers.score_goal(number)
        case "satyrs":
            return answers.satyrs_goal(number)
    return answers.mean_goal()
