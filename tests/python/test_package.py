"""The libraries as C sees them, and the package as it is installed."""

import ctypes
import re
import subprocess
import sys
from pathlib import Path

import pytest

import thrand
from programs import run_program
from targets import HAS_GPU, ROOT


def test_c_gets_a_code_and_a_cause_for_each_error(c_library, tmp_path):
    assert run_program(Path(__file__).with_name("c_errors.c"), tmp_path, c_library) == b""


def test_c_is_left_only_the_memory_of_its_results(c_library, tmp_path):
    assert run_program(Path(__file__).with_name("c_graphs.c"), tmp_path, c_library) == b""


@pytest.mark.parametrize("path", sorted(Path(thrand.get_library_dir()).glob("*.so")), ids=str)
def test_a_library_exports_the_header_and_needs_no_toolkit(path):
    header = Path(thrand.get_include(), "thrand/c.h").read_text()
    declared = set(re.findall(r"^(?!static)\w[\w *]* (thrand_\w+)\(", header, re.MULTILINE))
    symbols = subprocess.check_output(["nm", "-Dj", "--defined-only", path], text=True)
    assert set(symbols.split()) == declared
    assert not re.search(r"\[libcu", subprocess.check_output(["readelf", "-d", path], text=True))


def test_without_a_gpu_its_library_says_so():
    path = Path(thrand.get_library_dir(), "libthrand_cuda.so")
    if HAS_GPU:
        pytest.skip("there is a GPU")
    with pytest.raises(RuntimeError, match="cannot find a GPU" if path.exists() else "without its"):
        thrand._native.wait(0, 0)
    assert not path.exists() or ctypes.CDLL(str(path)).thrand_version() == 1


def test_numpy_is_all_that_it_imports():
    code = """if True:
        import sys, thrand
        thrand.normal(thrand.Key(1).fold_in(2), 3, mean=[1, 2, 3])
        assert not {"torch", "cupy", "jax", "typing_extensions"} & set(sys.modules)
        assert "libthrand_cuda" not in open("/proc/self/maps").read()"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_forked_child_can_draw():
    code = """if True:
        import os, sys, thrand
        draw = lambda: thrand.normal(thrand.Key(1), 1 << 20).tobytes()
        before = draw()
        if os.fork() == 0:
            os._exit(draw() != before)
        sys.exit(os.wait()[1])"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=300)


def test_the_version_is_cmakes():
    assert f"project(thrand VERSION {thrand.__version__} " in (ROOT / "CMakeLists.txt").read_text()
