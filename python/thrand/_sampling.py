"""Picks, permutations, weighted samples and Sobol points."""

from __future__ import annotations

import numbers
from typing import Any, Literal, SupportsIndex

from ._call import as_array, as_keys, batch_of, call, shape_with_keys, with_rank
from ._key import Key
from ._values import broadcast, size

_SCRAMBLES = {"linear": 1, "nested": 2}


def _along_last_axis(x: Any, name: str, dtype: str) -> Any:
    array = as_array(x, name, dtype)
    if array.ndim == 0:
        raise ValueError(f"thrand: {name} must have at least one axis")
    return array


def categorical(
    key: Any, logits: Any, *, temperature: float = 1.0, dtype: Any = None, check: bool = True
) -> Any:
    """An index along the last axis of `logits`, with the chances softmax(logits / temperature)."""
    keys, logits = as_keys(key), _along_last_axis(logits, "the logits", "float32")
    if not isinstance(temperature, numbers.Real):
        raise TypeError(f"thrand: the temperature must be a number, not {type(temperature)}")
    shape = shape_with_keys(tuple(logits.shape[:-1]), keys)
    given = [with_rank(logits, len(shape) + 1), float(temperature)]
    return call("categorical", keys, given, shape, dtype, check=check)


def permutation(
    key: Any, n: SupportsIndex, k: SupportsIndex | None = None, *, dtype: Any = None,
    device: Any = None,
) -> Any:  # fmt: skip
    """The numbers below n in random order, or the first k of those, in a time that follows k."""
    keys, n = as_keys(key), size(n, "n")
    k = n if k is None else size(k, "k")
    if k > n:
        raise ValueError(f"thrand.permutation: k is {k}, which is above n, {n}")
    return call("permutation", keys, [n], (*batch_of(keys), k), dtype, device)


def weighted_sample(
    key: Any, weights: Any, k: SupportsIndex, *, replace: bool = False, dtype: Any = None,
    device: Any = None, check: bool = True,
) -> Any:  # fmt: skip
    """k indices of `weights` in the order drawn, each in proportion to its weight."""
    keys, weights = as_keys(key), _along_last_axis(weights, "the weights", "float64")
    batch = batch_of(keys)
    if weights.ndim > len(batch) + 1:
        raise ValueError(
            "thrand.weighted_sample: each row of weights needs a key: "
            "pass thrand.split(key, len(weights))"
        )
    shape = (*broadcast(batch, tuple(weights.shape[:-1])), size(k, "k"))
    given = [with_rank(weights, len(shape)), int(bool(replace))]
    return call("weighted_sample", keys, given, shape, dtype, device, check=check)


def sobol(
    key: Any, points: SupportsIndex, dimensions: SupportsIndex, *,
    scramble: Literal["linear", "nested"] = "linear", first: SupportsIndex = 0,
    dtype: Any = "float32", device: Any = None,
) -> Any:  # fmt: skip
    """Sobol points from number `first` on, one in each row. With None for a key, unscrambled."""
    if scramble not in ("linear", "nested"):
        raise ValueError(f"thrand.sobol: scramble is 'linear' or 'nested', and not {scramble!r}")
    keys, code = (Key(0), 0) if key is None else (as_keys(key), _SCRAMBLES[scramble])
    shape = (*batch_of(keys), size(points, "points"), size(dimensions, "dimensions"))
    dtype = "float32" if dtype is None else dtype
    return call("sobol", keys, [size(first, "first"), code], shape, dtype, device)
