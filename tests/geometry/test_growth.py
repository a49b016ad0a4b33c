import datetime

import igraph as ig
import networkx as nx
import numpy as np
import pytest

import mnc
from mnc.geometry import snapshots, subsamples, weighted_triangles
from mnc.geometry.growth import _breadth_first_ranks

FORMS = {
    "number": lambda day: day - 5.5,
    "number as text": str,
    "date": lambda day: datetime.date(2024, 1, 1) + datetime.timedelta(day),
    "date as text": lambda day: str(datetime.date(2024, 1, 1) + datetime.timedelta(day)),
}


@pytest.mark.parametrize("form", FORMS)
def test_snapshots_are_the_graphs_of_the_events_so_far(form):
    events = np.random.default_rng(1).integers([40, 40, 25], size=(200, 3)).tolist()
    G = nx.MultiDiGraph((u, v, {"when": FORMS[form](day)}) for u, v, day in events)
    G.add_node("never seen")
    table = snapshots(G, time="when", shares=[0.1, 0.55, 1])
    for rows, (_, found) in zip([20, 110, 200], table.iterrows(), strict=True):
        cut = sorted(day for *_, day in events)[rows - 1]
        H = nx.Graph((u, v) for u, v, day in events if day <= cut)
        H.remove_edges_from(list(nx.selfloop_edges(H)))
        assert (found["nodes"], found["edges"]) == (len(H), H.size())
        assert found["clustering"] == pytest.approx(nx.average_clustering(H))


@pytest.mark.parametrize(
    ("times", "options", "cause"),
    [
        ([1, 2], {"time": "When"}, "Did you mean 'when'"),
        ([1, None], {"time": "when"}, "no 'when'"),
        (["03/09/2024", "04/01/2024"], {"time": "when"}, "03/09/2024"),
        ([1, 2], {"shares": [20, 40]}, "at most 1"),
    ],
)
def test_bad_times_and_shares_are_named(times, options, cause):
    with pytest.raises(mnc.InputError, match=cause):
        snapshots(ig.Graph([(0, 1), (1, 2)], edge_attrs={"when": times}), **options)


def test_edges_with_no_times_at_all():
    with pytest.raises(mnc.InputError, match="no attributes, so no 'when'"):
        snapshots(ig.Graph.Ring(5), time="when")


def test_a_ball_grows_outwards_one_component_at_a_time():
    G = nx.gnm_random_graph(80, 70, seed=1)
    order = np.argsort(_breadth_first_ranks(80, np.array(G.edges))).tolist()
    for component in sorted(nx.connected_components(G), key=min):
        taken, order = order[: len(component)], order[len(component) :]
        distances = list(map(nx.shortest_path_length(G, min(component)).get, taken))
        assert set(taken) == component
        assert distances == sorted(distances)


def test_random_nodes_keep_a_triangle_with_the_hypergeometric_probability():
    parts = subsamples(ig.Graph.Full(3) * 100, method="nodes", shares=0.5, runs=200, seed=1)
    expected = 100 * (150 * 149 * 148) / (300 * 299 * 298)
    assert parts["triangles"].mean() == pytest.approx(expected, abs=4 * parts["triangles"].sem())


@pytest.mark.parametrize("method", ["ball", "nodes"])
def test_the_last_subsample_is_the_whole_graph(method):
    g = mnc.models.girg(500, seed=1)
    whole = subsamples(g, method=method, seed=1).query("share == 1")
    assert whole["weighted_triangles"].tolist() == pytest.approx([weighted_triangles(g)] * 5)
