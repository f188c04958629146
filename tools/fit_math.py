"""Fit the polynomials and tables of thrand::math and write them to detail/math/tables/.

The results are part of the bits that thrand promises: `--check` fails if the headers differ from
what this script computes. Needs mpmath.
"""

import argparse
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from mpmath import mp, mpf

mp.prec = 200
FOLDER = Path(__file__).resolve().parent.parent / "detail" / "math" / "tables"
DIGITS = {"float": 24, "double": 53}


def rounded(x: mpf, ctype: str) -> mpf:
    with mp.workprec(DIGITS[ctype]):
        return +x


def literal(x: mpf, ctype: str) -> str:
    mantissa, exponent = float(rounded(x, ctype)).hex().split("p")
    return f"{mantissa.rstrip('0').rstrip('.')}p{exponent}{'f' if ctype == 'float' else ''}"


def literals(values: Iterable[mpf], ctype: str) -> str:
    return ", ".join(literal(x, ctype) for x in values)


def wrapped(values: list[mpf], ctype: str) -> str:
    return ",\n       ".join(literals(values[i : i + 4], ctype) for i in range(0, len(values), 4))


def fit(f: Callable[[mpf], mpf], low: mpf, high: mpf, terms: int) -> list[mpf]:
    """Interpolate at Chebyshev nodes, which is close to minimax. Constant term first."""
    return list(reversed(mp.chebyfit(f, [low, high], terms)))


def series(coefficient: Callable[[int], mpf]) -> Callable[[mpf], mpf]:
    """A power series, for quotients whose closed form cancels at zero."""
    return lambda x: mp.fsum(coefficient(k) * x**k for k in range(40))


def scaled_tail(q: mpf) -> mpf:
    t = 4 * (1 + q) / (1 - q)
    return (t + 1.25) * mp.exp(t**2 / 2) * mp.ncdf(-t)


def polynomials() -> list[str]:
    step = mp.pi / 128
    log_range = mpf(2) ** -8 * mpf("1.001")
    exp_range = mp.log(2) / 2 * mpf("1.001")
    quarter = mpf(1) / 4
    # name, meaning, function, interval, and the number of terms in float and in double
    fits = [
        (
            "log",
            "(log(1 + r) - r) / r^2",
            series(lambda k: mpf(-1) ** (k + 1) / (k + 2)),
            (-log_range, log_range),
            (2, 5),
        ),
        (
            "exp",
            "(exp(r) - 1 - r) / r^2",
            series(lambda k: 1 / mp.factorial(k + 2)),
            (-exp_range, exp_range),
            (5, 10),
        ),
        (
            "sin",
            "sin(pi d / 128) / d, in d^2",
            series(lambda k: (-1) ** k * step ** (2 * k + 1) / mp.factorial(2 * k + 1)),
            (0, quarter),
            (2, 3),
        ),
        (
            "cos",
            "(cos(pi d / 128) - 1) / d^2, in d^2",
            series(lambda k: (-1) ** (k + 1) * step ** (2 * k + 2) / mp.factorial(2 * k + 2)),
            (0, quarter),
            (1, 3),
        ),
        (
            "atanh",
            "(atanh(s) - s - s^3 / 3) / s^5, in s^2",
            series(lambda k: mpf(1) / (2 * k + 5)),
            (0, (mpf(75) / 437) ** 2),
            (4, 8),
        ),
        (
            "erf",
            "erf(x) / x - 1, in x^2",
            series(lambda k: 2 / mp.sqrt(mp.pi) * (-1) ** k / mp.fac(k) / (2 * k + 1) - (k == 0)),
            (0, 1),
            (7, 13),
        ),
        (
            "tail",
            "(t + 1.25) exp(t^2 / 2) normal_cdf(-t), in (t - 4) / (t + 4)",
            scaled_tail,
            (mpf(-7) / 9, mpf(9) / 11),
            (11, 24),
        ),
    ]
    lines = ["// Polynomials have their constant term first.", "template <class T>"]
    lines += ["struct coefficients;"]
    for column, ctype in enumerate(DIGITS):
        ln2, third = rounded(mp.log(2), ctype), rounded(mpf(1) / 3, ctype)
        constants = {
            "ln2": ln2,
            "ln2_rest": mp.log(2) - ln2,
            "log2e": 1 / mp.log(2),
            "third": third,
            "third_rest": mpf(1) / 3 - third,
            "root2": mp.sqrt(2),
        }
        lines += ["", "template <>", f"struct coefficients<{ctype}> {{"]
        for name, x in constants.items():
            lines += [f"  static constexpr {ctype} {name} = {literal(x, ctype)};"]
        for name, meaning, f, (low, high), terms in fits:
            values = fit(f, low, high, terms[column])
            lines += [f"  // {meaning}", f"  static constexpr {ctype} {name}[] = {{"]
            lines += [
                f"      {literals(values[i : i + 3], ctype)}," for i in range(0, len(values), 3)
            ]
            lines += ["  };"]
        lines += ["};"]
    return lines


def table(name: str, meaning: str, ctype: str, rows: list[list[mpf]]) -> list[str]:
    return [
        *(f"// {line}" for line in meaning.split("\n")),
        f"struct {name} {{",
        f"  static constexpr {ctype} rows[{len(rows)}][{len(rows[0])}] = {{",
        *(f"      {{{wrapped(row, ctype)}}}," for row in rows),
        "  };",
        "};",
    ]


def log_table() -> list[str]:
    centres = [1 + mpf(i) / (256 if i < 0 else 128) for i in range(-74, 54)]
    inverses = [rounded(1 / c, "float") for c in centres]
    meaning = (
        "{v, -log(v)}, where v is the float nearest to 1 / c, and c runs through the 128 numbers\n"
        "with 8 significant bits from 182 / 256 to 181 / 128."
    )
    return table("log_table", meaning, "double", [[v, -mp.log(v)] for v in inverses])


def sincos_table() -> list[str]:
    rows = [[mp.sinpi(mpf(k) / 128), mp.cospi(mpf(k) / 128)] for k in range(256)]
    return table("sincos_table", "{sin, cos} of pi k / 128.", "double", rows)


def cubic(f: Callable[[mpf], mpf], start: mpf, width: mpf) -> list[mpf]:
    """In the distance from the start."""
    return [c / width**k for k, c in enumerate(fit(lambda x: f(start + x * width), 0, 1, 4))]


def cubics(f: Callable[[mpf], mpf], exponents: range) -> list[list[mpf]]:
    """Eight for each binade."""
    widths = [mpf(2) ** (exponent - 3) for exponent in exponents]
    return [cubic(f, (8 + k) * width, width) for width in widths for k in range(8)]


def normal_table() -> list[str]:
    def quantile(t: mpf) -> mpf:
        return mp.sqrt(2) * mp.erfinv(t / 2**31 - 1)

    rows = cubics(quantile, range(-1, 31))
    # The last 64 words before the median round to t = 2^31. They get their own mean, not zero.
    rows.append([quantile(mpf(2**31 - 32)), mpf(0), mpf(0), mpf(0)])
    meaning = (
        "The normal quantile of t / 2^32, for t from 1/2 to 2^31. Each binade of t is cut into 8\n"
        "pieces, and a row is a cubic in the distance from the start of its piece."
    )
    return table("normal_table", meaning, "float", rows)


def exponential_table() -> list[str]:
    median = [[mp.log(2), mpf(0), mpf(0), mpf(0)]]
    rows = cubics(lambda t: -mp.log(t), range(-33, -1)) + 8 * median
    rows += cubics(lambda t: -mp.log1p(-t / 2**33), range(32)) + median
    meaning = (
        "-log(t) for t from 2^-33 to 1/2, then -log(1 - t / 2^33) for t from 1 to 2^32.\n"
        "Pieces and rows are as in normal_table."
    )
    return table("exponential_table", meaning, "float", rows)


def quantile_table() -> list[str]:
    def ratio(w: mpf) -> mpf:
        x = mp.sqrt(-mp.expm1(-w))
        log_tail = -w - mp.log1p(x)
        y = mp.findroot(lambda y: mp.log(mp.erfc(y)) - log_tail, mp.sqrt(w))
        return mp.sqrt(2) * y / x

    def piece(centre: mpf, reach: mpf, terms: int) -> list[mpf]:
        scaled = fit(lambda x: ratio(centre + x * reach - 4), -1, 1, terms)
        return [c / reach**k for k, c in enumerate(scaled)]

    meaning = (
        "The normal quantile of p over 2 p - 1, as a function of t = 4 - log(4 p (1 - p)). Each\n"
        "binade of t is cut in two, and a row is a polynomial in the distance from its middle."
    )
    lines = []
    for ctype, binades, terms in ("float", 5, 8), ("double", 8, 16):
        reaches = [mpf(2) ** exponent for exponent in range(binades)]
        rows = [piece(k * reach, reach, terms) for reach in reaches for k in (5, 7)]
        lines += table(f"{ctype}_quantile_table", meaning, ctype, rows)
    return lines


def stirling_table() -> list[str]:
    def error(k: int) -> mpf:
        return mp.loggamma(k + 1) - (k + 0.5) * mp.log(max(k, 1)) + k - mp.log(2 * mp.pi) / 2

    meaning = "log(k!) - (k + 1/2) log(k) + k - log(2 pi) / 2, with log(0) read as 0."
    return table("stirling_table", meaning, "double", [[error(k)] for k in range(16)])


def header(body: list[str]) -> str:
    top = ["// Written by tools/fit_math.py. These numbers are frozen: see docs/bits.md."]
    top += ["#pragma once", "", "namespace thrand::detail {", "", "// clang-format off"]
    return "\n".join([*top, *body, "// clang-format on", "", "}  // namespace thrand::detail", ""])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    check = parser.parse_args().check
    parts = {
        "coefficients": polynomials,
        "log_table": log_table,
        "sincos_table": sincos_table,
        "normal_table": normal_table,
        "exponential_table": exponential_table,
        "quantile_table": quantile_table,
        "stirling_table": stirling_table,
    }
    for name, make in parts.items():
        path, text = FOLDER / f"{name}.hpp", header(make())
        if not check:
            path.write_text(text)
        elif path.read_text() != text:
            sys.exit(f"{path} differs from the fit")


if __name__ == "__main__":
    main()
