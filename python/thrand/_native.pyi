from collections.abc import Callable, Sequence
from typing import Any

# An array is its address, the code of its type, its shape, and its strides in elements, which
# are empty for row-major order.
_Array = tuple[int, int, tuple[int, ...], tuple[int, ...]]
# Anything with a buffer of 16 bytes.
_Key = Any

xla_cpu: object
xla_gpu: object

def run(
    name: str,
    keys: _Array | _Key,
    parameters: Sequence[float | _Array],
    shard: Sequence[int],
    out: _Array,
    gpu: int,  # -1 for the CPU
    stream: int,
    lend: Callable[[int, int], tuple[int, object]] | object,  # (bytes, gpu) to (address, owner)
    check: bool,
) -> None: ...

# Raises what `run` would, without reading any array.
def rehearse(
    name: str, keys: _Array, parameters: Sequence[float | _Array], shard: Sequence[int], out: _Array
) -> None: ...
def wait(gpu: int, stream: int) -> None: ...
def fold_in(key: _Key, label: int) -> bytes: ...
def fold_in_text(key: _Key, text: bytes) -> bytes: ...
def save(key: _Key) -> str: ...
def load(text: bytes) -> bytes: ...

class GraphCall:
    """One call on a graph, whose options are those of <thrand/c.h>. The arrays that it makes come
    from `lend`, and each is given as its owner and its size, or as None if it is empty."""

    def __init__(self, gpu: int, stream: int, lend: Callable[[int, int], tuple[int, object]]): ...

    # Gives the block's owner, and the numbers of a thrand_graph.
    def build(
        self, vertices: int, arrays: Sequence[_Array | None], undirected: bool
    ) -> tuple[Any, list[int]]: ...
    def set_graph(self, address: int, numbers: Sequence[int]) -> None: ...
    def set_options(
        self, fanouts: Sequence[int], hops: int, types: int, flags: Sequence[bool],
        times: _Array | None,
    ) -> None: ...  # fmt: skip

    # A batch is its arrays, and then its outputs.
    def neighbors(self, key: _Key, seeds: _Array) -> list[Any]: ...
    def blocks(self, key: _Key, seeds: _Array) -> list[list[Any]]: ...
    def links(
        self, key: _Key, arrays: Sequence[_Array | None], negatives: int, corrupt: int,
        sources: Sequence[int], targets: Sequence[int], hide: bool,
    ) -> list[Any]: ...  # fmt: skip
    def walks(
        self, key: _Key, starts: _Array, weighted: bool, restart: float, p: float, q: float,
        first_walk: int, out: _Array,
    ) -> None: ...  # fmt: skip

class WordReader:
    def seek(self, key: _Key, position: int) -> None: ...
    def position(self) -> int: ...
    def serve(self, capsule: object) -> None: ...

class TorchShortcut:
    def __init__(self, exchange: object, torch: object, dtypes: dict[str, Any]) -> None: ...
    def fill(
        self, name: str, usual_type: str, key: _Key, shape: Any, parameters: Any, options: Any
    ) -> Any: ...
