"""Heroes and monsters as typed: `elf:helmet,body=3,fire 2 orcs`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from advisor.heroquest.cards import (
    EDITIONS,
    ELEMENTS,
    LIMITS,
    MONSTER_SPELLS,
    POTIONS,
    SETS_OF_SPELLS,
    SPELL_CASTERS,
    SPELLS,
    Cards,
    Figure,
)
from advisor.heroquest.names import name_label, name_text, name_to_type, spellings, vocabulary
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, caution, located, quoted
from advisor.reading.names import Vocabulary, split_words
from advisor.reading.numbers import parse_whole

MAX_HEROES = 8
MAX_MONSTERS = 40
MAX_MAGIC = 24
MAX_NAME_WORDS = 4
_MAX_WORDS = 500
_TOO_MANY_HEROES = Message("{count} heroes are too many; the limit is {limit}")
_TOO_MANY_MONSTERS = Message("{count} monsters are too many; the limit is {limit}")
_TOO_MUCH_MAGIC = Message("{count} spells and potions are too many; the limit is {limit}")


class Sides(NamedTuple):
    """The figures of a fight, each side in the order typed."""

    heroes: tuple[Figure, ...]
    monsters: tuple[Figure, ...]


def words_of(text: str) -> list[str]:
    """The words of a list, in which colons and plus signs separate too."""
    words = split_words(re.sub(r"\s?=\s?", "=", " ".join(re.split(r"[\s:+]+", text))))
    if len(words) > _MAX_WORDS:
        raise BadInput(tr("too many words; the limit is {limit}", limit=_MAX_WORDS))
    return words


def phrases(words: Sequence[str], names: Vocabulary[str]) -> Iterator[str]:
    """The words, each longest run that spells a name being replaced by its key."""
    start = 0
    while start < len(words):
        runs = [words[start : start + size] for size in range(MAX_NAME_WORDS, 0, -1)]
        found = ((names.find(" ".join(run)), len(run)) for run in runs)
        key, size = next((pair for pair in found if pair[0]), (None, 1))
        yield key or words[start]
        start += size


def figure_names(name: str) -> tuple[str, ...]:
    """A figure's spellings, plurals included."""
    return (*spellings(name), *(f"{singular}s" for singular in spellings(name)))


def own_names(monsters: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """A monster of the user's own is typed as he wrote it, or in the plural."""
    return {name: (name, f"{name}s") for name in monsters}


def figures_and(others: Mapping[str, tuple[str, ...]], cards: Cards) -> Vocabulary[str]:
    """The figures' names and some others. A monster of the user's own wins any that is shared."""
    printed = EDITIONS[cards.edition].figures
    own = own_names(name for name in cards.figures if name not in printed)
    known = {name: figure_names(name) for name in printed}
    known |= {name: its for name, its in others.items() if name not in own}
    return Vocabulary("name", known | own, name_to_type)


def parse_figures(text: str, cards: Cards) -> list[Figure]:
    """A name starts a figure, a number before it repeats it, and other words describe it."""
    traits = (*cards.equipment, *SPELLS, *MONSTER_SPELLS, *ELEMENTS, *POTIONS, "pit", "ranged")
    spelt = {trait: spellings(trait) for trait in traits}
    if "dagger" not in spelt:
        # The French rulebook's "dague" is the weapon that the English cards call a short sword.
        spelt["short-sword"] += spellings("dagger")
    names = figures_and(spelt, cards)
    words = [part for word in words_of(text) for part in _count_and_name(word)]
    groups: list[tuple[int, str, list[str]]] = []
    count = None
    for word in phrases(words, names):
        if word in cards.figures:
            groups.append((count or 1, word, []))
            count = None
        elif word.isdigit() and count is None:
            with located(tr("number of figures")):
                count = parse_whole(word, 1, MAX_MONSTERS)
        elif groups and count is None:
            groups[-1][2].append(word if "=" in word else names.parse(word))
        else:
            spelt = {name: spellings(name) for name in EDITIONS[cards.edition].figures}
            spelt |= {name: (name,) for name in cards.figures if name not in spelt}
            Vocabulary(Message("hero or monster", "kind of name"), spelt, name_to_type).parse(word)
    if count is not None:
        raise BadInput(
            tr("{count} counts nothing; write it as in '2 orcs' or 'elf:body=2'", count=count)
        )
    return [f for copies, name, its in groups for f in [_figure(name, its, cards)] * copies]


def _count_and_name(word: str) -> list[str]:
    counted = re.fullmatch(r"(\d+)[x×*]?([^\d=]*)|[x×*]", word)
    return [part for part in counted.groups() if part] if counted else [word]


def _figure(name: str, traits: Sequence[str], cards: Cards) -> Figure:
    figure = cards.figures[name]
    values: dict[str, Any] = {}
    with located(name_label(name)):
        for trait in traits:
            written, is_value, value = trait.partition("=")
            if not is_value:
                figure = _described(figure, trait, cards)
                continue
            key = vocabulary(Message("value", "kind of name"), LIMITS).parse(written)
            if key in values:
                raise BadInput(tr("{name} is given twice; keep one", name=name_to_type(key)))
            with located(name_to_type(key)):
                values[key] = parse_whole(value, *LIMITS[key])
    return figure._replace(**values, full_body=max(figure.body, values.get("body", 0)))


def _described(figure: Figure, trait: str, cards: Cards) -> Figure:
    if trait == "pit":
        return figure._replace(in_pit=True)
    word = name_to_type(trait)
    spells = ELEMENTS.get(trait, (trait,))
    if not figure.is_hero:
        if set(spells) <= set(MONSTER_SPELLS):
            return figure._replace(magic=tuple(dict.fromkeys((*figure.magic, *spells))))
        raise BadInput(
            tr(
                "{name} is for heroes; write it after one, as in elf:{word}",
                name=quoted(word),
                word=word,
            )
        )
    if trait in cards.equipment:
        piece = cards.equipment[trait]
        if not piece.suits(figure.name):
            raise BadInput(
                tr(
                    "he may not use the {piece}; set attack= or defend= instead",
                    piece=name_label(trait),
                )
            )
        figure = figure._replace(equipment=(*figure.equipment, piece))
    elif trait != "ranged":
        if trait in MONSTER_SPELLS and trait not in SPELLS:
            raise BadInput(tr("{spell} is a Chaos spell; write it after a monster", spell=word))
        if trait not in POTIONS and figure.name not in SPELL_CASTERS:
            raise BadInput(
                tr("he casts no spells; give {spell} to the elf or the wizard", spell=word)
            )
        figure = figure._replace(magic=(*figure.magic, *spells))
    return figure._replace(ranged=figure.ranged or trait in ("ranged", "crossbow"))


def in_use(figure: Figure, *, spare_weapons: bool = False) -> Figure:
    """The figure itself, once it is known that he can use all his equipment at once.

    A crossbow goes with any other weapon, since it is of no use against a neighbour.
    """
    for first, second in combinations(figure.equipment, 2):
        spare = spare_weapons or (first.name == "crossbow") != (second.name == "crossbow")
        # The American staff needs both hands, but beside a shield it has always been accepted.
        if {first.name, second.name} == {"staff", "shield"} and first.clashes_with(second):
            caution(tr("the North American rules allow no shield with the staff"))
        elif first.displaces(second) if spare else first.clashes_with(second):
            raise BadInput(
                tr(
                    "{hero}: the {first} and the {second} cannot be used together; "
                    "name the one in use",
                    hero=name_label(figure.name),
                    first=name_label(first.name),
                    second=name_label(second.name),
                )
            )
    return figure


def parse_one(text: str, cards: Cards, *, hero: bool = False) -> Figure:
    """A single figure, which may have to be a hero."""
    figures = parse_figures(text, cards)
    if hero and (len(figures) != 1 or not figures[0].is_hero):
        raise BadInput(tr("{text} is not one hero; write it as in elf:body=3", text=quoted(text)))
    if len(figures) != 1:
        raise BadInput(
            tr("{text} is not one hero or monster; write it as in elf:body=3", text=quoted(text))
        )
    return in_use(figures[0])


def parse_sides(text: str, cards: Cards) -> Sides:
    """At least one hero and one monster."""
    figures = parse_figures(text, cards)
    heroes = tuple(figure for figure in figures if figure.is_hero)
    monsters = tuple(figure for figure in figures if not figure.is_hero)
    if not heroes or not monsters:
        raise BadInput(tr("name at least one hero and one monster, as in: barbarian goblin"))
    check_sides(heroes, monsters)
    return Sides(heroes, monsters)


def check_sides(heroes: Sequence[Figure], monsters: Sequence[Figure]) -> None:
    """Refuse what is past a limit or not in the box, and query spells that no draft deals."""
    magic = [card for hero in heroes for card in hero.magic]
    for too_many, things, limit in (
        (_TOO_MANY_HEROES, heroes, MAX_HEROES),
        (_TOO_MANY_MONSTERS, monsters, MAX_MONSTERS),
        (_TOO_MUCH_MAGIC, magic, MAX_MAGIC),
    ):
        if len(things) > limit:
            raise BadInput(too_many(count=len(things), limit=limit))
    for spell in SPELLS:
        if magic.count(spell) > 1:
            raise BadInput(
                tr(
                    "{spell} is named twice, but there is one card; keep one",
                    spell=name_label(spell),
                )
            )
    for hero in heroes:
        sets = sum(not set(spells).isdisjoint(hero.magic) for spells in ELEMENTS.values())
        if sets > SETS_OF_SPELLS.get(hero.name, 0):
            caution(
                tr(
                    "{hero} has spells of {count} elements, but the rules deal him only {limit}",
                    hero=name_text(hero.name),
                    count=sets,
                    limit=SETS_OF_SPELLS[hero.name],
                )
            )
