"""A sentence about what the player did, by its verb and by the decision in hand."""

from collections.abc import Callable, Mapping

from advisor.cli.typed import own_statements as told
from advisor.cli.typed.choice_clauses import NOT_YES_OR_NO, YES, no_to
from advisor.cli.typed.clauses import Ambiguous, among
from advisor.cli.typed.meanings import VALUES, Link, Word
from advisor.cli.typed.own_statements import BEFORE_A_MOVE, RING_ACTIONS, Steps, with_rings
from advisor.cli.typed.sentence import RingsNamed, Sentence
from advisor.kalahen import actions as act
from advisor.kalahen.engine import reports
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision
from advisor.kalahen.rules import TELEPORT_RINGS
from advisor.kalahen.rules.cards import POTION, SHIELD, SWORD, TELEPORT, parse_card
from advisor.kalahen.rules.places import CURSED, FOREST
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.rules.special_dice import DICE, Roll, without
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Advised, BestOf, Due, ListChange
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

_DECLINED_BY: Mapping[Decision | None, tuple[Word, ...]] = {
    Decision.SEARCH: (Word.SEARCH, Word.STOP, Word.STAY),
    Decision.SPELL: (Word.COUNTER, Word.USE),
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
_WAIVED = tuple(set(_DECLINED_BY) - {Decision.FIGHT, Decision.PACK})
"""Those at which to pass or to stop is to decline."""


def own_steps(said: Sentence) -> Steps:
    deed = said.deed()
    if said.has(Word.MARKER, Word.DANGEROUS, Word.SAFE) and not said.has(Word.PLACE, Word.NUMBER):
        return told.markers(said)
    if said.has(Word.TERRAIN) and said.has(Word.COLOUR) and not said.has(Word.RING, Word.NUMBER):
        return told.markers(said)
    if said.has(Word.NOT, Word.NOTHING) or (said.has(Word.NO) and deed is None):
        return _denial(said, deed)
    if said.has(Word.NO) and said.has(Word.RING, Word.CARD, Word.TRAP) and not said.left(*VALUES):
        return _denial(said, deed)
    if deed:
        return _DEEDS.get(deed, _unreadable)(said)
    if said.has(Word.YES, Word.OK, Word.NEXT) and not said.left(*VALUES):
        return _assent(said)
    if _has_item(said, TELEPORT.kind) and said.scene.decision in BEFORE_A_MOVE:
        return told.statement(said) if said.has(Word.HAVE) else _fly(said)
    return told.statement(said)


def _unreadable(said: Sentence) -> Steps:
    raise said.unreadable()


def _has_item(said: Sentence, kind: str) -> bool:
    return any(token.value == kind for token in said.left(Word.ITEM))


def _assent(said: Sentence) -> Steps:
    decision = said.scene.decision
    if said.scene.due is Due.JOINED:
        return [reports.RivalAnswers(True)]
    if not said.has(Word.YES):
        return [Advised(runner_up=said.has(Word.NEXT))]
    if decision is None or decision not in YES:
        raise BadInput(NOT_YES_OR_NO())
    return [YES[decision]]


def _denial(said: Sentence, deed: Word | None) -> Steps:
    scene, decision = said.scene, said.scene.decision
    if said.has(Word.NO) and said.left(*VALUES) and not said.has(Word.NOT, Word.NOTHING):
        return told.statement(said)  # `non, deux rouges` turns down the advice.
    if scene.due is Due.SAW and deed not in (Word.TAKE, Word.SEARCH):
        return (
            told.cards_seen(said)
            if not said.has(Word.NO)
            else [steps.CardsSeen(ListChange(whole=True))]
        )
    if scene.due in (Due.LOST, Due.SPENT):
        said.pop(Word.NO, Word.NOT, Word.NOTHING)
        return [reports.RivalSteals(None) if scene.due is Due.LOST else reports.RivalSpends(0)]
    said.pop(Word.NOT)
    if scene.due is Due.JOINED:
        return [reports.RivalAnswers(False)]
    if deed in (Word.ATTACK, Word.FIGHT) and said.has(Word.RING) and decision is not Decision.FIGHT:
        return [*_attack(said), act.Spend(NO_RINGS)] if said.has(Word.CASTLE) else []
    if decision is Decision.THROW and deed in (Word.KEEP, Word.REROLL, Word.FLIP):
        return [act.Keep(() if deed is Word.KEEP else said.position.pending.dice)]
    if decision is Decision.MOVE and deed in (Word.GO, Word.STAY, None) and not scene.acted:
        return [act.Pass()] if deed or said.has(Word.ROLL) else _unreadable(said)
    if decision in _DECLINED_BY and (deed is None or deed in _DECLINED_BY[decision]):
        assert decision
        if decision is Decision.SPELL:
            said.pop(Word.COLOUR, Word.ITEM)
        elif decision is Decision.END:
            said.castle()
        if decision is Decision.FIGHT and not said.has(Word.RING, Word.NO, Word.NOTHING):
            return _unreadable(said)
        dice = said.dice() if decision is Decision.FIGHT else ()
        return [no_to(decision), *([steps.Thrown(dice)] if dice else [])]
    if decision is Decision.THROW and said.has(Word.NO, Word.NOTHING) and not said.has(Word.RING):
        return [act.Keep(())] if deed is None else _unreadable(said)
    if scene.due is Luck.WOUND:
        said.pop(Word.COLOUR, Word.ITEM)
    # Anything else that was not done leaves the game as it is.
    return []


def _go(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    if scene.due is Luck.VOYAGE or (said.has(Word.VOYAGE) and scene.due is Luck.EVENT):
        return told.statement(said)
    if said.has(Word.TRAP):
        return told.traps(said)
    if scene.due is Due.SAW:
        return told.cards_seen(said)
    if scene.decision in (Decision.JOIN, Decision.INVITE) and not said.has(Word.NUMBER):
        said.pop(Word.PLACE, Word.TERRAIN)
        return _join(said) if scene.decision is Decision.JOIN else told.statement(said)
    by_magic = said.has(Word.TELEPORT, Word.LEVITATE, Word.MAGIC)
    if by_magic or _has_item(said, TELEPORT.kind):
        return _fly(said)
    if scene.decision in RING_ACTIONS and said.has(Word.RING, Word.COLOUR):
        return told.statement(said)
    is_flip = said.has(Word.RETURN) and not any(
        Link.TO in it.links for it in said.left(Word.TERRAIN)
    )
    if is_flip and said.has(Word.TERRAIN) and not said.has(Word.PLACE, Word.NUMBER, Word.HOME):
        return told.markers(said)
    to = said.destination(position.castle, position.at)
    if to is None and said.has(Word.BRIDGE) and position.at not in position.board.castles:
        to = FOREST
    if to is None:
        if said.has(Word.RETURN) and said.has(Word.WE):
            return [act.Walk(position.castle)]
        said.require_used()
        raise Ambiguous(tr("where to? Name the place, like 3 or V1"))
    said.terrains()
    return (
        []
        if to == position.at and (scene.acted or scene.decision is not Decision.MOVE)
        else [act.Walk(to)]
    )


def _fly(said: Sentence) -> Steps:
    position = said.position
    if said.scene.due is Luck.VOYAGE:
        return told.die_rolled(said)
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


def _pass(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    if scene.decision is Decision.THROW and said.has(Word.STAY):
        return _stop(said)
    if said.has(Word.PLACE, Word.NUMBER, Word.TERRAIN, Word.SOMEWHERE) and not said.has(Word.HEAL):
        here = [it for it in said.left(Word.PLACE, Word.NUMBER) if str(it.value) == position.at]
        said.drop(here)
        if not here and not said.has(Word.STAY):
            return _go(said)
    said.drop([token for token in said.left(Word.CASTLE) if token.value == position.at])
    if scene.decision in _WAIVED:
        return [act.Decline()]
    return [] if scene.acted else [act.Pass()]


def _heal(said: Sentence) -> Steps:
    scene = said.scene
    if scene.decision is Decision.SHOP:
        return told.purchase(said)
    if _has_item(said, POTION):
        return _drink(said)
    face = said.amount(Word.LIFE) or said.number()
    healed: Steps = [] if face is None else [steps.Rolled(face, Luck.HEALING)]
    if scene.due is Luck.HEALING:
        return healed
    if not said.position.pass_heals:
        raise BadInput(
            tr("the magician heals you only at home, when hurt, and not two turns running")
        )
    return [act.Pass(), *healed]


def _stop(said: Sentence) -> Steps:
    position, decision = said.position, said.scene.decision
    if decision is Decision.THROW:
        if len(said.left(Word.NUMBER, Word.FACE)) == 1:
            said.pop(Word.NUMBER)  # The score.
        elif (dice := said.dice()) and dice != position.pending.dice:
            return _unreadable(said)
        return [act.Keep(position.pending.dice)]
    to = said.destination(position.castle, "") if said.has(Word.PLACE, Word.NUMBER) else None
    if to and to != position.at:
        return [act.Walk(to), *([act.Decline()] if to in CURSED else [])]
    if said.has(Word.GAME):
        return _unreadable(said)
    return [act.Decline()] if decision in _WAIVED else []


def _search(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    if scene.due is Due.SAW:
        return told.cards_seen(said)
    to = said.destination(position.castle, "") if said.has(Word.PLACE, Word.NUMBER) else None
    if to and to != position.at:
        return [act.Walk(to), act.Search()]
    return [] if scene.due is Luck.EVENT or scene.decision is Decision.CARD else [act.Search()]


def _take(said: Sentence) -> Steps:
    scene, decision = said.scene, said.scene.decision
    if said.has(Word.WOUND, Word.SPELL):
        return _lose(said)
    if said.has(Word.OK, Word.NEXT) and not said.left(*VALUES):
        return _assent(said)
    if scene.due is Due.LOST:
        return told.loot_lost(said)
    if scene.due is Due.SAW or decision in (Decision.CARD, Decision.STEAL):
        return told.card_or_ring(said)
    if said.has(Word.ROAD, Word.PLACE, Word.TERRAIN, Word.BRIDGE):
        return _go(said)
    if decision is Decision.SHOP:
        return told.purchase(said)
    if decision is Decision.THROW:
        return _keep(said)
    if _has_item(said, POTION):
        return _drink(said)
    if decision in RING_ACTIONS:
        return [with_rings(RING_ACTIONS[decision], said.rings())]
    if said.has(Word.GOLD, Word.LIFE):
        return _gain(said)
    return _carry(said) if said.has(Word.STORE) else _unreadable(said)


def _keep(said: Sentence) -> Steps:
    scene, decision = said.scene, said.scene.decision
    is_reroll = said.deed() is Word.REROLL
    if decision is Decision.THROW:
        dice = said.position.pending.dice
        named = _dice_named(said, dice)
        return [act.Keep(without(dice, named) if is_reroll else named)]
    if scene.due is Luck.DICE or (scene.acted and not said.has(Word.ITEM, Word.SERIES, Word.RING)):
        said.pop(Word.NUMBER, Word.FACE)  # This spells out what was said of the other dice.
        return []
    if decision in (Decision.FIGHT, Decision.SPELL, Decision.SHOP) and said.has(
        Word.RING, Word.GOLD
    ):
        assert decision
        return [no_to(decision)]
    return _unreadable(said) if is_reroll or decision is Decision.SHOP else _take(said)


def _dice_named(said: Sentence, dice: Roll) -> Roll:
    which = Ambiguous(tr("which dice? Name their faces, like keep 3 3 or reroll 1p"))
    but, numbers = said.pop(Word.EXCEPT), said.left(Word.NUMBER, Word.FACE)
    count = said.amount(Word.DICE, before_only=True, at_most=DICE)
    if count == DICE and not but:
        return dice
    if (
        len(numbers) == 1
        and count is None
        and (Link.PLURAL in numbers[0].links or said.has(Word.ALL))
    ):
        named = _plural(said, dice) if not but else _on_table(said.dice(), dice, said)
    elif said.left(Word.NUMBER, Word.FACE):
        named = _on_table(said.dice(), dice, said)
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
    (face,) = said.dice()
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


def _use(said: Sentence) -> Steps:
    decision = said.scene.decision
    if said.has(Word.TRAP, Word.BRIDGE) or decision is Decision.TRAP:
        return told.traps(said)
    if decision is Decision.STAKE:
        return told.stake(said)
    if decision is Decision.SHOP and said.has(Word.RING, Word.COLOUR, Word.LIFE):
        return told.purchase(said)
    if _has_item(said, POTION):
        return _drink(said)
    if _has_item(said, TELEPORT.kind):
        return _fly(said)
    said.drop([it for it in said.left(Word.ITEM) if it.value in (SWORD.kind, SHIELD.kind)])
    if said.has(Word.LIFE, Word.GOLD):
        return _lose(said)
    if decision is Decision.SPELL:
        return _counter(said)
    if decision is Decision.FIGHT and said.left(Word.RING, Word.COLOUR, Word.NUMBER):
        return [with_rings(act.Spend, said.rings() or RingsNamed(said.number() or 0, NO_RINGS))]
    return _unreadable(said) if said.has(Word.RING, Word.COLOUR, Word.STORE) else []


def _drink(said: Sentence) -> Steps:
    said.drop([token for token in said.left(Word.ITEM) if token.value == POTION])
    life = said.number()
    held = {card for card in said.position.cards if card.kind == POTION}
    if life is None and len(held) > 1:
        raise Ambiguous(tr("which potion? Give its life, like drink 3"))
    return [BestOf(act.Drink) if life is None else act.Drink(parse_card(f"{POTION}:{life}"))]


def _counter(said: Sentence) -> Steps:
    if said.scene.decision is not Decision.SPELL:
        return (
            _attack(said) if said.has(Word.MONSTER, Word.DRAGON, Word.CASTLE) else _unreadable(said)
        )
    said.pop(Word.ITEM)
    return [with_rings(act.Counter, said.rings())]


def _attack(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    castle = said.castle()
    if scene.decision is Decision.FIGHT and castle in (None, scene.opponent):
        if said.has(Word.RING, Word.COLOUR):
            said.pop(Word.ITEM)
            return [with_rings(act.Spend, said.rings())]
        return told.statement(said) if said.has(Word.MONSTER) else []
    if said.has(Word.DRAGON) and scene.decision in BEFORE_A_MOVE:
        begun: Steps = [act.FaceDragon()]
    elif castle or (scene.decision in (Decision.MOVE, Decision.END) and not said.has(Word.MONSTER)):
        here = [rival.castle for rival in position.rivals if rival.at == position.at]
        if not said.has(Word.WE, Word.ATTACK) or (not castle and len(here) != 1):
            raise Ambiguous(tr("who attacks whom? Say it like attack C, or attacked by C"))
        begun = [act.Attack(castle or here[0])]
    else:
        return told.statement(said)
    return (
        [*begun, with_rings(act.Spend, said.rings())] if said.has(Word.RING, Word.COLOUR) else begun
    )


def _lose(said: Sentence) -> Steps:
    position, scene = said.position, said.scene
    said.castle()
    if scene.due is Due.LOST and not said.has(Word.LIFE):
        return told.loot_lost(said)
    if (gold := said.amount(Word.GOLD)) is not None:
        return told.changed(said, Word.GOLD, -gold)
    if said.has(Word.ITEM, Word.SERIES):
        return [steps.SetCards(ListChange(removed=tuple(said.cards(position.cards))))]
    if said.has(Word.RING, Word.COLOUR):
        rings = said.rings()
        if rings is None or not rings.colours.size or scene.acted:
            raise Ambiguous(tr("to use rings, name them; to correct yours, say it like rings rry"))
        return [steps.SetRings(ListChange(removed=tuple(rings.colours.colours())))]
    if (life := said.amount(Word.LIFE) or said.number()) is not None:
        return told.life_lost(said, life)
    if scene.decision is Decision.THROW:
        return [act.Keep(position.pending.dice)]
    return [act.Decline()] if scene.decision is Decision.SPELL else []


def _gain(said: Sentence) -> Steps:
    scene = said.scene
    if said.has(Word.RING, Word.COLOUR) and scene.decision in RING_ACTIONS:
        return _take(said)
    if said.has(Word.ITEM, Word.SERIES) and scene.decision is not Decision.MOVE:
        return _take(said)
    if scene.decision is Decision.SHOP and said.has(Word.LIFE) and not scene.acted:
        return told.purchase(said)
    for unit, luck in ((Word.GOLD, Luck.GOLD), (Word.LIFE, Luck.HEALING)):
        amount = said.amount(unit)
        if amount is None and scene.due is luck:
            amount = said.number()
        if amount is not None:
            return [steps.Rolled(amount)] if scene.due is luck else told.changed(said, unit, amount)
    said.castle()
    if scene.due is Due.SAW or scene.acted:
        return []
    raise BadInput(tr("the dice tell who wins: give them as they fell"))


def _steal(said: Sentence) -> Steps:
    return told.loot_lost(said) if said.scene.due is Due.LOST else told.card_or_ring(said)


def _invite(said: Sentence) -> Steps:
    said.pop(Word.PLACE, Word.TERRAIN)
    castle = said.castle()
    if castle is None:
        raise Ambiguous(tr("whom do you call? Give a name or a castle"))
    return [act.Invite(castle)]


def _join(said: Sentence) -> Steps:
    if said.scene.decision is not Decision.JOIN and said.has(Word.PLACE, Word.NUMBER, Word.HOME):
        return _go(said)
    said.pop(Word.CASTLE, Word.PLACE, Word.TERRAIN)
    return [reports.RivalAnswers(True)] if said.scene.due is Due.JOINED else [act.Join()]


def _refuse(said: Sentence) -> Steps:
    said.castle()
    if said.scene.due is Due.JOINED:
        return [reports.RivalAnswers(False)]
    return [act.Decline()] if said.scene.decision in _WAIVED else _unreadable(said)


def _carry(said: Sentence) -> Steps:
    if said.has(Word.STORE):
        raise Ambiguous(tr("name all the rings that you carry away, like pack rrb"))
    kind = act.TakeRings if said.scene.decision is Decision.RINGS else act.Pack
    return [with_rings(kind, said.rings())]


def _deposit(said: Sentence) -> Steps:
    """Parchments are deposited by themselves at home."""
    position = said.position
    if said.has(Word.RING, Word.COLOUR):
        rings = said.rings()
        if rings is None or not rings.colours.size or not position.rings.covers(rings.colours):
            raise Ambiguous(tr("name all the rings that you carry away, like pack rrb"))
        if said.scene.decision is Decision.PACK:
            return [act.Pack(position.rings.plus(position.stored_rings).minus(rings.colours))]
        return [act.Pack(position.rings.minus(rings.colours))]
    if said.scene.decision in _WAIVED and not said.left(*VALUES) and not said.has(Word.PARCHMENT):
        return [act.Decline()]
    if position.at != position.castle:
        return _unreadable(said)
    said.pop(Word.SERIES, Word.NUMBER)
    return []


def _discard(said: Sentence) -> Steps:
    series = said.pop(Word.SERIES)
    return [act.Discard(series[0].value)] if len(series) == 1 else _unreadable(said)


_DEEDS: Mapping[Word, Callable[[Sentence], Steps]] = {
    **dict.fromkeys((Word.GO, Word.RETURN), _go),
    **dict.fromkeys((Word.TELEPORT, Word.LEVITATE), _fly),
    **dict.fromkeys((Word.PASS, Word.STAY), _pass),
    **dict.fromkeys((Word.KEEP, Word.REROLL), _keep),
    **dict.fromkeys((Word.USE, Word.PUT), _use),
    **dict.fromkeys((Word.ATTACK, Word.FIGHT), _attack),
    **dict.fromkeys((Word.WIN, Word.GAIN, Word.BEAT), _gain),
    **dict.fromkeys((Word.SHOW, Word.REMOVE), told.statement),
    Word.HEAL: _heal,
    Word.STOP: _stop,
    Word.SEARCH: _search,
    Word.TAKE: _take,
    Word.BUY: told.purchase,
    Word.DRINK: _drink,
    Word.COUNTER: _counter,
    Word.STEAL: _steal,
    Word.LOSE: _lose,
    Word.DEPOSIT: _deposit,
    Word.STAKE: told.stake,
    Word.INVITE: _invite,
    Word.JOIN: _join,
    Word.REFUSE: _refuse,
    Word.CARRY: _carry,
    Word.DISCARD: _discard,
    Word.FLIP: told.markers,
}
