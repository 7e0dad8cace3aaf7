"""A table that is too wide for its terminal, cut into blocks that stand one under another."""

from collections.abc import Sequence
from itertools import pairwise


def in_blocks(lines: Sequence[str], cuts: Sequence[int], width: int) -> list[str]:
    """Lined-up rows, parted at some of `cuts`. Each block repeats what precedes the first cut."""
    end = max(map(len, lines), default=0)
    if end <= width or not cuts:
        return list(lines)
    starts = [cuts[0]]
    for start, stop in pairwise([*cuts, end]):
        if start > starts[-1] and cuts[0] + stop - starts[-1] > width:
            starts.append(start)
    blocks: list[str] = []
    for start, stop in pairwise([*starts, end]):
        blocks += ["", *((line[: cuts[0]] + line[start:stop]).rstrip() for line in lines)]
    return blocks[1:]
