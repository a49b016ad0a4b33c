"""Every explorer in the catalogue, driven as a student would drive it."""

import contextlib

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
    first, moved = explorer.png, set()
    for control in drive(explorer):
        assert explorer.error is None, f"{control}: {explorer.error!r}"
        assert explorer.png.startswith(b"\x89PNG")
        if explorer.png != first:
            moved.add(control)
    assert moved == set(explorer.controls)
    assert explorer.png == first, "the same settings must give the same picture"
    if explorer.seed is not None:
        explorer.new_sample()
        assert explorer.error is None
        assert explorer.png != first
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


@pytest.mark.parametrize("kind", OWN_GRAPHS)
@pytest.mark.parametrize("name", NAMES)
def test_a_graph_of_ones_own_works_or_is_refused_clearly(name, kind):
    graph = OWN_GRAPHS[kind]()
    with contextlib.suppress(mnc.InputError):
        explorer = mnc.explore.catalogue()[name](graph)
        exec(explorer.code, {"graph": graph})
        for control in drive(explorer):
            assert explorer.error is None or isinstance(explorer.error, mnc.InputError), control
            texts = [c.value for c in explorer.widget.children if isinstance(c, widgets.HTML)]
            assert "<i>" not in "".join(texts)


@pytest.mark.parametrize(
    "name", ["louvain_levels", "resolution_limit", "ego_split", "cas_thresholds"]
)
def test_an_explorer_that_clusters_takes_a_part_of_a_huge_graph(name, capsys):
    explorer = mnc.explore.catalogue()[name](mnc.communities.ring_of_cliques(10_001, 4))
    assert explorer.error is None
    assert "40,000" in capsys.readouterr().err
