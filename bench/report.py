"""Turn Google Benchmark's JSON into a table of thrand against its peers.

A benchmark is named work/contender. Contenders named peer:variant count as one peer, at its best.
"""

import argparse
import json
import statistics
from collections import defaultdict
from pathlib import Path


def show(rate: float, latency: bool) -> str:
    if latency:
        return f"{1e6 / rate:.1f} µs" if rate < 1e5 else f"{1e9 / rate:.0f} ns"
    return f"{rate / 1e9:.0f} G/s" if rate >= 1e11 else f"{rate / 1e9:.3g} G/s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, nargs="+")
    runs = [
        run
        for path in parser.parse_args().results
        for run in sorted(
            json.loads(path.read_bytes())["benchmarks"], key=lambda run: int(run["family_index"])
        )
    ]

    rates: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    latency: dict[str, bool] = {}
    for run in runs:
        if run["run_type"] == "iteration":
            work, contender = run["name"].split("/")[:2]
            rates[work][contender].append(run["items_per_second"])
            latency.setdefault(work, bool(run.get("latency")))

    print(runs[0]["label"], "", sep="\n")
    print("| work | thrand | peer | peer's figure | thrand's speed over the peer's |")
    print("|---|---|---|---|---|")
    for work, contenders in rates.items():
        best: dict[str, float] = defaultdict(float)
        for contender, samples in contenders.items():
            peer = contender.split(":")[0]
            best[peer] = max(best[peer], statistics.median(samples))
        ours = best.pop("thrand", None)
        if ours is None:
            continue
        lead = f"| {work} | {show(ours, latency[work])} |"
        for peer, rate in best.items() or [("", ours)]:
            print(f"{lead} {peer} | {show(rate, latency[work])} | {ours / rate:.2f} |")
            lead = "| | |"


if __name__ == "__main__":
    main()
