"""What PyG's NodeLoader and LinkLoader call for each batch."""

from __future__ import annotations

import math
import re
from typing import Any

import torch
from torch_geometric.sampler import BaseSampler
from torch_geometric.sampler.base import NumNeighbors, SubgraphType

from .._key import Key
from ..graph import sample_links, sample_neighbors
from ._layout import Layout
from ._outputs import Subgraph, to_output


class Sampler(BaseSampler):
    def __init__(
        self, layout: Layout, key: Key, num_neighbors: Any, *, replace: bool, subgraph_type: Any,
        disjoint: bool, temporal_strategy: str, is_temporal: bool, is_weighted: bool,
        hide_links: bool = True,
    ) -> None:  # fmt: skip
        self.layout, self.key, self.hide_links = layout, key, hide_links
        self.subgraph_type = SubgraphType(subgraph_type)
        self.disjoint = bool(disjoint) or is_temporal
        if temporal_strategy not in ("uniform", "last"):
            raise ValueError(
                f"thrand.pyg: temporal_strategy is 'uniform' or 'last', not {temporal_strategy!r}"
            )
        if self.disjoint and self.subgraph_type == SubgraphType.induced:
            raise ValueError("thrand.pyg: an induced subgraph cannot be disjoint or temporal")
        most_recent = is_temporal and temporal_strategy == "last"
        if most_recent and (replace or is_weighted):
            raise ValueError(
                "thrand.pyg: the strategy 'last' cannot go with replace or weight_attr"
            )

        if not isinstance(num_neighbors, NumNeighbors):
            num_neighbors = NumNeighbors(num_neighbors)
        self.num_neighbors = num_neighbors
        if layout.is_hetero:
            by_type = num_neighbors.get_values(list(layout.edges))
            fanouts = [list(by_type[kind]) for kind in layout.edges]
        elif isinstance(num_neighbors.values, dict):
            raise TypeError("thrand.pyg: num_neighbors by type of edge needs a HeteroData")
        else:
            fanouts = [list(num_neighbors.values)]
        for kind, own in zip(layout.edges, fanouts, strict=True):
            if most_recent and kind in layout.timeless and any(k > 0 for k in own):
                raise ValueError(
                    f"thrand.pyg: the edges {kind} have no times, so none of them is the last: "
                    "give them times, or 0 or -1 neighbours"
                )
        self.options: dict[str, Any] = {
            "fanouts": fanouts if len(fanouts) > 1 else fanouts[0], "replace": replace,
            "weighted": is_weighted, "expand_once": True, "disjoint": self.disjoint,
            "most_recent": most_recent,
        }  # fmt: skip
        # A loader sets this before each batch of an epoch.
        self.next_key: Key | None = None
        self._other_calls = 0

    def _take_key(self) -> Key:
        key, self.next_key = self.next_key, None
        if key is None:
            key = self.key.fold_in("call", self._other_calls)
            self._other_calls += 1
        return key

    def _here(self, tensor: Any) -> Any:
        return None if tensor is None else tensor.to(self.layout.device)

    def _finish(self, output: Any, *metadata: Any) -> Any:
        output.metadata = tuple(self._here(x) for x in metadata)
        is_two_way = self.subgraph_type == SubgraphType.bidirectional
        return output.to_bidirectional() if is_two_way else output

    def sample_from_nodes(self, inputs: Any, **_: Any) -> Any:
        layout, times = self.layout, inputs.time
        seeds = self._here(inputs.node.long() + layout.ids_of(inputs.input_type).start)
        if times is None and layout.node_times is not None:
            times = layout.node_times[seeds]
        b = sample_neighbors(self._take_key(), layout.graph, seeds, times=times, **self.options)
        subgraph = Subgraph.of(b, self.disjoint)
        is_induced = self.subgraph_type == SubgraphType.induced
        if is_induced:
            subgraph.induce(layout, None)
        if subgraph.node_counts[0] != len(seeds):
            subgraph.repeat_seeds(b.seed_numbers)
        output, _numbers = to_output(subgraph, layout, not is_induced)
        return self._finish(output, inputs.input_id, inputs.time)

    def sample_from_edges(self, inputs: Any, neg_sampling: Any = None) -> Any:
        layout, n = self.layout, len(inputs.row)
        src_ids, dst_ids = (layout.ids_of(kind) for kind in layout.end_types(inputs.input_type))
        each = 0 if neg_sampling is None else math.ceil(neg_sampling.amount)
        is_triplet = neg_sampling is not None and neg_sampling.is_triplet()
        # The graph is reversed, so a link's source is PyG's destination.
        ends = torch.stack([inputs.col.long() + dst_ids.start, inputs.row.long() + src_ids.start])
        corrupt: Any = "source" if is_triplet else "both"
        try:
            b = sample_links(
                self._take_key(), layout.graph, self._here(ends), negatives=each, corrupt=corrupt,
                sources=dst_ids, targets=src_ids, vertex_times=layout.node_times,
                hide=self.hide_links, times=inputs.time, **self.options,
            )  # fmt: skip
        except ValueError as error:
            if "shuffle the links" in str(error):
                raise ValueError(
                    f"thrand.pyg: the links in the batch of link {inputs.input_id[0]} share a few "
                    "nodes. Hiding them takes so many edges there that a model could tell them "
                    "from any negatives: pass shuffle=True. If you did, and pairs repeat, give "
                    "each pair once, or pass hide_links=False with an earlier edge_label_time"
                ) from None
            if not (found := re.search(r"link (\d+) can have no negative", str(error))):
                raise
            i = int(found[1])
            raise ValueError(
                f"thrand.pyg: link {inputs.input_id[i]}, from {inputs.row[i]} to {inputs.col[i]}, "
                "can have no negative, since each pair that it may draw is an edge, a link, a loop "
                "or too late: leave it out of edge_label_index"
            ) from None
        subgraph = Subgraph.of(b, self.disjoint)
        pairs = torch.stack([b.link_targets, b.link_sources])
        is_induced = self.subgraph_type == SubgraphType.induced
        if is_induced:
            subgraph.induce(layout, (pairs[0, :n], pairs[1, :n]) if self.hide_links else None)
        output, numbers = to_output(subgraph, layout, not is_induced)
        pairs = pairs if numbers is None else numbers[pairs]
        given, negatives = pairs[:, :n], pairs[:, n:].view(2, n, each)
        if is_triplet:
            others = negatives[1].squeeze(-1)
            return self._finish(output, inputs.input_id, given[0], given[1], others, inputs.time)

        labels, times = inputs.label, inputs.time
        if neg_sampling is not None:
            # PyG has the first negative of each link, then the second of each, and so on.
            count = math.ceil(n * neg_sampling.amount)
            pairs = torch.cat([given, negatives.transpose(1, 2).flatten(1)[:, :count]], dim=1)
            labels = torch.ones(n) if labels is None else labels
            labels = torch.cat([labels, labels.new_zeros((count, *labels.shape[1:]))])
            times = None if times is None else times.repeat(1 + each)[: n + count]
        return self._finish(output, inputs.input_id, pairs, labels, times)
