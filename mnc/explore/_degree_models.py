"""Explorers of the models that keep a graph's degrees (sections 2.7 and 2.9)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure

from mnc import models, structure
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.core.seeds import generator
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject, edges_among
from mnc.plot._curves import tail_points
from mnc.plot._drawing import GraphDrawing
from mnc.plot._style import BLUE, ORANGE, THEORY, literal, plain_log_ticks
from mnc.structure import clustering_coefficients

CIRCLE_NODES = 40
METHODS = {
    "pairing": "pairing",
    "erased": "erased",
    "switched": "switched",
    "Viger–Latapy": "viger_latapy",
}


def configuration(graph: "GraphLike | None" = None) -> Explorer:
    """See hubs make loops and repeats, and what each remedy does to the degrees (section 2.7).

    Parameters
    ----------
    graph
        Your own graph, or a part with 1,000 of its nodes, for the degrees. The picture shows
        the 40 largest nodes.

    Examples
    --------
    >>> explorer = mnc.explore.configuration()
    >>> explorer.controls["method"].value = "switched"
    >>> explorer.result.graph.is_simple()
    True
    """
    law = {"gamma": 2.3, "min_degree": 2, "max_degree": 24}
    wanted = models.power_law_weights(CIRCLE_NODES, **law).round()
    options = ", ".join(f"{name}={value}" for name, value in law.items())
    source = f"wanted = mnc.models.power_law_weights({CIRCLE_NODES}, {options}).round()"
    if graph is not None:
        subject = Subject(graph, "", simple=True, limits=(1000, 5000))
        wanted, source = np.array(subject.graph.degree()), f"{subject.code}\nwanted = g.degree()"
    top = max(3, int(wanted.max()))
    drawn = np.sort(np.argsort(-wanted, kind="stable")[:CIRCLE_NODES])
    angles = 2 * np.pi * generator(0).permutation(len(drawn)) / len(drawn)
    xy = np.c_[np.cos(angles), np.sin(angles)]

    def compute(max_degree: int, method: Any, seed: int) -> dict[str, Any]:
        degrees = np.minimum(wanted, max_degree).astype(int)
        degrees[degrees.argmax()] -= degrees.sum() % 2
        g = models.configuration(degrees, method=method, seed=seed)
        return {
            "degrees": degrees,
            "graph": g,
            "loops": sum(g.is_loop()),
            "repeats": sum(g.is_multiple()),
        }

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        drawing.frame(xy, margin=0.08)
        left.set_title("Loops and repeated edges are red")
        right.plot([0, top], [0, top], **THEORY)
        (dots,) = right.plot([], [], "o", color=BLUE, alpha=0.7)
        right.set(xlabel="degree asked for", ylabel="degree obtained")

        def update(result: Result) -> None:
            g = result.graph
            edges, rows = edges_among(edge_array(g), drawn)
            bad = np.logical_or(g.is_loop(rows), g.is_multiple(rows))
            area = 15 + 200 * result.degrees[drawn] / top
            drawing.show(xy, edges[~bad], area=area, highlighted=edges[bad])
            dots.set_data(*np.unique([result.degrees, g.degree()], axis=1))

        return update

    def readout(result: Result) -> dict[str, Any]:
        d = result.degrees
        excess = (d * (d - 1)).sum() / max(1, d.sum())
        return {
            "loops": (result.loops, excess / 2) if result.method == "pairing" else result.loops,
            "repeats": result.repeats,
            "edges lost": d.sum() // 2 - result.graph.ecount(),
            "components": len(result.graph.connected_components()),
        }

    return Explorer(
        "The configuration model",
        controls={
            "max_degree": slider("largest degree", 2, top, top),
            "method": choice("method", METHODS),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f"{source}\n"
            f"degrees = np.minimum(wanted, {result.max_degree})\n"
            "degrees[degrees.argmax()] -= degrees.sum() % 2  # the sum must be even\n"
            f'model = mnc.models.configuration(degrees, method="{result.method}", '
            f"seed={result.seed})\n"
            "sum(model.is_loop()), sum(model.is_multiple())"
        ),
        random=True,
    )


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
            label: (value, result.drawn["numbers"][label])
            for label, value in result.real["numbers"].items()
        },
        code=lambda result: (
            f"{result.subject.code}\n"
            f'graphs = mnc.models.matched(g, "{result.model}", seed={result.seed})\n'
            "pd.DataFrame({name: mnc.structure.summary(h) for name, h in graphs.items()})"
        ),
        random=True,
        slow=True,
    )
