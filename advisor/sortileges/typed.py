"""Parties, counters and bowls, as people type them."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from advisor.reading.errors import BadInput, located, quoted
from advisor.reading.names import Vocabulary, fold
from advisor.reading.numbers import parse_whole
from advisor.sortileges.party import Character, Party, recruit
from advisor.sortileges.rules import BOWL, MONSTERS, ROLES, WEAPONS
from advisor.wording.sortileges import spellings

MAX_LIFE = 30
MAX_ARMOUR = 20
MAX_BONUS = 2
MAX_COUNTERS = 1_000

_TRAITS = {"strong": "strong", "poison-proof": "poison_proof", "asleep": "asleep"}
_WORDS = Vocabulary("word", spellings([*ROLES, *WEAPONS, "armour", *_TRAITS]))
_TOKEN = re.compile(
    r"(?P<life>-?\d[\d.]*)(?:\s*/\s*(?P<full>\d+))?|(?P<word>[a-z][a-z-]*)(?:\s*\+\s*(?P<plus>\d+))?"
    r"|(?P<other>[^\s,;:=\"'])"
)
MONSTER_NAMES = Vocabulary("monster", spellings(MONSTERS))
COUNTER_NAMES = Vocabulary("counter", spellings(BOWL))


def parse_party(text: str) -> Party:
    """Characters in marching order, as in `warrior:8/11:sword+2:armour2, wizard:3`."""
    facts: dict[str, dict[str, object]] = {}
    role, armoured = "", False
    for token in _TOKEN.finditer(fold(text)):
        word = _WORDS.parse(token["word"]) if token["word"] else ""
        if token["other"] or (token["plus"] and word not in (*WEAPONS, "armour")):
            raise BadInput(f"{quoted(token[0])} means nothing here; write warrior:8:sword+1")
        if armoured and word:
            break
        if word in ROLES:
            if word in facts:
                raise BadInput(f"the {word} is listed twice; a party has one of each")
            role, facts[word] = word, {}
        elif not role:
            raise BadInput(f"{quoted(token[0])} belongs to nobody; start with a role: warrior:8")
        elif word == "armour" and not token["plus"]:
            armoured = True
        else:
            with located(role):
                _note(facts[role], _facts(token, "armour" if armoured else word))
            armoured = False
    if armoured:
        raise BadInput(f"{role}: armour needs its number, as in armour2")
    return _party(facts)


def _facts(token: re.Match[str], word: str) -> dict[str, object]:
    if word == "armour":
        with located("armour"):
            return {"armour": parse_whole(token["plus"] or token[0], 0, MAX_ARMOUR)}
    if word in WEAPONS:
        with located(word):
            return {"weapon": word, "bonus": parse_whole(token["plus"] or 0, 0, MAX_BONUS)}
    if word:
        return {_TRAITS[word]: True}
    with located("life"):
        full = parse_whole(token["full"] or token["life"], 1, MAX_LIFE)
        return {"life": parse_whole(token["life"], 1, full), "full_life": full}


def _note(known: dict[str, object], new: Mapping[str, object]) -> None:
    for fact in new:
        if fact in known:
            raise BadInput(f"{fact} is given twice; keep one")
    known.update(new)


def _party(facts: Mapping[str, Mapping[str, object]]) -> Party:
    party = tuple(
        Character._make((recruit(role)._asdict() | dict(known)).values())
        for role, known in facts.items()
    )
    if not party:
        raise BadInput("nobody is listed; write warrior:8,wizard:3")
    if sum(character.asleep for character in party) > 1:
        raise BadInput("two characters are asleep; the sorcerer lulls one at a time")
    return party


def parse_counters(text: str) -> list[str]:
    """Counters listed with commas or spaces."""
    return [COUNTER_NAMES.parse(word) for word in re.split(r"[\s,;]+", text) if word]


def read_bowl(path: Path) -> dict[str, int]:
    """The bowl in a CSV file of `counter,count`; a counter not listed is not in the bowl."""
    # Imported here so that a question without a file stays quick.
    from advisor.reading.rows import read_rows

    columns = {"counter": ("pion", "name", "nom"), "count": ("nombre", "number", "quantité")}
    bowl: dict[str, int] = {}
    for row in read_rows(path, columns, required=columns):
        counter = row.read("counter", COUNTER_NAMES.parse)
        if counter in bowl:
            raise BadInput(f"{row.where}: {counter} is listed twice; keep one")
        bowl[counter] = row.read("count", partial(parse_whole, low=0, high=MAX_COUNTERS))
    return dict.fromkeys(BOWL, 0) | bowl


def bowl_without(bowl: Mapping[str, int], taken: Iterable[str]) -> dict[str, int]:
    """What is left once some counters are out. It must hold a monster, as the tables assume."""
    left = dict(bowl)
    for counter in taken:
        if not left[counter]:
            raise BadInput(f"--out: the bowl holds only {bowl[counter]} of {counter}; list fewer")
        left[counter] -= 1
    if not any(left[name] for name in MONSTERS):
        raise BadInput("the bowl holds no monster; leave at least one in it")
    return left
