"""The explorers that are played by hand: their history, and their numbers against networkx."""

import inspect
import itertools

import igraph as ig
import networkx as nx
import numpy as np
import pytest
import scipy.linalg

import mnc
from mnc import explore
from mnc.explore.kit.by_hand import ByHand
from mnc.plot.artists.graph import drawing_of
from mnc.plot.artists.pointing import description
from mnc.teaching import lecture

GAMES = [n for n, make in explore.catalogue().items() if make.__annotations__["return"] is ByHand]
MISERABLES = nx.les_miserables_graph()


def town():
    graph = nx.DiGraph(nx.grid_2d_graph(4, 4))
    graph.remove_edges_from([((0, 0), (0, 1)), ((2, 2), (2, 1))])
    rng = np.random.default_rng(1)
    for (x, y), attributes in graph.nodes(data=True):
        attributes.update(x=x, y=y)
    for *_ends, attributes in graph.edges(data=True):
        attributes.update(length=rng.uniform(50, 99), speed=36)
        attributes["time"] = attributes["length"] / 10
    return graph


def groups(partition):
    return [set(nodes) for nodes in partition.groupby(partition).groups.values()]


@pytest.mark.parametrize("name", GAMES)
def test_the_example_plays_and_undo_retraces_it(name):
    explorer = explore.catalogue()[name](town())  # Its names are tuples.
    views = [repr(explorer) + explorer.code]
    assert explorer.buttons["Undo"].disabled
    assert len(explorer.example) >= 2
    for caption, (method, *arguments) in explorer.example:
        getattr(explorer, method)(*arguments)
        assert explorer.error is None
        assert caption.endswith(".")
        views.append(repr(explorer) + explorer.code)
    assert len(set(views)) > len(views) / 2
    moves = explorer.moves
    for view in views[-2::-1]:
        explorer.buttons["Undo"].click()
        assert repr(explorer) + explorer.code == view
    explorer.apply(moves=moves)
    assert repr(explorer) + explorer.code == views[-1]
    explorer.apply(moves=1)
    assert repr(explorer) + explorer.code == views[1]
    explorer.buttons["Reset"].click()
    assert (repr(explorer) + explorer.code, explorer.moves) == (views[0], [])
    for kind in explorer.gestures:  # On no node, it must not raise, since the page would lose that.
        explorer.gesture(kind)
    assert explorer.moves == []


@pytest.mark.parametrize(
    "wrong",
    [
        {"moves": [("remove", "a"), ("remove", "a")]},
        {"moves": [("remove", "nobody")]},
        {"moves": [("remove",)]},
        {"moves": [("compute", "a")]},
        {"moves": ["remove"]},
        {"moves": -1},
        {"moves": [], "clue": "luck"},
    ],
)
def test_a_wrong_move_loses_nothing(wrong):
    explorer = explore.attack_by_hand(ig.Graph.Formula("a-b-c"))
    explorer.remove(node="b")
    with pytest.raises(mnc.InputError):
        explorer.apply(**wrong)
    assert explorer.moves == [("remove", "b")]
    assert list(inspect.signature(explorer.remove).parameters) == ["node"]


def test_a_refused_gesture_is_explained_as_text_until_the_next_move():
    explorer = explore.playground(nx.Graph([("<i>", "b")]))
    explorer.gesture("link", node="<i>", other="b")
    assert "already joined" in explorer._hint.value
    assert "<i>" not in explorer._hint.value
    explorer.gesture("click", xy=(0, 0.5))
    assert "Click an empty spot" in explorer._hint.value


@pytest.mark.parametrize(
    "name", ["playground", "modularity_by_hand", "louvain_moves", "embed_by_hand"]
)
def test_a_sum_of_weights_is_not_called_a_degree(name):
    axes = explore.catalogue()[name](MISERABLES)._canvas.figure.axes
    told = next(description(a) for a in axes[0].get_children() if drawing_of(a))
    values = {label: column[told.names.index("Javert")] for label, column in told.values.items()}
    assert values["weighted degree"] == MISERABLES.degree("Javert", weight="weight")
    assert values.get("degree", values.get("neighbours")) == MISERABLES.degree("Javert")


def test_the_playground_holds_what_was_drawn_and_leaves_the_original_alone():
    given = ig.Graph.Formula("a-b-c-d")
    given.es["weight"] = [2, 3, 4]
    explorer = explore.playground(given)
    explorer.gesture("click", xy=(1, 0.5))
    explorer.gesture("click", xy=(1, 0.5), panel=1)
    explorer.gesture("link", node="A", other="b")
    explorer.gesture("link", node="A", other="d")
    explorer.buttons["Erase"].click()
    explorer.gesture("click", node="a")
    explorer.use("Move")
    explorer.gesture("drop", node="A", xy=(0.25, 9))
    drawn = nx.Graph()
    drawn.add_weighted_edges_from([("b", "c", 3), ("c", "d", 4), ("A", "b", 1), ("A", "d", 1)])
    for measure, expected in {
        "degree": dict(drawn.degree(weight="weight")),
        "pagerank": nx.pagerank(drawn, tol=1e-12, max_iter=999),
        "betweenness": nx.betweenness_centrality(drawn),
        "closeness": nx.closeness_centrality(drawn),
        "clustering": nx.clustering(drawn),
        "coreness": nx.core_number(drawn),
    }.items():
        explorer.apply(measure=measure)
        assert explorer.result.scores.to_dict() == pytest.approx(expected)
    explorer.use("Erase")
    explorer.gesture("click", edge=("c", "b"))
    g = explorer.result.graph
    assert (g.ecount(), g.vs[3].attributes()) == (3, {"name": "A", "x": 0.25, "y": 0.9})
    assert (given.vs.attributes(), given.ecount()) == (["name"], 3)


def test_drawing_goes_on_where_a_measure_is_undefined():
    explorer = explore.playground()
    explorer.apply(measure="eigenvector", moves=[("remove_node", "H")])
    assert explorer.error is None
    assert explorer.result.scores.isna().all()
    explorer.add_edge("I", "A")
    assert explorer.result.scores.notna().all()


def leader(scores):
    top = [v for v, score in dict(scores).items() if score > max(dict(scores).values()) - 1e-9]
    return top[0] if len(top) == 1 else None


def leaders(g):
    return {leader(f(g)) for f in (nx.degree, nx.closeness_centrality, nx.betweenness_centrality)}


def average_clustering(g):
    return np.mean([c for v, c in nx.clustering(g).items() if g.degree[v] > 1])


# For each challenge: its condition in networkx's terms, and a graph that meets it.
CHALLENGES = {
    "all degrees 3": (lambda g: nx.is_k_regular(g, 3), nx.petersen_graph()),
    "no triangles": (
        lambda g: nx.diameter(g) == 2 and not nx.transitivity(g) and not nx.is_bipartite(g),
        nx.petersen_graph(),
    ),
    "clustering gap": (
        lambda g: 0 < 2 * nx.transitivity(g) <= average_clustering(g) + 1e-12,
        nx.windmill_graph(3, 3),
    ),
    "quiet broker": (
        lambda g: (
            dict(g.degree).get(leader(nx.betweenness_centrality(g))) == min(dict(g.degree).values())
        ),
        nx.barbell_graph(3, 1),
    ),
    "three leaders": (
        lambda g: len(leaders(g) - {None}) == 3,
        nx.Graph(nx.krackhardt_kite_graph().edges - {(2, 5)}),
    ),
    "hollow hub": (
        lambda g: nx.core_number(g).get(leader(g.degree)) == 1 and len(nx.k_core(g, 3)) > 0,
        nx.Graph([*nx.complete_graph(4).edges, *((4, v) for v in (0, 5, 6, 7, 8))]),
    ),
}


@pytest.mark.parametrize("challenge", CHALLENGES)
def test_a_challenge_is_open_at_the_start_and_can_be_met(challenge):
    holds, solution = CHALLENGES[challenge]
    explorer = explore.playground()
    assert set(explorer.controls["challenge"].options) == {(c, c) for c in ["none", *CHALLENGES]}
    explorer.apply(challenge=challenge)
    assert not explorer.result.met
    assert holds(solution)
    moves = [("add_node", v) for v in solution] + [("add_edge", *edge) for edge in solution.edges]
    explorer.apply(moves=moves + [("remove_node", v) for v in "ABCDEFGHIJ"])
    assert explorer.result.met
    assert "challenge: met" in repr(explorer)
    explorer.add_node()
    assert explorer.result.lacks == "the graph must be connected"


def test_the_challenges_judge_all_connected_graphs_of_six_nodes_as_networkx_does():
    from mnc.explore.structure._challenges import CHALLENGES as JUDGES

    atlas = (g for g in nx.graph_atlas_g() if len(g) == 6 and nx.is_connected(g))
    for graph in [*atlas, *(solution for _holds, solution in CHALLENGES.values())]:
        g = ig.Graph.TupleList(graph.edges)
        for name, (holds, _solution) in CHALLENGES.items():
            assert (JUDGES[name].shortfall(g) == "") == holds(graph), (name, graph.edges)


def test_painted_modularity_is_networkxs():
    explorer, rng = explore.modularity_by_hand(MISERABLES), np.random.default_rng(1)
    assert (explorer.result.contribution, explorer.result.tax) == pytest.approx((1, 1))
    for colour, resolution in [("orange", 1), ("black", 2), ("blue", 0.5)]:
        explorer.use(colour)
        explorer.gesture("paint", nodes=tuple(rng.choice(list(MISERABLES), 25).tolist()))
        explorer.apply(resolution=resolution)
        result, parts = explorer.result, groups(explorer.result.partition)
        inside = sum(MISERABLES.subgraph(part).size("weight") for part in parts)
        q = nx.community.modularity(MISERABLES, parts, resolution=resolution)
        assert result.contribution == pytest.approx(inside / MISERABLES.size("weight"))
        assert [result.modularity, result.contribution - result.tax] == pytest.approx([q, q])
    explorer.buttons["Copy Leiden"].click()
    assert explorer.result.modularity == pytest.approx(explorer.result.to_beat)


def test_one_click_beats_leiden_on_the_karate_club_as_the_lesson_says():
    explorer = explore.modularity_by_hand()
    explorer.paint(11, "orange")
    assert (explorer.result.contribution, explorer.result.modularity < 0) == (77 / 78, True)
    explorer.apply(moves=[("copy_leiden",)])
    assert round(explorer.result.to_beat, 4) == 0.4188
    explorer.paint(9, explorer.result.partition[33])
    assert round(explorer.result.modularity, 4) == 0.4198  # The optimum, which lesson 5 computes.


def test_each_gain_is_a_difference_of_modularities_and_the_best_is_taken():
    explorer = explore.louvain_moves(MISERABLES)
    explorer.apply(moves=[("step",)] * 130)
    names = list(MISERABLES)

    def score(partition, node, like):
        moved = partition.copy()
        moved[node] = partition[like]
        return nx.community.modularity(MISERABLES, groups(moved))

    for _ in range(16):  # into the second round
        before, node = explorer.result.partition, explorer.result.node
        options, start = explorer.result.options, score(before, node, node)
        assert {o.part for o in options} == set(before[[node, *MISERABLES[node]]])
        gains = [score(before, node, names[o.member]) - start for o in options]
        assert [o.gain for o in options] == pytest.approx(gains, abs=1e-12)
        explorer.gesture("click", node=names[options[np.argmax(gains)].member])
        assert explorer.result.modularity == pytest.approx(start + max(gains))
        explorer.gesture("click")
    assert "16 right of 16" in repr(explorer)


def test_the_first_phase_ends_where_no_single_move_helps():
    explorer, karate = explore.louvain_moves(), ig.Graph.Famous("Zachary")
    assert explorer.result.node == 2
    with pytest.raises(mnc.InputError, match="no neighbour in the part of 33"):
        explorer.guess(33)
    explorer.guess(0)
    assert explorer.result.hint.startswith("No. 2 joins the part of 9")
    ends = set()
    for _ in range(3):
        while not explorer.result.finished:
            explorer.finish_round()
        parts, q = explorer.result.partition.factorize()[0], explorer.result.modularity
        for v, part in itertools.product(range(34), set(parts)):
            assert karate.modularity(np.where(np.arange(34) == v, part, parts)) <= q + 1e-12
        ends.add(round(q, 3))
        explorer.new_order()
    assert len(ends) > 1
    assert max(ends) < 0.419


@pytest.mark.parametrize("graph", [MISERABLES, nx.star_graph(5), nx.path_graph(4)])
def test_descent_never_climbs_and_ends_at_the_two_smallest_eigenvalues(graph):
    explorer = explore.embed_by_hand(graph)
    laplacian = nx.laplacian_matrix(graph).toarray()
    degrees = np.diag(laplacian.diagonal())
    explorer.gesture("drop", node=next(iter(graph)), xy=(0.3, -1))
    x = explorer.result.embedding.to_numpy()
    assert x[0].tolist() == [0.3, -1]
    x = x - laplacian.diagonal() @ x / laplacian.trace()
    x = x @ np.linalg.inv(np.linalg.cholesky(x.T @ degrees @ x)).T
    assert explorer.result.loss == pytest.approx(np.trace(x.T @ laplacian @ x))
    explorer.descend(600)
    lowest = scipy.linalg.eigh(laplacian, degrees)[0][1:3].sum()
    assert np.diff(explorer.result.placement.losses[1:]).max() < 1e-12
    assert [explorer.result.loss, explorer.result.lowest] == pytest.approx([lowest] * 2)


def test_the_embedding_does_what_the_lesson_says():
    explorer = explore.embed_by_hand()
    start = explorer.result.loss
    explorer.place(33, (0, 0))
    assert abs(explorer.result.loss - start) < 0.03
    for shuffles in range(3):
        explorer.apply(moves=[("shuffle",)] * shuffles + [("descend", 20)] * 4)
        assert round(explorer.result.loss, 2) == 0.42


def test_points_on_a_line_are_refused():
    explorer = explore.embed_by_hand(ig.Graph.Ring(4))
    with pytest.raises(mnc.InputError, match="one line"):
        explorer.apply(moves=[("place", v, (v, v)) for v in range(4)])
    with pytest.raises(mnc.InputError, match="pair of numbers"):
        explorer.place(0, 3)


def test_the_attack_follows_networkx_to_the_last_node():
    graph = nx.gnm_random_graph(24, 34, seed=1)
    explorer, left = explore.attack_by_hand(graph), graph.copy()
    for node in np.random.default_rng(1).permutation(24).tolist():
        explorer.gesture("click", node=node)
        left.remove_node(node)
        largest = max(map(len, nx.connected_components(left)), default=0)
        assert explorer.result.order_parameter == pytest.approx(largest / 24)
    for strategy, curve in explorer.result.rivals.items():
        assert curve.tolist() == mnc.robustness.attack(graph, strategy, seed=1).tolist()
    explorer.gesture("click", node=5)
    assert (explorer.moves[-1], explorer.result.order_parameter) == (("restore", 5), 1 / 24)


def test_traffic_after_closures_is_networkxs_betweenness():
    graph = town()
    explorer = explore.close_a_road(graph)
    explorer.gesture("click", edge=((1, 2), (1, 1)))
    explorer.gesture("click", xy=(2.5, 3.01), panel=1)
    explorer.gesture("click", xy=(0.5, 0.5))  # in the middle of a block
    closed = [((1, 1), (1, 2)), ((2, 3), (3, 3))]
    assert explorer.result.closed == closed
    left = nx.restricted_view(graph, [], closed + [ends[::-1] for ends in closed])
    trips = nx.edge_betweenness_centrality(left, normalized=False, weight="time")
    after = explorer.result.after
    assert after.arcs.tolist() == pytest.approx([trips.get(edge, 0) for edge in graph.edges])
    assert after.mean_trip["time"] == pytest.approx(nx.average_shortest_path_length(left, "time"))
    explorer.close((3, 3), (3, 2))
    assert explorer.result.after.cut_off == 30
    assert "no route" in explorer._hint.value
    explorer.gesture("click", edge=closed[1])
    assert explorer.result.after.cut_off == 0
    explorer.gesture("click", node="closed: (1, 1) – (1, 2)", xy=(0, 0.5))
    assert explorer.moves[-1] == ("reopen", *closed[0])


def played(chapter, name, label):
    """Return a demo's screen after a click on one of its saved settings."""
    exec(lecture.find(str(chapter)).code, names := {})
    screen = names["demo"].show([s.make.__name__ for s in names["demo"].slides].index(name))
    if not screen.usual_data:
        pytest.skip("its points are about the real data")
    screen.buttons[label].click()
    return screen


def test_the_kite_does_what_the_lessons_and_demos_say():
    kite = nx.krackhardt_kite_graph()
    means = {
        e: nx.average_shortest_path_length(nx.Graph([*kite.edges, e])) for e in nx.non_edges(kite)
    }
    assert [e for e in means if means[e] == min(means.values())] == [(3, 9)]
    screen = played(3, "playground", "a way round")
    result = screen.explorer.result
    assert (result.scores.idxmax(), round(result.scores["H"], 2)) == ("D", 0.11)
    assert round(result.graph.transitivity_undirected(), 3) == 0.516
    screen.explorer.undo()
    assert (round(screen.explorer.result.scores["H"], 2), screen.point.value) == (0.39, "")
    screen.buttons["quiet broker"].click()
    assert (screen.explorer.result.met, screen.explorer.result.scores.idxmax()) == (True, "H")
    assert played(1, "playground", "a cut").explorer.result.graph.average_path_length() < 1.66


def test_on_another_graph_a_demo_keeps_the_settings_that_count_moves():
    demo = mnc.course.Demo(ig.Graph.Ring(8))
    slide = demo.add("Attack", explore.attack_by_hand)
    slide.save("counted", "", moves=1)
    slide.save("named", "", moves=[("remove", "54279")])
    screen = demo.show(0)
    assert list(screen.buttons) == ["counted"]
    screen.buttons["counted"].click()
    assert screen.explorer.result.order_parameter == 7 / 8


def test_eight_nodes_split_the_grid_before_the_strategies_do():
    result = played(10, "attack_by_hand", "the eighth").explorer.result
    assert (len(result.removed), round(result.order_parameter, 2)) == (8, 0.63)
    assert (result.rivals["betweenness"] < 0.7).idxmax() == 11
    assert round(result.rivals["degree"][8], 2) == 0.98


def test_closing_renos_highway_makes_many_streets_quieter():
    result = played(11, "close_a_road", "the busiest").explorer.result
    streets = ~np.array(mnc.datasets.load("reno").es["highway"])
    assert ((result.after.arcs - result.before.arcs)[streets] < -1000).sum() > 100
