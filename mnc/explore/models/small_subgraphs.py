"""The explorer of small subgraphs in a random graph (section 2.3)."""

import functools
import math
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure

from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.explore.models._process import Process
from mnc.plot.artists.graph import GraphDrawing, node_area
from mnc.plot.style import GREY, RED, THEORY

MOTIFS = {
    "triangle": [(0, 1), (1, 2), (0, 2)],
    "square": [(0, 1), (1, 2), (2, 3), (0, 3)],
    "square with a diagonal": [(0, 1), (1, 2), (2, 3), (0, 3), (0, 2)],
    "4-clique": [(0, 1), (1, 2), (2, 3), (0, 3), (0, 2), (1, 3)],
}


def small_subgraphs(graph: "GraphLike | None" = None) -> Explorer:
    """Watch copies of a small graph appear: the denser it is, the later (section 2.3).

    Parameters
    ----------
    graph
        Your own graph, whose edges then arrive in random order. Of a large graph, only the part
        in the picture is searched.

    Examples
    --------
    >>> explorer = mnc.explore.small_subgraphs()
    >>> explorer.controls["mean_degree"].value = 0
    >>> explorer.result.copies
    0
    """
    whole = None if graph is None else Subject(graph, "", simple=True)
    process = Process(None if whole is None else whole.part, 80, top=10, clear_until=3)
    if whole is not None and process.own is not None:
        process.caption = whole.caption
        process.own.code = whole.part_code
    n, steps = process.n, process.steps()[1:]

    @functools.lru_cache(maxsize=8)
    def copies(motif: str, seed: int) -> np.ndarray:
        """List the edge ids of each copy, ordered by when the copy is complete."""
        g = process.run(seed).graph
        edge_id = np.zeros((n, n), dtype=np.int64)
        edge_id[tuple(edge_array(g).T)] = np.arange(g.ecount())
        pattern = ig.Graph(MOTIFS[motif])
        maps = np.array(g.get_subisomorphisms_vf2(pattern), dtype=int).reshape(-1, pattern.vcount())
        ends = maps[:, MOTIFS[motif]]
        ids = np.sort((edge_id + edge_id.T)[ends[..., 0], ends[..., 1]], axis=1)
        return np.unique(ids[:, ::-1], axis=0)

    def expected(motif: str, m: Any) -> Any:
        pattern = ig.Graph(MOTIFS[motif])
        places = math.perm(n, pattern.vcount()) / pattern.count_automorphisms()
        return places * (m / math.comb(n, 2)) ** pattern.ecount()

    def compute(mean_degree: float, motif: str, seed: int) -> dict[str, Any]:
        m, found = process.edges_at(mean_degree), copies(motif, seed)
        return {"m": m, "found": found, "copies": int(np.searchsorted(found[:, 0], m))}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        drawing = GraphDrawing(left)
        left.set_title(process.caption)
        others = [
            right.plot(2 * steps / n, expected(motif, steps), color=GREY, linewidth=1)[0]
            for motif in MOTIFS
        ]
        (theory,) = right.plot([], [], **THEORY, label="expected in G(n, p)")
        (curve,) = right.step([], [], where="post", color=RED, label="this graph")
        right.set_yscale("symlog", linthresh=1, linscale=0.5)
        right.yaxis.set_major_formatter("{x:,.0f}")
        right.set(xlabel="mean degree", ylabel="copies", xlim=(0, process.top), ylim=(-0.1, 2e4))
        right.legend(loc="upper left")
        for motif, line in zip(MOTIFS, others, strict=True):
            line.set_label(f"{motif}, expected")

        def update(result: Result) -> None:
            run = process.run(result.seed)
            edges = run.drawn_edges(result.m)
            marked = np.isin(np.arange(len(edges)), result.found[: result.copies])
            drawing.frame(run.xy, margin=0.03)
            drawing.show(run.xy, edges[~marked], area=0.4 * node_area(n), highlighted=edges[marked])
            ends = np.sort(
                edges[result.found[: result.copies]].reshape(-1, 2 * result.found.shape[1])
            )
            holders = ends[np.diff(ends, prepend=-1) > 0]  # Each node of a copy once.
            told = {"copies that hold it": np.bincount(holders, minlength=n)}
            process.describe(drawing, run.after(result.m), told)
            seen = np.append(steps[steps < result.m], result.m)
            curve.set_data(2 * seen / n, np.searchsorted(result.found[:, 0], seen))
            theory.set_data(2 * steps / n, expected(result.motif, steps))

        return update

    def readout(result: Result) -> dict[str, Any]:
        pattern = ig.Graph(MOTIFS[result.motif])
        density = pattern.ecount() / pattern.vcount()
        return {
            "copies": (result.copies, round(expected(result.motif, result.m), 2)),
            "edges per node of the shape": density,
            "threshold, as a mean degree of order": n ** (1 - 1 / density),
        }

    return Explorer(
        "Small subgraphs appear",
        controls={"mean_degree": process.slider(2.5), "motif": choice("shape", list(MOTIFS))},
        compute=compute,
        setup=setup,
        play="mean_degree",
        readout=readout,
        code=lambda r: listing(
            process.code(r),
            f"shape = ig.Graph({MOTIFS[r.motif]})",
            {"copies": "now.count_subisomorphisms_vf2(shape) // shape.count_automorphisms()"},
        ),
        random=True,
    )
