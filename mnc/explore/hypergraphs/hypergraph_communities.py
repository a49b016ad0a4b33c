"""The explorer that races three clustering algorithms on a hypergraph."""

import functools
import math
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import communities, hypergraphs, models
from mnc.core.graphs import graph_name
from mnc.core.notices import notice
from mnc.core.partitions import matched, read_partition
from mnc.explore.hypergraphs._subject import COMPUTED, hypergraph_subject, small_part
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import Names
from mnc.explore.kit.snippets import listing
from mnc.plot.artists.graph import group_colours
from mnc.plot.artists.pointing import describe
from mnc.plot.style import BLUE, GREY, literal

METHODS = {"leiden": "Leiden", "kumar": "Kumar", "h_louvain": "h-Louvain"}
TAUS = {"0 (majority)": 0, "1": 1, "2": 2, "3": 3, "5": 5, "∞ (strict)": math.inf}
# The parameters of the book's 300-node sample.
MODEL: dict[str, Any] = {"max_degree": 30, "min_size": 80, "max_size": 120, "q": {3: 0.1, 4: 0.9}}
# Tries times incidences that fit into a redraw.
EFFORT = 80_000


def hypergraph_communities(graph: Any = None) -> Explorer:
    """Compare Leiden, Kumar and h-Louvain as τ and the noise change (sections 7.5 and 7.9).

    Parameters
    ----------
    graph
        Your own hypergraph, in place of h-ABCD and its two controls. Partitions are compared with
        its node attribute ``community``, or else with Leiden's. Past 2,000 nodes or 13,000
        hyperedges, a part is used, with a notice. Weights count.

    Examples
    --------
    >>> explorer = mnc.explore.hypergraph_communities()
    >>> explorer.controls["xi"].value = 0.1
    >>> explorer.result.scores["AMI"].round(1).tolist()
    [1.0, 1.0, 1.0, 1.0]
    """
    controls = {"tau": choice("τ", TAUS, math.inf if graph is None else 2, ordered=True)}
    if graph is None:
        controls["xi"] = slider("noise ξ", 0.0, 1.0, 0.65, step=0.05)
        controls["purity"] = choice("community hyperedges", ["strict", "linear", "majority"])
    own, known = None, True
    if graph is not None:
        whole, code = hypergraph_subject(graph, "")
        own, known = small_part(whole, code, *COMPUTED), "community" in whole.vs.attributes()
        if known and own[0] is not whole:
            known = False
            notice("A part holds only scraps of the true communities, so Leiden is the reference.")

    @functools.lru_cache(maxsize=8)
    def sample(xi: float, purity: str, seed: int) -> tuple[Any, str, dict[str, pd.Series]]:
        settings = {**MODEL, "xi": round(xi, 2), "purity": purity, "seed": seed}
        listed = ", ".join(f"{name}={value!r}" for name, value in settings.items())
        h, code = own or (models.h_abcd(300, **settings), f"h = mnc.models.h_abcd(300, {listed})")
        return h, code, {m: hypergraphs.detect(h, m, seed=seed) for m in ("leiden", "kumar")}

    def compute(tau: float, seed: int, xi: float = 0, purity: str = "") -> dict[str, Any]:
        h, code, found = sample(xi, purity, seed)
        tries = int(np.clip(EFFORT // len(h.members), 3, 30))
        found = found | {"h_louvain": hypergraphs.detect(h, tau=tau, tries=tries, seed=seed)}
        truth = read_partition(h.node_graph, "community" if known else found["leiden"])[0]
        parts = [truth, *(found[method].to_numpy() for method in METHODS)]
        scores = {
            "AMI": [communities.compare(h.node_graph, labels, truth)["ami"] for labels in parts],
            "modularity": [hypergraphs.modularity(h, labels, tau=tau) for labels in parts],
            "parts": [len(np.unique(labels)) for labels in parts],
        }
        colours = [matched(labels, truth) for labels in parts]
        rows = ["truth" if known else "reference", *METHODS.values()]
        orders = np.array([np.lexsort((labels, truth)) for labels in colours])
        return {
            "scores": pd.DataFrame(scores, rows),
            "strips": np.take_along_axis(np.array(colours), orders, axis=1),
            "orders": orders,
            "names": Names(h.node_graph),
            "tries": tries,
            "made": code,
        }

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.11, wspace=0.12)
        left, *others = figure.subplots(1, 3, width_ratios=[2.2, 1, 1], sharey=True)
        image = left.imshow(np.zeros((4, 1, 4)), aspect="auto", extent=(0, 1, 3.5, -0.5))
        image.set_interpolation("nearest")
        cells = left.scatter([], [], 60, marker="|", color="none")  # For the pointer.
        left.hlines(np.arange(3) + 0.5, 0, 1, color="white", linewidth=8)
        reference = "truth" if known else "Leiden"
        left.set_yticks(range(4), [reference, *METHODS.values()])
        name = "h-ABCD" if own is None else literal(graph_name(own[0].node_graph))
        left.set(xticks=[], xlabel="nodes, grouped as in the top row", title=f"Communities: {name}")
        panels = {}
        for ax, column in zip(others, ["AMI", "modularity"], strict=True):
            bars = ax.barh(range(4), 0, color=[GREY, BLUE, BLUE, BLUE], height=0.6)
            panels[column] = bars, [ax.text(0, row, "", va="center") for row in range(4)]
            ax.set(xlim=(0, 1.35), xticks=[0, 0.5, 1])
        others[0].set_xlabel(f"AMI with {reference}")
        weighted = own is not None and (own[0].weights != 1).any()
        others[1].set_xlabel("weighted τ-modularity" if weighted else "τ-modularity")

        def update(result: Result) -> None:
            image.set_data(group_colours(result.strips.ravel()).reshape(4, -1, 4))
            n = result.orders.shape[1]
            cells.set_offsets(np.c_[np.tile(np.arange(n) + 0.5, 4) / n, np.arange(4).repeat(n)])
            result.names.describe(
                cells, result.orders.ravel(), {"community": result.strips.ravel()}
            )
            for column, (bars, texts) in panels.items():
                describe(bars, result.scores.index, dict(result.scores.items()))
                for bar, text, value in zip(bars, texts, result.scores[column], strict=True):
                    bar.set_width(max(value, 0))
                    text.set(x=max(value, 0) + 0.03, text=f"{value:z.2f}")

        return update

    return Explorer(
        "Three ways to cluster a hypergraph",
        controls=controls,
        compute=compute,
        setup=setup,
        readout=lambda r: {f"parts, {row}": count for row, count in r.scores["parts"].items()},
        code=lambda r: listing(
            r.made,
            f"tau = {'np.inf' if r.tau == math.inf else r.tau}",
            "found = {",
            '    "truth": h.vs["community"],' * known,
            f'    "Leiden": mnc.hypergraphs.detect(h, "leiden", seed={r.seed}),',
            f'    "Kumar": mnc.hypergraphs.detect(h, "kumar", seed={r.seed}),',
            f'    "h-Louvain": mnc.hypergraphs.detect(h, tau=tau, tries={r.tries}, seed={r.seed}),',
            "}",
            'reference = found["truth"]' if known else 'reference = found["Leiden"]',
            "for name, parts in found.items():",
            '    print(f"parts, {name}:", len(set(parts)))',
            '    print("  AMI:", mnc.communities.compare(h.node_graph, parts, reference)["ami"])',
            '    print("  τ-modularity:", mnc.hypergraphs.modularity(h, parts, tau=tau))',
        ),
        random=True,
        slow=True,
        height=3.2,
    )
