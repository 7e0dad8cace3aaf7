"""Kalahen's own words. The first spelling of each thing is the one stored in files."""

from advisor.wording.phrase import Phrase

COLOURS = {
    "red": Phrase("red", "rouge"),
    "yellow": Phrase("yellow", "jaune"),
    "green": Phrase("green", "vert"),
    "blue": Phrase("blue", "bleu"),
}
TERRAINS = {
    "mountain": Phrase("mountain", "montagne"),
    "steppe": Phrase("steppe", "steppe"),
    "forest": Phrase("forest", "forêt"),
    "marsh": Phrase("marsh", "marais"),
}
PLACES = {
    **{c: Phrase(f"castle {c}", f"château {c}") for c in "ABCDEFGH"},
    **{f"V{n}": Phrase(f"village V{n}", f"village V{n}") for n in range(1, 5)},
    "1": Phrase("Bardhural", "Bardhural"),
    "2": Phrase("Urgehal", "Urgehal"),
    "3": Phrase("Khéridal", "Khéridal"),
    "4": Phrase("Irkhal", "Irkhal"),
    "5": Phrase("Arakhen", "Arakhen"),
    "6": Phrase("Mériden", "Mériden"),
    "gate1": Phrase("gate 1", "porte 1"),
    "gate2": Phrase("gate 2", "porte 2"),
    "tower": Phrase("the Tower", "la Tour"),
    "forest": Phrase("the Forest", "la Forêt"),
}
ITEMS = {
    "key": Phrase("key", "clef"),
    "sword": Phrase("sword", "épée"),
    "shield": Phrase("shield", "bouclier"),
    "teleport": Phrase("teleport", "télétransportation"),
    "potion": Phrase("potion", "fiole"),
    "purse": Phrase("purse", "bourse"),
}

# Further spellings that are read but never written.
OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "red": ("reds", "rouges"),
    "yellow": ("yellows", "jaunes"),
    "green": ("greens", "verts", "verte"),
    "blue": ("blues", "bleus", "bleue"),
    "mountain": ("mountains", "montagnes"),
    "steppe": ("steppes",),
    "marsh": ("marshes", "swamp"),
    "forest": ("forêt",),
    "tower": ("tour", "cursed tower", "tour maudite", "la tour maudite"),
    "key": ("clé",),
    "teleport": ("téléportation", "teleportation"),
    "potion": ("fiolle",),
    **{f"V{n}": (f"village {n}",) for n in range(1, 5)},
    **{str(n): (f"place {n}", f"lieu {n}", f"{n}.0", f"{n},0") for n in range(1, 7)},
}
MAGIC_FOREST_NAMES = ("magic forest", "forêt magique")
COLOUR_LETTERS = {"r": "red", "y": "yellow", "j": "yellow", "g": "green", "v": "green", "b": "blue"}
NOTHING = ("none", "aucun", "aucune", "rien", "-", "0")

STAND_IN_BOARD = Phrase(
    "The board is a stand-in, not the real one: give yours with --board.",
    "Le plateau est un substitut, pas le vrai : indiquez le vôtre avec --board.",
)
STAND_IN_DECK = Phrase(
    "The cards are stand-ins, not the real ones: give yours with --deck.",
    "Les cartes sont des substituts, pas les vraies : indiquez les vôtres avec --deck.",
)
