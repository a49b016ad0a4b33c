"""The sweeps whose checkpoints are in this folder.

mnc wrote them as of a9f587e, on Python 3.11, and each was then cut to four of its six runs.
"""

import numpy as np

SCALE = [10, 0.5]


def draw(n, seed):
    return {"x": np.random.default_rng(seed).integers(1000, size=2), "y": n * SCALE[0]}


def apply(statistic, seed):
    return statistic([seed % 1000, 0, 1])


SWEEPS = {
    "plain": (draw, {"n": [1, 2, 3]}),
    "functions": (apply, {"statistic": [np.mean, np.max, np.sum]}),
}
