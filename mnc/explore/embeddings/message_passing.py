"""Let nodes average noisy features with their neighbours, layer by layer (section 6.4)."""

import functools
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike
from mnc.embeddings.frames import graph_and_matrix
from mnc.explore.kit.canvas import Update
from mnc.explore.kit.controls import choice, slider, toggle
from mnc.explore.kit.explorer import Explorer, Result
from mnc.explore.kit.groups import groups_of
from mnc.explore.kit.names import Names
from mnc.explore.kit.snippets import listing
from mnc.explore.kit.subject import Subject
from mnc.plot.artists.graph import GraphDrawing, group_colours, node_area
from mnc.plot.style import BLUE, RED, THEORY

LAYERS, NOISE = 30, 0.8


def message_passing(graph: "GraphLike | None" = None) -> Explorer:
    """Let nodes average noisy features with their neighbours, layer by layer (section 6.4).

    A node starts with a score for each group: 1 for its own and 0 for the others, plus noise.
    A layer mixes its scores half and half with its neighbours' mean. Nothing is trained.

    Parameters
    ----------
    graph
        Your own graph; the book's 100-node ABCD graph by default. The groups are its ``community``
        attribute, or else Leiden's. Of a large graph, the part in the picture is used. Direction is
        ignored, and heavier edges count for more in the mean.

    Examples
    --------
    >>> explorer = mnc.explore.message_passing(mnc.communities.ring_of_cliques(3, 20))
    >>> explorer.controls["layers"].value = 5
    >>> float(explorer.result.right[5])
    1.0
    """
    subject = Subject(graph, "abcd-100", simple=True)
    g, a = graph_and_matrix(subject.part, WEIGHT)
    (groups, groups_code), n = groups_of(subject.part), g.vcount()
    if groups.max() == 0:
        raise InputError("This graph has a single community, so there are no groups to tell apart.")
    heard = a.toarray()
    heard += np.diag(heard.sum(axis=1) == 0)  # A node with no neighbours hears itself.
    layer = (np.eye(n) + heard / heard.sum(axis=1, keepdims=True)) / 2

    def powers(matrix: np.ndarray, start: np.ndarray) -> np.ndarray:
        steps = [start]
        for _ in range(LAYERS):
            steps.append(matrix @ steps[-1])
        return np.array(steps)

    @functools.lru_cache(maxsize=8)
    def history(standardised: bool, shuffled: bool, seed: int) -> dict[str, np.ndarray]:
        rng = np.random.default_rng(seed)
        truth = rng.permutation(groups) if shuffled else groups
        start = rng.normal(np.eye(groups.max() + 1)[truth], NOISE)
        scores = powers(layer, start)
        if standardised:
            scores -= scores.mean(axis=1, keepdims=True)
            scores /= scores.std(axis=1, keepdims=True).clip(1e-12)
        guesses = scores.argmax(axis=2)
        return {"truth": truth, "guesses": guesses, "right": (guesses == truth).mean(axis=1)}

    @functools.lru_cache(maxsize=8)
    def voices(node: int) -> np.ndarray:
        return powers(layer.T, np.eye(n)[node])

    def compute(
        layers: int, node: int, standardised: bool, shuffled: bool, seed: int
    ) -> dict[str, Any]:
        return {**history(standardised, shuffled, seed), "voices": voices(node)[layers]}

    def setup(figure: Figure) -> Update:
        left, right = figure.subplots(1, 2)
        figure.subplots_adjust(left=0.01, wspace=0.15)
        drawing = GraphDrawing(left)
        drawing.frame(subject.xy)
        left.set_title(subject.weighted_caption)
        (ring,) = left.plot([], [], "o", color="black", fillstyle="none", markersize=19, zorder=4)
        (curve,) = right.plot([], [], color=BLUE, label="highest score")
        largest = np.bincount(groups).max() / n
        right.axhline(largest, **THEORY, label="always the largest group")
        (now,) = right.plot([], [], "o", color=RED, clip_on=False)
        right.set(xlim=(0, LAYERS), ylim=(0, 1.02), xlabel="layers", ylabel="share guessed right")
        right.set_title("Which group am I in?")
        right.legend(loc="lower right")

        def update(result: Result) -> None:
            guess, loud = result.guesses[result.layers], result.voices / result.voices.max()
            told = {"group": result.truth, "guess": guess, "share of voice": result.voices}
            area = 0.4 * node_area(n) + 170 * np.sqrt(loud)
            subject.show(drawing, told, weighted=True, color=group_colours(guess), area=area)
            subject.mark(ring, subject.drawn[result.node], told)
            curve.set_data(np.arange(LAYERS + 1), result.right)
            now.set_data([result.layers], [result.right[result.layers]])

        return update

    def code(result: Result) -> str:
        weighted = 'attribute="weight"' * subject.part.is_weighted()
        return listing(
            subject.part_code,
            groups_code,
            f"rng = np.random.default_rng({result.seed})",
            "groups = rng.permutation(groups)" * result.shuffled,
            f"scores = rng.normal(np.eye(groups.max() + 1)[groups], {NOISE})",
            f"A = g.get_adjacency_sparse({weighted}).toarray()",
            "A += np.diag(A.sum(axis=1) == 0)  # a node with no neighbours hears itself",
            "layer = (np.eye(len(A)) + A / A.sum(axis=1, keepdims=True)) / 2",
            f"mixing = np.linalg.matrix_power(layer, {result.layers})",
            "scores = mixing @ scores",
            "scores = (scores - scores.mean(axis=0)) / scores.std(axis=0).clip(1e-12)"
            * result.standardised,
            f"mnc.plot.graph(g, color=scores.argmax(axis=1), size=mixing[{result.node}])",
            {
                "guessed right": "(scores.argmax(axis=1) == groups).mean()",
                "nodes that the ringed one hears": f"np.count_nonzero(mixing[{result.node}])",
            },
        )

    names = Names(subject.part)
    # In the largest component, since a node outside it has hardly anybody to hear.
    quietest = min(max(g.connected_components(), key=len), key=g.degree)
    return Explorer(
        "Message passing, layer by layer",
        controls={
            "layers": slider("layers", 0, LAYERS, 2),
            "node": choice("node", names.menu([], range(n)), quietest),
            "standardised": toggle("standardise the scores"),
            "shuffled": toggle("shuffle the groups"),
        },
        compute=compute,
        setup=setup,
        play="layers",
        picks={"node": names.position},
        readout=lambda r: {
            "guessed right": r.right[r.layers],
            "nodes that the ringed one hears": np.count_nonzero(r.voices),
        },
        code=code,
        random=True,
    )
