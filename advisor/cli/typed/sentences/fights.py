"""The verbs of a fight: attacking, countering, keeping dice, losing."""

from advisor.cli.typed.clauses import Ambiguous, among
from advisor.cli.typed.sentences.answers import (
    BEFORE_A_MOVE,
    Steps,
    changed,
    life_lost,
    loot_lost,
    no_reading,
    with_rings,
)
from advisor.cli.typed.sentences.dice import dice_in
from advisor.cli.typed.sentences.meanings import Link, Word
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.cli.typed.sentences.statements import statement
from advisor.kalahen import actions as act
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.special_dice import DICE, Roll, without
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Due, ListChange
from advisor.locale.messages import tr


def read_attack(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    castle = said.castle()
    if scene.decision is Decision.FIGHT and castle in (None, scene.opponent):
        if said.has(Word.RING, Word.COLOUR):
            said.pop(Word.ITEM)
            return [with_rings(act.Spend, said.rings())]
        return statement(said) if said.has(Word.MONSTER) else []
    if said.has(Word.DRAGON) and scene.decision in BEFORE_A_MOVE:
        begun: Steps = [act.FaceDragon()]
    elif castle or (scene.decision in (Decision.MOVE, Decision.END) and not said.has(Word.MONSTER)):
        here = [rival.castle for rival in position.rivals if rival.at == position.at]
        if not said.has(Word.WE, Word.ATTACK) or (not castle and len(here) != 1):
            raise Ambiguous(tr("who attacks whom? Say it like attack C, or attacked by C"))
        begun = [act.Attack(castle or here[0])]
    else:
        return statement(said)
    return (
        [*begun, with_rings(act.Spend, said.rings())] if said.has(Word.RING, Word.COLOUR) else begun
    )


def read_counter(said: Sentence) -> Steps:
    if said.scene.decision is not Decision.SPELL:
        return (
            read_attack(said)
            if said.has(Word.MONSTER, Word.DRAGON, Word.CASTLE)
            else no_reading(said)
        )
    said.pop(Word.ITEM)
    return [with_rings(act.Counter, said.rings())]


def read_lose(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    said.castle()
    if scene.due is Due.LOST and not said.has(Word.LIFE):
        return loot_lost(said)
    if (gold := said.amount(Word.GOLD)) is not None:
        return changed(said, Word.GOLD, -gold)
    if said.has(Word.ITEM, Word.SERIES):
        return [steps.SetCards(ListChange(removed=tuple(said.cards(position.cards))))]
    if said.has(Word.RING, Word.COLOUR):
        rings = said.rings()
        if rings is None or not rings.colours.size or scene.acted:
            raise Ambiguous(tr("to use rings, name them; to correct yours, say it like rings rry"))
        return [steps.SetRings(ListChange(removed=tuple(rings.colours.colours())))]
    if (life := said.amount(Word.LIFE) or said.number()) is not None:
        return life_lost(said, life)
    if scene.decision is Decision.THROW:
        return [act.Keep(position.pending.dice)]
    return [act.Decline()] if scene.decision is Decision.SPELL else []


def kept_dice(said: Sentence) -> Roll:
    """What stays on the table, whether the sentence keeps dice or rerolls them."""
    dice = said.position.pending.dice
    named = _dice_named(said, dice)
    return without(dice, named) if said.deed() is Word.REROLL else named


def _dice_named(said: Sentence, dice: Roll) -> Roll:
    which = Ambiguous(tr("which dice? Name their faces, like keep 3 3 or reroll 1p"))
    but, numbers = said.pop(Word.EXCEPT), said.left(Word.NUMBER, Word.FACE)
    count = said.amount(Word.DICE, before_only=True, at_most=DICE)
    is_plural = said.has(Word.ALL) or any(
        Link.PLURAL in token.links or token.typed.lower() in ("ones", "twos", "threes")
        for token in numbers
    )
    if count == DICE and not but:
        return dice
    if (
        len(numbers) == 1
        and is_plural
        and said.has(Word.PIPS, Word.DIGITS)
        and numbers[0].typed.isalpha()
    ):
        count, numbers = said.number(), []  # `les deux chiffres` counts them.
    if len(numbers) == 1 and count is None and is_plural:
        named = _plural(said, dice) if not but else _on_table(dice_in(said), dice, said)
    elif said.left(Word.NUMBER, Word.FACE):
        named = _on_table(dice_in(said), dice, said)
    elif said.has(Word.PIPS, Word.DIGITS):
        named = tuple(face for face in dice if (face < 0) == said.has(Word.PIPS))
    else:
        is_whole = said.has(Word.ALL, Word.TOTAL) or (said.deed() is Word.KEEP and not count)
        named = dice if is_whole and not said.has(Word.OTHERS) else ()
    if not named or count not in (None, len(named)):
        said.require_used()
        raise which
    return without(dice, named) if but else named


def _plural(said: Sentence, dice: Roll) -> Roll:
    """`les 3` is all three dice, or the threes; nothing if it could be either."""
    token = said.left(Word.NUMBER, Word.FACE)[0]
    (face,) = dice_in(said)
    alike = tuple(it for it in dice if it == face)
    if face == DICE and token.typed.lower() != "threes":
        return dice if len(alike) != 2 or token.typed.isalpha() else ()
    return alike if len(alike) > 1 else ()


def _on_table(named: Roll, dice: Roll, said: Sentence) -> Roll:
    """A number that no digit shows is the die with so many pips."""
    rest, found = list(dice), []
    for face in named:
        is_pips = face > 0 and face not in rest and -face in rest and not said.has(Word.DIGITS)
        found.append(-face if is_pips else face)
        if found[-1] in rest:
            rest.remove(found[-1])
    return among(tuple(sorted(found)), dice)
