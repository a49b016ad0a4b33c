"""The explorer that sets noise against each clustering method (section 5.7)."""

import contextlib
import functools
from typing import Any

import igraph as ig
import numpy as np
from matplotlib.figure import Figure

from mnc import communities, models
from mnc.communities.comparison import ami
from mnc.core.arrays import edge_array
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.notices import collect_notices
from mnc.core.partitions import matched, read_partition
from mnc.explore.communities._planted import BENCHMARKS, arguments_code, benchmark_graph
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.groups import own_groups
from mnc.explore.kit.names import modularity_label, numbered
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot import community_layout
from mnc.plot.artists.graph import GraphDrawing, group_colours
from mnc.plot.style import GREY, RED

METHODS = ["leiden", "ecg", "louvain", "cnm", "infomap", "label_propagation", "ravasz", "spectral"]
CURVE_NOISES = np.arange(11) / 10
# The most nodes and edges of a user's graph, which is clustered at every one of those noises.
LIMITS = (2000, 6000)


def _labelled(subject: Subject) -> tuple[ig.Graph, str]:
    """Return a copy of the user's graph with a ``community`` per node, and code to the same end."""
    g = subject.graph.copy()
    if own_groups(g) is not None:
        return g, subject.code
    g.vs["community"] = communities.detect(g, "ecg", seed=1).tolist()
    code = 'g = g.copy()\ng.vs["community"] = list(mnc.communities.detect(g, "ecg", seed=1))'
    return g, f"{subject.code}\n{code}"


def _switched(g: ig.Graph, code: str, noise: float, seed: int) -> tuple[ig.Graph, str]:
    """Switch about this share of the edges, which take their weights along, and add the code."""
    # An attempt picks two edges, so it leaves a share exp(−2 · swaps / m) of them untouched.
    swaps = round(-g.ecount() / 2 * np.log(max(1 - noise, 0.01)))
    noisy = models.switch(g, swaps=swaps, seed=seed)
    step = f"g = mnc.models.switch(g, swaps={swaps}, seed={seed})"
    if g.is_weighted():
        noisy.es["weight"] = g.es["weight"]
        step = f'weights = g.es["weight"]\n{step}\ng.es["weight"] = weights'
    return noisy, f"{code}\n{step}"


def benchmark_noise(graph: "GraphLike | None" = None) -> Explorer:
    """Raise a benchmark's noise, and see what an algorithm finds of its communities (5.3, 5.7).

    Parameters
    ----------
    graph
        Your own graph, as a further benchmark. Noise is then about the share of its edges that
        are switched. Its attribute ``community`` is the truth or, without one, what ECG finds.
        Edges keep their weights, which all methods but Ravasz use.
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
            return benchmark_graph(benchmark, noise, seed)
        return _switched(*own, noise, seed)

    @functools.lru_cache(maxsize=64)
    def trial(benchmark: str, method: str, noise: float, seed: int) -> dict[str, Any]:
        with collect_notices():
            g, code = draw(benchmark, noise, seed)
            planted, labels = read_partition(g, "community")
            options: dict[str, Any] = {"seed": seed}
            if method == "spectral":  # One bisection could never find more than two.
                options["clusters"] = max(len(labels), len(g.connected_components()))
            found = communities.detect(g, method, **options).to_numpy()
        code += f'\nfound = mnc.communities.detect(g, "{method}", {arguments_code(options)})'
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
        (curve,) = right.plot([], [], ".-", color=GREY, label="this method")
        (dot,) = right.plot([], [], "o", color=RED, markersize=10, label="now")

        def update(result: Result) -> None:
            g, shown = result.g, np.arange(result.g.vcount())
            if subject is None or result.benchmark in BENCHMARKS:
                xy = community_layout(g, result.planted).to_numpy()
            else:
                xy, shown = subject.xy, subject.drawn
            edges = edge_array(g.induced_subgraph(shown))
            views = {"Planted": result.planted, "Found": matched(result.found, result.planted)}
            told = {f"{title.lower()} community": groups[shown] for title, groups in views.items()}
            told["degree"] = g.degree(shown)
            for drawing, (title, groups) in zip(drawings, views.items(), strict=True):
                drawing.frame(xy, margin=0.03)
                drawing.show(xy, edges, color=group_colours(groups[shown]))
                if subject is None or result.benchmark in BENCHMARKS:
                    numbered(drawing, told)
                else:
                    subject.describe(drawing, told)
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
            "share of edges between planted groups": share,
            "AMI": round(result.ami, 3),
            f"{modularity_label(g)} planted": communities.modularity(g, result.planted),
            f"{modularity_label(g)} found": communities.modularity(g, result.found),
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
        code=lambda r: listing(
            r.lines,
            'mnc.plot.graph(g, positions=mnc.plot.community_layout(g, "community"), color=found)',
            'planted = g.vs["community"]',
            "between = [planted[u] != planted[v] for u, v in g.get_edgelist()]",
            {
                "share of edges between planted groups": "pd.Series(between).mean()",
                "AMI": 'mnc.communities.compare(g, planted, found)["ami"]',
                f"{modularity_label(r.g)} planted": "mnc.communities.modularity(g, planted)",
                f"{modularity_label(r.g)} found": "mnc.communities.modularity(g, found)",
            },
        ),
        random=True,
        slow=True,
        height=3.7,
    )
