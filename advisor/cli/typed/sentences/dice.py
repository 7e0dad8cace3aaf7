"""The special dice in a sentence."""

from advisor.cli.typed.clauses import Ambiguous
from advisor.cli.typed.sentences.meanings import Link, Token, Word
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.kalahen.rules.special_dice import DICE, FACES, Roll
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput

_BREAKS = (Word.COMMA, Word.AND)
_KINDS = (Word.PIPS, Word.DIGITS)


def dice_in(said: Sentence) -> Roll:
    """`3 2 1p`, `2 1 3 points`, `deux 3 et un point`, `3 et 2 en chiffres, 1 en points`."""
    said.amount(Word.DICE, before_only=True, at_most=DICE)
    parts = _parts(said)
    faces: list[int] = []
    # The numbers since the last word for a kind of face, each as often as it was counted.
    group: list[list[int]] = []
    kind_leads = bool(parts) and parts[0].word in _KINDS
    sign = times = 1
    for token, following in zip(parts, [*parts[1:], None], strict=False):
        if token.word is Word.NUMBER and _counts_dice(token, following):
            times = token.value
        elif token.word is Word.NUMBER:
            if token.value not in FACES:
                raise BadInput(tr("give each of the dice, 1 to 3, like 3 2 1p"))
            group, times = [*group, [token.value * sign] * times], 1
        elif token.word is Word.FACE:
            faces, times = faces + [token.value] * times, 1
        elif token.word in _KINDS:
            if kind_leads and following and following.word is Word.NUMBER:
                sign = -1 if token.word is Word.PIPS else 1
            elif (token.word is Word.PIPS) == (sign > 0):
                group = _turned(group, token, said)
            faces, group = faces + [face for run in group for face in run], []
    return tuple(sorted(faces + [face for run in group for face in run]))


def _parts(said: Sentence) -> list[Token]:
    parts = said.pop(Word.NUMBER, Word.FACE, *_KINDS, *_BREAKS)
    while parts and parts[0].word in _BREAKS:
        parts.pop(0)
    for index, token in enumerate(parts[1:], 1):
        # In `le 2 et le point` the word stands for a die of its own.
        has_number = any(it.word is Word.NUMBER for it in parts[index : index + 2])
        is_alone = parts[index - 1].word in _BREAKS and not has_number
        if token.word is Word.PIPS and is_alone and not said.has(Word.ALL):
            parts[index] = token._replace(word=Word.FACE, value=-1)
    return parts


def _turned(group: list[list[int]], kind: Token, said: Sentence) -> list[list[int]]:
    """`2 1 3 points` has one die of pips. `en points` may be said of several."""
    count = 1
    if len(group) > 1 and (Link.TO in kind.links or said.has(Word.ALL)):
        if not said.has(Word.DIGITS, Word.ALL):
            raise Ambiguous(tr("which dice show pips? Put a p after each, like 3 2p 1p"))
        count = len(group)
    return group[:-count] + [[-face for face in run] for run in group[-count:]]


def _counts_dice(token: Token, following: Token | None) -> bool:
    """`deux 3` and `two threes` are two dice, but `deux trois` is a 2 and a 3."""
    if following is None or not token.typed.isalpha() or token.value not in (1, 2, 3):
        return False
    is_face = following.typed.isdigit() or following.typed.lower() in ("ones", "twos", "threes")
    is_multiple = token.typed.lower() in ("double", "triple", "paire")
    return following.word is Word.FACE or (
        following.word is Word.NUMBER and (is_face or is_multiple)
    )
