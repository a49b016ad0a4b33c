"""The regions of the plane of node roles."""

from typing import Any

from matplotlib.axes import Axes

from mnc.communities.scores import HUB_ROLES, HUB_Z, NON_HUB_ROLES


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
