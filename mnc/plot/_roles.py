"""The plane of node roles: participation against within-module degree."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from mnc.communities._scores import HUB_ROLES, HUB_Z, NON_HUB_ROLES, ROLES
from mnc.core.errors import InputError
from mnc.plot._drawing import group_colours
from mnc.plot._style import axes_or_new, literal


def role_regions(ax: Axes, low: float, high: float) -> None:
    """Divide the plane of participation and z into the seven roles, and name them."""
    ax.set(xlim=(-0.08, 1), ylim=(low, high))
    ax.set(xlabel="participation coefficient p", ylabel="within-module degree z")
    ax.axhline(HUB_Z, color="#999999", linewidth=1, zorder=0)
    # As text of the figure, the names stay in an explorer's background.
    look: dict[str, Any] = {
        "transform": ax.transData,
        "size": 9,
        "color": "#555555",
        "ha": "center",
    }
    margin = 0.01 * (high - low)
    for names, bottom, top in [(NON_HUB_ROLES, low, HUB_Z), (HUB_ROLES, HUB_Z, high)]:
        starts = list(names.values())
        ax.vlines(starts[1:], bottom, top, color="#999999", linewidth=1, zorder=0)
        for name, start, end in zip(names, starts, [*starts[1:], 1], strict=True):
            if names is HUB_ROLES:
                ax.figure.text((start + end) / 2, top, name.replace(" ", "\n"), va="top", **look)
            elif start == 0:
                ax.figure.text(-0.045, bottom + margin, name, va="bottom", rotation=90, **look)
            else:
                ax.figure.text((start + end) / 2, bottom + margin, name, va="bottom", **look)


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
    return ax
