"""A batch from a loader for PyG, with its features, on the graph of cpu_graph_peers.py."""

import itertools
from collections.abc import Iterator
from functools import partial
from typing import Any

from cpu_graph_peers import EDGES, SCALE, undirected
from graph_peers import scrambled_rmat
from jobs import Jobs


def make_data() -> Any:
    import torch
    from torch_geometric.data import Data

    edge_index = torch.stack(undirected(*scrambled_rmat(SCALE, EDGES, "cpu"))).long()
    return Data(torch.randn(1 << SCALE, 128), edge_index)


def jobs_of(contender: str, loaders: Any, data: Any, **where: Any) -> Jobs:
    import torch

    def take(batches: Iterator[Any]) -> None:
        if next(batches).n_id.is_cuda:
            torch.cuda.synchronize()

    options = {"batch_size": 1024, "shuffle": True, "drop_last": True, **where}
    seeds = data.edge_index[1].unique()
    links = data.edge_index[:, :: EDGES >> SCALE]
    each = {
        "nodes": loaders.NeighborLoader(data, [15, 10, 5], seeds, **options),
        "links": loaders.LinkNeighborLoader(
            data, [15, 10], links, neg_sampling="binary", **options
        ),
    }
    epochs = {name: itertools.chain.from_iterable(itertools.repeat(x)) for name, x in each.items()}
    return {f"loader of {name}/{contender}": (1, partial(take, x)) for name, x in epochs.items()}


def cpu_jobs() -> Jobs:
    import torch
    import torch_geometric.loader

    import thrand.pyg

    data = make_data()
    torch.set_num_threads(1)
    return jobs_of("thrand", thrand.pyg, data) | jobs_of("pyg", torch_geometric.loader, data)


def gpu_jobs() -> Jobs:
    import thrand.pyg

    data = make_data()
    return (
        jobs_of("thrand", thrand.pyg, data.clone().cuda())
        | jobs_of("graph on the GPU", thrand.pyg, data, device="cuda")
        | jobs_of("pinned", thrand.pyg, data, pinned=True)
        | jobs_of("CPU", thrand.pyg, data)
    )
