"""The work of cpu_graphs.cpp in DGL, on one thread and a graph of the same kind."""

import itertools
from collections.abc import Callable
from typing import Any

from graph_peers import scrambled_rmat

SCALE, EDGES = 20, 1 << 24


def undirected_rmat() -> Any:
    import dgl
    import torch

    sources, targets = scrambled_rmat(SCALE, EDGES, "cpu")
    # As thrand's `undirected` does, add the reverse of each edge that has none.
    forward, backward = sources.long() << SCALE | targets, targets.long() << SCALE | sources
    lone = ~torch.isin(backward, forward)
    ends = torch.cat([sources, targets[lone]]), torch.cat([targets, sources[lone]])
    graph = dgl.graph(ends, num_nodes=1 << SCALE)
    graph.create_formats_()
    return graph


def jobs() -> dict[str, tuple[int, Callable[[], object]]]:
    import dgl
    import torch

    graph = undirected_rmat()
    torch.set_num_threads(1)
    dgl.utils.set_num_threads(1)
    starts = graph.out_degrees().nonzero().flatten().int()
    starts = starts[torch.randperm(len(starts))]
    seeds, walkers = (itertools.cycle(starts.split(n)[:-1]) for n in (1024, 8192))
    # It lists the fanouts from the last hop to the first.
    sampler = dgl.dataloading.NeighborSampler([5, 10, 15])
    return {
        "batch of 1024/dgl": (1, lambda: sampler.sample_blocks(graph, next(seeds))),
        "8192 walks/dgl": (1, lambda: dgl.sampling.random_walk(graph, next(walkers), length=80)),
    }


def context() -> dict[str, str]:
    import dgl
    import torch

    return {"suite": "cpu-graphs", "DGL": dgl.__version__, "PyTorch": str(torch.__version__)}
