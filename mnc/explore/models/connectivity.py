"""See that a random graph connects when its last isolated node goes (section 2.3)."""

import math
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc.core.graphs import GraphLike, largest_component
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.models._process import Process
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.style import BLUE, RED, THEORY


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
            now = run.after(result.m)
            isolated = np.array(now.degree(process.drawn)) == 0
            outside = ~np.isin(process.drawn, largest_component(now))
            drawing.frame(run.xy, margin=0.03)
            drawing.show(
                run.xy,
                run.drawn_edges(result.m),
                color=group_colours(np.select([isolated, outside], [3, 0], -1)),
                area=node_area(len(isolated)) * np.where(outside, 1.6, 0.6),
            )
            process.describe(drawing, now)
            seen = run.growth.loc[np.append(steps[steps < result.m], result.m)]
            pieces.set_data(2 * seen.index / n, seen["components"] - 1)
            alone.set_data(2 * seen.index / n, seen["isolated"])

        return update

    def readout(result: Result) -> dict[str, Any]:
        c = result.mean_degree * n / (n - 1) - math.log(n)
        return {
            "c = np − ln n": round(c, 2),
            "isolated nodes": (result.isolated, round(expected_isolated(result.mean_degree), 2)),
            "connected": "yes" if result.components == 1 else "no",
            "predicted chance of being connected": round(math.exp(-math.exp(-c)), 2),
        }

    return Explorer(
        "Connectivity",
        controls={"mean_degree": process.slider(3.5)},
        compute=compute,
        setup=setup,
        play="mean_degree",
        readout=readout,
        code=lambda r: listing(
            process.code(r),
            "mnc.plot.graph(now, color=np.array(now.degree()) == 0)",
            {
                "isolated nodes": "now.degree().count(0)",
                "connected": '"yes" if now.is_connected() else "no"',
            },
        ),
        random=True,
        slow=process.slow,
    )
