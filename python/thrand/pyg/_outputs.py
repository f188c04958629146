"""From a batch of thrand's to what a sampler of PyG's gives."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import torch
from torch_geometric.sampler import HeteroSamplerOutput, SamplerOutput

from .._key import Key
from ..graph import Batch, sample_neighbors
from ._layout import Layout


@dataclass
class Subgraph:
    """Messages go from `row` to `col`. The counts are by hop."""

    node: Any
    row: Any
    col: Any
    edge: Any
    batch: Any
    node_counts: list[int]
    edge_counts: list[int]

    @staticmethod
    def of(b: Batch, is_disjoint: bool) -> Subgraph:
        bounds = torch.cat([b.vertex_offsets, b.edge_offsets]).tolist()
        steps = [end - first for first, end in pairwise(bounds)]
        hops = len(b.edge_offsets) - 1
        batch = b.subgraphs if is_disjoint else None
        return Subgraph(
            b.vertices,
            b.targets,
            b.sources,
            b.edge_ids,
            batch,
            steps[: hops + 1],
            steps[hops + 2 :],
        )

    def repeat_seeds(self, numbers: Any) -> None:
        """In PyG the first nodes are the seeds as given. A repeat gets copies of the edges."""
        given, different = len(numbers), self.node_counts[0]
        places = torch.arange(len(self.node) + given - different, device=numbers.device)
        firsts = numbers.new_full((different,), given)
        firsts.scatter_reduce_(0, numbers, places[:given], "amin")
        moved = torch.cat([firsts, places[given:]])
        self.node = torch.cat([self.node[numbers], self.node[different:]])
        self.node_counts[0] = given
        if not self.edge_counts:
            return
        # The seeds' edges come first, in the order of their numbers.
        drawn = int((self.col < different).sum())
        degrees = torch.bincount(self.col[:drawn], minlength=different)
        own = degrees[numbers]
        seed = torch.repeat_interleave(own)
        shifts = (degrees.cumsum(0) - degrees)[numbers] - (own.cumsum(0) - own)
        copies = torch.arange(len(seed), device=seed.device) + shifts[seed]
        self.row = moved[torch.cat([self.row[copies], self.row[drawn:]])]
        self.col = torch.cat([seed, moved[self.col[drawn:]]])
        self.edge = torch.cat([self.edge[copies], self.edge[drawn:]])
        self.edge_counts[0] += len(seed) - drawn

    def induce(self, layout: Layout, hidden: tuple[Any, Any] | None) -> None:
        """Takes all edges among the nodes, but those between the hidden pairs of numbers."""
        count = len(self.node)
        b = sample_neighbors(Key(0), layout.graph, self.node, [-1])
        keeps = b.targets < count
        if hidden is not None:
            u, v = hidden
            keeps &= ~torch.isin(
                b.sources * count + b.targets, torch.cat([u * count + v, v * count + u])
            )
        self.row, self.col, self.edge = b.targets[keeps], b.sources[keeps], b.edge_ids[keeps]
        self.edge_counts = [len(self.edge)]


def _by_type(
    ids: Any, bounds: list[int], hop_counts: list[int]
) -> tuple[Any, Any, list[list[int]]]:
    """The order that sorts by type, the ids within their types, and each type's counts by hop."""
    starts = torch.tensor(bounds, device=ids.device)
    kinds, hops = torch.bucketize(ids, starts[1:], right=True), len(hop_counts)
    hop = torch.repeat_interleave(
        torch.tensor(hop_counts, dtype=torch.long, device=ids.device), output_size=len(ids)
    )
    counts = torch.bincount(kinds * hops + hop, minlength=(len(bounds) - 1) * hops)
    order = kinds.argsort(stable=True)
    return order, (ids - starts[kinds])[order], counts.view(len(bounds) - 1, hops).tolist()


def to_output(s: Subgraph, layout: Layout, has_hops: bool) -> tuple[Any, Any]:
    """Also gives each node's new number, or None if the numbers stay."""
    if not layout.is_hetero:
        counts = (s.node_counts, s.edge_counts) if has_hops else (None, None)
        return SamplerOutput(s.node, s.row, s.col, s.edge, s.batch, *counts), None
    nodes, node, node_counts = _by_type(s.node, layout.node_bounds, s.node_counts)
    edges, edge, edge_counts = _by_type(s.edge, layout.edge_bounds, s.edge_counts)
    numbers = torch.empty_like(nodes)
    numbers[nodes] = torch.cat([torch.arange(sum(c), device=nodes.device) for c in node_counts])

    def split(whole: Any, kinds: Any, counts: list[list[int]]) -> dict[Any, Any]:
        return dict(zip(kinds, whole.split([sum(each) for each in counts]), strict=True))

    output = HeteroSamplerOutput(
        node=split(node, layout.nodes, node_counts),
        row=split(numbers[s.row[edges]], layout.edges, edge_counts),
        col=split(numbers[s.col[edges]], layout.edges, edge_counts),
        edge=split(edge, layout.edges, edge_counts),
        batch=None if s.batch is None else split(s.batch[nodes], layout.nodes, node_counts),
        num_sampled_nodes=dict(zip(layout.nodes, node_counts, strict=True)) if has_hops else None,
        num_sampled_edges=dict(zip(layout.edges, edge_counts, strict=True)) if has_hops else None,
    )
    return output, numbers
