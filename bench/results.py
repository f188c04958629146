"""Read the JSON of the benchmark programs and of peers.py.

A benchmark is named work/contender. Contenders named peer:variant count as one peer, at its best.
"""

import json
import math
import re
import statistics
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# What may be published of a file's context, which also holds a host name and a path.
HARDWARE = ("GPU", "CPU", "num_cpus", "SIMD", "compiler")
VERSIONS = (
    "driver",
    "CUDA",
    "cuRAND",
    "CCCL",
    "RMM",
    "PyTorch",
    "CuPy",
    "JAX",
    "NumPy",
    "DGL",
    "pyg-lib",
    "SciPy",
    "pyarrow",
)

# thrand::backend_name(), which labels each result of a program.
LABEL = re.compile(r"GPU \(CUDA, (?P<GPU>.+)\)|CPU \(.+, (?P<SIMD>.+)\)")


class ReportError(Exception):
    """Input that no report can be made from."""


@dataclass
class Results:
    """All that was measured of one suite."""

    facts: dict[str, str] = field(default_factory=dict)
    # Items a second, by work and contender.
    rates: dict[tuple[str, str], float] = field(default_factory=dict)
    # By work, the number of items whose time a table shows.
    items: dict[str, float] = field(default_factory=dict)
    repetitions: set[int] = field(default_factory=set)

    def note(self, facts: dict[str, Any]) -> None:
        for name in (*HARDWARE, *VERSIONS):
            if facts.get(name) is None:
                continue
            value = " ".join(str(facts[name]).split())
            if self.facts.setdefault(name, value) != value:
                raise ReportError(f"its {name} is {value}, but another's is {self.facts[name]}")

    def add(self, runs: list[dict[str, Any]]) -> None:
        samples: dict[tuple[str, str], list[float]] = defaultdict(list)
        for run in runs:
            if run.get("error_occurred"):
                raise ReportError(f"{run['name']} failed: {run['error_message']}")
            if run["run_type"] != "iteration":
                continue
            work, variant = run["name"].split("/")[:2]
            rate = float(run["items_per_second"])
            if not 0 < rate < math.inf:
                raise ReportError(f"{run['name']} has a rate of {rate}")
            samples[work, variant].append(rate)
            if "latency" in run:
                self.items[work] = 1 if run["latency"] else rate * run["real_time"] / 1e9
            if label := LABEL.fullmatch(run.get("label", "")):
                self.note(label.groupdict())
        if not samples:
            raise ReportError("it holds no repetition of any benchmark")

        best: dict[tuple[str, str], float] = defaultdict(float)
        for (work, variant), rates in samples.items():
            name = work, variant.split(":")[0]
            if name in self.rates:
                raise ReportError(f"{'/'.join(name)} is in another file too")
            best[name] = max(best[name], statistics.median(rates))
            self.repetitions.add(len(rates))
        self.rates |= best


def read(paths: Iterable[Path]) -> dict[str, Results]:
    """Merges the files by the suite that each names."""
    suites: dict[str, Results] = defaultdict(Results)
    for path in paths:
        try:
            data = json.loads(path.read_bytes())
            results = suites[data["context"]["suite"]]
            results.note(data["context"])
            results.add(data["benchmarks"])
        except ReportError as error:
            raise ReportError(f"{path}: {error}") from error
        except KeyError as error:
            raise ReportError(f"{path}: not benchmark results, since it lacks {error}") from error
        except (AttributeError, TypeError, ValueError) as error:
            raise ReportError(f"{path}: not benchmark results: {error}") from error
    return dict(suites)
