"""Every figure in the advice that is judged rather than derived, in turns.

They were set by simulated games on the stand-in board and cards, on seeds below 1,000,000.
"""

from typing import NamedTuple


class Judgement(NamedTuple):
    parchment_detours: tuple[float, float, float] = (1.8, 3.2, 5.0)
    """What it costs to find that a parchment of one, two or three stars is not in its chest."""
    gear_detours: tuple[float, float, float] = (1.2, 0.8, 1.2)
    """The same for the key, the sword and the shield."""
    forest_instead: float = 2.0
    """The same for the Tower's parchment, when the way home through the Forest may mend it."""
    free_choice: float = 0.85
    """The share of one detour that is spared while no series is begun."""
    spare_series: float = 0.15
    """Each of the three series that is spent on parchments which lead nowhere."""
    weapon_counted_early: float = 0.2
    first_look: float = 0.2
    """What opening an unseen chest is worth beyond the cards sought there."""
    windfall: float = 0.65
    """The purses, potions and lucky voyages of each unseen green chest, early in a game."""

    teleport_card: float = 1.0
    spare_life: float = 0.1
    """A point of potion that would overflow now."""
    spare_gold: float = 0.1
    """A coin beyond the tables' cap."""
    stored_ring: float = 0.12
    experience: float = 1.5

    rival_turns: tuple[float, ...] = (15, 13, 11, 9, 7, 6, 5)
    """A rival's turns to victory, by the cards taken so far."""
    race_spread: float = 6.0
    """How far apart two warriors with equal prospects typically finish."""
    theft: tuple[float, ...] = (0, 2.5, 4, 5, 6)
    """What a rival loses by a stolen card, by the cards carried."""
    parchment_thefts: tuple[float, float, float] = (1.5, 3, 7)
    """The same for a parchment whose face is known, by its stars."""
    pursuit: float = 0.7
    """The share of an attack's gain that counts when choosing where to go."""
    trap: float = 1.0
    """What a monster on one's way costs."""
    blocked_bridge: float = 2.0
    forest_for_rival: float = 7.0
    """What a rival gains by being called into the Forest."""
    helper_has_shield: float = 0.4

    key_theft: float = 3.0
    shield_theft: float = 5.0
    weapon_theft: float = 2.0
    """Losing a sword, or a shield once the Tower is behind."""
    small_theft: float = 0.4
    """Losing a ring or a potion."""
    face_down: tuple[float, float, float] = (0.25, 0.13, 0.17)
    """How often a card that a rival chose is a key, a sword or a shield; else a parchment."""


def interval(turns: float) -> tuple[float, float]:
    """Where the true expectation lies, given an estimate from the errands' tables.

    `benchmarks.strategy` sets these estimates beside simulated play, and checks this width.
    """
    margin = 1 + turns / 4
    return max(0, turns - margin), turns + margin


GAP_ERROR = 0.7
"""How far the gap between two options is off, 19 times in 20, on exactly solved quests."""

JUDGEMENT = Judgement()
