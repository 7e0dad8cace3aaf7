"""How the kernel is compiled, and how its machine code is kept between runs."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Function = TypeVar("Function", bound=Callable[..., Any])

# The kernel allocates nothing, so it needs no reference counts (_nrt), which are slow to compile.
_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


class _ForgivingCache(FunctionCache):  # type: ignore[misc]  # numba has no type information.
    """numba's own cache lets a damaged file or a full disk stop the program."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


def compiled(function: Function) -> Function:
    """A function that only compiled code calls."""
    return cast(Function, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def entry_point(function: Function) -> Function:
    """A function that Python calls, from any number of threads at once."""
    dispatcher = numba.njit(nogil=True, **_OPTIONS)(function)
    # numba raises this when neither the installation nor the user's cache folder is writable.
    with suppress(RuntimeError):
        dispatcher._cache = _ForgivingCache(function)
    return cast(Function, dispatcher)
