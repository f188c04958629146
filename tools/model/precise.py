"""The functions of docs/bits.md that compute in pairs, for finite arguments and results."""

from dataclasses import dataclass
from fractions import Fraction

from floats import Format, Number, exponent_of
from functions import coefficients, horner, log


@dataclass(frozen=True)
class Pair:
    t: Format
    high: Number
    low: Number = 0

    def __add__(self, other: "Pair") -> "Pair":
        t, highs = self.t, exact(self.high + other.high, self.t)
        return Pair(t, highs.high, t.round(t.round(self.low + other.low) + highs.low))

    def __mul__(self, other: "Pair") -> "Pair":
        t, highs = self.t, exact(self.high * other.high, self.t)
        low = t.fma(self.high, other.low, t.fma(self.low, other.high, highs.low))
        return Pair(t, highs.high, low)

    def rounded(self) -> Fraction:
        return self.t.round(self.high + self.low)


def exact(x: Number, t: Format) -> Pair:
    return Pair(t, t.round(x), t.round(x - t.round(x)))


def constant(name: str, t: Format) -> Fraction:
    return coefficients(name, t)[0]


def polynomial(name: str, x: Number, t: Format) -> Fraction:
    return horner(coefficients(name, t), Fraction(x), t)


def parts(x: Pair) -> tuple[Fraction, Pair]:
    """2^k and the excess."""
    t = x.t
    k = round(x.high * constant("log2e", t))
    r = exact(t.fma(k, -constant("ln2", t), x.high) + t.fma(k, -constant("ln2_rest", t), x.low), t)
    rest = t.fma(t.round(r.high**2), polynomial("exp", r.high, t), t.fma(r.low, r.high, r.low))
    return Fraction(2) ** k, Pair(t, r.high, rest)


def scaled_exp(x: Pair, factor: Number) -> Fraction:
    power, excess = parts(x)
    return x.t.round(x.t.round((Pair(x.t, 1) + excess).rounded() * factor) * power)


def log1p(x: Fraction, t: Format) -> Fraction:
    s = t.round(1 + x)
    return t.round(log(s, t) + (t.round(x - (s - 1)) if 0.5 < s < 2 else 0))


def expm1(x: Fraction, t: Format) -> Fraction:
    power, excess = parts(Pair(t, max(x, Fraction(-40))))
    return t.round((exact(1 - 1 / min(power, Fraction(2**64)), t) + excess).rounded() * power)


def tanh(x: Fraction, t: Format) -> Fraction:
    e = expm1(2 * min(abs(x), Fraction(20)), t)
    return t.round(e / t.round(e + 2)) * (-1 if x < 0 else 1)


def power(x: Fraction, y: Fraction, t: Format) -> Fraction:
    """For x above zero."""
    e = exponent_of(x / Fraction(181, 256))
    m = x / Fraction(2) ** e
    d = exact(m + 1, t)
    h = t.round((m - 1) / d.high)
    s = Pair(t, h, t.round(t.fma(-h, d.low, t.fma(-h, d.high, m - 1)) * t.round((1 - h) / 2)))
    q = s * s
    third = Pair(t, constant("third", t), constant("third_rest", t))
    half = s + s * q * (third + q * Pair(t, polynomial("atanh", q.high, t)))
    ln2 = Pair(t, constant("ln2", t), constant("ln2_rest", t))
    return scaled_exp((Pair(t, e) * ln2 + Pair(t, 2 * half.high, 2 * half.low)) * Pair(t, y), 1)


def small_erf(x: Fraction, t: Format) -> Fraction:
    return t.fma(x, polynomial("erf", t.round(x * x), t), x)


def tail(u: Fraction, exponent: Fraction, t: Format) -> Fraction:
    fitted = polynomial("tail", t.round(t.round(u - 4) / t.round(u + 4)), t)
    return scaled_exp(exact(exponent, t), t.round(fitted / t.round(u + Fraction(5, 4))))


def erf(x: Fraction, t: Format) -> Fraction:
    u = min(abs(x), Fraction(6))
    if u < 1:
        return small_erf(x, t)
    return t.fma(tail(t.round(u * constant("root2", t)), -u * u, t), -2, 1) * (-1 if x < 0 else 1)


def normal_cdf(z: Fraction, t: Format) -> Fraction:
    u = min(abs(z), Fraction(40))
    if u < 0.5:
        return t.round((small_erf(t.round(z * constant("root2", t) / 2), t) + 1) / 2)
    beyond = tail(u, -u * u / 2, t)
    return beyond if z < 0 else t.round(1 - beyond)
