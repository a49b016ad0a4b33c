"""Explorers for chapter 5 that plant communities: noise against algorithm, and outliers."""

import contextlib
import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure

from mnc import communities, models
from mnc.communities._compare import ami
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.notices import collect_notices
from mnc.core.partitions import matched, read_partition
from mnc.core.seeds import seeded
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider
from mnc.explore._explorer import Explorer, Result
from mnc.explore._groups import own_groups
from mnc.explore._subject import Subject
from mnc.plot._communities import community_layout, role_regions
from mnc.plot._drawing import GraphDrawing, group_colours, node_area
from mnc.plot._style import GREY, RED

GROUPS, GROUP_SIZE, MEAN_DEGREE = 6, 50, 12
SIZES = [65, 58, 50, 47, 42, 38]
SHAPE: dict[str, Any] = {"n": sum(SIZES), "min_degree": 8, "max_degree": 25, "sizes": SIZES}
BENCHMARKS = ["ABCD", "ABCD, local", "LFR", "block model"]
METHODS = ["leiden", "ecg", "louvain", "cnm", "infomap", "label_propagation", "ravasz", "spectral"]
CURVE_NOISES = np.arange(11) / 10
# The most nodes and edges of a user's graph, which is clustered at every one of those noises.
LIMITS = (2000, 6000)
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


def _arguments(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value}" for name, value in options.items())


def _benchmark(name: str, noise: float, seed: int) -> tuple[ig.Graph, str]:
    """Draw a benchmark graph, and give the code that draws it."""
    if name == "block model":
        between = MEAN_DEGREE * noise / (GROUPS * GROUP_SIZE)
        extra = MEAN_DEGREE * (1 - noise) / GROUP_SIZE
        between, extra = round(between, 4), round(extra, 4)
        with seeded(seed):
            g = ig.Graph.SBM((between + extra * np.eye(GROUPS)).tolist(), [GROUP_SIZE] * GROUPS)
        g.vs["community"] = [v // GROUP_SIZE for v in range(g.vcount())]
        return g, (
            f"with mnc.seeded({seed}):\n"
            f"    g = ig.Graph.SBM(({between} + {extra} * np.eye({GROUPS})).tolist(), "
            f"[{GROUP_SIZE}] * {GROUPS})\n"
            f'g.vs["community"] = [v // {GROUP_SIZE} for v in range(g.vcount())]'
        )
    model: Any = models.lfr if name == "LFR" else models.abcd
    options = SHAPE | {"mu" if name == "LFR" else "xi": noise, "seed": seed}
    if name == "ABCD, local":
        options["local"] = True
    return model(**options), f"g = mnc.models.{model.__name__}({_arguments(options)})"


def _labelled(subject: Subject) -> tuple[ig.Graph, str]:
    """Return a copy of the user's graph with a ``community`` per node, and code to the same end."""
    g = subject.graph.copy()
    if own_groups(g) is not None:
        return g, subject.code
    g.vs["community"] = communities.detect(g, "ecg", seed=1).tolist()
    code = 'g = g.copy()\ng.vs["community"] = list(mnc.communities.detect(g, "ecg", seed=1))'
    return g, f"{subject.code}\n{code}"


def benchmark_noise(graph: "GraphLike | None" = None) -> Explorer:
    """Raise a benchmark's noise, and see what an algorithm finds of its communities (5.3, 5.7).

    Parameters
    ----------
    graph
        Your own graph, as a further benchmark. Noise is then about the share of its edges that
        are switched. Its attribute ``community`` is the truth or, without one, what ECG finds.
        Past 2,000 nodes or 6,000 edges, a part of it is used.

    Examples
    --------
    >>> explorer = mnc.explore.benchmark_noise()
    >>> explorer.controls["noise"].value = 0.1
    >>> explorer.result.ami
    1.0
    """
    subject = None if graph is None else Subject(graph, "", simple=True, min_nodes=2, limits=LIMITS)
    own = None if subject is None else _labelled(subject)

    def draw(benchmark: str, noise: float, seed: int) -> tuple[ig.Graph, str]:
        if own is None or benchmark in BENCHMARKS:
            return _benchmark(benchmark, noise, seed)
        swaps = round(-own[0].ecount() / 2 * np.log(max(1 - noise, 0.01)))
        code = f"{own[1]}\ng = mnc.models.switch(g, swaps={swaps}, seed={seed})"
        return models.switch(own[0], swaps=swaps, seed=seed), code

    @functools.lru_cache(maxsize=64)
    def trial(benchmark: str, method: str, noise: float, seed: int) -> dict[str, Any]:
        with collect_notices():
            g, code = draw(benchmark, noise, seed)
            planted, labels = read_partition(g, "community")
            options: dict[str, Any] = {"seed": seed}
            if method == "spectral":  # One bisection could never find more than two.
                options["clusters"] = max(len(labels), len(g.connected_components()))
            found = communities.detect(g, method, **options).to_numpy()
        code += f'\nfound = mnc.communities.detect(g, "{method}", {_arguments(options)})'
        score = float(ami(planted, found))
        return {"g": g, "planted": planted, "found": found, "ami": score, "lines": code}

    def compute(benchmark: str, method: str, noise: float, seed: int) -> dict[str, Any]:
        curve = np.full(len(CURVE_NOISES), np.nan)
        with contextlib.suppress(InputError):  # The local variant cannot reach ξ = 1.
            for i, x in enumerate(CURVE_NOISES.tolist()):
                curve[i] = trial(benchmark, method, x, seed)["ami"]
        return {**trial(benchmark, method, round(noise, 2), seed), "curve": curve}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01)
        grid = figure.add_gridspec(1, 4, width_ratios=[1, 1, 0.2, 0.75], wspace=0.03)
        drawings = [GraphDrawing(figure.add_subplot(grid[column])) for column in (0, 1)]
        right = figure.add_subplot(grid[3], xlim=(-0.03, 1.03), ylim=(-0.05, 1.05))
        right.set(xlabel="noise", ylabel="AMI with the planted groups")
        (curve,) = right.plot([], [], ".-", color=GREY)
        (dot,) = right.plot([], [], "o", color=RED, markersize=10)

        def update(result: Result) -> None:
            g, shown = result.g, np.arange(result.g.vcount())
            if subject is None or result.benchmark in BENCHMARKS:
                xy = community_layout(g, result.planted).to_numpy()
            else:
                xy, shown = subject.xy, subject.drawn
            edges = edge_array(g.induced_subgraph(shown))
            views = {"Planted": result.planted, "Found": matched(result.found, result.planted)}
            for drawing, (title, groups) in zip(drawings, views.items(), strict=True):
                drawing.frame(xy, margin=0.03)
                drawing.show(xy, edges, color=group_colours(groups[shown]))
                drawing.ax.set_title(f"{title}: {len(np.unique(groups)):,}")
            curve.set_data(CURVE_NOISES, result.curve)
            dot.set_data([result.noise], [result.ami])

        return update

    def readout(result: Result) -> dict[str, Any]:
        g = result.g
        crossing = np.not_equal(*result.planted[edge_array(g).T])
        share: Any = crossing.mean() if g.ecount() else np.nan
        if result.benchmark in BENCHMARKS:
            volumes = np.bincount(result.planted, g.degree()) / (2 * g.ecount())
            share = (
                share,
                result.noise * (1 if result.benchmark == "LFR" else 1 - volumes @ volumes),
            )
        return {
            "edges between planted groups": share,
            "AMI": round(result.ami, 3),
            "modularity planted": communities.modularity(g, result.planted),
            "found": communities.modularity(g, result.found),
        }

    return Explorer(
        "Noise against algorithm",
        controls={
            "noise": slider("noise (μ for LFR, else ξ)", 0, 1, 0.5, step=0.02),
            "method": choice("method", METHODS),
            "benchmark": choice("benchmark", ["your graph"] * (own is not None) + BENCHMARKS),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            f"{result.lines}\n"
            'mnc.plot.graph(g, positions=mnc.plot.community_layout(g, "community"), color=found)\n'
            'mnc.communities.compare(g, "community", found)'
        ),
        random=True,
        slow=True,
        height=3.7,
    )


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
            g, code = models.abcd(**options), f"g = mnc.models.abcd({_arguments(options)})"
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
        picture = xy, edges, shown, colours
        return {"scores": scores, "outliers": outliers, "picture": picture, "lines": code}

    def compute(score: str, count: int, seed: int, xi: float = 0) -> dict[str, Any]:
        result = study(round(xi, 2), seed)
        values = result["scores"][score].to_numpy().round(9)
        order = np.argsort(values if SUSPECT_WHEN_LOW[score] else -values, kind="stable")
        return {**result, "flagged": order[: min(count, np.count_nonzero(~np.isnan(values)))]}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01)
        left, right = figure.subplots(1, 2, width_ratios=[1, 1.15])
        drawing = GraphDrawing(left)
        role_regions(right, -2.8, 5.5)
        dots = right.scatter([], [], 16, linewidths=0, zorder=3)
        ring: dict[str, Any] = {"color": "black", "markerfacecolor": "none", "markeredgewidth": 1.1}
        rings = [ax.plot([], [], "o", markersize=10, zorder=4, **ring)[0] for ax in (left, right)]
        left.set_title(
            "Leiden on ABCD+o; outliers are black" if subject is None else subject.caption
        )

        def update(result: Result) -> None:
            xy, edges, shown, colours = result.picture
            drawing.frame(xy)
            drawing.show(xy, edges, color=colours[shown], area=min(node_area(len(xy)), 50))
            plane = np.c_[result.scores["participation"], result.scores["z"].clip(-2.6, 5.3)]
            dots.set(offsets=plane[shown], facecolor=colours[shown])
            rings[0].set_data(xy[np.isin(shown, result.flagged)].T)
            rings[1].set_data(plane[result.flagged].T)

        return update

    def readout(result: Result) -> dict[str, Any]:
        counts = result.scores["role"].value_counts(sort=False)
        if subject is None:
            hits = int(result.outliers[result.flagged].sum())
            first = {"outliers among the ringed": f"{hits} of {len(result.flagged)}"}
        else:
            first = {"first ringed": ", ".join(map(str, result.scores.index[result.flagged[:4]]))}
        return first | counts[counts > 0].to_dict()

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
        code=lambda result: (
            f"{result.lines}\n"
            f'found = mnc.communities.detect(g, "leiden", seed={result.seed})\n'
            "scores = mnc.communities.node_scores(g, found)\n"
            "mnc.plot.roles(scores)\n"
            f"scores.{'nsmallest' if SUSPECT_WHEN_LOW[result.score] else 'nlargest'}"
            f'({result.count}, "{result.score}")'
        ),
        random=True,
        slow=n > 10_000,
    )
