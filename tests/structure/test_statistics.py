import itertools
from collections import Counter

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc import structure


def assorted():
    with mnc.seeded(1):
        return {
            "sparse": ig.Graph.Erdos_Renyi(300, m=200),
            "dense": ig.Graph.Erdos_Renyi(150, m=900),
            "directed": ig.Graph.Erdos_Renyi(200, m=330, directed=True),
            "geometric": ig.Graph.GRG(900, 0.045),
            "hubs": ig.Graph.Barabasi(700, 2),
            "cycle": ig.Graph.Ring(301),
            "torus": ig.Graph.Lattice([15, 20]),
            "multigraph": ig.Graph.Degree_Sequence([12, 12] + [2] * 60, method="configuration"),
            "long small component": ig.disjoint_union(
                [ig.Graph.Star(500), ig.Graph.Ring(9, circular=False)]
            ),
        }


@pytest.mark.parametrize("kind", assorted())
def test_distances_agree_with_igraph(kind):
    g = assorted()[kind]
    histogram = {int(low): count for low, _, count in g.path_length_hist().bins() if count}
    assert structure.distance_counts(g).to_dict() == histogram
    assert structure.diameter(g) == g.diameter()


def test_sampled_sources_count_source_target_pairs():
    ring = ig.Graph.Ring(7)
    assert structure.distance_counts(ring, sources=3, seed=1).to_dict() == {1: 6, 2: 6, 3: 6}
    assert structure.distance_counts(ring, sources=99).to_dict() == {1: 14, 2: 14, 3: 14}


@pytest.mark.parametrize("seed", range(4))
def test_summary_agrees_with_networkx(seed):
    G = nx.disjoint_union(nx.gnm_random_graph(60, 110, seed=seed), nx.empty_graph(2))
    degrees = [d for _, d in G.degree()]
    parts = list(nx.connected_components(G))
    expected = [
        len(G),
        G.size(),
        *(f(degrees) for f in (min, np.mean, np.median, lambda d: np.percentile(d, 99), max)),
        max(nx.diameter(G.subgraph(part)) for part in parts),
        len(parts),
        max(map(len, parts)),
        nx.number_of_isolates(G),
        nx.transitivity(G),
        np.mean([c for v, c in nx.clustering(G).items() if G.degree(v) > 1]),
    ]
    assert structure.summary(G).tolist() == pytest.approx(expected)
    for degree, value in structure.clustering_by_degree(G).items():
        assert value == pytest.approx(
            nx.average_clustering(G, [v for v in G if G.degree(v) == degree])
        )


def test_loops_and_repeats_count_in_degrees_but_not_in_clustering():
    found = structure.summary(ig.Graph([(0, 1), (1, 2), (0, 2), (0, 1), (0, 0)]))
    assert found[["edges", "max_degree", "global_clustering", "local_clustering"]].tolist() == [
        5,
        5,
        1,
        1,
    ]


def test_undefined_statistics_are_nan():
    empty = structure.summary(ig.Graph())
    assert empty.dropna().to_dict() == dict.fromkeys(
        ["nodes", "edges", "components", "largest_component", "isolated"], 0
    )
    assert np.isnan(structure.summary(ig.Graph([(0, 1)]))["global_clustering"])


@pytest.mark.parametrize("mode", ["out", "in"])
def test_directed_clustering_by_brute_force(mode):
    G = nx.gnm_random_graph(120, 200, seed=1, directed=True)
    G.add_edges_from(arc for v in range(1, 110) for arc in [(0, v), (v, 0)])  # a hub
    expected = {}
    for v in G:
        pairs = list(itertools.permutations(G.succ[v] if mode == "out" else G.pred[v], 2))
        expected[v] = np.mean([G.has_edge(*pair) for pair in pairs]) if pairs else np.nan
    found = structure.directed_clustering(G, mode=mode).to_dict()
    assert found == pytest.approx(expected, nan_ok=True)


def test_degree_distribution_counts_weights():
    G = nx.les_miserables_graph()
    table = structure.degree_distribution(G, weight="weight")
    assert table["nodes"].to_dict() == Counter(d for _, d in G.degree(weight="weight"))
    assert np.allclose(table["at_most"] + table["at_least"] - table["share"], 1)


@pytest.mark.parametrize("n", [10, 100, 1000])
def test_the_bike_wheel_has_its_closed_forms(n):
    found = structure.summary(structure.bike_wheel(n))
    assert found["global_clustering"] == pytest.approx(3 / (n + 2))
    assert found["local_clustering"] == pytest.approx((n + 4 / (n + 1)) / (n + 2))


def test_the_lollipop_is_networkxs():
    assert structure.lollipop(1000).get_edgelist() == sorted(nx.lollipop_graph(100, 1000).edges)
