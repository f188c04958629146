"""Batches, blocks and walks. The arguments are those of C++, which docs/graphs.md explains."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, SupportsIndex

import numpy as np

from .._call import as_array
from .._key import Key
from .._values import integer, size
from ._graph import Call, Graph
from ._places import two_rows

Fanouts = Sequence[int] | Sequence[Sequence[int]]

_ENDS = {"both": 0, "source": 1, "target": 2}


@dataclass(frozen=True, eq=False)
class Batch:
    """Vertices are numbered by their place in `vertices`. An edge's source is the one that drew."""

    vertices: Any
    sources: Any
    targets: Any
    edge_ids: Any
    vertex_offsets: Any
    edge_offsets: Any
    seed_numbers: Any
    subgraphs: Any


@dataclass(frozen=True, eq=False)
class LinkBatch(Batch):
    """The numbers of the links' ends: the given links, and then the negatives of each in turn."""

    link_sources: Any
    link_targets: Any


@dataclass(frozen=True, eq=False)
class Block:
    """The inputs of a layer, of which the first `outputs` are its outputs too, and its edges."""

    vertices: Any
    outputs: int
    sources: Any
    targets: Any
    edge_ids: Any
    subgraphs: Any


def _open(key: Key, graph: Graph) -> Call:
    if not isinstance(key, Key):
        raise TypeError(f"thrand.graph: the key must be a thrand.Key, and not {type(key).__name__}")
    if not isinstance(graph, Graph):
        raise TypeError(f"thrand.graph: the graph must be a Graph, and not {type(graph).__name__}")
    return graph._call()


def _small(n: Any, name: str) -> int:
    """The library refuses what is out of its range."""
    return max(-(2**31), min(integer(n, name), 2**31 - 1))


def _set_options(call: Call, fanouts: Any, times: Any, *flags: bool) -> None:
    if not hasattr(fanouts, "__len__") or isinstance(fanouts, str | dict):
        raise TypeError(
            "thrand.graph: the fanouts are a list, as [15, 10], or a list for each type"
        )
    by_type = len(fanouts) > 0 and np.ndim(fanouts[0]) != 0
    lists = fanouts if by_type else [fanouts]
    if any(len(each) != len(lists[0]) for each in lists):
        raise ValueError("thrand.graph: the fanouts of each type must have as many hops")
    flat = [_small(k, "a fanout") for each in lists for k in each]
    types = len(lists) if by_type else 0
    given = call.array(times, "the times")
    call.native.set_options(flat, len(lists[0]), types, [bool(flag) for flag in flags], given)


def _arrays(call: Call, parts: list[Any]) -> list[Any]:
    return [part[0][: part[1]] if part else call.place.empty(0) for part in parts[:-1]]


def sample_neighbors(
    key: Key, graph: Graph, seeds: Any, fanouts: Fanouts, *, replace: bool = False,
    weighted: bool = False, expand_once: bool = False, disjoint: bool = False, times: Any = None,
    most_recent: bool = False,
) -> Batch:  # fmt: skip
    """Each seed draws `fanouts[0]` of its edges, those reached draw `fanouts[1]`, and so on."""
    call, seeds = _open(key, graph), as_array(seeds, "the seeds")
    _set_options(call, fanouts, times, replace, weighted, expand_once, disjoint, most_recent)
    with call.running(graph.num_vertices, seeds):
        parts = call.native.neighbors(key._words, call.array(seeds, "the seeds"))
    return Batch(*_arrays(call, parts))


def sample_blocks(
    key: Key, graph: Graph, seeds: Any, fanouts: Fanouts, *, replace: bool = False,
    weighted: bool = False, disjoint: bool = False, times: Any = None, most_recent: bool = False,
) -> list[Block]:  # fmt: skip
    """A block for each hop, in the order in which a network reads them. The seeds' is last."""
    call, seeds = _open(key, graph), as_array(seeds, "the seeds")
    _set_options(call, fanouts, times, replace, weighted, False, disjoint, most_recent)
    with call.running(graph.num_vertices, seeds):
        each = call.native.blocks(key._words, call.array(seeds, "the seeds"))
    blocks = []
    for parts in each:
        vertices, sources, targets, edge_ids, *_, subgraphs = _arrays(call, parts)
        blocks.append(Block(vertices, parts[-1], sources, targets, edge_ids, subgraphs))
    return blocks


def _bounds(ids: range | None, name: str) -> tuple[int, ...]:
    if ids is None:
        return ()
    if not isinstance(ids, range) or ids.step != 1:
        raise TypeError(f"thrand.graph: {name} must be a range with a step of 1")
    return _small(ids.start, name), _small(ids.stop, name)


def sample_links(
    key: Key, graph: Graph, links: Any, fanouts: Fanouts, *, negatives: SupportsIndex = 0,
    corrupt: Literal["both", "source", "target"] = "both", sources: range | None = None,
    targets: range | None = None, vertex_times: Any = None, hide: bool = True,
    replace: bool = False, weighted: bool = False, expand_once: bool = False,
    disjoint: bool = False, times: Any = None, most_recent: bool = False,
) -> LinkBatch:  # fmt: skip
    """A batch around the ends of links and of their negatives, without the links themselves."""
    call, ends = _open(key, graph), two_rows(links, "the links")
    if corrupt not in _ENDS:
        raise ValueError(f"thrand.graph: corrupt is 'both', 'source' or 'target', not {corrupt!r}")
    _set_options(call, fanouts, times, replace, weighted, expand_once, disjoint, most_recent)
    arrays = [call.array(end, "the links") for end in ends]
    arrays.append(call.array(vertex_times, "vertex_times"))
    with call.running(graph.num_vertices, *ends):
        parts = call.native.links(
            key._words, arrays, _small(negatives, "negatives"), _ENDS[corrupt],
            _bounds(sources, "sources"), _bounds(targets, "targets"), bool(hide),
        )  # fmt: skip
    batch = _arrays(call, parts)
    numbers, half = batch[6], len(batch[6]) // 2
    return LinkBatch(*[*batch, numbers[:half], numbers[half:]])


def random_walks(
    key: Key, graph: Graph, starts: Any, steps: SupportsIndex, *, weighted: bool = False,
    restart: float = 0.0, p: float = 1.0, q: float = 1.0, first_walk: SupportsIndex = 0,
) -> Any:  # fmt: skip
    """A row of `steps + 1` vertices for each start. After a dead end, the rest of a row is -1."""
    call, starts = _open(key, graph), as_array(starts, "the starts")
    rows, length = len(starts) if starts.ndim else 0, size(steps, "steps") + 1
    if length > 2**32:
        raise ValueError("thrand.graph.random_walks: the steps must be from 0 to 2^32 - 1")
    with call.running(graph.num_vertices, starts):
        walks = call.place.empty(rows * length).reshape(rows, length)
        call.native.walks(
            key._words, call.array(starts, "the starts"), bool(weighted), float(restart), float(p),
            float(q), size(first_walk, "first_walk"), call.place.describe(walks),
        )  # fmt: skip
    return walks
