"""Best play of any Yahtzee-like turn: throw, keep some dice, throw the rest again.

A keep is a multiset of faces. Its worth is the mean, over the next die to land, of the worth of
the keep with that die added, so one pass from full rolls down to the empty keep prices every keep.
A roll is then worth its best sub-multiset, which one pass back up finds. Worths are whole numbers
over a common denominator, since fractions would spend their time on greatest common divisors.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from itertools import combinations_with_replacement, product
from math import comb, lcm
from operator import index as as_int
from typing import Any, Generic, NamedTuple, TypeVar

from advisor.dice.distribution import Distribution
from advisor.dice.exact import exact, native, rounding_noise
from advisor.locale.messages import tr, trn
from advisor.reading.errors import BadInput, quoted

# Faces must sort and hash; no protocol says both without shutting out enums and tuples.
Face = TypeVar("Face", bound=Any)
_Keep = tuple[int, ...]

MAX_DICE = 100
MAX_REROLLS = 100
MAX_WORK = 20_000_000
"""The limit on distinct keeps x distinct faces x throws."""


class Option(NamedTuple, Generic[Face]):
    """Dice to keep, and the mean payoff of keeping them and playing on perfectly."""

    keep: tuple[Face, ...]
    value: Fraction


class _Lattice(NamedTuple):
    """Every keep, smallest first, and where one more die takes each unfinished one."""

    keeps: list[_Keep]
    number: dict[_Keep, int]
    larger: list[list[int]]


@lru_cache(maxsize=8)
def _lattice(faces: int, dice: int) -> _Lattice:
    keeps = [
        keep
        for size in range(dice + 1)
        for keep in combinations_with_replacement(range(faces), size)
    ]
    number = {keep: index for index, keep in enumerate(keeps)}
    larger = [
        [number[tuple(sorted((*keep, face)))] for face in range(faces)]
        for keep in keeps
        if len(keep) < dice
    ]
    return _Lattice(keeps, number, larger)


class RerollSolver(Generic[Face]):
    """Solves a turn of `dice` dice with up to `rerolls` rerolls, in exact fractions.

    `faces` lists the equally likely sides of a die, a repeated face once for each side.
    `payoff` maps a sorted tuple of faces to a number, whose mean is maximised. The player may stop
    after any throw and may reroll a die kept earlier. `value` is the mean before the first throw.
    """

    def __init__(
        self,
        faces: Iterable[Face],
        dice: int,
        rerolls: int,
        payoff: Callable[[tuple[Face, ...]], int | Fraction | float],
    ) -> None:
        sides, dice, rerolls = Counter(map(native, faces)), as_int(dice), as_int(rerolls)
        _check_size(len(sides), dice, rerolls)
        self._faces = sorted(sides)
        self._sides = [sides[face] for face in self._faces]
        self._dice = dice
        self._rerolls = rerolls
        self._lattice = _lattice(len(sides), dice)
        rolls = self._lattice.keeps[len(self._lattice.larger) :]
        given = [payoff(self._named(roll)) for roll in rolls]
        payoffs = list(map(exact, given))
        self._unit = lcm(*(worth.denominator for worth in payoffs))
        self._throws = sides.total() ** dice
        self._payoffs = [int(worth * self._unit) for worth in payoffs]
        self._noise = Fraction(max(map(rounding_noise, given)))
        # Near zero, noise is what a subtraction left of ordinary payoffs. The median is such a
        # payoff even when one roll is given a huge penalty.
        sizes = sorted(abs(worth) for worth in self._payoffs if worth) if self._noise else []
        self._ordinary = sizes[len(sizes) // 2] if sizes else 0
        # _worths[n][keep]: the keep's worth when n rerolls remain after its own throw.
        self._worths = [self._keep_worths(self._payoffs)]
        for _ in range(rerolls):
            self._worths.append(self._keep_worths(self._best_of_rolls(self._worths[-1])))
        self.value = Fraction(self._worths[-1][0], self._unit * self._throws ** (rerolls + 1))

    def options(self, roll: Sequence[Face], rerolls_left: int) -> list[Option[Face]]:
        """Every distinct keep, best first. Keeping all the dice is stopping.

        Among equal keeps the one that rerolls fewer dice comes first, then the higher faces.
        """
        rerolls_left = as_int(rerolls_left)
        if not 0 <= rerolls_left <= self._rerolls:
            raise BadInput(
                tr(
                    "{count} rerolls left is impossible; use 0 to {most}",
                    count=rerolls_left,
                    most=self._rerolls,
                )
            )
        return [
            Option(self._named(keep), Fraction(worth, self._unit * self._throws**rerolls_left))
            for worth, keep in self._ranked(self._numbered(roll), rerolls_left)
        ]

    def final_rolls(
        self, keep: Sequence[Face] = (), rerolls_left: int | None = None
    ) -> Distribution[tuple[Face, ...]]:
        """Where best play ends after throwing all but `keep`, with `rerolls_left` still to come."""
        left = self._rerolls if rerolls_left is None else as_int(rerolls_left)
        thrown = partial(_thrown, tuple(self._sides), self._dice)
        rolls = thrown(tuple(sorted(map(self._faces.index, keep))))
        for rerolls in range(left, 0, -1):
            best = {roll: self._ranked(roll, rerolls)[0][1] for roll in rolls.weights}
            rolls = rolls.map(best.__getitem__).then(thrown)
        return rolls.map(self._named)

    def _ranked(self, roll: _Keep, rerolls_left: int) -> list[tuple[int, _Keep]]:
        number = self._lattice.number
        stop = self._payoffs[number[roll] - len(self._lattice.larger)] * self._throws**rerolls_left
        ranked = [(stop, roll)]
        if rerolls_left:
            worths = self._worths[rerolls_left - 1]
            ranked += [(worths[number[keep]], keep) for keep in _parts(roll) if keep != roll]
        if self._noise:
            ranked = self._levelled(ranked, self._ordinary * self._throws**rerolls_left)
        return sorted(ranked, key=lambda pair: (pair[0], _preference(pair[1])), reverse=True)

    def _levelled(self, ranked: list[tuple[int, _Keep]], ordinary: int) -> list[tuple[int, _Keep]]:
        """Keeps that only the rounding of float payoffs parts are given one worth."""
        ties: list[list[tuple[int, _Keep]]] = []
        for worth, keep in sorted(ranked, reverse=True):
            if ties and ties[-1][0][0] - worth <= self._noise * max(abs(worth), ordinary):
                ties[-1].append((worth, keep))
            else:
                ties.append([(worth, keep)])
        levelled = []
        for tie in ties:
            level, _ = max(tie, key=lambda pair: _preference(pair[1]))
            levelled += [(level, keep) for _, keep in tie]
        return levelled

    def _keep_worths(self, roll_worths: list[int]) -> list[int]:
        larger, sides = self._lattice.larger, sum(self._sides)
        worths = [0] * len(larger) + [worth * self._throws for worth in roll_worths]
        for keep in reversed(range(len(larger))):
            total = sum(n * worths[i] for n, i in zip(self._sides, larger[keep], strict=True))
            worths[keep] = total // sides
        return worths

    def _best_of_rolls(self, keep_worths: list[int]) -> list[int]:
        best = keep_worths.copy()
        for keep, larger in enumerate(self._lattice.larger):
            for index in larger:
                best[index] = max(best[index], best[keep])
        return best[len(self._lattice.larger) :]

    def _named(self, keep: _Keep) -> tuple[Face, ...]:
        return tuple(self._faces[index] for index in keep)

    def _numbered(self, roll: Sequence[Face]) -> _Keep:
        if len(roll) != self._dice:
            raise BadInput(
                trn(
                    "a roll has {count} die, not {given}",
                    "a roll has {count} dice, not {given}",
                    self._dice,
                    given=len(roll),
                )
            )
        for face in roll:
            if face not in self._faces:
                raise BadInput(tr("{face} is not a face of these dice", face=quoted(face)))
        return tuple(sorted(map(self._faces.index, roll)))


def _preference(keep: _Keep) -> tuple[int, _Keep]:
    return len(keep), keep[::-1]


@lru_cache(maxsize=1024)
def _thrown(sides: tuple[int, ...], dice: int, kept: _Keep) -> Distribution[_Keep]:
    one_die, rolls = Distribution(dict(enumerate(sides))), Distribution([kept])
    for _ in range(dice - len(kept)):
        rolls = rolls.combine(one_die, lambda held, face: tuple(sorted((*held, face))))
    return rolls


@lru_cache(maxsize=1024)
def _parts(roll: _Keep) -> list[_Keep]:
    runs = [[(face,) * n for n in range(count + 1)] for face, count in Counter(roll).items()]
    return [sum(choice, ()) for choice in product(*runs)]


def _check_size(faces: int, dice: int, rerolls: int) -> None:
    if not faces:
        raise BadInput(tr("a die needs at least one face"))
    if not 1 <= dice <= MAX_DICE:
        raise BadInput(
            tr("{count} dice is outside the limit of 1 to {most}", count=dice, most=MAX_DICE)
        )
    if not 0 <= rerolls <= MAX_REROLLS:
        raise BadInput(
            tr(
                "{count} rerolls is outside the limit of 0 to {most}",
                count=rerolls,
                most=MAX_REROLLS,
            )
        )
    if comb(faces + dice, dice) * faces * (rerolls + 1) > MAX_WORK:
        raise BadInput(
            tr(
                "{dice} dice of {faces} faces with {rerolls} rerolls is too large; "
                "the limit is {most:,} for keeps x faces x throws",
                dice=dice,
                faces=faces,
                rerolls=rerolls,
                most=MAX_WORK,
            )
        )
