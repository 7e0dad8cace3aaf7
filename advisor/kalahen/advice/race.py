"""How the race stands: each rival's chance of winning, and who could win next turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from advisor.kalahen.advice import threats
from advisor.kalahen.advice.card_inputs import LEADERS
from advisor.kalahen.advice.evaluators import network_valuer
from advisor.kalahen.advice.knowledge import (
    CARRIED,
    DECK,
    IN_CHEST,
    NO_ROAD,
    NOBODY,
    NUMBER_OF,
    OVER,
    START,
    TERRAIN,
)
from advisor.kalahen.advice.network import RIVALS_WIN, logistic, outputs_from
from advisor.kalahen.advice.position_encoding import knowledge_of, situation_of
from advisor.kalahen.advice.warrior_inputs import warrior_inputs
from advisor.kalahen.engine.state import without_card
from advisor.kalahen.odds.chests import ChestOdds
from advisor.kalahen.position import Decision, Position, Rival, Trap
from advisor.kalahen.rules import LEVITATION_RINGS, STARS
from advisor.kalahen.rules.cards import SHIELD, Card, parchment, series_of
from advisor.kalahen.rules.deck import BACKS
from advisor.kalahen.rules.places import FOREST, TOWER, Place

_LIKELY_WINNER = 0.4
"""A formula that needs several face-down cards is warned of from this chance of winning."""


class Standing(NamedTuple):
    """`win` is an estimate, and None for a rival behind the first three."""

    castle: Place
    win: float | None


class Source(Enum):
    """Where the rest of a rival's formula is, or may be."""

    HELD = auto()
    PLAYER = auto()
    FACE_DOWN = auto()
    FOREST = auto()
    """For one parchment. Any others, and the shield, are known or may be face down."""


class Threat(NamedTuple):
    """`next_turn` is the exact chance of winning then, given the formula and the cards known.

    It also supposes a way past any `monster` on the road home.
    """

    castle: Place
    source: Source
    lacking: tuple[Card, ...]
    next_turn: float
    monster: bool


class Race(NamedTuple):
    """The rivals, likeliest winner first, and the threats that are worth a warning."""

    own_win: float
    standings: list[Standing]
    threats: list[Threat]


def race_of(position: Position, own_win: float) -> Race:
    """How the race stands when the player wins so often."""
    standings = _standings(position, own_win) if position.rivals else []
    warned = [
        threat
        for castle, win in standings
        if (threat := _threat_of(position, position.rival(castle)))
        and (not _is_far_fetched(threat) or (win or 0) >= _LIKELY_WINNER)
    ]
    return Race(own_win, standings, warned)


def _is_far_fetched(threat: Threat) -> bool:
    return threat.source is Source.FACE_DOWN and len(threat.lacking) > 1


def _standings(position: Position, own_win: float) -> list[Standing]:
    valuer = network_valuer(position).inner
    me = situation_of(position, START if position.pending.decision is Decision.MOVE else OVER)
    outputs = outputs_from(valuer, warrior_inputs(valuer.knowledge, valuer.facts, me))
    leaders = [int(rival) for rival in valuer.facts.leaders[:LEADERS] if rival != NOBODY]
    chances = logistic(outputs[RIVALS_WIN:].astype(float))[: len(leaders)]
    if leaders and (len(leaders) == len(position.rivals) or chances.sum() > 1 - own_win):
        chances *= (1 - own_win) / chances.sum()
    wins = dict(zip(leaders, chances.tolist(), strict=True))
    found = [Standing(rival.castle, wins.get(n)) for n, rival in enumerate(position.rivals)]
    return sorted(found, key=lambda standing: -(standing.win or 0))


def _threat_of(position: Position, rival: Rival) -> Threat | None:
    """A formula that a rival holds, or one that it could complete and win with next turn."""
    held = (*rival.cards, *rival.stored_cards)
    shortfalls = [
        tuple(card for stars in STARS if (card := parchment(series, stars)) not in held)
        for series in sorted(series_of(knowledge_of(position)[1].cards))
    ]
    for lacking in sorted(shortfalls, key=len):
        for source in _sources(position, rival, lacking):
            able = _with_shield(rival) if source is Source.FOREST else rival
            next_turn, monster = _next_turn(position, able)
            if next_turn or source is Source.HELD:
                return Threat(rival.castle, source, lacking, next_turn, monster)
    return None


def _sources(position: Position, rival: Rival, lacking: tuple[Card, ...]) -> Iterator[Source]:
    if not lacking:
        yield Source.HELD
    if len(lacking) == 1 and rival.at == position.at and lacking[0] in position.cards:
        yield Source.PLAYER
    if rival.at in (TOWER, FOREST) and _may_complete_in_forest(position, rival, lacking):
        yield Source.FOREST
    if _may_hide(position, rival, lacking):
        yield Source.FACE_DOWN


def _may_complete_in_forest(position: Position, rival: Rival, lacking: tuple[Card, ...]) -> bool:
    odds = ChestOdds(position)
    unseen = lacking if SHIELD in rival.cards or rival.at == FOREST else (*lacking, SHIELD)
    return any(
        odds.chance(last, FOREST) and _may_hide(position, rival, without_card(unseen, last))
        for last in lacking
    )


def _with_shield(rival: Rival) -> Rival:
    return rival if SHIELD in rival.cards else rival._replace(cards=(*rival.cards, SHIELD))


def _may_hide(position: Position, rival: Rival, cards: Sequence[Card]) -> bool:
    """Whether the face-down cards could be these, by their backs and the copies not yet seen."""
    knowledge, catalogue = knowledge_of(position)
    piles = [knowledge.cards[:, catalogue.column[card]] for card in cards]
    if any(pile[DECK:IN_CHEST].sum() <= pile[CARRIED:].sum() for pile in piles):
        return False
    backs = [[back for n, back in enumerate(BACKS) if pile[DECK + n]] for pile in piles]
    unnoted = rival.hidden - len(rival.backs)
    return any((Counter(way) - Counter(rival.backs)).total() <= unnoted for way in product(*backs))


def _next_turn(position: Position, rival: Rival) -> tuple[float, bool]:
    """The chance with a formula, and whether it needs a wandering monster beaten first."""
    knowledge = knowledge_of(replace(position, rivals=(rival,)))[0]
    road = position.board.exits.get(rival.at, {}).get(rival.castle)
    toll = road is not None and road.terrain in position.dangerous
    chance = threats.next_turn_chance(knowledge, 0, toll)
    if road is None or (position.rules.levitation and rival.rings.size >= LEVITATION_RINGS):
        return chance, False
    board = knowledge.board.copy()
    board[TERRAIN, NUMBER_OF[rival.at], NUMBER_OF[rival.castle]] = NO_ROAD
    by_magic = threats.next_turn_chance(knowledge._replace(board=board), 0, toll)
    if Trap(road.ends, blocks_bridge=True) in position.traps:
        return by_magic, False
    guarded = Trap(road.ends) in position.traps and bool(position.monsters)
    return chance, guarded and by_magic < chance
