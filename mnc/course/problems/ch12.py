"""Checks for our problems of chapter 12. The book has none."""

import functools
from typing import Any

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from mnc import fairness
from mnc.core.arrays import adjacency
from mnc.course.checking import as_numbers, call, open_question, problem, require, require_close
from mnc.datasets import load

MEASURES = ["accuracy", "di", "sp"]


@problem("12.1a")
def _separation(function: Any) -> None:
    rng = np.random.default_rng(1)
    # The chance of being selected, by group and true label. The gaps differ in sign and size.
    for chances in ([[0.1, 0.8], [0.4, 0.6]], [[0.5, 0.9], [0.1, 0.7]], [[0.2, 0.3], [0.3, 0.9]]):
        protected = rng.binomial(1, 0.4, 500)
        y = rng.binomial(1, 0.3 + 0.3 * protected)
        predicted = rng.binomial(1, np.array(chances)[protected, y])
        di, sp = fairness.disparities(y, predicted, protected)
        gaps = fairness.rates(y, predicted, protected)[["fpr", "fnr"]].diff().iloc[1].abs()
        slips = {
            "That is disparate impact. Compare nodes with the same true label.": di,
            "Average the two gaps: you have their sum.": 2 * sp,
            "Average the two gaps: you have only the larger.": gaps.max(),
            "Take the absolute value of each gap before you average.": np.ptp(gaps.to_numpy()) / 2,
        }
        feedback = "Compare the groups' false positive rates, and their false negative rates."
        answer = call(function, y, predicted, protected)
        require_close(answer, sp, feedback, tolerance=0.00051, slips=slips)


@problem("12.1b")
def _impact_of_equal_odds(answer: Any) -> None:
    gap = 0.74 - 0.14
    slips = {
        "That is the DI of a perfect classifier.": gap,
        "The false positives are selected too.": gap * (1 - 0.25),
    }
    feedback = "Work out the share selected in each group, and subtract."
    require_close(answer, gap * (1 - 0.25 - 0.1), feedback, tolerance=0.00051, slips=slips)


@problem("12.2a")
def _sure_degree(answer: Any) -> None:
    pair = list(dict(answer).values()) if isinstance(answer, dict | pd.Series) else answer
    # Whatever their order or labels, the accuracy is the smaller of the two.
    accuracy, degree = np.sort(as_numbers(pair, ["degree", "accuracy"]))
    require(degree.is_integer(), "A degree is a whole number. Which is the first that is sure?")
    g = fairness.abcd_example(xi=0.25, seed=1)
    degrees, y = np.array(g.degree()), np.array(g.vs["target"])
    sure = degrees[y == 0].max() + 1
    slips = {"A small community still admits that degree.": sure - 1}
    require_close(degree, sure, "Solve (1 − ξφ)d ≤ 99, with φ as in the lesson.", slips=slips)
    require(accuracy <= 1, "The degree is right. Give the accuracy as a share between 0 and 1.")
    feedback = "The degree is right. Count the nodes that the rule rightly rejects as well."
    require_close(accuracy, np.mean((degrees >= sure) == y), feedback, tolerance=0.00051)


open_question("12.2b")


@functools.cache
def _halves() -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    g = load("github-features")
    y, x = np.array(g.vs["ml"]), np.array(g.vs["protected"])
    train = np.arange(len(y)) % 2 == 0
    return y, x, train, adjacency(g) @ np.c_[train & (y == 0), train & (y == 1)]


@problem("12.3a")
def _known_neighbours(answer: Any) -> None:
    (*_, train, right), names = _halves(), load("github-features").vs["name"]
    if isinstance(answer, pd.DataFrame) and set(answer.index) == set(names):
        answer = answer.loc[names]
    counts = np.asarray(answer, dtype=float)
    require(counts.shape == right.shape, "Give two columns, with a row for every node.")
    require(not np.array_equal(counts[:, ::-1], right), "Put the web neighbours first.")
    require(np.array_equal(counts, counts.round()), "Give the plain counts, with no logarithm.")
    require(counts[~train].any(), "The hidden nodes need their counts too.")
    require(not counts.sum() > 1.5 * right.sum(), "Hidden labels leak in. Count training nodes.")
    require(
        np.array_equal(counts, right),
        "Count the neighbours at positions 0, 2, 4, …: those with y = 0, then those with y = 1.",
    )


@problem("12.3b")
def _held_out(answer: Any) -> None:
    if isinstance(answer, dict | pd.Series):
        answer = pd.Series(answer).rename(lambda key: key.lower() if isinstance(key, str) else key)
    given = as_numbers(answer, MEASURES)
    y, x, train, known = _halves()
    features, model = (
        np.c_[np.log1p(known), x],
        LogisticRegression(C=np.inf, solver="newton-cholesky"),
    )
    scores = model.fit(features[train], y[train]).predict_proba(features)[:, 1]
    seen, hidden = (
        fairness.threshold_grid(y[half], scores[half], x[half], thresholds=np.arange(100) / 100)
        for half in (train, ~train)
    )

    def agrees(cell: Any) -> bool:
        return np.allclose(given, cell[MEASURES], rtol=0, atol=0.001)

    chosen = seen.best(max_sp=0.05)
    if not agrees(hidden.at(chosen["tau0"], chosen["tau1"])):
        require(not agrees(chosen), "Those are the numbers of the training nodes.")
        require(not agrees(hidden.best(max_sp=0.05)), "Choose thresholds on the training nodes.")
        require(False, "Fit to the training nodes, with log(1 + count) and X, and no penalty.")
