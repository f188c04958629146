"""<thrand/device.hpp> under NVRTC."""

import inspect
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import thrand
from targets import ROOT, assert_same, cuda_includes, need

SOURCE = Path(__file__).with_name("run_time.cu")


def every_family():
    """A kernel that draws from each, with parameters that it cannot know."""
    lines = []
    for name in thrand._distributions.__all__:
        names = list(inspect.signature(getattr(thrand, name)).parameters)[2:-1]
        kind = "bernoulli" if name == "bernoulli" else f"{name}<>"
        lines.append(f"use(k, out, thrand::{kind}({', '.join(['n'] * len(names))}));")
    vectors = ["dirichlet<float, 2>", "multinomial<int, 2>", "multivariate_normal<float, 2>"]
    vectors += ["multivariate_hypergeometric<int, 2>", "uniform_in_ball<float, 2>"]
    lines += [f"*out += thrand::make_random_iterator(k, thrand::{v}{{}})[n][0];" for v in vectors]
    return f"""
        template <class Dist>
        __device__ void use(thrand::key k, double* out, const Dist& dist) {{
          *out += thrand::make_random_iterator(k, dist)[threadIdx.x] + thrand::draws(k, dist, 1)();
        }}
        __global__ void all(thrand::key k, double* out, int n) {{ {" ".join(lines)} }}"""


def test_it_compiles_with_no_other_headers_or_options():
    from cuda.bindings import nvrtc

    source = (SOURCE.read_text() + every_family()).encode()
    _, program = nvrtc.nvrtcCreateProgram(source, b"kernel.cu", 0, [], [])
    options = ["-std=c++20", "-arch=compute_75", f"-I{thrand.get_include()}", *cuda_includes()]
    (status,) = nvrtc.nvrtcCompileProgram(program, len(options), [x.encode() for x in options])
    log = b" " * nvrtc.nvrtcGetProgramLogSize(program)[1]
    nvrtc.nvrtcGetProgramLog(program, log)
    said = log.decode().strip("\0")
    assert status == 0 and not said, said


def launch(stddev, *options):
    cupy = need("cupy-gpu")
    kernel = cupy.RawKernel(
        SOURCE.read_text(), "rows", ("-std=c++20", f"-I{thrand.get_include()}", *options)
    )
    out = cupy.zeros((7, 4096))
    key = np.asarray(thrand.Key(5)).view("V16")[0]
    kernel((16,), (256,), (key, out, np.int32(4096), np.float32(stddev)))
    return out.get()


@pytest.mark.parametrize("options", [(), ("--use_fast_math",)])
def test_a_raw_kernel_has_the_same_bits(options):
    key = thrand.Key(5).fold_in("kernel", 3).split()[1]
    wanted = [
        thrand.normal(key, 4096, stddev=2),
        thrand.normal(key, 4096, dtype="float64"),
        thrand.gamma(key, 4096, alpha=0.05),
        thrand.poisson(key, 4096, mean=70),
        thrand.lognormal(key, 4096),
        np.zeros(4096),
    ]
    found = launch(2, *options)
    assert_same(found[:6], np.array(wanted, np.float64))
    assert abs(found[6].mean() - 2.5) < 0.15


def test_a_bad_parameter_fails_the_kernel_and_says_why():
    need("cupy-gpu")
    code = "import test_run_time; test_run_time.launch(-1)"
    done = subprocess.run([sys.executable, "-c", code], cwd=SOURCE.parent, capture_output=True)
    assert done.returncode == 1
    assert b"stddev must be finite" in done.stderr
    assert b"cudaErrorAssert" in done.stderr


def test_the_example():
    need("cupy-gpu")
    subprocess.run([sys.executable, ROOT / "examples/raw_kernel.py"], check=True)
