"""`advisor place`: what a search leads to, and which rings to bring."""

from collections.abc import Callable, Sequence
from functools import partial

import click

from advisor.cli.kalahen.dice_options import Scoring, life_option, ring_kit, scoring_options
from advisor.cli.options import exact_option, json_option, one_of
from advisor.cli.output import say, say_json
from advisor.kalahen.odds.searches import Arms, SearchOdds, kit_ladder, search_odds
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_RINGS
from advisor.kalahen.rules.kit_text import choice_text, kit_text
from advisor.kalahen.rules.places import CURSED_NAMES, TOWER, Place, place_text
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.locale.figures import chance_text, mean_text
from advisor.reading.errors import NoSolution
from advisor.sheets.screen import columns
from advisor.wording.figures import counted, listed

_Ladder = Sequence[Sequence[Rings]]


@click.command()
@click.argument("where", metavar="PLACE", type=one_of(CURSED_NAMES))
@click.option(
    "--rings",
    type=ring_kit(MAX_RINGS),
    help="Your rings' colours, like rry; a bare count means the best colours.",
)
@scoring_options
@life_option
@exact_option
@json_option
def place(
    where: Place, rings: Rings | int | None, scoring: Scoring, life: int, exact: bool, as_json: bool
) -> None:
    """The odds of searching a cursed place, and the best rings to bring.

    PLACE is 1 to 6, a name such as Arakhen, or tower.

    \b
    Example: advisor place 5 --rings rry --sword --life 7
    """
    arms = Arms(scoring.sword, scoring.shield, scoring.bonus)
    if life < LIFE_TO_FIGHT:
        raise NoSolution(f"at {life} life you cannot search; heal to {LIFE_TO_FIGHT} first")
    ladder = list(kit_ladder(where, arms, scoring.order))
    kit = ladder[min(rings, len(ladder) - 1)][0] if isinstance(rings, int) else rings or NO_RINGS
    odds_with = partial(search_odds, where, arms=arms, order=scoring.order, life=life)
    odds = odds_with(kit)
    if as_json:
        best = [_as_json(equals[0], odds_with(equals[0])) for equals in ladder]
        say_json({**_as_json(kit, odds), "best_kits": best})
        return
    top = odds_with(ladder[-1][0]).passes
    advice = (
        f"Bring {kit_text(kit)} to {place_text(where)}: no kit does better"
        if odds.passes == top
        else f"Bring {choice_text(ladder[-1])} to {place_text(where)}: pass {chance_text(top)}"
    )
    passes, voyage, fail, death = (chance_text(chance, exact) for chance in odds[:4])
    say(
        advice,
        f"With {_carried(kit, arms)}: pass {passes}, voyage {voyage}, fail {fail}",
        f"At {life} life: death {death}; on average {mean_text(odds.life_lost, exact)} life lost "
        f"and {mean_text(odds.rings_spent, exact)} rings spent",
        "",
        *_ladder_table(ladder, odds_with),
        "",
        *_notes(where, rings, arms),
        *scoring.order_notes(),
    )


def _as_json(kit: Rings, odds: SearchOdds) -> dict[str, object]:
    figures = odds._asdict()
    return {"rings": kit.colours(), "pass": figures.pop("passes"), **figures}


def _carried(kit: Rings, arms: Arms) -> str:
    weapons = ["a sword"] * arms.sword + ["a shield"] * arms.shield
    return listed([kit_text(kit), *(weapons or ["no weapon"])])


def _ladder_table(ladder: _Ladder, odds_with: Callable[[Rings], SearchOdds]) -> list[str]:
    rows = []
    for size, equals in enumerate(ladder):
        odds = odds_with(equals[0])
        chances = map(chance_text, (odds.passes, odds.fail, odds.death))
        rows.append((size, choice_text(equals), *chances))
    return columns([("Rings", "Best kit", "Pass", "Fail", "Death"), *rows], right=(0, 2, 3, 4))


def _notes(where: Place, rings: Rings | int | None, arms: Arms) -> list[str]:
    notes = [
        "More rings add nothing. A voyage opens the chest of place d6 instead.",
        "Assumes that you spend whatever rings make passing likeliest.",
    ]
    if isinstance(rings, int) and rings:
        notes.append(
            f"No colours were given, so the best are assumed for {counted(rings, 'ring')}."
        )
    if arms.bonus > arms.sword + arms.shield:
        notes.append(f"Fights get a bonus of {arms.bonus}; spells heed only --sword and --shield.")
    if where == TOWER:
        notes.append("The Tower needs a key.")
    return notes
