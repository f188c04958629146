"""PyG's data as one graph of thrand's.

A PyG node draws among the edges that come in, so the graph has them reversed. The types of a
HeteroData lie one after another among the vertices, and among the ids of edges. A Data has one
type of each, called None.
"""

from __future__ import annotations

from itertools import accumulate
from typing import Any

import torch
from torch_geometric.data import Data, HeteroData

from ..graph import Graph

ALWAYS = -(2**63)  # the time of what has none


def require_ids(ids: Any, count: int, name: str) -> None:
    """In the one graph, an id that is too great would be a node of the next type."""
    if ids.is_floating_point() or ids.dtype == torch.bool:
        raise TypeError(f"thrand.pyg: {name} must be integers, and not {ids.dtype}")
    if ids.numel() and (ids.min() < 0 or ids.max() >= count):
        at = int(((ids < 0) | (ids >= count)).nonzero()[0])
        raise ValueError(
            f"thrand.pyg: entry {at} of {name} is {ids[at]}, but there are {count} nodes"
        )


def require_times(times: Any, count: int, name: str) -> None:
    if times.is_floating_point() or tuple(times.shape) != (count,):
        raise ValueError(
            f"thrand.pyg: {name} must be {count} integers, and not {times.dtype} of the shape "
            f"{tuple(times.shape)}"
        )


class Layout:
    def __init__(
        self, data: Any, time_attr: str | None, weight_attr: str | None, device: Any, pinned: bool
    ) -> None:
        if not isinstance(data, Data | HeteroData):
            raise TypeError(f"thrand.pyg samples a Data or a HeteroData, not {type(data).__name__}")
        self._arguments = data, time_attr, weight_attr, device, pinned
        self.is_hetero = isinstance(data, HeteroData)
        self.nodes = dict(data.node_items()) if self.is_hetero else {None: data.node_stores[0]}
        self.edges = dict(data.edge_items()) if self.is_hetero else {None: data.edge_stores[0]}
        for kind, store in self.edges.items():
            if "edge_index" not in store:
                raise ValueError(f"thrand.pyg: {kind or 'the data'} has no edge_index")
        for kind, store in self.nodes.items():
            if store.num_nodes is None:
                raise ValueError(f"thrand.pyg: set num_nodes for {kind or 'the data'}")
        if not self.edges:
            raise ValueError("thrand.pyg: the data has no type of edges")
        self.node_bounds = [0, *accumulate(s.num_nodes for s in self.nodes.values())]
        self.edge_bounds = [0, *accumulate(s.edge_index.shape[1] for s in self.edges.values())]

        own = next(iter(self.edges.values())).edge_index.device
        self.device = torch.device(device if device is not None else "cuda" if pinned else own)
        self._home = torch.device("cpu") if pinned else self.device
        sources, targets = (self._join([self._ends(k, row) for k in self.edges]) for row in (0, 1))
        self.node_times: Any = None
        self.timeless: list[Any] = []  # the types of edges that have no times
        times = None if time_attr is None else self._times(time_attr, sources)
        types = None
        if len(self.edges) > 1:
            counts = torch.tensor(self.edge_bounds, device=self._home).diff()
            types = torch.repeat_interleave(counts).int()
        self.graph = Graph(
            (targets, sources), self.node_bounds[-1], times=times, types=types,
            weights=None if weight_attr is None else self._weights(weight_attr),
        )  # fmt: skip
        if pinned:
            self.graph = self.graph.to(self.device, pinned=True)

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, self._arguments

    def ids_of(self, node_type: Any) -> range:
        if node_type not in self.nodes:
            raise ValueError(f"thrand.pyg: the data has no nodes of the type {node_type!r}")
        i = list(self.nodes).index(node_type)
        return range(self.node_bounds[i], self.node_bounds[i + 1])

    def end_types(self, edge_type: Any) -> tuple[Any, Any]:
        return (edge_type[0], edge_type[-1]) if self.is_hetero else (None, None)

    def _join(self, parts: list[Any]) -> Any:
        moved = [part.detach().to(self._home) for part in parts]
        return moved[0] if len(moved) == 1 else torch.cat(moved)

    def _ends(self, edge_type: Any, row: int) -> Any:
        ids = self.ids_of(self.end_types(edge_type)[row])
        ends = self.edges[edge_type].edge_index[row]
        ends = ends.as_tensor() if hasattr(ends, "as_tensor") else ends
        require_ids(
            ends, len(ids), f"edge_index[{row}]" + (f" of {edge_type}" if edge_type else "")
        )
        return ends.long() + ids.start if ids.start else ends

    def _weights(self, name: str) -> Any:
        """A type without them draws uniformly."""
        if not any(name in store for store in self.edges.values()):
            raise ValueError(f"thrand.pyg: weight_attr is {name!r}, but no edges have that")
        parts = []
        for store in self.edges.values():
            count = store.edge_index.shape[1]
            parts.append(store[name].double().flatten() if name in store else torch.ones(count))
            if len(parts[-1]) != count:
                raise ValueError(f"thrand.pyg: {name!r} must have one weight for each edge")
        return self._join(parts)

    def _times(self, name: str, sources: Any) -> Any:
        """Of the edges. With times for nodes, an edge has that of the node it comes from."""
        on_nodes = any(name in s and s.is_node_attr(name) for s in self.nodes.values())
        on_edges = any(name in s and s.is_edge_attr(name) for s in self.edges.values())
        if on_nodes == on_edges:
            raise ValueError(f"thrand.pyg: time_attr, {name!r}, must be of nodes or else of edges")
        stores, bounds = (
            (self.nodes, self.node_bounds) if on_nodes else (self.edges, self.edge_bounds)
        )
        parts = []
        for store, first, end in zip(stores.values(), bounds, bounds[1:], strict=False):
            parts.append(store[name] if name in store else torch.full((end - first,), ALWAYS))
            require_times(parts[-1], end - first, repr(name))
        times = self._join([part.long() for part in parts]).contiguous()
        holders = {k: self.end_types(k)[0] if on_nodes else k for k in self.edges}
        self.timeless = [k for k, holder in holders.items() if name not in stores[holder]]
        if not on_nodes:
            return times
        self.node_times = times.to(self.device)
        return times[sources.to(self._home)]
