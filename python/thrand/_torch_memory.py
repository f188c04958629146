"""Fills the memory of a plain PyTorch tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from . import _native
from ._values import TYPE_CODES

_CODES = {getattr(torch, name): code for name, code in TYPE_CODES.items()}
_BY_NAME = {name: getattr(torch, name) for name in TYPE_CODES}

_count_modes = torch._C._len_torch_dispatch_stack
_is_transformed = torch._C._are_functorch_transforms_active
_is_traced = torch._C._is_tracing
_note_writes = torch._C._increment_version
_stream_of: Any = getattr(torch._C, "_cuda_getCurrentRawStream", None)  # only in a CUDA build


def is_watched() -> bool:
    """Whether PyTorch has to see each operation."""
    return bool(_count_modes() or _is_transformed() or _is_traced())


def _described(tensor: torch.Tensor) -> tuple[int, int, tuple[int, ...], tuple[int, ...]]:
    code = _CODES.get(tensor.dtype)
    if code is None:
        raise TypeError(f"thrand has no arrays of {tensor.dtype}")
    if tensor.layout is not torch.strided or tensor.is_nested or tensor.is_neg():
        raise TypeError("thrand: a tensor must be dense, and not sparse, nested or a negated view")
    return tensor.data_ptr(), code, tensor.shape, tensor.stride()


def _input(tensor: torch.Tensor, out: torch.Tensor) -> Any:
    if tensor.device != out.device:
        raise ValueError(f"thrand: an input is on {tensor.device}, and the output on {out.device}")
    return _described(tensor)


def _lend(size: int, gpu: int) -> tuple[int, object]:
    memory = torch.empty(size, dtype=torch.uint8, device=torch.device("cuda", gpu))
    return memory.data_ptr(), memory


def fill(
    name: str, keys: Any, parameters: Sequence[Any], shard: Sequence[int], check: bool,
    out: torch.Tensor,
) -> None:  # fmt: skip
    if out.is_cuda:
        gpu = out.get_device()
        stream = _stream_of(gpu)
    elif out.is_cpu:
        gpu, stream = -1, 0
    elif out.is_meta:
        return
    else:
        raise ValueError(f"thrand runs on the CPU and on CUDA, and not on {out.device}")
    words = _input(keys, out) if isinstance(keys, torch.Tensor) else keys._words
    given = [p if type(p) in (float, int) else _input(p, out) for p in parameters]
    _native.run(name, words, given, shard, _described(out), gpu, stream, _lend, check)


def shortcut(
    name: str, usual_type: str, words: Any, shape: Any, parameters: tuple[Any, ...],
    options: dict[str, Any],
) -> torch.Tensor | None:  # fmt: skip
    """A launch takes so little time that the general path would triple it.

    This serves plain numbers and a contiguous tensor. All else gives None, errors too.
    """
    for p in parameters:
        if type(p) is not float and (type(p) is not int or p.bit_length() > 63):
            return None
    if _count_modes() or _is_transformed() or _is_traced():
        return None
    out = options.get("out")
    if out is None:
        dtype = options.get("dtype", usual_type)
        dtype = _BY_NAME.get(dtype) if type(dtype) is str else dtype
        sizes = shape if isinstance(shape, tuple) else (shape,)
        for n in sizes:
            if type(n) is not int or not 0 <= n < 2**56:
                return None
        if type(dtype) is not torch.dtype or len(options) != 1 + ("dtype" in options):
            return None
        if options["device"] == "cpu" or len(sizes) > 8:  # that string may mean NumPy
            return None
        out = torch.empty(size=sizes, dtype=dtype, device=options["device"])
    elif shape is None and len(options) == 1 and isinstance(out, torch.Tensor):
        if (out.requires_grad and torch.is_grad_enabled()) or out.layout is not torch.strided:
            return None
        if not out.is_contiguous() or out.is_neg() or out.ndim > 8:
            return None
        dtype = out.dtype
        _note_writes((out,))
    else:
        return None
    code = _CODES.get(dtype)
    stream = _stream_of(out.get_device()) if out.is_cuda else None
    if code is None or (stream is None and not out.is_cpu):
        return None
    _native.fill(name, words, parameters, out.data_ptr(), code, out.numel(), stream)
    return out


def synchronize(tensor: torch.Tensor) -> None:
    if tensor.is_cuda:
        gpu = tensor.get_device()
        _native.wait(gpu, _stream_of(gpu))
