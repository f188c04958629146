"""Permutations, races, alias tables, picks and resampling, as docs/bits.md defines them."""

import bisect
import itertools
from fractions import Fraction

from distributions import Integers, piecewise_cubic
from floats import DOUBLE, FLOAT, exponent_of
from functions import log
from keys import CATEGORICAL, RESAMPLE, SHUFFLE, TOP_K, Key, block

NEVER = 2**32 - 1


def shuffled(key: Key, n: int, i: int) -> int:
    bits = max((n - 1).bit_length(), 1)
    columns = 1 << (bits + 1) // 2
    rows = -(-n // columns)
    first, step, _ = key.child(SHUFFLE, n)

    def below(limit: int, x: int, j: int) -> int:
        x = (x * 0xD2511F53 + first + j * step) % 2**32
        flip = (first >> 32) + j * (step >> 32)
        return (x ^ x >> 16 ^ flip) * 0xCD9E8D57 % 2**32 * limit >> 32

    while True:
        row, column = divmod(i, columns)
        for r in range(max(3 + 63 // max(bits - 1, 2), 6)):
            row = (row + below(rows, column, 2 * r)) % rows
            column = (column + below(columns, row, 2 * r + 1)) % columns
        i = row * columns + column
        if i < n:
            return i


def race_word(key: Key, stream: int, i: int) -> int:
    return block(key.seed ^ TOP_K, key.subsequence, (stream << 62) + i // 4) >> i % 4 * 32 & NEVER


def exponential(key: Key, i: int) -> Fraction:
    word = race_word(key, 0, i)
    if word < 2**20:
        u = FLOAT.round(word << 32 | race_word(key, 1, i) | 1) / 2**64
        return FLOAT.fma(u / 2, u, u)
    x = FLOAT.round(word - (word >> 31 << 32))
    t = FLOAT.round(2 * x + 1)
    return piecewise_cubic("exponential", Fraction(1, 2**33), t if t > 0 else -t / 2**33)


def time(key: Key, i: int, weight: Fraction) -> int:
    if weight == 0:
        return NEVER
    e = exponent_of(weight)
    quotient = FLOAT.round(exponential(key, i) / FLOAT.round_down(weight / Fraction(2) ** e))
    return (FLOAT.bits(quotient) >> 3) + (1024 - e << 20)


def winners(key: Key, weights: list[Fraction]) -> list[int]:
    field = [(time(key, i, w), race_word(key, 2, i), i) for i, w in enumerate(weights) if w]
    return [i for _, _, i in sorted(field)]


def running_sums(weights: list[Fraction]) -> list[int]:
    scale = Fraction(2) ** (95 - exponent_of(max(weights)))
    sums = [0, *itertools.accumulate(int(w * scale) for w in weights)]
    s = sums[-1].bit_length() - 64
    return [x >> s for x in sums]


def masses(weights: list[Fraction]) -> list[int]:
    sums = running_sums(weights)
    return [b - a for a, b in itertools.pairwise((x << 63) // sums[-1] for x in sums)]


def resampled(key: Key, weights: list[Fraction], count: int) -> list[int]:
    sums = running_sums(weights)[1:]
    offset = key.child(RESAMPLE, 0).seed * sums[-1] >> 64
    return [bisect.bisect(sums, (sums[-1] * j + offset) // count) for j in range(count)]


def pick(key: Key, logits: list[Fraction], temperature: float) -> int:
    own = key._replace(seed=key.seed ^ CATEGORICAL)

    def rank(i: int) -> tuple[Fraction, int]:
        word = own.word(32, i) << 32 | next(own.further_words(32, i))
        rest = 2**64 - 1 - word
        near = DOUBLE.round(DOUBLE.round_down(Fraction(rest)) + Fraction(1, 2))
        e = DOUBLE.fma(
            rest % 2048 + Fraction(1, 2), -Fraction(1, 2**64), -log(near / 2**64, DOUBLE)
        )
        return -DOUBLE.fma(logits[i], Fraction(1 / temperature), -log(e, DOUBLE)), word

    return min(range(len(logits)), key=rank)


def alias_table(weights: list[Fraction]) -> Integers:
    m = (len(weights) - 1).bit_length()
    full = 2 ** (63 - m)
    kept = masses(weights) + [0] * (2**m - len(weights))
    alias = list(range(2**m))
    givers = iter([j for j, mass in enumerate(kept) if mass > full])
    giver = next(givers, 0)
    for i in [j for j, mass in enumerate(kept) if mass < full]:
        taker = i
        while kept[taker] < full:
            if kept[giver] <= full:
                giver = next(givers)
            alias[taker] = giver
            kept[giver] -= full - kept[taker]
            taker = giver

    def element(key: Key, i: int) -> int:
        high, bucket = divmod(key.word(32, i), 1 << m)
        low = next(key.further_words(32, i)) >> 1 if high == kept[bucket] >> 31 else 0
        return bucket if high << 31 | low < kept[bucket] else alias[bucket]

    return element
