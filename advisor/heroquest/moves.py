"""Covering ground, and the traps on the way."""

from fractions import Fraction
from typing import NamedTuple

from advisor.dice.chains import Chain
from advisor.dice.distribution import Distribution, die
from advisor.heroquest.cards import DOUBLE_MOVES, ROCKFALL_DICE, SKULL, Figure
from advisor.heroquest.combat import showing
from advisor.reading.errors import NoSolution
from advisor.wording.heroquest import named

MAX_SQUARES = 200
TRAPS = ("pit", "spear-trap", "rockfall")


def stride(figure: Figure, *, first: bool = False) -> Distribution[int]:
    """The squares of one move. Swift Wind or a speed potion doubles the dice of the first."""
    if not figure.move:
        raise NoSolution(f"the {named(figure.name)} cannot move, and never gets there")
    if not figure.is_hero:
        return Distribution([figure.move])
    hurried = first and any(card in DOUBLE_MOVES for card in figure.magic)
    return die(6).summed(figure.move_dice * (2 if hurried else 1))


def turns_to_cover(figure: Figure, squares: int) -> Distribution[int]:
    """The turn on which a figure gets so far, with nothing in the way."""
    later = stride(figure)
    ways = stride(figure, first=True).weights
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


def trap_wounds(trap: str) -> Distribution[int]:
    """The Body that a sprung trap takes, with a free square to escape a rockfall to."""
    if trap == "pit":
        return Distribution([1])
    return showing(SKULL, ROCKFALL_DICE if trap == "rockfall" else 1)


def jump_wounds() -> Distribution[int]:
    """A skull drops the jumper into the pit."""
    return showing(SKULL, 1)


class Crossing(NamedTuple):
    """The mean turns until a hero arrives or dies, and his chances of falling and of dying."""

    turns: Fraction
    fall: Fraction
    death: Fraction


def jumping(hero: Figure, pit: int, goal: int) -> Crossing:
    """The way to a goal over a pit, both counted in squares from the hero."""
    first, later = stride(hero, first=True), stride(hero)

    def turn(state: tuple[int, bool, bool]) -> Distribution[tuple[int, bool, bool]] | None:
        at, fallen, is_first = state
        if at == goal or (fallen and hero.body == 1):
            return None

        def moved(roll: int) -> Distribution[tuple[int, bool, bool]]:
            end = min(at + roll, goal)
            if at < pit < end:
                return jump_wounds().map(lambda fell: (pit if fell else end, bool(fell), False))
            # A move that would end in the pit stops at its edge.
            return Distribution([(end - (end == pit), fallen, False)])

        return (first if is_first else later).then(moved)

    chain = Chain((0, False, True), turn)
    assert chain.mean_steps is not None
    fall = chain.chance(lambda state: state[1])
    return Crossing(chain.mean_steps, fall, fall * (hero.body == 1))
