"""Let the hubs outgrow √(2m), and see a random simple graph turn disassortative (4.4)."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import correlations, models
from mnc.core.graphs import GraphLike
from mnc.explore.correlations._nulls import log_spaced, subject_with_hubs
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.plot.style import BLUE, ORANGE, RED, THEORY

NODES, MIN_DEGREE, TOP_DEGREE = 1200, 2, 500


def structural_cutoff(graph: "GraphLike | None" = None) -> Explorer:
    """Let the hubs outgrow √(2m), and see a random simple graph turn disassortative (4.4).

    Parameters
    ----------
    graph
        Your own graph, whose degrees the slider can then cap. By default they follow a power law on
        1,200 nodes.

    Examples
    --------
    >>> explorer = mnc.explore.structural_cutoff()
    >>> explorer.controls["max_degree"].value = 10
    >>> explorer.result.above_cutoff
    0
    """
    own = None if graph is None else subject_with_hubs(graph, "")
    top = TOP_DEGREE if own is None else own.graph.maxdegree()
    ladder = log_spaced(10 if own is None else 2, top)
    opening = ladder[-1 - len(ladder) // 10] if own is None else top
    controls = {"max_degree": choice("largest degree", ladder, opening, ordered=True)}
    if own is None:
        controls["gamma"] = slider("exponent γ", 2.1, 3.5, 2.2, step=0.1)

    def compute(max_degree: int, seed: int, gamma: float = 0) -> dict[str, Any]:
        if own is None:
            weights = models.power_law_weights(
                NODES, gamma=round(gamma, 1), min_degree=MIN_DEGREE, max_degree=max_degree
            )
            degrees = weights.round().astype(int)
        else:
            degrees = np.minimum(own.graph.degree(), max_degree)
        degrees[degrees.argmax()] -= degrees.sum() % 2
        pairing = models.configuration(degrees, method="pairing", seed=seed)
        simple = models.switch(models.configuration(degrees, seed=seed), seed=seed)
        cutoff, pair = correlations.structural_cutoff(simple), (pairing, simple)
        return {
            "knn": [correlations.knn(h, multigraph=h is pairing) for h in pair],
            "rho": [correlations.rich_club(h, multigraph=True) for h in pair],
            "r": [h.assortativity_degree() for h in pair],
            "neutral": correlations.neutral_knn(simple),
            "cutoff": cutoff,
            "above_cutoff": int((degrees > cutoff).sum()),
            "hub_edges": np.sort(degrees)[-2:].prod() / degrees.sum(),
        }

    def setup(figure: Figure) -> Update:
        axes = left, right = figure.subplots(1, 2)
        dots = [left.plot([], [], "o", color=c, markersize=4)[0] for c in (ORANGE, BLUE)]
        lines = [right.plot([], [], color=c)[0] for c in (ORANGE, BLUE)]
        level = left.axhline(1, **THEORY)
        right.axhline(1, **THEORY)
        cutoffs = [ax.axvline(1, color=RED, linestyle=":") for ax in axes]
        for ax in axes:
            ax.set(xscale="log", xlim=(0.9 if own else 1.7, 1.3 * top), xlabel="degree ℓ")
        left.set(yscale="log", ylim=(1 if own else 2.5, top), ylabel="neighbours' mean degree")
        right.set(ylim=(-0.03, 2), ylabel="rich-club coefficient ρ(ℓ)")
        labels = ["loops and repeats allowed", "simple", "neutral", "structural cut-off"]
        figure.legend([*lines, level, cutoffs[0]], labels, loc="upper center", ncols=4)
        for line, label in zip(
            [*dots, *lines, level, *cutoffs], labels[:2] + labels + labels[3:], strict=True
        ):
            line.set_label(label)

        def update(result: Result) -> None:
            for line, curve in zip([*dots, *lines], [*result.knn, *result.rho], strict=True):
                line.set_data(curve.index, curve.to_numpy())
            level.set_ydata([result.neutral] * 2)
            for line in cutoffs:
                line.set_xdata([result.cutoff] * 2)

        return update

    def code(r: Result) -> str:
        if own is None:
            start = (
                f"degrees = mnc.models.power_law_weights({NODES}, gamma={r.gamma:.1f}, "
                f"min_degree={MIN_DEGREE}, max_degree={r.max_degree}).round()"
            )
        else:
            start = f"{own.code}\ndegrees = np.minimum(g.degree(), {r.max_degree})"
        seed = f"seed={r.seed}"
        return listing(
            start,
            "degrees[degrees.argmax()] -= degrees.sum() % 2  # the sum must be even",
            f'pairing = mnc.models.configuration(degrees, method="pairing", {seed})',
            f"simple = mnc.models.switch(mnc.models.configuration(degrees, {seed}), {seed})",
            "ax = mnc.plot.knn(simple, log=True)",
            "mnc.plot.knn(pairing, multigraph=True, log=True, ax=ax)",
            "cutoff, hubs = mnc.correlations.structural_cutoff(simple), np.sort(degrees)[-2:]",
            {
                "nodes above the cut-off": "(degrees > cutoff).sum()",
                "edges expected between the two largest hubs": "hubs.prod() / degrees.sum()",
                "r with repeats": "pairing.assortativity_degree()",
                "r if simple": "simple.assortativity_degree()",
            },
        )

    return Explorer(
        "The structural cut-off",
        controls=controls,
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "nodes above the cut-off": result.above_cutoff,
            "edges expected between the two largest hubs": result.hub_edges,
            "r with repeats": (result.r[0], 0),
            "r if simple": result.r[1],
        },
        code=code,
        random=True,
        slow=own is not None and own.large,
    )
