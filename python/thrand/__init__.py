"""Random numbers with the same bits in NumPy, PyTorch, CuPy and JAX, on every device.

docs/python.md is the manual.
"""

from importlib.metadata import version as _version
from pathlib import Path as _Path

from . import _frameworks, _native
from . import graph as graph
from ._bit_generator import BitGenerator as BitGenerator
from ._distributions import *  # noqa: F403
from ._key import Key as Key
from ._key import fold_in as fold_in
from ._key import split as split
from ._sampling import categorical as categorical
from ._sampling import permutation as permutation
from ._sampling import sobol as sobol
from ._sampling import weighted_sample as weighted_sample

__version__ = _version("thrand")


def get_include() -> str:
    """The folder that holds `thrand/device.hpp` and the other headers."""
    return str(_Path(_native.__file__).with_name("include"))


def get_library_dir() -> str:
    """The folder that holds the libraries of the C interface."""
    return str(_Path(_native.__file__).with_name("lib"))


def synchronize(array: object) -> None:
    """Waits for the current stream of an array's device, and raises for bad input that it met."""
    framework = _frameworks.framework_of(array)
    if framework is None or not hasattr(array, "ndim"):
        raise TypeError(f"thrand: synchronize takes an array, and not {type(array).__name__}")
    framework.synchronize(array)
