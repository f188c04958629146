"""NumPy's arrays. `Framework` describes these functions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _native
from ._compiler import is_compiling
from ._values import TYPE_CODES, type_name

NAME = "NumPy"

_codes: dict[np.dtype[Any], int] = {}


def describe(array: Any, address: int) -> tuple[int, int, tuple[int, ...], tuple[int, ...]]:
    """For _native. CuPy's arrays have these attributes too."""
    dtype, shape = array.dtype, array.shape
    if dtype not in _codes:
        _codes[dtype] = TYPE_CODES[type_name(dtype)]
    if array.flags.c_contiguous:
        return address, _codes[dtype], shape, ()
    width = dtype.itemsize
    if any(step % width and n > 1 for step, n in zip(array.strides, shape, strict=True)):
        raise ValueError(f"thrand: the strides {array.strides} are not whole elements of {dtype}")
    return address, _codes[dtype], shape, tuple([step // width for step in array.strides])


def _described(x: Any) -> Any:
    return describe(x, x.ctypes.data) if isinstance(x, np.ndarray) else x


def index_type() -> str:
    return "int64"


def adopt(array: Any, device: Any) -> Any:
    return array


def run(
    name: str, keys: Any, parameters: Sequence[Any], shard: tuple[int, ...], check: bool,
    out: Any, shape: tuple[int, ...], dtype: Any, device: Any,
) -> Any:  # fmt: skip
    if is_compiling():
        from . import _torch

        return _torch.run_on_numpy(name, keys, parameters, shard, out, shape, dtype)
    if out is None:
        # NumPy knows that name only after some other package has taught it.
        if type(dtype) is str and dtype == "bfloat16":
            raise TypeError("thrand: NumPy has no bfloat16: pass PyTorch's, JAX's or ml_dtypes'")
        out = np.empty(shape, type_name(dtype))
    elif not out.flags.writeable:
        raise ValueError("thrand: the output is read-only")
    words = _described(keys) if isinstance(keys, np.ndarray) else keys._words
    given = [_described(p) for p in parameters]
    _native.run(name, words, given, shard, _described(out), -1, 0, (), False)
    return out


def synchronize(array: Any) -> None:
    """All work is done when a call returns."""
