"""What HeroQuest's things are called. A key is the spelling that JSON uses."""

from collections.abc import Iterable

from advisor.locale.messages import Message, language, trc
from advisor.reading.names import Vocabulary

_LABELS = {
    "barbarian": Message("barbarian", "HeroQuest"),
    "dwarf": Message("dwarf", "HeroQuest"),
    "elf": Message("elf", "HeroQuest"),
    "wizard": Message("wizard", "HeroQuest"),
    "goblin": Message("goblin", "HeroQuest"),
    "orc": Message("orc", "HeroQuest"),
    "fimir": Message("fimir", "HeroQuest"),
    "skeleton": Message("skeleton", "HeroQuest"),
    "zombie": Message("zombie", "HeroQuest"),
    "mummy": Message("mummy", "HeroQuest"),
    "chaos-warrior": Message("Chaos warrior", "HeroQuest"),
    "gargoyle": Message("gargoyle", "HeroQuest"),
    "dagger": Message("dagger", "HeroQuest"),
    "staff": Message("staff", "HeroQuest"),
    "short-sword": Message("short sword", "HeroQuest"),
    "hand-axe": Message("hand axe", "HeroQuest"),
    "spear": Message("spear", "HeroQuest"),
    "broadsword": Message("broadsword", "HeroQuest"),
    "longsword": Message("longsword", "HeroQuest"),
    "crossbow": Message("crossbow", "HeroQuest"),
    "battle-axe": Message("battle axe", "HeroQuest"),
    "shield": Message("shield", "HeroQuest"),
    "helmet": Message("helmet", "HeroQuest"),
    "chain-mail": Message("chain mail", "HeroQuest"),
    "plate-armour": Message("plate armour", "HeroQuest"),
    "tool-kit": Message("tool kit", "HeroQuest"),
    "bracers": Message("bracers", "HeroQuest"),
    "cloak": Message("cloak", "HeroQuest"),
    "genie": Message("Genie", "HeroQuest"),
    "swift-wind": Message("Swift Wind", "HeroQuest"),
    "tempest": Message("Tempest", "HeroQuest"),
    "heal-body": Message("Heal Body", "HeroQuest"),
    "pass-through-rock": Message("Pass Through Rock", "HeroQuest"),
    "rock-skin": Message("Rock Skin", "HeroQuest"),
    "ball-of-flame": Message("Ball of Flame", "HeroQuest"),
    "courage": Message("Courage", "HeroQuest"),
    "fire-of-wrath": Message("Fire of Wrath", "HeroQuest"),
    "sleep": Message("Sleep", "HeroQuest"),
    "veil-of-mist": Message("Veil of Mist", "HeroQuest"),
    "water-of-healing": Message("Water of Healing", "HeroQuest"),
    "healing": Message("healing potion", "HeroQuest"),
    "strength": Message("strength potion", "HeroQuest"),
    "resilience": Message("resilience potion", "HeroQuest"),
    "speed": Message("speed potion", "HeroQuest"),
    "heroic-brew": Message("heroic brew", "HeroQuest"),
    "holy-water": Message("holy water", "HeroQuest"),
    "trap": Message("trap", "HeroQuest"),
    "wandering-monster": Message("wandering monster", "HeroQuest"),
    "pit": Message("pit", "HeroQuest"),
    "spear-trap": Message("spear trap", "HeroQuest"),
    "rockfall": Message("rockfall", "HeroQuest"),
}
_WITH_ARTICLE = {
    "barbarian": Message("the barbarian", "HeroQuest"),
    "dwarf": Message("the dwarf", "HeroQuest"),
    "elf": Message("the elf", "HeroQuest"),
    "wizard": Message("the wizard", "HeroQuest"),
    "goblin": Message("the goblin", "HeroQuest"),
    "orc": Message("the orc", "HeroQuest"),
    "fimir": Message("the fimir", "HeroQuest"),
    "skeleton": Message("the skeleton", "HeroQuest"),
    "zombie": Message("the zombie", "HeroQuest"),
    "mummy": Message("the mummy", "HeroQuest"),
    "chaos-warrior": Message("the Chaos warrior", "HeroQuest"),
    "gargoyle": Message("the gargoyle", "HeroQuest"),
    "healing": Message("the healing potion", "HeroQuest"),
    "strength": Message("the strength potion", "HeroQuest"),
    "resilience": Message("the resilience potion", "HeroQuest"),
    "speed": Message("the speed potion", "HeroQuest"),
    "heroic-brew": Message("the heroic brew", "HeroQuest"),
    "holy-water": Message("the holy water", "HeroQuest"),
}

# What is typed is read in either language, whichever is spoken, so it is not in the catalogue.
FRENCH_SPELLINGS = {
    "barbarian": "barbare",
    "dwarf": "nain",
    "elf": "elfe",
    "wizard": "enchanteur",
    "goblin": "lutin",
    "orc": "orc",
    "fimir": "fimir",
    "skeleton": "squelette",
    "zombie": "zombi",
    "mummy": "momie",
    "chaos-warrior": "guerrier du Chaos",
    "gargoyle": "gargouille",
    "dagger": "dague",
    "staff": "gourdin",
    "short-sword": "épée courte",
    "hand-axe": "hachette",
    "spear": "lance",
    "broadsword": "épée large",
    "longsword": "épée longue",
    "crossbow": "arbalète",
    "battle-axe": "hache de bataille",
    "shield": "bouclier",
    "helmet": "casque",
    "chain-mail": "cotte de mailles",
    "plate-armour": "armure de plates",
    "tool-kit": "trousse à outils",
    "bracers": "brassards",
    "cloak": "cape",
    "genie": "Génie",
    "swift-wind": "Vent rapide",
    "tempest": "Tempête",
    "heal-body": "Soin du corps",
    "pass-through-rock": "Passe-muraille",
    "rock-skin": "Peau de pierre",
    "ball-of-flame": "Boule de feu",
    "courage": "Courage",
    "fire-of-wrath": "Feu de la colère",
    "sleep": "Sommeil",
    "veil-of-mist": "Voile de brume",
    "water-of-healing": "Eau de guérison",
    "air": "air",
    "earth": "terre",
    "fire": "feu",
    "water": "eau",
    "healing": "potion de guérison",
    "strength": "potion de force",
    "resilience": "potion de résistance",
    "speed": "potion de vitesse",
    "heroic-brew": "breuvage héroïque",
    "holy-water": "eau bénite",
    "gold": "or",
    "dice-gold": "or aux dés",
    "nothing": "rien",
    "trap": "piège",
    "wandering-monster": "monstre errant",
    "pit": "oubliette",
    "spear-trap": "piège à lances",
    "rockfall": "éboulis",
    "ranged": "à distance",
    "attack": "attaque",
    "defend": "défense",
    "body": "Corps",
    "mind": "Esprit",
    "move": "déplacement",
    "price": "prix",
    "copies": "exemplaires",
    "dice": "dés",
    "heroes": "héros",
    "monsters": "monstres",
    "equipment": "équipement",
    "magic": "magie",
    "treasure": "trésor",
    "black": "noir",
    "white": "blanc",
    "weakest": "plus faible",
    "first": "premier",
    "eu": "européenne",
    "us": "nord-américaine",
}
_OTHER_SPELLINGS = {
    "wizard": ("magicien",),
    "goblin": ("gobelin",),
    "orc": ("ork", "orque"),
    "fimir": ("abomination",),
    "mummy": ("mummies",),
    "chaos-warrior": ("dread warrior", "guerriers du Chaos"),
    "plate-armour": ("plate", "plate armor", "plate mail"),
    "healing": ("guérison",),
    "strength": ("force",),
    "resilience": ("résistance", "defence potion", "defense potion"),
    "speed": ("vitesse",),
    "heroic-brew": ("brew",),
    "spear-trap": ("spear", "lances", "piège hérissé de lances"),
    "defend": ("defence",),
    "eu": ("European", "europe", "uk"),
    "us": ("North American", "na", "usa", "american", "north america"),
}


def name_label(key: str) -> str:
    """A thing's name in a list or a table. A monster of the user's own has only its key."""
    return _LABELS[key]() if key in _LABELS else key


def name_text(key: str) -> str:
    """A figure's or a potion's name in a sentence, with its article."""
    if key in _WITH_ARTICLE:
        return _WITH_ARTICLE[key]()
    return trc("a monster of the user's own", "the {name}", name=key)


def name_to_type(key: str) -> str:
    """The one word that a message tells the user to type for a thing."""
    return FRENCH_SPELLINGS.get(key, key).replace(" ", "-") if language() == "fr" else key


def spellings(key: str) -> tuple[str, ...]:
    """Every way to write a thing, its key first."""
    english = _LABELS[key].text if key in _LABELS else key
    return (key, english, FRENCH_SPELLINGS.get(key, key), *_OTHER_SPELLINGS.get(key, ()))


def vocabulary(what: Message, keys: Iterable[str]) -> Vocabulary[str]:
    """These things under their English and French names."""
    return Vocabulary(what, {key: spellings(key) for key in keys}, name_to_type)
