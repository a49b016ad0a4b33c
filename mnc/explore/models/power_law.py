"""The explorer for fitting a power law (section 2.5)."""

import functools
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from mnc import models, structure
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.notices import notice
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.tails import fitted_tail, tail_points
from mnc.plot.style import BLUE, GREY, RED, THEORY, literal, plain_log_ticks
from mnc.structure import ESTIMATORS

QUICK_NODES = 50_000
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
    def misfits(name: str, estimator: Any) -> pd.Series:
        fit = functools.partial(
            structure.fit_power_law, sample(name)["degrees"], estimator=estimator
        )
        return pd.Series({k: fit(min_degree=k).ks for k in range(1, highest_cutoff(name) + 1)})

    def compute(cutoff: int, dataset: str, estimator: Any) -> dict[str, Any]:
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
        (head,) = left.plot([], [], "o", color=GREY, markersize=4, label="left out")
        (tail,) = left.plot([], [], "o", color=BLUE, markersize=4, label="the tail")
        (law,) = left.plot([], [], **THEORY, label="fitted power law")
        left.set(xscale="log", yscale="log", xlabel="degree k", ylabel="share with degree ≥ k")
        (curve,) = right.plot([], [], color=BLUE, label="misfit")
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, label="your start")
        right.set(xscale="log", xlim=(0.9, 1.1 * top), ylim=(0, 0.4), title="Lower is a better fit")
        right.set(xlabel="start of the tail ℓ", ylabel="Kolmogorov–Smirnov distance")
        plain_log_ticks(left.xaxis, right.xaxis)
        left.yaxis.set_minor_formatter("")
        figure.subplots_adjust(left=1.15 * figure.subplotpars.left)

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
            "cutoff": slider(
                "tail starts at ℓ",
                1,
                top,
                int(misfits(names[0], next(iter(ESTIMATORS))).fillna(1).idxmin()),
            ),
            "dataset": choice("graph", names),
            "estimator": choice("estimator", ESTIMATORS),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "exponent γ": (result.fit.gamma, 2.5)
            if result.dataset == CHUNG_LU
            else result.fit.gamma,
            "nodes in the tail": result.fit.tail_size,
            "Kolmogorov–Smirnov distance": result.fit.ks,
            "ℓ of the best fit": result.misfits.idxmin(),
        },
        code=lambda r: listing(
            r.source,
            "degrees = np.array(g.degree())",
            "def fit_from(start):",
            f'    return mnc.structure.fit_power_law(degrees, estimator="{r.estimator}", '
            "min_degree=start)",
            f"fit = fit_from({r.cutoff})",
            "mnc.plot.degree_tail(degrees, fit=fit)",
            {
                "exponent γ": "fit.gamma",
                "nodes in the tail": "fit.tail_size",
                "Kolmogorov–Smirnov distance": "fit.ks",
                "ℓ of the best fit": f"min(range(1, {len(r.misfits) + 1}), "
                "key=lambda k: fit_from(k).ks)",
            },
        ),
        slow=len(sample(names[0])["degrees"]) > QUICK_NODES,
    )
