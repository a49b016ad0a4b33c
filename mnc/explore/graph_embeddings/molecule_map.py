"""The explorer that maps a collection of graphs (section 9.4)."""

import functools
from itertools import pairwise
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mnc import graph_embeddings as ge
from mnc.core.errors import InputError
from mnc.core.graph_lists import as_graphs, search_steps
from mnc.core.graphs import as_graph, node_index
from mnc.core.notices import collect_notices, notice
from mnc.core.seeds import generator, global_state_kept, seeded
from mnc.explore.graph_embeddings._molecules import draw_fitted, fixed_frame, has_atoms, load_nci1
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.names import Names
from mnc.explore.kit.snippets import given_code, listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import group_colours
from mnc.plot.artists.pointing import describe
from mnc.plot.layouts import SPRING_NODES
from mnc.plot.style import literal

MAPPED, NEIGHBOURS = 1000, 3
AGREEMENT = "share of neighbours with the same label, whole map"
# The node features of graphs that need more steps take over a few seconds.
MAX_SEARCH_STEPS = 2e8
LEGEND: dict[str, Any] = {"ncols": 4, "handletextpad": 0, "columnspacing": 0.5, "markerscale": 1.6}
VECTORS_CODE = {
    "WL words": "ge.wl_embedding(graphs, labels={labels!r}, min_count=2, seed=1)",
    "node features": "ge.approximate_wasserstein(ge.node_features(graphs))",
    "simple features": "scale(ge.simple_features(graphs))",
}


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


def _mapped_graphs(graph: Any) -> tuple[dict[Any, ig.Graph], str, str]:
    """Return the graphs to map under their own keys, a title, and code that makes them."""
    if hasattr(graph, "degree"):
        subject = Subject(graph, "", simple=True)
        g, title, code = subject.graph, f"Ego-nets of {subject.name}", subject.code
        code += "\ngraphs = [g.induced_subgraph(near) for near in g.neighborhood()]"
        g, keys = g.copy(), node_index(g).tolist()
        g.vs["name"] = keys  # Numbers would shift in an ego-net.

        def pick(v: int, /) -> ig.Graph:
            return g.induced_subgraph(g.neighborhood(v))
    else:
        graphs, source = load_nci1() if graph is None else (graph, "")
        title = graphs["name"] if isinstance(graphs, ge.Collection) else "your graphs"
        whole = as_graphs(graphs)
        code = f"graphs = {source}" if source else given_code("graphs", [*whole.values()], "graphs")
        keys, pick = list(whole), list(whole.values()).__getitem__
    if len(keys) < 10:
        raise InputError("A map needs at least 10 graphs, or a graph with 10 nodes for ego-nets.")
    chosen = np.sort(generator(1).permutation(len(keys))[:MAPPED]).tolist()
    if len(chosen) < len(keys):
        title += f": {MAPPED:,} of {len(keys):,}"
        code += f"\ngraphs = mnc.graph_embeddings.Collection(graphs).sample({MAPPED}, seed=1)"
    return {keys[i]: pick(i) for i in chosen}, title, code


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
    with global_state_kept():
        from sklearn.manifold import TSNE
        from sklearn.metrics.pairwise import cosine_distances
        from sklearn.preprocessing import normalize, scale

    keyed, title, graphs_code = _mapped_graphs(graph)
    graphs, keys = list(keyed.values()), list(keyed)
    atoms = "atom" if has_atoms(graphs) else None
    common_first = pd.Series(
        [a for g in graphs for a in g.vs["atom"]] if atoms else []
    ).value_counts()
    # The commonest kind of atom is grey, and the rest avoid the labels' colours.
    atom_groups = {atom: rank + 1 if rank else -1 for rank, atom in enumerate(common_first.index)}
    labelled = all("label" in g.attributes() for g in graphs)
    labels, names = pd.factorize(pd.Series([labelled and str(g["label"]) for g in graphs]), True)
    names = [f"label {name}" if str(name).isdigit() else name for name in names]
    words = ge.wl_embedding(graphs, labels=atoms, min_count=2, seed=1)
    tsne = TSNE(perplexity=min(30, len(graphs) // 4), max_iter=400, init="random", random_state=1)
    xy = tsne.fit_transform(normalize(words))
    west_to_east = np.argsort(xy[:, 0])
    places = {keys[i]: place for place, i in enumerate(west_to_east, start=1)}
    titles = [key if isinstance(key, str) else f"#{key}" for key in keys]
    if ego_nets := hasattr(graph, "degree"):
        whole = Names(as_graph(graph))
        titles = whole.labels[np.array([*map(whole.position, keys)])].tolist()
    facts = {"nodes": [g.vcount() for g in graphs], "edges": [g.ecount() for g in graphs]}
    facts |= {"label": [g["label"] for g in graphs]} if labelled else {}

    def put(line: Line2D, rows: Any) -> None:
        line.set_data(*xy[rows].T)
        told = {label: [column[i] for i in rows] for label, column in facts.items()}
        describe(line, [keys[i] for i in rows], told, [titles[i] for i in rows])

    subject_of = functools.cache(lambda i: _Sketch(graphs[i], ""))

    def neighbours(kind: str) -> np.ndarray:
        vectors = words
        if kind == "node features":
            vectors = ge.approximate_wasserstein(ge.node_features(graphs))
        elif kind == "simple features":
            vectors = scale(ge.simple_features(graphs))
        distances = cosine_distances(vectors).round(9)
        np.fill_diagonal(distances, np.inf)
        return distances.argsort(axis=1, stable=True)[:, :NEIGHBOURS]

    kinds = list(VECTORS_CODE)
    if search_steps(graphs) > MAX_SEARCH_STEPS:
        kinds.remove("node features")
        notice("The node features are left out, since they would take long on these graphs.")
    with collect_notices() as said:
        nearest = {kind: neighbours(kind) for kind in kinds}
    for text in dict.fromkeys(said):
        notice(text)

    def compute(place: int, kind: str) -> dict[str, Any]:
        picked, agree = west_to_east[place - 1], labels[nearest[kind]] == labels[:, None]
        return {"picked": picked, "nearest": nearest[kind][picked], "agree": agree.mean()}

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.01, bottom=0.06, right=0.99, wspace=0.05, hspace=0.16)
        axes = figure.subplot_mosaic("mab;mcd", width_ratios=[2.1, 1, 1])
        chart, drawings = axes["m"], [fixed_frame(axes[panel]) for panel in "abcd"]
        for k, name in enumerate(names):
            size, colour = 3.5 if len(xy) > 200 else 7, group_colours([k])[0]
            (dots,) = chart.plot(
                *xy[labels == k].T, "o", ms=size, mew=0, color=colour, label=literal(name)
            )
            put(dots, np.flatnonzero(labels == k))
        if 1 < len(names) <= 8:
            chart.legend(loc="upper center", bbox_to_anchor=(0.5, 0.03), **LEGEND)
        (links,) = chart.plot([], [], "o-", color="black", linewidth=1, ms=9, mfc="none", mew=1.5)
        (star,) = chart.plot([], [], "*", color="black", markersize=17, mec="white")
        # Text is the dearest part of a frame, and only centred titles are drawn anew for each.
        chart.set_title(literal(title), loc="left", x=0.5, ha="center")
        chart.set(xlim=chart.get_xlim(), ylim=chart.get_ylim())
        chart.set_axis_off()

        def update(result: Result) -> None:
            put(star, [result.picked])
            put(links, [i for near in result.nearest for i in (result.picked, near)])
            for drawing, i in zip(drawings, [result.picked, *result.nearest], strict=True):
                subject, groups = subject_of(i), [labels[i]]
                if atoms:
                    groups = [atom_groups[atom] for atom in subject.part.vs["atom"]]
                area = np.clip(1200 / len(subject.xy), 4, 60)
                draw_fitted(drawing, subject, groups, area)
                own = subject.names.index[subject.drawn].tolist()
                told = {"atom type": subject.part.vs["atom"]} if atoms else {}
                drawing.describe(  # Only ego-nets share their nodes.
                    own if ego_nets else [f"{v} of {titles[i]}" for v in own],
                    told | {"degree": subject.graph.degree(subject.drawn)},
                    subject.names.labels[subject.drawn],
                    prominence=False,
                )
                text = "★ " * bool(i == result.picked) + titles[i][:20]
                label = f", {names[labels[i]]}" if labelled else ""
                drawing.ax.title.set(text=literal(text + label), fontsize=11)

        return update

    def readout(result: Result) -> dict[str, Any]:
        chance = ((np.bincount(labels) / len(labels)) ** 2).sum()
        shown = {"nodes": graphs[result.picked].vcount(), "edges": graphs[result.picked].ecount()}
        agreement = {AGREEMENT: result.agree, "that share by chance": chance}
        return shown | (agreement if labelled else {})

    return Explorer(
        "A map of graphs",
        controls={
            "place": slider("graph (or click the map)", 1, len(xy), len(xy) // 2),
            "kind": choice("nearest by", kinds),
        },
        compute=compute,
        setup=setup,
        picks={"place": places.get},
        readout=readout,
        varies={  # The vectors are trained, and the map decides which molecules are drawn.
            "nodes": 60,
            "edges": 60,
            "share of neighbours with the same label, whole map": 0.04,
            "drawn": 250,
        },
        code=lambda r: listing(
            "from sklearn.metrics.pairwise import cosine_distances",
            "from sklearn.preprocessing import scale" * (r.kind == "simple features"),
            "ge = mnc.graph_embeddings",
            graphs_code,
            f"vectors = {VECTORS_CODE[r.kind].format(labels=atoms)}",
            "distances = cosine_distances(vectors).round(9)",
            "np.fill_diagonal(distances, np.inf)",
            f"nearest = distances.argsort(axis=1, stable=True)[:, :{NEIGHBOURS}]",
            f"for i in [{r.picked}, *nearest[{r.picked}]]:",
            f"    mnc.plot.graph(graphs[i]{', color=' + repr(atoms) if atoms else ''})",
            {"nodes": f"graphs[{r.picked}].vcount()", "edges": f"graphs[{r.picked}].ecount()"},
            listing(
                'labels = np.array([str(g["label"]) for g in graphs])',
                {
                    AGREEMENT: "(labels[nearest] == labels[:, None]).mean()",
                    "that share by chance": "(labels == labels[:, None]).mean()",
                },
            )
            * labelled,
        ),
        slow=max(g.vcount() for g in graphs) > SPRING_NODES,
        height=4.3,
    )
