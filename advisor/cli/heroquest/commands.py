"""`advisor heroquest`: the group, and its commands about one figure.

Each command imports its own answer, since imports are most of a quick answer's time.
"""

from collections import UserDict
from collections.abc import Iterator
from fractions import Fraction

import click

from advisor.cli.heroquest.options import FIGURES_HELP, with_cards
from advisor.cli.heroquest.party import fight, shop
from advisor.cli.options import exact_option, json_option, number, one_of, whole
from advisor.cli.output import say, say_json
from advisor.heroquest import defaults
from advisor.heroquest.cards import MAX_DRAWS, MAX_GOLD, MAX_SQUARES, TRAPS, Cards, Figure
from advisor.heroquest.figures import parse_one
from advisor.heroquest.names import vocabulary
from advisor.locale.messages import Message
from advisor.reading.errors import located

_SQUARES = whole(1, MAX_SQUARES)
_GOLD = number(0, MAX_GOLD)


class _Commands(UserDict[str, click.Command]):
    """`quest` loads the code that reads and writes files, so it is imported only when called."""

    def __iter__(self) -> Iterator[str]:
        return iter((*self.data, "quest"))

    def __missing__(self, name: str) -> click.Command:
        from advisor.cli.heroquest.quest import quest

        return {"quest": quest}[name]


@click.group(commands=_Commands(fight=fight, shop=shop))
def heroquest() -> None:
    """HeroQuest: fights, moves, traps, treasure, equipment and whole quests.

    \b
    Example: advisor heroquest fight barbarian goblin
    """


def _hero(words: tuple[str, ...], cards: Cards) -> Figure:
    return parse_one(" ".join(words) or defaults.HERO, cards, hero=True)


@heroquest.command(epilog=FIGURES_HELP)
@click.argument("figures", nargs=-1, required=True, metavar="ATTACKER DEFENDER")
@with_cards
@exact_option
@json_option
def attack(figures: tuple[str, ...], cards: Cards, exact: bool, as_json: bool) -> None:
    """The odds of one attack.

    \b
    Example: advisor heroquest attack elf:broadsword mummy
    """
    from advisor.heroquest.attack import attack_odds, parse_attack

    odds = attack_odds(*parse_attack(" ".join(figures), cards), cards)
    if as_json:
        say_json(odds.as_json())
    else:
        say(*odds.lines(exact))


@heroquest.command(epilog=FIGURES_HELP)
@click.argument("squares", type=_SQUARES)
@click.argument("figure", nargs=-1)
@with_cards
@exact_option
@json_option
def reach(squares: int, figure: tuple[str, ...], cards: Cards, exact: bool, as_json: bool) -> None:
    """Whether a move reaches a square.

    \b
    Example: advisor heroquest reach 9 elf:swift-wind
    """
    from advisor.heroquest.moves import reach_odds

    odds = reach_odds(parse_one(" ".join(figure) or defaults.HERO, cards), squares)
    if as_json:
        say_json(odds.as_json())
    else:
        say(*odds.lines(exact))


@heroquest.command(epilog=FIGURES_HELP)
@click.argument("kind", type=one_of(vocabulary(Message("trap", "kind of name"), TRAPS)))
@click.argument("hero", nargs=-1)
@with_cards
@exact_option
@json_option
def trap(kind: str, hero: tuple[str, ...], cards: Cards, exact: bool, as_json: bool) -> None:
    """What a pit, spear or rockfall costs a hero who walks into it.

    \b
    Example: advisor heroquest trap rockfall wizard:body=2
    """
    from advisor.heroquest.traps import trap_odds

    odds = trap_odds(kind, _hero(hero, cards), cards)
    if as_json:
        say_json(odds.as_json())
    else:
        say(*odds.lines(exact))


@heroquest.command(epilog=FIGURES_HELP)
@click.argument("hero", nargs=-1)
@click.option(
    "--pit",
    type=_SQUARES,
    default=defaults.SQUARES_TO_PIT,
    show_default=True,
    help="Squares to the pit.",
)
@click.option("--distance", type=_SQUARES, help="Squares to your goal, over the pit.")
@click.option("--detour", type=_SQUARES, help="Squares to your goal by another way.")
@click.option(
    "--body-turns",
    type=number(0, 1000),
    default=str(defaults.BODY_TURNS),
    show_default=True,
    help="The turns that you would give to save 1 Body.",
)
@with_cards
@exact_option
@json_option
def jump(
    hero: tuple[str, ...],
    pit: int,
    distance: int | None,
    detour: int | None,
    body_turns: Fraction,
    cards: Cards,
    exact: bool,
    as_json: bool,
) -> None:
    """Jump a pit, or go round.

    \b
    Example: advisor heroquest jump dwarf --pit 3 --distance 8 --detour 20
    """
    from advisor.heroquest.jump import advise_jump

    jumper = _hero(hero, cards)
    with located("--distance"):
        advice = advise_jump(jumper, pit, distance, detour, body_turns)
    if as_json:
        say_json(advice.as_json())
    else:
        say(*advice.lines(exact))


@heroquest.command(epilog=FIGURES_HELP)
@click.argument("hero", nargs=-1)
@click.option("--out", multiple=True, help="Cards already out of the deck, as in 50,100,healing.")
@click.option(
    "--monster",
    default=defaults.WANDERING_MONSTER,
    show_default=True,
    help="The quest's wandering monster.",
)
@click.option(
    "--body-gold",
    type=_GOLD,
    default=str(defaults.BODY_GOLD),
    show_default=True,
    help="Worth of 1 Body.",
)
@click.option(
    "--potion-gold",
    type=_GOLD,
    default=str(defaults.POTION_GOLD),
    show_default=True,
    help="Of a potion.",
)
@click.option(
    "--death-gold",
    type=_GOLD,
    default=str(defaults.DEATH_GOLD),
    show_default=True,
    help="Cost of dying.",
)
@click.option("--draws", type=whole(1, MAX_DRAWS), help="Also count the hazards in so many draws.")
@with_cards
@exact_option
@json_option
def treasure(
    hero: tuple[str, ...],
    out: tuple[str, ...],
    monster: str,
    body_gold: Fraction,
    potion_gold: Fraction,
    death_gold: Fraction,
    draws: int | None,
    cards: Cards,
    exact: bool,
    as_json: bool,
) -> None:
    """One more treasure card, or not.

    \b
    Example: advisor heroquest treasure elf:body=3 --out 100,50,healing --monster fimir
    """
    from advisor.heroquest.treasure import (
        GoldValues,
        deck_without,
        parse_out,
        parse_wandering_monster,
    )
    from advisor.heroquest.treasure_advice import advise_treasure

    searcher = _hero(hero, cards)
    with located("--monster"):
        wandering = parse_wandering_monster(monster, cards)
    with located("--out"):
        deck = deck_without(cards, parse_out(" ".join(out), cards))
    values = GoldValues(body_gold, potion_gold, death_gold)
    advice = advise_treasure(deck, searcher, wandering, cards, values, draws)
    if as_json:
        say_json(advice.as_json())
    else:
        say(*advice.lines(exact))
