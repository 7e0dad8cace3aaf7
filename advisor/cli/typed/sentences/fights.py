"""The verbs of a fight: attacking, countering, keeping dice, losing."""

from advisor.cli.typed.line_parts import Ambiguous, among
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
from advisor.cli.typed.sentences.meanings import VALUES, Link, Word
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.cli.typed.sentences.statements import statement
from advisor.kalahen import actions as act
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.special_dice import DICE, Roll, without
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Due, ListChange
from advisor.locale.messages import tr

_BEFORE_A_DUEL = (Decision.SEARCH, Decision.SHOP, Decision.STAKE, Decision.TRAP)
"""What an attack declines, since it comes last in a turn."""


def read_attack(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    castle = said.castle()
    if scene.decision is Decision.FIGHT and castle in (None, scene.opponent):
        if said.has(Word.RING, Word.COLOUR):
            said.pop(Word.ITEM)
            return [with_rings(act.Spend, said.rings())]
        if said.has_only(Word.WE, Word.ME, Word.FIGHT, Word.ATTACK) and not scene.acted:
            raise Ambiguous(tr("with which rings? Give their colours, or say none"))
        return statement(said) if said.has(Word.MONSTER) else []
    is_free = scene.decision in (Decision.MOVE, Decision.END) or (
        scene.decision in _BEFORE_A_DUEL and said.has(Word.ATTACK)
    )
    if said.has(Word.DRAGON) and scene.decision in BEFORE_A_MOVE:
        begun: Steps = [act.FaceDragon()]
    elif castle or (is_free and not said.has(Word.MONSTER)):
        here = [rival.castle for rival in position.rivals if rival.at == position.at]
        if not said.has(Word.WE, Word.ATTACK) or (not castle and len(here) != 1):
            raise Ambiguous(tr("who attacks whom? Say it like attack C, or attacked by C"))
        declined = [act.Decline()] if scene.decision in _BEFORE_A_DUEL else []
        begun = [*declined, act.Attack(castle or here[0])]
    else:
        return statement(said)
    return (
        [*begun, with_rings(act.Spend, said.rings())] if said.has(Word.RING, Word.COLOUR) else begun
    )


def read_counter(said: Sentence) -> Steps:
    if said.scene.acted and not said.left(*VALUES) and said.scene.decision is not Decision.SPELL:
        return []  # `un anneau vert, contré`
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
        said.has(Word.ALL)
        and not but
        and [it.value for it in numbers] == [DICE]
        and numbers[0].typed.lower() != "threes"
    ):
        said.drop(numbers)  # `all three`
        return dice
    is_spelt = len(numbers) == 1 and numbers[0].typed.isalpha()
    kinds = said.left(Word.PIPS, Word.DIGITS)
    if len(numbers) == 1 and not kinds and not is_plural and numbers[0].word is Word.NUMBER:
        # `j'en relance 2` and `reroll two` may count the dice.
        counts = is_spelt or any(Link.TO in it.links for it in said.left(Word.KEEP, Word.REROLL))
        if counts:
            raise which
    if is_spelt and kinds and not is_plural and kinds[0].typed.endswith("s"):
        # `the two pips` is one die or two, by what lies on the table.
        of_kind = [face for face in dice if (face < 0) == (kinds[0].word is Word.PIPS)]
        is_plural = len(of_kind) == numbers[0].value > 1
        if is_plural and kinds[0].word is Word.PIPS and -numbers[0].value in dice:
            raise which
    if is_spelt and is_plural and kinds:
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
    has_kind = said.has(Word.DIGITS, Word.PIPS, Word.FACE)
    alike = tuple(it for it in dice if it == face or (it == -face and not has_kind))
    if face == DICE and token.typed.lower() != "threes":
        return dice if len(alike) != 2 or token.typed.isalpha() else ()
    return alike if len(alike) > 1 else ()


def _on_table(named: Roll, dice: Roll, said: Sentence) -> Roll:
    """A number that no digit shows is the die with so many pips."""
    rest, found = list(dice), []
    for face in named if not said.has(Word.DIGITS, Word.PIPS, Word.FACE) else ():
        if (
            face in dice
            and -face in dice
            and named.count(face) < dice.count(face) + dice.count(-face)
        ):
            raise Ambiguous(tr("the digit or the pips? Write {n} or {n}p, like keep {n}p", n=face))
    for face in named:
        is_pips = face > 0 and face not in rest and -face in rest and not said.has(Word.DIGITS)
        found.append(-face if is_pips else face)
        if found[-1] in rest:
            rest.remove(found[-1])
    return among(tuple(sorted(found)), dice)
