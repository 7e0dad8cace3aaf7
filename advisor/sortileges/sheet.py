"""The game's odds on a sheet."""

from fractions import Fraction

from advisor.locale import messages
from advisor.sheets.model import Cell, Chance, Sheet, Table
from advisor.sortileges import rules
from advisor.sortileges.finds import effects
from advisor.sortileges.points import risk
from advisor.sortileges.rounds import flight_chance
from advisor.sortileges.rules import MONSTERS, ROLES, Monster
from advisor.sortileges.solo_solver import new_character_wins
from advisor.sortileges.traps import attempts
from advisor.wording import sortileges as words
from advisor.wording.phrase import Language, Phrase

_ENTRIES = range(1, 6)


def sheet() -> Sheet:
    language = messages.language()
    """The monsters, lone fights, points, traps and finds."""

    def table(
        title: Phrase, header: tuple[Phrase, ...], rows: list[list[Cell]], note: Phrase
    ) -> Table:
        return Table(title(language), [cell(language) for cell in header], rows, note(language))

    monsters = [_monster(monster, language) for monster in MONSTERS.values()]
    alone: list[list[Cell]] = [
        [_name(name, language), *(Chance(new_character_wins(role, monster)) for role in ROLES)]
        for name, monster in MONSTERS.items()
    ]
    roles = (Phrase(_name(role, "en"), _name(role, "fr")) for role in ROLES)
    points = [_point(point, language) for point in rules.POINTS[1:]]
    traps: list[list[Cell]] = [[entries, *map(Chance, _fires(entries))] for entries in _ENTRIES]
    finds: list[list[Cell]] = [
        [_name(find, language), words.EFFECTS[effect](language), Chance(chance)]
        for find in ("flask", "ring")
        for effect, chance in effects(find).items()
    ]
    tables = [
        table(words.MONSTERS, words.MONSTERS_HEADER, monsters, words.MONSTERS_NOTE),
        table(words.ALONE, (words.MONSTERS_HEADER[0], *roles), alone, words.ALONE_NOTE),
        table(words.POINTS, words.POINTS_HEADER, points, words.POINTS_NOTE),
        table(words.TRAPS, words.TRAPS_HEADER, traps, words.TRAPS_NOTE),
        table(words.FINDS, words.FINDS_HEADER, finds, words.FINDS_NOTE),
    ]
    return Sheet(words.TITLE(language), tables, [words.SCANNED_BOWL(language)])


def _name(thing: str, language: Language) -> str:
    return words.NAMES[thing](language).capitalize()


def _monster(monster: Monster, language: Language) -> list[Cell]:
    powers = ("first" if monster.strikes_first else None, monster.power)
    return [
        _name(monster.name, language) + " *" * monster.starred,
        monster.life,
        ", ".join(map(str, monster.blows)),
        f"{monster.hit_on}+",
        Chance(flight_chance(monster.speed)),
        ", ".join(words.POWERS[power](language) for power in powers if power),
    ]


def _point(point: str, language: Language) -> list[Cell]:
    step = risk(point, rules.BOWL)
    chances = (step.monster, step.starred, step.trap, step.treasure)
    return [_name(point, language), *map(Chance, chances)]


def _fires(entries: int) -> tuple[Fraction, Fraction]:
    fires = {attempt.approach: attempt.fires for attempt in attempts(entries=entries)}
    return fires["walk in"], fires["disarm"]
