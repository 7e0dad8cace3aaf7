"""What `follow`, `play` and `quiz` understand, in English and French, and what they ask."""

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
THE_CARD = ("card", "the card", "carte", "la carte")

PROMPT_HELP = "Tab completes. English and French words both work. quit or Ctrl-D leaves."
_CHOICES_HELP = """\
Moves       3, V1, home | teleport 5 | levitate 2 | pass | dragon | attack C | drink
Choices     yes, no | rry (colours) | spend 2 | keep 3 3 | reroll 1p | stop | take key
            buy rry life 2 | pack rrb | steal red | stake gold | trap A-V1 | invite C"""
FOLLOW_HELP = f"""\
Enter takes the advice, and next the runner-up. Otherwise say what happened, a step or several:
  moved to 3, event 2, power 7, spend 1, threw 3 3p 1        or just   3, 2, 7, r, 3 3p 1
{_CHOICES_HELP}
Dice        1 2 3 are digits and 1p 2p 3p pips. After advice, type just the dice thrown again.
Chests      key sword owl1 fox1 potion3 | -key (as last time, less the key) | none
Rivals      marsh (flips it) | markers marsh forest | taken 3 by C | attacked by C | invited by C
            C 5 (where C is) | C rings 2 | C store rrb | C backs green red | C dead | C won
            C shows key | C uses potion3 | C deposits owl1 | C robs D green | traps +A-V1
Corrections life 9 | gold +5 | rings -r | cards +key | store rings bb | chest 3 -key | at 4
            set power 8 | set dice 3 2 1 | set rested no | rules traps | skip (the rest of the turn)
Commands    undo | show | options"""
PLAY_HELP = f"""\
Say what you do. Enter, or hint, shows the advice; Enter again takes it.
{_CHOICES_HELP}
Commands    hint | options | undo | show"""
QUIZ_HELP = """\
Type the dice to keep: 1 2 3 are digits and 1p 2p 3p pips. none rerolls all three, stop keeps them,
and reroll 1p names the dice to throw again."""
