"""Trains GraphSAGE on an edge list, to classify nodes and to predict links.

With --compare it trains again with PyG's own loaders, which need pyg-lib. All else is the same.

An edge list has no labels or features, so they are made from the graph. A node's label is its
community, and its features are a hint of that label under much noise. So a model must pool its
neighbours' features to do well.
"""

import argparse
import statistics
from pathlib import Path
from typing import Any

import networkx
import numpy as np
import torch
import torch_geometric.loader
from torch_geometric.data import Data
from torch_geometric.nn import GraphSAGE
from torch_geometric.transforms import RandomLinkSplit
from torch_geometric.utils import remove_self_loops, to_undirected

import thrand
import thrand.pyg

CLASSES, FEATURES, FANOUTS, EPOCHS = 8, 32, [10, 5], 12


def read(path: Path) -> Any:
    """The first two columns of each line are the ids of an edge's ends."""
    pairs = np.loadtxt(path, np.int64, comments=["#", "%"], usecols=(0, 1), ndmin=2)
    ids, ends = np.unique(pairs.T, return_inverse=True)
    edges = remove_self_loops(torch.from_numpy(ends.reshape(2, -1)))[0]
    return Data(edge_index=to_undirected(edges), num_nodes=len(ids))


def add_labels_and_features(data: Any) -> None:
    graph = networkx.empty_graph(data.num_nodes)
    graph.add_edges_from(data.edge_index.T.tolist())
    communities = networkx.community.louvain_communities(graph, seed=0)
    data.y = torch.empty(data.num_nodes, dtype=torch.long)
    for rank, members in enumerate(sorted(communities, key=len, reverse=True)):
        data.y[list(members)] = rank % CLASSES
    for_hints, for_noise = thrand.Key(0).split()
    hints = thrand.normal(for_hints, (CLASSES, FEATURES), dtype=torch.float32)
    noise = thrand.normal(for_noise, (data.num_nodes, FEATURES), dtype=torch.float32)
    data.x = 0.35 * hints[data.y] + noise


def train(model: Any, loader: Any, loss_of: Any) -> None:
    optimizer = torch.optim.Adam(model.parameters(), lr=0.01)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, EPOCHS)
    for _ in range(EPOCHS):
        for batch in loader:
            optimizer.zero_grad()
            loss_of(batch).backward()
            optimizer.step()
        schedule.step()


def node_accuracy(loaders: Any, data: Any, device: str) -> float:
    """Of the half of the nodes that it was not trained on."""
    is_known = torch.rand(data.num_nodes) < 0.5
    model = GraphSAGE(FEATURES, 64, len(FANOUTS), CLASSES).to(device)
    loader = loaders.NeighborLoader(data, FANOUTS, is_known, batch_size=256, shuffle=True)

    def loss_of(batch: Any) -> Any:
        batch, n = batch.to(device), batch.batch_size
        return torch.nn.functional.cross_entropy(model(batch.x, batch.edge_index)[:n], batch.y[:n])

    train(model, loader, loss_of)
    guesses = model(data.x.to(device), data.edge_index.to(device)).argmax(1).cpu()
    return float((guesses == data.y.cpu())[~is_known].float().mean())


def link_auc(loaders: Any, data: Any, device: str) -> float:
    """The chance that a link that it has not seen scores above a pair that is no link."""
    split = RandomLinkSplit(0.0, 0.2, is_undirected=True, add_negative_train_samples=False)
    known, _, test = split(data)
    model = GraphSAGE(FEATURES, 64, len(FANOUTS)).to(device)
    loader = loaders.LinkNeighborLoader(
        known, FANOUTS, known.edge_label_index, neg_sampling="binary", batch_size=1024, shuffle=True
    )

    def scores(batch: Any) -> Any:
        ends = model(batch.x, batch.edge_index)[batch.edge_label_index]
        return (ends[0] * ends[1]).sum(1)

    def loss_of(batch: Any) -> Any:
        batch = batch.to(device)
        return torch.nn.functional.binary_cross_entropy_with_logits(scores(batch), batch.edge_label)

    train(model, loader, loss_of)
    found, is_link = scores(test.to(device)).detach(), test.edge_label == 1
    return float(
        torch.searchsorted(found[~is_link].sort().values, found[is_link]).float().mean()
    ) / int((~is_link).sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="an edge list of integers, such as SNAP's")
    parser.add_argument("--compare", action="store_true", help="train with PyG's loaders too")
    parser.add_argument("--runs", type=int, default=5, help="how many splits to average over")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    arguments = parser.parse_args()
    data = read(arguments.file)
    add_labels_and_features(data)

    # thrand samples where the data is. PyG samples on the CPU.
    contenders = {"thrand": (thrand.pyg, data.clone().to(arguments.device))}
    if arguments.compare:
        contenders["PyG"] = (torch_geometric.loader, data)
    for name, task in ("node accuracy", node_accuracy), ("link AUC", link_auc):
        for whose, (loaders, own) in contenders.items():
            results = []
            for run in range(arguments.runs):
                torch_geometric.seed_everything(run)
                results.append(task(loaders, own, arguments.device))
            print(f"{name} with {whose}: {statistics.mean(results):.3f}")


if __name__ == "__main__":
    main()
