"""Explorers of power laws and of the models that keep a graph's degrees (2.5, 2.7 and 2.9)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import models, structure
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, largest_component
from mnc.core.notices import notice
from mnc.core.seeds import generator, seeded
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject, edges_among
from mnc.plot._curves import fitted_tail, tail_points
from mnc.plot._drawing import GraphDrawing
from mnc.plot._style import BLUE, GREY, ORANGE, RED, THEORY, literal, plain_log_ticks
from mnc.structure._clustering import clustering_coefficients
from mnc.structure._power_law import ESTIMATORS, Estimator

CHUNG_LU = "Chung-Lu, γ = 2.5"
CHUNG_LU_CODE = (
    "weights = mnc.models.power_law_weights(10_000, gamma=2.5, max_degree=100)\n"
    "g = mnc.models.chung_lu(weights, seed=1)"
)


def power_law(graph: "GraphLike | None" = None) -> Explorer:
    """Move the start of the tail, and see the fitted exponent and its misfit follow (2.5).

    Parameters
    ----------
    graph
        Your own graph, which then comes first in the menu.

    Examples
    --------
    >>> explorer = mnc.explore.power_law()
    >>> explorer.controls["cutoff"].value = 8
    >>> explorer.result.fit.min_degree
    8
    """
    names = [CHUNG_LU, "github", "github-ml", "grid-europe"]
    names = names if graph is None else ["your graph", *names]

    @functools.cache
    def sample(name: str) -> dict[str, Any]:
        if name == CHUNG_LU:
            weights = models.power_law_weights(10_000, gamma=2.5, max_degree=100)
            g, title, source = models.chung_lu(weights, seed=1), name, CHUNG_LU_CODE
        else:
            subject = Subject(graph if name == "your graph" else None, name)
            g, title, source = subject.graph, subject.name, subject.code
        degrees = np.array(g.degree())
        return {"degrees": degrees, "title": title, "source": source, "tail": tail_points(degrees)}

    def highest_cutoff(name: str) -> int:
        values = sample(name)["tail"][0]
        if len(values) < 2:
            raise InputError("All linked nodes have the same degree, so there is no tail to fit.")
        return int(min(values[-2], 60))

    @functools.cache
    def misfits(name: str, estimator: Estimator) -> pd.Series:
        fit = functools.partial(
            structure.fit_power_law, sample(name)["degrees"], estimator=estimator
        )
        return pd.Series({k: fit(min_degree=k).ks for k in range(1, highest_cutoff(name) + 1)})

    def compute(cutoff: int, dataset: str, estimator: Estimator) -> dict[str, Any]:
        data = sample(dataset)
        if cutoff > highest_cutoff(dataset):
            cutoff = highest_cutoff(dataset)
            notice(
                f"This graph has no tail to fit beyond degree {cutoff}, so the tail starts there."
            )
        fit = structure.fit_power_law(data["degrees"], estimator=estimator, min_degree=cutoff)
        return {**data, "cutoff": cutoff, "fit": fit, "misfits": misfits(dataset, estimator)}

    top = max(2, highest_cutoff(names[0]))

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        (head,) = left.plot([], [], "o", color=GREY, markersize=4)
        (tail,) = left.plot([], [], "o", color=BLUE, markersize=4)
        (law,) = left.plot([], [], **THEORY)
        left.set(xscale="log", yscale="log", xlabel="degree k", ylabel="share with degree ≥ k")
        (curve,) = right.plot([], [], color=BLUE)
        (dot,) = right.plot([], [], "o", color=RED, markersize=10)
        right.set(xscale="log", xlim=(0.9, 1.1 * top), ylim=(0, 0.4), title="Lower is a better fit")
        right.set(xlabel="start of the tail ℓ", ylabel="Kolmogorov–Smirnov distance")
        plain_log_ticks(left.xaxis, right.xaxis)
        left.yaxis.set_minor_formatter("")

        def update(result: Result) -> None:
            values, shares = result.tail
            used = values >= result.cutoff
            head.set_data(values[~used], shares[~used])
            tail.set_data(values[used], shares[used])
            law.set_data(*fitted_tail(result.fit, values, shares))
            left.set(xlim=(0.8, 1.4 * values[-1]), ylim=(shares[-1] / 3, 1.5))
            left.set_title(literal(result.title))
            curve.set_data(result.misfits.index, result.misfits)
            dot.set_data([result.cutoff], [min(result.fit.ks, 0.4)])

        return update

    return Explorer(
        "Fitting a power law",
        controls={
            "cutoff": slider("tail starts at ℓ", 1, top, 1),
            "dataset": choice("graph", names),
            "estimator": choice("estimator", ESTIMATORS),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "γ": (result.fit.gamma, 2.5) if result.dataset == CHUNG_LU else result.fit.gamma,
            "nodes in the tail": result.fit.tail_size,
            "distance": result.fit.ks,
            "smallest at ℓ": result.misfits.idxmin(),
        },
        code=lambda result: (
            f"{result.source}\n"
            f'fit = mnc.structure.fit_power_law(g.degree(), estimator="{result.estimator}", '
            f"min_degree={result.cutoff})\n"
            "mnc.plot.degree_tail(g.degree(), fit=fit)"
        ),
    )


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
        Your own graph, for its degrees. The picture shows its 40 largest nodes.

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
        subject = Subject(graph, "", simple=True)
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


MODEL_CODE = {
    "binomial": "ig.Graph.Erdos_Renyi(g.vcount(), m=g.ecount())",
    "Chung-Lu": "mnc.models.chung_lu(g.degree(), seed=seed)",
    "pairing": 'mnc.models.configuration(g.degree(), method="pairing", seed=seed)',
    "Viger–Latapy": 'mnc.models.configuration(g.degree(), method="viger_latapy", seed=seed)',
}


def _matched(g: ig.Graph, model: str, seed: int) -> ig.Graph:
    if model == "binomial":
        with seeded(seed):
            return ig.Graph.Erdos_Renyi(g.vcount(), m=g.ecount())
    if model == "Chung-Lu":
        return models.chung_lu(g.degree(), seed=seed)
    method: Any = METHODS[model]
    return models.configuration(g.degree(), method=method, seed=seed)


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
        g = subject.graph.induced_subgraph(largest_component(subject.graph))
        if g.ecount() == 0:
            raise InputError("The graph has no edges for a model to match.")
        return {"subject": subject, "graph": g, "real": _measure(g)}

    def compute(dataset: str, model: str, seed: int) -> dict[str, Any]:
        return {**base(dataset), "drawn": _measure(_matched(base(dataset)["graph"], model, seed))}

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
        controls={"model": choice("model", list(MODEL_CODE)), "dataset": choice("graph", names)},
        compute=compute,
        setup=setup,
        readout=lambda result: {
            label: (value, result.drawn["numbers"][label])
            for label, value in result.real["numbers"].items()
        },
        code=lambda result: (
            f"{result.subject.code}\n"
            "g = g.connected_components().giant()\n"
            f"seed = {result.seed}\n"
            f"with mnc.seeded(seed):\n    model = {MODEL_CODE[result.model]}\n"
            "mnc.structure.summary(g), mnc.structure.summary(model)"
        ),
        random=True,
        slow=True,
    )
