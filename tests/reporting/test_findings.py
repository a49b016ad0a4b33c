"""Each section's words and numbers, on graphs whose answers are known."""

import random

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.core.graphs import WEIGHT
from mnc.reporting import _study, _words, page
from mnc.reporting._pictures import page_style
from mnc.reporting._study import Study
from mnc.reporting.sections import TOPICS, centrality, embedding, geometry, summary
from mnc.reporting.sections import communities as _communities

pytestmark = pytest.mark.filterwarnings("error")
KARATE = ig.Graph.Famous("Zachary")


@pytest.fixture(autouse=True)
def _no_saving(monkeypatch):
    """Rendering is most of the time, and test_page.py covers it."""
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda _, out, **__: out.write(b"."))


def section(key, g, weight=WEIGHT):
    with page_style():
        topic = next(topic for topic in TOPICS if topic.key == key)
        return page._analyse(topic, _study.Study(g, weight, 0))


def drawn(model, *arguments, **options):
    with mnc.seeded(1):
        return model(*arguments, **options)


def weighted(g, weights):
    g = g.copy()
    g.es["weight"] = [float(w) for w in weights]
    return g


def test_summary_matches_networkx():
    G = nx.gnm_random_graph(60, 110, seed=1, directed=True)
    hops = [d for _, row in nx.shortest_path_length(G) for d in row.values() if d]
    table = section("summary", ig.Graph.from_networkx(G)).table[""]
    for row, expected in {
        "Edges": 110,
        "Components": nx.number_weakly_connected_components(G),
        "Isolated nodes": nx.number_of_isolates(G),
        "Nodes in the largest strong component": max(map(len, nx.strongly_connected_components(G))),
        "Share of arcs that are returned": nx.reciprocity(G),
        "Mean distance": np.mean(hops),
        "Diameter": max(hops),
        "Global clustering": nx.transitivity(G.to_undirected()),
    }.items():
        assert float(table[row]) == pytest.approx(expected, rel=5e-3, abs=5e-4), row


@pytest.mark.parametrize(
    ("g", "words"),
    [
        (ig.Graph.Full(5), "It is complete"),
        (ig.Graph.Full(5) + 1, "Apart from isolated nodes, it is complete"),
        (ig.Graph.Tree(9, 2), "It is a tree"),
        (ig.Graph([(0, 1), (0, 1), (1, 2)]), "Apart from repeats, it is a tree"),
        (ig.Graph([(0, 1), (2, 3)]), "It is a forest"),
        (ig.Graph.Full_Bipartite(3, 4), "It is bipartite"),
        (ig.Graph([(0, 1), (1, 2), (0, 2), (2, 3)], directed=True), "It is acyclic"),
    ],
)
def test_summary_names_the_family(g, words):
    assert words in section("summary", g).text


def test_a_sampled_diameter_is_called_a_bound(monkeypatch):
    monkeypatch.setattr(_study, "ALL_PAIRS_STEPS", 0)
    found = section("summary", ig.Graph.Ring(300))
    assert found.table.loc["Diameter", ""] == "at least 150"
    assert found.table.loc["Mean distance", ""] == "about 75"
    assert "sampled from 64 random nodes" in " ".join(found.notes)


def test_a_power_law_is_recognised_but_not_called_proved():
    found = section("degrees", drawn(ig.Graph.Barabasi, 20_000, 3))
    assert found.headline.startswith("Close to a power law")
    assert float(found.table.loc["Exponent γ", "Degree"]) == pytest.approx(3, abs=0.35)
    assert "no proof" in found.text


@pytest.mark.parametrize(
    "g",
    [
        drawn(ig.Graph.Erdos_Renyi, 20_000, m=60_000),
        drawn(ig.Graph.Erdos_Renyi, 20_000, m=60_000) + [(0, v) for v in range(1, 2000)],
        drawn(ig.Graph.Growing_Random, 20_000, 2, citation=True),
        drawn(ig.Graph.GRG, 3000, 0.04),
        ig.Graph.Star(5000),
        ig.Graph.Lattice([40, 40], circular=False),
        KARATE,
    ],
    ids=["binomial", "binomial and a hub", "exponential", "geometric", "star", "grid", "small"],
)
def test_no_power_law_is_claimed_where_there_is_none(g):
    assert "close to a power law" not in section("degrees", g).text


STRUCTURE = {
    "null-models": "More clustered than",
    "correlations": "above rewired",
    "communities": "stronger than chance",
    "embedding": "Finds hidden edges",
    "geometry": "More weighted triangles",
}


@pytest.mark.parametrize("key", STRUCTURE)
def test_structure_is_found_in_a_geometric_graph_and_not_in_its_shuffle(key):
    g = drawn(ig.Graph.GRG, 150, 0.15)
    assert STRUCTURE[key] in section(key, g).headline
    assert STRUCTURE[key] not in section(key, mnc.models.switch(g, seed=1)).headline


def test_households_are_not_called_geometric():
    text = section("geometry", ig.disjoint_union([ig.Graph.Full(4)] * 20)).text
    assert f"W = {20 * 4 / 27:.2f}" in text
    assert "no proof" in text


def test_a_large_graph_gets_no_p_value_and_says_so(monkeypatch):
    monkeypatch.setattr(geometry, "EDGES_IN_ALL_RUNS", 0)
    found = section("geometry", drawn(ig.Graph.GRG, 150, 0.15))
    assert found.headline.startswith("More weighted triangles")
    assert "p =" not in found.text
    assert "p-value is skipped" in " ".join(found.notes)


def test_central_nodes_match_networkx_with_direction_and_weights():
    G = nx.gnm_random_graph(30, 90, seed=2, directed=True)
    nx.set_edge_attributes(G, {e: 1 + 7 * i % 10 for i, e in enumerate(G.edges)}, "weight")
    G = nx.relabel_nodes(G, lambda v: f"v{7 * v % 30}")
    table = section("centrality", mnc.core.graphs.as_graph(G)).table.astype(float)
    ranks = nx.pagerank(G, tol=1e-12, max_iter=1000)
    assert table.index.tolist() == sorted(ranks, key=ranks.get, reverse=True)[:10]
    for column, expected in {
        "PageRank": ranks,
        "In-degree": G.in_degree,
        "Betweenness": nx.betweenness_centrality(G),
    }.items():
        assert table[column].tolist() == pytest.approx([expected[v] for v in table.index], rel=5e-3)


@pytest.mark.parametrize(
    ("g", "headline"),
    [
        (ig.Graph.Ring(50), "All nodes have the same PageRank"),
        (ig.Graph.Full_Bipartite(2, 5), "“0” and “1” share the highest PageRank"),
        (ig.Graph.Lattice([9, 9], circular=False), "4 nodes tie for the highest PageRank"),
    ],
)
def test_a_tie_has_no_single_winner(g, headline):
    assert section("centrality", g).headline == headline


def test_a_skipped_measure_is_named(monkeypatch):
    monkeypatch.setattr(centrality, "BETWEENNESS_WORK", 0)
    found = section("centrality", KARATE)
    assert "Betweenness" not in found.table
    assert "Skipped: betweenness" in " ".join(found.notes)


def test_correlation_matches_networkx():
    G = nx.gnm_random_graph(40, 120, seed=3, directed=True)
    r = nx.degree_assortativity_coefficient(G, "out", "in")
    assert (
        f"r = {r:.3f}".replace("-", "−") in section("correlations", ig.Graph.from_networkx(G)).text
    )


def test_communities_that_only_the_weights_show():
    g = ig.Graph.Full(18)
    g = weighted(g, [10 if u // 6 == v // 6 else 1 for u, v in g.get_edgelist()])
    assert section("communities", g).headline == "3 communities, stronger than chance"
    assert section("communities", g, weight=None).headline == "No split found"


def test_members_keep_their_names_when_isolated_nodes_come_first():
    g = ig.Graph.Formula("y, z, a-b-c-d-a-c, b-d, d-e, e-f-g-e")
    members = section("communities", g).table["Best-connected members"]
    assert members.tolist() == ["d · a · b", "e · f · g"]


def test_a_graph_too_large_to_draw_gets_a_matrix_of_its_communities(monkeypatch):
    monkeypatch.setattr("mnc.plot.layouts.MAX_NODES", 5)
    axes = []
    monkeypatch.setattr(_communities, "svg", axes.append)
    section("communities", ig.Graph.Formula("a-b-c-d-a-c, b-d, d-e, e-f-g-e"))
    shares = np.asarray(axes[0].collections[0].get_array())
    assert shares == pytest.approx(np.array([[12 / 13, 1 / 13], [1 / 7, 6 / 7]]))


def test_a_star_falls_with_its_hub_and_a_clique_with_half_its_nodes():
    assert "Removing 1 node (5.0%)" in section("robustness", ig.Graph.Star(20)).text
    assert "Removing 10 nodes (50%)" in section("robustness", ig.Graph.Full(20)).text


def test_an_embedding_of_a_part_says_so(monkeypatch):
    monkeypatch.setattr(embedding, "MAX_NODES", 20)
    assert "covers 20 of the 34 nodes" in section("embedding", KARATE).notes[0]


def test_a_sample_that_meets_no_path_is_no_error(monkeypatch):
    monkeypatch.setattr(summary, "COUNTED_NODES", 0)
    monkeypatch.setattr(_study, "SOURCES", 1)
    assert "None of the nodes sampled" in section("summary", ig.Graph.Star(900, mode="out")).text


ALL_BUT_TWO = {topic.key for topic in TOPICS[2:]}
RIGID = {"null-models", "correlations"}
AWKWARD = {
    "one node": (ig.Graph(1), ALL_BUT_TWO),
    "no edges": (ig.Graph(4), ALL_BUT_TWO),
    "a loop": (ig.Graph([(0, 0)]), ALL_BUT_TWO),
    "one arc": (ig.Graph([(0, 1)], directed=True), {*RIGID, "embedding"}),
    "complete": (ig.Graph.Full(6), RIGID),
    "pairs": (ig.Graph([(0, 1), (2, 3), (4, 5)]), {"correlations", "embedding"}),
    "ring": (ig.Graph.Ring(9), {"correlations"}),
    "star": (ig.Graph.Star(9), set()),
    "pieces": (ig.disjoint_union([ig.Graph(2), ig.Graph.Star(6), ig.Graph.Full(3)]), set()),
    "zero weights": (weighted(KARATE, np.arange(78) % 3), set()),
    "extreme weights": (weighted(KARATE, 10.0 ** np.arange(-39, 39)), set()),
    "networkx multigraph": (
        nx.MultiDiGraph([("a", (1, 2)), ((1, 2), 3), (3, "a"), (3, "a"), (3, 3), (3, "b"), (5, 3)]),
        set(),
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", AWKWARD)
def test_only_what_is_undefined_is_skipped(kind):
    g, skipped = AWKWARD[kind]
    state = random.getstate()
    findings = mnc.report(g).findings
    assert random.getstate() == state
    assert {key for key, found in findings.items() if not found.picture} == {*skipped, "attributes"}
    for found in findings.values():
        cells = [] if found.table is None else found.table.to_numpy().ravel().tolist()
        assert "nan" not in " ".join([found.headline, found.text, *cells]).lower()
        eval(found.code or "0", {"mnc": mnc, "g": mnc.core.graphs.as_graph(g)})


def test_direction_and_weights_are_used_or_said_to_be_ignored():
    g = weighted(KARATE.as_directed("acyclic"), range(1, 79))
    g.vs["half"] = [v < 17 for v in range(34)]
    for key, found in mnc.report(g).findings.items():
        said = " ".join([*found.notes, found.text]).lower()
        assert "weights" in said or "strength" in said, key
        assert any(word in said for word in ("direction", "arc", "in-degree")), key


@pytest.mark.parametrize(
    "key", ["summary", "null-models", "correlations", "robustness", "geometry"]
)
def test_a_section_that_ignores_weights_ignores_them_on_both_sides(key):
    found, bare = section(key, weighted(KARATE, range(1, 79))), section(key, KARATE, weight=None)
    assert found.text == bare.text
    assert found.table.equals(bare.table)
    assert any(note.startswith("Weights are ignored") for note in found.notes)


@pytest.mark.parametrize(
    ("options", "split"), [({}, True), ({"weight": None}, False), ({"weight": False}, False)]
)
def test_a_file_and_its_graph_use_weights_as_detect_does(options, split, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "TOPICS", [topic for topic in TOPICS if topic.key == "communities"])
    path = tmp_path / "five.csv"
    path.write_text("source,target,weight\na,b,100\nb,c,1\nc,d,100\nd,a,1\na,c,1\n")
    g = mnc.read_graph(path)
    expected = nx.community.modularity(g.to_networkx(), [{0, 1}, {2, 3}])
    for source in (path, g):
        found = mnc.report(source, **options).findings["communities"]
        assert (f"weighted modularity is {expected:.3f}" in found.text) == split
    assert eval(found.code, {"mnc": mnc, "g": g}).equals(
        mnc.communities.detect(g, "ecg", weight="weight" if split else None, seed=1)
    )


def test_the_graph_is_prepared_as_in_every_topic():
    g = ig.Graph([(0, 1), (0, 1), (1, 0), (1, 2), (2, 2), (2, 3)], directed=True)
    g.es["weight"] = [2, 3, 4, None, 7, 0]
    study = _study.Study(g, WEIGHT, 0)
    assert study.plain.get_edgelist() == [(0, 1), (1, 2)]
    assert study.plain.es[study.weight] == [9, 1]
    assert study.remarks[0] == "Gave weight 1 to 1 edge that had none."
    assert study.remarks[2:] == [
        "The analyses leave out 1 loop and 1 edge of weight 0.",
        "The analyses merge 1 repeated edge, adding up the weights.",
    ]


@pytest.mark.parametrize("weights", [[-1, 2, 3], ["a", "b", "c"]])
def test_weights_that_are_no_strengths_are_ignored_aloud_unless_asked_for(weights):
    g = ig.Graph.Full(3)
    g.es["weight"] = weights
    assert _study.Study(g, WEIGHT, 0).remarks[0].startswith("Weights are ignored, since")
    with pytest.raises(mnc.InputError, match="weight"):
        mnc.report(g, weight="weight")


@pytest.mark.parametrize("error", [ZeroDivisionError, mnc.InputError])
def test_a_bug_is_never_a_skipped_section(monkeypatch, error):
    def broken(*_, **__):
        raise error("broken")

    monkeypatch.setattr(mnc.structure, "fit_power_law", broken)
    with pytest.raises((ZeroDivisionError, RuntimeError)):
        mnc.report(KARATE)


def test_numbers_do_not_round_to_a_falsehood():
    shares = [0, 1e-5, 0.004, 0.5, 0.996, 0.99999, 1]
    written = ["0%", "under 0.1%", "0.4%", "50%", "99.6%", "over 99.9%", "100%"]
    assert list(map(_words.percent, shares)) == written
    amounts = [37700, 15.332, 0.09999, 2e-9]
    assert list(map(_words.amount, amounts)) == ["37,700", "15.3", "0.100", "2e−09"]


def test_ties_among_different_nodes_are_told_apart():
    # PageRank peaks next to the four corners, and betweenness in the four middle nodes.
    text = section("centrality", ig.Graph.Lattice([10, 10], circular=False)).text
    assert "4 nodes tie for the highest PageRank." in text


def test_slight_clustering_is_not_written_as_zero():
    g = ig.Graph.Ring(3000)
    g.add_edge(0, 2)
    found = section("null-models", g)
    assert found.headline == "Hardly any clustering"
    assert f"is {(1 + 2 / 3) / 3000:.5f}," in found.text


def test_the_mean_distance_beside_the_models_is_exact_or_says_that_it_is_not():
    path = ig.Graph.Ring(401, circular=False)  # Its mean distance is (n + 1) / 3.
    assert section("null-models", path).table.loc["Mean distance", "This graph"] == "134"
    ring = ig.Graph.Ring(1200)
    assert section("null-models", ring).table.loc["Mean distance", "This graph"] == "about 300"


def test_random_failures_halve_a_star_near_the_exact_share():
    # After a share f fails, the hub is left with chance 1 − f, and (1 − f)² = 1/2 at f = 0.293.
    table = section("robustness", ig.Graph.Star(900)).table
    assert int(table["Removals to halve it"].iloc[0]) / 900 == pytest.approx(0.293, abs=0.06)


def test_repeated_edges_count_as_they_do_in_detect():
    g = ig.Graph([(0, 1)] * 9 + [(2, 3)] * 9 + [(1, 2), (3, 0), (0, 2)])
    study = Study(g, WEIGHT, 1)
    found = mnc.communities.modularity(study.plain, [0, 0, 1, 1], weight=study.weight)
    assert found == pytest.approx(g.modularity([0, 0, 1, 1]))
    assert Study(g, None, 1).weight is None
