"""A clause of the short form as a correction or a note on a rival."""

import re

from advisor.cli.typed import words
from advisor.cli.typed.card_lists import is_change, parse_cards, parse_change
from advisor.cli.typed.line_parts import (
    VERBS,
    Clause,
    castle_and_rest,
    parse_clause,
    parse_news,
    parse_place,
    parse_rival_turn,
    place_and_rest,
    reads_as,
    typed_list,
    unlinked,
)
from advisor.cli.typed.rival_turns import rival_turn_steps
from advisor.kalahen import rules
from advisor.kalahen.files.pending_reader import PENDING_KEYS
from advisor.kalahen.files.position_reader import POSITION_KEYS
from advisor.kalahen.files.traps import parse_trap
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import Card, written_card
from advisor.kalahen.rules.deck import BACK_NAMES, MAX_CARDS
from advisor.kalahen.rules.places import CASTLE_NAMES, PLACE_NAMES, TERRAIN_NAMES, Place
from advisor.kalahen.rules.rings import parse_rings
from advisor.kalahen.rules.switches import OPTIONAL_RULES, RULE_NAMES
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import Amount, Correction, FollowStep, ListChange
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import NOTHING, Vocabulary, parse_flag, split_words
from advisor.reading.numbers import parse_whole

_NO_VALUE = Message("a value is missing; see help")
_RING_WORD = rf"\b(?:{'|'.join(words.RING)})\b"
_FLAGS = {key: POSITION_KEYS[key] for key in ("rested", "attacked")}
_SETTINGS = Vocabulary(
    "value",
    {key: (key, *others) for key, others in {**PENDING_KEYS, **_FLAGS}.items()}
    | {"rerolls_left": ("rerolls", "rerolls_left", "relances")},
)


def parse_note(clause: Clause, position: Position) -> list[FollowStep]:
    """A clause such as `life -2`, `chest 3 -key` or `rival C at 5`."""
    verb, rest = clause = Clause(clause.verb, clause.rest.removeprefix("=").strip())
    if verb == "skip":
        clause.require_bare()
        return [steps.RestartTurn()]
    if not rest:
        raise BadInput(_NO_VALUE())
    if verb == "rival":
        return _about_rival(*_rival_and_rest(rest), position)
    if verb == "set" and (inner := parse_clause(rest)).verb in words.NOTES and inner.verb != verb:
        return parse_note(inner, position)
    return [_correction(clause, position)]


def _correction(clause: Clause, position: Position) -> Correction:
    verb, rest = clause
    match verb:
        case "set":
            return _setting(rest, position)
        case "at":
            return steps.RestartTurn(parse_place(rest, position))
        case "markers":
            change = parse_change(typed_list(rest), lambda word: [TERRAIN_NAMES.parse(word)])
            return steps.SetMarkers(change)
        case "flip":
            return steps.FlipMarkers(frozenset(map(TERRAIN_NAMES.parse, split_words(rest))))
        case "traps" | "trap":
            typed = _listed("+" + rest if verb == "trap" and rest[0] not in "+-" else rest)
            return steps.SetTraps(parse_change(typed, lambda it: [parse_trap(it, position.board)]))
        case "gone":
            return steps.SetGone(parse_cards(rest, position))
        case "chest":
            place, cards = place_and_rest(rest, position)
            if not cards:
                raise BadInput(tr("list the chest's cards, or changes like -key, or none"))
            return steps.SetChest(place, parse_cards(unlinked(cards), position))
        case "taken":
            return _taken(*place_and_rest(rest, position), position)
        case "rivals":
            castles = map(CASTLE_NAMES.parse, _listed(rest))
            return steps.SetRivals(tuple(map(steps.ListRival, castles)))
        case "rules":
            return _rules(rest)
    return _of_a_kit(clause, None, position)


def _of_a_kit(clause: Clause, rival: Place | None, position: Position) -> Correction:
    key, text = clause
    match key:
        case "life" | "gold" | "experience" | "hidden":
            return steps.SetNumber(key, _amount(text), rival)
        case "rings":
            return steps.SetRings(_rings(text, rival), rival=rival)
        case "cards":
            return steps.SetCards(parse_cards(text, position), rival=rival)
        case "store":
            return _store(text, rival, position)
    raise BadInput(tr("{text} cannot be noted; see help", text=quoted(text)))


def _amount(text: str) -> Amount:
    """`9` is nine, and `-2` two fewer."""
    number = parse_whole(text.replace(" ", ""), -rules.MAX_GOLD, rules.MAX_GOLD)
    return Amount(number, is_change(text))


def _is_count(text: str) -> bool:
    return bool(re.fullmatch(r"[+-]? ?\d+", text))


def _rings(text: str, rival: Place | None) -> ListChange[str] | Amount:
    if rival and _is_count(text):
        return _amount(text)
    typed = text.replace("+ ", "+").replace("- ", "-").replace(" +", "|+").replace(" -", "|-")
    changes = [] if text in NOTHING else typed.split("|")
    return parse_change(changes, lambda colours: parse_rings(colours).colours())


def _store(text: str, rival: Place | None, position: Position) -> Correction:
    if text in NOTHING:
        return steps.EmptyStore(rival)
    key, rest = parse_clause(text)
    if key not in ("rings", "cards"):
        rest = re.sub(_RING_WORD, "", text).strip()
        of_rings = _is_count(rest) or reads_as(parse_rings, rest.replace("-", " "))
        key, rest = ("rings", rest) if of_rings else ("cards", text)
    if not rest:
        raise BadInput(_NO_VALUE())
    if key == "rings":
        return steps.SetRings(_rings(rest, rival), stored=True, rival=rival)
    return steps.SetCards(parse_cards(rest, position), stored=True, rival=rival)


def _rival_and_rest(text: str) -> tuple[Place, str]:
    castle, rest = castle_and_rest(text)
    return castle or CASTLE_NAMES.parse(text.partition(" ")[0]), rest


def _about_rival(castle: Place, news: str, position: Position) -> list[FollowStep]:
    if not news:
        return [steps.ListRival(castle)]
    verb, rest = clause = parse_news(news)
    if verb == "dead":
        clause.require_bare()
        return [steps.RivalDies(castle)]
    if not rest:
        raise BadInput(_NO_VALUE())
    match verb:
        case "at" | "walk":
            turn = parse_rival_turn(rest, castle)
            turn = turn._replace(by_magic=turn.by_magic or verb == "at")
            return rival_turn_steps(castle, turn, position)
        case "uses":
            return [steps.RivalUses(castle, _plain_cards(rest, position))]
        case "shows":
            return [steps.RivalShows(castle, _plain_cards(rest, position))]
        case "deposits":
            return [_store(f"cards +{rest.removeprefix('+')}", castle, position)]
        case "backs":
            backs = parse_change(typed_list(rest), lambda word: [BACK_NAMES.parse(word)])
            return [steps.RivalBacks(castle, backs)]
        case "robs":
            return [_theft(castle, *_rival_and_rest(rest), position)]
    return [_of_a_kit(clause, castle, position)]


def _plain_cards(text: str, position: Position) -> tuple[Card, ...]:
    return tuple(parse_cards(text, position).applied([], written_card))


def _theft(castle: Place, loser: Place, text: str, position: Position) -> Correction:
    if re.search(_RING_WORD, text):
        return steps.RivalRobs(castle, loser, parse_rings(re.sub(_RING_WORD, "", text)))
    if text and not BACK_NAMES.find(text):
        return steps.RivalRobs(castle, loser, list(_plain_cards(text, position)))
    return steps.RivalRobs(castle, loser, BACK_NAMES.find(text))


def _taken(place: Place, text: str, position: Position) -> Correction:
    typed = [word for word in _listed(text) if word == "a" or word not in words.LINKS]
    counts = [word for word in typed if word.lstrip("+-").isdigit()]
    if len(counts) > 1:
        raise BadInput(tr("give one count, like taken 3 by C 2"))
    count = parse_whole(counts[0], -position.chest(place).taken, MAX_CARDS) if counts else 1
    takers = tuple(CASTLE_NAMES.parse(word) for word in typed if word not in counts)
    return steps.CardsTaken(place, count, takers)


def _rules(text: str) -> Correction:
    *name, value = text.split()
    rule = RULE_NAMES.find(" ".join(name))
    if rule and not RULE_NAMES.find(value):
        return steps.SetRules({rule: value})
    if VERBS.find(text) in ("stop", "no"):
        return steps.SetRules(dict.fromkeys(OPTIONAL_RULES, VERBS.find(text) == "stop"))
    return steps.SetRules(dict.fromkeys(map(RULE_NAMES.parse, split_words(text)), True))


def _setting(text: str, position: Position) -> Correction:
    name, _, value = text.partition(" ")
    key, value = _SETTINGS.parse(name), value.removeprefix("=").strip()
    if not value:
        raise BadInput(_NO_VALUE())
    if key in _FLAGS and (value in NOTHING or (key == "rested" and not parse_flag(value))):
        return steps.SetValue(key, None)
    if key == "offer":
        return steps.SetValue(key, list(map(written_card, _plain_cards(value, position))))
    return steps.SetValue(key, value)


def _listed(text: str) -> list[str]:
    """A list in which a place's name, like `gate 1` or `castle C`, is one word."""

    def joined(name: re.Match[str]) -> str:
        return name[1] + name[2] if PLACE_NAMES.find(name[0]) else name[0]

    return typed_list(re.sub(r"\b([a-z]{2,}) (v?\d|[a-h])\b", joined, text))
