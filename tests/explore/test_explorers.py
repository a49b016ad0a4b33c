"""Every explorer in the catalogue, driven as a student would drive it."""

import igraph as ig
import ipywidgets as widgets
import networkx as nx
import pytest

import mnc
from mnc.core.settings import enabled

pytestmark = pytest.mark.slow
NAMES = list(mnc.explore.catalogue())


def settings(control):
    if hasattr(control, "options"):
        values = [o[1] if isinstance(o, tuple) else o for o in control.options]
        return values if len(values) <= 12 else [values[0], values[-1]]
    return [control.min, control.max] if hasattr(control, "min") else [False, True]


def drive(explorer):
    """Move each control to both ends and back, and yield its name after every move."""
    for name, control in explorer.controls.items():
        start = control.value
        for value in settings(control):
            control.value = value
            yield name
        control.value = start


@pytest.mark.parametrize("name", NAMES)
def test_every_control_works_at_both_ends_and_changes_the_picture(name):
    explorer = mnc.explore.catalogue()[name]()
    first, moved = explorer.frame.key, set()
    for control in drive(explorer):
        assert explorer.error is None, f"{control}: {explorer.error!r}"
        if explorer.frame.key != first:
            moved.add(control)
    assert moved == set(explorer.controls)
    assert explorer.frame.key == first, "the same settings must give the same picture"
    if explorer.seed is not None:
        explorer.new_sample()
        assert explorer.error is None
        assert explorer.frame.key != first
    assert explorer.png.startswith(b"\x89PNG")
    exec(explorer.code, {})


def oddly_named(g):
    odd = ["<i>", "$x$", r"$\x$", "_a", "two\nlines", "=1+1", "long " * 40]
    g.vs["name"] = [f"{odd[v % len(odd)]}{v}" for v in range(g.vcount())]
    g["name"] = r"$\broken$ <i>"
    return g


def arcs():
    graph = nx.gnm_random_graph(30, 70, seed=1, directed=True)
    graph.add_edge(0, 0)
    nx.set_edge_attributes(graph, 2.5, "weight")
    return graph


def weighted():
    """Few enough nodes to be labelled, with a repeat, a loop and a weight of 0."""
    g = ig.Graph.Famous("Krackhardt_Kite")
    g.add_edges([(0, 1), (9, 9)])
    g.es["weight"] = [0.5 * (edge % 7) for edge in range(g.ecount())]
    return oddly_named(g)


def heavy_tailed():
    with mnc.seeded(1):
        return oddly_named(ig.Graph.Static_Power_Law(100_000, 500_000, 2.3))


OWN_GRAPHS = {
    "directed": arcs,
    "weighted": weighted,
    "disconnected": lambda: oddly_named(ig.Graph.Famous("Zachary") + ig.Graph.Ring(4) + 2),
    "one-arc": lambda: oddly_named(ig.Graph([(0, 1)], directed=True)),
    "triangle": lambda: ig.Graph.Full(3),
    "no-edges": lambda: ig.Graph(4),
    "one-node": lambda: ig.Graph(1),
    "empty": ig.Graph,
}
if enabled("MNC_FULL"):
    OWN_GRAPHS["large-heavy"] = heavy_tailed
    OWN_GRAPHS["large-grid"] = lambda: ig.Graph.Lattice([316, 317], circular=False)


ANY_KIND = " ".join(OWN_GRAPHS)
EDGELESS, TINY = "no-edges one-node", "one-arc no-edges one-node"
# The graphs that an explorer is meant to refuse, besides the empty one.
REFUSED = {
    "assortative_rewiring": TINY,
    "attack": "one-node",
    "attack_by_hand": "one-node",
    "benchmark_noise": "one-node",
    "biased_walks": EDGELESS,
    "centralities": "one-node",
    "clique_size": EDGELESS,
    "close_a_road": ANY_KIND,  # None has places.
    "closing_airports": "one-arc one-node",
    "connectivity": TINY,
    "core_peeling": EDGELESS,
    "dendrogram_cut": EDGELESS,
    "ecg_votes": EDGELESS,
    "ego_split": EDGELESS,
    "embed_by_hand": f"{TINY} triangle disconnected",
    "embedding_methods": f"{TINY} triangle",
    "fair_thresholds": ANY_KIND,  # None has a target.
    "gcn_training": f"{TINY} triangle",
    "geometric": ANY_KIND,  # None has places.
    "geometric_alpha": f"{TINY} triangle",
    "giant_component": TINY,
    "girg_beside_irg": ANY_KIND,  # A model, which takes no graph.
    "graph_against_models": EDGELESS,
    "hyperbolic_disc": ANY_KIND,
    "hypercore": EDGELESS,
    "hypergraph_communities": EDGELESS,
    "hypergraph_views": EDGELESS,
    "link_prediction": f"{TINY} triangle",
    "louvain_levels": EDGELESS,
    "louvain_moves": EDGELESS,
    "message_passing": f"{TINY} triangle",
    "modularity_by_hand": EDGELESS,
    "molecule_map": f"{TINY} triangle",
    "node_roles": "one-node",
    "power_iteration": "one-node",
    "power_law": f"{TINY} triangle",
    "rich_club": TINY,
    "road_traffic": ANY_KIND,  # None has places.
    "s_components": EDGELESS,
    "simplicial_growth": ANY_KIND,  # None has a hyperedge of three nodes.
    "simpliciality": ANY_KIND,
    "small_subgraphs": TINY,
    "small_world": TINY,
    "structural_cutoff": TINY,
    "triangle_growth": f"{TINY} triangle directed weighted",  # Under 32 nodes.
    "two_rankings": "one-arc one-node",
}
# The settings at which it is meant to show a message in the place of a picture.
REFUSED_SETTINGS = {
    ("centralities", "disconnected"): {"eigenvector", "eccentricity"},
    ("centralities", "no-edges"): {"eigenvector", "eccentricity", "efficiency"},
    ("configuration", "disconnected"): {"viger_latapy"},
    ("configuration", "no-edges"): {"viger_latapy"},
    ("configuration", "one-node"): {"viger_latapy"},
    ("embedding_methods", "disconnected"): {"LLE", "Laplacian eigenmaps"},
    ("power_iteration", "directed"): {"eigenvector"},
    ("power_iteration", "disconnected"): {"eigenvector"},
    ("power_iteration", "one-arc"): {"eigenvector"},
    ("power_iteration", "no-edges"): {"eigenvector", "hub", "authority"},
    ("two_rankings", "disconnected"): {"eigenvector", "eccentricity"},
    ("two_rankings", "no-edges"): {"eigenvector", "eccentricity", "efficiency"},
}


@pytest.mark.parametrize("kind", OWN_GRAPHS)
@pytest.mark.parametrize("name", NAMES)
def test_a_graph_of_ones_own_works_unless_it_is_meant_to_be_refused(name, kind):
    graph, make = OWN_GRAPHS[kind](), mnc.explore.catalogue()[name]
    if kind == "empty" or kind in REFUSED.get(name, "").split():
        with pytest.raises(mnc.InputError):
            make(graph)
        return
    explorer, refused = make(graph), set()
    exec(explorer.code, {})
    for control in drive(explorer):
        if explorer.error is not None:
            assert isinstance(explorer.error, mnc.InputError), control
            refused.add(explorer.controls[control].value)
        texts = [c.value for c in explorer.widget.children if isinstance(c, widgets.HTML)]
        assert "<i>" not in "".join(texts)
    assert refused == REFUSED_SETTINGS.get((name, kind), set())


@pytest.mark.parametrize(
    "name", ["louvain_levels", "resolution_limit", "ego_split", "cas_thresholds"]
)
def test_an_explorer_that_clusters_takes_a_part_of_a_huge_graph(name, capsys):
    explorer = mnc.explore.catalogue()[name](mnc.communities.ring_of_cliques(10_001, 4))
    assert explorer.error is None
    assert "40,000" in capsys.readouterr().err


@pytest.mark.parametrize("g", [ig.Graph.Full(3), ig.Graph.Formula("a-b-c-a, c-d-e-c, e-f")])
@pytest.mark.parametrize(
    ("name", "counts"),
    [("distances", "xy"), ("configuration", "xy"), ("graph_against_models", "x")],
)
def test_counts_have_whole_ticks_on_a_tiny_graph(name, counts, g):
    ax = mnc.explore.catalogue()[name](g)._canvas.figure.axes[1]
    ticks = [tick for axis in counts for tick in getattr(ax, f"get_{axis}ticks")()]
    assert ticks == pytest.approx([round(tick) for tick in ticks])
