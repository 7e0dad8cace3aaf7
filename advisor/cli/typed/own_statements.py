"""A sentence that reports what is so, not what the player did: a die, a monster, a chest."""

from advisor.cli.typed.choice_clauses import NAME_THE_GOODS, NAME_THE_RINGS, RingAction, ring_stake
from advisor.cli.typed.clauses import Ambiguous
from advisor.cli.typed.meanings import Link, Word
from advisor.cli.typed.sentence import RingsNamed, Sentence
from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.engine import reports
from advisor.kalahen.engine.chance import ADDED_TO_WOUND, Luck
from advisor.kalahen.files.traps import parse_trap
from advisor.kalahen.position import Decision, Goods, Trap
from advisor.kalahen.rules.cards import POTION, SHIELD, SWORD
from advisor.kalahen.rules.events import CLEAR, EVENTS, VOYAGE, WOUNDS, Event, Fight, Spell
from advisor.kalahen.rules.places import NUMBERED, TERRAINS, place_text
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Amount, BestOf, Choice, Due, FollowStep, ListChange
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.reading.numbers import parse_whole

Steps = list[FollowStep]
RING_ACTIONS: dict[Decision | None, RingAction] = {
    Decision.RINGS: act.TakeRings,
    Decision.PACK: act.Pack,
    Decision.FIGHT: act.Spend,
    Decision.SPELL: act.Counter,
}
BEFORE_A_MOVE = (
    *(Decision.MOVE, Decision.END, Decision.SHOP),
    *(Decision.STAKE, Decision.TRAP, Decision.SEARCH),
)
"""The decisions at which the next move may be told."""
_EVENT_WORDS = (
    Word.MONSTER,
    Word.POWER,
    Word.FIGHT,
    Word.FLEE,
    Word.SPELL,
    Word.CLEAR,
    Word.VOYAGE,
)


def statement(said: Sentence) -> Steps:
    """What a sentence with no telling verb reports, by its nouns and by what is due."""
    scene, due = said.scene, said.scene.due
    if said.has(Word.TRAP) or (
        scene.decision is Decision.TRAP and said.has(Word.MONSTER, Word.BRIDGE)
    ):
        return traps(said)
    if said.has(Word.MARKER) or (said.has(Word.TERRAIN) and not said.has(Word.NUMBER, Word.WE)):
        return markers(said)
    if due is Due.SAW and not (said.has(*_EVENT_WORDS) and not said.has(Word.ITEM, Word.SERIES)):
        return cards_seen(said)
    if due is Due.LOST:
        return loot_lost(said)
    if said.has(*_EVENT_WORDS):
        return _event(said)
    if said.has(Word.ITEM, Word.SERIES, Word.PARCHMENT) and scene.decision is not Decision.SHOP:
        return _cards(said)
    if said.has(Word.LIFE, Word.GOLD, Word.EXPERIENCE, Word.ITEM):
        return _life_or_gold(said)
    if said.has(Word.RING, Word.COLOUR):
        return _rings(said)
    if due is Luck.DICE or scene.decision in (Decision.FIGHT, Decision.THROW):
        return _dice(said)
    if isinstance(due, Luck) or (scene.decision is Decision.SEARCH and said.has(Word.NUMBER)):
        return die_rolled(said)
    if due in (Due.SPENT, Due.TOTAL) and not said.has(Word.WE):
        return duel_number(said)
    return _place_or_rival(said)


def with_rings(kind: RingAction, named: RingsNamed | None) -> Choice:
    if named is None:
        if kind is not act.Counter:
            raise BadInput(NAME_THE_RINGS())
        return BestOf(kind)
    if named.colours.size:
        return kind(named.colours)
    return BestOf(kind, parse_whole(named.number, 0, rules.MAX_RINGS))


def purchase(said: Sentence) -> Steps:
    """At a village a potion is so much life, and a price only confirms what was bought."""
    said.amount(Word.GOLD)
    life, rings = said.amount(Word.LIFE), said.rings()
    potions = [token for token in said.left(Word.ITEM) if token.value == POTION]
    said.drop(potions)
    if life is None and (potions or said.has(Word.HEAL, Word.LIFE)):
        life = said.number() or (1 if potions else None)
    elif rings is None and (count := said.number()) is not None:
        rings = RingsNamed(count, NO_RINGS)
    if not life and not (rings and rings.number):
        raise BadInput(NAME_THE_GOODS())
    if rings and not rings.colours.size:
        return [BestOf(act.Buy, parse_whole(rings.number, 0, rules.MAX_RINGS), life=life or 0)]
    return [act.Buy(rings.colours if rings else NO_RINGS, life or 0)]


def stake(said: Sentence) -> Steps:
    for word, goods in ((Word.LIFE, Goods.LIFE), (Word.GOLD, Goods.GOLD)):
        if said.has(word):
            parse_whole(said.amount(word) or 1, 1, 1)
            return [act.Stake(goods)]
    rings = said.rings()
    if rings is None or rings.number != 1:
        raise Ambiguous(tr("what do you stake? Say life, gold or a ring's colour"))
    return [
        act.Stake(Goods.RING, rings.colours) if rings.colours.size else ring_stake(said.position)
    ]


def card_or_ring(said: Sentence) -> Steps:
    """What the player takes from a chest or from a beaten rival."""
    scene = said.scene
    said.castle()
    if said.has(Word.RING, Word.COLOUR) and not said.has(Word.ITEM, Word.SERIES):
        rings = said.rings()
        if rings is None or rings.colours.size != 1:
            raise Ambiguous(tr("which ring? Give its colour"))
        return [act.StealRing(rings.colours)]
    offer = scene.expected if scene.due is Due.SAW else said.position.pending.offer
    cards = said.cards(offer, new_series=scene.due is Due.SAW)
    if len(cards) != 1:
        said.require_used()
        raise Ambiguous(tr("which card do you take? Name one"))
    return [act.Take(cards[0])]


def markers(said: Sentence) -> Steps:
    terrains = said.terrains() or (list(TERRAINS) if said.has(Word.ALL) else [])
    colours = [token.value for token in said.pop(Word.COLOUR)][-1:]
    if not terrains:
        if said.scene.flipped:
            return []
        raise Ambiguous(tr("which marker? Say it like mountain red"))
    if not colours and not said.has(Word.DANGEROUS, Word.SAFE):
        if not said.has(Word.FLIP, Word.RETURN, Word.MARKER):
            raise Ambiguous(tr("what of that terrain? Say it like mountain red, or flip mountain"))
        return [steps.FlipMarkers(frozenset(terrains) - said.scene.flipped)]
    if colours not in ([], ["red"], ["green"]):
        raise BadInput(tr("a marker is red or green"))
    is_dangerous = colours == ["red"] if colours else said.has(Word.DANGEROUS)
    if is_dangerous != bool(said.pop(Word.NOT)):
        return [steps.SetMarkers(ListChange(added=tuple(terrains)))]
    return [steps.SetMarkers(ListChange(removed=tuple(terrains)))]


def traps(said: Sentence, *, own: bool = True) -> Steps:
    """`un piège entre 1 et 5`, `je bloque le pont 1-5`, `le piège de A-V1 à 2-5`."""
    position = said.position
    places = [place for place, _ in said.places(position.castle)]
    if len(places) not in (2, 4):
        raise Ambiguous(tr("on which road? Name its two ends, like trap A-V1"))
    trap = parse_trap(
        "-".join(places[-2:]) + (":bridge" if said.has(Word.BRIDGE) else ""), position.board
    )
    first = parse_trap("-".join(places[:2]), position.board)
    placed: Trap = next((it for it in position.traps if it.road == first.road), first)
    if said.has(Word.REMOVE):
        return [steps.SetTraps(ListChange(removed=(placed,)))]
    lifted = (placed,) if len(places) == 4 else ()
    if own and said.scene.decision is Decision.TRAP:
        return [act.SetTrap(trap, *lifted)]
    return [steps.SetTraps(ListChange((trap,), lifted))]


def cards_seen(said: Sentence) -> Steps:
    is_gone = bool(said.pop(Word.NOT, Word.EXCEPT)) or said.has(Word.REMOVE, Word.GO)
    said.drop([it for it in said.left(Word.PLACE) if it.value == said.position.at])
    cards = tuple(said.cards(said.scene.expected, new_series=True))
    if cards and is_gone:
        return [steps.CardsSeen(ListChange(removed=cards))]
    if said.has(Word.SAME):
        return [steps.CardsSeen(ListChange(cards))]
    if not cards and said.has(Word.PARCHMENT) and not said.left(Word.UNKNOWN):
        raise Ambiguous(tr("which parchment? Give its series and its stars, like owl 2"))
    if cards or said.has(Word.NOTHING) or (is_gone and said.has(Word.CARD)):
        return [steps.CardsSeen(ListChange(cards, whole=True))]
    if is_gone:
        raise said.unreadable()
    return []


def loot_lost(said: Sentence) -> Steps:
    """What a duel's winner took from the player."""
    position = said.position
    if said.pop(Word.NOT, Word.NOTHING):
        return [reports.RivalSteals(None)]
    if cards := said.cards(position.cards):
        return [reports.RivalSteals(card) for card in cards]
    rings = said.rings()
    if rings and rings.colours.size != 1:
        raise Ambiguous(tr("which ring? Give its colour"))
    return [reports.RivalSteals(rings.colours)] if rings else []


def die_rolled(said: Sentence) -> Steps:
    scene = said.scene
    if scene.due is Luck.VOYAGE:
        to = said.destination(said.position.castle, "")
        if to and to not in NUMBERED:
            raise BadInput(tr("no voyage leads to {place}", place=place_text(to)))
        return [steps.Rolled(int(to))] if to else []
    faces = [-token.value for token in said.pop(Word.FACE)] if scene.due is Luck.WOUND else []
    face = faces[0] if len(faces) == 1 else said.number()
    if face is None:
        return []
    is_face = said.has(Word.ROLL, Word.DICE)
    if scene.due is Luck.MONSTER or (scene.due is Luck.POWER and not is_face):
        return [steps.MonsterMet(face)]
    return life_lost(said, face) if said.has(Word.WOUND) and not is_face else [steps.Rolled(face)]


def duel_number(said: Sentence) -> Steps:
    """The other duellist's rings or total."""
    if said.pop(Word.NOT, Word.NOTHING, Word.NO) and said.scene.due is Due.SPENT:
        return [reports.RivalSpends(0)]
    if rings := said.rings():
        total = said.number()
        spent: Steps = [reports.RivalSpends(rings.number)] if said.scene.due is Due.SPENT else []
        return spent + ([] if total is None else [reports.RivalTotals(total)])
    number = said.number()
    if number is None:
        return []
    is_total = said.has(Word.ROLL, Word.TOTAL) or number > rules.MAX_FIGHT_RINGS
    if is_total or said.scene.due is Due.TOTAL:
        return [reports.RivalTotals(number)]
    return [reports.RivalSpends(number)]


def life_lost(said: Sentence, loss: int) -> Steps:
    scene = said.scene
    if scene.due is Luck.FOREST:
        return [steps.Rolled(loss)]
    at = said.position.at
    in_search = scene.decision in (Decision.THROW, Decision.SPELL) and not scene.opponent
    if scene.due is Luck.WOUND or (in_search and at in ADDED_TO_WOUND):
        parse_whole(loss, min(WOUNDS[at].weights), max(WOUNDS[at].weights))
        return [steps.Rolled(loss - ADDED_TO_WOUND[at], Luck.WOUND)]
    return changed(said, Word.LIFE, -loss)


def changed(said: Sentence, unit: Word, change: int) -> Steps:
    """A gain or a loss, unless it may be the one that the rules have just applied."""
    scene = said.scene
    counted = scene.counted[unit is Word.GOLD]
    if counted * change > 0 and scene.acted:
        return []
    if counted * change > 0 or scene.opponent:
        raise Ambiguous(
            tr("your own steps are counted for you; for a further change, say life -1 or gold +5")
        )
    return [steps.SetNumber("gold" if unit is Word.GOLD else "life", Amount(change, relative=True))]


def _event(said: Sentence) -> Steps:
    scene, pending = said.scene, said.position.pending
    if scene.due is Luck.MONSTER:
        wound = said.amount(Word.LIFE) or said.amount(Word.WOUND)
        power = said.number()
        return [] if power is None else [steps.MonsterMet(power, wound, said.has(Word.EXPERIENCE))]
    if scene.due is Luck.VOYAGE:
        return die_rolled(said)
    if scene.due is Luck.EVENT or scene.decision is Decision.SEARCH:
        return _event_met(said)
    if said.has(Word.SPELL):
        said.pop(Word.COLOUR, Word.ITEM)
        said.amount(Word.ALIKE), said.amount(Word.DIFFERENT), said.amount(Word.RING)
        return die_rolled(said) if scene.due is Luck.WOUND else []
    if scene.due is Luck.POWER:
        if said.has(Word.FLEE) and not said.has(Word.NUMBER):
            return [steps.MonsterMet(0)]
        is_power = said.has(Word.POWER, Word.MONSTER) and not said.comes_first(
            Word.ROLL, Word.NUMBER
        )
        is_power |= said.comes_first(Word.MONSTER, Word.NUMBER) or said.comes_first(
            Word.POWER, Word.NUMBER
        )
        power = said.number() if is_power and not said.has(Word.DICE) else None
        return die_rolled(said) if power is None else [steps.MonsterMet(power)]
    if scene.decision is Decision.FIGHT and said.has(Word.RING, Word.COLOUR):
        return _rings(said)
    if said.has(Word.NUMBER) and pending.power is not None and not said.has(Word.ROLL):
        power = said.number()
        return [] if power in (None, pending.power) else [steps.SetValue("power", str(power))]
    return _dice(said) if said.has(Word.ROLL) and pending.power is not None else []


def _event_met(said: Sentence) -> Steps:
    """The event by its row, or by what it is."""
    if said.position.at not in EVENTS:
        raise said.unreadable()
    column = EVENTS[said.position.at]
    is_row = said.comes_first(Word.NUMBER, next(it for it in _EVENT_WORDS if said.has(it)))
    if is_row and said.has(Word.ROLL, Word.DICE, Word.EVENT) and not said.has(Word.POWER):
        said.pop(Word.COLOUR)
        return die_rolled(said)
    if said.has(Word.CLEAR):
        return [steps.EventMet(CLEAR)]
    if said.has(Word.VOYAGE):
        to = said.destination(said.position.castle, "")
        return [steps.EventMet(VOYAGE), *([steps.Rolled(int(to))] if to and to in NUMBERED else [])]
    if said.has(Word.SPELL):
        return [steps.EventMet(_spell(said, column))]
    power = 0 if said.has(Word.FLEE) else said.number()
    if power is None:
        return [steps.EventMet(next(it for it in column if isinstance(it, Fight)))]
    if not said.has(Word.MONSTER, Word.POWER, Word.FLEE):
        raise Ambiguous(tr("the die, or the power? Say event {n}, or monster {n}", n=power))
    return [steps.MonsterMet(power)]


def _spell(said: Sentence, column: tuple[Event, ...]) -> Spell:
    spells = {event for event in column if isinstance(event, Spell)}
    items = {token.value for token in said.pop(Word.ITEM)}
    if said.has(Word.ALIKE, Word.DIFFERENT):
        said.pop(Word.NUMBER)
        alike = said.has(Word.ALIKE)
        spells = {it for it in spells if len(it.prices) > 1 and alike == (max(it.prices[0]) > 1)}
    elif (rings := said.rings()) and rings.colours.size:
        spells = {it for it in spells if rings.colours in it.prices}
    if items:
        weapons = (SWORD.kind in items, SHIELD.kind in items)
        spells = {it for it in spells if (it.sword, it.shield) == weapons}
    if len(spells) != 1:
        raise Ambiguous(tr("which spell? Give the die that you rolled for the event"))
    return spells.pop()


def _cards(said: Sentence) -> Steps:
    position, decision = said.position, said.scene.decision
    if decision in (Decision.CARD, Decision.STEAL) and not said.has(Word.SEE, Word.CHEST):
        return card_or_ring(said)
    if decision is Decision.SPELL and not said.has(Word.HAVE):
        said.pop(Word.ITEM)
        return [with_rings(act.Counter, said.rings())]
    if said.has(Word.CHEST):
        number = said.amount(Word.CHEST)
        named = [token.value for token in said.pop(Word.PLACE, Word.TERRAIN)]
        cards = tuple(said.cards(new_series=True))
        place = str(number or next(iter(named), position.at))
        return [steps.SetChest(place, ListChange(cards, whole=True))]
    if not said.has(Word.HAVE) or said.has(Word.SEE, Word.ROLL):
        raise said.unreadable()
    new = tuple(card for card in said.cards(position.cards) if card not in position.cards)
    return [steps.SetCards(ListChange(new))]


def _life_or_gold(said: Sentence) -> Steps:
    scene = said.scene
    is_state = said.has(Word.HAVE, Word.BE, Word.SEE) and not said.has(Word.ROLL)
    if not is_state and scene.decision in (Decision.SHOP, Decision.STAKE):
        return purchase(said) if scene.decision is Decision.SHOP else stake(said)
    unit = next((it for it in (Word.LIFE, Word.GOLD, Word.EXPERIENCE) if said.has(it)), None)
    amount = (said.amount(unit) or said.number()) if unit else None
    if unit is None or amount is None or said.has(Word.PLUS):
        raise said.unreadable()
    lucks = (Luck.GOLD,) if unit is Word.GOLD else (Luck.HEALING, Luck.WOUND, Luck.FOREST)
    if scene.due in lucks and not is_state:
        is_loss = scene.due is Luck.WOUND and not said.has(Word.ROLL, Word.DICE)
        return life_lost(said, amount) if is_loss else [steps.Rolled(amount)]
    if scene.due in lucks:
        raise Ambiguous(tr("the die, or what you have in all? Give the die's face first"))
    if said.has(Word.ROLL, Word.WOUND):
        raise said.unreadable()
    if unit is Word.EXPERIENCE:
        return [steps.SetNumber("experience", Amount(amount))]
    return [steps.SetNumber("gold" if unit is Word.GOLD else "life", Amount(amount))]


def _rings(said: Sentence) -> Steps:
    scene, decision = said.scene, said.scene.decision
    if scene.due in (Due.SPENT, Due.TOTAL) and not said.has(Word.WE):
        return duel_number(said)
    if said.has(Word.HAVE) and not said.has(Word.ROLL) and decision is not Decision.RINGS:
        rings = said.rings()
        if decision in RING_ACTIONS or rings is None or rings.number != rings.colours.size:
            raise Ambiguous(tr("to use rings, name them; to correct yours, say it like rings rry"))
        change = ListChange(tuple(rings.colours.colours()), whole=True)
        return [steps.SetRings(change, stored=said.has(Word.STORE, Word.HOME))]
    if decision is Decision.FIGHT:
        spent = with_rings(act.Spend, said.rings())
        return [spent, *(_dice(said) if said.left(Word.NUMBER, Word.FACE) else [])]
    if decision in RING_ACTIONS:
        return [with_rings(RING_ACTIONS[decision], said.rings())]
    readers = {Decision.SHOP: purchase, Decision.STAKE: stake, Decision.STEAL: card_or_ring}
    if decision is None or decision not in readers:
        raise said.unreadable()
    return readers[decision](said)


def _dice(said: Sentence) -> Steps:
    is_bare = not said.has(Word.ROLL, Word.DICE, Word.PIPS, Word.FACE, Word.DIGITS, Word.RING)
    if said.scene.decision is Decision.FIGHT and is_bare and len(said.left(Word.NUMBER)) == 1:
        return [with_rings(act.Spend, RingsNamed(said.number() or 0, NO_RINGS))]
    if said.has(Word.TOTAL) and len(said.left(Word.NUMBER, Word.FACE)) == 1:
        if said.scene.acted:
            said.number()
            return []
        raise BadInput(tr("give each of the dice, 1 to 3, like 3 2 1p"))
    dice = said.dice()
    return [steps.Thrown(dice)] if dice else []


def _place_or_rival(said: Sentence) -> Steps:
    position, decision = said.position, said.scene.decision
    if said.has(Word.TURN):
        said.castle()
        return []
    if said.has(Word.ALONE) and decision is Decision.INVITE:
        return [act.Decline()]
    if decision is Decision.INVITE and (castle := said.castle()):
        return [act.Invite(castle)]
    is_count = any(Link.TO not in token.links for token in said.left(Word.NUMBER))
    if decision is Decision.SHOP and is_count and not said.has(Word.BE, Word.ROLL):
        return purchase(said)
    if decision not in BEFORE_A_MOVE or said.has(Word.ROLL, Word.DICE, Word.HAVE, Word.SEE):
        return []
    if said.has(Word.DRAGON):
        return [act.FaceDragon()]
    if said.has(Word.BE) and any(position.at in it.value for it in said.left(Word.SOMEWHERE)):
        return []
    to = said.destination(position.castle, position.at)
    if to is None or to == position.at:
        return []
    if not said.has(Word.BE):
        return [act.Walk(to)]
    if to in position.board.exits.get(position.at, {}):
        raise Ambiguous(tr("a move, or a correction? Say walk {place}, or at {place}", place=to))
    return [steps.RestartTurn(to)]
