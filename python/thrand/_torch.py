"""PyTorch's tensors. `Framework` describes these functions.

A plain call goes straight to the library. One that PyTorch traces or transforms goes through the
operators of _torch_operators.
"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from . import _native, _torch_memory, _torch_operators
from ._frameworks import SHORTCUTS
from ._values import TYPE_CODES, type_name

NAME = "PyTorch"

_PLAIN = (torch.Tensor, torch.nn.Parameter)

if _exchange := getattr(torch.Tensor, "__dlpack_c_exchange_api__", None):  # from PyTorch 2.10 on
    _dtypes = {name: getattr(torch, name) for name in TYPE_CODES}
    _shortcut = _native.TorchShortcut(_exchange, torch, _dtypes).fill
    SHORTCUTS.update(dict.fromkeys((*_PLAIN, torch.device, str), _shortcut))


def _is_watched() -> bool:
    """Whether PyTorch has to see each operation."""
    return bool(
        torch.compiler.is_compiling()
        or torch._C._len_torch_dispatch_stack()
        or torch._C._are_functorch_transforms_active()
        or torch._C._is_tracing()
        or torch.autograd.forward_ad._current_level >= 0
    )


def _is_distributed(tensor: Any) -> bool:
    module = "torch.distributed.tensor"
    return module in sys.modules and isinstance(tensor, sys.modules[module].DTensor)


def _local_part(out: Any) -> tuple[torch.Tensor, tuple[int, ...]]:
    """This rank's part of a DTensor, and where it lies."""
    from torch.distributed.tensor import Replicate, Shard
    from torch.distributed.tensor._utils import compute_local_shape_and_global_offset

    for placement in out.placements:
        if type(placement) not in (Replicate, Shard):
            raise ValueError(f"thrand: a DTensor must be sharded or replicated, not {placement!r}")
    _, origin = compute_local_shape_and_global_offset(out.shape, out.device_mesh, out.placements)
    return out.to_local().detach(), (*out.shape, *origin)


def _device_named(name: str) -> torch.device:
    try:
        return torch.device(name)
    except RuntimeError:
        raise ValueError(f"thrand: {name!r} is no device: a GPU is 'cuda' or 'cuda:1'") from None


def index_type() -> str:
    return "int64"


def adopt(array: Any, device: Any) -> Any:
    return torch.as_tensor(torch.from_numpy(array.copy()), device=device)


def run(
    name: str, keys: Any, parameters: Sequence[Any], shard: tuple[int, ...], check: bool,
    out: Any, shape: tuple[int, ...], dtype: Any, device: Any,
) -> Any:  # fmt: skip
    if out is not None:
        dtype = out.dtype
    elif not isinstance(dtype, torch.dtype):
        dtype = getattr(torch, type_name(dtype))
    is_plain = not _is_watched()
    tensors = [x for x in (out, keys, *parameters) if isinstance(x, torch.Tensor)]
    for x in tensors:
        is_plain &= type(x) in _PLAIN and not (x.requires_grad and torch.is_grad_enabled())
    if type(device) is str and not torch.compiler.is_compiling():
        device = _device_named(device)

    if is_plain:
        if out is None:
            out = torch.empty(size=shape, dtype=dtype, device=device)
            _torch_memory.fill(name, keys, parameters, shard, check, out)
        else:
            _torch_memory.fill(name, keys, parameters, shard, check, out)
            torch.autograd.graph.increment_version(out)
        return out
    if any([_is_distributed(x) for x in tensors]):
        if shard or len(tensors) > 1 or out is None:
            raise ValueError(
                "thrand: only `out` may be a DTensor, with one Key, plain numbers, and no `whole`"
            )
        _torch_operators.refuse_gradients([], out.dtype, out)
        part, place = _local_part(out)
        run(name, keys, parameters, place if part.numel() else (), check, part, (), dtype, None)
        torch.autograd.graph.increment_version(out)
        return out
    return _torch_operators.run(name, keys, parameters, shard, check, out, shape, dtype, device)


def run_on_numpy(
    name: str, keys: Any, parameters: Sequence[Any], shard: tuple[int, ...], out: Any,
    shape: tuple[int, ...], dtype: Any,
) -> Any:  # fmt: skip
    """Within torch.compile, NumPy's arrays are tensors on the CPU."""
    keys, out, *given = [
        torch.from_numpy(x) if isinstance(x, np.ndarray) else x for x in (keys, out, *parameters)
    ]
    return run(name, keys, given, shard, False, out, shape, dtype, "cpu").numpy()


def synchronize(array: Any) -> None:
    _torch_memory.synchronize(array)
