"""Names for annotations. Only a type checker imports this."""

from collections.abc import Sequence
from typing import Any, Generic, Protocol, SupportsIndex

from typing_extensions import TypedDict, TypeVar

from ._key import Key


class AnyArray(Protocol):
    """An array of NumPy, PyTorch, CuPy or JAX."""

    @property
    def ndim(self) -> int: ...


Array = TypeVar("Array", default=Any)  # the type of `out`, if there is one
Keys = Key | Sequence[Key] | AnyArray
Parameter = float | Sequence[Any] | AnyArray
Shape = SupportsIndex | Sequence[SupportsIndex]


class Options(TypedDict, Generic[Array], total=False):
    """What every distribution takes beside its parameters."""

    dtype: Any
    device: Any
    out: Array
    whole: Shape
    origin: Shape
    check: bool
