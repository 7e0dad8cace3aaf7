"""The words of a plan and of a board's picture."""

from advisor.wording.phrase import Phrase

MOVES = {
    "road": Phrase("Walk to {place}", "À pied : {place}"),
    "teleport": Phrase("Teleport to {place}", "Télétransportation : {place}"),
    "levitate": Phrase("Levitate to {place}", "Lévitation : {place}"),
}
REST = Phrase("Rest at home (+{life} life)", "Reposez-vous au château (+{life} PV)")
WAIT = Phrase("Wait a turn", "Attendez un tour")
PAYING = Phrase(", paying {rings}", ", en payant {rings}")
BY_CARD = Phrase(", playing the card", ", en jouant la carte")
TOLL = Phrase(", losing 1 life", ", en perdant 1 PV")
CROSS = Phrase(
    "Cross to the Forest (-{life} life, then home)",
    "Passez dans la Forêt (-{life} PV, puis retour au château)",
)
PACK = Phrase("Carry {rings}; store the rest", "Emportez {rings}\u00a0; laissez le reste")
PACK_ALL = Phrase("Take the stored rings too", "Emportez aussi la réserve")
DRINK = Phrase("Drink {potions}", "Buvez {potions}")
MONSTER = Phrase("Beat the wandering monster with {rings}", "Battez le monstre errant avec {rings}")
BUY = Phrase("Buy {goods} for {gold} gold", "Achetez {goods} pour {gold} PO")
LIFE = Phrase("{count} life", "{count} PV")
RING = Phrase("1 ring", "1 anneau")
RINGS = Phrase("{count} rings", "{count} anneaux")
NO_RING = Phrase("no ring", "0 anneau")
SEARCH = Phrase("Search with {rings}", "Fouillez avec {rings}")
SEARCH_FOREST = Phrase("Search", "Fouillez")
TAKE = Phrase("; take {card}", "\u00a0; prenez {card}")
PRESENCE = Phrase(" (there {chance} of the time)", " (présence : {chance})")
GIFT = Phrase("Choose {rings} as new rings", "Nouveaux anneaux : {rings}")
AMBUSH = Phrase(
    "Spend no ring if the dragon strikes now", "Ne dépensez aucun anneau si le dragon attaque"
)
DRAGON = Phrase("Face the dragon with {rings}", "Affrontez le dragon avec {rings}")
RETRIES = Phrase("; retry with {counts}", "\u00a0; réessayez avec {counts}")
AT_ROWS = Phrase("event {rows}: pay {rings}", "événement {rows} : payez {rings}")
AT_POWERS = Phrase("power {powers}: spend {rings}", "puissance {powers} : dépensez {rings}")

THERE_ALREADY = Phrase("You are there already.", "Vous y êtes déjà.")
TURN = Phrase("1 turn", "1 tour")
TURNS = Phrase("{count} turns", "{count} tours")
THE_DRAGON = Phrase("the dragon", "le dragon")
SUMMARY = Phrase(
    "{turns} to {goal}; works {chance} of the time.",
    "Objectif : {goal} en {turns} ; réussite : {chance}.",
)
CERTAIN = Phrase(
    "{turns} to {goal}, with {life} life left.", "Objectif : {goal} en {turns}, avec {life} PV."
)
PROVED = Phrase("Proved best.", "Meilleur plan, prouvé.")
UNPROVED = Phrase(
    "Not proved best: raise --time-limit.", "Non prouvé meilleur : augmentez --time-limit."
)
HEADINGS = (
    Phrase("Turn", "Tour"),
    Phrase("What to do", "À faire"),
    Phrase("Life", "PV"),
    Phrase("Gold", "PO"),
    Phrase("Rings", "Anneaux"),
    Phrase("Works", "Réussite"),
)
RISKIEST = Phrase(
    "Riskiest step: turn {turn}, {what}, which works {chance} of the time.",
    "Étape la plus risquée : tour {turn}, {what}, qui réussit à {chance}.",
)
THE_MONSTER = Phrase("the wandering monster", "le monstre errant")
ADAPTIVE = Phrase(
    "Adapting as you go wins in an estimated {turns} turns ({low} to {high}), dying {death} "
    "of the time.",
    "En vous adaptant, vous gagnez en {turns} tours estimés ({low} à {high}), avec {death} "
    "de morts.",
)
RISK_PRICE = Phrase(
    "Best means least turns - {price} ln(chance); change that with --risk-price or --turns.",
    "Meilleur veut dire tours - {price} ln(réussite) minimal ; voyez --risk-price ou --turns.",
)
LIKELIEST = Phrase(
    "Best means likeliest within {turns}.", "Meilleur veut dire le plus sûr en {turns} au plus."
)
DERAILED = Phrase(
    "A voyage or a defeat ends the plan: plan again from there. Unspent rings are not counted on.",
    "Après un voyage ou une défaite, refaites un plan. Les anneaux épargnés ne sont pas comptés.",
)
GUESSED = Phrase(
    "Cards not known to be in a chest are sought in the likeliest; the chance assumes they are "
    "there.",
    "Les cartes non repérées sont cherchées au plus probable, et supposées présentes.",
)
NO_FORMULA = Phrase(
    "These chests cannot complete a formula, so the plan ends at home without the dragon.",
    "Ces coffres ne complètent aucune formule : le plan finit au château, sans le dragon.",
)
DICE = Phrase(
    "Counts each gold die as {gold}, each healing die as {healing} and the Forest's die as "
    "{forest}.",
    "Compte {gold} par dé d'or, {healing} par dé de soin et {forest} pour le dé de la Forêt.",
)
NO_RIVALS = Phrase(
    "Assumes that no rival flips a marker or takes a card.",
    "Suppose qu'aucun rival ne retourne un marqueur ni ne prend une carte.",
)
TRAPS_STAY = Phrase("Assumes that the traps stay put.", "Suppose que les pièges ne bougent pas.")
RULES_UNUSED = Phrase(
    "Never plays the Satyrs, calls for help or discards.",
    "Ne joue ni les Satyres, ni la collaboration, ni la défausse.",
)
RETRIES_UNCOUNTED = Phrase(
    "Retries against the dragon count in the chance, not in the turns.",
    "Les nouveaux essais contre le dragon comptent dans la réussite, pas dans les tours.",
)
NEEDS_WHOLE_BOARD = Phrase(
    "Part of a board allows only a fixed plan, with no average and no fallbacks.",
    "Un plateau incomplet ne permet qu'un plan fixe, sans moyenne ni solution de repli.",
)

START_WITH = Phrase("Start with {rings}.", "Commencez avec {rings}.")
ON_AVERAGE = Phrase(
    "About {turns} turns on average ({low} to {high}); {least} if all goes well.",
    "Environ {turns} tours en moyenne ({low} à {high}) ; {least} si tout va bien.",
)
ON_AVERAGE_ONLY = Phrase(
    "About {turns} turns on average ({low} to {high}).",
    "Environ {turns} tours en moyenne ({low} à {high}).",
)
WINNING = Phrase(
    "You win about {chance} of games ({low} to {high}).",
    "Vous gagnez environ {chance} des parties ({low} à {high}).",
)
DEADLY = Phrase(
    "You die about {chance} of the time.",
    "Vous avez environ {chance} de risques de mourir.",
)
RIVAL_THERE = Phrase(
    "Castle {castle}'s warrior is there: on arriving, ask advise whether to attack.",
    "Le guerrier du château {castle} s'y trouve : à l'arrivée, advise dira s'il faut l'attaquer.",
)
WITH_NO_FALLBACK = Phrase(
    "Every step works at the first try {chance} of the time, if the cards are there.",
    "Tout réussit du premier coup dans {chance} des cas, si les cartes sont là.",
)
ATTACK = Phrase("Attack castle {castle}", "Attaquez le château {castle}")
HEAL = Phrase("Rest at home", "Reposez-vous au château")
FACE_DRAGON = Phrase("Face the dragon", "Affrontez le dragon")
POINTS_BETTER = Phrase("{count} points better", "{count} points de plus")
TURNS_BETTER = Phrase("{count} turns better", "{count} tours de moins")
NEARLY_EQUAL = Phrase("nearly equal", "presque équivalent")
TOSS_UP = Phrase("{gap}, a toss-up", "{gap}, écart négligeable")
ADVICE_DIFFERS = Phrase(
    "advise says instead: {action} ({gap}).", "advise conseille plutôt ceci. {action} ({gap})."
)
TOP_UP = Phrase("Top up your rings to {rings}", "Achetez de quoi avoir {rings}")
TOP_UP_AND_HEAL = Phrase(
    "Buy {life} life, and top up your rings to {rings}",
    "Achetez {life} PV, puis de quoi avoir {rings}",
)
TAKE_BEST = Phrase(
    "; take the best card there ({card} is {chance} likely)",
    "\u00a0; prenez la meilleure carte ({card} : {chance} de chances)",
)
TAKE_BEST_STARS = Phrase(
    "; take the best card there (you need a {stars}-star parchment)",
    "\u00a0; prenez la meilleure carte (il vous faut un parchemin à {stars}*)",
)
A_CARD = Phrase("card", "carte")
CROSS_BY_DIE = Phrase(
    "Cross to the Forest (a die of life, then home)",
    "Passez dans la Forêt (un dé de PV, puis retour au château)",
)
CROSS_AND_TAKE = Phrase(
    "Cross to the Forest (a die of life, then home), and take any useful card",
    "Passez dans la Forêt (un dé de PV, puis retour au château), et prenez toute carte utile",
)
DRAGON_IF_WHOLE = Phrase(
    "If the formula is whole, face the dragon with {rings}",
    "Si la formule est complète, affrontez le dragon avec {rings}",
)
UP_TO = Phrase(", up to {count} times", ", jusqu'à {count} fois")
EARLY_DRAGON = Phrase(
    "If fit to, face the dragon at once with {rings} rings",
    "Si vous le pouvez, affrontez aussitôt le dragon avec {rings} anneaux",
)
IF_FAILED_BUY = Phrase(
    "If you fail: {place}, top up to {rings}, come back",
    "En cas d'échec : {place}, rachetez de quoi avoir {rings}, revenez",
)
IF_FAILED_HOME = Phrase(
    "If you fail: home for {rings}, come back",
    "En cas d'échec : rentrez prendre {rings}, revenez",
)
IF_FAILED_RETURN = Phrase("If you fail: {place} and back", "En cas d'échec : {place}, puis revenez")
PROVIDED = Phrase(" (with at least {needs}).", " (avec au moins {needs}).")
IF_FAILED_RECOVER = Phrase(
    "If you fail: recover first ({place} is nearest); plan again.",
    "En cas d'échec : refaites vos forces (au plus près : {place}) ; relancez plan.",
)
IF_FAILED_ASK = Phrase("If you fail: plan again.", "En cas d'échec : relancez plan.")
IF_REPELLED = Phrase(
    "If the dragon stands: {place} and back for {rings} rings (with at least {life} life).",
    "Si le dragon résiste : {place} et retour, pour {rings} anneaux (avec au moins {life} PV).",
)
IF_REPELLED_ASK = Phrase(
    "If the dragon stands: plan again, to heal or restock.",
    "Si le dragon résiste : relancez plan, pour vous soigner ou vous rééquiper.",
)
IF_TOO_WEAK = Phrase(
    "If left under {life} life: plan again at home.",
    "S'il vous reste moins de {life} PV : relancez plan au château.",
)
IF_BARRED = Phrase("If the monster wins: plan again.", "Si le monstre gagne : relancez plan.")
IF_SHORT = Phrase("If the die goes badly: plan again.", "Si le dé est mauvais : relancez plan.")
ASK_AGAIN = Phrase(
    "Then plan again (advise picks the card). The rest is only an outline.",
    "Relancez ensuite plan (advise choisit la carte). La suite est une esquisse.",
)
ASK_WHICH_CARD = Phrase(
    "Once the chest is open, advise picks the card.", "Coffre ouvert, advise choisit la carte."
)
WHEN_TO_ASK = Phrase(
    "Lacking a colour or gold, make do. Plan again after a voyage, or with {short} life or {short} "
    "rings fewer than shown.",
    "S'il manque une couleur ou de l'or, faites au mieux. Relancez plan après un voyage, ou avec "
    "{short} PV ou {short} anneaux de moins que prévu.",
)
WHEN_TO_ASK_RACE = Phrase(
    "Lacking a colour or gold, make do. Plan again after a voyage or a duel, or with {short} life "
    "or {short} rings fewer than shown.",
    "S'il manque une couleur ou de l'or, faites au mieux. Relancez plan après un voyage ou un "
    "duel, ou avec {short} PV ou {short} anneaux de moins que prévu.",
)
WHEN_TRAPS_MOVE = Phrase("Plan again if a trap moves.", "Relancez plan si un piège bouge.")
ESTIMATE = Phrase(
    "The average is an estimate, with real dice and a death as {price} turns.",
    "La moyenne est une estimation, avec les vrais dés et {price} tours pour une mort.",
)
ESTIMATE_RACE = Phrase(
    "The average is an estimate that leaves the rivals out, with a death as {price} turns.",
    "La moyenne est une estimation qui ignore les rivaux, avec {price} tours pour une mort.",
)
TABLE_COUNTS = Phrase("The columns count {dice}.", "Les colonnes comptent {dice}.")
GOLD_DIE = Phrase("{face} for a gold die", "{face} par dé d'or")
HEALING_DIE = Phrase("{face} for a healing die", "{face} par dé de soin")
FOREST_DIE = Phrase("{face} for the Forest's die", "{face} pour le dé de la Forêt")
SEARCH_CUT_SHORT = Phrase(
    "The search was cut short; --time-limit may find a better route.",
    "La recherche a été écourtée ; --time-limit peut trouver mieux.",
)

BOARD_TITLE = Phrase("Kalahen: the board", "Kalahen : le plateau")
PLAN_TITLE = Phrase("Kalahen: your route", "Kalahen : votre itinéraire")
BRIDGE = Phrase("bridge", "pont")
BLOCKED = Phrase("blocked", "coupé")
WANDERER = Phrase("monster", "monstre")
CRYSTAL_BRIDGE = Phrase("Crystal Bridge", "Pont de Cristal")
SHORT_NAMES = {
    "gate1": Phrase("gate 1", "porte 1"),
    "gate2": Phrase("gate 2", "porte 2"),
    "tower": Phrase("Tower", "Tour"),
    "forest": Phrase("Forest", "Forêt"),
}
KEY_TO_PLACES = Phrase(
    "Squares are castles, circles villages and hexagons cursed places. Only the links are to "
    "be trusted, not the distances.",
    "Carrés : châteaux ; cercles : villages ; hexagones : lieux maudits. Seules les liaisons "
    "comptent, pas les distances.",
)
KEY_TO_ROUTE = Phrase(
    "Arrows bear the turn's number; dashed ones are magic.",
    "Les flèches portent le numéro du tour ; en tirets, la magie.",
)
KEY_TO_FALLBACKS = Phrase(
    "Pale arrows are the way out and back after a failure.",
    "Les flèches pâles montrent l'aller-retour après un échec.",
)
DRAWN = Phrase("Drawn in {file}.", "Dessiné dans {file}.")
