"""A sentence that reports what is so, not what the player did: a die, a chest, a kit."""

from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.answers import (
    BEFORE_A_MOVE,
    INSTEAD,
    Steps,
    card_or_ring,
    cards_seen,
    changed,
    dice_thrown,
    die_rolled,
    duel_number,
    is_past,
    life_lost,
    loot_lost,
    purchase,
    rings_named,
    stake,
    with_rings,
)
from advisor.cli.typed.sentences.events import EVENT_WORDS, event_met
from advisor.cli.typed.sentences.markers import markers, traps
from advisor.cli.typed.sentences.meanings import Link, Tone, Word
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.kalahen import actions as act
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Amount, Due, ListChange
from advisor.locale.messages import tr

_OTHER_THINGS = (Word.CARD, Word.STORE, Word.CHEST, Word.FORMULA, Word.STAR, Word.GAME)
"""A number beside one of these is neither a die nor a place."""


def statement(said: Sentence) -> Steps:
    """What a sentence with no telling verb reports, by its nouns and by what is due."""
    scene, due = said.scene, said.scene.due
    if said.has(Word.TRAP) or (
        scene.decision is Decision.TRAP and said.has(Word.MONSTER, Word.BRIDGE)
    ):
        return traps(said)
    if any(Link.BY in token.links for token in said.left(Word.TERRAIN)):
        return _place_or_rival(said)
    if said.has_only(Word.ALL, Word.BE, Word.COLOUR) and scene.decision is Decision.MOVE:
        return markers(said)
    if said.has(Word.MARKER) or (said.has(Word.TERRAIN) and not said.has(Word.NUMBER, Word.WE)):
        return markers(said)
    if scene.decision is Decision.CARD and said.has_only(Word.GOLD, Word.NUMBER):
        return card_or_ring(said)
    if due is Due.SAW and not (said.has(*EVENT_WORDS) and not said.has(Word.ITEM, Word.SERIES)):
        return cards_seen(said)
    if due is Due.LOST:
        return loot_lost(said)
    if said.has(*EVENT_WORDS):
        return event_met(said)
    if said.has(Word.ITEM, Word.SERIES, Word.PARCHMENT) and scene.decision is not Decision.SHOP:
        return _cards(said)
    if said.has(Word.LIFE, Word.GOLD, Word.EXPERIENCE, Word.ITEM):
        return _life_or_gold(said)
    if said.has(Word.RING, Word.COLOUR):
        return rings_named(said)
    if said.has(Word.NUMBER) and said.has(*_OTHER_THINGS) and due is not Luck.MONSTER:
        raise said.unreadable()
    if due is Luck.DICE or scene.decision in (Decision.FIGHT, Decision.THROW):
        return dice_thrown(said)
    is_face = any(Link.TO not in token.links for token in said.left(Word.NUMBER))
    if isinstance(due, Luck) or (scene.decision is Decision.SEARCH and is_face):
        return die_rolled(said)
    if due in (Due.SPENT, Due.TOTAL) and not said.has(Word.WE):
        return duel_number(said)
    return _place_or_rival(said)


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
    if unit is None or amount is None or said.has(Word.PLUS, Word.THEY):
        raise said.unreadable()
    lucks = (Luck.GOLD,) if unit is Word.GOLD else (Luck.HEALING, Luck.WOUND, Luck.FOREST)
    if scene.due in lucks and not is_state:
        is_loss = scene.due is Luck.WOUND and not said.has(Word.ROLL, Word.DICE)
        return life_lost(said, amount) if is_loss else [steps.Rolled(amount)]
    if scene.due in lucks:
        raise Ambiguous(tr("the die, or what you have in all? Give the die's face first"))
    if said.has_tone(Tone.ALSO) and unit is not Word.EXPERIENCE:
        return changed(said, unit, amount)
    if said.has(Word.ROLL, Word.WOUND):
        raise said.unreadable()
    if unit is Word.EXPERIENCE:
        return [steps.SetNumber("experience", Amount(amount))]
    return [steps.SetNumber("gold" if unit is Word.GOLD else "life", Amount(amount))]


def _place_or_rival(said: Sentence) -> Steps:
    position, decision = said.position, said.scene.decision
    if said.has(Word.TURN):
        return []
    if said.has(Word.ALONE) and decision is Decision.INVITE:
        return [act.Decline()]
    if decision is Decision.INVITE and (castle := said.castle()):
        return [act.Invite(castle)]
    is_count = any(Link.TO not in token.links for token in said.left(Word.NUMBER))
    was = any(map(is_past, said.left(Word.BE))) and said.has(Word.NUMBER) and not said.has(Word.WE)
    if was or (is_count and said.has(Word.NO)):
        raise Ambiguous(INSTEAD())  # `c'était un 5` tells of a die, not of a place.
    if decision is Decision.SHOP and is_count and not said.has(Word.BE, Word.ROLL):
        return purchase(said)
    if decision not in BEFORE_A_MOVE or said.has(Word.ROLL, Word.DICE, Word.HAVE, Word.SEE):
        return []
    if said.has(Word.DRAGON):
        return [act.FaceDragon()]
    if said.has(Word.BE) and any(position.at in it.value for it in said.left(Word.SOMEWHERE)):
        return []
    to = said.destination(position.castle, position.at)
    said.drop([token for token in said.left(Word.TERRAIN) if to and Link.BY in token.links])
    if to is None or to == position.at:
        return []
    if not said.has(Word.BE):
        return [act.Walk(to)]
    if to in position.board.exits.get(position.at, {}) or (is_count and not said.has(Word.WE)):
        raise Ambiguous(tr("a move, or a correction? Say walk {place}, or at {place}", place=to))
    return [steps.RestartTurn(to)]
