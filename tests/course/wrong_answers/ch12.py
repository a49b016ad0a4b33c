import numpy as np

from mnc import fairness
from mnc.datasets import load


def signed_mean(y, predicted, protected):
    return abs(fairness.rates(y, predicted, protected)[["fpr", "fnr"]].diff().iloc[1].mean())


WRONG = [
    ("12.1a", lambda: [lambda *columns: fairness.disparities(*columns)["di"]], "disparate impact"),
    ("12.1a", lambda: [lambda *columns: 2 * fairness.disparities(*columns)["sp"]], "their sum"),
    ("12.1a", lambda: [signed_mean], "absolute value"),
    ("12.1b", lambda: [0.45], "false positives"),
    ("12.2a", lambda: [(120, 0.59)], "still admits"),
    ("12.2a", lambda: [(120.9, 0.59)], "whole number"),
    ("12.2a", lambda: [(121, 59)], "between 0 and 1"),
    ("12.2a", lambda: [(121, 0.09)], "rightly rejects"),
    ("12.3a", lambda: [fairness.neighbour_counts(load("github"), "ml")], "leak"),
    ("12.3a", lambda: [np.zeros((18850, 2))], "every node"),
    ("12.3a", lambda: [np.full((37700, 2), np.log(2))], "no logarithm"),
    ("12.3a", lambda: [np.tile([[1, 1], [0, 0]], (18850, 1))], "hidden nodes"),
    ("12.3b", lambda: [[0.788, 0.168, 0.042]], "Fit to the training nodes"),
]
