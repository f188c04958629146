"""The loaders against PyG's own where nothing is random, and by their properties elsewhere."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import thrand
from targets import ROOT, need

torch, pyg = need("torch-cpu"), need("torch_geometric")

from thrand.pyg import LinkNeighborLoader, NeighborLoader  # noqa: E402

KEY = thrand.Key(3)
RATES, RATED_BY, KNOWS = (
    ("user", "rates", "item"), ("item", "rated_by", "user"), ("user", "knows", "user"),
)  # fmt: skip


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    need("torch-gpu" if request.param == "cuda" else "torch-cpu")
    return request.param


def edges(sources, targets, count):
    return torch.stack([torch.randint(n, (count,)) for n in (sources, targets)])


def plain_data():
    torch.manual_seed(0)
    return pyg.data.Data(
        torch.randn(60, 3), edges(60, 60, 400), torch.randn(400, 2), born=torch.randperm(60),
        when=torch.randperm(400), weight=torch.randint(2, (400,)).float(),
    )  # fmt: skip


def hetero_data():
    torch.manual_seed(0)
    data = pyg.data.HeteroData()
    data["user"].x, data["item"].x = torch.randn(30, 3), torch.randn(50, 2)
    data["user"].born, data["item"].born = torch.randperm(30), torch.randperm(50)
    data[RATES].edge_index, data[KNOWS].edge_index = edges(30, 50, 200), edges(30, 30, 90)
    data[RATED_BY].edge_index = data[RATES].edge_index.flip(0)
    for store in data.edge_stores:
        store.when = torch.randperm(store.num_edges)
    return data


def stores_of(batch, data):
    """For each type of edge: its store in the batch and in the data, and those of its ends."""
    if isinstance(batch, pyg.data.Data):
        return [(batch, data, batch, batch)]
    return [(batch[k], data[k], batch[k[0]], batch[k[2]]) for k in batch.edge_types]


def contents(batch, data):
    """All that a batch says, whatever the order of its nodes and edges."""
    batch, facts = batch.cpu(), []
    for own, whole, sources, targets in stores_of(batch, data):
        u, v = own.edge_index
        assert torch.stack([sources.n_id[u], targets.n_id[v]]).equal(whole.edge_index[:, own.e_id])
        assert own.when.equal(whole.when[own.e_id])
        seeds = targets.batch[v].tolist() if "batch" in targets else [0] * len(v)
        facts += [sorted(zip(seeds, own.e_id.tolist(), strict=True)), own.get("num_sampled_edges")]
    for own, whole in zip(batch.node_stores, data.node_stores, strict=True):
        assert own.x.equal(whole.x[own.n_id])
        facts += [sorted(own.n_id.tolist()), own.get("num_sampled_nodes"), sorted(own.keys())]
        if "batch_size" in own:
            facts += [own.n_id[: own.batch_size].tolist(), own.input_id.tolist()]
    return facts


def tensors_of(loader):
    return [
        (name, value.tolist())
        for batch in loader
        for store in batch.stores
        for name, value in store.items()
        if isinstance(value, torch.Tensor)
    ]


SEEDS, TIMES = torch.tensor([7, 0, 29, 12, 5]), torch.tensor([150, 0, 40, 399, 20])
NODE_CASES = [
    (plain_data, [-1, -1], {"input_nodes": SEEDS, "num_workers": 0}),
    (plain_data, [-1], {"input_nodes": torch.arange(60) % 9 == 0}),
    (plain_data, [-1, 0], {"disjoint": True, "drop_last": True}),
    (plain_data, [-1, -1], {"input_nodes": SEEDS, "time_attr": "born"}),
    (plain_data, [3, 2], {
        "input_nodes": SEEDS, "time_attr": "when", "input_time": TIMES, "temporal_strategy": "last",
    }),
    (hetero_data, [-1, -1], {"input_nodes": "item"}),
    (hetero_data, {RATES: [0, -1], RATED_BY: [-1, 0], KNOWS: [-1, 0]}, {
        "input_nodes": ("user", SEEDS),
    }),
    (hetero_data, [-1, -1], {"input_nodes": ("user", SEEDS), "time_attr": "born"}),
    (hetero_data, [2, 2], {
        "input_nodes": ("item", SEEDS), "time_attr": "when", "input_time": TIMES,
        "temporal_strategy": "last",
    }),
]  # fmt: skip


@pytest.mark.parametrize("make, fanouts, options", NODE_CASES)
def test_node_batches_are_those_of_pyg(make, fanouts, options):
    need("pyg_lib")
    data = make()
    ours, theirs = (
        [contents(batch, data) for batch in loader(data, fanouts, batch_size=4, **options)]
        for loader in (NeighborLoader, pyg.loader.NeighborLoader)
    )
    assert ours == theirs


@pytest.mark.parametrize("kind", ["directional", "induced"])
def test_a_repeated_seed_has_its_edges_each_time(device, kind):
    data, seeds = plain_data(), [7, 3, 7, 7, 5]
    loader = NeighborLoader(
        data.clone().to(device), [-1, 2], seeds, batch_size=5, subgraph_type=kind
    )
    (batch,) = loader
    assert seeds in contents(batch, data)
    for place, seed in enumerate(seeds):
        drawn = batch.e_id[batch.edge_index[1] == place]
        assert sorted(drawn.tolist()) == (data.edge_index[1] == seed).nonzero().flatten().tolist()
    assert kind == "induced" or sum(batch.num_sampled_edges) == batch.num_edges


@pytest.mark.parametrize("negatives", [None, ("binary", 1.5), ("triplet", 1), ("triplet", 2)])
@pytest.mark.parametrize("make", [plain_data, hetero_data])
@pytest.mark.parametrize("is_temporal", [False, True])
def test_link_batches_have_the_fields_of_pyg(make, negatives, is_temporal):
    need("pyg_lib")
    data, links = make(), torch.stack([SEEDS, SEEDS.flip(0)])
    options = {"time_attr": "when", "edge_label_time": TIMES} if is_temporal else {}
    if negatives is None or negatives[0] == "binary":
        options["edge_label"] = torch.tensor([0, 2, 1, 1, 0])

    def fields(loader):
        given = links if make is plain_data else (RATES, links)
        batch = next(
            iter(loader(data, [2], given, neg_sampling=negatives, batch_size=3, **options))
        )
        shaped = "edge_label_index", "src_index", "dst_pos_index", "dst_neg_index"
        equal = "edge_label", "edge_label_time", "seed_time", "input_id"
        return [
            {
                k: v.tolist() if k in equal else v.shape if k in shaped else 0
                for k, v in store.items()
            }
            for store in batch.stores
        ]

    assert fields(LinkNeighborLoader) == fields(pyg.loader.LinkNeighborLoader)


@pytest.mark.parametrize("kind", ["directional", "bidirectional", "induced"])
def test_no_link_is_in_its_batch_and_no_negative_is_an_edge(device, kind):
    data = plain_data()
    every = set(map(tuple, data.edge_index.T.tolist()))
    loader = LinkNeighborLoader(
        data.clone().to(device), [4, 4], neg_sampling_ratio=2, batch_size=32, shuffle=True,
        subgraph_type=kind, key=KEY,
    )  # fmt: skip
    seen = []
    for batch in loader:
        drawn, labelled = (
            list(map(tuple, batch.n_id[index].T.tolist()))
            for index in (batch.edge_index, batch.edge_label_index)
        )
        n = len(batch.input_id)
        assert labelled[:n] == list(map(tuple, data.edge_index.T[batch.input_id.cpu()].tolist()))
        assert batch.edge_label.tolist() == [1] * n + [0] * 2 * n
        assert not every.intersection(labelled[n:])
        hidden = {*labelled[:n], *(pair[::-1] for pair in labelled[:n])}
        assert drawn and not hidden.intersection(drawn)
        if kind == "induced":
            nodes = set(batch.n_id.tolist())
            assert set(drawn) == {pair for pair in every - hidden if nodes.issuperset(pair)}
        seen += batch.input_id.tolist()
    assert sorted(seen) == list(range(400)) != seen


def test_triplets_keep_their_source_and_their_type_of_node(device):
    data = hetero_data().to(device)
    every = set(map(tuple, data[RATES].edge_index.T.tolist()))
    loader = LinkNeighborLoader(data, [5], RATES, neg_sampling=("triplet", 3), batch_size=200)
    (batch,) = loader
    users, items = batch["user"], batch["item"]
    sources = users.n_id[users.src_index]
    assert torch.stack([sources, items.n_id[items.dst_pos_index]]).equal(data[RATES].edge_index)
    negatives = items.n_id[items.dst_neg_index].tolist()
    assert not every.intersection(
        (u, v) for u, vs in zip(sources.tolist(), negatives, strict=True) for v in vs
    )
    assert [batch[k].num_edges > 0 for k in (RATES, RATED_BY, KNOWS)] == [False, False, True]


def test_links_can_stay_and_weights_count(device):
    data = plain_data().to(device)
    (batch,) = LinkNeighborLoader(
        data, [-1], batch_size=400, hide_links=False, weight_attr="weight"
    )
    assert sorted(batch.e_id.tolist()) == data.weight.nonzero().flatten().tolist()


@pytest.mark.parametrize("where", [{}, {"device": "cuda"}, {"pinned": True}])
@pytest.mark.parametrize("make, fanouts, options", NODE_CASES)
def test_batches_are_the_same_on_the_gpu(make, fanouts, options, where):
    need("torch-gpu")
    fanouts = [3, 2] if isinstance(fanouts, list) else fanouts
    options = {**options, "batch_size": 4, "shuffle": True, "key": KEY}
    found = NeighborLoader(make() if where else make().cuda(), fanouts, **options, **where)
    assert tensors_of(found) == tensors_of(NeighborLoader(make(), fanouts, **options))


def test_a_key_and_an_epoch_name_the_batches(device):
    def loader(**options):
        return NeighborLoader(plain_data().to(device), [2], batch_size=16, num_workers=2, **options)

    first, resumed = loader(key=KEY), loader(key=KEY)
    epochs = [tensors_of(first) for _ in range(2)]
    resumed.set_epoch(1)
    assert epochs[0] != epochs[1] == tensors_of(resumed)
    # The data is made after torch.manual_seed, which then decides.
    assert tensors_of(loader(shuffle=True)) == tensors_of(loader(shuffle=True)) != epochs[0]
    assert [b.n_id[:2].tolist() for b in loader(sampler=[9, 4])] == [[9, 4]]


@pytest.mark.parametrize("mode", ["binary", "triplet"])
@pytest.mark.parametrize("row", [0, 1])
def test_links_in_sorted_order_cannot_be_told_by_their_degrees(device, row, mode):
    torch.manual_seed(0)
    edge_index = pyg.utils.to_undirected(edges(2000, 2000, 4000)).roll(row, 0)
    data = pyg.data.Data(edge_index=edge_index, num_nodes=2000).to(device)
    for batch in LinkNeighborLoader(data, [-1], neg_sampling=mode, batch_size=500):
        degrees = torch.bincount(batch.edge_index[1], minlength=batch.num_nodes).float()
        if mode == "binary":
            links, negatives = degrees[batch.edge_label_index].sum(0).chunk(2)
        else:
            links, negatives = degrees[batch.dst_pos_index], degrees[batch.dst_neg_index]
        assert abs(links.mean() - negatives.mean()) < 0.8


def test_pyg_takes_it_for_its_own_and_it_pickles(device):
    data, model = plain_data().to(device), pyg.nn.GraphSAGE(3, 8, 2).to(device).eval()
    loader = pickle.loads(pickle.dumps(NeighborLoader(data, [-1], batch_size=16, num_workers=1)))
    with loader.enable_cpu_affinity():
        found = model.inference(loader, device, embedding_device=device)
    assert torch.allclose(found, model(data.x, data.edge_index), atol=1e-5)


def test_a_link_without_a_negative_is_named_as_it_was_given():
    data = pyg.data.HeteroData(user={"num_nodes": 9}, item={"num_nodes": 2})
    data[RATES].edge_index = torch.tensor([[0, 1, 2, 7, 7], [0, 0, 0, 1, 0]])
    with pytest.raises(ValueError, match="link 3, from 7 to 1, can have no negative"):
        list(LinkNeighborLoader(data, [1], RATES, neg_sampling="triplet", batch_size=2))


def test_sorted_links_that_betray_themselves_ask_for_shuffling():
    links = torch.arange(3000)
    data = pyg.data.HeteroData(user={"num_nodes": 3000}, item={"num_nodes": 100})
    data[RATES].edge_index = torch.stack([links, links // 30])
    options = {"neg_sampling": "triplet", "batch_size": 64, "key": KEY}
    assert len(list(LinkNeighborLoader(data, [2], RATES, shuffle=True, **options))) == 47
    with pytest.raises(ValueError, match="pass shuffle=True"):
        next(iter(LinkNeighborLoader(data, [2], RATES, **options)))


def test_bad_input_is_named():
    broken, untimed = hetero_data(), hetero_data()
    broken[RATES].edge_index[0, 3] = 30
    del untimed[KNOWS].when
    last = {"time_attr": "when", "input_time": torch.arange(30), "temporal_strategy": "last"}
    for call, words in [
        (lambda: NeighborLoader(broken, [1], "user"), r"entry 3 of edge_index\[0\] of .* is 30"),
        (
            lambda: NeighborLoader(hetero_data(), [1], ("user", [2, 40])),
            "entry 1 of input_nodes is 40",
        ),
        (lambda: NeighborLoader(plain_data(), [1], time_attr="when"), "pass input_time"),
        (lambda: NeighborLoader(plain_data(), [1], time_attr="weight"), "must be 400 integers"),
        (lambda: NeighborLoader(plain_data(), [1], weight_attr="mass"), "no edges have that"),
        (lambda: NeighborLoader(untimed, [1], "user", **last), "knows.* have no times"),
        (lambda: LinkNeighborLoader(plain_data(), [1], torch.tensor([[0], [60]])), "is 60"),
    ]:
        with pytest.raises(ValueError, match=words):
            call()


def test_the_example_trains_as_well_as_with_pyg():
    need("pyg_lib")
    if "THRAND_GRAPHS" not in os.environ:
        pytest.skip("THRAND_GRAPHS is not set")
    file = Path(os.environ["THRAND_GRAPHS"], "cora.cites")
    command = [sys.executable, ROOT / "examples/graphsage.py", file, "--compare", "--runs", "3"]
    one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
    lines = subprocess.check_output(command, env=one_thread, text=True).splitlines()
    nodes, nodes_of_pyg, links, links_of_pyg = (float(line.split()[-1]) for line in lines)
    assert nodes > nodes_of_pyg - 0.01 > 0.9
    assert links > links_of_pyg - 0.01 > 0.75
