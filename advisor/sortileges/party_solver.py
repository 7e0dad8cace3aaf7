"""A whole party's fight, played perfectly, in floating point.

The method is that of the lone fight, on arrays. Positions with the same characters standing and
the same total of life, the monster's included, do not depend on each other and are solved at once.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from advisor.locale.messages import tr
from advisor.reading.errors import BadInput
from advisor.sortileges.party import Order, Position
from advisor.sortileges.rounds import Course, Fight, FightOdds, Phase, suffered

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Rank = tuple[int, ...]

MAX_COMBINATIONS = 20_000
"""The limit on the party's combinations of life. The strongest that dice can roll has 3,920."""
MAX_POSITIONS = 300_000
"""The same times the life of all the monsters."""
ERROR = 1e-9
"""A bound on any figure's error: a round gives up at most 2e-12, and rounding is far less."""
_NOISE = 1e-12
_BATCH = 512
"""Positions solved at once: few enough for the processor's cache."""
_FIGURES = len(FightOdds._fields)


class _Round(NamedTuple):
    course: Course
    front: Rank
    sleeper: int | None


class _Moves(NamedTuple):
    """The orders of some phases, as arrays with a row for each (phase, order)."""

    orders: list[Order]
    by_phase: Indices  # [phase, choice]: a row; short lists repeat their first.
    ends: Floats  # [row, figure]: what is settled at once.
    sources: Indices  # [row, branch]: a (round, clock), flattened.
    chances: Floats  # [row, branch]
    unhurt: Floats  # [row, next phase]
    damage: Floats  # [round, wounds to the monster, victim]
    felled: Floats  # [monster's life, round, victim]: the front kills before it can strike.


def check_size(fight: Fight) -> None:
    if (size := prod(character.life + 1 for character in fight.party)) > MAX_COMBINATIONS:
        raise BadInput(
            tr(
                "this party has {size:,} combinations of life; the limit is {limit:,}",
                size=size,
                limit=MAX_COMBINATIONS,
            )
        )
    if (size := size * sum(monster.life for monster in fight.monsters)) > MAX_POSITIONS:
        raise BadInput(
            tr(
                "this party and these monsters have {size:,} combinations of life; "
                "the limit is {limit:,}",
                size=size,
                limit=MAX_POSITIONS,
            )
        )


class PartySolver:
    """Solves every position up to the party's and the monster's life."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self._size = len(fight.party)
        self._shape = tuple(character.life + 1 for character in fight.party)
        check_size(fight)
        self._prices = np.array(fight.prices(), float)
        self._lives = np.indices(self._shape).reshape(self._size, -1).T
        everyone = tuple(range(self._size))
        clocks = 1 + max(phase.clock for phase in fight.phases(everyone))
        sleepers = 1 + self._size if fight.monster.power == "lulls" else 1
        grid = (len(self._lives), fight.monster.life + 1)
        # Index -1 is nobody: no sleeper, or no victim.
        self._values = np.zeros((*grid, sleepers, clocks, _FIGURES))
        self._struck = np.zeros((*grid, self._size + 1, clocks, _FIGURES))
        self._moves: dict[tuple[Rank, Phase], _Moves] = {}
        self._sequel = PartySolver(fight.sequel()) if fight.waiting else None
        for count in range(1, self._size + 1):
            for standing in combinations(everyone, count):
                self._solve(standing)

    def options(self, position: Position) -> list[tuple[Order, FightOdds]]:
        """Each order with what comes of it under perfect play afterwards, best first."""
        if self._sequel and position.beaten:
            return self._sequel.options(position._replace(beaten=position.beaten - 1))
        standing = tuple(index for index, life in enumerate(position.lives) if life)
        phase = Phase.of(position)
        if (standing, phase) not in self._moves:
            self._moves[standing, phase] = self._tabulate(standing, [phase])
        moves = self._moves[standing, phase]
        lives = np.array([np.ravel_multi_index(position.lives, self._shape)])
        (figures,) = self._figures(moves, standing, lives, position.monster_life)
        # Rounding must not take a figure past what is possible.
        most = np.array(FightOdds(1, 1, len(standing), 1))
        odds = [FightOdds(*row) for row in figures.clip(0, most).tolist()]
        bolts = [phase.opening and order.act == "flee" for order in moves.orders]
        worths, ranked = np.array(list(map(self._fight.worth, odds, bolts)), float), []
        for _ in moves.orders:
            best = int(_first_best(worths))
            ranked.append((moves.orders[best], odds[best]))
            worths[best] = -np.inf
        return ranked

    def _figures(self, moves: _Moves, standing: Rank, lives: Indices, foe: int) -> Floats:
        """What comes of each order in positions that are solved: [position, row, figure]."""
        rounds = self._rounds(moves, standing, lives, np.full_like(lives, foe))
        branches = np.einsum("nrsf,rs->nrf", rounds[:, moves.sources], moves.chances)
        return np.asarray(moves.ends + branches)

    def _openings(self, standing: Rank, parties: Indices) -> Floats:
        """The figures as this monster steps up after another: [party, clock, figure]."""
        monster = self._fight.monster
        phases = [Phase(clock).against(monster) for clock in range(self._clocks(standing))]
        moves = self._tabulate(standing, list(dict.fromkeys(phases)))
        figures = self._figures(moves, standing, parties, monster.life)
        best = _best_rows(moves, self._worth(figures).T)[[phase.clock for phase in phases]]
        return np.take_along_axis(figures, best.T[..., None], axis=1)

    def _ended(self, standing: Rank, won: bool) -> Floats:
        return np.array(FightOdds(won, not won, len(standing), len(standing) == self._size), float)

    def _solve(self, standing: Rank) -> None:
        is_standing = np.isin(np.arange(self._size), standing)
        (parties,) = np.nonzero(((self._lives > 0) == is_standing).all(axis=1))
        if self._sequel:
            self._values[parties, 0] = self._sequel._openings(standing, parties)[:, None]
        else:
            self._values[parties, 0] = self._ended(standing, won=True)
        dead = np.zeros_like(parties)
        wounded = self._after_strikes(standing, parties, dead, wounding=True)
        self._struck[parties, 0] = wounded + self._after_strikes(standing, parties, dead, False)
        phases = self._fight.phases(standing)
        moves = self._tabulate(standing, phases)
        sleepers = [-1 if phase.sleeper is None else phase.sleeper for phase in phases]
        clocks = [phase.clock for phase in phases]
        for lives, foe in self._waves(parties):
            # These positions still hold zeros, so the rounds count only the ways out of them.
            self._struck[lives, foe] = wounded = self._after_strikes(standing, lives, foe, True)
            guess = self._worth(self._values[lives, foe - 1][:, sleepers, clocks])
            values = self._best_play(moves, self._rounds(moves, standing, lives, foe), guess)
            self._values[lives[:, None], foe[:, None], sleepers, clocks] = values
            if not any(clocks):
                self._values[lives, foe] = self._values[lives, foe, :, :1]
            self._struck[lives, foe] = wounded + self._after_strikes(standing, lives, foe, False)

    def _waves(self, parties: Indices) -> Iterator[tuple[Indices, Indices]]:
        totals = self._lives[parties].sum(axis=1)
        for wave in range(totals.min() + 1, totals.max() + self._fight.monster.life + 1):
            foe = wave - totals
            (inside,) = np.nonzero((foe >= 1) & (foe <= self._fight.monster.life))
            for first in range(0, len(inside), _BATCH):
                batch = inside[first : first + _BATCH]
                yield parties[batch], foe[batch]

    def _worth(self, figures: Floats) -> Floats:
        return np.asarray(figures.reshape(-1, _FIGURES) @ self._prices).reshape(figures.shape[:-1])

    def _after_strikes(
        self, standing: Rank, lives: Indices, foe: Indices, wounding: bool
    ) -> Floats:
        """By victim, the part of the figures after a strike that wounds, or one that fails."""
        _, foes, sleepers, *figures = self._values.shape
        values = self._values.reshape(-1, prod(figures))
        struck = np.zeros((len(lives), self._size + 1, *figures))
        for victim in standing:
            wounds, lulls, chances = _strikes(self._fight, victim, wounding)
            life, stride = self._lives[lives, victim, None], prod(self._shape[victim + 1 :])
            after = lives[:, None] - stride * np.minimum(life, wounds)
            sleeper = np.where(lulls & (life > wounds), victim, sleepers - 1)
            outcomes = values.take((after * foes + foe[:, None]) * sleepers + sleeper, axis=0)
            struck[:, victim] = (chances @ outcomes).reshape(-1, *figures)
        if not wounding:
            struck[:, -1] = self._values[lives, foe, -1]
        return struck

    def _rounds(self, moves: _Moves, standing: Rank, lives: Indices, foe: Indices) -> Floats:
        """The figures after each (round, clock), for each position."""
        count, (kinds, depth, _) = len(lives), moves.damage.shape
        clocks, (_, foes, *rest) = self._clocks(standing), self._struck.shape
        rows = lives[:, None] * foes + np.maximum(foe[:, None] - np.arange(depth), 0)
        ahead = self._struck.reshape(-1, *rest).take(rows, axis=0)[..., :clocks, :]
        rounds = moves.damage.reshape(kinds, -1) @ ahead.reshape(count, -1, clocks * _FIGURES)
        # That let a monster killed by the front strike all the same; take its blow back.
        (near,) = np.nonzero(foe < depth)
        dead = self._struck[lives[near], 0, :, :clocks]
        spared = (dead[:, -1:] - dead).reshape(len(near), self._size + 1, clocks * _FIGURES)
        rounds[near] += moves.felled[foe[near]] @ spared
        return np.asarray(rounds).reshape(count, -1, _FIGURES)

    def _best_play(self, moves: _Moves, rounds: Floats, guess: Floats) -> Floats:
        """Policy iteration over the phases of each position: [position, phase, figure]."""
        count, phases = guess.shape
        # Worths have a column for each position, since whole rows are the quickest to gather.
        branches = self._worth(rounds).T.copy()[moves.sources]
        ways_out = np.einsum("rsn,rs->rn", branches, moves.chances)
        ways_out += (moves.ends @ self._prices)[:, None]
        policy = _best_rows(moves, ways_out + moves.unhurt @ guess.T)
        values, unsettled = np.empty((count, phases, _FIGURES)), np.arange(count)
        while len(unsettled):
            rows = policy[:, unsettled].T
            sources = unsettled[:, None, None] * rounds.shape[1] + moves.sources[rows]
            branches = rounds.reshape(-1, _FIGURES).take(sources, axis=0)
            out = moves.ends[rows] + np.einsum("npsf,nps->npf", branches, moves.chances[rows])
            values[unsettled] = np.linalg.solve(np.eye(phases) - moves.unhurt[rows], out)
            reached = self._worth(values[unsettled]).T
            worths = ways_out.take(unsettled, axis=1) + moves.unhurt @ reached
            better = worths[moves.by_phase].max(axis=1) > reached + 2 * _NOISE
            improvable = better.any(axis=0)
            unsettled = unsettled[improvable]
            best = _best_rows(moves, worths[:, improvable])
            policy[:, unsettled] = np.where(better[:, improvable], best, policy[:, unsettled])
        return values

    def _clocks(self, standing: Rank) -> int:
        return 1 if self._fight.wizard_among(standing) is None else int(self._values.shape[3])

    def _tabulate(self, standing: Rank, phases: list[Phase]) -> _Moves:
        fight, clocks, recurring = self._fight, self._clocks(standing), self._fight.phases(standing)
        rows = [(phase, order) for phase in phases for order in fight.orders(standing, phase)]
        ends, unhurt = np.zeros((len(rows), _FIGURES)), np.zeros((len(rows), len(recurring)))
        sources, chances = np.zeros((len(rows), 2), np.intp), np.zeros((len(rows), 2))
        rounds = {_Round("unopposed", (), None): 0}
        for row, (phase, order) in enumerate(rows):
            branches = fight.branches(order.act, standing, phase)
            for slot, (chance, course, clock) in enumerate(branches):
                if course == "left":
                    ends[row] += float(chance) * self._ended(standing, won=False)
                else:
                    front = order.front if course in ("exchange", "caught") else ()
                    kind = rounds.setdefault(_Round(course, front, phase.sleeper), len(rounds))
                    sources[row, slot] = kind * clocks + clock % clocks
                    chances[row, slot] = chance
            for to, chance in fight.unhurt(branches, order.front, standing, phase).items():
                unhurt[row, recurring.index(to._replace(clock=to.clock % clocks))] += float(chance)
        lists = [[row for row, (at, _) in enumerate(rows) if at == phase] for phase in phases]
        width = max(map(len, lists))
        by_phase = np.array([choices + choices[:1] * (width - len(choices)) for choices in lists])
        damage, felled = zip(*(self._damage(standing, kind) for kind in rounds), strict=True)
        depth = 1 + int(np.nonzero(np.sum(damage, axis=0))[0].max())
        return _Moves(
            [order for _, order in rows],
            *(by_phase, ends, sources, chances, unhurt),
            np.stack(damage)[:, :depth].copy(),
            np.stack(felled, axis=1),
        )

    def _damage(self, standing: Rank, kind: _Round) -> tuple[Floats, Floats]:
        """The chance of each (wounds, victim), and of the front alone dealing that much or more."""
        fight, life = self._fight, self._fight.monster.life
        by_front, damage = np.zeros((2, life + 1, self._size + 1))
        if kind.course == "won":
            damage[life, -1] = 1
            return damage, by_front
        if kind.course == "caught":
            damage[0, list(kind.front)] = 1 / len(kind.front)
            return damage, by_front
        each = [fight.blows((index,), kind.sleeper) for index in kind.front]
        total = prod(blow.total for blow in each)
        for blows in product(*(blow.weights.items() for blow in each)):
            missed = [i for i, (wounds, _) in zip(kind.front, blows, strict=True) if not wounds]
            victims = missed or list(kind.front) or [-1]
            chance = prod(weight for _, weight in blows) / total / len(victims)
            for victim in victims:
                by_front[min(sum(wounds for wounds, _ in blows), life), victim] += chance
        back = fight.blows(tuple(i for i in standing if i not in kind.front), kind.sleeper)
        for wounds, weight in back.weights.items():
            totals = np.minimum(np.arange(life + 1) + wounds, life)
            np.add.at(damage, totals, by_front * (weight / back.total))
        return damage, by_front[::-1].cumsum(axis=0)[::-1]


@cache
def _strikes(
    fight: Fight, victim: int, wounding: bool
) -> tuple[Indices, NDArray[np.bool_], Floats]:
    """The wounds, sleep and chance of each strike that takes life, or of each that takes none."""
    character, petrifies = fight.party[victim], fight.monster.power == "petrifies"
    strikes = [
        (character.life, False, chance) if spell and petrifies else (wounds, spell, chance)
        for (wounds, spell), chance in suffered(character, fight.monster).items()
    ]
    table = np.array([one for one in strikes if bool(one[0]) == wounding], float).reshape(-1, 3)
    return table[:, 0].astype(np.intp), table[:, 1] > 0, table[:, 2].copy()


def _best_rows(moves: _Moves, worths: Floats) -> Indices:
    """The row of the best order, by [phase, position]."""
    return np.take_along_axis(moves.by_phase, _first_best(worths[moves.by_phase], axis=1), axis=1)


def _first_best(worths: Floats, axis: int = 0) -> Indices:
    """The first choice that only rounding could part from the best."""
    near_best = worths >= worths.max(axis=axis, keepdims=True) - _NOISE
    return np.asarray(near_best.argmax(axis=axis))
