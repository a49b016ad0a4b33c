"""Peel a hypergraph down to its (k, t)-core (section 7.7)."""

import functools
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
from mnc.plot.style import BLUE, GREY, THEORY


def hypercore(graph: Any = None) -> Explorer:
    """Peel a hypergraph down to its (k, t)-core (section 7.7).

    Parameters
    ----------
    graph
        Your own hypergraph; Game of Thrones by default.

    Examples
    --------
    >>> explorer = mnc.explore.hypercore(mnc.Hypergraph(["abx", "aby", "abz"]))
    >>> explorer.controls["k"].value, explorer.controls["t"].value = 3, 0.6
    >>> int(explorer.result.kept.sum())
    2
    """
    h, code = hypergraph_subject(graph, "got")
    picture = Map(h)
    levels = functools.cache(lambda t: hypergraphs.coreness(h, t=t).to_numpy())
    ks = np.arange(1, levels(0.5).max() + 2)

    def sizes(t: float) -> np.ndarray:
        return len(h.vs) - np.searchsorted(np.sort(levels(t)), ks)

    def compute(k: int, t: float) -> dict[str, Any]:
        t = round(t, 2)
        return {"t": t, "kept": levels(t) >= k, "edges": len(hypergraphs.core(h, k=k, t=t).sizes)}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2, width_ratios=[1.3, 1])
        drawing = picture.start(left)
        right.plot(ks, sizes(0.5), color=GREY, label="t = 0.5")
        (curve,) = right.plot([], [], color=BLUE, label="your t")
        right.plot(ks, sizes(1), **THEORY, label="t = 1")
        (dot,) = right.plot([], [], "o", color="black")
        right.set(xlabel="smallest degree k", ylabel="nodes in the core")
        right.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        legend_above(right)
        dot.set_label("your k and t")

        def update(result: Result) -> None:
            inside = result.kept[picture.nodes][picture.pairs].all(axis=1)
            picture.show(
                drawing,
                np.where(result.kept, 0, -1),
                inside,
                {"largest k that keeps it": levels(result.t)},
            )
            curve.set_data(ks, sizes(result.t))
            dot.set_data([result.k], [result.kept.sum()])

        return update

    return Explorer(
        "The (k, t)-core",
        controls={
            "k": slider("smallest degree k", 1, int(ks[-1]), max(1, int(levels(0.9).max()))),
            "t": slider("share t that a hyperedge must keep", 0.5, 1.0, 0.9, step=0.05),
        },
        compute=compute,
        setup=setup,
        play="k",
        readout=lambda r: {
            "nodes": int(r.kept.sum()),
            "hyperedges": r.edges,
            "largest k at this t": int(levels(r.t).max()),
            "busiest nodes": first_few_names(h, picture.by_degree[r.kept[picture.by_degree]]),
        },
        code=lambda r: listing(
            code,
            f"core = mnc.hypergraphs.core(h, k={r.k}, t={r.t})",
            'mnc.plot.hypergraph(core, "two_section")',
            f"levels = mnc.hypergraphs.coreness(h, t={r.t})",
            {
                "nodes": f"(levels >= {r.k}).sum()",
                "hyperedges": "len(core.edges)",
                "largest k at this t": "levels.max()",
                "busiest nodes": f"*h.degree()[levels >= {r.k}].nlargest(4).index",
            },
        ),
        slow=len(h.members) > QUICK_INCIDENCES,
    )
