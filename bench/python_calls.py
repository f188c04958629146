"""The Python package, beside each framework's own calls and beside gpu_for_python.cu."""

import ctypes
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from jobs import Jobs

SMALL, LARGE = 1024, 1 << 30


def small_jobs() -> Jobs:
    import cupy
    import jax
    import numpy as np
    import torch

    import thrand

    key, wait = thrand.Key(42), torch.cuda.synchronize
    x, y, rng = (
        torch.empty(SMALL, device="cuda"),
        cupy.empty(SMALL, "f4"),
        cupy.random.default_rng(),
    )
    gpu = x.device
    ours = jax.jit(lambda k: thrand.normal(k, SMALL))
    theirs = jax.jit(lambda k: jax.random.normal(k, (SMALL,)))
    words, jax_key = jax.numpy.asarray(np.asarray(key)), jax.random.key(42)
    calls: dict[str, Callable[[], object]] = {
        "in place, wait/thrand": lambda: (thrand.normal(key, out=x), wait()),
        "in place, wait/own": lambda: (x.normal_(), wait()),
        "new, wait/thrand": lambda: (thrand.normal(key, SMALL, device=gpu), wait()),
        "new, wait/own": lambda: (torch.randn(SMALL, device=gpu), wait()),
        "in place/thrand": lambda: thrand.normal(key, out=x),
        "in place/own": lambda: x.normal_(),
        "new/thrand": lambda: thrand.normal(key, SMALL, device=gpu),
        "new/own": lambda: torch.randn(SMALL, device=gpu),
        "new key/thrand": lambda: thrand.normal(key.fold_in(7), out=x),
        "new key/own": lambda: x.normal_(),
        "cupy/thrand": lambda: thrand.normal(key, out=y),
        "cupy/own": lambda: rng.standard_normal(dtype="f4", out=y),
        "jax/thrand": lambda: ours(words).block_until_ready(),
        "jax/own": lambda: theirs(jax_key).block_until_ready(),
    }
    return {f"small, {name}": (1, call) for name, call in calls.items()}


def large_jobs() -> Jobs:
    import cupy
    import jax
    import numpy as np
    import torch

    import thrand

    key, n = thrand.Key(42), LARGE
    x, given = torch.empty(n, device="cuda"), torch.full((n,), 2.5, device="cuda")
    narrow, counts, rows = x.view(torch.bfloat16)[:n], x.view(torch.int32), x.view(-1, 4096)
    logits = thrand.normal(key.fold_in(1), (n >> 17, 1 << 17), device="cuda")
    tens = torch.tensor(10.0, device="cuda").expand(n)
    y, rng = cupy.asarray(x), cupy.random.default_rng()
    on_gpu = torch.tensor(np.asarray(key), device="cuda")
    ours = jax.jit(lambda k: thrand.normal(k, n))
    theirs = jax.jit(lambda k: jax.random.normal(k, (n,)))
    words, jax_key = jax.numpy.asarray(np.asarray(key)), jax.random.key(42)
    shard: dict[str, Any] = {"whole": (len(rows), 8192), "origin": (0, 4096)}

    # By work: its name in C++, thrand's call, and the framework's own.
    calls: dict[str, tuple[str, Callable[[], Any], Callable[[], Any]]] = {
        "uniform": ("uniform", lambda: thrand.uniform(key, out=x), x.uniform_),
        "normal": ("normal", lambda: thrand.normal(key, out=x), x.normal_),
        "bfloat16": ("bfloat16", lambda: thrand.normal(key, out=narrow), narrow.normal_),
        "gamma": (
            "gamma",
            lambda: thrand.gamma(key, alpha=2.5, out=x),
            lambda: torch._standard_gamma(given),
        ),
        "poisson": (
            "poisson",
            lambda: thrand.poisson(key, mean=10, out=counts),
            lambda: torch.poisson(tens),
        ),
        "shard": ("shard", lambda: thrand.normal(key, out=rows, **shard), rows.normal_),
        "key on the GPU": ("normal", lambda: thrand.normal(on_gpu, out=x), x.normal_),
        "means": (
            "means",
            lambda: thrand.normal(key, mean=given, out=x),
            lambda: torch.normal(given, 1.0, out=x),
        ),
        "columns": (
            "columns",
            lambda: thrand.normal(key, mean=given[:4096], out=rows),
            lambda: torch.normal(given[:4096].expand_as(rows), 1.0, out=rows),
        ),
        "shapes": (
            "shapes",
            lambda: thrand.gamma(key, alpha=given, out=x),
            lambda: torch._standard_gamma(given),
        ),
        "picks": (
            "picks",
            lambda: thrand.categorical(key, logits),
            lambda: torch.multinomial(logits.softmax(-1), 1),
        ),
        "cupy": (
            "normal",
            lambda: thrand.normal(key, out=y),
            lambda: rng.standard_normal(dtype="f4", out=y),
        ),
        "jax": (
            "normal",
            lambda: ours(words).block_until_ready(),
            lambda: theirs(jax_key).block_until_ready(),
        ),
    }
    fill = ctypes.CDLL(os.environ["THRAND_FROM_CPP"]).fill_from_cpp
    fill.argtypes = [ctypes.c_char_p, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_int64]
    fill.restype = ctypes.c_bool

    def from_cpp(name: str) -> None:
        source = logits if name == "picks" else given
        if not fill(name.encode(), x.data_ptr(), source.data_ptr(), n):
            raise ValueError(f"gpu_for_python.cu has no work named {name}")

    def waiting(call: Callable[[], object]) -> None:
        call()
        torch.cuda.synchronize()

    jobs: Jobs = {}
    for work, (name, mine, own) in calls.items():
        jobs[f"large, {work}/own"] = n, partial(waiting, own)
        jobs[f"large, {work}/thrand"] = n, partial(waiting, mine)
        jobs[f"large, {work}/cpp"] = n, partial(waiting, partial(from_cpp, name))
    return jobs


def gpu_jobs() -> Jobs:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    return small_jobs() | large_jobs()


def cpu_jobs() -> Jobs:
    os.environ["OMP_NUM_THREADS"] = "1"
    import numpy as np

    import thrand

    key, n = thrand.Key(42), 1 << 20
    x, wide, counts = np.empty(n, np.float32), np.empty(n), np.empty(n, np.int64)
    means = np.full(n, 10.0)
    through = np.random.Generator(thrand.BitGenerator(key))

    def by(g: np.random.Generator) -> dict[str, Callable[[], object]]:
        return {
            "normal float": lambda: g.standard_normal(dtype=np.float32, out=x),
            "normal double": lambda: g.standard_normal(out=wide),
            "uniform": lambda: g.random(dtype=np.float32, out=x),
            "gamma": lambda: g.standard_gamma(2.5, dtype=np.float32, out=x),
            "means": lambda: g.poisson(means),
            "bit generator": lambda: g.random(out=wide),
        }

    calls: dict[str, Callable[[], object]] = {
        "normal float/thrand": lambda: thrand.normal(key, out=x),
        "normal double/thrand": lambda: thrand.normal(key, out=wide),
        "uniform/thrand": lambda: thrand.uniform(key, out=x),
        "gamma/thrand": lambda: thrand.gamma(key, alpha=2.5, out=x),
        "means/thrand": lambda: thrand.poisson(key, mean=means, out=counts),
        "bit generator/thrand": by(through)["bit generator"],
    }
    for bits in (np.random.PCG64, np.random.SFC64):
        own = by(np.random.Generator(bits(42)))
        calls |= {f"{work}/own:{bits.__name__}": call for work, call in own.items()}
    return {name: (n, call) for name, call in calls.items()}
