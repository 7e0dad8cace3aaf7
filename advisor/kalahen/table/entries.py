"""The lines of one player's record, and the stored form of each report."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from advisor.kalahen import rules
from advisor.kalahen.engine import reports
from advisor.kalahen.engine.chance import Chance, Luck
from advisor.kalahen.engine.notation import parse_outcome
from advisor.kalahen.engine.reports import MAX_TOTAL, Report
from advisor.kalahen.rules.cards import Card, parse_card, written_card
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.places import CASTLE_NAMES, PLACE_NAMES, TERRAIN_NAMES, Place
from advisor.kalahen.rules.rings import COLOUR_NAMES, Rings
from advisor.kalahen.table.steps import Due
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import parse_flag, split_words
from advisor.reading.numbers import parse_whole

ATTACKED, INVITED, WON, MOVED = "attacked_by", "invited_by", "won_by", "rival_moved"
SET, POSITION = "set", "position"
ENTRY_KINDS = (
    *Luck,
    *(set(Due) - {Due.ROLL, Due.NOTHING}),
    *(ATTACKED, INVITED, WON, MOVED, SET, POSITION),
)
OF_A_CASTLE: Mapping[str, Callable[[Place], Report]] = {
    ATTACKED: reports.RivalAttacks,
    INVITED: reports.RivalInvites,
    WON: reports.RivalWins,
}


class Entry(NamedTuple):
    """A line of the record. `value` is a text, or a position's keys for `set` and `position`."""

    kind: str
    value: Any


def entry_of(report: Report) -> Entry:
    match report:
        case reports.RivalMoves(castle, to, terrain):
            return Entry(MOVED, " ".join(filter(None, (castle, to, terrain))))
        case reports.RivalAttacks(castle):
            return Entry(ATTACKED, castle)
        case reports.RivalInvites(castle):
            return Entry(INVITED, castle)
        case reports.RivalWins(castle):
            return Entry(WON, castle)
        case reports.RivalSpends(count):
            return Entry(Due.SPENT, str(count))
        case reports.RivalTotals(total):
            return Entry(Due.TOTAL, str(total))
        case reports.RivalSteals(loot):
            if isinstance(loot, Rings):
                return Entry(Due.LOST, " ".join(loot.colours()))
            return Entry(Due.LOST, written_card(loot) if loot else "")
        case reports.RivalAnswers(joins):
            return Entry(Due.JOINED, "yes" if joins else "no")
        case reports.CardsShown(cards):
            return Entry(Due.SAW, ", ".join(map(written_card, cards)))


def report_in(entry: Entry) -> Report:
    """The report that `entry_of` wrote."""
    kind, text = entry
    if kind in OF_A_CASTLE:
        return OF_A_CASTLE[kind](CASTLE_NAMES.parse(text))
    match kind:
        case Due.SPENT:
            return reports.RivalSpends(parse_whole(text, 0, rules.MAX_FIGHT_RINGS))
        case Due.TOTAL:
            return reports.RivalTotals(parse_whole(text, 0, MAX_TOTAL))
        case Due.LOST:
            return reports.RivalSteals(_loot(text))
        case Due.JOINED:
            return reports.RivalAnswers(parse_flag(text))
        case Due.SAW:
            return reports.CardsShown(tuple(map(parse_card, filter(None, text.split(", ")))))
    castle, _, way = text.strip().partition(" ")
    to, _, terrain = way.strip().partition(" ")
    return reports.RivalMoves(
        CASTLE_NAMES.parse(castle),
        PLACE_NAMES.parse(to),
        TERRAIN_NAMES.parse(terrain) if terrain else None,
    )


def _loot(text: str) -> Card | Rings | None:
    if colour := COLOUR_NAMES.find(text):
        return Rings.of([colour])
    return parse_card(text) if text.strip() else None


def monster_in(text: str, chance: Chance) -> Monster:
    """A card of the deck by its power, or any card by its power and wound: `10 3 experience`."""
    power, *rest = split_words(text) or [""]
    if not rest:
        try:
            known = parse_outcome(power, chance)
        except BadInput:
            parse_whole(power, 0, rules.MAX_POWER)
            raise BadInput(
                tr("add the life that this monster takes, like {power} 2", power=power)
            ) from None
        assert isinstance(known, Monster)
        return known
    if rest[1:] not in ([], ["experience"], ["xp"]):
        raise BadInput(
            tr("{text} is not a monster; write it like 10 3 or 10 3 experience", text=quoted(text))
        )
    wound = parse_whole(rest[0], 0, rules.MAX_LIFE)
    return Monster(parse_whole(power, 0, rules.MAX_POWER), wound, bool(rest[1:]))
