"""The look-ahead where a rival takes part: duels, thefts and the Crystal Bridge."""

from advisor.kalahen import rules
from advisor.kalahen.advice.decision_encoding import HAS_SHIELD, EncodedDecision
from advisor.kalahen.advice.evaluator import NOTHING, Aim, Valuer, Values
from advisor.kalahen.advice.formula_turns import series_begun
from advisor.kalahen.advice.knowledge import (
    AT,
    BLUE,
    CARRIED,
    CASTLE,
    FIRST_PARCHMENT,
    FOREST,
    HIDDEN,
    LIFE,
    NOBODY,
    PARCHMENTS,
    RESERVE,
    RINGS,
    RIVAL_CARDS,
    ROBBED,
    ROBBING,
    SET_ASIDE,
    START,
    STORED,
    TELEPORT,
    TOWER,
    Ints,
    Knowledge,
    Situation,
)
from advisor.kalahen.advice.rule_arrays import FIRST_KIT, kit
from advisor.kalahen.advice.turn_ahead import (
    WORST,
    cross_alone,
    end_turn,
    enter_forest,
    gain_card,
)
from advisor.kalahen.rules.rings import Rings

WIN, TIE, LOSS = range(3)


def rival_from(knowledge: Knowledge, castle: int) -> int:
    for rival in range(len(knowledge.rivals)):
        if knowledge.rivals[rival, CASTLE] == castle:
            return rival
    return NOBODY


def attack(valuer: Valuer, me: Situation, question: EncodedDecision, rival: int) -> Values:
    me = me.but(spared=rival, duelled=True, before_move=question.moving)
    if valuer.knowledge.rivals[rival, LIFE] < rules.LIFE_TO_FIGHT:
        return duel_end(valuer, me, question.aim, WIN, True)
    best, armed = WORST, against_full_spend(valuer, rival)
    for handful in range(FIRST_KIT[rules.MAX_FIGHT_RINGS + 1]):
        if me.rings.covers(kit(handful)):
            best = question.aim.better(best, duel(armed, me, question, kit(handful), True))
    return best


def against_full_spend(valuer: Valuer, rival: int) -> Valuer:
    """The valuer once a rival has put as many rings into a duel as the rules allow."""
    rivals = valuer.knowledge.rivals.copy()
    rivals[rival, RINGS] = max(0, rivals[rival, RINGS] - rules.MAX_FIGHT_RINGS)
    return valuer.knowing(valuer.knowledge.with_rivals(rivals))


def duel(
    valuer: Valuer, me: Situation, question: EncodedDecision, spent: Rings, attacking: bool
) -> Values:
    mean, armed = NOTHING, me.but(rings=me.rings.minus(spent))
    for result in (WIN, TIE, LOSS):
        chance = float(question.duels[me.spared, spent.size, result])
        if chance:
            mean = mean.adding(duel_end(valuer, armed, question.aim, result, attacking), chance)
    return mean


def duel_end(valuer: Valuer, me: Situation, aim: Aim, result: int, attacking: bool) -> Values:
    if result == TIE:
        return _resume(valuer, me, attacking)
    if result == LOSS:
        return valuer.evaluate(me.but(phase=ROBBED, life=me.life - duel_wound(attacking)))
    knowledge, rival = valuer.knowledge, me.spared
    if knowledge.rivals[rival, HIDDEN:].sum():
        return valuer.evaluate(me.but(phase=ROBBING))
    # The whole hand is known, so the theft can be chosen now. The rival's colours are not kept.
    best = steal(valuer, me, NOBODY, kit(0), attacking)
    if knowledge.rivals[rival, RINGS] and me.rings.size < rules.MAX_RINGS:
        best = aim.better(best, steal(valuer, me, NOBODY, kit(1), attacking))
    for card in range(knowledge.cards.shape[1]):
        if knowledge.cards[RIVAL_CARDS + 2 * rival, card] and _may_steal(knowledge, card):
            best = aim.better(best, steal(valuer, me, card, kit(0), attacking))
    return best


def duel_wound(attacker: bool) -> int:
    """What losing costs."""
    return rules.BEATEN_ATTACKER_WOUND if attacker else rules.BEATEN_DEFENDER_WOUND


def _may_steal(knowledge: Knowledge, card: int) -> bool:
    if card < FIRST_PARCHMENT:
        return card != TELEPORT and not knowledge.cards[CARRIED, card]
    series = (card - FIRST_PARCHMENT) // PARCHMENTS
    if series >= knowledge.series or series_begun(knowledge) < rules.MAX_SERIES:
        return True
    first = FIRST_PARCHMENT + PARCHMENTS * series
    return bool(knowledge.cards[CARRIED : STORED + 1, first : first + PARCHMENTS].sum())


def steal(valuer: Valuer, me: Situation, card: int, ring: Rings, attacking: bool) -> Values:
    """Taking a card, a ring or neither from the duel's loser, who then suffers the wound."""
    knowledge, rival = valuer.knowledge, me.spared
    cards, rivals = knowledge.cards, knowledge.rivals.copy()
    if card != NOBODY:
        cards, me = gain_card(valuer, me, RIVAL_CARDS + 2 * rival, card)
    rivals[rival, RINGS] -= ring.size
    rivals[rival, LIFE] = max(0, rivals[rival, LIFE] - duel_wound(not attacking))
    if not rivals[rival, LIFE]:
        cards = _buried(cards, rival)
    after = valuer.knowing(knowledge.with_cards(cards).with_rivals(rivals))
    return _resume(after, me.but(rings=me.rings.plus(ring)), attacking)


def _buried(cards: Ints, rival: int) -> Ints:
    """A dead warrior's cards leave the game."""
    cards = cards.copy()
    for pile in (RIVAL_CARDS + 2 * rival, RIVAL_CARDS + 2 * rival + 1):
        for card in range(cards.shape[1]):
            cards[SET_ASIDE, card] += cards[pile, card]
            cards[pile, card] = 0
    return cards


def _resume(valuer: Valuer, me: Situation, attacking: bool) -> Values:
    """A defender's next turn is taken to be a whole round away, whatever is chosen."""
    if me.before_move:
        return valuer.evaluate(me.but(phase=START, before_move=False))
    return end_turn(valuer, me.but(duelled=attacking))


def invite(valuer: Valuer, me: Situation, question: EncodedDecision, rival: int) -> Values:
    """A rival who can come is taken to do so, and to bring home a card."""
    rivals = valuer.knowledge.rivals.copy()
    row = rivals[rival]
    row[LIFE] -= 0 if row[AT] == TOWER else rules.HELPER_WOUND
    comes = float(question.duels[rival, HAS_SHIELD, 0]) if row[LIFE] > 0 else 0.0
    alone = NOTHING.adding(cross_alone(valuer, me), 1 - comes)
    if not comes:
        return alone
    _send_home(row)
    helped = valuer.knowing(valuer.knowledge.with_rivals(rivals))
    return alone.adding(enter_forest(helped, me), comes)


def with_helper_home(valuer: Valuer) -> Valuer:
    """A helper leaves the Forest first, so no later phase of the host's finds one there."""
    for rival in range(len(valuer.knowledge.rivals)):
        if valuer.knowledge.rivals[rival, AT] == FOREST:
            rivals = valuer.knowledge.rivals.copy()
            _send_home(rivals[rival])
            return valuer.knowing(valuer.knowledge.with_rivals(rivals))
    return valuer


def _send_home(helper: Ints) -> None:
    owned = helper[RINGS] + helper[RESERVE] + rules.FOREST_RINGS
    helper[AT], helper[RINGS] = helper[CASTLE], rules.MAX_RINGS
    helper[RESERVE] = owned - rules.MAX_RINGS
    helper[HIDDEN + BLUE] += helper[LIFE] >= rules.LIFE_TO_FIGHT


def join(valuer: Valuer, me: Situation) -> Values:
    wound = 0 if me.at == TOWER else rules.HELPER_WOUND
    return enter_forest(valuer, me.but(at=FOREST, life=me.life - wound, rested=False))
