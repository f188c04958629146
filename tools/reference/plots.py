"""Draw docs/plots/*.png: each family's histogram over SciPy's density. Needs Matplotlib."""

import argparse
import subprocess
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from cases import CASES
from laws import REAL, WHOLE

FOLDER = Path(__file__).resolve().parents[2] / "docs" / "plots"
DRAWS = 1_000_000
VECTORS = [
    "multivariate_normal",
    "dirichlet",
    "uniform_on_sphere",
    "uniform_in_ball",
    "multinomial",
    "multivariate_hypergeometric",
]


def draw(axes: Any, program: Path, family: str) -> None:
    ctype = "int64" if family in WHOLE else "float"
    case = CASES[ctype][family].split(";")[0].split()
    command = [str(program), f"{family} {ctype}", str(DRAWS), *case]
    values = np.frombuffer(subprocess.run(command, check=True, capture_output=True).stdout)
    law = (WHOLE | REAL)[family](*map(float, case))

    tail = 0.03 if family in ("cauchy", "zipf") else 0.002
    low, high = np.quantile(values, [tail, 1 - tail])
    if family in WHOLE:
        x = np.arange(low, high + 1)
        edges = np.arange(low - 0.5, high + 1)
        axes.plot(x, law.cdf(x) - law.cdf(x - 1), ".", color="#b2182b")
        axes.xaxis.get_major_locator().set_params(integer=True)
    else:
        x = np.linspace(low, high, 400)
        edges = np.linspace(low, high, 61)
        axes.plot(x, law.pdf(x), color="#b2182b", linewidth=1)
    heights = np.histogram(values, edges)[0] / DRAWS / np.diff(edges)
    axes.stairs(heights, edges, fill=True, color="#a6c8e0")
    axes.set_title(f"{family} {', '.join(case)}", fontsize=9)
    axes.tick_params(labelsize=7)
    axes.spines[["top", "right"]].set_visible(False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, help="the program of that name that the tests build")
    program = parser.parse_args().samples.resolve()
    pages = {
        "continuous": [family for family in REAL if family not in VECTORS],
        "discrete": [family for family in WHOLE if family not in VECTORS],
        "vector": VECTORS,
    }
    for page, families in pages.items():
        rows = -(-len(families) // 4)
        figure = plt.figure(figsize=(11, 2.1 * rows), layout="constrained")
        for place, family in enumerate(families, 1):
            draw(figure.add_subplot(rows, 4, place), program, family)
        figure.savefig(FOLDER / f"{page}.png", dpi=90)


if __name__ == "__main__":
    main()
