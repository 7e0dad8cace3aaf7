"""The three special dice: their faces, their score and how they are written."""

import re
from collections.abc import Iterable

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput, quoted
from advisor.reading.names import fold

Face = int
"""A digit is positive and a pip face negative, so that a score is the size of the sum."""
Roll = tuple[Face, ...]
"""Faces in ascending order."""

FACES: Roll = (-3, -2, -1, 1, 2, 3)
FACES_ON_KEYS = (1, 2, 3, -1, -2, -3)
"""As a keypad lays them out."""
DICE = 3
REROLLS = 2
MAX_SCORE = DICE * max(FACES)

_BULLETS = str.maketrans(dict.fromkeys("•·●∙⋅*", "."))
_ONE_DIE = r"[123]p?|\.{1,3}"


def score(roll: Iterable[Face]) -> int:
    """The gap between the digits and the pips."""
    return abs(sum(roll))


def parse_faces(text: str) -> Roll:
    """Any number of faces: digits as `1 2 3`; pips as `1p 2p 3p`, `. .. ...` or bullets."""
    faces = []
    for word in re.split(r"""[\s,;/"'\[\]()]+""", fold(text).translate(_BULLETS)):
        # Faces may be run together, as in 321p, but "3." could be one die or two.
        if not re.fullmatch(r"(?:[123]p?)*|\.{1,3}", word):
            raise BadInput(
                tr(
                    "{word} is not on a special die; write 1 2 3 for digits, 1p 2p 3p for pips",
                    word=quoted(word),
                )
            )
        for face in re.findall(_ONE_DIE, word):
            faces.append(-len(face) if "." in face else int(face[0]) * (-1 if "p" in face else 1))
    return tuple(sorted(faces))


def parse_roll(text: str) -> Roll:
    """The three dice on the table."""
    roll = parse_faces(text)
    if len(roll) != DICE:
        raise BadInput(
            tr(
                "a throw has {dice} dice, not {count}; write it like 3 2 1p",
                dice=DICE,
                count=len(roll),
            )
        )
    return roll


def in_reading_order(faces: Iterable[Face]) -> list[Face]:
    """Digits before pips, high before low."""
    return sorted(faces, key=lambda face: (face < 0, -abs(face)))


def face_names(faces: Iterable[Face]) -> list[str]:
    """Faces as files and JSON write them: `["3", "1p"]`."""
    return [str(face) if face > 0 else f"{-face}p" for face in in_reading_order(faces)]


def dice_text(faces: Iterable[Face]) -> str:
    """Faces as a player sees them: `3 •`."""
    return " ".join(str(face) if face > 0 else "•" * -face for face in in_reading_order(faces))


def without(roll: Roll, keep: Roll) -> Roll:
    """The dice that are thrown again."""
    rest = list(roll)
    for face in keep:
        rest.remove(face)
    return tuple(rest)
