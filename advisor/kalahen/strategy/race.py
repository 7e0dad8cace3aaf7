"""Rivals: how near each is to winning, and what that makes of death and of harm done to them."""

from collections.abc import Iterable
from math import exp, log
from statistics import NormalDist

from advisor.kalahen.cards import Card, has_formula
from advisor.kalahen.places import Place
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules import STARS
from advisor.kalahen.strategy.judgement import JUDGEMENT as J

_AT_THE_DRAGON = 1.5
_FURTHEST_APART = 1.5
"""Leads beyond so many spreads are treated alike."""


def turns_left(rival: Rival) -> float:
    """A guess from the cards that a rival has gathered."""
    if has_formula(rival.stored_cards):
        return _AT_THE_DRAGON
    gathered = rival.hidden + len(rival.cards) + len(rival.stored_cards)
    return J.rival_turns[min(gathered, len(J.rival_turns) - 1)]


def past_tower(cards: Iterable[Card]) -> bool:
    """Whether these cards include a parchment of the Tower or the Forest."""
    return any(card.series and card.value == STARS[-1] for card in cards)


def _pace(rival: Rival) -> float:
    return exp(-turns_left(rival) / (J.race_spread / 2))


def threat(position: Position, castle: Place | None) -> float:
    """The chance that this rival is the first of them to finish: the share of harm that counts."""
    return _pace(position.rival(castle)) / sum(map(_pace, position.rivals))


def death_price(position: Position, turns: float) -> float:
    """What a death costs a warrior with so many turns to go.

    The chance of finishing first is a normal curve in the lead. A turn lost costs its slope and a
    death all of it, so their ratio is small for a warrior who is behind, and large for a leader.
    """
    first_home = -J.race_spread / 2 * log(sum(map(_pace, position.rivals)))
    lead = max(-_FURTHEST_APART, min(_FURTHEST_APART, (first_home - turns) / J.race_spread))
    normal = NormalDist()
    return turns + J.race_spread * normal.cdf(lead) / normal.pdf(lead)
