"""The values of a decision's steps, each followed to where a valuer takes over."""

import numpy as np

from advisor.kalahen.advice import decision_encoding as asked
from advisor.kalahen.advice import rivals_ahead as rivals
from advisor.kalahen.advice import step_codes
from advisor.kalahen.advice import turn_ahead as turn
from advisor.kalahen.advice.decision_encoding import EncodedDecision
from advisor.kalahen.advice.evaluator import NOTHING, Valuer, Values
from advisor.kalahen.advice.knowledge import (
    ARRIVED,
    CHEST_AT,
    FOREST,
    IN_CHEST,
    NOBODY,
    START,
    Floats,
    Ints,
    Situation,
)
from advisor.kalahen.advice.rule_arrays import KITS, PRICES, kit
from advisor.kalahen.rules.rings import Rings


def look_ahead(valuer: Valuer, me: Situation, question: EncodedDecision, rows: Ints) -> Floats:
    """A row of values for each step. That of a repacking is what it changes, and no more."""
    values = np.empty((len(rows), len(NOTHING)))
    by_kit = np.full((len(KITS) if rows[0, 0] == step_codes.RECEIVE else 0, len(NOTHING)), np.nan)
    at_home = question.moving and me.at == valuer.knowledge.castle
    unpacked = valuer.evaluate(me.but(phase=START)) if at_home else NOTHING
    if question.foe >= asked.DEFENDER and rows[0, 0] == step_codes.SPEND:
        valuer = rivals.against_full_spend(valuer, me.spared)
    if me.at == FOREST and not me.guest:
        valuer = rivals.with_helper_home(valuer)
    for number in range(len(rows)):
        step, first, second = int(rows[number, 0]), int(rows[number, 1]), int(rows[number, 2])
        rings = kit(rows[number, 3])
        if step == step_codes.ASIDE:
            found = turn.WORST
        elif step <= step_codes.FACE_DRAGON:
            found = _move(valuer, me, question, step, first, rings).a_turn_later()
        elif step == step_codes.REPACK:
            repacked = turn.packed(me, kit(0), rings).but(phase=START)
            found = valuer.evaluate(repacked).adding(unpacked, -1.0)
        elif step == step_codes.RECEIVE:
            found = turn.receive(valuer, me, question, rings, by_kit)
        else:
            found = _business(valuer, me, question, step, first, second, rings)
        values[number, 0], values[number, 1], values[number, 2] = found
    return values


def _move(
    valuer: Valuer, me: Situation, question: EncodedDecision, step: int, to: int, fare: Rings
) -> Values:
    if step == step_codes.PASS:
        return turn.stay(valuer, me)
    me = me.but(rested=False)
    if step == step_codes.WALK:
        return turn.walk(valuer, me, question, to)
    if step == step_codes.FACE_DRAGON:
        return turn.face_dragon(valuer, me, question)
    teleports = me.teleports if fare.size else me.teleports - 1
    flown = me.but(at=to, rings=me.rings.minus(fare), teleports=teleports)
    return turn.arrive(valuer, flown, question.aim)


def _business(
    valuer: Valuer,
    me: Situation,
    question: EncodedDecision,
    step: int,
    first: int,
    second: int,
    rings: Rings,
) -> Values:
    knowledge, aim, foe = valuer.knowledge, question.aim, question.foe
    attacking = foe == asked.DEFENDER
    if step == step_codes.BUY:
        gold = me.gold - int(PRICES[rings.size] + PRICES[first])
        bought = me.but(life=me.life + first, gold=gold, rings=me.rings.plus(rings))
        return turn.finish(valuer, bought)
    if step == step_codes.FINISH:
        return turn.finish(valuer, me)
    if step == step_codes.END_TURN:
        return turn.end_turn(valuer, me)
    if step == step_codes.SEARCH and me.at != FOREST:
        return valuer.evaluate(me.but(phase=ARRIVED))
    if step in (step_codes.SEARCH, step_codes.COUNTER):
        return turn.open_chest(valuer, me.but(rings=me.rings.minus(rings)))
    if step == step_codes.FAIL:
        return turn.fail_search(valuer, me)
    if step == step_codes.TAKE:
        return _take(valuer, me, first)
    if step == step_codes.PACK:
        return turn.settle_in(valuer, turn.packed(me, kit(0), rings))
    if step in (step_codes.ARRIVE, step_codes.SET_TRAP):
        return turn.arrive(valuer, _with_trap(me, first, second) if first else me, aim)
    if step == step_codes.STAKE:
        return turn.stake(valuer, me, question, first, rings)
    if step == step_codes.STAKE_ENDS:
        return turn.stake_end(valuer, me, aim, first, rings, second)
    if step == step_codes.SPEND and foe >= asked.DEFENDER:
        return rivals.duel(valuer, me, question, rings, attacking)
    if step == step_codes.SPEND:
        return turn.fight(valuer, me, question, foe, 0, question.toward, rings)
    if step == step_codes.FIGHT_ENDS and foe >= asked.DEFENDER:
        return rivals.duel_end(valuer, me, aim, first, attacking)
    if step == step_codes.FIGHT_ENDS:
        return turn.fight_end(valuer, me, question, foe, 0, question.toward, first == rivals.WIN)
    if step == step_codes.ATTACK:
        return rivals.attack(valuer, me, question, rivals.rival_from(knowledge, first))
    if step == step_codes.INVITE:
        return rivals.invite(valuer, me, question, rivals.rival_from(knowledge, first))
    if step == step_codes.CROSS:
        return turn.cross_alone(valuer, me)
    if step == step_codes.JOIN:
        return rivals.join(valuer, me)
    return rivals.steal(
        valuer, me, first if step == step_codes.STEAL_CARD else NOBODY, rings, attacking
    )


def _take(valuer: Valuer, me: Situation, card: int) -> Values:
    cards, richer = turn.gain_card(valuer, me, IN_CHEST + CHEST_AT[me.at], card)
    return turn.finish(valuer.knowing(valuer.knowledge.with_cards(cards)), richer)


def _with_trap(me: Situation, trap: int, lifted: int) -> Situation:
    """A free marker is `NO_TRAP`, and the last free one is used, so that they all come first."""
    traps = list(me.traps)
    traps[traps.index(lifted) + traps.count(lifted) - 1] = trap
    return me.but(traps=(traps[0], traps[1], traps[2], traps[3]))
