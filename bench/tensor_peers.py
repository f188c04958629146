"""The work of gpu_tensors.cu in PyTorch and JAX."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from jobs import Jobs

N = 1 << 30
BLOCKS = [("float", c) for c in (128, 129, 1001, 4096)] + [("bfloat16", c) for c in (128, 4096)]
KEYED_ROWS = (32, 128, 1001, 4096)
REDUCED_ROWS = (32, 1024, 1 << 27)
LOGITS = [(rows, 131072, "") for rows in (1, 256, 4096)]
LOGITS += [(4194304, 32, ""), (256, 131072, " bfloat16")]
VECTORS = 1 << 20


def torch_jobs() -> Jobs:
    import torch

    jobs: Jobs = {}

    def add(name: str, items: int, call: Callable[..., object], *arguments: object) -> None:
        name += "" if "/" in name else "/torch"
        jobs[name] = (items, lambda: (call(*arguments), torch.cuda.synchronize()))

    def pick(logits: Any) -> object:
        return torch.multinomial(logits.softmax(1), 1)

    def drawn_sums(columns: int) -> object:
        return out[:N].normal_().view(-1, columns).sum(1)

    x, out = torch.randn(N, device="cuda"), torch.empty(3 * N, device="cuda")
    for kind, columns in BLOCKS:
        rows = N // 64 // columns * 64
        whole = out.view(getattr(torch, kind))[: rows * 3 * columns].view(rows, 3 * columns)
        block = whole[:, columns : 2 * columns]
        add(f"block of {kind}, rows of {columns}", block.numel(), block.normal_)
    add("fill_2d", N // 2, out.as_strided((N // 8192, 4096), (4128, 1)).normal_)
    add("column-major", N, out[:N].view(1 << 15, -1).T.normal_)
    for columns in REDUCED_ROWS:
        add(f"sums of rows of {columns}", N, x.view(-1, columns).sum, 1)
        add(f"argmax of rows of {columns}", N, x.view(-1, columns).argmax, 1)
        add(f"drawn sums of rows of {columns}", N, drawn_sums, columns)
    for rows, columns, suffix in LOGITS:
        logits = x[: rows * columns].view(rows, columns)
        logits = logits.bfloat16() if suffix else logits
        work = f"picks from {rows} by {columns}{suffix}"
        add(work, logits.numel(), pick, logits)
        add(f"{work}/argmax", logits.numel(), logits.argmax, 1)
    for kind in "bfloat16", "half":
        add(f"round to {kind}", N, out.view(getattr(torch, kind))[:N].copy_, x)

    laws, ones = torch.distributions, torch.ones(64, device="cuda")
    for work, law in {
        "dirichlet": laws.Dirichlet(2.5 * ones),
        "multinomial": laws.Multinomial(100, ones / 64),
        "multivariate normal": laws.MultivariateNormal(0 * ones, (ones.diag() + 1) / 2),
    }.items():
        add(work, 64 * VECTORS, law.sample, (VECTORS,))
    add("orthogonal", 1 << 20, torch.nn.init.orthogonal_, out[: 1 << 20].view(1024, 1024))
    add("quantiles", 1 << 24, x[: 1 << 24].quantile, torch.tensor([0.05, 0.5, 0.95], device="cuda"))
    add("covariance", 1 << 26, x[: 1 << 26].view(-1, 8).T.cov)
    return jobs


def jax_jobs() -> Jobs:
    # It shares the GPU with PyTorch.
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    import jax
    import jax.numpy as jnp
    from jax import random

    jobs: Jobs = {}
    key = random.key(42)

    def add(work: str, items: int, function: Callable[..., Any], *arguments: object) -> None:
        call = jax.jit(function)
        jobs[f"{work}/jax"] = (items, lambda: call(key, *arguments).block_until_ready())

    def keyed_rows(rows: int, columns: int, root: Any) -> Any:
        return jax.vmap(lambda r: random.normal(random.fold_in(root, r), (columns,)))(
            jnp.arange(rows)
        )

    for columns in KEYED_ROWS:
        rows = N // 4 // columns
        add(f"keys for rows of {columns}", rows * columns, partial(keyed_rows, rows, columns))
    for rows, columns, suffix in LOGITS:
        logits = random.normal(key, (rows, columns), jnp.bfloat16 if suffix else jnp.float32)
        add(f"picks from {rows} by {columns}{suffix}", logits.size, random.categorical, logits)
    normals = partial(random.multivariate_normal, shape=(VECTORS,))
    add("multivariate normal", 64 * VECTORS, normals, jnp.zeros(64), (jnp.eye(64) + 1) / 2)
    add("orthogonal", 1 << 20, partial(random.orthogonal, n=1024))
    return jobs


def jobs() -> Jobs:
    return torch_jobs() | jax_jobs()
