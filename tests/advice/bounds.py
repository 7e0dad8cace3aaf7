"""Arrays that refuse a negative index, which is how `NOBODY` or a missing series would slip by."""

import numpy as np


class _NoWrapping(np.ndarray):
    def __getitem__(self, index):
        for part in index if isinstance(index, tuple) else (index,):
            if isinstance(part, int | np.integer) and part < 0:
                raise IndexError(f"{index} wraps round")
        return super().__getitem__(index)


def without_wrapping(knowledge):
    tables = ("board", "cards", "chests", "rivals")
    return knowledge._replace(**{t: getattr(knowledge, t).view(_NoWrapping) for t in tables})
