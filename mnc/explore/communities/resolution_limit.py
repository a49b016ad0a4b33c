"""The explorer of modularity's resolution limit (section 5.4)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc import communities
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.core.partitions import matched
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import modularity_label, numbered
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import CLUSTERED, Subject
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.artists.pointing import describe
from mnc.plot.style import GREY, RED, THEORY

METHODS = ["leiden", "louvain", "ecg"]
LONGEST_RUN = 8
GAINS = (-0.2, 0.3)
SHOWN_SIZES = 30


def _detect_code(result: Result) -> str:
    return (
        f'found = mnc.communities.detect(g, "{result.method}", '
        f"resolution={result.resolution:.1f}, seed=1)\n"
        "mnc.plot.graph(g, color=found)"
    )


def _marker(run: float, gain: float) -> str:
    """Return a dot or, for a point that is off the scale, an arrow towards it."""
    if not GAINS[0] <= gain <= GAINS[1]:
        return "^" if gain > 0 else "v"
    return ">" if run > LONGEST_RUN else "o"


def resolution_limit(graph: "GraphLike | None" = None) -> Explorer:
    """See modularity merge the cliques of a long ring, and the resolution part them (5.4, 5.7).

    Parameters
    ----------
    graph
        Your own graph in place of the ring, beside the sizes of its communities. Past 40,000 nodes
        or 300,000 edges, a part of it is used.

    Examples
    --------
    >>> explorer = mnc.explore.resolution_limit()
    >>> explorer.controls["resolution"].value = 3
    >>> explorer.result.count == explorer.result.cliques
    True
    """
    controls = {
        "resolution": slider("resolution γ", 0.2, 8, 1, step=0.1),
        "method": choice("method", METHODS),
    }
    if graph is not None:
        return _own_resolution(Subject(graph, "", simple=True, limits=CLUSTERED), controls)

    def compute(resolution: float, method: str, cliques: int, size: int) -> dict[str, Any]:
        g, gamma = communities.ring_of_cliques(cliques, size), round(resolution, 1)
        found = communities.detect(g, method, resolution=gamma, seed=1).to_numpy()
        score, apart = (
            g.modularity(p, resolution=gamma) for p in (found.tolist(), g.vs["community"])
        )
        return {
            "g": g,
            "found": found,
            "count": int(found.max()) + 1,
            "score": score,
            "apart": apart,
        }

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01)
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3))
        right.axhline(0, color=GREY, linewidth=1)
        (curve,) = right.plot([], [], **THEORY, marker=".", label="predicted, for equal groups")
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, label="found", clip_on=False)
        right.set(xlim=(0, LONGEST_RUN), ylim=GAINS, xlabel="cliques per community")
        right.set_ylabel("modularity gained over the cliques")
        right.legend(loc="upper right")

        def update(result: Result) -> None:
            g = result.g
            xy = np.c_[g.vs["x"], g.vs["y"]]
            xy *= 1.22 / np.hypot(*xy.T).max()
            # Seven colours in turn, but the ring must not close on the one it began with.
            colours = result.found % 7
            if result.count % 7 == 1 < result.count:
                colours[result.found == result.count - 1] = 7
            area = min(90, 0.45 * node_area(g.vcount()) + 4)
            drawing.show(xy, edge_array(g), color=group_colours(colours), area=area)
            numbered(drawing, {"clique": g.vs["community"], "community found": result.found})
            left.set_title(f"{result.cliques} cliques, {result.count} found")
            runs = np.arange(1, min(result.cliques, LONGEST_RUN) + 1)
            bridges = (1 - 1 / runs) / (result.size * (result.size - 1) / 2 + 1)
            curve.set_data(runs, bridges - result.resolution * (runs - 1) / result.cliques)
            run, gain = result.cliques / result.count, result.score - result.apart
            dot.set_data([min(run, LONGEST_RUN)], [np.clip(gain, *GAINS)])
            dot.set_marker(_marker(run, gain))

        return update

    return Explorer(
        "The resolution limit",
        controls={
            "cliques": slider("cliques ℓ", 3, 48, 16),
            "size": slider("clique size s", 3, 7, 3),
            **controls,
        },
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "modularity found": result.score,
            "modularity of the cliques": result.apart,
            "merging pays when ℓ is above": round(
                result.resolution * (result.size * (result.size - 1) + 2), 1
            ),
        },
        code=lambda r: listing(
            f"g = mnc.communities.ring_of_cliques({r.cliques}, {r.size})",
            _detect_code(r),
            {
                "modularity found": f"g.modularity(list(found), resolution={r.resolution:.1f})",
                "modularity of the cliques": f'g.modularity(g.vs["community"], '
                f"resolution={r.resolution:.1f})",
            },
        ),
    )


def _own_resolution(subject: Subject, controls: dict[str, Any]) -> Explorer:
    score_name = f"{modularity_label(subject.graph)} at γ = 1"

    @functools.lru_cache(maxsize=256)
    def find(resolution: float, method: str) -> np.ndarray:
        return communities.detect(subject.graph, method, resolution=resolution, seed=1).to_numpy()

    def compute(resolution: float, method: str) -> dict[str, Any]:
        found = find(round(resolution, 1), method)
        return {"found": matched(found, find(1, "leiden")), "count": int(found.max()) + 1}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy)
        left.set_title(subject.caption)
        bars = right.bar(np.arange(SHOWN_SIZES) + 1, 0)
        right.set(xlabel="community, by size", ylabel="share of nodes", ylim=(0, 1))

        def update(result: Result) -> None:
            colours = group_colours(result.found[subject.drawn])
            subject.show(drawing, {"community": result.found}, weighted=True, color=colours)
            sizes = np.bincount(result.found, minlength=SHOWN_SIZES)
            largest = np.argsort(-sizes, kind="stable")[:SHOWN_SIZES]
            names, groups = subject.names.index[subject.drawn], result.found[subject.drawn]
            describe(
                bars,
                [f"community {group}" for group in largest],
                {"nodes": sizes[largest]},
                members=[names[groups == group].tolist() for group in largest],
            )
            for bar, size, colour in zip(bars, sizes[largest], group_colours(largest), strict=True):
                bar.set(height=size / len(result.found), facecolor=colour)

        return update

    return Explorer(
        "Communities at each resolution",
        controls=controls,
        compute=compute,
        setup=setup,
        readout=lambda result: {
            "communities": result.count,
            score_name: communities.modularity(subject.graph, result.found),
        },
        code=lambda r: listing(
            subject.code,
            _detect_code(r),
            {
                "communities": "found.nunique()",
                score_name: "mnc.communities.modularity(g, found)",
            },
        ),
        slow=subject.graph.ecount() > 5000,
    )
