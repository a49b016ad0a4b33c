"""The explorer for two-threshold post-processing (section 12.2)."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import fairness
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, in_node_order
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.plot._style import RED
from mnc.plot._thresholds import STAR, TITLES, heat_map, place, threshold_labels


def fair_thresholds(
    graph: "GraphLike | None" = None,
    *,
    target: Any = None,
    protected: Any = "protected",
    scores: Any = None,
) -> Explorer:
    """Move both thresholds and both fairness bounds over the heat maps of Figure 12.3 (12.2).

    Parameters
    ----------
    graph
        Your own graph; the GitHub developers by default.
    target, protected
        Each node's class (0 or 1) and group, as an attribute's name or a value per node. By default
        they are the attributes ``target`` (``ml`` for GitHub) and ``protected``.
    scores
        Your own model's score for each node, given in the same way, or ``"degree"``. By default
        `mnc.fairness.neighbour_scores`.

    Examples
    --------
    >>> g = mnc.fairness.abcd_example(seed=1)
    >>> explorer = mnc.explore.fair_thresholds(g, scores="degree")
    >>> explorer.controls["max_di"].value = 0.02
    >>> bool(explorer.result.best["di"] <= 0.02)
    True
    """
    subject = Subject(graph, "github-features", min_nodes=2)
    g = subject.graph
    if target is None:
        target = "ml" if "ml" in g.vs.attributes() else "target"
    for given in (target, protected):
        if isinstance(given, str) and given not in g.vs.attributes():
            present = ", ".join(map(repr, g.vs.attributes())) or "none"
            raise InputError(
                "Fairness needs a target (0 or 1) and a protected group for each node, and there "
                f"is no node attribute {given!r}. The graph has: {present}. Name yours with "
                "target= and protected=, or read them with mnc.read_graph(path, nodes=table)."
            )
    y, x = in_node_order(g, target, "target"), in_node_order(g, protected, "protected")
    setting = f"{subject.code}\ny, x = {_named(target, 'target')}, {_named(protected, 'protected')}"
    if scores is None:
        values = fairness.neighbour_scores(g, y, protected=x)
        # Without a threshold that selects nobody, a tight bound can end far below the baseline.
        grid = fairness.threshold_grid(y, values, x, thresholds=[*np.arange(100) / 100, np.inf])
        setting += "\nscores = mnc.fairness.neighbour_scores(g, y, protected=x)\n"
        setting += "taus = [*np.arange(100) / 100, np.inf]\n"
        setting += "grid = mnc.fairness.threshold_grid(y, scores, x, thresholds=taus)"
    else:
        named = _named(scores, "scores")
        if isinstance(scores, str) and scores == "degree" and scores not in g.vs.attributes():
            scores, named = g.degree(), "g.degree()"
        grid = fairness.threshold_grid(y, in_node_order(g, scores, "scores"), x)
        setting += f"\ngrid = mnc.fairness.threshold_grid(y, {named}, x)"
    single, baseline = grid.best(single=True), max(y.mean(), 1 - y.mean())
    written = dict(zip(grid.thresholds, threshold_labels(grid), strict=True))

    def compute(tau0: int, tau1: int, max_di: float, max_sp: float) -> dict[str, Any]:
        allowed = grid.allowed(max_di=max_di, max_sp=max_sp)
        return {
            "allowed": allowed,
            "within": bool(allowed[tau0, tau1]),
            "yours": grid.at(*grid.thresholds[[tau0, tau1]]),
            "best": grid.best(max_di=max_di, max_sp=max_sp),
        }

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.08, right=0.93, bottom=0.25, wspace=0.4)
        panels = []
        for ax, measure in zip(figure.subplots(1, 3, sharey=True), TITLES, strict=True):
            image = heat_map(ax, grid, measure)
            ax.label_outer()
            colours = np.array(image.get_array())
            greys = colours.copy()
            greys[..., :3] = 140 + 0.45 * colours[..., :3].mean(axis=2, keepdims=True)
            # The star is large enough to show from behind the dot.
            (star,) = ax.plot([], [], **STAR | {"markersize": 24}, clip_on=False)
            (dot,) = ax.plot([], [], "o", color=RED, mec="white", markersize=8, clip_on=False)
            panels.append((image, colours, greys, star, dot))
        (outside,) = ax.plot([], [], "s", color="#C8C8C8", markersize=14)
        labels = ["your thresholds", "most accurate within the bounds", "breaks a bound"]
        below: dict[str, Any] = {"loc": "lower center", "ncols": 3, "borderaxespad": 0.1}
        figure.legend([dot, star, outside], labels, markerscale=0.8, **below)

        def update(result: Result) -> None:
            for image, colours, greys, star, dot in panels:
                image.set_data(np.where(result.allowed[..., None], colours, greys))
                place(star, grid, result.best)
                place(dot, grid, result.yours)

        return update

    def threshold(label: str) -> Any:
        options = {text: i for i, text in enumerate(written.values())}
        start = int(grid.thresholds.searchsorted(single["tau0"]))
        return choice(label, options, start, ordered=True)

    return Explorer(
        f"Two thresholds: {subject.name}",
        controls={
            "tau0": threshold("threshold τ₀"),
            "tau1": threshold("threshold τ₁"),
            "max_di": slider("bound on DI", 0.0, 1.0, 0.6, 0.01),
            "max_sp": slider("bound on SP", 0.0, 1.0, 1.0, 0.01),
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "yours": _summary(result.yours) + (" (breaks a bound)" * (not result.within)),
            "best": f"τ₀ {written[result.best['tau0']]}, τ₁ {written[result.best['tau1']]}, "
            + _summary(result.best),
            "accuracy of one answer for everyone": baseline,
        },
        code=lambda result: (
            f"{setting}\n"
            f"print(grid.at(*grid.thresholds[[{result.tau0}, {result.tau1}]]))\n"
            f"grid.best(max_di={result.max_di:g}, max_sp={result.max_sp:g})"
        ),
        height=3.7,
    )


def _named(values: Any, option: str) -> str:
    return f"g.vs[{values!r}]" if isinstance(values, str) else option


def _summary(cell: Any) -> str:
    return "accuracy {accuracy:.3f}, DI {di:.3f}, SP {sp:.3f}".format(**cell)
