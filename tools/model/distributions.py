"""Element i of each distribution, and the reduction tree, as docs/bits.md defines them."""

import itertools
import math
from collections.abc import Callable
from fractions import Fraction

from floats import DOUBLE, FLOAT, Format, exponent_of
from functions import horner, log, steps, table
from keys import LINEAR_SCRAMBLE, SOBOL, Key

Reals = Callable[[Key, int], Fraction]
Integers = Callable[[Key, int], int]


def unit(word: int, t: Format) -> Fraction:
    return t.round_down(Fraction(word, 2**t.width))


def bits(width: int) -> Integers:
    return lambda key, i: key.word(width, i)


def uniform(t: Format, low: float, high: float) -> Reals:
    a, b = t.round(Fraction(low)), t.round(Fraction(high))
    if t.width == 16:
        wide = uniform(FLOAT, float(a), float(b))
        return lambda key, i: t.round_down(wide(key, i))
    width = t.round(b - a)
    if t.fma(unit(2**t.width - 1, t), width, a) >= b:
        width = t.round(t.before(b) - a)
    return lambda key, i: t.fma(unit(key.word(t.width, i), t), width, a)


def uniform_int(width: int, a: int, b: int) -> Integers:
    n, scale = b - a + 1, 1 << width

    def element(key: Key, i: int) -> int:
        words = itertools.chain([key.word(width, i)], key.further_words(width, i))
        return a + next(w for w in words if w * n % scale >= scale % n) * n // scale

    return element


def bernoulli(p: float) -> Integers:
    def element(key: Key, i: int) -> int:
        step = Fraction(1, 2**16)
        at_least = key.word(16, i) * step
        further = key.further_words(32, i)
        while at_least < p < at_least + step:
            step /= 2**32
            at_least += next(further) * step
        return int(at_least < p)

    return element


def piecewise_cubic(name: str, least: Fraction, t: Fraction) -> Fraction:
    piece = Fraction(2) ** (exponent_of(t) - 3)
    start = t // piece * piece
    row = (FLOAT.bits(start) - FLOAT.bits(least)) >> 20
    return horner(table(name, FLOAT)[row], t - start, FLOAT)


def float_normal(key: Key, i: int) -> Fraction:
    word = key.word(32, i)
    negative = word >> 31
    t = abs(FLOAT.round(FLOAT.round(word - (negative << 32)) + Fraction(1, 2)))
    z = piecewise_cubic("normal", Fraction(1, 2), t)
    return -z if negative else z


def double_normal(key: Key, i: int) -> Fraction:
    v, w = key.word(64, i & ~1), key.word(64, i | 1)
    radius = Fraction(math.sqrt(log(unit(v | 1, DOUBLE), DOUBLE) * -2))
    sin, cos = steps(w >> 56, Fraction(w % 2**52, 2**52) - Fraction(1, 2), DOUBLE)
    return DOUBLE.round(radius * (sin if i % 2 else cos))


def normal(t: Format, mean: float, stddev: float) -> Reals:
    z = float_normal if t == FLOAT else double_normal
    m, s = t.round(Fraction(mean)), t.round(Fraction(stddev))
    return lambda key, i: t.fma(s, z(key, i), m)


def sobol_digits(point: int, dimension: int) -> int:
    """In the first two dimensions, whose direction numbers need no table."""
    digits, direction = 0, 2**31
    for k in range(32):
        digits ^= direction * ((point ^ point >> 1) >> k & 1)
        direction = direction >> 1 ^ direction * dimension
    return digits


def scrambled_sobol(key: Key, point: int, dimension: int) -> Fraction:
    """As a double, and so is the next."""
    digits = sobol_digits(point, dimension)
    tree, path, flips = key.item(SOBOL, dimension), f"{digits:032b}", 0
    for level in range(32):
        top = level - level % 7
        n, node = int("1" + path[:top], 2), int("1" + path[top:level], 2)
        flips = flips << 1 | tree.word(128, n) >> node & 1
    return Fraction(2 * (digits ^ flips) + 1, 2**33)


def linear_sobol(key: Key, point: int, dimension: int) -> Fraction:
    digits, child = sobol_digits(point, dimension), key.child(LINEAR_SCRAMBLE, 0)
    column, x = child.word(32, 2 * dimension) | 2**31, child.word(32, 2 * dimension + 1)
    for level in range(32):
        x ^= (column >> level) * (digits >> 31 - level & 1)
    return Fraction(2 * x + 1, 2**33)


def bridge(t: Format, mean: Fraction, normals: list[Fraction]) -> list[Fraction]:
    """The steps of a Brownian bridge."""
    splits = sorted(range(1, len(normals)), key=lambda step: -(step & -step))
    z = {step: t.round(x - mean) for step, x in zip([0, *splits], normals, strict=True)}

    def steps(start: int, length: int, value: Fraction) -> list[Fraction]:
        if length == 1:
            return [t.round(value + mean)]
        half = 2 ** ((length - 1).bit_length() - 1)
        shares = (t.round(Fraction(part, length)) for part in (half, length - half))
        c, s = (t.round(Fraction(math.sqrt(share))) for share in shares)
        earlier = t.fma(c, value, t.round(s * z[start + half]))
        later = t.fma(s, value, -t.round(c * z[start + half]))
        return steps(start, half, earlier) + steps(start + half, length - half, later)

    return steps(0, len(normals), z[0])


def tree_sum(leaves: list[Fraction], t: Format) -> Fraction:
    if len(leaves) == 1:
        return leaves[0]
    m = 1 << (len(leaves) - 1).bit_length() - 1
    return t.round(tree_sum(leaves[:m], t) + tree_sum(leaves[m:], t))


def stochastic_round(t: Format, key: Key, i: int, x: Fraction) -> Fraction:
    below = t.round_down(abs(x))
    gap = t.gap(abs(x))
    size = below + gap * bernoulli(float((abs(x) - below) / gap))(key, i)
    return size if x > 0 else -size
