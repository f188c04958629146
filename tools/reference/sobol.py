"""Write Joe and Kuo's table as a header, and SciPy's Sobol points as lines for the tests."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import numpy as np
from scipy.stats import qmc

ROOT = Path(__file__).resolve().parents[2]
DIMENSIONS = 21201  # every primitive polynomial up to degree 18
HEADER = """\
// Written by tools/reference/sobol.py. These numbers are frozen: see docs/bits.md.
//
// The set new-joe-kuo-6.21201, from S. Joe and F. Y. Kuo, "Constructing Sobol sequences with better
// two-dimensional projections", SIAM J. Sci. Comput. 30 (2008).
// Copyright (c) 2008, Frances Y. Kuo and Stephen Joe, under the BSD-style licence in NOTICE.
#pragma once

#include <thrand/detail/iterators/sobol/seed.hpp>

namespace thrand::detail {{

// clang-format off
inline constexpr sobol_seeds<{count}> joe_kuo{{{{
{rows}
}}}};
// clang-format on

}}  // namespace thrand::detail
"""


def packed(polynomial: int, initial: Iterable[int]) -> str:
    """The words of a sobol_seed, which detail/iterators/sobol/seed.hpp describes."""
    bits = polynomial
    for k, m in enumerate(initial):
        bits |= m >> 1 << 19 + k * (k - 1) // 2
    return ",".join(hex(bits >> 64 * word & 2**64 - 1) for word in range(3))


def write_header() -> None:
    table = np.load(str(files("scipy.stats") / "_sobol_direction_numbers.npz"))
    seeds = zip(table["poly"].tolist(), table["vinit"].tolist(), strict=True)
    rows = [f"{{{packed(*seed)}}}," for seed in seeds]
    text = HEADER.format(count=DIMENSIONS, rows="\n".join(rows))
    (ROOT / "detail" / "iterators" / "sobol" / "joe_kuo.hpp").write_text(text)


def write_lines() -> None:
    """Each line is a point, and the sum over dimensions d of (d + 1) times its 32 digits."""
    engine = qmc.Sobol(DIMENSIONS, scramble=False, bits=32)
    points = dict(enumerate(engine.random(64) * 2**32))
    engine.fast_forward(1_000_003 - 64)
    points[1_000_003] = engine.random(1)[0] * 2**32
    # Too far for fast_forward. Point 2^(k + 1) - 1 is direction number k alone, and point
    # 0xaaaaaaaa the XOR of all.
    points |= {2 ** (k + 1) - 1: engine._sv[:, k] for k in range(6, 32)}
    points[0xAAAAAAAA] = np.bitwise_xor.reduce(engine._sv, axis=1)
    lines = ["# Written by tools/reference/sobol.py from SciPy."]
    for n, digits in sorted(points.items()):
        lines.append(f"{n} {sum((d + 1) * int(x) for d, x in enumerate(digits))}")
    (ROOT / "tests" / "random" / "sobol.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    write_header()
    write_lines()
