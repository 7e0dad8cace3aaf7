"""The inputs, the network and the look-ahead as machine code, for when many games are played.

Nothing is stated again here but two matrix products. Importing this loads numba, and the first
call on a machine compiles for about a minute.
"""

import inspect
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
from numba import types
from numba.extending import (
    intrinsic,
    overload,
    overload_attribute,
    overload_method,
    register_jitable,
)

from advisor.kalahen import rules
from advisor.kalahen.advice import (
    card_inputs,
    card_places,
    evaluator,
    formula_turns,
    knowledge,
    lookahead,
    network,
    rival_inputs,
    rivals_ahead,
    rule_arrays,
    threats,
    turn_ahead,
    warrior_inputs,
)
from advisor.kalahen.advice.card_inputs import Inputs
from advisor.kalahen.advice.decision_encoding import EncodedDecision
from advisor.kalahen.advice.evaluator import Values
from advisor.kalahen.advice.knowledge import Floats, Ints, Knowledge, Situation
from advisor.kalahen.advice.network import Network
from advisor.kalahen.caching.machine_code import entry_point
from advisor.kalahen.rules.rings import Rings

_OPTIONS: dict[str, Any] = {"error_model": "numpy"}
_INNER = _OPTIONS | {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_PRODUCTS = _INNER | {"_nrt": True, "fastmath": {"reassoc", "contract", "nsz", "nnan"}}
_MODULES = (
    *(card_inputs, card_places, formula_turns, knowledge, lookahead, network, rival_inputs),
    *(rivals_ahead, rule_arrays, threats, turn_ahead, warrior_inputs),
)
_CLASSES = (Knowledge, Situation, Values, evaluator.Aim, network.NetworkValuer, Rings)
_LARGE: tuple[Callable[..., Any], ...] = (network.valuer_of, network.evaluate)
_MAKE_ARRAYS = {
    *(card_places.card_places, card_places._accounted, threats.progress),
    *(formula_turns.formula_turns, formula_turns._most_promising, formula_turns._count),
    *(card_inputs.card_facts, card_inputs._chest_contents, card_inputs._leaders),
    *(card_inputs._inputs, card_inputs._own, card_inputs._card, card_inputs._rival),
    *(warrior_inputs.warrior_inputs, warrior_inputs._traps),
    *(network.valuer_of, network.NetworkValuer.knowing, network.evaluate),
    *(network.outputs_from, network.values_from, Knowledge.with_cards, Knowledge.with_rivals),
    *(rivals_ahead.attack, rivals_ahead.against_full_spend, rivals_ahead.steal),
    *(rivals_ahead._buried, rivals_ahead.invite, rivals_ahead.with_helper_home),
    *(lookahead.look_ahead, lookahead._take, lookahead._with_trap, turn_ahead.gain_card),
}
"""These make an array, or are handed a new one. The others only borrow, and count no references.

Counting them all took most of the time. A test checks that no array leaks.
"""


@overload(network.add_rows, jit_options=_PRODUCTS)  # type: ignore[untyped-decorator]
def _add_rows(start: Any, inputs: Any, rows: Any) -> Any:
    def loops(start: Any, inputs: Any, rows: Any) -> Any:
        sums = np.empty(len(start), np.float32)
        for unit in range(len(sums)):
            sums[unit] = start[unit]
        # Most inputs are zero. The rest go four at a time, which spares three stores in four.
        used, count = np.zeros(len(inputs) + 4, np.int32), 0
        sizes = np.zeros(len(inputs) + 4, np.float32)
        for number in range(len(inputs)):
            used[count], sizes[count] = number, inputs[number]
            count += inputs[number] != 0
        sizes[count] = 0
        for at in range(0, count, 4):
            a, b, c, d = rows[used[at]], rows[used[at + 1]], rows[used[at + 2]], rows[used[at + 3]]
            p, q, r, s = sizes[at], sizes[at + 1], sizes[at + 2], sizes[at + 3]
            for unit in range(len(sums)):
                sums[unit] += p * a[unit] + q * b[unit] + r * c[unit] + s * d[unit]
        return sums

    return loops


@overload(network.next_layer, jit_options=_PRODUCTS)  # type: ignore[untyped-decorator]
def _next_layer(units: Any, rows: Any, bias: Any) -> Any:
    def loops(units: Any, rows: Any, bias: Any) -> Any:
        sums = np.empty(len(bias), np.float32)
        for unit in range(len(sums)):
            total = np.float32(0)
            for number in range(len(units)):
                total += rows[unit, number] * max(units[number], np.float32(0))
            sums[unit] = total + bias[unit]
        return sums

    return loops


def _options(function: Callable[..., Any]) -> dict[str, Any]:
    return _INNER | {"_nrt": function in _MAKE_ARRAYS}


def _linked_once(function: Callable[[Any, Any], Any]) -> Any:
    """numba copies a function into each caller and optimises it again, which took over a minute.

    So this one's callers only declare it. An entry point must call the result, to link it in.
    """
    dispatcher = numba.njit(**_options(function))(function)

    @intrinsic  # type: ignore[untyped-decorator]
    def declared(_: Any, first: Any, second: Any) -> Any:
        dispatcher.compile((first, second))
        built = dispatcher.overloads[first, second]
        return (
            built.signature,
            lambda context, builder, signature, arguments: context.call_internal(
                builder, built.fndesc, signature, arguments
            ),
        )

    overload(function, jit_options=_options(function), strict=False)(
        lambda first, second: lambda first, second: declared(first, second)
    )
    return dispatcher


def _teach_method(kind: type, name: str, method: Callable[..., Any], teach: Any) -> None:
    def typed(self: Any, *_: Any, **__: Any) -> Any:
        return method if self.instance_class is kind else None

    typed.__signature__ = inspect.signature(method)  # type: ignore[attr-defined]
    teach(types.BaseNamedTuple, name, jit_options=_options(method))(typed)


def _teach_numba() -> None:
    """Let compiled code call these modules' functions and these tuples' methods."""
    functions: list[Callable[..., Any]] = [rules.healed, rules.passing_heals]
    for module in _MODULES:
        own = inspect.getmembers(module, inspect.isfunction)
        functions += [function for _, function in own if function.__module__ == module.__name__]
    for function in functions:
        if function not in (network.add_rows, network.next_layer, *_LARGE):
            register_jitable(**_options(function))(function)
    for kind in _CLASSES:
        for name, member in vars(kind).items():
            if isinstance(member, property) and member.fget:
                _teach_method(kind, name, member.fget, overload_attribute)
            elif inspect.isfunction(member) and not name.startswith("_"):
                _teach_method(kind, name, member, overload_method)


_teach_numba()
_valuer_of, _evaluate = map(_linked_once, _LARGE)


def _search(
    weights: Network, known: Knowledge, me: Situation, asked: EncodedDecision, rows: Ints
) -> Floats:
    valuer = _valuer_of(weights, known)[0]
    if not len(rows):
        return np.array([_evaluate(valuer, me)])
    return lookahead.look_ahead(valuer, me, asked, rows)


def _observe(weights: Network, known: Knowledge, me: Situation, inputs: Inputs) -> tuple[Any, ...]:
    valuer, about_cards = _valuer_of(weights, known)
    about_warrior = warrior_inputs.warrior_inputs(known, valuer.facts, me)
    for number in range(len(about_warrior)):
        inputs[number] = about_warrior[number]
    for number in range(len(about_cards)):
        inputs[len(about_warrior) + number] = about_cards[number]
    win, turns, death = network.values_from(valuer, about_warrior)
    first, second, third = valuer.facts.leaders[: card_inputs.LEADERS]
    return (win, turns, death), (first, second, third)


search = entry_point(_search, one_signature=True, **_OPTIONS)
"""`look_ahead` with the network's valuer; with no steps, the values of the situation itself."""
observe = entry_point(_observe, one_signature=True, **_OPTIONS)
"""Writes a situation's inputs, and gives its values and the leading rivals."""
