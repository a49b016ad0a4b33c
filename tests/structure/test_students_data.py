"""Two-mode tables, similarity matrices and contact logs."""

from collections import Counter

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import kneighbors_graph

import mnc
from mnc.structure import from_similarity, one_mode, time_windows


def weights(g):
    names = g.vs["name"]
    return {frozenset(names[v] for v in e.tuple): e["weight"] for e in g.es}


@pytest.mark.parametrize("side", [0, 1])
def test_a_projection_is_networkxs(side):
    G = nx.davis_southern_women_graph()
    expected = nx.bipartite.weighted_projected_graph(G, G.graph[("top", "bottom")[side]])
    g = one_mode(G, side=side)
    assert g.vs["name"] == list(expected)
    assert weights(g) == {frozenset([u, v]): w for u, v, w in expected.edges(data="weight")}


def test_a_projection_needs_two_sides_and_refuses_a_huge_clique():
    g = ig.Graph.Full(3)
    g.vs["type"] = [False, True, True]
    with pytest.raises(mnc.InputError, match="two_mode=True"):
        one_mode(g)
    with pytest.raises(mnc.InputError, match="20,000 members"):
        one_mode(ig.Graph.Full_Bipartite(20_000, 1))


@pytest.fixture
def corr():
    return pd.DataFrame(
        np.random.default_rng(1).normal(size=(9, 12)), columns=[*"lkjihgfedcba"]
    ).corr()


@pytest.mark.parametrize("absolute", [False, True])
def test_a_threshold_keeps_what_reaches_it_whatever_the_order_of_rows(corr, absolute):
    values = (corr.abs() if absolute else corr).stack()
    expected = {frozenset(pair): v for pair, v in values.items() if v >= 0.3 and len({*pair}) == 2}
    g = from_similarity(corr.sort_index(), threshold=0.3, absolute=absolute)
    assert weights(g) == pytest.approx(expected)


def test_nearest_neighbours_are_scikit_learns_from_a_matrix_or_a_graph(corr):
    near = kneighbors_graph(1 - corr.to_numpy(), 2, metric="precomputed").nonzero()
    expected = {
        frozenset(corr.index[[u, v]]) for u, v in zip(*near, strict=True) if corr.iloc[u, v] > 0
    }
    for given in (corr, nx.from_pandas_adjacency(corr)):
        assert set(weights(from_similarity(given, neighbours=2))) == expected


def test_negative_weights_are_told_a_remedy_that_works(corr):
    G = nx.from_pandas_adjacency(corr)
    with pytest.raises(mnc.InputError, match=r"from_similarity\(g, threshold=0\)"):
        mnc.communities.detect(G)
    assert len(mnc.communities.detect(from_similarity(G, threshold=0), seed=1)) == 12


def test_a_matrix_that_is_none_is_refused(corr):
    for matrix, words in [
        (corr[:3], "square"),
        (np.triu(corr), "symmetric"),
        (corr.reset_index(), "index_col"),
    ]:
        with pytest.raises(mnc.InputError, match=words):
            from_similarity(matrix, threshold=0.5)


def test_windows_count_each_contact_once_from_a_table_or_a_graph():
    rng = np.random.default_rng(1)
    rows = [(t, *rng.choice([*"abcdef"], 2, replace=False)) for t in [*range(7, 40), 77, 87]]
    log = pd.DataFrame(rows, columns=["Time", "i", "j"]).sample(frac=1, random_state=1)
    multigraph = ig.Graph.DataFrame(log[["i", "j", "Time"]], directed=False, use_vids=False)
    for given in (log, multigraph):
        graphs = time_windows(given, width=10)
        assert list(graphs) == list(range(7, 88, 10))
        for start, g in graphs.items():
            assert g.vcount() == 6
            assert weights(g) == Counter(frozenset(r[1:]) for r in rows if 0 <= r[0] - start < 10)


def test_days_start_at_midnight_and_arcs_and_weights_can_stay():
    times = ["2024-03-01 23:00", "2024-03-01 23:30", "2024-03-02"]
    log = pd.DataFrame({"a": [1, 2, 1], "b": [2, 1, 2], "date": times, "weight": [2, 3, 4]})
    graphs = time_windows(log, width="1D", directed=True)
    assert {start.day: g.es["weight"] for start, g in graphs.items()} == {1: [2, 3], 2: [4]}
    for change, width, words in [
        ({}, 60, "15min"),
        ({}, "1ms", "too many"),
        ({"date": "01/03/2024"}, "1D", "dayfirst"),
        ({"date": 5}, "1D", "in their unit"),
    ]:
        with pytest.raises(mnc.InputError, match=words):
            time_windows(log.assign(**change), width=width)


SWAPS = pd.DataFrame(
    {"id": ["S1", "S2", "S3"], "time": [0, 1, 10], "from": list("aba"), "to": list("bcb")}
)


def test_a_log_whose_repeats_were_merged_is_refused_since_it_has_lost_contacts():
    with pytest.raises(mnc.InputError, match="repeats='keep'"):
        time_windows(mnc.read_graph(SWAPS), width=10)
    graphs = time_windows(mnc.read_graph(SWAPS, repeats="keep"), width=10)
    assert [g.ecount() for g in graphs.values()] == [2, 1]


def test_the_ids_of_a_logs_rows_are_not_taken_for_nodes():
    with pytest.raises(mnc.InputError, match=r"columns=\('from', 'to'\)"):
        time_windows(SWAPS, width=10)
    assert time_windows(SWAPS, width=10, columns=("from", "to"))[0].vs["name"] == list("abc")


@pytest.mark.parametrize("as_graph", [False, True])
def test_the_remedy_for_a_spreadsheets_dates_can_be_run_as_it_stands(as_graph):
    log = pd.DataFrame({"from": ["a", "b"], "to": ["b", "c"], "Date": ["01/03/2024", "02/03/2024"]})
    log = mnc.read_graph(log, repeats="keep") if as_graph else log
    with pytest.raises(mnc.InputError, match="dayfirst") as error:
        time_windows(log, width="1D")
    exec(str(error.value).split("as in ")[1].split(", with")[0], {"log": log, "pd": pd})
    assert [(start.month, start.day) for start in time_windows(log, width="1D")] == [(3, 1), (3, 2)]
