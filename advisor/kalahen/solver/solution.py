"""A solved set of stages, read from the cache when it is there."""

from advisor.kalahen.solver.cache import cached
from advisor.kalahen.solver.stages import Setting, Stages, Values
from advisor.trials.experiment import Progress


class Solution:
    """`values` has the axes of `Setting.shape`."""

    def __init__(self, setting: Setting, stages: Stages, progress: Progress | None) -> None:
        def build() -> Values:
            # Loading numba takes longer than all the rest of a cached answer.
            from advisor.kalahen.solver.sweeps import solve_stages

            return solve_stages(setting, stages, progress)

        self.setting = setting
        self.numbers = {name: number for number, name in enumerate(stages)}
        self.spots = {spot: number for number, spot in enumerate(setting.spots)}
        inputs = repr((setting.board.roads, setting[1:], stages))
        self.values = cached(inputs, setting.shape(len(stages)), build)

    @property
    def states(self) -> int:
        return self.values.size // 2
