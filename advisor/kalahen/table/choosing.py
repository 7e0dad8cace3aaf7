"""From what a player types to an action. What is left unsaid is chosen as the advice would."""

import re
from collections.abc import Callable

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.ranking import Advice
from advisor.kalahen.engine.notation import parse_action
from advisor.kalahen.position import Decision, Foe, Goods, Position
from advisor.kalahen.rules.cards import parse_card
from advisor.kalahen.rules.places import CASTLE_NAMES
from advisor.kalahen.rules.rings import NO_RINGS, Rings, parse_rings
from advisor.kalahen.rules.special_dice import DICE, score
from advisor.kalahen.table.clauses import (
    VERBS,
    Clause,
    is_one_of,
    parse_keep,
    parse_place,
    place_and_rest,
    reads_as,
    unlinked,
)
from advisor.reading.errors import BadInput, quoted
from advisor.reading.numbers import parse_whole
from advisor.wording import table as words

Adviser = Callable[[Position], Advice]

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
_YES = {Decision.SEARCH: "search", Decision.SPELL: "counter", Decision.JOIN: "join"}
_NO: dict[Decision, Action] = {
    Decision.FIGHT: act.Spend(NO_RINGS),
    Decision.THROW: act.Keep(()),
    Decision.PACK: act.Pack(NO_RINGS),
}


def choose(clause: Clause, position: Position, counsel: Adviser) -> Action:
    """The action meant, legal or not: the engine is the judge of that."""
    try:
        return _Reader(position, counsel).action(_in_full(clause, position.pending.decision))
    except BadInput:
        if not clause.verb:
            suggest_verb(clause.rest)
        raise


def suggest_verb(text: str) -> None:
    """Refuse an answer that was not understood as a mistyped word, if it is close to one."""
    first = text.partition(" ")[0]
    try:
        VERBS.parse(first)
    except BadInput as error:
        if len(first) > 3 and " " in text and "did you mean" in str(error):
            raise error from None


def _in_full(clause: Clause, decision: Decision) -> Clause:
    if decision in _YES and (clause.verb == "yes" or clause in (("", "y"), ("", "o"))):
        return Clause(_YES[decision], clause.rest if clause.verb else "")
    if clause.verb == "take" and decision in (Decision.RINGS, Decision.STEAL):
        return Clause(_UNDERSTOOD[decision], clause.rest)
    if clause == ("teleport", "") and decision is Decision.CARD:
        return Clause("take", "teleport")
    if not clause.verb and decision not in _UNDERSTOOD:
        raise BadInput(f"{quoted(clause.rest)} is no answer here; say yes or no")
    return Clause(clause.verb or _UNDERSTOOD[decision], clause.rest)


class _Reader:
    def __init__(self, position: Position, counsel: Adviser) -> None:
        self._position, self._counsel = position, counsel

    def action(self, clause: Clause) -> Action:
        position, (verb, rest) = self._position, clause
        decision = position.pending.decision
        match verb:
            case "yes":
                raise BadInput("this is no yes-or-no question; say which, or Enter for the advice")
            case "ok" | "next":
                clause.require_bare()
                return self._advised(runner_up=verb == "next")
            case "keep" | "reroll" | "stop" if decision is Decision.THROW:
                return act.Keep(parse_keep(clause, position.pending.dice))
            case "no":
                clause.require_bare()
                return _NO.get(decision, act.Decline())
            case "walk":
                return act.Walk(parse_place(rest, position))
            case "teleport" | "levitate":
                return self._flight(act.Teleport if verb == "teleport" else act.Levitate, rest)
            case "spend":
                return self._with_rings(act.Spend, rest)
            case "rings":
                return self._with_rings(act.TakeRings, rest)
            case "pack":
                return self._with_rings(act.Pack, rest)
            case "counter":
                return self._with_rings(act.Counter, unlinked(rest))
            case "buy":
                return self._purchase(rest)
            case "drink" | "stake" | "take" | "steal":
                return self._handling(verb, rest)
            case "attack" | "invite":
                castle = CASTLE_NAMES.parse(rest)
                return act.Attack(castle) if verb == "attack" else act.Invite(castle)
            case "pass" | "dragon" | "search" | "join" | "discard" | "trap":
                return parse_action(f"{verb} {rest}")
        raise BadInput(f"{verb} does not fit here: the decision now is {decision}")

    def _advised(self, runner_up: bool) -> Action:
        options = self._counsel(self._position).distinct()
        return options[min(runner_up, len(options) - 1)].action

    def _best(self, fits: Callable[[Action], bool], otherwise: Action) -> Action:
        """With nothing that fits, `otherwise` lets the engine tell the player why."""
        ranked = (option.action for option in self._counsel(self._position).options)
        return next(filter(fits, ranked), otherwise)

    def _with_rings(
        self, kind: type[act.Spend | act.TakeRings | act.Pack | act.Counter], text: str
    ) -> Action:
        if not text and kind is not act.Counter:
            raise BadInput("name the rings, by colours like rry or by their number")
        count = _ring_count(text)
        if text and count is None:
            return kind(parse_rings(text))
        return self._best(
            lambda action: isinstance(action, kind) and count in (None, action.rings.size),
            kind(self._some(count or 0)),
        )

    def _some(self, count: int) -> Rings:
        return Rings.of((self._position.rings.colours() + ["red"] * count)[:count])

    def _flight(self, kind: type[act.Teleport | act.Levitate], text: str) -> Action:
        to, rest = place_and_rest(text, self._position)
        if fare := unlinked(rest):
            return kind(to, NO_RINGS if is_one_of(fare, words.THE_CARD) else parse_rings(fare))
        return self._best(
            lambda action: isinstance(action, kind) and action.to == to, kind(to, NO_RINGS)
        )

    def _purchase(self, text: str) -> Action:
        life = "|".join(words.LIFE)
        found = re.search(rf"\b(?:{life}) ?(\d+)$", text) or re.search(
            rf"(\d+) ?(?:{life})\b", text
        )
        cure = parse_whole(found[1], 0, rules.MAX_LIFE) if found else 0
        rest = text.replace(found[0], " ", 1) if found else text
        rest = " ".join(word for word in rest.split() if word not in ("and", "et"))
        count = _ring_count(rest)
        rings = parse_rings(rest) if count is None else self._some(count)
        if not text:
            raise BadInput("name what you buy, like buy rry, buy 3 or buy r life 2")
        if not count:
            return act.Buy(rings, cure) if rings.size or cure else act.Decline()
        return self._best(
            lambda a: isinstance(a, act.Buy) and (a.rings.size, a.life) == (count, cure),
            act.Buy(rings, cure),
        )

    def _handling(self, verb: str, text: str) -> Action:
        if verb == "drink":
            if text and not is_one_of(text, ("potion", "fiole")):
                return act.Drink(parse_card(f"potion:{text}" if text.isdigit() else text))
            return self._best(lambda a: isinstance(a, act.Drink), act.Drink(parse_card("potion:1")))
        if verb == "stake":
            for goods, names in ((Goods.LIFE, words.LIFE), (Goods.GOLD, words.GOLD)):
                if is_one_of(text, names):
                    return act.Stake(goods)
            ring = self._some(1) if is_one_of(text, words.RING) else parse_rings(text)
            return act.Stake(Goods.RING, ring)
        if VERBS.find(text) == "no":
            return act.Decline()
        if verb == "steal" and reads_as(lambda colour: parse_rings(colour).size, text):
            return act.StealRing(parse_rings(text))
        return act.Take(parse_card(self._offered(text)))

    def _offered(self, text: str) -> str:
        """A card's name will do without its value when only one on offer has that name."""
        alike = {str(c) for c in self._position.pending.offer if text == (c.series or c.kind)}
        return alike.pop() if len(alike) == 1 else text


def _ring_count(text: str) -> int | None:
    counted = re.fullmatch(rf"(\d+) ?(?:{'|'.join(words.RING)})?", text)
    return parse_whole(counted[1], 0, rules.MAX_RINGS) if counted else None


def obvious(position: Position, actions: tuple[Action, ...]) -> Action | None:
    """The action that is not worth a question: the only one, or stopping on a winning throw."""
    pending = position.pending
    if len(actions) == 1 and pending.decision is not Decision.MOVE:
        return actions[0]
    if len(pending.dice) < DICE or pending.power is None or pending.foe is Foe.SATYRS:
        return None
    order = position.rules.bonus_order
    total = rules.fight_total(score(pending.dice), pending.spent, position.bonus, order)
    return act.Keep(pending.dice) if total >= total_to_win(position) else None


def total_to_win(position: Position) -> int:
    """The total that beats the pending monster, or the attacker who has thrown."""
    tie_fails = position.pending.foe is Foe.ATTACKER and not position.rules.defender_wins_ties
    return (position.pending.power or 0) + tie_fails
