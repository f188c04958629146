import copy
import gc
import pickle

import numpy as np
import pytest

import thrand
from targets import assert_same

KEY = thrand.Key(9)
PICKLE = (
    b"\x80\x02cthrand\nBitGenerator\nq\x00)\x81q\x01}"
    b"q\x02(X\x07\x00\x00\x00entropyq\x03]q\x04(K\tK\x00K\x00K\x00e"
    b"X\t\x00\x00\x00spawn_keyq\x05)X\t\x00\x00\x00pool_siz"
    b"eq\x06K\x04X\x12\x00\x00\x00n_children_spawnedq\x07"
    b"K\x00u}q\x08(X\r\x00\x00\x00bit_generatorq\tX\x06\x00"
    b"\x00\x00thrandq\nX\x05\x00\x00\x00stateq\x0b}q\x0c(X\x03\x00\x00"
    b"\x00keyq\rX)\x00\x00\x00thrand/2 key philox"
    b"4x32-10 9 0 3616162224q\x0eX\x08\x00\x00\x00p"
    b"ositionq\x0fK\x04uu\x86q\x10b."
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
    others = np.random.Generator(thrand.BitGenerator(10)).spawn(1)
    assert len({g.random() for g in (rng, *children, *others)}) == 5


def test_scipy_spawns_from_it():
    qmc = pytest.importorskip("scipy.stats.qmc")
    a, b = (qmc.Sobol(2, rng=np.random.Generator(thrand.BitGenerator(KEY))) for _ in range(2))
    assert_same(a.random(4), b.random(4))


def test_a_bad_state_changes_nothing():
    bits = thrand.BitGenerator(KEY, 4)
    before = bits.state
    far = {**before, "state": {**before["state"], "position": 2**62 + 1}}
    for state, cause in [(np.random.PCG64(1).state, "not the state"), (far, "at most 2\\^62")]:
        with pytest.raises(ValueError, match=cause):
            bits.state = state
        assert bits.state == before
