"""Reading a position's `[pending]` table: a decision in mid-turn."""

from advisor.kalahen import rules
from advisor.kalahen.position import Decision, Foe, Goods, Pending, Position
from advisor.kalahen.rules.cards import parse_card
from advisor.kalahen.rules.deck import Monster
from advisor.kalahen.rules.events import EVENTS, Fight, Spell, parse_row
from advisor.kalahen.rules.places import (
    CASTLE_NAMES,
    CURSED,
    FOREST,
    GATES,
    PLACE_NAMES,
    place_code,
)
from advisor.kalahen.rules.rings import NO_RINGS, parse_rings
from advisor.kalahen.rules.special_dice import REROLLS, parse_roll
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.names import Vocabulary
from advisor.reading.sections import Section

PENDING_KEYS = {
    "decision": (),
    "event": ("événement",),
    "foe": ("ennemi",),
    "power": ("puissance",),
    "spent": ("dépensés",),
    "dice": ("dés",),
    "rerolls_left": ("relances",),
    "offer": ("offre", "cards", "cartes"),
    "due": ("dus",),
    "rival": (),
    "rival_spent": (),
    "toward": ("vers",),
    "stake": ("gage",),
    "staked": (),
    "wound": ("perte",),
    "experience": (),
    "duelled": (),
    "before_move": (),
    "guest": ("invité",),
    "acted": ("agi",),
}
_MAX_TOTAL = 999

_FOE_NAMES = Vocabulary("foe", {foe: (foe.value,) for foe in Foe})
_STAKE_NAMES = Vocabulary("stake", {goods: (goods.value,) for goods in Goods})
_DECISION_NAMES = Vocabulary("decision", {decision: (decision.value,) for decision in Decision})


def pending_from(section: Section, position: Position) -> Pending:
    """The decision that the table describes; one that it does not name follows from its keys."""
    at = position.at
    with section.at("event"):
        if "event" in section and at not in CURSED:
            raise BadInput(
                tr("there are no events at {place}; set at to a cursed place", place=place_code(at))
            )
    with section.at("dice"):
        dice = parse_roll(" ".join(section.items("dice", str))) if "dice" in section else ()
    pending = Pending(
        event=section.get("event", lambda text: parse_row(text, at), None),
        foe=section.get("foe", _FOE_NAMES.parse, None),
        power=section.whole("power", 0, _MAX_TOTAL) if "power" in section else None,
        spent=section.whole("spent", 0, rules.MAX_FIGHT_RINGS, 0),
        dice=dice,
        rerolls_left=section.whole("rerolls_left", 0, REROLLS, REROLLS),
        offer=tuple(sorted(section.items("offer", parse_card))),
        due=section.whole("due", 0, rules.FOREST_RINGS, 0),
        rival=section.get("rival", CASTLE_NAMES.parse, None),
        rival_spent=section.whole("rival_spent", 0, rules.MAX_FIGHT_RINGS, 0),
        toward=section.get("toward", PLACE_NAMES.parse, None),
        stake=section.get("stake", _STAKE_NAMES.parse, None),
        staked=section.get("staked", parse_rings, NO_RINGS),
        monster=_monster(section),
        duelled=section.get("duelled", CASTLE_NAMES.parse, None),
        before_move=section.flag("before_move"),
        guest=section.flag("guest"),
        acted=section.flag("acted"),
    )
    decision = section.get("decision", _DECISION_NAMES.parse, None)
    with section.at("decision"):
        decision = decision or _implied_decision(pending, position)
    if decision in (Decision.FIGHT, Decision.THROW) and pending.foe is None:
        pending = pending._replace(foe=_implied_foe(pending, position))
    return pending._replace(decision=decision)


def _monster(section: Section) -> Monster | None:
    if "wound" not in section and "experience" not in section:
        return None
    power = section.whole("power", 0, rules.MAX_POWER)
    return Monster(power, section.whole("wound", 0, rules.MAX_LIFE), section.flag("experience"))


def _implied_decision(pending: Pending, position: Position) -> Decision:
    if pending.offer:
        return Decision.STEAL if pending.rival and position.at != FOREST else Decision.CARD
    if pending.dice:
        return Decision.THROW
    if pending.power is not None or pending.foe:
        return Decision.FIGHT
    if pending.event is not None:
        event = EVENTS[position.at][pending.event - 1]
        if isinstance(event, Fight):
            raise BadInput(tr("event {row} is a fight; add the monster's power", row=pending.event))
        if not isinstance(event, Spell):
            raise BadInput(
                tr("event {row} opens a chest; list its cards under offer", row=pending.event)
            )
        return Decision.SPELL
    return Decision.RINGS if pending.due else Decision.MOVE


def _implied_foe(pending: Pending, position: Position) -> Foe:
    if pending.toward:
        return Foe.WANDERER
    if pending.rival:
        return Foe.DEFENDER if pending.power is None else Foe.ATTACKER
    if position.at in GATES:
        return Foe.SATYRS
    return Foe.DRAGON if position.at == position.castle else Foe.MONSTER
