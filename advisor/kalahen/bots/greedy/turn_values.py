"""What things are worth, in turns. The figures were tuned in simulated play."""

from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE
from advisor.kalahen.rules.cards import POTION, PURSE, SHIELD, SWORD, TELEPORT, Card
from advisor.kalahen.rules.places import FOREST, TOWER

RING = 0.47
GOLD = 0.03
"""A coin kept rather than spent. Any more, and the bot hoards gold that it never uses."""
PURSE_GOLD = 0.17
USEFUL_GOLD = 20
LIFE = 0.41
"""One life near the top; each further one lost costs `LIFE_STEP` more."""
LIFE_STEP = 0.06
UNFIT = 1.0
DEATH = 40.0
WEAPON = 1.0
TOWER_WEAPON = 4.5
"""What a weapon is worth besides, while the Tower is still to be searched."""
MONSTER = 1.2
"""Forcing a road past a wandering monster."""

SEARCH = dict.fromkeys("1234", 2.4) | dict.fromkeys("56", 5.5) | {TOWER: 13.0, FOREST: 1.0}
"""Opening a chest with a fair kit: rings, wounds and second tries."""
WASTED_CROSSING = 1.0
"""Reaching the Forest too weak to search, and having to come all the way back."""
TELEPORT_CARD = 2.1
CARD_KEPT = 0.25
"""Playing a teleport card now, rather than later."""
WOUND_AT_HOME = 0.6
"""The share of the Forest's wound that counts, since the warrior lands at home."""
WRONG_CHEST = 5.0
LOST_CARD = 12.0
"""Staking the quest on a card that may no longer be in any chest."""
NEW_SERIES = (0.0, 0.7, 1.5)
"""Using up the first, second and last of the three series allowed."""
SPARE_PARCHMENT = 0.6
NEVER = 1000.0


def _shortfall(life: int) -> float:
    lost = MAX_LIFE - life
    return LIFE * lost + LIFE_STEP * lost * (lost - 1) / 2 + UNFIT * (life < LIFE_TO_FIGHT)


_SHORTFALLS = (DEATH, *map(_shortfall, range(1, MAX_LIFE + 1)))


def low_life_cost(life: int) -> float:
    """The turns that a warrior with this life is behind one in full health."""
    return _SHORTFALLS[max(0, min(MAX_LIFE, life))]


def item_worth(card: Card) -> float:
    """A card's worth apart from any door that it opens."""
    if card.kind == POTION:
        return card.value * (LIFE + 3 * LIFE_STEP)
    if card.kind == PURSE:
        return min(card.value, USEFUL_GOLD) * PURSE_GOLD
    return {SWORD: WEAPON, SHIELD: WEAPON, TELEPORT: TELEPORT_CARD}.get(card, 0.0)
