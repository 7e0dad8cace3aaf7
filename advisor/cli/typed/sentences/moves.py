"""The verbs of a turn's move, and of going to or staying out of the Forest."""

from itertools import pairwise

from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.answers import (
    BEFORE_A_MOVE,
    RING_ACTIONS,
    WAIVED,
    Steps,
    cards_seen,
    die_rolled,
    has_item,
    no_reading,
    purchase,
)
from advisor.cli.typed.sentences.dice import dice_in
from advisor.cli.typed.sentences.markers import markers, traps
from advisor.cli.typed.sentences.meanings import Link, Word
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.cli.typed.sentences.statements import statement
from advisor.kalahen import actions as act
from advisor.kalahen.engine import reports
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision
from advisor.kalahen.rules import TELEPORT_RINGS
from advisor.kalahen.rules.cards import KEY, POTION, SHIELD, TELEPORT, parse_card
from advisor.kalahen.rules.places import CURSED, FOREST, TOWER
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import BestOf, Due
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


def read_go(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    if scene.due is Luck.HEALING and said.has(Word.NUMBER):
        return read_heal(said)
    if scene.due is Luck.VOYAGE or (said.has(Word.VOYAGE) and scene.due is Luck.EVENT):
        return statement(said)
    if said.has(Word.TRAP) and len(said.left(Word.PLACE, Word.NUMBER, Word.CASTLE)) > 1:
        return traps(said)
    if scene.due is Due.SAW:
        return cards_seen(said)
    if scene.decision in (Decision.JOIN, Decision.INVITE) and not said.has(Word.NUMBER):
        said.pop(Word.PLACE, Word.TERRAIN)
        return read_join(said) if scene.decision is Decision.JOIN else statement(said)
    by_magic = said.has(Word.TELEPORT, Word.LEVITATE, Word.MAGIC)
    by_rings = scene.decision in BEFORE_A_MOVE and any(
        token.value == TELEPORT_RINGS and unit.word in (Word.RING, Word.COLOUR)
        for token, unit in pairwise(said.tokens)
    )
    if by_magic or by_rings or has_item(said, TELEPORT.kind):
        return read_fly(said)
    # The key and the shield open the way by themselves, and parchments come along.
    said.drop([token for token in said.left(Word.ITEM) if token.value in (KEY.kind, SHIELD.kind)])
    if said.has(Word.SERIES) and (said.has(Word.HOME) or said.implies(Word.HOME)):
        said.cards(position.cards)
    if scene.decision in RING_ACTIONS and said.has(Word.RING, Word.COLOUR):
        return statement(said)
    is_flip = said.has(Word.RETURN) and not any(
        Link.TO in it.links for it in said.left(Word.TERRAIN)
    )
    if is_flip and said.has(Word.TERRAIN) and not said.has(Word.PLACE, Word.NUMBER, Word.HOME):
        return markers(said)
    if not said.has(Word.RING):
        _drop_the_toll(said)
    to = said.destination(position.castle, position.at)
    if to is None and said.has(Word.BRIDGE) and position.at == TOWER:
        to = FOREST
    if to is None:
        if said.implies(Word.HOME):
            return [act.Walk(position.castle)]
        said.require_used()
        raise Ambiguous(tr("where to? Name the place, like 3 or V1"))
    said.terrains()
    return (
        []
        if to == position.at and (scene.acted or scene.decision is not Decision.MOVE)
        else [act.Walk(to)]
    )


def _drop_the_toll(said: Sentence) -> None:
    """`en payant 1 PV` and `though the forest is red` recall what the rules apply."""
    said.amount(Word.LIFE, before_only=True, at_most=1)
    for token in said.left(Word.COLOUR) if said.has(Word.TERRAIN) else ():
        is_red = any(it.value in said.position.dangerous for it in said.left(Word.TERRAIN))
        said.drop([token] if token.value == ("red" if is_red else "green") else [])


def read_fly(said: Sentence) -> Steps:
    position = said.position
    if said.scene.due is Luck.VOYAGE:
        return die_rolled(said)
    kind = act.Levitate if said.has(Word.LEVITATE) else act.Teleport
    said.drop([token for token in said.left(Word.ITEM) if token.value == TELEPORT.kind])
    rings = said.rings()
    to = said.destination(position.castle, position.at if kind is act.Levitate else "")
    if to is None:
        said.require_used()
        raise Ambiguous(tr("where to? Name the place, like 3 or V1"))
    if rings and rings.colours.size:
        return [kind(to, rings.colours)]
    if said.has(Word.CARD):
        return [kind(to, NO_RINGS)]
    by_rings = TELEPORT_RINGS if kind is act.Teleport and said.has(Word.RING) else None
    return [BestOf(kind, rings.number if rings else by_rings, to)]


def read_pass(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    if scene.decision is Decision.THROW and said.has(Word.STAY):
        return read_stop(said)
    if said.has(Word.PLACE, Word.NUMBER, Word.TERRAIN, Word.SOMEWHERE) and not said.has(Word.HEAL):
        here = [it for it in said.left(Word.PLACE, Word.NUMBER) if str(it.value) == position.at]
        said.drop(here)
        if not here and not said.has(Word.STAY):
            return read_go(said)
    said.drop([token for token in said.left(Word.CASTLE) if token.value == position.at])
    if scene.decision in WAIVED:
        return [act.Decline()]
    return [] if scene.acted else [act.Pass()]


def read_heal(said: Sentence) -> Steps:
    scene = said.scene
    if scene.decision is Decision.SHOP:
        return purchase(said)
    if has_item(said, POTION):
        return read_drink(said)
    face = said.amount(Word.LIFE) or said.number()
    healed: Steps = [] if face is None else [steps.Rolled(face, Luck.HEALING)]
    if scene.due is Luck.HEALING:
        return healed
    if scene.acted and face is None:
        return []  # `je rentre me soigner` only says why.
    if not said.position.pass_heals:
        raise BadInput(
            tr("the magician heals you only at home, when hurt, and not two turns running")
        )
    return [act.Pass(), *healed]


def read_stop(said: Sentence) -> Steps:
    position, decision = said.position, said.scene.decision
    if decision is Decision.THROW:
        if len(said.left(Word.NUMBER, Word.FACE)) == 1:
            said.pop(Word.NUMBER)  # The score.
        elif (dice := dice_in(said)) and dice != position.pending.dice:
            return no_reading(said)
        return [act.Keep(position.pending.dice)]
    to = said.destination(position.castle, "") if said.has(Word.PLACE, Word.NUMBER) else None
    if to and to != position.at:
        return [act.Walk(to), *([act.Decline()] if to in CURSED else [])]
    if said.has(Word.GAME):
        return []
    return [act.Decline()] if decision in WAIVED else []


def read_search(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    if scene.due is Due.SAW:
        return cards_seen(said)
    to = said.destination(position.castle, "") if said.has(Word.PLACE, Word.NUMBER) else None
    if to and to != position.at:
        return [act.Walk(to), act.Search()]
    if said.has(Word.SOMEWHERE) and has_item(said, KEY.kind):
        said.pop(Word.ITEM)  # `j'ouvre la porte avec ma clef` only leads up to the move.
        return []
    return [] if scene.due is Luck.EVENT or scene.decision is Decision.CARD else [act.Search()]


def read_drink(said: Sentence) -> Steps:
    said.drop([token for token in said.left(Word.ITEM) if token.value == POTION])
    life = said.number()
    held = {card for card in said.position.cards if card.kind == POTION}
    if life is None and len(held) > 1:
        raise Ambiguous(tr("which potion? Give its life, like drink 3"))
    return [BestOf(act.Drink) if life is None else act.Drink(parse_card(f"{POTION}:{life}"))]


def read_invite(said: Sentence) -> Steps:
    said.pop(Word.PLACE, Word.TERRAIN)
    castle = said.castle()
    if castle is None:
        raise Ambiguous(tr("whom do you call? Give a name or a castle"))
    return [act.Invite(castle)]


def read_join(said: Sentence) -> Steps:
    if said.scene.decision is not Decision.JOIN and said.has(
        Word.PLACE, Word.NUMBER, Word.HOME, Word.SOMEWHERE
    ):
        return read_go(said)
    said.pop(Word.CASTLE, Word.PLACE, Word.TERRAIN)
    return [reports.RivalAnswers(True)] if said.scene.due is Due.JOINED else [act.Join()]


def read_refuse(said: Sentence) -> Steps:
    said.castle()
    if said.scene.due is Due.JOINED:
        return [reports.RivalAnswers(False)]
    return [act.Decline()] if said.scene.decision in WAIVED else no_reading(said)
