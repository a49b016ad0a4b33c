"""Reading, comparing and refining covers, against the formulas written out with sets."""

import math
from collections import Counter

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgba

import mnc
from mnc.overlapping import cover, membership_counts, onmi, refine, shuffled


def random_cover(rng, n):
    sizes = rng.integers(1, n, size=rng.integers(1, 6))
    return [set(rng.choice(n, size, replace=False).tolist()) for size in sizes]


def test_every_form_gives_the_same_cover():
    g = ig.Graph.Formula("c-a-b, d")
    g.vs["several"] = [(1,), (0, 1), [0], ()]
    for form in [
        [{"a", "b"}, {"c", "a"}],
        (["a", "b", "b"], [], ("a", "c")),
        iter([frozenset("ab"), frozenset("ac")]),
        "several",
        {"a": ["x", "y"], "b": "x", "c": {"y"}, "d": None},
        pd.Series({"d": -1, "c": 7, "b": 3, "a": (3, 7)}),
        ig.VertexCover(g, [[1, 2], [0, 1]]),
    ]:
        assert cover(g, form) == [{"a", "b"}, {"a", "c"}]
    assert cover(g, g.connected_components()) == cover(g, [0, 0, 0, 1]) == [set("abc"), {"d"}]
    assert membership_counts(g, "several").to_dict() == {"c": 1, "a": 2, "b": 1, "d": 0}


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ([{0, 5}], "no node of the graph"),
        ({0, 1, 2}, "one community as"),
        ([(0,), (0, 1), (1,)], "could hold"),
        (3, "list of sets"),
        ([0, 1], "each of the 3 nodes"),
    ],
)
def test_what_is_no_cover_is_refused(form, message):
    with pytest.raises(mnc.InputError, match=message):
        cover(ig.Graph(3), form)


def onmi_by_sets(first, second):
    n = len(set().union(*first, *second))

    def h(k):
        return -k * math.log2(k / n) if k else 0

    def entropy(x):
        return h(len(x)) + h(n - len(x))

    def given(x, y):
        d, c, b, a = len(x & y), len(x - y), len(y - x), n - len(x | y)
        alike = d > 0 and h(a) + h(d) > h(b) + h(c) + 1e-9
        return h(a) + h(b) + h(c) + h(d) - entropy(y) if alike else entropy(x)

    gains = [
        sum(entropy(x) - min(given(x, y) for y in other) for x in one)
        for one, other in [(first, second), (second, first)]
    ]
    return sum(gains) / 2 / max(sum(map(entropy, first)), sum(map(entropy, second)))


def test_onmi_follows_its_definition():
    rng, g = np.random.default_rng(0), ig.Graph(30)
    for _ in range(100):
        a, b = random_cover(rng, 30), random_cover(rng, 30)
        assert onmi(g, a, b) == pytest.approx(onmi_by_sets(a, b), abs=1e-9)
        assert onmi(g, b[::-1], a) == pytest.approx(onmi(g, a, b))
        assert onmi(g, a, a[::-1]) == 1


def test_onmi_matches_the_program_of_mcdaid_greene_and_hurley():
    g, top = ig.Graph(100), set(range(61, 100))
    small = onmi(g, [{0, 1, 2, 3}, {3, 4, 5, 6, 7}], [{0, 1, 2}, {3, 4, 5}, {5, 6, 7}])
    assert small == pytest.approx(0.373757, abs=1e-6)
    assert onmi(g, [set(range(60)), top], [{60}, top]) == pytest.approx(0.498411, abs=1e-6)


def test_onmi_of_empty_covers():
    assert onmi(ig.Graph(3), [], [{0, 1}]) == 0
    assert math.isnan(onmi(ig.Graph(3), [], [set()]))


def test_shuffling_a_partition_keeps_its_sizes_and_loses_its_meaning():
    g, labels = ig.Graph(600), np.repeat([0, 1, 2, -1], [300, 200, 50, 50])
    dealt = shuffled(g, labels, seed=1)
    assert list(map(len, dealt)) == [300, 200, 50]
    assert set().union(*dealt) == set(range(550))
    assert onmi(g, dealt, labels) < 0.01


@pytest.mark.parametrize("weight", [None, "weight"])
@pytest.mark.parametrize(("low", "high"), [(0.1, 0.1), (-0.2, 0.3), (0.25, None), (None, 0.01)])
def test_refine_follows_its_definition(low, high, weight):
    rng = np.random.default_rng(0)
    for seed in range(10):
        G = nx.gnm_random_graph(25, 40, seed=seed)
        nx.set_edge_attributes(G, {e: rng.integers(1, 5) for e in G.edges}, "weight")
        given, total = random_cover(rng, 25), nx.volume(G, G, weight)
        expected = set()
        for part in given:
            cas = {
                v: nx.cut_size(G, {v}, part - {v}, weight) / (G.degree(v, weight) or 1)
                - nx.volume(G, part - {v}, weight) / total
                + 1e-12
                for v in G
            }
            stay = {v for v in part if low is None or cas[v] >= low}
            expected.add(frozenset(stay | {v for v in set(G) - part if high and cas[v] >= high}))
        found = refine(G, given, remove_below=low, add_from=high, weight=weight)
        assert set(map(frozenset, found)) == expected - {frozenset()}


def test_refine_scores_members_as_chapter_5_does():
    karate = mnc.datasets.load("karate")
    cas = mnc.communities.node_scores(karate, "community")["cas"]
    found = refine(karate, "community", remove_below=0.3, add_from=None)
    assert set().union(*found) == set(cas.index[cas >= 0.3])


def test_refine_refuses_to_add_nodes_with_no_tie():
    with pytest.raises(mnc.InputError, match="above 0"):
        refine(ig.Graph.Ring(5), [{0, 1}], add_from=0)


def test_the_picture_marks_overlaps_outliers_and_edges():
    g = ig.Graph.Formula("a-b-c-a, c-d-e-c, e-z")
    xy = np.arange(12.0).reshape(6, 2) ** 2
    ax = mnc.plot.cover(g, [set("abc"), set("cde")], positions=xy)
    nodes, edges = ax.collections
    look = {x: ("o", tuple(c)) for x, c in zip(xy[:, 0], nodes.get_facecolor(), strict=True)}
    assert (nodes.get_offsets() == xy).all()
    for line in ax.lines:
        look |= {x: (line.get_marker(), to_rgba(line.get_color())) for x in line.get_xdata()}
    edge_counts = Counter(map(tuple, edges.get_edgecolor()))
    a, b, c, d, e, z = (look[x] for x in xy[:, 0])
    assert a == b != d == e
    assert (c, z) == (("s", (0, 0, 0, 1)), ("o", (1, 1, 1, 1)))
    assert (edge_counts[a[1]], edge_counts[d[1]], sum(edge_counts.values())) == (3, 3, 7)


@pytest.mark.slow
def test_the_benchmark_explorer_shows_every_node_and_its_code_gives_its_score():
    explorer, names = mnc.explore.cas_thresholds(), {}
    explorer.controls["eta"].value = 1.6
    exec(explorer.code, names)
    assert len(explorer.result.xy) == names["g"].vcount()
    assert explorer.result.onmi == pytest.approx(onmi(names["g"], names["cover"], "communities"))
