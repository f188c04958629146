"""Tests of report.py on made-up results. That of the charts runs only with Matplotlib."""

import importlib.util
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

from layout import SUITES
from report import PAGE

# The rates of each benchmark's repetitions, by its name.
Rates = dict[str, list[float]]


def full_run(suite: str) -> Rates:
    return {"/".join(name): [1e6] for table in SUITES[suite].tables for name in table.names()}


def blocks(suite: str) -> str:
    markers = [f"{suite}-setup", *(table.marker for table in SUITES[suite].tables)]
    return "".join(f"Of {x}, 5 µs.\n<!-- begin {x} -->\nold\n<!-- end {x} -->\n" for x in markers)


class ReportTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.page = self.file("page.md", blocks("memory") + blocks("cpu"))

    def file(self, name: str, text: str) -> Path:
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def results(self, suite: str, rates: Rates, name: str = "a.json", **fields: Any) -> Path:
        context = {"suite": suite, "CCCL": "9.8.7", "host_name": "private", "executable": "/secret"}
        common = {"run_type": "iteration", "label": "GPU (CUDA, Card X)", "latency": 1} | fields
        runs = [
            {"name": f"{benchmark}/real_time", "items_per_second": rate, **common}
            for benchmark, repetitions in rates.items()
            for rate in repetitions
        ]
        return self.file(name, json.dumps({"context": context, "benchmarks": runs}))

    def report(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, Path(__file__).with_name("report.py"), "--page", self.page]
        return subprocess.run(
            [*map(str, command), *map(str, arguments)], capture_output=True, encoding="utf-8"
        )

    def written(self, *files: Path) -> str:
        done = self.report("--write", *files)
        self.assertEqual(done.returncode, 0, done.stderr)
        return self.page.read_text(encoding="utf-8")

    def refuses(self, message: str, *files: Path) -> None:
        before = self.page.read_bytes()
        done = self.report("--write", *files)
        self.assertEqual(done.returncode, 1)
        self.assertIn(message, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        self.assertEqual(self.page.read_bytes(), before)

    def fill(self, rates: Rates) -> str:
        named = {f"fill normal float/{x}": [r * 1e9 for r in each] for x, each in rates.items()}
        return self.report(self.results("gpu", named)).stdout

    def test_a_peer_is_at_the_best_median_of_its_variants(self) -> None:
        table = self.fill({"thrand": [1, 90, 8], "curand:a": [2, 2, 99], "curand:b": [4, 1, 5]})
        self.assertIn("| normal float | 8.00 | 4.00 (2.00×) |", table)

    def test_a_loss_to_a_peer_is_bold(self) -> None:
        self.assertIn("| **3.00** | 4.00 (**0.75×**) |", self.fill({"thrand": [3], "curand": [4]}))

    def test_a_tie_or_a_faster_ceiling_is_no_loss(self) -> None:
        table = self.fill({"thrand": [999], "curand": [1000], "memset": [2000]})
        self.assertIn("| ceiling: `cudaMemset` |", table)
        self.assertIn("| 999 | 1000 (1.00×) | 2000 (0.50×) |", table)

    def test_a_longer_time_is_a_loss(self) -> None:
        rates = {"workflow, 1e5/thrand": [1e4], "workflow, 1e5/cudaMallocAsync": [2e4]}
        page = self.written(self.results("memory", full_run("memory") | rates))
        self.assertIn("| `uvector` on `pool_resource` | **100** |", page)
        self.assertIn("| `cudaMallocAsync` | 50.0 (**0.50×**) |", page)

    def test_the_time_of_many_items_is_that_of_all(self) -> None:
        file = self.results(
            "graphs", {"CSR from 2^28 edges/thrand": [5e9]}, latency=0, real_time=7e6
        )
        self.assertIn("| building the CSR | 7.00 |", self.report(file).stdout)

    def test_only_the_blocks_of_the_given_suites_change(self) -> None:
        file = self.results("memory", full_run("memory"))
        page = self.written(file)
        self.assertTrue(page.endswith(blocks("cpu")))
        ours = page.removesuffix(blocks("cpu")).splitlines()
        prose = [line for line in blocks("memory").splitlines() if line != "old"]
        self.assertEqual([line for line in ours if line and line[0] not in "|-"], prose)
        self.assertEqual(self.written(file), page)

    def test_the_page_names_card_and_versions_but_no_host_or_path(self) -> None:
        page = self.written(self.results("memory", full_run("memory")))
        self.assertIn("- Machine: Card X\n- Versions: CCCL 9.8.7\n", page)
        self.assertNotRegex(page, "private|secret")

    def test_printing_writes_nothing_and_hides_nothing(self) -> None:
        done = self.report(self.results("memory", full_run("memory") | {"new/thrand": [1]}))
        self.assertIn("new/thrand", done.stdout)
        self.assertEqual(self.page.read_text(encoding="utf-8"), blocks("memory") + blocks("cpu"))

    def test_bad_files_are_refused(self) -> None:
        good = self.results("memory", full_run("memory"), "good.json")
        self.refuses("absent.json", good, self.folder / "absent.json")
        for text in "", '{"context": {"suite": "cpu"}, "benchmarks": [', "[]", '{"context": {}}':
            self.refuses("bad.json: not benchmark results", good, self.file("bad.json", text))
        self.refuses("no repetition", good, self.results("cpu", {}))
        self.refuses("no suite named other", good, self.results("other", {"a/b": [1]}))
        self.refuses("a rate of 0", good, self.results("cpu", {"a/b": [0]}))
        failed = self.results("cpu", {"a/b": [1]}, error_occurred=True, error_message="no memory")
        self.refuses("failed: no memory", good, failed)
        self.refuses("in another file too", good, good)
        other_card = self.results("memory", {"a/b": [1]}, label="GPU (CUDA, Card Y)")
        self.refuses("its GPU is Card Y", good, other_card)

    def test_an_unplaced_benchmark_is_refused(self) -> None:
        for name in "new/thrand", "exponential/new":
            self.refuses(name, self.results("cpu", full_run("cpu") | {name: [1]}))

    def test_a_partial_run_is_refused(self) -> None:
        for left_out in "exponential/thrand", "/numpy":
            rates = {name: x for name, x in full_run("cpu").items() if left_out not in name}
            self.refuses(left_out, self.results("cpu", rates))

    def test_broken_markers_are_refused(self) -> None:
        file = self.results("cpu", full_run("cpu"))
        end = "<!-- end one-core -->"
        without = blocks("cpu").replace(end, "")
        for text in without, without + end, end + without:
            self.file("page.md", text)
            self.refuses(end, file)

    def test_the_real_page_has_every_marker(self) -> None:
        for marker in (x for suite in SUITES for x in blocks(suite).splitlines() if "<!--" in x):
            self.assertEqual(PAGE.read_text(encoding="utf-8").count(marker), 1, marker)

    @unittest.skipUnless(importlib.util.find_spec("matplotlib"), "needs Matplotlib")
    def test_the_charts_repeat_exactly(self) -> None:
        self.file("page.md", PAGE.read_text(encoding="utf-8"))
        file = self.results("gpu", full_run("gpu"))
        charts = []
        for _ in range(2):
            self.assertIn("(plots/fills-and-sums.svg)", self.written(file))
            charts.append({x.name: x.read_bytes() for x in (self.folder / "plots").iterdir()})
        self.assertEqual(charts[0], charts[1])
        self.assertIn(b"Card X", charts[0]["fills-and-sums.svg"])


if __name__ == "__main__":
    unittest.main()
