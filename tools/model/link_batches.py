"""Disjoint batches around links, with times and types of edges, as docs/bits.md defines them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from graphs import Arc, Edge, Graph, attempt, owner, sample, with_masses
from keys import LINK_NEGATIVES, NEIGHBORS, Key
from sampling import shuffled, winners


class Rules(NamedTuple):
    times: Sequence[int]  # by edge
    types: Sequence[int]
    fanouts: Sequence[Sequence[int]]  # by type, and then by hop
    replace: bool
    most_recent: bool


class End(NamedTuple):
    loss: int
    edges: int
    repeat: int


def partners(v: int, links: Sequence[Edge]) -> set[int]:
    return {b for a, b in links if a == v} | {a for a, b in links if b == v}


def stripped_loss(
    side: int, graph: Graph, links: Sequence[Edge], negatives: Sequence[Edge],
    times: Sequence[int], rules: Rules,
) -> int:  # fmt: skip
    """The sum of the links' losses, or 0 if they are not stripped beside their first negatives."""

    def ends(pairs: Sequence[Edge]) -> Iterator[End]:
        for link, pair, time in zip(links, pairs, times, strict=True):
            row = graph.rows[link[side]]
            own = [arc.id for arc in row if arc.target == link[1 - side]]
            counts = Counter(rules.types[arc.id] for arc in row)
            rarest = min(((counts[rules.types[i]], rules.types[i]) for i in own), default=None)
            others = [
                arc.target
                for arc in graph.rows[pair[side]]
                if rarest and arc.mass and arc.id not in own and rules.times[arc.id] <= time
                if rules.types[arc.id] == rarest[1]
            ]
            hidden = partners(pair[side], links)
            if others:
                h = sum(v in hidden for v in others)
                yield End((h << 16) // len(others), len(others), (h << 16) // (h + len(own)))

    def mean(values: Sequence[int]) -> int:
        return sum(values) // len(values)

    a, b = list(ends(links)), list(ends(negatives))
    if not (m := min(len(a), len(b), len(graph.rows))):
        return 0
    losses = [[end.loss for end in part] for part in (a, b)]
    variances = sum(mean([x * x for x in part]) - mean(part) ** 2 for part in losses)
    gap = mean(losses[0]) - 9 * mean(losses[1]) // 8 - 2**10
    excess = gap - 2**17 // m
    if excess > 0 and excess**2 * m > 16 * variances:
        return sum(losses[0])
    repeats = (sum(end.repeat for end in a) - 2 * sum(end.repeat for end in b)) / 2**16
    ratio = Fraction(sum(end.edges for end in a), sum(end.edges for end in b))
    expected = math.comb(len(links), 2) * ratio / len(graph.rows)
    surprise = repeats * (math.log(repeats / expected) - 1) if gap > 0 and repeats > expected else 0
    return sum(losses[0]) if surprise > 4 else 0


def shuffled_pairs(key: Key, sources: Sequence[int], targets: Sequence[int]) -> Iterator[Edge]:
    cells = len(sources) * len(targets)
    for t in range(cells):
        row, column = divmod(shuffled(key, cells, t), len(targets))
        yield sources[row], targets[column]


def existing_pairs(key: Key, ends: Sequence[Sequence[int]], exist: set[int]) -> Iterator[Edge]:
    held: dict[int, int] = {}
    for t in range(len(ends[0]) + len(ends[1]) + 256):
        for side, word in enumerate(attempt(key, 0, t)):
            if (v := ends[side][word * len(ends[side]) >> 64]) in exist:
                held.setdefault(side, v)
        if len(held) == 2:
            yield held.pop(0), held.pop(1)


def negative(
    key: Key, i: int, graph: Graph, links: Sequence[Edge], losses: list[int], exist: set[int] | None
) -> Edge:
    """With both ends drawn anew. With vertex times, only some vertices exist."""

    def is_allowed(pair: Edge) -> bool:
        u, v = pair
        return u != v and pair not in links and all(arc.target != v for arc in graph.rows[u])

    own, every = key.item(LINK_NEGATIVES, i), range(len(graph.rows))
    stripped = sorted((side for side in (0, 1) if losses[side]), key=lambda side: -losses[side])
    for count in range(len(stripped), -1, -1):
        k, among = own.child(LINK_NEGATIVES, 0) if count else own, stripped[:count]
        ends = [[link[side] for link in links] if side in among else every for side in (0, 1)]
        pairs = shuffled_pairs(k, *ends) if exist is None else existing_pairs(k, ends, exist)
        most = 256 if count or exist is not None else None
        if found := next(filter(is_allowed, islice(pairs, most)), None):
            return found
    ids = sorted(exist or ())
    allowed = enumerate(filter(is_allowed, product(ids, ids)), 1)
    return [pair for j, pair in allowed if attempt(own, 2, j)[0] * j >> 64 == 0][-1]


def draw(
    key: Key, graph: Graph, span: list[Arc], hidden: set[int], fanout: int, rules: Rules
) -> list[Arc]:
    span = [arc._replace(weight=0, mass=0) if arc.target in hidden else arc for arc in span]
    pool = [arc for arc in span if arc.mass]
    if rules.most_recent:
        return pool[::-1] if fanout == -1 else pool[::-1][:fanout]
    if not graph.weighted or fanout == -1 or len(pool) <= (0 if rules.replace else fanout):
        return sample(key, graph, pool, fanout, rules.replace)
    if not rules.replace:
        return [span[j] for j in winners(key, [Fraction(arc.weight) for arc in span])[:fanout]]
    if sum(arc.mass for arc in pool) < len(pool) << 24:
        span = with_masses(span)
    return [owner(span, attempt(key, j, 0)[0]) for j in range(fanout)]


def link_batch(
    key: Key, graph: Graph, links: Sequence[Edge], times: Sequence[int], negatives: int,
    rules: Rules, vertex_times: Sequence[int] | None = None,
) -> list[int]:  # fmt: skip
    """The vertices, subgraphs, targets, edge ids, and the links' sources and targets."""

    def drawn(hop: int, subgraph: int, v: int) -> Iterator[Arc]:
        seed, subsequence, _ = key.child(NEIGHBORS, hop)
        hidden = partners(v, links)
        row = sorted(graph.rows[v], key=lambda arc: (rules.times[arc.id], arc.id))
        for kind, fanouts in enumerate(rules.fanouts):
            own = Key(seed, subsequence + v)
            if subgraph or kind:
                own = Key(seed, own.child(NEIGHBORS, subgraph << 32 | kind).subsequence)
            span = [
                a for a in row if rules.types[a.id] == kind and rules.times[a.id] <= times[subgraph]
            ]
            yield from draw(own, graph, span, hidden, fanouts[hop], rules)

    def negative_of(i: int, losses: list[int]) -> Edge:
        exist = {v for v, time in enumerate(vertex_times or ()) if time <= times[i // negatives]}
        return negative(key, i, graph, links, losses, exist if vertex_times else None)

    count = len(links) * negatives
    owners = [*range(len(links)), *(i // negatives for i in range(count))]
    uniform = [negative_of(i, [0, 0]) for i in range(0, count, negatives)]
    losses = [stripped_loss(side, graph, links, uniform, times, rules) for side in (0, 1)]
    pairs = [*links, *(negative_of(i, losses) for i in range(count))]
    seeds = [(s, pair[end]) for end in (0, 1) for s, pair in zip(owners, pairs, strict=True)]
    reached, edges = seeds, []
    for hop in range(len(rules.fanouts[0])):
        new = [(s, arc) for s, v in dict.fromkeys(reached) for arc in drawn(hop, s, v)]
        edges += new
        reached = [(s, arc.target) for s, arc in new]
    ends = [(s, arc.target) for s, arc in edges]
    numbers = {name: i for i, name in enumerate(dict.fromkeys([*seeds, *ends]))}
    return [
        *(v for _, v in numbers),
        *(s for s, _ in numbers),
        *(numbers[name] for name in ends),
        *(arc.id for _, arc in edges),
        *(numbers[name] for name in seeds),
    ]
