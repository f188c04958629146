import numpy as np
import pytest

import thrand
from targets import Target, assert_same, need

KEY = thrand.Key(13)


@pytest.fixture(params=["jax-cpu", "jax-gpu"])
def on(request):
    """Without 64-bit types, as JAX is by default."""
    return Target(request.param)


def everything(key, x):
    key = thrand.fold_in(key, "step", x.argmax())
    return (
        thrand.normal(key, x.shape, mean=x[0, 0]),
        thrand.poisson(thrand.split(key, 3), mean=abs(x)),
        thrand.categorical(key, x, dtype="int32"),
        thrand.permutation(key, 9, dtype="int32"),
        thrand.weighted_sample(key, abs(x[0]), 2, dtype="int32"),
        thrand.sobol(key, 4, 3),
    )


def test_jit_with_a_traced_key(on):
    compiled = on.module.jit(everything)
    for key in KEY.split(2):
        x = thrand.normal(key, (3, 8))
        for found, wanted in zip(compiled(on.put(key), on.put(x)), everything(key, x), strict=True):
            assert_same(on.get(found), wanted)


@pytest.mark.parametrize("axes", [(0, 0), (0, None), (None, 0)])
def test_vmap_equals_a_loop(on, axes):
    batches = thrand.split(KEY, 2), thrand.normal(KEY, (2, 3, 8))
    given = [x if axis == 0 else x[0] for x, axis in zip(batches, axes, strict=True)]
    found = on.module.jit(on.module.vmap(everything, axes))(*map(on.put, given))
    for i in range(2):
        wanted = everything(*(x if a is None else x[i] for x, a in zip(given, axes, strict=True)))
        for a, b in zip(found, wanted, strict=True):
            assert_same(on.get(a)[i], b)


def test_nothing_is_narrowed_in_silence(on):
    means = [1e9 + 30, 1e9 + 31]  # equal as floats
    assert_same(on.get(thrand.poisson(on.put(KEY), mean=means)), thrand.poisson(KEY, mean=means))
    assert_same(on.get(thrand.fold_in(on.put(KEY), [2**40])), thrand.fold_in(KEY, [2**40]))
    assert thrand.permutation(on.put(KEY), 3).dtype == np.int32
    with pytest.raises(TypeError, match="jax_enable_x64"):
        thrand.normal(on.put(KEY), 3, dtype="float64")


def test_errors_and_gradients(on):
    jax, key = on.module, on.put(KEY)
    with pytest.raises(ValueError, match="stddev"):
        jax.jit(lambda k: thrand.normal(k, 3, stddev=-1.0))(key)
    with pytest.raises((ValueError, jax.errors.JaxRuntimeError), match="at element 1"):
        jax.jit(lambda s: thrand.normal(key, stddev=s))(on.put([1.0, -1.0])).block_until_ready()
    with pytest.raises(ValueError, match="read-only"):
        thrand.normal(KEY, out=on.put([1.0]))
    with pytest.raises(TypeError, match="JAX's own"):
        thrand.normal(jax.random.key(0), 3)
    with pytest.raises(ValueError, match="no gradient flows"):
        jax.grad(lambda mean: thrand.normal(key, mean=mean))(1.0)
    slope = jax.grad(lambda x: (x * thrand.normal(key, 3)).sum() + thrand.categorical(key, x))
    assert_same(on.get(slope(on.put(np.ones(3, np.float32)))), thrand.normal(KEY, 3))
    assert isinstance(thrand.normal(KEY, 3, dtype=jax.numpy.float32), jax.Array)


def test_each_device_of_a_shard_map_has_its_own_noise_in_the_gradient():
    jax = need("jax-cpu")
    mesh, spec = jax.sharding.Mesh(jax.devices("cpu"), "d"), jax.sharding.PartitionSpec

    def loss(keys, w):
        key, _ = jax.lax.scan(lambda k, _: (thrand.split(k)[0], None), keys[0], length=1)
        return jax.lax.psum((w * thrand.normal(key, 3)).sum(), "d")

    keys = thrand.split(KEY, 2)
    mapped = jax.shard_map(loss, mesh=mesh, in_specs=(spec("d"), spec()), out_specs=spec())
    found = jax.grad(mapped, 1)(keys, np.ones(3, np.float32))
    assert_same(np.asarray(found), thrand.normal(thrand.split(keys)[:, 0], (2, 3)).sum(0))

    rows = jax.sharding.NamedSharding(mesh, spec("d"))
    assert thrand.normal(KEY, (6, 3), device=rows).sharding == rows
