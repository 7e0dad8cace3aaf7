"""The special dice in a sentence, and which of them show pips."""

from collections.abc import Iterator
from itertools import product

from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.meanings import Link, Token, Word
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.kalahen.rules.special_dice import DICE, FACES, Roll
from advisor.locale.messages import Message, tr
from advisor.reading.errors import BadInput

_BREAKS = (Word.COMMA, Word.AND)
_KINDS = (Word.PIPS, Word.DIGITS)
_WHICH_PIPS = Message("which dice show pips? Put a p after each, like 3 2p 1p")
_EACH_DIE = Message("give each of the dice, 1 to 3, like 3 2 1p")
_PLURALS = ("uns", "ones", "twos", "threes")
_LONGEST = 4 * DICE
_Cost = tuple[int, int, int]
"""What a reading strains: the dice with no kind, and the cuts made at no break or at an `and`."""


def dice_thrown_in(said: Sentence) -> Roll:
    """New dice. On real ones, a number with no word for its kind may as well be pips."""
    has_kinds = said.has(Word.FACE, *_KINDS)
    dice = dice_in(said)
    if dice and not has_kinds and said.scene.is_followed:
        raise Ambiguous(tr("digits or pips? Type the faces, with a p after pips, like 3 2 1p"))
    return dice


def dice_in(said: Sentence) -> Roll:
    """`3 2 1p`, `2 1 3 points`, `deux 3 et un point`, `3 et 2 en chiffres, 1 en points`."""
    said.amount(Word.DICE, before_only=True, at_most=DICE)
    parts = _spelt_out(_parts(said))
    kinds = [token for token in parts if token.word in _KINDS]
    numbers = [token.value for token in parts if token.word is Word.NUMBER]
    faces = [token.value for token in parts if token.word is Word.FACE]
    if len(parts) > _LONGEST or not set(numbers) <= set(FACES):
        raise BadInput(_EACH_DIE())
    if len({token.word for token in kinds}) == 1 and _is_said_of_all(parts, said):
        return tuple(sorted(faces + [number * _sign(kinds[0]) for number in numbers]))
    if not kinds or not numbers:
        return tuple(sorted(faces + numbers))
    readings = sorted(_readings(parts))
    best = {dice for cost, dice in readings if cost == readings[0][0]}
    if len(best) != 1:
        raise Ambiguous(_WHICH_PIPS())
    return tuple(sorted([*faces, *best.pop()]))


def _sign(kind: Token) -> int:
    return -1 if kind.word is Word.PIPS else 1


def _is_said_of_all(parts: list[Token], said: Sentence) -> bool:
    """`que des points : 2 2 3`, `3 2 1, tous en points`."""
    is_heading = parts[0].word in _KINDS and sum(it.word in _KINDS for it in parts) == 1
    is_exclusive = said.has(Word.ALL) and not said.has(Word.EXCEPT, Word.KEEP, Word.REROLL)
    return is_heading or is_exclusive or _is_apart(parts)


def _is_apart(parts: list[Token]) -> bool:
    return len(parts) > 1 and parts[-1].word in _KINDS and parts[-2].word in _BREAKS


def _parts(said: Sentence) -> list[Token]:
    parts = said.pop(Word.NUMBER, Word.FACE, *_KINDS, *_BREAKS)
    while parts and parts[0].word in _BREAKS:
        parts.pop(0)
    for index, token in enumerate(parts[1:], 1):
        # In `le 2 et le point` the word stands for a die of its own.
        has_number = any(it.word is Word.NUMBER for it in parts[index : index + 3])
        is_alone = parts[index - 1].word in _BREAKS and not has_number
        if token.word is Word.PIPS and is_alone and not said.has(Word.ALL):
            is_one = not token.typed.lower().endswith("s")
            parts[index] = token._replace(word=Word.FACE, value=-1) if is_one else token
    return [token for token in parts if token.typed != ":"]


def _spelt_out(parts: list[Token]) -> list[Token]:
    """`deux 3` is `3 3`, and `two dotted threes` is `dotted 3 3`."""
    found: list[Token] = []
    times = 1
    for index, token in enumerate(parts):
        ahead = parts[index + 1 : index + 3]
        if ahead[1:] and ahead[0].word in _KINDS and ahead[1].typed.lower() in _PLURALS:
            ahead = ahead[1:]
        if token.word is Word.NUMBER and ahead and _counts_dice(token, ahead[0]):
            times = token.value
        elif token.word in (Word.NUMBER, Word.FACE):
            found, times = found + [token] * times, 1
        else:
            found.append(token)
    return found


def _counts_dice(token: Token, following: Token) -> bool:
    """`deux 3` and `two threes` are two dice, but `deux trois` is a 2 and a 3."""
    if not token.typed.isalpha() or token.value not in FACES:
        return False
    is_face = following.typed.isdigit() or following.typed.lower() in _PLURALS
    is_multiple = token.typed.lower() in ("double", "triple", "paire")
    return following.word is Word.FACE or (
        following.word is Word.NUMBER and (is_face or is_multiple)
    )


def _readings(parts: list[Token]) -> Iterator[tuple[_Cost, Roll]]:
    """Each way to give every word for a kind some numbers that stand beside it."""
    numbers = [at for at, token in enumerate(parts) if token.word is Word.NUMBER]
    kinds = [at for at, token in enumerate(parts) if token.word in _KINDS]
    names_digits = any(parts[at].word is Word.DIGITS for at in kinds)
    for runs in product(*(list(_runs(parts, at)) for at in kinds)):
        claimed = [at for run in runs for at in run]
        # `deux 3` is one phrase, so its dice are of one kind.
        pairs = (at for at in numbers[1:] if parts[at] is parts[at - 1])
        is_split = any((at in run) != (at - 1 in run) for at in pairs for run in runs)
        if is_split or len(claimed) != len(set(claimed)):
            continue
        signs = {
            at: _sign(parts[kind]) for kind, run in zip(kinds, runs, strict=True) for at in run
        }
        dice = tuple(sorted(parts[at].value * signs.get(at, 1) for at in numbers))
        if names_digits:
            cuts = [_cut(parts, run, kind) for kind, run in zip(kinds, runs, strict=True)]
            yield (len(numbers) - len(claimed), cuts.count(None), cuts.count(Word.AND)), dice
        elif any(Link.TO in parts[at].links for at in kinds):
            yield (0, 0, 0), dice  # `en points` may be said of several.
        else:
            # With no word for digits, `2 1 3 points` has pips on the nearest die only.
            leads = sum(run[0] > kind for kind, run in zip(kinds, runs, strict=True))
            yield (len(claimed), leads, 0), dice


def _runs(parts: list[Token], kind: int) -> Iterator[list[int]]:
    """The numbers just before a word, or just after it."""
    for step in (-1, 1):
        run: list[int] = []
        at = kind + step
        while 0 <= at < len(parts) and (
            parts[at].word is Word.NUMBER or (run and parts[at].word in _BREAKS)
        ):
            if parts[at].word is Word.NUMBER:
                run = [*run, at]
                yield run
            at += step


def _cut(parts: list[Token], run: list[int], kind: int) -> Word | None:
    """The break at the far end of a run, if there is one. The line's own ends count as commas."""
    beyond = run[-1] + (1 if run[0] > kind else -1)
    word = parts[beyond].word if 0 <= beyond < len(parts) else Word.COMMA
    return word if word in _BREAKS else None
