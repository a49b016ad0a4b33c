"""Set a real graph's largest component beside a random model matched to it (section 2.9)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure

from mnc import models, structure
from mnc.core.graphs import GraphLike
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.tails import tail_points
from mnc.plot.style import BLUE, ORANGE, literal, plain_log_ticks
from mnc.structure import clustering_coefficients


def _measure(g: ig.Graph) -> dict[str, Any]:
    pairs = structure.distance_counts(g, sources=256, seed=1)
    c_global, c_local = clustering_coefficients(g)
    numbers = {
        "largest degree": g.maxdegree(loops=True),
        "mean distance": np.average(pairs.index, weights=pairs),
        "global clustering": c_global,
        "local clustering": c_local,
    }
    return {"tail": tail_points(g.degree()), "distances": pairs / pairs.sum(), "numbers": numbers}


def _beside(real: float, model: float) -> str:
    form = "," if isinstance(real, int) else ".3g"
    return f"{real:{form}} (model {model:{form}})".replace("nan", "undefined")


def graph_against_models(graph: "GraphLike | None" = None) -> Explorer:
    """Set a real graph's largest component beside a random model matched to it (section 2.9).

    Parameters
    ----------
    graph
        Your own graph, which then comes first in the menu.

    Examples
    --------
    >>> explorer = mnc.explore.graph_against_models(ig.Graph.Famous("Zachary"))
    >>> explorer.controls["model"].value = "pairing"
    >>> explorer.result.drawn["numbers"]["largest degree"]
    17
    """
    names = ["github-ml", "grid-iberia", "airports", "les-miserables"]
    names = names if graph is None else ["your graph", *names]

    @functools.cache
    def base(name: str) -> dict[str, Any]:
        subject = Subject(graph if name == "your graph" else None, name, simple=True)
        g = models.matched(subject.graph, [])["real"]
        return {"subject": subject, "graph": g, "real": _measure(g)}

    def compute(dataset: str, model: str, seed: int) -> dict[str, Any]:
        drawn = models.matched(base(dataset)["graph"], model, seed=seed)[model]
        return {**base(dataset), "drawn": _measure(drawn)}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        looks = {"real": (BLUE, "real graph", 6), "drawn": (ORANGE, "model", 3.5)}
        lines = {
            key: [
                ax.plot([], [], style, color=colour, label=label, markersize=size)[0]
                for ax, style in [(left, "o"), (right, "o-")]
            ]
            for key, (colour, label, size) in looks.items()
        }
        left.set(xscale="log", yscale="log", xlabel="degree k", ylabel="share with degree ≥ k")
        plain_log_ticks(left.xaxis)
        left.yaxis.set_minor_formatter("")
        figure.subplots_adjust(left=1.15 * figure.subplotpars.left)
        right.set(xlabel="distance", ylabel="share of pairs")
        right.locator_params(axis="x", integer=True, min_n_ticks=1)
        right.legend(loc="upper right")

        def update(result: Result) -> None:
            for key, (tail, distances) in lines.items():
                measured = getattr(result, key)
                tail.set_data(*measured["tail"])
                distances.set_data(measured["distances"].index, measured["distances"])
            left.set_title(f"{literal(result.subject.name)}: largest component")
            for ax in (left, right):
                ax.relim()
                ax.autoscale()

        return update

    return Explorer(
        "A real graph against its models",
        controls={"model": choice("model", models.MATCHED), "dataset": choice("graph", names)},
        compute=compute,
        setup=setup,
        readout=lambda result: {
            label: _beside(value, result.drawn["numbers"][label])
            for label, value in result.real["numbers"].items()
        },
        code=lambda r: listing(
            r.subject.code,
            'real = mnc.models.matched(g, [])["real"]  # the largest component',
            f'both = real, mnc.models.matched(real, "{r.model}", seed={r.seed})["{r.model}"]',
            "pairs = [mnc.structure.distance_counts(h, sources=256, seed=1) for h in both]",
            "clustering = [mnc.structure.clustering_coefficients(h) for h in both]",
            {
                "largest degree": "[h.maxdegree() for h in both]",
                "mean distance": "[float(np.average(p.index, weights=p)) for p in pairs]",
                "global clustering": "[float(c[0]) for c in clustering]",
                "local clustering": "[float(c[1]) for c in clustering]",
            },
        ),
        random=True,
        slow=True,
    )
