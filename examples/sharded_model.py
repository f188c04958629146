"""Gives a model the same first weights whole, and as DTensors that are sharded in two ways.

It starts four processes, on four GPUs if there are that many and otherwise on the CPU. None holds
more than its shard while it draws.
"""

import tempfile
from typing import Any

import torch
import torch.distributed as dist
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.tensor import Shard, empty
from torch.multiprocessing import spawn

import thrand

RANKS = 4
DEVICE = "cuda" if torch.cuda.device_count() >= RANKS else "cpu"


def make_model(device: str) -> Any:
    with torch.device(device):
        return torch.nn.Sequential(torch.nn.Linear(30, 101), torch.nn.Linear(101, 3))


def initialize(model: Any, key: thrand.Key) -> None:
    with torch.no_grad():
        for name, weights in model.named_parameters():
            thrand.normal(key.fold_in(name), stddev=0.02, out=weights)


def sharded_model(mesh: Any) -> Any:
    """The mesh's first axis cuts the rows of each parameter, and its second one the columns."""
    model = make_model("meta")
    for layer in model:
        for name, meta in layer.named_parameters():
            cuts = [Shard(min(axis, meta.ndim - 1)) for axis in range(mesh.ndim)]
            part = empty(meta.shape, device_mesh=mesh, placements=cuts)
            layer.register_parameter(name, torch.nn.Parameter(part))
    return model


def work(rank: int, folder: str) -> None:
    if DEVICE == "cuda":
        torch.cuda.set_device(rank)
    backend = "nccl" if DEVICE == "cuda" else "gloo"
    dist.init_process_group(backend, f"file://{folder}/ranks", rank=rank, world_size=RANKS)
    key = thrand.Key(42)
    whole = make_model("cpu")
    initialize(whole, key)

    for layout, shape in [("by rows", (RANKS,)), ("by rows and columns", (2, RANKS // 2))]:
        model = sharded_model(init_device_mesh(DEVICE, shape))
        initialize(model, key)
        for mine, wanted in zip(model.parameters(), whole.parameters(), strict=True):
            if not torch.equal(mine.full_tensor().cpu(), wanted):
                raise SystemExit(f"sharded {layout}, the model has other weights")
        if rank == 0:
            print(f"sharded {layout}, the model has the same weights")
    dist.destroy_process_group()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as meeting:
        spawn(work, (meeting,), nprocs=RANKS)
