"""What the planner assumes of CP-SAT: its statuses, its limits and its manners on Ctrl-C."""

import signal
from itertools import combinations
from math import inf
from threading import Timer

import pytest
from ortools.sat.python.cp_model import CpModel

from advisor.kalahen.itinerary.cp_sat import Budget, OutOfTime, run_solver


def golomb_ruler(marks):
    """Easy to satisfy, and with many marks far too hard to prove."""
    model = CpModel()
    at = [model.new_int_var(0, 2**marks, "") for _ in range(marks)]
    gaps = []
    for low, high in combinations(at, 2):
        gaps.append(model.new_int_var(1, 2**marks, ""))
        model.add(gaps[-1] == high - low)
    model.add_all_different(gaps)
    model.minimize(at[-1])
    return model


def test_a_proof_an_impossibility_and_a_time_out_are_told_apart():
    impossible = golomb_ruler(4)
    impossible.add(impossible.get_int_var_from_proto_index(3) < 6)
    assert run_solver(golomb_ruler(4), Budget(None, 1))[1:] == (True, True)
    assert run_solver(impossible, Budget(None, 1))[1:] == (False, True)
    assert run_solver(golomb_ruler(16), Budget(None, 1e-9))[1:] == (False, False)
    assert not run_solver(golomb_ruler(16), Budget(0.1, inf))[2]


def test_a_spent_budget_never_reaches_the_solver():
    for budget in (Budget(-1, 1), Budget(None, 0)):
        with pytest.raises(OutOfTime):
            run_solver(golomb_ruler(4), budget)


def test_an_objective_that_could_overflow_is_a_fault_and_not_an_impossible_goal():
    model = CpModel()
    model.minimize(2**60 * model.new_int_var(0, 2**10, ""))
    with pytest.raises(RuntimeError, match="refused"):
        run_solver(model, Budget(None, 1))


def test_ctrl_c_stops_a_search_and_is_not_taken_for_a_time_out():
    model, previous = golomb_ruler(16), signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
            run_solver(model, Budget(20, inf))
    finally:
        signal.signal(signal.SIGINT, previous)
