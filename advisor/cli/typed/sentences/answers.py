"""What several readings share: rings, cards, purchases, a die's face and a loss of life."""

from collections.abc import Mapping

from advisor.cli.typed.choice_clauses import (
    NAME_THE_GOODS,
    NAME_THE_RINGS,
    NOT_YES_OR_NO,
    YES,
    RingAction,
    ring_stake,
)
from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.dice import dice_thrown_in
from advisor.cli.typed.sentences.meanings import Token, Tone, Word
from advisor.cli.typed.sentences.sentence import RingsNamed, Sentence
from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.engine import reports
from advisor.kalahen.engine.chance import ADDED_TO_WOUND, Luck
from advisor.kalahen.position import Decision, Goods, Position
from advisor.kalahen.rules.cards import POTION
from advisor.kalahen.rules.events import EVENTS, WOUNDS, Fight
from advisor.kalahen.rules.places import NUMBERED, place_text
from advisor.kalahen.rules.rings import NO_RINGS, Rings
from advisor.kalahen.rules.special_dice import DICE
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Advised, Amount, BestOf, Choice, Due, FollowStep, ListChange
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput
from advisor.reading.names import fold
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
"""The decisions at which the next move may be made."""
DECLINED_BY: Mapping[Decision | None, tuple[Word, ...]] = {
    Decision.SEARCH: (Word.SEARCH, Word.STOP, Word.STAY, Word.GAIN, Word.TAKE),
    Decision.SPELL: (Word.COUNTER, Word.USE, Word.PUT),
    Decision.FIGHT: (Word.USE, Word.TAKE, Word.PUT, Word.FIGHT, Word.ATTACK, Word.COUNTER),
    Decision.CARD: (Word.TAKE, Word.KEEP),
    Decision.STEAL: (Word.TAKE, Word.STEAL),
    Decision.SHOP: (Word.BUY, Word.TAKE, Word.USE),
    Decision.STAKE: (Word.STAKE, Word.USE, Word.PUT),
    Decision.TRAP: (Word.PUT, Word.USE),
    Decision.INVITE: (Word.INVITE,),
    Decision.JOIN: (Word.JOIN, Word.GO),
    Decision.END: (Word.ATTACK, Word.FIGHT, Word.DRINK),
    Decision.PACK: (Word.CARRY, Word.TAKE),
}
"""The decisions that may be declined, and the verbs whose denial does so."""
_BOUGHT = ("acheté", "bought", "pris", "took")
"""Rings that are in the hand already have colours, which the advice must not choose."""
_OF_A_FACE = (Word.PIPS, Word.DIGITS, Word.FACE)
WAIVED = tuple(set(DECLINED_BY) - {Decision.FIGHT, Decision.PACK})
"""Those at which to pass or to stop is to decline."""

INSTEAD = Message("instead of your last line? Say undo first, then say it again")


def is_past(token: Token) -> bool:
    return token.word is Word.BE and bool({"etait", "was"} & set(fold(token.typed).split()))


def no_reading(said: Sentence) -> Steps:
    raise said.unreadable()


def has_item(said: Sentence, kind: str) -> bool:
    return any(token.value == kind for token in said.left(Word.ITEM))


def assent(said: Sentence) -> Steps:
    decision = said.scene.decision
    if said.scene.due is Due.JOINED:
        return [reports.RivalAnswers(True)]
    if said.implies(Word.STOP) and (decision is Decision.THROW or decision in WAIVED):
        raise Ambiguous(tr("the advice, or nothing more? Press Enter for the advice, or say stop"))
    if not said.has(Word.YES) and not (said.implies(Word.YES) and decision in YES):
        return [Advised(runner_up=said.has(Word.NEXT))]
    if decision is None or decision not in YES:
        raise BadInput(NOT_YES_OR_NO())
    return [YES[decision]]


def with_rings(kind: RingAction, named: RingsNamed | None) -> Choice:
    if named is None:
        if kind is not act.Counter:
            raise Ambiguous(NAME_THE_RINGS())
        return BestOf(kind)
    if named.colours.size:
        return kind(named.colours)
    return BestOf(kind, parse_whole(named.number, 0, rules.MAX_RINGS))


def purchase(said: Sentence) -> Steps:
    """At a village a potion is so much life, and a price only confirms what was bought."""
    gold = said.amount(Word.GOLD)
    life, rings = said.amount(Word.LIFE), said.rings()
    potions = [token for token in said.left(Word.ITEM) if token.value == POTION]
    said.drop(potions)
    if life is None and (potions or said.has(Word.HEAL, Word.LIFE)):
        missing = rules.MAX_LIFE - said.position.life if said.has_tone(Tone.FULL) else None
        life = said.number() or missing or _bought_for(gold) or (1 if potions else None)
    elif rings is None and (count := said.number()) is not None:
        if said.position.life < rules.MAX_LIFE:
            raise Ambiguous(NAME_THE_GOODS())
        rings = RingsNamed(count, NO_RINGS)
    if not life and not (rings and rings.number):
        if said.scene.decision is not Decision.SHOP and said.scene.acted:
            return []  # `je vais au village acheter des anneaux` only says why.
        raise Ambiguous(NAME_THE_GOODS())
    if rings and rings.number == 1 and not life and not said.has(Word.NUMBER):
        # `10 PO de rouges` names the colour, and the price tells how many.
        count = _bought_for(gold) or 1
        rings = RingsNamed(count, Rings.of(rings.colours.colours() * count))
    if rings and not rings.colours.size:
        if any(token.typed.lower() in _BOUGHT for token in said.left(Word.BUY, Word.TAKE)):
            raise Ambiguous(tr("which rings? Give their colours, or press Enter for the advice"))
        return [BestOf(act.Buy, parse_whole(rings.number, 0, rules.MAX_RINGS), life=life or 0)]
    return [act.Buy(rings.colours if rings else NO_RINGS, life or 0)]


def _bought_for(gold: int | None) -> int | None:
    """The most rings, or life, that cost just so much."""
    counts = (count for count in range(rules.MAX_LIFE, 0, -1) if rules.price(count) == gold)
    return next(counts, None)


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


def cards_seen(said: Sentence) -> Steps:
    is_gone = bool(said.pop(Word.NOT, Word.EXCEPT)) or said.has(Word.REMOVE, Word.GO)
    said.drop([it for it in said.left(Word.PLACE) if it.value == said.position.at])
    count = said.heading(Word.CARD, Word.PARCHMENT)
    cards = tuple(said.cards(said.scene.expected, new_series=True))
    if (count or 0) > len(cards) and not said.left(Word.UNKNOWN):
        raise Ambiguous(tr("which cards? Name each of them, like key owl1 potion3"))
    is_unnamed = said.count(Word.PARCHMENT) > sum(bool(card.series) for card in cards)
    if is_unnamed and not said.left(Word.UNKNOWN):
        raise Ambiguous(tr("which parchment? Give its series and its stars, like owl 2"))
    if cards and is_gone:
        return [steps.CardsSeen(ListChange(removed=cards))]
    if said.has(Word.SAME):
        return [steps.CardsSeen(ListChange(cards))]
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


def fight_at(position: Position) -> Fight:
    """All the monsters of one place have the same dice for their power."""
    return next(event for event in EVENTS[position.at] if isinstance(event, Fight))


def die_rolled(said: Sentence) -> Steps:
    scene = said.scene
    if scene.due is Luck.VOYAGE:
        to = said.destination(said.position.castle, "")
        if to and to not in NUMBERED:
            raise BadInput(tr("no voyage leads to {place}", place=place_text(to)))
        return [steps.Rolled(int(to))] if to else []
    faces = [-token.value for token in said.pop(Word.FACE)] if scene.due is Luck.WOUND else []
    if scene.due is Luck.EVENT and [it.value for it in said.left(Word.NUMBER)] == [0, 10]:
        said.drop(said.left(Word.NUMBER)[:1])
    face = faces[0] if len(faces) == 1 else said.number()
    if face is None:
        return []
    is_face = said.has(Word.ROLL, Word.DICE)
    if scene.due is Luck.POWER and not is_face and not said.has(Word.TOTAL):
        fight = fight_at(said.position)
        is_face = face < min(fight.powers.weights)
        if not is_face and fight.base and face in fight.die.weights:
            raise Ambiguous(tr("the die, or the power? Say rolled {n}, or monster {n}", n=face))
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
    if unit is Word.LIFE:
        change = min(change, rules.MAX_LIFE - said.position.life)
    counted = scene.counted[unit is Word.GOLD]
    if counted * change > 0 and scene.acted:
        return []
    if counted * change > 0 or scene.opponent:
        raise Ambiguous(
            tr("your own steps are counted for you; for a further change, say life -1 or gold +5")
        )
    return [steps.SetNumber("gold" if unit is Word.GOLD else "life", Amount(change, relative=True))]


def rings_named(said: Sentence) -> Steps:
    scene, decision = said.scene, said.scene.decision
    if scene.due in (Due.SPENT, Due.TOTAL) and not said.has(Word.WE):
        return duel_number(said)
    if decision is Decision.SPELL and said.has(Word.YES):
        return [with_rings(act.Counter, said.rings())]
    if said.has(Word.HAVE) and not said.has(Word.ROLL) and decision is not Decision.RINGS:
        rings = said.rings()
        if decision in RING_ACTIONS or rings is None or rings.number != rings.colours.size:
            raise Ambiguous(tr("to use rings, name them; to correct yours, say it like rings rry"))
        is_whole = not said.has_tone(Tone.ALSO)
        is_part = rings.number == 1 or said.position.rings.covers(rings.colours)
        if (
            is_whole
            and is_part
            and not said.has_tone(Tone.ONLY)
            and rings.colours != said.position.rings
        ):
            raise Ambiguous(tr("all your rings, or one more? Say it like rings rry, or rings +r"))
        change = ListChange(tuple(rings.colours.colours()), whole=is_whole)
        return [steps.SetRings(change, stored=said.has(Word.STORE, Word.HOME))]
    if decision is Decision.FIGHT:
        spent = with_rings(act.Spend, said.rings())
        return [spent, *(dice_thrown(said) if said.left(Word.NUMBER, Word.FACE) else [])]
    if decision is Decision.RINGS:
        return rings_chosen(said)
    if decision in RING_ACTIONS:
        return [with_rings(RING_ACTIONS[decision], said.rings())]
    readers = {Decision.SHOP: purchase, Decision.STAKE: stake, Decision.STEAL: card_or_ring}
    if decision is None or decision not in readers:
        raise said.unreadable()
    return readers[decision](said)


def rings_chosen(said: Sentence) -> Steps:
    """The rings that are due: `2 rouges et 1 vert`, `que des bleus`, `un de chaque sauf bleu`."""
    due, named = said.position.pending.due, [token.value for token in said.left(Word.COLOUR)]
    if said.pop(Word.EXCEPT) and said.has(Word.ALL):
        said.pop(Word.COLOUR, Word.NUMBER)
        return [act.TakeRings(Rings.of(it for it in Rings._fields if it not in named))]
    is_plural = any(token.typed.lower().endswith("s") for token in said.left(Word.COLOUR))
    if len(named) == 1 and not said.has(Word.NUMBER) and (is_plural or said.has(Word.ALL)):
        said.pop(Word.COLOUR)
        return [act.TakeRings(Rings.of(named * due))]
    return [with_rings(act.TakeRings, said.rings())]


def dice_thrown(said: Sentence) -> Steps:
    is_bare = not said.has(
        Word.ROLL, Word.DICE, Word.PIPS, Word.FACE, Word.DIGITS, Word.RING, Word.TOTAL
    )
    if said.scene.decision is Decision.FIGHT and is_bare and len(said.left(Word.NUMBER)) == 1:
        return [with_rings(act.Spend, RingsNamed(said.number() or 0, NO_RINGS))]
    is_score = said.has(Word.TOTAL) and not (said.implies(Word.ROLL) and said.has(*_OF_A_FACE))
    if is_score and len(said.left(Word.NUMBER, Word.FACE)) == 1:
        if said.scene.acted:
            said.number()
            return []
        raise Ambiguous(tr("give each of the dice, 1 to 3, like 3 2 1p"))
    dice = dice_thrown_in(said)
    if said.scene.decision is Decision.THROW and said.implies(Word.REROLL) and 0 < len(dice) < DICE:
        raise Ambiguous(
            tr("the dice to reroll, or the new ones? Say it like reroll 1p, or rolled 2")
        )
    return [steps.Thrown(dice)] if dice else []
