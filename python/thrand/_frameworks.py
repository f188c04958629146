"""Finds the framework of an array, a device or a type. None is imported before it is met."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np

from . import _numpy
from ._compiler import is_compiling


class Framework(Protocol):
    """Each of _numpy, _torch, _cupy and _jax is one."""

    NAME: str

    def index_type(self) -> str: ...

    def adopt(self, array: Any, device: Any) -> Any:
        """A NumPy array as one that `run` takes."""

    def run(
        self, name: str, keys: Any, parameters: Sequence[Any], shard: tuple[int, ...],
        check: bool, out: Any, shape: tuple[int, ...], dtype: Any, device: Any,
    ) -> Any:  # fmt: skip
        """Fills `out`, or else a new array. Each array is its own, or from `adopt`."""

    def synchronize(self, array: Any) -> None: ...


# By the class of `out` or `device`: a quicker way to make the usual call, which may give None.
SHORTCUTS: dict[type, Callable[..., Any]] = {}

_by_class: dict[type, Framework] = {}


def _by_package(package: str) -> Framework | None:
    if package == "torch":
        from . import _torch

        return _torch
    if package == "cupy":
        from . import _cupy

        return _cupy
    if package in ("jax", "jaxlib"):
        from . import _jax

        return _jax
    return _numpy if package == "numpy" else None


def framework_of(thing: object) -> Framework | None:
    if is_compiling():
        # It would compile again whenever the table changed.
        torch = sys.modules["torch"]
        if isinstance(thing, (torch.Tensor, torch.device, torch.dtype)):
            return _by_package("torch")
        return _numpy if isinstance(thing, np.ndarray) else None
    kind = type(thing)
    if kind in _by_class:
        return _by_class[kind]
    for base in kind.__mro__:
        if found := _by_package(base.__module__.partition(".")[0]):
            _by_class[kind] = found
            return found
    return None


def framework_for(device: Any, dtype: Any) -> Framework:
    """The one that makes a new array, if no array is given."""
    if device is not None and type(device) is not str:
        if found := framework_of(device):
            return found
        raise TypeError(f"thrand: {device!r} is no device of PyTorch, CuPy or JAX")
    if device is not None and device != "cpu":
        from . import _torch

        return _torch
    return (dtype is not None and framework_of(dtype)) or _numpy
