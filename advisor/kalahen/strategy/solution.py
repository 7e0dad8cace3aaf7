"""A solved set of stages, read from the cache when it is there."""

from typing import Any

import numpy as np

from advisor.kalahen.strategy.cache import cached
from advisor.kalahen.strategy.stages import Setting, Stages, Values, units
from advisor.trials.experiment import Progress


class Solution:
    """`values` has the axes of `Setting.shape`; times `units`, it gives turns and chances."""

    def __init__(
        self, setting: Setting, stages: Stages, dtype: np.dtype[Any], progress: Progress | None
    ) -> None:
        def build() -> Values:
            # Loading numba takes longer than all the rest of a cached answer.
            from advisor.kalahen.strategy.solver import solve_stages

            return solve_stages(setting, stages, dtype, progress)

        self.setting = setting
        self.numbers = {name: number for number, name in enumerate(stages)}
        self.spots = {spot: number for number, spot in enumerate(setting.spots)}
        self.units = units(setting, dtype)
        inputs = repr((setting.board.roads, setting[1:], stages))
        self.values = cached(inputs, setting.shape(len(stages)), dtype, build)

    @property
    def states(self) -> int:
        return self.values.size // 2
