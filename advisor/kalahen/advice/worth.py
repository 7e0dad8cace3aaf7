"""What other commands ask of the advice: a ring's worth, and the turns to expect."""

from dataclasses import replace
from typing import NamedTuple

from advisor.kalahen.advice import rivals_ahead, turn_ahead
from advisor.kalahen.advice.evaluator import DEAD, WON, Aim, aim_of
from advisor.kalahen.advice.evaluators import Judge, judge_for
from advisor.kalahen.advice.knowledge import NUMBER_OF, OVER, Situation
from advisor.kalahen.advice.position_encoding import rival_number, situation_of
from advisor.kalahen.advice.ranking import advise, toss_up
from advisor.kalahen.advice.wanted_cards import WantedCards
from advisor.kalahen.position import Position, Rival
from advisor.kalahen.rules import DRAGON_WOUND
from advisor.kalahen.rules.cards import has_formula
from advisor.kalahen.rules.places import CASTLES, CURSED, FOREST, TOWER
from advisor.kalahen.rules.rings import handfuls, kits
from advisor.kalahen.solver.stages import DEATH_PRICE
from advisor.trials.experiment import Progress

_LEAST_STAKE = 0.1
"""Of the toss-up margin. Keeps a ring's share finite where a win gains next to nothing."""
TYPICAL_HAND = 2
"""The face-down cards of the rival who is supposed for a duel, where none is listed."""


class RingWorth(NamedTuple):
    """What a ring and a win gain, and the interval on their ratio.

    In a `race` the gains are in the chance of winning the game, and else in turns.
    """

    race: bool
    ring: float
    win: float
    low: float
    high: float


class ExpectedTurns(NamedTuple):
    """Expected turns with death priced in, the chance of death, and the interval on the turns."""

    turns: float
    death: float
    low: float
    high: float


def expectation(position: Position, progress: Progress | None = None) -> ExpectedTurns:
    """What following the advice from here is expected to take."""
    advice = advise(position, death_price=DEATH_PRICE, progress=progress)
    best = advice.options[0]
    return ExpectedTurns(best.turns, best.death, *advice.interval(best.turns))


def ring_worth(position: Position, progress: Progress | None = None) -> RingWorth:
    """For the dragon at home; else for a monster here, or at the next chest to be searched."""
    aim, judge, me = _setting(position, progress)
    valuer, armed = judge.valuer, _less_a_ring(me)
    if position.at == position.castle and has_formula(position.owned):
        lost = turn_ahead.end_turn(valuer, armed.but(life=me.life - DRAGON_WOUND))
        return _worth(aim, judge, me, aim.merit(WON) - aim.merit(lost))
    place = position.at if position.at in CURSED else WantedCards(position).next_chest(position.at)
    there = armed.but(
        at=NUMBER_OF[TOWER if place in (None, FOREST) else place or TOWER], rested=False
    )
    won, lost = turn_ahead.open_chest(valuer, there), turn_ahead.fail_search(valuer, there)
    return _worth(aim, judge, me, aim.merit(won) - aim.merit(lost))


def duel_ring_worth(position: Position, progress: Progress | None = None) -> RingWorth:
    """For a duel with the rival who is here; a win counts half the gap from a loss."""
    here = [r for r in position.rivals if r.castle == position.pending.rival or r.at == position.at]
    if not position.rivals:
        castle = next(castle for castle in CASTLES if castle != position.castle)
        position = replace(position, rivals=(Rival(castle, position.at, hidden=TYPICAL_HAND),))
    rival = rival_number(position, (*here, *position.rivals)[0].castle)
    aim, judge, me = _setting(position, progress)
    duelling = _less_a_ring(me).but(spared=rival, duelled=True)

    def merit(result: int) -> float:
        if result == rivals_ahead.LOSS and me.life <= rivals_ahead.duel_wound(True):
            return aim.merit(DEAD)
        return aim.merit(rivals_ahead.duel_end(judge.valuer, duelling, aim, result, True))

    return _worth(aim, judge, me, (merit(rivals_ahead.WIN) - merit(rivals_ahead.LOSS)) / 2)


def _setting(position: Position, progress: Progress | None) -> tuple[Aim, Judge, Situation]:
    position.board.require_whole_game()
    position.board.require_village(position.castle)
    aim = aim_of(position)
    return aim, judge_for(position, aim, progress=progress), situation_of(position, OVER)


def _less_a_ring(me: Situation) -> Situation:
    return me.but(rings=me.rings.minus(handfuls(me.rings, 1)[0])) if me.rings.size else me


def _worth(aim: Aim, judge: Judge, me: Situation, win: float) -> RingWorth:
    """The ring that is least missed, or for a warrior with none the one most wanted."""
    others = [me.rings.minus(one) for one in handfuls(me.rings, 1)] or kits(1)
    now, *changed = (
        aim.merit(turn_ahead.finish(judge.valuer, me.but(rings=kit))) for kit in (me.rings, *others)
    )
    error = toss_up(aim, judge)
    least = _LEAST_STAKE * error
    ring, win = max(0, now - max(changed) if me.rings.size else max(changed) - now), max(least, win)
    low, high = max(0, ring - error) / (win + error), (ring + error) / max(least, win - error)
    return RingWorth(aim.race, ring, win, low, high)
