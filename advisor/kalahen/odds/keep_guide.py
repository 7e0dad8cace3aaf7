"""Best play for a target, as a list short enough to read at the table.

What a keep is worth does not depend on the dice thrown away, so ranking the keeps by worth gives
an exact rule: keep the first that you hold. Entries that no throw needs are then struck out.
"""

from functools import cache
from itertools import combinations_with_replacement

from advisor.kalahen.odds.fights import target_solver
from advisor.kalahen.rules.special_dice import DICE, FACES, Roll, score

ROLLS: tuple[Roll, ...] = tuple(combinations_with_replacement(FACES, DICE))


@cache
def keep_guide(target: int, rerolls_left: int) -> tuple[Roll, ...]:
    """Keeps in order of preference, written in digits; each stands for the same in pips.

    Stop on reaching the target. Short of it, keep the first entry held, or else nothing.
    """
    throws = [
        dict(target_solver(target).options(roll, rerolls_left))
        for roll in ROLLS
        if score(roll) < target
    ]
    worths = {keep: worth for throw in throws for keep, worth in throw.items()}

    def is_optimal(guide: list[Roll]) -> bool:
        for throw in throws:
            held = (keep for keep in guide if keep in throw or _in_pips(keep) in throw)
            if worths[next(held, ())] < max(throw.values()):
                return False
        return True

    in_digits = (keep for keep in worths if keep and min(keep) > 0 and worths[keep] > worths[()])
    guide = sorted(in_digits, key=lambda keep: (worths[keep], len(keep), keep[::-1]), reverse=True)
    for keep in guide[::-1]:
        shorter = [other for other in guide if other != keep]
        if is_optimal(shorter):
            guide = shorter
    return tuple(guide)


def _in_pips(keep: Roll) -> Roll:
    return tuple(-face for face in reversed(keep))
