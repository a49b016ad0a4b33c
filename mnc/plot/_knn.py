"""The picture of the degree correlation function."""

from matplotlib.axes import Axes
from matplotlib.ticker import LogFormatter, MaxNLocator

from mnc import correlations
from mnc.core.graphs import GraphLike
from mnc.correlations.edge_ends import OUT_IN, Modes, graph_to_measure
from mnc.plot.fonts import fit_fonts
from mnc.plot.style import THEORY, axes_or_new, literal


def knn(
    graph: GraphLike,
    *,
    modes: Modes = OUT_IN,
    multigraph: bool = False,
    log: bool = False,
    label: str | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw k_nn(ℓ), and as a dashed line its level in a neutral graph (Figure 4.2).

    Parameters
    ----------
    graph, modes, multigraph
        As for `mnc.correlations.knn`.
    log
        Use logarithmic axes, which leave out the zeros.
    label
        Legend entry.
    title
        Text above the picture.
    ax
        Where to draw; a new figure by default.

    Examples
    --------
    >>> mnc.plot.knn(ig.Graph.Star(5)).lines[0].get_ydata().tolist()
    [4.0, 1.0]
    """
    g = graph_to_measure(graph, multigraph)
    curve = correlations.knn(g, modes=modes, multigraph=multigraph)
    if log:
        curve = curve[(curve.index > 0) & (curve > 0)]
    ax = axes_or_new(ax)
    if not log:
        ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    size = 7 if len(curve) < 20 else 4
    ax.plot(curve.index, curve.to_numpy(), "o", markersize=size, label=label and literal(label))
    if len(curve):
        ax.axhline(correlations.neutral_knn(g, modes=modes, multigraph=multigraph), **THEORY)
        if log:
            ax.set(xscale="log", yscale="log")
            ax.xaxis.set_major_formatter("{x:,g}")
            ax.yaxis.set(major_formatter="{x:,g}", minor_formatter=LogFormatter())
    own, other = (f"{m}-degree" if g.is_directed() and m != "all" else "degree" for m in modes)
    ax.set(xlabel=f"{own} ℓ", ylabel=f"neighbours' mean {other}")
    if title is not None:
        ax.set_title(literal(title))
    if label:
        ax.legend()
    fit_fonts(ax)
    return ax
