import itertools

import igraph as ig
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

import mnc
from mnc import fairness
from mnc.core.notices import collect_notices


def sample(seed, n=120):
    rng = np.random.default_rng(seed)
    x = rng.binomial(1, 0.4, n)
    y = rng.binomial(1, 0.3 + 0.3 * x)
    return y, rng.integers(0, 6, n) + 2 * y + x, x


def by_definition(y, predicted, x):
    di = abs(predicted[x == 1].mean() - predicted[x == 0].mean())
    errors = [[(predicted != y)[(y == k) & (x == a)].mean() for k in (0, 1)] for a in (0, 1)]
    return np.mean(predicted == y), di, np.abs(np.subtract(*errors)).mean()


def test_the_hiring_example():
    columns = np.indices((2, 2, 2)).reshape(3, 8).repeat([9, 1, 12, 48, 7, 3, 8, 12], axis=1)
    x, y, invited = columns
    assert fairness.disparities(y, invited, x).to_dict() == pytest.approx({"di": 0.2, "sp": 0.2})
    women = fairness.rates(y, invited, x).loc[1]
    matrix = confusion_matrix(y[x == 1], invited[x == 1], normalize="true")
    assert women[["fpr", "fnr", "selected"]].tolist() == pytest.approx([*matrix.flat[1:3], 0.5])


def test_series_and_dicts_are_matched_by_name():
    y, scores, x = sample(0)
    names = [f"v{i}" for i in range(len(y))]
    groups = pd.Series(np.where(x, "f", "m"), names).astype("category")
    found = fairness.disparities(
        dict(zip(names, y, strict=True)), pd.Series(scores > 4, names)[::-1], groups.sort_values()
    )
    assert found.tolist() == pytest.approx(by_definition(y, scores > 4, x)[1:])


@pytest.mark.parametrize("seed", range(4))
def test_the_grid_and_its_optimum_match_brute_force(seed):
    y, scores, x = sample(seed)
    grid = fairness.threshold_grid(y, scores, x)
    pairs = list(itertools.product([*np.unique(scores), np.inf], repeat=2))
    cells = {pair: by_definition(y, scores >= np.array(pair)[x], x) for pair in pairs}
    assert np.dstack([grid.accuracy, grid.di, grid.sp]).ravel() == pytest.approx(
        np.ravel(list(cells.values()))
    )
    for di, sp, single in itertools.product([0, 0.1, 1], [0.07, 1], [False, True]):
        kept = [p for p in pairs if cells[p][1] <= di and cells[p][2] <= sp]
        best = max((p for p in kept if p[0] == p[1] or not single), key=lambda p: cells[p][0])
        found = grid.best(max_di=di, max_sp=sp, single=single)
        assert found.tolist() == pytest.approx([*best, *cells[best]])
        assert grid.at(*best).equals(found)


def test_a_gap_equal_to_the_bound_keeps_it():
    y = [1] * 16 + [0] * 4 + [1] * 15 + [0] * 5
    grid = fairness.threshold_grid(y, y, [0] * 20 + [1] * 20, thresholds=[1])
    assert grid.best(max_di=0.05)["accuracy"] == 1
    with pytest.raises(mnc.InputError, match="No thresholds"):
        grid.best(max_di=0.04)


def test_separation_is_undefined_without_both_labels_in_a_group():
    y, x = [0, 0, 0, 1], [0, 0, 1, 1]
    with collect_notices() as said:
        found, grid = fairness.disparities(y, y, x), fairness.threshold_grid(y, y, x)
    assert (found["di"], np.isnan(found["sp"]), grid.best()["accuracy"]) == (0.5, True, 1)
    assert "group 0 has no node with y = 1" in said[0]
    with pytest.raises(mnc.InputError, match="undefined"):
        grid.best(max_sp=0.1)


@pytest.mark.parametrize(
    ("y", "predicted", "x", "words"),
    [
        ([0, 1], [0.2, 0.9], [0, 1], "predicted must hold only 0 and 1"),
        (["no", "yes"], [0, 1], [0, 1], "y must hold only 0 and 1"),
        ([0, 1], [0, 1, 1], [0, 1], "predicted has 3 values"),
        ([0, 1], [0, 1], [1, 1], "exactly two"),
        ([0, 1, 1], [0, 1, 1], ["a", "b", "c"], "exactly two"),
        ([0, 1], [0, 1], ["a", np.nan], "missing"),
        ({"a": 0, "b": 1}, {"a": 0, "c": 1}, [0, 1], "other nodes"),
        ([], [], [], "a value for each node"),
    ],
)
def test_bad_input_names_the_cause(y, predicted, x, words):
    with pytest.raises(mnc.InputError, match=words):
        fairness.disparities(y, predicted, x)


def test_a_node_is_not_its_own_neighbour():
    G = nx.MultiDiGraph(["aa", "ab", "ab", "ba", "ca"])
    counts = fairness.neighbour_counts(G, {"c": 0, "b": 1, "a": 1})
    assert counts.to_numpy().tolist() == [[1, 1], [0, 1], [0, 1]]


def test_the_scores_maximise_the_likelihood():
    y, _, x = sample(1)
    g = ig.Graph.from_networkx(nx.gnm_random_graph(len(y), 300, seed=1))
    residuals = y - fairness.neighbour_scores(g, y, protected=x).to_numpy()
    degrees = [np.bincount(y[row], minlength=2) for row in g.get_adjlist()]
    assert residuals @ np.c_[np.ones(len(y)), np.log1p(degrees), x] == pytest.approx(0, abs=1e-5)


@pytest.mark.parametrize("seed", range(3))
def test_degree_107_is_always_in_the_large_community(seed):
    g = fairness.abcd_example(seed=seed)
    degrees = np.array(g.degree())
    assert np.mean((degrees >= 107) == g.vs["target"]) == 0.73
    assert -0.38 < np.corrcoef(degrees, g.vs["protected"])[0, 1] < -0.2


def test_table_12_2(real):
    g = real("github-features")
    y, x = g.vs["ml"], g.vs["protected"]
    scores = fairness.neighbour_scores(g, y, protected=x)
    grid = fairness.threshold_grid(y, scores, x, thresholds=np.arange(100) / 100)
    assert grid.best().round(3).tolist() == [0.38, 0.54, 0.852, 0.799, 0.656]
    assert grid.best(max_di=0.05, max_sp=0.05).round(3).tolist() == [0.4, 0.94, 0.766, 0.046, 0.049]


def test_the_explorer_never_does_worse_than_one_answer_for_everyone():
    g = ig.Graph.from_networkx(nx.gnm_random_graph(301, 900, seed=1))
    y = np.array(g.degree()) >= 9
    # Group sizes with no common factor reach DI = 0 only by selecting everyone or nobody.
    explorer = mnc.explore.fair_thresholds(g, target=y, protected=np.arange(301) % 2)
    explorer.controls["max_di"].value = 0
    assert explorer.result.best["accuracy"] == pytest.approx(1 - y.mean())


def test_close_thresholds_get_different_ticks():
    grid = fairness.threshold_grid([0, 1, 0, 1], 1e6 + np.arange(4), [0, 0, 1, 1])
    ticks = [tick.get_text() for tick in mnc.plot.threshold_map(grid, "di").get_xticklabels()]
    assert ticks == ["1000000", "1000001", "1000002", "1000003", "∞"]
