import igraph as ig
import numpy as np
import pytest

import mnc
from mnc.core.notices import collect_notices


def hubs(n, directed=False):
    with mnc.seeded(1):
        g = ig.Graph.Barabasi(n, 3, directed=directed)
    g.es["length"] = np.random.default_rng(1).uniform(1, 2, g.ecount()).tolist()
    return g


def test_eigenvector_centrality_is_the_dense_solution():
    g = hubs(300) + [(0, 0), (0, 1), (5, 5)]  # noqa: RUF005 (igraph's +)
    matrix = np.zeros((300, 300))
    np.add.at(matrix, tuple(np.transpose(g.get_edgelist())), 1)
    expected = np.abs(np.linalg.eigh(matrix + matrix.T)[1][:, -1])
    scores = mnc.centrality.table(g, "eigenvector")["eigenvector"]
    assert scores.to_numpy() == pytest.approx(expected / expected.max(), abs=1e-12)


@pytest.mark.parametrize("bridge", [3, 12, 40])
@pytest.mark.parametrize("twin", [ig.Graph.Full(60), hubs(200)], ids=["cliques", "hubs"])
def test_twin_clusters_share_the_eigenvector_evenly(twin, bridge):
    n = twin.vcount()
    g = twin + twin + ig.Graph.Ring(bridge, circular=False)
    g.add_edges([(n - 1, 2 * n), (2 * n - 1, 2 * n + bridge - 1)])
    scores = mnc.centrality.table(g, "eigenvector")["eigenvector"].to_numpy()
    assert scores[:n] == pytest.approx(scores[n : 2 * n], abs=1e-4)


@pytest.mark.parametrize("length", [None, "length"])
@pytest.mark.parametrize("directed", [False, True])
def test_estimates_average_out_to_igraphs_scores(directed, length):
    g, n = hubs(60, directed), 60
    options = {"length": length, "sources": 30}
    with collect_notices() as said:
        draws = [
            mnc.centrality.table(g, ["harmonic", "betweenness"], **options, seed=seed)
            for seed in range(60)
        ]
    pairs = (n - 1) * (n - 2) / (1 if directed else 2)
    exact = np.c_[
        g.harmonic_centrality(mode="out", weights=length),
        np.array(g.betweenness(weights=length)) / pairs,
    ]
    assert (np.abs(np.mean(draws, 0) - exact) <= 4.5 * np.std(draws, 0) / 60**0.5 + 1e-12).all()
    assert said[0] == "Estimated from 30 random nodes: harmonic, betweenness."


def test_enough_sources_give_the_exact_scores_in_silence():
    with collect_notices() as said:
        scores = mnc.centrality.table(hubs(30), sources=30)
    assert scores.equals(mnc.centrality.table(hubs(30)))
    assert not said
