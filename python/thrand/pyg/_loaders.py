"""PyG's own loaders slice the features. These give them a sampler, and a key for each batch."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch_geometric import loader

from .._key import Key
from .._sampling import permutation
from .._values import size
from ._layout import Layout, require_ids, require_times
from ._sampler import Sampler

# Sampling takes less time than a worker would take to pass the batch on, and a forked worker
# cannot use a GPU.
_FOR_WORKERS = (
    "num_workers", "persistent_workers", "prefetch_factor", "worker_init_fn", "timeout",
    "multiprocessing_context", "in_order", "filter_per_worker", "is_sorted",
)  # fmt: skip


def _make_sampler(data: Any, num_neighbors: Any, options: dict[str, Any], **how: Any) -> Sampler:
    """Takes from the options what PyG's loader must not get."""
    for name in _FOR_WORKERS:
        options.pop(name, None)
    if options.pop("neighbor_sampler", None) is not None:
        raise ValueError("thrand.pyg: these loaders have their own sampler: drop neighbor_sampler")
    if not options.pop("directed", True):
        how["subgraph_type"] = "induced"
    key = how.pop("key")
    if key is None:
        key = Key(
            int(torch.randint(2**63 - 1, (), generator=options.get("generator"), device="cpu"))
        )
    elif not isinstance(key, Key):
        raise TypeError(f"thrand.pyg: the key must be a thrand.Key, and not {type(key).__name__}")
    time_attr, weight_attr = how.pop("time_attr"), how.pop("weight_attr")
    layout = Layout(data, time_attr, weight_attr, how.pop("device"), how.pop("pinned"))
    return Sampler(
        layout, key, num_neighbors, is_temporal=time_attr is not None,
        is_weighted=weight_attr is not None, **how,
    )  # fmt: skip


class _Epochs:
    """Iterates over a DataLoader whose dataset is a range."""

    _sampler: Sampler
    _shuffles: bool
    _epoch = 0

    def set_epoch(self, epoch: int) -> None:
        """Makes the next pass that of this epoch, as when training resumes. They count from 0."""
        self._epoch = size(epoch, "the epoch")

    def enable_cpu_affinity(self, loader_cores: Any = None) -> contextlib.nullcontext[None]:
        """There are no workers to place."""
        return contextlib.nullcontext()

    def __iter__(self) -> Iterator[Any]:
        self._epoch += 1
        return self._batches(self._sampler.key.fold_in(self._epoch - 1))

    def _batches(self: Any, key: Key) -> Iterator[Any]:
        if self.batch_sampler is None:
            raise ValueError("thrand.pyg: batch_size must be a number")
        count, indices = len(self.dataset), self.batch_sampler
        if self._shuffles:
            order = torch.from_numpy(permutation(key.fold_in("order"), count))
            indices = order.split(self.batch_size)[: len(self)]
        for number, index in enumerate(indices):
            self._sampler.next_key = key.fold_in(number)
            batch = self(index)
            yield batch.apply(_pinned) if self.pin_memory and torch.cuda.is_available() else batch


def _pinned(x: Any) -> Any:
    return x.pin_memory() if x.is_cpu else x


class NeighborLoader(_Epochs, loader.NeighborLoader):
    """`torch_geometric.loader.NeighborLoader`, with the same batches on every device."""

    def __init__(
        self, data: Any, num_neighbors: Any, input_nodes: Any = None, input_time: Any = None,
        replace: bool = False, subgraph_type: Any = "directional", disjoint: bool = False,
        temporal_strategy: str = "uniform", time_attr: str | None = None,
        weight_attr: str | None = None, transform: Callable[..., Any] | None = None, *,
        key: Key | None = None, device: Any = None, pinned: bool = False, **options: Any,
    ) -> None:  # fmt: skip
        if input_time is not None and time_attr is None:
            raise ValueError("thrand.pyg: input_time needs time_attr")
        self._sampler = _make_sampler(
            data, num_neighbors, options, key=key, device=device, pinned=pinned, replace=replace,
            subgraph_type=subgraph_type, disjoint=disjoint, temporal_strategy=temporal_strategy,
            time_attr=time_attr, weight_attr=weight_attr,
        )  # fmt: skip
        self._shuffles, layout = bool(options.get("shuffle")), self._sampler.layout
        if layout.is_hetero and input_nodes is None:
            raise ValueError("thrand.pyg: a HeteroData needs input_nodes, which names their type")
        loader.NodeLoader.__init__(
            self, data, self._sampler, input_nodes, input_time, transform=transform, **options
        )
        seeds = self.input_data
        require_ids(seeds.node, len(layout.ids_of(seeds.input_type)), "input_nodes")
        if input_time is not None:
            require_times(input_time, len(seeds.node), "input_time")
        elif time_attr is not None and (
            layout.node_times is None or time_attr not in layout.nodes[seeds.input_type]
        ):
            raise ValueError(f"thrand.pyg: the seeds have no {time_attr!r}, so pass input_time")


class LinkNeighborLoader(_Epochs, loader.LinkNeighborLoader):
    """`torch_geometric.loader.LinkNeighborLoader`, whose batches never hold their own links."""

    def __init__(
        self, data: Any, num_neighbors: Any, edge_label_index: Any = None, edge_label: Any = None,
        edge_label_time: Any = None, replace: bool = False, subgraph_type: Any = "directional",
        disjoint: bool = False, temporal_strategy: str = "uniform", neg_sampling: Any = None,
        neg_sampling_ratio: float | None = None, time_attr: str | None = None,
        weight_attr: str | None = None, transform: Callable[..., Any] | None = None, *,
        key: Key | None = None, device: Any = None, pinned: bool = False, hide_links: bool = True,
        **options: Any,
    ) -> None:  # fmt: skip
        if (edge_label_time is None) != (time_attr is None):
            raise ValueError("thrand.pyg: edge_label_time and time_attr go together")
        self._sampler = _make_sampler(
            data, num_neighbors, options, key=key, device=device, pinned=pinned, replace=replace,
            subgraph_type=subgraph_type, disjoint=disjoint, temporal_strategy=temporal_strategy,
            time_attr=time_attr, weight_attr=weight_attr, hide_links=hide_links,
        )  # fmt: skip
        self._shuffles, layout = bool(options.get("shuffle")), self._sampler.layout
        if layout.is_hetero and edge_label_index is None:
            raise ValueError("thrand.pyg: a HeteroData needs edge_label_index, which names a type")
        loader.LinkLoader.__init__(
            self, data, self._sampler, edge_label_index, edge_label, edge_label_time,
            neg_sampling, neg_sampling_ratio, transform=transform, **options,
        )  # fmt: skip
        links, negatives = self.input_data, self.neg_sampling
        for row, kind in enumerate(layout.end_types(links.input_type)):
            ends = links.col if row else links.row
            require_ids(ends, len(layout.ids_of(kind)), f"edge_label_index[{row}]")
        if edge_label_time is not None:
            require_times(edge_label_time, len(links.row), "edge_label_time")
        if edge_label is not None and len(edge_label) != len(links.row):
            raise ValueError(
                f"thrand.pyg: edge_label must have {len(links.row)} rows, as the links"
            )
        if negatives is not None and not (negatives.src_weight is negatives.dst_weight is None):
            raise ValueError("thrand.pyg: negatives are uniform: drop src_weight and dst_weight")
