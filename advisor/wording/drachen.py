"""The words of Im Schatten des Drachen."""

from collections.abc import Iterable

from advisor.wording.phrase import Phrase

# Each thing's French name, then spellings that are read but never written: the tiles are German.
_NAMES = {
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
NAMES = {english: Phrase(english, others[0]) for english, others in _NAMES.items()}


def spellings(things: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Every accepted name of each thing."""
    return {thing: (thing, *_NAMES[thing]) for thing in things}


TITLE = Phrase("Im Schatten des Drachen", "Im Schatten des Drachen")
TARGET = Phrase("Target", "Seuil")
DICE = Phrase("{count} dice", "{count} dés")
TESTS = Phrase("Skill tests", "Jets de compétence")
TESTS_NOTE = Phrase(
    "The chance to pass. The target is your value after its modifier.",
    "La chance de réussir. Le seuil est votre valeur, modificateur compris.",
)
DRAGON = Phrase("A dragon with {life} life", "Un dragon à {life} PV")
DRAGON_HEADER = (Phrase("Value", "Valeur"), Phrase("Life", "PV"))
DRAGON_NOTE = Phrase(
    "The chance to win, by your value before the dragon's -3 and your life.",
    "La chance de vaincre, selon votre valeur avant le -3 du dragon et vos PV.",
)
HIDDEN = Phrase("Hidden places", "Lieux secrets")
HIDDEN_HEADER = (
    Phrase("Number", "Chiffre"),
    Phrase("First try", "Premier essai"),
    Phrase("Second try", "Second essai"),
    Phrase("Neither", "Aucun"),
)
HIDDEN_NOTE = Phrase(
    "After two failures you enter the place and stop.",
    "Après deux échecs, vous entrez dans le lieu et vous vous arrêtez.",
)
TELEPORTER = Phrase("The teleporter", "Le téléporteur")
TELEPORTER_HEADER = (
    Phrase("Blue cubes", "Cubes bleus"),
    Phrase("One try", "Un essai"),
    Phrase("Mean tries", "Essais en moyenne"),
)
TELEPORTER_NOTE = Phrase(
    "Reaching the city, or any one space. The labyrinth is the same as with no cube.",
    "Pour atteindre la ville, ou une case donnée. Le labyrinthe se lit à zéro cube.",
)
CURES = Phrase("Healing", "Guérison")
CURES_HEADER = (Phrase("Healer", "Soin"), *TELEPORTER_HEADER[1:])
CURES_NOTE = Phrase(
    "The herbalist takes 1 gold a try. The paladin regains 1 life; the others restore it all.",
    "L'herboriste prend 1 pièce d'or par essai. Le paladin regagne 1 PV ; les autres rendent tout.",
)
DRAGON_LIFE = Phrase(
    "The rulebook does not give the dragon's life: those shown are examples.",
    "Les règles ne donnent pas les PV du dragon : ceux-ci sont des exemples.",
)
