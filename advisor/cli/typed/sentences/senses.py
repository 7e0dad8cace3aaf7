"""The words that have several meanings, settled by the words around them."""

from advisor.cli.typed.sentences.meanings import DEEDS, VERBS, Link, Token, Word
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.cards import TELEPORT
from advisor.kalahen.rules.places import CASTLES
from advisor.kalahen.rules.rings import COLOUR_LETTERS
from advisor.reading.names import fold

_COUNTED = (Word.RING, Word.COLOUR, Word.LIFE, Word.GOLD, Word.PIPS, Word.DIGITS, Word.STAR)
_PLACES = (Word.PLACE, Word.HOME, Word.SOMEWHERE, Word.CASTLE, Word.NUMBER)
_DOUBTS = ("nullement", "aucunement", "eventuellement", "probablement", "possibly", "probably")
"""Any other adverb changes nothing."""
_OF_RINGS = (Decision.RINGS, Decision.FIGHT, Decision.SPELL, Decision.SHOP, Decision.PACK)


def is_colours(word: str) -> bool:
    return set(word) <= set(COLOUR_LETTERS)


def in_context(
    token: Token, before: list[Token], after: list[Token], position: Position
) -> list[Token]:
    """Settle the words that have several meanings."""
    key, typed = fold(token.typed), token.typed
    following = next((it for it in after if it.word is not Word.FILLER), None)
    if key in ("de", "des") and _is_die(token, before, following):
        return [Token(Word.DICE, None, typed)]
    if key == "both" and following and following.word is Word.COLOUR:
        return [Token(Word.NUMBER, 2, typed)]
    if key in ("un", "une") and _is_article(after, following):
        return []
    if key == "a":
        is_verb = typed == "a" and bool(before) and _has(after[:1], Word.FILLER)
        return [_lone_a(token, before, after[0] if is_verb and _ends(following) else following)]
    if key == "ou":
        return [Token(Word.QUESTION if typed.lower() == "où" else Word.UNKNOWN, None, typed)]
    if key == "on" and following and following.word in (*VERBS, Word.ME, Word.NOT):
        return [Token(Word.WE, None, typed)]
    if key == "place" and following and following.word in (Word.TRAP, Word.NUMBER, Word.MONSTER):
        is_verb = any(it.word in (Word.TRAP, Word.MONSTER) for it in after)
        return [Token(Word.PUT, None, typed)] if is_verb else []
    if key == "plus":
        return [_plus(token, before, following)]
    if key in ("number", "nombre") and _of_dice(position):
        return [Token(Word.DIGITS, None, typed)]
    if key in ("which", "who", "qui") and all(it.word is Word.FILLER for it in before):
        return [Token(Word.QUESTION, None, typed)]
    if token.word is Word.TELEPORT and _is_the_card(before, after, position):
        return [Token(Word.ITEM, TELEPORT.kind, typed)]
    if token.word is Word.FLIP and position.pending.decision is Decision.THROW:
        is_marker = _has(before + after, Word.TERRAIN, Word.MARKER)
        return [token if is_marker else token._replace(word=Word.REROLL)]
    if token.word is Word.TRY:
        return _attempt(token, before + after, position)
    if token.word is Word.WRITE and following and following.word is Word.CASTLE:
        return [Token(Word.ATTACK, None, typed)]  # `je tape Paul`
    if token.word is Word.COMMAND and (verb := _verb_for(token, after)):
        return [Token(verb, None, typed)]
    if key in ("sur", "sure") and ("û" in typed or (not following and _has(before, Word.TERRAIN))):
        return [Token(Word.SAFE, None, typed)]
    if key == "entre" and _has(before, Word.TRAP, Word.BRIDGE, Word.MONSTER, Word.ROAD, Word.PUT):
        return [Token(Word.LINK, Link.TO, typed)]
    if token.value == "quit" and following and following.word in _PLACES:
        return [Token(Word.LINK, Link.FROM, typed)]
    if token.word is Word.AGAIN:
        is_throw = position.pending.decision is Decision.THROW and _has(before, Word.ALL)
        return [Token(Word.REROLL, None, typed)] if is_throw and not _has(before, *VERBS) else []
    if position.pending.decision is Decision.THROW and _is_reroll(token, before + after):
        return [Token(Word.REROLL, None, typed)]
    if token.word is Word.MULTIPLE:
        return _multiple(token, before + after, following, position)
    if token.word is Word.UNKNOWN and key.endswith(("ement", "ly")) and len(key) > 6:
        return [] if key not in _DOUBTS else [token]
    if token.word is not Word.UNKNOWN:
        return [token]
    is_colour = typed.islower() and (key not in "bg" or position.pending.decision in _OF_RINGS)
    if key.upper() in CASTLES and not (is_colour and is_colours(key)):
        return [Token(Word.CASTLE, key.upper(), typed)]
    if is_colours(key):
        return [Token(Word.COLOUR, COLOUR_LETTERS[letter], typed) for letter in key]
    return [token]


def _has(tokens: list[Token], *words: Word) -> bool:
    return any(token.word in words for token in tokens)


def _ends(following: Token | None) -> bool:
    return following is None or following.word in (Word.COMMA, Word.AND)


def _of_dice(position: Position) -> bool:
    return position.pending.decision in (Decision.FIGHT, Decision.THROW)


def _plus(token: Token, before: list[Token], following: Token | None) -> Token:
    """`6 plus 4` is a sum, `plus 3 PV` a gain, and `j'ai plus d'or` a denial."""
    denies = any(fold(it.typed) in ("ne", "il ne y a") for it in before)
    if denies or not following or following.word is not Word.NUMBER:
        is_link = not denies and following and following.word in (Word.COLOUR, Word.ITEM)
        return Token(Word.AND if is_link else Word.NOT, None, token.typed)
    previous = next((it.word for it in reversed(before) if it.word is not Word.FILLER), None)
    if previous in (Word.DIGITS, Word.PIPS, Word.FACE):
        return Token(Word.AND, None, token.typed)
    if previous in (Word.ITEM, Word.NUMBER, Word.COLOUR, Word.RING):
        return Token(Word.FILLER, None, token.typed)
    return Token(Word.GAIN, None, token.typed)


def _is_the_card(before: list[Token], after: list[Token], position: Position) -> bool:
    """`ma carte tp`, and `tp` among a chest's cards."""
    beside = [it for it in before if it.word is not Word.LINK][-1:] + after[:1]
    return _has(beside, Word.CARD) or position.pending.decision is Decision.CARD


def _attempt(token: Token, others: list[Token], position: Position) -> list[Token]:
    """Before a chest, `je tente` searches it. Anywhere else the other words say what is tried."""
    says_more = _has(others, *DEEDS, *_PLACES) and not _has(others, Word.SEARCH)
    if position.pending.decision is Decision.SEARCH and not says_more:
        return [token._replace(word=Word.SEARCH)]
    return []


def _verb_for(command: Token, after: list[Token]) -> Word | None:
    """`I save my rings` and `j'annule le sort` are no commands."""
    if fold(command.typed) == "save" and _has(after, Word.RING, Word.COLOUR, Word.GOLD, Word.ITEM):
        return Word.KEEP
    return Word.COUNTER if command.value == "undo" and _has(after, Word.SPELL) else None


def _is_reroll(token: Token, others: list[Token]) -> bool:
    """`I roll the 1 again`, `je recommence`."""
    restarts = token.value == "new" and " " not in token.typed
    return restarts or (token.value is Word.REROLL and _has(others, Word.AGAIN))


def _multiple(
    token: Token, others: list[Token], following: Token | None, position: Position
) -> list[Token]:
    """`double 3` is two dice, and `je double` spends the one ring that doubles a score."""
    if _has(others, Word.RING, Word.COLOUR):
        is_purpose = following is None and not _has(others, *VERBS)
        return [] if is_purpose or _has(others, Word.USE) else [token._replace(word=Word.USE)]
    if following and following.word in (Word.NUMBER, Word.FACE):
        return [token._replace(word=Word.NUMBER)]
    if position.pending.decision is Decision.THROW and not following:
        return []  # The rings are spent already, and this only recalls what they do.
    if position.pending.decision is not Decision.FIGHT:
        return [token._replace(word=Word.UNKNOWN)]
    return [token._replace(word=Word.USE), Token(Word.NUMBER, token.value - 1, token.typed)]


def _is_die(token: Token, before: list[Token], following: Token | None) -> bool:
    if "é" in token.typed.lower():
        return True
    article = before and fold(before[-1].typed) in (
        "le",
        "les",
        "au",
        "aux",
        "un",
        "mes",
        "mon",
        "du",
    )
    return bool(article) or following is None or following.word in (Word.COMMA, Word.AND)


def _is_article(after: list[Token], following: Token | None) -> bool:
    """`un 4` and `un monstre` count nothing, unlike `un rouge` and `un deux trois`."""
    if after and after[0].word is Word.FILLER and _ends(following):
        return fold(after[0].typed) not in ("seule", "unique")  # `c'est un petit`
    if following and following.word is Word.DIGITS and _has(after[1:2], Word.NUMBER):
        return True  # `un chiffre 2`
    if following is None or following.word in (*_COUNTED, Word.COMMA, Word.AND, Word.LINK):
        return False
    spelt = [it.word is Word.NUMBER and fold(it.typed).isalpha() for it in after[:2]]
    return spelt != [True, True] or fold(after[1].typed) in ("un", "une")


def _lone_a(token: Token, before: list[Token], following: Token | None) -> Token:
    """Castle A, the French for `has` or for `to`, or the English article."""
    typed = token.typed
    castle, link = Token(Word.CASTLE, "A", typed), Token(Word.LINK, Link.TO, typed)
    previous = before[-1] if before else None
    if typed.lower() == "à":
        return link
    if following is None or following.word in (Word.COMMA, Word.AND, Word.PLUS):
        return castle
    if previous is None or previous.word in (Word.COMMA, Word.AND):
        says = following.word in (*VERBS, Word.ME, Word.NOT) or fold(following.typed) == "a"
        is_subject = typed == "A" or previous is None
        if is_subject and says and following.word is not Word.FIGHT:
            return castle
        names_place = following.word in (Word.NUMBER, Word.PLACE, Word.LINK, Word.FIGHT)
        return castle if typed == "A" and names_place else Token(Word.FILLER, None, typed)
    if typed == "A" and previous.word not in (Word.GO, Word.RETURN, Word.TELEPORT, Word.LEVITATE):
        return castle
    has_subject = previous.word in (Word.CASTLE, Word.THEY, Word.ME, Word.MONSTER)
    return Token(Word.HAVE, None, typed) if has_subject or previous.typed in "Aa" else link
