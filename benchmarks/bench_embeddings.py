"""Embeddings and their scores beside peers on one thread, and the memory that all of GitHub needs.

LINE's peer is GRAPE's core, which no extra installs. Run `pip install ensmallen` first.
"""

import importlib.util
import os

import numpy as np
import pandas as pd
from peak_memory import measure_python
from scipy import sparse, spatial
from scipy.sparse.linalg import svds
from timing import compare

import mnc
from mnc import embeddings

WALKS = 10
SETTINGS = {"dim": 32, "walk_length": 40, "window": 5, "p": 0.5, "q": 2.0}
ON_ALL_OF_GITHUB = """
import sys, time, mnc
g, method = mnc.datasets.load("github"), sys.argv[1]
given, options = [g], {"dim": 32}
if method == "divergence":
    x = mnc.embeddings.node2vec(g, walks=1, seed=1)
    given, options = [g, x, mnc.communities.detect(g, "ecg", seed=1)], {}
start = time.process_time()
getattr(mnc.embeddings, method)(*given, seed=1, **options)
print(time.process_time() - start)
"""


def by_fastnode2vec(g, settings):
    from fastnode2vec import Graph, Node2Vec

    graph = Graph(g.get_edgelist(), directed=False, weighted=False, verbose=False)
    model = Node2Vec(graph, workers=1, seed=1, **settings)
    model.train(epochs=WALKS, verbose=False)  # Its epoch is one new walk from each node.
    return np.array(
        [model.wv[v] if v in model.wv else np.zeros(settings["dim"]) for v in range(g.vcount())]
    )


def node2vec_row(name, **changes):
    g, settings = giant(name), SETTINGS | changes
    seen = embeddings.hide_edges(g, keep_connected=True, seed=1)

    def no_worse(*both):
        ours, theirs = (
            embeddings.predict_links(g, seen, x, non_edges="degree", seed=1).auc for x in both
        )
        print(f"AUC against non-edges drawn by degree: mnc {ours:.3f}, fastnode2vec {theirs:.3f}")
        return ours > theirs - 0.02

    compare(
        f"node2vec, {name}, {settings['dim']} dimensions",
        lambda: embeddings.node2vec(seen, walks=WALKS, seed=1, **settings),
        {"fastnode2vec": lambda: by_fastnode2vec(seen, settings)},
        target=3,
        same=no_worse,
    )


def giant(name):
    return mnc.datasets.load(name).connected_components().giant()


def same_columns(*both):
    """Equal up to sign and order, the columns have equal lengths and span one space."""
    ours, theirs = (np.asarray(x, float) for x in both)
    lengths = [np.sort(np.linalg.norm(x, axis=0)) for x in (ours, theirs)]
    cosine = np.linalg.svd(np.linalg.qr(ours)[0].T @ np.linalg.qr(theirs)[0])[1].min()
    print(f"Cosine of the widest angle between the two spaces: {cosine:.6f}")
    return cosine > 0.999 and np.allclose(*lengths, rtol=1e-3)


def hope_row(name, measure, dim=32):
    """karateclub needs NumPy 1.22 and GEM needs TensorFlow, so the peer is their way in SciPy."""
    g = giant(name)

    def by_scipy():
        a = g.get_adjacency_sparse()
        if measure == "katz":
            step = 0.01 * a.toarray()
            s = np.linalg.inv(np.eye(len(step)) - step) @ step
        else:
            s = sparse.coo_array(a @ a, dtype=np.float32)
        u, values, _ = svds(s, dim, random_state=1)
        return u * np.sqrt(values)

    alpha, library = (0.01, "GEM") if measure == "katz" else (None, "karateclub")
    compare(
        f"HOPE, {measure}, {name}",
        lambda: embeddings.hope(g, dim=dim, measure=measure, alpha=alpha),
        {f"SciPy, as in {library}": by_scipy},
        target=2,
        same=same_columns,
    )


def eigenmaps_row(name, dim):
    from sklearn.manifold import spectral_embedding
    from sknetwork.embedding import Spectral

    g = giant(name)
    a = g.get_adjacency_sparse().astype(float)
    peers = {"scikit-network": lambda: Spectral(dim, normalized=False).fit_transform(a)}
    if g.vcount() < 10_000:  # It factorises the Laplacian, which fills in.
        peers["scikit-learn"] = lambda: spectral_embedding(a, n_components=dim, random_state=1)
    compare(
        f"Eigenmaps, {name}, {dim} dimensions",
        lambda: embeddings.laplacian_eigenmaps(g, dim=dim),
        peers,
        target=2,
        same=same_columns,
    )


def line_row(name, order, dim=32):
    os.environ["RAYON_NUM_THREADS"] = "1"
    import ensmallen

    g = giant(name)
    seen = embeddings.hide_edges(g, keep_connected=True, seed=1)
    edges = pd.DataFrame(seen.get_edgelist(), columns=["subject", "object"]).astype(str)
    graph = ensmallen.Graph.from_pd(edges_df=edges, directed=False)
    rows = np.argsort(np.array(graph.get_node_names(), int))
    model = [ensmallen.models.FirstOrderLINE, ensmallen.models.SecondOrderLINE][order - 1]

    def by_grape():
        found = model(embedding_size=dim, epochs=100, verbose=False).fit_transform(graph)
        return np.reshape(found, (-1, len(rows), dim))[0][rows]

    def show_quality(*both):  # The two draw their noise differently, and neither always wins.
        for kind in ("degree", "uniform"):
            ours, theirs = (
                embeddings.predict_links(g, seen, x, non_edges=kind, seed=1).auc for x in both
            )
            print(f"AUC with non_edges={kind!r}: mnc {ours:.3f}, GRAPE {theirs:.3f}")
        return True

    compare(
        f"LINE, order {order}, {name}, one negative an arc",
        lambda: embeddings.line(seen, dim=dim, order=order, epochs=100, negatives=1, seed=1),
        {"GRAPE": by_grape},
        target=2,
        same=show_quality,
    )


def global_score_by_numpy(g, points, groups):
    """The authors' program is in Julia. These are its steps, without the local score."""
    a, member = g.get_adjacency_sparse(), np.eye(max(groups) + 1)[groups]
    degrees, upper = np.array(g.degree()), np.triu_indices(member.shape[1])
    distances = spatial.distance.squareform(spatial.distance.pdist(points))
    near, x, scores = 1 - distances / distances.max(), np.ones(len(points)), []

    def counts(blocks, loops):
        return (blocks - np.diag(blocks.diagonal() - loops) / 2)[upper] + 1

    seen = counts(member.T @ (a @ member), 0)
    for alpha in np.arange(1, 41) / 4:
        decay = near**alpha
        while np.abs((sums := x * (decay @ x)) - degrees).max() > 0.001:
            x *= (1 + degrees / sums) / 2
        weighted = x[:, None] * member
        expected = counts(weighted.T @ decay @ weighted, x**2 @ member)
        scores.append(spatial.distance.jensenshannon(seen, expected) ** 2)
        if len(scores) - np.argmin(scores) > 5:
            break
    return min(scores)


def divergence_row(name, dim):
    g = giant(name)
    x, groups = embeddings.hope(g, dim=dim), mnc.communities.detect(g, "ecg", seed=1).to_numpy()

    def same(ours, theirs):
        print(f"Global score: mnc {ours.global_score:.6f}, NumPy {theirs:.6f}")
        return np.isclose(ours.global_score, theirs, rtol=1e-3)

    compare(
        f"Divergence, {name}, {dim} dimensions",
        lambda: embeddings.divergence(g, x, groups, variant="reference", landmarks=None, seed=1),
        {"NumPy, the global score alone": lambda: global_score_by_numpy(g, x, groups)},
        target=2,
        same=same,
    )


if __name__ == "__main__":
    hope_row("abcd-1000-xi2", "common_neighbours")
    hope_row("github-ml", "common_neighbours")
    hope_row("abcd-1000-xi2", "katz")
    eigenmaps_row("abcd-1000-xi2", 8)
    eigenmaps_row("github-ml", 32)
    eigenmaps_row("github", 32)
    divergence_row("abcd-1000-xi2", 8)
    divergence_row("twitch-ptbr", 32)
    if importlib.util.find_spec("ensmallen"):
        for name in ("abcd-1000-xi2", "github-ml"):
            line_row(name, 1)
            line_row(name, 2)
    else:
        print("LINE is not timed: install ensmallen.")
    by_fastnode2vec(mnc.datasets.load("karate"), SETTINGS)  # compiles
    node2vec_row("github-ml")
    node2vec_row("abcd-1000-xi2", dim=128, walk_length=80, p=1.0, q=1.0)
    for method in ["hope", "laplacian_eigenmaps", "node2vec", "divergence"]:
        measured = measure_python(ON_ALL_OF_GITHUB, method)
        took, peak = float(measured.output), measured.peak_bytes / 1e9
        verdict = "met" if peak < 2 else "MISSED"
        print(
            f"| {method}, all of GitHub | {took:.3g} s | {peak:.2f} GB | 2 GB, {verdict} |",
            flush=True,
        )
