"""Games of the network against itself, and what each position should have been worth.

A position's error is how far the next estimate lay from it, plus a share of that next one's own
error: TD(lambda). Where the look-ahead has averaged the dice of a fight, how they then fell is left
out, and so is a move made only to explore. That keeps the targets unbiased and far less noisy.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from advisor.kalahen import actions as act
from advisor.kalahen.actions import Action
from advisor.kalahen.advice import compiled
from advisor.kalahen.advice.action_values import LookAhead
from advisor.kalahen.advice.card_inputs import LEADERS, Inputs
from advisor.kalahen.advice.evaluator import DEAD, Aim, aim_of
from advisor.kalahen.advice.knowledge import LIFE, NOBODY, OVER, START, Floats
from advisor.kalahen.advice.network import INPUTS, Network
from advisor.kalahen.advice.position_encoding import knowledge_of
from advisor.kalahen.advice.turn_phases import PhaseReached, PhaseWatcher
from advisor.kalahen.coach.boxes import Box, random_box, random_rules, random_seats
from advisor.kalahen.coach.head_starts import give_head_starts, show_hands
from advisor.kalahen.engine.dealing import shuffled
from advisor.kalahen.engine.game import Game
from advisor.kalahen.odds.best_keep import best_keep
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules import MAX_RINGS
from advisor.trials.parallel import seeded

ROUNDS = 40
_GAMES_A_BOX = 10
_HEAD_STARTS, _OPEN_HANDS, _UNNOTED_BACKS = 0.3, 0.04, 0.08
"""The share of games that begin in the middle, that hide no hand, and that show no card's back."""
_NOISE, _BOLD_NOISE, _BOLD_SHARE = 0.001, 0.03, 0.03
_TURNS_A_WIN = 20
"""Brings noise in the chance of winning to the scale of turns."""


class Lesson(NamedTuple):
    """Some games to play. With no box, one is drawn for every few games."""

    network: Network
    seed: int
    games: range
    box: Box | None
    decay: float
    alone: bool = False


class Examples(NamedTuple):
    """A row a position. A target is the three values, then whether each leader won, or NaN."""

    inputs: np.ndarray
    targets: Inputs
    games: int


def play_lesson(lesson: Lesson) -> Examples:
    inputs, targets, box = [], [], lesson.box
    for number in lesson.games:
        random = seeded(lesson.seed, "self-play", number)
        if lesson.box is None and (box is None or number % _GAMES_A_BOX == 0):
            box = random_box(random)
        assert box
        for path in _SelfPlay(lesson.network, box, lesson.alone, random).played():
            if path.inputs:
                inputs.append(np.array(path.inputs, np.float16))
                targets.append(path.targets(lesson.decay))
    return Examples(np.concatenate(inputs), np.concatenate(targets), len(lesson.games))


class _Path:
    """One seat's positions, and for each the estimate that came next."""

    def __init__(self) -> None:
        self.inputs: list[Inputs] = []
        self.values: list[tuple[float, float, float]] = []
        self.sequels: list[tuple[float, float, float] | Floats] = []
        self.starts: list[bool] = []
        self.leaders: list[list[str | None]] = []
        self.winner: str | None = None
        self.last: PhaseReached | None = None

    @property
    def waiting(self) -> bool:
        return len(self.sequels) < len(self.values)

    def follow_with(self, estimate: tuple[float, float, float] | Floats) -> None:
        if self.waiting:
            self.sequels.append(estimate)

    def targets(self, decay: float) -> Inputs:
        values = np.array(self.values)
        errors = np.array(self.sequels) - values
        for number in reversed(range(len(errors) - 1)):
            # The start of a turn tells nothing that its move does not, so it is looked through.
            errors[number] += errors[number + 1] * (1 if self.starts[number + 1] else decay)
        won = [[np.nan if it is None else it == self.winner for it in row] for row in self.leaders]
        return np.hstack([values + errors, won], dtype=np.float32)


class _SelfPlay:
    def __init__(self, network: Network, box: Box, alone: bool, random: Random) -> None:
        self._network, self._random = network, random
        self._noise = np.random.default_rng(random.getrandbits(64))
        self._evaluator = LookAhead(partial(compiled.search, network))
        castles = shuffled(box.board.castles, random)[
            : 1 if alone else random_seats(random, box.board)
        ]
        rules = random_rules(random)._replace(rounds=ROUNDS)
        self._game = Game.new(castles, random, rules, box.board, box.deck)
        self._paths = [_Path() for _ in castles]
        self._views = [self._game.view(seat, random) for seat in range(len(castles))]
        self._head_starts = random.random() < _HEAD_STARTS
        self._open_hands = random.random() < _OPEN_HANDS
        self._unnoted_backs = random.random() < _UNNOTED_BACKS

    def played(self) -> list[_Path]:
        game, state = self._game, self._game.state
        watcher, turns = PhaseWatcher(game), 0
        while not state.ending:
            if state.chance:
                game.resolve(state.chance.draw(self._random))
            else:
                game.apply(self._choice())
            if state.turns != turns:
                turns = state.turns
                if turns == 1 and self._head_starts:
                    give_head_starts(state, self._random)
                if self._open_hands:
                    show_hands(state)
            for reached in watcher.reached():
                self._note(reached)
        for warrior, path in zip(state.warriors, self._paths, strict=True):
            path.winner = None if game.winner is None else state.warriors[game.winner].castle
            if path.waiting:
                path.follow_with((0, self._turns_alone(path), 0) if warrior.life else DEAD)
        return self._paths

    def _as_noted(self, position: Position) -> Position:
        if not self._unnoted_backs:
            return position
        return replace(position, rivals=tuple(r._replace(backs=()) for r in position.rivals))

    def _note(self, reached: PhaseReached) -> None:
        path, inputs = self._paths[reached.seat], np.empty(INPUTS, np.float32)
        knowledge, _ = knowledge_of(self._as_noted(reached.position))
        values, leaders = compiled.observe(self._network, knowledge, reached.me, inputs)
        rivals = reached.position.rivals
        path.follow_with(values)
        path.inputs.append(inputs)
        path.values.append(values)
        path.starts.append(reached.me.phase == START)
        path.leaders.append([None if n == NOBODY else rivals[n].castle for n in leaders[:LEADERS]])
        path.last = reached

    def _turns_alone(self, path: _Path) -> float:
        assert path.last
        knowledge, _ = knowledge_of(path.last.position)
        knowledge.rivals[:, LIFE] = 0
        me = path.last.me.but(phase=OVER, spared=NOBODY, duelled=False, before_move=False)
        (_, turns, _), _ = compiled.observe(self._network, knowledge, me, np.empty(INPUTS, "f"))
        return float(turns)

    def _choice(self) -> Action:
        state = self._game.state
        actions: Sequence[Action] = self._game.actions()
        path = self._paths[state.actor]
        # A defender's values are rough, and a helper's refusal changes nothing.
        counts = path.waiting and state.actor == state.turn
        if len(actions) == 1 and not counts:
            return actions[0]
        position = self._views[state.actor].position()
        if position.pending.decision is Decision.THROW:
            return best_keep(position)
        position, aim = self._as_noted(position), aim_of(position)
        if position.pending.decision is Decision.MOVE:
            actions = self._shortlist(position, actions, aim)
        values = self._evaluator.values(position, actions, aim)
        merits = aim.merits(values)
        best = int(merits.argmax())
        if counts:
            path.follow_with(values[best].copy())
        if isinstance(actions[best], act.Pack):
            return actions[best]
        noise = _BOLD_NOISE if self._random.random() < _BOLD_SHARE else _NOISE
        noise *= 1 if aim.race else _TURNS_A_WIN
        chosen = actions[int((merits + self._noise.normal(0, noise, len(merits))).argmax())]
        return actions[best] if isinstance(chosen, act.Pack) else chosen

    def _shortlist(
        self, position: Position, actions: Sequence[Action], aim: Aim
    ) -> Sequence[Action]:
        """Spares most of a move's work: every fare is tried for the best teleport alone."""
        full = min(MAX_RINGS, position.rings.size + position.stored_rings.size)
        flights = [a for a in actions if type(a) is act.Teleport and any(a.rings)]
        others = [
            a
            for a in actions
            if not (type(a) is act.Teleport and any(a.rings))
            and not (type(a) is act.Pack and sum(a.rings) < full)
        ]
        if flights:
            fare = self._random.choice(flights).rings
            samples = [flight for flight in flights if flight.rings is fare]
            if len(samples) < len(flights):
                best = aim.merits(self._evaluator.values(position, samples, aim)).argmax()
                flights = [flight for flight in flights if flight.to == samples[best].to]
        return [*flights, *others]
