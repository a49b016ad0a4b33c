"""Printed numbers of chapter 5."""

from collections import Counter
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc import communities, models
from mnc.book.printed import Claim, Entry, Near, Sampled
from mnc.communities import compare, detect, node_scores
from mnc.core.sweeps import sweep
from mnc.datasets import load

# First and third quartiles of cdd, cas and participation.
TABLE_5_9 = {
    "1": ("0.580", "0.647", "0.468", "0.532", "0.238", "0.320"),
    "2": ("0.589", "0.769", "0.472", "0.639", "0.071", "0.320"),
    "3": ("0.587", "0.827", "0.481", "0.682", "0.000", "0.333"),
    "outliers": ("0.307", "0.392", "0.197", "0.280", "0.515", "0.577"),
}
QUARTILES = [f"{score}_{q}" for score in ("cdd", "cas", "pc") for q in ("q1", "q3")]
METHODS = ["leiden", "ecg", "infomap", "label_propagation"]


def _karate_size() -> dict[str, int]:
    g = load("karate")
    return {"nodes": g.vcount(), "edges": g.ecount(), "communities": len(set(g.vs["community"]))}


def _karate_strong() -> dict[str, int]:
    scores = node_scores(load("karate"), "community")
    degrees = {
        f"node{v}_{side}": scores[side][v] for v in (2, 9) for side in ("internal", "external")
    }
    return {"failing_nodes": (scores["internal"] <= scores["external"]).sum(), **degrees}


def _karate_weak() -> dict[str, int]:
    table = communities.summary(load("karate"), "community")
    return {
        f"{side}_{part}": table[side][part] for side in ("internal", "external") for part in (0, 1)
    }


def _karate_roles() -> dict[str, int]:
    roles = node_scores(load("karate"), "community")["role"]
    return {"role_types": roles.nunique(), "hubs": roles.str.endswith("hub").sum()}


def _dendrogram() -> dict[str, int]:
    tree = communities.hierarchy(load("karate"), "girvan_newman")
    return {
        "first_merge_a": tree.merges[0].min(),
        "first_merge_b": tree.merges[0].max(),
        "next_added": tree.merges[(tree.merges == 34).any(axis=1)].min(),
        "isolated_by_second_split": tree.cut(3).drop_duplicates(keep=False).index.item(),
        "best_clusters": tree.modularity.idxmax(),
    }


def _cuts(name: str, sizes: tuple[int, int]) -> dict[str, float]:
    g = load(name)
    tree = communities.hierarchy(g, "girvan_newman")
    return {
        **{f"q_{k}": tree.modularity[k] for k in sizes},
        **{f"ami_{k}": compare(g, "community", tree.cut(k))["ami"] for k in sizes},
        "best_clusters": tree.modularity.idxmax(),
        "split_off": tree.cut(sizes[1]).value_counts().min(),
    }


def _quartiles() -> dict[str, float]:
    g = load("abcd-small-outliers")
    scores = node_scores(g, detect(g, "leiden", seed=1))[["cdd", "cas", "participation"]]
    groups = ["outliers" if label < 0 else str(label + 1) for label in g.vs["community"]]
    table = scores.groupby(np.array(groups)).quantile([0.25, 0.75]).unstack()
    return {
        f"{group}_{name}": value
        for group, row in table.iterrows()
        for name, value in zip(QUARTILES, row, strict=True)
    }


def _football() -> dict[str, int]:
    g = load("football")
    conferences, anomalous = len(set(g.vs["conference"])), sum(g.vs["anomalous"])
    return {"nodes": g.vcount(), "conferences": conferences, "anomalous": anomalous}


def _separation() -> dict[str, float]:
    from sklearn.metrics import roc_auc_score

    g = load("football")
    scores = node_scores(g, detect(g, "ecg", seed=1))
    suspicion = {"pc": scores["participation"], "cas": -scores["cas"], "cdd": -scores["cdd"]}
    return {f"auc_{name}": roc_auc_score(g.vs["anomalous"], v) for name, v in suspicion.items()}


def _random_partitions() -> dict[str, Any]:
    shape: dict[str, Any] = {"min_degree": 5, "max_degree": 50, "min_size": 75, "max_size": 150}
    graphs = [models.abcd(1000, **shape, xi=0.1, seed=seed) for seed in range(20)]
    labels = np.random.default_rng(1).integers(20, size=(30, 1000))
    means = pd.DataFrame([compare(graphs[0], "community", row) for row in labels]).mean()
    counts = [len(set(g.vs["community"])) for g in graphs]
    return {"communities": counts, **means.add_suffix("_20")}


def _rings() -> dict[str, int]:
    g = communities.ring_of_cliques(48, 3)
    plain = detect(g, "leiden", seed=1).nunique()
    return {
        "leiden": plain,
        "resolution 5 − leiden": detect(g, "leiden", resolution=5, seed=1).nunique() - plain,
        "ecg − leiden": detect(g, "ecg", seed=1).nunique() - plain,
    }


def _two_core(g: ig.Graph, nodes: Any) -> ig.VertexSeq:
    part = g.induced_subgraph(nodes)
    return part.vs[np.flatnonzero(np.array(part.coreness()) >= 2).tolist()]


def _hops() -> dict[str, int]:
    g = load("airports").as_undirected().simplify()
    return {"degree": g.degree("MQT"), "two_hop_nodes": len(_two_core(g, g.neighborhood("MQT", 2)))}


def _ecg_cluster() -> pd.Series:
    """Take medians, since a few seeds merge the cluster with a neighbour."""
    g = load("airports").as_undirected().simplify()

    def run(seed: int) -> dict[str, int]:
        found = communities.ecg(g, members=32, seed=seed)
        cluster = np.flatnonzero(found.partition == found.partition["MQT"])
        sure = g.subgraph_edges(np.flatnonzero(found.weights > 0.85), delete_vertices=False)
        kept = _two_core(sure, np.intersect1d(cluster, sure.subcomponent("MQT")))
        states = Counter(airport["state"] for airport in kept)
        sizes = {"cluster": len(_two_core(g, cluster)), "filtered": len(kept)}
        return sizes | {state: states[state] for state in ("MI", "WI")}

    return pd.DataFrame(map(run, range(21))).median()


def _contest() -> dict[str, float]:
    def run(xi: float, seed: int) -> dict[str, float]:
        rng, scores = np.random.default_rng(seed), {}
        g = models.abcd(
            1000, min_degree=10, max_degree=50, min_size=50, max_size=100, xi=xi, seed=rng
        )
        g.vs["name"] = range(g.vcount())
        shuffled = g.permute_vertices(rng.permutation(g.vcount()).tolist())
        for method in METHODS:
            found, again = (detect(copy, method, seed=rng) for copy in (g, shuffled))
            scores[method] = compare(g, found, "community")["ami"]
            scores[f"{method} twice"] = compare(g, found, again)["ami"]
        return scores

    runs = sweep(run, {"xi": [0.3, 0.8]}, repeats=3, seed=1, jobs=1)
    means = runs.groupby("xi").mean().stack()
    return {f"{name}, ξ = {xi}": mean for (xi, name), mean in means.items()}


ENTRIES = [
    Entry(
        "bell-numbers",
        {f"B{n}": count for n, count in enumerate([1, 1, 2, 5, 15, 52, 203, 877, 4140])},
        lambda: {f"B{n}": communities.partition_count(n) for n in range(9)},
    ),
    Entry("karate-size", {"nodes": 34, "edges": 78, "communities": 2}, _karate_size),
    Entry(
        "karate-strong",
        {
            "failing_nodes": 2,
            "node2_internal": 5,
            "node2_external": 5,
            "node9_internal": 1,
            "node9_external": 1,
        },
        _karate_strong,
    ),
    Entry(
        "karate-weak",
        {"internal_0": 66, "external_0": 10, "internal_1": 70, "external_1": 10},
        _karate_weak,
    ),
    Entry("figure-5.3-roles", {"role_types": 3, "hubs": 2}, _karate_roles),
    Entry(
        "figure-5.4-5.5-dendrogram",
        {
            "first_merge_a": 32,
            "first_merge_b": 33,
            "next_added": 29,
            "isolated_by_second_split": 9,
            "best_clusters": 5,
        },
        _dendrogram,
    ),
    Entry(
        "figure-5.6",
        {"q_2": "0.36", "ami_2": "0.83", "q_5": "0.40", "ami_5": "0.55"},
        lambda: _cuts("karate", (2, 5)),
    ),
    Entry(
        "figure-5.7-5.8-abcd",
        {
            "best_clusters": 3,
            "q_3": "0.480",
            "ami_3": 1,
            "q_4": "0.476",
            "ami_4": "0.95",
            "split_off": 3,
        },
        lambda: _cuts("abcd-small", (3, 4)),
    ),
    Entry(
        "table-5.9",
        {
            f"{group}_{name}": value
            for group, row in TABLE_5_9.items()
            for name, value in zip(QUARTILES, row, strict=True)
        },
        _quartiles,
    ),
    Entry("football", {"nodes": 115, "conferences": 12, "anomalous": 14}, _football),
    Entry(
        "figure-5.12",
        {f"auc_{score}": Claim("very good", low=0.98) for score in ("pc", "cas", "cdd")},
        _separation,
    ),
    Entry(
        "figure-5.13",
        {
            "communities": Sampled(10),
            "ri_20": Claim("large", low=0.8),
            **{f"{name}_20": Claim("near 0", -0.005, 0.005) for name in ("ami", "ari", "agri")},
        },
        _random_partitions,
    ),
    Entry(
        "figure-5.15",
        {
            "leiden": Claim("merges the 48", high=47),
            "resolution 5 − leiden": Claim("improves", low=1),
            "ecg − leiden": Claim("improves", low=1),
        },
        _rings,
    ),
    Entry("figure-5.16-ego", {"degree": 11, "two_hop_nodes": 221}, _hops),
    Entry(
        "figure-5.16-ecg",
        {
            "cluster": Near(46, 5),
            "filtered": Near(18, 3),
            "MI": Near(11, 1),
            "WI": Near(6, 1),
        },
        _ecg_cluster,
    ),
    Entry(
        "figure-5.17-5.18",
        {f"{method}, ξ = 0.3": Claim("very good", low=0.95) for method in METHODS}
        | {f"{method}, ξ = 0.8": Claim("almost 0", high=0.02) for method in METHODS[2:]}
        | {f"{method} twice, ξ = 0.8": Claim("varies", high=0.5) for method in METHODS[:2]}
        | {f"{method} twice, ξ = 0.8": Claim("stable", low=0.95) for method in METHODS[2:]},
        _contest,
    ),
]
