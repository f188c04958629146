"""Fills the memory of a plain PyTorch tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import torch

from . import _native
from ._values import TYPE_CODES

_CODES = {getattr(torch, name): code for name, code in TYPE_CODES.items()}


def described(tensor: torch.Tensor) -> tuple[int, int, tuple[int, ...], tuple[int, ...]]:
    code = _CODES.get(tensor.dtype)
    if code is None:
        raise TypeError(f"thrand has no arrays of {tensor.dtype}")
    if tensor.layout is not torch.strided or tensor.is_nested or tensor.is_neg():
        raise TypeError("thrand: a tensor must be dense, and not sparse, nested or a negated view")
    return tensor.data_ptr(), code, tensor.shape, tensor.stride()


def _input(tensor: torch.Tensor, out: torch.Tensor) -> Any:
    if tensor.device != out.device:
        raise ValueError(f"thrand: an input is on {tensor.device}, and the output on {out.device}")
    return described(tensor)


def _lend(size: int, gpu: int) -> tuple[int, object]:
    memory = torch.empty(size, dtype=torch.uint8, device=torch.device("cuda", gpu))
    return memory.data_ptr(), memory


def fill(
    name: str, keys: Any, parameters: Sequence[Any], shard: Sequence[int], check: bool,
    out: torch.Tensor,
) -> None:  # fmt: skip
    if out.is_cuda:
        gpu = out.get_device()
        stream = torch._C._cuda_getCurrentRawStream(gpu)
    elif out.is_cpu:
        gpu, stream = -1, 0
    elif out.is_meta:
        return
    else:
        raise ValueError(f"thrand runs on the CPU and on CUDA, and not on {out.device}")
    words = _input(keys, out) if isinstance(keys, torch.Tensor) else keys._words
    given = [p if type(p) in (float, int) else _input(p, out) for p in parameters]
    _native.run(name, words, given, shard, described(out), gpu, stream, _lend, check)


def synchronize(tensor: torch.Tensor) -> None:
    if tensor.is_cuda:
        gpu = tensor.get_device()
        _native.wait(gpu, torch._C._cuda_getCurrentRawStream(gpu))
