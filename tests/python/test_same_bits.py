"""The same bits from C++, C, and each framework on each device."""

import inspect
from pathlib import Path

import numpy as np
import pytest

import thrand
from programs import run_program
from targets import ROOT

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def from_cpp(tmp_path_factory):
    return run_program(HERE / "same_bits.cpp", tmp_path_factory.mktemp("cpp"))


def cases(target, as_array):
    """Those of same_bits.cpp and same_bits.c."""
    key = thrand.Key(42).fold_in("layer", 3).split()[1]
    key = target.put(key) if as_array else key
    x = target.put(np.float32([0.5, 1, 2, 4, 8, 50]))
    on = {"device": target.device}
    yield thrand.normal(key, 1000, mean=1, stddev=2, **on)
    yield thrand.gamma(key, (2, 3), alpha=2.5, dtype="float64", whole=(40, 50), origin=(7, 9), **on)
    yield thrand.poisson(key, (4, 6), mean=x)
    yield thrand.uniform_int(thrand.fold_in(key, target.put([7, 9])), (2, 33), a=-3, b=1000)
    yield thrand.categorical(key, x.reshape(2, 3), temperature=30, dtype="int32")
    yield thrand.permutation(key, 100, dtype="int32", **on)
    yield thrand.weighted_sample(key, x, 5, dtype="int32")
    yield thrand.weighted_sample(key, x, 50, replace=True, dtype="int32")
    yield thrand.sobol(key, 10, 7, first=5, **on)
    yield thrand.sobol(key, 10, 7, scramble="nested", dtype="float64", **on)


def test_c_has_the_bits_of_cpp(from_cpp, c_library, tmp_path):
    assert run_program(HERE / "same_bits.c", tmp_path, c_library) == from_cpp


@pytest.mark.parametrize("as_array", [False, True], ids=["Key", "array"])
def test_each_framework_has_the_bits_of_cpp(from_cpp, target, as_array):
    assert b"".join(target.get(x).tobytes() for x in cases(target, as_array)) == from_cpp


def golden_cases():
    types = {"float": "float32", "double": "float64", "half": "float16"}
    for line in (ROOT / "tests/distributions/golden.txt").read_text().splitlines():
        label, _, recorded = line.partition(": ")
        name, dtype, *numbers = label.removeprefix("bounded_").split()
        if name in thrand._distributions.__all__:
            function = getattr(thrand, name)
            names = list(inspect.signature(function).parameters)[2:-1]
            yield function, types.get(dtype, dtype), dict(zip(names, numbers, strict=False)), line


def number(function, name, text):
    whole = ["uniform_int", "hypergeometric", "binomial t", "zipf n"]
    is_whole = function.__name__ in whole or f"{function.__name__} {name}" in whole
    return int(float(text)) if is_whole else float(text)


def digest(values):
    state = 0xCBF29CE484222325
    for word in values.astype(np.float64).view(np.uint64).tolist():
        state = (state ^ word) * 0x100000001B3 % 2**64
        state ^= state >> 32
    return f"{state:x}"


@pytest.mark.parametrize("form", ["numbers", "arrays", "array of keys"])
def test_every_family_matches_the_golden_file(target, form):
    key = thrand.Key(0x0123456789ABCDEF, 0xFEDCBA9876543210)
    seen = set()
    for function, dtype, texts, line in golden_cases():
        if dtype == "bfloat16" and target.package in ("numpy", "cupy"):
            continue
        # JAX compiles each call.
        if target.package == "jax" and (function, dtype, len(texts)) in seen:
            continue
        seen.add((function, dtype, len(texts)))
        given = {name: number(function, name, text) for name, text in texts.items()}
        if form == "arrays":
            given = {name: target.put(np.full(2100, x)) for name, x in given.items()}
        keys = target.put(key) if form == "array of keys" else key
        values = function(keys, 2100, dtype=dtype, device=target.device, **given)
        assert digest(target.get(values)) == line.split()[-1], line
    missing = set(thrand._distributions.__all__) - {function.__name__ for function, _, _ in seen}
    assert missing == {"bits", "bernoulli", "uniform_index"}  # which the next test has


def test_every_real_parameter_of_every_family_is_checked_at_each_element(writable):
    cases = {(f, dtype): texts for f, dtype, texts, _ in reversed(list(golden_cases()))}
    for (function, dtype), texts in cases.items():
        given = {name: number(function, name, text) for name, text in texts.items()}
        for name, x in given.items():
            if type(x) is not float or dtype == "bfloat16":
                continue
            # In one run of elements, and by rows.
            for shape in ((999,), (2, 999)):
                bad = writable.put(np.where(np.arange(999) == 998, np.nan, x))
                with pytest.raises(ValueError, match="at element 998"):
                    function(thrand.Key(1), shape, dtype=dtype, **{**given, name: bad})


def test_whole_values_of_each_width_match_the_model(target):
    key = thrand.Key(0x0123456789ABCDEF, 0xFEDCBA9876543210)
    lines = (ROOT / "tests/random/golden.txt").read_text().splitlines()
    first = {line.partition(":")[0]: line.partition(":")[2].split()[:4] for line in lines}

    def draw(function, **given):
        return target.get(function(key, 64, device=target.device, **given))

    for width in (8, 16, 32, 64):
        words = draw(thrand.bits, dtype=f"uint{width}")
        assert [f"{x:x}" for x in words[:4]] == first[f"bits {width} first"]
        signed = draw(thrand.bits, dtype=f"int{width}")
        assert signed.tobytes() == words.tobytes()
        assert (draw(thrand.rademacher, dtype=signed.dtype) == np.where(signed < 0, -1, 1)).all()
        # Lemire's method scales a word of 32 bits or more.
        source = draw(thrand.bits, dtype=f"uint{max(width, 32)}")
        top = (source >> (max(width, 32) - 6)).astype(np.int64)
        assert (draw(thrand.uniform_int, a=3, b=66, dtype=words.dtype) == top + 3).all()
        assert (draw(thrand.uniform_int, a=-9, b=54, dtype=signed.dtype) == top - 9).all()
        if width >= 32:
            assert (draw(thrand.uniform_index, n=64, dtype=signed.dtype) == top).all()
    everything = draw(thrand.uniform_int, b=2**64 - 1, dtype="uint64")
    assert (everything == draw(thrand.bits, dtype="uint64")).all()
    assert (draw(thrand.bernoulli, p=0.25) == (draw(thrand.bits, dtype="uint16") < 2**14)).all()
    for name in ("float16",) if target.package in ("numpy", "cupy") else ("float16", "bfloat16"):
        gap = draw(thrand.uniform) - draw(thrand.uniform, dtype=name)
        assert ((gap >= 0) & (gap < 2**-8)).all()
