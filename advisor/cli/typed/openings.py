"""The answers to a new game's first questions: the castle, the friends and the rules."""

import re

from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.lexicon import lexicon
from advisor.cli.typed.sentences.meanings import VALUES, Word
from advisor.cli.typed.sentences.sentence import Scene, Sentence
from advisor.cli.typed.sentences.tokens import is_free_name, tokens_of
from advisor.kalahen.files.warrior_reader import parse_rival_name
from advisor.kalahen.position import Position
from advisor.kalahen.rules.places import CASTLE_NAMES, CASTLES, Place
from advisor.kalahen.rules.switches import OPTIONAL_RULES, RULE_NAMES
from advisor.kalahen.table.steps import ListRival, SetRules
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import fold

_NOT_NAMES = (
    *("name", "named", "called", "nom", "appelle", "s'appelle", "c'est", "rivals", "rivaux"),
    *(
        "opponents",
        "contre",
        "against",
        "j'ai",
        "a",
        "y",
        "il",
        "j'affronte",
        "castles",
        "chateaux",
    ),
)
_OF_RULES = (
    *("regle", "regles", "rule", "rules", "complementaire", "complementaires", "optional"),
    *("optionnelles", "quatre", "four", "4", "monstres", "monsters", "entre", "jeu", "game"),
)
_BASIC = ("base", "basic", "simple", "simplifie", "standard")


def parse_castle(text: str, blank: Position) -> Place:
    """`B`, or `j'ai le château B`."""
    said = Sentence(tokens_of(text, blank), Scene(blank))
    castle = said.castle()
    said.pop(Word.NUMBER)  # `on est 4`
    if castle and not said.left(*VALUES):
        return castle
    if said.left(Word.CASTLE):
        raise Ambiguous(tr("give only your own castle; your friends come next"))
    if " " in text.strip() and said.left(Word.UNKNOWN):
        raise said.unreadable()
    return CASTLE_NAMES.parse(text)


def parse_rivals(text: str) -> tuple[ListRival, ...]:
    """`Marie A, Paul D et Luc F`, `A Marie`, `Marie a le château A`, or only the castles."""
    text = re.sub(r"(?i)(?<=\w)['’](?:s|m|re|ve|ll)\b", "", text)
    text = re.sub(r"(?<=\w)-+>?(?=[A-H]\b)|(?<=\b[A-H])-+>?(?=\w)", " ", text)
    groups = [_seats(part) for part in re.split(r"(?i)[,;/]|\b(?:et|and)\b|&", text)]
    if not any(groups) and not _means_nobody(text):
        raise Ambiguous(tr("who has which castle? Say it like Marie A, Paul D"))
    if any(group and not any(item in CASTLES for item in group) for group in groups):
        items = [item for group in groups for item in group]
        castles = [item for item in items if item in CASTLES]
        names = [item for item in items if item not in CASTLES]
        if len(names) != len(castles):
            raise Ambiguous(tr("who has which castle? Say it like Marie A, Paul D"))
        rivals = list(map(ListRival, castles, names))
    else:
        rivals = [rival for group in groups for rival in _paired(group)]
    _check_names([rival.name for rival in rivals if rival.name])
    return tuple(rivals)


def _means_nobody(text: str) -> bool:
    meanings = (lexicon().get(word) for word in re.findall(r"\w+", fold(text)))
    return any(it and it.word in (Word.NOTHING, Word.NO, Word.NOT, Word.ALONE) for it in meanings)


def _seats(text: str) -> list[str]:
    """The castles and the names in a text, in order."""
    words = re.findall(r"[^\s:=().!]+", text.replace("’", "'"))
    items: list[str] = []
    last_name = ""
    for index, word in enumerate(words):
        following = fold(words[index + 1]) if index + 1 < len(words) else ""
        is_verb = word == "a" and (
            following in lexicon() or (len(following) == 1 and _is_name(items))
        )
        if word.upper() in CASTLES and not is_verb:
            items.append(word.upper())
        elif _may_be_name(word, following):
            name = word[0].upper() + word[1:]
            if _is_name(items) and word[0].islower() != last_name[0].islower():
                # `Marie squatte A` and `cousin Paul` hold a word that is no part of the name.
                raise Ambiguous(tr("who has which castle? Say it like Marie A, Paul D"))
            items += [f"{items.pop()} {name}" if _is_name(items) else name]
            last_name = word
    return items


def _is_name(items: list[str]) -> bool:
    return bool(items) and items[-1] not in CASTLES


def _may_be_name(word: str, following: str) -> bool:
    key = fold(word)
    meaning = lexicon().get(key)
    if key in _NOT_NAMES or not any(map(str.isalpha, key)) or re.match(r"(j|l|d|c|n|y|qu)'", word):
        return False
    if (
        meaning
        and meaning.word is not Word.HOME
        and word.istitle()
        and following.upper() in CASTLES
    ):
        return meaning.word not in (Word.LINK, Word.USE, Word.WE, Word.ME) and key not in (
            "le",
            "the",
        )
    if len(key) == 1 and not meaning:
        CASTLE_NAMES.parse(word)
    return meaning is None


def _paired(items: list[str]) -> list[ListRival]:
    """A name goes with the castle after it, unless the last of all is a name."""
    ordered = items[::-1] if _is_name(items) else items
    rivals, name = [], ""
    for item in ordered:
        if item in CASTLES:
            rivals.append(ListRival(item, name))
        name = "" if item in CASTLES else item
    if name:
        raise Ambiguous(tr("who has which castle? Say it like Marie A, Paul D"))
    return rivals[::-1] if _is_name(items) else rivals


def _check_names(names: list[str]) -> None:
    for name in map(parse_rival_name, names):
        if not is_free_name(name):
            raise BadInput(
                tr("{name} is also a word of the game; choose another name", name=quoted(name))
            )
        if [*map(fold, names)].count(fold(name)) > 1:
            raise BadInput(tr("two rivals are called {name}; tell them apart", name=quoted(name)))


def parse_rules(text: str) -> SetRules:
    """`les pièges et la lévitation`, `toutes sauf les satyres`, `non merci`."""
    chosen: dict[str, bool] = {}
    is_on, is_settled = True, False
    for word in re.findall(r"\w+", fold(text)):
        rule, meaning = RULE_NAMES.find(word), lexicon().get(word)
        kind = meaning.word if meaning else None
        if rule in OPTIONAL_RULES:
            chosen[str(rule)] = is_on
        elif kind is Word.ALL or word in ("quatre", "four", "4"):
            chosen |= dict.fromkeys(OPTIONAL_RULES, is_on)
        elif kind in (Word.NOT, Word.EXCEPT, Word.NOTHING, Word.NO) or word in (*_BASIC, "but"):
            is_on, is_settled = False, True
        elif word in ("avec", "with", "seulement", "only", "juste", "just"):
            is_on = True
        elif meaning is None and len(word) > 1 and word not in _OF_RULES:
            RULE_NAMES.parse(word)
    if not chosen and not is_settled:
        raise Ambiguous(tr("which rules? Name them, or say all or none"))
    return SetRules({rule: True for rule, on in chosen.items() if on})
