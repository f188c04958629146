"""Write tests/distributions/quantiles.txt: for each case, values x with SciPy's P(X <= x)."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from cases import CASES
from laws import REAL, WHOLE, Law

PATH = Path(__file__).resolve().parents[2] / "tests" / "distributions" / "quantiles.txt"
TAIL = [1e-8, 1e-6, 1e-4, 1e-3, 1e-2, 0.04]
LEVELS = np.array([*TAIL, *np.linspace(0.1, 0.9, 11), *(1 - p for p in reversed(TAIL))])
HEADING = """\
# Written by tools/reference/quantiles.py from SciPy.
# family type parameters : least and greatest value allowed : pairs of x and P(X <= x)"""


@dataclass(frozen=True)
class Grid:
    """The values of a result type, numbered in order."""

    dtype: Any
    spacing: int = 1  # in values of dtype
    # Beyond these, thrand clamps values on purpose.
    least: float = 0
    most: float = 2**52

    def value(self, n: Any) -> Any:
        if self.dtype is np.int64:
            return n.astype(float)
        size = (abs(n) * self.spacing).astype(f"i{np.dtype(self.dtype).itemsize}")
        return np.sign(n) * size.view(self.dtype).astype(float)

    def number(self, x: float) -> int:
        if self.dtype is np.int64:
            return int(x)
        size = int(self.dtype(abs(x)).view(f"i{np.dtype(self.dtype).itemsize}")) // self.spacing
        return size if x > 0 else -size

    def cdf(self, law: Law, n: Any) -> Any:
        """A real result is at most value n if it was below the middle of the next gap."""
        x = self.value(n)
        return law.cdf(x if self.dtype is np.int64 else x / 2 + self.value(n + 1) / 2)


GRIDS = {
    "int64": Grid(np.int64),
    "half": Grid(np.float16, most=1e4),
    "bfloat16": Grid(np.float32, 1 << 16, most=1e30),
    "float": Grid(np.float32, least=1e-36, most=1e36),
    "double": Grid(np.float64, least=1e-200, most=1e100),
}


def edges(law: Law, grid: Grid, low: float, high: float) -> Any:
    """The numbers of the values at LEVELS, by bisection, and those before the integers."""
    first, last = grid.number(max(low, -grid.most)), grid.number(min(high, grid.most))
    below, above = np.full(len(LEVELS), first - 1), np.full(len(LEVELS), last)
    while (below + 1 < above).any():
        middle = np.maximum((below >> 1) + (above >> 1) + (below & above & 1), first)
        reached = grid.cdf(law, middle) >= LEVELS
        below, above = np.where(reached, below, middle), np.where(reached, middle, above)
    return np.unique([above, np.maximum(above - 1, first)] if grid.dtype is np.int64 else above)


def line(family: str, ctype: str, case: str) -> str:
    grid = GRIDS[ctype]
    parameters = [float(x) for x in case.split()]
    if ctype != "int64":
        parameters = [
            float((np.float64 if ctype == "double" else np.float32)(x)) for x in parameters
        ]
    law = (WHOLE if ctype == "int64" else REAL)[family](*parameters)
    low, high = (float(x) for x in law.support())

    inner = [low, high]
    if ctype != "int64" and low == 0:
        inner[0] = grid.least
    if family in ("beta", "dirichlet", "power"):
        inner[1] = 1 - 2**-16
    numbers = edges(law, grid, *inner)

    if family == "truncated_normal":
        low, high = parameters[2:]
    elif family == "triangular":
        low, high = parameters[::2]
    elif family == "uniform":
        high = math.nextafter(high, low)
    elif family == "von_mises":
        low, high = -math.pi, math.pi
    elif family == "uniform_on_sphere":
        low, high = (x * (1 + 2**-22 if ctype == "float" else 1 + 2**-51) for x in (low, high))
    elif ctype != "int64":  # open at both ends
        low, high = math.nextafter(low, high), math.nextafter(high, low)
    most = float(np.finfo(float).max)
    digits = {"double": 17, "int64": 17}.get(ctype, 9)
    chances = np.clip(grid.cdf(law, numbers), 0, 1)
    # A draw that would round to a value outside the support takes the nearest one inside.
    chances[grid.value(numbers) < low] = 0
    chances[grid.value(numbers + 1) > high] = 1
    pairs = zip(grid.value(numbers), chances, strict=True)
    return f"{family} {ctype} {case} : {max(low, -most)!r} {min(high, most)!r} : ".replace(
        "  ", " "
    ) + " ".join(f"{x:.{digits}g} {p:.11g}" for x, p in pairs)


def main() -> None:
    lines = [
        line(family, ctype, case.strip())
        for ctype, families in CASES.items()
        for family, cases in families.items()
        for case in cases.split(";")
    ]
    PATH.write_text("\n".join([HEADING, *lines]) + "\n")


if __name__ == "__main__":
    with np.errstate(over="ignore", under="ignore"):
        main()
