"""`advisor heroquest fight` and `shop`: the commands about a whole party."""

from fractions import Fraction
from typing import TYPE_CHECKING

import click

from advisor.cli.heroquest_options import FIGURES_HELP, label, source, stats, with_cards
from advisor.cli.options import all_option, exact_option, json_option, number, one_of, whole
from advisor.cli.output import chance_text, columns, mean_text, say, say_json
from advisor.heroquest.cards import MAX_GOLD, POTIONS, Cards
from advisor.heroquest.fights import FLOAT_ERROR, CardWorth, Fight, Odds
from advisor.heroquest.figures import MAX_MONSTERS, in_use, parse_sides, vocabulary
from advisor.heroquest.rounds import FIGHTING_CARDS, Action, Foe, Setting
from advisor.wording.figures import counted, decimal, listed, percent
from advisor.wording.heroquest import named

if TYPE_CHECKING:
    from advisor.heroquest.shop import Outfit

_HARDLY_EVER = 0.001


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

    Example: advisor heroquest fight barbarian:healing wizard:fire 2 orcs mummy
    """
    sides = parse_sides(" ".join(figures), cards)
    for hero in sides.heroes:
        in_use(hero)
    solved = Fight(sides, Setting(cards, monsters_first, victim, at_once, price))
    if as_json:
        return say_json(_fight_json(solved))
    odds, options = solved.odds(), solved.options()
    lines = [f"{_headline(solved, odds)}   {_odds_text(solved, odds, exact)}"]
    if len(options) > 1:
        (least, _), (risk, action) = options[:2]
        rank = "As good" if risk - least <= least * FLOAT_ERROR else "Next best"
        others = _odds_text(solved, solved.odds(action), exact)
        lines.append(f"{rank}: {_action_text(solved, action)}   {others}")
    if len(solved.battle.kinds) > 1:
        order = ", ".join(label(monster, solved.battle.kinds) for monster in solved.order())
        lines += _wrapped(f"Order of targets, while nobody is hurt: {order}.")
    if show_all and options:
        rows = [(_action_text(solved, action), mean_text(r, exact, 4)) for r, action in options]
        lines += ["", *columns([("First action", "Risk"), *rows], right=[1])]
    say(*lines, *_card_lines(solved), "", *_assumptions(solved), source(cards))
    return None


def _wrapped(text: str) -> list[str]:
    return click.wrap_text(text, 100).splitlines()


def _headline(solved: Fight, odds: Odds) -> str:
    if odds.stalemate == 1:
        return "Stalemate: nobody can win this fight"
    if not odds.win:
        return "Keep away: this fight cannot be won"
    if solved.turn:
        return "The monsters strike first"
    hero = named(solved.battle.heroes[0].name).capitalize()
    return f"{hero}: {_action_text(solved, solved.options()[0][1])}"


def _odds_text(solved: Fight, odds: Odds, exact: bool) -> str:
    verb, body = ("gains", -odds.body_lost) if odds.body_lost < 0 else ("costs", odds.body_lost)
    text = f"wins {chance_text(odds.win, exact)}, {verb} {mean_text(body, exact)} Body"
    if len(solved.battle.heroes) > 1:
        text += f", {mean_text(odds.deaths, exact)} deaths"
    return text + (f", stalemate {chance_text(odds.stalemate, exact)}" if odds.stalemate else "")


def _target(solved: Fight, target: Foe | int | None) -> str:
    battle = solved.battle
    if isinstance(target, Foe):
        return label(battle.kinds[target.kind], battle.kinds)
    return label(battle.heroes[target or 0], battle.heroes)


def _action_text(solved: Fight, action: Action) -> str:
    card, target = named(action.card), _target(solved, action.target)
    if not action.card:
        return f"attack the {target}"
    if action.card == "holy-water":
        return f"throw the {card} at the {target}"
    if action.card not in POTIONS:
        return f"cast {card} on the {target}"
    aim = f" and attack the {target}" if isinstance(action.target, Foe) else ""
    return f"drink the {card}{aim}"


def _card_lines(solved: Fight) -> list[str]:
    if not (worths := solved.card_worths()):
        return []
    bare = solved.odds_without_cards()
    rows = [("One card alone", "Wins", "Deaths", "Body", "Played", "Most often")]
    for name, odds, when in [
        ("none", bare, ""),
        *((named(worth.card), worth.odds, _moment_text(solved, worth)) for worth in worths),
    ]:
        played = percent(sum(odds.plays.values())) if when else ""
        figures = percent(odds.win), decimal(odds.deaths), decimal(odds.body_lost)
        rows.append((name, *figures, played, when))
    return ["", *columns(rows, right=[1, 2, 3, 4])]


def _moment_text(solved: Fight, worth: CardWorth) -> str:
    plays = worth.odds.plays
    if sum(plays.values()) < _HARDLY_EVER:
        return "keep it: it does not pay here"
    action, hero, body = max(plays, key=plays.__getitem__)
    state = f"the {_target(solved, hero)} at {body} Body"
    if isinstance(action.target, Foe):
        return f"on the {_target(solved, action.target)}, with {state}"
    return f"on {state}"


def _assumptions(solved: Fight) -> list[str]:
    battle, setting = solved.battle, solved.battle.setting
    figures = dict.fromkeys([*battle.heroes, *battle.kinds])
    notes = [" ".join(f"{named(f.name).capitalize()}: {stats(f)}." for f in figures)]
    if len(battle.heroes) > 1 or len(battle.horde) > 1:
        who = (
            f"At most {counted(setting.at_once, 'monster')}" if setting.at_once else "Every monster"
        )
        notes.append(f"{who} can strike each round, at the {setting.victim} hero; nobody flees.")
    idle = [card for hero in battle.heroes for card in hero.magic if card not in FIGHTING_CARDS]
    if idle:
        notes.append(f"Of no use in a fight: {listed([named(card) for card in idle])}.")
    if solved.hands:
        price = percent(setting.price)
        notes.append(f"A card is played if it removes over {price} of a death (--card-price).")
    if battle.fixed_order:
        notes.append("Not proved best: too large to try every order, so targets go by threat.")
    if solved.allowance < len(solved.hands):
        most = counted(solved.allowance, "card")
        notes.append(f"Not proved best: too large to plan more than {most}; ask again as you play.")
    if not solved.exact:
        notes.append("Worked out in floating point, to within a billionth.")
    return [line for note in notes for line in _wrapped(note)]


def _fight_json(solved: Fight) -> dict[str, object]:
    def results(odds: Odds) -> dict[str, object]:
        return {key: getattr(odds, key) for key in ("win", "body_lost", "deaths", "stalemate")}

    return results(solved.odds()) | {
        "error": 0 if solved.exact else FLOAT_ERROR,
        "proved_best": solved.proved_best,
        "order": [monster.name for monster in solved.order()],
        "options": [
            {"action": action.card or "attack", "target": _target(solved, action.target), "risk": r}
            for r, action in solved.options()
        ],
        "without_cards": results(solved.odds_without_cards()),
        "cards": [
            {
                "hero": solved.battle.heroes[hero].name,
                "card": card,
                "played": sum(odds.plays.values(), solved.battle.number(0)),
                **results(odds),
            }
            for hero, card, odds in solved.card_worths()
        ],
    }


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

    Example: advisor heroquest shop barbarian:helmet dwarf wizard 4 orcs 2 fimirs --gold 600
    """
    sides = parse_sides(" ".join(figures), cards)
    from advisor.heroquest.shop import best_outfits

    best, *others = best_outfits(sides, cards.equipment, gold, float(time_limit))
    if as_json:
        return say_json(_shop_json(best))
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
        rank = "As good" if other.body_lost == best.body_lost else "Next best"
        cost = f"{other.cost} gold, costs {mean_text(other.body_lost, exact)} Body"
        lines += _wrapped(f"{rank}: {_purchases(other)}   {cost}")
    method = "Body is the mean that the party loses if every hero fights each monster alone."
    say(*lines, "", method, source(cards))
    return None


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
