"""Why an action is not among the legal ones."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.action_words import DECISIONS, KINDS
from advisor.kalahen.engine.chance import roll_name
from advisor.kalahen.engine.describing import describe_option, short_rings_text
from advisor.kalahen.engine.legal import Actions
from advisor.kalahen.engine.notation import VERBS, action_text, parse_action
from advisor.kalahen.engine.state import State, Warrior
from advisor.kalahen.engine.view import View
from advisor.kalahen.position import Decision, Trap
from advisor.kalahen.rules.cards import KEY, SHIELD, TELEPORT, card_label, has_formula, may_take
from advisor.kalahen.rules.places import CASTLES, FOREST, TOWER, place_code
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.locale.figures import either, labelled
from advisor.locale.messages import language, tr, trc, trn
from advisor.reading.errors import BadInput, quoted

_Fault = tuple[object, str]
"""Whether a rule is broken, and the rule."""

_ASKED = {
    Decision.MOVE: (act.Walk, act.Teleport, act.Levitate, act.FaceDragon, act.Attack, act.Pack),
    Decision.SEARCH: (act.Search,),
    Decision.SPELL: (act.Counter,),
    Decision.CARD: (act.Take,),
    Decision.STEAL: (act.Take, act.StealRing),
    Decision.SHOP: (act.Buy,),
    Decision.JOIN: (act.Join,),
    Decision.END: (act.Attack,),
}
"""The actions that belong to a decision even when none of their kind is legal."""
_MOST_SUGGESTED = 4


def refusal(state: State, action: Action, legal: Actions) -> str:
    """One line for the player or the author of a bot."""
    if type(action) not in VERBS:
        return tr("{value} is not an action", value=quoted(action))
    if state.ending:
        return tr("the game is over")
    if state.chance:
        return tr("{roll} comes first", roll=roll_name(state.chance.luck))
    try:
        return labelled(_named(state, action), _reason(state, action, legal))
    except (AttributeError, TypeError, ValueError):
        return tr("{value} is malformed; return one of the actions offered", value=quoted(action))


def _named(state: State, action: Action) -> str:
    """The notation is English, so another language has words for any action that makes sense."""
    notation = action_text(action)
    if language() == "en":
        return notation
    if isinstance(action, act.Keep):
        # Its description would set it against the dice on the table, which it does not match.
        return KINDS[act.Keep]()
    with suppress(BadInput):
        if parse_action(notation) == action:
            return describe_option(action, View(state, state.actor, Random(0)).position())
    return notation


def _reason(state: State, action: Action, legal: Actions) -> str:
    decision = state.pending.decision
    if isinstance(action, act.Pass) and state.pending.acted:
        return tr(
            "a pass allows no action, so after attacking, drinking or discarding you must move"
        )
    alike = [other for other in legal if type(other) is type(action)]
    if not alike and not isinstance(action, (act.Drink, act.Discard, *_ASKED.get(decision, ()))):
        kinds = [KINDS[kind]() for kind in dict.fromkeys(map(type, legal))]
        return tr(
            "the decision now is {decision}; use {kinds}",
            decision=DECISIONS[decision](),
            kinds=either(kinds),
        )
    for broken, rule in _faults(state, state.warriors[state.actor], action):
        if broken:
            return rule
    choices = ", ".join(_named(state, other) for other in (alike or legal)[:_MOST_SUGGESTED])
    return tr("this is not open to you; the choices include {choices}", choices=choices)


def _faults(state: State, me: Warrior, action: Action) -> Iterator[_Fault]:
    weak = me.life < rules.LIFE_TO_FIGHT, tr("this takes {life} life", life=rules.LIFE_TO_FIGHT)
    if isinstance(action, act.Teleport | act.Levitate | act.Counter | act.Spend):
        yield not me.rings.covers(action.rings), _rings_carried(me)
    match action:
        case act.Walk() | act.Teleport() | act.Levitate():
            yield from _move_faults(state, me, action)
        case act.Search():
            yield weak
        case act.FaceDragon():
            yield me.at != me.castle, tr("the dragon waits at your castle")
            yield not has_formula(me.stored_cards), tr("bring a whole formula home first")
            yield weak
        case act.Attack(rival):
            yield state.duelled, tr("you have had this turn's duel")
            yield rival == me.attacked, tr("you attacked this rival last turn")
            yield weak
            yield True, tr("no such rival stands here")
        case act.Pack(rings):
            yield me.at != me.castle, tr("the reserve is at your castle")
            yield (
                rings.size > rules.MAX_RINGS,
                tr("nobody carries over {most} rings", most=rules.MAX_RINGS),
            )
            yield rings == me.rings, tr("you carry these already")
            yield not me.rings.plus(me.stored_rings).covers(rings), tr("you do not own these rings")
        case act.Drink(potion):
            yield potion not in me.cards, tr("you carry no such potion")
            yield state.actor != state.turn, tr("potions are drunk on your own turn")
            yield me.life == rules.MAX_LIFE, tr("your life is full")
        case act.Discard():
            yield not state.rules.discard, tr("the house rules forbid discarding")
        case act.Counter():
            yield True, tr("this does not counter the spell")
        case act.Spend(rings):
            yield (
                rings.size > rules.MAX_FIGHT_RINGS,
                tr("the limit is {most} rings", most=rules.MAX_FIGHT_RINGS),
            )
        case act.TakeRings():
            yield True, trn("{count} ring is due", "the rings due are {count}", state.pending.due)
        case act.Keep():
            yield not state.pending.rerolls_left, tr("no reroll is left")
            yield True, tr("these dice are not on the table")
        case act.Take(card):
            yield card not in state.pending.offer, tr("this card is not on offer")
            too_many = not may_take(card, me.cards + me.stored_cards)
            yield too_many and card.series, tr("the limit is {most} series", most=rules.MAX_SERIES)
            yield too_many, tr("the limit is one {card}", card=card_label(card))
            yield card == TELEPORT, tr("a teleport card cannot be stolen")
        case act.Buy(rings, life):
            yield (
                me.rings.size + rings.size > rules.MAX_RINGS,
                tr("the limit is {most} rings", most=rules.MAX_RINGS),
            )
            yield (
                me.life + life > rules.MAX_LIFE,
                tr("the limit is {most} life", most=rules.MAX_LIFE),
            )
            cost = rules.price(rings.size) + rules.price(life)
            yield (
                cost > me.gold,
                tr("this costs {cost} gold, and you have {gold}", cost=cost, gold=me.gold),
            )
        case act.Join():
            yield SHIELD not in me.cards, tr("the Crystal Bridge takes a shield")
            yield True, tr("the journey would take your last life")


def _rings_carried(me: Warrior) -> str:
    if not me.rings.size:
        return tr("you carry no rings")
    return trc("refusal", "you carry {rings}", rings=short_rings_text(me.rings))


def _move_faults(
    state: State, me: Warrior, move: act.Walk | act.Teleport | act.Levitate
) -> Iterator[_Fault]:
    to = move.to
    yield to in CASTLES and to != me.castle, tr("nobody enters another castle")
    yield to == me.at, tr("you are there already")
    if to == FOREST:
        on_foot = me.at == TOWER and isinstance(move, act.Walk)
        yield not on_foot, tr("the Forest is reached on foot from the Tower")
        yield SHIELD not in me.cards, tr("the Crystal Bridge takes a shield")
    if isinstance(move, act.Teleport):
        yield TOWER in (me.at, to), tr("teleporting neither reaches nor leaves the Tower")
        paid = (
            TELEPORT in me.cards
            if move.rings == NO_RINGS
            else move.rings.size == rules.TELEPORT_RINGS
        )
        yield (
            not paid,
            tr("teleporting takes its card or {rings} rings", rings=rules.TELEPORT_RINGS),
        )
        return
    road = state.board.exits[me.at].get(to)
    yield (
        road is None,
        tr("no road joins {start} and {end}", start=place_code(me.at), end=place_code(to)),
    )
    yield to == TOWER and KEY not in me.cards, tr("the Tower takes a key")
    if isinstance(move, act.Levitate):
        yield not state.rules.levitation, tr("levitation is not in play")
        yield True, tr("levitating takes {rings} rings", rings=rules.LEVITATION_RINGS)
    assert road
    yield Trap(road.ends, blocks_bridge=True) in state.traps, tr("the bridge is blocked")
    yield (
        True,
        tr("a monster bars the road, and fighting takes {life} life", life=rules.LIFE_TO_FIGHT),
    )
