"""Chapter 5: ECG and the comparison of partitions beside their peers, and what wrapping costs."""

import numpy as np
import partition_igraph  # noqa: F401 (adds community_ecg and gam to igraph.Graph)
from sklearn import metrics
from timing import compare

import mnc
from mnc import communities

github, ml, abcd = map(mnc.datasets.load, ["github", "github-ml", "abcd-1000"])


def no_worse(g):
    def same(ours, theirs):
        mine, peer = communities.modularity(g, ours), g.modularity(theirs)
        print(f"modularity {mine:.4f}, and the peer's {peer:.4f}")
        return mine >= peer - 0.002  # The spread between two runs of either.

    return same


for g, target in [(github, 10), (abcd, 2)]:
    compare(
        f"ECG, {g['name']}",
        lambda g=g: communities.detect(g, "ecg", seed=1),
        {"partition-igraph": g.community_ecg},
        target=target,
        same=no_worse(g),
    )

for g in (ml, abcd):
    a, b = (communities.detect(g, seed=seed) for seed in (1, 2))
    compare(
        f"Seven similarities against AMI alone, {g['name']}",
        lambda g=g, a=a, b=b: communities.compare(g, a, b),
        {"scikit-learn": lambda a=a, b=b: metrics.adjusted_mutual_info_score(a, b)},
        target=2 if g is ml else 1,
        same=lambda ours, theirs: np.isclose(ours["ami"], theirs),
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
