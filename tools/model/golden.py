"""Write tests/random/golden.txt from the model. Needs only the standard library."""

import argparse
import itertools
import sys
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

import distributions as d
import graphs
import link_batches
import precise
import sampling
from floats import BFLOAT16, DOUBLE, FLOAT, HALF, Format
from functions import exp, log, sincospi
from keys import DRAWS, ELEMENT, FOLD_IN, NEXT, SPLIT, Key, pcg_block, philox8_block

PATH = Path(__file__).resolve().parents[2] / "tests" / "random" / "golden.txt"
KEY = Key(0x0123456789ABCDEF, 0xFEDCBA9876543210)
LENGTH = 5000
HEADING = """\
# Written by tools/model/golden.py from docs/bits.md. A line, once released, never changes.
# name: the bits of up to four values, then a hash of all; the golden tests have the cases."""


def line(name: str, values: list[int]) -> str:
    digest = 0xCBF29CE484222325
    for value in values:
        digest = (digest ^ value) * 0x100000001B3 % 2**64
        digest ^= digest >> 32
    return f"{name}: " + " ".join(f"{x:x}" for x in [*values[:4], digest])


def ranges(name: str, word_width: int) -> Iterator[tuple[str, range]]:
    """From the first element, and from an odd one across block 2^32."""
    for place, start in ("first", 0), ("far", (128 // word_width << 32) - 2501):
        yield f"{name} {place}", range(start, start + LENGTH)


def integers(name: str, width: int, word_width: int, element: d.Integers) -> Iterator[str]:
    for label, indices in ranges(name, word_width):
        yield line(label, [element(KEY, i) % 2**width for i in indices])


def reals(name: str, t: Format, element: d.Reals) -> Iterator[str]:
    for label, indices in ranges(f"{name} {t.name}", max(t.width, 32)):
        values = [element(KEY, i) for i in indices]
        yield line(label, [t.bits(x) for x in values])
        if t.width >= 32:
            total = d.tree_sum([t.round(x * x) for x in values], t)
            yield line(f"{label} sum of squares", [t.bits(total)])


def functions(t: Format) -> Iterator[str]:
    x = [d.uniform(t, 0, 64)(KEY, i) for i in range(LENGTH)]
    yield line(f"log {t.name}", [t.bits(log(v, t)) for v in x])
    yield line(f"exp {t.name}", [t.bits(exp(t.round(v - 32), t)) for v in x])
    for column, name in enumerate(("sinpi", "cospi")):
        yield line(f"{name} {t.name}", [t.bits(sincospi(v, t)[column]) for v in x])


def precise_functions(t: Format) -> Iterator[str]:
    # Cubes, so that many are small.
    u = [d.uniform(t, -2, 2)(KEY, i) for i in range(1000)]
    x = [t.round(t.round(v * v) * v) for v in u]
    for f in precise.expm1, precise.tanh, precise.erf, precise.normal_cdf:
        yield line(f"{f.__name__} {t.name}", [t.bits(f(v, t)) for v in x])
    above = [v / 8 if v < 0 else v for v in x]
    yield line(f"log1p {t.name}", [t.bits(precise.log1p(v, t)) for v in above])
    powers = [precise.power(abs(v), t.round(w * 3 / 2), t) for v, w in zip(x, u, strict=True)]
    yield line(f"pow {t.name}", [t.bits(v) for v in powers])


def samples() -> Iterator[str]:
    for n in 2, 7, 100, 4097, 2**28, 10**12, 2**63:
        yield line(f"shuffle {n}", [sampling.shuffled(KEY, n, i) for i in range(min(n, 500))])
    # Zeros, and sixteen octaves.
    words = [KEY.word(32, i) for i in range(4 * LENGTH)]
    weights = [Fraction((w >> 8 >> w % 16) * (w % 7 != 0)) for w in words]
    yield line("race times", [sampling.time(KEY, i, w) for i, w in enumerate(weights)])
    for n, k in (300, 100), (len(weights), LENGTH):
        yield line(f"weighted sample {n}", sampling.winners(KEY, weights[:n])[:k])
        draw = sampling.alias_table(weights[:n])
        yield line(f"alias table {n}", [draw(KEY.child(FOLD_IN, 0), i) for i in range(10**5)])


def rows() -> Iterator[str]:
    def floats(a: float, b: float, n: int) -> list[Fraction]:
        return [d.uniform(FLOAT, a, b)(KEY, i) for i in range(n)]

    logits = floats(-4, 4, 3000)
    for columns in 3, 100:
        each = enumerate(logits[i : i + columns] for i in range(0, 3000, columns))
        picks = [sampling.pick(KEY.child(FOLD_IN, r), row, 0.7) for r, row in each]
        yield line(f"categorical {columns}", picks)
    yield line("systematic resample", sampling.resampled(KEY, floats(0, 1, 300), 1001))
    other = KEY.child(FOLD_IN, 1)
    # On both sides of the least normal half.
    small = floats(2**-20, 2**-13, LENGTH)
    for t in HALF, BFLOAT16:
        rounded = [d.stochastic_round(t, other, i, x) for i, x in enumerate(logits + small)]
        yield line(f"stochastic round {t.name}", [t.bits(x) for x in rounded])


def edges() -> Iterator[str]:
    def ends(name: str, pairs: list[graphs.Edge]) -> str:
        return line(name, [end for pair in pairs for end in pair])

    usual = [graphs.GRAPH_500]
    varied = [(0.0, 0.0, 0.0, 1.0), (0.25, 0.75, 0.0, 0.0), (0.1, 0.2, 0.3, 0.4)]
    first, far = range(1000), range(2**32 - 301, 2**32 + 300)
    yield ends("rmat 24", [graphs.rmat(KEY, i, usual * 24, 24, 24) for i in first])
    yield ends("rmat 63 by 40", [graphs.rmat(KEY, i, varied * 21, 63, 40) for i in far])
    pcg = KEY._replace(engine=pcg_block)
    yield ends("pcg rmat 24", [graphs.rmat(pcg, i, usual * 24, 24, 24) for i in first])
    plain = [graphs.rmat(KEY, i, usual * 9, 5, 9) for i in first]
    yield ends("rmat scrambled", [graphs.scrambled(KEY, edge, 5, 9) for edge in plain])
    yield ends("uniform edges", [graphs.uniform_edge(KEY, i, 1000, 10**9) for i in far])


def graph_samples() -> Iterator[str]:
    pairs = [graphs.rmat(KEY, i, [graphs.GRAPH_500] * 7, 7, 7) for i in range(LENGTH)]
    words = (KEY.word(32, i) for i in range(LENGTH))
    weights = [(w >> 8 >> w % 16) * (w % 7 != 0) for w in words]
    negatives = itertools.islice(graphs.negative_edges(KEY, 128, set(pairs)), 500)
    yield line("negative edges", [end for pair in negatives for end in pair])
    for kind, by in ("uniform", None), ("weighted", weights):
        graph = graphs.Graph(128, pairs, by)
        for how, replace in ("without", False), ("with", True):
            batch = graphs.neighbors(KEY, graph, [0, 99, 0, 127, 64], [9, 3, -1], replace)
            yield line(f"{kind} neighbors {how} replacement", batch)
        for name, bias in {
            "walks": (0.0, 1.0, 1.0),
            "node2vec": (0.1, 0.5, 2.0),
            "node2vec back": (0.0, 0.001, 0.7),
            "node2vec far": (0.0, 3.0, 0.0001),
        }.items():
            starts = ((i % 128, 5 + i // 128) for i in range(200))
            paths = (graphs.walk(KEY, graph, v, number, 10, *bias) for v, number in starts)
            yield line(f"{kind} {name}", [v % 2**32 for path in paths for v in path])


def link_samples() -> Iterator[str]:
    pairs = [graphs.rmat(KEY, i, [graphs.GRAPH_500] * 7, 7, 7) for i in range(LENGTH)]
    words = [KEY.word(32, i) for i in range(LENGTH)]
    times, types = [w % 101 - 50 for w in words], [w % 3 for w in words]
    # The latest edges outweigh the others by far.
    weights = [(w >> 8 >> w % 16) * (w % 7 != 0) << 70 * (w % 101 > 98) for w in words]
    for name, by, replace, most_recent in (
        ("uniform", None, False, False),
        ("uniform with replacement", None, True, False),
        ("weighted", weights, False, False),
        ("weighted with replacement", weights, True, False),
        ("most recent", None, False, True),
    ):
        rules = link_batches.Rules(times, types, [[4, 2], [0, 1], [-1, 0]], replace, most_recent)
        graph = graphs.Graph(128, pairs, by)
        batch = link_batches.link_batch(KEY, graph, pairs[:6], range(-40, 60, 18), 2, rules)
        yield line(f"links {name}", batch)
    # Ever more of the edges from a few vertices.
    rules = link_batches.Rules(times, types, [[], [], []], False, False)
    graph, few = graphs.Graph(128, pairs, None), [pair for pair in pairs if pair[0] % 32 == 7]
    batches = (
        link_batches.link_batch(KEY, graph, few[:n], [20] * n, 1, rules) for n in range(3, 43, 3)
    )
    yield line("links that share their sources", [x for batch in batches for x in batch])
    born = [v * 37 % 128 for v in range(128)]
    batch = link_batches.link_batch(KEY, graph, few[:24], range(2, 50, 2), 9, rules, born)
    yield line("links among the vertices that exist", batch)


def lines() -> Iterator[str]:
    yield HEADING
    yield line(
        "fold_in", [*KEY.child(FOLD_IN, 7)[:2], *KEY.child(FOLD_IN, -1).child(FOLD_IN, 2**40)[:2]]
    )
    yield line("split", [x for j in range(3) for x in KEY.child(SPLIT, j)[:2]])
    yield line("next", [x for j in range(3) for x in KEY.child(NEXT, j)[:2]])
    yield line("element_engine", [KEY.item(ELEMENT, 2**60).word(32, j) for j in range(9)])
    draw = d.uniform_int(32, 0, 3 * 10**9)
    yield line("draws", [draw(KEY.item(DRAWS, 2**60), j) for j in range(99)])

    for width in 8, 16, 32, 64:
        yield from integers(f"bits {width}", width, width, d.bits(width))
    yield from integers("uniform_int 8", 8, 32, d.uniform_int(32, -100, 30))
    yield from integers("uniform_int 32", 32, 32, d.uniform_int(32, -(10**9), 2 * 10**9))
    yield from integers("uniform_int 64", 64, 64, d.uniform_int(64, -5 * 10**18, 5 * 10**18))
    yield from integers("uniform_index 64", 64, 64, d.uniform_int(64, 0, 1000002))
    yield from integers("bernoulli", 8, 16, d.bernoulli(0.3))
    # Element 0 ties with this p on its first word, whichever way it then goes.
    for eighths in 1, 7:
        p = (KEY.word(16, 0) + eighths / 8) / 2**16
        yield from integers(f"bernoulli tied {eighths}", 8, 16, d.bernoulli(p))
    for t in HALF, BFLOAT16:
        yield from reals("uniform", t, d.uniform(t, -1, 3))
    for t in FLOAT, DOUBLE:
        yield from reals("unit", t, d.uniform(t, 0, 1))
        yield from reals("uniform", t, d.uniform(t, -1.7, 2.9))
        yield from reals("narrow uniform", t, d.uniform(t, 1000, 1001))
        yield from reals("standard normal", t, d.normal(t, 0, 1))
        yield from reals("normal", t, d.normal(t, 0.3, 1.7))
        yield from functions(t)

    pcg = KEY._replace(engine=pcg_block)
    unit = d.uniform(FLOAT, 0, 1)
    yield from reals("pcg unit", FLOAT, lambda _, i: unit(pcg, i))
    yield from integers("pcg uniform_int 32", 32, 32, lambda _, i: draw(pcg, i))
    yield line("pcg draws", [draw(pcg.item(DRAWS, 2**60), j) for j in range(99)])
    eight = KEY._replace(engine=philox8_block)
    normal = d.normal(FLOAT, 0, 1)
    yield from reals("philox8 standard normal", FLOAT, lambda _, i: normal(eight, i))
    yield from integers("philox8 uniform_int 32", 32, 32, lambda _, i: draw(eight, i))
    yield line("philox8 draws", [draw(eight.item(DRAWS, 2**60), j) for j in range(99)])
    children = eight.child(FOLD_IN, 7), eight.child(SPLIT, 1), eight.child(NEXT, 0)
    yield line("philox8 derived keys", [child.word(32, 0) for child in children])
    points = [d.scrambled_sobol(KEY, *divmod(6 * 10**9 + i, 2)) for i in range(500)]
    yield line("scrambled sobol", [DOUBLE.bits(x) for x in points])
    yield from samples()
    yield from edges()
    yield from graph_samples()
    for t in FLOAT, DOUBLE:
        yield from precise_functions(t)
    texts = "", "dropout", "encoder.", "encoder.layers.11.größe", "a\0"
    yield line("fold_in text", [x for text in texts for x in KEY.with_text(text.encode())[:2]])
    yield from rows()
    points = [d.linear_sobol(KEY, *divmod(6 * 10**9 + i, 2)) for i in range(500)]
    yield line("linearly scrambled sobol", [DOUBLE.bits(x) for x in points])
    for t in FLOAT, DOUBLE:
        normals = [d.normal(t, 0.25, 2)(KEY.item(DRAWS, 9), j) for j in range(3, 103)]
        steps = d.bridge(t, Fraction(1, 4), normals)
        yield line(f"bridge {t.name}", [t.bits(x) for x in steps])
    yield from link_samples()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    check = parser.parse_args().check
    text = "\n".join(lines()) + "\n"
    if not check:
        PATH.write_text(text)
    elif PATH.read_text() != text:
        sys.exit(f"{PATH} differs from the model")


if __name__ == "__main__":
    main()
