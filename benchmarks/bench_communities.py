"""Chapter 5: ECG and the comparison of partitions beside their peers, and what wrapping costs."""

from functools import partial

import numpy as np
import partition_igraph  # noqa: F401 (adds community_ecg and gam to igraph.Graph)
from sklearn import metrics
from timing import compare

import mnc
from mnc import communities

github, ml, abcd = map(mnc.datasets.load, ["github", "github-ml", "abcd-1000"])


def peer_ecg(g, seed):
    np.random.seed(seed)  # noqa: NPY002 (the peer draws from the global generator)
    with mnc.seeded(seed):
        return g.community_ecg()


for g, target in [(github, 10), (abcd, 2)]:
    ours, peer = partial(communities.detect, g, "ecg"), partial(peer_ecg, g)
    compare(
        f"ECG, {g['name']}",
        partial(ours, seed=1),
        {"partition-igraph": partial(peer, seed=1)},
        target=target,
    )
    mine, theirs = (
        np.mean([communities.modularity(g, run(seed=seed)) for seed in range(4)])
        for run in (ours, peer)
    )
    print(f"Mean modularity of 4 runs: {mine:.4f}, and the peer's {theirs:.4f}")


def peer_similarities(g, a, b):
    scores = [
        metrics.mutual_info_score,
        metrics.normalized_mutual_info_score,
        metrics.adjusted_mutual_info_score,
        metrics.rand_score,
        metrics.adjusted_rand_score,
    ]
    by_position = dict(enumerate(a)), dict(enumerate(b))
    return [score(a, b) for score in scores] + [
        g.gam(*by_position, method="rand", adjusted=adjusted) for adjusted in (False, True)
    ]


for g in (github, ml, abcd):
    a, b = (communities.detect(g, seed=seed) for seed in (1, 2))
    compare(
        f"Seven similarities, {g['name']}",
        partial(communities.compare, g, a, b),
        {"scikit-learn and partition-igraph": partial(peer_similarities, g, a, b)},
        target=2,
        same=np.allclose,
    )


def with_igraph(call):
    with mnc.seeded(1):
        return call()


for method, g, call in [
    ("leiden", github, lambda: github.community_leiden("modularity")),
    ("louvain", github, github.community_multilevel),
    ("cnm", ml, lambda: ml.community_fastgreedy().as_clustering()),
]:
    compare(
        f"detect with {method} (a wrapper), {g['name']}",
        lambda g=g, method=method: communities.detect(g, method, seed=1),
        {"igraph": lambda call=call: with_igraph(call)},
        target=0.9,
    )
