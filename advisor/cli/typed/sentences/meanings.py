"""What a word of an ordinary sentence may mean. `lexicon` spells each of them."""

from enum import Enum, auto
from typing import Any, NamedTuple


class Word(Enum):
    """What a word or a phrase means."""

    # Values, each of which a reading must account for.
    NUMBER = auto()
    FACE = auto()
    COLOUR = auto()
    ITEM = auto()
    SERIES = auto()
    PLACE = auto()
    TERRAIN = auto()
    CASTLE = auto()
    NOT = auto()
    EXCEPT = auto()
    UNKNOWN = auto()
    # Verbs that say what was done.
    GO = auto()
    RETURN = auto()
    TELEPORT = auto()
    LEVITATE = auto()
    PASS = auto()
    STAY = auto()
    HEAL = auto()
    STOP = auto()
    SEARCH = auto()
    TAKE = auto()
    KEEP = auto()
    REROLL = auto()
    USE = auto()
    BUY = auto()
    DRINK = auto()
    COUNTER = auto()
    ATTACK = auto()
    FIGHT = auto()
    STEAL = auto()
    LOSE = auto()
    WIN = auto()
    GAIN = auto()
    BEAT = auto()
    DIE = auto()
    DEPOSIT = auto()
    SHOW = auto()
    STAKE = auto()
    PUT = auto()
    REMOVE = auto()
    INVITE = auto()
    JOIN = auto()
    REFUSE = auto()
    CARRY = auto()
    DISCARD = auto()
    FLIP = auto()
    # Verbs that only introduce a value.
    ROLL = auto()
    SEE = auto()
    HAVE = auto()
    BE = auto()
    # Things.
    RING = auto()
    CARD = auto()
    PARCHMENT = auto()
    STAR = auto()
    FORMULA = auto()
    LIFE = auto()
    GOLD = auto()
    EXPERIENCE = auto()
    WOUND = auto()
    DICE = auto()
    PIPS = auto()
    DIGITS = auto()
    TOTAL = auto()
    EVENT = auto()
    MONSTER = auto()
    POWER = auto()
    FLEE = auto()
    SPELL = auto()
    CLEAR = auto()
    VOYAGE = auto()
    MAGIC = auto()
    ALIKE = auto()
    DIFFERENT = auto()
    DRAGON = auto()
    SATYRS = auto()
    CHEST = auto()
    STORE = auto()
    HOME = auto()
    SOMEWHERE = auto()
    ROAD = auto()
    MARKER = auto()
    DANGEROUS = auto()
    SAFE = auto()
    TRAP = auto()
    BRIDGE = auto()
    TURN = auto()
    GAME = auto()
    VICTORY = auto()
    ALL = auto()
    OTHERS = auto()
    NOTHING = auto()
    SAME = auto()
    ALONE = auto()
    # The rest.
    WE = auto()
    ME = auto()
    THEY = auto()
    YES = auto()
    NO = auto()
    OK = auto()
    NEXT = auto()
    MULTIPLE = auto()
    AGAIN = auto()
    TRY = auto()
    WRITE = auto()
    PLUS = auto()
    COMMA = auto()
    AND = auto()
    QUESTION = auto()
    COMMAND = auto()
    LINK = auto()
    TONE = auto()
    FILLER = auto()


def _from_to(first: Word, last: Word) -> frozenset[Word]:
    return frozenset(word for word in Word if first.value <= word.value <= last.value)


VALUES = _from_to(Word.NUMBER, Word.UNKNOWN)
DEEDS = _from_to(Word.GO, Word.FLIP)
VERBS = _from_to(Word.GO, Word.BE)


class Link(Enum):
    """A small word that tells the part played by the next one."""

    TO = auto()
    FROM = auto()
    BY = auto()
    WITH = auto()
    FOR = auto()
    PLURAL = auto()


class Tone(Enum):
    """A word that may stand anywhere, and colours its whole line."""

    ALSO = auto()
    ONLY = auto()
    AMEND = auto()
    FULL = auto()


class Token(NamedTuple):
    """`links` are the small words just before it, and `typed` is as the player wrote it."""

    word: Word
    value: Any
    typed: str
    links: frozenset[Link] = frozenset()
    tones: frozenset[Tone] = frozenset()
