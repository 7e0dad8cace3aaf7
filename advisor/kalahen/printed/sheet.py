"""Kalahen's cheat-sheet: the tables that every format shows."""

from collections.abc import Callable
from itertools import product

from advisor.kalahen.odds import fights
from advisor.kalahen.odds.dragon import dragon_odds, life_needed
from advisor.kalahen.odds.duels import Side, duel_odds
from advisor.kalahen.odds.keep_guide import keep_guide
from advisor.kalahen.odds.searches import WEAPON_SETS, Arms, best_kits, kit_ladder, search_odds
from advisor.kalahen.rules import D10, MAX_FIGHT_RINGS, MAX_RINGS, BonusOrder, HouseRules
from advisor.kalahen.rules.events import WOUNDS
from advisor.kalahen.rules.kit_text import choice_text
from advisor.kalahen.rules.places import CURSED, TOWER, Place, place_text
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.rules.special_dice import REROLLS, in_reading_order
from advisor.locale import messages
from advisor.sheets.cells import BLANK
from advisor.sheets.model import Cell, Chance, Dice, Mean, Sheet, Table
from advisor.wording import kalahen_sheet as words
from advisor.wording.figures import decimal, percent
from advisor.wording.phrase import Language

_SIDES = [Side(rings, bonus) for bonus, rings in product(fights.WEAPON_BONUSES, fights.SPENDS)]


def sheet(order: BonusOrder = BonusOrder.BEFORE) -> Sheet:
    """Fights, keeps, places, dragon, duels and Satyrs."""
    language = messages.language()
    tables = [
        fight_table(order, language),
        need_table(order, language),
        keep_table(language),
        place_table(order, language),
        dragon_table(order, language),
        *duel_tables(order, language),
        satyrs_table(language),
    ]
    notes = [order_note(order, language), words.EXACT(language)]
    return Sheet(words.TITLE(language), tables, notes)


def order_note(order: BonusOrder, language: Language) -> str:
    """How a total is made under that ruling."""
    return words.ORDER_NOTES[order](language)


def fight_table(order: BonusOrder, language: Language) -> Table:
    """The chance of beating each power."""

    def chance(power: int, side: Side) -> Cell:
        return Chance(fights.win_chance(power, *side, order))

    return _by_power(words.FIGHT(language), chance, language)


def need_table(order: BonusOrder, language: Language) -> Table:
    """The least score that beats each power."""

    def need(power: int, side: Side) -> Cell:
        least = fights.score_needed(power, *side, order)
        return least if least in fights.SCORES else BLANK

    return _by_power(words.NEED(language), need, language)._replace(note=words.NEED_NOTE(language))


def _by_power(title: str, cell: Callable[[int, Side], Cell], language: Language) -> Table:
    return Table(
        title,
        [words.POWER(language), *(words.SPENDS[side.rings](language) for side in _SIDES)],
        [[power, *(cell(power, side) for side in _SIDES)] for power in fights.POWERS[1:]],
        groups=["", *(words.WITH_BONUS(language, bonus=side.bonus) for side in _SIDES)],
    )


def keep_table(language: Language) -> Table:
    """What to keep for each score needed, after each throw."""
    rows: list[list[Cell]] = []
    for target in fights.SCORES[1:]:
        guides = (keep_guide(target, left) for left in range(REROLLS, 0, -1))
        keeps = (Dice([in_reading_order(keep) for keep in guide]) for guide in guides)
        rows.append([target, Chance(fights.target_solver(target).value), *keeps])
    header = [name(language) for name in words.KEEP_HEADER]
    return Table(words.KEEP(language), header, rows, words.KEEP_NOTE(language))


def place_table(order: BonusOrder, language: Language) -> Table:
    """Each place's best kit of each size, and its chance with each set of weapons."""
    outer, inner = (search_odds(place, NO_RINGS, Arms(), order).voyage for place in ("1", TOWER))
    wounds = [WOUNDS[place].weights for place in ("1", "5", TOWER)]
    note = words.PLACES_NOTE(
        language,
        outer=percent(outer, 0),
        inner=percent(inner, 0),
        wounds=[f"{min(wound)}-{max(wound)}" for wound in wounds],
    )
    header = [name(language) for name in (words.PLACE, words.BRING, *words.WEAPONS)]
    rows = [row for place in CURSED for row in _place_rows(place, order, language)]
    return Table(words.PLACES(language), header, rows, note)


def _place_rows(place: Place, order: BonusOrder, language: Language) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for size in range(max(len(list(kit_ladder(place, arms, order))) for arms in WEAPON_SETS)):
        # A row names only kits that are best whatever the weapons; the event table allows it.
        first, *others = (best_kits(place, size, arms, order) for arms in WEAPON_SETS)
        best = [kit for kit in first if all(kit in equals for equals in others)]
        chances = (Chance(search_odds(place, best[0], arms, order).passes) for arms in WEAPON_SETS)
        name = "" if rows else place_text(place)
        rows.append([name[:1].upper() + name[1:], choice_text(best), *chances])
    return rows


def dragon_table(order: BonusOrder, language: Language) -> Table:
    """The dragon by rings held, with the life that spending them two at a time takes."""
    rows: list[list[Cell]] = []
    for rings in range(1, MAX_RINGS + 1):
        life = life_needed(attempts=-(-rings // MAX_FIGHT_RINGS))
        odds = (dragon_odds(rings, bonus, life, order) for bonus in fights.WEAPON_BONUSES)
        rows.append([rings, life, *(Chance(each.win) for each in odds)])
    bonuses = (words.WITH_BONUS(language, bonus=bonus) for bonus in fights.WEAPON_BONUSES)
    header = [words.RINGS(language), words.LIFE(language), *bonuses]
    return Table(words.DRAGON(language), header, rows, words.DRAGON_NOTE(language))


def duel_tables(order: BonusOrder, language: Language) -> tuple[Table, Table]:
    """The attacker's chance of winning, and of losing."""
    rules = HouseRules(bonus_order=order)

    def table(title: str, result: str, note: str = "") -> Table:
        spends = (words.SPENDS[side.rings](language) for side in _SIDES)
        defenders = (words.DEFENDER(language, bonus=side.bonus) for side in _SIDES)
        rows: list[list[Cell]] = [
            [
                "" if mine.rings else mine.bonus,
                mine.rings,
                *(Chance(getattr(duel_odds(mine, theirs, rules), result)) for theirs in _SIDES),
            ]
            for mine in _SIDES
        ]
        header = [words.BONUS(language), words.RINGS(language), *spends]
        return Table(title, header, rows, note, [*[words.ATTACKER(language)] * 2, *defenders])

    return (
        table(words.DUEL_WINS(language), "win"),
        table(words.DUEL_LOSSES(language), "loss", words.DUEL_NOTE(language)),
    )


def satyrs_table(language: Language) -> Table:
    """The mean gain for each target."""
    gains = {target: fights.satyrs_solver(target).value for target in D10.weights}
    return Table(
        words.SATYRS(language),
        [words.TARGET(language), words.GAIN(language)],
        [[target, Mean(gain)] for target, gain in gains.items()],
        words.SATYRS_NOTE(language, mean=decimal(D10.mean(gains.__getitem__), 2, language)),
    )
