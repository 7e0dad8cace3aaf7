"""How the race stands: each rival's chance of winning, and who could win next turn."""

from typing import NamedTuple

from advisor.kalahen.advice import threats
from advisor.kalahen.advice.card_inputs import LEADERS
from advisor.kalahen.advice.encoding import situation_of
from advisor.kalahen.advice.evaluators import network_outlook
from advisor.kalahen.advice.knowledge import NOBODY, OVER, PARCHMENTS, START, Knowledge
from advisor.kalahen.advice.network import RIVALS_WIN, logistic, outputs_from
from advisor.kalahen.advice.warrior_inputs import warrior_inputs
from advisor.kalahen.places import Place
from advisor.kalahen.position import Decision, Position, Rival


class Standing(NamedTuple):
    """`next_turn` is exact, given a formula: a `known` one, or one that hidden cards may make.

    `win` is an estimate, and None for a rival behind the first three.
    """

    castle: Place
    win: float | None
    known: bool
    next_turn: float


def standings(position: Position, own_win: float) -> list[Standing]:
    """The rivals, likeliest winner first, when the player wins so often."""
    outlook = network_outlook(position).inner
    me = situation_of(position, START if position.pending.decision is Decision.MOVE else OVER)
    outputs = outputs_from(outlook, warrior_inputs(outlook.knowledge, outlook.study, me))
    leaders = [int(rival) for rival in outlook.study.leaders[:LEADERS] if rival != NOBODY]
    chances = logistic(outputs[RIVALS_WIN:].astype(float))[: len(leaders)]
    if leaders and (len(leaders) == len(position.rivals) or chances.sum() > 1 - own_win):
        chances *= (1 - own_win) / chances.sum()
    wins = dict(zip(leaders, chances.tolist(), strict=True))
    found = [
        Standing(rival.castle, wins.get(number), *_threat(position, outlook.knowledge, number))
        for number, rival in enumerate(position.rivals)
    ]
    return sorted(found, key=lambda standing: -(standing.win or 0))


def _threat(position: Position, knowledge: Knowledge, number: int) -> tuple[bool, float]:
    known, _, backs_needed = threats.progress(knowledge, number)
    toll = _pays_toll(position, position.rivals[number])
    chance = 0 if backs_needed else threats.next_turn_chance(knowledge, number, toll)
    return known == PARCHMENTS, chance


def _pays_toll(position: Position, rival: Rival) -> bool:
    road = position.board.exits.get(rival.at, {}).get(rival.castle)
    return road is not None and road.terrain in position.dangerous
