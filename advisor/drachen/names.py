"""What things are called: as they are shown, and as they may be typed in either language."""

from collections.abc import Iterable

from advisor.locale.messages import Message

# What is typed is data, so that it is read whichever language is spoken. The tiles are German.
_OTHER_SPELLINGS = {
    "magic": ("magie",),
    "ranged": ("distance", "fernkampf"),
    "melee": ("corps à corps", "nahkampf"),
    "hobbit": ("hobbit",),
    "paladin": ("paladin",),
    "orc": ("orque", "ork"),
    "bow": ("arc", "bogen"),
    "lyre": ("lyre", "lyra"),
    "axe": ("hache", "axt"),
    "camel": ("chameau", "kamel"),
    "waterskin": ("gourde", "wassersack"),
    "map": ("carte", "karte"),
    "potion": ("potion de guérison", "heiltrank"),
    "strengthening": ("renforcement", "stärkung"),
    "experience": ("erfahrung",),
    "great experience": ("grande expérience", "große erfahrung"),
    "rope": ("corde", "seil"),
    "armour": ("armure", "armor", "rüstung"),
    "shield": ("bouclier", "schild"),
    "phoenix": ("phénix", "phönix"),
    "keeper": ("gardien", "forest keeper", "hüter"),
    "rondel": ("Rondel",),
    "unicorn": ("licorne", "einhorn"),
    "spectre": ("spectre", "specter", "alp"),
    "orpheus": ("Orpheus", "orphée"),
    "scorpion": ("scorpion", "skorpion"),
    "ghost": ("esprit du nain", "dwarf ghost", "zwergengeist"),
    "hildebrandt": ("Hildebrandt",),
    "herbalist": ("herboriste", "kräuterfrau"),
    "healer": ("guérisseur", "mad healer", "guérisseur fou", "verwirrter heiler"),
    "home": ("maison", "haus"),
    "plain": ("normale", "normal", "beige"),
    "hidden": ("secrète", "secret", "caché", "cachée"),
    "island": ("île", "insel"),
    "teleporter": ("téléporteur",),
    "labyrinth": ("labyrinthe",),
}
_LABELS = {
    label.text: label
    for label in (
        Message("magic", "Drachen"),
        Message("ranged", "Drachen"),
        Message("melee", "Drachen"),
        Message("hobbit", "Drachen"),
        Message("paladin", "Drachen"),
        Message("orc", "Drachen"),
        Message("bow", "Drachen"),
        Message("lyre", "Drachen"),
        Message("axe", "Drachen"),
        Message("camel", "Drachen"),
        Message("waterskin", "Drachen"),
        Message("map", "Drachen"),
        Message("potion", "Drachen"),
        Message("strengthening", "Drachen"),
        Message("experience", "Drachen"),
        Message("great experience", "Drachen"),
        Message("rope", "Drachen"),
        Message("armour", "Drachen"),
        Message("shield", "Drachen"),
        Message("phoenix", "Drachen"),
        Message("keeper", "Drachen"),
        Message("rondel", "Drachen"),
        Message("unicorn", "Drachen"),
        Message("spectre", "Drachen"),
        Message("orpheus", "Drachen"),
        Message("scorpion", "Drachen"),
        Message("ghost", "Drachen"),
        Message("hildebrandt", "Drachen"),
        Message("herbalist", "Drachen"),
        Message("healer", "Drachen"),
        Message("home", "Drachen"),
        Message("plain", "Drachen"),
        Message("hidden", "Drachen"),
        Message("island", "Drachen"),
        Message("teleporter", "Drachen"),
        Message("labyrinth", "Drachen"),
    )
}
_WITH_ARTICLE = {
    "bow": Message("the bow", "Drachen"),
    "lyre": Message("the lyre", "Drachen"),
    "axe": Message("the axe", "Drachen"),
    "teleporter": Message("the teleporter", "Drachen"),
    "labyrinth": Message("the labyrinth", "Drachen"),
}


def spellings(things: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Every accepted name of each thing, the English first."""
    return {thing: (thing, *_OTHER_SPELLINGS[thing]) for thing in things}


def label(thing: str) -> str:
    """A thing's name in a table or a list. It can be typed back."""
    return _LABELS[thing]()


def with_article(thing: str) -> str:
    """A weapon, the teleporter or the labyrinth, as a sentence names it."""
    return _WITH_ARTICLE[thing]()
