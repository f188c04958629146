"""Checks of plain arguments: integers, shapes and types."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._compiler import is_compiling

# The codes of <thrand/c.h>.
TYPE_CODES = {
    "bool": 1, "int8": 2, "int16": 3, "int32": 4, "int64": 5, "uint8": 6, "uint16": 7, "uint32": 8,
    "uint64": 9, "float16": 10, "bfloat16": 11, "float32": 12, "float64": 13,
}  # fmt: skip


def integer(x: Any, name: str) -> int:
    if type(x) is int:
        return x
    if isinstance(x, bool | np.bool_) or not hasattr(x, "__index__"):
        raise TypeError(f"thrand: {name} must be an integer, and not {type(x).__name__}")
    if getattr(x, "ndim", 0):
        raise TypeError(f"thrand: {name} must be an integer, and not an array")
    # PyTorch's symbolic sizes stay symbolic.
    return x if type(x).__name__ == "SymInt" else operator.index(x)


def size(x: Any, name: str) -> int:
    n = integer(x, name)
    # Comparing a symbolic size would bound it.
    if n < 0 or (type(n) is int and not is_compiling() and n >= 2**63):
        raise ValueError(f"thrand: {name} must be from 0 to 2^63 - 1, and not {n}")
    return n


def word(x: Any, name: str) -> int:
    """A 64-bit integer, with or without a sign, as the signed one with the same bits."""
    n = integer(x, name)
    if not -(2**63) <= n < 2**64:
        raise ValueError(f"thrand: {name} must fit 64 bits, and {n} does not")
    return n - 2**64 if n >= 2**63 else n


def sizes(shape: Any, name: str) -> tuple[int, ...]:
    if isinstance(shape, (tuple, list)) or (isinstance(shape, np.ndarray) and shape.ndim == 1):
        return tuple([size(n, name) for n in shape])
    return (size(shape, name),)


def broadcast(*shapes: Sequence[int]) -> tuple[int, ...]:
    """NumPy's rule, for symbolic sizes too. The call that follows refuses shapes that clash."""
    common: list[int] = []
    for shape in shapes:
        common = [1] * (len(shape) - len(common)) + common
        for i in range(-len(shape), 0):
            if common[i] == 1:
                common[i] = shape[i]
    return tuple(common)


def type_name(dtype: Any) -> str:
    """The name of a type of any framework, if thrand has that type."""
    if isinstance(dtype, str) and dtype in TYPE_CODES:
        return dtype
    name = str(dtype).removeprefix("torch.")
    if not str(dtype).startswith("torch."):
        found = np.dtype(dtype)
        name = found.name if found.isnative else f"{found}, in the other byte order"
    if name not in TYPE_CODES:
        raise TypeError(f"thrand has no arrays of {name}")
    return name
