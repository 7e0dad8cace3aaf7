"""The look-ahead: a player's own turn, followed to the next phase that a valuer can value.

Fights and the dice that end a turn are averaged exactly. A property test holds all this to the
engine. Like the inputs, it is plain Python that numba can also compile.
"""

import numpy as np

from advisor.kalahen import rules
from advisor.kalahen.advice import decision_encoding as asked
from advisor.kalahen.advice import step_codes
from advisor.kalahen.advice.decision_encoding import GAINS, EncodedDecision
from advisor.kalahen.advice.evaluator import DEAD, NOTHING, WON, Aim, Valuer, Values
from advisor.kalahen.advice.knowledge import (
    ARRIVED,
    CARRIED,
    CHEST_AT,
    DONE,
    DRAGON,
    FOREST,
    GATES,
    GIVES_GOLD,
    GIVES_LIFE,
    NOBODY,
    OPENING,
    OVER,
    SET_ASIDE,
    START,
    TELEPORT,
    TERRAIN,
    Floats,
    Ints,
    Situation,
    bonus_of,
    is_dangerous,
    may_attack,
    trap_code,
)
from advisor.kalahen.advice.rule_arrays import (
    D6_FACES,
    FIRST_KIT,
    HEALING_FACES,
    WOUND_CHANCES,
    fight_chance,
    kit,
)
from advisor.kalahen.rules.rings import Rings

WORST = Values(-1.0, 1e9, 0.0)
"""Where a search for the best starts."""
_FACE = 1 / len(D6_FACES)


def end_turn(valuer: Valuer, me: Situation) -> Values:
    if me.life <= 0:
        return DEAD
    spared = me.spared if me.duelled else NOBODY
    return valuer.evaluate(
        me.but(phase=OVER, spared=spared, duelled=False, before_move=False, guest=False)
    )


def finish(valuer: Valuer, me: Situation) -> Values:
    """The place's business is done."""
    more = me.at == FOREST and me.life > 0
    for rival in range(len(valuer.knowledge.rivals)):
        more = more or may_attack(valuer.knowledge, me, rival)
    return valuer.evaluate(me.but(phase=DONE)) if more else end_turn(valuer, me)


def stay(valuer: Valuer, me: Situation) -> Values:
    if not rules.passing_heals(me.at == valuer.knowledge.castle, me.rested, me.life):
        return end_turn(valuer, me.but(rested=False))
    mean = NOTHING
    for face in HEALING_FACES:
        healed = me.but(life=rules.healed(me.life, face), rested=True)
        mean = mean.adding(end_turn(valuer, healed), 1 / len(HEALING_FACES))
    return mean


def walk(valuer: Valuer, me: Situation, question: EncodedDecision, to: int) -> Values:
    if to == FOREST:
        return cross_alone(valuer, me.but(at=to))
    monsters = question.monsters
    if not len(monsters) or trap_code(me.at, to, False) not in me.traps:
        return follow_road(valuer, me, question.aim, to)
    mean = NOTHING
    for number in range(len(monsters)):
        best = WORST
        for handful in range(FIRST_KIT[rules.MAX_FIGHT_RINGS + 1]):
            if me.rings.covers(kit(handful)):
                fought = fight(valuer, me, question, asked.WANDERER, number, to, kit(handful))
                best = question.aim.better(best, fought)
        mean = mean.adding(best, monsters[number, 3])
    return mean


def follow_road(valuer: Valuer, me: Situation, aim: Aim, to: int) -> Values:
    """A trap that the toll would let the player set is not counted on."""
    terrain = int(valuer.knowledge.board[TERRAIN, me.at, to])
    life = me.life - rules.TOLL if is_dangerous(terrain, me.dangerous) else me.life
    return arrive(valuer, me.but(at=to, life=life, dangerous=me.dangerous ^ 1 << terrain), aim)


def arrive(valuer: Valuer, me: Situation, aim: Aim) -> Values:
    if me.life <= 0:
        return DEAD
    cursed = CHEST_AT[me.at] >= 0
    if (cursed and me.life < rules.LIFE_TO_FIGHT) or (
        me.at in GATES and not valuer.knowledge.switches.satyrs
    ):
        return finish(valuer, me)
    business = valuer.evaluate(me.but(phase=ARRIVED))
    return aim.better(business, finish(valuer, me)) if cursed else business


def cross_alone(valuer: Valuer, me: Situation) -> Values:
    mean = NOTHING
    for face in D6_FACES:
        mean = mean.adding(enter_forest(valuer, me.but(life=me.life - face)), _FACE)
    return mean


def enter_forest(valuer: Valuer, me: Situation) -> Values:
    if me.life < rules.LIFE_TO_FIGHT:
        return finish(valuer, me)
    return open_chest(valuer, me)


def open_chest(valuer: Valuer, me: Situation) -> Values:
    return valuer.evaluate(me.but(phase=OPENING))


def fail_search(valuer: Valuer, me: Situation) -> Values:
    mean, chances = NOTHING, WOUND_CHANCES[CHEST_AT[me.at]]
    for wound in range(len(chances)):
        if chances[wound]:
            mean = mean.adding(finish(valuer, me.but(life=me.life - wound)), float(chances[wound]))
    return mean


def fight_end(
    valuer: Valuer,
    me: Situation,
    question: EncodedDecision,
    foe: int,
    card: int,
    to: int,
    won: bool,
) -> Values:
    """`card` and `to` are a wandering monster's row in the pile, and the end of its road."""
    if foe == asked.DRAGON:
        return WON if won else finish(valuer, me.but(life=me.life - rules.DRAGON_WOUND))
    if foe == asked.MONSTER:
        return open_chest(valuer, me) if won else fail_search(valuer, me)
    monster = question.monsters[card]
    if not won:
        return finish(valuer, me.but(life=me.life - int(monster[1])))
    return follow_road(valuer, me.but(experience=me.experience + int(monster[2])), question.aim, to)


def fight(
    valuer: Valuer,
    me: Situation,
    question: EncodedDecision,
    foe: int,
    card: int,
    to: int,
    spent: Rings,
) -> Values:
    power = rules.DRAGON_POWER if foe == asked.DRAGON else question.power
    if foe == asked.WANDERER:
        power = int(question.monsters[card, 0])
    bonus, after = bonus_of(valuer.knowledge, me), valuer.knowledge.switches.bonus_after
    wins = fight_chance(power, spent.size, bonus, after)
    mean, armed = NOTHING, me.but(rings=me.rings.minus(spent))
    for won, chance in ((True, wins), (False, 1 - wins)):
        if chance:
            mean = mean.adding(fight_end(valuer, armed, question, foe, card, to, won), chance)
    return mean


def face_dragon(valuer: Valuer, me: Situation, question: EncodedDecision) -> Values:
    best = WORST
    for handful in range(FIRST_KIT[rules.MAX_FIGHT_RINGS + 1]):
        if me.rings.covers(kit(handful)):
            attempt = fight(valuer, me, question, asked.DRAGON, 0, me.at, kit(handful))
            best = question.aim.better(best, attempt)
    return best


def gain_card(valuer: Valuer, me: Situation, pile: int, card: int) -> tuple[Ints, Situation]:
    """The cards and the warrior, once a card has come out of a pile."""
    cards = valuer.knowledge.cards.copy()
    life, gold = int(cards[GIVES_LIFE, card]), int(cards[GIVES_GOLD, card])
    cards[pile, card] -= 1
    cards[SET_ASIDE if life or gold or card == TELEPORT else CARRIED, card] += 1
    teleports = me.teleports + int(card == TELEPORT)
    return cards, me.but(gold=me.gold + gold, potions=me.potions + life, teleports=teleports)


def stake_end(
    valuer: Valuer, me: Situation, aim: Aim, goods: int, ring: Rings, gain: int
) -> Values:
    if goods == step_codes.STAKES_LIFE:
        return finish(valuer, me.but(life=rules.healed(me.life, gain)))
    if goods == step_codes.STAKES_GOLD:
        return finish(valuer, me.but(gold=me.gold + gain))
    if gain < 0:
        return finish(valuer, me.but(rings=me.rings.minus(ring)))
    best, due = WORST, min(gain, rules.MAX_RINGS - me.rings.size)
    for handful in range(FIRST_KIT[due], FIRST_KIT[due + 1]):
        best = aim.better(best, finish(valuer, me.but(rings=me.rings.plus(kit(handful)))))
    return best


def stake(
    valuer: Valuer, me: Situation, question: EncodedDecision, goods: int, ring: Rings
) -> Values:
    mean = NOTHING
    for result in range(len(GAINS)):
        end = stake_end(valuer, me, question.aim, goods, ring, GAINS[result])
        mean = mean.adding(end, float(question.stakes[result]))
    return mean


def packed(me: Situation, gift: Rings, carried: Rings) -> Situation:
    return me.but(rings=carried, reserve=me.rings.plus(me.reserve).plus(gift).minus(carried))


def settle_in(valuer: Valuer, me: Situation) -> Values:
    """At home and packed."""
    if me.life >= rules.LIFE_TO_FIGHT and not me.guest and valuer.knowledge.has_formula():
        return valuer.evaluate(me.but(phase=DRAGON))
    return end_turn(valuer, me)


def receive(
    valuer: Valuer, me: Situation, question: EncodedDecision, gift: Rings, by_kit: Floats
) -> Values:
    """Rings given. At home the best full kit is packed; `by_kit` keeps those already valued.

    Every gift shares them, which is right only because no valuer reads the reserve's colours.
    """
    home = valuer.knowledge.castle
    if question.setting_up:
        # Nobody knows yet who will start.
        ready = me.but(rings=gift)
        mean = NOTHING.adding(valuer.evaluate(ready.but(phase=START)), 0.5)
        return mean.adding(end_turn(valuer, ready), 0.5)
    if me.at != home and me.at != FOREST:
        return finish(valuer, me.but(rings=me.rings.plus(gift)))
    owned = me.rings.plus(me.reserve).plus(gift)
    best, size = WORST, min(rules.MAX_RINGS, owned.size)
    for handful in range(FIRST_KIT[size], FIRST_KIT[size + 1]):
        if owned.covers(kit(handful)):
            row = by_kit[handful]
            if np.isnan(row[0]):
                row[0], row[1], row[2] = settle_in(
                    valuer, packed(me.but(at=home), gift, kit(handful))
                )
            best = question.aim.better(best, Values(row[0], row[1], row[2]))
    return best
