"""The explorer for two-threshold post-processing (section 12.2)."""

from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure

from mnc import fairness
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, in_node_order
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.gestures import Gesture
from mnc.explore.kit.snippets import given_code, listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.pointing import describe
from mnc.plot.artists.thresholds import STAR, TITLES, heat_map, place, threshold_labels
from mnc.plot.style import RED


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
    setting = listing(
        subject.code, _named(g, "y", target, "targets"), _named(g, "x", protected, "groups")
    )
    if scores is None:
        values = fairness.neighbour_scores(g, y, protected=x)
        # Without a threshold that selects nobody, a tight bound can end far below the baseline.
        grid = fairness.threshold_grid(y, values, x, thresholds=[*np.arange(100) / 100, np.inf])
        setting += "\nscores = mnc.fairness.neighbour_scores(g, y, protected=x)\n"
        setting += "taus = [*np.arange(100) / 100, np.inf]\n"
        setting += "grid = mnc.fairness.threshold_grid(y, scores, x, thresholds=taus)"
    else:
        if isinstance(scores, str) and scores == "degree" and scores not in g.vs.attributes():
            scores, named = g.degree(), "scores = g.degree()"
        else:
            named = _named(g, "scores", scores, "scores")
        grid = fairness.threshold_grid(y, in_node_order(g, scores, "scores"), x)
        setting += f"\n{named}\ngrid = mnc.fairness.threshold_grid(y, scores, x)"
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
        panels, taus = [], np.array(list(written.values()))
        cells = {"τ₀": taus.repeat(len(taus)), "τ₁": np.tile(taus, len(taus))}
        cells |= {title: getattr(grid, measure).ravel() for measure, title in TITLES.items()}
        for ax, measure in zip(figure.subplots(1, 3, sharey=True), TITLES, strict=True):
            image = heat_map(ax, grid, measure)
            describe(image, values=cells)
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
                for marker, label, cell in [
                    (star, labels[1], result.best),
                    (dot, labels[0], result.yours),
                ]:
                    describe(
                        marker, values={key: [value] for key, value in cell.items()}, labels=[label]
                    )

        return update

    def threshold(label: str) -> Any:
        options = {text: i for i, text in enumerate(written.values())}
        start = int(grid.thresholds.searchsorted(single["tau0"]))
        return choice(label, options, start, ordered=True)

    def click(move: Gesture) -> None:
        if move.xy is not None:
            tau1, tau0 = np.clip(np.round(move.xy), 0, len(written) - 1).astype(int).tolist()
            explorer.apply(tau0=tau0, tau1=tau1)

    explorer = Explorer(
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
            "your thresholds": _summary(result.yours) + (" (breaks a bound)" * (not result.within)),
            "best thresholds": f"τ₀ {written[result.best['tau0']]}, "
            f"τ₁ {written[result.best['tau1']]}, " + _summary(result.best),
            "accuracy of one answer for everyone": baseline,
        },
        code=lambda r: listing(
            setting,
            f"yours = grid.at(*grid.thresholds[[{r.tau0}, {r.tau1}]])",
            f"best = grid.best(max_di={r.max_di:g}, max_sp={r.max_sp:g})",
            {
                "your thresholds": "yours.to_dict()",
                "best thresholds": "best.to_dict()",
                "accuracy of one answer for everyone": "max(np.mean(y), 1 - np.mean(y))",
            },
        ),
        height=3.7,
        gestures={"click": click},
    )
    return explorer


def _named(g: ig.Graph, name: str, values: Any, what: str) -> str:
    if isinstance(values, str):
        return f"{name} = g.vs[{values!r}]"
    return given_code(name, in_node_order(g, values, what), what)


def _summary(cell: Any) -> str:
    return "accuracy {accuracy:.3f}, DI {di:.3f}, SP {sp:.3f}".format(**cell)
