"""Blocks, words and derived keys, as docs/bits.md defines them."""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

FOLD_IN, SPLIT, NEXT, ELEMENT, DRAWS, PCG, SOBOL, SHUFFLE, TOP_K = (
    math.isqrt(p << 128) % 2**64 for p in (2, 3, 5, 7, 11, 13, 17, 19, 23)
)
RMAT, UNIFORM_EDGES, NEIGHBORS, WALK, NEGATIVE_EDGES, TEXT, CATEGORICAL, RESAMPLE = (
    math.isqrt(p << 128) % 2**64 for p in (29, 31, 37, 41, 43, 47, 53, 59)
)
LINEAR_SCRAMBLE, LINK_NEGATIVES = (math.isqrt(p << 128) % 2**64 for p in (61, 67))


@cache
def block(seed: int, subsequence: int, n: int, rounds: int = 10) -> int:
    """The 16 bytes of a block as a little-endian number."""
    (x1, x0), (x3, x2), (k1, k0) = (divmod(x, 2**32) for x in (n, subsequence, seed))
    for _ in range(rounds):
        p_high, p_low = divmod(0xD2511F53 * x0, 2**32)
        q_high, q_low = divmod(0xCD9E8D57 * x2, 2**32)
        x0, x1, x2, x3 = q_high ^ x1 ^ k0, q_low, p_high ^ x3 ^ k1, p_low
        k0, k1 = (k0 + 0x9E3779B9) % 2**32, (k1 + 0xBB67AE85) % 2**32
    return x0 | x1 << 32 | x2 << 64 | x3 << 96


def philox8_block(seed: int, subsequence: int, n: int) -> int:
    return block(seed, subsequence, n, rounds=8)


def pcg32(seed: int, subsequence: int, offset: int) -> int:
    a, c = 6364136223846793005, 2 * subsequence + 1
    power = pow(a, offset, (a - 1) << 64)
    x = (power * ((seed + c) * a + c) + (power - 1) // (a - 1) * c) % 2**64
    folded = (x ^ x >> 18) >> 27 & 0xFFFFFFFF
    return (folded << 32 | folded) >> (x >> 59) & 0xFFFFFFFF


@cache
def pcg_block(seed: int, subsequence: int, n: int) -> int:
    segment, first = divmod(4 * n, 2**16)
    q, s = divmod(block(seed ^ PCG, subsequence, segment), 2**64)
    offset = q if segment == 0 else 0
    return sum(pcg32(s, q, offset + first + j) << 32 * j for j in range(4))


class Key(NamedTuple):
    seed: int
    subsequence: int
    engine: Callable[[int, int, int], int] = block

    def word(self, width: int, i: int) -> int:
        n, shift = divmod(i * width, 128)
        return self.engine(self.seed, self.subsequence, n) >> shift & (1 << width) - 1

    def child(self, constant: int, n: int) -> "Key":
        high, low = divmod(block(self.seed ^ constant, self.subsequence, n % 2**64), 2**64)
        return Key(low, high, self.engine)

    def with_text(self, text: bytes) -> "Key":
        digest = Key(len(text), 0)
        for first in range(0, len(text), 8):
            digest = digest.child(TEXT, int.from_bytes(text[first : first + 8], "little"))
        return self.child(TEXT, digest.seed).child(TEXT, digest.subsequence)

    def item(self, constant: int, i: int) -> "Key":
        seed, subsequence, engine = self.child(constant, 0)
        return Key(seed, (subsequence + i) % 2**64, engine)

    def further_words(self, width: int, i: int) -> Iterator[int]:
        private = self.item(ELEMENT, i)
        return (private.word(width, j) for j in itertools.count())
