import threading

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

import thrand
from targets import assert_same

KEY = thrand.Key(1)


def floats(*shape):
    return np.zeros(shape, np.float32)


# What is wrong whatever the arrays hold.
CALLS = [
    (thrand.normal, (3,), {"stddev": -1}, ValueError, "thrand.normal: stddev must be finite"),
    (thrand.normal, (0,), {"mean": float("nan")}, ValueError, "mean must be finite"),
    (thrand.normal, (3,), {"mean": 1e39}, ValueError, "mean must be finite"),
    (thrand.normal, (3,), {"mean": 10**400}, ValueError, "fit 64 bits"),
    (thrand.normal, (3,), {"mean": "1"}, TypeError, "cannot be a str"),
    (thrand.normal, (3,), {"mean": 1j}, TypeError, "cannot be a complex"),
    (thrand.normal, (3,), {"std": 1}, TypeError, "std"),
    (thrand.normal, (3,), {"mean": floats(4)}, ValueError, r"\(4\) of mean does not match"),
    (thrand.normal, (3,), {"mean": floats(2, 3)}, ValueError, "does not match"),
    (thrand.normal, (-1,), {}, ValueError, "from 0"),
    (thrand.normal, (2.0,), {}, TypeError, "must be an integer"),
    (thrand.normal, ((1,) * 9,), {}, ValueError, "at most 8 axes"),
    (thrand.normal, (3,), {"dtype": "int32"}, TypeError, "it gives float32 .* not int32"),
    (thrand.normal, (3,), {"dtype": complex}, TypeError, "no arrays of complex128"),
    (thrand.normal, (3,), {"whole": 4, "origin": 2}, ValueError, "sticks out"),
    (thrand.normal, (3,), {"whole": (4, 4)}, ValueError, "must have 1 axes"),
    (thrand.normal, (3,), {"origin": 1}, ValueError, "needs `whole`"),
    (thrand.normal, ((1, 1),), {"whole": (2**40, 2**40)}, ValueError, "fewer than 2\\^63"),
    (thrand.uniform_int, (3,), {"b": 2**31}, ValueError, "must fit the result type"),
    (thrand.uniform_int, (3,), {"b": 2**63, "dtype": "int64"}, ValueError, "outside the range"),
    (thrand.uniform_int, (3,), {"b": 2**64, "dtype": "uint64"}, ValueError, "fit 64 bits"),
    (thrand.uniform_int, (3,), {"a": -1, "b": 1, "dtype": "uint64"}, ValueError, "outside the"),
    (thrand.binomial, (3,), {"t": 2.5}, TypeError, "t must be an integer"),
    (thrand.poisson, (3,), {"mean": 1e10}, ValueError, "would not fit"),
    (thrand.permutation, (np.arange(5),), {}, TypeError, "n must be an integer, and not an array"),
    (thrand.permutation, (3, 4), {}, ValueError, "above n"),
    (thrand.permutation, (2**32, 1), {"dtype": "int32"}, ValueError, "must be int64"),
    (thrand.weighted_sample, ([1, 2], 3), {}, ValueError, "above the number of weights"),
    (thrand.weighted_sample, ([[1, 2]], 1), {}, ValueError, "needs a key"),
    (thrand.sobol, (2, 21202), {}, ValueError, "1 to 21201"),
    (thrand.sobol, (2, 1), {"first": 2**32 - 1}, ValueError, "the point must be"),
    (thrand.sobol, (2, 1), {"scramble": "owen"}, ValueError, "'linear' or 'nested'"),
]


@pytest.mark.parametrize("function, arguments, options, error, cause", CALLS)
def test_a_bad_call_is_refused(target, function, arguments, options, error, cause):
    with pytest.raises(error, match=cause):
        function(KEY, *arguments, device=target.device, **options)


def test_bad_keys_and_logits(target):
    with pytest.raises(TypeError, match="must be a thrand.Key"):
        thrand.normal(42, 3, device=target.device)
    with pytest.raises(TypeError, match="keys must be uint32 or int32"):
        thrand.normal(target.put(floats(4)), 3)
    with pytest.raises(ValueError, match="last axis of 4"):
        thrand.normal(target.put(np.int32([1, 2, 3])), 3)
    with pytest.raises(ValueError, match="of the keys does not match"):
        thrand.normal(thrand.split(target.put(KEY), 2), (3, 2))
    with pytest.raises(TypeError, match="logits must be float32 .* not float64"):
        thrand.categorical(KEY, target.put(np.zeros(3)))
    with pytest.raises(ValueError, match="temperature"):
        thrand.categorical(KEY, target.put(floats(3)), temperature=0)
    with pytest.raises(ValueError, match="no categories"):
        thrand.categorical(KEY, target.put(floats(2, 0)))


def test_a_bad_element_is_named_and_later_calls_work(target):
    bad = np.ones((50, 1000), np.float32)
    bad[[20, 40], 7] = np.nan
    given = target.put(bad)
    for call, cause in [
        (lambda: thrand.poisson(KEY, mean=given), "the mean must be .* at element 20007"),
        (lambda: thrand.normal(KEY, stddev=given.T), "stddev must be .* at element (370|390)"),
        (lambda: thrand.categorical(KEY, given), "row 20 has a logit that is NaN"),
        (lambda: thrand.weighted_sample(KEY, given[20], 2), "weight 7 is NaN"),
        (lambda: thrand.weighted_sample(KEY, given[20], 2, replace=True), "weight 7 is NaN"),
        (lambda: thrand.weighted_sample(KEY, target.put([0, 1, 0]), 2), "not zero, 1"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()
        good = thrand.poisson(KEY, mean=given[0])
        assert_same(target.get(good), thrand.poisson(KEY, 1000))


def test_a_bad_output_is_left_as_it_was(writable):
    x = writable.put(floats(4, 4))
    repeated = writable.module.broadcast_to(x[0], (4, 4))
    for options, error, cause in [
        ({"out": repeated}, ValueError, "overlap|read-only"),
        ({"out": x, "mean": x.T}, ValueError, "overlaps mean"),
        ({"out": x[1:], "mean": x[:-1]}, ValueError, "overlaps mean"),
        ({"out": x, "stddev": -1.0}, ValueError, "stddev"),
        ({"out": x, "shape": 16}, ValueError, "the shape is"),
        ({"out": x, "dtype": "float64"}, TypeError, "dtype is float64"),
        ({"out": x, "device": "cpu"}, TypeError, "not both"),
        ({"out": [0.0]}, TypeError, "must be an array"),
    ]:
        with pytest.raises(error, match=cause):
            thrand.normal(KEY, **options)
        assert not writable.get(x).any()


@pytest.mark.parametrize(
    "out, error, cause",
    [
        (np.frombuffer(bytes(8), np.float32), ValueError, "read-only"),
        (as_strided(floats(9), (3, 3), (8, 4)), ValueError, "overlap"),
        (np.zeros(3, ">f4"), TypeError, "byte order"),
        (np.zeros(3, "i1, f4")["f1"], ValueError, "not whole elements"),
        (np.zeros(13, np.uint8)[1:].view(np.float32), ValueError, "aligned"),
        (np.zeros(3, object), TypeError, "no arrays of object"),
        (np.float32(1), TypeError, "must be an array"),
    ],
)
def test_odd_numpy_outputs(out, error, cause):
    with pytest.raises(error, match=cause):
        thrand.normal(KEY, out=out)


def test_an_input_may_be_stored_in_any_way():
    means = np.float32([1, 2, 3])
    record = np.zeros(3, "i1, f4")
    record["f1"] = means
    for same in (means.astype(">f4"), record["f1"], np.frombuffer(means.tobytes(), np.float32)):
        assert_same(thrand.normal(KEY, mean=same), thrand.normal(KEY, mean=means))
    with pytest.raises(TypeError, match="masked"):
        thrand.normal(KEY, mean=np.ma.masked_less(means, 2))


def test_other_threads_run_during_a_long_call():
    out = floats(1 << 24)
    worker = threading.Thread(target=lambda: thrand.gamma(KEY, alpha=50.0, out=out))
    worker.start()
    # Holding the GIL, the call would never be seen half done.
    has_seen_part = False
    while worker.is_alive() and not has_seen_part:
        has_seen_part = out[0] != 0 and out[-1] == 0
    worker.join()
    assert has_seen_part
