"""The charts of the GPU suite, as SVG. Needs Matplotlib."""

import io
from typing import Any

import matplotlib.pyplot as plt

from layout import BASICS, FAMILIES
from results import Results
from table import Role, digits, loses, times

# The background is clear, so each colour has to show on both a light and a dark page.
INK, BLUE, ORANGE, GREEN = "#7a828c", "#2f81f7", "#d9730d", "#4c9f70"
IN_BAR: Any = {"color": "white", "va": "center", "fontsize": 9.5}
STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "thrand",
    "font.size": 10.5,
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "axes.titlesize": 11.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "ytick.left": False,
    "legend.frameon": False,
    # Room for a viewer's font to be wider.
    "figure.constrained_layout.w_pad": 0.15,
    "figure.constrained_layout.h_pad": 0.07,
    **dict.fromkeys(("text.color", "axes.edgecolor", "axes.labelcolor"), INK),
    **dict.fromkeys(("xtick.color", "ytick.color"), INK),
}


def fills_and_sums(results: Results) -> Any:
    figure, panels = plt.subplots(
        1, 2, figsize=(9, 4.2), sharey=True, width_ratios=(2, 3), layout="constrained"
    )
    bars = {
        "thrand": ("thrand", BLUE),
        "curand": ("cuRAND's best", ORANGE),
        "hand-written": ("hand-written kernel on cuRAND", GREEN),
    }
    legend, height = {}, 0.27
    for axes, work in zip(panels, ("fill", "sum of squares"), strict=True):
        present = [x for x in bars if (f"{work} {BASICS[0]}", x) in results.rates]
        for place, contender in enumerate(present):
            label, color = bars[contender]
            rates = [results.rates[f"{work} {x}", contender] / 1e9 for x in BASICS]
            offset = (place - (len(present) - 1) / 2) * height
            rows = [row + offset for row in range(len(BASICS))]
            legend[label] = axes.barh(rows, rates, 0.9 * height, color=color)
            for row, rate in zip(rows, rates, strict=True):
                axes.annotate(
                    digits(rate), (0, row), (4, -0.5), textcoords="offset points", **IN_BAR
                )
        axes.set(title=work, xlabel="billions of elements a second")
    for axes in panels:
        for row, x in enumerate(BASICS):
            rate = results.rates[f"fill {x}", "memset"] / 1e9
            (line,) = axes.plot([rate, rate], [row - 0.46, row + 0.46], color=INK, linewidth=2)
        legend["cudaMemset, the ceiling of a fill"] = line
    panels[0].set_yticks(range(len(BASICS)), BASICS)
    panels[0].invert_yaxis()
    figure.suptitle(f"4 GiB of elements on an {results.facts['GPU']}")
    figure.legend(legend.values(), legend, loc="outside lower center", ncols=4, handlelength=1.2)
    return figure


def families(results: Results) -> Any:
    ratios = {}
    for work, label in FAMILIES.rows.items():
        peers = [column for column in FAMILIES.columns if column.role is Role.PEER]
        if fastest := max(results.rates.get(column.name(work), 0) for column in peers):
            ratios[label.replace("`", "")] = results.rates[work, "thrand"] / fastest
    labels = sorted(ratios, key=lambda label: ratios[label])
    values = [ratios[label] for label in labels]

    figure, axes = plt.subplots(figsize=(9, 5.4), layout="constrained")
    colors = [ORANGE if loses(x) else BLUE for x in values]
    bars = axes.barh(labels, [x - 1 for x in values], 0.7, left=1, color=colors)
    axes.bar_label(bars, [times(x) for x in values], padding=3)
    axes.axvline(1, color=INK, linewidth=1)
    axes.set(xscale="log", xlim=(min(values[0], 1) / 1.3, max(values[-1], 1) * 1.3), xticks=[])
    axes.set_xlabel("thrand's speed over the fastest of PyTorch, CuPy and cuRAND, log scale")
    axes.minorticks_off()
    axes.margins(y=0.01)
    axes.spines[:].set_visible(False)
    figure.suptitle(f"Fills of 4 GiB on an {results.facts['GPU']}")
    return figure


CHARTS = {
    "fills-and-sums": (fills_and_sums, "Fills and fused sums beside cuRAND and cudaMemset"),
    "families": (families, "Fills of each family beside PyTorch, CuPy and cuRAND"),
}


def draw(name: str, results: Results) -> str:
    text = io.StringIO()
    with plt.style.context(["default", STYLE]):
        figure = CHARTS[name][0](results)
        blank = dict.fromkeys(("Creator", "Date", "Format", "Type"))
        figure.savefig(text, format="svg", transparent=True, metadata=blank)
    plt.close(figure)
    return text.getvalue()
