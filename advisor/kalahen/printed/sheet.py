"""Kalahen's cheat-sheet: the tables that every format shows."""

from collections.abc import Callable
from fractions import Fraction

from advisor.kalahen.odds import fights
from advisor.kalahen.odds.dragon import dragon_odds, life_needed
from advisor.kalahen.odds.duels import DuelOdds, duel_odds
from advisor.kalahen.odds.keep_guide import keep_guide
from advisor.kalahen.odds.power_tables import (
    SIDES,
    bonus_heading,
    fight_table,
    need_table,
    rings_heading,
    total_note,
)
from advisor.kalahen.odds.satyrs_answer import satyrs_answer
from advisor.kalahen.odds.searches import WEAPON_SETS, Arms, best_kits, kit_ladder, search_odds
from advisor.kalahen.printed.ring_symbols import kit_symbols
from advisor.kalahen.rules import MAX_FIGHT_RINGS, MAX_RINGS, BonusOrder, HouseRules
from advisor.kalahen.rules.events import WOUNDS
from advisor.kalahen.rules.places import CURSED, TOWER, Place, place_label
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.rules.special_dice import REROLLS, in_reading_order
from advisor.locale.figures import capitalised, decimal, percent
from advisor.locale.messages import tr, trc
from advisor.sheets.model import Cell, Chance, Dice, Mean, Sheet, Table


def sheet(order: BonusOrder = BonusOrder.BEFORE) -> Sheet:
    """Fights, keeps, places, dragon, duels and Satyrs."""
    tables = [
        fight_table(order),
        need_table(order),
        keep_table(),
        place_table(order),
        dragon_table(order),
        *duel_tables(order),
        satyrs_table(),
    ]
    return Sheet(sheet_title(), tables, notes(order))


def sheet_title() -> str:
    """The name of the sheet, in any format."""
    return tr("Kalahen: odds and best play")


def notes(order: BonusOrder) -> list[str]:
    """What every table rests on."""
    return [total_note(order), tr("Every figure assumes best play, and is exact before rounding.")]


def keep_table() -> Table:
    """What to keep for each score needed, after each throw."""
    rows: list[list[Cell]] = []
    for target in fights.SCORES[1:]:
        guides = (keep_guide(target, left) for left in range(REROLLS, 0, -1))
        keeps = (Dice([in_reading_order(keep) for keep in guide]) for guide in guides)
        rows.append([target, Chance(fights.target_solver(target).value), *keeps])
    header = [
        trc("dice table", "Need"),
        trc("dice table", "Chance"),
        tr("After the first throw"),
        tr("After the second throw"),
    ]
    note = tr(
        "Stop once you have the score. Otherwise keep the first group on the line that you hold, "
        "all in digits or all in pips, and reroll the rest. If you hold none, reroll all three."
    )
    return Table(tr("What to keep"), header, rows, note)


def place_table(order: BonusOrder) -> Table:
    """Each place's best kit of each size, and its chance with each set of weapons."""
    outer, inner = (search_odds(place, NO_RINGS, Arms(), order).voyage for place in ("1", TOWER))
    note = tr(
        "Spend whatever helps; more rings add nothing. Besides, a voyage opens the chest of "
        "place d6: {outer} of the time at places 1-4, {inner} elsewhere. Failing costs "
        "{light} life at places 1-4, {heavy} at 5-6, {tower} at the Tower.",
        outer=percent(outer, 0),
        inner=percent(inner, 0),
        light=_wound_text("1"),
        heavy=_wound_text("5"),
        tower=_wound_text(TOWER),
    )
    header = [
        trc("search", "Place"),
        trc("search", "Best rings"),
        trc("weapons", "No weapon"),
        trc("weapons", "Sword"),
        trc("weapons", "Shield"),
        trc("weapons", "Both"),
    ]
    rows = [row for place in CURSED for row in _place_rows(place, order)]
    title = tr("Cursed places: what to bring, and the chance to open the chest")
    return Table(title, header, rows, note, labels=2)


def _wound_text(place: Place) -> str:
    wounds = WOUNDS[place].weights
    return tr("{least}-{most}", least=min(wounds), most=max(wounds))


def _place_rows(place: Place, order: BonusOrder) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for size in range(max(len(list(kit_ladder(place, arms, order))) for arms in WEAPON_SETS)):
        # A row names only kits that are best whatever the weapons; the event table allows it.
        first, *others = (best_kits(place, size, arms, order) for arms in WEAPON_SETS)
        best = [kit for kit in first if all(kit in equals for equals in others)]
        chances = (Chance(search_odds(place, best[0], arms, order).passes) for arms in WEAPON_SETS)
        name = "" if rows else capitalised(place_label(place))
        rows.append([name, kit_symbols(best), *chances])
    return rows


def dragon_table(order: BonusOrder) -> Table:
    """The dragon by rings held, with the life that spending them two at a time takes."""
    rows: list[list[Cell]] = []
    for rings in range(1, MAX_RINGS + 1):
        life = life_needed(attempts=-(-rings // MAX_FIGHT_RINGS))
        odds = (dragon_odds(rings, bonus, life, order) for bonus in fights.WEAPON_BONUSES)
        rows.append([rings, life, *(Chance(each.win) for each in odds)])
    bonuses = map(bonus_heading, fights.WEAPON_BONUSES)
    header = [trc("dice table", "Rings"), trc("dice table", "Life"), *bonuses]
    note = tr(
        "The chance to win at last, spending two rings an attempt while you can. "
        "With less life than a row asks, read the last row that your life allows."
    )
    return Table(trc("sheet title", "The dragon"), header, rows, note)


def duel_tables(order: BonusOrder) -> tuple[Table, Table]:
    """The attacker's chance of winning, and of losing."""
    rules = HouseRules(bonus_order=order)

    spends = (rings_heading(side.rings) for side in SIDES)
    header = [trc("dice table", "Bonus"), trc("dice table", "Rings"), *spends]
    attacker = trc("dice table", "Attacker")
    defenders = (trc("dice table", "Defender, bonus {bonus}", bonus=side.bonus) for side in SIDES)
    groups = [attacker, attacker, *defenders]

    def rows(result: Callable[[DuelOdds], Fraction]) -> list[list[Cell]]:
        return [
            [
                "" if mine.rings else mine.bonus,
                mine.rings,
                *(Chance(result(duel_odds(mine, theirs, rules))) for theirs in SIDES),
            ]
            for mine in SIDES
        ]

    note = tr(
        "What is left is a tie. The attacker throws first; each plays for most wins less losses."
    )
    wins, losses = rows(lambda odds: odds.win), rows(lambda odds: odds.loss)
    return (
        Table(tr("Duel: the attacker wins"), header, wins, "", groups, labels=2),
        Table(tr("Duel: the attacker loses"), header, losses, note, groups, labels=2),
    )


def satyrs_table() -> Table:
    """The mean gain for each target."""
    gains, mean = satyrs_answer()
    return Table(
        trc("sheet title", "The Satyrs"),
        [trc("dice table", "Target"), trc("dice table", "Mean gain")],
        [[target, Mean(gain)] for target, gain in gains.items()],
        tr("In stakes, beyond your own. Before the d10 is rolled: {mean}.", mean=decimal(mean)),
    )
