"""Weighted triangles against graphs with the same degrees (chapter 13)."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from mnc import geometry, plot
from mnc.reporting._pictures import panels, svg
from mnc.reporting._section import Finding
from mnc.reporting._study import Study
from mnc.reporting._words import amount, copies, standing

# The test is valid for any number of switches. After two an edge, few triangles are left.
SWAPS_PER_EDGE = 2
EDGES_IN_ALL_RUNS = 10_000_000
# The fewest runs that can give p = 0.05, and round numbers above it.
RUNS = (199, 99, 19)
LEVEL = 0.05
ROWS = {
    "weighted_triangles": "Weighted triangles W",
    "triangles": "Triangles",
    "clustering": "Mean clustering, with 0 below degree 2",
}
NO_PROOF = "Geometry does that, but so do communities and small cliques, so this is no proof of it."


def analyse(study: Study) -> Finding:
    """Run the test, or only compare with the rewired copies where it would take too long."""
    study.require_edges()
    g = study.plain
    runs = next((count for count in RUNS if count * study.work <= EDGES_IN_ALL_RUNS), None)
    notes = [
        "W counts each triangle as one over the product of its three degrees, so that triangles "
        "among hubs, which chance makes too, count for little. Edge weights have no part in W."
    ]
    if runs:
        swaps = None if study.projected else SWAPS_PER_EDGE * g.ecount()
        found = geometry.detect(g, runs=runs, swaps=swaps, seed=study.rng("geometry"))
        real, nulls, p = found.table["observed"], found.null, found.p_value
        notes.append(f"The test uses {copies(runs)}, so p cannot be below {1 / (runs + 1):g}.")
        high = p <= LEVEL
    else:
        test = study.against_rewired(geometry.triangle_statistics, arcs=False)
        real, nulls, p = test.observed, test.null, None
        notes.append(
            f"The p-value is skipped: it needs {copies(RUNS[-1])}, which take too long at this "
            f"size. The comparison is with {copies(study.runs)}."
        )
        # By chance, W strays by a few hundredths at any size.
        high = (
            standing(real["weighted_triangles"], nulls["weighted_triangles"], margin=0.5) == "above"
        )
    w, by_chance = real["weighted_triangles"], nulls["weighted_triangles"]
    (ax,) = panels(1, height=2.3)
    _compare(ax, w, by_chance)
    columns = {"This graph": real, "Rewired": nulls.mean()}
    return Finding(
        *_verdict(w, by_chance, p, high, study.basis),
        svg(ax),
        "Geometry closes triangles among nodes of low degree, which moves the red line right.",
        pd.DataFrame({n: {t: amount(c[k]) for k, t in ROWS.items()} for n, c in columns.items()}),
        notes + study.ignored(direction=True, weights=True),
        "mnc.geometry.detect(g, seed=1)",
    )


def _verdict(
    w: float, nulls: pd.Series, p: float | None, high: bool, basis: str
) -> tuple[str, str]:
    if w == 0:
        return "No triangles, so no sign of geometry", (
            "The graph has no triangle, so W = 0 and the test sees no sign of geometry. That does "
            "not rule geometry out: a square lattice has no triangle either."
        )
    if np.allclose(nulls, w, rtol=1e-9, atol=0):
        return f"The {basis} leave nothing to test", (
            f"Its weighted triangles are W = {amount(w)}, and so are those of every rewired copy. "
            "The test can say nothing about this graph."
        )
    chance = ""
    if p is not None:
        floor = ", the least that this many copies allow" if p < 1.5 / (len(nulls) + 1) else ""
        chance = f" (p = {p:.2g}{floor})"
    measured = (
        f"Its weighted triangles are W = {amount(w)}, against {amount(nulls.mean())} in random "
        f"graphs with the same {basis}{chance}."
    )
    if high:
        return f"More weighted triangles than its {basis} explain", (
            f"{measured} So nodes of low degree close more triangles than chance would. {NO_PROOF}"
        )
    return "No clear sign of geometry", (
        f"{measured} That is no clear excess, which does not rule out a geometry too faint to show."
    )


def _compare(ax: Axes, w: float, by_chance: pd.Series) -> None:
    heights = np.linspace(-1, 1, len(by_chance) + 2)[1:-1]
    ax.plot(by_chance, heights, "o", markersize=5, alpha=0.6, label="a rewired graph")
    ax.axvline(w, color=plot.RED, label="this graph")
    top = max(w, by_chance.max()) or 1
    ax.set(
        xlabel="weighted triangles W", xlim=(-0.04 * top, 1.06 * top), ylim=(-1.2, 1.2), yticks=[]
    )
    ax.spines["left"].set_visible(False)
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
