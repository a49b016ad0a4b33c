"""Explorers for chapter 9."""

import functools
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from mnc import datasets
from mnc import graph_embeddings as ge
from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike
from mnc.core.seeds import generator, seeded
from mnc.explore._canvas import Update
from mnc.explore._controls import choice, slider, toggle
from mnc.explore._explorer import Explorer, Result
from mnc.explore._subject import Subject
from mnc.graph_embeddings._union import Union
from mnc.plot._drawing import NO_EDGES, GraphDrawing, group_colours, node_area
from mnc.plot._layout import SPRING_NODES
from mnc.plot._style import literal

SHAPES = {
    "decalin": "a-b-c-d-e-f-a, a-g-h-i-j-f",
    "bicyclopentyl": "a-b-c-d-e-a, a-f-g-h-i-j-f",
    "hexagon": "a-b-c-d-e-f-a",
    "two triangles": "a-b-c-a, d-e-f-d",
}
MOLECULES = [799, 2509, 2299, 2077, 0]
MAPPED, NEIGHBOURS = 1000, 3
# Up to this many nodes in all, every kind of vector is ready before the menu is touched.
EAGER_NODES = 50_000
LEGEND: dict[str, Any] = {"ncols": 4, "handletextpad": 0, "columnspacing": 0.5, "markerscale": 1.6}
VECTORS_CODE = {
    "WL words": "ge.wl_embedding(graphs, labels={labels!r}, min_count=2, seed=1)",
    "node features": "ge.approximate_wasserstein(ge.node_features(graphs))",
    "simple features": "scale(ge.simple_features(graphs))",
}


def _has_atoms(graphs: Sequence[ig.Graph]) -> bool:
    return all("atom" in g.vs.attributes() for g in graphs)


def _nci1() -> tuple[ge.Collection, str]:
    graphs = datasets.load("nci1", stand_in=True)
    return graphs, f'mnc.datasets.load("nci1"{", stand_in=True" * graphs["stand_in"]})'


class _Sketch(Subject):
    """Each move of the map's slider lays out four graphs, so small ones get a quicker method."""

    @functools.cached_property
    def xy(self) -> np.ndarray:
        n = self.part.vcount()
        if not 2 < n <= SPRING_NODES:
            return super().xy
        g = ig.Graph(n, self.edges.tolist())
        pieces = g.connected_components()
        g.add_edges(pairwise(piece[-1] for piece in pieces))  # Unseen ties keep the pieces near.
        with seeded(0):
            start = np.array(g.layout_mds().coords) + generator(0).normal(0, 0.1, (n, 2))
            return np.array(g.layout_kamada_kawai(seed=start.tolist(), maxiter=12 * n).coords)


def _unit_square(ax: Axes) -> GraphDrawing:
    """Make a drawing with fixed limits, so that a change of graph needs no new background."""
    drawing = GraphDrawing(ax, highlight="black")
    drawing.frame(np.eye(2) - 0.5)
    return drawing


def _draw(
    drawing: GraphDrawing, subject: Subject, groups: Any, area: Any, marked: Any = NO_EDGES
) -> None:
    """Scale a graph to the unit square, and draw it."""
    xy = subject.xy - (subject.xy.max(axis=0) + subject.xy.min(axis=0)) / 2
    xy = xy / (np.ptp(xy, axis=0).max() or 1)
    drawing.show(xy, subject.edges, color=group_colours(groups), area=area, highlighted=marked)


def wl_rounds(graph: "GraphLike | None" = None) -> Explorer:
    """Run Weisfeiler-Lehman rounds on two molecules, and see which words they still share (9.2).

    Parameters
    ----------
    graph
        Your own graph, which then comes first in both menus. Its node attribute ``atom``, if it
        has one, gives the first words. Edge weights are ignored.

    Examples
    --------
    >>> explorer = mnc.explore.wl_rounds(ig.Graph.Ring(12))
    >>> explorer.controls["right"].value = "hexagon"
    >>> round(float(explorer.result.kernel), 6)
    1.0
    """
    subjects: dict[str, Subject] = {}
    if graph is None:
        nci1, load_code = _nci1()
        for i in (i % len(nci1) for i in MOLECULES):
            subjects[f"{nci1['name']} {i}"] = subject = Subject(nci1[i], "")
            subject.code = f"g = {load_code}[{i}]"
    else:
        subjects["your graph"] = Subject(graph, "")
    for name, formula in SHAPES.items():
        subjects[name] = Subject(ig.Graph.Formula(formula), "")
        subjects[name].code = f'g = ig.Graph.Formula("{formula}")'

    @functools.lru_cache(maxsize=32)
    def compare(left: str, right: str, rounds: int, atoms: bool) -> dict[str, Any]:
        pair = [subjects[left].graph, subjects[right].graph]
        options: dict[str, Any] = {"labels": "atom" if atoms and _has_atoms(pair) else None}
        last = ge.wl_words(pair, rounds=rounds, **options).to_numpy()[:, -1]
        words = np.split(last, [pair[0].vcount()])
        kernel = ge.wl_kernel(pair, rounds=rounds, **options).iat[0, 1]
        shared = np.intersect1d(words[0], words[1])
        return {"words": words, "shared": shared, "kernel": kernel, **options}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.02, bottom=0.02, wspace=0.05)
        drawings = [_unit_square(ax) for ax in figure.subplots(1, 2)]

        def update(result: Result) -> None:
            names = [result.left, result.right]
            seen = subjects[result.left].drawn
            picked = round(result.place * (len(seen) - 1))
            for side, (drawing, name) in enumerate(zip(drawings, names, strict=True)):
                subject = subjects[name]
                words = result.words[side][subject.drawn]
                twins = words == result.words[0][seen[picked]]
                marked = NO_EDGES
                if twins.any():
                    root = twins.argmax() if side else picked
                    hops = np.array(subject.part.distances(root, mode="all")[0])
                    marked = subject.edges[hops[subject.edges].min(axis=1) < result.rounds]
                area = min(150, 0.6 * node_area(len(words))) * (1 + 1.8 * twins)
                _draw(drawing, subject, pd.Index(result.shared).get_indexer(words), area, marked)
                part = f": {len(words)} nodes of it" * (len(words) < subject.graph.vcount())
                drawing.ax.set_title(name + part)

        return update

    return Explorer(
        "Weisfeiler–Lehman words. Colours: in both graphs. Grey: in one. Large: the chosen word",
        controls={
            "rounds": slider("round", 0, 5, 1),
            "place": slider("choose a node (first to last)", 0, 1, 0.0, step=0.01),
            "left": choice("left", list(subjects)),
            "right": choice("right", list(subjects), list(subjects)[1]),
            "atoms": toggle("start from atom types", True),
        },
        compute=lambda place, **settings: compare(**settings),
        setup=setup,
        readout=lambda result: {
            "round 0 is": "atom types" if result.labels else "degrees",
            "words on the left": len(set(result.words[0])),
            "on the right": len(set(result.words[1])),
            "shared": len(result.shared),
            "kernel": result.kernel,
        },
        code=lambda result: "\n".join(
            [
                subjects[result.left].code.replace("g =", "left =", 1),
                subjects[result.right].code.replace("g =", "right =", 1),
                f"options = dict(rounds={result.rounds}, labels={result.labels!r})",
                "words = mnc.graph_embeddings.wl_words([left, right], **options)",
                f"mnc.plot.graph(left, color=words.loc[0, 'round_{result.rounds}'].tolist())",
                "mnc.graph_embeddings.wl_kernel([left, right], **options)",
            ]
        ),
    )


def _mapped_graphs(graph: Any) -> tuple[Union, str, str]:
    """Return the graphs to map under their own keys, a title, and code that makes them."""
    if hasattr(graph, "degree"):
        subject = Subject(graph, "", simple=True)
        g, title, code = subject.graph, f"Ego-nets of {subject.name}", subject.code
        code += "\ngraphs = [g.induced_subgraph(near) for near in g.neighborhood()]"
        keys, pick = range(g.vcount()), lambda v: g.induced_subgraph(g.neighborhood(v))
    else:
        graphs, source = _nci1() if graph is None else (graph, "graph")
        title = graphs["name"] if isinstance(graphs, ge.Collection) else "your graphs"
        whole = Union(graphs)
        code = f"graphs = list({source}.values())" if hasattr(graphs, "values") else ""
        code = code or f"graphs = {source}"
        keys, pick = whole.index.tolist(), whole.graphs.__getitem__
    if len(keys) < 10:
        raise InputError("A map needs at least 10 graphs, or a graph with 10 nodes for ego-nets.")
    chosen = np.sort(generator(1).permutation(len(keys))[:MAPPED]).tolist()
    if len(chosen) < len(keys):
        title += f": {MAPPED:,} of {len(keys):,}"
        code += f"\ngraphs = mnc.graph_embeddings.Collection(graphs).sample({MAPPED}, seed=1)"
    return Union({keys[i]: pick(i) for i in chosen}), title, code


def molecule_map(graph: Any = None) -> Explorer:
    """Pick a molecule on a t-SNE map of the collection, and see its nearest neighbours (9.4).

    Parameters
    ----------
    graph
        Your own list or dict of graphs; NCI1 by default. A single graph stands for the list of its
        ego-nets. At most 1,000 are mapped. The graph attribute ``label`` and the node attribute
        ``atom`` are used if all have them. Edge weights are ignored.

    Examples
    --------
    >>> graphs = [make(n) for n in range(8, 14) for make in (ig.Graph.Ring, ig.Graph.Full)]
    >>> result = mnc.explore.molecule_map(graphs).result
    >>> len(result.nearest)
    3
    """
    from sklearn.manifold import TSNE
    from sklearn.metrics.pairwise import cosine_distances
    from sklearn.preprocessing import normalize, scale

    union, title, graphs_code = _mapped_graphs(graph)
    graphs, keys = union.graphs, union.index.tolist()
    atoms = "atom" if _has_atoms(graphs) else None
    common_first = pd.Series(union.values("node", "atom", "labels") if atoms else []).value_counts()
    # The commonest kind of atom is grey, and the rest avoid the labels' colours.
    atom_groups = {atom: rank + 1 if rank else -1 for rank, atom in enumerate(common_first.index)}
    labelled = all("label" in g.attributes() for g in graphs)
    labels, names = pd.factorize(pd.Series([labelled and str(g["label"]) for g in graphs]), True)
    names = [f"label {name}" if str(name).isdigit() else name for name in names]
    words = ge.wl_embedding(graphs, labels=atoms, min_count=2, seed=1)
    tsne = TSNE(perplexity=min(30, len(graphs) // 4), max_iter=400, init="random", random_state=1)
    xy = tsne.fit_transform(normalize(words))
    west_to_east = np.argsort(xy[:, 0])
    subject_of = functools.cache(lambda i: _Sketch(graphs[i], ""))

    @functools.cache
    def neighbours(kind: str) -> np.ndarray:
        vectors = words
        if kind == "node features":
            vectors = ge.approximate_wasserstein(ge.node_features(graphs))
        elif kind == "simple features":
            vectors = scale(ge.simple_features(graphs))
        distances = cosine_distances(vectors).round(9)
        np.fill_diagonal(distances, np.inf)
        return distances.argsort(axis=1, stable=True)[:, :NEIGHBOURS]

    if union.n <= EAGER_NODES and not union.directed.any():
        for kind in VECTORS_CODE:
            neighbours(kind)

    def compute(place: int, kind: str) -> dict[str, Any]:
        picked, agree = west_to_east[place - 1], labels[neighbours(kind)] == labels[:, None]
        return {"picked": picked, "nearest": neighbours(kind)[picked], "agree": agree.mean()}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01, bottom=0.06, right=0.99, wspace=0.05, hspace=0.16)
        axes = figure.subplot_mosaic("mab;mcd", width_ratios=[2.1, 1, 1])
        chart, drawings = axes["m"], [_unit_square(axes[panel]) for panel in "abcd"]
        for k, name in enumerate(names):
            size, colour = 3.5 if len(xy) > 200 else 7, group_colours([k])[0]
            chart.plot(*xy[labels == k].T, "o", ms=size, mew=0, color=colour, label=literal(name))
        if 1 < len(names) <= 8:
            chart.legend(loc="upper center", bbox_to_anchor=(0.5, 0.03), **LEGEND)
        (links,) = chart.plot([], [], "o-", color="black", linewidth=1, ms=9, mfc="none", mew=1.5)
        (star,) = chart.plot([], [], "*", color="black", markersize=17, mec="white")
        # Text is the dearest part of a frame, and only centred titles are drawn anew for each.
        chart.set_title(literal(title), loc="left", x=0.5, ha="center")
        chart.set(xlim=chart.get_xlim(), ylim=chart.get_ylim())
        chart.set_axis_off()

        def update(result: Result) -> None:
            star.set_data(*xy[[result.picked]].T)
            links.set_data(*xy[[i for near in result.nearest for i in (result.picked, near)]].T)
            for drawing, i in zip(drawings, [result.picked, *result.nearest], strict=True):
                subject, kinds = subject_of(i), [labels[i]]
                if atoms:
                    kinds = [atom_groups[atom] for atom in subject.part.vs["atom"]]
                area = np.clip(1200 / len(subject.xy), 4, 60)
                _draw(drawing, subject, kinds, area)
                text = "★ " * bool(i == result.picked) + f"#{keys[i]}"
                label = f", {names[labels[i]]}" if labelled else ""
                drawing.ax.title.set(text=literal(text + label), fontsize=11)

        return update

    def readout(result: Result) -> dict[str, Any]:
        chance = ((np.bincount(labels) / len(labels)) ** 2).sum()
        shown = {"nodes": graphs[result.picked].vcount(), "edges": graphs[result.picked].ecount()}
        agreement = {"neighbours with the same label, whole map": result.agree, "by chance": chance}
        return shown | (agreement if labelled else {})

    return Explorer(
        "A map of graphs",
        controls={
            "place": slider("graph, from left to right", 1, len(xy), len(xy) // 2),
            "kind": choice("nearest by", list(VECTORS_CODE)),
        },
        compute=compute,
        setup=setup,
        readout=readout,
        code=lambda result: (
            "from sklearn.metrics.pairwise import cosine_distances\n"
            "from sklearn.preprocessing import scale\n\n"
            f"ge = mnc.graph_embeddings\n{graphs_code}\n"
            f"vectors = {VECTORS_CODE[result.kind].format(labels=atoms)}\n"
            f"for i in cosine_distances(vectors)[{result.picked}].argsort()[:4]:\n"
            f"    mnc.plot.graph(graphs[i]{', color=' + repr(atoms) if atoms else ''})"
        ),
        height=4.3,
    )
