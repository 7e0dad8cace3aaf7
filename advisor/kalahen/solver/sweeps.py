"""Solves every stage of a quest, on all cores, each stage as soon as its sequels are done."""

import os
from collections.abc import Hashable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from graphlib import TopologicalSorter
from itertools import product

import numpy as np

from advisor.kalahen.rules.board import may_teleport
from advisor.kalahen.solver import kernel, kernel_arrays
from advisor.kalahen.solver.grid import KITS, NEVER
from advisor.kalahen.solver.kernel import Floats
from advisor.kalahen.solver.stages import RESTED, Setting, Stage, Stages, Values
from advisor.kalahen.solver.vectors import WIDTH
from advisor.locale.messages import tr
from advisor.reading.errors import NoSolution
from advisor.trials.experiment import Progress

_MOST_THREADS = 8
_MOST_SWEEPS = 5_000
_SWEEP_ORDER = (
    kernel.CURSED,
    kernel.VILLAGE,
    kernel.RESTED,
    kernel.HOME,
    kernel.GATE,
    kernel.TOWER,
)
"""Values enter a stage at the chests, so those go first; this takes the fewest sweeps."""
_TURNS_A_CARD = 3
"""A first guess at how much further from victory a stage is than its sequel."""


def solve_stages(setting: Setting, stages: Stages, progress: Progress | None = None) -> Values:
    """The value of every state, with the axes of `Setting.shape`."""
    solver = _Solver(setting, stages)
    order = TopologicalSorter({name: stage.sequels for name, stage in stages.items()})
    order.prepare()
    running: dict[Future[None], Hashable] = {}
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        solved = 0
        while order.is_active():
            if progress:
                progress(solved, len(stages))
            running |= {pool.submit(solver.solve, name): name for name in order.get_ready()}
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                future.result()
                order.done(running.pop(future))
                solved += 1
    finally:
        pool.shutdown(cancel_futures=True)
    if progress:
        progress(solved, len(stages))
    return solver.values


class _Solver:
    def __init__(self, setting: Setting, stages: Stages) -> None:
        self._setting, self._stages = setting, stages
        self._spots = setting.spots
        self._numbers = {name: number for number, name in enumerate(stages)}
        self._land = kernel_arrays.land(setting)
        self._foes = {
            arms: kernel_arrays.foes(setting, *arms) for arms in product((False, True), repeat=2)
        }
        self._teleported = {stage.teleported for stage in stages.values()}
        self._arrivals: dict[Hashable, Floats] = {}
        self.values = np.empty(setting.shape(len(stages)), np.float32)
        self._lanes = kernel_arrays.lanes_of(setting)
        kinds = self._land.kinds
        self._order = np.concatenate([np.flatnonzero(kinds == kind) for kind in _SWEEP_ORDER])

    def solve(self, name: Hashable) -> None:
        stage, spots = self._stages[name], len(self._spots)
        stay, arrive = self._first_guess(stage), self._blocks(spots)
        hand = kernel.Hand(
            stage.tower, stage.forest, stage.formula, self._prizes(stage), self._escapes(stage)
        )
        foes, order = self._foes[stage.sword, stage.shield], self._order.astype(np.int32)
        sweep = partial(kernel.sweep, stay, arrive, self._land, foes, hand, order)
        room = self._blocks(spots), self._blocks(kernel.WORK_BLOCKS)
        sweep(np.float32(-1), *room)
        if all(sweep(np.float32(self._setting.tolerance), *room) for _ in range(_MOST_SWEEPS)):
            raise NoSolution(tr("the quest's values do not settle; try a lower price on death"))
        if name in self._teleported:
            self._arrivals[name] = arrive
        self.values[self._numbers[name]] = self._as_stored(stay)

    def _blocks(self, count: int, cost: float = 0) -> Floats:
        """Blocks with a margin at each end, into which the kernel's shifted reads may run."""
        states, margin = len(KITS) * self._lanes, self._lanes
        memory = np.zeros(count * 2 * states + 2 * margin + WIDTH, np.float32)
        # A vector that straddles two cache lines takes twice as long to read.
        start = margin + (-memory.ctypes.data // memory.itemsize) % WIDTH
        blocks = memory[start : start + count * 2 * states].reshape(count, 2, states)
        if cost:
            blocks[:, 0] = cost
        return blocks

    def _first_guess(self, stage: Stage) -> Floats:
        if not stage.sequels:
            return self._blocks(len(self._spots))
        guess = self._loaded(self.values[self._numbers[stage.sequels[0]]])
        self._as_stored(guess)[:, :, 0] += _TURNS_A_CARD
        return guess

    def _prizes(self, stage: Stage) -> Floats:
        prizes = self._blocks(len(self._spots), NEVER)
        for prize in stage.prizes:
            spot = self._spots.index(prize.chest)
            (after,) = self._loaded(self.values[self._numbers[prize.stage], spot : spot + 1])
            if prize.life or prize.gold:
                gain = kernel_arrays.drifts(
                    self._setting, [kernel_arrays.gaining(prize.life, prize.gold)]
                )
                kernel.run_drift(prizes[spot], after, prizes[spot], gain, 0)
            else:
                kernel.run_lower(prizes[spot], prizes[spot], after)
        return prizes

    def _escapes(self, stage: Stage) -> Floats:
        if stage.teleported is None:
            return self._blocks(0)
        escapes, castle = self._blocks(len(self._spots), NEVER), self._setting.castle
        for (start, origin), (end, to) in product(enumerate(self._spots), repeat=2):
            if to != RESTED and may_teleport(castle if origin == RESTED else origin, to, castle):
                kernel.run_lower(
                    escapes[start], escapes[start], self._arrivals[stage.teleported][end]
                )
        return escapes

    def _as_stored(self, blocks: Floats) -> Floats:
        """The same memory with a solution's axes, which put one purse's states side by side."""
        _, _, purses, rows, kits, lives = self.values.shape
        used = blocks.reshape(len(blocks), rows, kits, self._lanes)[..., : purses * lives]
        return used.reshape(len(blocks), rows, kits, purses, lives).transpose(0, 3, 1, 2, 4)

    def _loaded(self, stored: Values) -> Floats:
        blocks = self._blocks(len(stored))
        self._as_stored(blocks)[:] = stored
        return blocks
