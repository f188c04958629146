"""The batch of gpu_graphs.cu in PyTorch's tensor operations, on a graph of the same kind.

It is let off lightly: a vertex with more edges than the fanout draws with replacement.
"""

import itertools
from typing import Any

from jobs import Jobs

SCALE, EDGES, SEEDS = 24, 1 << 28, 1024


def scrambled_rmat(scale: int, edges: int, device: Any) -> tuple[Any, Any]:
    """The sources and targets, as int32, with the quadrants of Graph 500."""
    import torch

    sources, targets = torch.zeros(2, edges, dtype=torch.int32, device=device)
    for _ in range(scale):
        u = torch.rand(edges, device=device)
        sources = 2 * sources + (u >= 0.76)
        targets = 2 * targets + ((u >= 0.57) ^ (u >= 0.76) ^ (u >= 0.95))
    names = torch.randperm(1 << scale, dtype=torch.int32, device=device)
    return names[sources], names[targets]


def jobs() -> Jobs:
    import torch

    gpu = torch.device("cuda")
    vertices = 1 << SCALE
    sources, targets = scrambled_rmat(SCALE, EDGES, gpu)
    sources, ids = sources.sort()
    targets = targets[ids]
    offsets = torch.searchsorted(sources, torch.arange(vertices + 1, dtype=torch.int32, device=gpu))
    degrees = offsets.diff()
    starts = degrees.nonzero().flatten()
    batches = itertools.cycle(starts[torch.randperm(len(starts), device=gpu)].split(SEEDS)[:-1])
    numbers = torch.full((vertices,), -1, device=gpu)
    counting = torch.arange(1 << 20, device=gpu)

    def batch() -> object:
        frontier = next(batches)
        numbers[frontier] = counting[:SEEDS]
        found, count, hops = [frontier], SEEDS, []
        for k in 15, 10, 5:
            degree = degrees[frontier].unsqueeze(1)
            drawn = torch.randint(1 << 62, (len(frontier), k), device=gpu) % degree.clamp(min=1)
            places = offsets[frontier].unsqueeze(1) + torch.where(degree > k, drawn, counting[:k])
            rows, columns = (counting[:k] < degree).nonzero(as_tuple=True)
            positions = places[rows, columns]
            reached = targets[positions]
            drew = numbers[frontier][rows]
            frontier = reached.unique()
            found.append(frontier[numbers[frontier] < 0])
            numbers[found[-1]] = counting[count : count + len(found[-1])]
            count += len(found[-1])
            hops.append((drew, numbers[reached], ids[positions]))
        members = torch.cat(found)
        numbers[members] = -1
        result = members, [torch.cat(parts) for parts in zip(*hops, strict=True)]
        torch.cuda.synchronize()
        return result

    return {"batch, uniform/torch": (1, batch)}
