"""The explorer of node roles and outliers (sections 5.2 and 5.7)."""

import functools
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from mnc import communities, models
from mnc.core.arrays import edge_array
from mnc.core.graphs import GraphLike
from mnc.core.partitions import matched
from mnc.explore.communities._planted import arguments_code
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import Names
from mnc.explore.kit.scores import note_tie
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot import community_layout
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.artists.roles import role_regions

# Whether a low or a high score marks a node as loosely attached.
SUSPECT_WHEN_LOW = {"cas": True, "cdd": True, "participation": False, "anomaly": False}
OUTLIERS = 15
WITH_OUTLIERS: dict[str, Any] = {
    "n": 215,
    "min_degree": 5,
    "max_degree": 22,
    "sizes": [60, 55, 45, 40],
    "outliers": OUTLIERS,
}


def node_roles(graph: "GraphLike | None" = None) -> Explorer:
    """Flag the nodes that belong least to their community, and see their roles (5.2, 5.7).

    Parameters
    ----------
    graph
        Your own graph. By default it is ABCD+o, whose 15 planted outliers are black.

    Examples
    --------
    >>> explorer = mnc.explore.node_roles(mnc.datasets.load("karate"))
    >>> explorer.controls["count"].value = 3
    >>> len(explorer.result.flagged)
    3
    """
    subject = None if graph is None else Subject(graph, "", simple=True, min_nodes=2)
    n = WITH_OUTLIERS["n"] if subject is None else subject.graph.vcount()

    @functools.lru_cache(maxsize=64)
    def study(xi: float, seed: int) -> dict[str, Any]:
        if subject is None:
            options: dict[str, Any] = WITH_OUTLIERS | {"xi": xi, "seed": seed}
            g, code = models.abcd(**options), f"g = mnc.models.abcd({arguments_code(options)})"
        else:
            g, code = subject.graph, subject.code
        found = communities.detect(g, "leiden", seed=seed).to_numpy()
        scores = communities.node_scores(g, found)
        if subject is None:
            planted = np.array(g.vs["community"])
            xy, edges, shown = community_layout(g, planted).to_numpy(), edge_array(g), np.arange(n)
            outliers = planted < 0
            found = matched(found, np.where(outliers, 0, planted))
        else:
            xy, edges, shown, outliers = subject.xy, subject.edges, subject.drawn, np.zeros(n, bool)
        # The dark grey of group 7 would pass for an outlier's black.
        colours = group_colours(found + (found >= 7))
        colours = np.where(outliers[:, None], to_rgba_array("black"), colours)
        picture = xy, edges, shown, colours, Names(g)
        return {"scores": scores, "outliers": outliers, "picture": picture, "lines": code}

    def compute(score: str, count: int, seed: int, xi: float = 0) -> dict[str, Any]:
        result = study(round(xi, 2), seed)
        values = result["scores"][score].to_numpy().round(9)
        order = np.argsort(values if SUSPECT_WHEN_LOW[score] else -values, kind="stable")
        note_tie(values[order], count, score)
        return {**result, "flagged": order[: min(count, np.count_nonzero(~np.isnan(values)))]}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01)
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.15])
        drawing = GraphDrawing(left)
        role_regions(right, -2.8, 5.5)
        dots = right.scatter([], [], 16, linewidths=0, zorder=3)
        ring: dict[str, Any] = {"color": "black", "markerfacecolor": "none", "markeredgewidth": 1.1}
        rings = [ax.plot([], [], "o", markersize=10, zorder=4, **ring)[0] for ax in (left, right)]
        if subject is None:
            left.set_title("Leiden on ABCD+o; outliers are black")
        else:
            left.set_title(subject.weighted_caption)

        def update(result: Result) -> None:
            xy, edges, shown, colours, names = result.picture
            drawing.frame(xy)
            drawing.show(xy, edges, color=colours[shown], area=min(node_area(len(xy)), 50))
            plane = np.c_[result.scores["participation"], result.scores["z"].clip(-2.6, 5.3)]
            dots.set(offsets=plane[shown], facecolor=colours[shown])
            rings[0].set_data(xy[np.isin(shown, result.flagged)].T)
            rings[1].set_data(plane[result.flagged].T)
            told = result.scores[list(dict.fromkeys(["role", "z", "participation", result.score]))]
            ringed = np.isin(shown, result.flagged)
            look = {"prominence": ringed.astype(int), "movable": not (subject and subject.on_map)}
            for target, nodes, options in [
                (drawing, shown, look),
                (dots, shown, {}),
                (rings[0], shown[ringed], {}),
                (rings[1], result.flagged, {}),
            ]:
                names.describe(
                    target, nodes, {k: v.to_numpy()[nodes] for k, v in told.items()}, **options
                )

        return update

    def readout(result: Result) -> dict[str, Any]:
        counts = result.scores["role"].value_counts(sort=False)
        if subject is None:
            hits = int(result.outliers[result.flagged].sum())
            first = {"outliers among the ringed": f"{hits} of {len(result.flagged)}"}
        else:
            first = {
                "first ringed nodes": ", ".join(map(str, result.scores.index[result.flagged[:4]]))
            }
        return first | {f"{role} nodes": count for role, count in counts[counts > 0].items()}

    names = {f"{'lowest' if low else 'highest'} {s}": s for s, low in SUSPECT_WHEN_LOW.items()}
    controls = {
        "count": slider("nodes to ring", 0, min(n, 40), min(OUTLIERS, n // 4)),
        "score": choice("by", names),
    }
    if subject is None:
        controls["xi"] = slider("noise ξ", 0.1, 0.7, 0.2, step=0.05)
    return Explorer(
        "Node roles and outliers",
        controls=controls,
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda r: listing(
            r.lines,
            f'found = mnc.communities.detect(g, "leiden", seed={r.seed})',
            "scores = mnc.communities.node_scores(g, found)",
            "mnc.plot.roles(scores)",
            f'ranked = scores["{r.score}"].round(9).dropna()',
            f'ringed = ranked.sort_values(ascending={SUSPECT_WHEN_LOW[r.score]}, kind="stable")'
            f".index[:{r.count}]",
            {
                "outliers among the ringed": 'sum(g.vs[v]["community"] < 0 for v in ringed), '
                '"of", len(ringed)'
            }
            if subject is None
            else {"first ringed nodes": "*ringed[:4]"},
            'for role, count in scores["role"].value_counts(sort=False).items():',
            '    print(f"{role} nodes:", count)',
        ),
        random=True,
        slow=n > 10_000,
    )
