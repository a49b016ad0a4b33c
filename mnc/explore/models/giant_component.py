"""Raise the mean degree through 1, and watch the giant component appear (section 2.3)."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import models
from mnc.core.graphs import GraphLike, largest_component
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.models._process import Process
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.style import RED, THEORY


def giant_component(graph: "GraphLike | None" = None) -> Explorer:
    """Raise the mean degree through 1, and watch the giant component appear (section 2.3).

    Parameters
    ----------
    graph
        Your own graph, whose edges then arrive in random order beside the curve for G(n, p).

    Examples
    --------
    >>> explorer = mnc.explore.giant_component()
    >>> explorer.controls["mean_degree"].value = 3
    >>> explorer.result.share > 0.85
    True
    """
    process = Process(graph, 400, top=4, clear_until=1.2)
    steps = process.steps()

    def compute(mean_degree: float, seed: int) -> dict[str, Any]:
        run, m = process.run(seed), process.edges_at(mean_degree)
        now = run.after(m)
        giant = largest_component(now)
        return {"run": run, "m": m, "now": now, "giant": giant, "share": len(giant) / process.n}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set_title(process.caption)
        k = np.linspace(0, process.top, 200)
        right.plot(k, models.giant_share(k), **THEORY, label="predicted for large G(n, p)")
        (curve,) = right.plot([], [], color=RED, label="this graph")
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, clip_on=False)
        right.set(xlabel="mean degree", ylabel="share in the largest component")
        right.set(xlim=(0, process.top), ylim=(0, 1.02))
        right.legend(loc="lower center", bbox_to_anchor=(0.5, 0.98), ncols=2, columnspacing=1)
        dot.set_label("now")

        def update(result: Result) -> None:
            run, inside = result.run, np.isin(process.drawn, result.giant)
            edges = run.drawn_edges(result.m)
            drawing.frame(run.xy, margin=0.02)
            drawing.show(
                run.xy,
                edges[~inside[edges[:, 0]]],
                color=group_colours(np.where(inside, 3, 0)),
                area=node_area(len(inside)) * np.where(inside, 1.2, 0.7),
                highlighted=edges[inside[edges[:, 0]]],
            )
            process.describe(drawing, result.now)
            seen = np.append(steps[steps < result.m], result.m)
            sizes = run.growth["largest_component"].to_numpy()
            curve.set_data(2 * seen / process.n, sizes[seen] / process.n)
            dot.set_data([2 * result.m / process.n], [result.share])

        return update

    return Explorer(
        "The giant component",
        controls={"mean_degree": process.slider(1.3)},
        compute=compute,
        setup=setup,
        play="mean_degree",
        readout=lambda result: {
            "edges": result.m,
            "share in the largest component": (
                result.share,
                models.giant_share(result.mean_degree),
            ),
            "components": result.run.growth["components"][result.m],
        },
        code=lambda r: listing(
            process.code(r),
            "parts = now.connected_components()",
            "giant = np.array(parts.membership) == np.argmax(parts.sizes())",
            "mnc.plot.graph(now, color=giant)",
            {
                "edges": "now.ecount()",
                "share in the largest component": 'giant.mean(), "predicted", '
                f"mnc.models.giant_share({r.mean_degree:g})",
                "components": "len(parts)",
            },
        ),
        random=True,
        slow=process.slow,
    )
