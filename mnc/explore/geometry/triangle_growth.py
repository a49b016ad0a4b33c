"""The explorer of Figure 1 of the paper: three statistics against the number of nodes."""

import functools
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import geometry, models
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.geometry.statistics import STATISTICS, measure, simple_edges
from mnc.plot.style import BLUE, GREEN, ORANGE, THEORY, plain_log_ticks

SIZES = (100, 300, 1000, 3000)
# The function of `mnc.models`, and its options.
MODELS: dict[str, tuple[str, dict[str, Any]]] = {
    "GIRG, equation (2)": ("girg", {"form": "paper"}),
    "GIRG, standard": ("girg", {}),
    "households of 3": ("household", {"size": 3}),
    "2-type IRG": ("two_type", {}),
    "IRG": ("irg", {}),
}
SHARES = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1]
PANELS = {"triangles": (1, 1e5), "average clustering": (1e-3, 1.2), "W": (1e-2, 100)}


def _options(model: str, tau: float, mean_degree: int, seed: int) -> dict[str, Any]:
    name, options = MODELS[model]
    exponent = {} if name == "two_type" else {"tau": tau}
    return {**exponent, **options, "mean_degree": mean_degree, "seed": seed}


@functools.lru_cache(maxsize=256)
def _curves(model: str, tau: float, mean_degree: int, seed: int) -> np.ndarray:
    """Return a row of the three statistics for each size."""
    draw = getattr(models, MODELS[model][0])
    graphs = (draw(n, **_options(model, tau, mean_degree, seed)) for n in SIZES)
    rows = (measure(g.vcount(), simple_edges(g)) for g in graphs)
    return np.array([[row[statistic] for statistic in STATISTICS] for row in rows])


def _slope(sizes: Any, w: Any) -> float:
    return np.polyfit(np.log(sizes), np.log(w), 1)[0] if min(w) > 0 else np.nan


def triangle_growth(graph: "GraphLike | None" = None) -> Explorer:
    """See triangles, clustering and W grow with n, in a model and in the IRG (Figure 1).

    Parameters
    ----------
    graph
        Your own graph, of at least 32 nodes. Balls of growing size in it make a third curve.

    Examples
    --------
    >>> explorer = mnc.explore.triangle_growth()
    >>> bool(explorer.result.slope > 0.6), bool(explorer.result.irg_slope < 0.3)
    (True, True)
    """
    subject = None if graph is None else Subject(graph, "", simple=True, min_nodes=32)
    own = pd.DataFrame(columns=STATISTICS, dtype=float)
    if subject:
        balls = geometry.subsamples(subject.graph, shares=SHARES, seed=1)
        own = balls.groupby("nodes")[STATISTICS].mean()
        if not own["triangles"].any():
            raise InputError("The graph has no triangles, so all three statistics are 0.")

    def compute(tau: float, mean_degree: int, model: str, seed: int) -> dict[str, Any]:
        curves = [_curves(name, tau, mean_degree, seed) for name in (model, "IRG")]
        slope, irg_slope = (_slope(SIZES, curve[:, 2]) for curve in curves)
        return {"curves": curves, "slope": slope, "irg_slope": irg_slope}

    def setup(figure: Figure) -> Update:
        axes, lines = figure.subplots(1, 3), []
        figure.subplots_adjust(left=0.1, wspace=0.33)
        for ax, statistic, (title, (low, high)) in zip(
            axes, STATISTICS, PANELS.items(), strict=True
        ):
            chosen = ax.plot([], [], "o-", color=ORANGE, zorder=3)
            lines.append(chosen + ax.plot([], [], "s-", color=BLUE, label="IRG"))
            yours = own[statistic][own[statistic] > 0]
            if subject:
                ax.plot(yours, "^-", color=GREEN, label="your graph")
            ax.set(xscale="log", yscale="log", xlabel="nodes n", title=title)
            ax.set_xlim(0.8 * min([SIZES[0], *own.index]), 1.25 * max([SIZES[-1], *own.index]))
            ax.set_ylim(min([low, *yours / 2]), max([high, *yours * 2]))
            plain_log_ticks(ax.xaxis, ax.yaxis)
            ax.xaxis.set_minor_formatter("")
        axes[0].yaxis.set_major_formatter("{x:,.0f}")
        axes[2].legend([axes[2].axhline(1 / 6, **THEORY)], ["1/6"], loc="upper left")

        def update(result: Result) -> None:
            # A new legend costs a full redraw, so only a new model gets one.
            if lines[1][0].get_label() != result.model:
                for pair in lines:
                    pair[0].set_label(result.model)
                axes[1].legend(loc="lower left", handlelength=1, borderaxespad=0.1)
            for column, (ax, pair) in enumerate(zip(axes, lines, strict=True)):
                for line, curve in zip(pair, result.curves, strict=True):
                    line.set_data(SIZES, np.maximum(curve[:, column], ax.get_ylim()[0]))

        return update

    def readout(result: Result) -> dict[str, Any]:
        predicted = int(result.model != "2-type IRG")
        slopes = {
            "slope of W": (result.slope, predicted),
            "slope of W in the IRG": (result.irg_slope, 0),
        }
        yours = own["weighted_triangles"][own["weighted_triangles"] > 0]
        if len(yours) > 1:
            return slopes | {"slope of W in your graph": _slope(yours.index, yours)}
        return slopes

    def code(r: Result) -> str:
        lines: list[Any] = [
            "def slope(w):",
            "    return np.polyfit(np.log(w.index), np.log(w), 1)[0] if w.min() > 0 else np.nan",
            f"sizes = {SIZES}",
        ]
        for label, model in {"slope of W": r.model, "slope of W in the IRG": "IRG"}.items():
            options = _options(model, round(r.tau, 2), r.mean_degree, r.seed)
            listed = ", ".join(f"{key}={value!r}" for key, value in options.items())
            lines += [
                f"graphs = [mnc.models.{MODELS[model][0]}(n, {listed}) for n in sizes]",
                "table = pd.DataFrame(map(mnc.geometry.triangle_statistics, graphs), index=sizes)",
                "print(table)",
                {label: 'slope(table["weighted_triangles"])'},
            ]
        if subject and (own["weighted_triangles"] > 0).sum() > 1:
            lines += [
                subject.code,
                f"balls = mnc.geometry.subsamples(g, shares={SHARES}, seed=1)",
                'w = balls.groupby("nodes")["weighted_triangles"].mean()',
                {"slope of W in your graph": "slope(w[w > 0])"},
            ]
        return listing(*lines)

    return Explorer(
        "Three statistics against n",
        controls={
            "tau": slider("exponent τ", 2.05, 3, 2.7, step=0.05),
            "mean_degree": slider("mean degree", 3, 8, 4),
            "model": choice("model", [name for name in MODELS if name != "IRG"]),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=code,
        random=True,
    )
