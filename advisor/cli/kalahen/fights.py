"""`advisor fight`, `odds`, `dragon` and `satyrs`: the odds before the first throw."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

import click

from advisor.cli.kalahen.dice_options import (
    Scoring,
    bonus_order_option,
    life_option,
    need_text,
    ring_count,
    rings_text,
    scoring_options,
)
from advisor.cli.kalahen.ring_worth import Stakes, share_text, stakes_options
from advisor.cli.options import all_option, exact_option, json_option, whole
from advisor.cli.output import say, say_json
from advisor.kalahen import rules
from advisor.kalahen.odds.dragon import DragonOdds, dragon_spreads
from advisor.kalahen.odds.fights import (
    POWERS,
    SCORES,
    SPENDS,
    WEAPON_BONUSES,
    ranked_spends,
    satyrs_solver,
    score_needed,
    target_solver,
    win_chance,
    win_chances,
)
from advisor.kalahen.odds.spending import BreakEven, best_between, break_evens
from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.reading.errors import NoSolution
from advisor.sheets.screen import columns, width
from advisor.wording.figures import counted


@click.command()
@click.argument("power", type=whole(0, rules.MAX_POWER))
@click.option("--rings", type=ring_count(rules.MAX_RINGS), help="Rings in hand.  [default: 2]")
@scoring_options
@stakes_options
@exact_option
@json_option
def fight(
    power: int, rings: int | None, scoring: Scoring, stakes: Stakes, exact: bool, as_json: bool
) -> None:
    """How many rings to spend on a monster of power POWER.

    A ring is spent when it adds more to the chance of winning than it is worth.

    \b
    Example: advisor fight 9 --sword --ring-worth 10%
    """
    position = stakes.position
    if position and position.life < rules.LIFE_TO_FIGHT:
        raise NoSolution(f"at {position.life} life you cannot fight; heal to {rules.LIFE_TO_FIGHT}")
    if rings is None:
        rings = position.rings.size if position else rules.MAX_FIGHT_RINGS
    chances = win_chances(power, rings, scoring.bonus, scoring.order)
    needs = [score_needed(power, spend, scoring.bonus, scoring.order) for spend in SPENDS]
    worth, evens = stakes.worth(in_duel=False), break_evens(chances)
    spends = ranked_spends(chances, worth.share)
    if as_json:
        options = [{"rings": spend, "win": chances[spend]} for spend in spends]
        steps = [even._asdict() for even in evens]
        say_json({"options": options, "break_evens": steps, **worth.as_json()})
        return
    say(
        *_spend_advice(spends, chances, worth.share, needs[spends[0]], exact),
        "",
        *_spend_table(chances, needs, evens, exact),
        "",
        *worth.notes,
        *worth.doubts(lambda share: ranked_spends(chances, share)[0]),
        *scoring.order_notes(),
    )


def _spend_advice(
    spends: Sequence[int], chances: Sequence[Fraction], worth: Fraction, need: int, exact: bool
) -> list[str]:
    best, rows = spends[0], []
    for rank, spend in enumerate(spends[:2]):
        gap = chances[best] - chances[spend] - (best - spend) * worth
        cost = f"{share_text(gap)} of a win worse, rings counted" if gap else "rings counted"
        deed = ranked(f"spend {rings_text(spend)}", rank, not gap)
        note = cost if rank else need_text(need)
        rows.append((deed, f"wins {chance_text(chances[spend], exact)}", f"({note})"))
    return columns(rows)


def _spend_table(
    chances: Sequence[Fraction], needs: Sequence[int], evens: Sequence[BreakEven], exact: bool
) -> list[str]:
    def when(spend: int) -> str:
        low, high = best_between(spend, evens)
        if high is None:
            return f"{chance_text(low, exact)} of a win or more" if low else "anything"
        if low >= high:
            return "(never)"
        start = f"{chance_text(low, exact)} to" if low else "under"
        return f"{start} {chance_text(high, exact)}"

    rows = [
        (spend, needs[spend] if chance else "-", chance_text(chance, exact), when(spend))
        for spend, chance in enumerate(chances)
    ]
    return columns([("Rings", "Need", "Wins", "Best when a ring is worth"), *rows], right=(0, 1, 2))


@click.command()
@bonus_order_option
@exact_option
@json_option
def odds(bonus_order: rules.BonusOrder | None, exact: bool, as_json: bool) -> None:
    """The chance of beating each power, by rings spent and bonus.

    \b
    Example: advisor odds --bonus-order after
    """
    order = bonus_order or rules.HouseRules().bonus_order
    if as_json:
        rows = [
            {"power": p, "rings": r, "bonus": b, "win": win_chance(p, r, b, order)}
            for p, r, b in product(POWERS, SPENDS, WEAPON_BONUSES)
        ]
        say_json({"rows": rows})
        return
    # Imported here so that the other commands need not load tabulate.
    from advisor.kalahen.printed.sheet import fight_table, order_note
    from advisor.sheets.text import text_table

    say(text_table(fight_table(order, "en"), width()), order_note(order, "en"))
    if exact:
        fractions = [(need, chance_text(target_solver(need).value, exact)) for need in SCORES]
        say("", *columns([("Need", "Wins"), *fractions], right=(0,)))


@click.command()
@click.option(
    "--rings",
    type=ring_count(rules.MAX_STORED_RINGS),
    default=rules.MAGICIAN_RINGS,
    show_default=True,
    help="All your rings: in hand, in store, and the magician's two.",
)
@scoring_options
@life_option
@all_option
@exact_option
@json_option
def dragon(
    rings: int, scoring: Scoring, life: int, show_all: bool, exact: bool, as_json: bool
) -> None:
    """How to spread your rings over attempts on the dragon, and the chance of winning at last.

    \b
    Example: advisor dragon --rings 5 --sword --life 7
    """
    spreads = dragon_spreads(rings, scoring.bonus, life, scoring.order)
    best = spreads[0]
    if as_json:
        say_json({"win": best.win, "attempts": [attempt._asdict() for attempt in best.attempts]})
    elif life < rules.LIFE_TO_FIGHT:
        say(f"Heal first: below {rules.LIFE_TO_FIGHT} life you cannot fight, so you win 0%.")
    elif not best.win:
        say(f"Fetch rings first: no score reaches {rules.DRAGON_POWER}, so you win 0%.")
    else:
        shown = [spread for spread in (spreads if show_all else spreads[:2]) if spread.attempts]
        attempts = [
            (n, spent, score_needed(rules.DRAGON_POWER, spent, scoring.bonus, scoring.order), win)
            for n, (spent, win) in enumerate(best.attempts, 1)
        ]
        table = [(*attempt, chance_text(win, exact)) for *attempt, win in attempts]
        say(
            *columns(_spread_row(spread, n, best, exact) for n, spread in enumerate(shown)),
            "",
            *columns([("Attempt", "Rings", "Need", "Wins"), *table], right=range(4)),
            "",
            f"Assumes {counted(rings, 'ring')} in all, {life} life, no healing and no shopping.",
            *scoring.order_notes(),
        )


def _spread_row(spread: DragonOdds, rank: int, best: DragonOdds, exact: bool) -> tuple[str, str]:
    first, *later = (attempt.rings for attempt in spread.attempts)
    deed = f"spend {rings_text(first)}" + f", then {', '.join(map(str, later))}" * bool(later)
    return ranked(deed, rank, spread.win == best.win), f"wins {chance_text(spread.win, exact)}"


@click.command()
@exact_option
@json_option
def satyrs(exact: bool, as_json: bool) -> None:
    """What the Satyrs' game pays on average, for each target.

    \b
    Example: advisor satyrs --exact
    """
    gains = {target: satyrs_solver(target).value for target in rules.D10.weights}
    mean = rules.D10.mean(gains.__getitem__)
    if as_json:
        rows = [{"target": target, "gain": gain} for target, gain in gains.items()]
        say_json({"rows": rows, "gain": mean})
        return
    table = [(target, mean_text(gain, exact)) for target, gain in gains.items()]
    say(
        f"{'Play' if mean > 0 else 'Decline'}: "
        f"on average you gain {mean_text(mean, exact)} times your stake, and keep the stake.",
        "",
        *columns([("Target", "Mean gain"), *table], right=(0, 1)),
        "",
        "Assumes best play (advisor reroll DICE --satyrs TARGET), and room for what you win.",
    )
