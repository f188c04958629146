"""thrand.graph gives the batches of tools/model, in each framework and on each device."""

import copy
import pickle
import sys

import numpy as np
import pytest
import scipy.sparse

import thrand
from targets import ROOT, assert_same
from thrand import graph

sys.path.insert(0, str(ROOT / "tools/model"))
import graphs as model  # noqa: E402
import link_batches  # noqa: E402
from keys import FOLD_IN  # noqa: E402
from keys import Key as ModelKey  # noqa: E402

KEY, MODEL_KEY = thrand.Key(5, 6), ModelKey(5, 6)
N, M = 40, 600
EDGES = np.random.default_rng(1).integers(N, size=(2, M))
WEIGHTS, TIMES, TYPES = (np.random.default_rng(k).integers(k, size=M) for k in (9, 50, 2))
PAIRS = list(zip(*EDGES.tolist(), strict=True))


def joined(target, *arrays):
    return [x for array in arrays for x in target.get(array).tolist()]


def places_of(target, *arguments, **options):
    """The graph as it is built there, as it is moved there, and on a GPU also pinned."""
    given = {k: target.put(v) if isinstance(v, np.ndarray) else v for k, v in options.items()}
    built = graph.Graph(target.put(EDGES), *arguments, **given)
    yield built
    if target.device is not None:
        yield graph.Graph(EDGES, *arguments, **options).to(target.device)
    if target.is_gpu:
        yield built.to(target.device, pinned=True)
        yield graph.Graph(EDGES, *arguments, **options).to(target.device, pinned=True)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("replace", [False, True])
def test_batches_blocks_and_walks(writable, weighted, replace):
    plain = model.Graph(N, PAIRS, WEIGHTS.tolist() if weighted else None)
    how = {"weighted": weighted, "replace": replace}
    for g in places_of(writable, N, weights=WEIGHTS):
        b = graph.sample_neighbors(KEY, g, writable.put([3, 0, 3]), [4, 2], **how)
        found = joined(writable, b.vertices, b.sources, b.targets, b.edge_ids)
        assert found == model.neighbors(MODEL_KEY, plain, [3, 0, 3], [4, 2], replace)
        assert joined(writable, b.seed_numbers, b.subgraphs) == [0, 1, 0]

        outer, inner = graph.sample_blocks(KEY, g, [3, 0, 3], [4, 2], **how)
        outputs = joined(writable, inner.vertices)
        assert (inner.outputs, outer.outputs) == (2, len(outputs))
        found = joined(writable, outer.vertices, outer.sources, outer.targets, outer.edge_ids)
        assert found == model.neighbors(MODEL_KEY.child(FOLD_IN, 1), plain, outputs, [2], replace)

        bias = (0.2, 0.5, 3.0) if replace else (0.0, 1.0, 1.0)
        named = dict(zip(["restart", "p", "q"], bias, strict=True))
        walks = graph.random_walks(KEY, g, [7, 7], 9, weighted=weighted, first_walk=2, **named)
        wanted = [model.walk(MODEL_KEY, plain, 7, number, 9, *bias) for number in (2, 3)]
        assert_same(writable.get(walks), np.array(wanted))


@pytest.mark.parametrize("kind", ["uniform", "weighted", "most_recent"])
def test_links_with_times_and_types(writable, kind):
    fanouts, times = [[3, 1], [2, 2]], [10, 49, 30]
    rules = link_batches.Rules(
        TIMES.tolist(), TYPES.tolist(), fanouts, False, kind == "most_recent"
    )
    plain = model.Graph(N, PAIRS, WEIGHTS.tolist() if kind == "weighted" else None)
    wanted = link_batches.link_batch(MODEL_KEY, plain, PAIRS[:3], times, 2, rules)
    for g in places_of(writable, weights=WEIGHTS, times=TIMES, types=TYPES):
        b = graph.sample_links(
            KEY, g, writable.put(EDGES)[:, :3], fanouts, negatives=2, times=times,
            weighted=kind == "weighted", most_recent=kind == "most_recent",
        )  # fmt: skip
        parts = b.vertices, b.subgraphs, b.targets, b.edge_ids, b.link_sources, b.link_targets
        assert joined(writable, *parts) == wanted


def test_options_of_links(writable):
    g = graph.Graph(writable.put([[0, 0], [1, 2]]), 6, times=[1, 1])
    how = {"negatives": 50, "times": [3], "vertex_times": [0, 0, 0, 0, 9, 0], "targets": range(5)}
    b = graph.sample_links(KEY, g, [[0], [1]], [-1], corrupt="target", hide=False, **how)
    assert joined(writable, b.vertices[b.link_targets]) == [1] + [3] * 50
    assert joined(writable, b.edge_ids) == [0, 1]


def test_all_forms_of_edges_give_one_graph():
    def sample(g):
        return graph.sample_neighbors(KEY, g, range(N), [3], weighted=True).edge_ids

    wanted = sample(graph.Graph(EDGES, weights=WEIGHTS))
    for edges in (
        EDGES.tolist(), tuple(EDGES.astype(np.uint8)), np.asfortranarray(EDGES),
        EDGES.astype(">i4"), EDGES[:, ::-1].copy()[:, ::-1],
    ):  # fmt: skip
        assert_same(sample(graph.Graph(edges, weights=WEIGHTS.astype(np.float16))), wanted)
    matrix = scipy.sparse.coo_array((WEIGHTS, tuple(EDGES)), (N, N))
    assert_same(sample(graph.Graph.from_scipy(matrix, weighted=True)), wanted)
    merged = graph.Graph.from_scipy(matrix.tocsr(), undirected=True)
    assert merged.num_edges == len({*PAIRS, *(pair[::-1] for pair in PAIRS)})


def test_nothing_gives_nothing(writable):
    g = graph.Graph(writable.put(np.zeros((2, 0), int)), 3, weights=[], times=[])
    b = graph.sample_links(
        KEY, g, [[0], [1]], [2], negatives=1, corrupt="target", weighted=True, times=[0]
    )
    assert joined(writable, b.vertices, b.edge_ids) == [0, 1, 2]
    assert joined(writable, graph.sample_neighbors(KEY, g, [], [2], times=[]).vertices) == []
    assert graph.sample_blocks(KEY, g, [1], [], times=[1]) == []
    assert writable.get(graph.random_walks(KEY, g, [], 4)).shape == (0, 5)


def test_a_bad_id_is_named(writable):
    g = graph.Graph(writable.put([[0, 0], [1, 2]]))
    for call, words in [
        (lambda: graph.Graph(writable.put([[0, 1], [1, 2**32]]), 3), "edge 1 .* 1 to 4294967296"),
        (lambda: graph.sample_neighbors(KEY, g, [0, 7], [1]), "seed or start 1 .*it is 7, .* 3 v"),
        (lambda: graph.random_walks(KEY, g, [-2], 1), "seed or start 0 .*it is -2"),
        (lambda: graph.sample_links(KEY, g, [[0, 5], [1, 0]], [1]), "link 1 .*it is 5 to 0"),
        (
            lambda: graph.sample_links(KEY, g, [[0], [1]], [1], negatives=1, corrupt="target"),
            "no negative.* 0 to 1",
        ),
        (lambda: graph.Graph(EDGES, weights=-WEIGHTS, device=writable.device), "is negative"),
        (
            lambda: graph.Graph([[0], [0]], types=[2**32], device=writable.device),
            "edge 0 has a type",
        ),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


def test_bad_arguments_are_refused():
    g = graph.Graph(EDGES)
    for call, error, words in [
        (lambda: graph.Graph(EDGES.T), ValueError, r"row of sources .* not \(600, 2\)"),
        (lambda: graph.Graph([(0, 1), (2, 3)]), ValueError, "two pairs or two rows"),
        (lambda: graph.Graph(EDGES, times=TIMES.astype("M8[D]")), TypeError, "convert the times"),
        (lambda: graph.Graph(EDGES / 2), TypeError, "must be integers, and not float64"),
        (lambda: graph.Graph(EDGES, 2**31), ValueError, "2.31 - 1 vertices"),
        (lambda: graph.Graph(EDGES, times=TIMES / 2), TypeError, "the times must be integers"),
        (lambda: graph.Graph(EDGES, weights=[1]), ValueError, "one weight for each edge"),
        (lambda: graph.Graph.from_scipy(scipy.sparse.eye_array(2, 3)), ValueError, "square"),
        (lambda: graph.sample_neighbors(KEY, g, [True], [1]), TypeError, "not bool"),
        (lambda: graph.sample_neighbors(KEY, g, [[0]], [1]), ValueError, "one axis"),
        (lambda: graph.sample_neighbors(KEY, g, [0], 5), TypeError, "fanouts are a list"),
        (lambda: graph.sample_neighbors(KEY, g, [0], [-(2**32)]), ValueError, "a fanout must be"),
        (
            lambda: graph.sample_neighbors(KEY, g, [0], [[1]]),
            ValueError,
            "Graph that was built with types",
        ),
        (lambda: graph.sample_neighbors(KEY, g, [0], [1], weighted=True), ValueError, "no weights"),
        (lambda: graph.sample_neighbors(7, g, [0], [1]), TypeError, "thrand.Key"),
        (lambda: g.to("cpu", pinned=True), ValueError, "is for a GPU"),
        (lambda: pickle.dumps(g), TypeError, "save its edges"),
    ]:
        with pytest.raises(error, match=words):
            call()
    assert copy.deepcopy(g) is g
