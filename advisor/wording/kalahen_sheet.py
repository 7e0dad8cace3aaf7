"""The words of Kalahen's sheet, player aid and phone page."""

from advisor.wording.phrase import Phrase

NO_RINGS = Phrase("no rings", "aucun anneau")
SEVERAL = Phrase("{count} {colour}", "{count} {colour}s")
ANY_COLOUR = Phrase("any {count}", "{count} au choix")
OR = Phrase(" or ", " ou ")
SHAPES: dict[tuple[int, ...], Phrase] = {
    (2,): Phrase("2 alike", "2 identiques"),
    (1, 1, 1): Phrase("3 different", "3 différents"),
    (2, 1, 1): Phrase("2 alike + 2 other colours", "2 identiques + 2 autres couleurs"),
}
"""Kits named by how many rings share a colour."""

TITLE = Phrase("Kalahen: odds and best play", "Kalahen : chances et meilleur jeu")
FRONT = Phrase("Kalahen: fights", "Kalahen : les combats")
BACK = Phrase("Kalahen: places, duels, dragon", "Kalahen : lieux, duels, dragon")
ORDER_NOTES = {
    "before": Phrase(
        "Total = (score + bonus) × (1 + rings spent). Sword and shield each add 1 to the bonus.",
        "Total = (score + bonus) × (1 + anneaux dépensés). Épée et bouclier : 1 de bonus chacun.",
    ),
    "after": Phrase(
        "Total = score × (1 + rings spent) + bonus. Sword and shield each add 1 to the bonus.",
        "Total = score × (1 + anneaux dépensés) + bonus. Épée et bouclier : 1 de bonus chacun.",
    ),
}
EXACT = Phrase(
    "Every figure assumes best play, and is exact before rounding.",
    "Chaque chiffre suppose le meilleur jeu, et est exact avant arrondi.",
)

POWER = Phrase("Power", "Puissance")
RINGS = Phrase("Rings", "Anneaux")
BONUS = Phrase("Bonus", "Bonus")
WITH_BONUS = Phrase("Bonus {bonus}", "Bonus {bonus}")
SPENDS = (Phrase("0 rings", "0 ann."), Phrase("1 ring", "1 ann."), Phrase("2 rings", "2 ann."))
FIGHT = Phrase("Chance to beat a monster", "Chance de vaincre un monstre")
NEED = Phrase("Score needed on the dice", "Score à faire aux dés")
NEED_NOTE = Phrase(
    "The score is the gap between the digits and the pips. A dash: no score is enough.",
    "Le score est l’écart entre les chiffres et les points. Un tiret : aucun score ne suffit.",
)
RING_RULE = Phrase(
    "How many rings? As a rule of thumb, take {points} points off for each, and pick the best.",
    "Combien d’anneaux ? En gros, ôtez {points} points de chance par anneau, puis comparez.",
)
NEED_AND_CHANCE = Phrase(
    "Score needed on the dice, and the chance of making it",
    "Score à faire aux dés, et chance d’y arriver",
)

KEEP = Phrase("What to keep", "Quels dés garder")
KEEP_HEADER = (
    Phrase("Need", "À faire"),
    Phrase("Chance", "Chance"),
    Phrase("After the first throw", "Après le premier lancer"),
    Phrase("After the second throw", "Après le deuxième lancer"),
)
KEEP_NOTE = Phrase(
    "Stop once you have the score. Otherwise keep the first group on the line that you hold, "
    "all in digits or all in pips, and reroll the rest. If you hold none, reroll all three.",
    "Arrêtez dès que vous avez le score. Sinon, gardez le premier groupe de la ligne que vous "
    "avez, tout en chiffres ou tout en points, et relancez le reste. Sans aucun, relancez tout.",
)
EXAMPLE = Phrase("Example: you need", "Exemple : il faut")
EXAMPLE_THROW = Phrase("Your first throw", "Votre premier lancer")
EXAMPLE_KEEP = Phrase("Keep", "Gardez")
EXAMPLE_REROLL = Phrase("Reroll", "Relancez")

PLACES = Phrase(
    "Cursed places: what to bring, and the chance to open the chest",
    "Lieux maudits : quoi emporter, et chance d’ouvrir le coffre",
)
PLACE = Phrase("Place", "Lieu")
BRING = Phrase("Best rings", "Meilleurs anneaux")
WEAPONS = (
    Phrase("No weapon", "Sans arme"),
    Phrase("Sword", "Épée"),
    Phrase("Shield", "Bouclier"),
    Phrase("Both", "Les deux"),
)
PLACES_NOTE = Phrase(
    "Spend whatever helps; more rings add nothing. Besides, a voyage opens the chest of place d6: "
    "{outer} of the time at places 1-4, {inner} elsewhere. "
    "Failing costs {wounds[0]} life at places 1-4, {wounds[1]} at 5-6, {wounds[2]} at the Tower.",
    "Dépensez tout ce qui aide ; plus d’anneaux n’apporte rien. En outre, un voyage ouvre le "
    "coffre du lieu d6 : {outer} des fois aux lieux 1-4, {inner} ailleurs. "
    "Un échec coûte {wounds[0]} P.V. aux lieux 1-4, {wounds[1]} aux 5-6, {wounds[2]} à la Tour.",
)

DRAGON = Phrase("The dragon", "Le dragon")
LIFE = Phrase("Life", "P.V.")
DRAGON_NOTE = Phrase(
    "The chance to win at last, spending two rings an attempt while you can. "
    "With less life than a row asks, read the last row that your life allows.",
    "La chance de finir par gagner, à deux anneaux par tentative tant que possible. "
    "Avec moins de P.V. que la ligne n’en demande, lisez la dernière ligne permise.",
)

DUEL_WINS = Phrase("Duel: the attacker wins", "Duel : l’attaquant gagne")
DUEL_LOSSES = Phrase("Duel: the attacker loses", "Duel : l’attaquant perd")
DUEL_BOTH = Phrase(
    "Duel: the attacker’s chance to win, and (small) to lose",
    "Duel : chance de l’attaquant de gagner, et (en petit) de perdre",
)
ATTACKER = Phrase("Attacker", "Attaquant")
DEFENDER = Phrase("Defender, bonus {bonus}", "Défenseur, bonus {bonus}")
DUEL_NOTE = Phrase(
    "What is left is a tie. The attacker throws first; each plays for most wins less losses.",
    "Le reste est une égalité. L’attaquant commence ; chacun maximise victoires moins défaites.",
)

SATYRS = Phrase("The Satyrs", "Les Satyres")
TARGET = Phrase("Target", "Cible")
GAIN = Phrase("Mean gain", "Gain moyen")
SATYRS_NOTE = Phrase(
    "In stakes, beyond your own. Before the d10 is rolled: {mean}.",
    "En mises, en plus de la vôtre. Avant de jeter le d10 : {mean}.",
)
