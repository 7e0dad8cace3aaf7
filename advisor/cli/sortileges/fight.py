"""`advisor sortileges fight`: fight or flee, and who stands in front."""

import os
from fractions import Fraction

import click

from advisor.cli.options import all_option, exact_option, json_option, one_of, whole
from advisor.cli.output import say, say_json
from advisor.cli.sortileges.options import party_from, party_option
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.reading.errors import BadInput
from advisor.reading.names import Vocabulary
from advisor.sheets.screen import columns
from advisor.sortileges.party import Order, Position, first_position
from advisor.sortileges.rounds import Fight, FightOdds, Goal
from advisor.sortileges.rules import MONSTERS, SPELL_TURNS
from advisor.sortileges.typed import MAX_LIFE, MONSTER_NAMES
from advisor.wording.figures import listed as in_words
from advisor.wording.sortileges import spellings

Options = list[tuple[Order, FightOdds]]

_GOALS = Vocabulary("goal", spellings(("survivors", "win")))
_DEEDS = {
    "stand": "stalemate: neither side can hurt the other",
    "fight": "fight",
    "sleep": "cast sleep and fight",
    "burn": "cast fire and fight",
    "flee": "flee",
}
_TIE = 1e-12


@click.command()
@click.argument("name", metavar="MONSTER", type=one_of(MONSTER_NAMES))
@party_option("Who fights.")
@click.option("--no-flee", is_flag=True, help="Fight to the end.")
@click.option(
    "--goal",
    type=one_of(_GOALS),
    help="survivors, or win (which never flees).  [default: win with --no-flee, else survivors]",
)
@click.option("--monster-life", type=whole(1, MAX_LIFE), help="The monster's life now.")
@click.option("--engaged", is_flag=True, help="A monster that strikes first has already done so.")
@click.option("--spell-in", type=whole(0, SPELL_TURNS - 1), help="Rounds until the next spell.")
@click.option("--asleep", is_flag=True, help="The monster was put to sleep last round.")
@click.option("--burn", is_flag=True, help="House rule: the wizard's fire kills on a 6.")
@all_option
@exact_option
@json_option
def fight(
    name: str,
    listed: tuple[str, ...],
    no_flee: bool,
    goal: Goal | None,
    monster_life: int | None,
    engaged: bool,
    spell_in: int | None,
    asleep: bool,
    burn: bool,
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """Fight or flee, who stands in front, and when to cast sleep.

    Ask again each round, with the life that is left.

    \b
    Example: advisor sortileges fight troll --party warrior:8,cleric:6,thief:4,wizard:3
    """
    party, monster = party_from(listed), MONSTERS[name]
    goal = goal or ("win" if no_flee else "survivors")
    if monster_life and monster_life > monster.life:
        raise BadInput(f"--monster-life: {monster_life} is too many; the {name} has {monster.life}")
    monster = monster._replace(life=monster_life or monster.life)
    terms = Fight(party, monster, not no_flee and goal != "win", burn, goal)
    wounded = monster.life < MONSTERS[name].life
    options, error = _solve(terms, _position(terms, engaged or wounded, spell_in, asleep))
    if as_json:
        answers = [_json(terms, order, odds) for order, odds in options]
        figures = {key: value for key, value in answers[0].items() if key not in ("act", "front")}
        say_json({**figures, "goal": goal, "error": error, "options": answers})
    else:
        say(*_advice(terms, options, show_all, exact, error), *_notes(terms, options, error))


def _position(terms: Fight, engaged: bool, spell_in: int | None, asleep: bool) -> Position:
    if (spell_in or asleep) and not any(one.role == "wizard" for one in terms.party):
        raise BadInput("--spell-in and --asleep need a wizard; add one to --party")
    if asleep and spell_in not in (None, SPELL_TURNS - 1):
        raise BadInput("--asleep means that the spell was cast last round; leave --spell-in out")
    start = first_position(terms.party, terms.monster)
    ambush = start.ambush and not (engaged or asleep)
    return start._replace(wait=spell_in or 0, monster_asleep=asleep, ambush=ambush)


def _solve(terms: Fight, position: Position) -> tuple[Options, float]:
    """The ranked orders, and a bound on the error of their figures."""
    if len(terms.party) == 1:
        from advisor.sortileges.solo_solver import SoloSolver

        return SoloSolver(terms).options(position), 0
    # On matrices this small, numpy's threads only get in each other's way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from advisor.sortileges.party_solver import ERROR, PartySolver

    return PartySolver(terms).options(position), ERROR


def _json(terms: Fight, order: Order, odds: FightOdds) -> dict[str, object]:
    never = 0 * odds.left
    return {
        "act": order.act,
        "front": [terms.party[index].role for index in order.front],
        "win": odds.win,
        "escape": odds.left if terms.may_flee else never,
        "stalemate": never if terms.may_flee else odds.left,
        "defeat": max(1 - odds.win - odds.left, never),
        "survivors": odds.survivors,
        "no_loss": odds.no_loss,
    }


def _advice(terms: Fight, options: Options, show_all: bool, exact: bool, error: float) -> list[str]:
    def chance(figure: Fraction | float) -> str:
        # Rounding must not pass for certainty.
        return chance_text(
            min(max(figure, error), 1 - error) if error and figure else figure, exact
        )

    def worth(odds: FightOdds) -> Fraction | float:
        return odds.win if terms.goal == "win" else odds.survivors

    def row(rank: int, order: Order, odds: FightOdds) -> list[str]:
        tied = worth(best) - worth(odds) <= (_TIE if error else 0)
        if terms.goal == "win":
            figure = f"wins {chance(odds.win)}"
        elif error:
            figure = f"loses {mean_text(len(terms.party) - odds.survivors, digits=3)} characters"
        else:
            figure = f"survives {chance(odds.survivors)}"
        return [ranked(_deed(terms, order), rank, tied), figure]

    (order, best), *others = options
    # Beside the runner-up, a player wants to see the best of the opposite mind.
    contrary = [one for one in others if (one[0].act == "flee") != (order.act == "flee")]
    shown = [one for one in options if show_all or one in (*options[:2], *contrary[:1])]
    ends = {
        "win": best.win,
        "escape" if terms.may_flee else "stalemate": best.left,
        "all fall" if error else "death": max(1 - best.win - best.left, error),
    }
    summary = ", ".join(f"{end} {chance(figure)}" for end, figure in ends.items() if figure)
    whole_party = f"; nobody lost {chance(best.no_loss)}" if error else ""
    return [
        *columns(row(rank, *one) for rank, one in enumerate(shown)),
        f"In the end: {summary}{whole_party}.",
    ]


def _deed(terms: Fight, order: Order) -> str:
    deed = _DEEDS[order.act]
    if len(order.front) == len(terms.party):
        return deed
    return f"{deed}, {in_words([terms.party[index].role for index in order.front])} in front"


def _notes(terms: Fight, options: Options, error: float) -> list[str]:
    notes = []
    if not any(character.can_hurt(terms.monster) for character in terms.party):
        notes.append(f"Only a magic weapon hurts the {terms.monster.name}.")
    if terms.may_flee and options[0][1].left:
        notes.append("Treasure, and what waits where you flee to, are not counted: see --no-flee.")
    if error and terms.goal == "win":
        notes.append("This plays only to win: --no-flee --goal survivors spares lives.")
    if error:
        notes.append(f"A party's odds are in floating point, within {error:.9f}.")
    return notes
