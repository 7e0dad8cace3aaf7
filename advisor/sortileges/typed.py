"""Parties and names as people type them, with the limits and defaults of a question."""

import re
from collections.abc import Mapping
from fractions import Fraction

from advisor.locale.messages import Message, tr, trc
from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import Vocabulary, fold
from advisor.reading.numbers import parse_whole
from advisor.sortileges.names import label, spellings, with_article
from advisor.sortileges.party import UNROLLED, Character, Party, recruit
from advisor.sortileges.rules import BOWL, EVENTS, ROLES, WEAPONS

MAX_LIFE = 30
MAX_ARMOUR = 20
MAX_BONUS = 2
USUAL_FIGHTS = 10
"""The fights in which a find that lasts is taken to serve."""
USUAL_EXPEDITIONS = 1_000
USUAL_LANDING = "triangle"
"""The point to which a party is taken to flee."""
USUAL_TREASURE_WORTH = Fraction(1, 10)
"""What a treasure is worth, in characters. The game has no score, so this is a judgement."""

_TRAITS = {
    "strong": "strong",
    "flying": "flying",
    "poison-proof": "poison_proof",
    "asleep": "asleep",
}
_TRAIT_WORDS = {field: word for word, field in _TRAITS.items()}
_WORDS = Vocabulary("word", spellings([*ROLES, *WEAPONS, "armour", *_TRAITS]), label)
_TOKEN = re.compile(
    r"(?P<life>-?\d[\d.]*)(?:\s*/\s*(?P<full>\d+))?|(?P<word>[a-z][a-z-]*)(?:\s*\+\s*(?P<plus>\d+))?"
    r"|(?P<other>[^\s,;:=\"'])"
)
COUNTER_NAMES = Vocabulary("counter", spellings(BOWL), label)
ROLE_NAMES = Vocabulary(Message("character", "kind of name"), spellings(ROLES), label)
LANDING_NAMES = Vocabulary("kind", spellings(EVENTS), label)
GOAL_NAMES = Vocabulary("goal", spellings(("survivors", "win")), label)


def parse_party(text: str) -> Party:
    """Characters in marching order, as in `warrior:8/11:sword+2:armour2, wizard:3`."""
    facts: dict[str, dict[str, object]] = {}
    role, armoured = "", False
    for token in _TOKEN.finditer(fold(text)):
        word = _WORDS.parse(token["word"]) if token["word"] else ""
        if token["other"] or (token["plus"] and word not in (*WEAPONS, "armour")):
            raise BadInput(
                tr("{word} means nothing here; write warrior:8:sword+1", word=quoted(token[0]))
            )
        if armoured and word:
            break
        if word in ROLES:
            if word in facts:
                raise BadInput(
                    tr(
                        "{character} is listed twice; a party has one of each",
                        character=with_article(word),
                    )
                )
            role, facts[word] = word, {}
        elif not role:
            raise BadInput(
                tr("{word} belongs to nobody; start with a role: warrior:8", word=quoted(token[0]))
            )
        elif word == "armour" and not token["plus"]:
            armoured = True
        else:
            with located(label(role)):
                _note(facts[role], _facts(token, "armour" if armoured else word))
            armoured = False
    if armoured:
        raise BadInput(tr("{role}: armour needs its number, as in armour2", role=label(role)))
    return _party(facts)


def _facts(token: re.Match[str], word: str) -> dict[str, object]:
    if word == "armour":
        with located(label("armour")):
            return {"armour": parse_whole(token["plus"] or token[0], 0, MAX_ARMOUR)}
    if word in WEAPONS:
        with located(label(word)):
            return {"weapon": word, "bonus": parse_whole(token["plus"] or 0, 0, MAX_BONUS)}
    if word:
        return {_TRAITS[word]: True}
    with located(trc("Sortilèges", "life")):
        full = parse_whole(token["full"] or token["life"], 1, MAX_LIFE)
        return {"life": parse_whole(token["life"], 1, full), "full_life": full}


def _note(known: dict[str, object], new: Mapping[str, object]) -> None:
    for fact in new:
        if fact in known:
            name = (
                trc("Sortilèges", "life") if fact == "life" else label(_TRAIT_WORDS.get(fact, fact))
            )
            raise BadInput(tr("{fact} is given twice; keep one", fact=name))
    known.update(new)


def _party(facts: Mapping[str, Mapping[str, object]]) -> Party:
    party = tuple(
        Character._make((recruit(role)._asdict() | dict(known)).values())
        for role, known in facts.items()
    )
    if not party:
        raise BadInput(tr("nobody is listed; write warrior:8,wizard:3"))
    if sum(character.asleep for character in party) > 1:
        raise BadInput(tr("two characters are asleep; the sorcerer lulls one at a time"))
    return party


def parse_rolled_party(text: str) -> Party:
    """A party in which everyone's life is known."""
    party = parse_party(text)
    for role, life, *_ in party:
        if life == UNROLLED:
            raise BadInput(
                tr(
                    "{character} needs a life, as in {role}:3",
                    character=with_article(role),
                    role=label(role),
                )
            )
    return party
