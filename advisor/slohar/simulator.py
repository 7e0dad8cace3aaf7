"""Slohar played die by die. It shares only the map and the rules' numbers with the exact code."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple, Protocol

from advisor.slohar.castle import Castle
from advisor.slohar.rules import ESCAPE_TRIES, MAX_TURNS, MOVE_DICE, SIDES, SPOILS, Gear, Item

Place = tuple[str, str | None]
"""A square, and the one behind."""


class Guide(Protocol):
    """Makes a pawn's choices."""

    def route(
        self, turn: int, at: Place, roll: int, gear: Gear, gold: int, life: int
    ) -> Sequence[str]:
        """The squares to step on."""

    def buys(
        self, turn: int, at: Place, gear: Gear, gold: int, life: int
    ) -> tuple[Item | None, Item | None]:
        """The weapon and the shield to buy in a shop."""


class Start(NamedTuple):
    at: Place
    gear: Gear
    life: int
    gold: int = 0
    turn: int = 1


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


def duel(mine: Gear, theirs: Gear, random: Random) -> tuple[int, int]:
    """The wounds that the first player deals, and those that he takes."""
    dealt = random.choice(mine.weapon) - random.choice(theirs.shield)
    taken = random.choice(theirs.weapon) - random.choice(mine.shield)
    return max(dealt, 0), max(taken, 0)


def escape(at_least: int, random: Random) -> bool:
    """Whether one turn's tries open the cell."""
    return any(random.randint(1, SIDES) >= at_least for _ in range(ESCAPE_TRIES))


def run(castle: Castle, start: Start, walk_on: bool, guide: Guide, random: Random) -> int:
    """The turn on which a pawn gets out, or 0 if it never does."""
    at, gear, life, gold, first_turn = start
    held = False
    for turn in range(first_turn, MAX_TURNS + 1):
        if life <= 0:
            break
        if not held:
            roll = sum(random.randint(1, SIDES) for _ in range(MOVE_DICE))
            at = _walk(castle, at, roll, guide.route(turn, at, roll, gear, gold, life))
        square = at[0]
        if castle.kinds[square] == "exit":
            return turn
        if square in castle.levels:
            won, loss = fight(gear, castle.levels[square], random)
            life, gold = life - loss, gold + SPOILS * won
            held = castle.kinds[square] == "barrier" and not won and not walk_on
        elif square in castle.stocks:
            bought = guide.buys(turn, at, gear, gold, life)
            gear, gold = gear.with_items(*bought), gold - sum(one.price for one in bought if one)
            on_sale = zip(bought, castle.stocks[square], strict=True)
            if gold < 0 or any(one and one not in stock for one, stock in on_sale):
                raise RuntimeError(f"the advice buys at {square} against the rules")
    return 0


def _walk(castle: Castle, at: Place, roll: int, route: Sequence[str]) -> Place:
    (square, behind), steps = at, iter(route)
    for _ in range(roll):
        ahead, ways = next(steps, ""), castle.ways[square]
        if ahead not in ways or (ahead == behind and len(ways) > 1):
            raise RuntimeError(f"the advice steps from {square} to {ahead}, against the rules")
        square, behind = ahead, square
        if castle.kinds[square] in ("barrier", "exit") or set(castle.ways[square]) <= {behind}:
            break
    return square, behind
