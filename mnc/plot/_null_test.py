"""The picture of a test against a null model."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from mnc.core.arguments import one_of
from mnc.core.errors import InputError
from mnc.models.significance import NullTest
from mnc.plot.fonts import fit_fonts
from mnc.plot.style import BLUE, RED, axes_or_new, literal

MAX_BARS = 25


def null_test(result: NullTest, *, label: Any = None, ax: Axes | None = None) -> Axes:
    """Draw a statistic's values on random graphs, and the real one as a line (section 2.9).

    Parameters
    ----------
    result
        From `mnc.null_test`.
    label
        The statistic's name, for the axis. If it gave several numbers, this says which to draw.
    ax
        Where to draw; a new figure by default.

    Examples
    --------
    >>> found = mnc.null_test(ig.Graph.Ring(30), ig.Graph.diameter, null="binomial", seed=1)
    >>> mnc.plot.null_test(found, label="diameter").get_title()
    'p = 0.01 (two-sided, 199 runs)'
    """
    if not isinstance(result, NullTest):
        raise InputError("This draws the result of mnc.null_test(g, statistic). Call that first.")
    null, observed, p = result.null, result.observed, result.p_value
    if null.ndim == 2:
        label = one_of("label", label, list(null.columns))
        null, observed, p = null[label], observed[label], p[label]
    values = null[np.isfinite(null)].to_numpy()
    ax = axes_or_new(ax)
    ax.hist(values, _bins(values), color=BLUE, alpha=0.75, label=result.against)
    ax.axvline(observed, color=RED, label=f"this graph: {observed:.4g}")
    ax.set(xlabel=literal("statistic" if label is None else label), ylabel="runs")
    ax.set_title(f"p = {p:.2g} (two-sided, {len(null):,} runs)")
    ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    ax.margins(y=0.4)
    backing: dict[str, Any] = {"frameon": True, "framealpha": 0.9, "edgecolor": "white"}
    ax.legend(loc="upper center", handlelength=1, labelspacing=0.2, **backing)
    fit_fonts(ax)
    return ax


def _bins(values: np.ndarray) -> Any:
    """Give each bar equally many whole numbers, or counts would look like a comb."""
    if len(values) and (values == values.round()).all():
        step = np.ptp(values) // MAX_BARS + 1
        return np.arange(values.min() - 0.5, values.max() + step, step)
    return MAX_BARS if len(values) and not np.allclose(values, values[0], atol=0) else 1
