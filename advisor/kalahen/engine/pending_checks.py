"""A position's pending decision: filling in what goes unsaid, and refusing the impossible."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from advisor.kalahen import rules
from advisor.kalahen.engine.variant import REAL_GAME, Variant
from advisor.kalahen.position import (
    DUELLISTS,
    Chest,
    Decision,
    Foe,
    Goods,
    Pending,
    Position,
    Rival,
)
from advisor.kalahen.rules.board import may_enter
from advisor.kalahen.rules.cards import KEY, has_formula
from advisor.kalahen.rules.events import EVENTS, Fight, Spell
from advisor.kalahen.rules.places import CHESTS, CURSED, FOREST, GATES, VILLAGES, place_code
from advisor.kalahen.rules.rings import handfuls
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

_Need = tuple[object, Callable[[], str]]
"""Something that must be true, and what to tell the player, worded only when it is not."""


def settled(position: Position, variant: Variant = REAL_GAME) -> Position:
    """The position with all that its pending decision implies; an impossible one is refused."""
    pending = _completed(position.pending, position)
    position = replace(position, pending=pending)
    for holds, advice in _needs(position):
        if not holds:
            raise BadInput(
                tr(
                    "[pending] {decision} is impossible here: {advice}",
                    decision=pending.decision,
                    advice=advice(),
                )
            )
    chests = dict(position.chests)
    rivals = tuple(_placed(rival, position) for rival in position.rivals)
    if variant.listed_chests:
        chests = {place: position.chest(place)._replace(seen=True) for place in CHESTS}
    if pending.decision is Decision.CARD:
        chests[position.at] = Chest(pending.offer, seen=True)
    if pending.decision is Decision.STEAL:
        rivals = tuple(
            rival._replace(cards=pending.offer, hidden=0, backs=())
            if rival.castle == pending.rival
            else rival
            for rival in rivals
        )
    return replace(position, chests=chests, rivals=rivals)


def _placed(rival: Rival, position: Position) -> Rival:
    """A partner in a crossing is in the Forest. Anyone else seen there has since gone home."""
    pending = position.pending
    if rival.castle == pending.rival and (pending.guest or position.at == FOREST):
        return rival._replace(at=FOREST)
    return rival._replace(at=rival.castle) if rival.at == FOREST else rival


def _completed(pending: Pending, position: Position) -> Pending:
    """Fill in what a player may leave unsaid."""
    decision = pending.decision
    acted = decision is Decision.MOVE and (pending.acted or pending.duelled is not None)
    pending = pending._replace(acted=acted)
    if pending.foe is Foe.DRAGON and pending.power is None:
        return pending._replace(power=rules.DRAGON_POWER)
    if pending.foe is Foe.WANDERER and not pending.monster:
        alike = (card for card in position.deck.monsters if card.power == pending.power)
        return pending._replace(monster=next(alike, None))
    if pending.foe is Foe.SATYRS:
        goods = pending.stake or (Goods.RING if pending.staked.size else Goods.GOLD)
        staked = handfuls(position.rings, 1)[:1] if goods is Goods.RING else ()
        ring = pending.staked if pending.staked.size or not staked else staked[0]
        return pending._replace(stake=goods, staked=ring)
    if decision is Decision.CARD and not pending.offer:
        return pending._replace(offer=position.chest(position.at).cards)
    if decision is Decision.STEAL:
        known = (rival.cards for rival in position.rivals if rival.castle == pending.rival)
        offer = pending.offer or next(known, ())
        return pending._replace(foe=pending.foe or Foe.DEFENDER, offer=offer)
    if decision is Decision.RINGS and not pending.due:
        usual = {FOREST: rules.FOREST_RINGS, position.castle: rules.MAGICIAN_RINGS}
        return pending._replace(due=usual.get(position.at, 0))
    return pending._replace(guest=True) if decision is Decision.JOIN else pending


def _needs(position: Position) -> Iterator[_Need]:
    pending, at, house = position.pending, position.at, position.rules
    home = at == position.castle
    castles = [rival.castle for rival in position.rivals]
    if pending.rival:
        yield (
            pending.rival in castles,
            lambda: tr("name a rival, and list {castle} in [[rivals]]", castle=pending.rival),
        )
    yield pending.rival or not pending.guest, lambda: tr("name a rival, and list it in [[rivals]]")
    helping = at == FOREST or pending.decision in (Decision.JOIN, Decision.PACK)
    yield (
        helping or not pending.guest,
        lambda: tr("remove guest, which is for a helper in the Forest"),
    )
    match pending.decision:
        case Decision.CASTLE | Decision.PACK:
            yield home, lambda: tr("the warrior is at {at}, not at home", at=place_code(at))
        case Decision.RINGS:
            yield from _ring_needs(position)
        case Decision.MOVE | Decision.END:
            yield at != FOREST, lambda: tr("nobody stays in the Forest")
        case Decision.SEARCH | Decision.CARD:
            yield at in CHESTS, lambda: tr("there is no chest at {at}", at=place_code(at))
            if pending.decision is Decision.CARD:
                yield _fit(position)
        case Decision.SPELL:
            yield (
                at in CURSED and pending.event,
                lambda: tr("give the event's row at a cursed place"),
            )
            spell = EVENTS[at][(pending.event or 0) - 1]
            yield (
                isinstance(spell, Spell),
                lambda: tr(
                    "event {event} is no spell at {at}", event=pending.event, at=place_code(at)
                ),
            )
            yield _fit(position)
        case Decision.FIGHT | Decision.THROW | Decision.STEAL:
            yield from _fight_needs(position)
        case Decision.SHOP:
            yield at in VILLAGES, lambda: tr("{at} is not a village", at=place_code(at))
        case Decision.STAKE:
            yield from _satyr_needs(position)
        case Decision.TRAP:
            yield house.traps, lambda: tr("turn traps on in [rules]")
        case Decision.INVITE | Decision.JOIN:
            yield house.collaboration, lambda: tr("turn collaboration on in [rules]")
            host = position.rival(pending.rival).at if pending.guest else at
            yield host == FOREST, lambda: tr("whoever calls for help must be at the forest")
    if pending.decision not in (Decision.FIGHT, Decision.THROW, Decision.STEAL):
        yield pending.foe is None and pending.power is None, lambda: tr("remove foe and power")
        yield at == FOREST or pending.guest or not pending.rival, lambda: tr("remove rival")
    yield pending.decision is Decision.THROW or not pending.dice, lambda: tr("remove dice")
    yield (
        pending.decision is Decision.THROW or not pending.spent,
        lambda: tr("remove spent, or add dice"),
    )
    yield (
        pending.decision in (Decision.CARD, Decision.STEAL) or not pending.offer,
        lambda: tr("remove offer"),
    )


def _fit(position: Position) -> _Need:
    least = rules.LIFE_TO_FIGHT
    return position.life >= least, lambda: tr(
        "nobody searches or fights below {least} life", least=least
    )


def _ring_needs(position: Position) -> Iterator[_Need]:
    due = position.pending.due
    if position.at in GATES:
        room = rules.MAX_RINGS - position.rings.size
        yield (
            0 < due <= room,
            lambda: tr("give the rings due, of which {room} can be carried", room=room),
        )
    elif position.at == FOREST:
        yield (
            due == rules.FOREST_RINGS,
            lambda: tr("the Forest gives {rings} rings", rings=rules.FOREST_RINGS),
        )
    else:
        yield (
            position.at == position.castle,
            lambda: tr("no rings are given at {at}", at=place_code(position.at)),
        )
        usual = (rules.MAGICIAN_RINGS, rules.START_RINGS)
        yield (
            due in usual,
            lambda: tr(
                "due is {home} on coming home, or {start} at the start",
                home=usual[0],
                start=usual[1],
            ),
        )
        yield (
            due == usual[0] or not position.rings.size,
            lambda: tr("a warrior starts with no other rings"),
        )


def _satyr_needs(position: Position) -> Iterator[_Need]:
    yield (
        position.at in GATES,
        lambda: tr("the Satyrs are at the gates, not at {at}", at=place_code(position.at)),
    )
    yield position.rules.satyrs, lambda: tr("turn satyrs on in [rules]")


def _fight_needs(position: Position) -> Iterator[_Need]:
    pending, at = position.pending, position.at
    foe, decision = pending.foe, pending.decision
    yield decision is not Decision.THROW or pending.dice, lambda: tr("give the dice")
    if foe in DUELLISTS or decision is Decision.STEAL:
        yield foe in DUELLISTS and pending.rival, lambda: tr("name the rival in the duel")
        rival = position.rival(pending.rival)
        yield (
            rival.at == at,
            lambda: tr(
                "rival {castle} is at {there}, not at {at}",
                castle=rival.castle,
                there=place_code(rival.at),
                at=place_code(at),
            ),
        )
        answering = foe is Foe.ATTACKER and decision is Decision.THROW
        yield (
            not answering or pending.power is not None,
            lambda: tr("give the attacker's total as power"),
        )
        yield answering or pending.power is None, lambda: tr("no total is known yet; remove power")
        yield _fit(position)
        return
    yield pending.power is not None, lambda: tr("give the power")
    if foe is Foe.SATYRS:
        yield from _satyr_needs(position)
        yield (
            decision is Decision.THROW and not pending.spent,
            lambda: tr("no rings are spent on the Satyrs"),
        )
        yield pending.power in rules.D10.weights, lambda: tr("the Satyrs' target is 0 to 9")
        held = {Goods.LIFE: position.life - 1, Goods.GOLD: position.gold}
        has_ring = pending.staked.size == 1 and position.rings.covers(pending.staked)
        yield (
            held.get(pending.stake or Goods.RING, has_ring),
            lambda: tr("stake something that you can spare"),
        )
        return
    yield _fit(position)
    if foe is Foe.DRAGON:
        yield (
            at == position.castle and has_formula(position.owned),
            lambda: tr("bring a formula home first"),
        )
        yield (
            pending.power == rules.DRAGON_POWER,
            lambda: tr("the dragon's power is {power}", power=rules.DRAGON_POWER),
        )
    elif foe is Foe.WANDERER:
        toward = pending.toward or at
        open_road = may_enter(toward, position.castle, KEY in position.cards)
        yield (
            toward in position.board.exits[at] and open_road,
            lambda: tr("set toward to the road's far end"),
        )
        yield (
            pending.monster,
            lambda: tr("no monster's card has power {power}; give its wound", power=pending.power),
        )
    else:
        yield at in CURSED, lambda: tr("no monster guards {at}", at=place_code(at))
        events = EVENTS[at] if pending.event is None else [EVENTS[at][pending.event - 1]]
        powers = [p for event in events if isinstance(event, Fight) for p in event.powers.weights]
        yield (
            powers,
            lambda: tr("event {event} is no fight at {at}", event=pending.event, at=place_code(at)),
        )
        yield (
            pending.power in powers,
            lambda: tr("the power there is {least} to {most}", least=min(powers), most=max(powers)),
        )
