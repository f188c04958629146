"""IEEE 754 arithmetic, done exactly on fractions and then rounded."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

Number = Fraction | int


def exponent_of(x: Fraction) -> int:
    """floor(log2(|x|))"""
    e = x.numerator.bit_length() - x.denominator.bit_length()
    return e if abs(x) >= Fraction(2) ** e else e - 1


@dataclass(frozen=True)
class Format:
    name: str
    width: int
    fraction: int

    def least_exponent(self) -> int:
        return 2 - (1 << (self.width - self.fraction - 2))

    def binade(self, x: Fraction) -> int:
        return max(exponent_of(x), self.least_exponent()) if x else self.least_exponent()

    def gap(self, x: Fraction) -> Fraction:
        return Fraction(2) ** (self.binade(x) - self.fraction)

    def round(self, x: Number, to_integer: Callable[[Fraction], int] = round) -> Fraction:
        gap = self.gap(Fraction(x))
        return to_integer(x / gap) * gap

    def round_down(self, x: Fraction) -> Fraction:
        return self.round(x, math.floor)

    def before(self, x: Fraction) -> Fraction:
        return self.round_down(x - self.gap(x) / 4)

    def fma(self, a: Number, b: Number, c: Number) -> Fraction:
        return self.round(a * b + c)

    def bits(self, x: Fraction) -> int:
        binades = self.binade(x) - self.least_exponent()
        return (x < 0) << (self.width - 1) | (binades << self.fraction) + int(abs(x) / self.gap(x))


HALF = Format("half", 16, 10)
BFLOAT16 = Format("bfloat16", 16, 7)
FLOAT = Format("float", 32, 23)
DOUBLE = Format("double", 64, 52)
