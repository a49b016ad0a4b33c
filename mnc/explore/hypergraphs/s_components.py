"""Demand more shared hyperedges for each step, and watch the components split (section 7.6)."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from mnc import hypergraphs
from mnc.explore.hypergraphs._pruning import QUICK_INCIDENCES, Map, first_few_names, legend_above
from mnc.explore.hypergraphs._subject import hypergraph_subject
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.plot.artists.pointing import describe
from mnc.plot.style import BLUE, ORANGE


def s_components(graph: Any = None) -> Explorer:
    """Demand more shared hyperedges for each step, and watch the components split (section 7.6).

    Parameters
    ----------
    graph
        Your own hypergraph; Game of Thrones by default.

    Examples
    --------
    >>> explorer = mnc.explore.s_components(mnc.datasets.load("toy-hypergraph"))
    >>> explorer.controls["s"].value = 2
    >>> explorer.result.components
    3
    """
    h, code = hypergraph_subject(graph, "got")
    picture, profile, g = Map(h), hypergraphs.s_profile(h), hypergraphs.s_graph(h)
    shared, n = np.array(g.es["shared"]), len(h.vs)

    def compute(s: int) -> dict[str, Any]:
        linked = g.subgraph_edges(np.flatnonzero(shared >= s).tolist(), delete_vertices=False)
        parts = np.array(linked.connected_components().membership)
        sizes = np.bincount(parts)
        # A component takes the colour of its busiest node, which it keeps as others leave.
        leaders = np.unique(parts[picture.by_degree], return_index=True)[1]
        ranked = parts[picture.by_degree]
        largest = picture.by_degree[ranked == ranked[sizes[ranked].argmax()]]
        return {
            "groups": np.where(sizes[parts] > 1, leaders[parts], -1),
            "sizes": sizes[parts],
            "components": len(sizes),
            "alone": int((sizes == 1).sum()),
            "largest": largest,
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        drawing = picture.start(left)
        right.plot(profile["components"], color=ORANGE, label="components")
        right.plot(profile["largest"], color=BLUE, label="nodes in the largest")
        (dots,) = right.plot([], [], "o", color="black", clip_on=False)
        right.set(xlabel="shared hyperedges s", ylabel="count", ylim=(0, 1.05 * n))
        right.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        legend_above(right)

        def update(result: Result) -> None:
            picture.show(
                drawing,
                result.groups,
                picture.shared >= result.s,
                {"nodes in its component": result.sizes},
            )
            dots.set_data([result.s] * 2, profile.loc[result.s])
            describe(dots, values={"count": profile.loc[result.s]}, labels=profile.columns)

        return update

    return Explorer(
        "s-components",
        controls={"s": slider("s", 1, len(profile), max(1, len(profile) // 8))},
        compute=compute,
        setup=setup,
        play="s",
        readout=lambda r: {
            "components": r.components,
            "nodes alone": r.alone,
            "nodes in the largest": len(r.largest),
            "its busiest nodes": first_few_names(h, r.largest),
        },
        code=lambda r: listing(
            code,
            f"parts = mnc.hypergraphs.s_components(h, s={r.s})",
            f"mnc.plot.graph(mnc.hypergraphs.s_graph(h, s={r.s}), color=parts)",
            "mnc.hypergraphs.s_profile(h).plot()",
            "sizes = parts.value_counts()",
            {
                "components": "len(sizes)",
                "nodes alone": "(sizes == 1).sum()",
                "nodes in the largest": "sizes.max()",
            },
        ),
        slow=len(h.members) > QUICK_INCIDENCES,
    )
