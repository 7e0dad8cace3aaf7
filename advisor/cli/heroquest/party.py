"""`advisor heroquest fight` and `shop`: the commands about a whole party."""

from fractions import Fraction
from typing import TYPE_CHECKING

import click

from advisor.cli.heroquest.options import FIGURES_HELP, source, stats, with_cards
from advisor.cli.options import all_option, exact_option, json_option, number, one_of, whole
from advisor.cli.output import say, say_json
from advisor.heroquest.cards import MAX_GOLD, Cards
from advisor.heroquest.figures import MAX_MONSTERS, in_use, parse_sides, vocabulary
from advisor.locale.figures import mean_text, ranked
from advisor.sheets.screen import columns, wrapped
from advisor.wording.figures import listed
from advisor.wording.heroquest import named

if TYPE_CHECKING:
    from advisor.heroquest.shop import Outfit


@click.command(epilog=FIGURES_HELP)
@click.argument("figures", nargs=-1, required=True)
@click.option("--monsters-first", is_flag=True, help="The monsters strike first.")
@click.option(
    "--victim",
    type=one_of(vocabulary("victim", ("weakest", "first"))),
    default="weakest",
    help="Whom monsters attack: the weakest hero, or the first named.  [default: weakest]",
)
@click.option(
    "--at-once",
    type=whole(1, MAX_MONSTERS),
    help="Monsters that can attack each round: 1 in a doorway.  [default: all]",
)
@click.option(
    "--card-price",
    "price",
    type=number(0, 1),
    default="1%",
    show_default=True,
    help="The risk of a death that a spell or potion must remove to be played.",
)
@with_cards
@all_option
@exact_option
@json_option
def fight(
    figures: tuple[str, ...],
    cards: Cards,
    monsters_first: bool,
    victim: str,
    at_once: int | None,
    price: Fraction,
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """Whom to hit, and when a spell or potion pays.

    \b
    Example: advisor heroquest fight barbarian:healing wizard:fire 2 orcs mummy
    """
    sides = parse_sides(" ".join(figures), cards)
    for hero in sides.heroes:
        in_use(hero)
    # Imported here so that the quick commands of the group need not load the solver.
    from advisor.cli.heroquest.fight import fight_json, fight_lines
    from advisor.heroquest.fights import Fight
    from advisor.heroquest.rounds import Setting

    solved = Fight(sides, Setting(cards, monsters_first, victim, at_once, price))
    if as_json:
        say_json(fight_json(solved))
    else:
        say(*fight_lines(solved, show_all, exact))


@click.command(epilog=FIGURES_HELP + " Mark a hero who may shoot a crossbow as elf:ranged.")
@click.argument("figures", nargs=-1, required=True)
@click.option("--gold", type=whole(0, MAX_GOLD), required=True, help="The party's gold, pooled.")
@click.option(
    "--time-limit", type=number(0, 3600), default="20", show_default=True, help="In seconds."
)
@with_cards
@exact_option
@json_option
def shop(
    figures: tuple[str, ...],
    gold: int,
    time_limit: Fraction,
    cards: Cards,
    exact: bool,
    as_json: bool,
) -> None:
    """What a party should buy against these monsters.

    \b
    Example: advisor heroquest shop barbarian:helmet dwarf wizard 4 orcs 2 fimirs --gold 600
    """
    sides = parse_sides(" ".join(figures), cards)
    from advisor.heroquest.shop import best_outfits

    best, *others = best_outfits(sides, cards.equipment, gold, float(time_limit))
    if as_json:
        say_json(_shop_json(best))
        return
    rows = [
        (
            named(hero.name),
            listed([named(piece.name) for piece in pieces]) or "nothing",
            stats(hero),
        )
        for hero, pieces in zip(best.heroes, best.bought, strict=True)
    ]
    verdict = "optimal" if best.proved else "not proved best: time ran out"
    lost = mean_text(best.body_lost, exact)
    lines = [
        f"Spend {best.cost} of {gold} gold   costs {lost} Body ({verdict})",
        *(f"  {line}" for line in columns(rows)),
    ]
    for other in others:
        deed = ranked(_purchases(other), 1, other.body_lost == best.body_lost)
        cost = f"{other.cost} gold, costs {mean_text(other.body_lost, exact)} Body"
        lines += wrapped(f"{deed}   {cost}")
    method = "Body is the mean lost if every hero fights each monster alone, without magic."
    say(*lines, "", method, source(cards))


def _purchases(outfit: "Outfit") -> str:
    bought = [
        f"{named(hero.name)} {listed([named(piece.name) for piece in pieces])}"
        for hero, pieces in zip(outfit.heroes, outfit.bought, strict=True)
        if pieces
    ]
    return ", ".join(bought) or "buy nothing"


def _shop_json(outfit: "Outfit") -> dict[str, object]:
    return {
        "status": "optimal" if outfit.proved else "feasible",
        "cost": outfit.cost,
        "body_lost": outfit.body_lost,
        "heroes": [
            {
                "name": hero.name,
                "buy": [piece.name for piece in pieces],
                "attack": hero.attack_dice,
                "defend": hero.defence_dice,
            }
            for hero, pieces in zip(outfit.heroes, outfit.bought, strict=True)
        ],
    }
