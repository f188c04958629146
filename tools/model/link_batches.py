"""Disjoint batches around links, with times and types of edges, as docs/bits.md defines them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain, islice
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


def partners(v: int, links: Sequence[Edge]) -> set[int]:
    return {b for a, b in links if a == v} | {a for a, b in links if b == v}


def is_stripped(
    side: int, graph: Graph, links: Sequence[Edge], negatives: Sequence[Edge],
    times: Sequence[int], rules: Rules,
) -> bool:  # fmt: skip
    """Beside the first negative of each link."""

    def losses(pairs: Sequence[Edge]) -> Iterator[int]:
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
                yield (sum(v in hidden for v in others) << 16) // len(others)

    def mean(values: Sequence[int]) -> int:
        return sum(values) // len(values)

    a, b = list(losses(links)), list(losses(negatives))
    if not (m := min(len(a), len(b), len(graph.rows))):
        return False
    variances = sum(mean([x * x for x in part]) - mean(part) ** 2 for part in (a, b))
    excess = mean(a) - 9 * mean(b) // 8 - 2**10 - 2**17 // m
    return excess > 0 and excess**2 * m > 16 * variances


def negative(key: Key, i: int, graph: Graph, links: Sequence[Edge], stripped: list[bool]) -> Edge:
    """With both ends drawn anew."""

    def pairs(own: Key, sources: Sequence[int], targets: Sequence[int]) -> Iterator[Edge]:
        cells = len(sources) * len(targets)
        for t in range(cells):
            row, column = divmod(shuffled(own, cells, t), len(targets))
            yield sources[row], targets[column]

    own, every = key.item(LINK_NEGATIVES, i), range(len(graph.rows))
    ends = [[link[side] for link in links] if stripped[side] else every for side in (0, 1)]
    first = islice(pairs(own.child(LINK_NEGATIVES, 0), *ends), 256 if any(stripped) else 0)
    return next(
        (u, v)
        for u, v in chain(first, pairs(own, every, every))
        if u != v and (u, v) not in links and all(arc.target != v for arc in graph.rows[u])
    )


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
    rules: Rules,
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

    count = len(links) * negatives
    owners = [*range(len(links)), *(i // negatives for i in range(count))]
    uniform = [negative(key, i, graph, links, [False, False]) for i in range(0, count, negatives)]
    stripped = [is_stripped(side, graph, links, uniform, times, rules) for side in (0, 1)]
    pairs = [*links, *(negative(key, i, graph, links, stripped) for i in range(count))]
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
