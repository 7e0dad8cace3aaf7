"""The game's odds on a sheet."""

from advisor.locale.figures import capitalised
from advisor.locale.messages import Message, tr, trc
from advisor.sheets.model import Cell, Chance, Sheet, Table
from advisor.sortileges import rules
from advisor.sortileges.finds import effect_text, effects
from advisor.sortileges.names import label
from advisor.sortileges.points import risk
from advisor.sortileges.rounds import flight_chance
from advisor.sortileges.rules import MONSTERS, ROLES, Monster, Power
from advisor.sortileges.solo_solver import new_character_wins
from advisor.sortileges.traps import attempts

_ENTRIES = range(1, 6)
_POWERS: dict[Power, Message] = {
    "needs magic": Message("magic weapon only"),
    "petrifies": Message("petrifies"),
    "lulls": Message("puts to sleep"),
    "drains": Message("drains"),
}


def sheet() -> Sheet:
    """The monsters, lone fights, points, traps and finds."""
    return Sheet(
        tr("Le Château des Sortilèges"),
        [_monsters(), _lone_fights(), _points(), _traps(), _finds()],
        [tr("The bowl's counts are read from a poor scan of the counters, and may be wrong.")],
    )


def _name(thing: str) -> str:
    return capitalised(label(thing))


def _monsters() -> Table:
    header = [
        trc("Sortilèges", "Monster"),
        trc("Sortilèges", "Life"),
        trc("Sortilèges", "Damage"),
        trc("Sortilèges", "Hit on"),
        trc("Sortilèges", "Flight"),
        trc("Sortilèges", "Power"),
    ]
    return Table(
        tr("The monsters"),
        header,
        [_monster(monster) for monster in MONSTERS.values()],
        tr("Flight: the chance that one try gets away. A star marks a special monster."),
    )


def _monster(monster: Monster) -> list[Cell]:
    powers = [tr("strikes first")] if monster.strikes_first else []
    if monster.power:
        powers.append(_POWERS[monster.power]())
    return [
        f"{_name(monster.name)} *" if monster.starred else _name(monster.name),
        monster.life,
        ", ".join(map(str, monster.blows)),
        f"{monster.hit_on}+",
        Chance(flight_chance(monster.speed)),
        ", ".join(powers),
    ]


def _lone_fights() -> Table:
    rows: list[list[Cell]] = [
        [_name(name), *(Chance(new_character_wins(role, monster)) for role in ROLES)]
        for name, monster in MONSTERS.items()
    ]
    note = tr(
        "A new character with rolled life and the usual weapon, who never flees. "
        "The wizard casts sleep."
    )
    header = [trc("Sortilèges", "Monster"), *map(_name, ROLES)]
    return Table(tr("Winning alone"), header, rows, note)


def _points() -> Table:
    header = [
        trc("Sortilèges", "Point"),
        trc("Sortilèges", "Monster"),
        trc("Sortilèges", "Starred"),
        trc("Sortilèges", "Trap"),
        trc("Sortilèges", "Treasure"),
    ]
    rows: list[list[Cell]] = []
    for point in rules.POINTS[1:]:
        step = risk(point, rules.BOWL)
        chances = (step.monster, step.starred, step.trap, step.treasure)
        rows.append([_name(point), *map(Chance, chances)])
    note = tr(
        "The chance of at least one, with a full bowl. "
        "Weapons and gems are kept only in the castle."
    )
    return Table(tr("One step"), header, rows, note)


def _traps() -> Table:
    rows: list[list[Cell]] = []
    for entries in _ENTRIES:
        fires = {attempt.approach: attempt.fires for attempt in attempts(entries=entries)}
        rows.append([entries, Chance(fires["walk in"]), Chance(fires["disarm"])])
    return Table(
        tr("Should the thief touch the trap?"),
        [trc("Sortilèges", "Entries"), trc("Sortilèges", "Walk in"), tr("Search and disarm")],
        rows,
        tr("The chance that the trap fires, by how often you will enter the room."),
    )


def _finds() -> Table:
    rows: list[list[Cell]] = [
        [_name(find), effect_text(effect), Chance(chance)]
        for find in ("flask", "ring")
        for effect, chance in effects(find).items()
    ]
    return Table(
        trc("Sortilèges", "Finds"),
        [trc("Sortilèges", "Find"), trc("Sortilèges", "Effect"), trc("Sortilèges", "Chance")],
        rows,
        tr("A fountain is like a flask, and a necklace like a ring. There is no poison outdoors."),
    )
