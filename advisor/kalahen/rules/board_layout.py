"""Where a board's places lie, and how a board file holds that.

It is kept in comments, which leave the table of roads as any spreadsheet and release reads it.
"""

import re
from collections.abc import Mapping

from advisor.kalahen.rules.places import PLACE_NAMES, Place

SIDE = 100
Spot = tuple[int, int]
"""From the left and from the top, each from 0 to `SIDE`."""
Layout = Mapping[Place, Spot]

# A spreadsheet may quote a comment, and pads it with its delimiter.
_LINE = re.compile(r"""^[ \t"']*# at (\w+) (\d{1,3}) (\d{1,3})[ \t,;|"']*$""", re.MULTILINE)


def layout_in(text: str) -> Layout:
    """The spots that a board file gives. Any other comment is only a comment."""
    found = ((PLACE_NAMES.find(name), (int(x), int(y))) for name, x, y in _LINE.findall(text))
    return {place: spot for place, spot in found if place and max(spot) <= SIDE}


def layout_lines(layout: Layout) -> list[str]:
    return [f"# at {place} {x} {y}" for place, (x, y) in layout.items()]
