"""Post-processing with a threshold for each group."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from mnc.core.arguments import number
from mnc.core.errors import InputError
from mnc.fairness._inputs import aligned, binary, two_groups
from mnc.fairness.measures import gaps, report_empty_cells

DEFAULT_THRESHOLDS = 200
MAX_THRESHOLDS = 5000
# A gap of exactly the bound, such as 0.8 − 0.75 against 0.05, must not fail by rounding.
ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class ThresholdGrid:
    """What `threshold_grid` finds: the three matrices of Figure 12.3.

    Attributes
    ----------
    thresholds
        The thresholds tried, in increasing order.
    accuracy, di, sp
        Arrays with a row for each τ₀ and a column for each τ₁.
    groups
        The labels of the groups that τ₀ and τ₁ apply to.

    Examples
    --------
    >>> grid = mnc.fairness.threshold_grid([0, 1, 0, 1], [1, 2, 3, 4], ["a", "a", "b", "b"])
    >>> grid.groups, grid.accuracy.shape
    (['a', 'b'], (5, 5))
    """

    thresholds: np.ndarray
    accuracy: np.ndarray
    di: np.ndarray
    sp: np.ndarray
    groups: list[Any]

    def allowed(self, *, max_di: float = 1, max_sp: float = 1) -> np.ndarray:
        """Flag the pairs of thresholds that keep both bounds."""
        max_di, max_sp = (
            number(name, bound, at_least=0, at_most=1)
            for name, bound in [("max_di", max_di), ("max_sp", max_sp)]
        )
        if max_sp < 1 and np.isnan(self.sp[0, 0]):
            raise InputError(
                "Separation is undefined, because a group has only one value of y. Drop max_sp."
            )
        return (self.di <= max_di + ROUNDING) & ~(self.sp > max_sp + ROUNDING)

    def best(self, *, max_di: float = 1, max_sp: float = 1, single: bool = False) -> pd.Series:
        """Solve problem (12.1): the most accurate thresholds within the bounds.

        Ties go to the smallest τ₀, then the smallest τ₁. With `single`, the two must be equal.
        The result has ``tau0``, ``tau1``, ``accuracy``, ``di`` and ``sp``.
        """
        allowed = self.allowed(max_di=max_di, max_sp=max_sp)
        if single:
            allowed &= np.eye(len(allowed), dtype=bool)
        if not allowed.any():
            raise InputError(
                "No thresholds on this grid keep both bounds. Loosen them, or add a threshold "
                "above all scores, which selects nobody."
            )
        return self._cell(*divmod(int(np.where(allowed, self.accuracy, -1).argmax()), len(allowed)))

    def at(self, tau0: float, tau1: float) -> pd.Series:
        """Look up a pair of thresholds that are on the grid. The result is as for `best`."""
        return self._cell(self._position("tau0", tau0), self._position("tau1", tau1))

    def _position(self, name: str, tau: float) -> int:
        tau = number(name, tau, allow_infinite=True)
        for matches in (self.thresholds == tau, np.isclose(self.thresholds, tau, 1e-12, 0)):
            if matches.any():
                return int(matches.argmax())
        raise InputError(f"{name} = {tau:g} is not on the grid. Choose from its .thresholds.")

    def _cell(self, row: int, column: int) -> pd.Series:
        taus = {"tau0": self.thresholds[row], "tau1": self.thresholds[column]}
        measures = {name: getattr(self, name)[row, column] for name in ("accuracy", "di", "sp")}
        return pd.Series(taus | measures)


def threshold_grid(y: Any, scores: Any, protected: Any, *, thresholds: Any = None) -> ThresholdGrid:
    """Try every pair of thresholds, one for each group (section 12.2).

    A node is predicted 1 if its score is at least its group's threshold.

    Parameters
    ----------
    y, protected
        As for `disparities`. τ₀ belongs to the group whose label sorts first.
    scores
        Any numbers, higher for nodes that are likelier to have y = 1.
    thresholds
        Up to 5,000 values to try. By default the distinct scores, or 200 of their quantiles if
        there are more, and infinity, which selects nobody.

    Examples
    --------
    >>> grid = mnc.fairness.threshold_grid([0, 1, 0, 1], [1, 2, 3, 4], [0, 0, 1, 1])
    >>> grid.best(max_di=0.05).to_dict()
    {'tau0': 2.0, 'tau1': 4.0, 'accuracy': 1.0, 'di': 0.0, 'sp': 0.0}
    >>> grid.best(single=True)["accuracy"].item()
    0.75
    """
    y, scores, protected = aligned(y=y, scores=scores, protected=protected)
    y, scores, (second, labels) = binary("y", y), _floats("scores", scores), two_groups(protected)
    if not np.isfinite(scores).all():
        raise InputError("scores has infinite values. Replace them by large finite ones.")
    taus = _grid(scores, thresholds)
    cells = [[np.sort(scores[(second == x) & (y == k)]) for k in (0, 1)] for x in (0, 1)]
    sizes = np.array([[len(cell) for cell in group] for group in cells])
    report_empty_cells(sizes, labels)
    # A group's counts depend on its own threshold alone, so the grid is made of outer sums.
    chosen = sizes[:, :, None] - [[cell.searchsorted(taus) for cell in group] for group in cells]
    right = sizes[:, :1] - chosen[:, 0] + chosen[:, 1]
    return ThresholdGrid(taus, np.add.outer(*right) / len(y), *gaps(sizes, chosen), labels)


def _floats(name: str, values: np.ndarray) -> np.ndarray:
    try:
        return values.astype(float)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be numbers. Convert them first.") from None


def _grid(scores: np.ndarray, thresholds: Any) -> np.ndarray:
    if thresholds is None:
        taus = np.unique(scores)
        if len(taus) > DEFAULT_THRESHOLDS:
            taus = np.quantile(scores, np.linspace(0, 1, DEFAULT_THRESHOLDS), method="lower")
        return np.append(np.unique(taus), np.inf)
    if hasattr(thresholds, "__len__") and len(thresholds) > MAX_THRESHOLDS:
        raise InputError(f"thresholds has over {MAX_THRESHOLDS:,} values. Use a coarser grid.")
    return np.unique(_floats("thresholds", *aligned(thresholds=thresholds)))
