"""`mnc.embeddings.project` against umap-learn, once both have compiled, and their quality."""

import warnings

import numpy as np
from sklearn.cluster import KMeans
from sklearn.datasets import make_swiss_roll
from sklearn.manifold import trustworthiness
from sklearn.metrics import adjusted_mutual_info_score
from timing import row, seconds
from umap import UMAP

import mnc

SHAPE = {"gamma": 2.5, "beta": 1.5, "min_degree": 5, "max_degree": 100, "seed": 21}
warnings.filterwarnings("ignore", category=FutureWarning)


def inputs():
    for n, xi in [(1000, 0.3), (8000, 0.5), (40_000, 0.4)]:
        g = mnc.models.abcd(n, xi=xi, min_size=n // 40, max_size=n // 5, **SHAPE)
        x = mnc.embeddings.node2vec(g, dim=32, walk_length=20, seed=1)
        yield f"node2vec of {n:,} nodes", x.to_numpy(), g.vs["community"]
    x, along = make_swiss_roll(3000, noise=0.1, random_state=21)
    yield "a Swiss roll of 3,000 points", x, along.astype(int)


def ours(x):
    return mnc.embeddings.project(x, method="umap", seed=1).to_numpy()


def peer(x):
    return UMAP(random_state=1, n_jobs=1).fit_transform(x)


def quality(x, xy, groups):
    found = KMeans(len(set(groups)), n_init=5, random_state=0).fit_predict(xy)
    some = np.random.default_rng(0).permutation(len(x))[:3000]
    trust = trustworthiness(x[some], xy[some], n_neighbors=10)
    return f"trustworthiness {trust:.3f}, AMI {adjusted_mutual_info_score(groups, found):.3f}"


cloud = np.random.default_rng(0).normal(size=(4100, 8))  # umap-learn's search changes at 4,096
ours(cloud[:50]), peer(cloud[:50]), peer(cloud)
for name, x, groups in inputs():
    our_time, our_xy = seconds(lambda x=x: ours(x), repeats=1)
    peer_time, peer_xy = seconds(lambda x=x: peer(x), repeats=1)
    row(f"UMAP, {name}", "umap-learn", peer_time, our_time, target=2)
    print(f"mnc: {quality(x, our_xy, groups)}; umap-learn: {quality(x, peer_xy, groups)}")
