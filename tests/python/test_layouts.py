"""Strides, shards, keys by row and arrays of parameters change no value."""

import numpy as np
import pytest

import thrand
from targets import assert_same

KEY = thrand.Key(7)
DRAWS = [
    (thrand.normal, "float32", {"mean": 1.0}),
    (thrand.normal, "float64", {"stddev": 2.0}),
    (thrand.normal, "float16", {"mean": 1.0}),
    (thrand.bernoulli, "bool", {"p": 0.3}),
    (thrand.uniform_int, "int8", {"b": 99}),
    (thrand.gamma, "float32", {"alpha": 2.5}),
    (thrand.poisson, "int64", {"mean": 70.0}),
]


def random_view(rng, has_reversal):
    """A shape, and a function that picks a view of an array with that shape."""
    rank = int(rng.integers(1, 5))
    shape = [int(rng.choice([1, 2, 5, 9])) for _ in range(rank)]
    shape[rng.integers(rank)] = int(rng.choice([33, 64, 1500]))
    steps = rng.choice([1, 1, 1, 2, -1] if has_reversal else [1, 1, 2], rank)
    cut = tuple(
        slice(None, None, -1) if step < 0 else slice(int(rng.integers(min(n, 3))), None, int(step))
        for n, step in zip(shape, steps, strict=True)
    )
    a, b = (int(axis) for axis in rng.integers(rank, size=2))
    return shape, lambda array: array[cut].swapaxes(a, b)


@pytest.mark.parametrize("function, dtype, numbers", DRAWS)
def test_any_view_gets_its_row_major_values_and_gaps_stay(writable, function, dtype, numbers):
    rng = np.random.default_rng(1)
    for trial in range(40):
        shape, view = random_view(rng, writable.package != "torch")
        wanted = np.ones(shape, dtype)
        size = view(wanted).shape
        origin = tuple(int(x) for x in rng.integers(0, 4, len(size))) if trial % 2 else None
        whole = tuple(n + 3 for n in size) if origin else None
        flat = function(KEY, int(np.prod(whole or size)), dtype=dtype, **numbers)
        block = tuple(slice(i, i + n) for i, n in zip(origin or (), size, strict=False))
        view(wanted)[...] = flat.reshape(whole or size)[block]

        given = numbers
        if trial % 3 == 0:
            given = {name: writable.put(np.full(size[-1], x)) for name, x in numbers.items()}
        base = writable.put(np.ones(shape, dtype))
        out = view(base)
        assert function(KEY, out=out, whole=whole, origin=origin, **given) is out
        assert_same(writable.get(base), wanted)


def test_a_far_shard_of_a_huge_array(target):
    far = {"whole": (2**31, 2**31), "origin": (2**31 - 2, 2**31 - 3)}
    block = target.get(thrand.uniform(KEY, (2, 3), device=target.device, **far))
    assert_same(block[1], thrand.uniform(KEY, 3, whole=2**62, origin=2**62 - 3))


@pytest.mark.parametrize("function, dtype, numbers", DRAWS)
def test_a_row_depends_on_its_key_alone(target, function, dtype, numbers):
    keys = thrand.fold_in(KEY, target.put(np.arange(6).reshape(2, 3)))
    each = [KEY.fold_in(i) for i in range(6)]
    wanted = np.stack([function(k, (5, 7), dtype=dtype, **numbers) for k in each])
    wanted = wanted.reshape(2, 3, 5, 7)
    assert_same(target.get(function(keys, (2, 3, 5, 7), dtype=dtype, **numbers)), wanted)
    arrays = {name: target.put(np.full(7, x)) for name, x in numbers.items()}
    part = function(keys, (2, 3, 2, 7), dtype=dtype, whole=(5, 7), origin=(3, 0), **arrays)
    assert_same(target.get(part), wanted[:, :, 3:])
    assert_same(target.get(function(keys, dtype=dtype, **numbers)), wanted[:, :, 0, 0])


def test_parameters_broadcast_whatever_their_type(target):
    means, stddevs = np.int16([[-1], [0], [5]]), np.float16([0, 0.5, 1, 2, 4])
    found = target.get(thrand.normal(KEY, mean=target.put(means), stddev=target.put(stddevs)))
    assert found.shape == (3, 5)
    for i, j in np.ndindex(3, 5):
        assert found[i, j] == thrand.normal(KEY, (3, 5), mean=means[i, 0], stddev=stddevs[j])[i, j]
    lists = thrand.normal(KEY, mean=means.tolist(), stddev=stddevs, device=target.device)
    assert_same(target.get(lists), found)


def test_an_output_may_be_its_own_parameter(writable):
    means = np.linspace(-5, 5, 3000, dtype=np.float32)
    x = writable.put(means)
    assert_same(writable.get(thrand.normal(KEY, mean=x, out=x)), thrand.normal(KEY, mean=means))


def test_an_input_is_refused_whenever_it_shares_an_element_with_the_output():
    rng, cells = np.random.default_rng(2), np.arange(144, dtype=np.float32).reshape(12, 12)

    def cut():
        picks = [(int(rng.integers(6)), int(rng.choice([1, 2, 3]))) for _ in range(2)]
        slices = tuple(slice(i, i + 3 * step, step) for i, step in picks)
        flip, axes = int(rng.choice([1, -1])), rng.permutation(2)
        return lambda array: array[slices][::flip].transpose(axes)

    def is_refused(to, source):
        base = cells.copy()
        try:
            thrand.normal(KEY, mean=source(base), out=to(base))
        except ValueError:
            return True
        assert_same(to(base), thrand.normal(KEY, mean=source(cells)))
        return False

    for _ in range(2000):
        to, source = cut(), cut()
        if np.shares_memory(to(cells), source(cells)) and (to(cells) != source(cells)).any():
            assert is_refused(to, source)
        else:
            is_refused(to, source)
    assert not is_refused(lambda m: m[:, 1], lambda m: m[:, 0])
    assert not is_refused(lambda m: m[:, :6], lambda m: m[::-1, 6:])


def test_empty_and_lone_values(target):
    on = {"device": target.device}
    assert target.get(thrand.normal(KEY, (0, 3), **on)).shape == (0, 3)
    assert target.get(thrand.poisson(KEY, mean=target.put(np.zeros(0)))).shape == (0,)
    assert target.get(thrand.permutation(KEY, 0, **on)).shape == (0,)
    assert_same(target.get(thrand.normal(KEY, **on)), thrand.normal(KEY, 1).reshape(()))


def test_a_long_fill_is_that_of_its_pieces(target):
    n = 3_000_001
    pieces = [thrand.normal(KEY, 1, whole=n, origin=i) for i in (0, 1_234_567, n - 1)]
    for keys in (KEY, target.put(KEY)):
        found = target.get(thrand.normal(keys, n, device=target.device))
        assert_same(found[[0, 1_234_567, -1]], np.concatenate(pieces))
        assert_same(found, thrand.normal(KEY, n, mean=np.float32([0])))
