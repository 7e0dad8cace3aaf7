"""A lone character's fight, played perfectly, in exact fractions.

Life only falls, so positions are solved from the least life upwards. A round in which nobody is
hurt changes only the phase; those few phases are solved together, by policy iteration.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import product
from math import gcd, lcm
from typing import NamedTuple

from advisor.sortileges.party import Order, Position, first_position, recruit
from advisor.sortileges.rounds import (
    NOTHING,
    Branch,
    Fight,
    FightOdds,
    Phase,
    dealt,
    rolled_life,
    suffered,
)
from advisor.sortileges.rules import Monster

_ALONE = (0,)


class _Ends(NamedTuple):
    """The chances of winning and of leaving, over one denominator: far quicker than fractions."""

    win: int
    left: int
    out_of: int


_DEAD, _WON, _LEFT = _Ends(0, 0, 1), _Ends(1, 0, 1), _Ends(0, 1, 1)
_Stay = Mapping[Phase, Fraction]


class SoloSolver:
    """Solves every position up to the character's and the monster's life."""

    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        (self._character,) = fight.party
        self._sequel = SoloSolver(fight.sequel()) if fight.waiting else None
        self._victories: dict[tuple[int, int], _Ends] = {}
        self._dealt = dealt(self._character, fight.monster)
        self._suffered = suffered(self._character, fight.monster)
        self._ends: dict[tuple[int, int, Phase], _Ends] = {}
        self._struck: dict[tuple[int, int, int], _Ends] = {}
        self._moves = {phase: self._moves_in(phase) for phase in fight.phases(_ALONE)}
        self._clocks = {phase.clock for phase in self._moves}
        self._policy = dict.fromkeys(self._moves, 0)
        self._visits: dict[tuple[int, ...], dict[Phase, _Stay]] = {}
        lives = range(1, self._character.life + 1), range(1, fight.monster.life + 1)
        for life, monster_life in product(*lives):
            self._solve(life, monster_life)

    def options(self, position: Position) -> list[tuple[Order, FightOdds]]:
        """Each order with what comes of it under perfect play afterwards, best first."""
        if self._sequel and position.beaten:
            return self._sequel.options(position._replace(beaten=position.beaten - 1))
        ranked = self._ranked(position.lives[0], position.monster_life, Phase.of(position))
        return [(order, _odds(ends)) for order, ends in ranked]

    def _ranked(self, life: int, monster_life: int, phase: Phase) -> list[tuple[Order, _Ends]]:
        options = [
            (order, self._round(life, monster_life, phase, self._branches(order, phase)))
            for order in self._fight.orders(_ALONE, phase)
        ]
        return sorted(
            options, key=lambda one: -self._worth(one[1], phase.opening and one[0].act == "flee")
        )

    def _victory(self, life: int, clock: int) -> _Ends:
        """How things end once this monster is dead."""
        if not self._sequel:
            return _WON
        if (life, clock) not in self._victories:
            monster = self._fight.waiting[0]
            (_, ends), *_ = self._sequel._ranked(life, monster.life, Phase(clock).against(monster))
            self._victories[life, clock] = ends
        return self._victories[life, clock]

    def _branches(self, order: Order, phase: Phase) -> list[Branch]:
        return [one for one in self._fight.branches(order.act, _ALONE, phase) if one.chance]

    def _moves_in(self, phase: Phase) -> list[tuple[list[Branch], _Stay]]:
        branches = [self._branches(order, phase) for order in self._fight.orders(_ALONE, phase)]
        return [(move, self._fight.unhurt(move, _ALONE, _ALONE, phase)) for move in branches]

    def _solve(self, life: int, monster_life: int) -> None:
        # While a position has no entry it counts as nothing, which leaves the ways out of it.
        self._note_strikes(life, monster_life)
        ways_out = {
            phase: [self._round(life, monster_life, phase, branches) for branches, _ in moves]
            for phase, moves in self._moves.items()
        }
        while True:
            ends = {
                phase: _mix((n, ways_out[other][self._policy[other]]) for other, n in row.items())
                for phase, row in self._visits_under_policy().items()
            }
            if not self._improve(ways_out, ends):
                break
        self._ends.update({(life, monster_life, phase): end for phase, end in ends.items()})
        self._note_strikes(life, monster_life)

    def _improve(self, ways_out: Mapping[Phase, list[_Ends]], ends: Mapping[Phase, _Ends]) -> bool:
        """Switch each phase to its first best order, and say whether any switched."""
        before = dict(self._policy)
        for phase, moves in self._moves.items():
            if len(moves) > 1:
                worths = [
                    self._worth(_mix([(1, out), *((p, ends[to]) for to, p in stay.items())]))
                    for out, (_, stay) in zip(ways_out[phase], moves, strict=True)
                ]
                self._policy[phase] = worths.index(max(worths))
        return before != self._policy

    def _visits_under_policy(self) -> dict[Phase, _Stay]:
        key = tuple(self._policy.values())
        if key not in self._visits:
            stays = {phase: self._moves[phase][move][1] for phase, move in self._policy.items()}
            self._visits[key] = _mean_visits(stays)
        return self._visits[key]

    def _note_strikes(self, life: int, monster_life: int) -> None:
        """Record how things end when the monster is about to strike."""
        petrifies = self._fight.monster.power == "petrifies"
        for clock in self._clocks:
            terms = []
            for (wounds, spellbound), weight in self._suffered.weights.items():
                left = 0 if spellbound and petrifies else life - wounds
                phase = Phase(clock, 0 if spellbound else None)
                terms.append((weight, self._ends.get((left, monster_life, phase), _DEAD)))
            self._struck[life, monster_life, clock] = _mix(terms, self._suffered.total)

    def _round(self, life: int, monster_life: int, phase: Phase, branches: list[Branch]) -> _Ends:
        return _mix((s.chance, self._course(life, monster_life, phase, s)) for s in branches)

    def _course(self, life: int, monster_life: int, phase: Phase, branch: Branch) -> _Ends:
        if branch.course in ("won", "left"):
            return self._victory(life, branch.clock) if branch.course == "won" else _LEFT

        def after(wounds: int) -> _Ends:
            if wounds >= monster_life:
                return self._victory(life, branch.clock)
            if branch.course == "unopposed":
                return self._ends.get((life, monster_life - wounds, Phase(branch.clock)), _DEAD)
            return self._struck[life, monster_life - wounds, branch.clock]

        blows = NOTHING if branch.course == "caught" or phase.sleeper == 0 else self._dealt
        return _mix(((w, after(wounds)) for wounds, w in blows.weights.items()), blows.total)

    def _worth(self, ends: _Ends, bolts: bool = False) -> Fraction:
        counts = FightOdds(ends.win, ends.left, ends.win + ends.left, 0)
        return Fraction(self._fight.worth(counts, bolts)) / ends.out_of


def new_character_wins(role: str, monster: Monster, weapon: str | None = None) -> Fraction:
    """The chance that a character whose life is yet to be rolled wins alone, never fleeing."""
    lives = rolled_life(role)
    strongest = recruit(role, max(lives.weights))
    strongest = strongest._replace(weapon=weapon or strongest.weapon)
    solver = SoloSolver(Fight((strongest,), monster, may_flee=False, goal="win"))

    def wins(life: int) -> Fraction:
        (_, odds), *_ = solver.options(first_position((recruit(role, life),), monster))
        return Fraction(odds.win)

    return lives.mean(wins)


def _mix(terms: Iterable[tuple[int | Fraction, _Ends]], total: int = 1) -> _Ends:
    """The weighted sum, divided by `total`."""
    scaled = [(share.numerator, share.denominator * ends.out_of, ends) for share, ends in terms]
    common = lcm(*[out_of for _, out_of, _ in scaled])
    win = left = 0
    for weight, out_of, ends in scaled:
        factor = common // out_of * weight
        win += factor * ends.win
        left += factor * ends.left
    divisor = gcd(win, left, common * total)
    return _Ends(win // divisor, left // divisor, common * total // divisor)


def _mean_visits(stays: Mapping[Phase, _Stay]) -> dict[Phase, _Stay]:
    """How often each phase is met from each, before life changes: the inverse of 1 - stays."""
    paths = {a: {b: stays[a].get(b, Fraction(0)) for b in stays} for a in stays}
    for via in stays:
        loops = 1 / (1 - paths[via][via])
        paths = {
            a: {b: p + row[via] * loops * paths[via][b] for b, p in row.items()}
            if row[via]
            else row
            for a, row in paths.items()
        }
    return {a: {b: p + (a == b) for b, p in row.items() if p or a == b} for a, row in paths.items()}


def _odds(ends: _Ends) -> FightOdds:
    win, left = Fraction(ends.win, ends.out_of), Fraction(ends.left, ends.out_of)
    return FightOdds(win, left, win + left, win + left)
