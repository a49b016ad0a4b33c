"""Checks for the problems of notebook 6b, on graph neural networks."""

from typing import Any

import igraph as ig
import networkx as nx
import numpy as np
from scipy import special
from sklearn.metrics import roc_auc_score

from mnc.core.graphs import as_graph
from mnc.course.checking import (
    Wrong,
    as_numbers,
    call,
    open_question,
    problem,
    require,
    require_close,
)
from mnc.datasets import load

ROUNDING = 0.00051


def _karate() -> np.ndarray:
    return load("karate").get_adjacency_sparse().toarray().astype(float)


def _scaled(a: np.ndarray) -> np.ndarray:
    return a / np.sqrt(np.outer(a.sum(axis=1), a.sum(axis=1)))


def _require_matrix(
    answer: Any, right: np.ndarray, feedback: str, slips: dict[str, np.ndarray]
) -> None:
    found = np.asarray(answer, float)
    require(found.shape == right.shape, "The result has the wrong shape. Mind rows and columns.")
    if not np.allclose(found, right):
        raise Wrong(next((text for text, x in slips.items() if np.allclose(found, x)), feedback))


@problem("6b.1")
def _layer(layer: Any) -> None:
    a, rng = _karate(), np.random.default_rng(1)
    h, w, looped = rng.normal(size=(34, 4)), rng.normal(size=(4, 3)), a + np.eye(34)
    degrees = a.sum(axis=1)
    others = {
        "Each node must hear itself too: add the loops.": _scaled(a),
        "Count the degrees after adding the loops.": looped / np.sqrt(np.outer(degrees, degrees)),
        "That is a plain mean. Use the degrees at both ends.": looped / (degrees[:, None] + 1),
    }
    slips = {text: np.maximum(s @ h @ w, 0) for text, s in others.items()}
    linear = _scaled(looped) @ h @ w
    _require_matrix(
        call(layer, a, h, w),
        np.maximum(linear, 0),
        "Compare your S with the lesson's table. In NumPy the matrix product is @, not *.",
        {**slips, "Cut off the negative values.": linear},
    )


@problem("6b.2")
def _slopes(slopes: Any) -> None:
    s, rng = _scaled(_karate() + np.eye(34)), np.random.default_rng(1)
    x, w, y = rng.normal(size=(34, 4)), rng.normal(size=(4, 3)), rng.integers(3, size=34)
    known = np.arange(34) % 3 == 0
    errors = special.softmax(s @ x @ w, axis=1) - np.eye(3)[y]
    right = (s @ x)[known].T @ errors[known] / known.sum()
    slips = {
        "That points downhill. The gradient points uphill.": -right,
        "The loss is a mean over the known nodes, not a sum.": right * known.sum(),
        "That uses the labels of all nodes, which is a leak.": (s @ x).T @ errors / 34,
        "W multiplies SX, not X.": x[known].T @ errors[known] / known.sum(),
    }
    feedback = "Nudge one entry of W, and compare the change in the loss with your slope."
    _require_matrix(call(slopes, s, x, w, y, known), right, feedback, slips)


@problem("6b.3a")
def _limit(limit: Any) -> None:
    found, degrees = np.abs(as_numbers(limit, range(34))), _karate().sum(axis=1)
    require(abs(np.linalg.norm(found) - 1) < 0.01, "Scale the vector to length 1.")
    require(np.ptp(found) > 0.01, "A plain mean ends in a constant, but S is not a plain mean.")
    right = np.sqrt((degrees + 1) / (degrees + 1).sum())
    feedback = "It has not settled, or S lacks its loops. Keep three decimals."
    require(np.allclose(found, right, rtol=0, atol=ROUNDING), feedback)


@problem("6b.3b")
def _rate(rate: Any) -> None:
    right = np.sort(np.abs(np.linalg.eigvalsh(_scaled(_karate() + np.eye(34)))))[-2]
    slips = {
        "That is the factor of the limit itself. Subtract the limit first.": 1,
        "That is the share that goes. Give the share that stays.": 1 - right,
    }
    feedback = "Divide the distances at two layers in a row, after fifty layers or so."
    require_close(rate, right, feedback, tolerance=0.005, slips=slips)


def _colours(g: ig.Graph) -> str:
    graph = nx.Graph(g.get_edgelist())
    nx.set_node_attributes(graph, dict(graph.degree), "degree")
    return nx.weisfeiler_lehman_graph_hash(graph, node_attr="degree", iterations=len(graph))


@problem("6b.4a")
def _twins(first: Any, second: Any) -> None:
    pair = [as_graph(first), as_graph(second)]
    for g in pair:
        require(g.is_simple() and not g.is_directed(), "Use no arcs, loops or repeated edges.")
        require(8 <= g.vcount() <= 100, "Each graph needs from 8 to 100 nodes.")
        require(g.is_connected(), "Both graphs must be connected.")
        require(len(set(g.degree())) > 1, "The degrees must not all be equal.")
    require(not pair[0].isomorphic(pair[1]), "These are one graph, with the nodes renamed.")
    require(sorted(pair[0].degree()) == sorted(pair[1].degree()), "The degrees tell them apart.")
    require(_colours(pair[0]) == _colours(pair[1]), "A later round of WL tells them apart.")


@problem("6b.4b", given=2)
def _telling_feature(first: Any, second: Any, feature: Any) -> None:
    def values(g: ig.Graph) -> np.ndarray:
        return np.sort(as_numbers(list(call(feature, g)), range(g.vcount()), "The result"))

    pair, rng = [as_graph(first), as_graph(second)], np.random.default_rng(1)
    require(pair[0].vcount() == pair[1].vcount(), "Solve part (a) first.")
    for g in pair:
        renamed = g.permute_vertices(rng.permutation(g.vcount()).tolist())
        require(np.allclose(values(g), values(renamed)), "It must not depend on the nodes' order.")
    same = np.allclose(values(pair[0]), values(pair[1]))
    require(not same, "Both graphs get the same values. Think of cycles.")


@problem("6b.5a")
def _own_against_neighbours(aucs: Any) -> None:
    g = load("twitch-ptbr")
    a, views, degrees = g.get_adjacency_sparse(), np.log1p(g.vs["views"]), np.array(g.degree())
    own, mean, degree, total = (
        roc_auc_score(g.vs["partner"], score)
        for score in (views, a @ views / degrees, degrees, a @ views)
    )
    slips = {
        "That is the neighbours' sum. Divide by the degree.": total,
        "Report the AUC as it comes, even if it is below 0.5.": 1 - mean,
    }
    keys = ["own", "neighbours", "degree"]
    for key, found, right in zip(keys, as_numbers(aucs, keys), [own, mean, degree], strict=True):
        feedback = f"Look again at {key!r}. Take logarithms before means, and keep three decimals."
        known_slips = slips if key == "neighbours" else None
        require_close(found, right, feedback, tolerance=ROUNDING, slips=known_slips)


open_question("6b.5b")
