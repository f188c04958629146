"""CuPy's arrays. `Framework` describes these functions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import cupy

from . import _native
from ._frameworks import SHORTCUTS
from ._numpy import describe
from ._values import type_name

NAME = "CuPy"


def _described(x: Any) -> Any:
    return describe(x, x.data.ptr) if isinstance(x, cupy.ndarray) else x


def _lend(size: int, gpu: int) -> tuple[int, object]:
    with cupy.cuda.Device(gpu):
        memory = cupy.cuda.alloc(size)
    return memory.ptr, memory


def index_type() -> str:
    return "int64"


def adopt(array: Any, device: Any) -> Any:
    with cupy.cuda.Device(None if device is None else device.id):
        return cupy.asarray(array)


def run(
    name: str, keys: Any, parameters: Sequence[Any], shard: tuple[int, ...], check: bool,
    out: Any, shape: tuple[int, ...], dtype: Any, device: Any,
) -> Any:  # fmt: skip
    if out is None:
        with cupy.cuda.Device(None if device is None else device.id):
            out = cupy.empty(shape, type_name(dtype))
    words = _described(keys) if isinstance(keys, cupy.ndarray) else keys._words
    given = [_described(p) for p in parameters]
    return _fill(name, words, given, shard, check, out)


def _fill(name: str, words: Any, parameters: Any, shard: Any, check: bool, out: Any) -> Any:
    gpu = out.data.device_id
    stream = cupy.cuda.get_current_stream(gpu).ptr
    _native.run(
        name, words, parameters, shard, describe(out, out.data.ptr), gpu, stream, _lend, check
    )
    return out


def _shortcut(
    name: str, usual_type: str, words: Any, shape: Any, parameters: Any, options: Any
) -> Any:
    if shape is not None or options.keys() != {"out"}:
        return None
    for p in parameters:
        if type(p) is not float:
            return None
    return _fill(name, words, parameters, (), False, options["out"])


SHORTCUTS[cupy.ndarray] = _shortcut


def synchronize(array: Any) -> None:
    gpu = array.data.device_id
    _native.wait(gpu, cupy.cuda.get_current_stream(gpu).ptr)
