"""What the pointer tells in every explorer, and what a click picks."""

import re

import igraph as ig
import numpy as np
import pytest
from matplotlib.collections import Collection, PathCollection
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D

import mnc
from mnc.explore.kit.names import Names
from mnc.plot.artists.graph import drawing_of
from mnc.plot.artists.pointing import description

pytestmark = pytest.mark.slow
EXPLORERS = mnc.explore.catalogue()
# These draw a model or plots alone, whatever graph they are given.
NO_NODES_OF_YOURS = {
    *("assortative_rewiring", "clustering_gap", "fair_thresholds", "girg_beside_irg"),
    *("graph_against_models", "hyperbolic_disc", "power_law", "preferential_attachment"),
    *("road_traffic", "simplicial_growth", "spa_growth", "structural_cutoff", "triangle_growth"),
}


def club():
    g = ig.Graph.Famous("Zachary")
    g.vs["name"] = [f"id{v}" for v in range(34)]
    g.vs["label"] = [f"Μέλος {v}" for v in range(34)]
    return g


def artists(explorer):
    return [child for ax in explorer._canvas.figure.axes for child in ax.get_children()]


def count_items(artist):
    if isinstance(artist, Line2D):
        return len(artist.get_xydata())
    if isinstance(artist, AxesImage):
        return np.prod(artist.get_size())
    if isinstance(artist, PathCollection):
        return len(artist.get_offsets())
    return len(artist.get_paths()) if isinstance(artist, Collection) else 1


def check_descriptions(explorer):
    assert explorer.error is None
    for artist in artists(explorer):
        told, drawing = description(artist), drawing_of(artist)
        if drawing is not None:
            assert told.names is not None
            assert told.values or drawing.edge_values
            assert all(len(c) == len(drawing.pairs) for c in drawing.edge_values.values())
        if told is not None and artist.get_visible():
            columns = [told.names, told.labels, told.members, *told.values.values()]
            columns += [told.prominence] * np.ndim(told.prominence)
            assert {len(c) for c in columns if c is not None} == {count_items(artist)}


def told_of(explorer, name):
    """Return all that pointing at a node tells, in any panel."""
    found = {}
    for told in filter(None, map(description, artists(explorer))):
        if name in (told.names or []):
            row = told.names.index(name)
            found |= {label: column[row] for label, column in told.values.items()}
    return found


@pytest.mark.parametrize("name", EXPLORERS)
def test_every_item_has_its_name_and_values_at_both_ends_of_the_controls(name):
    explorer = EXPLORERS[name]()
    check_descriptions(explorer)
    for end in (0, -1):
        values = {}
        for key, control in explorer.controls.items():
            if hasattr(control, "options"):
                option = control.options[end]
                values[key] = option[1] if isinstance(option, tuple) else option
            else:
                values[key] = [getattr(control, "min", False), getattr(control, "max", True)][end]
        values.pop("a1", None)  # With p·A₁ ≥ 1 the SPA model is refused.
        explorer.apply(**values)
        if not isinstance(explorer.error, mnc.InputError):  # Two extremes can be impossible.
            check_descriptions(explorer)
    assert {explorer.play, *explorer.picks} <= {None, *explorer.controls}


@pytest.mark.parametrize("name", sorted({*EXPLORERS} - NO_NODES_OF_YOURS - {"close_a_road"}))
def test_nodes_have_the_users_names_and_labels(name):
    graph = club()
    if name == "geometric":
        graph.vs["x"], graph.vs["y"] = np.random.default_rng(1).random((2, 34)).tolist()
    labels = dict(zip(graph.vs["name"], graph.vs["label"], strict=True))
    if re.search("hyper|simplicial|s_components", name):
        groups = [graph.vs[clique]["name"] for clique in graph.maximal_cliques()[-15:]]
        graph = mnc.Hypergraph(groups)
        graph.vs["label"] = [labels[v] for v in graph.nodes]
    explorer = EXPLORERS[name](graph)
    check_descriptions(explorer)
    described = [told for told in map(description, artists(explorer)) if told and told.names]
    shown = {
        (node, label)
        for told in described
        for node, label in zip(told.names, told.labels or told.names, strict=True)
        if node in labels
    }
    assert len(shown) > 5
    assert shown <= set(labels.items())


@pytest.mark.parametrize(
    ("name", "control"),
    [
        ("distances", "node"),
        ("two_rankings", "follow"),
        ("ego_split", "node"),
        ("clique_size", "node"),
    ],
)
def test_a_click_picks_any_node(name, control):
    explorer = EXPLORERS[name](club())
    for v in (11, 33, 16):
        explorer.gesture("click", node=f"id{v}")
        assert (getattr(explorer.result, control), explorer.selected) == (v, [f"id{v}"])
        assert explorer.controls[control].label == f"Μέλος {v}"


def test_a_click_tells_hyperedge_1_from_node_1():
    explorer = mnc.explore.hypergraph_views(mnc.Hypergraph([[0, 1], [1, 2, 3], [3, 0]]))
    explorer.gesture("click", node="hyperedge 1")
    assert (explorer.result.edge, explorer.result.node) == (1, 0)
    explorer.gesture("click", node=2)
    assert (explorer.result.edge, explorer.result.node) == (1, 2)
    assert told_of(explorer, "hyperedge 1")["holds"] == "1, 2, 3"


def test_a_click_picks_an_ego_net_a_word_and_thresholds():
    explorer = mnc.explore.molecule_map(club())
    explorer.gesture("click", node="id16")
    assert explorer.result.picked == 16
    explorer = mnc.explore.wl_rounds(club())
    explorer.gesture("click", node="id16")
    assert "chosen = a[16]" in explorer.code
    explorer = mnc.explore.fair_thresholds(mnc.fairness.abcd_example(seed=2), scores="degree")
    explorer.gesture("click", xy=(3.2, 6.9))
    assert (explorer.result.tau0, explorer.result.tau1) == (7, 3)


def test_the_values_are_igraphs():
    g = club()
    assert told_of(mnc.explore.distances(g, start="id16"), "id26") == {"degree": 2, "distance": 5}
    told = told_of(mnc.explore.two_rankings(g), "id31")
    assert told["betweenness score"] == pytest.approx(
        mnc.centrality.table(g, "betweenness").iat[31, 0]
    )
    assert told["rank by betweenness"] == 1 + sum(b > g.betweenness(31) for b in g.betweenness())
    explorer = mnc.explore.attack(g)
    explorer.apply(strategy="degree", removed=2)
    assert [told_of(explorer, f"id{v}")["removed"] for v in (0, 1)] == ["as number 2", "no"]


def test_a_component_keeps_the_numbers_of_the_whole_graph():
    explorer = mnc.explore.dendrogram_cut(ig.Graph(3) + ig.Graph.Famous("Zachary"))
    assert told_of(explorer, 36)["degree"] == 17


def test_no_two_nodes_read_the_same():
    g = ig.Graph(4, vertex_attrs={"name": [1, "1", "c", "d"], "label": ["Ann", "Ann", None, "Di"]})
    assert Names(g).labels.tolist() == ["Ann (1)", "Ann ('1')", "'c'", "Di"]
