"""Time the benchmarks' work in PyTorch, CuPy and JAX (CUDA, tensors, graphs), or NumPy (OMP).

DGL and PyG are for graphs on the CPU. PyG, loaders, python and python-cpu time thrand's Python
package too.
"""

import argparse
import json
import random
import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import asian_peers
import cpu_graph_peers
import graph_peers
import loader_calls
import python_calls
import sampling_peers
import tensor_peers
from jobs import Jobs


def gpu_jobs() -> Jobs:
    import cupy
    import torch

    n = 1 << 30
    out = torch.empty(n, device="cuda")
    new = cupy.random.default_rng(42)
    old = cupy.random.RandomState(42)
    single = cupy.float32

    def same(x: float) -> object:
        """One parameter for all elements, which takes no memory to read."""
        return torch.tensor(x, dtype=torch.float32, device="cuda").expand(n)

    tens, shapes = torch.full_like(out, 10), torch.full_like(out, 2.5)
    shape, half, ten, thousand = same(2.5), same(0.5), same(10), same(1000)
    trials, many_trials, p = same(100), same(10000), same(0.3)
    wide_shape = torch.tensor(2.5, dtype=torch.float64, device="cuda").expand(n // 2)
    beta = torch.distributions.Beta(same(2), same(5), validate_args=False)
    columns = torch.ones(4096, device="cuda").expand(n // 4096, 4096)
    calls: dict[str, Callable[[], object]] = {
        "int below 1000003/torch": lambda: out.view(torch.int32).random_(0, 1000003),
        "exponential/torch": out.exponential_,
        "lognormal/torch": lambda: out.log_normal_(0, 1),
        "cauchy/torch": out.cauchy_,
        "normal within 2 deviations/torch": lambda: torch.nn.init.trunc_normal_(out),
        "normal beyond 1 deviation/torch": lambda: torch.nn.init.trunc_normal_(out, a=1, b=9),
        "gamma(2.5)/torch:expanded": lambda: torch._standard_gamma(shape),
        "gamma(2.5)/torch:stored": lambda: torch._standard_gamma(shapes),
        "gamma(2.5)/cupy": lambda: new.standard_gamma(2.5, n, dtype=single),
        "gamma(2.5), a shape for each/torch": lambda: torch._standard_gamma(shapes),
        "gamma(0.5)/torch": lambda: torch._standard_gamma(half),
        "gamma(2.5) double/torch": lambda: torch._standard_gamma(wide_shape),
        "beta(2, 5)/torch": beta.sample,
        "beta(2, 5)/cupy": lambda: new.beta(2, 5, n),
        "von_mises(0, 2)/cupy": lambda: old.vonmises(0, 2, n, single),
        "poisson(10)/torch": lambda: torch.poisson(ten),
        "poisson(10)/cupy": lambda: new.poisson(10, n),
        "poisson(10), a mean for each/torch": lambda: torch.poisson(tens),
        "poisson(1000)/torch": lambda: torch.poisson(thousand),
        "poisson(1000)/cupy": lambda: new.poisson(1000, n),
        "binomial(100, 0.3)/torch": lambda: torch.binomial(trials, p),
        "binomial(100, 0.3)/cupy:generator": lambda: new.binomial(100, 0.3, n),
        "binomial(100, 0.3)/cupy:state": lambda: old.binomial(100, 0.3, n, cupy.int32),
        "binomial(10000, 0.3)/torch": lambda: torch.binomial(many_trials, p),
        "binomial(10000, 0.3)/cupy": lambda: new.binomial(10000, 0.3, n),
        "geometric(0.2)/torch": lambda: out.view(torch.int32).geometric_(0.2),
        "geometric(1e-5)/torch": lambda: out.view(torch.int32).geometric_(1e-5),
        "hypergeometric(400, 600, 300)/cupy": lambda: new.hypergeometric(400, 600, 300, n),
        "zipf(2)/cupy": lambda: old.zipf(2, n, cupy.int32),
        "normal, parameters by column/torch": lambda: torch.normal(columns, columns),
    }

    def waiting(call: Callable[[], object]) -> Callable[[], object]:
        return lambda: (call(), torch.cuda.synchronize())

    fills = {
        f"fill {name}": (n // 2 if "double" in name else n, waiting(call))
        for name, call in calls.items()
    }
    halves, brains, bools = (out.view(t) for t in (torch.half, torch.bfloat16, torch.bool))
    in_place: dict[str, tuple[Any, Callable[[Any], object]]] = {
        "uniform half": (halves, torch.Tensor.uniform_),
        "normal half": (halves, torch.Tensor.normal_),
        "normal bfloat16": (brains, torch.Tensor.normal_),
        "bernoulli": (bools, lambda x: x.bernoulli_(0.3)),
        "uniform float, odd output": (out[1:], torch.Tensor.uniform_),
        "normal float, odd output": (out[1:], torch.Tensor.normal_),
        "bernoulli, odd output": (bools[1:], lambda x: x.bernoulli_(0.3)),
    }
    for name, (tensor, fill) in in_place.items():
        fills[f"fill {name}/torch"] = tensor.numel(), waiting(partial(fill, tensor))
    return fills | asian_peers.jobs() | sampling_peers.jobs()


def cpu_jobs() -> Jobs:
    import numpy as np

    n = 1 << 14
    out = np.empty(n, np.float32)
    means = np.full(n, 10.0)

    def calls(g: np.random.Generator) -> dict[str, Callable[[], object]]:
        return {
            "uniform float": lambda: g.random(dtype=np.float32, out=out),
            "uniform float, Philox 8": lambda: g.random(dtype=np.float32, out=out),
            "uniform float, PCG": lambda: g.random(dtype=np.float32, out=out),
            "normal float": lambda: g.standard_normal(dtype=np.float32, out=out),
            "normal double": lambda: g.standard_normal(n),
            "int below 1000003": lambda: g.integers(1000003, size=n, dtype=np.int32),
            "exponential": lambda: g.standard_exponential(dtype=np.float32, out=out),
            "gamma(2.5)": lambda: g.standard_gamma(2.5, dtype=np.float32, out=out),
            "beta(2, 5)": lambda: g.beta(2, 5, n),
            "student_t(5)": lambda: g.standard_t(5, n),
            "poisson(10)": lambda: g.poisson(10, n),
            "poisson(1000)": lambda: g.poisson(1000, n),
            "poisson(10), a mean for each": lambda: g.poisson(means),
            "binomial(100, 0.3)": lambda: g.binomial(100, 0.3, n),
        }

    # The default bit generator, and the fastest.
    return {
        f"{work}/numpy:{bits.__name__}": (n, call)
        for bits in (np.random.PCG64, np.random.SFC64)
        for work, call in calls(np.random.Generator(bits(42))).items()
    }


def gpu_context(suite: str) -> dict[str, str]:
    import cupy
    import jax
    import torch

    return {
        "suite": suite,
        "GPU": torch.cuda.get_device_name(),
        "PyTorch": str(torch.__version__),
        "CuPy": cupy.__version__,
        "JAX": jax.__version__,
    }


def cpu_context(suite: str) -> dict[str, str]:
    import numpy as np

    model = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {"suite": suite, "CPU": model[1] if model else "unknown", "NumPy": np.__version__}


def rate(items: int, call: Callable[[], object]) -> float:
    start, done = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < 0.05:
        call()
        done += items
    return done / elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    suites: dict[str, tuple[Callable[[], Jobs], Callable[[], dict[str, str]]]] = {
        "CUDA": (gpu_jobs, partial(gpu_context, "gpu")),
        "tensors": (tensor_peers.jobs, partial(gpu_context, "tensors")),
        "graphs": (graph_peers.jobs, partial(gpu_context, "graphs")),
        "OMP": (cpu_jobs, partial(cpu_context, "cpu")),
        "python": (python_calls.gpu_jobs, partial(gpu_context, "python")),
        "loaders": (loader_calls.gpu_jobs, partial(gpu_context, "loaders")),
        "python-cpu": (python_calls.cpu_jobs, partial(cpu_context, "python-cpu")),
        "DGL": (cpu_graph_peers.dgl_jobs, cpu_graph_peers.dgl_context),
        "PyG": (
            lambda: cpu_graph_peers.pyg_jobs() | loader_calls.cpu_jobs(),
            cpu_graph_peers.pyg_context,
        ),
    }
    parser.add_argument("peers", choices=suites)
    make_jobs, make_context = suites[parser.parse_args().peers]
    jobs, context = make_jobs(), make_context()
    for _, call in jobs.values():
        call()
    # A GPU that has just drawn much power is slower, so no job always follows the same one.
    order = random.Random(0)
    runs = [
        {"name": name, "items_per_second": rate(*jobs[name]), "run_type": "iteration"}
        for _ in range(7)
        for name in order.sample(list(jobs), len(jobs))
    ]
    print(json.dumps({"context": context, "benchmarks": runs}))


if __name__ == "__main__":
    main()
