"""The work of cpu_graphs.cpp in DGL, and in pyg-lib, SciPy and pyarrow.

Each runs on one thread, on a graph of the same kind. DGL and pyg-lib need different PyTorches.
"""

import itertools
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graph_peers import scrambled_rmat
from jobs import Jobs

SCALE, EDGES = 20, 1 << 24


def undirected(sources: Any, targets: Any) -> tuple[Any, Any]:
    """As thrand's option does, this adds the reverse of each edge that has none."""
    import torch

    forward, backward = sources.long() << SCALE | targets, targets.long() << SCALE | sources
    lone = ~torch.isin(backward, forward)
    return torch.cat([sources, targets[lone]]), torch.cat([targets, sources[lone]])


def seeds_and_starts(vertices: Any) -> tuple[Iterator[Any], Iterator[Any]]:
    import torch

    shuffled = vertices[torch.randperm(len(vertices))]
    seeds, starts = (itertools.cycle(shuffled.split(n)[:-1]) for n in (1024, 8192))
    return seeds, starts


def dgl_jobs() -> Jobs:
    import dgl
    import torch

    graph = dgl.graph(undirected(*scrambled_rmat(SCALE, EDGES, "cpu")), num_nodes=1 << SCALE)
    graph.create_formats_()
    torch.set_num_threads(1)
    dgl.utils.set_num_threads(1)
    seeds, starts = seeds_and_starts(graph.out_degrees().nonzero().flatten().int())
    # It lists the fanouts from the last hop to the first.
    sampler = dgl.dataloading.NeighborSampler([5, 10, 15])
    return {
        "blocks/dgl": (1, lambda: sampler.sample_blocks(graph, next(seeds))),
        "8192 walks/dgl": (1, lambda: dgl.sampling.random_walk(graph, next(starts), length=80)),
    }


def pyg_jobs() -> Jobs:
    import numpy as np
    import pyarrow
    import pyarrow.csv
    import pyg_lib
    import scipy.sparse
    import torch

    edges = scrambled_rmat(SCALE, EDGES, "cpu")
    sources, targets = undirected(*edges)
    sources, order = sources.sort()
    targets = targets[order]
    offsets = torch.searchsorted(sources, torch.arange((1 << SCALE) + 1), out_int32=True)
    torch.set_num_threads(1)
    seeds, starts = seeds_and_starts(offsets.diff().nonzero().flatten().int())

    # The values are the edges' ids. Like a csr, the result has sorted rows.
    ends = [end.numpy() for end in edges]
    matrix = scipy.sparse.coo_array((np.arange(EDGES, dtype=np.int32), ends), (1 << SCALE,) * 2)

    folder = tempfile.TemporaryDirectory()
    bare = pyarrow.csv.WriteOptions(include_header=False, delimiter=" ")
    pyarrow.csv.write_csv(pyarrow.table(ends, ["u", "v"]), Path(folder.name, "edges.txt"), bare)

    def read() -> object:
        return pyarrow.csv.read_csv(
            Path(folder.name, "edges.txt"),
            pyarrow.csv.ReadOptions(use_threads=False, column_names=["u", "v"]),
            pyarrow.csv.ParseOptions(delimiter=" "),
        )

    sample, walk = pyg_lib.sampler.neighbor_sample, pyg_lib.sampler.random_walk
    return {
        "batch/pyg": (1, lambda: sample(offsets, targets, next(seeds), [15, 10, 5])),
        "8192 walks/pyg": (1, lambda: walk(offsets, targets, next(starts), 80)),
        "CSR/scipy": (1, matrix.tocsr),
        "edge list/pyarrow": (1, read),
    }


def dgl_context() -> dict[str, str]:
    import dgl

    return {"suite": "cpu-graphs", "DGL": dgl.__version__}


def pyg_context() -> dict[str, str]:
    import pyarrow
    import pyg_lib
    import scipy

    return {
        "suite": "cpu-graphs",
        "pyg-lib": pyg_lib.__version__,
        "SciPy": scipy.__version__,
        "pyarrow": pyarrow.__version__,
    }
