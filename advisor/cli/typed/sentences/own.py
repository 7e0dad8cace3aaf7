"""A sentence about the player, by its verb and by the decision in hand."""

from collections.abc import Callable, Mapping

from advisor.cli.typed.choice_clauses import (
    no_to,
)
from advisor.cli.typed.sentences.answers import (
    BEFORE_A_MOVE,
    DECLINED_BY,
    Steps,
    assent,
    card_or_ring,
    cards_seen,
    has_item,
    no_reading,
    purchase,
    stake,
)
from advisor.cli.typed.sentences.dice import dice_thrown_in
from advisor.cli.typed.sentences.events import power_summed, voyage_met
from advisor.cli.typed.sentences.fights import read_attack, read_counter, read_lose
from advisor.cli.typed.sentences.goods import (
    read_carry,
    read_deposit,
    read_discard,
    read_gain,
    read_keep,
    read_steal,
    read_take,
    read_use,
)
from advisor.cli.typed.sentences.markers import markers
from advisor.cli.typed.sentences.meanings import VALUES, Word
from advisor.cli.typed.sentences.moves import (
    read_drink,
    read_fly,
    read_go,
    read_heal,
    read_invite,
    read_join,
    read_pass,
    read_refuse,
    read_search,
    read_stop,
)
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.cli.typed.sentences.statements import statement
from advisor.kalahen import actions as act
from advisor.kalahen.engine import reports
from advisor.kalahen.engine.chance import Luck
from advisor.kalahen.position import Decision
from advisor.kalahen.rules.cards import TELEPORT
from advisor.kalahen.rules.events import CLEAR
from advisor.kalahen.rules.rings import NO_RINGS
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Due, ListChange

_NOUNS = ("reroll", "rerolls", "search", "purchase", "attack", "fight", "stake", "bet", "counter")
"""The verbs that `no` denies."""


def own_steps(said: Sentence) -> Steps:
    deed = said.deed()
    if said.has(Word.MARKER, Word.DANGEROUS, Word.SAFE) and not said.has(Word.PLACE, Word.NUMBER):
        return markers(said)
    if (
        said.has(Word.TERRAIN)
        and said.has(Word.COLOUR)
        and not said.has(Word.RING, Word.NUMBER, Word.PLACE, Word.SOMEWHERE)
    ):
        return markers(said)
    if said.has(Word.NOTHING) and deed is None and said.scene.due is Luck.EVENT:
        return [steps.EventMet(CLEAR)]
    if said.scene.due is Luck.POWER and len(said.left(Word.NUMBER)) > 1:
        return power_summed(said)
    if _recalls_the_score(said):
        said.pop(Word.NUMBER)
        return []
    if _picks_a_card(said, deed):
        return card_or_ring(said)
    if said.has(Word.NOT, Word.NOTHING) or (said.has(Word.NO) and deed is None):
        return _denial(said, deed)
    is_noun = said.has(Word.RING, Word.CARD, Word.TRAP) or said.tokens[-1].typed.lower() in _NOUNS
    if said.has(Word.NO) and is_noun and not said.left(*VALUES):
        return _denial(said, deed)
    if said.scene.due is Luck.MONSTER and said.has(Word.MONSTER, Word.POWER):
        return statement(said)
    if deed is Word.TELEPORT and said.scene.due is Luck.EVENT:
        return voyage_met(said)
    if said.has(Word.VOYAGE) and said.has(Word.WE) and said.scene.decision is Decision.MOVE:
        return read_go(said)
    if deed is Word.REMOVE and said.has(Word.LIFE, Word.GOLD):
        return read_lose(said)
    if deed is Word.DISCARD and has_item(said, TELEPORT.kind):
        return read_fly(said)
    if deed is Word.DIE and said.has(Word.MONSTER):
        return read_gain(said)
    if (
        deed in (Word.SHOW, Word.GO)
        and said.has(Word.ROLL, Word.DICE)
        and isinstance(said.scene.due, Luck)
    ):
        return statement(said)
    if deed:
        return _DEEDS.get(deed, no_reading)(said)
    assents = (Word.YES, Word.OK, Word.NEXT)
    if said.has(*assents) and said.has_only(*assents, Word.WE, Word.BE, Word.COMMAND):
        return assent(said)
    by_magic = said.has(Word.MAGIC) or has_item(said, TELEPORT.kind)
    if by_magic and said.scene.decision in BEFORE_A_MOVE:
        return statement(said) if said.has(Word.HAVE) else read_fly(said)
    return statement(said)


def _recalls_the_score(said: Sentence) -> bool:
    """`…, ça fait 7`, after the dice that make it."""
    is_total = said.has(Word.TOTAL) and len(said.left(*VALUES)) == len(said.left(Word.NUMBER)) == 1
    is_aside = said.scene.acted and not said.scene.opponent and said.scene.due is not Luck.POWER
    return is_total and is_aside and not said.has(Word.LIFE, Word.GOLD)


def _picks_a_card(said: Sentence, deed: Word | None) -> bool:
    """`je pars avec le bouclier`, `I'll go for the fox`."""
    names_one = said.has(Word.ITEM, Word.SERIES, Word.PARCHMENT) and not said.has(Word.NOT)
    is_offered = said.scene.decision in (Decision.CARD, Decision.STEAL)
    return (
        is_offered
        and names_one
        and deed in (Word.GO, Word.RETURN)
        and not said.has(Word.PLACE, Word.HOME)
    )


def _denial(said: Sentence, deed: Word | None) -> Steps:
    scene, decision = said.scene, said.scene.decision
    if said.has(Word.NO) and said.left(*VALUES) and not said.has(Word.NOT, Word.NOTHING):
        return statement(said)  # `non, deux rouges` turns down the advice.
    if scene.due is Due.SAW and deed not in (Word.TAKE, Word.SEARCH):
        return (
            cards_seen(said) if not said.has(Word.NO) else [steps.CardsSeen(ListChange(whole=True))]
        )
    if scene.due in (Due.LOST, Due.SPENT):
        said.pop(Word.NO, Word.NOT, Word.NOTHING)
        return [reports.RivalSteals(None) if scene.due is Due.LOST else reports.RivalSpends(0)]
    said.pop(Word.NOT)
    if scene.due is Due.JOINED:
        return [reports.RivalAnswers(False)]
    if deed in (Word.ATTACK, Word.FIGHT) and said.has(Word.RING) and decision is not Decision.FIGHT:
        return [*read_attack(said), act.Spend(NO_RINGS)] if said.has(Word.CASTLE) else []
    if decision is Decision.THROW and deed in (Word.KEEP, Word.REROLL, Word.FLIP, Word.GAIN):
        return [act.Keep(() if deed is Word.KEEP else said.position.pending.dice)]
    if decision is Decision.MOVE and deed is None and said.has(Word.HAVE):
        if said.has(Word.GOLD):
            return [steps.SetNumber("gold", steps.Amount(0))]
        if colours := [token.value for token in said.pop(Word.COLOUR)]:
            gone = tuple(it for it in said.position.rings.colours() if it in colours)
            return [steps.SetRings(ListChange(removed=gone))]
        if said.has(Word.ITEM, Word.SERIES):
            return [steps.SetCards(ListChange(removed=tuple(said.cards(said.position.cards))))]
        if said.has(Word.RING):
            return [steps.SetRings(ListChange(whole=True))]
    if decision is Decision.MOVE and deed in (Word.GO, Word.USE, None) and not scene.acted:
        is_idle = (
            deed or said.has(Word.ROLL) or (said.has(Word.NOTHING) and said.has(Word.WE, Word.TURN))
        )
        is_other = said.has(Word.RING, Word.CARD, Word.SEE) or (said.has(Word.HAVE) and not deed)
        return [act.Pass()] if is_idle and not is_other else no_reading(said)
    if decision in DECLINED_BY and (deed is None or deed in DECLINED_BY[decision]):
        assert decision
        is_aside = deed is None and said.has(Word.RING, Word.CARD, Word.LIFE, Word.GOLD, Word.SPELL)
        if is_aside and decision in (Decision.SEARCH, Decision.END, Decision.TRAP, Decision.JOIN):
            return no_reading(said)
        if decision is Decision.SPELL:
            said.pop(Word.COLOUR, Word.ITEM)
        elif decision is Decision.END:
            said.castle()
        is_bare = said.has_only(Word.NOT, Word.WE, Word.GO, Word.OK, Word.PUT, Word.USE, Word.TAKE)
        if (
            decision is Decision.FIGHT
            and not is_bare
            and not said.has(Word.RING, Word.NO, Word.NOTHING)
        ):
            return no_reading(said)
        dice = dice_thrown_in(said) if decision is Decision.FIGHT else ()
        return [no_to(decision), *([steps.Thrown(dice)] if dice else [])]
    if decision is Decision.THROW and said.has(Word.NO, Word.NOTHING) and not said.has(Word.RING):
        return [act.Keep(())] if deed is None else no_reading(said)
    if scene.due is Luck.WOUND:
        said.pop(Word.COLOUR, Word.ITEM)
    # Anything else that was not done leaves the game as it is.
    return []


_DEEDS: Mapping[Word, Callable[[Sentence], Steps]] = {
    **dict.fromkeys((Word.GO, Word.RETURN), read_go),
    **dict.fromkeys((Word.TELEPORT, Word.LEVITATE), read_fly),
    **dict.fromkeys((Word.PASS, Word.STAY), read_pass),
    **dict.fromkeys((Word.KEEP, Word.REROLL), read_keep),
    **dict.fromkeys((Word.USE, Word.PUT), read_use),
    **dict.fromkeys((Word.ATTACK, Word.FIGHT), read_attack),
    **dict.fromkeys((Word.WIN, Word.GAIN, Word.BEAT), read_gain),
    **dict.fromkeys((Word.SHOW, Word.REMOVE), statement),
    Word.HEAL: read_heal,
    Word.STOP: read_stop,
    Word.SEARCH: read_search,
    Word.TAKE: read_take,
    Word.BUY: purchase,
    Word.DRINK: read_drink,
    Word.COUNTER: read_counter,
    Word.STEAL: read_steal,
    Word.LOSE: read_lose,
    Word.DEPOSIT: read_deposit,
    Word.STAKE: stake,
    Word.INVITE: read_invite,
    Word.JOIN: read_join,
    Word.REFUSE: read_refuse,
    Word.CARRY: read_carry,
    Word.DISCARD: read_discard,
    Word.FLIP: markers,
}
