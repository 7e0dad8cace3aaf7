"""Slohar played die by die. It shares only the map and the rules' numbers with the exact code."""

from collections.abc import Callable
from random import Random

from advisor.slohar.castle import Castle
from advisor.slohar.rules import ESCAPE_TRIES, MAX_TURNS, MOVE_DICE, SIDES, Gear

Steer = Callable[[str, str | None, int, int], str]
"""Given the square, the one behind, the steps left and the life: the square to step to."""


def fight(gear: Gear, level: int, random: Random) -> tuple[bool, int]:
    """Whether the enemy is beaten, and the life lost."""
    wounds, block = random.choice(gear.weapon), random.choice(gear.shield)
    return wounds >= level, level - block if block < level else 0


def pass_barrier(gear: Gear, level: int, life: int, random: Random) -> bool:
    """Whether a player gets past a barrier alive."""
    for _ in range(MAX_TURNS):
        won, loss = fight(gear, level, random)
        life -= loss
        if won or life <= 0:
            return life > 0
    return False


def duel(mine: Gear, theirs: Gear, random: Random) -> bool:
    """Whether the first player deals more wounds."""
    dealt = random.choice(mine.weapon) - random.choice(theirs.shield)
    taken = random.choice(theirs.weapon) - random.choice(mine.shield)
    return dealt > 0 and dealt > taken


def escape(at_least: int, random: Random) -> bool:
    """Whether one turn's tries open the cell."""
    return any(random.randint(1, SIDES) >= at_least for _ in range(ESCAPE_TRIES))


def run(
    castle: Castle,
    start: tuple[str, str | None],
    gear: Gear,
    life: int,
    walk_on: bool,
    steer: Steer,
    random: Random,
) -> int:
    """The turn on which a pawn gets out, or 0 if it never does."""
    square, behind = start
    held = False
    for turn in range(1, MAX_TURNS + 1):
        steps = 0 if held else sum(random.randint(1, SIDES) for _ in range(MOVE_DICE))
        while steps:
            ahead = steer(square, behind, steps, life)
            ways = castle.ways[square]
            if ahead not in ways or (ahead == behind and len(ways) > 1):
                raise RuntimeError(f"the advice steps from {square} to {ahead}, against the rules")
            square, behind, steps = ahead, square, steps - 1
            if castle.kinds[square] == "exit":
                return turn
            if castle.kinds[square] == "barrier" or set(castle.ways[square]) <= {behind}:
                break
        if square in castle.levels:
            won, loss = fight(gear, castle.levels[square], random)
            life -= loss
            if life <= 0:
                break
            held = castle.kinds[square] == "barrier" and not won and not walk_on
    return 0
