"""The look-ahead on each valuer: the network, in Python or compiled, and a solved quest."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from advisor.kalahen.advice.action_values import LookAhead
from advisor.kalahen.advice.decision_encoding import EncodedDecision
from advisor.kalahen.advice.evaluator import Aim, Evaluator, Valuer, Values, aim_of
from advisor.kalahen.advice.knowledge import (
    DONE,
    FOREST,
    NOBODY,
    OVER,
    ROBBED,
    ROBBING,
    START,
    Floats,
    Ints,
    Knowledge,
    Situation,
)
from advisor.kalahen.advice.lookahead import look_ahead
from advisor.kalahen.advice.network import Network, NetworkValuer, valuer_of
from advisor.kalahen.advice.position_encoding import knowledge_of
from advisor.kalahen.advice.solved import SolvedValuer, solution_for
from advisor.kalahen.advice.weights import alone_network, network_for, shipped_network
from advisor.kalahen.engine.resuming import position_actions
from advisor.kalahen.engine.variant import REAL_GAME, Variant
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.places import CHESTS
from advisor.kalahen.rules.switches import OPTIONAL_RULES
from advisor.kalahen.solver.quest import GOLD_CAP
from advisor.kalahen.solver.solution import Solution
from advisor.reading.errors import BadInput, NoSolution
from advisor.trials.experiment import Progress

_MOST_EXACT_STATES = 100_000_000
_MOST_REMEMBERED = 64


class Judge(NamedTuple):
    """An evaluator, the valuer that it rests on, and the solution if that one is exact."""

    evaluator: Evaluator
    valuer: Valuer
    solution: Solution | None = None


class RememberingValuer:
    """The network in plain Python, where the same question is worth answering only once."""

    def __init__(self, inner: NetworkValuer, others: dict[bytes, "RememberingValuer"]) -> None:
        self.inner, self.knowledge, self._others = inner, inner.knowledge, others
        self.evaluate = lru_cache(maxsize=4096)(inner.evaluate)

    def knowing(self, knowledge: Knowledge) -> "RememberingValuer":
        key = repr(knowledge[:3]).encode() + b"".join(part.tobytes() for part in knowledge[3:])
        if key not in self._others:
            if len(self._others) > _MOST_REMEMBERED:
                self._others.clear()
            self._others[key] = RememberingValuer(self.inner.knowing(knowledge), self._others)
        return self._others[key]


class RaceValuer(NamedTuple):
    """The chance of winning among rivals, with the turns that the player would need alone.

    The race's network counts turns too, but far less well. Its count stands only for what the
    other cannot know: a theft suffered, or one that is the quicker way to a card.
    """

    race: RememberingValuer
    alone: RememberingValuer
    aim: Aim

    @property
    def knowledge(self) -> Knowledge:
        return self.race.knowledge

    def evaluate(self, me: Situation) -> Values:
        racing = self.race.evaluate(me)
        if me.phase == ROBBED:
            return racing
        phase = me.phase
        if phase == ROBBING or (phase == DONE and me.at != FOREST):
            phase = START if me.before_move else OVER
        alone = self.alone.evaluate(
            me.but(phase=phase, spared=NOBODY, before_move=False, guest=False)
        )
        death = racing.death if self.aim.race else alone.death
        return Values(racing.win, min(racing.turns, alone.turns), death)

    def knowing(self, knowledge: Knowledge) -> "RaceValuer":
        alone = self.alone.knowing(_without_rivals(knowledge))
        return RaceValuer(self.race.knowing(knowledge), alone, self.aim)


def _without_rivals(knowledge: Knowledge) -> Knowledge:
    return knowledge.with_rivals(knowledge.rivals[:0])


_last_used: dict[bool, RememberingValuer] = {}


def network_valuer(position: Position, network: Network | None = None) -> RememberingValuer:
    """`network` is for a race, in place of the box's own."""
    knowledge, _ = knowledge_of(position)
    if not position.rivals:
        return _remembering(alone_network(), knowledge)
    return _remembering(network or network_for(position.board, position.deck), knowledge)


def alone_valuer(position: Position) -> RememberingValuer:
    """For the turns that the player would need if the rivals kept their cards and went away."""
    return _remembering(alone_network(), _without_rivals(knowledge_of(position)[0]))


def _remembering(network: Network, knowledge: Knowledge) -> RememberingValuer:
    race = bool(len(knowledge.rivals))
    if race not in _last_used or _last_used[race].inner.network is not network:
        _last_used[race] = RememberingValuer(valuer_of(network, knowledge)[0], {})
    return _last_used[race].knowing(knowledge)


def looking_ahead(valuer: Valuer, variant: Variant = REAL_GAME) -> Evaluator:
    def search(
        knowledge: Knowledge, me: Situation, question: EncodedDecision, rows: Ints
    ) -> Floats:
        return look_ahead(valuer.knowing(knowledge), me, question, rows)

    return LookAhead(search, variant, press_on=isinstance(valuer, RaceValuer))


def compiled_evaluator(network: Network, variant: Variant = REAL_GAME) -> Evaluator:
    """For many games: some thirty times as fast, once numba has loaded."""
    from advisor.kalahen.advice import compiled

    alone = alone_network()

    def search(
        knowledge: Knowledge, me: Situation, question: EncodedDecision, rows: Ints
    ) -> Floats:
        return compiled.search(
            network if len(knowledge.rivals) else alone, knowledge, me, question, rows
        )

    return LookAhead(search, variant)


def compile_now() -> None:
    """Compile in this process, so that the workers that it starts have only to load the result."""
    start = Position("B", "B")
    compiled_evaluator(shipped_network()).values(start, position_actions(start), aim_of(start))


def solved_judge(solution: Solution, position: Position, variant: Variant) -> Judge:
    valuer = SolvedValuer.of(solution, position)
    return Judge(looking_ahead(valuer, variant), valuer, solution)


def judge_for(
    position: Position, aim: Aim, variant: Variant = REAL_GAME, progress: Progress | None = None
) -> Judge:
    """The exact solver where nothing is unknown and it fits, and else the network."""
    if is_known_quest(position):
        # Too large a quest, or one that the listed cards cannot finish, is left to the network.
        with suppress(BadInput, NoSolution):
            cap = GOLD_CAP if variant.gold_cap is None else variant.gold_cap
            solution = solution_for(position, cap, aim.death_price, progress, _MOST_EXACT_STATES)
            return solved_judge(solution, position, variant)
    return network_judge(position, aim, variant)


def network_judge(position: Position, aim: Aim, variant: Variant = REAL_GAME) -> Judge:
    learned = network_valuer(position)
    valuer: Valuer = learned
    if position.rivals:
        valuer = RaceValuer(learned, alone_valuer(position), aim)
    return Judge(looking_ahead(valuer, variant), valuer)


def is_known_quest(position: Position) -> bool:
    house = position.rules
    if position.rivals or house.discard or any(getattr(house, rule) for rule in OPTIONAL_RULES):
        return False
    seen = all(position.chest(place).seen for place in CHESTS)
    return seen and position.pending.decision is not Decision.CASTLE
