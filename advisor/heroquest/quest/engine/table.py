"""What lies on the table for all to see. The bots are given this, and nothing else."""

from dataclasses import dataclass, field

from advisor.heroquest.cards import Cards, Equipment, Figure
from advisor.heroquest.quest.board import (
    CORRIDOR,
    NO_WALLS,
    ROOM_OF,
    WALLS,
    Edge,
    Square,
    Squares,
    Ways,
    is_diagonal,
)
from advisor.heroquest.quest.sight import in_sight

HELPLESS = frozenset(("sleep", "cloud-of-chaos"))
"""Spells under which a figure can neither act nor defend."""


@dataclass(slots=True, eq=False)
class Piece:
    """A figure on the board, with its cards in `hand` and the spells and potions it is `under`.

    The wounds that a monster deals are charged to its `home`, the room where it was met.
    """

    figure: Figure
    square: Square
    title: str = ""
    home: int = CORRIDOR
    gold: int = 0
    under: set[str] = field(default_factory=set)
    body: int = field(init=False)
    hand: list[str] = field(init=False)
    armour: int = field(init=False)
    weapons: dict[str, Equipment] = field(init=False)

    def __post_init__(self) -> None:
        self.body, self.hand = self.figure.body, list(self.figure.magic)
        self.carry(self.figure.equipment)

    def carry(self, equipment: tuple[Equipment, ...]) -> None:
        self.figure = self.figure._replace(equipment=equipment)
        self.armour = self.figure.defence_dice
        own = Equipment("", 0, "weapon", self.figure.attack)
        self.weapons = {piece.name: piece for piece in (own, *equipment) if piece.slot == "weapon"}

    def lose(self, piece: Equipment) -> None:
        kept = list(self.figure.equipment)
        kept.remove(piece)
        self.carry(tuple(kept))


@dataclass(slots=True, eq=False)
class Turn:
    """`again` is the second action that is still due: "attack", "orc" or "spell".

    `spent` are the spells that his move uses up; one cast after it waits for the next.
    """

    piece: Piece
    steps: int
    trail: Squares
    moved: bool = False
    acted: bool = False
    again: str = ""
    over: bool = False
    spent: frozenset[str] = frozenset()


@dataclass(slots=True, eq=False)
class Table:
    """Every set of squares holds only what has been `seen`. `heroes` are the living ones.

    `views` holds what is in sight of each square that a hero has stood on, and `traps` those that
    were found or sprung and are still a danger. `waiting` are Morcar's figures yet to move.
    """

    cards: Cards
    goal: str
    heroes: list[Piece] = field(default_factory=list)
    monsters: list[Piece] = field(default_factory=list)
    hero_squares: Squares = 0
    monster_squares: Squares = 0
    ways: Ways = WALLS
    seen: Squares = 0
    floor: Squares = 0
    solid: Squares = 0
    stairs: Squares = 0
    exits: Squares = 0
    destination: Squares = 0
    closed_doors: list[Edge] = field(default_factory=list)
    views: dict[Square, Squares] = field(default_factory=dict)
    traps: dict[Square, str] = field(default_factory=dict)
    hazards: Squares = 0
    open_pits: Squares = 0
    searched: dict[str, Squares] = field(default_factory=dict)
    looted: set[tuple[Piece, int]] = field(default_factory=set)
    goal_met: bool = False
    round: int = 0
    morcars_turn: bool = False
    turn: Turn | None = None
    waiting: list[Piece] = field(default_factory=list)

    @property
    def occupied(self) -> Squares:
        return self.hero_squares | self.monster_squares

    def foes(self, piece: Piece) -> list[Piece]:
        """Whom the figure whose turn it is may strike."""
        if self.morcars_turn:
            return [hero for hero in self.heroes if hero is not piece]
        return self.monsters

    def open_floor(self, turn: Turn) -> Squares:
        """Where this move may pass. Friends let each other by, but not in a pit."""
        floor = self.floor & ~turn.trail
        if self.morcars_turn:
            floor &= ~self.hero_squares & ~self.stairs
        elif "veil-of-mist" not in turn.piece.under:
            floor &= ~self.monster_squares
        return floor & ~(self.hazards & self.occupied) if self.hazards else floor

    def ways_of(self, piece: Piece) -> Ways:
        return NO_WALLS if "pass-through-rock" in piece.under else self.ways

    def has_line(self, piece: Piece, square: Square, target: Piece) -> bool:
        """Whether a spell or a missile of `piece` could go from this square to the target."""
        others = self.occupied & ~(1 << piece.square)
        return in_sight(square, target.square, self.ways, self.solid, others)

    def sees(self, piece: Piece, other: Piece) -> bool:
        """Figures hide nothing from view, though they stop spells and missiles."""
        if ROOM_OF[piece.square] == ROOM_OF[other.square] != CORRIDOR:
            return True
        return in_sight(piece.square, other.square, self.ways, self.solid)

    def manner(self, piece: Piece, square: Square, target: Piece, weapon: Equipment) -> str:
        """How the weapon reaches from this square: "strike", "shoot", "throw", or "" if not."""
        if self.ways.joins(square, target.square):
            return "" if weapon.name == "crossbow" else "strike"
        if weapon.diagonal and is_diagonal(square, target.square):
            manner = "strike"
        elif weapon.thrown:
            manner = "throw"
        elif weapon.name == "crossbow":
            manner = "shoot"
        else:
            return ""
        return manner if self.has_line(piece, square, target) else ""

    def attack_dice(self, piece: Piece, target: Piece, weapon: Equipment) -> int:
        dice = weapon.dice_against(target.figure)
        if piece.under:
            dice += sum(self.cards.magic[it] for it in ("courage", "strength") if it in piece.under)
            dice = min(dice, 1) if "fear" in piece.under else dice
        return self._less_in_pit(piece, dice)

    def defence_dice(self, piece: Piece) -> int:
        dice = piece.armour
        if piece.under:
            if piece.under & HELPLESS:
                return 0
            wards = ("rock-skin", "resilience")
            dice += sum(self.cards.magic[it] for it in wards if it in piece.under)
        return self._less_in_pit(piece, dice)

    def _less_in_pit(self, piece: Piece, dice: int) -> int:
        if self.open_pits >> piece.square & 1:
            return piece.figure._replace(in_pit=True).less_in_pit(dice)
        return dice
