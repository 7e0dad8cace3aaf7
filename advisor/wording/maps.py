"""What is said of any game's map."""

from advisor.wording.phrase import Phrase

INVENTED_MAP = Phrase(
    "The map is invented, not the game's own.", "La carte est inventée : ce n'est pas celle du jeu."
)
