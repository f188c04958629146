"""Plot the table that asian_sobol prints, from standard input. Needs Matplotlib."""

import argparse
import math
import statistics
import sys

import matplotlib.pyplot as plt

CURVES = {
    "random": ("random points", "#d9730d"),
    "sobol": ("Sobol points", "#4c9f70"),
    "bridge": ("Sobol points and a bridge", "#2f81f7"),
}
INK = "#7a828c"  # shows on a light page and on a dark one


def read_table(text: str) -> dict[str, list[float]]:
    """The columns by their titles."""
    titles, *rows = (line.split() for line in text.splitlines() if line.strip())
    columns = zip(*([float(x) for x in row] for row in rows), strict=True)
    return {title: list(column) for title, column in zip(titles, columns, strict=True)}


def slope(points: list[float], errors: list[float]) -> float:
    """The power of n that fits the errors best."""
    logs = ([math.log(x) for x in column] for column in (points, errors))
    return statistics.linear_regression(*logs).slope


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", help="the file to write, such as error.svg or error.png")
    picture = parser.parse_args().picture
    try:
        table = read_table(sys.stdin.read())
        points = table["points"]
        slopes = {name: slope(points, table[name]) for name in CURVES}
    except (KeyError, ValueError) as error:
        sys.exit(f"The input is not a table of asian_sobol's, with two rows or more: {error}")

    colours = "text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"
    plt.rcParams.update(dict.fromkeys(colours, INK) | {"svg.fonttype": "none"})
    figure, axes = plt.subplots(figsize=(7.5, 4.5), layout="constrained")
    for name, (label, colour) in CURVES.items():
        axes.loglog(
            points, table[name], "o-", color=colour, label=f"{label}: slope {slopes[name]:.2f}"
        )
    one_over_n = [table["bridge"][0] * points[0] / n for n in points]
    axes.loglog(points, one_over_n, ":", color=INK, label="1/n: slope -1")
    axes.set(xlabel="points, n", ylabel="standard error of the price")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower left")
    try:
        figure.savefig(picture, transparent=True)
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot write {picture}: {error}")


if __name__ == "__main__":
    main()
