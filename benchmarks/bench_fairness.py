"""The fairness measures and the threshold search beside Fairlearn and a NumPy loop."""

import numpy as np
from fairlearn import metrics
from timing import compare

import mnc

g = mnc.datasets.load("github-features")
y, x = np.array(g.vs["ml"]), np.array(g.vs["protected"])
scores = mnc.fairness.neighbour_scores(g, y, protected=x).to_numpy()
predicted, taus = scores >= 0.46, np.arange(100) / 100


def by_fairlearn():
    return [
        metrics.demographic_parity_difference(y, predicted, sensitive_features=x),
        metrics.equalized_odds_difference(y, predicted, sensitive_features=x, agg="mean"),
    ]


def accuracy_by_loop():
    return [[np.mean((scores >= np.where(x, t1, t0)) == y) for t1 in taus] for t0 in taus]


compare(
    "DI and SP, GitHub",
    lambda: mnc.fairness.disparities(y, predicted, x),
    {"Fairlearn": by_fairlearn},
    target=2,
    same=np.allclose,
)
compare(
    "100 × 100 thresholds, GitHub",
    lambda: mnc.fairness.threshold_grid(y, scores, x, thresholds=taus).accuracy,
    {"NumPy loop, accuracy only": accuracy_by_loop},
    target=2,
    same=np.allclose,
)
