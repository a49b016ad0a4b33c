"""Step through Louvain's passes, beside the contracted graph that each hands on (5.4)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, edge_values
from mnc.core.partitions import matched
from mnc.core.seeds import seeded
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import modularity_label
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import CLUSTERED, Subject
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.artists.pointing import describe


def louvain_levels(graph: "GraphLike | None" = None) -> Explorer:
    """Step through Louvain's passes, beside the contracted graph that each hands on (5.4).

    Parameters
    ----------
    graph
        Your own graph; the Iberian power grid by default. Past 40,000 nodes or 300,000 edges,
        a part of it is used.

    Examples
    --------
    >>> explorer = mnc.explore.louvain_levels(mnc.communities.ring_of_cliques(30, 4))
    >>> explorer.controls["level"].value = 1
    >>> explorer.result.count
    30
    """
    subject = Subject(graph, "grid-iberia", simple=True, limits=CLUSTERED)
    g = subject.graph
    weights = edge_values(g, WEIGHT, "weight")
    score_name = modularity_label(g)
    option = "" if weights is None else ', weights="weight"'
    if g.ecount() == 0:
        raise InputError("Louvain moves nodes along edges, and this graph has none.")

    @functools.lru_cache(maxsize=4)
    def run(seed: int) -> list[dict[str, Any]]:
        with seeded(seed):
            passes = g.community_multilevel(weights, return_levels=True)
        found = [level.membership for level in passes]
        levels: list[dict[str, Any]] = []
        colours = np.array(found[-1])
        for membership in reversed([list(range(g.vcount())), *found]):
            # The largest piece of a community passes its colour on to the whole.
            colours = matched(np.array(membership), colours)
            count, score = max(membership) + 1, g.modularity(membership, weights)
            levels.insert(0, {"labels": colours, "count": count, "modularity": score})
        return levels

    def compute(level: int, seed: int) -> dict[str, Any]:
        levels = run(seed)
        done = min(level, len(levels) - 1)
        return {**levels[done], "passes": done, "finished": done == len(levels) - 1}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(0.01, 0.02, 0.99, wspace=0.03)
        left, right = map(GraphDrawing, figure.subplots(1, 2))
        left.frame(subject.xy)
        right.frame(subject.xy)
        left.ax.set_title(subject.caption)

        def update(result: Result) -> None:
            labels = result.labels[subject.drawn]
            area = node_area(len(labels)) + 6
            subject.show(
                left, {"community": labels}, weighted=True, color=group_colours(labels), area=area
            )
            names, parts, sizes = np.unique(labels, return_inverse=True, return_counts=True)
            centres = np.transpose([np.bincount(parts, axis) / sizes for axis in subject.xy.T])
            links = np.unique(np.sort(parts[subject.edges], axis=1) @ [len(names), 1])
            links = np.column_stack(np.divmod(links, len(names)))
            right.show(
                centres,
                links[links[:, 0] != links[:, 1]],
                color=group_colours(names),
                area=np.minimum(area * sizes**0.8, 900),
            )
            held = np.split(subject.drawn[np.argsort(parts, kind="stable")], sizes.cumsum()[:-1])
            node_names = subject.names.index.to_numpy()
            describe(
                right.nodes,
                [f"community {name}" for name in names],
                {"nodes": np.bincount(result.labels)[names]},
                members=[node_names[nodes].tolist() for nodes in held],
            )
            right.movable = False
            right.ax.set_title(f"Contracted to {result.count:,} nodes")

        return update

    return Explorer(
        "Louvain, level by level",
        controls={"level": slider("passes", 0, len(run(1)), min(2, len(run(1)) - 1))},
        compute=compute,
        setup=setup,
        play="level",
        readout=lambda result: {
            "communities": result.count,
            score_name: result.modularity,
            "next pass": "changes nothing: Louvain stops" if result.finished else "merges more",
        },
        code=lambda r: listing(
            subject.code,
            f"with mnc.seeded({r.seed}):",
            f"    levels = g.community_multilevel(return_levels=True{option})",
            f"found = levels[{r.passes - 1}]"
            if r.passes
            else "found = ig.VertexClustering(g, range(g.vcount()))",
            "contracted = found.cluster_graph()",
            "mnc.plot.graph(g, color=found)",
            {"communities": "len(found)", score_name: f"g.modularity(found{option})"},
        ),
        random=True,
        slow=g.ecount() > 20_000,
    )
