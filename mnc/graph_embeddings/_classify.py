"""The chapter's protocol for judging vectors: a random forest, a test set and a bootstrap."""

import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import integer, number
from mnc.core.errors import InputError
from mnc.core.notices import progress
from mnc.core.seeds import Seed, generator, global_state_kept, integer_seed

TREES_PER_CALL = 25


@dataclass(frozen=True)
class Classification:
    """How well a random forest predicts the labels of graphs that it has not seen.

    Attributes
    ----------
    accuracy
        The share of test graphs labelled correctly.
    auc
        The area under the ROC curve; with more than two labels, its mean for each against the rest.
        NaN if the test set has only one label.
    truth
        The labels of the test graphs.
    scores
        The forest's probabilities for the test graphs, with a column per label.
    importances
        Each column's share of the forest's decrease in impurity, largest first.

    Examples
    --------
    >>> result = mnc.graph_embeddings.classify(np.arange(50), np.arange(50) >= 25, seed=1)
    >>> result.scores.shape, result.importances.to_dict()
    ((10, 2), {0: 1.0})
    """

    accuracy: float
    auc: float
    truth: pd.Series = field(repr=False)
    scores: pd.DataFrame = field(repr=False)
    importances: pd.Series = field(repr=False)


def classify(
    vectors: Any, labels: Any, *, test_share: float = 0.2, trees: int = 100, seed: Seed = None
) -> Classification:
    """Train a random forest on some graphs, and test it on the others (section 9.3).

    Parameters
    ----------
    vectors
        A row per graph, or a dict with a vector for each.
    labels
        A Series or dict keyed like the rows, or a list in their order.
    test_share
        The share of graphs held out. One seed holds out the same ones for every representation.
    trees
        The size of the forest, which splits by entropy.
    seed
        An int or a NumPy Generator. 321 gives the book's split.

    Examples
    --------
    >>> graphs = [make(n) for n in range(5, 30) for make in (ig.Graph.Ring, ig.Graph.Star)]
    >>> vectors = mnc.graph_embeddings.simple_features(graphs)
    >>> mnc.graph_embeddings.classify(vectors, ["ring", "star"] * 25, seed=1)
    Classification(accuracy=1.0, auc=1.0)
    """
    with global_state_kept():
        from sklearn.ensemble import RandomForestClassifier
        from sklearn.metrics import roc_auc_score
        from sklearn.model_selection import train_test_split

    table, y = _aligned(vectors, labels)
    held_out = int(np.ceil(number("test_share", test_share, above=0, below=1) * len(y)))
    trees, state = integer("trees", trees, at_least=1, at_most=10_000), integer_seed(seed)
    if isinstance(seed, numbers.Integral) and int(seed) < 2**32:
        state = int(seed)  # As scikit-learn would take it, so that the book's split comes back.
    codes, names = pd.factorize(y, sort=True)
    if len(names) < 2 or not len(names) <= len(y) - held_out:
        raise InputError(
            "Classification needs at least two different labels, and several graphs with each. "
            "Group a measured value into classes first."
        )
    train, test = train_test_split(np.arange(len(y)), test_size=held_out, random_state=state)
    forest = RandomForestClassifier(
        criterion="entropy", random_state=state, warm_start=True, n_jobs=-1
    )
    x = table.to_numpy()
    for grown in progress([*range(TREES_PER_CALL, trees, TREES_PER_CALL), trees], "Forest"):
        forest.set_params(n_estimators=grown).fit(x[train], codes[train])
    scores = np.zeros((len(test), len(names)))
    # One thread adds the trees' votes in a fixed order.
    scores[:, forest.classes_] = forest.set_params(n_jobs=1).predict_proba(x[test])
    tested = np.unique(codes[test])
    areas = [roc_auc_score(codes[test] == k, scores[:, k]) for k in tested if len(tested) > 1]
    importances = pd.Series(forest.feature_importances_, table.columns, name="importance")
    return Classification(
        accuracy=float((scores.argmax(axis=1) == codes[test]).mean()),
        auc=float(np.mean(areas[-1:] if len(names) == 2 else areas)) if areas else np.nan,
        truth=y.iloc[test],
        scores=pd.DataFrame(scores, index=table.index[test], columns=names),
        importances=importances.sort_values(ascending=False, kind="stable"),
    )


def auc_interval(
    truth: Any, scores: Any, *, level: float = 0.95, samples: int = 1000, seed: Seed = None
) -> tuple[float, float]:
    """Give a bootstrap interval for the AUC, by resampling the test set (Figure 9.5).

    It shows the luck of the test set. The model is not refitted, so that of training is left out.

    Parameters
    ----------
    truth
        Two different labels, of which the greater is the positive one.
    scores
        A number per graph that is higher for the positive label, keyed or ordered like `truth`.
    level
        The share of the resampled areas that the interval covers.
    samples
        The number of resamples. Those that draw only one label are passed over.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> mnc.graph_embeddings.auc_interval([0, 0, 1, 1], [0.1, 0.2, 0.7, 0.9], seed=1)
    (1.0, 1.0)
    """
    table, y = _aligned(scores, truth)
    level, rng = number("level", level, above=0, below=1), generator(seed)
    positive, names = pd.factorize(y, sort=True)
    if len(names) != 2 or table.shape[1] != 1:
        raise InputError(
            "The interval needs two different labels and one column of scores, "
            "such as result.truth == label and result.scores[label]."
        )
    values, ranks = np.unique(table.to_numpy().ravel(), return_inverse=True)
    areas = []
    for _ in progress(range(integer("samples", samples, at_least=20, at_most=10**6)), "Bootstrap"):
        drawn = (2 * ranks + positive)[rng.integers(len(y), size=len(y))]
        low, high = np.bincount(drawn, minlength=2 * len(values)).reshape(-1, 2).T
        if low.any() and high.any():
            areas.append(high @ (low.cumsum() - low / 2) / (low.sum() * high.sum()))
    start, end = np.quantile(areas, [(1 - level) / 2, (1 + level) / 2])
    return float(start), float(end)


def _aligned(vectors: Any, labels: Any) -> tuple[pd.DataFrame, pd.Series]:
    keyed = isinstance(vectors, Mapping | pd.Series | pd.DataFrame)
    try:
        if isinstance(vectors, Mapping | pd.Series):  # pandas would make a dict's keys the columns.
            keys = pd.Index(vectors.keys(), tupleize_cols=False)
            vectors = pd.DataFrame([row for _, row in vectors.items()]).set_axis(keys)
        table = pd.DataFrame(vectors).astype(float)
    except (TypeError, ValueError):
        table = pd.DataFrame()
    if table.empty or not np.isfinite(table.to_numpy()).all():
        raise InputError("Expected a row of finite numbers per graph, such as from graph2vec.")
    if not pd.api.types.is_list_like(labels) or np.ndim(labels) > 1:
        raise InputError("The labels must be a list, dict or Series with a value per graph.")
    y = pd.Series(labels, name="label")
    if isinstance(labels, dict | pd.Series) and keyed:
        if not y.index.equals(table.index):
            y = y.reindex(table.index) if y.index.is_unique else y[:0]
    elif len(y) == len(table):
        y.index = table.index
    if len(y) != len(table) or y.isna().any():
        raise InputError(
            f"Each of the {len(table):,} graphs needs one label. Key the labels like the rows, "
            "or pass a plain list in their order."
        )
    return table, y
