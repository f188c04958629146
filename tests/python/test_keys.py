import copy
import pickle

import numpy as np
import pytest

import thrand
from targets import ROOT, assert_same
from thrand import Key

KEY = Key(0x0123456789ABCDEF, 0xFEDCBA9876543210)
PICKLE = (
    b"\x80\x02cthrand\nKey\nq\x00)\x81q\x01X*\x00\x00\x00thrand/2 key philox4"
    b"x32-10 42 7 1743679276q\x02b."
)


def test_keys_are_values():
    assert Key(-1) == Key(2**64 - 1) == Key(np.int8(-1), 0) != Key(-1, 1)
    assert len({Key(1), Key(1), Key(2), copy.deepcopy(Key(2))}) == 2
    assert (KEY.seed, KEY.subsequence) == (0x0123456789ABCDEF, 0xFEDCBA9876543210)
    assert eval(repr(KEY)) == KEY
    np.asarray(KEY)[0] = 0
    assert KEY.seed == 0x0123456789ABCDEF


def test_derived_keys():
    lines = (ROOT / "tests/random/golden.txt").read_text().splitlines()
    recorded = next(line for line in lines if line.startswith("split: ")).split()[1:5]
    assert [f"{x:x}" for k in KEY.split() for x in (k.seed, k.subsequence)] == recorded
    assert KEY.split(5)[:2] == KEY.split()
    assert KEY.fold_in("é\0", -1) == KEY.fold_in("é\0").fold_in(2**64 - 1) != KEY.fold_in("é", -1)


def test_arrays_of_keys_match_single_ones(target):
    labels = [0, -5, 2**40]
    keys = thrand.split(target.put(KEY), 2)
    found = thrand.fold_in(keys[:, None], "é\0x", target.put(labels), 2**63 + 1)
    wanted = [[k.fold_in("é\0x", n, 2**63 + 1) for n in labels] for k in KEY.split()]
    assert_same(target.get(found), np.array(wanted))
    assert KEY.fold_in(target.put(labels)[1:2].reshape(())) == KEY.fold_in(-5)
    assert Key.from_array(found[1, 2]) == wanted[1][2]
    assert_same(thrand.normal(wanted[0], (3, 2)), target.get(thrand.normal(found[0], (3, 2))))
    unsigned = target.put(np.asarray(KEY).view(np.uint32))
    assert_same(target.get(thrand.bits(unsigned, 3)), thrand.bits(KEY, 3))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_a_pickle_holds_the_saved_text(protocol):
    saved = pickle.dumps(KEY, protocol)
    assert KEY.to_string().encode() in saved
    assert pickle.loads(saved) == KEY


def test_what_was_saved_stays_readable():
    text = "thrand/2 key philox4x32-10 42 7 1743679276"
    assert Key(42, 7).to_string() == text
    for same in (text, f"\ufeff {text}\r\n", "thrand/1 key philox4x32-10 42 7"):
        assert Key.from_string(same) == Key(42, 7)
    assert pickle.loads(PICKLE) == Key(42, 7)


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: Key(1.0), TypeError, "the seed must be an integer"),
        (lambda: Key(True), TypeError, "not bool"),
        (lambda: Key(2**64), ValueError, "fit 64 bits"),
        (lambda: KEY.fold_in(), TypeError, "needs an integer or a string"),
        (lambda: KEY.fold_in(0.5), TypeError, "not float"),
        (lambda: KEY.fold_in(np.arange(3)), TypeError, "call thrand.fold_in"),
        (lambda: thrand.fold_in(KEY, np.ones(3)), TypeError, "must be an integer"),
        (lambda: thrand.fold_in(KEY, ["a"]), TypeError, "each label in a list"),
        (lambda: Key.from_string(KEY.to_string() + "\0 1"), ValueError, "binary"),
        (lambda: KEY.split(-1), ValueError, "from 0"),
        (lambda: Key.from_string(KEY.to_string()[:-1]), ValueError, "cut or changed"),
        (lambda: Key.from_string("é" * 999), ValueError, "the format is"),
        (lambda: Key.from_array(np.zeros(3, np.int32)), ValueError, r"shape \(4,\)"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
