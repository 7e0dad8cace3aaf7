"""How far a move goes, and when a figure arrives."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.distribution import Distribution, die
from advisor.heroquest.cards import DOUBLE_MOVES, Figure
from advisor.heroquest.names import name_text
from advisor.heroquest.text import chances_json, chances_table, turns_text, verdict_lines
from advisor.locale.figures import chance_text
from advisor.locale.messages import tr, trn
from advisor.reading.errors import NoSolution

_LEAST_SHOWN = Fraction(1, 2000)


class ReachOdds(NamedTuple):
    """`turns` gives the chance of arriving on each turn."""

    mover: Figure
    squares: int
    this_turn: Fraction
    turns: Distribution[int]

    def lines(self, exact: bool = False) -> list[str]:
        reaches = trn(
            "Reaches {count} square this turn {chance}",
            "Reaches {count} squares this turn {chance}",
            self.squares,
            chance=chance_text(self.this_turn, exact),
        )
        mean = tr("{turns} on average", turns=turns_text(self.turns.mean(int), exact))
        by_turn = {
            turn: self.turns.chance(turn.__ge__)
            for turn, chance in self.turns.items()
            if chance > _LEAST_SHOWN
        }
        table = chances_table(tr("By turn"), by_turn, exact)
        return [*verdict_lines(reaches, mean), *table, "", self._pace_text()]

    def as_json(self) -> dict[str, object]:
        return {
            "reach": self.this_turn,
            "mean_turns": self.turns.mean(int),
            "turns": chances_json(self.turns),
        }

    def _pace_text(self) -> str:
        if self.mover.is_hero:
            return tr("Moving {dice}d6 a turn, with nothing in the way.", dice=self.mover.move_dice)
        return trn(
            "Moving {count} square a turn, with nothing in the way.",
            "Moving {count} squares a turn, with nothing in the way.",
            self.mover.move,
        )


def reach_odds(mover: Figure, squares: int) -> ReachOdds:
    turns = turns_to_cover(mover, squares)
    return ReachOdds(mover, squares, turns.chance(lambda turn: turn == 1), turns)


def one_move(figure: Figure, *, first: bool = False) -> Distribution[int]:
    """The squares of one move. Swift Wind or a speed potion doubles the dice of the first."""
    if not figure.move:
        raise NoSolution(
            tr("{figure} cannot move, and never gets there", figure=name_text(figure.name))
        )
    if not figure.is_hero:
        return Distribution([figure.move])
    hurried = first and any(card in DOUBLE_MOVES for card in figure.magic)
    return die(6).summed(figure.move_dice * (2 if hurried else 1))


def turns_to_cover(figure: Figure, squares: int) -> Distribution[int]:
    """The turn on which a figure gets so far, with nothing in the way."""
    later = one_move(figure)
    ways = one_move(figure, first=True).weights
    arrived: list[int] = []
    while ways:
        arrived.append(sum(count for gone, count in ways.items() if gone >= squares))
        onward: dict[int, int] = {}
        for gone, count in ways.items():
            if gone < squares:
                for step, weight in later.weights.items():
                    onward[gone + step] = onward.get(gone + step, 0) + count * weight
        ways = onward
    last = len(arrived)
    return Distribution({t: n * later.total ** (last - t) for t, n in enumerate(arrived, 1)})
