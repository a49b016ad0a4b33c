"""Link prediction: hide edges, embed what is left, and see if the hidden ones stand out."""

from dataclasses import dataclass, field
from typing import Any, Literal

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.arguments import number, one_of
from mnc.core.arrays import edge_array, edge_matrix
from mnc.core.errors import InputError
from mnc.core.graphs import WEIGHT, GraphLike, as_graph, node_index, weight_in_use
from mnc.core.notices import collect_notices
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator, global_state_kept
from mnc.core.two_mode import sides_of
from mnc.core.vectors import coordinates
from mnc.embeddings.neighbour_scores import baseline_scores

OPERATORS: dict[str, Any] = {
    "hadamard": np.multiply,
    "l1": lambda u, v: np.abs(u - v),
    "l2": lambda u, v: (u - v) ** 2,
    "mean": lambda u, v: (u + v) / 2,
}
MAX_REJECTION_ROUNDS = 20


@dataclass(frozen=True, repr=False)
class LinkPrediction:
    """How well the hidden edges were told from non-edges.

    Attributes
    ----------
    accuracy
        The mean of the shares of hidden edges, and of non-edges, that were classified rightly.
    auc
        The chance that a hidden edge scores above a non-edge. Guessing gives 0.5.
    pairs
        The test pairs: ``u``, ``v``, whether each is an ``edge``, and its ``probability``.
    baselines
        The AUC, on the same pairs, of three scores that need no embedding: ``common_neighbours``,
        ``adamic_adar`` and ``degree_product``. An embedding has earned its cost if it beats them.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> seen = mnc.embeddings.hide_edges(karate, seed=1)
    >>> result = mnc.embeddings.predict_links(karate, seen, mnc.plot.layout(seen), seed=1)
    >>> result.pairs["edge"].value_counts().to_dict()
    {True: 8, False: 8}
    """

    accuracy: float
    auc: float
    pairs: pd.DataFrame = field(compare=False)
    baselines: pd.Series = field(compare=False)

    def __repr__(self) -> str:
        others = ", ".join(f"{name} {auc:.3f}" for name, auc in self.baselines.items())
        return (
            f"LinkPrediction(accuracy {self.accuracy:.3f}, AUC {self.auc:.3f}; "
            f"AUC with no embedding: {others})"
        )


def hide_edges(
    graph: GraphLike,
    *,
    share: float = 0.1,
    keep_connected: bool = False,
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> ig.Graph:
    """Remove a random share of the edges, to predict them afterwards (section 6.7).

    Every node stays, and so do directions and weights. Loops and repeats are left out first, with
    a notice. Heavy and light edges are equally likely to be hidden.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    share
        The share to remove. With one seed, a larger share removes the same edges and more.
    keep_connected
        Spare a random spanning forest, so that no component falls apart. Bridges are then never
        hidden, which makes the test a little easier.
    weight
        Edge attribute holding strengths. Those of repeated edges add up, and 0 is no edge.
        The default is ``"weight"`` if the graph has it. None ignores weights.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> mnc.embeddings.hide_edges(ig.Graph.Full(5), share=0.3, seed=1).ecount()
    7
    """
    given, rng = as_graph(graph), generator(seed)
    ready = prepare(given, weight=weight, directed=True)
    g = ready.g
    count = round(number("share", share, at_least=0, at_most=1) * g.ecount())
    spared = []
    if keep_connected and g.ecount():
        spared = g.spanning_tree(weights=rng.random(g.ecount()).tolist(), return_tree=False)
    order = rng.permutation(np.setdiff1d(np.arange(g.ecount()), spared))
    if count > len(order):
        raise InputError(
            f"Only {len(order):,} of the {g.ecount():,} edges can go without cutting the graph. "
            "Hide a smaller share, or set keep_connected=False."
        )
    seen = g.copy()
    if g is not given and ready.values is not None:
        seen.es[weight_in_use(given, weight)] = ready.weights
    seen.delete_edges(order[:count].tolist())
    return seen


@global_state_kept()
def predict_links(
    graph: GraphLike,
    seen: GraphLike,
    embedding: Any,
    *,
    operator: Literal["hadamard", "l1", "l2", "mean"] = "hadamard",
    non_edges: Literal["uniform", "degree"] = "uniform",
    weight: str | None = WEIGHT,
    seed: Seed = None,
) -> LinkPrediction:
    """Test whether an embedding finds the edges that were hidden from it (section 6.7).

    A logistic regression learns from the edges of `seen` and as many of its non-edges. It is tested
    on the hidden edges and as many non-edges of `graph`. Every edge counts the same. The operators
    are symmetric, so directions are ignored, and a pair is hidden only if neither arc is seen.
    Loops and repeats are left out. Both come with a notice. In a two-mode graph the non-edges cross
    the sides, as edges do, and the baselines count paths of three steps for common neighbours.

    Parameters
    ----------
    graph
        The whole graph.
    seen
        The same nodes with some of the edges, as from `hide_edges`.
    embedding
        An embedding of `seen`. One of `graph` has seen the answers, and scores far too well.
    operator
        Makes a pair's features from its two vectors, entry by entry: their product, their absolute
        or squared difference, or their mean. The features are then standardised.
    non_edges
        ``"uniform"`` is the book's choice, under which degrees alone predict well. ``"degree"``
        draws both ends in proportion to degree, which takes that shortcut away.
    weight
        Edge attribute holding strengths. It matters only in that an edge of weight 0 is no edge.
        The default is ``"weight"`` if the graph has it. None ignores weights.
    seed
        An int or a NumPy Generator.

    Examples
    --------
    >>> cliques = ig.Graph.Full(10) + ig.Graph.Full(10)
    >>> seen = mnc.embeddings.hide_edges(cliques, seed=1)
    >>> mnc.embeddings.predict_links(cliques, seen, mnc.embeddings.hope(seen, dim=2), seed=1).auc
    1.0
    """
    from sklearn.linear_model import LogisticRegression

    g = prepare(graph, weight=weight).g
    with collect_notices():  # Preparing the whole graph has said the same.
        part = prepare(seen, weight=weight).g
    combine = OPERATORS[one_of("operator", operator, OPERATORS)]
    by_degree = one_of("non_edges", non_edges, ("uniform", "degree")) == "degree"
    n, rng, (every, shown) = g.vcount(), generator(seed), _edge_keys(g, part)
    points, sides = coordinates(g, embedding), sides_of(g)

    def examples(edges: np.ndarray, taken: np.ndarray) -> tuple[Any, Any, Any]:
        odds = np.bincount(np.r_[divmod(taken, n)], minlength=n) if by_degree else np.ones(n)
        keys = np.r_[edges, _draw_non_edges(taken, len(edges), odds, sides, rng)]
        ends = np.divmod(keys, n)
        return ends, combine(points[ends[0]], points[ends[1]]), np.arange(len(keys)) < len(edges)

    _, known, answers = examples(shown, shown)
    (u, v), unknown, truth = examples(np.setdiff1d(every, shown, assume_unique=True), every)
    centre, scale = known.mean(axis=0), known.std(axis=0)
    scale[scale <= 1e-12 * scale.max()] = 1
    model = LogisticRegression(class_weight="balanced", max_iter=1000)
    model.fit((known - centre) / scale, answers)
    chance, names = model.predict_proba((unknown - centre) / scale)[:, 1], node_index(g)
    known_edges = edge_matrix(n, np.column_stack(np.divmod(shown, n)), None, directed=False)
    scores = baseline_scores(known_edges, u, v, two_mode=sides is not None)
    return LinkPrediction(
        accuracy=float((chance[truth] > 0.5).mean() + (chance[~truth] <= 0.5).mean()) / 2,
        auc=_auc(truth, chance),
        pairs=pd.DataFrame({"u": names[u], "v": names[v], "edge": truth, "probability": chance}),
        baselines=pd.Series({k: _auc(truth, s) for k, s in scores.items()}, name="auc"),
    )


def _auc(truth: np.ndarray, scores: np.ndarray) -> float:
    """Return what scikit-learn's ``roc_auc_score`` does, whose checks take longer than the fit."""
    others = np.sort(scores[~truth])
    beaten = [np.searchsorted(others, scores[truth], side) for side in ("left", "right")]
    return float(np.mean(beaten) / len(others))


def _edge_keys(g: ig.Graph, part: ig.Graph) -> tuple[np.ndarray, np.ndarray]:
    """Return the edges of both graphs as sorted numbers un + v, with u < v positions in `g`."""
    n, position = g.vcount(), node_index(g).get_indexer(node_index(part))
    every, shown = (
        np.sort(ends.min(axis=1) * n + ends.max(axis=1))
        for ends in (edge_array(g), position[edge_array(part)])
    )
    if part.vcount() != n or (position < 0).any() or not np.isin(shown, every).all():
        raise InputError("seen must have the graph's nodes and some of its edges: use hide_edges.")
    if not 0 < len(shown) < len(every):
        raise InputError("Some edges must be hidden, and some seen. Choose another share to hide.")
    return every, shown


def _draw_non_edges(
    taken: np.ndarray,
    count: int,
    odds: np.ndarray,
    sides: np.ndarray | None,
    rng: np.random.Generator,
) -> np.ndarray:
    """Draw distinct pairs that are not `taken`, by their ends' odds; fewer if there are few."""
    n, nodes = len(odds), np.flatnonzero(odds)
    pools = [nodes, nodes] if sides is None else [nodes[~sides[nodes]], nodes[sides[nodes]]]
    if len(pools[0]) * len(pools[1]) <= 16 * len(taken):
        if sides is None:
            u, v = (nodes[ends] for ends in np.triu_indices(len(nodes), 1))
        else:
            u, v = np.sort(np.reshape(np.meshgrid(*pools), (2, -1)), axis=0)
        free = ~np.isin(u * n + v, taken)
        u, v = u[free], v[free]
        found = (u * n + v)[np.argsort(rng.exponential(size=len(u)) / (odds[u] * odds[v]))]
    else:
        found = np.empty(0, np.int64)
        for _ in range(MAX_REJECTION_ROUNDS):
            ends = [rng.choice(pool, 2 * count, p=odds[pool] / odds[pool].sum()) for pool in pools]
            u, v = np.sort(ends, axis=0)
            keys = (u * n + v)[u < v]
            found = pd.unique(np.r_[found, keys[~pd.Index(keys).isin(taken)]])
            if len(found) >= count:
                break
    if len(found) == 0:
        raise InputError("Every pair of nodes is joined, so there is no non-edge to compare with.")
    return found[:count]
