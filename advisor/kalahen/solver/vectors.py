"""Sixteen costs and their chances of death, as one value that numba keeps in vector registers.

LLVM's own vectoriser gives up on loops that carry two rows through a choice, and the kernel then
runs several times slower. LLVM lowers these types to whatever vector width the processor has.
The functions here can be called from compiled code only, and check no bounds.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

WIDTH = 16

_ROW = ir.VectorType(ir.FloatType(), WIDTH)
_COST_AND_DEATH = ir.ArrayType(_ROW, 2)
_Typed = tuple[Any, Callable[..., Any]]


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda known, kind: models.PrimitiveModel(known, kind, _COST_AND_DEATH))


def _rows(builder: Any, lanes: Any) -> list[Any]:
    return [builder.extract_value(lanes, row) for row in range(2)]


def _pointers(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    """Where a block's two rows start, given an array, any block number and a first lane."""
    kind = signature.args[0]
    array = context.make_array(kind)(context, builder, arguments[0])
    *block, lane = (
        context.cast(builder, arguments[n], signature.args[n], types.intp)
        for n in range(1, kind.ndim)
    )
    indices = [[*block, context.get_constant(types.intp, row), lane] for row in range(2)]
    starts = [cgutils.get_item_pointer(context, builder, kind, array, at) for at in indices]
    return [builder.bitcast(start, _ROW.as_pointer()) for start in starts]


def _emit_load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    pointers = _pointers(context, builder, signature, arguments)
    return cgutils.pack_array(builder, [builder.load(pointer, align=4) for pointer in pointers])


def _load(_: Any, block: Any, lane: Any) -> _Typed:
    """The lanes of a block, from `lane` on."""
    return _LANES(block, lane), _emit_load


def _load_from(_: Any, blocks: Any, number: Any, lane: Any) -> _Typed:
    """The lanes of one of several blocks."""
    return _LANES(blocks, number, lane), _emit_load


def _store(_: Any, block: Any, lane: Any, lanes: Any) -> _Typed:
    """Write lanes into a block."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointers = _pointers(context, builder, signature, arguments)
        for row, pointer in zip(_rows(builder, arguments[-1]), pointers, strict=True):
            builder.store(row, pointer, align=4)

    return types.void(block, lane, lanes), emit


def _same(_: Any, cost: Any, death: Any) -> _Typed:
    """One cost and one chance of death in every lane."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = ir.Constant(ir.VectorType(ir.IntType(32), WIDTH), None)
        rows = [builder.insert_element(_ROW(None), n, ir.IntType(32)(0)) for n in arguments]
        return cgutils.pack_array(builder, [builder.shuffle_vector(r, r, first) for r in rows])

    return _LANES(types.float32, types.float32), emit


def _least(_: Any, one: Any, other: Any) -> _Typed:
    """The cheaper of two in each lane, with its own chance of death; `one` if they are equal."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first, second = (_rows(builder, lanes) for lanes in arguments)
        cheaper = builder.fcmp_ordered("<", second[0], first[0])
        rows = [builder.select(cheaper, b, a) for a, b in zip(first, second, strict=True)]
        return cgutils.pack_array(builder, rows)

    return _LANES(one, other), emit


def _add_weighted(_: Any, total: Any, weight: Any, lanes: Any) -> _Typed:
    """total + weight x lanes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        fused = ("contract",)
        rows = [
            builder.fadd(start, builder.fmul(share, row, flags=fused), flags=fused)
            for start, share, row in zip(*(_rows(builder, a) for a in arguments), strict=True)
        ]
        return cgutils.pack_array(builder, rows)

    return _LANES(total, weight, lanes), emit


load, load_from, store, same, least, add_weighted = map(
    intrinsic, (_load, _load_from, _store, _same, _least, _add_weighted)
)
