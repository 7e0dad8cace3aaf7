"""Why an action is not among the legal ones."""

from collections.abc import Iterator

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.legal import Actions
from advisor.kalahen.engine.notation import VERBS, action_text
from advisor.kalahen.engine.state import State, Warrior
from advisor.kalahen.position import Decision, Trap
from advisor.kalahen.rules.cards import KEY, SHIELD, TELEPORT, has_formula, may_take
from advisor.kalahen.rules.places import CASTLES, FOREST, TOWER
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.reading.errors import quoted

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
        return f"{quoted(action)} is not an action"
    if state.ending:
        return "the game is over"
    if state.chance:
        return f"the roll for {state.chance.luck} comes first"
    try:
        return f"{action_text(action)}: {_reason(state, action, legal)}"
    except (AttributeError, TypeError, ValueError):
        return f"{quoted(action)} is malformed; return one of the actions offered"


def _reason(state: State, action: Action, legal: Actions) -> str:
    decision = state.pending.decision
    if isinstance(action, act.Pass) and state.pending.acted:
        return "a pass allows no action, so after attacking, drinking or discarding you must move"
    alike = [other for other in legal if type(other) is type(action)]
    if not alike and not isinstance(action, (act.Drink, act.Discard, *_ASKED.get(decision, ()))):
        verbs = dict.fromkeys(VERBS[type(other)] for other in legal)
        return f"the decision now is {decision}; use {' or '.join(verbs)}"
    for broken, rule in _faults(state, state.warriors[state.actor], action):
        if broken:
            return rule
    choices = ", ".join(map(action_text, (alike or legal)[:_MOST_SUGGESTED]))
    return f"this is not open to you; the choices include {choices}"


def _faults(state: State, me: Warrior, action: Action) -> Iterator[_Fault]:
    weak = me.life < rules.LIFE_TO_FIGHT, f"this takes {rules.LIFE_TO_FIGHT} life"
    if isinstance(action, act.Teleport | act.Levitate | act.Counter | act.Spend):
        yield not me.rings.covers(action.rings), f"you carry {me.rings.text() or 'no rings'}"
    match action:
        case act.Walk() | act.Teleport() | act.Levitate():
            yield from _move_faults(state, me, action)
        case act.Search():
            yield weak
        case act.FaceDragon():
            yield me.at != me.castle, "the dragon waits at your castle"
            yield not has_formula(me.stored_cards), "bring a whole formula home first"
            yield weak
        case act.Attack(rival):
            yield state.duelled, "you have had this turn's duel"
            yield rival == me.attacked, "you attacked this rival last turn"
            yield weak
            yield True, "no such rival stands here"
        case act.Pack(rings):
            yield me.at != me.castle, "the reserve is at your castle"
            yield rings.size > rules.MAX_RINGS, f"nobody carries over {rules.MAX_RINGS} rings"
            yield rings == me.rings, "you carry these already"
            yield not me.rings.plus(me.stored_rings).covers(rings), "you do not own these rings"
        case act.Drink(potion):
            yield potion not in me.cards, "you carry no such potion"
            yield state.actor != state.turn, "potions are drunk on your own turn"
            yield me.life == rules.MAX_LIFE, "your life is full"
        case act.Discard():
            yield not state.rules.discard, "the house rules forbid discarding"
        case act.Counter():
            yield True, "this does not counter the spell"
        case act.Spend(rings):
            yield rings.size > rules.MAX_FIGHT_RINGS, f"the limit is {rules.MAX_FIGHT_RINGS} rings"
        case act.TakeRings():
            yield True, f"the rings due are {state.pending.due}"
        case act.Keep():
            yield not state.pending.rerolls_left, "no reroll is left"
            yield True, "these dice are not on the table"
        case act.Take(card):
            yield card not in state.pending.offer, "this card is not on offer"
            limit = f"{rules.MAX_SERIES} series" if card.series else f"one {card}"
            yield not may_take(card, me.cards + me.stored_cards), f"the limit is {limit}"
            yield card == TELEPORT, "a teleport card cannot be stolen"
        case act.Buy(rings, life):
            yield (
                me.rings.size + rings.size > rules.MAX_RINGS,
                f"the limit is {rules.MAX_RINGS} rings",
            )
            yield me.life + life > rules.MAX_LIFE, f"the limit is {rules.MAX_LIFE} life"
            cost = rules.price(rings.size) + rules.price(life)
            yield cost > me.gold, f"this costs {cost} gold, and you have {me.gold}"
        case act.Join():
            yield SHIELD not in me.cards, "the Crystal Bridge takes a shield"
            yield True, "the journey would take your last life"


def _move_faults(
    state: State, me: Warrior, move: act.Walk | act.Teleport | act.Levitate
) -> Iterator[_Fault]:
    to = move.to
    yield to in CASTLES and to != me.castle, "nobody enters another castle"
    yield to == me.at, "you are there already"
    if to == FOREST:
        on_foot = me.at == TOWER and isinstance(move, act.Walk)
        yield not on_foot, "the Forest is reached on foot from the Tower"
        yield SHIELD not in me.cards, "the Crystal Bridge takes a shield"
    if isinstance(move, act.Teleport):
        yield TOWER in (me.at, to), "teleporting neither reaches nor leaves the Tower"
        paid = (
            TELEPORT in me.cards
            if move.rings == NO_RINGS
            else move.rings.size == rules.TELEPORT_RINGS
        )
        yield not paid, f"teleporting takes its card or {rules.TELEPORT_RINGS} rings"
        return
    road = state.board.exits[me.at].get(to)
    yield road is None, f"no road joins {me.at} and {to}"
    yield to == TOWER and KEY not in me.cards, "the Tower takes a key"
    if isinstance(move, act.Levitate):
        yield not state.rules.levitation, "levitation is not in play"
        yield True, f"levitating takes {rules.LEVITATION_RINGS} rings"
    assert road
    yield Trap(road.ends, blocks_bridge=True) in state.traps, "the bridge is blocked"
    yield True, f"a monster bars the road, and fighting takes {rules.LIFE_TO_FIGHT} life"
