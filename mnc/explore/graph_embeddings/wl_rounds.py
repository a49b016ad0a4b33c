"""The explorer for Weisfeiler-Lehman words (section 9.2)."""

import functools
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from scipy.spatial.distance import cdist

from mnc import graph_embeddings as ge
from mnc.core.graphs import GraphLike
from mnc.explore.graph_embeddings._molecules import draw_fitted, fixed_frame, has_atoms, load_nci1
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider, toggle
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import NO_EDGES, node_area
from mnc.plot.layouts import layout

SHAPES = {
    "decalin": "a-b-c-d-e-f-a, a-g-h-i-j-f",
    "bicyclopentyl": "a-b-c-d-e-a, a-f-g-h-i-j-f",
    "hexagon": "a-b-c-d-e-f-a",
    "two triangles": "a-b-c-a, d-e-f-d",
}
MOLECULES = [799, 2509, 2299, 2077, 0]
# Past this many nodes and edges, a frame takes over 50 ms.
QUICK_SIZE = 20_000
WIDTH, LAYOUTS = 1.3, 6


class _Molecule(Subject):
    """A node that lies on another's edge would seem to have other neighbours, so avoid that."""

    @functools.cached_property
    def xy(self) -> np.ndarray:
        seeds = range(LAYOUTS if len(self.drawn) <= 40 else 1)
        return max((layout(self.part, seed=s).to_numpy() for s in seeds), key=self._clearance)

    def _clearance(self, xy: np.ndarray) -> float:
        """Return how near a node comes to the middle of an edge, in widths of the picture."""
        gaps = cdist(xy, xy[self.edges].mean(axis=1))
        return round(gaps.min(initial=np.inf) / (np.ptp(xy) or 1), 6)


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
        nci1, load_code = load_nci1()
        for i in (i % len(nci1) for i in MOLECULES):
            subjects[f"{nci1['name']} {i}"] = subject = _Molecule(nci1[i], "")
            subject.code = f"g = {load_code}[{i}]"
    else:
        subjects["your graph"] = _Molecule(graph, "")
    for name, formula in SHAPES.items():
        subjects[name] = _Molecule(ig.Graph.Formula(formula), "")
        subjects[name].code = f'g = ig.Graph.Formula("{formula}")'

    for drawn in subjects.values():
        drawn.xy  # noqa: B018 (laid out now, so that the menus answer at once)

    @functools.lru_cache(maxsize=32)
    def compare(left: str, right: str, rounds: int, atoms: bool) -> dict[str, Any]:
        pair = [subjects[left].graph, subjects[right].graph]
        options: dict[str, Any] = {"labels": "atom" if atoms and has_atoms(pair) else None}
        last = ge.wl_words(pair, rounds=rounds, **options).to_numpy()[:, -1]
        words = np.split(last, [pair[0].vcount()])
        kernel = ge.wl_kernel(pair, rounds=rounds, **options).iat[0, 1]
        shared = np.intersect1d(words[0], words[1])
        return {"words": words, "shared": shared, "kernel": kernel, **options}

    most = max(len(subject.drawn) for subject in subjects.values())
    left_menu = choice("left", list(subjects))

    def place_of(name: Any) -> float | None:
        subject = subjects[left_menu.value]
        rows = np.flatnonzero(subject.drawn == subject.names.position(name))
        return float(rows[0] / max(1, len(subject.drawn) - 1)) if len(rows) else None

    def chosen(result: Result) -> int:
        seen = subjects[result.left].drawn
        return seen[round(result.place * (len(seen) - 1))]

    def setup(figure: Figure) -> Update:
        figure.subplots_adjust(left=0.02, bottom=0.02, wspace=0.05)
        drawings = [fixed_frame(ax, WIDTH) for ax in figure.subplots(1, 2)]

        def update(result: Result) -> None:
            names = [result.left, result.right]
            seen = subjects[result.left].drawn
            picked = np.searchsorted(seen, chosen(result))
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
                draw_fitted(
                    drawing,
                    subject,
                    pd.Index(result.shared).get_indexer(words),
                    area,
                    marked,
                    WIDTH,
                )
                told = {"atom type": subject.part.vs["atom"]} if has_atoms([subject.graph]) else {}
                told["degree"] = subject.graph.degree(subject.drawn)
                for where, theirs in zip(("left", "right"), result.words, strict=True):
                    counts = pd.Series(theirs).value_counts().reindex(words, fill_value=0)
                    told[f"nodes with its word, {where}"] = counts
                # The two graphs may use the same names for nodes that have nothing in common.
                own = subject.names.index[subject.drawn].tolist()
                drawing.describe(
                    [f"{v} on the right" for v in own] if side else own,
                    told,
                    subject.names.labels[subject.drawn],
                    prominence=None if name == "your graph" and subject.names.telling else False,
                )
                part = f": {len(words)} nodes of it" * (len(words) < subject.graph.vcount())
                drawing.ax.set_title(name + part)

        return update

    return Explorer(
        "Weisfeiler–Lehman words. Colours: in both graphs. Grey: in one. Large: the chosen word",
        controls={
            "rounds": slider("round", 0, 5, 1),
            "place": slider(
                "node on the left (or click one)", 0, 1, 0.0, step=0.01 if most <= 100 else 0.0002
            ),
            "left": left_menu,
            "right": choice("right", list(subjects), list(subjects)[1]),
            "atoms": toggle("start from atom types", True),
        },
        compute=lambda place, **settings: compare(**settings),
        setup=setup,
        play="rounds",
        picks={"place": place_of},
        readout=lambda result: {
            "round 0 is": "atom types" if result.labels else "degrees",
            "words on the left": len(set(result.words[0])),
            "words on the right": len(set(result.words[1])),
            "shared words": len(result.shared),
            "kernel": result.kernel,
        },
        code=lambda r: listing(
            subjects[r.left].code.replace("g =", "left =", 1),
            subjects[r.right].code.replace("g =", "right =", 1),
            f"options = dict(rounds={r.rounds}, labels={r.labels!r})",
            f'words = mnc.graph_embeddings.wl_words([left, right], **options)["round_{r.rounds}"]',
            "a, b = words.loc[0].tolist(), words.loc[1].tolist()",
            f"chosen = a[{chosen(r)}]",
            "for g, own in [(left, a), (right, b)]:",
            "    mnc.plot.graph(g, color=own, size=[1 + 2 * (word == chosen) for word in own])",
            {
                "words on the left": "len(set(a))",
                "words on the right": "len(set(b))",
                "shared words": "len(set(a) & set(b))",
                "kernel": "mnc.graph_embeddings.wl_kernel([left, right], **options).iat[0, 1]",
            },
        ),
        slow=max(s.graph.vcount() + s.graph.ecount() for s in subjects.values()) > QUICK_SIZE,
    )
