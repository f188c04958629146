"""Random edges, neighbour samples and walks, as docs/bits.md defines them."""

import bisect
import itertools
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from distributions import uniform_int
from floats import DOUBLE
from keys import NEGATIVE_EDGES, NEIGHBORS, RMAT, UNIFORM_EDGES, WALK, Key, block
from sampling import shuffled, winners

Edge = tuple[int, int]
Quadrants = tuple[float, float, float, float]
GRAPH_500 = (0.57, 0.19, 0.19, 0.05)


@cache
def columns(chances: Quadrants) -> list[tuple[int, int, int]]:
    """For each: its share, its own quadrant and its alias."""
    sums = list(itertools.accumulate(chances))
    bounds = [0, *(math.floor(x / sums[3] * 2**32 + 0.5) for x in sums)]
    masses = {q: bounds[q + 1] - bounds[q] for q in range(4)}
    table = []
    while masses:
        own, alias = min(masses, key=masses.__getitem__), max(masses, key=masses.__getitem__)
        table.append((masses[own], own, alias))
        masses[alias] -= 2**30 - masses[own]
        del masses[own]
    return table


def rmat(key: Key, i: int, levels: Sequence[Quadrants], scale: int, target_scale: int) -> Edge:
    def bit(level: int, t: int) -> int:
        h, (j, word) = level // 32, divmod(t, 4)
        child, n = (j, i) if h == 0 and j < 3 else (3, 16 * i + 8 * h + j)
        return key.child(RMAT, child).word(32, 4 * n + word) >> 31 - level % 32 & 1

    source = target = 0
    for level, chances in enumerate(levels):
        share, own, alias = columns(chances)[bit(level, 0) + 2 * bit(level, 1)]
        keeps = next((share >> 31 - t & 1 for t in range(2, 32) if bit(level, t)), 0)
        quadrant = own if keeps else alias
        source, target = 2 * source + quadrant // 2, 2 * target + quadrant % 2
    return source >> len(levels) - scale, target >> len(levels) - target_scale


def scrambled(key: Key, edge: Edge, scale: int, target_scale: int) -> Edge:
    names = key.child(RMAT, 3)
    return shuffled(names, 1 << scale, edge[0]), shuffled(names, 1 << target_scale, edge[1])


def uniform_edge(key: Key, i: int, sources: int, targets: int) -> Edge:
    def end(which: int, n: int) -> int:
        return uniform_int(64, 0, n - 1)(key.child(UNIFORM_EDGES, which), i)

    return end(0, sources), end(1, targets)


def negative_edges(key: Key, vertices: int, edges: set[Edge]) -> Iterator[Edge]:
    child, cells = key.child(NEGATIVE_EDGES, 0), vertices * vertices
    pairs = (divmod(shuffled(child, cells, x), vertices) for x in range(cells))
    return (pair for pair in pairs if pair not in edges and pair[0] != pair[1])


class Arc(NamedTuple):
    target: int
    id: int
    weight: int
    mass: int


def with_masses(row: list[Arc]) -> list[Arc]:
    top = max(arc.weight for arc in row).bit_length()
    bits = 63 - len(row).bit_length()
    return [a._replace(mass=a.weight and max(a.weight << bits >> top, 1)) for a in row]


class Graph:
    def __init__(self, vertices: int, edges: list[Edge], weights: list[int] | None) -> None:
        self.weighted = weights is not None
        self.rows: list[list[Arc]] = [[] for _ in range(vertices)]
        for i, (source, target) in enumerate(edges):
            self.rows[source].append(Arc(target, i, weights[i] if weights else 1, 1))
        for row in self.rows:
            row.sort()
            if self.weighted and row:
                row[:] = with_masses(row)

    def draw(self, row: list[Arc], x: int) -> Arc | None:
        if not self.weighted and x * len(row) % 2**64 < 2**64 % len(row):
            return None
        return owner(row, x)


def owner(arcs: list[Arc], x: int) -> Arc:
    sums = list(itertools.accumulate(arc.mass for arc in arcs))
    return arcs[bisect.bisect_right(sums, x * sums[-1] >> 64)]


def attempt(key: Key, n: int, t: int) -> tuple[int, int]:
    y, x = divmod(block(key.seed, key.subsequence, n << 32 | t), 1 << 64)
    return x, y


def sample(key: Key, graph: Graph, row: list[Arc], fanout: int, replace: bool) -> list[Arc]:
    drawable = [arc for arc in row if arc.mass]
    if fanout == -1 or not drawable or (not replace and len(drawable) <= fanout):
        return drawable
    if replace:
        return [
            next(filter(None, (graph.draw(row, attempt(key, j, t)[0]) for t in itertools.count())))
            for j in range(fanout)
        ]
    if graph.weighted:
        return [row[j] for j in winners(key, [Fraction(arc.weight) for arc in row])[:fanout]]
    return [row[shuffled(key, len(row), j)] for j in range(fanout)]


def neighbors(
    key: Key, graph: Graph, seeds: list[int], fanouts: list[int], replace: bool
) -> list[int]:
    """The vertices, sources, targets and edge ids, one after another."""
    edges: list[tuple[int, Arc]] = []
    reached = seeds
    for hop, fanout in enumerate(fanouts):
        seed, subsequence, _ = key.child(NEIGHBORS, hop)
        drawn = [
            (v, arc)
            for v in dict.fromkeys(reached)
            for arc in sample(Key(seed, subsequence + v), graph, graph.rows[v], fanout, replace)
        ]
        edges += drawn
        reached = [arc.target for _, arc in drawn]
    vertices = list(dict.fromkeys([*seeds, *(arc.target for _, arc in edges)]))
    return [
        *vertices,
        *(vertices.index(v) for v, _ in edges),
        *(vertices.index(arc.target) for _, arc in edges),
        *(arc.id for _, arc in edges),
    ]


def below(y: int, x: float) -> bool:
    return y < min(math.floor(Fraction(x) * 2**64), 2**64 - 1)


def unit(y: int) -> float:
    return math.ldexp(y >> 11, -53)


def fma(mass: int, factor: float, addend: float) -> float:
    return float(DOUBLE.fma(Fraction(float(mass)), Fraction(factor), Fraction(addend)))


def biased_step(key: Key, n: int, graph: Graph, previous: int, v: int, p: float, q: float) -> int:
    row, near = graph.rows[v], {arc.target for arc in graph.rows[previous]}

    def kind(arc: Arc) -> int:
        return 0 if arc.target == previous else 1 if arc.target in near else 2

    kinds = [[arc for arc in row if kind(arc) == k] for k in range(3)]
    masses = [sum(arc.mass for arc in arcs) for arcs in kinds]
    divisors, m, back = (p, 1.0, q), min(1.0, q), float(masses[0])
    limit = 32 + min(len(row), len(graph.rows[previous]))
    for t in range(limit):
        if 4 * p < m and back > 0:
            whole = fma(sum(masses), p / (m - p), back)
            if unit(attempt(key, n, 2**31 + t)[1]) * whole < back:
                return previous
        x, y = attempt(key, n, t)
        arc = graph.draw(row, x)
        if arc and below(y, (m if 4 * p < m else min(m, p)) / divisors[kind(arc)]):
            return arc.target

    least = min(d for d, mass in zip(divisors, masses, strict=True) if mass)
    sums = [0.0]
    for divisor, mass in zip(divisors, masses, strict=True):
        sums.append(fma(mass, least / divisor, sums[-1]) if mass else sums[-1])
    x, y = attempt(key, n, limit)
    return owner(kinds[sum(unit(y) * sums[3] >= s for s in sums[1:3])], x).target


def walk(
    key: Key, graph: Graph, start: int, number: int, steps: int, restart: float, p: float, q: float
) -> list[int]:
    key = Key(key.seed ^ WALK, key.item(WALK, start).child(WALK, number).seed)
    path, is_biased = [start], False
    for n in range(steps):
        row = graph.rows[path[-1]]
        if not any(arc.mass for arc in row):
            break
        restarts = below(attempt(key, n, 2**32 - 1)[1], restart)
        if restarts:
            path.append(start)
        elif is_biased:
            path.append(biased_step(key, n, graph, path[-2], path[-1], p, q))
        else:
            draws = (graph.draw(row, attempt(key, n, t)[0]) for t in itertools.count())
            path.append(next(filter(None, draws)).target)
        is_biased = not restarts and (p, q) != (1, 1)
    return path + [-1] * (steps + 1 - len(path))
