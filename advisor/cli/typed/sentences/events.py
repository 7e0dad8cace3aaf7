"""Sentences about a cursed place's event, and about a monster."""

from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.answers import (
    Steps,
    dice_thrown,
    die_rolled,
    fight_at,
    rings_named,
)
from advisor.cli.typed.sentences.meanings import Token, Word
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.cards import SHIELD, SWORD
from advisor.kalahen.rules.events import CLEAR, EVENTS, VOYAGE, Event, Fight, Spell
from advisor.kalahen.rules.places import NUMBERED
from advisor.kalahen.table import steps
from advisor.locale.messages import tr

EVENT_WORDS = (
    Word.MONSTER,
    Word.POWER,
    Word.FIGHT,
    Word.FLEE,
    Word.SPELL,
    Word.CLEAR,
    Word.VOYAGE,
)


def is_a_sum(tokens: list[Token], position: Position) -> bool:
    return _summed_power(tokens, position) is not None


def power_summed(said: Sentence) -> Steps:
    """`6 + 4`, `4 au dé, donc 10`: numbers that agree on a monster's power."""
    power = _summed_power(said.pop(Word.NUMBER), said.position)
    if power is None:
        raise Ambiguous(tr("those numbers do not agree; give the monster's power, like monster 9"))
    return [steps.MonsterMet(power)]


def _summed_power(tokens: list[Token], position: Position) -> int | None:
    numbers = sorted(token.value for token in tokens if token.word is Word.NUMBER)
    fight = fight_at(position)
    fitting = {
        power: [sorted(it) for it in ((face, power), (face, fight.base, power))]
        for face in fight.die.weights
        for power in [fight.base + face]
    }
    if fight.base and len(numbers) == 2 and fight.base in numbers and sum(numbers) in fitting:
        # `6` and `12` are a face and the power; any other pair with a 6 is a sum.
        return int(sum(numbers))
    return next((power for power, ways in fitting.items() if numbers in ways), None)


def event_met(said: Sentence) -> Steps:
    scene, pending = said.scene, said.position.pending
    if scene.due is Luck.MONSTER:
        wound = said.amount(Word.LIFE) or said.amount(Word.WOUND)
        power = said.number()
        return [] if power is None else [steps.MonsterMet(power, wound, said.has(Word.EXPERIENCE))]
    if scene.due is Luck.VOYAGE:
        return die_rolled(said)
    if scene.due is Luck.EVENT or scene.decision is Decision.SEARCH:
        return _event_itself(said)
    if said.has(Word.SPELL):
        said.pop(Word.COLOUR, Word.ITEM)
        said.amount(Word.ALIKE), said.amount(Word.DIFFERENT), said.amount(Word.RING)
        return die_rolled(said) if scene.due is Luck.WOUND else []
    if scene.due is Luck.POWER:
        if said.has(Word.FLEE) and not said.has(Word.NUMBER):
            return [steps.MonsterMet(0)]
        if said.has(Word.TOTAL) and (total := said.number()) is not None:
            return [steps.MonsterMet(total)]
        is_power = said.has(Word.POWER, Word.MONSTER) and not said.comes_first(
            Word.ROLL, Word.NUMBER
        )
        is_power |= said.comes_first(Word.MONSTER, Word.NUMBER) or said.comes_first(
            Word.POWER, Word.NUMBER
        )
        power = said.number() if is_power and not said.has(Word.DICE) else None
        return die_rolled(said) if power is None else [steps.MonsterMet(power)]
    if scene.decision is Decision.FIGHT and said.has(Word.RING, Word.COLOUR):
        return rings_named(said)
    if said.has(Word.LIFE, Word.GOLD, Word.WOUND):
        raise said.unreadable()
    if said.has(Word.NUMBER) and pending.power is not None and not said.has(Word.ROLL):
        power = said.number()
        return [] if power in (None, pending.power) else [steps.SetValue("power", str(power))]
    return dice_thrown(said) if said.has(Word.ROLL) and pending.power is not None else []


def _event_itself(said: Sentence) -> Steps:
    """The event by its row, or by what it is."""
    if said.position.at not in EVENTS:
        raise said.unreadable()
    column = EVENTS[said.position.at]
    is_row = said.comes_first(Word.NUMBER, next(it for it in EVENT_WORDS if said.has(it)))
    is_named = said.has(Word.CLEAR, Word.VOYAGE) or not said.has(
        Word.RING, Word.ALIKE, Word.DIFFERENT, Word.MONSTER
    )
    if (
        is_row
        and (is_named or said.has(Word.ROLL, Word.DICE, Word.EVENT))
        and not said.has(Word.POWER)
    ):
        said.pop(Word.COLOUR)
        return die_rolled(said)
    if said.has(Word.CLEAR):
        return [steps.EventMet(CLEAR)]
    if said.has(Word.VOYAGE):
        return voyage_met(said)
    if said.has(Word.SPELL):
        return [steps.EventMet(_spell(said, column))]
    power = 0 if said.has(Word.FLEE) else said.number()
    if power is None:
        return [steps.EventMet(next(it for it in column if isinstance(it, Fight)))]
    if not said.has(Word.MONSTER, Word.POWER, Word.FLEE):
        raise Ambiguous(tr("the die, or the power? Say event {n}, or monster {n}", n=power))
    return [steps.MonsterMet(power)]


def voyage_met(said: Sentence) -> Steps:
    to = said.destination(said.position.castle, "")
    if to and to not in NUMBERED:
        raise said.unreadable()
    return [steps.EventMet(VOYAGE), steps.Rolled(int(to))] if to else [steps.EventMet(VOYAGE)]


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
