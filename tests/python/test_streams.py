"""Streams and CUDA graphs."""

import subprocess
import sys

import numpy as np
import pytest

import thrand
from targets import assert_same, need

KEY = thrand.Key(17)


@pytest.mark.parametrize("options", [{}, {"whole": 2000}], ids=["usual", "general"])
def test_pytorchs_current_stream(options):
    torch = need("torch-gpu")
    x = thrand.uniform(KEY, 1000, device="cuda").zero_()  # loading a kernel may wait
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(1_000_000_000)
        x.zero_()  # it would come last, if the fill were on another stream
        thrand.uniform(KEY, out=x, **options)
        assert not torch.cuda.current_stream().query()
        assert_same(x.cpu().numpy(), thrand.uniform(KEY, 1000))


def test_cupys_current_stream_by_its_capture():
    cupy = need("cupy-gpu")
    x = cupy.zeros(1000, cupy.float32)
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as stream:
        stream.begin_capture()
        thrand.gamma(KEY, alpha=2.0, out=x)
        graph = stream.end_capture()
        assert not x.any()
        graph.launch(stream)
        assert_same(x.get(), thrand.gamma(KEY, 1000, alpha=2.0))


def step(key, x):
    return (
        thrand.normal(key, 100),
        thrand.poisson(key, mean=x),
        thrand.categorical(key, x),
        thrand.permutation(key, 50),
        thrand.weighted_sample(key, x, 300),
        thrand.weighted_sample(key, x, 300, replace=True),
        thrand.sobol(key, 8, 2),
    )


def test_each_replay_of_a_graph_draws_anew_and_reports_its_faults():
    torch = need("torch-gpu")
    key = torch.tensor(np.asarray(KEY), device="cuda")
    x = thrand.uniform(KEY, 200_000, device="cuda")
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        key.copy_(thrand.fold_in(key, 1))
        results = step(key, x)
    wanted_key = KEY
    for _ in range(3):
        graph.replay()
        wanted_key = wanted_key.fold_in(1)
        wanted = step(np.asarray(wanted_key), x.cpu().numpy())
        for a, b in zip(results, wanted, strict=True):
            assert_same(a.cpu().numpy(), b)
    thrand.synchronize(x)
    x[5] = -1
    graph.replay()
    with pytest.raises(ValueError, match="5"):
        thrand.synchronize(x)
    thrand.synchronize(x)


def test_the_first_call_of_a_process_may_be_captured():
    need("torch-gpu")
    code = """if True:
        import torch, thrand
        x, graph = torch.ones(9, device="cuda"), torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            y = thrand.gamma(thrand.Key(1), alpha=x)
            z = thrand.weighted_sample(thrand.Key(1), x, 3)
        graph.replay()
        assert y.tolist() == thrand.gamma(thrand.Key(1), 9, alpha=1).tolist()
        assert z.tolist() == thrand.weighted_sample(thrand.Key(1), [1] * 9, 3).tolist()"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_graphs_of_torch_compile_freeze_no_key():
    torch = need("torch-gpu")

    def noisy(key, x):
        return x + thrand.normal(key.fold_in(1), x.shape, device=x.device)

    compiled = torch.compile(noisy, mode="reduce-overhead", fullgraph=True)
    x = torch.zeros(64, device="cuda")
    for key in KEY.split(5):
        for given in (key, torch.tensor(np.asarray(key), device="cuda")):
            call = compiled if given is key else torch.compile(by_array, mode="reduce-overhead")
            assert_same(call(given, x).cpu().numpy(), thrand.normal(key.fold_in(1), 64))


def by_array(key, x):
    return x + thrand.normal(thrand.fold_in(key, 1), x.shape)


def test_without_the_check_the_fault_comes_later():
    torch = need("torch-gpu")
    means = torch.tensor([1.0, -1.0], device="cuda")
    counts = thrand.poisson(KEY, mean=means, check=False)
    assert counts[1] == -1
    with pytest.raises(ValueError, match="at element 1"):
        thrand.synchronize(counts)
    with pytest.raises(ValueError, match="an input is on cpu"):
        thrand.poisson(KEY, mean=means.cpu(), out=counts)


def test_scratch_memory_is_the_frameworks():
    torch = need("torch-gpu")
    weights = torch.ones(1 << 22, device="cuda")
    torch.cuda.reset_peak_memory_stats()
    before = torch.cuda.memory_allocated()
    thrand.weighted_sample(KEY, weights, 1, replace=True)
    assert torch.cuda.max_memory_allocated() > before + (1 << 24)
    assert torch.cuda.memory_allocated() == before
