"""What things are called: as they are shown, and as they may be typed in either language."""

from collections.abc import Iterable

from advisor.locale.messages import Message
from advisor.sortileges.rules import NAMED_WEAPONS

# What is typed is data, so that it is read whichever language is spoken.
_OTHER_SPELLINGS = {
    "warrior": ("guerrier",),
    "cleric": ("clerc",),
    "thief": ("voleur",),
    "wizard": ("magicien",),
    "sword": ("épée",),
    "mace": ("masse",),
    "dagger": ("dague",),
    "bow": ("arc",),
    "strong": ("fort",),
    "flying": ("volant", "vol"),
    "poison-proof": ("antipoison",),
    "asleep": ("endormi",),
    "skeleton": ("squelette",),
    "ghoul": ("goule",),
    "goblin": ("gobelin", "gobelot"),
    "orc": ("orque",),
    "giant": ("géant",),
    "centaur": ("centaure",),
    "chimera": ("chimère",),
    "sphinx": ("sphynx",),
    "werewolf": ("loup-garou",),
    "ghost": ("fantôme",),
    "mummy": ("momie",),
    "demon": ("démon",),
    "succubus": ("succube",),
    "sorcerer": ("sorcier",),
    "medusa": ("méduse",),
    "weapon": ("arme",),
    "flask": ("fiole",),
    "ring": ("anneau",),
    "necklace": ("collier",),
    "armour": ("armure", "armor"),
    "gems": ("gemmes", "gem", "gemme", "pierres"),
    "fountain": ("fontaine",),
    "round": ("rond", "circle", "cercle"),
    "square": ("carré",),
    "room": ("salle", "pièce"),
    "magic room": ("salle magique",),
    "survivors": ("survivants",),
    "win": ("victoire",),
}
_LABELS = {
    label.text: label
    for label in (
        Message("warrior", "Sortilèges"),
        Message("cleric", "Sortilèges"),
        Message("thief", "Sortilèges"),
        Message("wizard", "Sortilèges"),
        Message("sword", "Sortilèges"),
        Message("mace", "Sortilèges"),
        Message("dagger", "Sortilèges"),
        Message("bow", "Sortilèges"),
        Message("strong", "Sortilèges"),
        Message("poison-proof", "Sortilèges"),
        Message("asleep", "Sortilèges"),
        Message("flying", "Sortilèges"),
        Message("skeleton", "Sortilèges"),
        Message("zombie", "Sortilèges"),
        Message("ghoul", "Sortilèges"),
        Message("goblin", "Sortilèges"),
        Message("orc", "Sortilèges"),
        Message("troll", "Sortilèges"),
        Message("giant", "Sortilèges"),
        Message("centaur", "Sortilèges"),
        Message("chimera", "Sortilèges"),
        Message("sphinx", "Sortilèges"),
        Message("werewolf", "Sortilèges"),
        Message("ghost", "Sortilèges"),
        Message("mummy", "Sortilèges"),
        Message("vampire", "Sortilèges"),
        Message("demon", "Sortilèges"),
        Message("balrog", "Sortilèges"),
        Message("succubus", "Sortilèges"),
        Message("dragon", "Sortilèges"),
        Message("sorcerer", "Sortilèges"),
        Message("medusa", "Sortilèges"),
        Message("weapon", "Sortilèges"),
        Message("flask", "Sortilèges"),
        Message("ring", "Sortilèges"),
        Message("necklace", "Sortilèges"),
        Message("armour", "Sortilèges"),
        Message("gems", "Sortilèges"),
        Message("fountain", "Sortilèges"),
        Message("village", "Sortilèges"),
        Message("round", "Sortilèges"),
        Message("triangle", "Sortilèges"),
        Message("square", "Sortilèges"),
        Message("room", "Sortilèges"),
        Message("magic room", "Sortilèges"),
        Message("survivors", "Sortilèges goal"),
        Message("win", "Sortilèges goal"),
    )
}
_WITH_ARTICLE = {
    "warrior": Message("the warrior", "Sortilèges"),
    "cleric": Message("the cleric", "Sortilèges"),
    "thief": Message("the thief", "Sortilèges"),
    "wizard": Message("the wizard", "Sortilèges"),
    "skeleton": Message("the skeleton", "Sortilèges"),
    "zombie": Message("the zombie", "Sortilèges"),
    "ghoul": Message("the ghoul", "Sortilèges"),
    "goblin": Message("the goblin", "Sortilèges"),
    "orc": Message("the orc", "Sortilèges"),
    "troll": Message("the troll", "Sortilèges"),
    "giant": Message("the giant", "Sortilèges"),
    "centaur": Message("the centaur", "Sortilèges"),
    "chimera": Message("the chimera", "Sortilèges"),
    "sphinx": Message("the sphinx", "Sortilèges"),
    "werewolf": Message("the werewolf", "Sortilèges"),
    "ghost": Message("the ghost", "Sortilèges"),
    "mummy": Message("the mummy", "Sortilèges"),
    "vampire": Message("the vampire", "Sortilèges"),
    "demon": Message("the demon", "Sortilèges"),
    "balrog": Message("the balrog", "Sortilèges"),
    "succubus": Message("the succubus", "Sortilèges"),
    "dragon": Message("the dragon", "Sortilèges"),
    "sorcerer": Message("the sorcerer", "Sortilèges"),
    "medusa": Message("the medusa", "Sortilèges"),
}


def spellings(things: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Every accepted name of each thing, the English first."""
    return {thing: _spellings(thing) for thing in things}


def _spellings(thing: str) -> tuple[str, ...]:
    if thing in NAMED_WEAPONS:
        weapon, bonus = NAMED_WEAPONS[thing]
        return tuple(f"{name}+{bonus}" for name in _spellings(weapon))
    return (thing, *_OTHER_SPELLINGS.get(thing, ()))


def label(thing: str) -> str:
    """A thing's name in a table or a list. It can be typed back."""
    if thing in NAMED_WEAPONS:
        weapon, bonus = NAMED_WEAPONS[thing]
        return f"{label(weapon)}+{bonus}"
    return _LABELS[thing]()


def with_article(creature: str) -> str:
    """A role or a monster, as a sentence names it."""
    return _WITH_ARTICLE[creature]()
