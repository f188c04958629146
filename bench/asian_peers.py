"""The Asian option of examples/asian_option.hpp, in PyTorch and in jitted JAX.

Each runs as whole arrays of paths, and as a loop over days with the example's own arithmetic.
"""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

from jobs import Jobs

PAIRS, STEPS = 1 << 22, 252
SPOT, STRIKE, EXACT_PRICE = 100.0, 100.0, 5.781824
DISCOUNT, DRIFT, SPREAD = 0.951229425, 1.19047619e-4, 0.0125988158

# A tensor or an array, or the module of either.
Array = Any


def step(paths: tuple[Array, ...], z: Array) -> tuple[Array, ...]:
    def grown(price: Array, x: Array) -> Array:
        return price + price * (x + x * x * ((x * (1 / 24) + 1 / 6) * x + 0.5))

    up, down = grown(paths[0], DRIFT + SPREAD * z), grown(paths[1], DRIFT - SPREAD * z)
    return up, down, paths[2] + up, paths[3] + down


def whole_totals(xp: Any, z: Array) -> list[Array]:
    return [SPOT * xp.exp(xp.cumsum(DRIFT + spread * z, 0)).sum(0) for spread in (SPREAD, -SPREAD)]


def moments(xp: Any, totals: list[Array]) -> Array:
    averages = [total / STEPS for total in totals]
    price = sum((x - STRIKE).clip(0) for x in averages) * (DISCOUNT / 2)
    delta = sum(x * (x > STRIKE) for x in averages) * (DISCOUNT / 2 / SPOT)
    return xp.stack([f(x) for x in (price, delta) for f in (xp.mean, xp.var, xp.min, xp.max)])


def in_torch() -> dict[str, Callable[[], Array]]:
    import torch

    def by_days(one_step: Callable[..., tuple[Array, ...]]) -> Array:
        paths = tuple(torch.full((PAIRS,), x, device="cuda") for x in (SPOT, SPOT, 0.0, 0.0))
        for _ in range(STEPS):
            paths = one_step(paths, torch.randn(PAIRS, device="cuda"))
        return moments(torch, list(paths[2:]))

    return {
        "torch:arrays": lambda: moments(
            torch, whole_totals(torch, torch.randn(STEPS, PAIRS, device="cuda"))
        ),
        "torch:days": partial(by_days, step),
        "torch:days compiled": partial(by_days, torch.compile(step)),
    }


def in_jax() -> dict[str, Callable[[], Array]]:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    import jax

    xp = jax.numpy

    def arrays(key: Array) -> Array:
        return moments(xp, whole_totals(xp, jax.random.normal(key, (STEPS, PAIRS))))

    def by_days(unroll: int, key: Array) -> Array:
        def day(paths: tuple[Array, ...], own: Array) -> tuple[tuple[Array, ...], None]:
            return step(paths, jax.random.normal(own, (PAIRS,))), None

        start = tuple(xp.full(PAIRS, x, xp.float32) for x in (SPOT, SPOT, 0, 0))
        paths, _ = jax.lax.scan(day, start, jax.random.split(key, STEPS), unroll=unroll)
        return moments(xp, list(paths[2:]))

    ways: dict[str, Callable[[Array], Array]] = {"arrays": arrays}
    ways |= {f"days by {unroll}": partial(by_days, unroll) for unroll in (4, 12)}
    return {f"jax:{name}": partial(jax.jit(f), jax.random.key(42)) for name, f in ways.items()}


def jobs() -> Jobs:
    def checked(name: str, call: Callable[[], Array]) -> None:
        price = call().tolist()[0]
        if abs(price - EXACT_PRICE) > 0.015:
            raise ArithmeticError(f"{name} prices the Asian option at {price}")

    return {
        f"Asian option/{name}": (PAIRS * STEPS, partial(checked, name, call))
        for name, call in (in_torch() | in_jax()).items()
    }
