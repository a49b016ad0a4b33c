"""SDNE, GCN and GraphSAGE beside the same networks in PyTorch, on one thread.

PyTorch is large, and no extra installs it. Run `pip install torch torch_geometric` first.
"""

import importlib.util
import warnings
from functools import partial

import numpy as np
from scipy.sparse import csgraph
from sklearn import decomposition, metrics, preprocessing
from timing import compare

import mnc
from mnc import embeddings

EPOCHS, STEPS, DIM, HIDDEN = 200, 300, 16, 32


def as_tensor(matrix):
    return torch.sparse_csr_tensor(
        matrix.indptr, matrix.indices, matrix.data, matrix.shape, dtype=torch.float32
    )


def descend(modules, loss, steps):
    optimiser = torch.optim.Adam(torch.nn.ModuleList(modules).parameters(), lr=0.01, fused=True)
    for _ in range(steps):
        optimiser.zero_grad()
        loss().backward()
        optimiser.step()


def sdne_by_torch(g, alpha=0.2, beta=5):
    """The same layers, loss, batches and steps. GEM's SDNE needs TensorFlow, and goes by edges."""
    torch.manual_seed(1)
    a, n, rng = g.get_adjacency_sparse().astype(np.float32), g.vcount(), np.random.default_rng(1)
    rows_of, laplacian = as_tensor(a), as_tensor(csgraph.laplacian(a).tocsr())
    shapes, batch = [(n, HIDDEN), (HIDDEN, DIM), (DIM, HIDDEN), (HIDDEN, n)], max(64, 250_000 // n)
    first, second, third, last = layers = [torch.nn.Linear(*shape) for shape in shapes]
    for layer in layers:
        torch.nn.init.xavier_uniform_(layer.weight)
    torch.nn.init.constant_(last.bias, min(0, np.log(beta**2 * a.sum() / n**2)))

    class Symmetric(torch.autograd.Function):  # PyTorch would transpose the matrix at each step.
        @staticmethod
        def forward(context, matrix, values):
            context.matrix = matrix
            return matrix @ values.contiguous()

        @staticmethod
        def backward(context, slope):
            return None, context.matrix @ slope

    def encode():
        return second((Symmetric.apply(rows_of, first.weight.T) + first.bias).tanh()).tanh()

    def loss():
        x, rows = encode(), rng.choice(n, batch, replace=False)
        wanted = torch.from_numpy(a[rows].toarray())
        error = (last(third(x[rows]).tanh()).sigmoid() - wanted) * (1 + (beta - 1) * wanted)
        return (
            error.square().sum() * n / batch
            + alpha * (x * Symmetric.apply(laplacian, x)).sum()
            + 0.001 * sum(layer.weight.square().sum() for layer in layers)
        )

    descend(layers, loss, STEPS)
    return encode().detach().numpy()


def sdne_row(name):
    g = mnc.datasets.load(name).connected_components().giant()
    seen = embeddings.hide_edges(g, keep_connected=True, seed=1)

    def no_worse(*both):
        ours, theirs = (
            embeddings.predict_links(g, seen, x, non_edges="degree", seed=1).auc for x in both
        )
        print(f"AUC against non-edges drawn by degree: mnc {ours:.3f}, PyTorch {theirs:.3f}")
        return ours > theirs - 0.02

    compare(
        f"SDNE, {name}",
        lambda: embeddings.sdne(seen, dim=DIM, steps=STEPS, seed=1),
        {"PyTorch": lambda: sdne_by_torch(seen)},
        target=2,
        same=no_worse,
    )


def classes_by_pyg(g, layer, features, truth, known, form):
    """The same layers and steps. Its GraphSAGE takes all neighbours, and so skips the sampling."""
    torch.manual_seed(1)
    a = g.get_adjacency_sparse()
    a = as_tensor(a) if form == "matrix" else torch.tensor(np.array(a.nonzero(), np.int64))
    x = torch.tensor(features / np.abs(features).max(axis=0), dtype=torch.float32)
    make = {"gcn": lambda *shape: nn.GCNConv(*shape, cached=True), "sage": nn.SAGEConv}[layer]
    first, second, last = layers = [make(x.shape[1], 8), make(8, 3), torch.nn.Linear(3, 2)]
    answers, known = torch.tensor(truth[known]), torch.tensor(np.flatnonzero(known))

    def scores():
        hidden = first(x, a).relu()
        return last(second(torch.nn.functional.normalize(hidden) if layer == "sage" else hidden, a))

    descend(layers, lambda: torch.nn.functional.cross_entropy(scores()[known], answers), EPOCHS)
    return scores().argmax(axis=1).numpy()


def network_rows(name, g, features, truth):
    known = np.random.default_rng(1).random(len(truth)) < 0.2
    labels = np.where(known, truth, None).tolist()

    def no_worse(*both):
        ours, theirs = (metrics.accuracy_score(truth[~known], x[~known]) for x in both)
        print(f"Accuracy on the hidden labels: mnc {ours:.3f}, PyTorch Geometric {theirs:.3f}")
        return ours > theirs - 0.02

    def by_mnc(layer):
        network = embeddings.GraphNetwork(g, layer=layer, features=features, labels=labels, seed=1)
        return network.train(EPOCHS).predict().to_numpy()

    for layer in ("gcn", "sage"):
        compare(
            f"{layer}, {name}, {g.vcount():,} nodes",
            partial(by_mnc, layer),
            {
                f"PyTorch Geometric, {form}": partial(
                    classes_by_pyg, g, layer, features, truth, known, form
                )
                for form in ("matrix", "edge list")
            },
            target=2,
            same=no_worse,
        )


def twitch_rows():
    g = mnc.datasets.load("twitch-ptbr")
    profile = preprocessing.scale(np.log1p(np.c_[g.vs["views"], g.vs["days"]]))
    network_rows("Twitch", g, profile, np.array(g.vs["partner"], int))


def github_rows():
    g = mnc.datasets.load("github-features")
    g = g.induced_subgraph(range(0, g.vcount(), 3)).connected_components().giant()
    has = preprocessing.MultiLabelBinarizer(sparse_output=True).fit_transform(g.vs["features"])
    features = preprocessing.scale(
        decomposition.TruncatedSVD(32, random_state=1).fit_transform(has)
    )
    network_rows("a third of GitHub", g, features, np.array(g.vs["ml"], int))


if importlib.util.find_spec("torch_geometric") is None:
    print("Not timed: install torch and torch_geometric.")
else:
    import torch
    from torch_geometric import nn

    torch.set_num_threads(1)
    warnings.filterwarnings("ignore", "Sparse")
    if __name__ == "__main__":
        sdne_row("abcd-1000-xi2")
        sdne_row("github-ml")
        twitch_rows()
        github_rows()
