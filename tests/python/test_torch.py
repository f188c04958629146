import io
import subprocess
import sys

import pytest

import thrand
from targets import ROOT, Target, assert_same, need

KEY = thrand.Key(11)


@pytest.fixture
def torch():
    return need("torch-cpu")


@pytest.fixture(params=["torch-cpu", "torch-gpu"])
def device(request):
    target = Target(request.param)
    target.module.compiler.reset()
    return target.device


def everything(key, x):
    noise = thrand.normal(key, x.shape, stddev=2.0, device=x.device)
    return (
        x + noise,
        thrand.poisson(thrand.fold_in(key, "counts", 3), mean=x.abs()),
        thrand.categorical(key, x, temperature=0.5),
        thrand.permutation(key, x.shape[-1], device=x.device),
        thrand.weighted_sample(key, x[0].abs(), 2),
        thrand.sobol(key, 4, 3, device=x.device),
    )


def assert_all_equal(torch, found, wanted):
    for a, b in zip(found, wanted, strict=True):
        assert a.dtype == b.dtype
        assert torch.equal(a, b)


def test_the_framework_follows_the_arguments(torch):
    assert thrand.normal(KEY, 2, dtype=torch.float64).dtype == torch.float64
    assert thrand.normal(KEY, 2, dtype=torch.float32, device="cpu").device.type == "cpu"
    assert thrand.normal(KEY, 2, device="meta").is_meta
    assert isinstance(thrand.normal(KEY, 2, mean=torch.ones(2), device="cpu"), torch.Tensor)
    with torch.device("meta"):
        assert thrand.normal(KEY, 2, dtype=torch.float32).is_meta
    with pytest.raises(TypeError, match="cannot mix NumPy and PyTorch"):
        thrand.normal(KEY, out=thrand.normal(KEY, 2), mean=torch.ones(2))
    with pytest.raises(ValueError, match="an input is on meta"):
        thrand.normal(KEY, out=torch.ones(2), mean=torch.ones(2, device="meta"))
    with pytest.raises(ValueError, match="'gpu' is no device"):
        thrand.normal(KEY, 2, device="gpu")
    with pytest.raises(TypeError, match="dense"):
        thrand.normal(KEY, out=torch.eye(2).to_sparse())


def test_compile_takes_new_keys_without_compiling_again(torch, device):
    def step(key, x):
        a, b = key.fold_in("step").split()
        y = x.clone()
        thrand.uniform(b, out=y[:, 1:])
        return y, *everything(a, x)

    compiled = torch.compile(step, fullgraph=True)
    x = thrand.normal(KEY, (3, 8), device=device)
    assert_all_equal(torch, compiled(KEY, x), step(KEY, x))
    with torch.compiler.set_stance("fail_on_recompile"):
        for key in KEY.split(3):
            assert_all_equal(torch, compiled(key, x), step(key, x))


def test_compile_with_changing_sizes_and_numbers(torch, device):
    def step(n, x, scale):
        key = thrand.Key(5).fold_in(n)
        return thrand.normal(key, x.shape, stddev=scale, device=x.device), *everything(key, x)

    compiled = torch.compile(step, fullgraph=True, backend="aot_eager")
    for n in range(3, 16):
        x = thrand.normal(KEY, (n, n + 1), device=device)
        assert_all_equal(torch, compiled(n, x, 1 + n % 2 / 2), step(n, x, 1 + n % 2 / 2))


def test_compile_works_before_any_plain_call(torch):
    code = """if True:
        import torch, thrand
        f = lambda key, x: x + thrand.normal(key.fold_in(1), x.shape, device=x.device)
        found = torch.compile(f, fullgraph=True, backend="eager")(thrand.Key(1), torch.zeros(3))
        assert found.tolist() == thrand.normal(thrand.Key(1).fold_in(1), 3).tolist()"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("axes", [(0, 0), (0, None), (None, 1)])
def test_vmap_equals_a_loop(torch, device, axes):
    keys = torch.as_tensor(thrand.split(KEY, 3), device=device)
    xs = thrand.normal(KEY, (3, 3, 8), device=device)
    given = [x if axis is not None else x[0] for x, axis in zip((keys, xs), axes, strict=True)]
    each = [
        everything(*(x if a is None else x.select(a, i) for x, a in zip(given, axes, strict=True)))
        for i in range(3)
    ]
    wanted = [torch.stack(parts) for parts in zip(*each, strict=True)]
    assert_all_equal(torch, torch.vmap(everything, axes)(*given), wanted)
    compiled = torch.compile(torch.vmap(everything, axes), fullgraph=True, backend="aot_eager")
    assert_all_equal(torch, compiled(*given), wanted)


def test_vmap_nests_and_fills_in_place(torch, device):
    keys = torch.as_tensor(thrand.split(thrand.split(KEY, 2), 3), device=device)
    out = torch.zeros(2, 3, 5, device=device)
    torch.vmap(torch.vmap(lambda key, row: thrand.normal(key, out=row)))(keys, out)
    assert torch.equal(out, thrand.normal(keys, (2, 3, 5)))
    with pytest.raises(ValueError, match="must be mapped"):
        torch.vmap(lambda key: thrand.normal(key, out=out))(keys[0])


def test_autograd_is_never_misled(torch, device):
    w = torch.nn.Parameter(torch.ones(3, device=device))
    with pytest.raises(ValueError, match="no_grad"):
        thrand.normal(KEY, out=w)
    with pytest.raises(ValueError, match="no gradient flows"):
        thrand.normal(KEY, mean=w)
    assert thrand.categorical(KEY, w).shape == ()
    loss = (w * w).sum()
    with torch.no_grad():
        thrand.normal(KEY, out=w)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()
    with torch.inference_mode():
        assert thrand.normal(KEY, out=torch.empty(3, device=device)).tolist() == w.tolist()
    slope = torch.func.grad(lambda x: (x * thrand.normal(KEY, 3, device=device)).sum())(w.detach())
    assert torch.equal(slope, w)


def test_no_transform_hides_a_derivative(torch, device):
    def draw(mean):
        return thrand.normal(KEY, mean=mean)

    def fill_dual(x):
        with torch.autograd.forward_ad.dual_level():
            thrand.normal(KEY, out=torch.autograd.forward_ad.make_dual(x.clone(), x))

    for call in (
        torch.func.grad(lambda x: torch.vmap(draw)(x).sum()),
        lambda x: torch.vmap(draw)(x.requires_grad_()),
        torch.func.jacfwd(draw),
        torch.func.jacrev(draw),
        fill_dual,
    ):
        with pytest.raises(ValueError, match="requires grad"):
            call(torch.ones(3, device=device))
    logits = torch.ones(2, 3, device=device, requires_grad=True)
    assert not torch.vmap(lambda x: thrand.categorical(KEY, x))(logits).requires_grad


@pytest.mark.parametrize("strict", [False, True])
def test_export_with_any_size_of_batch(torch, strict):
    class Noisy(torch.nn.Module):
        def forward(self, key, x):
            return x + thrand.normal(key, x.shape)

    key, sizes = torch.as_tensor(thrand.split(KEY)[0]), (None, {0: torch.export.Dim("batch")})
    saved = torch.export.export(
        Noisy(), (key, torch.zeros(3, 2)), dynamic_shapes=sizes, strict=strict
    )
    assert torch.equal(saved.module()(key, torch.zeros(5, 2)), thrand.normal(key, (5, 2)))


def test_the_operators_keep_pytorchs_rules(torch, device):
    keys = torch.as_tensor(thrand.split(KEY, 2), device=device)
    thrand.normal(keys)
    start = ("normal", keys, [torch.ones(1, 3, device=device), None], [0, 2.0], [], True)
    torch.library.opcheck(torch.ops.thrand.draw, (*start, [2, 3], torch.float32))
    torch.library.opcheck(torch.ops.thrand.draw_into, (*start, torch.zeros(2, 3, device=device)))


def test_a_checkpoint_may_hold_a_key(torch):
    thrand.normal(KEY, out=torch.ones(1))
    file = io.BytesIO()
    torch.save({"key": KEY}, file)
    with torch.serialization.safe_globals([thrand.Key]):
        assert torch.load(io.BytesIO(file.getvalue()))["key"] == KEY


def test_bfloat16_is_the_rounded_float(torch, device):
    wide = thrand.normal(KEY, 999, device=device)
    narrow = thrand.normal(KEY, 999, dtype=torch.bfloat16, device=device)
    assert_same(narrow.float().cpu().numpy(), wide.bfloat16().float().cpu().numpy())


def test_the_sharded_model_example(torch):
    done = subprocess.run(
        [sys.executable, ROOT / "examples/sharded_model.py"], check=True, stdout=subprocess.PIPE
    )
    assert done.stdout.decode().count("the same weights") == 2
