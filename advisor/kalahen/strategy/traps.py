"""Where a trap hurts rivals more than the player."""

from functools import lru_cache
from itertools import pairwise

from advisor.kalahen.board import Board, Ends, ends, may_enter
from advisor.kalahen.cards import has_formula
from advisor.kalahen.places import TOWER, Place
from advisor.kalahen.position import Position, Trap
from advisor.kalahen.strategy import race
from advisor.kalahen.strategy.judgement import JUDGEMENT as J
from advisor.maps.paths import cheapest_path

_AROUND_HOME = 0.7
"""How often, beside a single journey, a warrior uses each road from home to gather rings."""


def trap_cost(position: Position, trap: Trap) -> float:
    """The turns that a trap is likely to cost the player, less its harm to the rivals."""
    mine = _traffic(position.board, position.castle, position.at, race.past_tower(position.owned))
    uses = mine.get(trap.road, 0)
    for rival in position.rivals:
        theirs = _traffic(position.board, rival.castle, rival.at, has_formula(rival.stored_cards))
        uses -= race.threat(position, rival.castle) * theirs.get(trap.road, 0)
    return uses * (J.blocked_bridge if trap.blocks_bridge else J.trap)


@lru_cache(maxsize=1024)
def _traffic(board: Board, castle: Place, at: Place, homeward: bool) -> dict[Ends, float]:
    """How often a warrior is likely to walk each road: to the Tower, or else home."""

    def roads(place: Place) -> list[tuple[Place, float]]:
        return [(to, 1) for to in board.exits.get(place, ()) if may_enter(to, castle, has_key=True)]

    traffic = {road.ends: _AROUND_HOME for road in board.exits[castle].values()}
    goal = castle if homeward else TOWER
    for one, other in pairwise(cheapest_path(at, goal.__eq__, roads) or ()):
        traffic[ends(one, other)] = traffic.get(ends(one, other), 0) + 1
    return traffic
