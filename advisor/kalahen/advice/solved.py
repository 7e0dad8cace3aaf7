"""The exact solution of a known quest, as a valuer.

The solver keeps the value of every state between turns. The other phases are worked out from
those, for all kits at once: a row for each of `KITS`, with its cost and its chance of death.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import numpy as np

from advisor.dice import Distribution
from advisor.kalahen import rules
from advisor.kalahen.advice import knowledge as known
from advisor.kalahen.advice.evaluator import Values
from advisor.kalahen.advice.knowledge import Floats, Knowledge, Situation
from advisor.kalahen.advice.position_encoding import knowledge_of
from advisor.kalahen.advice.rule_arrays import kit_number
from advisor.kalahen.position import Position
from advisor.kalahen.rules.cards import SHIELD, SWORD, TELEPORT, Card, fight_bonus, has_formula
from advisor.kalahen.rules.events import WOUNDS
from advisor.kalahen.rules.places import CHESTS, NUMBERED, PLACES, VILLAGES, Place
from advisor.kalahen.solver import grid
from advisor.kalahen.solver.grid import KITS, NEVER, Exchange, Grid, Trial
from advisor.kalahen.solver.quest import MAX_STATES, Holding, solve_quest
from advisor.kalahen.solver.solution import Solution
from advisor.kalahen.solver.stages import RESTED
from advisor.trials.experiment import Progress

_USELESS_CARD = 0.005
"""The solver leaves out cards that cannot help. Taking one is worth a little less than not to."""
_last_solved: list[Solution] = []


def solution_for(
    position: Position,
    gold_cap: int,
    death_price: float,
    progress: Progress | None = None,
    most_states: int = MAX_STATES,
) -> Solution:
    """A later position of the same quest is a stage of the solution that is already there."""
    terms = (position.board, position.castle, position.rules.bonus_order, position.experience)
    if not any(
        solved.setting[:-1] == (*terms, Grid(gold_cap), death_price)
        and Holding.of(position) in solved.numbers
        for solved in _last_solved
    ):
        _last_solved[:] = [
            solve_quest(position, Grid(gold_cap), death_price, progress, most_states)
        ]
    return _last_solved[0]


class SolvedValuer:
    """`columns` names the cards of `knowledge`. `fallback` stands in for a stage never solved."""

    def __init__(
        self, solution: Solution, columns: Sequence[Card], knowledge: Knowledge, fallback: Holding
    ) -> None:
        self.knowledge = knowledge
        self._solution, self._columns, self._fallback = solution, columns, fallback
        self._holding = cache(self._holding_with)

    @classmethod
    def of(cls, solution: Solution, position: Position) -> "SolvedValuer":
        knowledge, catalogue = knowledge_of(position)
        return cls(solution, catalogue.cards, knowledge, Holding.of(position))

    def knowing(self, knowledge: Knowledge) -> "SolvedValuer":
        return SolvedValuer(self._solution, self._columns, knowledge, self._fallback)

    def evaluate(self, me: Situation) -> Values:
        setting, holding = self._solution.setting, self._holding(me.teleports)
        solved = holding in self._solution.numbers
        stage = _stage(self._solution, holding if solved else self._fallback)
        spot = RESTED if me.rested and me.at == self.knowledge.castle else PLACES[me.at]
        # A potion can be drunk at any time, so it counts as life.
        life = min(me.life + me.potions, setting.grid.life_cap)
        by_kit = stage.at(me.phase, spot, life, min(me.gold, setting.grid.gold_cap))
        cost, death = by_kit[kit_number(me.rings)].tolist()
        turns = cost - setting.death_price * death + (0 if solved else _USELESS_CARD)
        return Values(1 - death, turns, death)

    def _holding_with(self, teleports: int) -> Holding:
        def pile(row: int) -> list[Card]:
            counts = self.knowledge.cards[row].tolist()
            return [card for card, n in zip(self._columns, counts, strict=True) for _ in range(n)]

        owned = (*pile(known.CARRIED), *pile(known.STORED), *[TELEPORT] * teleports)
        listed = [(at, card) for n, at in enumerate(CHESTS) for card in pile(known.IN_CHEST + n)]
        return Holding(owned, tuple(listed)).essentials()


class _Stage:
    """The values of one holding at any phase."""

    def __init__(self, solution: Solution, holding: Holding) -> None:
        self._solution, self._holding, self._setting = solution, holding, solution.setting
        self._bonus = fight_bonus(holding.owned, self._setting.experience)
        self.at = lru_cache(maxsize=1024)(self._at)

    def _at(self, phase: int, spot: Place, life: int, gold: int) -> Floats:
        if phase == known.OPENING:
            return self._opened(spot, life, gold)
        if phase == known.DRAGON:
            return self._dragon(life, gold)
        if phase != known.ARRIVED:
            return self._stored(self._holding, spot, life, gold)
        if spot in VILLAGES:
            return _mean(rules.D6, lambda wage: self._shop(spot, life, gold + wage))
        if spot in CHESTS:
            return self._search(spot, life, gold)
        ready = has_formula(self._holding.owned) and life >= rules.LIFE_TO_FIGHT
        packed = self.at(known.DRAGON if ready else known.OVER, spot, life, gold)
        return _after_best(packed, grid.receiving_gift)

    def _stored(self, holding: object, spot: Place, life: int, gold: int) -> Floats:
        if life <= 0:
            return np.full((len(KITS), 2), (self._setting.death_price, 1.0))
        solution, caps = self._solution, self._setting.grid
        block = solution.values[solution.numbers[holding], solution.spots[spot]]
        return np.array(
            block[min(gold, caps.gold_cap), :, :, min(life, caps.life_cap) - 1].T, float
        )

    def _opened(self, chest: Place, life: int, gold: int) -> Floats:
        prizes = [prize for prize in self._holding.prizes() if prize.chest == chest]
        taking = [self._stored(p.stage, chest, life + p.life, gold + p.gold) for p in prizes]
        return _cheapest([self._stored(self._holding, chest, life, gold), *taking])

    def _dragon(self, life: int, gold: int) -> Floats:
        lost = self._stored(self._holding, self._setting.castle, life - rules.DRAGON_WOUND, gold)
        answers = grid.fight_answers(rules.DRAGON_POWER, self._bonus, self._setting.order)
        return _met((Trial(1, answers),), np.zeros_like(lost), lost)

    def _search(self, place: Place, life: int, gold: int) -> Floats:
        owned, order = self._holding.owned, self._setting.order
        trials = grid.trials(place, SWORD in owned, SHIELD in owned, self._bonus, order)
        lost = _mean(WOUNDS[place], lambda n: self._stored(self._holding, place, life - n, gold))
        voyage: Floats = np.mean([self.at(known.OPENING, to, life, gold) for to in NUMBERED], 0)
        won = self.at(known.OPENING, place, life, gold)
        return _met(trials, won, lost) + grid.voyage_share(place) * voyage

    def _shop(self, village: Place, life: int, gold: int) -> Floats:
        gold, options = min(gold, self._setting.grid.gold_cap), []
        for rings in range(rules.MAX_RINGS + 1):
            left = gold - rules.price(rings)
            cures = [n for n in range(rules.MAX_LIFE - life + 1) if rules.price(n) <= left]
            if cures:
                best = _cheapest(
                    [self.at(known.OVER, village, life + n, left - rules.price(n)) for n in cures]
                )
                for _ in range(rings):
                    best = _after_best(best, grid.buying_one)
                options.append(best)
        return _cheapest(options)


_stage = lru_cache(maxsize=16)(_Stage)


def _mean(die: Distribution[int], worth: Callable[[int], Floats]) -> Floats:
    first, *rest = (worth(face) * (weight / die.total) for face, weight in die.weights.items())
    return sum(rest, first)


def _cheapest(options: Sequence[Floats] | Floats) -> Floats:
    """Along the first axis. The chance of death follows the cost."""
    stacked = np.asarray(options)
    cheapest: Floats = np.take_along_axis(stacked, stacked[..., :1].argmin(0)[None], 0)[0]
    return cheapest


def _padded(values: Floats) -> Floats:
    """`NO_KIT` reads the last row, so that is the one that cannot be chosen."""
    return np.vstack([values, (NEVER, 0)])


def _after_best(values: Floats, exchange: Exchange) -> Floats:
    return _cheapest(_padded(values)[grid.outcomes(exchange).T])


def _met(trials: tuple[Trial, ...], won: Floats, lost: Floats) -> Floats:
    left, chances = grid.answer_table(trials)
    lost, gain = _padded(lost), _padded(won) - _padded(lost)
    best = (lost[:, 0][left] + chances * gain[:, 0][left]).argmin(axis=2)[..., None]
    kits, wins = np.take_along_axis(left, best, 2)[..., 0], np.take_along_axis(chances, best, 2)
    return np.tensordot([trial.share for trial in trials], lost[kits] + wins * gain[kits], (0, 1))
