"""Explorers of the thresholds that the Erdős–Rényi process crosses (section 2.3)."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import models
from mnc.core.graphs import GraphLike, largest_component
from mnc.explore._canvas import Update
from mnc.explore._explorer import Explorer, Result
from mnc.explore._process import Process
from mnc.plot._drawing import GraphDrawing, group_colours, node_area
from mnc.plot._style import BLUE, RED, THEORY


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
        giant = largest_component(run.graph.subgraph_edges(range(m), delete_vertices=False))
        return {"run": run, "m": m, "giant": giant, "share": len(giant) / process.n}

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
        readout=lambda result: {
            "edges": result.m,
            "share in the largest component": (
                result.share,
                models.giant_share(result.mean_degree),
            ),
            "components": result.run.growth["components"][result.m],
        },
        code=lambda result: (
            process.code(result)
            + (
                "parts = now.connected_components()\n"
                "giant = np.array(parts.membership) == np.argmax(parts.sizes())\n"
                "mnc.plot.graph(now, color=giant)\n"
                f"giant.mean(), mnc.models.giant_share({result.mean_degree:g})"
            )
        ),
        random=True,
        slow=process.slow,
    )


def connectivity(graph: "GraphLike | None" = None) -> Explorer:
    """See that a random graph connects when its last isolated node goes (section 2.3).

    Parameters
    ----------
    graph
        Your own graph, whose edges then arrive in random order beside the curve for G(n, p).

    Examples
    --------
    >>> explorer = mnc.explore.connectivity()
    >>> explorer.controls["mean_degree"].value = 0
    >>> int(explorer.result.isolated)
    150
    """
    process = Process(graph, 150, top=10, clear_until=2)
    n, steps = process.n, process.steps()

    def expected_isolated(mean_degree: Any) -> Any:
        return n * (1 - np.minimum(1, mean_degree / (n - 1))) ** (n - 1)

    def compute(mean_degree: float, seed: int) -> dict[str, Any]:
        run, m = process.run(seed), process.edges_at(mean_degree)
        return {"run": run, "m": m, **run.growth.loc[m]}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set_title(process.caption)
        k = 2 * steps / n
        (pieces,) = right.step(
            [], [], where="post", color=BLUE, linewidth=4, label="components − 1"
        )
        (alone,) = right.step([], [], where="post", color=RED, label="isolated nodes (red)")
        right.plot(k, expected_isolated(k), **THEORY, label="expected in G(n, p)")
        right.set_yscale("symlog", linthresh=1, linscale=0.5)
        right.yaxis.set_major_formatter("{x:,.0f}")
        right.set(xlabel="mean degree", ylabel="count", xlim=(0, process.top), ylim=(-0.1, 1.3 * n))
        right.legend(loc="upper right")

        def update(result: Result) -> None:
            run = result.run
            now = run.graph.subgraph_edges(range(result.m), delete_vertices=False)
            isolated = np.array(now.degree(process.drawn)) == 0
            outside = ~np.isin(process.drawn, largest_component(now))
            drawing.frame(run.xy, margin=0.03)
            drawing.show(
                run.xy,
                run.drawn_edges(result.m),
                color=group_colours(np.select([isolated, outside], [3, 0], -1)),
                area=node_area(len(isolated)) * np.where(outside, 1.6, 0.6),
            )
            seen = run.growth.loc[np.append(steps[steps < result.m], result.m)]
            pieces.set_data(2 * seen.index / n, seen["components"] - 1)
            alone.set_data(2 * seen.index / n, seen["isolated"])

        return update

    def readout(result: Result) -> dict[str, Any]:
        c = result.mean_degree * n / (n - 1) - math.log(n)
        return {
            "c = np − ln n": round(c, 2),
            "isolated": (result.isolated, round(expected_isolated(result.mean_degree), 2)),
            "connected": "yes" if result.components == 1 else "no",
            "predicted chance of that": round(math.exp(-math.exp(-c)), 2),
        }

    return Explorer(
        "Connectivity",
        controls={"mean_degree": process.slider(3.5)},
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            process.code(result)
            + (
                "mnc.plot.graph(now, color=np.array(now.degree()) == 0)\n"
                "now.degree().count(0), now.is_connected()"
            )
        ),
        random=True,
        slow=process.slow,
    )
