import random
import subprocess
import sys

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.communities import compare, detect, modularity, ring_of_cliques
from mnc.communities.detection import METHODS

each_method = pytest.mark.parametrize("method", METHODS)


def test_leiden_on_a_cycle_depends_on_the_seed_alone():
    cycle, named = ig.Graph.Ring(30), nx.relabel_nodes(nx.cycle_graph(30), lambda v: f"n{v}")
    before = random.getstate(), np.random.get_state()[1].tolist()  # noqa: NPY002
    found = {tuple(detect(g, "leiden", seed=1)) for g in [cycle, named] * 10}
    assert before == (random.getstate(), np.random.get_state()[1].tolist())  # noqa: NPY002
    code = "import igraph, mnc; print(*mnc.communities.detect(igraph.Graph.Ring(30), seed=1))"
    fresh = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert found == {tuple(map(int, fresh.split()))}
    assert len({tuple(detect(cycle, "leiden", seed=seed)) for seed in range(10)}) > 1


def test_the_defaults_find_two_triangles():
    g = ig.Graph.Formula("a-b, b-c, c-a, c-d, d-e, e-f, f-d")
    assert detect(g).tolist() == [0, 0, 0, 1, 1, 1]
    assert modularity(g, detect(g)) == pytest.approx(5 / 14)


@each_method
def test_planted_cliques_are_found_and_isolated_nodes_stay_alone(method):
    g = ring_of_cliques(2, 7) + ig.Graph.Full(5) + 2
    assert detect(g, method, seed=1).tolist() == [0] * 7 + [1] * 7 + [2] * 5 + [3, 4]


@each_method
def test_odd_graphs(method):
    assert detect(ig.Graph(), method).tolist() == []
    assert detect(ig.Graph(3), method).tolist() == [0, 1, 2]
    assert detect(ig.Graph(3, [(0, 0), (1, 1)]), method).tolist() == [0, 1, 2]
    messy = ring_of_cliques(2, 7).as_directed() + [(0, 0), (1, 2)]  # noqa: RUF005 (igraph's +)
    assert detect(messy, method, seed=1).tolist() == [0] * 7 + [1] * 7


@pytest.mark.parametrize("method", [m for m in METHODS if m != "ravasz"])
@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_weights_are_strengths_on_any_scale(method, scale):
    g = ig.Graph.Full(10) + 1
    g.es["w"] = [scale * (20 if u % 2 == v % 2 else 1) for u, v in g.get_edgelist()]
    g.add_edge(0, 10, w=0)
    assert detect(g, method, weight="w", seed=1).tolist() == [0, 1] * 5 + [2]


@pytest.mark.parametrize("method", ["leiden", "louvain", "cnm", "girvan_newman"])
def test_a_higher_resolution_separates_the_cliques(method):
    ring = ring_of_cliques(20, 3)
    assert nx.is_isomorphic(ring.to_networkx(), nx.ring_of_cliques(20, 3))
    assert detect(ring, method, seed=1).nunique() < 20
    assert detect(ring, method, resolution=3, seed=1).tolist() == ring.vs["community"]


def test_a_notice_says_when_direction_is_ignored(capsys):
    arcs = ig.Graph.Ring(6, directed=True)
    for method in METHODS:
        detect(arcs, method, seed=1)
        told = capsys.readouterr().err.count("directions are ignored")
        assert told == (method not in ("leiden", "infomap")), method


@pytest.mark.parametrize(
    "g",
    [
        ig.Graph.Famous("Zachary"),
        ig.Graph.Lattice([150, 4], circular=False),
        ig.Graph.Lattice([3000], circular=False),
        ig.Graph.from_networkx(nx.planted_partition_graph(2, 300, 0.04, 0.01, seed=1)),
    ],
    ids=["dense", "grid", "factorised", "iterated"],
)
def test_spectral_bisection_matches_networkx(g):
    vector = nx.fiedler_vector(nx.Graph(g.to_networkx()), method="tracemin_lu", seed=1)
    assert compare(g, detect(g, "spectral", seed=1), vector > 0)["ari"] == 1


def test_spectral_bisection_recurses_and_reports_a_tie(capsys):
    ring = ring_of_cliques(4, 6)
    assert detect(ring, "spectral", clusters=4, seed=2).nunique() == 4
    assert "Fiedler value is repeated" in capsys.readouterr().err
    ring.delete_edges(ring.ecount() - 1)
    assert detect(ring, "spectral", clusters=4).tolist() == ring.vs["community"]
    assert detect(ring, "spectral", clusters=24).nunique() == 24


@pytest.mark.parametrize(
    ("g", "method", "options", "words"),
    [
        (ig.Graph(3), "Leiden", {}, "Did you mean 'leiden'"),
        (ig.Graph(3), "infomap", {"resolution": 2}, "takes no resolution"),
        (ig.Graph(3), "leiden", {"clusters": 2}, "takes no clusters"),
        (ig.Graph(3), "leiden", {"resolution": -1}, "at least 0"),
        (ig.Graph(3), "spectral", {"clusters": 2}, "3 components"),
        (ig.Graph(3), "cnm", {"clusters": 4}, "at most 3"),
        (ig.Graph.Ring(10_001), "ravasz", {}, "up to 10,000"),
        (ig.Graph.Ring(10_001), "girvan_newman", {}, "Use 'leiden'"),
    ],
)
def test_impossible_requests_name_the_cause(g, method, options, words):
    with pytest.raises(mnc.InputError, match=words):
        detect(g, method, **options)


@pytest.mark.parametrize("directed", [False, True])
def test_leiden_counts_loops_as_modularity_does(directed):
    """With loops of weight r, triangles in a ring merge only if there are more than 8 + 6r."""
    triangles = [(v, v - v % 3 + (v + 1) % 3) for v in range(90)]
    bridges = [(v, (v + 1) % 90) for v in range(2, 90, 3)]
    g = ig.Graph(triangles + bridges + [(v, v) for v in range(90)], directed=directed)
    g.es["weight"] = [1] * 120 + [10] * 90
    assert detect(g, "leiden", seed=1).tolist() == [v // 3 for v in range(90)]
