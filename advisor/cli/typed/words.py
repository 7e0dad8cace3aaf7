"""The words of the short form, in English and French."""

from collections.abc import Mapping

Spellings = Mapping[str, tuple[str, ...]]


def _spellings(**words: str) -> Spellings:
    return {
        word: tuple(f"{word.replace('_', ' ')}, {rest}".split(", ")) for word, rest in words.items()
    }


COMMANDS = _spellings(
    help="?, aide",
    quit="q, exit, quitter",
    undo="u, back, annuler, annule",
    show="status, état, montre",
    options="why, pourquoi",
    hint="conseil, indice",
    new="new game, nouvelle, nouvelle partie",
)
ANSWERS = _spellings(
    ok="d'accord",
    next="second, suivant",
    yes="oui",
    no="n, non, none, nothing, rien, aucun, aucune, decline, refuse, halt, halte, end, fin",
)
ACTIONS = _spellings(
    walk="walked, move, moved, go, went, marche, marcher, aller, allé, vais, va, déplacé",
    teleport="teleported, téléporte, téléporté, téléportation, télétransportation",
    levitate="levitated, lévite, lévitation",
    dragon="face the dragon",
    drink="drank, boire, bois, bu",
    discard="discarded, défausse, défausser",
    search="searched, fouille, fouiller",
    counter="countered, contre, contrer",
    spend="spent, dépense, dépenser",
    keep="kept, garde, garder",
    reroll="relance, relancer",
    stop="all, stand, reste, tout, tous",
    take="took, prends, prendre, pris",
    steal="stole, vole, voler",
    buy="bought, achète, acheter",
    pack="carry, emporte, emporter",
    stake="staked, mise, miser, gage",
    trap="piège",
    attack="attaque, attaquer",
    invite="invited, inviter",
    join="joined, rejoins, rejoindre",
    **{"pass": "passed, rest, passe, passer"},
)
REPORTS = _spellings(
    rolled="roll, die, dé, jet",
    event="événement",
    power="puissance",
    threw="throw, dice, dés, lancé",
    wound="blessure, perte",
    voyage="voyage to",
    healing="healed, soin, guérison",
    target="cible",
    monster="monstre",
    saw="see, seen, vu, vois",
    total="score",
    lost="perdu",
    attacked_by="attaqué par",
    invited_by="invité par, called by",
    won_by="gagné par",
)
NOTES = _spellings(
    set="correct, corrige, corriger",
    life="vie, pv",
    gold="or, po",
    experience="xp",
    rings="ring, anneaux, anneau",
    cards="card, cartes, carte",
    store="reserve",
    at="position, je suis à",
    markers="dangerous, marqueurs, dangereux",
    flip="flipped, retourne, retourner",
    chest="coffre",
    taken="prise, prises",
    rival="adversaire",
    rivals="rivaux, adversaires",
    traps="pièges",
    gone="écartées",
    rules="rule, règles, règle",
    skip="sauter, saute",
)
RIVAL_NEWS = _spellings(
    hidden="cachées",
    backs="back, dos",
    shows="show, showed, montre",
    uses="use, used, drinks, drank, utilise",
    deposits="deposit, deposited, stores, stored, dépose",
    robs="rob, robbed, dépouille",
    won="wins, has won, gagne",
    dead="died, dies, gone, mort, parti",
)
"""What may follow a rival's castle, beside a place and the notes that fit any warrior."""
LINKS = ("to", "a", "au", "vers", "en", "with", "avec", "by", "par", "from", "de", "and", "et")
"""Small words that may stand between the others, without their accents."""
HOME = ("home", "maison", "castle", "château")
LIFE = ("life", "vie", "pv")
GOLD = ("gold", "or", "po")
RING = ("ring", "rings", "anneau", "anneaux")
MAGIC = ("magic", "magie")
THE_CARD = ("card", "the card", "carte", "la carte")
