"""What every distribution does with its arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._call import as_keys, as_parameter, call, is_array, shape_with_keys, with_rank
from ._compiler import is_compiling
from ._frameworks import SHORTCUTS
from ._key import Key
from ._values import broadcast, sizes, type_name

if TYPE_CHECKING:
    from ._types import Array, Options


def _shard(whole: Any, origin: Any) -> tuple[int, ...]:
    if whole is None:
        raise ValueError("thrand: `origin` needs `whole`, the shape of the larger array")
    extents = sizes(whole, "each size in `whole`")
    start = (0,) * len(extents) if origin is None else sizes(origin, "each index in `origin`")
    if len(start) != len(extents):
        raise ValueError(f"thrand: `whole` has {len(extents)} axes, and `origin` has {len(start)}")
    return (*extents, *start)


def _check_output(out: Any, shape: Any, dtype: Any, device: Any) -> None:
    if not is_array(out):
        raise TypeError(f"thrand: the output must be an array, and not {type(out).__name__}")
    if device is not None:
        raise TypeError("thrand: give `out` or `device`, and not both")
    if shape is not None and shape != tuple(out.shape):
        raise ValueError(f"thrand: the shape is {shape}, and the output's is {tuple(out.shape)}")
    if dtype is not None and type_name(dtype) != type_name(out.dtype):
        raise TypeError(f"thrand: dtype is {type_name(dtype)}, and the output's is {out.dtype}")


def _draw_in_general(
    name: str, usual_type: str, key: Any, shape: Any, parameters: tuple[Any, ...], /,
    dtype: Any = None, device: Any = None, out: Any = None, whole: Any = None, origin: Any = None,
    check: bool = True, **unknown: Any,
) -> Any:  # fmt: skip
    for option in unknown:
        raise TypeError(f"thrand.{name}() got an unexpected keyword argument {option!r}")
    keys, given = as_keys(key), [as_parameter(p, "a parameter of " + name) for p in parameters]
    shapes = [tuple(p.shape) for p in given if is_array(p)]
    if shape is not None:
        shape = sizes(shape, "each size in the shape")
    if out is not None:
        _check_output(out, shape, dtype, device)
        shape = tuple(out.shape)
    elif shape is None:
        shape = shape_with_keys(broadcast(*shapes), keys)
    if shapes:
        given = [with_rank(p, len(shape)) if is_array(p) else p for p in given]
    shard = () if whole is None and origin is None else _shard(whole, origin)
    dtype = usual_type if dtype is None else dtype
    return call(name, keys, given, shape, dtype, device, out, shard, check and len(shapes) > 0)


def draw(
    name: str, usual_type: str, key: Any, shape: Any, parameters: tuple[Any, ...],
    options: Options[Array],
) -> Array:  # fmt: skip
    drawn: Array
    if not is_compiling() and type(key) is Key:
        shortcut = SHORTCUTS.get(
            type(options["out"] if "out" in options else options.get("device"))
        )
        if shortcut is not None:
            drawn = shortcut(name, usual_type, key._words, shape, parameters, options)
            if drawn is not None:
                return drawn
    drawn = _draw_in_general(name, usual_type, key, shape, parameters, **options)
    return drawn
