"""log, exp and sincospi, as docs/bits.md defines them. Only the fitted numbers come from C++."""

import math
import re
from fractions import Fraction
from functools import cache
from pathlib import Path

from floats import Format, exponent_of

HEADERS = Path(__file__).resolve().parents[2] / "detail" / "math" / "tables"


def numbers_in(text: str) -> list[Fraction]:
    return [Fraction(float.fromhex(x)) for x in re.findall(r"-?0x[\da-f.]+p[-+]\d+", text)]


@cache
def table(name: str, t: Format) -> list[list[Fraction]]:
    lines = (HEADERS / f"{name}_table.hpp").read_text().splitlines()
    return [[t.round(x) for x in row] for row in map(numbers_in, lines) if row]


@cache
def coefficients(name: str, t: Format) -> list[Fraction]:
    text = (HEADERS / "coefficients.hpp").read_text()
    return numbers_in(re.findall(rf"constexpr {t.name} {name}\b(?:\[\])? = ([^;]*);", text)[0])


def horner(terms: list[Fraction], x: Fraction, t: Format) -> Fraction:
    return t.fma(horner(terms[1:], x, t), x, terms[0]) if terms[1:] else terms[0]


def beyond_linear(name: str, r: Fraction, t: Format) -> Fraction:
    return t.fma(t.round(r * r), horner(coefficients(name, t), r, t), r)


def log(x: Fraction, t: Format) -> Fraction:
    e = exponent_of(x / Fraction(363, 512))
    m = x / Fraction(2) ** e
    row = math.floor(256 * m - Fraction(363, 2) if m < 1 else 128 * m - Fraction(107, 2))
    v, log_of_inverse = table("log", t)[row]
    head = t.fma(e, coefficients("ln2", t)[0], log_of_inverse)
    return t.round(head + beyond_linear("log", t.fma(m, v, -1), t))


def exp(x: Fraction, t: Format) -> Fraction:
    ln2, ln2_rest, log2e = (coefficients(name, t)[0] for name in ("ln2", "ln2_rest", "log2e"))
    k = round(x * log2e)
    r = t.fma(k, -ln2_rest, t.fma(k, -ln2, x))
    return t.round(t.round(beyond_linear("exp", r, t) + 1) * Fraction(2) ** k)


def steps(k: int, d: Fraction, t: Format) -> tuple[Fraction, Fraction]:
    sin, cos = table("sincos", t)[k]
    q = t.round(d * d)
    s = t.round(d * horner(coefficients("sin", t), q, t))
    c = t.round(q * horner(coefficients("cos", t), q, t))
    return t.fma(cos, s, t.fma(sin, c, sin)), t.fma(-sin, s, t.fma(cos, c, cos))


def sincospi(x: Fraction, t: Format) -> tuple[Fraction, Fraction]:
    k = round(128 * x)
    return steps(k % 256, 128 * x - k, t)
