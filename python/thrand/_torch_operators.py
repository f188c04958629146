"""The operators thrand::draw and thrand::draw_into, for torch.compile and torch.vmap.

Their keys are always a tensor on the output's device, so that no graph freezes a key. Parameter i
is `arrays[i]`, or `numbers[i]` if that is None.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from . import _torch_memory

_ARGUMENTS = "str name, Tensor keys, Tensor?[] arrays, Scalar[] numbers, SymInt[] shard, bool check"
_library = torch.library.Library("thrand", "DEF")
torch.library.define(
    "thrand::draw", f"({_ARGUMENTS}, SymInt[] shape, ScalarType dtype) -> Tensor", lib=_library
)
torch.library.define("thrand::draw_into", f"({_ARGUMENTS}, Tensor(a!) out) -> ()", lib=_library)


def _draw_into(
    name: str, keys: torch.Tensor, arrays: Sequence[Any], numbers: Sequence[float],
    shard: Sequence[int], check: bool, out: torch.Tensor,
) -> None:  # fmt: skip
    parameters = [n if array is None else array for array, n in zip(arrays, numbers, strict=True)]
    _torch_memory.fill(name, keys, parameters, shard, check, out)


def _new_output(name: str, keys: torch.Tensor, *rest: Any) -> torch.Tensor:
    return keys.new_empty(rest[-2], dtype=rest[-1])


def _draw(*arguments: Any) -> torch.Tensor:
    out = _new_output(*arguments)
    name, keys, arrays, numbers, shard, check = arguments[:-2]
    _draw_into(name, keys, arrays, numbers, shard, check, out)
    return out


def _batched(axes: Any, name: str, keys: Any, arrays: Any, *rest: Any) -> tuple[Any, ...]:
    """The batch becomes one more first axis of keys and arrays."""

    def first(x: Any, axis: int | None) -> Any:
        return None if x is None else x[None] if axis is None else x.movedim(axis, 0)

    each = axes[2] or [None] * len(arrays)
    moved = [first(x, axis) for x, axis in zip(arrays, each, strict=True)]
    return name, first(keys, axes[1]), moved, *rest


def _draw_batch(info: Any, axes: Any, *arguments: Any) -> tuple[torch.Tensor, int]:
    *start, shape, dtype = _batched(axes, *arguments)
    return torch.ops.thrand.draw(*start, [info.batch_size, *shape], dtype), 0


def _draw_batch_into(info: Any, axes: Any, *arguments: Any) -> tuple[None, None]:
    if axes[-1] is None:
        raise ValueError("thrand: under vmap, the output must be mapped if an input is")
    *start, out = _batched(axes, *arguments)
    torch.ops.thrand.draw_into(*start, out.movedim(axes[-1], 0))
    return None, None


def _has_derivative(x: torch.Tensor | None) -> bool:
    return x is not None and (
        (x.requires_grad and torch.is_grad_enabled())
        or torch.autograd.forward_ad.unpack_dual(x).tangent is not None
    )


def refuse_gradients(arrays: Sequence[Any], dtype: torch.dtype, out: Any = None) -> None:
    if _has_derivative(out):
        raise ValueError("thrand: the output requires grad: fill it under torch.no_grad()")
    if dtype.is_floating_point and any(_has_derivative(x) for x in arrays):
        raise ValueError(
            "thrand: a parameter requires grad, and no gradient flows through a draw: detach it, "
            "or draw standard values and scale them yourself"
        )


# Autograd calls these at each level of torch.func, so they see what an outer vmap hides.
def _draw_in_autograd(*arguments: Any) -> Any:
    refuse_gradients(arguments[2], arguments[-1])
    with torch._C._AutoDispatchBelowAutograd():
        return torch.ops.thrand.draw(*arguments)


def _draw_into_in_autograd(*arguments: Any) -> None:
    refuse_gradients(arguments[2], arguments[-1].dtype, arguments[-1])
    with torch._C._AutoDispatchBelowAutograd():
        torch.ops.thrand.draw_into(*arguments)


for _name, _real, _fake, _batch, _in_autograd in [
    ("thrand::draw", _draw, _new_output, _draw_batch, _draw_in_autograd),
    ("thrand::draw_into", _draw_into, lambda *_: None, _draw_batch_into, _draw_into_in_autograd),
]:
    _library.impl(_name, _in_autograd, "Autograd")
    torch.library.impl(_name, "default", _real, lib=_library)
    torch.library.register_fake(_name, _fake, lib=_library)
    torch.library.register_vmap(_name, _batch, lib=_library)


def run(
    name: str, keys: Any, parameters: Sequence[Any], shard: tuple[int, ...], check: bool,
    out: Any, shape: tuple[int, ...], dtype: torch.dtype, device: Any,
) -> Any:  # fmt: skip
    if not isinstance(keys, torch.Tensor):
        device = torch.empty(0, device=device).device if out is None else out.device
        keys = torch.from_numpy(keys._words).to(device, non_blocking=True)
    elif out is None and device is not None and keys.device != torch.empty(0, device=device).device:
        raise ValueError(f"thrand: an input is on {keys.device}, and the output on {device}")
    arrays = [p if isinstance(p, torch.Tensor) else None for p in parameters]
    numbers = [0 if isinstance(p, torch.Tensor) else p for p in parameters]
    if out is None:
        return torch.ops.thrand.draw(name, keys, arrays, numbers, shard, check, shape, dtype)
    torch.ops.thrand.draw_into(name, keys, arrays, numbers, shard, check, out)
    if not torch.compiler.is_compiling():
        torch.autograd.graph.increment_version(out)
    return out
