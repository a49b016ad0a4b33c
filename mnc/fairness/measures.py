"""Disparate impact and separation."""

from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arrays import ratio
from mnc.core.notices import notice
from mnc.fairness._inputs import aligned, binary, two_groups


def rates(y: Any, predicted: Any, protected: Any) -> pd.DataFrame:
    """Tabulate how a classifier treats each of two groups (section 12.1).

    Parameters
    ----------
    y, predicted, protected
        As for `disparities`.

    Returns
    -------
    pandas.DataFrame
        A row per group: its ``size``, the ``base_rate`` of Y = 1, the share ``selected``, the false
        positive and false negative rates ``fpr`` and ``fnr``, and the ``accuracy``.

    Examples
    --------
    >>> mnc.fairness.rates([0, 1, 0, 1], [1, 1, 0, 1], ["a", "a", "b", "b"])["fpr"].to_dict()
    {'a': 1.0, 'b': 0.0}
    """
    sizes, chosen, labels = _counts(y, predicted, protected)
    size, share = sizes.sum(axis=1), ratio(chosen, sizes)
    columns = {
        "size": size,
        "base_rate": sizes[:, 1] / size,
        "selected": chosen.sum(axis=1) / size,
        "fpr": share[:, 0],
        "fnr": 1 - share[:, 1],
        "accuracy": (sizes[:, 0] - chosen[:, 0] + chosen[:, 1]) / size,
    }
    return pd.DataFrame(columns, pd.Index(labels, name="group"))


def disparities(y: Any, predicted: Any, protected: Any) -> pd.Series:
    """Measure disparate impact and separation, which are 0 for a fair classifier (section 12.1).

    ``di`` is the gap between the two groups' shares that are predicted 1: a difference, where some
    texts use a ratio. ``sp`` is the mean of the gaps in their false positive and false negative
    rates. It is NaN if a group has only one value of `y`.

    Parameters
    ----------
    y, predicted
        True and predicted labels: 0 and 1, or False and True. Series and dicts are matched by
        name, and lists by position.
    protected
        Each node's group, under any two labels.

    Examples
    --------
    >>> mnc.fairness.disparities([0, 1, 0, 1], [1, 1, 0, 1], [0, 0, 1, 1]).to_dict()
    {'di': 0.5, 'sp': 0.5}
    """
    sizes, chosen, labels = _counts(y, predicted, protected)
    report_empty_cells(sizes, labels)
    di, sp = gaps(sizes, chosen[:, :, None])
    return pd.Series({"di": di.item(), "sp": sp.item()})


def _counts(y: Any, predicted: Any, protected: Any) -> tuple[np.ndarray, np.ndarray, list[Any]]:
    """Count all nodes, and those predicted 1, by group and true label."""
    y, predicted, protected = aligned(y=y, predicted=predicted, protected=protected)
    second, labels = two_groups(protected)
    cells = 4 * second + 2 * binary("y", y) + binary("predicted", predicted)
    counts = np.bincount(cells, minlength=8).reshape(2, 2, 2)
    return counts.sum(axis=2), counts[:, :, 1], labels


def gaps(sizes: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return DI and SP for every pair of a rule for group 0 (row) and one for group 1 (column).

    ``sizes[x, y]`` counts nodes, and ``chosen[x, y, rule]`` those that the rule predicts 1.
    """

    def gap(part: np.ndarray, whole: np.ndarray) -> np.ndarray:
        return np.abs(np.subtract.outer(*ratio(part, whole[:, None])))

    di = gap(chosen.sum(axis=1), sizes.sum(axis=1))
    return di, (gap(chosen[:, 0], sizes[:, 0]) + gap(chosen[:, 1], sizes[:, 1])) / 2


def report_empty_cells(sizes: np.ndarray, labels: list[Any]) -> None:
    """Say why separation is undefined, if it is."""
    for group, y in np.argwhere(sizes == 0)[:1]:
        notice(
            f"Separation is undefined, because group {labels[group]!r} has no node with y = {y}."
        )
