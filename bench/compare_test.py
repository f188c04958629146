"""Tests of compare.py on made-up results."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

FILL, CURAND, MEMSET = (f"fill normal float/{x}" for x in ("thrand", "curand", "memset"))


class CompareTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def file(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def results(self, name: str, rates: dict[str, float], card: str = "X", **context: str) -> Path:
        common = {"run_type": "iteration", "label": f"GPU (CUDA, Card {card})"}
        runs = [{"name": x, "items_per_second": rate, **common} for x, rate in rates.items()]
        data = {"context": {"suite": "gpu"} | context, "benchmarks": runs}
        return self.file(name, json.dumps(data))

    def compare(self, status: int, *arguments: object) -> str:
        command = [sys.executable, Path(__file__).with_name("compare.py"), *arguments]
        done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8")
        self.assertNotIn("Traceback", done.stderr)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr if status == 2 else done.stdout

    def moved(self, status: int, old: dict[str, float], new: dict[str, float], **both: str) -> str:
        before, after = self.results("old.json", old, **both), self.results("new.json", new, **both)
        return self.compare(status, before, after)

    def test_only_more_than_3_percent_is_a_loss(self) -> None:
        for rate in 97, 100, 200:
            self.assertNotIn("LOSS", self.moved(0, {FILL: 100}, {FILL: rate}))
        self.assertIn(f"LOSS: gpu: {FILL}: -3.1%", self.moved(1, {FILL: 100}, {FILL: 96.9}))

    def test_a_loss_shows_how_its_own_peers_and_ceilings_moved(self) -> None:
        old: dict[str, float] = {FILL: 100, CURAND: 50, MEMSET: 200, "fill cauchy/torch": 1}
        text = self.moved(1, old, old | {FILL: 90, CURAND: 46, MEMSET: 202})
        self.assertIn("from 100 to 90 a second (peer curand -8.0%, ceiling memset +1.0%)", text)

    def test_a_slower_peer_or_ceiling_is_no_loss(self) -> None:
        self.moved(0, {FILL: 9, CURAND: 9, MEMSET: 9}, {FILL: 9, CURAND: 1, MEMSET: 1})

    def test_each_of_thrands_columns_counts_and_the_worst_comes_first(self) -> None:
        pool, default = "workflow, 1e5/thrand", "workflow, 1e5/uvector on the default pool"
        text = self.moved(1, {pool: 10, default: 10}, {pool: 9, default: 5}, suite="memory")
        self.assertLess(text.index(default), text.index(pool))
        self.assertIn("Losses of more than 3%: 2.", text)

    def test_a_row_that_no_table_has_counts_as_thrands(self) -> None:
        for suite in "gpu", "other":
            text = self.moved(1, {"a/b": 2}, {"a/b": 1}, suite=suite)
            self.assertIn("(no peer or ceiling)", text)

    def test_rows_that_vanished_or_are_new_are_listed(self) -> None:
        text = self.moved(0, {FILL: 1, CURAND: 1}, {FILL: 1, MEMSET: 1})
        self.assertIn(f"vanished: gpu: {CURAND}\nnew: gpu: {MEMSET}\n", text)

    def test_a_row_of_thrands_that_is_gone_is_a_loss(self) -> None:
        text = self.moved(1, {FILL: 1, CURAND: 1}, {CURAND: 1})
        self.assertIn(f"LOSS: gpu: {FILL}: no longer measured", text)

    def test_folders_are_searched_for_results(self) -> None:
        for name, rate in ("old", 2), ("new", 1):
            self.results(f"{name}/bench-cuda/bench_gpu.json", {FILL: rate})
            self.results(f"{name}/bench-cuda/peers-CUDA.json", {CURAND: 1})
            self.file(f"{name}/bench-cuda/compile_commands.json", "[]")
            self.file(f"{name}/bench-cuda/bench_memory.json", "")
        self.results("old/bench-omp/bench_cpu.json", {"exponential/thrand": 1}, suite="cpu")
        text = self.compare(1, self.folder / "old", self.folder / "new")
        self.assertIn("(peer curand +0.0%)", text)
        self.assertIn("vanished: cpu: exponential/thrand", text)

    def test_other_hardware_is_refused_unless_allowed(self) -> None:
        old = self.results("old.json", {FILL: 1}, CPU="A")
        for card, cpu, cause in (
            ("Y", "A", "GPU was Card X, and is Card Y"),
            ("X", "B", "CPU was A"),
        ):
            new = self.results("new.json", {FILL: 1}, card, CPU=cpu)
            self.assertIn(f"different hardware: the {cause}", self.compare(2, old, new))
            self.assertIn(f"note: gpu: the {cause}", self.compare(0, old, new, "--any-hardware"))

    def test_other_versions_are_noted(self) -> None:
        old = self.results("old.json", {FILL: 1}, CCCL="1", compiler="g++")
        text = self.compare(0, old, self.results("new.json", {FILL: 1}, CCCL="2", compiler="clang"))
        self.assertIn("note: gpu: the CCCL was 1, and is 2", text)
        self.assertIn("note: gpu: the compiler was g++, and is clang", text)

    def test_bad_input_is_refused(self) -> None:
        good = self.results("good.json", {FILL: 1})
        cut = self.file("cut/a.json", good.read_text(encoding="utf-8")[:-5])
        for bad, cause in (
            (self.folder / "absent.json", "absent.json"),
            (self.file("bad.json", "[]"), "bad.json: not benchmark results"),
            (cut.parent, "a.json: not benchmark results"),
            (self.file("empty/notes.txt", "").parent, "holds no benchmark results"),
            (self.results("zero.json", {FILL: 0}), "a rate of 0"),
            (self.results("apart.json", {CURAND: 1}), "no benchmark in common"),
        ):
            self.assertIn(cause, self.compare(2, good, bad))
            self.assertIn(cause, self.compare(2, bad, good))


if __name__ == "__main__":
    unittest.main()
