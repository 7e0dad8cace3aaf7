"""The rules that players look up in the middle of a game: events and prices."""

from advisor.dice import Distribution
from advisor.kalahen.printed.ring_symbols import kit_symbols, ring_legend
from advisor.kalahen.rules import BUNDLES, MAX_LIFE, MAX_RINGS
from advisor.kalahen.rules.events import EVENTS, VOYAGE, WOUNDS, Event, Fight, Spell
from advisor.kalahen.rules.places import CURSED, Place, place_label
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.rules.special_dice import FACES
from advisor.locale.figures import capitalised
from advisor.locale.messages import tr, trc
from advisor.sheets.model import Cell, Symbols, Table


def event_table() -> Table:
    """What each throw brings at each cursed place, and what failing costs there."""
    columns = [EVENTS[place] for place in CURSED]
    rows: list[list[Cell]] = [
        [row + 1, *(_event(column[row]) if row < len(column) else "" for column in columns)]
        for row in range(max(map(len, columns)))
    ]
    rows.append([trc("event table", "Life lost"), *map(_wound, CURSED)])
    header = [trc("event table", "Die"), *(capitalised(place_label(place)) for place in CURSED)]
    note = tr(
        "Throw a d6 at places 1-4, and elsewhere a d10, whose 0 is row 10. Rings and weapons are "
        "what a spell asks for; only the rings are spent. A voyage opens the chest of place d6. "
        "Life is lost to a monster that wins, or a spell that is not countered."
    )
    return Table(tr("Events at the cursed places"), header, rows, f"{note} {ring_legend()}")


def village_table() -> Table:
    """What rings and life cost."""
    note = tr(
        "On arriving, first gain d6 gold. Buy any lots, each all rings or all life, "
        "up to {rings} rings carried and {life} life.",
        rings=MAX_RINGS,
        life=MAX_LIFE,
    )
    header = [trc("village table", "Rings or life"), trc("village table", "Gold")]
    return Table(tr("Village prices"), header, list(BUNDLES.items()), note)


def _event(event: Event) -> Cell:
    if isinstance(event, Fight):
        die = f"d{event.die.total}"
        power = f"{event.base}+{die}" if event.base else die
        return trc("event table", "fight {power}", power=power)
    if isinstance(event, Spell):
        return _spell(event)
    return trc("event table", "voyage") if event is VOYAGE else trc("event table", "all clear")


def _spell(spell: Spell) -> Cell:
    sword, shield = trc("event table", "sword"), trc("event table", "shield")
    asked = [name for name, needed in ((sword, spell.sword), (shield, spell.shield)) if needed]
    if spell.prices == (NO_RINGS,):
        return " + ".join(asked)
    weapons, rings = "".join(f"{name} + " for name in asked), kit_symbols(spell.prices)
    return Symbols([weapons, *rings.parts], weapons + rings.text)


def _wound(place: Place) -> str:
    """The die to throw, read back from the wounds that it gives."""
    wounds = WOUNDS[place]
    if wounds == Distribution(FACES).map(abs):
        return trc("event table", "special die")
    return f"d{wounds.total}+{min(wounds.weights) - 1}"
