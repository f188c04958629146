import numpy as np
import pytest

import thrand
from targets import assert_same

KEY = thrand.Key(3)
LOGITS = thrand.normal(KEY.fold_in("logits"), (3, 5, 700))


def test_each_row_of_logits_draws_with_its_key(target):
    def one_by_one(key_of, logits):
        rows = np.ndindex(logits.shape[:-1])
        return np.reshape([thrand.categorical(key_of(*at), logits[at]) for at in rows], (3, 5))

    logits = target.put(LOGITS)
    for cut in (slice(None), slice(1, 300), slice(None, None, 3)):
        found = thrand.categorical(KEY, logits[..., cut])
        wanted = one_by_one(lambda i, j: KEY.fold_in(5 * i + j), LOGITS[..., cut])
        assert_same(target.get(found), wanted)
    keys = KEY.split(3)
    wanted = one_by_one(lambda i, j: keys[i].fold_in(j), LOGITS)
    assert_same(target.get(thrand.categorical(keys, logits)), wanted)
    narrow = LOGITS.astype(np.float16)
    wanted = thrand.categorical(KEY, narrow.astype(np.float32))
    assert_same(target.get(thrand.categorical(KEY, target.put(narrow))), wanted)


def test_picks_follow_the_softmax(target):
    logits = target.put(np.float32([0, np.log(3) / 2, -np.inf]))
    picks = thrand.categorical(thrand.split(KEY, 40_000), logits, temperature=0.5)
    counts = np.bincount(target.get(picks), minlength=3)
    assert counts[2] == 0
    assert abs(counts[1] - 30_000) < 400


def test_permutations(target):
    on = {"device": target.device}
    order = target.get(thrand.permutation(KEY, 50_000, **on))
    assert_same(np.sort(order), np.arange(50_000))
    assert_same(target.get(thrand.permutation(KEY, 50_000, 9, **on)), order[:9])
    many = thrand.permutation(thrand.split(target.put(KEY), 3), 2**50, 4)
    assert_same(target.get(many), np.stack([thrand.permutation(k, 2**50, 4) for k in KEY.split(3)]))


@pytest.mark.parametrize("replace", [False, True])
def test_equal_weights_draw_alike_in_any_type_and_batch(target, replace):
    weights = thrand.uniform_int(KEY, (3, 40_000), b=5)
    wanted = np.stack(
        [
            thrand.weighted_sample(k, w.astype(np.float32), 900, replace=replace)
            for k, w in zip(KEY.split(3), weights, strict=True)
        ]
    )
    assert np.take_along_axis(weights, wanted, 1).all()
    assert (len(set(wanted[0])) == 900) != replace
    for dtype in (np.int32, np.float16, np.float32, np.float64):
        given = target.put(weights.T.astype(dtype).copy()).T
        found = thrand.weighted_sample(KEY.split(3), given, 900, replace=replace)
        assert_same(target.get(found), wanted)


def test_sobol_points(target):
    on = {"device": target.device}
    plain = target.get(thrand.sobol(None, 3, 2, first=1, **on))
    assert plain.tolist() == [[0.5, 0.5], [0.75, 0.25], [0.25, 0.75]]
    for scramble in ("linear", "nested"):
        many = target.get(thrand.sobol(KEY.split(), 256, 40, scramble=scramble, **on))
        assert (np.sort((many * 256).astype(int), axis=1) == np.arange(256)[:, None]).all()
        alone = thrand.sobol(KEY.split()[1], 56, 40, scramble=scramble, first=200, **on)
        assert_same(target.get(alone), many[1, 200:])
