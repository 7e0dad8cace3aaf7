"""`advisor heroquest`: the group, and its commands about one figure."""

from fractions import Fraction

import click

from advisor.cli.heroquest.options import FIGURES_HELP, source, stats, with_cards
from advisor.cli.heroquest.party import fight, shop
from advisor.cli.options import exact_option, json_option, number, one_of, whole
from advisor.cli.output import say, say_json
from advisor.dice.distribution import Distribution
from advisor.heroquest.cards import MAX_GOLD, Cards
from advisor.heroquest.combat import blow
from advisor.heroquest.figures import in_use, parse_figures, parse_one, vocabulary
from advisor.heroquest.moves import MAX_SQUARES, TRAPS, jumping, trap_wounds, turns_to_cover
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.reading.errors import BadInput, located
from advisor.sheets.screen import columns
from advisor.wording.figures import counted, decimal
from advisor.wording.heroquest import named

_DEFAULT_HERO = "barbarian"
_MAX_DRAWS = 100
_SQUARES = whole(1, MAX_SQUARES)
_GOLD = number(0, MAX_GOLD)


@click.group(commands=[fight, shop])
def heroquest() -> None:
    """HeroQuest: fights, moves, traps, treasure and equipment.

    \b
    Example: advisor heroquest fight barbarian goblin
    """


def _spread(heading: str, counts: Distribution[int], exact: bool) -> list[str]:
    rows = [(count, chance_text(chance, exact)) for count, chance in sorted(counts.items())]
    return columns([(heading, "Chance"), *rows], right=[0, 1])


def _spread_json(counts: Distribution[int]) -> dict[str, Fraction]:
    return {str(count): chance for count, chance in sorted(counts.items())}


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
    pair = [in_use(figure) for figure in parse_figures(" ".join(figures), cards)]
    if len(pair) != 2:
        raise BadInput(f"an attack takes two figures, not {len(pair)}; write it as in: elf orc")
    if magic := [card for figure in pair for card in figure.magic]:
        raise BadInput(f"{magic[0]} is weighed by fight, not attack; or add its dice with attack=")
    attacker, defender = pair
    wounds = blow(attacker, defender)
    kill = wounds.chance(lambda count: count >= defender.body)
    if as_json:
        say_json({"kill": kill, "mean_wounds": wounds.mean(int), "wounds": _spread_json(wounds)})
        return
    say(
        f"The {named(attacker.name)} kills the {named(defender.name)} {chance_text(kill, exact)}"
        f"   {mean_text(wounds.mean(int), exact)} wounds on average",
        *_spread("Wounds", wounds, exact),
        "",
        " ".join(f"{named(figure.name).capitalize()}: {stats(figure)}." for figure in pair),
        source(cards),
    )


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
    mover = parse_one(" ".join(figure) or _DEFAULT_HERO, cards)
    turns = turns_to_cover(mover, squares)
    now = turns.chance(lambda turn: turn == 1)
    if as_json:
        say_json({"reach": now, "mean_turns": turns.mean(int), "turns": _spread_json(turns)})
        return
    likely = [t for t in sorted(turns.weights) if turns.weights[t] * 2000 > turns.total]
    within = [(t, chance_text(turns.chance(t.__ge__), exact)) for t in likely]
    pace = f"{mover.move_dice}d6" if mover.is_hero else f"{mover.move} squares"
    say(
        f"Reaches {counted(squares, 'square')} this turn {chance_text(now, exact)}"
        f"   {mean_text(turns.mean(int), exact)} turns on average",
        *columns([("By turn", "Chance"), *within], right=[0, 1]),
        "",
        f"Moving {pace} a turn, with nothing in the way.",
    )


@heroquest.command(epilog=FIGURES_HELP)
@click.argument("kind", type=one_of(vocabulary("trap", TRAPS)))
@click.argument("hero", nargs=-1)
@with_cards
@exact_option
@json_option
def trap(kind: str, hero: tuple[str, ...], cards: Cards, exact: bool, as_json: bool) -> None:
    """What a pit, spear or rockfall costs a hero who walks into it.

    \b
    Example: advisor heroquest trap rockfall wizard:body=2
    """
    victim = parse_one(" ".join(hero) or _DEFAULT_HERO, cards, hero=True)
    wounds = trap_wounds(kind)
    lost = wounds.mean(lambda count: min(count, victim.body))
    death = wounds.chance(lambda count: count >= victim.body)
    if as_json:
        say_json({"body_lost": lost, "death": death, "wounds": _spread_json(wounds)})
        return
    notes = {
        "pit": "In the pit he fights with one die fewer. Once found, it can be jumped.",
        "spear-trap": "It works once, and is harmless once found.",
        "rockfall": "It kills outright if no neighbouring square is free. The dwarf or a tool kit "
        "removes it.",
    }
    say(
        f"Search first if you can: a {named(kind)} costs {mean_text(lost, exact)} Body, and kills "
        f"the {named(victim.name)} (Body {victim.body}) {chance_text(death, exact)}",
        *_spread("Wounds", wounds, exact),
        "",
        notes[kind],
    )


@heroquest.command(epilog=FIGURES_HELP)
@click.argument("hero", nargs=-1)
@click.option("--pit", type=_SQUARES, default=1, show_default=True, help="Squares to the pit.")
@click.option("--distance", type=_SQUARES, help="Squares to your goal, over the pit.")
@click.option("--detour", type=_SQUARES, help="Squares to your goal by another way.")
@click.option(
    "--body-turns",
    type=number(0, 1000),
    default="2",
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
    jumper = parse_one(" ".join(hero) or _DEFAULT_HERO, cards, hero=True)
    if distance is not None and distance <= pit:
        raise BadInput(f"--distance: {distance} is not beyond the pit; use {pit + 1} or more")
    over = jumping(jumper, pit, distance or pit + 1)
    around = turns_to_cover(jumper, detour).mean(int) if detour else None
    jumps = around is None or (not over.death and over.turns + over.fall * body_turns < around)
    if as_json:
        answer = {"action": "jump" if jumps else "detour", "fall": over.fall, "death": over.death}
        say_json(answer | {"jump_turns": over.turns, "detour_turns": around})
        return
    harm = "dies" if over.death else "loses 1 Body"
    leap = f"{mean_text(over.turns, exact)} turns, falls and {harm} {chance_text(over.fall, exact)}"
    if around is None:
        say(f"Jumping takes {leap}", "Give --detour to weigh it against going round.")
        return
    walk = f"{mean_text(around, exact)} turns, no risk"
    tied = not over.death and over.turns + over.fall * body_turns == around
    ways = [("jump", leap), ("go round", walk)][:: 1 if jumps else -1]
    if over.death or around <= over.turns:
        reason = "A fall would kill him." if over.death else "Jumping saves no time."
    else:
        even = decimal((around - over.turns) / over.fall)
        reason = (
            f"Jumping pays if 1 Body is worth under {even} turns; "
            f"taken as {decimal(body_turns)} (--body-turns)."
        )
    say(*columns((ranked(deed, n, tied), cost) for n, (deed, cost) in enumerate(ways)), reason)


@heroquest.command(epilog=FIGURES_HELP)
@click.argument("hero", nargs=-1)
@click.option("--out", multiple=True, help="Cards already out of the deck, as in 50,100,healing.")
@click.option("--monster", default="orc", show_default=True, help="The quest's wandering monster.")
@click.option("--body-gold", type=_GOLD, default="40", show_default=True, help="Worth of 1 Body.")
@click.option("--potion-gold", type=_GOLD, default="50", show_default=True, help="Of a potion.")
@click.option("--death-gold", type=_GOLD, default="500", show_default=True, help="Cost of dying.")
@click.option("--draws", type=whole(1, _MAX_DRAWS), help="Also count the hazards in so many draws.")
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
    from advisor.heroquest.treasure import Worths, deck_without, hazards_in, next_draw, parse_out

    searcher = parse_one(" ".join(hero) or _DEFAULT_HERO, cards, hero=True)
    if searcher.in_pit:
        raise BadInput("a hero in a pit cannot search; leave out pit")
    with located("--monster"):
        wanderer = parse_one(monster, cards)
        if wanderer.is_hero:
            raise BadInput(f"the {named(wanderer.name)} is a hero; name a monster, such as orc")
    with located("--out"):
        deck = deck_without(cards, parse_out(" ".join(out), cards))
    draw = next_draw(deck, searcher, wanderer, Worths(body_gold, potion_gold, death_gold))
    hazards = hazards_in(deck, draws or 1)
    if as_json:
        action = "draw" if draw.gain > 0 else "stop"
        say_json({"action": action, **draw._asdict(), "hazards": _spread_json(hazards)})
        return
    verdict = "Draw   a card gains" if draw.gain > 0 else "Stop   a card loses"
    say(
        f"{verdict} {mean_text(abs(draw.gain), exact, 1)} gold on average, risks counted",
        f"It brings {mean_text(draw.gold, exact, 1)} gold, and a potion "
        f"{chance_text(draw.potion, exact)} of the time.",
        f"It is a trap or a monster {chance_text(draw.hazard, exact)}, costs "
        f"{mean_text(draw.body_lost, exact)} Body and kills {chance_text(draw.death, exact)}.",
        *(_spread(f"Hazards in {counted(draws, 'draw')}", hazards, exact) if draws else ()),
        "",
        f"{counted(deck.total(), 'card')} left. The {named(searcher.name)} (Body {searcher.body}) "
        f"fights a wandering {named(wanderer.name)} alone, without magic.",
        f"In gold, 1 Body is worth {body_gold}, a potion {potion_gold} and staying alive "
        f"{death_gold} (--body-gold and the like).",
        source(cards),
    )
