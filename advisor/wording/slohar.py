"""The words of Les portes de Slohar."""

from advisor.wording.phrase import Phrase

SQUARES = {
    "start": Phrase("start", "départ"),
    "plain": Phrase("plain", "dalle"),
    "blue": Phrase("blue", "bleue"),
    "red": Phrase("red", "rouge"),
    "barrier": Phrase("barrier", "barrage"),
    "passage": Phrase("secret passage", "passage secret"),
    "shop": Phrase("shop", "marchand"),
    "exit": Phrase("exit", "sortie"),
}
# Further spellings that are read but never written.
OTHER_NAMES = {
    "start": ("cell", "cellule"),
    "blue": ("bleu", "card", "pioche"),
    "red": ("hostile",),
    "shop": ("boutique", "armurerie"),
    "exit": ("porte",),
}
LEVEL = Phrase("Level", "Niveau")

NOT_MODELLED = Phrase(
    "Card effects and the game master are not modelled.",
    "Les effets des cartes et le maître du jeu ne sont pas modélisés.",
)
OWN_GEAR = Phrase(
    "The rulebook gives no weapon or shield: count the faces on your own cards.",
    "La règle ne décrit ni arme ni bouclier : comptez les faces sur vos propres cartes.",
)
TITLE = Phrase("Les portes de Slohar: the odds", "Les portes de Slohar : les chances")
MOVES = Phrase("One move", "Un déplacement")
MOVES_NOTE = Phrase(
    "A red or blue square acts if you land on it; a barrier or an exit, if you reach it.",
    "Une case rouge ou bleue agit si l’on s’y arrête ; un barrage ou une sortie, si on l’atteint.",
)
SQUARES_AWAY = Phrase("Squares", "Cases")
LAND = Phrase("Land on it", "S’y arrêter")
REACH = Phrase("Reach it", "L’atteindre")
EVER_LAND = Phrase("Land on it some turn", "S’y arrêter un jour")
CORRIDOR = Phrase("An open corridor", "Un couloir libre")
MEAN_TURNS = Phrase("Mean turns", "Tours en moyenne")
FIGHTS = Phrase("Against the board", "Contre le plateau")
FIGHTS_NOTE = Phrase(
    "Count your weapon's faces that reach the enemy's level.",
    "Comptez les faces de votre arme qui atteignent le niveau de l’ennemi.",
)
FACES = Phrase("Faces", "Faces")
WIN = Phrase("Win", "Victoire")
BARRIER_FIGHTS = Phrase("Mean fights at a barrier", "Combats en moyenne à un barrage")
LIFE_LOST = Phrase("Life lost in a fight, won or not", "Vie perdue par combat, gagné ou non")
LIFE_LOST_NOTE = Phrase(
    "Across: the block rolled. Average your shield's six faces for the mean.",
    "En colonne : le blocage obtenu. Faites la moyenne des six faces de votre bouclier.",
)
CELL = Phrase("Leaving the cell", "Sortir de cellule")
CELL_NOTE = Phrase(
    "Count the faces of one die that free you; you have three tries a turn.",
    "Comptez les faces d’un dé qui vous libèrent ; vous avez trois essais par tour.",
)
THIS_TURN = Phrase("Out this turn", "Dehors ce tour")
