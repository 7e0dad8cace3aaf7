"""`advisor heroquest fight` and `shop`: the commands about a whole party."""

from fractions import Fraction

import click

from advisor.cli.heroquest.options import FIGURES_HELP, with_cards
from advisor.cli.options import all_option, exact_option, json_option, number, one_of, whole
from advisor.cli.output import say, say_json
from advisor.heroquest import defaults
from advisor.heroquest.cards import MAX_GOLD, VICTIMS, Cards
from advisor.heroquest.figures import MAX_HEROES, MAX_MONSTERS, parse_sides
from advisor.heroquest.names import vocabulary
from advisor.locale.messages import Message


@click.command(epilog=FIGURES_HELP)
@click.argument("figures", nargs=-1, required=True)
@click.option("--monsters-first", is_flag=True, help="The monsters strike first.")
@click.option(
    "--victim",
    type=one_of(vocabulary(Message("victim", "kind of name"), VICTIMS)),
    default=defaults.VICTIM,
    help="Whom monsters attack: the weakest hero, or the first named.  [default: weakest]",
)
@click.option(
    "--at-once",
    type=whole(1, MAX_MONSTERS),
    help="Monsters that can attack each round: 1 in a doorway.  [default: all]",
)
@click.option(
    "--heroes-at-once",
    type=whole(1, MAX_HEROES),
    help="Heroes in the front rank, the first named: 1 in a doorway.  [default: all]",
)
@click.option(
    "--body-price",
    type=number(0, 1),
    default="0",
    show_default=True,
    help="The risk of a later death that each lost Body brings; try 3% early in a quest.",
)
@click.option(
    "--card-price",
    "price",
    type=number(0, 1),
    default=f"{defaults.CARD_PRICE_PERCENT}%",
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
    heroes_at_once: int | None,
    body_price: Fraction,
    price: Fraction,
    show_all: bool,
    exact: bool,
    as_json: bool,
) -> None:
    """Whom to hit, and when a spell or potion pays.

    \b
    Example: advisor heroquest fight barbarian:healing wizard:fire 2 orcs mummy
    """
    # Imported here so that the quick commands of the group need not load the solver.
    from advisor.heroquest.fight_advice import advise_fight
    from advisor.heroquest.fight_state import Setting
    from advisor.heroquest.fight_text import fight_json, fight_lines

    sides = parse_sides(" ".join(figures), cards)
    setting = Setting(cards, monsters_first, victim, at_once, price, heroes_at_once, body_price)
    advice = advise_fight(sides, setting)
    if as_json:
        say_json(fight_json(advice))
    else:
        say(*fight_lines(advice, show_all, exact))


@click.command(epilog=f"{FIGURES_HELP} Mark a hero who may shoot a crossbow as elf:ranged.")
@click.argument("figures", nargs=-1, required=True)
@click.option("--gold", type=whole(0, MAX_GOLD), required=True, help="The party's gold, pooled.")
@click.option(
    "--time-limit",
    type=number(0, 3600),
    default=str(defaults.SHOP_SECONDS),
    show_default=True,
    help="In seconds.",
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
    from advisor.heroquest.shop_advice import advise_shop

    advice = advise_shop(sides, cards, gold, float(time_limit))
    if as_json:
        say_json(advice.as_json())
    else:
        say(*advice.lines(exact))
