"""The plane of node roles: participation against within-module degree."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from mnc.communities.scores import ROLES
from mnc.core.errors import InputError
from mnc.plot.artists.graph import group_colours
from mnc.plot.artists.roles import role_regions
from mnc.plot.fonts import fit_fonts
from mnc.plot.style import axes_or_new, literal


def roles(scores: pd.DataFrame, *, labels: Any = (), ax: Axes | None = None) -> Axes:
    """Place nodes by participation and within-module degree, among the seven roles (Figure 5.3).

    Nodes with no z are left out.

    Parameters
    ----------
    scores
        A result of `mnc.communities.node_scores`.
    labels
        Nodes to name.
    ax
        Where to draw; a new figure by default.

    Examples
    --------
    >>> scores = mnc.communities.node_scores(mnc.datasets.load("karate"), "community")
    >>> len(mnc.plot.roles(scores, labels=[0, 33]).collections[-1].get_offsets())
    34
    """
    if not isinstance(scores, pd.DataFrame) or not {"z", "participation", "role"} <= set(scores):
        raise InputError("Expected the table that mnc.communities.node_scores gives.")
    if unknown := [node for node in labels if node not in scores.index]:
        raise InputError(f"labels names the node {unknown[0]!r}, which has no row in the table.")
    ax, z = axes_or_new(ax), scores["z"].dropna().to_numpy()
    role_regions(ax, z.min(initial=-1) - 0.7, z.max(initial=3) + 1)
    colours = group_colours(pd.Categorical(scores["role"], ROLES).codes)
    ax.scatter(scores["participation"], scores["z"], 50 if len(z) < 200 else 14, colours)
    points = scores.loc[list(labels), ["participation", "z"]].to_numpy()
    for node, point in zip(labels, points, strict=True):
        across, up = (points - point).T
        side = -1 if ((across > 0) & (across < 0.08) & (abs(up) < 0.3)).any() else 1
        ax.annotate(
            literal(node),
            tuple(point),
            xytext=(6 * side, 0),
            textcoords="offset points",
            ha="left" if side > 0 else "right",
            va="center",
        )
    fit_fonts(ax)
    return ax
