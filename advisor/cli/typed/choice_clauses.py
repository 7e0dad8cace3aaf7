"""A clause of the short form as a choice, for the decision in hand."""

import re

from advisor.cli.typed import words
from advisor.cli.typed.line_parts import (
    VERBS,
    Clause,
    is_one_of,
    parse_keep,
    parse_place,
    place_and_rest,
    reads_as,
    unlinked,
)
from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.engine.notation import parse_action
from advisor.kalahen.position import Decision, Goods, Position
from advisor.kalahen.rules.cards import parse_card
from advisor.kalahen.rules.places import CASTLE_NAMES
from advisor.kalahen.rules.rings import NO_RINGS, Rings, parse_rings
from advisor.kalahen.table.steps import Advised, BestOf, Choice
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.numbers import parse_whole

NAME_THE_RINGS = Message("name the rings, by colours like rry or by their number")
NAME_THE_GOODS = Message("name what you buy, like buy rry, buy 3 or buy r life 2")
NOT_YES_OR_NO = Message("this is no yes-or-no question; say which, or Enter for the advice")
YES: dict[Decision, Choice] = {
    Decision.SEARCH: act.Search(),
    Decision.SPELL: BestOf(act.Counter),
    Decision.JOIN: act.Join(),
}
RingAction = type[act.Spend | act.TakeRings | act.Pack | act.Counter]

_UNDERSTOOD = {
    Decision.RINGS: "rings",
    Decision.PACK: "pack",
    Decision.MOVE: "walk",
    Decision.SPELL: "counter",
    Decision.FIGHT: "spend",
    Decision.THROW: "keep",
    Decision.CARD: "take",
    Decision.SHOP: "buy",
    Decision.STAKE: "stake",
    Decision.TRAP: "trap",
    Decision.INVITE: "invite",
    Decision.STEAL: "steal",
    Decision.END: "attack",
}
"""The verb that a bare answer stands for."""
_WITH_RINGS: dict[str, RingAction] = {"spend": act.Spend, "rings": act.TakeRings, "pack": act.Pack}
_NO: dict[Decision, Action] = {
    Decision.FIGHT: act.Spend(NO_RINGS),
    Decision.THROW: act.Keep(()),
    Decision.PACK: act.Pack(NO_RINGS),
}


def no_to(decision: Decision) -> Action:
    return _NO.get(decision, act.Decline())


def ring_stake(position: Position) -> Action:
    """A ring of no stated colour is the first one carried."""
    return act.Stake(Goods.RING, Rings.of(position.rings.colours()[:1] or ["red"]))


def parse_choice(clause: Clause, position: Position) -> Choice:
    """The choice meant, legal or not: the engine is the judge of that."""
    decision = position.pending.decision
    if decision in YES and clause in (("yes", ""), ("", "y"), ("", "o")):
        return YES[decision]
    verb, rest = clause = _in_full(clause, decision)
    match verb:
        case "yes":
            raise BadInput(NOT_YES_OR_NO())
        case "ok" | "next":
            clause.require_bare()
            return Advised(runner_up=verb == "next")
        case "keep" | "reroll" | "stop" if decision is Decision.THROW:
            return act.Keep(parse_keep(clause, position.pending.dice))
        case "no":
            clause.require_bare()
            return no_to(decision)
        case "walk":
            return act.Walk(parse_place(rest, position))
        case "teleport" | "levitate":
            return _flight(act.Teleport if verb == "teleport" else act.Levitate, rest, position)
        case "spend" | "rings" | "pack":
            return _with_rings(_WITH_RINGS[verb], rest)
        case "counter":
            return _with_rings(act.Counter, unlinked(rest)) if rest else BestOf(act.Counter)
        case "buy":
            return _purchase(rest)
        case "drink":
            return _drink(rest)
        case "stake":
            return _stake(rest, position)
        case "take" | "steal":
            return _taking(clause, position)
        case "attack" | "invite":
            castle = CASTLE_NAMES.parse(rest)
            return act.Attack(castle) if verb == "attack" else act.Invite(castle)
        case "pass" | "dragon" | "search" | "join" | "discard" | "trap":
            return parse_action(f"{verb} {rest}")
    raise BadInput(tr("that does not fit here; say what you do, or press Enter for the advice"))


def _in_full(clause: Clause, decision: Decision) -> Clause:
    if (clause.verb, decision) == ("yes", Decision.SPELL):
        return Clause("counter", clause.rest)
    if clause.verb == "take" and decision in (Decision.RINGS, Decision.STEAL):
        return Clause(_UNDERSTOOD[decision], clause.rest)
    if clause == ("teleport", "") and decision is Decision.CARD:
        return Clause("take", "teleport")
    if not clause.verb and decision not in _UNDERSTOOD:
        raise BadInput(tr("{text} is no answer here; say yes or no", text=quoted(clause.rest)))
    return Clause(clause.verb or _UNDERSTOOD[decision], clause.rest)


def _with_rings(kind: RingAction, text: str) -> Choice:
    if not text:
        raise BadInput(NAME_THE_RINGS())
    count = _ring_count(text)
    return kind(parse_rings(text)) if count is None else BestOf(kind, count)


def _flight(kind: type[act.Teleport | act.Levitate], text: str, position: Position) -> Choice:
    to, rest = place_and_rest(text, position)
    if fare := unlinked(rest):
        return kind(to, NO_RINGS if is_one_of(fare, words.THE_CARD) else parse_rings(fare))
    return BestOf(kind, to=to)


def _purchase(text: str) -> Choice:
    if not text:
        raise BadInput(NAME_THE_GOODS())
    life = "|".join(words.LIFE)
    found = re.search(rf"\b(?:{life}) ?(\d+)$", text) or re.search(rf"(\d+) ?(?:{life})\b", text)
    cure = parse_whole(found[1], 0, rules.MAX_LIFE) if found else 0
    rest = text.replace(found[0], " ", 1) if found else text
    rest = " ".join(word for word in rest.split() if word not in ("and", "et"))
    count = _ring_count(rest)
    if count:
        return BestOf(act.Buy, count, life=cure)
    rings = parse_rings(rest) if count is None else NO_RINGS
    return act.Buy(rings, cure) if rings.size or cure else act.Decline()


def _drink(text: str) -> Choice:
    if not text or is_one_of(text, ("potion", "fiole")):
        return BestOf(act.Drink)
    return act.Drink(parse_card(f"potion:{text}" if text.isdigit() else text))


def _stake(text: str, position: Position) -> Action:
    for goods, names in ((Goods.LIFE, words.LIFE), (Goods.GOLD, words.GOLD)):
        if is_one_of(text, names):
            return act.Stake(goods)
    if is_one_of(text, words.RING):
        return ring_stake(position)
    return act.Stake(Goods.RING, parse_rings(text))


def _taking(clause: Clause, position: Position) -> Action:
    text = clause.rest
    if VERBS.find(text) == "no":
        return act.Decline()
    if clause.verb == "steal" and reads_as(lambda colour: parse_rings(colour).size, text):
        return act.StealRing(parse_rings(text))
    # A card's name will do without its value when only one on offer has that name.
    alike = {card for card in position.pending.offer if text == (card.series or card.kind)}
    return act.Take(alike.pop() if len(alike) == 1 else parse_card(text))


def _ring_count(text: str) -> int | None:
    counted = re.fullmatch(rf"(\d+) ?(?:{'|'.join(words.RING)})?", text)
    return parse_whole(counted[1], 0, rules.MAX_RINGS) if counted else None
