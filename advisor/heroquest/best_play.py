"""Best play in a fight: the least risk, which is deaths plus the prices of cards and of wounds.

Body and cards only run down, so a position comes back only when a whole round changes nothing.
Each position is therefore solved after all that follow it, and its own round by policy iteration.
"""

from collections import defaultdict
from math import prod
from typing import NamedTuple

from advisor.heroquest.fight_state import Action, Number, Position
from advisor.heroquest.monsters_turn import DYING
from advisor.heroquest.rounds import FightRules

_FLOAT_TIE = 1e-12


class TooLarge(Exception):
    """The work allowed for one fight has run out."""


class CardPlay(NamedTuple):
    """A card being played, and the Body then left to the hero in most danger, or being helped."""

    action: Action
    hero: int
    body: int


class Results(NamedTuple):
    """How a fight may end, stalemates included, and when cards are played on the way."""

    endings: dict[Position, Number]
    plays: dict[CardPlay, Number]


class _Choice(NamedTuple):
    """An action's risk is `fixed`, plus `idle` times the risk of the next turn if all stays."""

    fixed: Number
    idle: Number
    action: Action


class BestPlay:
    """Solves a fight's positions as they are asked for, within `work_left` outcomes."""

    def __init__(self, rules: FightRules, work_left: float) -> None:
        self.rules = rules
        self.work_left = work_left
        self.plans: dict[Position, list[Action]] = {}
        self._risks: dict[Position, list[Number]] = {}
        self._turns = range(len(rules.heroes) + 1)
        self._price = rules.number(rules.setting.price)
        self._body_price = rules.number(rules.setting.body_price)
        self._full_body = sum(hero.full_body for hero in rules.heroes)
        self._zero = rules.number(0)
        self._tie = _FLOAT_TIE if isinstance(self._zero, float) else 0

    def risks(self, position: Position) -> list[Number]:
        """The least risk from this position, for each turn of the round."""
        if position not in self._risks:
            self._solve(position)
        return self._risks[position]

    def ranked(self, position: Position, turn: int) -> list[tuple[Number, Action]]:
        """Every action with its risk, the planned one first."""
        following = self.risks(position)[(turn + 1) % len(self._turns)]
        planned = self.plans[position][turn]
        risks = [(c.fixed + c.idle * following, c.action) for c in self._choices(position, turn)]
        return sorted(risks, key=lambda pair: (pair[1] != planned, float(f"{float(pair[0]):.10e}")))

    def results(self, start: Position, turn: int, action: Action) -> Results:
        """What comes of taking this action and playing best afterwards."""
        results = Results(defaultdict(int), defaultdict(int))
        arrivals: dict[Position, list[Number]] = defaultdict(
            lambda: [self._zero] * len(self._turns)
        )
        self.risks(start)
        self._count_play(results, start, action, self._zero + 1)
        for chance, position, following in self.rules.outcomes(start, turn, action):
            arrivals[position][following] += chance
        # Positions were stored after all that follow them.
        for position in reversed(self._risks):
            if position in arrivals:
                self._play_out(position, arrivals, results)
        return results

    def _solve(self, position: Position) -> list[Number]:
        party, monsters = position
        loss: Number = party.bodies.count(0) + self._body_price * (
            self._full_body - sum(party.bodies)
        )
        if not monsters or not any(party.bodies):
            risks = [loss] * len(self._turns)
        else:
            only = self.rules.unfinished_turn(party)
            choices = [[_Choice(loss, 0, Action())] for _ in self._turns]
            for turn in self._turns if only is None else [only]:
                choices[turn] = self._choices(position, turn)
            risks, self.plans[position] = self._best_round(choices, stalemate=loss + 1)
        self._risks[position] = risks
        return risks

    def _choices(self, position: Position, turn: int) -> list[_Choice]:
        choices = []
        for action in self.rules.actions(position, turn):
            fixed, idle = self._price if action.card else self._zero, self._zero
            outcomes = self.rules.outcomes(position, turn, action)
            self.work_left -= len(outcomes)
            if self.work_left < 0:
                raise TooLarge
            for chance, following, whose in outcomes:
                if following == position:
                    idle += chance
                else:
                    risks = self._risks.get(following) or self._solve(following)
                    fixed += chance * risks[whose]
            choices.append(_Choice(fixed, idle, action))
        return choices

    def _best_round(
        self, choices: list[list[_Choice]], stalemate: Number
    ) -> tuple[list[Number], list[Action]]:
        plan = [first for first, *_ in choices]
        risk = self._round_risk(plan, stalemate)
        while True:
            risks, better = [], []
            following = risk
            for options in reversed(choices):
                best, least = options[0], options[0].fixed + options[0].idle * following
                for option in options[1:]:
                    own = option.fixed + option.idle * following
                    if own < least - least * self._tie:
                        best, least = option, own
                following = least
                risks.append(least)
                better.append(best)
            better.reverse()
            if better == plan or (lower := self._round_risk(better, stalemate)) > risk:
                break
            plan, risk, converged = better, lower, lower == risk
            if converged:
                break
        return risks[::-1], [choice.action for choice in plan]

    def _round_risk(self, plan: list[_Choice], stalemate: Number) -> Number:
        risk, idle = self._zero, self._zero + 1
        for choice in plan:
            risk += idle * choice.fixed
            idle *= choice.idle
        return stalemate if idle >= 1 - self._tie else risk / (1 - idle)

    def _play_out(
        self, position: Position, arrivals: dict[Position, list[Number]], results: Results
    ) -> None:
        """Pass on the chance of being in a position to those that follow it."""
        arrived = arrivals.pop(position)
        plan = self.plans.get(position, [])
        if plan and (only := self.rules.unfinished_turn(position[0])) is not None:
            self._count_play(results, position, plan[only], arrived[only])
            for chance, following, whose in self.rules.outcomes(position, only, plan[only]):
                arrivals[following][whose] += arrived[only] * chance
            return
        outcomes = [self.rules.outcomes(position, turn, act) for turn, act in enumerate(plan)]
        idle = [sum(p for p, following, _ in turn if following == position) for turn in outcomes]
        if prod(idle) >= 1 - self._tie:
            results.endings[position] += sum(arrived)
            return
        visits = self._zero
        for chance, stays in zip(arrived, idle, strict=True):
            visits = (visits + chance) * stays
        visits /= 1 - prod(idle)
        for turn, action in enumerate(plan):
            visits += arrived[turn]
            if visits:
                self._count_play(results, position, action, visits)
                for chance, following, whose in outcomes[turn]:
                    if following != position:
                        arrivals[following][whose] += visits * chance
                visits *= idle[turn]

    def _count_play(
        self, results: Results, position: Position, action: Action, chance: Number
    ) -> None:
        if action.card:
            party, target = position[0], action.target
            hero = target if isinstance(target, int) else self.rules.victim(party)
            body = 0 if (hero, DYING) in party.effects else party.bodies[hero]
            results.plays[CardPlay(action, hero, body)] += chance
