"""Tell when Python has little room left for calls that pass through C code.

A plain call uses none of the computer's own stack. One through `@cache`, `sum` or `sorted` uses up
to 8 kB of it, and Windows gives Python 2 MB. When that stack is full, Python 3.11 to 3.13 crash.
"""

import sys
from collections.abc import Callable
from functools import cache, reduce
from typing import Any

_RESERVE = 160_000  # bytes, for the calls that are made before the next look
_USUAL_SIZE = 8 * 2**20
_FASTCALL = 0x80
_NESTED: list[Any] = reduce(lambda inner, _level: [inner], range(60), [])


class Stack:
    """The stack of one run's thread."""

    _lowest = 0

    def is_nearly_full(self) -> bool:
        try:
            repr(_NESTED)  # Python 3.12 and 3.13 also count calls through C code, against a limit
        except RecursionError:
            return True
        self._lowest = self._lowest or _lowest_address()
        return _address_reader()() < self._lowest


def _lowest_address() -> int:
    """How far down the stack may grow."""
    if sys.platform == "win32":
        import ctypes

        low, high = ctypes.c_size_t(), ctypes.c_size_t()
        ctypes.windll.kernel32.GetCurrentThreadStackLimits(ctypes.byref(low), ctypes.byref(high))
        return low.value + _RESERVE
    else:
        import resource

        limit = resource.getrlimit(resource.RLIMIT_STACK)[0]
        size = limit if 0 < limit < _USUAL_SIZE else _USUAL_SIZE
        return _address_reader()() - size * 3 // 4  # the rest covers what is in use already


@cache
def _address_reader() -> Callable[[], int]:
    """A function that returns an address at the end of the stack.

    `map` hands a built-in function its arguments in an array on the stack. This makes a built-in
    function that returns the address of that array.
    """
    import ctypes
    from ctypes import PYFUNCTYPE, Structure, c_char_p, c_int, c_void_p, py_object, pythonapi

    body = PYFUNCTYPE(py_object, c_void_p, c_void_p)
    fields = [("name", c_char_p), ("body", body), ("flags", c_int), ("doc", c_char_p)]
    definition = type("PyMethodDef", (Structure,), {"_fields_": fields})(
        b"address", body(lambda _self, arguments: arguments), _FASTCALL
    )
    make = PYFUNCTYPE(py_object, c_void_p, py_object, c_void_p)(("PyCFunction_NewEx", pythonapi))
    built_in = make(ctypes.addressof(definition), definition, None)  # its `self` stays alive
    return lambda: int(next(map(built_in, [None])))
