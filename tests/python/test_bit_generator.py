import copy
import gc
import pickle

import numpy as np
import pytest

import thrand
from targets import assert_same

KEY = thrand.Key(9)
PICKLE = (
    b"\x80\x02cthrand\nBitGenerator\nq\x00K\x00\x85q\x01Rq\x02}q\x03(X\r\x00\x00\x00bit"
    b"_generatorq\x04X\x06\x00\x00\x00thrandq\x05X\x05\x00\x00\x00stateq\x06}q\x07(X\x03\x00\x00"
    b"\x00keyq\x08X)\x00\x00\x00thrand/2 key philox4x32-10 9 0 361"
    b"6162224q\tX\x08\x00\x00\x00positionq\nK\x04X\x07\x00\x00\x00spawnedq\x0bK\x00uub"
    b"."
)


def test_it_gives_the_words_of_its_key():
    assert_same(thrand.BitGenerator(KEY).random_raw(3000), thrand.bits(KEY, 3000, dtype="uint64"))
    rng = np.random.Generator(thrand.BitGenerator(9, position=5))
    assert_same(rng.integers(0, 2**32, 2000, np.uint32), thrand.bits(KEY, 2005)[5:])
    rng = np.random.Generator(thrand.BitGenerator(9))
    rng.random(dtype=np.float32)  # so that pairs straddle the ends of its buffer
    assert rng.bit_generator.random_raw(5000).tobytes() == thrand.bits(KEY, 10_001)[1:].tobytes()
    doubles = np.random.default_rng(thrand.BitGenerator(KEY)).random(9)
    assert_same(doubles, (thrand.bits(KEY, 9, dtype="uint64") >> 11) * 2.0**-53)


def test_a_copy_goes_on_where_it_was_made():
    rng = np.random.Generator(thrand.BitGenerator(KEY))
    rng.random(1025, np.float32)
    state, copies = rng.bit_generator.state, [pickle.loads(pickle.dumps(rng)), copy.deepcopy(rng)]
    gc.collect()
    wanted = rng.normal(size=2000)
    rng.bit_generator.state = state
    for other in (rng, *copies):
        assert_same(other.normal(size=2000), wanted)


def test_what_was_saved_stays_readable():
    assert pickle.loads(PICKLE).random_raw() == thrand.bits(KEY, 3, dtype="uint64")[2]


def test_children_never_repeat():
    rng = np.random.Generator(thrand.BitGenerator(KEY))
    children = rng.spawn(2) + copy.deepcopy(rng).spawn(1)
    for j, child in enumerate(children):
        assert child.bit_generator.state == thrand.BitGenerator(KEY.fold_in("spawn", j)).state


def test_a_bad_state_changes_nothing():
    bits = thrand.BitGenerator(KEY, 4)
    before = bits.state
    far = {**before, "state": {**before["state"], "position": 2**62 + 1}}
    for state, cause in [(np.random.PCG64(1).state, "not the state"), (far, "at most 2\\^62")]:
        with pytest.raises(ValueError, match=cause):
            bits.state = state
        assert bits.state == before
