"""node2vec beside fastnode2vec on one thread, and the memory that the whole GitHub graph needs."""

import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
from timing import compare, seconds

import mnc
from mnc import embeddings

WALKS = 10
SETTINGS = {"dim": 32, "walk_length": 40, "window": 5, "p": 0.5, "q": 2.0}


def by_fastnode2vec(g, settings):
    from fastnode2vec import Graph, Node2Vec

    graph = Graph(g.get_edgelist(), directed=False, weighted=False, verbose=False)
    model = Node2Vec(graph, workers=1, seed=1, **settings)
    model.train(epochs=WALKS, verbose=False)  # Its epoch is one new walk from each node.
    return np.array(
        [model.wv[v] if v in model.wv else np.zeros(settings["dim"]) for v in range(g.vcount())]
    )


def node2vec_row(name, **changes):
    g, settings = mnc.datasets.load(name).connected_components().giant(), SETTINGS | changes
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


def time_and_peak(method):
    g = mnc.datasets.load("github")
    if method == "divergence":
        x, groups = (
            embeddings.node2vec(g, walks=1, seed=1),
            mnc.communities.detect(g, "ecg", seed=1),
        )
        took, _ = seconds(lambda: embeddings.divergence(g, x, groups, seed=1), repeats=1)
    else:
        took, _ = seconds(lambda: getattr(embeddings, method)(g, dim=32, seed=1), repeats=1)
    return took, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9  # KiB on Linux


if __name__ == "__main__":
    by_fastnode2vec(mnc.datasets.load("karate"), SETTINGS)  # compiles
    node2vec_row("github-ml")
    node2vec_row("abcd-1000-xi2", dim=128, walk_length=80, p=1.0, q=1.0)
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        methods = ["hope", "laplacian_eigenmaps", "node2vec", "divergence"]
        for method, (took, peak) in zip(methods, pool.map(time_and_peak, methods), strict=True):
            verdict = "met" if peak < 2 else "MISSED"
            print(
                f"| {method}, all of GitHub | {took:.3g} s | {peak:.2f} GB | 2 GB, {verdict} |",
                flush=True,
            )
