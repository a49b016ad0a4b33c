"""The report holds two-mode data, attributes, communities and embeddings to the right control."""

import igraph as ig
import networkx as nx
import numpy as np
import pytest
from sklearn.metrics import homogeneity_score

import mnc
from mnc.core.graphs import WEIGHT, as_graph
from mnc.reporting import _study, page
from mnc.reporting._pictures import page_style
from mnc.reporting.sections import TOPICS

pytestmark = pytest.mark.filterwarnings("error")
CLAIMS = [
    *("Something", "more than chance", "explain,", "Finds hidden", "More weighted", "than its"),
    *("longer than", "shorter than", "together better", "apart sooner"),
]


@pytest.fixture(autouse=True)
def _no_saving(monkeypatch):
    monkeypatch.setattr("matplotlib.figure.Figure.savefig", lambda _, out, **__: out.write(b"."))


def sections(g, *keys):
    study = _study.Study(as_graph(g), WEIGHT, 0)
    with page_style():
        return [page._analyse(topic, study) for topic in TOPICS if topic.key in keys]


def events(form, circles=1):
    """Five of 200 people at each of 60 events, from one of so many circles."""
    rng, size = np.random.default_rng(1), 200 // circles
    edges = [
        (size * (e % circles) + p, 200 + e)
        for e in range(60)
        for p in rng.choice(size, 5, replace=False)
    ]
    g = ig.Graph.Bipartite([False] * 200 + [True] * 60, edges)
    return {"two-mode": g, "unmarked": ig.Graph(edges), "projected": mnc.structure.one_mode(g)}[
        form
    ]


@pytest.mark.parametrize("form", ["two-mode", "unmarked", "projected"])
def test_random_events_show_nothing_and_circles_of_people_show(form):
    keys = ["null-models", "correlations", "communities", "embedding", "robustness", "geometry"]
    for found in sections(events(form), *keys):
        assert not [claim for claim in CLAIMS if claim in found.headline + found.text]
    assert "stronger than chance" in sections(events(form, 4), "communities")[0].headline


def test_geometry_explains_a_geometric_graphs_parts_and_not_planted_ones():
    with mnc.seeded(1):
        points = ig.Graph.GRG(400, 0.08)
    assert "geometry alone" in sections(points, "communities")[0].headline
    for g in (mnc.models.abcd(500, xi=0.2, seed=1), nx.connected_caveman_graph(10, 8)):
        assert sections(g, "communities")[0].headline.endswith("stronger than chance")


def test_attributes_are_told_from_noise_and_from_names():
    G, rng = nx.karate_club_graph(), np.random.default_rng(1)
    for v in G:
        G.nodes[v].update(noise=rng.normal(), email=f"{v}@club", type="ab"[v % 2], lists=[v])
        G.nodes[v].update(Label=f"Member {v}", label=f"Member {v}")
    (found,) = sections(G, "attributes")
    assert found.headline == "Edges join nodes that are alike in “club”"
    assert found.table.index.tolist() == ["club", "noise", "type"]
    assert "noise" not in found.text
    assert "Label" not in " ".join(found.notes)
    assert f"{nx.attribute_assortativity_coefficient(G, 'club'):.3f}" in found.text
    parts = _study.Study(as_graph(G), WEIGHT, 0).partition
    share = homogeneity_score([club for _, club in G.nodes(data="club")], parts)
    assert f"{share:.0%} of “club”" in found.text


def test_a_graph_of_correlations_comes_with_a_warning():
    noise = np.corrcoef(np.random.default_rng(1).normal(size=(20, 10)))
    g = mnc.structure.from_similarity(noise, neighbours=3)
    assert "even noise" in " ".join(_study.Study(g, WEIGHT, 0).remarks)


def test_the_embedding_stands_beside_its_baselines():
    (found,) = sections(nx.les_miserables_graph(), "embedding")
    assert found.table.index[:3].tolist() == ["node2vec", "common neighbours", "Adamic–Adar"]
    assert "with no embedding" in found.text


@pytest.mark.parametrize("form", ["two-mode", "unmarked"])
def test_the_advice_to_project_says_when_the_sides_must_be_declared_first(form):
    (remark,) = (
        text for text in _study.Study(events(form), WEIGHT, 0).remarks if "one_mode" in text
    )
    assert ("two_mode=True" in remark) == (form == "unmarked")


def test_going_further_takes_the_attribute_that_the_edges_follow():
    g = ig.Graph.Famous("Zachary")
    g.vs["odd"] = ["yes", "no"] * 17
    g.vs["side"] = mnc.datasets.load("karate").vs["community"]
    (found,) = sections(g, "attributes")
    assert "'side'" in found.code
