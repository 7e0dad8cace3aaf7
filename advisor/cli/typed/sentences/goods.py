"""The verbs of taking, keeping, using and leaving rings, cards and gold."""

from advisor.cli.typed.choice_clauses import no_to
from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.answers import (
    BEFORE_A_MOVE,
    RING_ACTIONS,
    WAIVED,
    Steps,
    assent,
    card_or_ring,
    changed,
    has_item,
    loot_lost,
    no_reading,
    purchase,
    rings_chosen,
    stake,
    with_rings,
)
from advisor.cli.typed.sentences.fights import kept_dice, read_counter, read_lose
from advisor.cli.typed.sentences.markers import traps
from advisor.cli.typed.sentences.meanings import VALUES, Word
from advisor.cli.typed.sentences.moves import read_drink, read_fly, read_go
from advisor.cli.typed.sentences.sentence import RingsNamed, Sentence
from advisor.cli.typed.sentences.statements import statement
from advisor.kalahen import actions as act
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.cards import POTION, SHIELD, SWORD, TELEPORT
from advisor.kalahen.rules.events import EVENTS, Spell
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Due
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


def read_take(said: Sentence) -> Steps:
    scene, decision = said.scene, said.scene.decision
    is_hurt = scene.due in (Luck.WOUND, Luck.FOREST) and said.has(Word.NUMBER)
    if is_hurt or said.has(Word.WOUND, Word.SPELL):
        return read_lose(said)
    if said.has(Word.OK, Word.NEXT) and not said.left(*VALUES):
        return assent(said)
    if scene.due is Due.LOST:
        return loot_lost(said)
    if scene.due is Due.SAW or decision in (Decision.CARD, Decision.STEAL):
        return card_or_ring(said)
    if said.has(Word.ROAD, Word.PLACE, Word.TERRAIN, Word.BRIDGE, Word.SOMEWHERE, Word.HOME):
        return read_go(said)
    if decision is Decision.SHOP:
        return purchase(said)
    if decision is Decision.THROW:
        return read_keep(said)
    if has_item(said, POTION):
        return read_drink(said)
    if decision is Decision.RINGS:
        return rings_chosen(said)
    if decision in RING_ACTIONS:
        return [with_rings(RING_ACTIONS[decision], said.rings())]
    if said.has(Word.GOLD, Word.LIFE) and not said.has(Word.ITEM, Word.SERIES):
        return read_gain(said)
    return read_carry(said) if said.has(Word.STORE) else no_reading(said)


def read_keep(said: Sentence) -> Steps:
    scene, decision = said.scene, said.scene.decision
    is_reroll = said.deed() is Word.REROLL
    if decision is Decision.THROW:
        return [act.Keep(kept_dice(said))]
    if scene.acted and decision not in (
        Decision.CARD,
        Decision.STEAL,
        Decision.SPELL,
        Decision.FIGHT,
    ):
        said.rings()  # `je contre avec les bleus et je garde les rouges`
    if scene.due is Luck.DICE or (
        scene.acted
        and not said.has(Word.ITEM, Word.SERIES)
        and not (decision and said.has(Word.RING))
    ):
        said.pop(Word.NUMBER, Word.FACE)  # This spells out what was said of the other dice.
        return []
    if decision in (Decision.FIGHT, Decision.SPELL, Decision.SHOP) and not is_reroll:
        assert decision
        kept = Rings.of(token.value for token in said.pop(Word.COLOUR))
        if kept.size and (decision is not Decision.SPELL or _may_pay_without(said, kept)):
            raise Ambiguous(tr("which rings? Give their colours, or press Enter for the advice"))
        return [no_to(decision)]
    return no_reading(said) if is_reroll else read_take(said)


def _may_pay_without(said: Sentence, kept: Rings) -> bool:
    """Whether the spell could be countered with other colours than those kept."""
    position = said.position
    others = Rings.of(it for it in position.rings.colours() if it not in kept.colours())
    spell = EVENTS[position.at][(position.pending.event or 1) - 1]
    return isinstance(spell, Spell) and any(map(others.covers, spell.prices))


def read_use(said: Sentence) -> Steps:
    decision = said.scene.decision
    if said.has(Word.TRAP, Word.BRIDGE) or decision is Decision.TRAP:
        return traps(said)
    is_move = said.has(Word.PLACE, Word.SOMEWHERE, Word.HOME) and not said.has(Word.LIFE, Word.GOLD)
    if (
        decision is Decision.MOVE
        and is_move
        and not said.has(Word.STORE, Word.SERIES)
        and (said.has(Word.PUT) != said.has(Word.RING, Word.COLOUR))
    ):
        return read_go(said)
    if decision is Decision.STAKE:
        return stake(said)
    if decision is Decision.SHOP and said.has(Word.RING, Word.COLOUR, Word.LIFE):
        return purchase(said)
    if has_item(said, POTION):
        return read_drink(said)
    if has_item(said, TELEPORT.kind):
        return read_fly(said)
    said.drop([it for it in said.left(Word.ITEM) if it.value in (SWORD.kind, SHIELD.kind)])
    if said.has(Word.LIFE, Word.GOLD):
        return statement(said) if said.has(Word.PUT) else read_lose(said)
    if decision is Decision.SPELL:
        return read_counter(said)
    if decision is Decision.FIGHT and said.left(Word.RING, Word.COLOUR, Word.NUMBER):
        return [with_rings(act.Spend, said.rings() or RingsNamed(said.number() or 0, NO_RINGS))]
    return no_reading(said) if said.has(Word.RING, Word.COLOUR, Word.STORE) else []


def read_gain(said: Sentence) -> Steps:
    scene = said.scene
    if said.has(Word.RING, Word.COLOUR) and scene.decision in RING_ACTIONS:
        return read_take(said)
    if (
        said.has(Word.COLOUR)
        and scene.decision is Decision.MOVE
        and not scene.acted
        and (rings := said.rings())
    ):
        return [steps.SetRings(steps.ListChange(tuple(rings.colours.colours())))]
    if said.has(Word.ITEM, Word.SERIES) and scene.decision is not Decision.MOVE:
        return read_take(said)
    if scene.decision is Decision.SHOP and said.has(Word.LIFE) and not scene.acted:
        return purchase(said)
    for unit, luck in ((Word.GOLD, Luck.GOLD), (Word.LIFE, Luck.HEALING)):
        amount = said.amount(unit)
        if amount is None and scene.due is luck:
            amount = said.number()
        if amount is not None:
            return [steps.Rolled(amount)] if scene.due is luck else changed(said, unit, amount)
    said.castle()
    if said.comes_first(Word.DRAGON, Word.BEAT) and scene.decision is Decision.MOVE:
        return []  # `le dragon l'a battu`
    if scene.due is Due.SAW or scene.acted or scene.decision in (Decision.STEAL, Decision.CARD):
        return []
    raise BadInput(tr("the dice tell who wins: give them as they fell"))


def read_steal(said: Sentence) -> Steps:
    return loot_lost(said) if said.scene.due is Due.LOST else card_or_ring(said)


def read_carry(said: Sentence) -> Steps:
    if said.has(Word.ITEM, Word.SERIES, Word.PARCHMENT):
        return card_or_ring(said)
    if said.has(Word.STORE):
        raise Ambiguous(tr("name all the rings that you carry away, like pack rrb"))
    kind = act.TakeRings if said.scene.decision is Decision.RINGS else act.Pack
    return [with_rings(kind, said.rings())]


def read_deposit(said: Sentence) -> Steps:
    """Parchments are deposited by themselves at home."""
    position = said.position
    if said.has(Word.RING, Word.COLOUR):
        rings = said.rings()
        if rings is None or not rings.colours.size or not position.rings.covers(rings.colours):
            raise Ambiguous(tr("name all the rings that you carry away, like pack rrb"))
        if said.scene.decision is Decision.PACK:
            return [act.Pack(position.rings.plus(position.stored_rings).minus(rings.colours))]
        return [act.Pack(position.rings.minus(rings.colours))]
    if said.scene.decision in WAIVED and not said.left(*VALUES) and not said.has(Word.PARCHMENT):
        return [act.Decline()]
    if position.at != position.castle:
        if said.has(Word.HOME) and said.scene.decision in BEFORE_A_MOVE:
            said.pop(Word.SERIES, Word.NUMBER)
            return read_go(said)
        return no_reading(said)
    said.pop(Word.SERIES, Word.NUMBER)
    return []


def read_discard(said: Sentence) -> Steps:
    series = said.pop(Word.SERIES)
    return [act.Discard(series[0].value)] if len(series) == 1 else no_reading(said)
