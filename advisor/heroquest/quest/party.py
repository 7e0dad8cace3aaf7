"""The heroes who take on a quest, as typed, and the draft of their spells."""

from collections.abc import Sequence
from itertools import combinations

from advisor.heroquest.cards import ELEMENTS, SETS_OF_SPELLS, SPELLS, Cards, Figure
from advisor.heroquest.figures import check_sides, in_use, parse_figures
from advisor.heroquest.names import name_label, name_text, name_to_type
from advisor.heroquest.quest.engine.game import starting_squares
from advisor.heroquest.quest.quest import Quest
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, NoSolution

USUAL_FOUR = "barbarian dwarf elf wizard"
# With no word from the user, the elf takes the first of these and the wizard the others.
_ELFS_CHOICE = ("earth", "water", "air", "fire")

Heroes = tuple[Figure, ...]


def parse_party(text: str, cards: Cards) -> Heroes:
    """The heroes in their order of play, with only the spells that were named."""
    heroes = tuple(parse_figures(text.strip() or USUAL_FOUR, cards))
    if not heroes:
        raise BadInput(tr("name at least one hero, as in: barbarian elf:helmet"))
    for hero in heroes:
        if not hero.is_hero:
            raise BadInput(
                tr(
                    "{figure} is a monster; name only heroes, since the quest has its own monsters",
                    figure=name_text(hero.name),
                )
            )
        if hero.in_pit:
            raise BadInput(tr("a hero cannot start a quest in a pit; leave out pit"))
        in_use(hero, spare_weapons=True)
    check_sides(heroes, ())
    return heroes


def check_start(quest: Quest, heroes: Heroes) -> None:
    if not quest.start:
        raise NoSolution(tr("the quest has no stairway and no way in; give start in its TOML file"))
    if len(starting_squares(quest, heroes)) < len(heroes):
        raise NoSolution(tr("there is no room for all the heroes where they start; name fewer"))


def drafts(quest: Quest, heroes: Heroes) -> list[Heroes]:
    """Each way to deal the free sets to the casters who have no spell yet, the usual one first.

    A European sorcerer's spells are the heroes' own cards, so his sets are not free.
    """
    held = {card for hero in heroes for card in hero.magic}
    if not quest.cards.american:
        sorcerers = [set(monster.figure.magic) for monster in quest.monsters]
        held |= {s for it in sorcerers for set_ in ELEMENTS.values() if it >= {*set_} for s in set_}
    free = [element for element in _ELFS_CHOICE if held.isdisjoint(ELEMENTS[element])]
    casters = [
        index
        for name in SETS_OF_SPELLS
        for index, hero in enumerate(heroes)
        if hero.name == name and set(hero.magic).isdisjoint(SPELLS)
    ]
    return _dealt(heroes, casters, free)


def _dealt(heroes: Heroes, casters: Sequence[int], free: Sequence[str]) -> list[Heroes]:
    if not casters or not free:
        return [heroes]
    index, ways = casters[0], []
    hero = heroes[index]
    for sets in combinations(free, min(SETS_OF_SPELLS[hero.name], len(free))):
        spells = [spell for element in sets for spell in ELEMENTS[element]]
        dealt = (*heroes[:index], hero._replace(magic=(*hero.magic, *spells)), *heroes[index + 1 :])
        ways += _dealt(dealt, casters[1:], [element for element in free if element not in sets])
    return ways


def elements_of(hero: Figure) -> list[str]:
    return [element for element, spells in ELEMENTS.items() if set(spells) <= set(hero.magic)]


def hero_text(hero: Figure, cards: Cards) -> str:
    """His name, with what sets him apart from his card."""
    elements, card = elements_of(hero), cards.figures[hero.name]
    in_sets = {spell for element in elements for spell in ELEMENTS[element]}
    values = ("attack", "defend", "body", "mind", "move")
    traits = [
        *(name_label(piece.name) for piece in hero.equipment),
        *map(name_label, elements),
        *(name_label(it) for it in hero.magic if it not in in_sets),
        *(
            f"{name_to_type(k)}={getattr(hero, k)}"
            for k in values
            if getattr(hero, k) != getattr(card, k)
        ),
    ]
    return f"{name_label(hero.name)} ({', '.join(traits)})" if traits else name_label(hero.name)
