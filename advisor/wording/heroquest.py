"""HeroQuest's own words. A key is the spelling that JSON uses."""

from advisor.wording.phrase import Phrase

NAMES = {
    "barbarian": Phrase("barbarian", "barbare"),
    "dwarf": Phrase("dwarf", "nain"),
    "elf": Phrase("elf", "elfe"),
    "wizard": Phrase("wizard", "enchanteur"),
    "goblin": Phrase("goblin", "lutin"),
    "orc": Phrase("orc", "orc"),
    "fimir": Phrase("fimir", "fimir"),
    "skeleton": Phrase("skeleton", "squelette"),
    "zombie": Phrase("zombie", "zombi"),
    "mummy": Phrase("mummy", "momie"),
    "chaos-warrior": Phrase("Chaos warrior", "guerrier du Chaos"),
    "gargoyle": Phrase("gargoyle", "gargouille"),
    "dagger": Phrase("dagger", "dague"),
    "staff": Phrase("staff", "gourdin"),
    "short-sword": Phrase("short sword", "épée courte"),
    "hand-axe": Phrase("hand axe", "hachette"),
    "spear": Phrase("spear", "lance"),
    "broadsword": Phrase("broadsword", "épée large"),
    "longsword": Phrase("longsword", "épée longue"),
    "crossbow": Phrase("crossbow", "arbalète"),
    "battle-axe": Phrase("battle axe", "hache de bataille"),
    "shield": Phrase("shield", "bouclier"),
    "helmet": Phrase("helmet", "casque"),
    "chain-mail": Phrase("chain mail", "cotte de mailles"),
    "plate-armour": Phrase("plate armour", "armure de plates"),
    "tool-kit": Phrase("tool kit", "trousse à outils"),
    "bracers": Phrase("bracers", "brassards"),
    "cloak": Phrase("cloak", "cape"),
    "genie": Phrase("Genie", "Génie"),
    "swift-wind": Phrase("Swift Wind", "Vent rapide"),
    "tempest": Phrase("Tempest", "Tempête"),
    "heal-body": Phrase("Heal Body", "Soin du corps"),
    "pass-through-rock": Phrase("Pass Through Rock", "Passe-muraille"),
    "rock-skin": Phrase("Rock Skin", "Peau de pierre"),
    "ball-of-flame": Phrase("Ball of Flame", "Boule de feu"),
    "courage": Phrase("Courage", "Courage"),
    "fire-of-wrath": Phrase("Fire of Wrath", "Feu de la colère"),
    "sleep": Phrase("Sleep", "Sommeil"),
    "veil-of-mist": Phrase("Veil of Mist", "Voile de brume"),
    "water-of-healing": Phrase("Water of Healing", "Eau de guérison"),
    "air": Phrase("air", "air"),
    "earth": Phrase("earth", "terre"),
    "fire": Phrase("fire", "feu"),
    "water": Phrase("water", "eau"),
    "healing": Phrase("healing potion", "potion de guérison"),
    "strength": Phrase("strength potion", "potion de force"),
    "resilience": Phrase("resilience potion", "potion de résistance"),
    "speed": Phrase("speed potion", "potion de vitesse"),
    "heroic-brew": Phrase("heroic brew", "breuvage héroïque"),
    "holy-water": Phrase("holy water", "eau bénite"),
    "gold": Phrase("gold", "or"),
    "dice-gold": Phrase("dice gold", "or aux dés"),
    "nothing": Phrase("nothing", "rien"),
    "trap": Phrase("trap", "piège"),
    "wandering-monster": Phrase("wandering monster", "monstre errant"),
    "pit": Phrase("pit", "oubliette"),
    "spear-trap": Phrase("spear trap", "piège à lances"),
    "rockfall": Phrase("rockfall", "éboulis"),
    "ranged": Phrase("ranged", "à distance"),
    "attack": Phrase("attack", "attaque"),
    "defend": Phrase("defend", "défense"),
    "body": Phrase("Body", "Corps"),
    "mind": Phrase("Mind", "Esprit"),
    "move": Phrase("move", "déplacement"),
    "price": Phrase("price", "prix"),
    "copies": Phrase("copies", "exemplaires"),
    "dice": Phrase("dice", "dés"),
    "heroes": Phrase("heroes", "héros"),
    "monsters": Phrase("monsters", "monstres"),
    "equipment": Phrase("equipment", "équipement"),
    "magic": Phrase("magic", "magie"),
    "treasure": Phrase("treasure", "trésor"),
    "black": Phrase("black", "noir"),
    "white": Phrase("white", "blanc"),
    "weakest": Phrase("weakest", "plus faible"),
    "first": Phrase("first", "premier"),
    "eu": Phrase("European", "européenne"),
    "us": Phrase("North American", "nord-américaine"),
}

# Further spellings that are read but never written.
_OTHER_NAMES = {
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
    "spear-trap": ("spear", "lances"),
    "defend": ("defence",),
    "eu": ("europe", "uk"),
    "us": ("na", "usa", "american", "north america"),
}


def spellings(key: str) -> tuple[str, ...]:
    """Every way to write a thing, its key first."""
    return (key, *NAMES.get(key, ()), *_OTHER_NAMES.get(key, ()))


def named(key: str) -> str:
    """A thing's English name. A monster of the user's own has only its key."""
    return NAMES[key].en if key in NAMES else key


CARD_VALUES = Phrase(
    "{edition} card values, from fan transcriptions: the rulebook prints none.",
    "Valeurs de l’édition {edition}, transcrites par des joueurs : la règle n’en donne aucune.",
)
TITLE = Phrase("HeroQuest: the odds", "HeroQuest : les chances")
KILLS = Phrase("One attack kills", "Une attaque tue")
KILLS_NOTE = Phrase("Across: your attack dice.", "En colonne : vos dés d’attaque.")
MONSTER = Phrase("Monster", "Monstre")
WOUNDS = Phrase("Mean Body lost to one attack", "Corps perdu en moyenne par attaque")
WOUNDS_NOTE = Phrase("Across: your defence dice.", "En colonne : vos dés de défense.")
DUELS = Phrase("Winning a fight to the end", "Gagner un combat à mort")
DUEL_COSTS = Phrase("Mean Body lost in that fight", "Corps perdu en moyenne dans ce combat")
DUELS_NOTE = Phrase(
    "The hero is unhurt, has no equipment and strikes first.",
    "Le héros est indemne, sans équipement, et frappe le premier.",
)
REACH = Phrase("Reaching a square in one move", "Atteindre une case en un déplacement")
REACH_NOTE = Phrase(
    "Across: squares. Plate armour rolls one die, Swift Wind four.",
    "En colonne : les cases. Un dé en armure de plates, quatre avec Vent rapide.",
)
DICE = Phrase("Dice", "Dés")
TRAPS = Phrase("Traps", "Pièges")
TRAPS_NOTE = Phrase("Across: Body lost.", "En colonne : Corps perdu.")
TRAP = Phrase("Trap", "Piège")
JUMP = Phrase("jumping a pit", "saut d’une oubliette")
TREASURE = Phrase("The next treasure card", "La prochaine carte Trésor")
TREASURE_NOTE = Phrase(
    "Across: cards that have left the deck.", "En colonne : les cartes sorties du paquet."
)
CARD = Phrase("Card", "Carte")
