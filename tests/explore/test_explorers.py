"""Every explorer in the catalogue, driven as a student would drive it."""

import contextlib

import igraph as ig
import networkx as nx
import pytest

import mnc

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


def own_graphs():
    arcs = nx.gnm_random_graph(30, 70, seed=1, directed=True)
    nx.set_edge_attributes(arcs, 2.5, "weight")
    arcs.add_edge(0, 0)
    scattered = ig.disjoint_union([ig.Graph.Famous("Zachary"), ig.Graph.Ring(4), ig.Graph(2)])
    scattered.vs["name"] = [f"$x^{{{v}$ <b>" for v in range(scattered.vcount())]
    scattered["name"] = r"$\broken$ <b>"
    return {
        "directed": arcs,
        "disconnected": scattered,
        "tiny": ig.Graph([(0, 1)]),
        "empty": ig.Graph(),
    }


@pytest.mark.parametrize("kind", own_graphs())
@pytest.mark.parametrize("name", NAMES)
def test_a_graph_of_ones_own_works_or_is_refused_clearly(name, kind):
    graph = own_graphs()[kind]
    with contextlib.suppress(mnc.InputError):
        explorer = mnc.explore.catalogue()[name](graph)
        exec(explorer.code, {"graph": graph})
        for control in drive(explorer):
            assert explorer.error is None or isinstance(explorer.error, mnc.InputError), control
