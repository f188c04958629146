"""From the arguments of a public function to a call of one framework."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np

from . import _key, _numpy
from ._compiler import is_compiling
from ._frameworks import Framework, framework_for, framework_of
from ._values import broadcast


def is_array(x: object) -> TypeGuard[Any]:
    if isinstance(x, (float, _key.Key, int, str, np.generic)):
        return False
    return hasattr(x, "ndim") and framework_of(x) is not None


def as_array(x: Any, name: str, dtype: str | None = None) -> Any:
    """An array as it is, and a list as NumPy's."""
    if isinstance(x, np.ma.MaskedArray):
        raise TypeError(f"thrand: {name} must not be a masked array: fill it first")
    if isinstance(x, np.ndarray) and not is_compiling():
        return np.require(x, x.dtype.newbyteorder("="), ["ALIGNED", "ENSUREARRAY"])
    if is_array(x):
        return x
    if isinstance(x, list | tuple | range) or hasattr(x, "__array__"):
        return np.asarray(x, dtype)
    kind = type(x).__name__
    raise TypeError(f"thrand: {name} cannot be {'an' if kind[0] in 'aeiou' else 'a'} {kind}")


def as_parameter(x: Any, name: str) -> Any:
    """A float, an integer of up to 64 bits, or an array."""
    if type(x) is float:
        return x
    if isinstance(x, (int, np.bool_, numbers.Integral)):
        if not -(2**63) <= int(x) < 2**64:
            raise ValueError(f"thrand: {name} is an integer, so it must fit 64 bits")
        return int(x)
    if isinstance(x, numbers.Real):
        return float(x)
    return x if type(x).__name__ in ("SymInt", "SymFloat") else as_array(x, name)


def as_keys(key: Any) -> Any:
    """A Key, or an array of them."""
    if isinstance(key, _key.Key):
        return key
    if isinstance(key, list | tuple) and all(isinstance(each, _key.Key) for each in key):
        return np.array([each._words for each in key], np.int32).reshape(-1, 4)
    if is_array(key):
        return key
    raise TypeError(
        f"thrand: the key must be a thrand.Key or an array of keys, and not {type(key).__name__}"
    )


def batch_of(keys: Any) -> tuple[int, ...]:
    return () if isinstance(keys, _key.Key) else tuple(keys.shape[:-1])


def shape_with_keys(shape: tuple[int, ...], keys: Any) -> tuple[int, ...]:
    """Broadcasts a shape with the keys, which match its first axes."""
    batch = batch_of(keys)
    return broadcast(shape, batch + (1,) * (len(shape) - len(batch)))


def with_rank(array: Any, rank: int) -> Any:
    """Adds axes in front, so that the batch of a vmap can go before those."""
    return array[(None,) * (rank - array.ndim)] if array.ndim < rank else array


def _settle(inputs: Sequence[Any], out: Any, dtype: Any, device: Any) -> tuple[Framework, Any]:
    """The framework and the device of the result. NumPy's inputs go along with any."""
    arrays = [x for x in inputs if is_array(x) and not isinstance(x, np.ndarray)]
    if out is not None:
        arrays.insert(0, out)
    if not arrays:
        return framework_for(device, dtype), device
    others = [framework_of(x) or _numpy for x in arrays]
    first = others[0]
    if device is not None:
        is_either = first.NAME == "PyTorch" and type(device) is str
        others.append(first if is_either else framework_for(device, None))
    elif first.NAME != "JAX" and first is not _numpy:
        device = arrays[0].device
    for other in others:
        if other is not first:
            raise TypeError(f"thrand: one call cannot mix {first.NAME} and {other.NAME}")
    return first, device


def call(
    name: str, keys: Any, parameters: Sequence[Any], shape: tuple[int, ...], dtype: Any,
    device: Any = None, out: Any = None, shard: tuple[int, ...] = (), check: bool = False,
) -> Any:  # fmt: skip
    """Without a dtype, the result holds indices."""
    framework, device = _settle((keys, *parameters), out, dtype, device)
    keys, *given = [
        framework.adopt(x, device) if isinstance(x, np.ndarray) else x for x in (keys, *parameters)
    ]
    if dtype is None:
        dtype = framework.index_type()
    return framework.run(name, keys, given, shard, check, out, shape, dtype, device)
