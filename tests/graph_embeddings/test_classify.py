import igraph as ig
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import train_test_split

import mnc
from mnc.graph_embeddings import auc_interval, classify


def noisy(classes):
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=200)
    return pd.DataFrame({"noise": rng.normal(size=200), "signal": y + rng.normal(size=200)}), y


@pytest.mark.parametrize("classes", [2, 3])
def test_the_books_protocol(classes):
    x, y = noisy(classes)
    x_train, x_test, y_train, y_test = train_test_split(x, y, test_size=0.2, random_state=321)
    forest = RandomForestClassifier(60, criterion="entropy", random_state=321).fit(x_train, y_train)
    p = forest.predict_proba(x_test)
    shuffled_words = pd.Series(np.array(list("abc"))[y]).sample(frac=1, random_state=0)
    result = classify(x, shuffled_words, trees=60, seed=321)
    assert result.truth.index.equals(x_test.index)
    assert result.accuracy == forest.score(x_test, y_test)
    expected = roc_auc_score(y_test, p[:, 1] if classes == 2 else p, multi_class="ovr")
    assert result.auc == pytest.approx(expected)
    assert result.importances.index[0] == "signal"


def test_the_interval_matches_scipys_bootstrap():
    x, y = noisy(2)
    scores = x["signal"].round().to_numpy()  # with ties

    def auc(truth, values, axis):
        ranks, high = stats.rankdata(values, axis=axis), truth.sum(axis=axis)
        return ((ranks * truth).sum(axis=axis) - high * (high + 1) / 2) / high / (200 - high)

    expected = stats.bootstrap((y, scores), auc, paired=True, method="percentile", rng=1)
    found = auc_interval(y, scores, samples=5000, seed=1)
    assert found == pytest.approx(tuple(expected.confidence_interval), abs=0.005)


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([0] * 200, "two different labels"),
        (np.linspace(0, 1, 200), "Group a measured value"),
        ([0, 1], "needs one label"),
        (pd.Series([0, 1] * 100, range(1, 201)), "needs one label"),
        ("label", "list, dict or Series"),
    ],
)
def test_bad_labels_are_refused(labels, cause):
    with pytest.raises(mnc.InputError, match=cause):
        classify(noisy(2)[0], labels)


def test_a_loaded_collection_is_a_fresh_copy_and_samples_both_labels():
    first = mnc.datasets.load("nci1", stand_in=True)
    first[0].add_vertices(500)
    again = mnc.datasets.load("nci1", stand_in=True)
    assert again[0].vcount() == first[0].vcount() - 500
    sample = again.sample(100, seed=1)
    assert (len(sample), sample["name"]) == (100, again["name"])
    assert 0.3 < sample.labels.mean() < 0.7


@pytest.mark.parametrize("keyed", [dict, pd.Series])
def test_keyed_vectors_are_rows_even_when_they_make_a_square(keyed):
    y = np.arange(30) % 2
    x = np.random.default_rng(0).random((30, 30)) + 9 * y[:, None]
    vectors = keyed({f"g{i}": x[i] for i in range(30)})
    result = classify(vectors, {f"g{i}": y[i] for i in reversed(range(30))}, trees=10, seed=1)
    assert result.accuracy == 1
    assert result.truth.tolist() == [int(key[1:]) % 2 for key in result.truth.index]


def test_keyed_scores_meet_their_own_labels():
    truth, scores = {"a": 0, "b": 1, "c": 0, "d": 1}, {"b": 0.9, "a": 0.1, "d": 0.8, "c": 0.2}
    assert auc_interval(truth, scores, seed=1) == (1, 1)


def test_a_collection_without_labels_says_how_to_add_them():
    with pytest.raises(mnc.InputError, match=r"no labels\. Set g"):
        _ = mnc.graph_embeddings.Collection([ig.Graph.Ring(3)]).labels
