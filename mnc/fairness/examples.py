"""The scoring model and the synthetic graph of section 12.3."""

import warnings
from typing import Any

import igraph as ig
import numpy as np
import pandas as pd

from mnc.core.errors import InputError
from mnc.core.graphs import GraphLike, as_graph, in_node_order, node_index, per_node
from mnc.core.notices import notice
from mnc.core.preparation import prepare
from mnc.core.seeds import Seed, generator, global_state_kept
from mnc.fairness._inputs import aligned, binary, two_groups
from mnc.models import abcd


def _column(g: ig.Graph, values: Any, name: str) -> np.ndarray:
    return aligned(**{name: in_node_order(g, values, name)})[0]


def neighbour_counts(graph: GraphLike, target: Any) -> pd.DataFrame:
    """Count each node's neighbours of either class, such as its web- and ml-degree (section 12.3).

    Direction, repeats and loops are left out, so a node's own label never counts. Weights play
    no part.

    Parameters
    ----------
    graph
        An igraph or networkx graph.
    target
        Each node's class, 0 or 1: an attribute's name, a Series, a dict or a list.

    Returns
    -------
    pandas.DataFrame
        Columns ``0`` and ``1``, by node.

    Examples
    --------
    >>> mnc.fairness.neighbour_counts(ig.Graph.Star(4), [0, 1, 1, 0]).loc[0].to_dict()
    {0: 1, 1: 2}
    """
    simple = prepare(graph, min_nodes=1)
    g = simple.g
    ones = binary("target", _column(g, target, "target"))
    return pd.DataFrame((simple.matrix @ np.c_[~ones, ones]).astype(int), node_index(g))


def neighbour_scores(graph: GraphLike, target: Any, *, protected: Any = None) -> pd.Series:
    """Score the nodes by a logistic regression on their neighbours' classes (section 12.3).

    The features are log(1 + count) for the two columns of `neighbour_counts`. As in the book, the
    regression has no penalty, and is fitted to all the nodes that it scores.

    Parameters
    ----------
    graph, target
        As for `neighbour_counts`.
    protected
        Each node's group, as a third feature (the model s₁). Without it the model is s₂.

    Examples
    --------
    >>> karate = mnc.datasets.load("karate")
    >>> mnc.fairness.neighbour_scores(karate, "community").iloc[[0, 33]].round().tolist()
    [0.0, 1.0]
    """
    g = as_graph(graph, min_nodes=2)
    y = binary("target", _column(g, target, "target"))
    if y.all() or not y.any():
        raise InputError("target has only one class. A model needs nodes of both to learn from.")
    features = np.log1p(neighbour_counts(g, y).to_numpy())
    if protected is not None:
        features = np.c_[features, two_groups(_column(g, protected, "protected"))[0]]
    return per_node(g, _regression_scores(features, y), "score")


def _regression_scores(features: np.ndarray, y: np.ndarray) -> np.ndarray:
    with global_state_kept():
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8)
    # With collinear features the solver warns and changes method, and its scores are still right.
    with warnings.catch_warnings(record=True, action="always") as caught:
        model.fit(features, y)
    if any(issubclass(warning.category, ConvergenceWarning) for warning in caught):
        notice("The regression did not settle, as when the features separate the classes exactly.")
    return model.predict_proba(features)[:, 1]


def abcd_example(*, xi: float = 0.1, seed: Seed = None) -> ig.Graph:
    """Draw the ABCD graph of Table 12.4, whose protected group has lower degrees (section 12.3).

    It has one community of 1,000 nodes and ten of 100, and each degree from 30 to 129 twenty times.

    Parameters
    ----------
    xi
        ABCD's noise.
    seed
        An int or a NumPy Generator.

    Returns
    -------
    igraph.Graph
        ``vs["target"]`` is 1 in the large community. ``vs["protected"]`` is 1 with a chance that
        falls evenly from 0.75 for the node of lowest degree to 0.25 for the highest.

    Examples
    --------
    >>> g = mnc.fairness.abcd_example(seed=1)
    >>> g.vcount(), g.ecount(), sum(g.vs["target"])
    (2000, 79500, 1000)
    """
    rng, degrees = generator(seed), np.repeat(np.arange(30, 130), 20)
    g = abcd(degrees=degrees, sizes=[1000] + [100] * 10, xi=xi, seed=rng)
    g.vs["target"] = [int(community == 0) for community in g.vs["community"]]
    chances = np.linspace(0.75, 0.25, len(degrees))
    g.vs["protected"] = (rng.random(len(degrees)) < chances).astype(int).tolist()
    return g
