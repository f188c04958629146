"""JAX's arrays. `Framework` describes these functions.

XLA's handler gets the keys and the array parameters as buffers, and all else as a plan of integers:
the output's type, whether to check the arrays, the number of parameters, three integers for each of
those (its form, its type, and its bits if it is a number), and then the shard.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Sequence
from typing import Any

import jax
import numpy as np

from . import _native
from ._values import TYPE_CODES, type_name

NAME = "JAX"

if jax.__version_info__ < (0, 10):
    raise ImportError(f"thrand needs JAX 0.10 or later, and this is {jax.__version__}")

_AS_NUMBER, _AS_ARRAY, _AS_PAIRS = range(3)

jax.ffi.register_ffi_target("thrand", _native.xla_cpu, platform="cpu")
jax.ffi.register_ffi_target("thrand", _native.xla_gpu, platform="CUDA")


def _code(dtype: Any) -> int:
    return TYPE_CODES[type_name(dtype)]


def _outline(x: Any) -> Any:
    return x if type(x) in (float, int) else (0, _code(x.dtype), x.shape, ())


def _number(x: float) -> list[int]:
    name, letter = ("float64", "d") if type(x) is float else ("int64", "q")
    if letter == "q" and x >= 2**63:
        name, letter = "uint64", "Q"
    return [_AS_NUMBER, TYPE_CODES[name], *struct.unpack("q", struct.pack(letter, x))]


def _refuse_derivative(_values: Any, _tangents: Any) -> Any:
    raise ValueError(
        "thrand: no gradient flows through a draw: pass the parameter through "
        "jax.lax.stop_gradient, or draw standard values and scale them yourself"
    )


_without_derivative = jax.custom_jvp(lambda x: x)
_without_derivative.defjvp(_refuse_derivative)


def _varying_as(inputs: Sequence[Any], result: Any) -> Any:
    """Under shard_map, JAX would take a foreign call's result for the same on every device."""

    def axes_of(x: Any) -> set[Any]:
        return set(jax.typeof(x).manual_axis_type.varying)

    axes = set().union(*map(axes_of, inputs)) - axes_of(result)
    return jax.lax.pcast(result, tuple(axes), to="varying") if axes else result


def index_type() -> str:
    return str(jax.dtypes.canonicalize_dtype(np.int64))


def adopt(array: Any, device: Any) -> Any:
    """It stays NumPy's, since JAX would narrow 64-bit numbers."""
    return array


def run(
    name: str, keys: Any, parameters: Sequence[Any], shard: tuple[int, ...], check: bool,
    out: Any, shape: tuple[int, ...], dtype: Any, device: Any,
) -> Any:  # fmt: skip
    if out is not None:
        raise ValueError("thrand: the output is read-only, as every JAX array is: give a shape")
    dtype = np.dtype(getattr(jax.numpy, type_name(dtype)))
    if jax.dtypes.canonicalize_dtype(dtype) != dtype:
        raise TypeError(f"thrand: JAX has no {dtype} unless you turn on jax_enable_x64")
    if not hasattr(keys, "shape"):
        keys = np.asarray(keys)
    if jax.dtypes.issubdtype(keys.dtype, jax.dtypes.prng_key) or keys.shape == (2,):
        raise TypeError("thrand: that key is JAX's own: pass jnp.asarray(thrand.Key(seed))")
    result = jax.ShapeDtypeStruct(shape, dtype)
    outlines = [_outline(p) for p in parameters]
    _native.rehearse(name, _outline(keys), outlines, shard, _outline(result))

    buffers = [jax.device_put(keys, device) if isinstance(device, jax.Device) else keys]
    is_whole = not jax.dtypes.issubdtype(dtype, np.floating)
    # Nothing else could report a fault, so the handler always looks.
    check = name != "fold_in" and any(type(p) not in (float, int) for p in parameters)
    plan = [_code(dtype), check, len(parameters)]
    for p in parameters:
        if type(p) in (float, int):
            plan += _number(p)
        elif isinstance(p, np.ndarray) and p.itemsize == 8:
            plan += [_AS_PAIRS, _code(p.dtype), 0]
            buffers.append(np.ascontiguousarray(p[..., None]).view(np.uint32))
        else:
            plan += [_AS_ARRAY, _code(p.dtype), 0]
            buffers.append(jax.lax.stop_gradient(p) if is_whole else _without_derivative(p))
    call = jax.ffi.ffi_call("thrand", result, vmap_method="expand_dims")
    try:
        drawn = call(*buffers, name=name, plan=np.array([*plan, *shard], np.int64))
        if check and not isinstance(drawn, jax.core.Tracer):
            drawn.block_until_ready()
    except jax.errors.JaxRuntimeError as error:
        if cause := re.match("INVALID_ARGUMENT: (thrand.*)", str(error)):
            raise ValueError(cause[1]) from None
        raise
    drawn = _varying_as(buffers, drawn)
    return jax.device_put(drawn, device) if isinstance(device, jax.sharding.Sharding) else drawn


def synchronize(array: Any) -> None:
    array.block_until_ready()
