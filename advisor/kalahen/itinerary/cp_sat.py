"""Running CP-SAT within a budget, repeatably, and so that Ctrl-C still works."""

import time
from concurrent.futures import ThreadPoolExecutor, wait

from ortools.sat.python import cp_model

_POLL_SECONDS = 0.05


class OutOfTime(Exception):
    """The clock or the work limit has run out."""


class Budget:
    """`work` is in CP-SAT's deterministic seconds, which no load on the machine changes."""

    def __init__(self, seconds: float | None, work: float) -> None:
        self.work = work
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def seconds_left(self) -> float:
        return float("inf") if self._deadline is None else self._deadline - time.monotonic()

    def spend(self, work: float) -> None:
        self.work -= work
        self.check()

    def check(self) -> None:
        if self.work <= 0 or self.seconds_left() <= 0:
            raise OutOfTime


def run_solver(
    model: cp_model.CpModel, budget: Budget, most_work: float = float("inf")
) -> tuple[cp_model.CpSolver, bool, bool]:
    """The solver, whether it holds a solution, and whether it searched to the end."""
    budget.check()
    solver = cp_model.CpSolver()
    settings = solver.parameters
    settings.num_workers = 1  # Several workers race, and would pick among equal plans by chance.
    settings.max_deterministic_time = min(budget.work, most_work)
    settings.max_time_in_seconds = max(budget.seconds_left(), 0)
    settings.absolute_gap_limit = 0  # Within any gap limit, CP-SAT would still say OPTIMAL.
    # CP-SAT would take Ctrl-C for a time-out, and leave Python's handler unset afterwards.
    settings.catch_sigint_signal = False
    # On graphs this narrow, plain propagation beats the linear relaxation and deep presolving.
    settings.linearization_level = 0
    settings.cp_model_probing_level = 0
    settings.symmetry_level = 0
    settings.max_presolve_iterations = 1
    status = _interruptible(solver, model)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(
            f"CP-SAT refused the model: {model.validate() or solver.solution_info()}"
        )
    budget.work -= solver.deterministic_time
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return solver, found, status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)


def _interruptible(solver: cp_model.CpSolver, model: cp_model.CpModel) -> cp_model.CpSolverStatus:
    """Python handles signals only between instructions, so the search gets its own thread."""
    with ThreadPoolExecutor(1) as pool:
        search = pool.submit(solver.solve, model)
        try:
            while not wait([search], _POLL_SECONDS).done:
                pass
        finally:
            # A request to stop is lost if it comes before the search has begun.
            while not search.done():
                solver.stop_search()
                wait([search], _POLL_SECONDS)
        return search.result()
