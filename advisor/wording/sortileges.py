"""The words of Le Château des Sortilèges."""

from collections.abc import Iterable

from advisor.wording.phrase import Phrase

_FRENCH = {
    "warrior": "guerrier",
    "cleric": "clerc",
    "thief": "voleur",
    "wizard": "magicien",
    "sword": "épée",
    "mace": "masse",
    "dagger": "dague",
    "bow": "arc",
    "strong": "fort",
    "poison-proof": "antipoison",
    "asleep": "endormi",
    "skeleton": "squelette",
    "zombie": "zombie",
    "ghoul": "goule",
    "goblin": "gobelin",
    "orc": "orque",
    "troll": "troll",
    "giant": "géant",
    "centaur": "centaure",
    "chimera": "chimère",
    "sphinx": "sphinx",
    "werewolf": "loup-garou",
    "ghost": "fantôme",
    "mummy": "momie",
    "vampire": "vampire",
    "demon": "démon",
    "balrog": "balrog",
    "succubus": "succube",
    "dragon": "dragon",
    "sorcerer": "sorcier",
    "medusa": "méduse",
    "weapon": "arme",
    "flask": "fiole",
    "ring": "anneau",
    "necklace": "collier",
    "armour": "armure",
    "gems": "gemmes",
    "fountain": "fontaine",
    "sword+1": "épée+1",
    "sword+2": "épée+2",
    "dagger+1": "dague+1",
    "mace+1": "masse+1",
    "village": "village",
    "round": "rond",
    "triangle": "triangle",
    "square": "carré",
    "room": "salle",
    "magic room": "salle magique",
    "survivors": "survivants",
    "win": "victoire",
}
NAMES = {english: Phrase(english, french) for english, french in _FRENCH.items()}
_OTHER_NAMES = {
    "armour": ("armor",),
    "sphinx": ("sphynx",),
    "gems": ("gem", "gemme", "pierres"),
    "room": ("pièce",),
    "round": ("circle", "cercle"),
}


def spellings(things: Iterable[str]) -> dict[str, tuple[str, ...]]:
    """Every accepted name of each thing."""
    return {thing: (*NAMES[thing], *_OTHER_NAMES.get(thing, ())) for thing in things}


POWERS = {
    "first": Phrase("strikes first", "frappe en premier"),
    "needs magic": Phrase("magic weapon only", "arme magique seule"),
    "petrifies": Phrase("petrifies", "pétrifie"),
    "lulls": Phrase("puts to sleep", "endort"),
    "drains": Phrase("drains", "draine"),
}
EFFECTS = {
    "poison": Phrase("poison: lose d6", "poison : perdez d6"),
    "water": Phrase("nothing", "rien"),
    "flight": Phrase("free escapes", "fuite assurée"),
    "strength": Phrase("+1 to hit and damage", "+1 au toucher et aux dégâts"),
    "healing": Phrase("heals d6", "soigne d6"),
    "protection": Phrase("absorbs 1 more", "absorbe 1 de plus"),
    "sleep": Phrase("two turns asleep", "deux tours de sommeil"),
    "poison-proof": Phrase("poison-proof", "neutralise les poisons"),
    "curse": Phrase("strikes a companion once", "frappe une fois un compagnon"),
    "obeys": Phrase("obeys at once", "obéit aussitôt"),
}

TITLE = Phrase("Le Château des Sortilèges", "Le Château des Sortilèges")
MONSTERS = Phrase("The monsters", "Les monstres")
MONSTERS_HEADER = (
    Phrase("Monster", "Monstre"),
    Phrase("Life", "PdV"),
    Phrase("Damage", "Dégâts"),
    Phrase("Hit on", "Touché à"),
    Phrase("Flight", "Fuite"),
    Phrase("Power", "Pouvoir"),
)
MONSTERS_NOTE = Phrase(
    "Flight: the chance that one try gets away. A star marks a special monster.",
    "Fuite : la chance de s'échapper en un essai. Une étoile marque un monstre spécial.",
)
ALONE = Phrase("Winning alone", "Vaincre seul")
ALONE_NOTE = Phrase(
    "A new character with rolled life and the usual weapon, who never flees. "
    "The wizard casts sleep.",
    "Un personnage neuf, aux PdV tirés aux dés, avec son arme habituelle et sans fuir. "
    "Le magicien lance le sommeil.",
)
POINTS = Phrase("One step", "Un pas")
POINTS_HEADER = (
    Phrase("Point", "Point"),
    Phrase("Monster", "Monstre"),
    Phrase("Starred", "Spécial"),
    Phrase("Trap", "Piège"),
    Phrase("Treasure", "Trésor"),
)
POINTS_NOTE = Phrase(
    "The chance of at least one, with a full bowl. Weapons and gems are kept only in the castle.",
    "La chance d'en trouver au moins un, le bol étant plein. "
    "Armes et gemmes ne se gardent qu'au château.",
)
TRAPS = Phrase("Should the thief touch the trap?", "Le voleur doit-il toucher au piège ?")
TRAPS_HEADER = (
    Phrase("Entries", "Entrées"),
    Phrase("Walk in", "Entrer"),
    Phrase("Search and disarm", "Chercher et désamorcer"),
)
TRAPS_NOTE = Phrase(
    "The chance that the trap fires, by how often you will enter the room.",
    "La chance que le piège fonctionne, selon le nombre de passages dans la salle.",
)
FINDS = Phrase("Finds", "Trouvailles")
FINDS_HEADER = (Phrase("Find", "Trésor"), Phrase("Effect", "Effet"), Phrase("Chance", "Chance"))
FINDS_NOTE = Phrase(
    "A fountain is like a flask, and a necklace like a ring. There is no poison outdoors.",
    "Une fontaine agit comme une fiole, un collier comme un anneau. Pas de poison hors du château.",
)
SCANNED_BOWL = Phrase(
    "The bowl's counts are read from a poor scan of the counters, and may be wrong.",
    "Le contenu du bol est lu sur une mauvaise copie des pions, et peut être faux.",
)
