"""A graph, as one block of a framework's memory."""

from __future__ import annotations

import contextlib
import copy
import re
from collections.abc import Iterator
from typing import Any, NoReturn, SupportsIndex, final

from .. import _native
from .._call import as_array
from .._values import size
from ._places import Place, place_for, two_rows


class Call:
    """A call of the library, which keeps its inputs alive."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.native = _native.GraphCall(place.gpu, place.stream(), place.lend)
        self._held: list[Any] = []

    def array(self, given: Any, name: str) -> Any:
        if given is None:
            return None
        if getattr(getattr(given, "dtype", None), "kind", None) == "M":
            raise TypeError(f"thrand.graph: convert {name}, as by .astype('M8[ms]').astype(int)")
        self._held.append(self.place.adopt(as_array(given, name)))
        return self.place.describe(self._held[-1])

    @contextlib.contextmanager
    def running(self, vertices: int, *ends: Any) -> Iterator[None]:
        """Puts the library's errors in Python's terms, and adds the ids of what they name."""
        try:
            with self.place.current():
                yield
        except ValueError as error:
            text = re.sub(r", or a view .*|type_(?=fanouts)", "", str(error)).replace(
                "csr", "Graph"
            )
            text = text.replace("fanouts needs", "a list of fanouts for each type needs")
            if found := re.search(r"(?:edge|link|start) (\d+) (has an end|is not|can have)", text):
                ids = " to ".join(str(int(end[int(found[1])])) for end in ends)
                text += (
                    f". Leave out that link, from {ids}"
                    if found[2] == "can have"
                    else f": it is {ids}, and the graph has {vertices} vertices"
                )
            raise ValueError(text) from None


@final
class Graph:
    """A directed graph, ready to sample. An edge's id is its position among the given edges."""

    __module__ = "thrand.graph"

    def __init__(
        self, edge_index: Any, num_vertices: SupportsIndex | None = None, *, weights: Any = None,
        times: Any = None, types: Any = None, undirected: bool = False, device: Any = None,
    ) -> None:  # fmt: skip
        """`edge_index` is a row of sources and a row of targets, as in PyG."""
        if hasattr(edge_index, "tocoo"):
            raise TypeError("thrand.graph: for a sparse matrix, call Graph.from_scipy")
        ends = two_rows(edge_index, "the edges")
        self._place = place_for(device, ends[0])
        if num_vertices is None:
            filled = [end for end in ends if 0 not in end.shape]
            num_vertices = max([int(end.max()) + 1 for end in filled] + [0])
        vertices = size(num_vertices, "num_vertices")
        call = Call(self._place)
        names = "the sources", "the targets", "the weights", "the times", "the types"
        arrays = [
            call.array(x, n) for x, n in zip((*ends, weights, times, types), names, strict=True)
        ]
        with call.running(vertices, *ends):
            self._block, self._numbers = call.native.build(vertices, arrays, bool(undirected))
        self._is_pinned = False

    @staticmethod
    def from_scipy(
        matrix: Any, *, weighted: bool = False, undirected: bool = False, device: Any = None
    ) -> Graph:
        """Each stored entry (i, j) is an edge from i to j, in the order of `matrix.tocoo()`."""
        if not hasattr(matrix, "tocoo"):
            raise TypeError(f"thrand.graph: {type(matrix).__name__} is no sparse matrix of SciPy's")
        if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
            raise ValueError(f"thrand.graph: the matrix must be square, and not {matrix.shape}")
        entries = matrix.tocoo()
        return Graph(
            (entries.row, entries.col), matrix.shape[0], weights=entries.data if weighted else None,
            undirected=undirected, device=device,
        )  # fmt: skip

    @property
    def num_vertices(self) -> int:
        return self._numbers[1]

    @property
    def num_edges(self) -> int:
        return self._numbers[2]

    @property
    def nbytes(self) -> int:
        return self._numbers[0]

    @property
    def device(self) -> Any:
        """Where it is sampled."""
        return self._place.device

    def to(self, device: Any, *, pinned: bool = False) -> Graph:
        """The same graph on a device. If `pinned`, that GPU reads it from host memory."""
        moved = Graph.__new__(Graph)
        moved._numbers, moved._is_pinned = self._numbers, bool(pinned)
        moved._place = place_for(device, self._place.empty(0))
        moved._block = (moved._place.pinned if pinned else moved._place.adopt)(self._block)
        if moved._place.gpu >= 0:
            _native.wait(moved._place.gpu, moved._place.stream())  # so any stream may read it
        return moved

    def _call(self) -> Call:
        call = Call(self._place)
        holder = Place() if self._is_pinned else self._place
        call.native.set_graph(holder.address(self._block), self._numbers)
        return call

    def __copy__(self) -> Graph:
        return self  # it never changes

    def __deepcopy__(self, memo: object) -> Graph:
        return copy.copy(self)

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "thrand.graph: a Graph cannot be pickled: save its edges, and build it again"
        )

    def __repr__(self) -> str:
        where = f"pinned for {self.device}" if self._is_pinned else f"on {self.device}"
        return (
            f"<thrand.graph.Graph: {self.num_vertices} vertices, {self.num_edges} edges, {where}>"
        )
