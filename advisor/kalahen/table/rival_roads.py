"""Which road a rival walked, and so which marker flips."""

from advisor.kalahen.engine.reports import RivalMoves
from advisor.kalahen.position import Position, Rival, Trap, rival_text
from advisor.kalahen.rules.board import may_enter
from advisor.kalahen.rules.places import (
    FOREST,
    TERRAINS,
    TOWER,
    Place,
    Terrain,
    place_text,
    terrain_text,
)
from advisor.kalahen.table.followed_game import FollowedGame
from advisor.kalahen.table.steps import RivalWalks
from advisor.locale.figures import either
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


class WhichRoad(BadInput):
    """A rival's move that no one road explains. The player must say how it was made."""

    def __init__(self, message: str, walk: RivalWalks, terrains: list[Terrain]) -> None:
        super().__init__(message)
        self.walk, self.terrains = walk, terrains


def move_of(walk: RivalWalks, now: FollowedGame) -> RivalMoves:
    """The report of a listed rival's move."""
    position, castle, to = now.position, walk.castle, walk.to
    origin = position.rival(castle).at if castle in now.tracked else None
    about = {"rival": rival_text(position, castle), "place": place_text(to)}
    if to == FOREST and origin not in (None, TOWER):
        raise BadInput(tr("{rival} is not at the Tower; for the marker, say flip forest", **about))
    if to in (FOREST, origin) or not may_enter(to, castle, has_key=True):
        return RivalMoves(castle, to)
    ways, terrains = _ways_in(to, castle, position), terrains_into(to, castle, position)
    if walk.terrain in terrains or not ways:
        return RivalMoves(castle, to, walk.terrain)
    if not walk.terrain and origin in ways:
        return RivalMoves(castle, to, ways[origin])
    if not walk.terrain and not origin and len(terrains) == 1:
        return RivalMoves(castle, to, terrains[0])
    answers = either([*map(terrain_text, terrains), tr("magic")])
    question = tr("which way did {rival} go to {place}: {ways}?", ways=answers, **about)
    raise WhichRoad(question, walk, terrains)


def ordinary_walks(rival: Rival, position: Position) -> list[RivalWalks]:
    """The roads that a rival may take from where the notes have them, with any key or shield."""
    # Roads run both ways, so the ways in are the ways out.
    roads = _ways_in(rival.at, rival.castle, position)
    walks = [RivalWalks(rival.castle, to, terrain) for to, terrain in roads.items()]
    return [*walks, RivalWalks(rival.castle, FOREST)] if rival.at == TOWER else walks


def terrains_into(to: Place, castle: Place, position: Position) -> list[Terrain]:
    """The terrains of the roads by which a rival could reach a place."""
    ways = _ways_in(to, castle, position).values()
    return [terrain for terrain in TERRAINS if terrain in ways]


def _ways_in(to: Place, castle: Place, position: Position) -> dict[Place, Terrain]:
    return {
        origin: road.terrain
        for origin, road in position.board.exits.get(to, {}).items()
        if may_enter(origin, castle, has_key=True)
        and Trap(road.ends, blocks_bridge=True) not in position.traps
    }
