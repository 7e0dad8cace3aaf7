"""Small quests, and games of them in which every die is given."""

from advisor.heroquest.cards import BLACK, EUROPEAN, SKULL, WHITE
from advisor.heroquest.figures import parse_figures
from advisor.heroquest.quest.board import NO_WALLS, rectangle, square_at
from advisor.heroquest.quest.engine.actions import Activate, EndTurn, Walk
from advisor.heroquest.quest.engine.game import Game
from advisor.heroquest.quest.engine.invariants import violations
from advisor.heroquest.quest.engine.legal import refusal
from advisor.heroquest.quest.quest import Lurker, Quest, Trap

at = square_at
FACES = {"s": SKULL, "w": WHITE, "b": BLACK}
STAIRS = rectangle(2, 2, 2, 2)


class GivenDice:
    """Combat dice and cards must be given. A red die shows 3 unless it is."""

    def __init__(self):
        self.faces, self.pips, self.cards = [], [], []

    def combat(self, count):
        return [self.faces.pop(0) for _ in range(count)]

    def red(self, count):
        return [self.pips.pop(0) if self.pips else 3 for _ in range(count)]

    def card(self, deck):
        assert self.cards[0] in deck
        return self.cards.pop(0)


def edge(one, other):
    return at(*one), at(*other)


def small_quest(figures, cards=EUROPEAN, traps=(), **others):
    """`figures` maps a square to a hero or a monster as typed. The stairs are in room 1."""
    placed = {at(*square): parse_figures(text, cards)[0] for square, text in figures.items()}
    heroes = [figure for figure in placed.values() if figure.is_hero]
    monsters = tuple(Lurker(it, square) for square, it in placed.items() if not it.is_hero)
    fields = {
        "monsters": monsters,
        "own_starts": {it.name: square for square, it in placed.items() if it.is_hero},
        "traps": {at(*square): Trap(kind, at(*square)) for square, kind in dict(traps).items()},
        "wandering": (cards.figures["orc"],),
    }
    return Quest(cards, STAIRS, STAIRS, STAIRS, **fields | others), heroes


class Scene:
    """A game whose every action is checked against the invariants."""

    def __init__(self, figures, cards=EUROPEAN, **others):
        self.dice = GivenDice()
        self.game = Game(*small_quest(figures, cards, **others), self.dice, told=True)
        self.table, self.state = self.game.table, self.game.state
        self._pieces = [*self.table.heroes, *self.table.monsters, *self.state.hidden]

    def __getitem__(self, name):
        pieces = (*self._pieces, *self.table.monsters)
        return next(piece for piece in pieces if piece.figure.name == name)

    def do(self, action, dice="", pips=(), card=None):
        """`dice` are all the combat dice thrown: s, w and b for a skull and the two shields."""
        self.dice.faces = [FACES[letter] for letter in dice.replace(" ", "")]
        self.dice.pips, self.dice.cards = list(pips), [card]
        self.game.apply(action)
        assert (self.dice.faces, self.dice.pips) == ([], []), "dice left over"
        assert list(violations(self.state)) == []

    def way(self, *corners):
        """A walk from the mover's square, in straight lines through these squares."""
        path = [self.table.turn.piece.square]
        for corner in corners:
            rings = NO_WALLS.rings(1 << path[-1], -1)
            path += NO_WALLS.path(rings, at(*corner))
        return Walk(tuple(path[1:]))

    def walk(self, *corners, dice=""):
        self.do(self.way(*corners), dice)

    def allows(self, action):
        return not refusal(self.table, action)

    def turn_of(self, name, pips=()):
        """Pass turns until this figure's next one begins, with `pips` on the red dice."""
        piece = self[name]
        while True:
            between = not self.table.turn and piece in self.table.waiting
            self.dice.pips = list(pips)
            self.game.apply(Activate(piece) if between else EndTurn())
            if self.table.turn and self.table.turn.piece is piece:
                return self.table.turn
