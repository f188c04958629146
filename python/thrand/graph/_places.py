"""Where a graph is sampled: in which framework, and on which device."""

from __future__ import annotations

import contextlib
import importlib
import mmap
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import _numpy
from .._call import as_array
from .._frameworks import framework_for, framework_of


def on_host(array: Any) -> Any:
    """Any framework's array as NumPy's."""
    framework = framework_of(array)
    if framework is not None and framework.NAME == "PyTorch":
        return array.detach().cpu().numpy()
    return array.get() if framework is not None and framework.NAME == "CuPy" else np.asarray(array)


class Place:
    """NumPy's arrays. The others derive from it."""

    gpu = -1
    device: Any = "cpu"

    def adopt(self, array: Any) -> Any:
        """An array of any framework, here. It is copied only if it must be."""
        return on_host(array)

    def describe(self, array: Any) -> Any:
        return _numpy.describe(array, self.address(array))

    def address(self, array: Any) -> int:
        return int(array.ctypes.data)

    def empty(self, size: int) -> Any:
        """Of int64, and aligned to 256 bytes."""
        memory = np.empty(size + 32, np.int64)
        return memory[-memory.ctypes.data % 256 // 8 :][:size]

    def lend(self, size: int, gpu: int) -> tuple[int, object]:
        memory = self.empty(-(-size // 8))
        return self.address(memory), memory

    def stream(self) -> int:
        return 0

    def current(self) -> contextlib.AbstractContextManager[object]:
        return contextlib.nullcontext()

    def pinned(self, array: Any) -> Any:
        """A copy in locked pages of its own. A framework's pinned memory would round its size up
        to a power of two."""
        register, unregister = self._pinning()
        block = np.frombuffer(mmap.mmap(-1, array.nbytes), np.int64)
        block[:] = on_host(array)
        with self.current():
            register(block.ctypes.data, block.nbytes, 1)  # for all GPUs
        weakref.finalize(block, unregister, block.ctypes.data).atexit = False
        return block

    def _pinning(self) -> tuple[Callable[..., object], Callable[..., object]]:
        raise ValueError("thrand.graph: pinned memory is for a GPU: pass a device such as 'cuda'")


class _Torch(Place):
    def __init__(self, device: Any) -> None:
        self.module = torch = importlib.import_module("torch")
        self.device = torch.empty(0, device=device).device  # which has an index
        if self.device.type not in ("cpu", "cuda"):
            raise ValueError(f"thrand runs on the CPU and on CUDA, and not on {self.device}")
        self.gpu = self.device.index if self.device.type == "cuda" else -1

    def adopt(self, array: Any) -> Any:
        if not isinstance(array, self.module.Tensor):
            array = self.module.from_numpy(np.require(on_host(array), requirements=["C", "W"]))
        return array.detach().to(self.device)

    def describe(self, array: Any) -> Any:
        from .. import _torch_memory

        return _torch_memory.described(array)

    def address(self, array: Any) -> int:
        return int(array.data_ptr())

    def empty(self, size: int) -> Any:
        if self.gpu < 0:
            return self.module.from_numpy(super().empty(size))
        return self.module.empty(size, dtype=self.module.int64, device=self.device)

    def stream(self) -> int:
        return int(self.module._C._cuda_getCurrentRawStream(self.gpu)) if self.gpu >= 0 else 0

    def current(self) -> Any:
        return self.module.cuda.device(self.gpu) if self.gpu >= 0 else super().current()

    def _pinning(self) -> tuple[Callable[..., object], Callable[..., object]]:
        if self.gpu < 0:
            return super()._pinning()
        cuda = self.module.cuda
        return (
            lambda *given: cuda.check_error(cuda.cudart().cudaHostRegister(*given)),
            cuda.cudart().cudaHostUnregister,
        )


class _CuPy(Place):
    def __init__(self, device: Any) -> None:
        self.module = importlib.import_module("cupy")
        self.device, self.gpu = device, device.id

    def adopt(self, array: Any) -> Any:
        with self.current():
            is_here = isinstance(array, self.module.ndarray) and array.device.id == self.gpu
            return array if is_here else self.module.asarray(on_host(array))

    def address(self, array: Any) -> int:
        return int(array.data.ptr)

    def empty(self, size: int) -> Any:
        with self.current():
            return self.module.empty(size, np.int64)

    def stream(self) -> int:
        return int(self.module.cuda.get_current_stream(self.gpu).ptr)

    def current(self) -> Any:
        return self.module.cuda.Device(self.gpu)

    def _pinning(self) -> tuple[Callable[..., object], Callable[..., object]]:
        return self.module.cuda.runtime.hostRegister, self.module.cuda.runtime.hostUnregister


def place_for(device: Any, like: Any = None) -> Place:
    """That of a device, or else of an array. "cpu" is NumPy's, unless `like` is a tensor."""
    own = framework_of(like) or _numpy
    name = own.NAME if device is None else framework_for(device, None).NAME
    if name == "JAX":
        raise TypeError("thrand.graph: JAX needs fixed shapes: sample from NumPy's arrays")
    if name == "CuPy":
        return _CuPy(like.device if device is None else device)
    if name == "PyTorch" or (own.NAME == "PyTorch" and device == "cpu"):
        return _Torch(like.device if device is None else device)
    return Place()


def two_rows(pairs: Any, name: str) -> tuple[Any, Any]:
    """The sources and the targets, from an array of shape (2, n) or from two arrays."""
    if not isinstance(pairs, list | tuple):
        pairs = as_array(pairs, name)
    elif isinstance(pairs, list) and [type(x) is tuple and len(x) for x in pairs] == [2, 2]:
        raise ValueError(
            f"thrand.graph: {name} may be two pairs or two rows: "
            "write [sources, targets], with a list for each"
        )
    if getattr(pairs, "ndim", 2) != 2 or len(pairs) != 2:
        found = tuple(pairs.shape) if hasattr(pairs, "shape") else f"{len(pairs)} rows"
        raise ValueError(
            f"thrand.graph: {name} must be a row of sources and a row of targets, and not {found}"
        )
    return as_array(pairs[0], name), as_array(pairs[1], name)
