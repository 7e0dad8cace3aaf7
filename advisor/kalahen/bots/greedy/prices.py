"""What things are worth, in turns. The figures were tuned in simulated play."""

from advisor.kalahen.cards import POTION, PURSE, SHIELD, SWORD, TELEPORT, Card
from advisor.kalahen.places import FOREST, TOWER
from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_LIFE, TELEPORT_RINGS

RING = 0.7
GOLD = 0.17
USEFUL_GOLD = 20
LIFE = 0.45
"""One life near the top; each further one lost costs `LIFE_STEP` more."""
LIFE_STEP = 0.04
UNFIT = 1.0
DEATH = 40.0
WEAPON = 1.8
MONSTER = 1.2
"""Forcing a road past a wandering monster."""

SEARCH = dict.fromkeys("1234", 2.4) | dict.fromkeys("56", 5.0) | {TOWER: 9.0, FOREST: 1.0}
"""Opening a chest with a fair kit: rings, wounds and second tries."""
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


def frailty(life: int) -> float:
    """The turns that a warrior with this life is behind one in full health."""
    return _SHORTFALLS[max(0, min(MAX_LIFE, life))]


def item_worth(card: Card) -> float:
    """A card's worth apart from any door that it opens."""
    if card.kind == POTION:
        return card.value * (LIFE + 3 * LIFE_STEP)
    if card.kind == PURSE:
        return min(card.value, USEFUL_GOLD) * GOLD
    return {SWORD: WEAPON, SHIELD: WEAPON, TELEPORT: TELEPORT_RINGS * RING}.get(card, 0.0)
