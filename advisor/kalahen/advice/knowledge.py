"""What a player knows, as whole numbers that numba can compile.

`Knowledge` changes only when a card or a rival does. A `Situation` holds the rest, and a decision
weighs hundreds of those. Places are numbered as in `PLACES`, and rivals in their order of play.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.kalahen.rules import LIFE_TO_FIGHT, MAX_PLAYERS, STARS, TRAP_MARKERS, places
from advisor.kalahen.rules.deck import BACK_OF, BACKS
from advisor.kalahen.rules.rings import Rings

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

NOBODY = NO_ROAD = NO_TRAP = -1
NO_TRAPS = (NO_TRAP,) * TRAP_MARKERS
MAX_RIVALS = MAX_PLAYERS - 1

NUMBER_OF = {place: number for number, place in enumerate(places.PLACES)}
PLACES = len(NUMBER_OF)
CHESTS = tuple(NUMBER_OF[chest] for chest in places.CHESTS)
CHEST_AT = tuple(CHESTS.index(n) if n in CHESTS else -1 for n in range(PLACES))
VILLAGES = tuple(NUMBER_OF[village] for village in places.VILLAGES)
GATES = tuple(NUMBER_OF[gate] for gate in places.GATES)
TOWER, FOREST = NUMBER_OF[places.TOWER], NUMBER_OF[places.FOREST]
GREEN, RED, BLUE, UNKNOWN_BACK = range(len(BACKS) + 1)
BACK_OF_CHEST = tuple(list(BACKS).index(BACK_OF[chest]) for chest in places.CHESTS)

# The layers of `Knowledge.board`, each from place to place.
STEPS, HALF_TURNS, TERRAIN = range(3)

# The columns of `Knowledge.cards`: gear, each series' parchments, then potions and purses.
KEY, SWORD, SHIELD, TELEPORT, FIRST_PARCHMENT = range(5)
PARCHMENTS = len(STARS)

# Its rows: what each card gives, the deck by back, and then every pile that cards can lie in.
GIVES_LIFE, GIVES_GOLD, DECK = range(3)
IN_CHEST = DECK + len(BACKS)
CARRIED = IN_CHEST + len(CHESTS)
STORED, SET_ASIDE, RIVAL_CARDS = range(CARRIED + 1, CARRIED + 4)

# The columns of `Knowledge.chests` and of `Knowledge.rivals`.
DEALT, SEEN, TAKEN = range(3)
CASTLE, AT, LIFE, GOLD, RINGS, RESERVE, EXPERIENCE, HIDDEN = range(8)

# The phases of a turn at which an evaluator is asked.
START = 0
"""The move is still to be made."""
ARRIVED = 1
"""Committed to the place's business: a search, a village's gold, the magician or the Satyrs."""
OPENING = 2
"""The chest is about to open."""
DRAGON = 3
"""Packed, and about to face the dragon."""
DONE = 4
"""The business is done, and a rival may be attacked, or the Forest's way home taken."""
ROBBING = 5
ROBBED = 6
"""A duel is lost and its wound counted, and the winner is about to choose."""
OVER = 7


class Switches(NamedTuple):
    """`HouseRules` in numbers."""

    bonus_after: int
    discard: bool
    defender_wins_ties: bool
    traps: bool
    levitation: bool
    collaboration: bool
    satyrs: bool


class Knowledge(NamedTuple):
    """`cards` counts each card in each pile, and has two rows for a rival: carried and stored.

    A series' parchments stand in the order of their backs, so that all decks look alike. The
    player's potions and teleport cards are `SET_ASIDE` with the cards that have left the game.
    A rival has four `HIDDEN` columns, by the back of the card, and no life once dead.
    """

    castle: int
    series: int
    switches: Switches
    board: Ints
    cards: Ints
    chests: Ints
    rivals: Ints

    def with_cards(self, cards: Ints) -> "Knowledge":
        castle, series, switches, board, _, chests, rivals = self
        return Knowledge(castle, series, switches, board, cards, chests, rivals)

    def with_rivals(self, rivals: Ints) -> "Knowledge":
        castle, series, switches, board, cards, chests, _ = self
        return Knowledge(castle, series, switches, board, cards, chests, rivals)

    def owns(self, card: int) -> bool:
        return bool(self.cards[CARRIED, card] + self.cards[STORED, card] > 0)

    def has_formula(self) -> bool:
        for series in range(self.series):
            first = FIRST_PARCHMENT + PARCHMENTS * series
            if self.owns(first) and self.owns(first + 1) and self.owns(first + 2):
                return True
        return False


class Situation(NamedTuple):
    """The player's warrior at one phase. Parchments count as deposited once it is at home.

    `potions` is the life in them all, and `dangerous` has a bit for each terrain. `spared` is the
    rival who may not be attacked next, and `duelled` whether that is for this turn's duel.
    """

    phase: int
    at: int
    life: int
    gold: int
    rings: Rings
    reserve: Rings
    experience: int
    potions: int
    teleports: int
    dangerous: int
    traps: tuple[int, ...]
    rested: bool
    spared: int
    duelled: bool
    before_move: bool
    guest: bool

    def but(
        self,
        phase: int | None = None,
        at: int | None = None,
        life: int | None = None,
        gold: int | None = None,
        rings: Rings | None = None,
        reserve: Rings | None = None,
        experience: int | None = None,
        potions: int | None = None,
        teleports: int | None = None,
        dangerous: int | None = None,
        traps: tuple[int, ...] | None = None,
        rested: bool | None = None,
        spared: int | None = None,
        duelled: bool | None = None,
        before_move: bool | None = None,
        guest: bool | None = None,
    ) -> "Situation":
        """What `_replace` would give, which numba cannot compile."""
        return Situation(
            self.phase if phase is None else phase,
            self.at if at is None else at,
            self.life if life is None else life,
            self.gold if gold is None else gold,
            self.rings if rings is None else rings,
            self.reserve if reserve is None else reserve,
            self.experience if experience is None else experience,
            self.potions if potions is None else potions,
            self.teleports if teleports is None else teleports,
            self.dangerous if dangerous is None else dangerous,
            self.traps if traps is None else traps,
            self.rested if rested is None else rested,
            self.spared if spared is None else spared,
            self.duelled if duelled is None else duelled,
            self.before_move if before_move is None else before_move,
            self.guest if guest is None else guest,
        )


def trap_code(one: int, other: int, blocks_bridge: bool) -> int:
    """One number for a marker on the road between two places."""
    return (min(one, other) * PLACES + max(one, other)) * 2 + int(blocks_bridge)


def trap_ends(trap: int) -> tuple[int, int]:
    return divmod(trap // 2, PLACES)


def is_dangerous(terrain: int, dangerous: int) -> bool:
    return bool(dangerous >> terrain & 1)


def bonus_of(knowledge: Knowledge, me: Situation) -> int:
    """What weapons and experience add to the player's score."""
    return int(knowledge.cards[CARRIED, SWORD] + knowledge.cards[CARRIED, SHIELD] + me.experience)


def may_attack(knowledge: Knowledge, me: Situation, rival: int) -> bool:
    if me.duelled or me.life < LIFE_TO_FIGHT or rival == me.spared:
        return False
    return bool(knowledge.rivals[rival, AT] == me.at and knowledge.rivals[rival, LIFE] > 0)
